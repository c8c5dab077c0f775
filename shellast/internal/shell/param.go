package shell

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"ampstat/shellast/internal/argv"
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
	foreign := pe.Flags != nil || len(pe.Modifiers) > 0 || pe.Names != 0 || pe.IsSet || pe.Width
	if foreign || pe.Param == nil || st.opts&zshWords != 0 && st.indexesArray(pe) {
		return append(out, piece{in.foreignParam(st, pe), q.expansion()})
	}
	p := in.parameter(st, pe)
	if pe.Exp != nil && pe.Exp.Op <= syntax.AssignUnsetOrNull {
		if pieces, used := in.fallback(st, out, pe.Exp, &p, q); used {
			for i := len(out); i < len(pieces); i++ {
				pieces[i].Provenance = viaStep(text, pieces[i].Provenance)
			}
			return pieces
		}
	} else {
		in.operate(st, pe, &p)
	}
	if p.list == '*' && q == quoted {
		sep := in.ifs(st)
		joint := in.joinWords(sep.Text[:min(1, len(sep.Text))], p.vals)
		if !sep.Exact() || !p.counted {
			joint = proc.Unknown(text, joint.Provenance)
		}
		p.vals = []proc.Word{joint}
	}
	for i, v := range p.vals {
		if i > 0 {
			out = append(out, piece{quoting: boundary})
		}
		v.Provenance = viaStep(text, v.Provenance)
		if hidesValue(pe) {
			v.Secrets = 0
		}
		if st.opts&zshWords != 0 && pe.Split != syntax.OptOn && pe.GlobSubst != syntax.OptOn && !is(v, "") {
			out = append(out, piece{v, quoted})
		} else {
			out = append(out, piece{v, q.expansion()})
		}
	}
	return out
}

// foreignParam returns the value of an expansion that is not modelled, such as most of zsh's. The
// commands inside it still run.
func (in *interp) foreignParam(st *state, pe *syntax.ParamExp) proc.Word {
	if pe.Flags != nil && strings.Contains(pe.Flags.Value, "e") {
		in.recordOpaque(st, "zsh", "an expansion evaluates its value: "+in.text(pe))
	}
	in.substitutionsIn(st, pe)
	return unknownWords(in.text(pe), "this expansion is not modelled")
}

// parameter looks up what an expansion names.
func (in *interp) parameter(st *state, pe *syntax.ParamExp) parameter {
	name, index := pe.Param.Value, ""
	if w, ok := pe.Index.(*syntax.Word); ok {
		index = w.Lit()
	}
	var p parameter
	switch {
	case index == "@" || index == "*":
		b := in.lookup(st, name)
		p = b.all(index[0])
		if pe.Excl {
			p.vals = []proc.Word{unknownWords(in.text(pe), "the keys are unknown")}
			if p.counted {
				p.vals = argv.Lits(b.allKeys()...)
			}
		}
		return p
	case pe.Index != nil:
		b := in.lookup(st, name)
		p = parameter{name: name, vals: make([]proc.Word, 1), counted: true}
		p.vals[0], p.set = b.element(in.key(st, b, pe.Index))
		if b.attrs&absent != 0 {
			p.vals[0], p.set = proc.Unknown(in.text(pe), b.vals[0].Provenance), proc.Undecided
		}
	default:
		p = in.named(st, name)
	}
	if !pe.Excl {
		return p
	}
	if len(p.vals) == 1 && p.vals[0].Exact() && !mentions(p.vals, "[") && p.vals[0].Text != "" {
		return in.named(st, p.vals[0].Text)
	}
	for _, target := range p.vals {
		in.arithWord(st, target) // a subscript may hold a substitution
	}
	return parameter{vals: []proc.Word{proc.Unknown(in.text(pe), "it names a variable indirectly")}}
}

func (b *binding) all(list byte) parameter {
	p := parameter{name: b.name, vals: b.vals, list: list, counted: b.counted() && b.attrs&absent == 0}
	if p.counted {
		p.set = statusOf(len(b.vals) > 0)
	} else if b.attrs&absent != 0 {
		p.vals = []proc.Word{unknownWords("${"+b.name+"[@]}", b.vals[0].Provenance)}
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
		p.vals = b.vals
		if len(b.vals) != 1 || b.attrs&array != 0 {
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

// fallback applies ${x:-word} and its kin, and reports whether the word took the place of the
// value.
func (in *interp) fallback(
	st *state, out []piece, exp *syntax.Expansion, p *parameter, q quoting,
) ([]piece, bool) {
	missing := negate(p.set)
	switch exp.Op {
	case syntax.AlternateUnsetOrNull, syntax.DefaultUnsetOrNull, syntax.ErrorUnsetOrNull,
		syntax.AssignUnsetOrNull:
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
	if q == quoted {
		exp = in.requote(st, exp)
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

// requote returns the operator of "${x:-word}" as the shell reads it: inside double quotes, single
// ones are plain text.
func (in *interp) requote(st *state, exp *syntax.Expansion) *syntax.Expansion {
	if exp.Word == nil {
		return exp
	}
	parts := slices.Clone(exp.Word.Parts)
	for i, part := range parts {
		if s, ok := part.(*syntax.SglQuoted); ok && !s.Dollar {
			parts[i] = (&syntax.SglQuoted{Value: "'" + s.Value + "'"})
			if strings.ContainsAny(s.Value, "$`") {
				in.recordOpaque(st, "bash", "quoted text is expanded after all: "+in.text(s))
			}
		}
	}
	return &syntax.Expansion{Op: exp.Op, Word: &syntax.Word{Parts: parts}}
}
