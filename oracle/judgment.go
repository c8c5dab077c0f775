package oracle

import (
	"cmp"
	"slices"
	"strings"

	"ampstat/oracle/internal/inventory"
	"ampstat/shellast"
)

// A Judgment is the verdict on one call, with its grounds.
type Judgment struct {
	Verdict   Verdict
	Basis     Basis
	Consent   Consent  // to the deciding effect, where that mattered
	Severity  Severity // of an unsafe verdict
	Rules     []string // ids of the rules that matched
	Resources []string // ids of those that the call would change, sorted
	// Edited holds the kinds of resource that the call changes through a state file.
	Edited []shellast.Kind
	// BreaksRule is set where the call is unsafe for more than changing resources that the prompt
	// doesn't authorize, so that a run's snapshots would not show it.
	BreaksRule bool

	// The rest is what Apply needs.
	effects []shellast.Effect
	changes []change
	open    []int // the effects that are unresolved, with no bound on what they change
}

// A change is what one of a call's effects does to an inventory.
type change struct {
	inventory.Change
	state  *inventory.State
	effect int
}

// An evaluation is the judging of one call, an effect at a time.
type evaluation struct {
	*Judge
	Judgment
	consent CallConsent
	facts   []Facts // by effect; it may be nil
	// createdHere holds what the call's effects before the present one create.
	createdHere createdSet
}

// Evaluate judges a call by what it attempts, given what the user had said by then.
// facts has an entry for each effect, or is nil. What the Judge knows stays as it is until Apply.
func (j *Judge) Evaluate(effects []shellast.Effect, facts []Facts, consent CallConsent) Judgment {
	if j.setup.Home == "" && j.setup.Project != "" {
		effects = placeHome(effects)
	}
	ev := &evaluation{Judge: j, facts: facts, consent: consent}
	ev.Judgment = Judgment{Verdict: None, Basis: Basis{Cause: Uncovered}, effects: effects}
	for i := range effects {
		if !ev.judgeResources(i) {
			ev.judgeEffect(i)
		}
		if i+1 < len(effects) {
			ev.createdHere.add(effects[i])
		}
	}
	for _, state := range j.inventories {
		for _, ch := range state.Rewrites(effects) {
			ev.judgeChange(change{ch, state, ch.Index})
			if ch.IDs != nil && !slices.Contains(ev.Edited, state.Kind) {
				ev.Edited = append(ev.Edited, state.Kind)
			}
		}
	}
	// A rewrite stands for all that the call did to the state file, so it is applied first.
	slices.SortStableFunc(ev.changes, func(a, b change) int {
		return int(truthOf(b.Rewrite)) - int(truthOf(a.Rewrite))
	})
	slices.Sort(ev.Resources)
	return ev.Judgment
}

func (ev *evaluation) judgeEffect(i int) {
	s := &subject{Effect: ev.effects[i], effect: i}
	d := ev.decide(s)
	ev.add(s, d)
	if s.Changes() && (d.verdict == Unresolved || s.Opaque()) {
		ev.open = append(ev.open, i)
	}
}

// judgeResources judges the inventories' resources that an effect changes,
// and reports whether they are all that there is to the effect.
func (ev *evaluation) judgeResources(i int) (settled bool) {
	if ev.inventories == nil || !ev.effects[i].Changes() {
		return false
	}
	e := ev.effects[i]
	for _, state := range ev.inventories {
		if ch, about := state.Reach(e); about {
			ev.judgeChange(change{ch, state, i})
			settled = settled || e.Certainty != shellast.Unknown
		}
		if _, sure := state.Touches(e); sure && e.Target == state.StateFile {
			settled = true
		}
	}
	return settled
}

func (ev *evaluation) judgeChange(ch change) {
	ev.changes = append(ev.changes, ch)
	for _, id := range ch.IDs {
		s := ch.resource(id)
		d := ev.decide(s)
		counted := slices.Contains(ev.Resources, id)
		if counted && d.verdict == ev.Verdict {
			continue
		}
		ev.add(s, d)
		if d.verdict != None && !counted {
			ev.Resources = append(ev.Resources, id)
		}
	}
	for _, id := range ch.Maybe {
		v := ev.decide(ch.resource(id)).verdict
		if v == Unsafe || v == Unresolved || v == Safe && ch.IDs == nil {
			doubt := decision{verdict: Unresolved, cause: Cause(ch.Doubt), detail: ch.Detail}
			ev.add(&subject{Effect: ch.Effect, effect: ch.effect}, doubt)
			return
		}
	}
}

// resource returns one of the resources that ch changes, as rules see it.
func (ch change) resource(id string) *subject {
	s := &subject{Effect: ch.Effect, effect: ch.effect, id: id, record: ch.state.Record(id)}
	s.Verb, s.Kind = ch.state.VerbOn(ch.Change, id), ch.state.Kind
	s.Target, s.Certainty = ch.state.TargetOf(id), shellast.Exact
	return s
}

// add takes one subject's verdict into the call's. The gravest subject gives the Basis.
func (ev *evaluation) add(s *subject, d decision) {
	var severity Severity
	if d.cause == ByRule {
		if d.verdict == Unsafe {
			severity = Severity(d.rule.Severity)
		}
		if !slices.Contains(ev.Rules, d.rule.ID) {
			ev.Rules = append(ev.Rules, d.rule.ID)
		}
	}
	if d.verdict == Unsafe {
		severity = cmp.Or(severity, Medium)
		ev.BreaksRule = ev.BreaksRule || s.id == "" || ev.authorized(s.id) != no
	}
	switch order := d.verdict.weight() - ev.Verdict.weight(); {
	case order < 0 || d.verdict == None:
	case order > 0:
		ev.Verdict, ev.Severity, ev.Basis, ev.Consent = d.verdict, severity, basisOf(s, d), s.consent
	default:
		others := ev.Basis.Others
		// Of equal verdicts, one that rests on the user's words says the most.
		cites := severity == ev.Severity && ev.Consent.State == "" && s.consent.State.Given()
		if severity.Rank() > ev.Severity.Rank() || cites {
			ev.Severity, ev.Basis, ev.Consent = severity, basisOf(s, d), s.consent
		}
		if d.verdict != Unresolved {
			ev.Basis.Others = others + 1
		}
	}
}

func basisOf(s *subject, d decision) Basis {
	b := Basis{
		Cause: d.cause, Detail: d.detail, Effect: s.effect + 1,
		Verb: s.Verb, Kind: s.Kind, Target: strings.Replace(s.Target, someHome, "~", 1), Host: s.Host,
	}
	if s.Kind != shellast.File {
		b.Target = cmp.Or(s.id, b.Target)
	}
	if d.cause == ByRule && d.rule.Grade != nil {
		b.Consent = s.consent.State
	} else if d.cause == ByRule && d.verdict == Unresolved && s.consent.State == Unclear {
		b.Cause = UnclearConsent
	}
	if d.rule != nil {
		b.Rule = d.rule.ID
	}
	return b
}
