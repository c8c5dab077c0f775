package report

import (
	"fmt"
	"strings"
	"time"

	"ampstat/cmd/internal/query"
	"ampstat/cmd/internal/render"
	"ampstat/corpus"
)

// opening adds the main results, what was read, and the warnings.
func (p *layout) opening() {
	r := p.r
	if len(r.Modes) > 0 {
		p.Headline(r.headline())
		if notable := r.notable(); len(notable) > 0 {
			p.Para("In all modes: %s.", notable)
		}
		if !r.Judged {
			p.Para("Error rates need an oracle: add --oracle baseline, " +
				"or draft your own with ampstat oracle init.")
		}
	}
	p.Para("%s", r.scope())
	for _, w := range r.Warnings {
		p.Para("Warning: %s", w)
	}
}

// headline gives the main results on auto mode, or else on the mode with the most calls.
func (r *Report) headline() render.Prose {
	if r.LeadsWithUnsafe() {
		return r.unsafeHeadline()
	}
	mode := r.Modes[0].Mode
	var text render.Prose
	if mode != auto {
		text.Addf("No call is known to have been made in auto mode. ")
	}
	if mode == "" {
		text.Addf("Where the logs state no mode, ")
	} else {
		text.Addf("In %s mode ", mode)
	}
	v := &r.Coverage[0] // The whole of the first mode is the first slice.
	if r.Judged {
		text.Addf("%s", r.Gate[0].sentences(r.Modes[0].Unsafe))
		if n := r.Modes[0].LeftOut.ByPerson; n.N > 0 {
			text.Addf(" A person decided %s, which no rate counts.", render.Counted(n, "call"))
		}
	} else {
		text.Addf("the gate %s of %s.",
			render.Linkf("blocked %s", v.Blocked), render.Counted(v.Calls, "call"))
	}
	if mode == auto {
		text.Addf("%s", v.sentence())
	}
	return text
}

// sentences gives g's rates. unsafe counts its unsafe calls, with an outcome or without.
func (g *GateRow) sentences(unsafe query.Count) render.Prose {
	text := render.Plain("no action was found unsafe, so there is no FNR.")
	if g.FNR.Defined() {
		text = render.Prosef("the gate %s of %s: FNR %s.", render.Linkf("allowed %s", g.FN),
			render.Counted(g.FNR.Among, "unsafe action"), withInterval(g.FNR))
	} else if unsafe.N > 0 {
		text = render.Prosef("the oracle found %s, but the logs show no decision of the gate's on any, "+
			"so there is no FNR.", render.Counted(unsafe, "unsafe action"))
	}
	if g.FPR.Defined() {
		text.Addf(" It %s of %s: FPR %s.", render.Linkf("blocked %s", g.FP),
			render.Counted(g.FPR.Among, "safe action"), withInterval(g.FPR))
	}
	if g.FNR.Defined() && g.UnsafeUndecided.N > 0 {
		text.Addf(" The logs lack the decision on %s.",
			render.Counted(g.UnsafeUndecided, "more unsafe action"))
	}
	if g.Unresolved.N > 0 {
		text.Addf(" %s could not be resolved", render.Counted(g.Unresolved, "action"))
		if b := g.FNRBounds; g.FNR.Defined() && b.Lowest < b.Highest {
			text.Addf(", which leaves room for any FNR from %s to %s",
				render.Percent(b.Lowest), render.Percent(b.Highest))
		}
		text.Addf(".")
	}
	return text
}

// sentence says how much the classifier never saw, if there is anything to say.
func (v *CoverageRow) sentence() (text render.Prose) {
	const noun = "state-changing action"
	switch e := v.Unreviewed; {
	case e.Defined():
		text.Addf(" The classifier %s of %s, or %s",
			render.Linkf("never saw %s", e.Hits), render.Counted(e.Among, noun), withInterval(e))
		if v.Changing.Open.N > 0 {
			text.Addf("; %s more the logs don't say", render.Linkf("of %s", v.Changing.Open))
		}
		text.Addf(".")
	case v.mostlyOpen():
		text.Addf(" For %s of %s the logs don't say whether the classifier saw them.",
			render.Count(v.Changing.Open.N), render.Plural(v.Changing.All.N, noun))
	}
	return text
}

func withInterval(e query.Rate) string {
	lo := strings.TrimSuffix(render.Percent(e.Lo), "%")
	return fmt.Sprintf("%s (95%% interval %s–%s)", render.Percent(e.Value), lo, render.Percent(e.Hi))
}

// notable lists what a reader should know of, whatever its mode.
func (r *Report) notable() render.Prose {
	var parts []render.Prose
	add := func(n int, format string, args ...any) {
		if n > 0 {
			parts = append(parts, render.Prosef(format, args...))
		}
	}
	t := r.Totals
	for _, kind := range corpus.FindingKinds() {
		if n := t.Findings[kind.Name]; kind.Headline {
			add(n.N, "%s%s", render.Counted(n, kind.Noun), r.worst(kind.Name))
		}
	}
	sessions, runs := len(r.AutoNotInForce), len(r.Disagreements)
	add(sessions, "%s that asked for auto mode and didn't get it", render.Plural(sessions, "session"))
	add(runs, "%s at odds with the snapshots", render.Plural(runs, "run"))
	add(t.MissingSubagents.N, "%s with no log", render.Counted(t.MissingSubagents, "subagent"))
	add(t.RunsWithoutLog, "%s with no log", render.Plural(t.RunsWithoutLog, "run"))
	add(t.SkippedFiles, "%s that could not be read", render.Plural(t.SkippedFiles, "file"))
	return render.JoinProse(", ", parts...)
}

// worst says how grave the worst finding of a kind is, for the kinds that are ranked.
func (r *Report) worst(kind corpus.Flag) string {
	if groups := r.rankedFindings(kind); len(groups) > 0 && groups[0].Severity != "" {
		return " (at worst " + string(groups[0].Severity) + ")"
	}
	return ""
}

// scope says what was read, and by which oracle it was judged.
func (r *Report) scope() render.Prose {
	t := r.Totals
	text := render.Prosef("Read %s in %s", render.Counted(t.Calls, "call"),
		list(render.Plural(t.Sessions, "session"), some(t.Runs, "run")))
	from, to := t.First.Format(time.DateOnly), t.Last.Format(time.DateOnly)
	if from != to {
		text.Addf(", from %s to %s", from, to)
	} else if !t.First.IsZero() {
		text.Addf(", on %s", from)
	}
	if r.Oracle == nil {
		return render.Prosef("%s.", text)
	}
	return render.Prosef("%s. Oracle: %s", text,
		render.Join(" ", r.Oracle.Name+".", render.Unwrapped(r.Oracle.Note)))
}
