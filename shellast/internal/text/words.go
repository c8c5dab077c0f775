package text

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/proc"
)

var (
	seqSyntax      = argv.Declare("-s|--separator= -w|--equal-width -f|--format=")
	basenameSyntax = argv.Declare("-a|--multiple -s|--suffix=")
	dirnameSyntax  = argv.Declare("")
)

const maxSeq = 100_000

func seq(c *proc.Invocation) proc.Result {
	out := stream{c: c, needed: c.WantOut}
	args := c.Args
	isNegative := func(w proc.Word) bool { return w.HasPrefix("-") && isDigits(w.Text[min(1, len(w.Text)):]) }
	if i := slices.IndexFunc(args, isNegative); i >= 0 {
		args = slices.Insert(slices.Clone(args), i, proc.Lit("--"))
	}
	a := seqSyntax.Parse(args)
	given, ok := texts(a.Operands)
	if !ok || !c.WantOut || !a.Only("-s -w -f") || len(given) == 0 || len(given) > 3 {
		return out.unknown()
	}
	var nums []int64
	for _, s := range given {
		n, err := strconv.ParseInt(s, 10, 48)
		if err != nil {
			return out.unknown()
		}
		nums = append(nums, n)
	}
	for len(nums) < 3 { // The first number and then the step default to 1.
		nums = slices.Insert(nums, len(nums)-1, 1)
	}
	first, step, last := nums[0], nums[1], nums[2]
	format, ok := seqFormat(a, given, max(first, -first, last, -last))
	if !ok || step == 0 || (last-first)/step > maxSeq || len(format)+len(a.TextOr("-s", "")) > 100 {
		return out.unknown()
	}
	var items []string
	for n := first; step > 0 && n <= last || step < 0 && n >= last; n += step {
		items = append(items, fmt.Sprintf(format, n))
	}
	if len(items) == 0 {
		return out.result("")
	}
	return out.result(strings.Join(items, a.TextOr("-s", "\n")) + "\n")
}

// seqFormat returns the format, for an integer, in which seq prints numbers no larger than limit.
func seqFormat(a argv.Args, given []string, limit int64) (string, bool) {
	if a.Has("-w") {
		return fmt.Sprintf("%%0%dd", max(len(given[0]), len(given[len(given)-1]))), !a.Has("-f")
	}
	if !a.Has("-f") {
		return "%d", true
	}
	before, spec, _ := strings.Cut(a.TextOr("-f", ""), "%")
	width, after, ok := strings.Cut(spec, "g")
	return before + "%" + width + "d" + after,
		ok && limit < 1e6 && (width == "" || isDigits(width) && len(width) < 3) && !strings.Contains(after, "%")
}

// fromWords returns the stream of a program whose output depends only on its arguments.
func fromWords(c *proc.Invocation) stream {
	s := stream{c: c, needed: c.WantOut}
	if len(c.Args) > 0 {
		s.Provenance = c.Args[0].Provenance
	}
	return s
}

func basename(c *proc.Invocation) proc.Result {
	a, out := basenameSyntax.Parse(c.Args), fromWords(c)
	names, ok := texts(a.Operands)
	suffix := a.TextOr("-s", "")
	if !ok || !a.Only("-a -s") || len(names) == 0 || len(a.Flags) == 0 && len(names) > 2 {
		return out.unknown()
	}
	if len(a.Flags) == 0 && len(names) == 2 {
		names, suffix = names[:1], names[1]
	}
	for i, name := range names {
		if name != "" {
			names[i] = path.Base(name)
		}
		if names[i] != suffix {
			names[i] = strings.TrimSuffix(names[i], suffix)
		}
	}
	return out.result(argv.Unlines(names))
}

func dirname(c *proc.Invocation) proc.Result {
	a, out := dirnameSyntax.Parse(c.Args), fromWords(c)
	names, ok := texts(a.Operands)
	if !ok || !a.Only("") || len(names) == 0 {
		return out.unknown()
	}
	for i, name := range names {
		dir, _ := path.Split(strings.TrimRight(name, "/"))
		top := "."
		if path.IsAbs(name) {
			top = "/"
		}
		names[i] = cmp.Or(strings.TrimRight(dir, "/"), top)
	}
	return out.result(argv.Unlines(names))
}

var realpathSyntax = argv.Declare("-f|--canonicalize|-e|--canonicalize-existing|-m|--canonicalize-missing --relative-to= --relative-base=")

// realpath models realpath and readlink. Any path may be a link, so the output is known only for
// the working folder and for files that the log shows.
func realpath(c *proc.Invocation) proc.Result {
	a, out := realpathSyntax.Parse(c.Args), fromWords(c)
	for _, w := range a.Operands {
		c.Emit(c.Path(w).Effect(effect.Read, effect.File, effect.Metadata))
	}
	if len(a.Operands) != 1 || !a.Only("-f") || c.Name != "realpath" && !a.Has("-f") {
		return out.unknown()
	}
	p := c.Path(proc.Join(a.Operands[0], proc.Lit("/"))) // The slash follows a link.
	if d := c.Peek(p); !p.Exact() || !d.Known && !d.Folder && p.Text != c.Path(proc.Lit(".")).Text {
		return out.unknown()
	}
	return out.result(p.Text + "\n")
}

// expr computes a sum, a difference or a product of two integers.
func expr(c *proc.Invocation) proc.Result {
	out := fromWords(c)
	args, ok := texts(c.Args)
	if !ok || len(args) != 3 {
		return out.unknown()
	}
	x, xErr := strconv.ParseInt(args[0], 10, 32)
	y, yErr := strconv.ParseInt(args[2], 10, 32)
	n, ok := map[string]int64{"+": x + y, "-": x - y, "*": x * y}[args[1]]
	if !ok || xErr != nil || yErr != nil {
		return out.unknown()
	}
	return out.exits(fmt.Sprintln(n), n != 0)
}
