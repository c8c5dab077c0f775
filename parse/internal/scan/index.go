// Package scan finds the JSON records in a text that may be damaged, bounds their size and depth,
// and splits them into members, so that gjson reads only the members that a reader asks for.
//
// gjson alone can't do this: it reads values out of torn lines, its validator has no limit on
// depth, and each look-up would pass over the large outputs that make up most of a log.
package scan

import (
	"bytes"
	"errors"
	"fmt"
)

// These are the limits on one record.
const (
	maxBytes  = 128 << 20
	maxDepth  = 1000
	maxValues = 4_000_000
)

var (
	errCut       = errors.New("record is cut short")
	errCutString = errors.New("record is cut short inside a string")
	errCutList   = errors.New("the list of records is cut short")
	errSyntax    = errors.New("invalid JSON")
	errText      = errors.New("not a JSON record")
	errLong      = fmt.Errorf("record is longer than %d MB", maxBytes>>20)
	errDeep      = fmt.Errorf("JSON is nested deeper than %d levels", maxDepth)
	errMany      = fmt.Errorf("record holds more than %d values", maxValues)
)

// A span is the place of a value in the source. Spans are listed in the order of the source.
type span struct {
	start, end  int32
	next        int32  // the first span after those that this one contains
	key, keyLen int32  // the place of a member's key, within its quotes
	keys        uint64 // the keyBit of each of an object's keys
}

// keyBit sorts keys into 64 classes. Most of the keys that readers ask for are missing, and
// their class usually shows that without a search.
func keyBit[T string | []byte](key T) uint64 {
	if len(key) == 0 {
		return 1
	}
	return 1 << ((uint(len(key))*5 + uint(key[0]) + uint(key[len(key)-1])*3) % 64)
}

// An index holds the spans of one JSON value.
type index struct {
	src       []byte
	spans     []span
	innermost int         // After a fault, this is the innermost container left open, or else -1.
	lists     int         // how many lists of records the stream has opened
	recent    *[64]string // short values that were copied from a stream's records

	// Lines are counted on from the offset that was last asked for.
	firstLine, countedTo, newlines int
	inString                       bool // The source was decoded from a string, so is all on one line.
}

// build indexes the value at the start of src, and returns its length or the offset of its fault.
// What comes before a fault stays readable.
func (x *index) build(src []byte) (int, error) {
	x.src, x.spans, x.innermost = src, x.spans[:0], -1
	return x.value(skipSpace(src, 0), 0, 0, 0)
}

func (x *index) value(start, key, keyLen, depth int) (end int, err error) {
	n, c := len(x.spans), at(x.src, start)
	switch {
	case n >= maxValues:
		return start, errMany
	case c == '"':
		end, err = stringEnd(x.src, start)
	case c != '{' && c != '[':
		end, err = scalarEnd(x.src, start)
	case depth >= maxDepth:
		return start, errDeep
	}
	if err != nil {
		return end, err
	}
	x.spans = append(x.spans, span{}) // Filling it in place is much faster than appending a literal.
	s := &x.spans[n]
	s.start, s.end, s.next, s.key, s.keyLen = int32(start), int32(end), int32(n+1), int32(key), int32(keyLen)
	if c == '{' || c == '[' {
		if end, err = x.members(start, depth+1); err != nil && x.innermost < 0 {
			x.innermost = n
		}
		x.spans[n].end, x.spans[n].next = int32(end), int32(len(x.spans))
	}
	return end, err
}

// members indexes the content of the object or array that opens at start, whose span is the last.
func (x *index) members(start, depth int) (i int, err error) {
	src, n, closer := x.src, len(x.spans)-1, byte(']')
	if src[start] == '{' {
		closer = '}'
	}
	if i = skipSpace(src, start+1); at(src, i) == closer {
		return i + 1, nil
	}
	for key, keyLen := 0, 0; ; i = skipSpace(src, i+1) {
		if closer == '}' {
			if key = i + 1; at(src, i) != '"' {
				return x.fault(i)
			}
			if i, err = stringEnd(src, i); err != nil {
				return i, err
			}
			keyLen = i - 1 - key
			x.spans[n].keys |= keyBit(src[key : i-1])
			if i = skipSpace(src, i); at(src, i) != ':' {
				return x.fault(i)
			}
			i = skipSpace(src, i+1)
		}
		if i, err = x.value(i, key, keyLen, depth); err != nil {
			return i, err
		}
		if i = skipSpace(src, i); at(src, i) == closer {
			return i + 1, nil
		} else if at(src, i) != ',' {
			return x.fault(i)
		}
	}
}

// stringEnd finds the end of a string. A bad escape within it is mended when the string is read.
func stringEnd(src []byte, start int) (int, error) {
	for i := start + 1; ; {
		n := bytes.IndexByte(src[i:], '"')
		if n < 0 {
			return len(src), errCutString
		}
		i += n + 1
		backslashes := 0
		for src[i-2-backslashes] == '\\' {
			backslashes++
		}
		if backslashes%2 == 0 {
			return i, nil
		}
	}
}

// scalarEnd finds the end of a number, true, false or null.
func scalarEnd(src []byte, start int) (int, error) {
	end := start
	for c := at(src, end); isDigit(c) || 'a' <= c && c <= 'z' || c == '-' || c == '+' || c == '.' ||
		c == 'E' || c == 'N' || c == 'I'; c = at(src, end) {
		end++
	}
	switch word := src[start:end]; {
	case end == len(src):
		return end, errCut
	case len(word) > 0 && (isDigit(word[0]) || word[0] == '-') && isDigit(word[len(word)-1]):
		return end, nil
	}
	switch string(src[start:end]) {
	case "true", "false", "null", "NaN", "Infinity", "-Infinity": // Python writes the last three.
		return end, nil
	}
	return start, errSyntax
}

// at returns the byte at an offset, or 0 past the end.
func at(src []byte, i int) byte {
	if uint(i) < uint(len(src)) {
		return src[i]
	}
	return 0
}

func skipSpace(src []byte, i int) int {
	for c := at(src, i); c <= ' ' && (c == ' ' || c == '\n' || c == '\t' || c == '\r'); c = at(src, i) {
		i++
	}
	return i
}

func (x *index) fault(i int) (int, error) {
	if i >= len(x.src) {
		return i, errCut
	}
	return i, errSyntax
}

// lastObject returns the offset of the outermost whole object that ends at end, or -1.
func (x *index) lastObject(end int) int {
	for _, s := range x.spans[x.innermost+1:] {
		if int(s.end) == end && x.src[s.start] == '{' {
			return int(s.start)
		}
	}
	return -1
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
