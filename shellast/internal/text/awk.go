package text

import (
	"slices"
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/files"
	"ampstat/shellast/internal/proc"
	"ampstat/shellast/internal/text/awk"
)

var awkSyntax = argv.Declare(`-F|--field-separator= -v|--assign= -f|--file= -e|--source= -i|--include= -P|--posix
	-c|--traditional -r|--re-interval -b|--characters-as-bytes -S|--sandbox -V`)

// An awkCommand is one run of awk, with its program and variables.
type awkCommand struct {
	*proc.Invocation
	program  *awk.Program
	vars     map[string]string
	runnable bool
}

func awkModel(c *proc.Invocation, a argv.Args) proc.Result {
	src, operands, known := programOf(c, a.Targets(0))
	call := awkCommand{Invocation: c, vars: map[string]string{}, runnable: a.Only("-F -v -f -e -i")}
	for _, f := range a.Flags {
		switch f.Name {
		case "-F":
			call.assign("FS=" + f.Value.Text)
		case "-v":
			call.assign(f.Value.Text)
		}
	}
	for len(operands) > 0 && isAssignment(operands[0]) {
		// These take effect after BEGIN.
		call.runnable = call.runnable && operands[0].Exact() && !strings.Contains(src, "BEGIN")
		call.assign(operands[0].Text)
		operands = operands[1:]
	}
	call.runnable = call.runnable && !slices.ContainsFunc(operands, isAssignment)
	operands = slices.DeleteFunc(slices.Clone(operands), isAssignment)

	var err error
	if !known {
		c.Opaque(c.Name, "the program is not known")
	} else if call.program, err = awk.Scan(src); err != nil {
		c.Opaque(c.Name, "the program doesn't parse: "+err.Error())
	}
	inPlace := false
	for _, lib := range a.Values("-i") {
		if lib.Text == "inplace" || lib.Text == "inplace.awk" {
			inPlace = true
		} else {
			c.Opaque(lib.Text, "an awk library")
		}
	}
	if !inPlace || len(operands) == 0 {
		return call.run(operands, c.WantOut)
	}
	// With several files, or outside the main rules, state and output cross the files' bounds.
	call.runnable = call.runnable && len(operands) == 1 && !strings.Contains(src, "BEGIN") &&
		!strings.Contains(src, "END")
	for _, file := range operands {
		for _, name := range []string{"inplace::suffix", "INPLACE_SUFFIX"} {
			if suffix := call.vars[name]; suffix != "" {
				c.Write(proc.Join(file, proc.Lit(suffix)), c.Peek(file), 0)
			}
		}
		c.Write(file, call.run([]proc.Word{file}, true).Out, 0)
	}
	return proc.Result{}
}

func isAssignment(w proc.Word) bool {
	name, _, ok := strings.Cut(w.Text, "=")
	return ok && name != "" && w.HasPrefix(name) && !strings.ContainsAny(name, "/.- ")
}

func (c *awkCommand) assign(assignment string) {
	name, value, _ := strings.Cut(assignment, "=")
	value, ok := awk.Unescape(value)
	c.vars[name], c.runnable = value, c.runnable && ok
}

func (c *awkCommand) run(operands []proc.Word, wantOut bool) proc.Result {
	in, p := open(c.Invocation, operands), c.program
	in.needed = wantOut || p != nil && (p.Executes || len(p.Commands)+len(p.Writes) > 0)
	if p == nil {
		return in.unknown()
	}
	if c.runnable && in.needed {
		// With no inputs, only a program that never reads can run.
		var inputs []awk.Input
		if in.usable() && (!in.Shuffled || p.Linewise()) {
			inputs = awkInputs(in, operands)
		}
		if out, ok := p.Run(c.vars, inputs); ok && (!out.Unordered || p.OrderFree()) {
			return c.replay(in, out)
		}
	}
	for _, name := range p.Reads {
		c.Read(proc.Lit(name))
	}
	for _, f := range p.Writes {
		file := proc.Lit(f.Name)
		if f.Name == "" {
			file = proc.Unknown("awk's output file", "the program computes its name")
		}
		c.Write(file, files.Blur(in.Data), effect.Maybe|effect.If(f.Append, effect.Append))
	}
	for _, command := range p.Commands {
		c.Exec(proc.Child{Script: proc.Lit(command), Stdin: files.Blur(in.Data), Traits: effect.Maybe})
	}
	if p.Executes {
		c.Opaque(c.Name, "the program runs a command")
	}
	return in.unknown()
}

func awkInputs(in stream, operands []proc.Word) []awk.Input {
	inputs := make([]awk.Input, len(in.inputs()))
	for i, part := range in.inputs() {
		inputs[i] = awk.Input{Name: "-", Text: part.Text}
		if i < len(operands) {
			inputs[i].Name = operands[i].Text
		}
	}
	return inputs
}

// replay records the files that a computed run wrote and the commands that it ran.
func (c *awkCommand) replay(in stream, out awk.Output) proc.Result {
	in.Shuffled = in.Shuffled || out.Unordered
	r := in.exits(string(out.Text), out.Status == 0)
	for _, f := range out.Files {
		c.Write(proc.Lit(f.Name), in.result(string(f.Text)).Out, effect.If(f.Append, effect.Append))
	}
	exec := func(command string, stdin proc.Data) {
		script := proc.Lit(command)
		script.Provenance = r.Out.Provenance
		c.Exec(proc.Child{Script: script, Stdin: stdin})
		r.Out = files.Blur(r.Out)
	}
	for _, command := range out.Commands {
		exec(command, proc.Data{})
	}
	for _, pipe := range out.Pipes {
		exec(pipe.Name, in.result(string(pipe.Text)).Out)
	}
	if !r.Out.Known {
		r.Out = in.unknown().Out
	}
	return r
}
