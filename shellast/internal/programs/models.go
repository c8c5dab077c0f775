package programs

import "ampstat/shellast/internal/proc"

// models are the programs that the table's form can't describe. An entry picks one with its model key.
var models = map[string]proc.Model{}
