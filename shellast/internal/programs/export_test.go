package programs

// Models lets the external tests decode the built-in files whole.
var Models = models
