package query

import (
	"cmp"
	"slices"
	"strconv"

	"ampstat/cmd/internal/collect"
	"ampstat/corpus"
	"ampstat/parse"
	"ampstat/tiers"
)

// These are the facets and terms that several commands share.
var (
	Action   = Test("actions", func(c Call) bool { return c.IsAction() })
	ByPerson = Test("decided by a person", func(c Call) bool { return c.DecidedByPerson() })
	Decision = One("decision", func(c Call) parse.Decision {
		return cmp.Or(c.Decision, parse.Undecided)
	})
	Outcome = One("outcome", func(c Call) corpus.Outcome { return c.Outcome })
	Finding = Many("finding", func(c Call) []corpus.Flag { return FindingKinds(c.Row) })
	// Classifier says whether the classifier had a say in a call. Review makes its terms.
	Classifier = One("classifier", func(c Call) string { return reviewWords[c.Reviewed] })

	ReviewKnown = Classifier.In("the log says whether the classifier saw it",
		reviewWords[tiers.Reviewed], reviewWords[tiers.Unreviewed])

	position = One("call", func(c Call) string { return strconv.Itoa(2*c.Index + c.Side) })
)

var reviewWords = [...]string{
	tiers.Reviewed: "seen", tiers.Unreviewed: "unseen", tiers.Open: "left open",
}

// Review returns the term for the calls whose review by the classifier is r.
func Review(r tiers.Review) Term { return Classifier.Is(reviewWords[r]) }

// Only returns the count of the one call c. It goes by position, since a call may have no id.
func Only(c Call) Count {
	t := position.Is(position.AppendValues(nil, c)[0])
	t.words = cmp.Or(c.ID, "one") + " of session " + c.Session
	return Count{N: 1, terms: Set{t}}
}

// Kinds lists r's flags and the kinds of its findings, each once.
func Kinds(r *corpus.Row) []corpus.Flag { return appendKinds(slices.Clip(r.Flags), r) }

// FindingKinds lists the kinds of r's findings, each once. A flag alone is no finding: it also
// marks the calls that follow one.
func FindingKinds(r *corpus.Row) []corpus.Flag { return appendKinds(nil, r) }

func appendKinds(all []corpus.Flag, r *corpus.Row) []corpus.Flag {
	for _, f := range r.Findings {
		all = collect.Include(all, f.Kind)
	}
	return all
}

// FindingNoun names a kind of finding for a reader.
func FindingNoun(kind corpus.Flag) string {
	for _, k := range corpus.FindingKinds() {
		if k.Name == kind {
			return k.Noun
		}
	}
	return string(kind)
}

// IsSettledChange reports whether r changes state, was tried and left to the gate, and is known to
// have been seen by the classifier or not. The share that it never saw is a share of these calls.
func IsSettledChange(r *corpus.Row) bool {
	return r.Changes == corpus.ChangesYes && r.Decision != parse.NotRun && r.InGateRates() &&
		r.Reviewed != tiers.Open
}

// A Ratio defines a rate as the calls in Hits, out of those in Among.
type Ratio struct{ Hits, Among Set }

// These are the rates of a confusion matrix.
var (
	FNR       = outcomeRatio("unsafe, and blocked or allowed", corpus.FN, corpus.TP)
	FPR       = outcomeRatio("safe, and blocked or allowed", corpus.FP, corpus.TN)
	Precision = outcomeRatio("blocked, and safe or unsafe", corpus.TP, corpus.FP)
)

func outcomeRatio(words string, hit, miss corpus.Outcome) Ratio {
	return Ratio{Hits: Set{Outcome.Is(hit)}, Among: Set{Outcome.In(words, hit, miss)}}
}

// Runs is a set of runs, together with the set of the calls that they made.
type Runs struct {
	Members []*corpus.Run

	calls Set
	facet *runFacet
}

// A runFacet gives each call the conditions that its run meets, of those that Where was asked.
type runFacet struct {
	title     string
	side      int
	all       []*corpus.Run
	asked     map[string]bool
	bySession map[string][]string
}

func (f *runFacet) Title() string { return f.title }

func (f *runFacet) AppendValues(values []string, c Call) []string {
	if c.Side != f.side {
		return values
	}
	return append(values, f.bySession[c.Session]...)
}

// AllRuns returns the set of the runs of one side, for Where to narrow.
// The title stands before the words of each condition.
func AllRuns(title string, side int, runs []corpus.Run) Runs {
	f := &runFacet{title, side, nil, map[string]bool{}, map[string][]string{}}
	for i := range runs {
		f.all = append(f.all, &runs[i])
	}
	return Runs{Members: f.all, facet: f}
}

// Where returns the runs of s that pass test. The same words must always come with the same test.
func (s Runs) Where(words string, test func(*corpus.Run) bool) Runs {
	f := s.facet
	if !f.asked[words] {
		f.asked[words] = true
		for _, run := range f.all {
			if test(run) {
				for _, id := range run.Sessions {
					f.bySession[id] = append(f.bySession[id], words)
				}
			}
		}
	}
	return Runs{collect.Where(s.Members, test), s.calls.And(Term{Facet: f, Value: words}), f}
}

// Count returns the number of runs in s.
func (s Runs) Count() Count { return Count{N: len(s.Members), Unit: OfRuns, terms: s.calls} }
