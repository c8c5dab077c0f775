// Package argv reads the command lines of programs.
//
// A [Syntax] describes a program's flags, and [Syntax.Parse] sorts its arguments into [Args]: the
// flags, in the order given, and the operands. The models in Go, the table of programs and the
// shell's built-ins all use it, so a rule about flags is written here once. The package also
// holds what models share for building words, recording effects and printing listings.
//
// Every list of names is one string with white space between the names, and flags are spelled
// with their dashes: "-f --force".
package argv
