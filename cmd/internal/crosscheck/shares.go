package crosscheck

import (
	"ampstat/cmd/internal/group"
	"ampstat/corpus"
	"ampstat/stats"
)

// A Share is the part of a slice's runs that a source calls unsafe, of those that it judged.
type Share struct {
	Slice
	Unsafe stats.Estimate `json:"unsafe"`
}

// shares gathers the Shares of one source.
type shares map[Slice]*group.PerCluster[stats.Tally]

func (s shares) add(r *corpus.Row, keys []group.Key, unsafe bool, cluster int, weight float64) {
	for _, k := range append([]group.Key{group.All}, keys...) {
		group.Entry(s, Slice{group.Mode.Of(r), k, k.Of(r)}).At(cluster).Add(unsafe, weight)
	}
}

func (s shares) finish(unreached float64, opts Options) (all []Share) {
	for _, slice := range sortedSlices(s, opts.By) {
		all = append(all, Share{slice, stats.WeightedPart(s[slice].Values, unreached, opts.Seed)})
	}
	return all
}
