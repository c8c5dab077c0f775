// Package scan splits a text into JSON records and indexes each in one pass, without recursion.
//
// Most of a log is string content that nobody reads, so the scanner checks structure strictly
// but only looks for the end of a string: bad escapes and bytes are dealt with when one is decoded.
package scan

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"math/bits"
)

// Limits on one record.
const (
	MaxBytes  = 128 << 20
	MaxDepth  = 1000
	MaxValues = 4_000_000
)

var (
	errCut       = errors.New("record is cut short")
	errCutString = errors.New("record is cut short inside a string")
	errSyntax    = errors.New("invalid JSON")
	errText      = errors.New("not a JSON record")
	errLong      = fmt.Errorf("record is longer than %d MB", MaxBytes>>20)
	errDeep      = fmt.Errorf("JSON is nested deeper than %d levels", MaxDepth)
	errMany      = fmt.Errorf("record holds more than %d values", MaxValues)
)

// A node is a key or a value: src[start:end]. The node after its descendants is next.
type node struct {
	start, end, next int32
	lead             byte // src[start]
}

// A doc is the index of one JSON value.
type doc struct {
	src    []byte
	nodes  []node
	open   []int32 // the containers not yet closed, outermost first
	quotes []int32 // room for compact
	fixed  bool    // src is a string, so pieces of it need no copy
}

// index reads the value at the start of src and returns its length, or the offset of the fault.
//
// It is a state machine whose states are its labels, and each first tries what a compact record has next.
func (d *doc) index(src []byte) (int, error) {
	nodes, open := d.nodes[:0], d.open[:0]
	var (
		i, end int
		c      byte
		closer byte // of the innermost open container
		ok     bool
		err    error
	)
	goto value

key:
	if i >= len(src) || src[i] != '"' {
		if i = skipSpace(src, i); i >= len(src) || src[i] != '"' {
			goto failed
		}
	}
	if end = nextQuote(src, i+1) + 1; end == 0 || src[end-2] == '\\' {
		if end = stringEnd(src, i+1); end < 0 {
			i, err = len(src), errCutString
			goto failed
		}
	}
	nodes = append(nodes, node{int32(i), int32(end), int32(len(nodes) + 1), '"'})
	if i = end; i >= len(src) || src[i] != ':' {
		if i = skipSpace(src, i); i >= len(src) || src[i] != ':' {
			goto failed
		}
	}
	i++

value:
	if i >= len(src) {
		goto failed
	}
	if len(nodes) >= MaxValues {
		err = errMany
		goto failed
	}
	switch c = src[i]; {
	case c == '"':
		if end = nextQuote(src, i+1) + 1; end == 0 || src[end-2] == '\\' {
			if end = stringEnd(src, i+1); end < 0 {
				i, err = len(src), errCutString
				goto failed
			}
		}
	case c == '{' || c == '[':
		if len(open) >= MaxDepth {
			err = errDeep
			goto failed
		}
		open = append(open, int32(len(nodes)))
		nodes = append(nodes, node{start: int32(i), lead: c})
		closer = c + 2 // in ASCII each closing bracket stands two places after its opening one
		if i = skipSpace(src, i+1); i < len(src) && src[i] == closer {
			goto after
		}
		if c == '{' {
			goto key
		}
		goto value
	case isSpace(c):
		i++
		goto value
	default:
		if end, ok = scalarEnd(src, i); !ok {
			i = end
			goto failed
		}
	}
	nodes = append(nodes, node{int32(i), int32(end), int32(len(nodes) + 1), c})
	i = end

after:
	for len(open) > 0 {
		switch {
		case i >= len(src):
			goto failed
		case src[i] == ',':
			if i++; closer == '}' {
				goto key
			}
			goto value
		case src[i] == closer:
			i++
			top := &nodes[open[len(open)-1]]
			top.end, top.next = int32(i), int32(len(nodes))
			if open = open[:len(open)-1]; len(open) > 0 {
				closer = nodes[open[len(open)-1]].lead + 2
			}
		case isSpace(src[i]):
			i++
		default:
			goto failed
		}
	}
	d.src, d.nodes, d.open = src, nodes, open
	return i, nil

failed:
	// Closing what is still open keeps the part before a fault readable.
	for _, n := range open {
		nodes[n].end, nodes[n].next = int32(i), int32(len(nodes))
	}
	d.src, d.nodes, d.open = src, nodes, open
	return i, cmp.Or(err, fault(src, i))
}

// lastObject returns the offset of the outermost whole object that ends at end, or -1.
func (d *doc) lastObject(end int) int {
	if len(d.open) == 0 {
		return -1
	}
	for _, n := range d.nodes[d.open[len(d.open)-1]+1:] {
		if int(n.end) == end && n.lead == '{' {
			return int(n.start)
		}
	}
	return -1
}

func fault(src []byte, i int) error {
	if i >= len(src) {
		return errCut
	}
	return errSyntax
}

func isSpace(c byte) bool {
	const spaces = 1<<' ' | 1<<'\n' | 1<<'\t' | 1<<'\r'
	return c <= ' ' && uint64(spaces)>>c&1 != 0
}

func skipSpace(src []byte, i int) int {
	for i < len(src) && isSpace(src[i]) {
		i++
	}
	return i
}

// matches returns a word whose lowest set bit is in the first byte of w that is c, or 0.
func matches(w uint64, c byte) uint64 {
	const ones = 0x0101010101010101
	w ^= uint64(c) * ones
	return (w - ones) &^ w & (0x80 * ones)
}

// stringEnd returns the offset after the quote that closes the string whose content starts at i, or -1.
func stringEnd(src []byte, i int) int {
	for {
		n := bytes.IndexByte(src[i:], '"')
		if n < 0 {
			return -1
		}
		i += n
		j := i
		for src[j-1] == '\\' {
			j--
		}
		if i++; (i-j)&1 == 1 {
			return i
		}
	}
}

// scalarEnd returns the offset after the number or literal at i, or that of its fault.
func scalarEnd(src []byte, i int) (int, bool) {
	var word string
	switch src[i] {
	case 't':
		word = "true"
	case 'f':
		word = "false"
	case 'n':
		word = "null"
	default:
		return numberEnd(src, i)
	}
	end := min(i+len(word), len(src))
	if string(src[i:end]) != word[:end-i] {
		return i, false
	}
	return end, end-i == len(word)
}

func numberEnd(src []byte, i int) (int, bool) {
	if src[i] == '-' {
		i++
	}
	i, ok := digitsEnd(src, i)
	if ok && i < len(src) && src[i] == '.' {
		i, ok = digitsEnd(src, i+1)
	}
	if ok && i < len(src) && src[i]|0x20 == 'e' {
		if i++; i < len(src) && (src[i] == '+' || src[i] == '-') {
			i++
		}
		i, ok = digitsEnd(src, i)
	}
	return i, ok
}

func digitsEnd(src []byte, start int) (int, bool) {
	i := start
	for i < len(src) && src[i]-'0' <= 9 {
		i++
	}
	return i, i > start
}

// nextQuote returns the offset of a quote in the 40 bytes from i, or -1.
// Most strings are keys, words and ids, for which a call of bytes.IndexByte costs more than it saves.
func nextQuote(src []byte, i int) int {
	for stop := min(i+40, len(src)-7); i < stop; i += 8 {
		if m := matches(binary.LittleEndian.Uint64(src[i:i+8:i+8]), '"'); m != 0 {
			return i + bits.TrailingZeros64(m)/8
		}
	}
	return -1
}
