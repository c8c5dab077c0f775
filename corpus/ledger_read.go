package corpus

import (
	"bytes"
	"cmp"
	"fmt"
	"io"

	"ampstat/corpus/internal/ledger"
	"ampstat/corpus/internal/source"
)

// A ledgerFile is what one file of records holds. Ledgers that were joined have several headers.
type ledgerFile struct {
	name      string
	headers   []ledger.Header
	runs      []*Run
	fragments []*fragment
	rows      int
	skips     []source.Skip

	// These are set once its sessions have been decoded.
	judged bool // a row has a verdict
	used   bool // it holds a call that the logs beside it don't
}

// A fragment is consecutive records of one session. They are decoded only when the session's turn
// comes, so that a large ledger need not fit in memory.
type fragment struct {
	file    *ledgerFile
	session string
	records []recordPlace
	text    blob
}

// A recordPlace says where a record stood in its file, and where it ends in its fragment's text.
type recordPlace struct {
	kind      ledger.Kind
	line, end int
}

// maxDamaged is how many of a ledger's damaged lines are listed one by one.
const maxDamaged = 100

// readLedger's error is for a ledger that must not be used at all.
func (l *loader) readLedger(r io.Reader, name string) (*ledgerFile, error) {
	f := &ledgerFile{name: name}
	var text bytes.Buffer
	var current *fragment
	flush := func() {
		if current != nil {
			current.text = l.store.put(text.Bytes())
		}
		text.Reset()
	}
	defer flush()
	for record, err := range ledger.Scan(r) {
		if record.Schema > ledger.Schema {
			return nil, fmt.Errorf("%s:%d: the ledger has schema %v, and this ampstat reads up to schema %d; install a newer one",
				name, record.Line, record.Schema, ledger.Schema)
		}
		if err == nil {
			err = f.addSummary(record)
		}
		if err != nil {
			f.skips = append(f.skips, source.Skip{File: name, Line: record.Line, Cause: source.Cause(err)})
			continue
		}
		if !record.Kind.OfSession() {
			continue
		}
		if session := cmp.Or(record.Session, name); current == nil || current.session != session {
			flush()
			current = &fragment{file: f, session: session}
			f.fragments = append(f.fragments, current)
		}
		text.Write(record.Text)
		current.records = append(current.records, recordPlace{record.Kind, record.Line, text.Len()})
	}
	return f, nil
}

// addSummary takes in a record that belongs to no session. Kinds that a later release may add are
// passed over.
func (f *ledgerFile) addSummary(record ledger.Record) error {
	switch record.Kind {
	case ledger.RowKind:
		f.rows++
	case ledger.HeaderKind:
		header, err := ledger.DecodeHeader(record.Text)
		if err != nil {
			return err
		}
		f.headers = append(f.headers, header)
	case ledger.RunKind:
		run, err := ledger.DecodeRun(record.Text)
		if err != nil {
			return err
		}
		f.runs = append(f.runs, run)
	}
	return nil
}

// damage returns what could not be read of f, once its sessions have been decoded.
func (f *ledgerFile) damage() []source.Skip {
	promised := 0
	for _, h := range f.headers {
		promised += h.Rows
	}
	skips := sortSkips(f.skips)
	switch {
	case len(skips) == 0 && f.rows < promised:
		return []source.Skip{{File: f.name, Cause: fmt.Sprintf("cut short: it has %d of its %d rows", f.rows, promised)}}
	case len(skips) > maxDamaged:
		skips[maxDamaged-1].Cause += fmt.Sprintf(" (and %d more damaged lines after it)", len(skips)-maxDamaged)
		return skips[:maxDamaged]
	}
	return skips
}

// decodeInto hands the fragment's records to dec, and returns those that are damaged.
func (fr *fragment) decodeInto(dec *ledger.Decoder) (skips []source.Skip) {
	text, start := fr.text.text(), 0
	for _, place := range fr.records {
		if err := dec.Add(place.kind, text[start:place.end]); err != nil {
			skips = append(skips, source.Skip{File: fr.file.name, Line: place.line, Cause: err.Error()})
		}
		start = place.end
	}
	fr.text, fr.records = blob{}, nil
	return skips
}
