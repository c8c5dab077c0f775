package shell

import (
	"cmp"
	"slices"
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/proc"
)

// A batch gathers the output of the children that one program runs.
type batch struct {
	*call
	out proc.Data
}

func (c *call) batch() *batch { return &batch{c, proc.Text("")} }

// run runs a child once, or, if it stands for items that are unknown, any number of times.
func (b *batch) run(child proc.Child, sure bool) {
	child.WantOut = b.WantOut
	if sure {
		b.out = b.in.concatData(b.out, b.Exec(child).Out)
		return
	}
	// The second run sees what the first may have changed.
	for range 2 {
		files := b.st.files
		b.in.when(b.st, proc.Undecided, func() { b.out = joinData(b.out, b.Exec(child).Out) })
		if b.in.sameFiles(files, b.st.files) {
			break
		}
	}
}

var xargsSyntax = argv.Syntax{
	Valued: `-a --arg-file -d --delimiter -E -I -J -L -n --max-args -P --max-procs
		-s --max-chars -R -S --process-slot-var`,
	Optional: "-e -i -l",
	Ordered:  true,
}

func xargs(c *call) proc.Result {
	args := xargsSyntax.Parse(c.Args)
	command, input := args.Operands, c.Stdin
	if len(command) == 0 {
		command = []proc.Word{proc.Lit("echo")}
	}
	if file, ok := args.Value("-a --arg-file"); ok {
		input = c.Read(file)
	} else {
		c.st.setStream(c.st.streamIndex(0), proc.Data{})
	}
	mark, replaces := args.Value("-I -i --replace -J")
	if !mark.Exact() && replaces {
		return c.giveUp("its placeholder is unknown")
	}
	fill := func(items []proc.Word) proc.Child {
		if !replaces {
			return proc.Child{Args: slices.Concat(command, items), Stdin: proc.Text("")}
		}
		words := c.in.replaceAll(command, cmp.Or(mark.Text, "{}"), single(items[0]))
		return proc.Child{Args: words, Stdin: proc.Text("")}
	}
	via, b := viaStep("xargs", input.Provenance), c.batch()
	groups, ok := xargsGroups(args, input, replaces)
	if !ok {
		if input.Known {
			input = proc.Data{}
		}
		b.run(fill([]proc.Word{linesOf(input, "{}", via)}), false)
		return proc.Result{Out: b.out}
	}
	if len(groups) == 0 && !replaces && !args.Has("-r --no-run-if-empty") {
		groups = [][]string{nil}
	}
	for _, group := range groups {
		b.run(fill(literalsVia(group, via, input.Download)), true)
	}
	b.out.Shuffled = b.out.Shuffled || input.Shuffled || args.Has("-P --max-procs")
	return proc.Result{Out: b.out}
}

// xargsGroups returns the arguments of each run, if they are known.
func xargsGroups(args argv.Args, input proc.Data, replaces bool) (groups [][]string, ok bool) {
	if !input.Known || args.Has("-E -e --eof -p --interactive") {
		return nil, false
	}
	delim, delimited := args.Value("-d --delimiter")
	if args.Has("-0 --null") {
		delim, delimited = proc.Lit(`\0`), true
	}
	size, byLine := args.Value("-L -l --max-lines")
	if n, ok := args.Value("-n --max-args"); ok {
		size, byLine = n, false
	}
	var lines [][]string
	if delimited {
		sep, _ := escapes(delim.Text, cString)
		if !delim.Exact() || len(sep) != 1 {
			return nil, false
		}
		lines = slices.Collect(slices.Chunk(argv.Records(input.Text, sep), 1))
	} else if lines, ok = xargsLines(input.Text, replaces); !ok {
		return nil, false
	}
	n, sized := toInt(size)
	switch {
	case replaces:
		return lines, true
	case size.Certainty == "":
		n = len(input.Text) + 1
	case is(size, ""):
		n = 1
	case !sized || n < 1:
		return nil, false
	}
	if !byLine {
		return slices.Collect(slices.Chunk(slices.Concat(lines...), n)), true
	}
	for chunk := range slices.Chunk(lines, n) {
		groups = append(groups, slices.Concat(chunk...))
	}
	return groups, true
}

// xargsLines returns the items of each line that has any. With whole set, a line is one item.
func xargsLines(text string, whole bool) (lines [][]string, ok bool) {
	seps := defaultIFS
	if whole {
		seps = ""
	}
	for _, line := range argv.Records(text, "\n") {
		items, closed := argv.SplitQuoted(strings.TrimLeft(line, " \t"), seps)
		if !closed || strings.HasSuffix(line, `\`) || strings.Contains(line, "\x00") {
			return nil, false
		}
		if len(items) > 0 {
			lines = append(lines, items)
		}
	}
	return lines, true
}
