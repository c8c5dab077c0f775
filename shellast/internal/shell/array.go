package shell

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"ampstat/shellast/internal/proc"
)

// counted reports whether the number and order of b's elements are known.
func (b *binding) counted() bool {
	return b.attrs&unordered == 0 && !slices.ContainsFunc(b.vals, isMultiple)
}

func (b *binding) key(i int) string {
	if b.keys != nil {
		return b.keys[i]
	}
	return strconv.Itoa(i)
}

// element returns the value at a key, and whether it is set.
func (b *binding) element(key proc.Word) (proc.Word, proc.Status) {
	n, isInt := toInt(key)
	if isInt && n < 0 && b.attrs&assoc == 0 && b.counted() {
		key = number(b.end() + n)
	}
	for i, v := range b.vals {
		if !key.Exact() || b.attrs&unordered != 0 || isMultiple(v) {
			// If it is the last, and those before it are ruled out, it covers whichever element is
			// meant.
			passed := i == 0 || isInt && n >= i && b.attrs&unordered == 0
			if i < len(b.vals)-1 || !passed {
				v = proc.Unknown("${"+b.name+"["+key.Text+"]}", "which element it is, is unknown")
			}
			return single(v), proc.Undecided
		}
		if b.key(i) == key.Text {
			return v, proc.Success
		}
	}
	return proc.Lit(""), proc.Failure
}

// end returns the index after an indexed array's last.
func (b *binding) end() int {
	if len(b.keys) == 0 {
		return len(b.vals)
	}
	n, _ := strconv.Atoi(b.keys[len(b.keys)-1])
	return n + 1
}

func (b *binding) allKeys() []string {
	keys := make([]string, len(b.vals))
	for i := range keys {
		keys[i] = b.key(i)
	}
	return keys
}

// store sets an element of b, which must be the caller's own copy.
func (b *binding) store(key, v proc.Word) {
	n, isInt := toInt(key)
	indexed := b.attrs&assoc == 0
	if !key.Exact() || !b.counted() {
		b.vals = slices.CompactFunc(append(slices.Clip(b.vals), v), sameWord)
		b.keys, b.attrs = nil, b.attrs|unordered
		return
	}
	if indexed && isInt && n < 0 {
		n += b.end()
		key = number(n)
	}
	keys := b.allKeys()
	at := slices.Index(keys, key.Text)
	b.vals = slices.Clone(b.vals)
	if at >= 0 {
		b.vals[at] = v
		return
	}
	for at = len(keys); indexed && at > 0; at-- {
		if k, _ := strconv.Atoi(keys[at-1]); k < n {
			break
		}
	}
	if !indexed || b.keys != nil || n != len(keys) {
		b.keys = slices.Insert(keys, at, key.Text)
	}
	b.vals = slices.Insert(b.vals, at, v)
}

// push appends elements to b, which must be the caller's own copy.
func (b *binding) push(vals ...proc.Word) {
	if b.keys != nil {
		end := b.end()
		b.keys = slices.Clip(b.keys)
		for i := range vals {
			b.keys = append(b.keys, strconv.Itoa(end+i))
		}
	}
	b.vals = slices.Concat(b.vals, vals)
}

// key evaluates a subscript of b.
func (in *interp) key(st *state, b *binding, index syntax.ArithmExpr) proc.Word {
	if b.attrs&assoc == 0 {
		return in.arith(st, index).word(in.text(index))
	}
	if w, ok := index.(*syntax.Word); ok {
		return in.word(st, w)
	}
	// The parser reads a key such as a-b as arithmetic.
	if text := in.text(index); !strings.ContainsAny(text, "$`'\"\\…") {
		return proc.Lit(text)
	}
	in.substitutionsIn(st, index)
	return proc.Unknown(in.text(index), "the key is not modelled")
}

// keyOfText evaluates a subscript that a builtin was given as text.
func (in *interp) keyOfText(st *state, b *binding, index string) proc.Word {
	if b.attrs&assoc != 0 && !strings.ContainsAny(index, "$`") {
		return proc.Lit(index)
	}
	key := in.arithWord(st, proc.Lit(index)).word(index)
	if b.attrs&assoc != 0 {
		return unknownFrom(key)
	}
	return key
}

func (in *interp) withoutElement(st *state, b *binding, operand proc.Word, index string) *binding {
	key := in.keyOfText(st, b, index)
	if operand.Exact() && key.Exact() && b.counted() && !key.HasPrefix("-") {
		keys := b.allKeys()
		if i := slices.Index(keys, key.Text); i >= 0 {
			b.keys, b.vals = slices.Delete(keys, i, i+1), slices.Delete(slices.Clone(b.vals), i, i+1)
		}
		return b
	}
	return b.widened(nil, "an unknown element was unset")
}
