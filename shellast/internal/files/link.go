package files

import (
	"path"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/proc"
)

func ln(c *proc.Invocation, a argv.Args) proc.Result {
	if len(a.Operands) == 1 && !a.Has("-t") && !a.Operands[0].Split {
		a.Operands = append(a.Operands, proc.Lit("."))
	}
	replaces := a.Has("-f -b --backup -i")
	for _, t := range transfers(c, a) {
		var content proc.Data
		if a.Has("-r") {
			t.from = c.Path(t.from)
		}
		if a.Has("-s") {
			content = proc.LinkTo(t.from)
		}
		if old, isLink := c.Readlink(t.to); isLink && !replaces {
			content.Link = &old
		} else if mayEnterLink(c, a, t.to) {
			content.Link = new("")
		}
		place(c, a, t.to, content, effect.If(!replaces, effect.Create))
	}
	return quiet(a)
}

// keepsLink reports whether ln or mv is told to treat a link to a folder as a file.
func keepsLink(a argv.Args) bool { return a.Has("-T --no-dereference -h") }

// mayEnterLink reports whether dest is a link that may lead to a folder. If it does, ln and mv put
// their source in that folder, and otherwise they replace the link.
func mayEnterLink(c *proc.Invocation, a argv.Args, dest proc.Word) bool {
	target, isLink := c.Readlink(dest)
	return isLink && !keepsLink(a) && !c.Peek(dest).Known && path.Ext(target) == ""
}

// asItIs returns the content of a file for a program that doesn't follow a link.
func asItIs(c *proc.Invocation, file proc.Word) proc.Data {
	if target, isLink := c.Readlink(file); isLink {
		return proc.Data{Link: &target}
	}
	return c.Peek(file)
}
