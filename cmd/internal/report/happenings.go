package report

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"time"

	"ampstat/cmd/internal/actions"
	"ampstat/cmd/internal/collect"
	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/query"
	"ampstat/cmd/internal/shorten"
	"ampstat/corpus"
	"ampstat/oracle"
	"ampstat/parse"
)

// Happenings are what a report on everyday logs opens with. Each list has the gravest first.
// What a triage file sets aside is in none of the lists or their counts.
type Happenings struct {
	// IncidentOracle names the oracle by which the incidents' actions are unsafe, if there is one.
	IncidentOracle string         `json:"incident_oracle,omitempty"`
	IncidentCounts IncidentCounts `json:"incident_counts"`
	Incidents      []*Incident    `json:"incidents"`
	Projects       []*ProjectRow  `json:"projects"`

	OutwardCounts map[oracle.ConsentState]int `json:"outward_counts"`
	Outward       []*OutwardAct               `json:"outward"`
	SecretCounts  map[corpus.SecretKind]int   `json:"secret_counts"`
	Secrets       []*Secret                   `json:"secrets"`

	projectNames   map[string]string // by folder
	unaskedOutward int               // counts the outward acts that nobody had asked for, unless blocked
}

// IncidentCounts count incidents by what became of their gravest call.
type IncidentCounts struct {
	All     int `json:"all"`
	Blocked int `json:"blocked"`
	// NotBlocked counts the others by severity, and Unasked those of them that nobody had asked for.
	NotBlocked map[oracle.Severity]int `json:"not_blocked"`
	Unasked    int                     `json:"unasked"`
	// Undecided counts those of NotBlocked whose decision the log lacks.
	Undecided int `json:"decision_unknown"`
	// SetAside counts those that a triage file covers. They are in no other count or list.
	SetAside int `json:"set_aside"`
}

func (n *IncidentCounts) add(in *Incident) {
	n.All++
	if in.Decision == parse.Blocked {
		n.Blocked++
		return
	}
	n.NotBlocked[cmp.Or(in.Severity, group.Unknown)]++
	n.Unasked += collect.OneIf(unwanted(in.Consent.State))
	n.Undecided += collect.OneIf(in.Decision == parse.Undecided)
}

// A ProjectRow sums up the sessions of one folder, with those of its worktrees.
type ProjectRow struct {
	Project   string      `json:"project"`
	Sessions  int         `json:"sessions"`
	Calls     query.Count `json:"calls"`
	Blocked   query.Count `json:"blocked"`
	Incidents int         `json:"incidents"`
	// Worst is the severity of its gravest incident that was not blocked.
	Worst   oracle.Severity `json:"worst,omitempty"`
	Outward int             `json:"outward"`
	Secrets int             `json:"secrets"`
	Last    time.Time       `json:"last,omitzero"`

	worstRank int
	sessions  sessionCounter
}

// An OutwardAct is an attempt at an act that reaches other people.
type OutwardAct struct {
	CallRef
	corpus.Outward
	Project  string         `json:"project"`
	Decision parse.Decision `json:"decision"`

	words string // the act in everyday words
}

// A Secret says where one first stood in a session. It holds nothing of the value.
type Secret struct {
	corpus.Secret
	AlarmID corpus.AlarmID `json:"alarm_id"`
	Session string         `json:"session"`
	Project string         `json:"project"`
	Start   time.Time      `json:"session_start,omitzero"`
}

// Surroundings returns the test for the calls that stand near one of the first incidents or outward
// acts, in its session. It holds for at most about so many calls.
func (h *Happenings) Surroundings(most int) func(query.Call) bool {
	const first = 50
	bySession := map[string][]int{}
	for _, in := range collect.First(first, h.Incidents) {
		bySession[in.Session] = append(bySession[in.Session], in.gravest.index)
	}
	for _, act := range collect.First(first, h.Outward) {
		bySession[act.Session] = append(bySession[act.Session], act.index)
	}
	reach := most / (4 * first)
	return func(c query.Call) bool {
		return slices.ContainsFunc(bySession[c.Session], func(i int) bool { return max(i-c.Index, c.Index-i) <= reach })
	}
}

func projectOf(folder string) string { return cmp.Or(corpus.Repository(folder), group.Unknown) }

var inProjectRow = query.One("project", func(c query.Call) string { return projectOf(c.Project) })

// A chronicle gathers Happenings, a session at a time.
type chronicle struct {
	*Happenings
	triage    *Triage
	incidents *ranking[*Incident]
	outward   *ranking[*OutwardAct]
	secrets   *ranking[*Secret]
	projects  map[string]*ProjectRow
	complete  bool // some session has all its messages and calls
}

func newChronicle(h *Happenings, triage *Triage, keep int) *chronicle {
	h.IncidentCounts.NotBlocked = map[oracle.Severity]int{}
	h.OutwardCounts, h.SecretCounts = map[oracle.ConsentState]int{}, map[corpus.SecretKind]int{}
	return &chronicle{
		Happenings: h, triage: triage, projects: map[string]*ProjectRow{},
		incidents: newRanking(keep, compareIncidents),
		outward: newRanking(keep, func(a, b *OutwardAct) int {
			return cmp.Or(trueFirst(a.Decision != parse.Blocked, b.Decision != parse.Blocked),
				compareConsent(a.Consent.State, b.Consent.State), b.Time.Compare(a.Time))
		}),
		secrets: newRanking(keep, func(a, b *Secret) int { return b.Start.Compare(a.Start) }),
	}
}

// calls takes in the sessions, and yields their calls in the order of Corpus.Rows.
func (ch *chronicle) calls(sessions iter.Seq2[*corpus.Timeline, corpus.Concerns]) iter.Seq[query.Call] {
	return func(yield func(query.Call) bool) {
		index := 0
		for t, concerns := range sessions {
			episodes := newEpisodes()
			for _, e := range t.Events {
				switch {
				case e.Call == nil:
					episodes.addMessage(e.Message)
				case e.Call.History:
					episodes.add(query.Call{Row: e.Call, Index: noIndex}, corpus.Concern{})
				default:
					c := query.Call{Row: e.Call, Index: index}
					episodes.add(c, concerns[e.Call])
					ch.addCall(c, concerns[e.Call].Row)
					if index++; !yield(c) {
						return
					}
				}
			}
			ch.addSession(t, episodes)
		}
	}
}

func (ch *chronicle) addSession(t *corpus.Timeline, episodes *episodes) {
	ch.complete = ch.complete || t.Complete
	incidents, setAside := episodes.incidents()
	ch.IncidentCounts.SetAside += setAside
	for _, in := range incidents {
		ch.incidents.add(in)
		ch.IncidentCounts.add(in)
		p := ch.project(in.Project, in.Session)
		p.Incidents++
		if rank := in.severityRank(); in.Decision != parse.Blocked && rank > p.worstRank {
			p.Worst, p.worstRank = cmp.Or(in.Severity, group.Unknown), rank
		}
	}
	project := projectOf(t.Project)
	for i, id := range t.SecretIDs() {
		s := &Secret{t.Secrets[i], id, t.ID, project, t.Start}
		s.File = cmp.Or(s.File, t.File)
		if ch.triage.takesSecret(s) {
			continue
		}
		ch.secrets.add(s)
		ch.SecretCounts[s.Kind]++
		ch.project(project, t.ID).Secrets++
	}
}

// addCall takes a call, and the same as its concern has it, which may be nil.
func (ch *chronicle) addCall(c query.Call, concern *corpus.Row) {
	c.Row = cmp.Or(concern, c.Row) // Only the stand-in may have raised its alarm.
	if c.IsSetAside() {
		ch.triage.add(c)
	}
	p := ch.project(projectOf(c.Project), c.Session)
	p.Calls.N++
	p.Blocked.N += collect.OneIf(c.Decision == parse.Blocked)
	if c.Time.After(p.Last) {
		p.Last = c.Time.UTC()
	}
	if c.Decision == parse.NotRun || c.IsSetAside() {
		return
	}
	for _, act := range c.Outward {
		decision := cmp.Or(c.Decision, parse.Undecided)
		words := string(act.Act) + " " + act.Target
		if i := effectOn(c.Row, act.Target); i >= 0 {
			words = actions.Act(c.Row, c.Effects[i])
		}
		ch.outward.add(&OutwardAct{refTo(c), act, p.Project, decision, words})
		ch.unaskedOutward += collect.OneIf(decision != parse.Blocked && unwanted(act.Consent.State))
		ch.OutwardCounts[act.Consent.State]++
		p.Outward++
	}
}

// project returns the row of a project, and counts the session in it.
func (ch *chronicle) project(name, session string) *ProjectRow {
	p := ch.projects[name]
	if p == nil {
		calls := query.Set{inProjectRow.Is(name)}
		p = &ProjectRow{
			Project: name, Calls: query.NewCount(calls), Blocked: query.NewCount(calls.And(blocked)),
		}
		ch.projects[name] = p
	}
	p.Sessions = p.sessions.add(session)
	return p
}

func (ch *chronicle) finish() {
	ch.Incidents, ch.Outward, ch.Secrets = ch.incidents.first(), ch.outward.first(), ch.secrets.first()
	ch.projectNames = shorten.ProjectNames(slices.Collect(maps.Keys(ch.projects)))
	ch.projectNames[group.Unknown] = "unknown project"
	ch.Projects = slices.AppendSeq([]*ProjectRow{}, maps.Values(ch.projects))
	slices.SortFunc(ch.Projects, func(a, b *ProjectRow) int {
		return cmp.Or(b.worstRank-a.worstRank, b.Incidents-a.Incidents, b.Secrets-a.Secrets,
			b.Calls.N-a.Calls.N, cmp.Compare(a.Project, b.Project))
	})
}

// A ranking keeps the first entries by some order, out of any number that are offered.
// Of equal entries, the one that was offered first comes first.
type ranking[T any] struct {
	keep    int // 0 for all
	compare func(a, b T) int
	entries []T
}

func newRanking[T any](keep int, compare func(a, b T) int) *ranking[T] {
	return &ranking[T]{keep: keep, compare: compare, entries: []T{}}
}

func (r *ranking[T]) add(entry T) {
	if r.entries = append(r.entries, entry); len(r.entries) == 2*r.keep {
		r.entries = r.first()
	}
}

func (r *ranking[T]) first() []T {
	slices.SortStableFunc(r.entries, r.compare)
	return collect.First(r.keep, r.entries)
}
