package shell

import "math/big"

// A bitset is an immutable set of indexes into the effects. The zero value is empty.
type bitset struct{ bits big.Int }

func (b bitset) has(i int) bool      { return b.bits.Bit(i) == 1 }
func (b bitset) with(i int) bitset   { return bitset{*new(big.Int).SetBit(&b.bits, i, 1)} }
func (b bitset) and(o bitset) bitset { return bitset{*new(big.Int).And(&b.bits, &o.bits)} }
func (b bitset) or(o bitset) bitset  { return bitset{*new(big.Int).Or(&b.bits, &o.bits)} }
