package corpus

import (
	"strings"
	"unicode/utf8"

	"ampstat/parse"
)

// How much of a text a row keeps, in bytes: as a rule, and with Options.FullText.
const (
	maxPrompt = 400
	maxText   = 12_000
)

// promptOfRow returns as much of the user's words as a row keeps.
func (o *Options) promptOfRow(words string) string {
	if o.FullText {
		return cut(words, maxText)
	}
	return cut(words, maxPrompt)
}

// cut shortens text between words, since half a secret would escape masking.
func cut(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	head := strings.TrimRightFunc(text[:limit], func(r rune) bool { return r > ' ' && r < utf8.RuneSelf })
	return strings.ToValidUTF8(head, "") + "…"
}

// editText spells out what a call's file tools write.
func editText(ops []parse.Op) string {
	var b strings.Builder
	for _, op := range ops {
		if op.Kind == parse.OpWrite {
			b.WriteString("\n--- new content\n" + op.Text)
		}
		for _, e := range op.Edits {
			b.WriteString("\n--- replace")
			if e.All {
				b.WriteString(" all")
			}
			b.WriteString("\n" + e.Old + "\n--- with\n" + e.New)
		}
	}
	return cut(b.String(), maxText)
}
