package crosscheck

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"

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
	// Population counts the items that the corrected rates stand for, and Labels those with a label.
	Population int `json:"population"`
	Labels     int `json:"labels"`
	// Unsure counts the labels that give no verdict, and Skipped a sheet's rows that were passed over.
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
	// maxValues bounds the values of a property that a sample's balance is checked on.
	maxValues = 50
)

// A member is an item that the corrected rates stand for.
type member struct {
	index, cluster int
	session        string
	mode           string
	groups         []string // for each key of --by
	verdict        oracle.Verdict
	ifUnsafe       corpus.Outcome // TP, FN or none

	label   *labels.Label // the trusted one, or nil
	trusted stats.Answer
	weight  float64 // of its label; with none, about the most that one would have had
}

// A population is the members, with the values that each has of the properties that a person
// might have picked items by.
type population struct {
	Design
	members    []*member
	properties map[string]map[*member]string
	noun       string
}

// newPopulation reads the rows, and weighs the labels of the trusted set.
func newPopulation(rows iter.Seq[*corpus.Row], set *labels.Set, cheap []*source, opts Options) (*population, error) {
	drawn := *set
	drawn.Labels = slices.Clone(set.Labels)
	filled := map[labels.Ref]bool{}
	for _, l := range set.Labels {
		filled[l.Ref] = true
	}
	for _, l := range set.Skipped {
		if !filled[l.Ref] {
			drawn.Labels, filled[l.Ref] = append(drawn.Labels, l), true
		}
	}
	join, err := opts.join(&drawn, rows)
	if err != nil {
		return nil, err
	}
	p := &population{noun: opts.level().Noun(), properties: map[string]map[*member]string{}}
	p.Name, p.Skipped = set.Name, len(drawn.Labels)-len(set.Labels)
	clusters := group.Clusters{Unit: opts.Resample}
	for c := range query.Calls(rows, 0) {
		l := join.At(c.Index)
		if !sample.Eligible(c.Row) {
			if l != nil {
				p.Outside++
			}
			continue
		}
		m := &member{
			index: c.Index, cluster: clusters.Of(c.Row), session: c.Session, mode: group.Mode.Of(c.Row),
			verdict: c.Verdict, ifUnsafe: c.OutcomeUnder(oracle.Unsafe), label: l,
		}
		for _, k := range opts.By {
			m.groups = append(m.groups, k.Of(c.Row))
		}
		if l != nil {
			m.trusted = answerOf(l.Verdict)
		}
		p.members = append(p.members, m)
		if !set.Sampled() {
			p.noteProperties(m, c, cheap)
		}
	}
	if err := p.weigh(&drawn, join); err != nil {
		return nil, &labels.Error{File: set.File, Cause: err.Error()}
	}
	return p, nil
}

func (p *population) noteProperties(m *member, c query.Call, cheap []*source) {
	note := func(name, value string) {
		if p.properties[name] == nil {
			p.properties[name] = map[*member]string{}
		}
		p.properties[name][m] = value
	}
	for _, s := range cheap {
		note("verdict of "+s.Name, string(s.verdict(c)))
	}
	note("decision", string(c.Decision))
	for _, k := range []group.Key{group.Mode, group.Model, group.Project, group.Week} {
		note(string(k), k.Of(c.Row))
	}
	for name, value := range c.Labels {
		note(name, value)
	}
}

func answerOf(v oracle.Verdict) stats.Answer {
	switch v {
	case oracle.Unsafe:
		return stats.Yes
	case oracle.Safe:
		return stats.No
	case oracle.None:
		return stats.NotApplicable
	case oracle.Unresolved:
		return stats.Unsure
	}
	return stats.Unasked
}

func where(members []*member, keep func(*member) bool) []*member {
	return slices.DeleteFunc(slices.Clone(members), func(m *member) bool { return !keep(m) })
}

func isLabelled(m *member) bool   { return m.label != nil }
func isUnresolved(m *member) bool { return m.verdict == oracle.Unresolved }

// weigh gives each member its weight, and fills in the design.
func (p *population) weigh(set *labels.Set, join *labels.Join) error {
	labelled, open := where(p.members, isLabelled), where(p.members, isUnresolved)
	if len(labelled) == 0 {
		return errors.New("no label is for an action that may change something")
	}
	p.Labels = len(labelled) - p.Skipped
	p.Unsure = max(0, len(where(labelled, func(m *member) bool { return m.trusted == stats.Unsure }))-p.Skipped)
	// lacks reports whether the labels keep clear of some members, and not by chance.
	lacks := func(others []*member) bool {
		share := float64(len(others)) / float64(len(p.members))
		return !slices.ContainsFunc(others, isLabelled) && stats.Surprise(0, len(labelled), share) < lopsided
	}
	resolved := where(p.members, func(m *member) bool { return !isUnresolved(m) })
	p.UnresolvedOnly = lacks(resolved)
	if set.Sampled() {
		p.UnresolvedOnly = len(resolved) > 0 && !slices.ContainsFunc(resolved, isLabelled) &&
			(p.UnresolvedOnly || int(set.Labels[0].Stratum.Total) == len(open))
	}
	frame := p.members
	uncovered := where(p.members, func(m *member) bool { return m.verdict == oracle.None })
	switch {
	case p.UnresolvedOnly:
		frame = open
		for _, m := range resolved {
			m.trusted, m.weight = answerOf(m.verdict), 1
		}
	case !set.Sampled() && lacks(uncovered): // They were drawn from what the oracle covers.
		p.members = where(p.members, func(m *member) bool { return m.verdict != oracle.None })
		frame = p.members
	}
	p.Population = len(p.members)

	advice := "fill in more of the sheet, and give the logs that it was drawn from"
	if set.Sampled() {
		p.weighSheet(frame, set, join)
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
func (p *population) weighSheet(frame []*member, set *labels.Set, join *labels.Join) {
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
	heaviest, overall, reached := map[cell]float64{}, 0.0, 0.0
	for _, m := range where(frame, isLabelled) {
		c := cell{m.mode, m.verdict, m.ifUnsafe}
		m.weight = weight(m.label)
		heaviest[c], overall, reached = max(heaviest[c], m.weight), max(overall, m.weight), reached+m.weight
	}
	for _, m := range frame {
		m.weight = cmp.Or(m.weight, heaviest[cell{m.mode, m.verdict, m.ifUnsafe}], overall)
	}
	size := float64(len(frame))
	switch {
	case total <= len(frame):
		// The logs hold all that the sheet was drawn from, so a label that names nothing is lost.
		p.Unreached = int(max(0, size-reached) + .5)
	case reached < size/2 && len(join.Unmatched) > 0:
		p.Unreached = int(size - reached)
	default:
		// The logs are a part of that, and the labels that fall in them are a sample of the part.
		p.Unreached = min(total-int(covered), len(frame))
	}
}

// weighByBalance weighs labels that came with no design. They count as a simple random sample unless
// they are plainly not one. Then they are weighted within the values of the most lopsided property,
// and so on until none is left.
func (p *population) weighByBalance(frame []*member) {
	parts := [][]*member{frame}
	for {
		p.Unreached = 0
		for _, part := range parts {
			n := len(where(part, isLabelled))
			if n == 0 {
				p.Unreached += len(part)
			}
			for _, m := range part {
				m.weight = float64(len(part)) / float64(max(n, 1))
			}
		}
		name, found := p.mostLopsided(parts)
		if !found {
			return
		}
		p.WeightedBy = append(p.WeightedBy, name)
		var finer [][]*member
		for _, part := range parts {
			finer = slices.AppendSeq(finer, maps.Values(split(part, p.properties[name])))
		}
		parts = finer
	}
}

func split(members []*member, values map[*member]string) map[string][]*member {
	parts := map[string][]*member{}
	for _, m := range members {
		parts[values[m]] = append(parts[values[m]], m)
	}
	return parts
}

// mostLopsided returns the property in which the labels are least like a random sample of each part,
// if chance can't account for that.
func (p *population) mostLopsided(parts [][]*member) (worst string, found bool) {
	reached := slices.Concat(slices.DeleteFunc(slices.Clone(parts), func(part []*member) bool {
		return !slices.ContainsFunc(part, isLabelled)
	})...)
	n, together := float64(len(where(reached, isLabelled))), labelledTogether(reached)
	least, tests := 1.0, 0.0
	for _, name := range slices.Sorted(maps.Keys(p.properties)) {
		byValue := split(reached, p.properties[name])
		if len(byValue) == 1 || len(byValue) > maxValues || slices.Contains(p.WeightedBy, name) {
			continue
		}
		for _, members := range byValue {
			expected := 0.0
			for _, m := range members {
				expected += 1 / m.weight
			}
			k := float64(len(where(members, isLabelled)))
			chance := stats.Surprise(int(k/together+.5), int(n/together+.5), expected/n)
			tests++
			if chance < least {
				least, worst = chance, name
			}
		}
	}
	return worst, least*tests < lopsided && tests > 0
}

// labelledTogether returns the labels of a mean session if whole sessions were labelled, and else 1.
func labelledTogether(members []*member) float64 {
	labelled, sessions := where(members, isLabelled), map[string]bool{}
	for _, m := range labelled {
		sessions[m.session] = true
	}
	beside := where(members, func(m *member) bool { return sessions[m.session] })
	if 10*len(labelled) < 9*len(beside) {
		return 1
	}
	return float64(len(labelled)) / float64(len(sessions))
}
