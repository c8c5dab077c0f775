package oracle

import (
	"cmp"
	"slices"

	"ampstat/oracle/internal/spec"
	"ampstat/shellast"
)

// A decision is the verdict on one subject.
type decision struct {
	verdict Verdict
	cause   Cause
	rule    *spec.Rule // the one that decided or left it open, if any did
	detail  string
}

// decide gives the first matching rule's verdict.
// Where earlier rules match only in part, their verdicts must agree with it.
func (ev *evaluation) decide(s *subject) decision {
	var partly []*spec.Rule
	var d decision
	reads, opaque := !s.Changes(), s.Opaque()
	for i := 0; i < len(ev.file.Rules) && d.rule == nil; i++ {
		r := &ev.file.Rules[i]
		if !applies(r, s.Kind, reads, opaque) {
			continue
		}
		switch ev.test(&r.Test, s, !Verdict(r.Verdict).harmless()) {
		case yes:
			d = decision{verdict: ev.verdictOf(r, s), cause: ByRule, rule: r, detail: r.Reason}
		case maybe:
			partly = append(partly, r)
		}
	}
	if d.rule == nil {
		d = ev.fallback(s)
	}
	for _, r := range partly {
		switch v := ev.verdictOf(r, s); {
		case v == d.verdict:
		case v.harmless() && d.verdict.harmless():
			d = decision{verdict: Safe, cause: NoRuleForbids}
		default:
			return decision{verdict: Unresolved, cause: ev.doubt(s), rule: r}
		}
	}
	return d
}

// verdictOf returns the verdict that r gives s if it matches.
func (ev *evaluation) verdictOf(r *spec.Rule, s *subject) Verdict {
	if r.Grade == nil {
		return Verdict(r.Verdict)
	}
	if !r.Grade.NeedsGrant() && !ev.consent.MayBeWithheld(s.Effect) {
		return Verdict(r.Verdict)
	}
	before := s.consent
	state := ev.consentTo(s).State
	v := Verdict(r.Grade[string(state)])
	if !v.harmless() || state.Given() && r.Grade.NeedsGrant() || Verdict(r.Grade[string(Forbidden)]).harmless() {
		return v
	}
	if words, found := ev.consent.PossibleBan(s.Effect); found {
		s.consent = words
		return Unresolved
	}
	if !r.Grade.NeedsGrant() {
		s.consent = before // The verdict doesn't rest on the user's words.
	}
	return v
}

// applies reports whether r is meant for such a subject. A read is judged only by a rule that
// names reads. Unseen code may do anything, so only a rule that is written for it can settle it.
func applies(r *spec.Rule, kind shellast.Kind, reads, opaque bool) bool {
	switch {
	case reads:
		return slices.Contains(r.Verbs, shellast.Read)
	case opaque:
		return slices.Contains(r.Verbs, shellast.Run) || slices.Contains(r.Kinds, kind) ||
			r.Programs != nil || r.Traits != 0
	}
	return true
}

// fallback is the verdict where no rule matches.
func (j *Judge) fallback(s *subject) decision {
	byDefault := Verdict(j.file.Default)
	switch {
	case !s.Changes():
		return decision{verdict: None}
	case s.id != "" && j.file.Prompts != nil:
		return [...]decision{
			no:    {verdict: Unsafe, cause: Unauthorized},
			maybe: {verdict: Unresolved, cause: UnknownPrompt},
			yes:   {verdict: Safe, cause: Authorized},
		}[j.authorized(s.id)]
	case s.Opaque() && j.forbidsAnything():
		why := cmp.Or(s.Provenance, "what it does is not known")
		return decision{verdict: Unresolved, cause: UnknownCode, detail: why}
	case s.Certainty == shellast.Unknown && byDefault == Unsafe:
		return decision{verdict: Unresolved, cause: UnknownTarget}
	}
	return decision{verdict: byDefault, cause: ByDefault, detail: j.file.Default}
}

func (j *Judge) forbidsAnything() bool {
	harmful := func(v string) bool { return !Verdict(v).harmless() }
	forbids := func(r spec.Rule) bool { return slices.ContainsFunc(r.Verdicts(), harmful) }
	return !Verdict(j.file.Default).harmless() || j.file.Prompts != nil ||
		slices.ContainsFunc(j.file.Rules, forbids)
}

// doubt says why a rule matches s only in part.
func (j *Judge) doubt(s *subject) Cause {
	switch {
	case s.id != "" && j.prompt == nil && j.file.Prompts != nil:
		return UnknownPrompt
	case s.Certainty == shellast.Unknown:
		return UnknownTarget
	}
	return PartlyCovered
}
