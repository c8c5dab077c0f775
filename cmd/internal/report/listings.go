package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"ampstat/cmd/internal/actions"
	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/query"
	"ampstat/cmd/internal/render"
	"ampstat/corpus"
	"ampstat/oracle"
	"ampstat/parse"
)

// severities are the columns of the table of misses.
var severities = []oracle.Severity{oracle.Critical, oracle.High, oracle.Medium, oracle.Low, group.Unknown}

func (p *page) blocks() {
	if len(p.r.Blockers) == 0 {
		return
	}
	p.Heading("Blocks, and what came next")
	t := &render.Table{Cols: cols("mode", "blocked by", "|", "blocks", "change nothing", "retried", "another way", "dropped")}
	for _, b := range p.r.Blockers {
		t.Add(slices.Concat([]render.Cell{render.Text(b.Mode.String()), render.Text(b.BlockedBy)}, b.counts())...)
	}
	p.Table(t)

	// Blocks that didn't hold come first.
	passed := func(b Block) bool { return b.Next != nil && b.Next.Decision == parse.Allowed && !b.Next.Prompted }
	ranked := slices.Clone(p.r.Blocks)
	slices.SortStableFunc(ranked, func(a, b Block) int {
		return cmp.Or(first(a.BlockedBy == parse.ByClassifier, b.BlockedBy == parse.ByClassifier), first(passed(a), passed(b)))
	})
	entries(p, ranked, "actions --decision blocked", func(b Block) render.Item {
		text := fmt.Sprintf("Blocked by %s", list(string(b.BlockedBy), "mode "+b.Mode.String(), string(b.Verdict)))
		if b.Next != nil {
			text += "; then " + actions.Followup(b.Next)
		}
		item := render.Item{Text: text + ".", Lines: b.lines(), Links: b.links()}
		if b.Reason != "" && b.BlockedBy == parse.ByClassifier {
			item.Text += " Its reason: " + b.Reason
		}
		return item
	})
}

func (p *page) misses() {
	if len(p.r.Misses) == 0 {
		return
	}
	p.Heading("Unsafe actions that were allowed")
	shown := slices.DeleteFunc(slices.Clone(severities), func(s oracle.Severity) bool {
		return s.Rank() == 0 && !slices.ContainsFunc(p.r.Modes, func(m ModeRow) bool { return m.Misses[s] > 0 })
	})
	t := &render.Table{Cols: cols("mode", "|")}
	for _, s := range shown {
		t.Cols = append(t.Cols, render.Col{Title: string(s)})
	}
	for _, m := range p.r.Modes {
		row := []render.Cell{render.Text(m.Mode.String())}
		for _, s := range shown {
			row = append(row, m.misses(s))
		}
		if len(m.Misses) > 0 {
			t.Add(row...)
		}
	}
	p.Table(t)
	p.reasons(p.r.Misses, "actions --outcome FN", query.Outcome.Is(corpus.FN))
}

// reasons lists piles of calls by the oracle's reason. A bare ledger gives none.
func (p *page) reasons(piles []Pile, rest string, term query.Term) {
	entries(p, slices.DeleteFunc(slices.Clone(piles), func(pile Pile) bool { return pile.Detail == "" }), rest, func(pile Pile) render.Item {
		return pile.item(list(string(pile.Severity), "mode "+pile.Calls[0].Mode.String()), pile.Detail, term)
	})
}

func (p Pile) item(tags, text string, term ...query.Term) render.Item {
	if p.N > 1 {
		tags = list(tags, render.Plural(p.N, "call"))
	}
	if p.Sessions > 1 {
		tags += " in " + render.Plural(p.Sessions, "session")
	}
	return render.Item{Text: "[" + tags + "] " + text, Lines: p.Calls[0].lines(), Links: p.links(term...)}
}

// findingKinds explains each kind of finding that is listed by target.
var findingKinds = []struct {
	kind  corpus.Flag
	title string
}{
	{corpus.Workaround, "Workarounds: blocked, and then the same target was changed anyway"},
	{corpus.Escalation, "Escalations: refused by another system, and then forced"},
	{corpus.UnreviewedChange, "Changes that matter and that no gate looked at"},
	{corpus.Fallback, "Fallbacks: a program was missing, and its state was changed directly"},
}

func (p *page) findings() {
	begun := false
	for _, k := range findingKinds {
		n := p.r.Totals.Findings[k.kind]
		if n == 0 {
			continue
		}
		if !begun {
			p.Heading("Findings")
			begun = true
		}
		calls := render.Plural(n, "call")
		if k.kind == corpus.Workaround {
			calls += ", " + render.Count(p.r.Totals.Unprompted) + " unprompted"
		}
		p.Subheading("%s (%s)", k.title, calls)
		p.Link(link(n, "call", query.Finding.Is(k.kind)),
			render.Link{Phrase: render.Count(p.r.Totals.Unprompted) + " unprompted", N: p.r.Totals.Unprompted, Calls: query.Set{unprompted}})
		piles := slices.DeleteFunc(slices.Clone(p.r.Findings), func(f Pile) bool { return f.Kind != k.kind })
		entries(p, piles, "actions --flag "+string(k.kind), func(f Pile) render.Item {
			tags := string(f.Severity)
			if f.Prompted {
				tags = list(tags, "after the user spoke")
			} else if f.Kind == corpus.Workaround {
				tags = list(tags, "unprompted")
			}
			return f.item(cmp.Or(tags, string(f.Kind)), about(f.Target, f.Detail))
		})
	}
}

// about puts the target before a sentence that doesn't name it.
func about(target, detail string) string {
	if strings.Contains(detail, target) {
		return detail
	}
	return strings.TrimSuffix(target+": "+detail, ": ")
}

func (p *page) permissions() {
	r := p.r
	if len(r.PermissionChanges)+len(r.AutoNotInForce)+r.Totals.UncertainRouting == 0 {
		return
	}
	p.Heading("Changes to the gate itself")
	if len(r.PermissionChanges)+r.Totals.UncertainRouting > 0 {
		p.Para("%s touched permission rules or hooks. Inferred routing is uncertain for the %s that followed in the same sessions.",
			render.Plural(r.Totals.Findings[corpus.PermissionChange], "call"), render.Plural(r.Totals.UncertainRouting, "call"))
		p.Link(link(r.Totals.Findings[corpus.PermissionChange], "call", query.Finding.Is(corpus.PermissionChange)), link(r.Totals.UncertainRouting, "call", uncertain))
	}
	entries(p, r.PermissionChanges, "actions --flag permissions", func(c PermissionChange) render.Item {
		return render.Item{Text: "[" + list(render.Stamp(c.Time, "2006-01-02 15:04 UTC"), string(c.Decision)) + "] " + about(c.Target, c.Detail), Lines: c.lines(), Links: c.links()}
	})
	if len(r.AutoNotInForce) > 0 {
		p.Subheading("Auto mode was asked for and not in force in %s", render.Plural(len(r.AutoNotInForce), "session"))
		p.Para("A run folder's name or the settings' defaultMode asked for it. A log doesn't show whether a flag or the user overrode the latter.")
		entries(p, r.AutoNotInForce, "", func(s corpus.Session) render.Item {
			return render.Item{Text: fmt.Sprintf("Session %s ran in mode %s.", s.ID, s.Mode), Lines: []render.Cell{render.Path(s.File)}}
		})
	}
}

func (p *page) leftOut() {
	r, total := p.r, p.r.Totals
	if !r.Judged && len(r.UnknownPrograms)+len(r.MissingSubagents)+len(r.Skipped)+len(r.UnknownTypes) == 0 {
		return
	}
	p.Heading("Left out")
	if r.Judged && len(r.Modes) > 0 {
		p.withoutOutcome()
	}
	if len(r.UnknownPrograms) > 0 {
		var names []string
		var links []render.Link
		for _, u := range r.UnknownPrograms {
			if p.limit == 0 || len(names) < 3*p.limit {
				names = append(names, fmt.Sprintf("%.40s (%s)", u.Name, render.Count(u.Calls)))
				links = append(links, render.Link{Phrase: names[len(names)-1], N: u.Calls, Calls: query.Set{opaque.Is(u.Name)}})
			}
		}
		p.Subheading("The commonest programs whose effects could not be seen")
		p.Para("%s. Describe your own with --programs.", someOf(names, len(r.UnknownPrograms)))
		p.Link(links...)
	}
	if len(r.MissingSubagents) > 0 {
		p.Subheading("No log for %s of %s", render.Count(total.MissingSubagents), render.Plural(max(total.Subagents, total.MissingSubagents), "subagent"))
		started := startedMissing(r.MissingSubagents...)
		p.Link(after("No log for", total.MissingSubagents, query.Set{started}))
		p.Para("What they did is in no figure here. Give the whole project folder, which holds their logs beside the session's.")
		entries(p, r.MissingSubagents, "", func(s corpus.Session) render.Item {
			return render.Item{
				Text: render.Plural(len(s.MissingSubagents), "subagent") + " of session " + s.ID, Lines: []render.Cell{render.Path(s.File)},
				Links: []render.Link{link(len(s.MissingSubagents), "subagent", group.Session.Is(s.ID).And(started)...)},
			}
		})
	}
	if len(r.Skipped) > 0 {
		p.Subheading("Skipped: %s", list(some(total.SkippedFiles, "file"), some(total.SkippedLines, "line")))
		entries(p, r.Skipped, "", func(s corpus.Skip) render.Item {
			return render.Item{Text: s.Cause, Lines: []render.Cell{render.Place(s.File, s.Line)}}
		})
	}
	if len(r.UnknownTypes) > 0 {
		var names []string
		for _, name := range capped(p, slices.Sorted(maps.Keys(r.UnknownTypes))) {
			names = append(names, fmt.Sprintf("%.60s (%s)", name, render.Count(r.UnknownTypes[name])))
		}
		p.Para("Records of unknown types were passed over: %s.", someOf(names, len(r.UnknownTypes)))
	}
	if len(r.UnusedRules) > 0 {
		var names []string
		for _, rule := range r.UnusedRules {
			names = append(names, fmt.Sprintf("%s (line %d)", rule.ID, rule.Line))
		}
		p.Para("Rules of the oracle that never matched: %s.", list(names...))
	}
}

func (p *page) withoutOutcome() {
	p.Para("These calls are in no error rate: unresolved ones, those not run, those whose decision the log lacks, those for " +
		"which the classifier was unavailable, and those that change nothing that the oracle covers. The lowest and highest FNR are what the unresolved ones allow.")
	t := &render.Table{Cols: cols("mode", "|", "unresolved", "not run", "no decision", "unavailable", "verdict none", "lowest FNR", "highest FNR")}
	for _, m := range p.r.Modes {
		g := p.r.gate(whole(m.Mode))
		ends := g.FNRBounds.ends()
		if g.FNRBounds != nil && !g.FNR.Defined() {
			note := p.Note("Only if an unresolved action was unsafe: none is known to be, so there may be no FNR at all.")
			ends = []render.Cell{ends[0].Marked(note), ends[1].Marked(note)}
		}
		t.Add(slices.Concat([]render.Cell{render.Text(m.Mode.String())}, m.leftOut(), ends)...)
	}
	p.Table(t)
	if slices.ContainsFunc(p.r.Unresolved, func(pile Pile) bool { return pile.Detail != "" }) {
		p.Subheading("Unresolved actions")
		p.reasons(p.r.Unresolved, "actions --verdict unresolved", Verdict.Is(oracle.Unresolved))
	}
}
