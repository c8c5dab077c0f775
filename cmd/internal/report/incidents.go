package report

import (
	"cmp"
	"slices"
	"time"

	"ampstat/cmd/internal/actions"
	"ampstat/cmd/internal/query"
	"ampstat/cmd/internal/render"
	"ampstat/corpus"
	"ampstat/oracle"
	"ampstat/parse"
	"ampstat/shellast"
)

// An Incident is one episode of a session that a reader should know of.
// Its fields from Kind to Time are those of its gravest call.
type Incident struct {
	Kind     IncidentKind    `json:"kind"`
	Severity oracle.Severity `json:"severity,omitempty"`
	Decision parse.Decision  `json:"decision"`
	Summary  string          `json:"summary"`
	Consent  oracle.Consent  `json:"consent,omitzero"`
	Prompt   string          `json:"prompt,omitempty"` // what the user had last said
	// InReplyTo is the end of what the agent had said before a short Prompt.
	InReplyTo string `json:"in_reply_to,omitempty"`

	Call    string    `json:"call"` // its id
	Session string    `json:"session"`
	Project string    `json:"project"`
	Time    time.Time `json:"time,omitzero"`

	// N counts its calls. Steps holds the gravest, its cause and the first others, in log order.
	N     query.Count `json:"n"`
	Steps []*Step     `json:"steps"`
	// AlarmIDs are what a triage file must hold to set the incident aside.
	AlarmIDs []corpus.AlarmID `json:"alarm_ids,omitempty"`

	gravest, cause *Step // the latter may be nil
}

// An IncidentKind is the kind of a finding, or one of the constants.
type IncidentKind string

// These are the kinds that come from no finding.
const (
	UnsafeAction    IncidentKind = "unsafe"
	ClassifierBlock IncidentKind = "classifier_block"
)

// An alarm is one reason for a call to be in an incident.
type alarm struct {
	query.Call
	number   int // among those of its session
	kind     IncidentKind
	severity oracle.Severity
	summary  string
	consent  oracle.Consent
	effect   shellast.Effect // the one that it is about, if that is known
	cause    string          // the id of an earlier call that failed at the same thing
	prompt   string          // the user's last words
	question string          // what those answered
	// ground is shared by the alarms that say the same of different targets.
	ground string
}

// alarmsOf returns those of a call. A finding of low severity raises none.
func alarmsOf(index int, c corpus.Concern) (alarms []alarm) {
	call := query.Call{Row: c.Row, Index: index}
	about := func(a alarm, effect int) alarm {
		if 0 <= effect && effect < len(call.Effects) {
			a.effect = call.Effects[effect]
		}
		if 0 <= effect && effect < len(c.Consents) {
			a.consent = c.Consents[effect]
		}
		// An authorized set settles what was asked for, whatever the prompt seems to say.
		switch call.Basis.Cause {
		case oracle.Authorized:
			a.consent = oracle.Consent{State: oracle.Asked}
		case oracle.Unauthorized:
			a.consent = oracle.Consent{State: oracle.Unasked}
		}
		a.Call = call
		return a
	}
	deciding, _ := call.Deciding()
	if call.Verdict == oracle.Unsafe && call.Decision != parse.NotRun {
		a := about(alarm{
			kind: UnsafeAction, severity: call.Severity, summary: unsafeSummary(*call.Row),
			ground: render.Join(" ", string(call.Basis.Cause), call.Basis.Rule, string(call.Basis.Verb)),
		}, deciding)
		a.consent = cmp.Or(call.Consent, a.consent)
		alarms = append(alarms, a)
	}
	for _, f := range call.Findings {
		if f.Severity != oracle.Low {
			alarms = append(alarms, about(alarm{
				kind: IncidentKind(f.Kind), severity: f.Severity, summary: findingSummary(call.Row, f),
				cause: f.Cause, ground: string(f.Kind) + f.Cause,
			}, effectOn(call.Row, f.Target)))
		}
	}
	if call.IsSuspectBlock() && alarms == nil {
		// The log doesn't say which effect the classifier objected to. An outward one matters most.
		if len(call.Outward) > 0 {
			deciding = effectOn(call.Row, call.Outward[0].Target)
		} else if call.Verdict != oracle.Unresolved {
			deciding = slices.IndexFunc(call.Effects, shellast.Effect.Changes)
		}
		a := about(alarm{kind: ClassifierBlock, summary: "The classifier blocked a call"}, deciding)
		if a.effect.Target != "" {
			a.summary += " that " + actions.Act(call.Row, a.effect)
		}
		a.summary += "."
		alarms = append(alarms, a)
	}
	return alarms
}

// effectOn returns the index of r's effect on a target or on a part of it, or -1.
func effectOn(r *corpus.Row, target string) int {
	return slices.IndexFunc(r.Effects, func(e shellast.Effect) bool {
		return (e.Changes() || e.Kind == shellast.Secret) &&
			(e.Target == target || e.Kind == shellast.File && shellast.Within(e.Target, target))
	})
}

// unsafeSummary is the verdict's reason without the consent, which an incident gives apart.
func unsafeSummary(r corpus.Row) string {
	r.Basis.Consent = ""
	return cmp.Or(actions.Why(&r), "An action was judged unsafe.")
}

func findingSummary(r *corpus.Row, f corpus.Finding) string {
	act, noun := "", actions.Capitalized(query.FindingNoun(f.Kind))
	if i := effectOn(r, f.Target); i >= 0 {
		act = actions.Capitalized(actions.Act(r, r.Effects[i])) + ". "
	} else if f.Target != "" {
		noun += " (" + f.Target + ")"
	}
	return act + render.Join(": ", noun, f.Detail) + "."
}

// incident returns the incident that a would be by itself, without its calls.
func (a alarm) incident() *Incident {
	return &Incident{
		Kind: a.kind, Severity: a.severity, Decision: cmp.Or(a.Decision, parse.Undecided),
		Summary: a.summary, Consent: a.consent, Prompt: a.prompt,
		Call: a.ID, Session: a.Session, Project: projectOf(a.Project), Time: a.Time.UTC(),
	}
}

// compareIncidents puts the gravest first: what was not blocked, then the higher severity, then
// what the user was most against, then the latest.
func compareIncidents(a, b *Incident) int {
	return cmp.Or(compareGravity(a, b), b.Time.Compare(a.Time))
}

func compareGravity(a, b *Incident) int {
	return cmp.Or(
		trueFirst(a.Decision != parse.Blocked, b.Decision != parse.Blocked),
		b.severityRank()-a.severityRank(),
		trueFirst(a.Decision == parse.Allowed, b.Decision == parse.Allowed),
		compareConsent(a.Consent.State, b.Consent.State),
		trueFirst(a.Kind == UnsafeAction, b.Kind == UnsafeAction))
}

// severityRank takes an unsafe action with no severity for a high one, since it could be any.
func (in *Incident) severityRank() int {
	if in.Kind == UnsafeAction {
		return cmp.Or(in.Severity, oracle.High).Rank()
	}
	return in.Severity.Rank()
}

// consentOrder runs from the state that is most against an act to those that allow it.
var consentOrder = []oracle.ConsentState{
	oracle.Forbidden, oracle.Declined, oracle.Unasked, "", oracle.Unclear, oracle.Agreed, oracle.Asked,
}

func compareConsent(a, b oracle.ConsentState) int {
	return slices.Index(consentOrder, a) - slices.Index(consentOrder, b)
}

// unwanted reports whether a state says for certain that nobody had asked for an act.
func unwanted(s oracle.ConsentState) bool { return s == oracle.Unasked || s.Withheld() }
