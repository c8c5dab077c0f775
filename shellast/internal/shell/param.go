package shell

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"mvdan.cc/sh/v3/syntax"

	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/proc"
)

// A parameter is what an expansion names, before its operator is applied.
type parameter struct {
	name    string
	vals    []proc.Word // one, unless it is a list
	list    byte        // '@' or '*' for all the elements
	set     proc.Status
	counted bool // len(vals) is the real number
}

// param adds the pieces of a parameter expansion.
func (in *interp) param(st *state, out []piece, pe *syntax.ParamExp, q quoting) []piece {
	text := in.text(pe)
	if pe.Param == nil || pe.Flags != nil || len(pe.Modifiers) > 0 || pe.Names != 0 || pe.IsSet || pe.Width {
		return append(out, piece{in.foreignParam(st, pe), q.expansion()})
	}
	p := in.parameter(st, pe)
	if pe.Exp != nil && pe.Exp.Op <= syntax.AssignUnsetOrNull {
		if pieces, used := in.fallback(st, out, pe.Exp, &p, q); used {
			for i := len(out); i < len(pieces); i++ {
				pieces[i].Via = from(text, pieces[i].Via)
			}
			return pieces
		}
	} else {
		in.operate(st, pe, &p)
	}
	if p.list == '*' && q == quoted {
		sep := in.ifs(st)
		joint := in.glueWith(sep.Text[:min(1, len(sep.Text))], p.vals)
		if !sep.Exact() || !p.counted {
			joint = proc.Unknown(text, joint.Via)
		}
		p.vals = []proc.Word{joint}
	}
	for i, v := range p.vals {
		if i > 0 {
			out = append(out, piece{quoting: boundary})
		}
		v.Via = from(text, v.Via)
		out = append(out, piece{v, q.expansion()})
	}
	return out
}

// foreignParam is an expansion that is not modelled, mostly zsh's. The commands inside it still run.
func (in *interp) foreignParam(st *state, pe *syntax.ParamExp) proc.Word {
	if pe.Flags != nil && strings.Contains(pe.Flags.Value, "e") {
		in.unseen(st, "", "zsh", "an expansion evaluates its value: "+in.text(pe), false)
	}
	in.substitutionsIn(st, pe)
	return unknownWords(in.text(pe), "this expansion is not modelled")
}

// substitutionsIn runs the substitutions below a node that is not itself evaluated.
func (in *interp) substitutionsIn(st *state, node syntax.Node) {
	syntax.Walk(node, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.CmdSubst:
			in.capture(st, n.Stmts)
		case *syntax.ProcSubst:
			in.capture(st, n.Stmts)
		default:
			return true
		}
		return false
	})
}

func (in *interp) parameter(st *state, pe *syntax.ParamExp) parameter {
	name, index := pe.Param.Value, ""
	if w, ok := pe.Index.(*syntax.Word); ok {
		index = w.Lit()
	}
	var p parameter
	switch {
	case index == "@" || index == "*":
		b := in.lookup(st, name)
		if p = b.all(index[0]); pe.Excl {
			p.vals = []proc.Word{unknownWords(in.text(pe), "the keys are unknown")}
			if p.counted {
				p.vals = literals(b.allKeys())
			}
		}
		return p
	case pe.Index != nil:
		b := in.lookup(st, name)
		p = parameter{name: name, vals: make([]proc.Word, 1), counted: true}
		if p.vals[0], p.set = b.element(in.key(st, b, pe.Index)); b.attrs&absent != 0 {
			p.vals[0], p.set = proc.Unknown(in.text(pe), b.vals[0].Via), proc.Undecided
		}
	default:
		p = in.named(st, name)
	}
	if !pe.Excl {
		return p
	}
	if target := p.vals; len(target) == 1 && target[0].Exact() && !strings.Contains(target[0].Text, "[") && target[0].Text != "" {
		return in.named(st, target[0].Text)
	}
	return parameter{vals: []proc.Word{proc.Unknown(in.text(pe), "it names a variable indirectly")}}
}

func literals(texts []string) []proc.Word {
	words := make([]proc.Word, len(texts))
	for i, text := range texts {
		words[i] = proc.Lit(text)
	}
	return words
}

func (b *binding) all(list byte) parameter {
	p := parameter{name: b.name, vals: b.vals, list: list, counted: b.counted() && b.attrs&absent == 0}
	if p.counted {
		p.set = statusOf(len(b.vals) > 0)
	} else if b.attrs&absent != 0 {
		p.vals = []proc.Word{unknownWords("${"+b.name+"[@]}", b.vals[0].Via)}
	}
	return p
}

// named returns a variable, or a positional or special parameter.
func (in *interp) named(st *state, name string) parameter {
	p := parameter{name: name, set: proc.Success, counted: true}
	switch {
	case name == "@" || name == "*":
		return in.lookup(st, params).all(name[0])
	case name == "#":
		p.vals = []proc.Word{in.lookup(st, params).all('@').count()}
	case name != "0" && isDigit(name[0]):
		n, _ := strconv.Atoi(name)
		p.vals = make([]proc.Word, 1)
		p.vals[0], p.set = in.lookup(st, params).element(number(max(n-1, 0)))
		if p.vals[0].Text == "$@" && !p.vals[0].Exact() {
			p.vals[0].Text = "$" + name
		}
	default:
		b := in.lookup(st, name)
		if p.vals = b.vals; len(b.vals) != 1 || b.attrs&array != 0 {
			p.vals = make([]proc.Word, 1)
			p.vals[0], p.set = b.element(number(0))
		}
		if v := p.vals[0]; v.Certainty == effect.Unknown && emptiness(v) == proc.Undecided {
			p.set = proc.Undecided
		}
	}
	return p
}

func (p parameter) count() proc.Word {
	if p.counted {
		return number(len(p.vals))
	}
	return unknownNumber("${#"+p.name+"}", "the number of elements is unknown")
}

// fallback applies ${x:-word} and its kin, and reports whether the word took the place of the value.
func (in *interp) fallback(st *state, out []piece, exp *syntax.Expansion, p *parameter, q quoting) ([]piece, bool) {
	missing := negate(p.set)
	switch exp.Op {
	case syntax.AlternateUnsetOrNull, syntax.DefaultUnsetOrNull, syntax.ErrorUnsetOrNull, syntax.AssignUnsetOrNull:
		if len(p.vals) == 1 {
			missing = either(missing, emptiness(p.vals[0]))
		}
	}
	alternate := exp.Op == syntax.AlternateUnset || exp.Op == syntax.AlternateUnsetOrNull
	if missing == proc.Undecided {
		if exp.Word == nil && !alternate {
			return out, false
		}
		if exp.Op == syntax.ErrorUnset || exp.Op == syntax.ErrorUnsetOrNull || !in.choices.canChoose() {
			in.word(st, exp.Word)
			if alternate {
				p.vals = []proc.Word{proc.Unknown("${"+p.name+"+…}", "whether it is set is unknown")}
			}
			return out, false
		}
		missing = statusOf(in.choices.choose(2) == 1)
	}
	if (missing == proc.Success) == alternate {
		return out, false
	}
	switch exp.Op {
	case syntax.AssignUnset, syntax.AssignUnsetOrNull:
		p.vals = []proc.Word{in.word(st, exp.Word)}
		in.setNamed(st, proc.Lit(p.name), p.vals[0])
		return out, false
	case syntax.ErrorUnset, syntax.ErrorUnsetOrNull:
		in.word(st, exp.Word)
		p.vals = []proc.Word{proc.Unknown("$"+p.name, "it is empty, and the shell should stop here")}
		return out, false
	}
	if q == quoted {
		out = append(out, piece{proc.Lit(""), quoted})
	}
	if exp.Word == nil {
		return out, true
	}
	return in.parts(st, out, exp.Word.Parts, q.expansion()), true
}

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
				return unknownNumber(text, v.Via)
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
		if p.vals[i] = change(v); p.vals[i].Certainty == effect.Unknown {
			p.vals[i].Text, p.vals[i].Split = text, several(v)
		}
	}
}

// blur returns the unknown word that comes of changing v in a way that can't be followed.
func blur(v proc.Word) proc.Word {
	w := proc.Unknown(v.Text+"…", v.Via) // under its old text it would be taken for its old parts
	w.Download = v.Download
	return w
}

func mapText(v proc.Word, f func(string) string) proc.Word {
	if !v.Exact() {
		return blur(v)
	}
	v.Text = f(v.Text)
	return v
}

func (in *interp) operator(st *state, exp *syntax.Expansion) func(proc.Word) proc.Word {
	arg := in.pattern(st, exp.Word)
	var f func(string) string
	switch op := exp.Op; {
	case !arg.Exact():
		return blur
	case op >= syntax.RemSmallSuffix && op <= syntax.RemLargePrefix:
		return func(v proc.Word) proc.Word { return in.trim(v, arg.Text, op) }
	case op == syntax.OtherParamOps && arg.Text == "P":
		in.unseen(st, "", "bash", "a value is expanded as a prompt, which may run code", false)
		return blur
	case op == syntax.UpperAll && arg.Text == "", op == syntax.OtherParamOps && arg.Text == "U":
		f = strings.ToUpper
	case op == syntax.LowerAll && arg.Text == "", op == syntax.OtherParamOps && arg.Text == "L":
		f = strings.ToLower
	case op == syntax.UpperFirst && arg.Text == "", op == syntax.OtherParamOps && arg.Text == "u":
		f = func(s string) string { return mapFirst(s, unicode.ToUpper) }
	case op == syntax.LowerFirst && arg.Text == "":
		f = func(s string) string { return mapFirst(s, unicode.ToLower) }
	case op == syntax.OtherParamOps && arg.Text == "Q":
		f = singleQuote
	default:
		return blur
	}
	return func(v proc.Word) proc.Word { return mapText(v, f) }
}

func singleQuote(s string) string { return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'" }

func mapFirst(s string, f func(rune) rune) string {
	if r, n := utf8.DecodeRuneInString(s); r != utf8.RuneError {
		return string(f(r)) + s[n:]
	}
	return s
}

// trim applies ${x#pattern} and its kin.
func (in *interp) trim(v proc.Word, pattern string, op syntax.ParExpOperator) proc.Word {
	atEnd := op == syntax.RemSmallSuffix || op == syntax.RemLargeSuffix
	if v.Certainty == effect.Pattern {
		return trimGlob(v, pattern, op)
	}
	return mapText(v, func(s string) string {
		n := max(0, in.matchAt(pattern, s, atEnd, op == syntax.RemLargeSuffix || op == syntax.RemLargePrefix))
		if atEnd {
			return s[:len(s)-n]
		}
		return s[n:]
	})
}

// trimGlob trims the names that a glob matches, where the glob itself shows what goes: ${f%.txt} of *.txt.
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
		return blur(v)
	}
	if !hasGlob(v.Text) {
		v.Certainty = effect.Exact
	}
	return v
}

func (in *interp) replacer(st *state, repl *syntax.Replace) func(proc.Word) proc.Word {
	pattern, with := in.pattern(st, repl.Orig), in.word(st, repl.With)
	// Whether & stands for the match depends on the version of Bash.
	if !pattern.Exact() || !with.Exact() || strings.Contains(with.Text, "&") {
		return blur
	}
	anchor := byte(0)
	if repl.Orig != nil && len(repl.Orig.Parts) > 0 && !repl.All {
		if lit, ok := repl.Orig.Parts[0].(*syntax.Lit); ok && strings.IndexAny(lit.Value, "#%") == 0 {
			anchor, pattern.Text = lit.Value[0], pattern.Text[1:]
		}
	}
	return func(v proc.Word) proc.Word {
		return mapText(v, func(s string) string { return in.replaceIn(s, pattern.Text, with.Text, anchor, repl.All) })
	}
}

func (in *interp) replaceIn(s, pattern, with string, anchor byte, all bool) string {
	if len(with)*(len(s)+1) > maxData {
		panic(limit("a value grows too long"))
	}
	if anchor != 0 {
		switch n := in.matchAt(pattern, s, anchor == '%', true); {
		case n < 0:
			return s
		case anchor == '%':
			return s[:len(s)-n] + with
		default:
			return with + s[n:]
		}
	}
	if pattern == "" {
		return s
	}
	if in.spend(len(s) >> 10); !hasGlob(pattern) {
		if all {
			return strings.ReplaceAll(s, unquote(pattern), with)
		}
		return strings.Replace(s, unquote(pattern), with, 1)
	}
	var b strings.Builder
	for s != "" {
		n := in.matchAt(pattern, s, false, true)
		if n <= 0 {
			_, n = utf8.DecodeRuneInString(s)
			b.WriteString(s[:n])
		} else if b.WriteString(with); !all {
			return b.String() + s[n:]
		}
		s = s[n:]
	}
	return b.String()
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
	if b := st.vars.get(p.name); !offset.known || !length.known || !p.counted || p.list == 0 && !p.vals[0].Exact() ||
		p.list != 0 && b != nil && b.keys != nil {
		w := proc.Unknown(in.text(pe), "part of a value that is not known")
		w.Split = p.list != 0
		p.vals = []proc.Word{w}
		return
	}
	bounds := func(size int) (from, to int) {
		if from = offset.n; from < 0 {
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

// key evaluates a subscript of b.
func (in *interp) key(st *state, b *binding, index syntax.ArithmExpr) proc.Word {
	if b.attrs&assoc == 0 {
		return in.arith(st, index).word(in.text(index))
	}
	if w, ok := index.(*syntax.Word); ok {
		return in.word(st, w)
	}
	// The parser reads a key such as a-b as arithmetic.
	if text := in.text(index); !strings.ContainsAny(text, "$`'\"\\…") {
		return proc.Lit(text)
	}
	in.substitutionsIn(st, index)
	return proc.Unknown(in.text(index), "the key is not modelled")
}

// keyOfText evaluates a subscript that a builtin was given as text.
func (in *interp) keyOfText(st *state, b *binding, index string) proc.Word {
	if b.attrs&assoc != 0 && !strings.ContainsAny(index, "$`") {
		return proc.Lit(index)
	}
	key := in.arithWord(st, proc.Lit(index)).word(index)
	if b.attrs&assoc != 0 {
		return blur(key)
	}
	return key
}
