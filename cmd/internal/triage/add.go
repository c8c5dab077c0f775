package triage

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"ampstat/corpus"
)

const preamble = header + `
# Alarms that were looked at. Each line has an id, and a note on why it needs no more attention.
`

// Add appends an entry for each id that the file at path doesn't yet hold with that note, and
// returns how many it added. It makes the file if there is none, and leaves alone one that Load
// refuses. It only appends, in one write, so neither a crash nor another Add can cost an entry.
func Add(path, note string, ids []corpus.AlarmID) (int, error) {
	if note = strings.TrimLeft(strings.Join(strings.Fields(note), " "), ":,;# "); note == "" {
		return 0, errors.New("a note is needed: say with --note why the alarm is set aside")
	}
	data, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return 0, err
	}
	s := styleOf(data)
	old, err := parse(path, s.text)
	if err != nil {
		return 0, fmt.Errorf("%w; nothing was added", err)
	}
	held := map[Entry]bool{}
	for _, e := range old.Entries {
		held[Entry{ID: e.ID, Note: e.Note}] = true
	}
	var lines []string
	for _, id := range ids {
		if e := (Entry{ID: id, Note: note}); !held[e] {
			held[e], lines = true, append(lines, fmt.Sprintf("%s  %s\n", id, note))
		}
	}
	if len(lines) == 0 {
		return 0, nil
	}
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return 0, err
	}
	_, err = f.WriteString(s.continuation(strings.Join(lines, "")))
	return len(lines), errors.Join(err, f.Close())
}

// A style is how a file was saved, which what is added to it must keep to.
type style struct {
	text     string // the file in UTF-8, with "\n" between its lines
	newline  string
	encoding encoding.Encoding
}

func styleOf(data []byte) style {
	s := style{newline: "\n", encoding: unicode.UTF8}
	if bytes.HasPrefix(data, []byte("\xff\xfe")) {
		s.encoding = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	} else if bytes.HasPrefix(data, []byte("\xfe\xff")) {
		s.encoding = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	text, _ := s.encoding.NewDecoder().String(string(data)) // It replaces what it can't decode.
	if strings.Contains(text, "\r\n") {
		s.newline = "\r\n"
	}
	s.text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	return s
}

// continuation returns the bytes that add lines to the file.
func (s style) continuation(lines string) string {
	if strings.TrimFunc(s.text, isBlank) == "" {
		lines = preamble + lines
	} else if !strings.HasSuffix(s.text, "\n") {
		lines = "\n" + lines
	}
	encoded, _ := s.encoding.NewEncoder().String(strings.ReplaceAll(lines, "\n", s.newline))
	return encoded
}
