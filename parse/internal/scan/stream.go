package scan

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"unsafe"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	windowSize = 256 << 10
	maxPooled  = 8 << 20
	bom        = "\xef\xbb\xbf"
)

// State says how a record was found.
type State uint8

// The states of a record.
const (
	Whole    State = iota
	Partial        // the part of a damaged record that comes before the fault
	Salvaged       // an object on a damaged line, which may be only a piece of a record
)

// A Stream yields the JSON objects in a text, whether they stand one to a line, glued together,
// in an array or spread over lines. It goes on after damage.
type Stream struct {
	State State
	Line  int // where the current record starts

	damage func(line int, cause string)
	r      io.Reader
	err    error // from r; io.EOF at its end
	doc    doc
	own    []byte // the reusable buffer
	joined []byte // Join's

	buf     []byte // the window on the input
	pos     int
	eol     int  // the newline that ends pos's line, or len(buf) if none is in the window; stale if below pos
	line    int  // pos's line
	indent  int  // white space between the start of the line and pos; -1 after anything else
	damaged bool // pos is after a fault on this line
	outdent int  // if not negative, lines indented further are the rest of a damaged record

	markOffset, markLine int // LineOf's last answer
}

var streams = sync.Pool{New: func() any { return new(Stream) }}

func open(firstLine int, damage func(int, string)) *Stream {
	s := streams.Get().(*Stream)
	*s = Stream{doc: s.doc, own: s.own, joined: s.joined, line: firstLine, damage: damage, eol: -1, outdent: -1}
	return s
}

// New returns a Stream over UTF-8 or UTF-16 text that calls damage for what it has to skip.
func New(r io.Reader, firstLine int, damage func(line int, cause string)) *Stream {
	s := open(firstLine, damage)
	if s.own == nil {
		s.own = make([]byte, windowSize)
	}
	s.r, s.buf = r, s.own[:0:windowSize]
	s.fill()
	if order, ok := utf16Order(s.buf); ok {
		var text io.Reader = bytes.NewReader(bytes.Clone(s.buf))
		if s.err == nil {
			text = io.MultiReader(text, r)
		} else {
			text = io.MultiReader(text, failing{s.err})
		}
		s.r = transform.NewReader(text, unicode.UTF16(order, unicode.UseBOM).NewDecoder())
		s.buf, s.err = s.buf[:0], nil
	}
	return s
}

// FromBytes returns a Stream over text that is already in memory, and ignores damage.
func FromBytes(text []byte) *Stream {
	ignore := func(int, string) {}
	if _, wide := utf16Order(text); wide || len(text) > MaxBytes {
		return New(bytes.NewReader(text), 1, ignore)
	}
	s := open(1, ignore)
	s.buf, s.err = text, io.EOF
	return s
}

type failing struct{ err error }

func (f failing) Read([]byte) (int, error) { return 0, f.err }

func utf16Order(b []byte) (unicode.Endianness, bool) {
	switch {
	case len(b) < 4:
	case b[0] == 0xff && b[1] == 0xfe, b[0] != 0 && b[1] == 0 && b[2] != 0 && b[3] == 0:
		return unicode.LittleEndian, true
	case b[0] == 0xfe && b[1] == 0xff, b[0] == 0 && b[1] != 0 && b[2] == 0 && b[3] != 0:
		return unicode.BigEndian, true
	}
	return unicode.LittleEndian, false
}

// Close gives the Stream's buffers back and returns the error, if any, that ended the input early.
func (s *Stream) Close() error {
	err := s.err
	if errors.Is(err, io.EOF) {
		err = nil
	}
	if cap(s.doc.nodes) < maxPooled/16 {
		*s = Stream{doc: doc{nodes: s.doc.nodes, open: s.doc.open, quotes: s.doc.quotes}, own: s.own, joined: s.joined}
		streams.Put(s)
	}
	return err
}

// Record returns the current record.
func (s *Stream) Record() Value { return Value{d: &s.doc} }

// Join is strings.Join, but returns a view that lasts until its next call.
func (s *Stream) Join(texts []string, sep string) string {
	if len(texts) < 2 {
		return strings.Join(texts, sep)
	}
	b := s.joined[:0]
	b = append(b, texts[0]...)
	for _, text := range texts[1:] {
		b = append(append(b, sep...), text...)
	}
	if cap(b) <= maxPooled {
		s.joined = b
	}
	return unsafe.String(unsafe.SliceData(b), len(b))
}

// LineOf returns the line on which a value of the current record starts.
func (s *Stream) LineOf(v Value) int {
	offset := int(s.doc.nodes[v.i].start)
	if offset < s.markOffset {
		s.markOffset, s.markLine = 0, s.Line
	}
	s.markLine += bytes.Count(s.doc.src[s.markOffset:offset], []byte{'\n'})
	s.markOffset = offset
	return s.markLine
}

// fill drops what is before pos and reads on, into a larger window if this one is full.
// It reports false if the window can't hold more.
func (s *Stream) fill() bool {
	rest := s.buf[s.pos:]
	if s.err != nil || len(rest) >= MaxBytes {
		return false
	}
	room := s.buf[:cap(s.buf)]
	if len(rest) > len(room)/2 && len(room) < MaxBytes {
		switch size := min(4*len(room), MaxBytes); {
		case size <= len(s.own):
			room = s.own[:size:size]
		case size <= maxPooled:
			s.own = make([]byte, size)
			room = s.own
		default:
			room = make([]byte, size)
		}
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
		s.Line, s.markLine, s.markOffset = s.line, s.line, 0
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
		case c == '[' || c == ']' || c == ',':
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
	s.damaged = true
}

// read indexes the object at pos, moves past it or its fault, and reports whether there is a record.
func (s *Stream) read() bool {
	indent := s.indent
	s.indent = -1
	n, err := s.indexLine(indent >= 0)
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
		n, err = s.indexLine(false)
	}
	first := !s.damaged
	s.fault(err)
	switch {
	case errors.Is(err, errLong):
		s.pos += n // the window is about to move, so nothing of the record can be offered
		s.skipTo('\n')
		return false
	case errors.Is(err, errCut):
		// A record written straight after a torn one may have been taken for its last member.
		if at := s.doc.lastObject(len(bytes.TrimSpace(s.buf[s.pos : s.pos+n]))); at > 0 {
			n = at
		}
	case n > 2 && s.buf[s.pos+n-2] == '{':
		n -= 2 // or its first quote may have closed the torn string
	}
	s.pos += n
	s.State = Partial
	return first
}

// indexLine indexes the object at pos, reading no further than its line.
// Only a line's first object is tried as compact, which looks at all the line.
func (s *Stream) indexLine(first bool) (int, error) {
	for {
		end, ends := s.lineEnd()
		if !ends && s.pos > len(s.buf)/2 && s.fill() {
			continue // cheaper than finding out by scanning that the record goes on
		}
		if line := bytes.TrimSuffix(s.buf[s.pos:end], []byte("\r")); first && s.doc.compact(line) {
			return len(line), nil
		}
		n, err := s.doc.index(s.buf[s.pos:end])
		if ends || !isCut(err) {
			return n, err
		}
		if !s.fill() {
			return n, errLong
		}
	}
}

// readLines reads an object that goes on past its first line. If that fails and the object's brace stood alone,
// it is a damaged pretty-printed one. Otherwise the first line was torn, and readLines reports false.
func (s *Stream) readLines(alone bool, indent int) bool {
	n, err := s.doc.index(s.buf[s.pos:])
	for isCut(err) && s.fill() {
		n, err = s.doc.index(s.buf[s.pos:])
	}
	if err != nil && (!alone || len(s.doc.nodes) < 2) {
		return false
	}
	s.State = Whole
	s.line += bytes.Count(s.buf[s.pos:s.pos+n], []byte{'\n'})
	if err != nil {
		if isCut(err) && s.err == nil {
			err = errLong
		}
		s.fault(fmt.Errorf("%w, and the rest of the record that starts on line %d is skipped", err, s.Line))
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
