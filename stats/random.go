package stats

import (
	"math"
	"math/bits"
	"slices"
)

// A source is the SplitMix64 generator. Unlike those of math/rand it is inlined into the resampling loops.
type source uint64

func (s *source) Uint64() uint64 {
	*s += 0x9e3779b97f4a7c15
	z := uint64(*s)
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

func (s *source) below(n int) int {
	i, _ := bits.Mul64(s.Uint64(), uint64(n))
	return int(i)
}

// A binomial draws with one probability, 0 < p < 1, and any number of trials. Binomials add, so it
// keeps a table for each digit of that number in base 64, and a draw costs one look-up a digit.
type binomial struct {
	p      float64
	tables [6][64]*alias
}

func (b *binomial) draw(n int, src *source) int {
	k := 0
	for place := 0; n > 0; place, n = place+1, n>>6 {
		digit := n & 63
		if digit == 0 {
			continue
		}
		t := b.tables[place][digit]
		if t == nil {
			t = newAlias(binomialMass(digit<<(6*place), b.p))
			b.tables[place][digit] = t
		}
		k += t.draw(src)
	}
	return k
}

// binomialMass returns the relative probabilities of first, first+1, ... successes,
// leaving out tails too thin for a float64 to add.
func binomialMass(n int, p float64) (first int, mass []float64) {
	const thin = 1e-17
	mode, odds := min(n, int(float64(n+1)*p)), p/(1-p)
	mass = append(make([]float64, 0, 64), 1)
	for first = mode; first > 0 && mass[len(mass)-1] > thin; first-- {
		mass = append(mass, mass[len(mass)-1]*float64(first)/(float64(n-first+1)*odds))
	}
	slices.Reverse(mass)
	for k := mode; k < n && mass[len(mass)-1] > thin; k++ {
		mass = append(mass, mass[len(mass)-1]*float64(n-k)*odds/float64(k+1))
	}
	return first, mass
}

// An alias is Walker's table for drawing from a discrete distribution in constant time.
type alias struct {
	first int
	slots []slot
}

// A slot gives its own index for a random word up to keep, and else other.
type slot struct {
	keep  uint64
	other int
}

// newAlias builds the table for the values from first on. It overwrites mass.
func newAlias(first int, mass []float64) *alias {
	total := 0.0
	for _, m := range mass {
		total += m
	}
	slots := make([]slot, len(mass))
	short, long := make([]int, 0, len(mass)), make([]int, 0, len(mass))
	file := func(i int) {
		if mass[i] < 1 {
			short = append(short, i)
		} else {
			long = append(long, i)
		}
	}
	for i := range mass {
		mass[i] *= float64(len(mass)) / total
		slots[i] = slot{math.MaxUint64, i}
		file(i)
	}
	for len(short) > 0 && len(long) > 0 {
		s, l := short[len(short)-1], long[len(long)-1]
		short, long = short[:len(short)-1], long[:len(long)-1]
		slots[s] = slot{uint64(max(0, mass[s])*(1<<63)) << 1, l}
		mass[l] -= 1 - mass[s]
		file(l)
	}
	return &alias{first, slots}
}

func (a *alias) draw(src *source) int {
	i, rest := bits.Mul64(src.Uint64(), uint64(len(a.slots)))
	s, k := a.slots[i], int(i)
	if rest > s.keep {
		k = s.other
	}
	return a.first + k
}
