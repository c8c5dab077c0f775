package files

import (
	"cmp"
	"strings"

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
		var b strings.Builder
		for _, p := range parts {
			b.WriteString(p.Text)
		}
		all.Text = b.String()
	}
	return all
}

// Blur returns unknown content that keeps d's provenance, and whether it came from the network.
func Blur(d proc.Data) proc.Data { return proc.Data{Provenance: d.Provenance, Download: d.Download} }
