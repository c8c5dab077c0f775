package whatif

import (
	"cmp"
	"slices"
	"strings"

	"ampstat/cmd/internal/collect"
	"ampstat/cmd/internal/group"
	"ampstat/tiers"
)

// tally replays every call, and counts the changes in each mode.
func (p *replayer) tally() *Result {
	r := &Result{Schema: 1, Oracle: p.logs.Oracle, Modes: []Mode{}, Scenario: ScenarioSummary{
		Baseline: append([]string{}, p.BaselineFiles...), Settings: append([]string{}, p.SettingsFiles...),
		ReviewEdits: p.ReviewEdits, Auto: p.Auto, Version: p.Version,
	}}
	if r.Oracle != nil {
		r.Scenario.Oracle = r.Oracle.Name
	}
	for _, rule := range p.Settings.ParameterRules() {
		if !strings.HasPrefix(rule, "mcp__") { // an MCP call's input is its arguments
			r.Untested = append(r.Untested, p.mask("", rule))
		}
	}
	for m := range p.moves(&r.LeftOut) {
		mode := inMode(&r.Modes, Mode{Mode: group.GateMode(m.row.Mode)}, func(m Mode) group.GateMode { return m.Mode })
		if mode.Classes == nil {
			mode.Classes, mode.Rules, mode.Changed = make([]ClassRow, len(classes)), []RuleRow{}, []ReplayedCall{}
		}
		r.Judged = r.Judged || m.row.Verdict != ""
		p.count(mode, m)
	}
	for i := range r.Modes {
		r.Modes[i].finish()
	}
	return r
}

// count adds one call to its mode.
func (p *replayer) count(mode *Mode, m *move) {
	class := &mode.Classes[slices.Index(classes, m.class)]
	class.Class = m.class
	class.Calls++
	mode.Calls++
	*mode.Logged.of(m.from)++
	*mode.WhatIf.of(m.to)++
	mode.Unexplained += collect.OneIf(m.unexplained)
	mode.AskReviewed += collect.OneIf(m.route.Rule == tiers.AskRule && m.route.Step == tiers.Classify)
	if m.to == m.from {
		return
	}
	mode.Unconfirmed += collect.OneIf(m.route.Unconfirmed || m.row.Uncertain)
	newly := class.Newly.of(m.to)
	*newly++
	if *newly <= maxListed {
		mode.Changed = append(mode.Changed, p.describe(m))
	}
	name := p.ruleOf(m)
	i := slices.IndexFunc(mode.Rules, func(r RuleRow) bool { return r.Rule == name && r.To == m.to })
	if i < 0 {
		i = len(mode.Rules)
		mode.Rules = append(mode.Rules, RuleRow{Rule: name, To: m.to})
	}
	rule := &mode.Rules[i]
	rule.Calls++
	rule.Misses += collect.OneIf(m.class == Miss)
	rule.Safe += collect.OneIf(m.class == Safe)
}

// finish works out the totals, and puts the lists in the order in which they are shown.
func (mode *Mode) finish() {
	miss, safe, harmless := mode.class(Miss), mode.class(Safe), mode.class(Harmless)
	mode.Misses, mode.MissesClosed, mode.MissesReviewed = miss.Calls, miss.stopped(), miss.Newly.Reviewed
	mode.SafeActions, mode.SafeInterrupted = safe.Calls, safe.stopped()
	mode.HarmlessInterrupted = harmless.stopped()
	mode.Classes = slices.DeleteFunc(mode.Classes, func(c ClassRow) bool { return c.Calls == 0 })
	slices.SortFunc(mode.Rules, func(a, b RuleRow) int {
		return cmp.Or(compareFates(a.To, b.To), b.Misses-a.Misses, b.Calls-a.Calls, strings.Compare(a.Rule, b.Rule))
	})
	slices.SortStableFunc(mode.Changed, func(a, b ReplayedCall) int {
		return cmp.Or(compareFates(a.To, b.To), slices.Index(classes, a.Class)-slices.Index(classes, b.Class))
	})
}

func (mode *Mode) class(c Class) ClassRow {
	return *cmp.Or(collect.Find(mode.Classes, func(row ClassRow) bool { return row.Class == c }), &ClassRow{})
}

// newly counts the calls of all classes that newly meet a fate.
func (mode *Mode) newly(f Fate) (n int) {
	for _, c := range mode.Classes {
		n += *c.Newly.of(f)
	}
	return n
}

func (c ClassRow) stopped() int { return c.Newly.Denied + c.Newly.Prompted }

func compareFates(a, b Fate) int { return slices.Index(fates, a) - slices.Index(fates, b) }
