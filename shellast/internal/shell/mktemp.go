package shell

import (
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/proc"
)

func mktemp(c *call) proc.Result {
	args := argv.Syntax{Valued: "-p --suffix"}.Parse(c.Args)
	name := firstOr(args.Operands, proc.Lit("tmp.XXXXXXXXXX"))
	dir, given := args.Value("-p --tmpdir")
	if is(dir, "") || !given && (args.Has("-t") || len(args.Operands) == 0) {
		dir, given = c.Getenv("TMPDIR")
		if !given {
			dir, given = proc.Lit("/tmp"), true
		}
	}
	if given {
		name = proc.Join(dir, proc.Lit("/"), name)
	}
	if suffix, ok := args.Value("--suffix"); ok {
		name = proc.Join(name, suffix)
	}
	p := c.Path(name)
	if p.Certainty != effect.Unknown {
		p = c.freshName(p)
	}
	switch c.in.mktempOutcome() {
	case proc.Failure:
		c.Write(p, proc.Data{}, effect.Create|effect.Maybe)
		return silent(proc.Failure)
	case proc.Undecided:
		c.Write(p, proc.Data{}, effect.Create|effect.Maybe)
		return proc.Result{Out: proc.Data{Provenance: "the output shows that a mktemp failed"}}
	}
	if !args.Has("-u --dry-run") {
		c.Write(p, proc.Data{Known: !args.Has("-d --directory")}, effect.Create)
	}
	return printed(dataOf(p, "\n"))
}

// freshName turns mktemp's template into a pattern. Each file gets its own spelling, so that its
// content can be followed.
func (c *call) freshName(template proc.Word) proc.Word {
	text := template.Text
	if template.Exact() {
		text = effect.QuoteGlob(text)
	}
	end := strings.LastIndex(text, "XXX") + 3
	if end < 3 {
		return globWord(text+".*", "mktemp") // BSD's mktemp -t takes a prefix
	}
	head := strings.TrimRight(text[:end], "X")
	for n := 1; n <= end-len(head); n++ {
		p := globWord(head+strings.Repeat("?", n)+"*"+text[end:], "mktemp")
		if !c.st.files.hasPath(p.Text) {
			c.in.addTemp(p.Text)
			c.st.files = c.st.files.add(fileFact{host: c.in.host, path: p.Text})
			return p
		}
	}
	return globWord(head+"*"+text[end:], "mktemp")
}
