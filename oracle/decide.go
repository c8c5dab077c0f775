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
	for _, r := range ev.rules.of(s) {
		match := ev.test(&r.Test, s, !Verdict(r.Verdict).harmless())
		if match == yes {
			d = decision{verdict: ev.verdictOf(r, s), cause: ByRule, rule: r, detail: r.Reason}
			break
		} else if match == maybe {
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

// A category is what decides which rules are meant for a subject.
type category struct {
	kind          shellast.Kind // "" for all that no rule names
	reads, opaque bool
}

// A ruleIndex holds the rules for each category, in their order.
type ruleIndex map[category][]*spec.Rule

func indexRules(rules []spec.Rule) ruleIndex {
	kinds := []shellast.Kind{""}
	for i := range rules {
		kinds = append(kinds, rules[i].Kinds...)
	}
	slices.Sort(kinds)
	index := ruleIndex{}
	for _, kind := range slices.Compact(kinds) {
		for _, c := range []category{{kind: kind}, {kind: kind, reads: true}, {kind: kind, opaque: true}} {
			index[c] = nil
			for i := range rules {
				if applies(&rules[i], c) {
					index[c] = append(index[c], &rules[i])
				}
			}
		}
	}
	return index
}

func (x ruleIndex) of(s *subject) []*spec.Rule {
	c := category{s.Kind, !s.Changes(), s.Opaque()}
	if rules, named := x[c]; named {
		return rules
	}
	c.kind = ""
	return x[c]
}

// applies reports whether r is meant for such a subject. A read is judged only by a rule that
// names reads. Unseen code may do anything, so only a rule that is written for it can settle it.
func applies(r *spec.Rule, c category) bool {
	switch {
	case r.Kinds != nil && !slices.Contains(r.Kinds, c.kind):
		return false
	case c.reads:
		return slices.Contains(r.Verbs, shellast.Read)
	case c.opaque:
		return slices.Contains(r.Verbs, shellast.Run) || r.Kinds != nil || r.Programs != nil || r.Traits != 0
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
