package render

import (
	"bytes"
	"encoding/json"
	"io"
	"unicode/utf8"
)

// CleanJSON escapes the unprintable characters that JSON lets a string hold raw.
// The value stays the same.
func CleanJSON(text []byte) []byte {
	var out []byte
	done := 0
	for i := 0; i < len(text); {
		if text[i] < 0x7f {
			i++
			continue
		}
		r, size := utf8.DecodeRune(text[i:])
		if unprintable(r) || r == utf8.RuneError {
			out = appendEscape(append(out, text[done:i]...), r)
			done = i + size
		}
		i += size
	}
	if out == nil {
		return text
	}
	return append(out, text[done:]...)
}

// WriteJSON writes v indented, and safe to print.
func WriteJSON(w io.Writer, v any) error {
	var buf bytes.Buffer
	enc := json.NewEncoder(&buf)
	enc.SetEscapeHTML(false)
	enc.SetIndent("", "  ")
	if err := enc.Encode(v); err != nil {
		return err
	}
	_, err := w.Write(CleanJSON(buf.Bytes()))
	return err
}

// A JSONLines writer passes on JSON Lines, safe to print, a whole line at a time.
type JSONLines struct {
	W    io.Writer
	rest []byte
}

// Write holds back an unfinished line, so that no character is cut in two.
func (j *JSONLines) Write(p []byte) (int, error) {
	end := bytes.LastIndexByte(p, '\n') + 1
	if end > 0 {
		if _, err := j.W.Write(CleanJSON(append(j.rest, p[:end]...))); err != nil {
			return 0, err
		}
		j.rest = j.rest[:0]
	}
	j.rest = append(j.rest, p[end:]...)
	return len(p), nil
}
