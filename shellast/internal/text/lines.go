package text

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/files"
	"ampstat/shellast/internal/proc"
	"ampstat/shellast/internal/text/regex"
)

var (
	headSyntax = argv.Declare("-n|--lines= -c|--bytes= -q|--quiet|--silent -s|--sleep-interval= --pid= -b=")
	uniqSyntax = argv.Declare("-c|--count -d|--repeated -u|--unique -i|--ignore-case -f|--skip-fields= -s|--skip-chars= -w|--check-chars=")
)

func headTail(c *proc.Invocation) proc.Result {
	args, count := c.Args, "10"
	if len(args) > 0 && args[0].Exact() && args[0].HasPrefix("-") && isDigits(args[0].Text[1:]) {
		args, count = args[1:], args[0].Text[1:]
	}
	a := headSyntax.Parse(args)
	in := open(c, a.Operands)
	count = a.TextOr("-c", a.TextOr("-n", count))
	n, err := strconv.Atoi(count)
	switch {
	case !in.needed || !a.Only("-n -c -q") || len(a.Operands) > 1 || err != nil || n < -maxText:
		return in.unknown()
	case (!in.shouldCompute() || in.Shuffled) && a.Has("-c"):
		return in.unknown()
	case !in.shouldCompute() || in.Shuffled:
		return in.someLines()
	}
	size, units := len(in.Text), []string(nil)
	if !a.Has("-c") {
		units = slices.Collect(strings.Lines(in.Text))
		size = len(units)
	}
	n = min(max(n, -n), size+1)
	from, to := 0, size
	switch head := strings.HasSuffix(c.Name, "head"); {
	case head && count[0] == '-':
		to = max(size-n, 0)
	case head:
		to = min(n, size)
	case count[0] == '+':
		from = max(n-1, 0)
	default:
		from = max(size-n, 0)
	}
	if a.Has("-c") {
		return in.result(in.Text[from:to])
	}
	return in.result(strings.Join(units[from:to], ""))
}

func uniq(c *proc.Invocation) proc.Result {
	a := uniqSyntax.Parse(c.Args)
	in := open(c, a.Operands[:min(1, len(a.Operands))])
	toFile := len(a.Operands) > 1 && !files.IsStdin(a.Operands[len(a.Operands)-1])
	in.needed = in.needed || toFile
	r := in.unknown()
	switch {
	case a.Only("-c -d -u -i") && in.shouldCompute():
		r = in.result(uniqLines(in.lines(), a))
	case a.Only("-d -u -i"):
		r = in.someLines()
	}
	if toFile {
		c.Write(a.Operands[len(a.Operands)-1], r.Out, 0)
		r.Out = proc.Text("")
	} else if len(a.Operands) == 1 && a.Operands[0].Many {
		c.Write(a.Operands[0], proc.Data{}, effect.Maybe) // the second of two files that match takes the output
	}
	return r
}

func uniqLines(all []string, a argv.Args) string {
	var b strings.Builder
	fold := a.Has("-i")
	for len(all) > 0 {
		n := 1
		for n < len(all) && (all[n] == all[0] || fold && strings.EqualFold(all[n], all[0])) {
			n++
		}
		if n == 1 && !a.Has("-d") || n > 1 && !a.Has("-u") {
			if a.Has("-c") {
				fmt.Fprintf(&b, "%7d ", n)
			}
			b.WriteString(all[0] + "\n")
		}
		all = all[n:]
	}
	return b.String()
}

func wc(in stream, a argv.Args) proc.Result {
	if len(a.Flags) != 1 || len(a.Operands) > 1 || !a.Only("-l -w -c -m") || !in.shouldCompute() ||
		a.Has("-w -m") && !regex.IsASCII(in.Text) {
		return in.unknown()
	}
	n := len(in.Text)
	if a.Has("-l") {
		n = strings.Count(in.Text, "\n")
	} else if a.Has("-w") {
		n = len(strings.Fields(in.Text))
	}
	out := strconv.Itoa(n)
	for _, w := range a.Operands {
		out += " " + w.Text
	}
	return in.result(out + "\n")
}

func tac(in stream, a argv.Args) proc.Result {
	if !a.Only("") {
		return in.unknown()
	}
	if !in.shouldCompute() || len(a.Operands) > 1 {
		return in.someLines()
	}
	all := slices.Collect(strings.Lines(in.Text))
	slices.Reverse(all)
	return in.result(strings.Join(all, ""))
}

func paste(in stream, a argv.Args) proc.Result {
	delims, ok := unescape(a.TextOr("-d", "\t"))
	if !a.Only("-s -d") || !ok || len(delims) != 1 || delims == "\x00" || !in.shouldCompute() {
		return in.unknown()
	}
	var rows []string
	if a.Has("-s") {
		for _, p := range in.inputs() {
			rows = append(rows, strings.Join(lines(p.Text), delims))
		}
		return in.result(argv.Unlines(rows))
	}
	if in.Shuffled {
		return in.unknown()
	}
	// Columns that name standard input take turns at its lines.
	columns := make([]*[]string, len(in.inputs()))
	stdin := lines(in.c.Stdin.Text)
	for i, p := range in.inputs() {
		columns[i] = &stdin
		if i < len(a.Operands) && !files.IsStdin(a.Operands[i]) {
			columns[i] = new(lines(p.Text))
		}
	}
	for slices.ContainsFunc(columns, func(col *[]string) bool { return len(*col) > 0 }) {
		if len(rows)*len(columns) > maxText {
			return in.unknown()
		}
		cells := make([]string, len(columns))
		for i, col := range columns {
			if len(*col) > 0 {
				cells[i], *col = (*col)[0], (*col)[1:]
			}
		}
		rows = append(rows, strings.Join(cells, delims))
	}
	return in.result(argv.Unlines(rows))
}

// comm computes one column, for inputs that are sorted in every locale.
func comm(in stream, a argv.Args) proc.Result {
	if !in.shouldCompute() || len(in.parts) != 2 || in.Shuffled || !a.Only("-1 -2 -3") ||
		len(a.Flags) != 2 || a.Flags[0].Name == a.Flags[1].Name {
		return in.unknown()
	}
	first, second := lines(in.parts[0].Text), lines(in.parts[1].Text)
	if !sortedInEveryLocale(first) || !sortedInEveryLocale(second) {
		return in.unknown()
	}
	if !a.Has("-2") {
		first, second = second, first
	}
	return in.result(argv.Unlines(slices.DeleteFunc(first, func(line string) bool {
		_, shared := slices.BinarySearch(second, line)
		return shared == a.Has("-3")
	})))
}

// sortedInEveryLocale reports whether lines rise strictly, both byte by byte and by their letters
// and digits alone.
func sortedInEveryLocale(lines []string) bool {
	for i := 1; i < len(lines); i++ {
		if lines[i-1] >= lines[i] || letters(lines[i-1]) >= letters(lines[i]) {
			return false
		}
	}
	return true
}
