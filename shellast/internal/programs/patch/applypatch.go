package patch

import (
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/proc"
)

// ApplyPatch is the model of Codex's apply_patch, whose patch names each file in a heading.
func ApplyPatch(c *proc.Invocation) {
	patch := c.Stdin
	if len(c.Args) > 0 {
		patch = argv.Content(c.Args[0])
	}
	if !patch.Known {
		c.Write(proc.Unknown("?", "the patch is unknown"), proc.Data{}, 0)
		return
	}
	var updated proc.Word
	for line := range strings.Lines(patch.Text) {
		heading, name, _ := strings.Cut(line, ": ")
		switch file := proc.Lit(strings.TrimSpace(name)); heading {
		case "*** Add File", "*** Update File":
			updated = file
			c.Write(file, proc.Data{}, 0)
		case "*** Delete File":
			c.Remove(file, 0)
		case "*** Move to":
			if updated.Exact() {
				c.Remove(updated, effect.Move)
			}
			c.Write(file, proc.Data{}, effect.Move)
		}
	}
}
