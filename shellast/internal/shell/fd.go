package shell

import (
	"slices"
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/proc"
)

var fdSyntax = argv.Syntax{Valued: `-e --extension -t --type -d --max-depth --min-depth
	--exact-depth -E --exclude -S --size -c --color -j --threads -o --owner --changed-within
	--changed-before --newer --older --ignore-file --max-results --base-directory
	--search-path --path-separator --format --and --batch-size`}

func fd(c *call) proc.Result {
	at := slices.IndexFunc(c.Args, func(w proc.Word) bool {
		return is(w, "--exec", "--exec-batch") ||
			w.HasPrefix("-") && strings.IndexAny(strings.TrimLeft(w.Text[1:], "HIusigFaLp0l"), "xX") == 0
	})
	var command []proc.Word
	own := c.Args
	if at >= 0 {
		own, command = c.Args[:at], c.Args[at+1:]
		if end := indexOf(command, ";"); end >= 0 {
			own, command = slices.Concat(own, command[end+1:]), command[:end]
		}
	}
	args := fdSyntax.Parse(own)
	// In a word such as -xrm, the command's name is attached to the flag.
	attached := at >= 0 && !c.Args[at].HasPrefix("--") &&
		!strings.HasSuffix(strings.ToLower(c.Args[at].Text), "x")
	if args.Has("-x -X --exec --exec-batch") || attached || at >= 0 && args.Has("--base-directory") {
		return c.giveUp("its command is given in a way that is not modelled")
	}
	f := finder{batch: c.batch(), follows: true}
	f.roots = slices.Concat(args.Operands[min(1, len(args.Operands)):], args.Values("--search-path"))
	if len(f.roots) == 0 {
		f.roots = []proc.Word{proc.Lit(".")}
	}
	for _, root := range f.roots {
		c.Emit(c.Path(root).Effect(effect.Read, effect.File, effect.Recursive))
	}
	if len(command) == 0 {
		if args.Has("--base-directory --format -l --list-details") {
			return proc.Result{}
		}
		f.print(nil)
		return proc.Result{Out: f.out}
	}
	for _, found := range f.found(nil) {
		f.run(proc.Child{Args: c.in.fill(command, found, verbatim)}, false)
	}
	return proc.Result{Out: f.out}
}
