package shell

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/lists"
	"ampstat/shellast/internal/proc"
)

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

// fill puts an item in the placeholders of a command, through quote. A command that has none gets
// it at the end.
func (in *interp) fill(command []proc.Word, item proc.Word, quote func(proc.Word) proc.Word) []proc.Word {
	filled := false
	for _, p := range placeholders {
		if !mentions(command, p.mark) {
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

func verbatim(w proc.Word) proc.Word { return w }

// parallelValued lists the flags that take a value and don't change which commands run.
const parallelValued = `-j --jobs -P --max-procs -a --arg-file -I --halt --delay --timeout
	--retries --joblog`

// parallelNeutral lists all the flags that don't change which commands run.
var parallelNeutral = strings.Fields(parallelValued + ` -0 --null -k --keep-order --will-cite
	--no-notice --bar --eta --progress --tag -u --ungroup --line-buffer --lb -v -t --verbose
	-r --no-run-if-empty -q --quote`)

var parallelSyntax = argv.Syntax{Ordered: true, Valued: parallelValued + " -n -N"}

func parallel(c *call) proc.Result {
	args := parallelSyntax.Parse(c.Args)
	if args.Has("--dry-run --dryrun") {
		return proc.Result{}
	}
	for _, f := range args.Flags {
		oneItem := (f.Name == "-n" || f.Name == "-N") && is(f.Value, "1")
		if !oneItem && !slices.Contains(parallelNeutral, f.Name) {
			return c.giveUp("its flag " + f.Name + " is not modelled")
		}
	}
	for _, log := range args.Values("--joblog") {
		c.Write(log, proc.Data{}, 0)
	}
	command, sources, ok := c.parallelInput(args)
	if !ok || mentions(command, "{=") {
		return c.giveUp("its input or its placeholders are not modelled")
	}
	quote := func(w proc.Word) proc.Word {
		if len(command) == 0 || args.Has("-q --quote") {
			return w
		}
		if w.Certainty == effect.Unknown {
			w.Prefix = "/" // parallel quotes each item, so it adds no commands
		}
		return c.in.concatWords(proc.Lit("'"), c.in.replace(w, "'", proc.Lit(`'\''`)), proc.Lit("'"))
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
		child := proc.Child{Script: c.in.joinWords(" ", words)}
		if args.Has("-q --quote") {
			child = proc.Child{Args: words}
		}
		b.run(child, argv.AllExact(chosen))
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
		numbered = numbered || mentions(words, mark)
		words = in.replaceAll(words, mark, quote(item))
	}
	if numbered {
		return in.replaceAll(words, "{}", quote(items[0]))
	}
	if len(items) == 1 {
		return in.fill(words, items[0], quote)
	}
	return in.fill(words, in.joinWords(" ", lists.Map(items, quote)), verbatim)
}

// parallelInput returns parallel's command, and the items of each of its input sources.
func (c *call) parallelInput(args argv.Args) (command []proc.Word, sources [][]proc.Word, ok bool) {
	delim := "\n"
	if args.Has("-0 --null") {
		delim = "\x00"
	}
	lines := func(d proc.Data) {
		via := viaStep("parallel", d.Provenance)
		items := []proc.Word{linesOf(d, "{}", via)}
		if d.Known {
			items = literalsVia(argv.Records(d.Text, delim), via, d.Download)
		}
		sources = append(sources, items)
	}
	for _, file := range args.Values("-a --arg-file") {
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
			w.Provenance = viaStep("parallel", w.Provenance)
			sources[len(sources)-1] = append(sources[len(sources)-1], w)
		}
	}
	if len(sources) == 0 {
		lines(c.Stdin)
	}
	return command, sources, true
}
