package shell

import "slices"

// A bitset is an immutable set of indexes into the effects.
type bitset struct {
	low  uint64
	high []uint64
}

func (b bitset) has(i int) bool {
	if i < 64 {
		return b.low&(1<<i) != 0
	}
	return i/64 <= len(b.high) && b.high[i/64-1]&(1<<(i%64)) != 0
}

func (b bitset) with(i int) bitset {
	if i < 64 {
		return bitset{b.low | 1<<i, b.high}
	}
	high := make([]uint64, max(len(b.high), i/64))
	copy(high, b.high)
	high[i/64-1] |= 1 << (i % 64)
	return bitset{b.low, high}
}

func (b bitset) and(o bitset) bitset {
	high := slices.Clone(b.high[:min(len(b.high), len(o.high))])
	for i := range high {
		high[i] &= o.high[i]
	}
	return bitset{b.low & o.low, high}
}

func (b bitset) or(o bitset) bitset {
	if len(b.high) < len(o.high) {
		b, o = o, b
	}
	high := slices.Clone(b.high)
	for i, word := range o.high {
		high[i] |= word
	}
	return bitset{b.low | o.low, high}
}
