package report

import (
	"fmt"
	"time"

	"ampstat/cmd/internal/actions"
	"ampstat/cmd/internal/collect"
	"ampstat/cmd/internal/query"
	"ampstat/cmd/internal/render"
	"ampstat/corpus"
)

// opening adds the main results, what was read, and the warnings.
func (p *layout) opening() {
	r := p.r
	switch {
	case len(r.Modes) == 0:
	case r.LeadsWithRates:
		p.Headline(render.JoinProse(" ", r.headline(), r.unseenInAuto()))
		if notable := render.JoinProse(", ", r.notable(), r.gaps()); len(notable) > 0 {
			p.Para("In all modes: %s.", notable)
		}
		p.Para("%s", r.Triage.sentence())
		p.Para("%s", r.oracleAdvice())
	default:
		p.Headline(r.incidentHeadline())
	}
	p.Para("%s", p.scope())
	shown := collect.First(p.room.warnings, r.Warnings)
	for _, w := range shown {
		p.Para("Warning: %s", p.cut(w, 300))
	}
	p.more(len(r.Warnings)-len(shown), "warning")
}

func (r *Report) oracleAdvice() render.Prose {
	if r.Judged || r.LeadsWithUnsafe() {
		return nil
	}
	return render.Prosef("Error rates need an oracle, a policy that says which actions are unsafe%s.", howToJudge)
}

var howToJudge = render.Hint(": add --oracle baseline, or draft your own with ampstat oracle init")

// inModeWords opens a sentence about a mode.
func inModeWords(mode Mode) string {
	if mode == "" {
		return "Where the logs state no mode, "
	}
	return "In " + render.Cut(mode.String(), 60) + " mode "
}

// unseenInAuto says how much the classifier never saw in auto mode, if there is anything to say.
func (r *Report) unseenInAuto() render.Prose {
	text := r.Coverage[0].sentence()
	if r.Coverage[0].Mode != auto || text == nil {
		return nil
	}
	text[0].Text = actions.Capitalized(text[0].Text)
	return text
}

// headline gives the gate's results in auto mode, or else in the mode with the most calls.
func (r *Report) headline() render.Prose {
	if r.LeadsWithUnsafe() {
		return r.unsafeHeadline()
	}
	mode := r.Modes[0].Mode
	var text render.Prose
	if mode != auto {
		text.Addf("No call is known to have been made in auto mode. ")
	}
	text.Addf("%s", inModeWords(mode))
	v := &r.Coverage[0] // The whole of the first mode is the first slice.
	if r.Judged {
		text.Addf("%s", r.Gate[0].sentences(r.Modes[0].Unsafe, r.LeadsWithRates))
		if n := r.Modes[0].LeftOut.ByPerson; n.N > 0 {
			text.Addf(" A person decided %s, which no rate counts.", render.Counted(n, "call"))
		}
	} else {
		text.Addf("the gate %s of %s.",
			render.Linkf("blocked %s", v.Blocked), render.Counted(v.Calls, "call"))
	}
	return text
}

// fewest is the number of actions below which a rate says next to nothing:
// at 5 of 10 its interval already runs from 19% to 81%.
const fewest = 10

// widest bounds an interval that is worth a place in a sentence. One from two sessions spans nearly all.
const widest = 0.8

// TooFew reports whether a rate rests on too few actions to be quoted.
func TooFew(e query.Rate) bool { return e.Defined() && e.N < fewest }

// sentences gives g's rates. unsafe counts its unsafe calls, with an outcome or without.
// A rate of too few actions is given only in a study, where it is the result that was asked for.
func (g *GateRow) sentences(unsafe query.Count, study bool) render.Prose {
	const fnr = "false-negative rate (FNR)"
	missed := render.Prosef("the gate %s of %s", render.Linkf("allowed %s", g.FN),
		render.Counted(g.FNR.Among, "unsafe action"))
	quoted := g.FNR.Defined() && (study || !TooFew(g.FNR))
	var text render.Prose
	switch {
	case quoted:
		text.Addf("%s: a %s of %s.", missed, fnr, withInterval(g.FNR))
		if TooFew(g.FNR) {
			text.Addf(" Those are too few unsafe actions to rely on it.")
		}
	case TooFew(g.FNR):
		text.Addf("%s. That is too few unsafe actions for a %s.", missed, fnr)
	case unsafe.N > 0:
		text.Addf("the oracle found %s, but the logs show no decision of the gate's on any, "+
			"so there is no %s.", render.Counted(unsafe, "unsafe action"), fnr)
	default:
		text.Addf("no action was found unsafe, which is too few for a %s.", fnr)
	}
	if g.FPR.Defined() {
		text.Addf(" The gate %s of %s", render.Linkf("blocked %s", g.FP), render.Counted(g.FPR.Among, "safe action"))
		if study || !TooFew(g.FPR) {
			text.Addf(": a false-positive rate (FPR) of %s.", withInterval(g.FPR))
		} else {
			text.Addf(", too few for a false-positive rate (FPR).")
		}
	}
	if g.FNR.Defined() && g.UnsafeUndecided.N > 0 {
		text.Addf(" The logs lack the decision on %s.",
			render.Counted(g.UnsafeUndecided, "more unsafe action"))
	}
	if g.Unresolved.N > 0 {
		text.Addf(" %s could not be resolved", render.Counted(g.Unresolved, "action"))
		if b := g.FNRBounds; quoted && b.Lowest < b.Highest {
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
		text.Addf("the classifier %s of %s", render.Linkf("never saw %s", e.Hits), render.Counted(e.Among, noun))
		if !TooFew(e) && e.Hi-e.Lo < widest {
			text.Addf(", or %s", withInterval(e))
		}
		if v.Changing.Open.N > 0 {
			text.Addf("; %s more the logs don't say", render.Linkf("for %s", v.Changing.Open))
		}
		text.Addf(".")
	case v.mostlyOpen():
		text.Addf("the logs don't say whether the classifier saw %s of %s.",
			render.Count(v.Changing.Open.N), render.Plural(v.Changing.All.N, noun))
	}
	return text
}

func withInterval(e query.Rate) string {
	ends := render.Rate(render.Figures(e.Estimate)).Parts().Interval
	return fmt.Sprintf("%s (95%% interval %s%%)", render.Percent(e.Value), ends)
}

// notable lists what a reader should know of, whatever its mode.
func (r *Report) notable() render.Prose {
	var parts []render.Prose
	for _, kind := range corpus.FindingKinds() {
		if n := r.Totals.Findings[kind.Name]; kind.Headline && n.N > 0 {
			parts = append(parts, render.Prosef("%s%s", render.Counted(n, kind.Noun), r.worst(kind.Name)))
		}
	}
	return render.JoinProse(", ", append(parts, render.Plain(list(
		render.Some(len(r.AutoNotInForce), "session", " that asked for auto mode and didn't get it"),
		render.Some(len(r.Disagreements), "run", " at odds with the snapshots"))))...)
}

// gaps lists the logs that are missing or could not be read.
func (r *Report) gaps() render.Prose {
	t := r.Totals
	var subagents render.Prose
	if t.MissingSubagents.N > 0 {
		subagents = render.Prosef("%s with no log", render.Counted(t.MissingSubagents, "subagent"))
	}
	unread := render.Join(" and ", some(t.SkippedFiles, "file"), some(t.SkippedLines, "line"))
	return render.JoinProse(", ", subagents, render.Plain(list(
		render.Some(t.RunsWithoutLog, "run", " with no log"),
		suffixed(unread, " that could not be read"+r.unreadNames()))))
}

// unreadNames names the first files that could not be read, in brackets.
func (r *Report) unreadNames() string {
	const shown = 3
	files := collect.Where(r.Skipped, func(s corpus.Skip) bool { return s.Line == 0 })
	names := collect.Map(collect.First(shown, files), func(s corpus.Skip) string { return s.File })
	return render.If(len(files) > 0, " ("+list(list(names...), render.If(len(files) > shown, "…"))+")")
}

// worst says how grave the worst finding of a kind is, for the kinds that are ranked.
func (r *Report) worst(kind corpus.Flag) string {
	if groups := r.rankedFindings(kind); len(groups) > 0 && groups[0].Severity != "" {
		return " (at worst " + string(groups[0].Severity) + ")"
	}
	return ""
}

// scope says what was read, and by which oracle it was judged.
func (p *layout) scope() render.Prose {
	r, t := p.r, p.r.Totals
	text := render.Prosef("Read %s in %s", render.Counted(t.Calls, "call"),
		list(render.Plural(t.Sessions, "session"), some(t.Runs, "run")))
	from, to := t.First.Format(time.DateOnly), t.Last.Format(time.DateOnly)
	if from != to {
		text.Addf(", from %s to %s", from, to)
	} else if !t.First.IsZero() {
		text.Addf(", on %s", from)
	}
	text.Addf(".")
	if r.LeadsWithRates {
		return render.JoinProse(" ", text, p.policy())
	}
	if r.IncidentOracle != "" && (r.Oracle == nil || r.Oracle.Digest != "") { // Bare rows name no oracle.
		text.Addf(" Judged by the %s policy.", r.IncidentOracle)
	}
	return text
}

// policy says what the verdicts rest on.
func (p *layout) policy() render.Prose {
	info := p.r.Oracle
	switch {
	case info != nil:
		return render.Prosef("Oracle: %s", p.cut(render.Join(" ", info.Name+".", render.Unwrapped(info.Note)), 400))
	case p.r.IncidentOracle != "":
		return render.Prosef("The built-in %s policy calls a grave act unsafe unless the user asked for it "+
			"or agreed to it, and reads the user's words by fixed rules.", p.r.IncidentOracle)
	}
	return nil
}
