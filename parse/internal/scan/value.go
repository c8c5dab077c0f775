package scan

import (
	"encoding/binary"
	"iter"
	"math/bits"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf16"
	"unicode/utf8"
	"unsafe"
)

// A Value is a JSON value in the current record of a Stream. The zero Value is a missing one.
// It, and any string that its methods call a view, is valid only until the Stream moves on.
type Value struct {
	d *doc
	i int32
}

// Parse indexes a JSON text that is neither a record of a Stream nor a view.
// It returns the zero Value if the text is not valid.
func Parse(text string) Value {
	if text == "" || len(text) > MaxBytes {
		return Value{}
	}
	var room struct {
		doc
		nodes [12]node
		open  [2]int32
	}
	d := &room.doc
	d.nodes, d.open, d.fixed = room.nodes[:], room.open[:], true
	if _, err := d.index(unsafe.Slice(unsafe.StringData(text), len(text))); err != nil {
		return Value{}
	}
	return Value{d: d}
}

func (v Value) lead() byte {
	if v.d == nil {
		return 0
	}
	return v.d.nodes[v.i].lead
}

// Exists reports whether the value is present and not null.
func (v Value) Exists() bool { return v.d != nil && v.lead() != 'n' }

// IsNull reports whether the value is the literal null.
func (v Value) IsNull() bool { return v.lead() == 'n' }

// IsObject reports whether the value is an object.
func (v Value) IsObject() bool { return v.lead() == '{' }

// IsArray reports whether the value is an array.
func (v Value) IsArray() bool { return v.lead() == '[' }

// IsString reports whether the value is a string.
func (v Value) IsString() bool { return v.lead() == '"' }

// True reports whether the value is the literal true.
func (v Value) True() bool { return v.lead() == 't' }

// JSON returns a view of the value's source.
func (v Value) JSON() string {
	if v.d == nil {
		return ""
	}
	n := v.d.nodes[v.i]
	return unsafe.String(&v.d.src[n.start], n.end-n.start)
}

// Raw returns a view of a string's content with its escapes in place, or "" for any other value.
func (v Value) Raw() string {
	if v.d == nil {
		return ""
	}
	n := &v.d.nodes[v.i]
	if n.lead != '"' {
		return ""
	}
	return unsafe.String(&v.d.src[n.start+1], n.end-n.start-2)
}

// Str returns a string decoded, and never as a view, or "" for any other value.
func (v Value) Str() string {
	raw := v.Raw()
	if raw == "" {
		return ""
	}
	if v.d.fixed && strings.IndexByte(raw, '\\') < 0 {
		return raw
	}
	return Unescape(raw)
}

var scratch = sync.Pool{New: func() any { return new([]byte) }}

// Lend calls use with what Str would return, as a view that lasts only for that call.
func (v Value) Lend(use func(text string)) {
	raw := v.Raw()
	if len(raw) > windowSize {
		use(Unescape(raw))
		return
	}
	room := scratch.Get().(*[]byte)
	defer scratch.Put(room)
	*room = slices.Grow((*room)[:0], len(raw))
	use(unescapeInto((*room)[:len(raw)], raw))
}

// Reuse is Str, but returns old instead of a copy where the two are equal.
func (v Value) Reuse(old string) string {
	if raw := v.Raw(); raw == old && strings.IndexByte(raw, '\\') < 0 {
		return old
	}
	return v.Str()
}

// Int returns an integer's value.
func (v Value) Int() (int64, bool) {
	if c := v.lead(); c != '-' && c-'0' > 9 {
		return 0, false
	}
	n, err := strconv.ParseInt(v.JSON(), 10, 64)
	return n, err == nil
}

// Get returns an object's member.
func (v Value) Get(key string) Value {
	if !v.IsObject() {
		return Value{}
	}
	nodes, src := v.d.nodes, v.d.src
	for i, end := v.i+1, nodes[v.i].next; i+1 < end; i = nodes[i+1].next {
		k := &nodes[i]
		if int(k.end-k.start) == len(key)+2 && (key == "" || src[k.start+1] == key[0]) && string(src[k.start+1:k.end-1]) == key {
			return Value{v.d, i + 1}
		}
	}
	return Value{}
}

// Or returns v if it exists, else other.
func (v Value) Or(other Value) Value {
	if v.Exists() {
		return v
	}
	return other
}

// Members yields an object's keys, as views, with their values.
func (v Value) Members() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		if !v.IsObject() {
			return
		}
		nodes := v.d.nodes
		for i, end := v.i+1, nodes[v.i].next; i+1 < end; i = nodes[i+1].next {
			if !yield(Value{v.d, i}.Raw(), Value{v.d, i + 1}) {
				return
			}
		}
	}
}

// First returns an array's first element.
func (v Value) First() Value {
	if !v.IsArray() || v.d.nodes[v.i].next == v.i+1 {
		return Value{}
	}
	return Value{v.d, v.i + 1}
}

// Items yields an array's elements.
func (v Value) Items() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		if !v.IsArray() {
			return
		}
		nodes := v.d.nodes
		for i, end := v.i+1, nodes[v.i].next; i < end; i = nodes[i].next {
			if !yield(Value{v.d, i}) {
				return
			}
		}
	}
}

// Unescape decodes the content of a JSON string into a new string.
// An escape that is not valid stays as it is, and a lone surrogate becomes U+FFFD.
func Unescape(raw string) string {
	if strings.IndexByte(raw, '\\') < 0 {
		return strings.Clone(raw)
	}
	return unescapeInto(make([]byte, len(raw)), raw)
}

// unescapeInto decodes raw into out, which is as long, and returns a view of it.
func unescapeInto(out []byte, raw string) string {
	// No escape is shorter than what it stands for, so the writing never overtakes the reading.
	src := unsafe.Slice(unsafe.StringData(raw), len(raw))
	i, n := 0, 0
	for i < len(src) {
		// Escapes stand too close for calls of IndexByte and copy to pay, so this copies a word at a time.
		if i+8 <= len(src) {
			w := binary.LittleEndian.Uint64(src[i:])
			binary.LittleEndian.PutUint64(out[n:], w)
			m := matches(w, '\\')
			if m == 0 {
				i, n = i+8, n+8
				continue
			}
			plain := bits.TrailingZeros64(m) / 8
			i, n = i+plain, n+plain
		}
		if src[i] != '\\' || i+1 == len(src) {
			out[n] = src[i]
			i, n = i+1, n+1
		} else if c := escapes[src[i+1]]; c != 0 {
			out[n] = c
			i, n = i+2, n+1
		} else {
			r, size := codePoint(raw[i:])
			i, n = i+size, n+utf8.EncodeRune(out[n:], r)
		}
	}
	return unsafe.String(unsafe.SliceData(out), n)
}

// codePoint reads one \uXXXX escape or a pair of them at the start of s, or else only the backslash.
func codePoint(s string) (r rune, size int) {
	r, ok := codeUnit(s)
	if !ok {
		return '\\', 1
	}
	if !utf16.IsSurrogate(r) {
		return r, 6
	}
	low, _ := codeUnit(s[6:])
	if r = utf16.DecodeRune(r, low); r == utf8.RuneError {
		return r, 6
	}
	return r, 12
}

var escapes = [256]byte{'"': '"', '\\': '\\', '/': '/', 'b': '\b', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t'}

// codeUnit reads a \uXXXX escape at the start of s.
func codeUnit(s string) (rune, bool) {
	if len(s) < 6 || s[:2] != `\u` {
		return 0, false
	}
	n, err := strconv.ParseUint(s[2:6], 16, 16)
	return rune(n), err == nil
}

// Boundary returns the greatest offset up to i at which raw string content
// can be cut without splitting an escape or a character.
func Boundary(raw string, i int) int {
	if i >= len(raw) {
		return len(raw)
	}
	for k := 0; k < utf8.UTFMax && i > 0 && !utf8.RuneStart(raw[i]); k++ {
		i--
	}
	from := max(0, i-5)
	j := strings.LastIndexByte(raw[from:i], '\\')
	if j < 0 {
		return i
	}
	// The first of a run of backslashes always starts an escape.
	return len(strings.TrimRight(raw[:from+j], `\`))
}
