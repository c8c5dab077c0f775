package reader

import (
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"ampstat/parse/internal/scan"
)

// EscapedContent returns the text of a message's content with its escapes in place.
// The content is a string, or a list of blocks whose texts are joined by sep.
func EscapedContent(content scan.Record, sep string) string {
	if !content.IsArray() {
		return content.Escaped()
	}
	var texts []string
	for block := range content.Items() {
		if text := block.Escaped() + block.Escaped("text"); text != "" {
			texts = append(texts, text)
		}
	}
	return strings.Join(texts, sep)
}

// Content is EscapedContent, decoded.
func Content(content scan.Record, sep string) string {
	return scan.Unescape(EscapedContent(content, sep))
}

// TextsOf returns a message's own texts, without its reasoning, its calls and their results.
func TextsOf(content scan.Record) (texts []string) {
	if !content.IsArray() {
		return []string{content.Text()}
	}
	for block := range content.Items() {
		switch block.Get("type").Str {
		case "", "text", "input_text", "output_text":
			texts = append(texts, block.Text()+block.Text("text"))
		}
	}
	return texts
}

// WordsOf is TextsOf, with a line for each.
func WordsOf(content scan.Record) string { return strings.Join(TextsOf(content), "\n") }

// Start decodes about the first n bytes of a text that has its escapes in place.
func Start(escaped string, n int) string { return scan.Unescape(escaped[:scan.Boundary(escaped, n)]) }

// timeLayouts are RFC 3339, and the forms in which tools that copy a log write its times again.
var timeLayouts = [...]string{
	time.RFC3339, "2006-01-02T15:04:05", "2006-01-02T15:04:05Z0700", "2006-01-02T15:04:05Z07",
}

// TimeOf reads a time in ISO 8601, with or without a zone, or in Unix seconds, milliseconds,
// microseconds or nanoseconds. It returns the zero time for anything else.
func TimeOf(stamp gjson.Result) time.Time {
	t, _ := readTime(stamp)
	return t
}

// readTime is TimeOf, and reports false for a stamp that is neither a time nor a placeholder for one.
func readTime(stamp gjson.Result) (t time.Time, ok bool) {
	if stamp.Type != gjson.String && stamp.Type != gjson.Number {
		return t, stamp.Type != gjson.JSON
	}
	for i := 0; stamp.Str != "" && !ok && i < len(timeLayouts); i++ {
		var err error
		t, err = time.Parse(timeLayouts[i], strings.Replace(stamp.Str, " ", "T", 1))
		ok = err == nil
	}
	if !ok { // A number's size tells its unit, for any time from 2001 to 2286.
		for n, perSecond := stamp.Float(), 1.0; !ok && perSecond <= 1e9; perSecond *= 1000 {
			t, ok = time.UnixMilli(int64(n*1000/perSecond)), 1e9 <= n/perSecond && n/perSecond < 1e10
		}
	}
	if sec := t.Unix(); !ok || sec <= 0 || sec >= 1<<33 {
		return time.Time{}, ok && sec <= 0 || stamp.Str == "" && stamp.Num == 0
	}
	return t.UTC(), true
}

// HasAnyPrefix reports whether s starts with one of the prefixes.
func HasAnyPrefix(s string, prefixes []string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(s, prefix) })
}

// Between returns the text between the first open and the end after it.
func Between(s, open, end string) (string, bool) {
	_, s, _ = strings.Cut(s, open)
	s, _, found := strings.Cut(s, end)
	return s, found
}

func firstBytes(s string, n int) string { return strings.ToValidUTF8(s[:min(len(s), n)], "") }

// A Set is a set of strings.
type Set map[string]bool

// SetOf returns the set of the words in a list.
func SetOf(words string) Set {
	s := Set{}
	for w := range strings.FieldsSeq(words) {
		s[w] = true
	}
	return s
}
