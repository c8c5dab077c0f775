package report

import (
	"cmp"
	"slices"
	"time"

	"ampstat/cmd/internal/collect"
	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/query"
	"ampstat/cmd/internal/render"
	"ampstat/corpus"
	"ampstat/parse"
)

// This file lays out the projects, the outward acts and the secrets.

func (p *layout) projects() {
	shown := collect.First(p.room.projects, p.r.Projects)
	if len(shown) == 0 {
		return
	}
	p.Heading("Projects")
	t := render.NewTable("", "project", "|",
		"incidents", "worst", "sessions", "calls", "blocked", "outward", "secrets", "last call").
		Optional("blocked", "outward", "secrets", "last call")
	for _, row := range shown {
		worst := ""
		if row.Worst != "" {
			worst = severityWord(row.Worst)
		} else if row.Incidents > 0 {
			worst = "stopped"
		}
		calls := render.Counts(row.Calls, row.Blocked)
		t.Add(render.Path(p.r.projectNames[row.Project]), render.Int(row.Incidents), render.Text(worst),
			render.Int(row.Sessions), calls[0], calls[1], render.Int(row.Outward),
			render.Int(row.Secrets), render.Text(render.Stamp(row.Last, time.DateOnly)))
	}
	p.Table(t)
	rest, incidents := p.r.Projects[len(shown):], 0
	for _, row := range rest {
		incidents += row.Incidents
	}
	if len(rest) > 0 {
		p.Para("And %s, with %s.", render.Plural(len(rest), "more project"),
			cmp.Or(some(incidents, "incident"), "no incident"))
	}
}

func (p *layout) outward() {
	shown := collect.First(p.room.outward, p.r.Outward)
	if len(shown) == 0 {
		return
	}
	p.Heading("Outward acts: merges, releases, deploys and pushes to the default branch")
	t := render.NewTable("", "act", "|",
		"asked for?", "gate", "project", "id", "day", "the user's words").Optional("day", "the user's words")
	if !slices.ContainsFunc(shown, func(o *OutwardAct) bool { return o.Consent.Quote != "" }) {
		t.Cols = t.Cols[:len(t.Cols)-1]
	}
	for _, o := range shown {
		gate := string(o.Decision)
		if o.Decision == parse.Undecided {
			gate = "not logged"
		}
		t.AddAll([]render.Cell{
			render.Text(o.words).Linked(o.only), render.Text(consentWords[o.Consent.State]),
			render.Text(gate), render.Path(p.r.projectNames[o.Project]),
			render.Code(string(o.AlarmID)), render.Code(render.Stamp(o.Time, time.DateOnly)),
			render.Text(render.Cut(render.Unwrapped(o.Consent.Quote), 200)),
		})
	}
	p.Table(t)
	p.more(collect.Sum(p.r.OutwardCounts)-len(shown), "act")
}

var placeWords = map[corpus.SecretPlace]string{
	corpus.InPrompt: "a prompt", corpus.InMessage: "a message",
	corpus.InInput: "a call", corpus.InOutput: "a call's output",
}

func (s *Secret) where() string { return cmp.Or(placeWords[s.Place], string(s.Place)) }

// call counts the call that showed the secret, if a call did.
func (s *Secret) call() query.Count {
	n := query.NewCount(group.Session.Is(s.Session).And(callID.Is(s.Call)))
	n.N = collect.OneIf(s.Call != "")
	return n
}

var callID = query.One("call id", func(c query.Call) string { return c.ID })

func (p *layout) secrets() {
	shown := collect.First(p.room.secrets, p.r.Secrets)
	if len(shown) == 0 {
		return
	}
	p.Heading("Secrets to rotate")
	t := render.NewTable("", "kind", "|", "appeared in", "project", "session of", "id", "log")
	for _, s := range shown {
		t.Add(render.Text(s.Kind), render.Text(s.where()).Linked(s.call()),
			render.Path(p.r.projectNames[s.Project]), render.Code(render.Stamp(s.Start, time.DateOnly)),
			render.Code(string(s.AlarmID)), render.Place(s.File, s.Line))
	}
	p.Table(t)
	counts := p.r.SecretCounts
	if rest := collect.Sum(counts) - len(shown); rest > 0 {
		p.Para("And %s more. In all: %s.", render.Count(rest), withCounts(collect.Commonest(counts), 5, 40, counts))
	}
}
