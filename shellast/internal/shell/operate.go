package shell

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"mvdan.cc/sh/v3/syntax"

	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/proc"
	"ampstat/shellast/internal/recipes"
)

// operate applies an expansion's operator, other than a fallback.
func (in *interp) operate(st *state, pe *syntax.ParamExp, p *parameter) {
	var change func(proc.Word) proc.Word
	text := in.text(pe)
	switch {
	case pe.Length && p.list != 0:
		p.vals, p.list = []proc.Word{p.count()}, 0
		return
	case pe.Length:
		change = func(v proc.Word) proc.Word {
			if !v.Exact() {
				return unknownNumber(text, v.Provenance)
			}
			return number(utf8.RuneCountInString(v.Text))
		}
	case pe.Slice != nil:
		in.slice(st, pe, p)
		return
	case pe.Repl != nil:
		change = in.replacer(st, pe.Repl)
	case pe.Exp != nil:
		change = in.operator(st, pe.Exp)
	default:
		return
	}
	p.vals = slices.Clone(p.vals)
	for i, v := range p.vals {
		p.vals[i] = change(v)
		if p.vals[i].Certainty == effect.Unknown {
			p.vals[i].Text, p.vals[i].Split = text, isMultiple(v)
		}
	}
}

// operator returns the function that applies an operator such as # or ^^ to a value.
func (in *interp) operator(st *state, exp *syntax.Expansion) func(proc.Word) proc.Word {
	arg := in.pattern(st, exp.Word)
	var f func(string) string
	switch op := exp.Op; {
	case !arg.Exact():
		return unknownFrom
	case trimLayouts[op] != "":
		return func(v proc.Word) proc.Word { return in.trim(v, arg.Text, op) }
	case op == syntax.OtherParamOps && arg.Text == "P":
		in.recordOpaque(st, "bash", "a value is expanded as a prompt, which may run code")
		return unknownFrom
	case op == syntax.UpperAll && arg.Text == "", op == syntax.OtherParamOps && arg.Text == "U":
		f = strings.ToUpper
	case op == syntax.LowerAll && arg.Text == "", op == syntax.OtherParamOps && arg.Text == "L":
		f = strings.ToLower
	case op == syntax.UpperFirst && arg.Text == "", op == syntax.OtherParamOps && arg.Text == "u":
		f = func(s string) string { return mapFirst(s, unicode.ToUpper) }
	case op == syntax.LowerFirst && arg.Text == "":
		f = func(s string) string { return mapFirst(s, unicode.ToLower) }
	case op == syntax.OtherParamOps && arg.Text == "Q":
		f = recipes.Quote
	default:
		return unknownFrom
	}
	return func(v proc.Word) proc.Word { return mapText(v, f) }
}

func mapFirst(s string, f func(rune) rune) string {
	if r, n := utf8.DecodeRuneInString(s); r != utf8.RuneError {
		return string(f(r)) + s[n:]
	}
	return s
}

// trimLayouts holds, for each operator that trims, the layout whose group is the text that stays.
var trimLayouts = map[syntax.ParExpOperator]string{
	syntax.RemSmallPrefix: `^(?U:%s)(.*)$`,
	syntax.RemLargePrefix: `^%s(.*)$`,
	syntax.RemSmallSuffix: `^(.*)%s$`,
	syntax.RemLargeSuffix: `^(.*?)%s$`,
}

// trim applies ${x#pattern} and its kin.
func (in *interp) trim(v proc.Word, pattern string, op syntax.ParExpOperator) proc.Word {
	if v.Certainty == effect.Pattern {
		return trimGlob(v, pattern, op)
	}
	re := in.compile(pattern, trimLayouts[op], v.Text)
	if re == nil {
		return unknownFrom(v)
	}
	return mapText(v, func(s string) string { return re.ReplaceAllString(s, "$1") })
}

// trimGlob trims the names that a glob matches, where the glob itself shows what goes: ${f%.txt} of
// *.txt.
func trimGlob(v proc.Word, pattern string, op syntax.ParExpOperator) proc.Word {
	ext := v.Text[max(0, strings.LastIndexAny(v.Text, "./")):]
	if op == syntax.RemSmallSuffix && pattern == ".*" && ext[0] == '.' {
		pattern = ext
	}
	var ok bool
	switch {
	case strings.ContainsAny(v.Text, `{\[`):
	case op == syntax.RemLargePrefix && pattern == "*/" && !strings.HasSuffix(v.Text, "/"):
		v.Text, ok = v.Text[strings.LastIndex(v.Text, "/")+1:], true
	case hasGlob(pattern):
	case op == syntax.RemSmallSuffix || op == syntax.RemLargeSuffix:
		v.Text, ok = strings.CutSuffix(v.Text, pattern)
	default:
		v.Text, ok = strings.CutPrefix(v.Text, pattern)
	}
	if !ok {
		return unknownFrom(v)
	}
	if !hasGlob(v.Text) {
		v.Certainty = effect.Exact
	}
	return v
}

// replacer returns the function that applies ${x/pattern/text} and its kin to a value.
func (in *interp) replacer(st *state, repl *syntax.Replace) func(proc.Word) proc.Word {
	pattern, with := in.pattern(st, repl.Orig), in.word(st, repl.With)
	// Whether & stands for the match depends on the version of Bash.
	if !pattern.Exact() || !with.Exact() || strings.Contains(with.Text, "&") {
		return unknownFrom
	}
	layout := "%s"
	if repl.Orig != nil && len(repl.Orig.Parts) > 0 && !repl.All {
		lit, ok := repl.Orig.Parts[0].(*syntax.Lit)
		if ok && strings.HasPrefix(lit.Value, "#") {
			layout, pattern.Text = "^%s", pattern.Text[1:]
		} else if ok && strings.HasPrefix(lit.Value, "%") {
			layout, pattern.Text = "%s$", pattern.Text[1:]
		}
	}
	return func(v proc.Word) proc.Word {
		re := in.compile(pattern.Text, layout, v.Text)
		switch {
		case re == nil || !v.Exact():
			return unknownFrom(v)
		case len(with.Text)*(len(v.Text)+1) > maxData:
			panic(limit("a value grows too long"))
		case layout == "%s" && (pattern.Text == "" || v.Text == ""):
			// Without an anchor there is nothing to replace.
		case repl.All:
			v.Text = re.ReplaceAllLiteralString(v.Text, with.Text)
		default:
			if at := re.FindStringIndex(v.Text); at != nil {
				v.Text = v.Text[:at[0]] + with.Text + v.Text[at[1]:]
			}
		}
		return v
	}
}

// slice applies ${x:offset:length}.
func (in *interp) slice(st *state, pe *syntax.ParamExp, p *parameter) {
	offset, length := in.arith(st, pe.Slice.Offset), known(maxValue)
	if pe.Slice.Length != nil {
		length = in.arith(st, pe.Slice.Length)
	}
	if p.list != 0 && p.name == params {
		p.vals = slices.Concat([]proc.Word{in.get(st, "0")}, p.vals)
	}
	b := st.vars.get(p.name)
	sparse := p.list != 0 && b != nil && b.keys != nil
	if !offset.known || !length.known || !p.counted || sparse || p.list == 0 && !p.vals[0].Exact() {
		w := proc.Unknown(in.text(pe), "part of a value that is not known")
		w.Split = p.list != 0
		p.vals = []proc.Word{w}
		return
	}
	bounds := func(size int) (from, to int) {
		from = offset.n
		if from < 0 {
			from += size
		}
		if from < 0 || from > size {
			return 0, 0
		}
		if length.n < 0 {
			return from, max(from, size+length.n)
		}
		return from, from + min(length.n, size-from)
	}
	if p.list != 0 {
		from, to := bounds(len(p.vals))
		p.vals = p.vals[from:to]
		return
	}
	p.vals = []proc.Word{mapText(p.vals[0], func(s string) string {
		in.spend(len(s) >> 8)
		runes := []rune(s)
		from, to := bounds(len(runes))
		return string(runes[from:to])
	})}
}
