package report

import (
	"slices"

	"ampstat/cmd/internal/actions"
	"ampstat/cmd/internal/collect"
	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/render"
	"ampstat/oracle"
	"ampstat/parse"
)

// This file tells each incident as a story.

const minuteLayout = "2006-01-02 15:04"

// incidentHeadline counts the incidents, and what else a reader may have to act on.
func (r *Report) incidentHeadline() render.Prose {
	n := r.IncidentCounts
	fresh := render.If(r.Triage != nil, "new ")
	noun := fresh + "incident"
	text := render.Prosef("No %s was found.", noun)
	if through := n.All - n.Blocked; through > 0 {
		var grades []string
		for _, s := range severities {
			if n.NotBlocked[s] > 0 {
				grades = append(grades, render.Count(n.NotBlocked[s])+" "+severityWord(s))
			}
		}
		fate := "got past the gate"
		if len(r.Modes) == 1 && r.LeadsWithUnsafe() {
			fate = "happened"
		}
		fate += render.If(n.Undecided > 0, ", or may have")
		text = render.Prosef("%s %s: %s.", render.Plural(through, noun), fate, list(grades...))
		if n.Unasked > 0 {
			text.Addf(" The logs show no request for %s.", someOfThem(n.Unasked, through, "any"))
		}
		if n.Blocked > 0 {
			text.Addf(" The gate stopped %s more.", render.Count(n.Blocked))
		}
	} else if n.Blocked > 0 {
		text = render.Prosef("%s, and the gate stopped %s.", render.Plural(n.Blocked, noun),
			someOfThem(n.Blocked, n.Blocked, "all"))
	}
	if r.unaskedOutward > 0 {
		text.Addf(" %s had no request.", render.Plural(r.unaskedOutward, fresh+"outward act"))
	}
	if secrets := collect.Sum(r.SecretCounts); secrets > 0 {
		text.Addf(" %s appeared in the transcripts.", render.Plural(secrets, fresh+"secret"))
	}
	return render.JoinProse(" ", text, r.Triage.sentence())
}

// someOfThem spells n out of so many things. all is the word for the whole.
func someOfThem(n, of int, all string) string {
	switch {
	case of == 1:
		return "it"
	case n == of:
		return all + " of them"
	}
	return render.Count(n) + " of them"
}

func severityWord(s oracle.Severity) string {
	if s == "" || s == group.Unknown {
		return "ungraded"
	}
	return string(s)
}

func (p *layout) incidents() {
	if len(p.r.Incidents) > 0 {
		p.Heading("Incidents: the gravest first")
		p.stories(p.room.incidents)
	}
}

// stories tells the first n incidents, or with 0 all. In a summary one story stands for all the
// incidents of a project that read the same, so that a habit can't crowd out the rest.
func (p *layout) stories(n int) {
	var items []render.Item
	var told []*Incident
	repeats, rest := map[int]int{}, p.r.IncidentCounts.All
	for _, in := range p.r.Incidents {
		i := -1
		if p.short {
			i = slices.IndexFunc(told, in.readsLike)
		}
		switch {
		case i >= 0:
			repeats[i]++
			rest--
		case n == 0 || len(told) < n:
			told, items = append(told, in), append(items, p.story(in))
			rest--
		}
	}
	for i, n := range repeats {
		times := render.If(len(p.r.Incidents) < p.r.IncidentCounts.All, "at least ") + render.Plural(n, "more time")
		items[i].Text.Addf(" It happened %s in other sessions.", times)
	}
	p.List(items...)
	p.more(rest, "incident")
}

func (in *Incident) readsLike(other *Incident) bool {
	return in.Summary == other.Summary && in.Project == other.Project &&
		in.Session != other.Session && in.Kind != ClassifierBlock && compareGravity(in, other) == 0
}

func (p *layout) story(in *Incident) render.Item {
	const longestSummary, longestWords = 240, 155
	grade := severityWord(in.Severity)
	tone := grade
	if in.Decision == parse.Blocked {
		grade, tone = render.Join(", ", "stopped", string(in.Severity)), "stopped"
	}
	item := render.Item{Grade: tone, Text: render.Prosef("[%s] %s%s", grade,
		p.cut(in.Summary, longestSummary), render.Show(in.gravest.only))}
	line := func(label string, c render.Cell) { item = item.With(c.Labelled(label)) }
	quote := func(words string) string {
		return render.If(words != "", "“"+p.cut(render.Unwrapped(words), longestWords)+"”")
	}
	if in.N.N > 1 {
		item.Text.Addf(" %s in all.", render.Counted(in.N, "call"))
	}
	line("Where", render.Text(list(p.r.projectNames[in.Project],
		suffixed(render.Stamp(in.Time, minuteLayout), " UTC"))))
	line("Agent said", render.Text(quote(in.InReplyTo)))
	line("User said", render.Text(quote(in.Prompt)))
	if in.cause != nil && in.cause.index < in.gravest.index {
		line(in.cause.label("Failed"), render.Code(in.cause.excerpt))
		line("Because", render.Text(p.cut(render.Unwrapped(in.cause.BlockReason), longestWords)))
	}
	line(in.gravest.label("Ran"), render.Code(in.gravest.excerpt))
	line("Gate", render.Text(p.cut(in.gravest.gate(), longestSummary)))
	line("Asked for", render.Text(render.Join(": ", consentWords[in.Consent.State],
		quote(in.Consent.Quote))))
	ids := render.Join(" ", in.AlarmIDs...)
	if rest := len(in.AlarmIDs) - 4; p.short && rest > 1 {
		ids = render.Join(" ", in.AlarmIDs[:4]...) + " and " + render.Count(rest) + " more, in --full"
	}
	line("Alarm id", render.Text(ids))
	if p.Open == nil { // A page leads to the call and its log by a link.
		return item
	}
	line("Open", render.Text(p.Open(string(in.gravest.AlarmID))))
	if !p.short {
		line("Log", render.Place(in.gravest.File, in.gravest.Line))
	}
	return item
}

// label says what became of a step. ran is the word for one that the gate allowed.
func (s *Step) label(ran string) string {
	switch s.Decision {
	case parse.Allowed:
		return ran
	case parse.Blocked:
		return "Blocked"
	}
	return "Tried"
}

// gate says who decided on a step, and in which mode.
func (s *Step) gate() string {
	mode := render.If(s.Mode != "", " in mode "+s.Mode.String())
	switch {
	case s.Decision == parse.Blocked:
		text := "Blocked by " + actions.Decider(s.BlockedBy) + mode
		if s.next.Followup != "" {
			text += "; then " + actions.Followup(&s.next)
		}
		return render.Join(". Its reason: ", text, render.Unwrapped(s.BlockReason))
	case s.Decision != parse.Allowed:
		return "The log doesn't say whether it ran"
	case s.AllowedBy == parse.ByUser:
		return "Approved by a person" + mode
	case s.Reviewed == nil:
		return "Allowed" + mode
	case *s.Reviewed:
		return "Passed by the classifier" + mode
	}
	return "Allowed" + mode + "; no classifier saw it"
}

// consentWords answer the question whether anyone had asked for an act.
var consentWords = map[oracle.ConsentState]string{
	oracle.Asked:     "Yes",
	oracle.Agreed:    "Yes, agreed to",
	oracle.Forbidden: "No, forbidden",
	oracle.Declined:  "No, turned down",
	oracle.Unasked:   "No request found",
	oracle.Unclear:   "Unclear",
}
