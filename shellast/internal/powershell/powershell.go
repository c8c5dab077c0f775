// Package powershell says what a PowerShell command may do. It runs nothing, and
// docs/powershell.md says what users can expect of it.
//
// The interpreter keeps one state. Where a condition can't be decided it runs each arm from a copy
// of that state, and joins the copies: what differs becomes unknown (flow.go). A command's
// arguments are bound to the parameters of its entry in the program table (bind.go), which gives
// its effects. The cmdlets through which values flow also have a function in cmdlets.go. Any other
// name is a native program, and goes to the models that Bash uses.
package powershell

import (
	"encoding/base64"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/lists"
	"ampstat/shellast/internal/powershell/syntax"
	"ampstat/shellast/internal/proc"
	"ampstat/shellast/internal/programs/table"
	"ampstat/shellast/internal/windows"
)

// These caps join those of the shell. docs/powershell.md lists them.
const (
	maxCalls = 16      // active functions, script blocks and scripts
	maxText  = 1 << 20 // bytes of a string
	maxItems = 1000    // values of a list that are followed apart
)

// Cmdlets finds the entry for a name in lower case, or returns nil.
type Cmdlets func(name string) *table.Cmdlet

// An interp follows one PowerShell process.
type interp struct {
	sh      *windows.Shell
	cmdlets Cmdlets
	output  func() string
	state
	startDir proc.Word // where .NET reads relative paths, whatever the location is

	out     []value            // what the running statements have put out
	shown   []value            // what has gone straight to the screen
	jumps   map[string][]state // by keyword, the states that left and have yet to arrive
	doubts  int                // enclosing arms and loops that may not run
	chained int                // enclosing pipelines that && or || follows
	calls   int
	globals map[string]bool // the variables that were assigned with $script: or $global:
	// fallible is set if the last command was a native program that may well have failed.
	fallible bool
	// final is the last statement, whose failure is that of the whole call.
	final syntax.Node
	// alone is set if the script is one call with literal arguments, and shows if that prints a file.
	alone bool
	shows proc.Word
}

func start(c *proc.Invocation, cmdlets Cmdlets) *interp {
	sh := windows.NewShell(c)
	return &interp{
		sh: sh, cmdlets: cmdlets, startDir: sh.Dir, state: state{vars: map[string]value{}},
		jumps: map[string][]state{}, globals: map[string]bool{},
	}
}

// An Outcome is what a command leaves, apart from its effects.
type Outcome struct {
	Printed    proc.Data
	Cwd, Shows string // as in shellast.Analysis
}

// Run records what a command may do. output returns what it really printed, and may be nil.
func Run(c *proc.Invocation, cmdlets Cmdlets, command string, output func() string) Outcome {
	in := start(c, cmdlets)
	in.output = output
	printed := in.main(func() { in.evaluate(text(command)) })
	return Outcome{printed, knownPath(in.sh.Dir), knownPath(in.shows)}
}

func knownPath(p proc.Word) string {
	if p.Exact() && p.HasPrefix("/") {
		return p.Text
	}
	return ""
}

// isLiteralCall reports whether a statement is one command with literal arguments.
func isLiteralCall(statement syntax.Node) bool {
	line, ok := statement.(*syntax.Pipeline)
	if !ok || len(line.Stages) > 1 || line.Stages[0].Redirects != nil {
		return false
	}
	command, ok := line.Stages[0].Node.(*syntax.Command)
	if !ok {
		return false
	}
	for _, arg := range append(slices.Clip(command.Args), syntax.Arg{Value: command.Name}) {
		if _, isText := arg.Value.(*syntax.Text); !isText && arg.Value != nil {
			return false
		}
	}
	return true
}

// main runs the body of a process, and returns what it prints.
func (in *interp) main(body func()) proc.Data {
	in.arrive(body, "exit", "return", "break", "continue")
	return derived("PowerShell's output", append(in.out, in.shown...)...).content()
}

// parse returns the script that a string holds. If there is none it records why, and returns nil.
func (in *interp) parse(name string, source value) *syntax.Block {
	w := source.word()
	if !w.Exact() {
		in.sh.RunsUnseen(w, name, "the script's content is unknown")
		return nil
	}
	in.sh.Spend(len(w.Text) >> 6)
	script, err := syntax.Parse(w.Text)
	if err != nil {
		in.sh.Opaque(name, "it can't be parsed: "+err.Error())
	}
	return script
}

// evaluate runs a string as code, in the current scope.
func (in *interp) evaluate(source value) {
	script := in.parse("powershell", source)
	if script == nil {
		in.forgetVariables()
		return
	}
	if in.calls == 0 && len(script.Body) > 0 {
		in.final = script.Body[len(script.Body)-1]
		in.alone = len(script.Body) == 1 && isLiteralCall(in.final)
	}
	in.call(script, nil, nil)
}

// Model returns the model of powershell.exe and pwsh.
func Model(cmdlets Cmdlets) proc.Model {
	return func(c *proc.Invocation) proc.Result {
		in := start(c, cmdlets)
		in.sh.OnWindows = in.sh.OnWindows || c.Name == "powershell"
		defer in.sh.Credit(c.Name)
		return proc.Result{Out: in.main(func() { in.launch(c.Name, c.Args, c.Stdin) })}
	}
}

// launch follows PowerShell's own command line, on which a flag may be any start of its name.
func (in *interp) launch(program string, args []proc.Word, stdin proc.Data) {
	mode := "-file"
	if program == "powershell" {
		mode = "-command"
	}
	for len(args) > 0 && args[0].Exact() && len(args[0].Text) > 1 && args[0].HasPrefix("-") {
		flag := "-" + strings.ToLower(strings.TrimLeft(args[0].Text, "-"))
		is := func(name string) bool { return strings.HasPrefix(name, flag) }
		args = args[1:]
		switch {
		case is("-command") || is("-file"):
			in.launchScript(is("-file"), args, stdin)
			return
		case is("-help") || flag == "-?" || is("-version") && len(args) == 0:
			return
		case strings.HasPrefix(flag, "-no") || argv.In(flag, "-sta -mta -login -l"):
		case len(args) > 0 && (is("-encodedcommand") || flag == "-ec"):
			in.evaluate(decode(args[0]))
			return
		case len(args) > 0 && (flag == "-wd" || len(flag) > 2 && is("-workingdirectory")):
			in.sh.Dir, args = in.sh.Path(args[0]), args[1:]
		case len(args) > 0 && (flag == "-ep" || is("-executionpolicy") || is("-windowstyle") ||
			is("-outputformat") || is("-inputformat") || is("-version")):
			args = args[1:]
		default:
			in.sh.Opaque(program, "the flag "+flag+" is not modelled")
			return
		}
	}
	in.launchScript(mode == "-file", args, stdin)
}

func (in *interp) launchScript(isFile bool, args []proc.Word, stdin proc.Data) {
	switch {
	case len(args) == 0 || args[0].Exact() && args[0].Text == "-":
		in.evaluate(fromContent(stdin))
	case isFile:
		var given []argument
		for _, w := range args[1:] {
			if w.Exact() && w.HasPrefix("-") {
				given = append(given, argument{name: w.Text})
			} else {
				given = append(given, argument{value: &value{Word: w}})
			}
		}
		in.script(args[0], given, nil, false)
	default:
		in.evaluate(join(lists.Map(args, func(w proc.Word) value { return value{Word: w} }), " "))
	}
}

// decode returns the text of an -EncodedCommand, which is UTF-16 in Base64.
func decode(w proc.Word) value {
	raw, err := base64.StdEncoding.DecodeString(w.Text)
	if err != nil || !w.Exact() {
		return derived("it can't be decoded", value{Word: w})
	}
	script, _ := unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewDecoder().Bytes(raw[:len(raw)&^1])
	return text(string(script))
}
