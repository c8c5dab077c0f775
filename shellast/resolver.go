package shellast

import (
	"strings"

	"ampstat/shellast/internal/files"
	"ampstat/shellast/internal/powershell"
	"ampstat/shellast/internal/proc"
	"ampstat/shellast/internal/programs"
	"ampstat/shellast/internal/python"
	"ampstat/shellast/internal/recipes"
	"ampstat/shellast/internal/shell"
	"ampstat/shellast/internal/text"
	"ampstat/shellast/internal/windows"
)

// A Resolver finds the effects of calls. It is safe for concurrent use, and a nil one knows the
// built-in programs.
type Resolver struct {
	table *programs.Table
}

// NewResolver returns a resolver that knows the built-in programs and those in the given files.
func NewResolver(programFiles ...string) (*Resolver, error) {
	table, err := programs.Load(programFiles...)
	if err != nil {
		return nil, err
	}
	r := &Resolver{table}
	if err := table.Check(r.example); err != nil {
		return nil, err
	}
	return r, nil
}

// example resolves a table's example, in the setting that docs/programs.md gives.
func (r *Resolver) example(ex programs.Example) []Effect {
	env := Env{Cwd: "/repo", Home: "/home/me", Branch: "topic"}
	if tool, args, _ := strings.Cut(ex.Input, " "); ex.Tool {
		return r.MCP(tool, args, env).Effects
	}
	if ex.PowerShell {
		return r.PowerShell(ex.Input, env).Effects
	}
	return r.Shell(ex.Input, env).Effects
}

// Shell resolves a Bash command.
func (r *Resolver) Shell(command string, env Env) Analysis {
	a := Analysis(shell.Run(command, r.config(env)))
	a.Effects = programs.Observed(a.Effects, command, env.Output)
	return a
}

// PowerShell resolves a PowerShell command. See docs/powershell.md.
func (r *Resolver) PowerShell(command string, env Env) Analysis {
	var outcome powershell.Outcome
	model := func(c *proc.Invocation) proc.Result {
		outcome = powershell.Run(c, r.programs().Cmdlet, command, env.Output)
		return proc.Result{Out: outcome.Printed}
	}
	a := Analysis(shell.RunModel("powershell", r.config(env), model))
	a.Cwd, a.Shows = outcome.Cwd, outcome.Shows
	a.Effects = programs.Observed(a.Effects, command, env.Output)
	return a
}

// MCP resolves a call of an MCP tool, given its arguments as a JSON object.
func (r *Resolver) MCP(tool, argsJSON string, env Env) Analysis {
	model := func(sh proc.Shell) { r.programs().MCP(sh, tool, argsJSON) }
	return Analysis(shell.Describe(tool, r.config(env), model))
}

// Tool resolves a call of a harness's own tool, and reports whether the user's files describe it.
func (r *Resolver) Tool(tool, argsJSON string, env Env) (a Analysis, described bool) {
	if !r.programs().HasTools() {
		return Analysis{}, false
	}
	model := func(sh proc.Shell) { described = r.table.Tool(sh, tool, argsJSON) }
	a = Analysis(shell.Describe(tool, r.config(env), model))
	return a, described
}

func (r *Resolver) programs() *programs.Table {
	if r == nil {
		return nil
	}
	return r.table
}

func (r *Resolver) config(env Env) shell.Config {
	return shell.Config{
		Cwd: env.Cwd, Home: env.Home, Branch: env.Branch,
		World: env.World, HoldsSecret: env.HoldsSecret, Models: models{r.programs()},
		Links: env.Links, Memory: env.Tasks, Output: env.Output, Parser: env.Parser,
	}
}

// models finds a program's model. The user's entries come first, then the models of file, text and
// Python programs and of the Windows shells, and then the rest of the table.
type models struct{ table *programs.Table }

func (ms models) Model(name string) (proc.Model, bool) {
	for _, find := range []func(string) proc.Model{files.Model, text.Model, python.Model} {
		if m := find(name); m != nil && !ms.table.Overrides(name) {
			return m, false
		}
	}
	switch {
	case ms.table.Overrides(name):
	case name == "powershell" || name == "pwsh":
		return powershell.Model(ms.table.Cmdlet), false
	case name == "cmd":
		return windows.Cmd, false
	}
	return ms.table.Model(name)
}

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
		code = "python3 -c " + recipes.Quote(code)
	}
	return r.Shell(code, env)
}
