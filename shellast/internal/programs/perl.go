package programs

import (
	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/proc"
)

// perl models perl. Its script is opaque, but with -i it is known to write its file operands.
func perl(c *proc.Invocation) {
	a := argv.Syntax{
		Valued:   "-e -E -I",
		Optional: "-i -M -m -F -C -x -V",
		Ordered:  true,
	}.Parse(c.Args)
	if a.Has("-v -h") || a.Has("-V") && len(c.Args) == 1 {
		return
	}
	c.Opaque(c.Name, "it runs code that we can't see into")
	files := a.Operands
	if !a.Has("-e -E") {
		files = a.From(1)
	}
	if backup, inPlace := a.Value("-i"); inPlace {
		for _, file := range files {
			c.Write(file, proc.Data{}, 0)
			if backup.Text != "" {
				c.Write(proc.Join(file, backup), proc.Data{}, 0)
			}
		}
	}
}
