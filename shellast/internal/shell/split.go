package shell

import (
	"cmp"
	"slices"
	"strings"

	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/lists"
	"ampstat/shellast/internal/proc"
)

// A splitter cuts the pieces of one word into fields.
type splitter struct {
	in      *interp
	st      *state
	fields  []proc.Word
	current []piece
}

// split appends the fields that pieces make.
func (in *interp) split(st *state, fields []proc.Word, pieces []piece) []proc.Word {
	s := splitter{in: in, st: st, fields: fields}
	for _, p := range pieces {
		switch p.quoting {
		case boundary:
			s.flush()
		case expanded:
			for _, part := range in.partsOf(p.Word) {
				part.Provenance = p.Provenance
				s.addExpanded(part)
			}
		default:
			s.current = append(s.current, p)
		}
	}
	s.flush()
	return s.fields
}

// addExpanded adds the value of an unquoted expansion, and ends a field at each character of IFS.
func (s *splitter) addExpanded(w proc.Word) {
	ifs := s.in.ifs(s.st)
	if !ifs.Exact() {
		w = unknownWords(w.Text, "IFS is unknown")
	}
	if !w.Exact() {
		// A folder's path, such as the unknown home, is taken to hold no spaces.
		w.Split = w.Split || w.Certainty == effect.Unknown && !w.Digits && w.Prefix != "/"
		s.current = append(s.current, piece{w, quoted})
		return
	}
	text, spaced := w.Text, false
	for text != "" {
		end := strings.IndexAny(text, ifs.Text)
		if end < 0 {
			end = len(text)
		}
		w.Text = text[:end]
		if end > 0 {
			s.current, spaced = append(s.current, piece{w, unquoted}), false
		}
		if end == len(text) {
			return
		}
		switch {
		case isSpace(text[end]):
			spaced = spaced || len(s.current) > 0
		case len(s.current) == 0 && !spaced: // two delimiters in a row hold an empty field
			s.current = append(s.current, piece{w, quoted})
		default:
			spaced = false
		}
		s.flush()
		text = text[end+1:]
	}
}

func (in *interp) ifs(st *state) proc.Word {
	if b := st.vars.get("IFS"); b != nil && len(b.vals) > 0 {
		return b.vals[0]
	}
	return proc.Lit(defaultIFS)
}

func isSpace(c byte) bool { return c == ' ' || c == '\t' || c == '\n' }
func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// flush ends the current field, if one has begun.
func (s *splitter) flush() {
	if len(s.current) == 0 {
		return
	}
	if len(s.fields) >= maxFields {
		panic(limit("a command expands to too many words"))
	}
	s.in.spend(1)
	s.fields = append(s.fields, s.field())
	s.current = s.current[:0]
}

// field returns the current field, as a pattern if it holds an unquoted glob.
func (s *splitter) field() proc.Word {
	globs := s.st.opts&noglob == 0 && slices.ContainsFunc(s.current, func(p piece) bool {
		return p.quoting == unquoted && strings.ContainsAny(p.Text, "*?[")
	})
	w := s.in.concatWords(lists.Map(s.current, func(p piece) proc.Word { return p.Word })...)
	// No file is named like a flag or a URL, so the shell passes those on as they are.
	if !globs || w.HasPrefix("-") || strings.Contains(w.Text, "://") {
		return w
	}
	if w.Certainty == effect.Unknown {
		w.Digits, w.Many = false, true
		w.Prefix = w.Prefix[:strings.IndexAny(w.Prefix+"*", "*?[")]
		return w
	}
	var glob strings.Builder
	for _, p := range s.current {
		switch {
		case !p.Exact():
			glob.WriteString(p.Text)
		case p.quoting == unquoted:
			glob.WriteString(braceMarks.Replace(p.Text))
		default:
			glob.WriteString(effect.QuoteGlob(p.Text))
		}
	}
	if !hasGlob(glob.String()) {
		return w
	}
	w.Text, w.Certainty, w.Many = portableGlob(glob.String()), effect.Pattern, true
	w.Provenance = cmp.Or(w.Provenance, "a glob")
	return w
}

var braceMarks = strings.NewReplacer(`\`, `\\`, `{`, `\{`, `}`, `\}`)
