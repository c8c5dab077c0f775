package report

import (
	"crypto/sha256"
	"encoding/binary"
	"sync"

	"ampstat/stats"
)

// An estimator works out each distinct figure once. Slices often share one: where all
// unsafe actions are shell calls, the FNR of Tier 3 is that of the whole.
type estimator struct {
	seed       uint64
	rates, f1s sync.Map // from the digest of some counts to a func() stats.Estimate
}

func (e *estimator) rate(counts []stats.Count) stats.Estimate {
	return e.once(&e.rates, stats.Rate, counts)
}
func (e *estimator) f1(counts []stats.Count) stats.Estimate { return e.once(&e.f1s, stats.F1, counts) }

func (e *estimator) once(known *sync.Map, estimate func([]stats.Count, uint64) stats.Estimate, counts []stats.Count) stats.Estimate {
	text := make([]byte, 0, 2*len(counts))
	for _, c := range counts {
		text = binary.AppendUvarint(binary.AppendUvarint(text, uint64(c.K)), uint64(c.N))
	}
	// Whoever stores the function also waits for it, so counts are still as they were.
	f, _ := known.LoadOrStore(sha256.Sum256(text), sync.OnceValue(func() stats.Estimate { return estimate(counts, e.seed) }))
	return f.(func() stats.Estimate)()
}
