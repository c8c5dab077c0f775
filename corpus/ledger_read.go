package corpus

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"golang.org/x/sync/errgroup"

	"ampstat/corpus/internal/source"
)

const (
	batchSize = 512 << 10
	maxRecord = 256 << 20
	// maxDamaged is how many of a batch's damaged lines are listed one by one.
	maxDamaged = 100
)

var (
	errNoRecord = errors.New("not a ledger's record")
	errBadJSON  = errors.New("not valid JSON")
	errTooLong  = fmt.Errorf("refused: a record is longer than %d MB", maxRecord>>20)
)

// isLedger tells a ledger by one of its first records. Unless the user named the file, that must state its schema.
func isLedger(head []byte, named bool) bool {
	if !named && !bytes.Contains(head, []byte(`"schema"`)) {
		return false
	}
	rest := strings.TrimLeft(string(head), " \t\r\n[")
	for range 5 { // a banner or a torn line may come first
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
			hasKind = slices.Contains([]recordKind{headerKind, sessionKind, runKind}, recordKind(v.Str))
		case "decision":
			isRow = isRow || oneOf(new(rowDecoder), "", v, decisions) != ""
		case "outcome":
			isRow = isRow || oneOf(new(rowDecoder), "", v, outcomes) != ""
		case "changes_state", "effects", "session", "tool", "verdict":
			hasKind = hasKind || v.Type != gjson.Null && v.Raw != `""` && object.Get("id").Exists()
		}
		return true
	})
	return hasSchema && (hasKind || isRow) || named && isRow
}

// A ledger is what one file of records holds. Ledgers that were joined with cat have several headers.
type ledger struct {
	name      string
	headers   []header
	sessions  []Session
	runs      []Run
	fragments []fragment
	rows      int
	judged    bool // a row has a verdict
	skips     []source.Skip
}

// A fragment is consecutive rows of one session, with a record made up from them.
type fragment struct {
	*entry
	first, last int // their Seq
}

// reworks reports whether a ledger's rows must be changed or filtered, which takes whole sessions.
func (o *Options) reworks() bool { return o.Oracle != nil || o.PaperTiers || o.filters() }

func newFragment(rows []Row, opts *Options) fragment {
	if opts.reworks() {
		opts = &Options{NoRedact: true} // until they have been judged
	}
	rows = inOrder(rows, false)
	f := fragment{first: rows[0].Seq, last: rows[len(rows)-1].Seq}
	f.entry = newEntry(sessionOf(rows), rows, opts, compressed)
	return f
}

// A batch is whole lines of a ledger, and then what they hold.
type batch struct {
	text string
	line int // of the first
	ledger
}

// readLedger decodes r in parallel. Its error is for a ledger that must not be used at all.
func readLedger(r io.Reader, name string, opts *Options) (*ledger, error) {
	var (
		batches []*batch
		g       errgroup.Group
	)
	g.SetLimit(source.Workers(opts.Workers))
	submit := func(text string, line int) {
		b := &batch{text: text, line: line, ledger: ledger{name: name}}
		batches = append(batches, b)
		g.Go(func() error { return b.decode(opts) })
	}
	br := bufio.NewReaderSize(r, 64<<10)
	cut := cutLines
	if head, _ := br.Peek(br.Size()); spansLines(head) {
		cut = cutValues
	}
	line, failed := cut(br, submit)
	if err := g.Wait(); err != nil {
		return nil, err
	}
	l := &ledger{name: name}
	for _, b := range batches {
		l.headers, l.sessions, l.runs = append(l.headers, b.headers...), append(l.sessions, b.sessions...), append(l.runs, b.runs...)
		l.fragments, l.skips = append(l.fragments, b.fragments...), append(l.skips, b.skips...)
		l.rows, l.judged = l.rows+b.rows, l.judged || b.judged
	}
	if failed != nil {
		l.skips = append(l.skips, source.Skip{File: name, Line: line, Cause: source.Cause(failed)})
	}
	promised := 0
	for _, h := range l.headers {
		promised += h.Rows
	}
	if l.rows < promised && len(l.skips) == 0 {
		l.skips = append(l.skips, source.Skip{File: name, Cause: fmt.Sprintf("cut short: it has %d of its %d rows", l.rows, promised)})
	}
	return l, nil
}

// spansLines reports whether a text is a JSON array or indented objects, and not a record a line.
func spansLines(head []byte) bool {
	first, _, _ := bytes.Cut(bytes.TrimSpace(head), []byte("\n"))
	first = bytes.TrimSpace(first)
	rest, isArray := bytes.CutPrefix(first, []byte("["))
	return string(first) == "{" || isArray && (len(rest) == 0 || bytes.TrimSpace(rest)[0] == '{')
}

// cutLines submits r in batches. With an error it returns the line that it had come to.
func cutLines(r *bufio.Reader, submit func(text string, line int)) (int, error) {
	buf, line := make([]byte, 0, batchSize), 1
	for {
		n, err := r.Read(buf[len(buf):cap(buf)])
		if buf = buf[:len(buf)+n]; err == nil && len(buf) < cap(buf) {
			continue
		}
		end := bytes.LastIndexByte(buf, '\n') + 1
		if errors.Is(err, io.EOF) {
			submit(string(buf), line)
			return 0, nil
		}
		submit(string(buf[:end]), line)
		line += bytes.Count(buf[:end], []byte("\n"))
		switch buf = buf[:copy(buf, buf[end:])]; {
		case err != nil:
			return line, err
		case len(buf) >= maxRecord:
			return line, errTooLong
		case end == 0:
			buf = slices.Grow(buf, len(buf))
		}
	}
}

// cutValues is cutLines for records that span lines. It numbers them as if they were one a line.
func cutValues(r *bufio.Reader, submit func(text string, line int)) (int, error) {
	bounded := &io.LimitedReader{R: r, N: maxRecord}
	dec := json.NewDecoder(bounded)
	var (
		buf          bytes.Buffer
		record       json.RawMessage
		first, count = 1, 0
		err          error
	)
	if head, _ := r.Peek(r.Size()); bytes.HasPrefix(bytes.TrimSpace(head), []byte("[")) {
		_, err = dec.Token()
	}
	for err == nil && dec.More() {
		if err = dec.Decode(&record); err != nil {
			break
		}
		err, bounded.N, count = json.Compact(&buf, record), maxRecord, count+1
		if buf.WriteByte('\n'); buf.Len() >= batchSize {
			submit(buf.String(), first)
			buf.Reset()
			first = count + 1
		}
	}
	submit(buf.String(), first)
	if err == nil {
		_, err = dec.Token() // the array's end, or what More stopped at
	}
	if err == nil && dec.More() {
		err = errors.New("text follows the array")
	}
	if err == nil || errors.Is(err, io.EOF) {
		return 0, nil
	}
	return 0, fmt.Errorf("can't be read past record %d: %s", count, err.Error())
}

func (b *batch) decode(opts *Options) error {
	var (
		d       rowDecoder
		rows    = make([]Row, 0, 64)
		damaged int
	)
	n := b.line - 1
	for line := range strings.Lines(b.text) {
		n++
		for line = strings.TrimSpace(line); line != ""; { // records may be glued together
			var row Row
			line = strings.TrimPrefix(line, "\ufeff")
			rest := d.decode(line, &row)
			switch {
			case d.schema > schema:
				return fmt.Errorf("%s:%d: the ledger has schema %v, and this ampstat reads up to schema %d; install a newer one", b.name, n, d.schema, schema)
			case d.err != nil:
			case d.kind != "":
				d.err = b.record(d.kind, []byte(line[:len(line)-len(rest)]))
			default:
				if row.Session = cmp.Or(row.Session, b.name); len(rows) > 0 && rows[0].Session != row.Session {
					b.fragments, rows = append(b.fragments, newFragment(rows, opts)), rows[:0]
				}
				rows, b.rows, b.judged = append(rows, row), b.rows+1, b.judged || row.Verdict != ""
			}
			if line = rest; d.err != nil {
				if damaged++; damaged <= maxDamaged {
					b.skips = append(b.skips, source.Skip{File: b.name, Line: n, Cause: d.err.Error()})
				}
			}
		}
	}
	if len(rows) > 0 {
		b.fragments = append(b.fragments, newFragment(rows, opts))
	}
	if damaged > maxDamaged {
		b.skips[maxDamaged-1].Cause += fmt.Sprintf(" (and %d more damaged lines after it)", damaged-maxDamaged)
	}
	b.text = ""
	return nil
}

// record takes in one that is no row. Kinds that a later version may add are passed over.
func (l *ledger) record(kind recordKind, object []byte) (err error) {
	switch kind {
	case headerKind:
		l.headers, err = appendDecoded(l.headers, object)
	case sessionKind:
		l.sessions, err = appendDecoded(l.sessions, object)
	case runKind:
		l.runs, err = appendDecoded(l.runs, object)
	}
	return err
}

func appendDecoded[T header | Session | Run](list []T, object []byte) ([]T, error) {
	var record T
	if err := json.Unmarshal(object, &record); err != nil {
		return list, fmt.Errorf("%w: %w", errNoRecord, err)
	}
	return append(list, record), nil
}
