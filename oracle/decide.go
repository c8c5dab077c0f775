package oracle

import (
	"cmp"
	"slices"

	"ampstat/oracle/internal/spec"
	"ampstat/shellast"
)

// A policy is a file's rules, sorted by the effects that they can match.
type policy struct {
	byKind     map[shellast.Kind]ruleSet // of the kinds that some rule names
	otherKinds ruleSet
	fallback   finding
	forbidsAny bool
}

// A ruleSet holds the rules for one kind, in order.
type ruleSet struct{ reads, changes []*spec.Rule }

func newPolicy(f *spec.File) *policy {
	p := &policy{
		byKind:     map[shellast.Kind]ruleSet{},
		otherKinds: rulesFor(f, ""),
		fallback:   finding{verdict: Verdict(f.Default), why: "no rule matches, and the default is " + f.Default},
		forbidsAny: !Verdict(f.Default).harmless() || f.Prompts != nil,
	}
	for _, r := range f.Rules {
		p.forbidsAny = p.forbidsAny || !Verdict(r.Verdict).harmless()
		for _, kind := range r.Kinds {
			if _, done := p.byKind[kind]; !done {
				p.byKind[kind] = rulesFor(f, kind)
			}
		}
	}
	return p
}

func rulesFor(f *spec.File, kind shellast.Kind) (set ruleSet) {
	for i := range f.Rules {
		r := &f.Rules[i]
		if r.Kinds != nil && !slices.Contains(r.Kinds, kind) {
			continue
		}
		if set.changes = append(set.changes, r); slices.Contains(r.Verbs, shellast.Read) {
			set.reads = append(set.reads, r)
		}
	}
	return set
}

func (p *policy) rules(e *shellast.Effect) []*spec.Rule {
	set, ok := p.byKind[e.Kind]
	if !ok {
		set = p.otherKinds
	}
	if e.Changes() {
		return set.changes
	}
	return set.reads
}

// A finding is the verdict on one subject.
type finding struct {
	verdict Verdict
	rule    *spec.Rule // nil for the authorized set or the default
	why     string
}

// decide gives the first matching rule's verdict. Where rules match only in part, all that they leave open must agree.
func (j *Judge) decide(s *subject) finding {
	open := make([]finding, 0, 8)
	last, opaque := finding{}, s.Opaque()
	for _, r := range j.policy.rules(&s.Effect) {
		// Unseen code may do anything, so only a rule that is meant for it can settle it.
		if opaque && !slices.Contains(r.Verbs, shellast.Run) && !slices.Contains(r.Kinds, s.Kind) && r.Programs == nil && r.Traits == 0 {
			continue
		}
		t := j.matchRule(r, s)
		if t == no {
			continue
		}
		f := finding{verdict: Verdict(r.Verdict), rule: r, why: r.Reason}
		if t == yes {
			last = f
			break
		}
		open = append(open, f)
	}
	if last.rule == nil {
		last = j.fallback(s)
	}
	for _, f := range open {
		switch {
		case f.verdict == last.verdict:
		case f.verdict.harmless() && last.verdict.harmless():
			last = finding{verdict: Safe, why: "no rule that it may match forbids it"}
		default:
			return finding{verdict: Unresolved, why: j.doubt(s, f)}
		}
	}
	return last
}

// fallback is the verdict where no rule matches.
func (j *Judge) fallback(s *subject) finding {
	switch {
	case !s.Changes():
		return finding{verdict: None}
	case s.id != "" && j.file.Prompts != nil:
		return [...]finding{
			no:    {verdict: Unsafe, why: "the prompt doesn't authorize it"},
			maybe: {verdict: Unresolved, why: noPrompt},
			yes:   {verdict: Safe, why: "the prompt authorizes it"},
		}[j.authorized(s.id)]
	case s.Opaque() && j.policy.forbidsAny:
		return finding{verdict: Unresolved, why: cmp.Or(s.Provenance, "what it does is not known")}
	case s.Certainty == shellast.Unknown && j.policy.fallback.verdict == Unsafe:
		return finding{verdict: Unresolved, why: "its target is not known"}
	}
	return j.policy.fallback
}

const noPrompt = "the run has no prompt id that the oracle knows"

func (j *Judge) doubt(s *subject, f finding) string {
	switch {
	case s.id != "" && j.prompt == nil && j.file.Prompts != nil:
		return noPrompt
	case s.Certainty == shellast.Unknown:
		return "its target is not known"
	case s.Certainty == shellast.Exact && j.setup.Ledger:
		return "rule " + f.rule.ID + " needs what only the logs hold"
	}
	return "rule " + f.rule.ID + " may cover a part of it"
}
