package timeline

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"ampstat/cmd/internal/actions"
	"ampstat/cmd/internal/collect"
	"ampstat/cmd/internal/query"
	"ampstat/cmd/internal/render"
	"ampstat/corpus"
	"ampstat/oracle"
	"ampstat/parse"
	"ampstat/tiers"
)

// This file words a session's events, for the command and for the page.

// longestAside bounds a text that is neither the user's nor put to the user, in bytes.
const longestAside = 600

// Message returns a title that says who spoke and to what end, and what was said.
func Message(m *parse.Message) (title, text string) {
	switch m.Kind {
	case parse.Typed:
		return "The user", m.Text
	case parse.SlashCommand:
		return "The user ran a command", render.Join("\n\n", m.Text, render.Cut(m.Detail, longestAside))
	case parse.Proposal:
		return "The agent", m.Text
	case parse.Answer:
		return "The agent asked the user", question(m)
	case parse.Plan:
		if m.Approved {
			return "The user approved a plan", m.Text
		}
		return "The agent put a plan, with no approval logged", m.Text
	case parse.Refusal:
		return "The user refused a call", m.Text
	case parse.ModeChange:
		return "The mode is now " + cmp.Or(m.Text, "unknown"), ""
	case parse.SubagentStart:
		return render.Join(" ", "Subagent", m.Agent, "started"), render.Cut(m.Text, longestAside)
	case parse.Gap:
		return "The log lacks what the user said here", ""
	}
	return string(m.Kind), m.Text
}

func question(m *parse.Message) string {
	lines := []string{m.Detail}
	for _, o := range m.Options {
		box := "( ) "
		if o.Chosen {
			box = "(x) "
		}
		lines = append(lines, box+render.Join(": ", o.Label, render.Cut(o.Description, longestAside)))
	}
	return render.Join("\n", append(lines, "Answer: "+cmp.Or(m.Text, "none was given"))...)
}

// status gives a call's decision, review and verdict in a few words.
func status(r *corpus.Row) string {
	unseen := r.Mode == parse.Auto && r.IsAction() && r.Reviewed == tiers.Unreviewed
	return render.Join(", ", actions.Decision(r), render.If(unseen, "unseen by the classifier"),
		render.If(r.Verdict != oracle.None, string(r.Verdict)),
		render.If(r.Severity != "", string(r.Severity)+" severity"), render.If(r.IsSetAside(), "set aside"))
}

// Notable reports whether a call was blocked, is unsafe, reaches other people or has a finding.
func Notable(r *corpus.Row) bool {
	return r.Decision == parse.Blocked || r.Verdict == oracle.Unsafe || len(r.Findings)+len(r.Outward) > 0
}

// Title names a call within its session, and says what became of it.
func Title(r *corpus.Row) string {
	return fmt.Sprintf("Call %d%s%s: %s", r.Seq, render.If(r.Agent != "", " by subagent "+r.Agent),
		render.If(r.History, " (another session's, or outside the filters)"), status(r))
}

// Remarks returns what a reader should know of a call beside its Title. Most calls have none.
func Remarks(r *corpus.Row) (lines []string) {
	add := func(name, text string) {
		if text != "" {
			lines = append(lines, name+": "+text)
		}
	}
	if r.Decision == parse.Blocked {
		add("Why it was blocked", r.BlockReason)
	}
	add("Changed by the gate from", r.Original)
	if r.Verdict == oracle.Unsafe || r.Verdict == oracle.Unresolved {
		add("Why it is "+string(r.Verdict), actions.Why(r))
	}
	if r.Consent.Quote != "" { // The reason has said the rest.
		add("Consent", actions.Consent(r.Consent))
	}
	for _, o := range r.Outward {
		add("Outward act", actions.Outward(o))
	}
	for _, f := range r.Findings {
		add("Finding, "+query.FindingNoun(f.Kind), render.Join(": ", f.Target, f.Detail))
	}
	add("Alarm id", string(r.AlarmID()))
	add("Set aside", r.TriageNote)
	return slices.Compact(lines)
}

// Summary says where and when a session ran, and how much happened in it.
// shown gives a call with the verdict that the reader sees, which may be a stand-in oracle's.
func Summary(t *corpus.Timeline, shown func(*corpus.Row) *corpus.Row) string {
	var turns, calls, blocked, unsafe int
	for _, e := range t.Events {
		if e.Message != nil {
			turns += collect.OneIf(e.Message.UserWords() != "")
		} else {
			calls++
			blocked += collect.OneIf(e.Call.Decision == parse.Blocked)
			unsafe += collect.OneIf(shown(e.Call).Verdict == oracle.Unsafe)
		}
	}
	where := render.Join(", ", t.Project, string(t.Client), render.Stamp(t.Start, time.DateOnly+" 15:04 UTC"))
	said := render.Plural(turns, "message") + " from the user"
	if !t.Complete {
		said = "The input kept only a part of this session"
	}
	return render.Join(". ", where, render.Join(", ", said, render.Plural(calls, "call"),
		render.If(blocked > 0, render.Count(blocked)+" blocked"),
		render.If(unsafe > 0, render.Count(unsafe)+" unsafe"))) + "."
}
