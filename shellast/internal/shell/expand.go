package shell

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/proc"
)

const defaultIFS = " \t\n"

// A piece is part of a word, after expansion and before it is split into fields.
type piece struct {
	proc.Word
	quoting quoting
}

type quoting uint8

const (
	quoted   quoting = iota
	bare             // unquoted text: it may glob
	loose            // an unquoted expansion: it is split, and may glob
	boundary         // the gap between two elements of "$@"
)

// expansion returns the quoting of an expansion that stands in text of quoting q.
func (q quoting) expansion() quoting {
	if q == quoted {
		return quoted
	}
	return loose
}

// fields expands the words of a command.
func (in *interp) fields(st *state, words []*syntax.Word) []proc.Word {
	fields := make([]proc.Word, 0, len(words))
	for _, w := range words {
		if text, ok := in.plain(w); ok {
			fields = append(fields, proc.Lit(text))
			continue
		}
		if base, field, ok := in.zshGlob(st, w); ok && base == nil {
			fields = append(fields, field)
			continue
		} else if ok {
			w = base
		}
		switch n := braces(w); {
		case n > maxBraces:
			panic(limit("a word has too many braces"))
		case n > 0:
			fields = in.braced(st, fields, w)
		default:
			fields = in.split(st, fields, in.pieces(st, w))
		}
	}
	return fields
}

// braced appends the fields of a word that may hold a brace expansion.
func (in *interp) braced(st *state, fields []proc.Word, w *syntax.Word) []proc.Word {
	w = &syntax.Word{Parts: slices.Clone(w.Parts)}
	syntax.SplitBraces(w)
	for each, err := range expand.BracesSeq(nil, w) {
		if err != nil {
			panic(limit("a brace expansion has too many results"))
		}
		in.spend(len(each.Parts) >> 2)
		fields = in.split(st, fields, in.pieces(st, rejoinNames(each)))
	}
	return fields
}

// rejoinNames reads $x{a,b} as Bash does, which expands braces first: as $xa and $xb.
func rejoinNames(w *syntax.Word) *syntax.Word {
	var parts []syntax.WordPart
	var last *syntax.ParamExp // a copy of the $name that the next text may lengthen
	for _, part := range w.Parts {
		if lit, ok := part.(*syntax.Lit); ok && last != nil {
			rest := strings.TrimLeftFunc(lit.Value, func(r rune) bool { return syntax.ValidName("_" + string(r)) })
			last.Param.Value += lit.Value[:len(lit.Value)-len(rest)]
			if rest == "" {
				continue
			}
			part = &syntax.Lit{Value: rest}
		}
		last = nil
		if pe, ok := part.(*syntax.ParamExp); ok && pe.Short && pe.Index == nil && pe.Param != nil && syntax.ValidName(pe.Param.Value) {
			last = new(*pe)
			last.Param, part = new(*pe.Param), last
		}
		parts = append(parts, part)
	}
	return &syntax.Word{Parts: parts}
}

// braces counts the unquoted opening braces in w.
func braces(w *syntax.Word) (n int) {
	for _, part := range w.Parts {
		if lit, ok := part.(*syntax.Lit); ok {
			n += strings.Count(lit.Value, "{")
		}
	}
	return n
}

var expanding = [256]bool{'\\': true, '*': true, '?': true, '[': true, '{': true, '~': true, '(': true}

// expands reports whether unquoted text may stand for anything but itself.
func expands(text string) bool {
	for i := range len(text) {
		if expanding[text[i]] {
			return true
		}
	}
	return false
}

// plain returns the text of a word that needs no expansion, as most don't.
func (in *interp) plain(w *syntax.Word) (string, bool) {
	if len(w.Parts) != 1 || len(in.holes) > 0 {
		return "", false
	}
	switch p := w.Parts[0].(type) {
	case *syntax.Lit:
		return p.Value, !expands(p.Value)
	case *syntax.SglQuoted:
		return p.Value, !p.Dollar
	case *syntax.DblQuoted:
		if len(p.Parts) == 1 {
			if lit, ok := p.Parts[0].(*syntax.Lit); ok {
				return unescape(lit.Value, "$`\"\\"), true
			}
		}
	}
	return "", false
}

// word expands w as an assignment does: with no splitting and no globs.
func (in *interp) word(st *state, w *syntax.Word) proc.Word {
	if w == nil {
		return proc.Lit("")
	}
	if text, ok := in.plain(w); ok {
		return proc.Lit(text)
	}
	return in.whole(in.pieces(st, w))
}

// whole joins pieces into one word.
func (in *interp) whole(pieces []piece) proc.Word {
	var words []proc.Word
	for _, p := range pieces {
		if p.quoting == boundary {
			p.Word = proc.Lit(" ")
		}
		if p.Split = false; p.Text != "" || !p.Exact() || p.Provenance != "" {
			words = append(words, p.Word)
		}
	}
	return in.glue(words...)
}

// pattern expands w to a shell pattern, in which the quoted parts are escaped.
func (in *interp) pattern(st *state, w *syntax.Word) proc.Word {
	pattern := in.escaped(st, w, effect.QuoteGlob)
	for _, extended := range []string{"?(", "*(", "+(", "@(", "!("} {
		if strings.Contains(pattern.Text, extended) {
			return blur(pattern)
		}
	}
	return pattern
}

func (in *interp) escaped(st *state, w *syntax.Word, escape func(string) string) proc.Word {
	if w == nil {
		return proc.Lit("")
	}
	pieces := in.pieces(st, w)
	for i, p := range pieces {
		if p.quoting == quoted && p.Exact() {
			pieces[i].Text = escape(p.Text)
		}
	}
	return in.whole(pieces)
}

// pieces expands an unquoted word.
func (in *interp) pieces(st *state, w *syntax.Word) []piece {
	return in.parts(st, nil, w.Parts, bare)
}

func (in *interp) parts(st *state, out []piece, parts []syntax.WordPart, q quoting) []piece {
	in.descend()
	for i, part := range parts {
		if lit, ok := part.(*syntax.Lit); ok && i == 0 && q != quoted && strings.Contains(lit.Value, "~") {
			out = in.tilde(st, out, lit.Value, len(parts) == 1, q)
		} else {
			out = in.part(st, out, part, q)
		}
	}
	in.ascend()
	return out
}

func (in *interp) part(st *state, out []piece, part syntax.WordPart, q quoting) []piece {
	switch p := part.(type) {
	case *syntax.Lit:
		if q == quoted {
			return in.literal(out, unescape(p.Value, "$`\"\\"), quoted)
		}
		return in.unquotedText(out, p.Value, q)
	case *syntax.SglQuoted:
		if !p.Dollar {
			return in.literal(out, p.Value, quoted)
		}
		text, _ := escapes(p.Value, cString)
		text, _, _ = strings.Cut(text, "\x00")
		return in.literal(out, text, quoted)
	case *syntax.DblQuoted:
		if len(p.Parts) == 0 {
			return append(out, piece{proc.Lit(""), quoted})
		}
		return in.parts(st, out, p.Parts, quoted)
	case *syntax.ParamExp:
		return in.param(st, out, p, q)
	case *syntax.CmdSubst:
		return append(out, piece{in.substitute(st, p), q.expansion()})
	case *syntax.ArithmExp:
		w := in.arith(st, p.X).word(in.text(p))
		w.Provenance = in.text(p)
		return append(out, piece{w, quoted})
	case *syntax.ProcSubst:
		return append(out, piece{in.processFile(st, p), quoted})
	case *syntax.ExtGlob:
		if holdsCode(p.Pattern.Value) {
			in.unseen(st, "", "bash", "a glob holds code: "+in.text(p), false)
		}
		glob := globWord("*", in.text(p))
		glob.Many = true
		return append(out, piece{glob, quoted})
	}
	in.unseen(st, "", "bash", "this syntax is not modelled: "+in.text(part), false)
	return append(out, piece{proc.Unknown(in.text(part), "it is not modelled"), loose})
}

// unquotedText adds text in which a backslash quotes the next character.
func (in *interp) unquotedText(out []piece, text string, q quoting) []piece {
	for {
		before, after, found := strings.Cut(text, `\`)
		if !found || after == "" {
			break
		}
		if before != "" {
			out = in.literal(out, before, q)
		}
		if after[0] >= 0x80 {
			text = after
			continue
		}
		out, text = append(out, piece{proc.Lit(after[:1]), quoted}), after[1:]
	}
	if text == "" {
		return out
	}
	return in.literal(out, text, q)
}

// unescape drops the backslash before each of the special characters.
func unescape(text, special string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	b := make([]byte, 0, len(text))
	for i := 0; i < len(text); i++ {
		if text[i] == '\\' && i+1 < len(text) && strings.IndexByte(special, text[i+1]) >= 0 {
			i++
		}
		b = append(b, text[i])
	}
	return string(b)
}

// tilde adds the text that starts a word, with ~ expanded at its start or after NAME=.
func (in *interp) tilde(st *state, out []piece, text string, last bool, q quoting) []piece {
	if name, value, ok := strings.Cut(text, "=~"); ok && syntax.ValidName(name) {
		out, text = append(out, piece{proc.Lit(name + "="), q}), "~"+value
	}
	end := strings.IndexAny(text, "/:")
	if end < 0 && last {
		end = len(text)
	}
	if text[0] != '~' || end < 0 {
		return in.unquotedText(out, text, q)
	}
	var dir proc.Word
	switch user := text[1:end]; {
	case user == "":
		dir = in.get(st, "HOME")
	case user == "+":
		dir = *st.cwd
	case user == "-":
		dir = in.get(st, "OLDPWD")
	case isDigit(user[0]) || strings.ContainsAny(user, `$\*`):
		return in.unquotedText(out, text, q)
	default:
		dir = unknownDir(text[:end], "that user's home folder is unknown")
	}
	dir.Provenance = cmp.Or(dir.Provenance, text[:end])
	return in.unquotedText(append(out, piece{dir, quoted}), text[end:], q)
}

// substitute returns the value of $(...). If it has a few possible values, the statement is run for each.
func (in *interp) substitute(st *state, p *syntax.CmdSubst) proc.Word {
	in.substs++
	d := in.capture(st, p.Stmts)
	via := in.text(p)
	if d.Provenance != "" && !strings.Contains(via, d.Provenance) && d.Known {
		via = from(via, d.Provenance)
	}
	if !d.Known {
		if d.Each == digitsGlob {
			return unknownNumber(in.text(p), via)
		}
		w := lineOf(d, in.text(p), via)
		w.Many = d.Each != "" && !in.tracked(w)
		return w
	}
	w := proc.Lit(strings.ReplaceAll(strings.TrimRight(d.Text, "\n"), "\x00", ""))
	w.Provenance, w.Download = via, d.Download
	return w
}

// digitsGlob, as Data.Each, says that the output is a number.
const digitsGlob = "[0-9]*"

// capture runs statements in a subshell and returns their output.
func (in *interp) capture(st *state, stmts []*syntax.Stmt) proc.Data {
	if len(stmts) == 1 && stmts[0].Cmd == nil && len(stmts[0].Redirs) == 1 && stmts[0].Redirs[0].Op == syntax.RdrIn {
		st.setStatus(proc.Undecided)
		return in.read(st, "", in.abs(st, in.word(st, stmts[0].Redirs[0].Word)))
	}
	fds := st.fds
	child := st.clone()
	buf := child.attach(1, proc.Text(""))
	ends := in.settle(in.subshell(child, func(st *state) []*state {
		st.opts &^= errexit
		return in.list(one(st), stmts)
	}))
	if len(ends) > maxChoices || !in.choices.canChoose() {
		ends = one(in.joinAll(ends))
	}
	missed := st.miss
	*st = *ends[in.choices.choose(len(ends))]
	d := st.bufs[buf]
	st.fds, st.bufs, st.miss = fds, st.bufs[:buf], missed
	return d
}

// processFile runs <(...) or >(...), and returns the path that stands for it.
func (in *interp) processFile(st *state, p *syntax.ProcSubst) proc.Word {
	in.substs++
	name := "/dev/fd/" + strconv.Itoa(63+int(p.Pos().Offset()))
	var d proc.Data
	if p.Op == syntax.CmdOut {
		fds := st.fds
		st.fds[0] = 0
		in.print(st, 1, in.capture(st, p.Stmts))
		st.fds = fds
	} else if d = in.capture(st, p.Stmts); d.Provenance == "" {
		d.Provenance = in.text(p)
	}
	st.files = st.files.add(fact{in.host, name, justFile, file{d, proc.Success}})
	return proc.Lit(name)
}
