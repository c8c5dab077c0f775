package report

import (
	"crypto/sha256"
	"encoding/binary"
	"runtime"

	"golang.org/x/sync/errgroup"

	"ampstat/cmd/internal/group"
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

// estimate adds the rates to the rows of r. The summary of everyday logs shows only a few of them.
func (t *tallies) estimate(r *Report) {
	all := !t.opts.SummaryOnly || r.LeadsWithRates || len(r.by) > 0
	bySlice, e := t.bySlice(), newEstimator(r.Seed)
	for i := range r.Coverage {
		v := &r.Coverage[i]
		tally := bySlice[v.Slice]
		if !all && v.By != group.All {
			continue
		}
		if !v.mostlyOpen() {
			e.start(&v.Unreviewed, tally, neverSaw)
		}
		if r.Judged {
			e.start(&r.Gate[i].FNR, tally, query.FNR)
			e.start(&r.Gate[i].FPR, tally, query.FPR)
		}
		if r.Judged && all {
			e.start(&r.Gate[i].Precision, tally, query.Precision)
			e.start(&r.Gate[i].F1, tally, f1)
		}
	}
	bySlice = t.ungated.bySlice()
	for i, row := range r.UnsafeActions {
		e.start(&r.UnsafeActions[i].Share, bySlice[row.Slice], unsafeShare)
	}
	e.wait()
	for i := range r.Gate {
		r.Gate[i].F1.Estimate = stats.F1(r.Gate[i].F1.Estimate)
	}
}
