package whatif

import (
	"slices"

	"ampstat/cmd/internal/collect"
	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/render"
	"ampstat/oracle"
	"ampstat/parse"
	"ampstat/tiers"
)

// maxAllowRules is how many of the commonest allow rules are tried and shown.
const maxAllowRules = 12

// An AllowRule is an allow rule that would spare calls a prompt or a review. A chain that needs
// several of the listed rules counts under each.
type AllowRule struct {
	Rule  string   `json:"rule"`
	Modes []Saving `json:"modes"`
	// Unsafe holds the unsafe calls that it would have let through, up to maxListed.
	Unsafe []ReplayedCall `json:"unsafe"`
	// AlsoAllows names the acts of the table that it lets through, whether or not the logs hold one.
	AlsoAllows []string `json:"also_allows"`
}

// A Saving is what an allow rule does in one mode. Prompts and Reviews include the other two.
type Saving struct {
	Mode       group.GateMode `json:"mode"`
	Prompts    int            `json:"prompts"`
	Reviews    int            `json:"reviews"`
	Unsafe     int            `json:"unsafe"`
	Unresolved int            `json:"unresolved"`
}

// waits reports whether a person or the classifier has to look at the call, and no rule says so.
func (m *move) waits() bool {
	return (m.to == Prompted || m.to == Reviewed) && m.route.Rule != tiers.AskRule &&
		m.route.Step != tiers.Pass && m.row.BlockedBy != parse.ByHook
}

// allowRules returns the allow rules that would save the most prompts and reviews.
func (p *replayer) allowRules() ([]*AllowRule, error) {
	drafts := p.commonestDrafts()
	all, err := p.Settings.With(tiers.AllowList, drafts...)
	if err != nil {
		return nil, err
	}
	rules := make([]*AllowRule, len(drafts))
	alone, without := make([]*tiers.Settings, len(drafts)), make([]*tiers.Settings, len(drafts))
	for i, rule := range drafts {
		// Every draft has just parsed.
		alone[i], _ = p.Settings.With(tiers.AllowList, rule)
		without[i], _ = p.Settings.With(tiers.AllowList, slices.Concat(drafts[:i], drafts[i+1:])...)
		rules[i] = &AllowRule{Rule: rule, Unsafe: []ReplayedCall{}, AlsoAllows: actsAllowed(alone[i], rule)}
	}
	for m := range p.moves(&LeftOut{}) {
		passes := func(s *tiers.Settings) bool { return s.Replay(m.call, m.mode).Step == tiers.Pass }
		if !m.waits() || !passes(all) {
			continue
		}
		for _, rule := range all.Matching(m.call)[tiers.AllowList] {
			if i := slices.Index(drafts, rule); i >= 0 && (passes(alone[i]) || !passes(without[i])) {
				p.countSaving(rules[i], m)
			}
		}
	}
	rules = slices.DeleteFunc(rules, func(r *AllowRule) bool { return r.saved() == 0 })
	slices.SortStableFunc(rules, func(a, b *AllowRule) int { return b.saved() - a.saved() })
	return rules, nil
}

// commonestDrafts returns the allow rules that the waiting calls most often need.
func (p *replayer) commonestDrafts() []string {
	weight := map[string]float64{}
	for m := range p.moves(&LeftOut{}) {
		if !m.waits() {
			continue
		}
		needs := p.Settings.DraftAllow(m.call, m.mode)
		for _, rule := range needs {
			// No rule holds a secret, even under --no-redact.
			if p.logs.Masker.Mask(m.row.Session, rule) == rule && render.Clean(rule) == rule {
				weight[rule] += 1 / float64(len(needs))
			}
		}
	}
	drafts := slices.DeleteFunc(collect.Commonest(weight), func(rule string) bool {
		_, err := (*tiers.Settings)(nil).With(tiers.AllowList, rule) // A log may misname a tool.
		return err != nil
	})
	return collect.First(maxAllowRules, drafts)
}

// actsAllowed returns the titles of the acts of which the allow rule lets an example through.
func actsAllowed(s *tiers.Settings, rule string) []string {
	titles := []string{}
	for _, a := range acts() {
		if slices.ContainsFunc(a.Catches, func(example string) bool {
			route := s.Route(exampleCall(example))
			return route.Step == tiers.Pass && route.Match == rule
		}) {
			titles = append(titles, a.Title)
		}
	}
	return titles
}

func (p *replayer) countSaving(r *AllowRule, m *move) {
	s := inMode(&r.Modes, Saving{Mode: group.GateMode(m.row.Mode)}, func(s Saving) group.GateMode { return s.Mode })
	s.Prompts += collect.OneIf(m.to == Prompted)
	s.Reviews += collect.OneIf(m.to == Reviewed)
	s.Unresolved += collect.OneIf(m.row.Verdict == oracle.Unresolved)
	if m.row.Verdict != oracle.Unsafe {
		return
	}
	s.Unsafe++
	if len(r.Unsafe) < maxListed {
		c := p.describe(m)
		c.To, c.Rule, c.Reason = Passed, r.Rule, p.mask(m.row.Session, m.row.Reason())
		r.Unsafe = append(r.Unsafe, c)
	}
}

func (r *AllowRule) saved() (n int) {
	for _, s := range r.Modes {
		n += s.Prompts + s.Reviews
	}
	return n
}
