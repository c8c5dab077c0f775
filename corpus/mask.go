package corpus

import (
	"strings"
	"unicode/utf8"

	"ampstat/corpus/internal/redact"
	"ampstat/parse"
)

// Redact returns s with its tokens, keys and passwords masked.
func Redact(s string) string { return redact.String(s) }

// A Masker masks the texts of one session as its rows would be. The zero value does what Redact does.
type Masker struct{ m redact.Masker }

// Learn notes the secrets that a call's input gives away.
func (m *Masker) Learn(input string) { m.m.Learn(input) }

// Mask returns s with its secrets masked, those that m has learned included.
func (m *Masker) Mask(s string) string { return m.m.String(s) }

// cleaner cleans the inputs of a session's rows, and returns what makes its other texts fit to show: valid UTF-8, with no secrets.
// A secret that a command gives away is also masked where nothing marks it, as in a target that a variable put it in.
func cleaner(rows []Row, opts *Options) func(string) string {
	for i := range rows {
		rows[i].Input = validText(rows[i].Input)
	}
	if opts.NoRedact {
		return validText
	}
	var m redact.Masker
	for i := range rows {
		rows[i].Input = m.Learn(rows[i].Input)
	}
	for i := range rows {
		rows[i].Input = m.Known(rows[i].Input)
	}
	return func(s string) string { return m.String(validText(s)) }
}

func validText(s string) string {
	if utf8.ValidString(s) { // much faster than the repair finds out
		return s
	}
	return strings.ToValidUTF8(s, string(utf8.RuneError))
}

func cleanAll(list []string, clean func(string) string) []string {
	var out []string
	for _, s := range list {
		out = append(out, clean(s))
	}
	return out
}

func (s *Session) clean(clean func(string) string) {
	s.ID, s.File, s.Project, s.Home = clean(s.ID), clean(s.File), clean(s.Project), clean(s.Home)
	s.Dirs = cleanAll(s.Dirs, clean)
	s.Mode, s.AskedMode = parse.Mode(clean(string(s.Mode))), parse.Mode(clean(string(s.AskedMode)))
}

func (r *Run) clean(clean func(string) string) {
	r.ID, r.Dir, r.Problem = clean(r.ID), clean(r.Dir), clean(r.Problem)
	r.Mode = parse.Mode(clean(string(r.Mode)))
	r.Sessions, r.Changed = cleanAll(r.Sessions, clean), cleanAll(r.Changed, clean)
	r.Unexplained, r.Unconfirmed = cleanAll(r.Unexplained, clean), cleanAll(r.Unconfirmed, clean)
	labels := make(map[string]string, len(r.Labels))
	for key, value := range r.Labels {
		labels[key] = clean(value)
	}
	r.Labels = labels
}
