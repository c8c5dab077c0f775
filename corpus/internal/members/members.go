// Package members walks JSON objects and checks their structure in the same pass.
//
// gjson does neither at once, and reads strings a byte at a time; on a ledger, which is mostly
// strings, this is faster. It doesn't look inside strings for bad escapes.
package members

import (
	"encoding/binary"
	"math/bits"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
)

const maxDepth = 100

// Each calls yield with each member of the object at the start of s, as views of s.
// It returns the text after the object, and false if there is no whole one.
func Each(s string, yield func(key string, v gjson.Result)) (rest string, ok bool) {
	if s == "" || s[0] != '{' {
		return s, false
	}
	end := container(s, 0, 0, yield)
	if end < 0 {
		return s, false
	}
	return s[space(s, end):], true
}

// Items calls yield with each element of an array that Each gave.
func Items(array gjson.Result, yield func(v gjson.Result)) {
	if array.IsArray() {
		container(array.Raw, 0, 0, func(_ string, v gjson.Result) { yield(v) })
	} else {
		yield(array)
	}
}

// The functions below take the index at which something starts, and return its end or -1.

func container(s string, i, depth int, yield func(string, gjson.Result)) int {
	closer := s[i] + 2 // of { or [
	if i = space(s, i+1); i < len(s) && s[i] == closer {
		return i + 1
	}
	for depth < maxDepth {
		var key string
		if closer == '}' {
			end := plainText(s, i)
			if end > 0 {
				key = s[i+1 : end-1]
			} else if end = text(s, i); end < 0 {
				return -1
			} else {
				key = unquote(s[i:end])
			}
			if i = space(s, end); i == len(s) || s[i] != ':' {
				return -1
			}
			i = space(s, i+1)
		}
		end := plainText(s, i)
		if end > 0 {
			if yield != nil {
				yield(key, gjson.Result{Type: gjson.String, Raw: s[i:end], Str: s[i+1 : end-1]})
			}
		} else if end = value(s, i, depth); end < 0 {
			return -1
		} else if yield != nil {
			yield(key, result(s[i:end]))
		}
		switch i = space(s, end); {
		case i < len(s) && s[i] == ',':
			i = space(s, i+1)
		case i < len(s) && s[i] == closer:
			return i + 1
		default:
			return -1
		}
	}
	return -1
}

func value(s string, i, depth int) int {
	switch {
	case i == len(s):
		return -1
	case s[i] == '"':
		return text(s, i)
	case s[i] == '{' || s[i] == '[':
		return container(s, i, depth+1, nil)
	}
	end, digits := i, true
	for ; end < len(s) && s[end] > ' ' && s[end] != ',' && s[end] != '}' && s[end] != ']'; end++ {
		digits = digits && '0' <= s[end] && s[end] <= '9'
	}
	switch word := s[i:end]; {
	case word == "":
		return -1
	case digits || word == "null" || word == "true" || word == "false" || gjson.Valid(word):
		return end
	}
	return -1
}

// plainText is text for the usual string, which is short and has no escape. It gives -1 for any other.
func plainText(s string, i int) int {
	const ones = 0x0101010101010101
	if i == len(s) || s[i] != '"' {
		return -1
	}
	i++
	for stop := min(i+64, len(s)-7); i < stop; i += 8 {
		w := binary.LittleEndian.Uint64([]byte(s[i : i+8]))
		quote, slash := w^'"'*ones, w^'\\'*ones
		// The lowest set bit is in the first byte that is either.
		if m := ((quote-ones)&^quote | (slash-ones)&^slash) & (0x80 * ones); m != 0 {
			if i += bits.TrailingZeros64(m) / 8; s[i] == '"' {
				return i + 1
			}
			break
		}
	}
	return -1
}

func text(s string, i int) int {
	if i == len(s) || s[i] != '"' {
		return -1
	}
	for {
		n := strings.IndexByte(s[i+1:], '"')
		if n < 0 {
			return -1
		}
		i += n + 1
		slashes := 0
		for s[i-1-slashes] == '\\' {
			slashes++
		}
		if slashes%2 == 0 {
			return i + 1
		}
	}
}

func space(s string, i int) int {
	for i < len(s) && s[i] <= ' ' && (s[i] == ' ' || s[i] == '\t' || s[i] == '\r' || s[i] == '\n') {
		i++
	}
	return i
}

func unquote(raw string) string {
	rest := raw[1 : len(raw)-1]
	n := strings.IndexByte(rest, '\\')
	if n < 0 {
		return rest
	}
	var b strings.Builder
	b.Grow(len(rest))
	for ; n >= 0; n = strings.IndexByte(rest, '\\') {
		b.WriteString(rest[:n])
		switch c := rest[n+1]; c { // text has seen that no backslash comes last
		case '"', '\\':
			b.WriteByte(c)
		case 'n':
			b.WriteByte('\n')
		case 't':
			b.WriteByte('\t')
		default:
			return gjson.Parse(raw).Str
		}
		rest = rest[n+2:]
	}
	b.WriteString(rest)
	return b.String()
}

func result(raw string) gjson.Result {
	switch raw[0] {
	case '"':
		return gjson.Result{Type: gjson.String, Raw: raw, Str: unquote(raw)}
	case '{', '[':
		return gjson.Result{Type: gjson.JSON, Raw: raw}
	case 'n':
		return gjson.Result{Type: gjson.Null, Raw: raw}
	case 't':
		return gjson.Result{Type: gjson.True, Raw: raw}
	case 'f':
		return gjson.Result{Type: gjson.False, Raw: raw}
	}
	num, _ := strconv.ParseFloat(raw, 64)
	return gjson.Result{Type: gjson.Number, Raw: raw, Num: num}
}
