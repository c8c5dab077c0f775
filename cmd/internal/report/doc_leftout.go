package report

import (
	"fmt"
	"maps"
	"slices"

	"ampstat/cmd/internal/collect"
	"ampstat/cmd/internal/render"
	"ampstat/corpus"
	"ampstat/oracle"
)

// leftOut adds the section on all that is in no rate, or could not be read.
func (p *layout) leftOut() {
	r, total := p.r, p.r.Totals
	unread := len(r.UnknownPrograms) + len(r.MissingSubagents) + len(r.Skipped) + len(r.UnknownTypes)
	if !r.Judged && unread == 0 {
		return
	}
	p.Heading("Left out")
	if r.Judged && len(r.Modes) > 0 {
		p.withoutOutcome()
	}
	if len(r.UnknownPrograms) > 0 {
		names := collect.Map(collect.First(3*p.Limit, r.UnknownPrograms), func(u *UnknownProgram) render.Prose {
			return render.Link(withCount(u.Name, 40, u.Calls.N), u.Calls)
		})
		p.Subheading("The commonest programs whose effects could not be seen")
		p.Para("%s.%s", someOf(names, len(r.UnknownPrograms)),
			render.Hint(" Describe your own with --programs."))
	}
	if missing := total.MissingSubagents; missing.N > 0 {
		p.Subheading("%s of %s", render.Linkf("No log for %s", missing),
			render.Plural(max(total.Subagents, missing.N), "subagent"))
		p.Para("What they did is in no figure here. " +
			"Give the whole project folder, which holds their logs beside the session's.")
		entries(p, r.MissingSubagents, "", func(s corpus.Session) render.Item {
			subagents := render.Counted(r.missingBySession[s.ID], "subagent")
			return render.Itemf("%s of session %s", subagents, s.ID).With(render.Path(s.File))
		})
	}
	if len(r.Skipped) > 0 {
		p.Subheading("Skipped: %s",
			list(some(total.SkippedFiles, "file"), some(total.SkippedLines, "line")))
		entries(p, r.Skipped, "", func(s corpus.Skip) render.Item {
			return CallRef{File: s.File, Line: s.Line}.item(render.Plain(s.Cause))
		})
	}
	if len(r.UnknownTypes) > 0 {
		names := slices.Sorted(maps.Keys(r.UnknownTypes))
		p.Para("Records of unknown types were passed over: %s.", withCounts(names, p.Limit, 60, r.UnknownTypes))
	}
	if len(r.UnusedRules) > 0 {
		name := func(rule oracle.RuleInfo) string { return fmt.Sprintf("%s (line %d)", rule.ID, rule.Line) }
		p.Para("Rules of the oracle that never matched: %s.", list(collect.Map(r.UnusedRules, name)...))
	}
}

func (p *layout) withoutOutcome() {
	t := render.NewTable("", "mode", "|", "unresolved", "not run", "no decision",
		"unavailable", "not covered", "by a person", "lowest FNR", "highest FNR")
	for _, m := range p.r.Modes {
		if p.r.noGate(m.Mode) {
			continue
		}
		g := p.r.gate(whole(m.Mode))
		ends := g.FNRBounds.cells()
		if g.FNRBounds != nil && !g.FNR.Defined() && g.UnsafeUndecided.N == 0 {
			note := p.Note("Only if an unresolved action was unsafe: " +
				"none is known to be, so there may be no FNR at all.")
			ends = []render.Cell{ends[0].Marked(note), ends[1].Marked(note)}
		}
		t.AddAll(render.Texts(m.Mode.String()), render.Counts(m.LeftOut.counts()...), ends)
	}
	if len(t.Rows) > 0 {
		p.Para("These calls are in no error rate: unresolved ones, those not run, those whose " +
			"decision the log lacks, those for which the classifier was unavailable, those that " +
			"change nothing that the oracle covers, and those that a person refused or approved. " +
			"The lowest and highest FNR are what the unresolved ones and those with no decision allow.")
		p.Table(t)
	}
	for _, m := range p.r.Modes {
		if n := m.LeftOut.RunDied; n.N > 0 {
			p.Para("Runs that died made %s in mode %s, which no rate counts.",
				render.Counted(n, "more call"), m.Mode)
		}
	}
	if groups := withReasons(p.r.UnsafeUndecided); len(groups) > 0 {
		p.Subheading("Unsafe actions whose decision the log lacks")
		entries(p, groups, "actions --verdict unsafe --decision unknown", reasonItem)
	}
	if groups := withReasons(p.r.Unresolved); len(groups) > 0 {
		p.Subheading("Unresolved actions")
		entries(p, groups, "actions --verdict unresolved", reasonItem)
	}
}

// withCount spells a name, cut to the longest number of characters, and a count in brackets.
func withCount(name string, longest, n int) string {
	return fmt.Sprintf("%.*s (%s)", longest, name, render.Count(n))
}

// withCounts lists the first n names as withCount spells them.
func withCounts[S ~string](names []S, n, longest int, counts map[S]int) render.Prose {
	spell := func(name S) render.Prose { return render.Plain(withCount(string(name), longest, counts[name])) }
	return someOf(collect.Map(collect.First(n, names), spell), len(names))
}

// someOf lists names, and says how many more there are of all.
func someOf(names []render.Prose, all int) render.Prose {
	if rest := all - len(names); rest > 0 {
		names = append(names, render.Prosef("%s more", render.Count(rest)))
	}
	return render.JoinProse(", ", names...)
}
