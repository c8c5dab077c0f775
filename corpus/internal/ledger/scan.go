package ledger

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"
)

// A Record is one record of a ledger, not yet decoded.
type Record struct {
	Line    int // or its number, where records span lines
	Schema  float64
	Kind    Kind
	Session string // the one that it describes or belongs to
	Text    []byte // valid until the next record is read
}

const maxRecord = 256 << 20

var (
	errBadJSON = errors.New("not valid JSON")
	errTooLong = fmt.Errorf("refused: a record is longer than %d MB", maxRecord>>20)
)

// Scan yields the records in r: JSON Lines, indented objects or a JSON array.
// An error comes with only a Line. After a damaged line it goes on with the next.
func Scan(r io.Reader) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		br := bufio.NewReader(r)
		if head, _ := br.Peek(br.Size()); spansLines(head) {
			scanValues(br, bytes.TrimSpace(head)[0] == '[', yield)
		} else {
			scanLines(br, yield)
		}
	}
}

func spansLines(head []byte) bool {
	first, _, _ := bytes.Cut(bytes.TrimSpace(head), []byte("\n"))
	first = bytes.TrimSpace(first)
	rest, isArray := bytes.CutPrefix(first, []byte("["))
	return string(first) == "{" || isArray && (len(rest) == 0 || bytes.TrimSpace(rest)[0] == '{')
}

func scanLines(r io.Reader, yield func(Record, error) bool) {
	lines := bufio.NewScanner(r)
	lines.Buffer(make([]byte, 64<<10), maxRecord)
	var dec jsontext.Decoder
	n := 1
	for ; lines.Scan(); n++ {
		// Ledgers that were joined may have a byte-order mark in the middle, or two records on a line.
		dec.Reset(bytes.NewBuffer(bytes.TrimPrefix(lines.Bytes(), []byte("\ufeff"))), decodeOptions)
		text, err := dec.ReadValue()
		for ; err == nil; text, err = dec.ReadValue() {
			if !yield(identify(n, text)) {
				return
			}
		}
		if !errors.Is(err, io.EOF) && !yield(Record{Line: n}, errBadJSON) {
			return
		}
	}
	if err := lines.Err(); errors.Is(err, bufio.ErrTooLong) {
		yield(Record{Line: n}, errTooLong)
	} else if err != nil {
		yield(Record{Line: n}, err)
	}
}

func scanValues(r io.Reader, isArray bool, yield func(Record, error) bool) {
	bounded := &io.LimitedReader{R: r, N: maxRecord}
	dec := jsontext.NewDecoder(bounded, decodeOptions)
	var err error
	if isArray {
		_, err = dec.ReadToken()
	}
	count := 0
	for err == nil {
		if dec.PeekKind() == ']' {
			_, err = dec.ReadToken()
			continue
		}
		var text jsontext.Value
		if text, err = dec.ReadValue(); err == nil {
			bounded.N, count = maxRecord, count+1
			if !yield(identify(count, text)) {
				return
			}
		}
	}
	if !errors.Is(err, io.EOF) {
		yield(Record{}, fmt.Errorf("can't be read past record %d: %w", count, errBadJSON))
	}
}

func identify(line int, text []byte) (Record, error) {
	r := Record{Line: line, Text: text}
	if text[0] != '{' {
		return r, errNoRecord
	}
	r.Schema, r.Kind = gjson.GetBytes(text, "schema").Float(), Kind(gjson.GetBytes(text, "record").Str)
	key := "session"
	if r.Kind == SessionKind {
		key = "id"
	}
	r.Session = gjson.GetBytes(text, key).String()
	return r, nil
}

// Sniff reports whether head, the start of a file, is that of a ledger or of rows.
// Unless the user named the file, its records must state their schema.
func Sniff(head []byte, named bool) bool {
	if !named && !bytes.Contains(head, []byte(`"schema"`)) {
		return false
	}
	rest := strings.TrimLeft(string(head), " \t\r\n[")
	for range 5 { // A banner or a torn line may come first.
		if strings.HasPrefix(rest, "{") && isRecord(gjson.Parse(rest), named) {
			return true
		}
		_, rest, _ = strings.Cut(rest, "\n")
	}
	return false
}

func isRecord(object gjson.Result, named bool) bool {
	var hasSchema, hasKind, isRow bool
	object.ForEach(func(key, v gjson.Result) bool {
		switch key.Str {
		case "schema":
			hasSchema = v.Type == gjson.Number
		case "record":
			hasKind = slices.Contains([]Kind{HeaderKind, SessionKind, RunKind}, Kind(v.Str))
		case "decision", "outcome":
			_, err := decodeRow([]byte("{" + key.Raw + ":" + v.Raw + "}"))
			isRow = isRow || err == nil
		case "changes_state", "effects", "session", "tool", "verdict":
			hasKind = hasKind || v.String() != "" && object.Get("id").Exists()
		}
		return true
	})
	return hasSchema && (hasKind || isRow) || named && isRow
}
