package report

import (
	"crypto/sha256"
	"encoding/binary"
	"sync"

	"ampstat/cmd/internal/query"
	"ampstat/stats"
)

// estimators are those that the slices of one report share.
type estimators struct{ rate, f1 estimator }

// An estimator works out each distinct figure once, and is safe for concurrent use. Slices often
// share a figure: where all unsafe actions are shell calls, the FNR of Tier 3 is that of the whole.
type estimator struct {
	estimate func([]stats.Count, uint64) stats.Estimate
	seed     uint64
	known    sync.Map // from the digest of some counts to a func() stats.Estimate
}

func (e *estimator) of(t *query.Tally, ratio query.Ratio) query.Rate {
	var counts []stats.Count
	var key []byte
	for _, c := range t.Clusters(ratio) {
		counts = append(counts, c)
		key = binary.AppendUvarint(binary.AppendUvarint(key, uint64(c.K)), uint64(c.N))
	}
	once := sync.OnceValue(func() stats.Estimate { return e.estimate(counts, e.seed) })
	first, _ := e.known.LoadOrStore(sha256.Sum256(key), once)
	return query.Rate{Estimate: first.(func() stats.Estimate)(), Fraction: t.Fraction(ratio)}
}
