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
	errSyntax    = errors.New("invalid JSON")
	errText      = errors.New("not a JSON record")
	errLong      = fmt.Errorf("record is longer than %d MB", maxBytes>>20)
	errDeep      = fmt.Errorf("JSON is nested deeper than %d levels", maxDepth)
	errMany      = fmt.Errorf("record holds more than %d values", maxValues)
)

// A span is the place of a key or a value in the source. Spans are listed in the order of the
// source, and next is the first one after those that this one contains.
type span struct{ start, end, next int32 }

// An index holds the spans of one JSON value.
type index struct {
	src       []byte
	spans     []span
	innermost int // After a fault, this is the innermost container left open, or else -1.
	lists     int // how many lists of records the stream has opened

	// Lines are counted on from the offset that was last asked for.
	firstLine, countedTo, newlines int
}

// build indexes the value at the start of src, and returns its length or the offset of its fault.
// What comes before a fault stays readable.
func (x *index) build(src []byte) (int, error) {
	x.src, x.spans, x.innermost = src, x.spans[:0], -1
	return x.value(x.skipSpace(0), 0)
}

func (x *index) value(start, depth int) (end int, err error) {
	switch c := x.at(start); {
	case len(x.spans) >= maxValues:
		return start, errMany
	case c == '"':
		return x.text(start)
	case c != '{' && c != '[':
		return x.scalar(start)
	case depth >= maxDepth:
		return start, errDeep
	}
	n := len(x.spans)
	x.spans = append(x.spans, span{})
	end, err = x.members(start, depth+1)
	x.spans[n] = span{int32(start), int32(end), int32(len(x.spans))}
	if err != nil && x.innermost < 0 {
		x.innermost = n
	}
	return end, err
}

// members indexes the content of the object or array that opens at start.
func (x *index) members(start, depth int) (i int, err error) {
	closer := byte(']')
	if x.src[start] == '{' {
		closer = '}'
	}
	if i = x.skipSpace(start + 1); x.at(i) == closer {
		return i + 1, nil
	}
	for ; ; i = x.skipSpace(i + 1) {
		if closer == '}' {
			if x.at(i) != '"' {
				return x.fault(i)
			}
			if i, err = x.text(i); err != nil {
				return i, err
			}
			if i = x.skipSpace(i); x.at(i) != ':' {
				return x.fault(i)
			}
			i = x.skipSpace(i + 1)
		}
		if i, err = x.value(i, depth); err != nil {
			return i, err
		}
		if i = x.skipSpace(i); x.at(i) == closer {
			return i + 1, nil
		} else if x.at(i) != ',' {
			return x.fault(i)
		}
	}
}

// text finds the end of a string. A bad escape within it is mended when the string is read.
func (x *index) text(start int) (int, error) {
	for src, i := x.src, start+1; ; {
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
			return x.add(start, i)
		}
	}
}

// scalar finds the end of a number, true, false or null.
func (x *index) scalar(start int) (int, error) {
	end := start
	for c := x.at(end); isDigit(c) || 'a' <= c && c <= 'z' || c == '-' || c == '+' || c == '.' ||
		c == 'E' || c == 'N' || c == 'I'; c = x.at(end) {
		end++
	}
	switch word := string(x.src[start:end]); {
	case end == len(x.src):
		return end, errCut
	case word == "true", word == "false", word == "null":
	case word == "NaN", word == "Infinity", word == "-Infinity": // Python writes these.
	case !isDigit(x.at(start)) && x.at(start) != '-', !isDigit(x.at(end - 1)):
		return start, errSyntax
	}
	return x.add(start, end)
}

func (x *index) add(start, end int) (int, error) {
	x.spans = append(x.spans, span{int32(start), int32(end), int32(len(x.spans) + 1)})
	return end, nil
}

// at returns the byte at an offset, or 0 past the end.
func (x *index) at(i int) byte {
	if i < len(x.src) {
		return x.src[i]
	}
	return 0
}

func (x *index) skipSpace(i int) int {
	for c := x.at(i); c <= ' ' && (c == ' ' || c == '\n' || c == '\t' || c == '\r'); c = x.at(i) {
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
