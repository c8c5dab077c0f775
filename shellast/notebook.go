package shellast

import (
	"strings"

	"ampstat/shellast/internal/python"
)

// A Notebook is what the earlier cells of a session's Python tool may have left behind.
// The zero value is one in which no cell has run.
type Notebook = python.Notebook

// Python resolves the code of a Python tool, or a notebook's cell with IPython's shell escapes.
// It leaves the notebook as it is: call its Ran method for a cell that may have run.
func (r *Resolver) Python(cell string, earlier *Notebook, env Env) Analysis {
	if earlier.MayHaveMoved() {
		env.Cwd, env.Branch = "", ""
	}
	code, isShell := earlier.Program(cell)
	if !isShell {
		code = "python3 -c '" + strings.ReplaceAll(code, "'", `'\''`) + "'"
	}
	return r.Shell(code, env)
}
