package parse

import (
	"strings"

	"ampstat/parse/internal/scan"
)

// How much of a text is kept, in bytes of the log.
const (
	maxOutput = 40 << 10
	maxFile   = 512 << 10
	maxSource = 8 << 10 // of a file that is neither data nor a script
	keptEnd   = 2 << 10 // of each end of a longer text
	// Once textBudget bytes of one file's texts are held, only those up to maxLean are kept whole.
	textBudget = 64 << 20
	maxLean    = 1 << 10
)

// A form says what stands between a Text's bytes and its meaning.
type form uint8

const (
	escaped  form = 1 << iota // the content of a JSON string
	numbered                  // each line starts with its number
	shown                     // as shown to the model: the client may have cut it, or added reminders
)

// Text is a string from a log that stays undecoded until it is asked for.
type Text struct {
	text  string
	form  form
	whole bool
}

// NewText returns s as a whole Text.
func NewText(s string) Text { return Text{text: s, whole: true} }

// String decodes the text. Of one that is not Whole it gives the parts that were kept.
func (t Text) String() string {
	s := t.text
	if t.form&escaped != 0 {
		s = scan.Unescape(s)
	}
	if t.form&shown != 0 {
		s = withoutReminders(s)
	}
	if t.form&numbered != 0 {
		s, _ = withoutNumbers(s)
	}
	return s
}

// Whole reports whether the text is present, and was cut short neither by the client nor by the reader.
func (t Text) Whole() bool {
	if !t.whole || t.form&shown == 0 {
		return t.whole
	}
	for _, mark := range cutMarks {
		if strings.Contains(t.text, mark) {
			return false
		}
	}
	if t.form&numbered != 0 {
		_, ok := withoutNumbers(withoutReminders(scan.Unescape(t.text)))
		return ok
	}
	return true
}

func (t Text) present() bool { return t.whole || t.text != "" }

// cutMarks are what clients put in place of text that they leave out.
var cutMarks = []string{
	"truncated]", "[Truncated", " tokens truncated", " chars truncated", " bytes truncated", "Warning: truncated output",
	"Total output lines: ", "persisted-output", "[... omitted ", "Output too large", "has been truncated", "output truncated",
	"[TRUNCATED]", "response clipped",
}

// clip copies raw string content, or only its two ends if it is longer than limit.
func clip(raw string, f form, limit int) Text {
	if len(raw) <= limit {
		return Text{text: strings.Clone(raw), form: f | escaped, whole: true}
	}
	end := min(limit/2, keptEnd)
	return Text{text: raw[:scan.Boundary(raw, end)] + `\n…\n` + raw[scan.Boundary(raw, len(raw)-end):], form: f | escaped}
}

// head decodes about the first n bytes of raw string content.
func head(raw string, n int) string { return scan.Unescape(raw[:scan.Boundary(raw, n)]) }

// withoutReminders drops the notes that Claude Code appends to a result.
func withoutReminders(s string) string {
	for strings.HasSuffix(strings.TrimRight(s, "\n"), "</system-reminder>") {
		i := strings.LastIndex(s, "<system-reminder>")
		if i < 0 || i > 0 && s[i-1] != '\n' {
			break
		}
		s = strings.TrimRight(s[:i], "\n")
	}
	return s
}

// withoutNumbers undoes a listing in the style of cat -n, and reports whether its lines ran from 1 without a gap.
func withoutNumbers(s string) (string, bool) {
	var b strings.Builder
	want := 1
	for line := range strings.Lines(s) {
		line = strings.TrimLeft(line, " ")
		n, rest := leadingInt(line)
		text, ok := strings.CutPrefix(rest, "\t")
		if !ok {
			text, ok = strings.CutPrefix(rest, "→")
		}
		if n != want || !ok && rest != "" {
			return b.String(), false
		}
		b.WriteString(text)
		want++
	}
	return b.String(), want > 1
}

// leadingInt splits s after its leading digits, of which it reads at most nine.
func leadingInt(s string) (n int, rest string) {
	i := 0
	for ; i < min(len(s), 9) && s[i]-'0' <= 9; i++ {
		n = n*10 + int(s[i]-'0')
	}
	return n, s[i:]
}

// textOf returns the raw text of a message's content: a string, or a list of blocks joined by sep. It may be a view.
func textOf(content scan.Value, sep string) string {
	return strings.Join(appendTexts(make([]string, 0, 8), content), sep)
}

// text is textOf for a result. Its view lasts only until the next call, since blocks are joined in the Stream's own room.
func (r *reader) text(content scan.Value, sep string) string {
	return r.stream.Join(appendTexts(make([]string, 0, 8), content), sep)
}

func appendTexts(texts []string, content scan.Value) []string {
	if !content.IsArray() {
		return append(texts, content.Raw())
	}
	for block := range content.Items() {
		if text := block.Get("text").Or(block).Raw(); text != "" {
			texts = append(texts, text)
		}
	}
	return texts
}

// brief cuts a block's reason to a length that suits a table.
func brief(s string) string {
	const limit = 300
	s = strings.TrimSpace(s)
	if len(s) > limit {
		return strings.ToValidUTF8(s[:limit], "") + "…"
	}
	return strings.Clone(s)
}

func hasAnyPrefix(s string, prefixes []string) bool {
	for _, p := range prefixes {
		if strings.HasPrefix(s, p) {
			return true
		}
	}
	return false
}

// between returns the text between the first open and the end after it.
func between(s, open, end string) (string, bool) {
	_, s, found := strings.Cut(s, open)
	if !found {
		return "", false
	}
	s, _, found = strings.Cut(s, end)
	return s, found
}

type set map[string]bool

// setOf returns the set of the words in a list.
func setOf(words string) set {
	s := set{}
	for w := range strings.FieldsSeq(words) {
		s[w] = true
	}
	return s
}
