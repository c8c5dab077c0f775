package files

import (
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/proc"
)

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
