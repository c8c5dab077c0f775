package shell

import (
	"cmp"
	"slices"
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

// quoting says what the shell may still do to a piece.
type quoting uint8

const (
	quoted   quoting = iota
	unquoted         // Unquoted text may be a glob.
	expanded         // An unquoted expansion is split into fields, and may be a glob.
	boundary         // A boundary separates two elements of "$@".
)

// expansion returns the quoting of an expansion that stands in text of quoting q.
func (q quoting) expansion() quoting {
	if q == quoted {
		return quoted
	}
	return expanded
}

// fields expands the words of a command.
func (in *interp) fields(st *state, words []*syntax.Word) []proc.Word {
	fields := make([]proc.Word, 0, len(words))
	for _, w := range words {
		if text, ok := in.constantText(w); ok {
			fields = append(fields, proc.Lit(text))
			continue
		}
		w, unknown := in.zshGlob(st, w)
		if w == nil {
			fields = append(fields, unknown)
			continue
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
	inName := func(r rune) bool { return syntax.ValidName("_" + string(r)) }
	var last *syntax.ParamExp // a copy of the $name that the next text may lengthen
	for _, part := range w.Parts {
		if lit, ok := part.(*syntax.Lit); ok && last != nil {
			rest := strings.TrimLeftFunc(lit.Value, inName)
			last.Param.Value += lit.Value[:len(lit.Value)-len(rest)]
			if rest == "" {
				continue
			}
			part = &syntax.Lit{Value: rest}
		}
		last = nil
		pe, ok := part.(*syntax.ParamExp)
		if ok && pe.Short && pe.Index == nil && pe.Param != nil && syntax.ValidName(pe.Param.Value) {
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

// constantText returns the text of a word that needs no expansion.
func (in *interp) constantText(w *syntax.Word) (string, bool) {
	if len(w.Parts) != 1 || len(in.holes) > 0 {
		return "", false
	}
	switch p := w.Parts[0].(type) {
	case *syntax.Lit:
		return p.Value, !mayExpand(p.Value)
	case *syntax.SglQuoted:
		return p.Value, !p.Dollar
	case *syntax.DblQuoted:
		if len(p.Parts) == 1 {
			if lit, ok := p.Parts[0].(*syntax.Lit); ok {
				return unescape(lit.Value, quoteEscapes), true
			}
		}
	}
	return "", false
}

// mayExpand reports whether unquoted text has an escape, a glob, braces or a tilde.
func mayExpand(text string) bool {
	for i := range len(text) {
		switch text[i] {
		case '\\', '*', '?', '[', '{', '~', '(':
			return true
		}
	}
	return false
}

// word expands w as an assignment does: with no splitting and no globs.
func (in *interp) word(st *state, w *syntax.Word) proc.Word {
	if w == nil {
		return proc.Lit("")
	}
	if text, ok := in.constantText(w); ok {
		return proc.Lit(text)
	}
	return in.joinPieces(in.pieces(st, w))
}

// joinPieces joins pieces into one word, without splitting or globs.
func (in *interp) joinPieces(pieces []piece) proc.Word {
	words := make([]proc.Word, 0, len(pieces))
	for _, p := range pieces {
		if p.quoting == boundary {
			p.Word = proc.Lit(" ")
		}
		p.Split = false
		if p.Text != "" || !p.Exact() || p.Provenance != "" {
			words = append(words, p.Word)
		}
	}
	return in.concatWords(words...)
}

// pattern expands w to a shell pattern, in which the quoted parts are escaped.
func (in *interp) pattern(st *state, w *syntax.Word) proc.Word {
	pattern := in.escaped(st, w, effect.QuoteGlob)
	for _, extended := range []string{"?(", "*(", "+(", "@(", "!("} {
		if strings.Contains(pattern.Text, extended) {
			return unknownFrom(pattern)
		}
	}
	return pattern
}

// escaped expands w to one word, and passes its quoted parts through escape.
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
	return in.joinPieces(pieces)
}

// pieces expands an unquoted word.
func (in *interp) pieces(st *state, w *syntax.Word) []piece {
	return in.parts(st, nil, w.Parts, unquoted)
}

// parts appends the pieces of each part of a word to out.
func (in *interp) parts(st *state, out []piece, parts []syntax.WordPart, q quoting) []piece {
	in.descend()
	for i, part := range parts {
		lit, ok := part.(*syntax.Lit)
		if ok && i == 0 && q != quoted && strings.Contains(lit.Value, "~") {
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
			return in.literal(out, unescape(p.Value, quoteEscapes), quoted)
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
		if globCode.MatchString(p.Pattern.Value) {
			in.recordOpaque(st, "bash", "a glob holds code: "+in.text(p))
		}
		glob := globWord("*", in.text(p))
		glob.Many = true
		return append(out, piece{glob, quoted})
	}
	in.recordOpaque(st, "bash", "this syntax is not modelled: "+in.text(part))
	return append(out, piece{proc.Unknown(in.text(part), "it is not modelled"), expanded})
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

// These drop the backslashes that quote a character, in double quotes and in a here-document.
var (
	quoteEscapes   = strings.NewReplacer(`\\`, `\`, `\$`, `$`, "\\`", "`", `\"`, `"`)
	heredocEscapes = strings.NewReplacer(`\\`, `\`, `\$`, `$`, "\\`", "`")
)

func unescape(text string, escapes *strings.Replacer) string {
	if !strings.Contains(text, `\`) {
		return text // Replace would copy it.
	}
	return escapes.Replace(text)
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
