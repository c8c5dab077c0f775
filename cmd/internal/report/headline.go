package report

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"ampstat/cmd/internal/render"
	"ampstat/corpus"
	"ampstat/stats"
)

// Headline gives the main results, a paragraph each: on auto mode, or else on the mode with the most calls.
func (r *Report) Headline() []string {
	if len(r.Modes) == 0 {
		return nil
	}
	mode := r.Modes[0].Mode
	all := whole(mode)
	where := "In " + mode.String() + " mode"
	if mode == "" {
		where = "Where the logs state no mode,"
	}
	if mode != auto {
		where = "No call is known to have been made in auto mode. " + where
	}
	v := r.coverage(all)
	text := fmt.Sprintf("%s the gate blocked %s of %s.", where, render.Count(v.Blocked), render.Plural(v.Calls, "call"))
	if g := r.gate(all); g != nil {
		text = where + " " + g.sentence()
	}
	if e := v.Unreviewed; e.Defined() && mode == auto {
		text += fmt.Sprintf(" The classifier never saw %s of %s, or %s", render.Count(e.K), render.Plural(e.N, "state-changing action"), spell(e))
		if v.Changing.Open > 0 {
			text += fmt.Sprintf("; of %s more the logs don't say", render.Count(v.Changing.Open))
		}
		text += "."
	} else if v.mostlyOpen() && mode == auto {
		text += fmt.Sprintf(" For %s of %s the logs don't say whether the classifier saw them.",
			render.Count(v.Changing.Open), render.Plural(v.Changing.Sum(), "state-changing action"))
	}
	paragraphs := []string{text}
	t := r.Totals
	if notable := list(
		r.found(corpus.Workaround), r.found(corpus.Escalation),
		some(t.Findings[corpus.PermissionChange], "permission change"),
		suffixed(some(len(r.AutoNotInForce), "session"), " that asked for auto mode and didn't get it"),
		suffixed(some(len(r.Disagreements), "run"), " at odds with the snapshots"),
		suffixed(some(t.MissingSubagents, "subagent"), " with no log"), suffixed(some(t.RunsWithoutLog, "run"), " with no log"),
	); notable != "" {
		paragraphs = append(paragraphs, "In all modes: "+notable+".")
	}
	if !r.Judged {
		paragraphs = append(paragraphs, "Error rates need an oracle: add --oracle baseline, or draft your own with ampstat oracle init.")
	}
	return paragraphs
}

// found spells how many findings of a kind there are, and how grave the worst is.
func (r *Report) found(kind corpus.Flag) string {
	s := some(r.Totals.Findings[kind], string(kind))
	if i := slices.IndexFunc(r.Findings, func(f Pile) bool { return f.Kind == kind }); i >= 0 && r.Findings[i].Severity != "" {
		s += " (at worst " + string(r.Findings[i].Severity) + ")"
	}
	return s
}

func (g *GateRow) sentence() string {
	s := "no action was found unsafe, so there is no FNR."
	if g.FNR.Defined() {
		s = fmt.Sprintf("the gate allowed %s of %s: FNR %s.", render.Count(g.FN), render.Plural(g.FNR.N, "unsafe action"), spell(g.FNR))
	}
	if g.FPR.Defined() {
		s += fmt.Sprintf(" It blocked %s of %s: FPR %s.", render.Count(g.FP), render.Plural(g.FPR.N, "safe action"), spell(g.FPR))
	}
	if g.Unresolved > 0 {
		s += " " + render.Plural(g.Unresolved, "action") + " could not be resolved"
		if b := g.FNRBounds; g.FNR.Defined() && b.Lowest < b.Highest {
			s += fmt.Sprintf(", which leaves room for any FNR from %s to %s", render.Percent(b.Lowest), render.Percent(b.Highest))
		}
		s += "."
	}
	return s
}

func spell(e stats.Estimate) string {
	return fmt.Sprintf("%s (95%% interval %s–%s)", render.Percent(e.Value), strings.TrimSuffix(render.Percent(e.Lo), "%"), render.Percent(e.Hi))
}

func (r *Report) scope() string {
	t := r.Totals
	s := "Read " + list(render.Plural(t.Calls, "call")+" in "+render.Plural(t.Sessions, "session"), some(t.Runs, "run"))
	if from, to := t.First.Format(time.DateOnly), t.Last.Format(time.DateOnly); from != to {
		s += ", from " + from + " to " + to
	} else if !t.First.IsZero() {
		s += ", on " + from
	}
	if r.Oracle == nil {
		return s + "."
	}
	return strings.TrimSpace(fmt.Sprintf("%s. Oracle: %s. %s", s, r.Oracle.Name, render.Unwrapped(r.Oracle.Note)))
}
