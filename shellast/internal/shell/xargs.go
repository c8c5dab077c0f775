package shell

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"ampstat/shellast/internal/effect"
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
		b.out = b.in.concat(b.out, b.Exec(child).Out)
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

// splitQuoted splits text at any of seps, as xargs does, minding quotes and backslashes. ok is false if a quote is left open.
func splitQuoted(text, seps string) (items []string, ok bool) {
	var item []byte
	var quote byte
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case quote != 0 && c == '\n':
			return nil, false
		case quote != 0 && c == quote:
			quote = 0
		case quote != 0:
			item = append(item, c)
		case c == '\'' || c == '"':
			quote, item = c, append([]byte{}, item...)
		case c == '\\' && i+1 < len(text):
			i++
			item = append(item, text[i])
		case strings.IndexByte(seps, c) < 0:
			item = append(item, c)
		case item != nil:
			items, item = append(items, string(item)), nil
		}
	}
	if item != nil {
		items = append(items, string(item))
	}
	return items, quote == 0
}

// records cuts text at a delimiter that ends each record.
func records(text, delim string) []string {
	if text == "" {
		return nil
	}
	return strings.Split(strings.TrimSuffix(text, delim), delim)
}

var xargsSpec = proc.Spec{
	Valued: []string{
		"-a", "--arg-file", "-d", "--delimiter", "-E", "-I", "-J", "-L", "-n", "--max-args", "-P", "--max-procs",
		"-s", "--max-chars", "-R", "-S", "--process-slot-var",
	},
	Optional: []string{"-e", "-i", "-l"},
	Ordered:  true,
}

func xargs(c *call) proc.Result {
	args := xargsSpec.Parse(c.Args)
	command, input := args.Operands, c.Stdin
	if len(command) == 0 {
		command = []proc.Word{proc.Lit("echo")}
	}
	if file, ok := args.Value("-a", "--arg-file"); ok {
		input = c.Read(file)
	} else {
		c.st.setBuf(c.st.stream(0), proc.Data{})
	}
	mark, replaces := args.Value("-I", "-i", "--replace", "-J")
	if !mark.Exact() && replaces {
		return c.giveUp("its placeholder is unknown")
	}
	fill := func(items []proc.Word) proc.Child {
		if !replaces {
			return proc.Child{Args: slices.Concat(command, items), Stdin: proc.Text("")}
		}
		return proc.Child{Args: c.in.replaceAll(command, cmp.Or(mark.Text, "{}"), single(items[0])), Stdin: proc.Text("")}
	}
	via, b := from("xargs", input.Via), c.batch()
	groups, ok := xargsGroups(args, input, replaces)
	if !ok {
		if input.Known {
			input = proc.Data{}
		}
		items := linesOf(input, "{}", via)
		b.run(fill([]proc.Word{items}), false)
		return proc.Result{Out: b.out}
	}
	if len(groups) == 0 && !replaces && !args.Has("-r", "--no-run-if-empty") {
		groups = [][]string{nil}
	}
	for _, group := range groups {
		items := literals(group)
		for i := range items {
			items[i].Via, items[i].Download = via, input.Download
		}
		b.run(fill(items), true)
	}
	b.out.Shuffled = b.out.Shuffled || input.Shuffled || args.Has("-P", "--max-procs")
	return proc.Result{Out: b.out}
}

// xargsGroups returns the arguments of each run, if they are known.
func xargsGroups(args proc.Args, input proc.Data, replaces bool) (groups [][]string, ok bool) {
	if !input.Known || args.Has("-E", "-e", "--eof", "-p", "--interactive") {
		return nil, false
	}
	delim, delimited := args.Value("-d", "--delimiter")
	if args.Has("-0", "--null") {
		delim, delimited = proc.Lit(`\0`), true
	}
	size, byLine := args.Value("-L", "-l", "--max-lines")
	if n, ok := args.Value("-n", "--max-args"); ok {
		size, byLine = n, false
	}
	var lines [][]string
	if delimited {
		sep, _ := escapes(delim.Text, cString)
		if !delim.Exact() || len(sep) != 1 {
			return nil, false
		}
		lines = slices.Collect(slices.Chunk(records(input.Text, sep), 1))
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
	for _, line := range records(text, "\n") {
		items, closed := splitQuoted(strings.TrimLeft(line, " \t"), seps)
		if !closed || strings.HasSuffix(line, `\`) || strings.Contains(line, "\x00") {
			return nil, false
		}
		if len(items) > 0 {
			lines = append(lines, items)
		}
	}
	return lines, true
}

func (in *interp) replaceAll(words []proc.Word, mark string, with proc.Word) []proc.Word {
	replaced := make([]proc.Word, len(words))
	for i, w := range words {
		replaced[i] = in.replace(w, mark, with)
	}
	return replaced
}

// placeholders are the marks of parallel and fd, each with what it makes of an item.
var placeholders = []struct {
	mark string
	of   func(string) string
}{
	{"{/.}", func(s string) string { return strings.TrimSuffix(path.Base(s), path.Ext(s)) }},
	{"{//}", path.Dir},
	{"{/}", path.Base},
	{"{.}", func(s string) string { return strings.TrimSuffix(s, path.Ext(s)) }},
	{"{}", nil},
}

// fill puts an item in the placeholders of a command, through quote. A command that has none gets it at the end.
func (in *interp) fill(command []proc.Word, item proc.Word, quote func(proc.Word) proc.Word) []proc.Word {
	filled := false
	for _, p := range placeholders {
		if !slices.ContainsFunc(command, func(w proc.Word) bool { return strings.Contains(w.Text, p.mark) }) {
			continue
		}
		value := item
		if p.of != nil {
			value = mapText(item, p.of)
		}
		command, filled = in.replaceAll(command, p.mark, quote(value)), true
	}
	if filled {
		return command
	}
	return append(slices.Clip(command), quote(item))
}

var (
	parallelSpec = proc.Spec{Ordered: true, Valued: []string{
		"-j", "--jobs", "-P", "--max-procs", "-a", "--arg-file", "-I", "--halt", "--delay", "--timeout", "--retries", "--joblog", "-n", "-N",
	}}
	// parallelQuiet are the flags that don't change which commands run.
	parallelQuiet = strings.Fields("-j --jobs -P --max-procs -a --arg-file -I --halt --delay --timeout --retries --joblog -0 --null " +
		"-k --keep-order --will-cite --no-notice --bar --eta --progress --tag -u --ungroup --line-buffer --lb -v -t --verbose -r --no-run-if-empty -q --quote")
)

func parallel(c *call) proc.Result {
	args := parallelSpec.Parse(c.Args)
	if args.Has("--dry-run", "--dryrun") {
		return proc.Result{}
	}
	for _, f := range args.Flags {
		if !slices.Contains(parallelQuiet, f.Name) && (!is(f.Value, "1") || f.Name != "-n" && f.Name != "-N") {
			return c.giveUp("its flag " + f.Name + " is not modelled")
		}
	}
	for _, log := range args.Values("--joblog") {
		c.Write(log, proc.Data{}, 0)
	}
	command, sources, ok := c.parallelInput(args)
	if !ok || slices.ContainsFunc(command, func(w proc.Word) bool { return strings.Contains(w.Text, "{=") }) {
		return c.giveUp("its input or its placeholders are not modelled")
	}
	quote := func(w proc.Word) proc.Word {
		if len(command) == 0 || args.Has("-q", "--quote") {
			return w
		}
		if w.Certainty == effect.Unknown {
			w.Prefix = "/" // parallel quotes each item, so it adds no commands
		}
		return c.in.glue(proc.Lit("'"), c.in.replace(w, "'", proc.Lit(`'\''`)), proc.Lit("'"))
	}
	if mark, ok := args.Value("-I"); ok {
		command = c.in.replaceAll(command, mark.Text, proc.Lit("{}"))
	}
	b := c.batch()
	var each func(chosen []proc.Word)
	each = func(chosen []proc.Word) {
		if len(chosen) < len(sources) {
			for _, item := range sources[len(chosen)] {
				each(append(chosen, single(item)))
			}
			return
		}
		words := c.in.parallelJob(command, chosen, quote)
		child := proc.Child{Script: c.in.glueWith(" ", words)}
		if args.Has("-q", "--quote") {
			child = proc.Child{Args: words}
		}
		b.run(child, allExact(chosen))
	}
	each(nil)
	b.out.Shuffled = true
	return proc.Result{Out: b.out}
}

// parallelJob returns the words of the job that has one item from each source.
func (in *interp) parallelJob(command, items []proc.Word, quote func(proc.Word) proc.Word) []proc.Word {
	words := in.replaceAll(command, "{#}", unknownNumber("{#}", "the job's number"))
	numbered := false
	for i, item := range items {
		mark := "{" + strconv.Itoa(i+1) + "}"
		numbered = numbered || slices.ContainsFunc(words, func(w proc.Word) bool { return strings.Contains(w.Text, mark) })
		words = in.replaceAll(words, mark, quote(item))
	}
	if numbered {
		return in.replaceAll(words, "{}", quote(items[0]))
	}
	if len(items) == 1 {
		return in.fill(words, items[0], quote)
	}
	quotedItems := make([]proc.Word, len(items))
	for i, item := range items {
		quotedItems[i] = quote(item)
	}
	return in.fill(words, in.glueWith(" ", quotedItems), func(w proc.Word) proc.Word { return w })
}

// parallelInput returns parallel's command, and the items of each of its input sources.
func (c *call) parallelInput(args proc.Args) (command []proc.Word, sources [][]proc.Word, ok bool) {
	lines := func(d proc.Data) {
		items, delim := []proc.Word{linesOf(d, "{}", "")}, "\n"
		if args.Has("-0", "--null") {
			delim = "\x00"
		}
		if d.Known {
			items = literals(records(d.Text, delim))
		}
		for i := range items {
			items[i].Via = from("parallel", d.Via)
		}
		sources = append(sources, items)
	}
	for _, file := range args.Values("-a", "--arg-file") {
		lines(c.Read(file))
	}
	mode := ""
	for _, w := range args.Operands {
		switch {
		case is(w, ":::+", "::::+"):
			return nil, nil, false
		case is(w, ":::"):
			mode, sources = w.Text, append(sources, nil)
		case is(w, "::::"):
			mode = w.Text
		case mode == "":
			command = append(command, w)
		case mode == "::::":
			lines(c.Read(w))
		default:
			w.Via = from("parallel", w.Via)
			sources[len(sources)-1] = append(sources[len(sources)-1], w)
		}
	}
	if len(sources) == 0 {
		lines(c.Stdin)
	}
	return command, sources, true
}
