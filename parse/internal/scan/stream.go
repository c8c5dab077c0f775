package scan

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	windowSize = 32 << 10
	bom        = "\xef\xbb\xbf"
)

// State says how a record was found.
type State uint8

// These are the states of a record.
const (
	Whole    State = iota
	Partial        // the part of a damaged record that comes before the fault
	Salvaged       // an object on a damaged line, which may be only a piece of a record
)

// A Stream yields the JSON objects in a text, whether they stand one to a line, glued together,
// in an array or spread over lines. It goes on after damage.
type Stream struct {
	State State
	Cut   bool // The text has ended within a list, between two records.

	damage func(line int, cause string)
	r      io.Reader
	err    error // from r; io.EOF at its end
	index  index

	buf     []byte // the window on the input
	pos     int
	eol     int  // the newline that ends pos's line, or len(buf) if none is in the window; stale if below pos
	line    int  // pos's line
	indent  int  // white space between the start of the line and pos; -1 after anything else
	damaged bool // pos is after a fault on this line
	open    int  // how many lists of records have opened since the last fault, and not closed
	outdent int  // if not negative, lines indented further are the rest of a damaged record
}

// New returns a Stream that calls damage for what it has to skip.
// The text is UTF-8, or UTF-16 with a byte-order mark.
func New(r io.Reader, firstLine int, damage func(line int, cause string)) *Stream {
	s := &Stream{buf: make([]byte, 0, windowSize), line: firstLine, damage: damage, eol: -1, outdent: -1}
	s.index.recent = new([64]string)
	buffered := bufio.NewReaderSize(r, 1) // It only holds the first bytes, and passes larger reads on.
	start, err := buffered.Peek(1)
	if s.r, s.err = buffered, err; needsDecoder(start) {
		s.r = transform.NewReader(buffered, unicode.BOMOverride(transform.Nop))
	}
	return s
}

// FromBytes returns a Stream over text that is already in memory, and ignores damage.
func FromBytes(text []byte) *Stream {
	ignore := func(int, string) {}
	if needsDecoder(text) || len(text) > maxBytes {
		return New(bytes.NewReader(text), 1, ignore)
	}
	return &Stream{buf: text, err: io.EOF, line: 1, damage: ignore, eol: -1, outdent: -1}
}

// needsDecoder reports whether a text starts with a byte that UTF-8 never has.
// Other texts are spared the decoder, which would copy them in pieces of 4 KB.
func needsDecoder(text []byte) bool { return len(text) > 0 && text[0] >= 0xfe }

// Err returns the error, if any, that ended the input early.
func (s *Stream) Err() error {
	if errors.Is(s.err, io.EOF) {
		return nil
	}
	return s.err
}

// Record returns the current record.
func (s *Stream) Record() Record { return Record{x: &s.index} }

// fill drops what is before pos and reads on, into a larger window if this one is full.
// It reports false if the window can't hold more.
func (s *Stream) fill() bool {
	rest := s.buf[s.pos:]
	if s.err != nil || len(rest) >= maxBytes {
		return false
	}
	room := s.buf[:cap(s.buf)]
	if len(rest) > len(room)/8*7 && len(room) < maxBytes {
		room = make([]byte, min(2*len(room), maxBytes))
	}
	n := copy(room, rest)
	for n < len(room) && s.err == nil {
		var m int
		m, s.err = s.r.Read(room[n:])
		n += m
	}
	s.buf, s.pos, s.eol = room[:n], 0, -1
	return true
}

// lineEnd returns the end of pos's line, or of the window, and whether the line ends there.
func (s *Stream) lineEnd() (int, bool) {
	if s.eol < s.pos {
		s.eol = len(s.buf)
		if i := bytes.IndexByte(s.buf[s.pos:], '\n'); i >= 0 {
			s.eol = s.pos + i
		}
	}
	return s.eol, s.eol < len(s.buf) || s.err != nil
}

// Next moves to the next record.
func (s *Stream) Next() bool {
	for s.seek() {
		s.index.firstLine, s.index.countedTo, s.index.newlines = s.line, 0, 0
		if s.read() {
			return true
		}
	}
	return false
}

// seek moves pos to the next brace that may open a record.
func (s *Stream) seek() bool {
	for {
		if len(s.buf)-s.pos < len(bom) {
			s.fill()
		}
		if s.pos >= len(s.buf) {
			if s.Cut = s.open > 0 && s.Err() == nil; s.Cut {
				s.fault(errCutList)
			}
			return false
		}
		switch c := s.buf[s.pos]; {
		case c == '\n':
			s.line, s.indent, s.damaged = s.line+1, 0, false
		case c == ' ' || c == '\t' || c == '\r':
			if s.indent >= 0 {
				s.indent++
			}
		case s.outdent >= 0 && (s.indent > s.outdent || c == '}' || c == '"'):
			s.skipTo('\n')
			continue
		case c == '{':
			s.outdent = -1
			return true
		case c == '[' && !s.damaged:
			s.indent, s.open, s.index.lists = -1, s.open+1, s.index.lists+1
		case c == ']':
			s.indent, s.open = -1, max(0, s.open-1)
		case c == '[' || c == ',':
			s.indent = -1
		case bytes.HasPrefix(s.buf[s.pos:], []byte(bom)):
			s.pos += len(bom) - 1
		default:
			s.outdent = -1
			s.fault(errText)
			s.skipTo('{')
			continue
		}
		s.pos++
	}
}

// skipTo moves pos to the next c on this line, or else to the line's end.
func (s *Stream) skipTo(c byte) {
	s.indent = -1
	for {
		end, ends := s.lineEnd()
		if i := bytes.IndexByte(s.buf[s.pos:end], c); i >= 0 {
			s.pos += i
			return
		}
		if s.pos = end; ends {
			return
		}
		s.fill()
	}
}

// fault reports a line's first fault.
func (s *Stream) fault(err error) {
	if !s.damaged {
		s.damage(s.line, err.Error())
	}
	s.damaged, s.open = true, 0
}

// read indexes the object at pos, moves past it or its fault, and reports whether there is a record.
func (s *Stream) read() bool {
	indent := s.indent
	s.indent = -1
	n, err := s.indexLine()
	if err == nil {
		s.State = Whole
		if s.pos += n; s.damaged {
			s.State = Salvaged
		}
		return true
	}
	if errors.Is(err, errCut) && !s.damaged {
		alone := len(bytes.TrimSpace(s.buf[s.pos:s.pos+n])) == 1
		if s.readLines(alone, indent) {
			return true
		}
		n, err = s.indexLine()
	}
	first := !s.damaged
	s.fault(err)
	switch {
	case errors.Is(err, errLong):
		s.pos += n // The window is about to move, so nothing of the record can be offered.
		s.skipTo('\n')
		return false
	case errors.Is(err, errCut):
		// A record written straight after a torn one may have been taken for its last member.
		if at := s.index.lastObject(len(bytes.TrimSpace(s.buf[s.pos : s.pos+n]))); at > 0 {
			n = at
		}
	case n > 2 && s.buf[s.pos+n-2] == '{':
		n -= 2 // Or its first quote may have closed the torn string.
	}
	s.pos += n
	s.State = Partial
	return first
}

// indexLine indexes the object at pos, reading no further than its line.
func (s *Stream) indexLine() (int, error) {
	for {
		end, ends := s.lineEnd()
		if !ends && s.pos > len(s.buf)/2 && s.fill() {
			continue // This is cheaper than scanning to find that the record goes on.
		}
		n, err := s.index.build(s.buf[s.pos:end])
		if ends || !isCut(err) {
			return n, err
		}
		if !s.fill() {
			return n, errLong
		}
	}
}

// readLines reads an object that goes on past its first line. If that fails and the object's
// brace stood alone,
// it is a damaged pretty-printed one. Otherwise the first line was torn, and readLines reports false.
func (s *Stream) readLines(alone bool, indent int) bool {
	n, err := s.index.build(s.buf[s.pos:])
	for isCut(err) && s.fill() {
		n, err = s.index.build(s.buf[s.pos:])
	}
	if err != nil && (!alone || len(s.index.spans) < 2) {
		return false
	}
	s.State = Whole
	s.line += bytes.Count(s.buf[s.pos:s.pos+n], []byte{'\n'})
	if err != nil {
		if isCut(err) && s.err == nil {
			err = errLong
		}
		s.fault(fmt.Errorf("%w, and the rest of the record that starts on line %d is skipped", err,
			s.index.firstLine))
		s.State, s.outdent = Partial, max(indent, 0)
		// The fault may be the brace that opens the next record, so the skipping starts from its line.
		if start := bytes.LastIndexByte(s.buf[s.pos:s.pos+n], '\n'); start > 0 {
			n, s.line = start, s.line-1
		}
	}
	s.pos += n
	return true
}

func isCut(err error) bool { return errors.Is(err, errCut) || errors.Is(err, errCutString) }
