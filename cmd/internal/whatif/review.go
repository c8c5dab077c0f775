package whatif

import (
	"slices"

	"ampstat/cmd/internal/collect"
	"ampstat/parse"
	"ampstat/tiers"
)

// Standing says whether a rule of the user's settings does anything.
type Standing string

// The standings. All but the first and the last are dead or shadowed.
const (
	InUse    Standing = "in_use"
	Void     Standing = "void"     // it can match nothing
	Shadowed Standing = "shadowed" // another rule decides all that it matches
	Dropped  Standing = "dropped"  // auto mode ignores it, and its calls were all in auto mode
	Needless Standing = "needless" // an allow rule whose calls all pass with no rule
	Unused   Standing = "unused"   // no logged call matches it
	Untested Standing = "untested" // rows don't keep what it matches
)

// A PresentRule is a rule of the settings that are tried, held against the logs.
type PresentRule struct {
	Rule     string     `json:"rule"`
	List     tiers.List `json:"list"`
	File     string     `json:"file"`
	Line     int        `json:"line"`
	Calls    int        `json:"calls"` // that it matches, in whole or in part
	Standing Standing   `json:"standing"`
	// ShadowedBy is the rule that decides in its place, and Why says why a void rule is so.
	ShadowedBy *ListedRule `json:"shadowed_by,omitempty"`
	Why        string      `json:"why,omitempty"`
}

// A ListedRule names a rule of the settings.
type ListedRule struct {
	Rule string     `json:"rule"`
	List tiers.List `json:"list"`
}

// usage counts the calls that a rule matches: all, those outside auto mode, and those that would
// not pass with no rule.
type usage struct{ calls, outsideAuto, needRule int }

// presentRules says of each rule of the settings whether it is dead or shadowed. untested lists the
// rules that the replay can't match.
func (p *replayer) presentRules(untested []string) (rules []PresentRule) {
	entries := p.Settings.Entries()
	if len(entries) == 0 {
		return nil
	}
	used := p.usages()
	for _, e := range entries {
		u := used[ListedRule{e.Rule, e.List}]
		r := PresentRule{Rule: p.mask("", e.Rule), List: e.List, File: e.File, Line: e.Line,
			Calls: u.calls, Standing: InUse}
		switch {
		case e.Unmodelled:
			r.Standing = Untested
		case e.Void != "":
			r.Standing, r.Why = Void, e.Void
		case e.ShadowedBy != nil:
			r.Standing = Shadowed
			r.ShadowedBy = &ListedRule{p.mask("", e.ShadowedBy.Rule), e.ShadowedBy.List}
		case slices.Contains(untested, r.Rule):
			r.Standing = Untested
		case u.calls == 0:
			r.Standing = Unused
		case e.DroppedInAuto && u.outsideAuto == 0:
			r.Standing = Dropped
		case e.List == tiers.AllowList && u.needRule == 0:
			r.Standing = Needless
		}
		rules = append(rules, r)
	}
	return rules
}

func (p *replayer) usages() map[ListedRule]usage {
	used := map[ListedRule]usage{}
	var noRules *tiers.Settings
	for m := range p.moves(&LeftOut{}) {
		// The server's review is spared only by a rule.
		needsRule := noRules.Replay(m.call, m.mode).Step != tiers.Pass || p.serverReviews(m.row)
		for list, rules := range p.Settings.Matching(m.call) {
			slices.Sort(rules)
			for _, rule := range slices.Compact(rules) {
				u := used[ListedRule{rule, list}]
				u.calls++
				u.outsideAuto += collect.OneIf(m.mode != parse.Auto)
				u.needRule += collect.OneIf(needsRule || m.mode == "")
				used[ListedRule{rule, list}] = u
			}
		}
	}
	return used
}
