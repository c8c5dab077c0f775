package text

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/proc"
	"ampstat/shellast/internal/text/regex"
)

const searchFlags = `-e|--regexp= -f|--file= -F|--fixed-strings -i|--ignore-case -v|--invert-match -w|--word-regexp
	-x|--line-regexp -c|--count -o|--only-matching -q|--quiet|--silent -n|--line-number -m|--max-count= -a|--text
	-A|--after-context= -B|--before-context= -C|--context= -P|--perl-regexp|--pcre2 --line-buffered `

var (
	grepSyntax = argv.Declare(searchFlags + `-E|--extended-regexp -G|--basic-regexp -h|--no-filename -s|--no-messages
		-r|-R|--recursive|--dereference-recursive -d|--directories= -D|--devices= --include= --exclude= --exclude-dir=
		--exclude-from= --label= --binary-files= --group-separator= --color|--colour?`)
	rgSyntax = argv.Declare(searchFlags + `-h|-I|--no-filename -N|--no-line-number -s|--case-sensitive --color= --colors=
		-g|--glob= --iglob= -t|--type= -T|--type-not= --type-add= --type-clear= --replace|-r= --encoding|-E= -j|--threads=
		-M|--max-columns= -d|--max-depth= --max-filesize= --sort= --sortr= --ignore-file= --engine= --path-separator=
		--context-separator= --field-match-separator= --field-context-separator= --pre= --pre-glob= --hostname-bin=
		--files --type-list`)
)

const (
	// lineFlags leave the lines that are printed as they were.
	lineFlags = "-e -f -F -E -G -P -i -v -w -x -m -a -h -s -N --line-buffered"
	// grepFlags are the flags whose output is computed.
	grepFlags = lineFlags + " -c -o -q -n -A -B -C --color"
)

func grep(c *proc.Invocation) proc.Result {
	a := grepSyntax.Parse(c.Args)
	switch c.Name {
	case "egrep":
		a.Add("-E", proc.Lit(""))
	case "fgrep":
		a.Add("-F", proc.Lit(""))
	}
	return search(c, a, a.Has("-r"))
}

func ripgrep(c *proc.Invocation) proc.Result {
	a := rgSyntax.Parse(c.Args)
	for _, program := range a.Values("--pre --hostname-bin") {
		c.Opaque(program.Text, "rg runs it")
	}
	if a.Has("--files --type-list") {
		a.Add("-e", proc.Lit(""))
	}
	a.Add("-P", proc.Lit(""))
	// With no pipe to read, rg searches the working folder.
	piped := c.Stdin.Text != "" || c.Stdin.Provenance != "" || c.Stdin.Each != ""
	return search(c, a, !piped)
}

func search(c *proc.Invocation, a argv.Args, recursive bool) proc.Result {
	patterns, operands, ok := patternsOf(c, a)
	if recursive && len(operands) == 0 && !a.Has("--help") {
		operands = []proc.Word{proc.Lit(".")}
	}
	in := open(c, operands)
	if !in.Known && !in.needed {
		return in.unknown()
	}
	if !a.Only(grepFlags) || a.TextOr("--color", "") == "always" ||
		len(operands) > 1 && (!a.Has("-h -q") || !a.Only(lineFlags+" -q -o") || a.Has("-m")) {
		return in.unknown()
	}
	// The status is worth computing even where the output is not read.
	if ok && in.usable() && (!in.Shuffled || !a.Has("-m -n -A -B -C")) {
		if re := compileSearch(a, patterns, in.Text); re != nil {
			return searchLines(in, a, re)
		}
	}
	if a.Only(lineFlags) {
		return in.someLines()
	}
	return in.unknown()
}

// patternsOf separates the patterns from the file operands, and reports whether it has them all.
func patternsOf(c *proc.Invocation, a argv.Args) (patterns, operands []proc.Word, known bool) {
	if !a.Has("-e -f") {
		return []proc.Word{a.Operand(0)}, a.From(1), len(a.Operands) > 0
	}
	patterns, known = a.Values("-e"), true
	if names := a.Values("-f"); len(names) > 0 {
		list := open(c, names)
		patterns = append(patterns, argv.Lits(list.lines()...)...)
		known = list.Known
	}
	return patterns, a.Operands, known
}

func compileSearch(a argv.Args, patterns []proc.Word, input string) *regexp.Regexp {
	given, known := texts(patterns)
	if !known {
		return nil
	}
	var branches []string
	for _, p := range lines(argv.Unlines(given)) {
		expr, ok := p, true
		switch {
		case a.Has("-F"):
			expr = regexp.QuoteMeta(p)
		case a.Has("-P"):
			ok = !strings.Contains(p, `\<`) && !strings.Contains(p, `\>`) && !strings.Contains(p, "{,")
		default:
			expr, ok = regex.Dialect{Extended: a.Has("-E")}.Translate(p)
		}
		if !ok {
			return nil
		}
		branches = append(branches, "(?:"+expr+")")
	}
	expr := cmp.Or(strings.Join(branches, "|"), `[^\x00-\x{10FFFF}]`) // no pattern matches nothing
	if !regex.IsASCII(input) && (a.Has("-w") || regex.NeedsASCII(expr)) {
		return nil
	}
	switch {
	case a.Has("-x"):
		expr = "^(?:" + expr + ")$"
	case a.Has("-w") && a.Has("-o"):
		return nil
	case a.Has("-w"):
		expr = `(?:^|\W)(?:` + expr + `)(?:\W|$)`
	}
	if !a.Has("-P") {
		return regex.Compile(expr, a.Has("-i"))
	}
	if a.Has("-i") {
		expr = "(?i)" + expr
	}
	re, _ := regexp.Compile(expr) // nil for the Perl syntax that Go lacks
	return re
}

func searchLines(in stream, a argv.Args, re *regexp.Regexp) proc.Result {
	limit, err1 := strconv.Atoi(a.TextOr("-m", "-1"))
	after, err2 := strconv.Atoi(a.TextOr("-A", a.TextOr("-C", "0")))
	before, err3 := strconv.Atoi(a.TextOr("-B", a.TextOr("-C", "0")))
	context := a.Has("-A -B -C")
	if err1 != nil || err2 != nil || err3 != nil || min(after, before) < 0 || limit == 0 ||
		context && a.Has("-m -o -n") || a.Has("-o") && a.Has("-v -c") {
		return in.unknown()
	}
	if !in.needed || a.Has("-q") {
		limit = 1 // that decides the status
	}
	all, invert := in.lines(), a.Has("-v")
	var hits []int
	for i, line := range all {
		if len(hits) != limit && re.MatchString(line) != invert {
			hits = append(hits, i)
		}
	}
	var out []string
	switch {
	case a.Has("-q"):
	case a.Has("-c"):
		if len(hits) > 0 || in.c.Name != "rg" {
			out = []string{strconv.Itoa(len(hits))}
		}
	case context:
		out = withContext(all, hits, before, min(after, len(all)))
	default:
		for _, i := range hits {
			found := all[i : i+1]
			if a.Has("-o") {
				found = slices.DeleteFunc(re.FindAllString(all[i], -1), func(s string) bool { return s == "" })
			}
			for _, s := range found {
				if a.Has("-n") {
					s = strconv.Itoa(i+1) + ":" + s
				}
				out = append(out, s)
			}
		}
	}
	return in.exits(argv.Unlines(out), len(hits) > 0)
}

func withContext(all []string, hits []int, before, after int) []string {
	var out []string
	next := 0
	for n, i := range hits {
		from := max(i-before, next)
		if n > 0 && from > next {
			out = append(out, "--")
		}
		next = min(i+after+1, len(all))
		out = append(out, all[from:next]...)
	}
	return out
}
