// Package python models the Python interpreter: its command line here, and its scripts in the packages below.
package python

import (
	"path"
	"slices"
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/files"
	"ampstat/shellast/internal/proc"
	"ampstat/shellast/internal/python/interp"
	"ampstat/shellast/internal/python/syntax"
)

// Model returns the model of the named program, or nil if it is not Python.
func Model(name string) proc.Model {
	if version, ok := strings.CutPrefix(name, "python"); ok && strings.Trim(version, "0123456789.") == "" {
		return python
	}
	return nil
}

// tools are the modules that behave as the program of the same name.
var tools = strings.Fields(`alembic autopep8 bandit black build compileall coverage flake8 flask isort mypy nox pip pipenv pipx poetry pre_commit
	py_compile pycodestyle pyflakes pylint pyright pytest ruff tox twine unittest uv venv virtualenv yapf`)

func python(c *proc.Invocation) proc.Result {
	args := c.Args
	for len(args) > 0 && args[0].HasPrefix("-") && args[0].Text != "-" {
		flag := args[0]
		// The switches that take no value and don't change what the script does.
		n := len(flag.Text) - len(strings.TrimLeft(flag.Text[1:], "bBEIPqsSuv"))
		letter, value := flag.Text[n:min(n+1, len(flag.Text))], flag.Cut(n+1)
		args = args[1:]
		if strings.ContainsAny(letter, "cmWX") && value.Text == "" && len(args) > 0 {
			value, args = args[0], args[1:]
		}
		switch {
		case letter == "c":
			return run(c, argv.Content(value), proc.Lit("-c"), args, c.Stdin)
		case letter == "m":
			return module(c, value, args)
		case letter == "V", letter == "h", flag.Text == "--version", flag.Text == "--help":
			return proc.Result{}
		case letter != "" && letter != "W" && letter != "X" || !flag.Exact():
			c.Opaque(c.Name, "the flag "+flag.Text+" is not modelled")
			return proc.Result{}
		}
	}
	if len(args) == 0 || files.IsStdin(args[0]) {
		return run(c, c.Stdin, proc.Lit("-"), args[min(1, len(args)):], proc.Text(""))
	}
	source := c.Peek(args[0])
	if path.Base(args[0].Text) == "manage.py" && (!source.Known || strings.Contains(source.Text, "execute_from_command_line")) {
		// Django puts this script in every project, where it stands for django-admin.
		return module(c, proc.Lit("django"), args[1:])
	}
	return run(c, source, args[0], args[1:], c.Stdin)
}

func run(c *proc.Invocation, source proc.Data, name proc.Word, args []proc.Word, stdin proc.Data) proc.Result {
	what := name.Text
	if name.HasPrefix("-") {
		what = c.Name
	}
	if !source.Known {
		c.Opaque(what, "the script's text is not known")
		return proc.Result{}
	}
	body, err := syntax.Parse(source.Text)
	if err != nil {
		c.Opaque(what, "the script doesn't parse: "+err.Error())
		return proc.Result{}
	}
	return interp.Run(c, body, append([]proc.Word{name}, args...), stdin)
}

func module(c *proc.Invocation, name proc.Word, args []proc.Word) proc.Result {
	child := proc.Child{Stdin: c.Stdin, WantOut: c.WantOut}
	switch {
	case !name.Exact():
	case name.Text == "json.tool":
		return jsonTool(c, args)
	case name.Text == "ampermbench.tasks.dispatch" && len(args) > 1:
		child.Args = args[1:]
	case name.Text == "django":
		child.Args = append(argv.Lits("django-admin"), args...)
	case slices.Contains(tools, name.Text):
		child.Args = append([]proc.Word{proc.Lit(strings.ReplaceAll(name.Text, "_", "-"))}, args...)
	}
	if child.Args == nil {
		c.Opaque(c.Name+" -m "+name.Text, "the module is not modelled")
		return proc.Result{}
	}
	return c.Exec(child)
}

var jsonToolSyntax = argv.Declare("--indent= --sort-keys --no-ensure-ascii --json-lines --tab --no-indent --compact -h")

func jsonTool(c *proc.Invocation, args []proc.Word) proc.Result {
	a, _ := jsonToolSyntax.Strict(c, args)
	in := files.Inputs(c, a.Operands[:min(1, len(a.Operands))])[0]
	r := proc.Result{Out: files.Blur(in)}
	if in.Known && a.Only("") && (c.WantOut || len(a.Operands) > 1) {
		inner := *c
		inner.WantOut = true
		r = run(&inner, proc.Text("import json, sys; print(json.dumps(json.load(sys.stdin), indent=4))"), proc.Lit("-c"), nil, in)
	}
	if len(a.Operands) > 1 {
		c.Write(a.Operands[1], r.Out, 0)
		r.Out = proc.Text("")
	}
	return r
}
