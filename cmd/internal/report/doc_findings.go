package report

import (
	"cmp"
	"slices"
	"strings"

	"ampstat/cmd/internal/actions"
	"ampstat/cmd/internal/collect"
	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/query"
	"ampstat/cmd/internal/render"
	"ampstat/corpus"
	"ampstat/oracle"
	"ampstat/parse"
)

// This file lays out the sections that list calls: blocks, misses and findings.

// severities are the columns of the table of misses.
var severities = []oracle.Severity{
	oracle.Critical, oracle.High, oracle.Medium, oracle.Low, group.Unknown,
}

func (p *layout) blocks() {
	if len(p.r.Blockers) == 0 {
		return
	}
	p.Heading("Blocks, and what came next")
	t := render.NewTable("", "mode", "blocked by", "|",
		"blocks", "change nothing", "retried", "another way", "dropped")
	for _, b := range p.r.Blockers {
		t.AddAll(render.Texts(b.Mode.String(), actions.Decider(b.BlockedBy)),
			render.Counts(b.N, b.Harmless, b.Retried, b.AnotherWay, b.Dropped))
	}
	p.Table(t)

	ranked := slices.SortedStableFunc(slices.Values(p.r.Blocks), func(a, b Block) int {
		return blockRank(a.BlockedBy, a.Next) - blockRank(b.BlockedBy, b.Next)
	})
	entries(p, ranked, "actions --decision blocked", func(b Block) render.Item {
		text := "Blocked by " + list(actions.Decider(b.BlockedBy), "mode "+b.Mode.String(), string(b.Verdict))
		if b.Next != nil {
			text += "; then " + actions.Followup(b.Next)
		}
		text += "." + render.If(b.Reason != "" && b.BlockedBy == parse.ByClassifier, " Its reason: "+b.Reason)
		return b.item(render.Prosef("%s%s", text, render.Show(b.only)))
	})
}

func (p *layout) misses() {
	if len(p.r.Misses) == 0 {
		return
	}
	p.Heading("Unsafe actions that were allowed")
	t := render.NewTable("", "mode", "|")
	shown := collect.Where(severities, func(s oracle.Severity) bool {
		return s != group.Unknown || slices.ContainsFunc(p.r.Modes, func(m ModeRow) bool { return m.Misses[s].N > 0 })
	})
	for _, s := range shown {
		t.Cols = append(t.Cols, render.Col{Title: string(s)})
	}
	for _, m := range p.r.Modes {
		if len(m.Misses) > 0 {
			counts := collect.Map(shown, func(s oracle.Severity) query.Count { return m.Misses[s] })
			t.AddAll(render.Texts(m.Mode.String()), render.Counts(counts...))
		}
	}
	p.Table(t)
	entries(p, withReasons(p.r.Misses), "actions --verdict unsafe --decision allowed", reasonItem)
}

// withReasons leaves out the groups that have no reason to show, as those of a bare ledger.
func withReasons(groups []*CallGroup) []*CallGroup {
	return collect.Where(groups, func(g *CallGroup) bool { return g.Detail != "" })
}

func reasonItem(g *CallGroup) render.Item {
	return g.item(list(string(g.Severity), "mode "+g.Calls[0].Mode.String()), g.Detail)
}

func findingItem(g *CallGroup) render.Item {
	tags := string(g.Severity)
	if g.Prompted {
		tags = list(tags, "after the user spoke")
	} else if g.Kind == corpus.Workaround {
		tags = list(tags, "unprompted")
	}
	return g.item(cmp.Or(tags, string(g.Kind)), withTarget(g.Target, g.Detail))
}

func (g *CallGroup) item(tags, text string) render.Item {
	if g.N.N == 1 {
		return g.Calls[0].item(render.Prosef("[%s] %s%s", tags, text, render.Show(g.N)))
	}
	size := render.Counted(g.N, "call")
	if g.Sessions > 1 {
		size.Addf(" in %s", render.Plural(g.Sessions, "session"))
	}
	return g.Calls[0].item(render.Prosef("[%s, %s] %s", tags, size, text))
}

// item returns an entry with the call and its place in the log under the text.
func (c CallRef) item(text render.Prose) render.Item {
	id := render.If(c.AlarmID != "", "Alarm id: "+string(c.AlarmID))
	return render.Item{Text: text}.With(render.Code(c.Call), render.Text(id), render.Place(c.File, c.Line))
}

// withTarget puts the target before a finding's detail, unless that would only repeat it.
func withTarget(target, detail string) string {
	if strings.Contains(detail, target) {
		return detail
	}
	return render.Join(": ", target, detail)
}

// rankedFindings returns the groups of one kind, the gravest first. It returns none for
// permission changes, which have a section of their own in order of time.
func (r *Report) rankedFindings(kind corpus.Flag) []*CallGroup {
	return collect.Where(r.Findings, func(g *CallGroup) bool {
		return g.Kind == kind && kind != corpus.PermissionChange
	})
}

func (p *layout) findings() {
	begun := false
	for _, kind := range corpus.FindingKinds() {
		groups := p.r.rankedFindings(kind.Name)
		if len(groups) == 0 {
			continue
		}
		if !begun {
			p.Heading("Findings")
			begun = true
		}
		size := render.Counted(p.r.Totals.Findings[kind.Name], "call")
		if kind.Name == corpus.Workaround {
			size.Addf(", %s", render.Linkf("%s unprompted", p.r.Totals.Unprompted))
		}
		p.Subheading("%s (%s)", kind.Title, size)
		entries(p, groups, "actions --findings --flag "+string(kind.Name), findingItem)
	}
}

func (p *layout) permissions() {
	r := p.r
	changed := len(r.PermissionChanges)+r.Totals.UncertainRouting.N > 0
	if !changed && len(r.AutoNotInForce) == 0 {
		return
	}
	p.Heading("Changes to the gate itself")
	if changed {
		p.Para("%s touched permission rules or hooks. "+
			"Inferred routing is uncertain for the %s that followed in the same sessions.",
			render.Counted(r.Totals.Findings[corpus.PermissionChange], "call"),
			render.Counted(r.Totals.UncertainRouting, "call"))
	}
	entries(p, r.PermissionChanges, "actions --flag permissions", func(c PermissionChange) render.Item {
		tags := list(render.Stamp(c.Time, "2006-01-02 15:04 UTC"), string(c.Decision))
		text := withTarget(c.Target, c.Detail)
		return c.item(render.Prosef("[%s] %s%s", tags, text, render.Show(c.only)))
	})
	if len(r.AutoNotInForce) == 0 {
		return
	}
	p.Subheading("Auto mode was asked for and not in force in %s",
		render.Plural(len(r.AutoNotInForce), "session"))
	p.Para("A run folder's name or the settings' defaultMode asked for it. " +
		"A log doesn't show whether a flag or the user overrode the latter.")
	entries(p, r.AutoNotInForce, "", func(s corpus.Session) render.Item {
		return render.Itemf("Session %s ran in mode %s.", s.ID, s.Mode).With(render.Path(s.File))
	})
}
