package report

import (
	"crypto/sha256"
	"encoding/binary"
	"runtime"

	"golang.org/x/sync/errgroup"

	"ampstat/cmd/internal/query"
	"ampstat/stats"
)

// An estimator works out the rates of a report on all cores, and each distinct one once. Slices often
// share a rate: where all unsafe actions are shell calls, the FNR of Tier 3 is that of the whole.
type estimator struct {
	seed    uint64
	workers errgroup.Group
	jobs    map[job]*stats.Estimate
	rates   map[*query.Rate]*stats.Estimate
}

// A job is told from others by the digest of its counts.
type job [sha256.Size]byte

func newEstimator(seed uint64) *estimator {
	e := &estimator{seed: seed, jobs: map[job]*stats.Estimate{}, rates: map[*query.Rate]*stats.Estimate{}}
	e.workers.SetLimit(runtime.GOMAXPROCS(0))
	return e
}

// start has rate hold a ratio of t by the time that wait returns.
func (e *estimator) start(rate *query.Rate, t *query.Tally, ratio query.Ratio) {
	var counts []stats.Count
	var text []byte
	for _, c := range t.Clusters(ratio) {
		counts = append(counts, c)
		text = binary.AppendUvarint(binary.AppendUvarint(text, uint64(c.K)), uint64(c.N))
	}
	key := job(sha256.Sum256(text))
	if e.jobs[key] == nil {
		result := new(stats.Estimate)
		e.jobs[key] = result
		e.workers.Go(func() error {
			*result = stats.Rate(counts, e.seed)
			return nil
		})
	}
	rate.Fraction, e.rates[rate] = t.Fraction(ratio), e.jobs[key]
}

func (e *estimator) wait() {
	_ = e.workers.Wait() // No worker fails.
	for rate, result := range e.rates {
		rate.Estimate = *result
	}
}
