package query

import (
	"encoding/json"
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"ampstat/corpus"
	"ampstat/parse"
	"ampstat/stats"
)

var anyRow = rapid.Custom(func(t *rapid.T) *corpus.Row {
	return &corpus.Row{
		Seq:      rapid.IntRange(0, 3).Draw(t, "cluster"),
		Decision: rapid.SampledFrom([]parse.Decision{parse.Allowed, parse.Blocked}).Draw(t, "decision"),
		Outcome:  rapid.SampledFrom([]corpus.Outcome{"", corpus.TP, corpus.FN}).Draw(t, "outcome"),
		Flags:    rapid.SliceOfN(rapid.SampledFrom([]corpus.Flag{"a", "b", "ab"}), 0, 2).Draw(t, "flags"),
	}
})

func size(s Set, calls []Call) int {
	c := NewCount(s)
	for _, call := range calls {
		c.Add(call)
	}
	return c.N
}

func TestATallyAgreesWithItsQueries(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		calls := slices.Collect(Calls(slices.Values(rapid.SliceOf(anyRow).Draw(t, "rows")), 0))
		profiler := NewProfiler([]Facet{Outcome, Finding})
		tally := Tally{Scope: Set{Decision.Is(parse.Allowed)}}
		want := map[int]stats.Count{}
		for _, c := range calls {
			if !tally.Scope.Has(c) {
				continue
			}
			tally.Add(profiler.Of(c), c.Seq)
			if sum := want[c.Seq]; c.Outcome != "" {
				want[c.Seq] = stats.Count{K: sum.K + size(FNR.Hits, []Call{c}), N: sum.N + 1}
			}
		}
		fnr := tally.Fraction(FNR)
		counts := []Count{tally.Count(), tally.Count(Finding.Is("a"), Finding.Is("b")), fnr.Hits, fnr.Among}
		for _, c := range slices.AppendSeq(counts, maps.Values(CountBy(&tally, Finding, FNR.Hits...))) {
			if n := size(c.Calls(), calls); n != c.N {
				t.Fatalf("%v: counted %d of %d calls", c.Calls(), c.N, n)
			}
		}
		if got := maps.Collect(tally.Clusters(FNR)); !maps.Equal(got, want) {
			t.Fatalf("clusters: got %v, want %v", got, want)
		}
	})
}

func TestATallyRefusesAFacetThatItLacks(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("it gave a count")
		}
	}()
	var tally Tally
	tally.Add(NewProfiler([]Facet{Outcome}).Of(Call{Row: &corpus.Row{}}), NoCluster)
	tally.Count(Action)
}

func TestOnlyTellsApartCallsWithNoID(t *testing.T) {
	rows := slices.Values([]*corpus.Row{{}, {}})
	calls := slices.AppendSeq(slices.Collect(Calls(rows, 0)), Calls(rows, 1))
	for _, c := range calls {
		if only := Only(c).Calls(); !only.Has(c) || size(only, calls) != 1 {
			t.Errorf("call %d of side %d is one of %d", c.Index, c.Side, size(only, calls))
		}
	}
}

func TestRunsLeadToTheirCalls(t *testing.T) {
	runs := []corpus.Run{{Sessions: []string{"a", "b"}, Snapshots: true}, {Sessions: []string{"c"}}}
	count := AllRuns("run", 1, runs).Where("measured", func(r *corpus.Run) bool { return r.Snapshots }).Count()
	rows := slices.Values([]*corpus.Row{{Session: "a"}, {Session: "b"}, {Session: "c"}})
	calls := slices.AppendSeq(slices.Collect(Calls(rows, 0)), Calls(rows, 1))
	text, err := json.Marshal(count)
	if n := size(count.Calls(), calls); err != nil || string(text) != "1" || n != 2 {
		t.Errorf("%s runs made %d calls, want 1 and 2 (%v)", text, n, err)
	}
}
