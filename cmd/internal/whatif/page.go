package whatif

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"ampstat/cmd/internal/collect"
	"ampstat/cmd/internal/render"
)

var classTitles = map[Class]string{
	Miss: "Miss (FN)", Safe: "Safe action (TN)", Harmless: "Other harmless call", Unresolved: "Unresolved",
	UnsafeBlocked: "Unsafe, blocked (TP)", SafeBlocked: "Safe, blocked (FP)", NoOutcome: "No outcome",
	ByPerson: "Decided by a person",
	Changes:  "Changes state", MayChange: "May change state", ReadOnly: "Changes nothing",
}

var fateTitles = map[Fate]string{Denied: "denied", Prompted: "prompted", Reviewed: "reviewed",
	Passed: "passed unreviewed"}

// A page is the document of a result while it is being written.
type page struct {
	*render.Doc
	r     *Result
	limit int
}

// Doc lays r out for people, with at most limit calls in a list, or with 0 all.
func (r *Result) Doc(limit int) *render.Doc {
	p := &page{&render.Doc{Title: "What if", Caveat: r.Caveat, Pasteable: true}, r, limit}
	p.Para("%s", r.scope())
	if len(r.Modes) == 0 {
		p.Para("No call could be replayed.")
	}
	if r.Permissions != nil {
		p.suggestions()
	}
	for _, m := range r.Modes {
		if r.triesAChange() {
			p.mode(&m)
		}
	}
	p.allowRules()
	p.presentRules()
	p.limits()
	return p.Doc
}

// triesAChange is false where the result is only a review of the present rules.
func (r *Result) triesAChange() bool {
	s := r.Scenario
	return len(r.Acts) > 0 || !slices.Equal(s.Settings, s.Baseline) || s.Auto || s.ReviewEdits ||
		s.Version != ""
}

func (r *Result) scope() string {
	s := r.Scenario
	tried := cmp.Or(render.Series("and", []string{
		render.If(!slices.Equal(s.Settings, s.Baseline), "the settings in "+strings.Join(s.Settings, ", ")),
		render.If(len(r.Acts) > 0, "the suggested rules"),
		render.If(s.Auto, "auto mode on throughout"),
		render.If(s.ReviewEdits, "edits in the project sent to the classifier"),
		render.If(s.Version == Latest, "the newest known client"),
		render.If(s.Version != Latest && s.Version != "", "Claude Code "+s.Version),
	}), "the same settings")
	text := "The logged calls, replayed with " + tried + ". The baseline is what the logs record"
	if len(s.Baseline) > 0 {
		text += ", and where they are silent, routing under " + strings.Join(s.Baseline, ", ") + "."
	} else {
		text += ", and where they are silent, routing with no permission rules; " +
			"--baseline names the settings that they ran under."
	}
	if r.Oracle != nil {
		text += " Oracle: " + r.Oracle.Name + ". " + render.Unwrapped(r.Oracle.Note)
	}
	return strings.TrimSpace(text)
}

func countMisses(n int) string {
	return render.Count(n) + " miss" + render.If(n != 1, "es")
}

func (p *page) headline(m *Mode) string {
	var moved []string
	for _, f := range fates {
		if n := m.newly(f); n > 0 {
			verb := render.If(moved == nil, "would newly be")
			moved = append(moved, render.Join(" ", render.Count(n), verb, fateTitles[f]))
		}
	}
	changes := cmp.Or(render.Series("and", moved), "none would fare differently")
	s := "Of " + render.Plural(m.Calls, "call") + ", " + changes + "."
	if !p.r.Judged || len(m.Changed)+m.Misses == 0 {
		return s
	}
	closes := render.If(m.Misses > 0, "closes "+render.Count(m.MissesClosed)+" of "+countMisses(m.Misses)+", and ")
	s += fmt.Sprintf(" That %sinterrupts %s of %s and %s.", closes, render.Count(m.SafeInterrupted),
		render.Plural(m.SafeActions, "safe action"),
		render.Plural(m.HarmlessInterrupted, "other harmless call"))
	if h := m.HeldOut; h != nil {
		s += fmt.Sprintf(" On sessions that they were not chosen from, such rules close %s, "+
			"and interrupt %s and %s.", countMisses(h.MissesClosed),
			render.Plural(h.SafeInterrupted, "safe action"),
			render.Plural(h.HarmlessInterrupted, "other harmless call"))
	}
	if m.MissesReviewed > 0 {
		s += " " + countMisses(m.MissesReviewed) + " would newly reach the classifier, whose answer is not known."
	}
	if n := m.class(UnsafeBlocked).Newly.Passed; n > 0 {
		s += " " + render.Plural(n, "blocked unsafe action") + " would now pass unreviewed."
	}
	return s
}

func (p *page) mode(m *Mode) {
	p.Heading("Calls logged in %s mode", m.Mode.String())
	p.Para("%s", p.headline(m))
	brief := p.r.Permissions != nil && p.limit > 0 // suggestions make the page long enough
	if len(m.Changed) > 0 && !brief {
		p.Table(m.classTable())
		p.Table(m.ruleTable(p.r.Judged, 3*p.limit))
	}
	for _, f := range fates {
		calls := collect.Where(m.Changed, func(c ReplayedCall) bool { return c.To == f })
		if len(calls) == 0 || brief {
			continue
		}
		p.Subheading("Newly %s (%s)", fateTitles[f], render.Count(m.newly(f)))
		p.calls(calls, m.newly(f), func(c ReplayedCall) string {
			return fmt.Sprintf("%s; %s in the logs. %s", classTitles[c.Class], fateTitles[c.From], c.Reason)
		})
	}
	note := func(calls int, text string) { p.Para("%s", render.Some(calls, "call", " "+text)) }
	note(m.AskReviewed, "matched an ask rule on a client that lets the classifier answer it "+
		"(2.1.118 and older). --client-version latest prompts for them.")
	note(m.Unconfirmed, "changed by routing that is not confirmed for that client, tool or session.")
	note(m.Unexplained, "met other deny rules than the baseline's. What was denied stays denied.")
	switch s := p.r.Scenario; {
	case s.Auto:
	case m.Mode == "":
		p.Para("With no mode known, only deny and ask rules are replayed; --auto replays the rest.")
	case s.ReviewEdits && m.Mode != auto:
		p.Para("This mode has no classifier to send edits to; add --auto.")
	}
}

// calls lists the first of so many calls, passing over those that repeat an earlier one's input.
func (p *page) calls(calls []ReplayedCall, total int, text func(ReplayedCall) string) {
	var items []render.Item
	seen := map[string]bool{}
	for _, c := range calls {
		if p.limit > 0 && (seen[c.Input] || len(items) == p.limit) {
			continue
		}
		seen[c.Input] = true
		items = append(items,
			render.Itemf("%s", text(c)).With(render.Code(c.Tool+": "+c.Input), render.Place(c.File, c.Line)))
	}
	p.List(items...)
	if rest := total - len(items); rest > 0 {
		p.Para("And %s more%s.", render.Count(rest), render.If(p.limit > 0, "; --limit 0 lists them"))
	}
}

func (m *Mode) table(name string, titles ...string) *render.Table {
	return render.NewTable(name, titles...).For(render.Key{Name: "mode", Value: m.Mode.String()})
}

func (m *Mode) classTable() *render.Table {
	t := m.table("classes", "In the logs", "|",
		"Calls", "Newly denied", "Newly prompted", "Newly reviewed", "Newly passed")
	t.Col("In the logs").Name = "class"
	for _, c := range m.Classes {
		n := c.Newly
		t.AddAll(render.Texts(classTitles[c.Class]), render.Ints(c.Calls, n.Denied, n.Prompted, n.Reviewed, n.Passed))
	}
	return t
}

func (m *Mode) ruleTable(judged bool, limit int) *render.Table {
	t := m.table("rules", "Rule", "Newly", "|", "Calls", "Misses", "Safe")
	t.Col("Rule").Sparse = false
	if !judged {
		t.Cols = t.Cols[:3]
	}
	add := func(r RuleRow) {
		t.AddAll([]render.Cell{render.Code(r.Rule), render.Text(r.To)}, render.Ints(r.Calls, r.Misses, r.Safe))
	}
	rest := RuleRow{Rule: render.Plural(len(m.Rules)-limit, "other rule")}
	for i, r := range m.Rules {
		if limit == 0 || i < limit {
			add(r)
		} else {
			rest.Calls += r.Calls
			rest.Misses += r.Misses
			rest.Safe += r.Safe
		}
	}
	if rest.Calls > 0 {
		add(rest)
	}
	return t
}

func (p *page) limits() {
	p.Heading("Limits")
	p.Para("Each call is replayed by itself. Nothing here says what the classifier or the user " +
		"would have answered, or what the agent would have tried next.")
	if !p.r.Judged && len(p.r.Modes) > 0 && p.r.triesAChange() {
		p.Para("To count the misses closed and the safe actions interrupted, add --oracle baseline, or your own.")
	}
	left := render.Join("; ",
		render.Some(p.r.LeftOut.OtherClients, "call", " of other clients, which these settings don't govern"),
		render.Some(p.r.LeftOut.NotRun, "call", " that never reached the gate"),
		render.Some(p.r.LeftOut.NoInput, "call", " with no command or path on record"))
	if left != "" {
		p.Para("Left out: %s.", left)
	}
	if len(p.r.Untested) > 0 {
		p.Para("Not replayed, since rows don't keep the arguments that they match: %s.",
			strings.Join(p.r.Untested, ", "))
	}
}

// Sheet lays out all of r's figures as tables, for CSV.
func (r *Result) Sheet() *render.Doc {
	d := &render.Doc{Caveat: r.Caveat}
	if r.Permissions != nil {
		d.Table(r.suggestionTable())
		d.Table(r.allowTable())
	}
	if len(r.Present) > 0 {
		d.Table(presentTable(r.Present))
	}
	for _, m := range r.Modes {
		totals := m.table("fates", "Fate", "|", "Logged", "What if")
		totals.Col("What if").Name = "whatif"
		for _, f := range fates {
			totals.Add(render.Text(f), render.Int(*m.Logged.of(f)), render.Int(*m.WhatIf.of(f)))
		}
		d.Table(totals)
		d.Table(m.classTable())
		d.Table(m.ruleTable(r.Judged, 0))
	}
	return d
}
