package text

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/proc"
	"ampstat/shellast/internal/text/regex"
)

var sortSyntax = argv.Declare(`-o|--output= -k|--key= -t|--field-separator= -n|--numeric-sort -r|--reverse -u|--unique
	-s|--stable -f|--ignore-case -b|--ignore-leading-blanks -d|--dictionary-order -g|--general-numeric-sort
	-h|--human-numeric-sort -i|--ignore-nonprinting -M|--month-sort -R|--random-sort -V|--version-sort -c -C --check?
	-m|--merge -z|--zero-terminated -S|--buffer-size= -T|--temporary-directory= --parallel= --sort= --debug
	--random-source= --files0-from= --batch-size= --compress-program=`)

func sortModel(c *proc.Invocation, a argv.Args) proc.Result {
	if a.MayHideFlag {
		c.Opaque(c.Name, "an unknown argument may be -o")
	}
	for _, program := range a.Values("--compress-program") {
		c.Opaque(program.Text, "sort runs it")
	}
	in := open(c, a.Operands)
	in.needed = in.needed || a.Has("-o")
	if !a.Only("-o -k -t -n -r -u -s -f -b -d -g -h -i -M -R -V") {
		return redirect(c, a, in.unknown())
	}
	if !in.shouldCompute() {
		return redirect(c, a, in.someLines())
	}
	return redirect(c, a, sortLines(in, a))
}

// collate returns a locale's order, which compares lines by a key and breaks ties by case.
func collate(key func(string) string) func(a, b string) int {
	return func(a, b string) int { return cmp.Or(strings.Compare(key(a), key(b)), strings.Compare(b, a)) }
}

// letters is the key of the locales that pass over punctuation.
func letters(line string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, line)
}

// marksFirst is the key of the locales that put punctuation before digits and letters.
func marksFirst(line string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r) + 0x100
		}
		return r
	}, line)
}

func sortLines(in stream, a argv.Args) proc.Result {
	keys, ok := sortKeys(a)
	if !ok || len(in.Text) > maxText/16 {
		if a.Has("-u") {
			return in.someLines()
		}
		in.Shuffled = true
		return in.result(argv.Unlines(in.lines()))
	}
	stable := a.Has("-u -s")
	if in.Shuffled && a.Has("-u") && !a.Only("-u -r -o") {
		return in.someLines()
	}
	sorted := func(compare func(a, b string) int) []string {
		order := func(x, y string) int {
			for _, k := range keys {
				if d := k.compare(x, y, compare); d != 0 {
					return d
				}
			}
			if stable {
				return 0
			}
			return sortKey{reverse: a.Has("-r")}.compare(x, y, compare)
		}
		all := in.lines()
		slices.SortStableFunc(all, order)
		if a.Has("-u") {
			all = slices.CompactFunc(all, func(x, y string) bool { return order(x, y) == 0 })
		}
		return all
	}
	out := sorted(strings.Compare)
	in.Shuffled = in.Shuffled && a.Has("-s")
	if locale, _ := in.c.Getenv("LC_ALL"); !locale.Exact() || locale.Text != "C" && locale.Text != "POSIX" {
		in.Shuffled = in.Shuffled || !regex.IsASCII(in.Text) ||
			!slices.Equal(out, sorted(collate(marksFirst))) || !slices.Equal(out, sorted(collate(letters)))
	}
	return in.result(argv.Unlines(out))
}

// A sortKey is the fields first to last of a line, counted from 1. A zero leaves that end open.
type sortKey struct {
	first, last                    int
	sep                            string
	numeric, reverse, fold, blanks bool
}

func sortKeys(a argv.Args) ([]sortKey, bool) {
	global := sortKey{sep: a.TextOr("-t", ""), numeric: a.Has("-n"), reverse: a.Has("-r"), fold: a.Has("-f"), blanks: a.Has("-b")}
	if a.Has("-d -g -h -i -M -R -V") || len(global.sep) > 1 {
		return nil, false
	}
	var keys []sortKey
	for _, w := range a.Values("-k") {
		k := global
		if strings.ContainsAny(w.Text, "nrf") {
			has := func(letter string) bool { return strings.Contains(w.Text, letter) }
			k = sortKey{sep: k.sep, numeric: has("n"), reverse: has("r"), fold: has("f")}
		}
		first, last, closed := strings.Cut(w.Text, ",")
		k.first, _ = strconv.Atoi(strings.TrimRight(first, "nrf"))
		k.last, _ = strconv.Atoi(strings.TrimRight(last, "nrf"))
		if k.first < 1 || closed && k.last < k.first {
			return nil, false
		}
		keys = append(keys, k)
	}
	if keys == nil {
		keys = []sortKey{global}
	}
	return keys, true
}

// skip returns the offset in line at which its first n fields end.
func (k sortKey) skip(line string, n int) int {
	at := 0
	for i := 0; i < n; i++ {
		ends := k.sep
		if ends == "" {
			ends = " \t"
			at = len(line) - len(strings.TrimLeft(line[at:], ends))
		} else if i > 0 {
			at++
		}
		next := strings.IndexAny(line[at:], ends)
		if next < 0 {
			return len(line)
		}
		at += next
	}
	return at
}

func (k sortKey) of(line string) string {
	if k.last > 0 {
		line = line[:k.skip(line, k.last)]
	}
	if k.first > 1 {
		line = strings.TrimPrefix(line[k.skip(line, k.first-1):], k.sep)
	}
	if k.blanks || k.numeric {
		line = strings.TrimLeft(line, " \t")
	}
	if k.fold {
		line = strings.ToUpper(line)
	}
	return line
}

func (k sortKey) compare(x, y string, compare func(a, b string) int) int {
	if k.reverse {
		x, y = y, x
	}
	x, y = k.of(x), k.of(y)
	if !k.numeric {
		return compare(x, y)
	}
	xSign, xWhole, xFrac := decimal(x)
	ySign, yWhole, yFrac := decimal(y)
	magnitude := cmp.Or(len(xWhole)-len(yWhole), strings.Compare(xWhole, yWhole), strings.Compare(xFrac, yFrac))
	return cmp.Or(xSign-ySign, xSign*magnitude)
}

// decimal splits the number that s starts with into its sign and significant digits.
func decimal(s string) (sign int, whole, frac string) {
	digits := func(s string) string { return s[:len(s)-len(strings.TrimLeft(s, "0123456789"))] }
	s, negative := strings.CutPrefix(s, "-")
	whole = digits(s)
	if rest, ok := strings.CutPrefix(s[len(whole):], "."); ok {
		frac = strings.TrimRight(digits(rest), "0")
	}
	whole = strings.TrimLeft(whole, "0")
	switch {
	case whole == "" && frac == "":
		return 0, "", ""
	case negative:
		return -1, whole, frac
	}
	return 1, whole, frac
}
