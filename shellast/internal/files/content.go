package files

import (
	"cmp"
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/lists"
	"ampstat/shellast/internal/proc"
)

// maxContent bounds the content that is put together from several files.
const maxContent = 4 << 20

// IsStdin reports whether a file operand names standard input.
func IsStdin(w proc.Word) bool {
	return w.Exact() && (w.Text == "-" || w.Text == "/dev/stdin" || w.Text == "/dev/fd/0")
}

// Input reads a file operand, which may name standard input.
func Input(c *proc.Invocation, operand proc.Word) proc.Data {
	if IsStdin(operand) {
		return c.Stdin
	}
	d := c.Read(operand)
	d.Provenance = cmp.Or(d.Provenance, operand.Text)
	return d
}

// Inputs reads each file operand, or standard input if there is none.
func Inputs(c *proc.Invocation, operands []proc.Word) []proc.Data {
	if len(operands) == 0 {
		return []proc.Data{c.Stdin}
	}
	parts := make([]proc.Data, len(operands))
	drained := false
	for i, w := range operands {
		parts[i] = Input(c, w)
		if drained && IsStdin(w) {
			parts[i] = proc.Text("")
		}
		drained = drained || IsStdin(w)
	}
	return parts
}

// Cat returns the operands' content end to end, and each one's if there are several.
func Cat(c *proc.Invocation, operands []proc.Word) (all proc.Data, parts []proc.Data) {
	switch len(operands) {
	case 0:
		return c.Stdin, nil
	case 1:
		return Input(c, operands[0]), nil
	}
	parts = Inputs(c, operands)
	return concat(parts), parts
}

func concat(parts []proc.Data) proc.Data {
	all, size := proc.Data{Known: true}, 0
	for _, p := range parts {
		size += len(p.Text)
		all.Known = all.Known && p.Known && size <= maxContent
		all.Download = all.Download || p.Download
		all.Shuffled = all.Shuffled || p.Shuffled
		all.Provenance = cmp.Or(all.Provenance, p.Provenance)
	}
	if all.Known {
		all.Text = strings.Join(lists.Map(parts, func(p proc.Data) string { return p.Text }), "")
	}
	return all
}

// Blur returns unknown content that keeps d's provenance, and whether it came from the network.
func Blur(d proc.Data) proc.Data { return proc.Data{Provenance: d.Provenance, Download: d.Download} }

var catSyntax = argv.Declare("-u")

func cat(c *proc.Invocation) proc.Result {
	a := catSyntax.Parse(c.Args)
	out, _ := Cat(c, a.Operands)
	if !out.Known && len(a.Flags) == 0 {
		return proc.Result{Out: out}
	}
	if !a.Only("-u") {
		return proc.Result{Out: Blur(out)}
	}
	return proc.Result{Out: out, Status: proc.Success}
}

var teeSyntax = argv.Declare("-a|--append -i|--ignore-interrupts -p --output-error?")

func tee(c *proc.Invocation, a argv.Args) proc.Result {
	content, out := c.Stdin, c.Stdin
	if a.MayHideFlag {
		content = Blur(content)
	}
	for _, w := range a.Operands {
		if w.Text == "/dev/stdout" {
			out = Blur(out)
		}
		c.Write(w, content, effect.If(a.Has("-a"), effect.Append))
	}
	return proc.Result{Out: out}
}

func sponge(c *proc.Invocation) proc.Result {
	r := strict(teeSyntax, tee)(c)
	if len(c.Args) > 0 {
		r.Out = proc.Text("")
	}
	return r
}

func dd(c *proc.Invocation) proc.Result {
	in, whole := c.Stdin, true
	var out []proc.Word
	for _, w := range c.Args {
		switch {
		case w.HasPrefix("if="):
			in = c.Read(w.Cut(len("if=")))
		case w.HasPrefix("of="):
			out = append(out, w.Cut(len("of=")))
		case w.HasPrefix("bs="), w.HasPrefix("status="):
		default:
			whole = false
			if key, _, found := strings.Cut(w.Text, "="); !w.Exact() && (!found || !w.HasPrefix(key)) {
				c.Opaque(c.Name, "the operand "+w.Text+" may name an output file")
			}
		}
	}
	if !whole {
		in = Blur(in)
	}
	if len(out) == 0 {
		return proc.Result{Out: in}
	}
	c.Write(out[len(out)-1], in, 0)
	return proc.Result{Out: proc.Text("")}
}
