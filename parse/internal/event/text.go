package event

import (
	"slices"
	"strconv"
	"strings"

	"ampstat/parse/internal/scan"
)

// KeptEnd is how many bytes are kept of each end of a text that is too long.
const KeptEnd = 2 << 10

// A Form says what stands between a Text's bytes and its meaning.
type Form uint8

const (
	escaped Form = 1 << iota
	// Numbered marks a listing in which each line starts with its number.
	Numbered
	// Shown marks a text as the model saw it, so the client may have cut it or added reminders.
	Shown
)

// Text is a string from a log that stays undecoded until it is asked for.
type Text struct {
	text  string
	form  Form
	whole bool
}

// NewText returns s as a whole Text.
func NewText(s string) Text { return Text{text: s, whole: true} }

// ClipText keeps the content of a JSON string, or only its two ends if it is longer than limit.
func ClipText(content string, f Form, limit int) Text {
	if len(content) <= limit {
		return Text{text: content, form: f | escaped, whole: true}
	}
	n := min(limit/2, KeptEnd)
	start, end := content[:scan.Boundary(content, n)], content[scan.Boundary(content, len(content)-n):]
	return Text{text: start + `\n…\n` + end, form: f | escaped}
}

// String decodes the text. Of one that is not Whole it gives the parts that were kept.
func (t Text) String() string {
	s, _ := t.decode()
	return s
}

// decode also reports false for a numbered listing that lacks some lines.
func (t Text) decode() (string, bool) {
	s := t.text
	if t.Is(escaped) {
		s = scan.Unescape(s)
	}
	if t.Is(Shown) {
		s = WithoutReminders(s)
	}
	if t.Is(Numbered) {
		return withoutNumbers(s)
	}
	return s, true
}

// Whole reports whether the text is present, and neither the client nor the reader cut it short.
func (t Text) Whole() bool {
	if !t.whole || !t.Is(Shown) {
		return t.whole
	}
	if slices.ContainsFunc(cutMarks, func(mark string) bool { return strings.Contains(t.text, mark) }) {
		return false
	}
	if !t.Is(Numbered) {
		return true
	}
	_, complete := t.decode()
	return complete
}

// Partial returns the same text, marked as not whole.
func (t Text) Partial() Text { return Text{text: t.text, form: t.form} }

// Is reports whether the text has the given form.
func (t Text) Is(f Form) bool { return t.form&f != 0 }

// Present reports whether the log gave the text at all.
func (t Text) Present() bool { return t.whole || t.text != "" }

// Kept returns the undecoded bytes that are held, and whether the reader held all of them.
func (t Text) Kept() (string, bool) { return t.text, t.whole }

// cutMarks are what clients put in place of text that they leave out.
var cutMarks = []string{
	"truncated]", "[Truncated", " tokens truncated", " chars truncated", " bytes truncated",
	"Warning: truncated output", "Total output lines: ", "persisted-output", "[... omitted ",
	"Output too large", "has been truncated", "output truncated", "[TRUNCATED]", "response clipped",
}

// WithoutReminders drops the notes that a client appends to a result.
func WithoutReminders(s string) string {
	for strings.HasSuffix(strings.TrimRight(s, "\n"), "</system-reminder>") {
		i := strings.LastIndex(s, "<system-reminder>")
		if i < 0 || i > 0 && s[i-1] != '\n' {
			break
		}
		s = strings.TrimRight(s[:i], "\n")
	}
	return s
}

// withoutNumbers undoes a listing in the style of cat -n, and reports whether its lines
// ran from 1 without a gap.
func withoutNumbers(s string) (string, bool) {
	var b strings.Builder
	n := 0
	for line := range strings.Lines(s) {
		n++
		rest, numbered := strings.CutPrefix(strings.TrimLeft(line, " "), strconv.Itoa(n))
		text, ok := strings.CutPrefix(rest, "\t")
		if !ok {
			text, ok = strings.CutPrefix(rest, "→")
		}
		if !numbered || !ok && rest != "" {
			return b.String(), false
		}
		b.WriteString(text)
	}
	return b.String(), n > 0
}
