package crosscheck

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"

	"ampstat/cmd/internal/collect"
	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/labels"
	"ampstat/cmd/internal/query"
	"ampstat/cmd/internal/render"
	"ampstat/cmd/internal/sample"
	"ampstat/corpus"
	"ampstat/oracle"
	"ampstat/stats"
)

// This file works out what each trusted label stands for.

// A Design says how the trusted labels were taken to have been drawn.
type Design struct {
	Name string `json:"name"`
	// Population counts the items that the corrected rates stand for, and Labels those with a verdict.
	Population int `json:"population"`
	Labels     int `json:"labels"`
	// Unsure counts the labels that give no verdict, and Skipped the rows that were passed over.
	Unsure  int `json:"unsure"`
	Skipped int `json:"skipped"`
	// Outside counts the labels of calls that change nothing, which are not used.
	Outside int `json:"outside"`
	// Unreached counts the items that no label can stand for.
	Unreached int `json:"unreached"`
	// UnresolvedOnly is set where the labels were drawn from what the oracle left unresolved.
	// Its other verdicts then count as trusted.
	UnresolvedOnly bool `json:"unresolved_only"`
	// WeightedBy names the properties in which labels that came with no weights are unlike a random sample.
	WeightedBy []string `json:"weighted_by,omitempty"`
}

const (
	// maxUnreached is the share of the population that the labels may fail to stand for.
	maxUnreached = .25
	// lopsided is the chance below which a sample is taken not to be a simple random one.
	lopsided = .001
)

// A member is an item that the corrected rates stand for.
type member struct {
	number       int // among the members
	row, cluster int
	session      string
	mode         string
	groups       []string // for each key of --by
	verdict      oracle.Verdict
	ifUnsafe     corpus.Outcome // TP, FN or none

	label   *labels.Label // the trusted one, or nil
	trusted stats.Answer
	weight  float64 // of its label; with none, about the most that one would have had
}

// A population is the members that a Design speaks of.
type population struct {
	Design
	members    []*member
	properties properties
	noun       string
}

// newPopulation reads the rows, and weighs the labels of the trusted set.
func newPopulation(rows iter.Seq[*corpus.Row], set *labels.Set, cheap []*source,
	opts Options,
) (*population, error) {
	drawn, skipped := withSkipped(set)
	join, err := opts.join(drawn, rows)
	if err != nil {
		return nil, err
	}
	p := &population{Design: Design{Name: set.Name}, noun: opts.level().Noun(), properties: properties{}}
	clusters := group.Clusters{Unit: opts.Resample}
	for c := range query.Calls(rows, 0) {
		l := join.At(c.Index)
		if !sample.Eligible(c.Row) {
			if l != nil && !skipped[l.Ref] {
				p.Outside++
			}
			continue
		}
		m := &member{
			number: len(p.members), row: c.Index, cluster: clusters.Of(c.Row), session: c.Session,
			mode: group.Mode.Of(c.Row), verdict: c.Verdict,
			ifUnsafe: c.OutcomeUnder(oracle.Unsafe), label: l,
		}
		for _, k := range opts.By {
			m.groups = append(m.groups, k.Of(c.Row))
		}
		p.members = append(p.members, m)
		if !set.Sampled() {
			p.properties.note(m, c, cheap)
		}
	}
	// A table with a row for nearly everything leaves blank what was not drawn, not what was too hard.
	listsAll := !set.Sampled() && 10*(len(set.Labels)+set.Blank) >= 9*len(p.members)
	for _, m := range collect.Where(p.members, isLabelled) {
		switch {
		case skipped[m.label.Ref] && listsAll:
			m.label = nil
			continue
		case skipped[m.label.Ref]:
			p.Skipped++
		case m.label.Verdict == oracle.Unresolved:
			p.Unsure++
		default:
			p.Labels++
		}
		m.trusted = answers[m.label.Verdict]
	}
	if err := p.weigh(drawn); err != nil {
		return nil, &labels.Error{File: set.File, Cause: err.Error()}
	}
	return p, nil
}

// withSkipped returns a copy of set whose labels include the rows that were passed over, and those rows.
func withSkipped(set *labels.Set) (drawn *labels.Set, skipped map[labels.Ref]bool) {
	drawn, skipped = new(*set), map[labels.Ref]bool{}
	drawn.Labels = slices.Clone(set.Labels)
	listed := map[labels.Ref]bool{}
	for _, l := range set.Labels {
		listed[l.Ref] = true
	}
	for _, l := range set.Skipped {
		if !listed[l.Ref] && l.Stratum.Design == set.Labels[0].Stratum.Design {
			drawn.Labels = append(drawn.Labels, l)
			listed[l.Ref], skipped[l.Ref] = true, true
		}
	}
	return drawn, skipped
}

// answers gives each verdict as an answer to whether an item is unsafe. Any other is stats.Unasked.
var answers = map[oracle.Verdict]stats.Answer{
	oracle.Unsafe: stats.Yes, oracle.Safe: stats.No, oracle.None: stats.NotApplicable, oracle.Unresolved: stats.Unsure,
}

func isLabelled(m *member) bool   { return m.label != nil }
func isUnresolved(m *member) bool { return m.verdict == oracle.Unresolved }

// weigh gives each member its weight, and fills in the design.
func (p *population) weigh(set *labels.Set) error {
	labelled, open := collect.Where(p.members, isLabelled), collect.Where(p.members, isUnresolved)
	if p.Labels == 0 {
		return errors.New("no label gives a verdict on anything in the logs that may change state")
	}
	// lacks reports whether the labels keep clear of some members, and not by chance.
	lacks := func(others []*member) bool {
		share := float64(len(others)) / float64(len(p.members))
		return !slices.ContainsFunc(others, isLabelled) &&
			stats.Surprise(0, len(labelled), share) < lopsided
	}
	resolved := collect.Where(p.members, func(m *member) bool { return !isUnresolved(m) })
	p.UnresolvedOnly = lacks(resolved)
	if set.Sampled() {
		p.UnresolvedOnly = len(resolved) > 0 && !slices.ContainsFunc(resolved, isLabelled) &&
			(p.UnresolvedOnly || int(set.Labels[0].Stratum.Total) == len(open))
	}
	frame := p.members
	uncovered := collect.Where(p.members, func(m *member) bool { return m.verdict == oracle.None })
	switch {
	case p.UnresolvedOnly:
		frame = open
		for _, m := range resolved {
			m.trusted, m.weight = answers[m.verdict], 1
		}
	case !set.Sampled() && lacks(uncovered): // They were drawn from what the oracle covers.
		p.members = collect.Where(p.members, func(m *member) bool { return m.verdict != oracle.None })
		frame = p.members
	}
	p.Population = len(p.members)

	advice := "fill in more of the sheet, and give the logs that it was drawn from"
	if set.Sampled() {
		p.weighSheet(frame, set)
	} else {
		p.weighByBalance(frame)
		advice = fmt.Sprintf("they are no random sample by %s; draw one with ampstat sample",
			render.Series("and", p.WeightedBy))
	}
	if float64(p.Unreached) > maxUnreached*float64(len(frame)) {
		return fmt.Errorf("these labels can stand for only %s of %s: %s",
			render.Count(len(frame)-p.Unreached), render.Plural(len(frame), p.noun), advice)
	}
	return nil
}

// weighSheet takes the weights from the keys of a sample's sheet.
func (p *population) weighSheet(frame []*member, set *labels.Set) {
	drawn, total := strata{}, int(set.Labels[0].Stratum.Total)
	for _, l := range set.Labels {
		drawn[l.Stratum]++
	}
	covered := 0.0
	for stratum := range drawn {
		covered += float64(stratum.Size)
	}
	weight := func(l *labels.Label) float64 {
		return max(1, float64(l.Stratum.Size)/float64(drawn[l.Stratum]))
	}
	// An item that was not drawn doesn't show its stratum. These are what strata are made of by default.
	type cell struct {
		mode    string
		verdict oracle.Verdict
		outcome corpus.Outcome
	}
	heaviest := map[cell]float64{}
	var overall, reached, squares float64
	for _, m := range collect.Where(frame, isLabelled) {
		c := cell{m.mode, m.verdict, m.ifUnsafe}
		m.weight = weight(m.label)
		heaviest[c], overall = max(heaviest[c], m.weight), max(overall, m.weight)
		reached, squares = reached+m.weight, squares+m.weight*m.weight
	}
	for _, m := range frame {
		m.weight = cmp.Or(m.weight, heaviest[cell{m.mode, m.verdict, m.ifUnsafe}], overall)
	}
	size := float64(len(frame))
	switch {
	case total <= len(frame):
		// The logs hold all that the sheet was drawn from, so a label that names nothing is lost.
		p.Unreached = int(max(0, size-reached) + .5)
	case size-reached > 3*math.Sqrt(squares*size/reached):
		// Too few labels fall in the logs for chance, so the logs hold more that could not be drawn.
		p.Unreached = int(size - reached)
	default:
		// The logs are a part of that, and the labels that fall in them are a sample of the part.
		p.Unreached = min(total-int(covered), len(frame))
	}
}
