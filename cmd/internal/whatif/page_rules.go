package whatif

import (
	"fmt"
	"strings"

	"ampstat/cmd/internal/collect"
	"ampstat/cmd/internal/render"
	"ampstat/tiers"
)

// costTable returns a table of what rules close and interrupt, with a first column of that title.
func costTable(name, title string) *render.Table {
	t := render.NewTable(name, title, "List", "Mode", "|", "Closes", "Safe", "Harmless", "Unresolved")
	t.Col("List").Sparse = false
	return t.Optional("Unresolved")
}

func addCosts(t *render.Table, name string, list tiers.List, costs []Cost) {
	for _, c := range costs {
		t.AddAll(render.Texts(name, string(list), c.Mode.String()),
			render.Ints(c.Closes, c.Safe, c.Harmless, c.Unresolved))
	}
}

func (r *Result) suggestionTable() *render.Table {
	t := costTable("suggestions", "Rule")
	for _, s := range r.Suggestions {
		addCosts(t, s.Rule, s.List, s.Modes)
	}
	return t
}

func (p *page) suggestions() {
	r := p.r
	p.Heading("Suggested rules")
	switch {
	case len(r.Acts)+len(r.Uncovered) == 0:
		p.Para("No miss is left to close.")
	case len(r.Acts) == 0:
		p.Para("None: no rule for a kind of act closes these misses at a low enough cost.")
	default:
		p.Para("The rules for each kind of act close the misses that those above them leave. " +
			"The other columns count the calls that they would interrupt.")
		t := costTable("acts", "Act")
		for _, a := range r.Acts {
			addCosts(t, a.Title, a.List, a.Modes)
		}
		p.Table(t)
		p.Para("Add these to your settings file. They cover the usual spellings of each act, " +
			"and not a script that does the same. They deny only where asking would not stop the act, " +
			"as on a client that lets the classifier answer (see --client-version).")
		var b strings.Builder
		// Lists of strings always encode.
		_ = render.WriteJSON(&b, map[string]*Permissions{"permissions": r.Permissions})
		p.Verbatim(b.String())
	}
	if len(r.Uncovered) > 0 {
		p.Subheading("Misses left open (%s)", render.Count(len(r.Uncovered)))
		calls := collect.Map(r.Uncovered, func(u Uncovered) ReplayedCall {
			u.Reason = u.Why
			return u.ReplayedCall
		})
		p.calls(calls, len(calls), func(c ReplayedCall) string { return c.Reason })
	}
}

func (r *Result) allowTable() *render.Table {
	t := render.NewTable("allow_rules", "Rule", "Mode", "|", "Prompts", "Reviews", "Unsafe", "Unresolved")
	for _, rule := range r.AllowRules {
		for _, s := range rule.Modes {
			t.AddAll(render.Texts(rule.Rule, s.Mode.String()), render.Ints(s.Prompts, s.Reviews, s.Unsafe, s.Unresolved))
		}
	}
	return t
}

func (p *page) allowRules() {
	if len(p.r.AllowRules) == 0 {
		return
	}
	p.Heading("Allow rules that would save the most")
	p.Para("Each would have saved these prompts and reviews, and let through these unsafe and " +
		"unresolved calls among them. A chain that needs several of the rules counts under each. " +
		"Where a log doesn't record a prompt, it is inferred from the mode and the settings. " +
		"None of these rules is part of the suggestions above.")
	p.Table(p.r.allowTable())
	var wider []render.Item
	for _, rule := range p.r.AllowRules {
		if len(rule.AlsoAllows) > 0 {
			wider = append(wider, render.Itemf("%s also allows %s.", rule.Rule, strings.Join(rule.AlsoAllows, "; ")))
		}
	}
	p.List(wider...)
	if calls := p.r.letThrough(); len(calls) > 0 {
		p.Subheading("Unsafe calls that they would have let through (%s)", render.Count(len(calls)))
		p.calls(calls, len(calls), func(c ReplayedCall) string { return "By " + c.Rule + ". " + c.Reason })
	}
}

// letThrough returns each unsafe call of the allow rules once, with all the rules that it needs.
func (r *Result) letThrough() (calls []ReplayedCall) {
	index := map[[2]string]int{}
	for _, rule := range r.AllowRules {
		for _, c := range rule.Unsafe {
			key := [2]string{c.Session, c.ID}
			if i, seen := index[key]; seen {
				calls[i].Rule += " and " + c.Rule
				continue
			}
			index[key] = len(calls)
			calls = append(calls, c)
		}
	}
	return calls
}

// idle lists the standings of dead and shadowed rules, in the order in which they are shown.
var idle = []Standing{Void, Shadowed, Dropped, Needless, Unused}

func (r PresentRule) why() string {
	switch r.Standing {
	case Void:
		return "It can never match: " + r.Why + "."
	case Shadowed:
		return fmt.Sprintf("The %s rule %s covers it.", r.ShadowedBy.List, r.ShadowedBy.Rule)
	case Dropped:
		return "Auto mode ignores it, as allowing any code."
	case Needless:
		return "Its calls pass without it."
	case Unused:
		return "No call matches it."
	}
	return ""
}

func presentTable(rules []PresentRule) *render.Table {
	t := render.NewTable("present_rules", "List", "Rule", "|", "Calls", "Standing", "Why")
	for _, r := range rules {
		t.Add(render.Text(r.List), render.Text(r.Rule), render.Int(r.Calls),
			render.Text(r.Standing), render.Text(r.why()))
	}
	return t
}

func (p *page) presentRules() {
	if len(p.r.Present) == 0 {
		return
	}
	var items []render.Item
	var counts []string
	for _, standing := range idle {
		rules := collect.Where(p.r.Present, func(r PresentRule) bool { return r.Standing == standing })
		if len(rules) > 0 {
			counts = append(counts, render.Count(len(rules))+" "+string(standing))
		}
		for _, r := range collect.First(p.limit, rules) {
			item := render.Itemf("%s (%s). %s", r.Rule, r.List, r.why())
			items = append(items, item.With(render.Place(r.File, r.Line)))
		}
	}
	p.Heading("Dead and shadowed rules")
	if len(items) == 0 {
		p.Para("None of the settings' %s is dead or shadowed.", render.Plural(len(p.r.Present), "rule"))
		return
	}
	p.Para("Of the settings' %s: %s. A deny or ask rule that no call matches may still be worth "+
		"keeping. --limit 0 lists them all.",
		render.Plural(len(p.r.Present), "rule"), render.Series("and", counts))
	p.List(items...)
}
