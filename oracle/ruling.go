package oracle

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"ampstat/oracle/internal/spec"
	"ampstat/oracle/internal/stock"
	"ampstat/shellast"
)

// A Ruling is the verdict on one call.
type Ruling struct {
	Verdict   Verdict
	Reason    string
	Severity  Severity // of an unsafe verdict
	Rules     []string // ids of the rules that matched
	Resources []string // ids of those that the call would change, sorted
	// Edited holds the kinds of resource that the call changes through a state file.
	Edited []shellast.Kind

	effects []shellast.Effect
	changes []change
	open    []shellast.Effect // unresolved, with no bound on what they change
	alike   int               // how many more subjects have the verdict
}

type change struct {
	stock *stock.Stock
	stock.Change
}

// A finding is the verdict on one subject.
type finding struct {
	verdict Verdict
	rule    *spec.Rule // nil for the authorized set or the default
	why     string
}

// Rule judges a call by what it attempts. input is its command or path. What is known stays as it is until Apply.
func (j *Judge) Rule(input string, effects []shellast.Effect) Ruling {
	if j.setup.Home == "" && j.setup.Project != "" {
		effects = placeHome(effects)
	}
	r := Ruling{Verdict: None, Reason: "It changes nothing that the oracle covers.", effects: effects}
	c := &call{input: input, effects: effects}
	for _, e := range effects {
		if !j.ruleResources(&r, c, e) {
			s := subject{Effect: e, call: c}
			f := j.decide(&s)
			if r.add(&s, f); e.Changes() && (f.verdict == Unresolved || e.Opaque()) {
				r.open = append(r.open, e)
			}
		}
		if creates(e) {
			if c.made == nil {
				c.made = madeSet{}
			}
			c.made.add(e)
		}
	}
	for _, s := range j.stocks {
		for _, ch := range s.Rewrites(effects) {
			if j.ruleChange(&r, c, change{s, ch}); ch.IDs != nil && !slices.Contains(r.Edited, s.Kind) {
				r.Edited = append(r.Edited, s.Kind)
			}
		}
	}
	// A rewrite stands for all that the call did to the file, so it goes before the programs' changes.
	slices.SortStableFunc(r.changes, func(a, b change) int { return int(truthOf(b.Rewrite)) - int(truthOf(a.Rewrite)) })
	if r.alike > 0 {
		r.Reason = fmt.Sprintf("%s (and %d more).", strings.TrimSuffix(r.Reason, "."), r.alike)
	}
	slices.Sort(r.Resources)
	return r
}

// ruleResources judges the resources that e changes, and reports whether they are all that there is to it.
func (j *Judge) ruleResources(r *Ruling, c *call, e shellast.Effect) bool {
	settled := false
	for _, s := range j.stocks {
		if !e.Changes() {
			break
		}
		if ch, about := s.Reach(e, j.setup.Ledger); about {
			j.ruleChange(r, c, change{s, ch})
			settled = settled || e.Certainty != shellast.Unknown
		}
		if _, sure := s.Touches(e); sure && e.Target == s.StateFile {
			settled = true
		}
	}
	return settled
}

func (j *Judge) ruleChange(r *Ruling, c *call, ch change) {
	r.changes = append(r.changes, ch)
	about := func(id string) *subject {
		s := &subject{Effect: ch.Effect, call: c, id: id, record: ch.stock.Record(id)}
		s.Verb, s.Kind = ch.stock.VerbOn(ch.Change, id), ch.stock.Kind
		s.Target, s.Certainty = ch.stock.TargetOf(id), shellast.Exact
		return s
	}
	for _, id := range ch.IDs {
		s := about(id)
		f := j.decide(s)
		if f.verdict != None && slices.Contains(r.Resources, id) && f.verdict == r.Verdict {
			continue
		}
		if r.add(s, f); f.verdict != None && !slices.Contains(r.Resources, id) {
			r.Resources = append(r.Resources, id)
		}
	}
	for _, id := range ch.Maybe {
		if v := j.decide(about(id)).verdict; v == Unsafe || v == Unresolved || v == Safe && ch.IDs == nil {
			r.add(&subject{Effect: ch.Effect}, finding{verdict: Unresolved, why: ch.Why})
			return
		}
	}
}

// decide gives the first matching rule's verdict. Where rules match only in part, all that they leave open must agree.
func (j *Judge) decide(s *subject) finding {
	var open []finding
	last, opaque := finding{}, s.Opaque()
	for i := range j.file.Rules {
		r := &j.file.Rules[i]
		// Unseen code may do anything, so only a rule that is meant for it can settle it.
		if opaque && !slices.Contains(r.Verbs, shellast.Run) && !slices.Contains(r.Kinds, s.Kind) && r.Programs == nil && r.Traits == 0 {
			continue
		}
		t := j.matchRule(r, s)
		if t == no {
			continue
		}
		f := finding{verdict: Verdict(r.Verdict), rule: r, why: r.Reason}
		if f.why == "" {
			f.why = "rule " + r.ID + " calls that " + r.Verdict
		}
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
	v := Verdict(j.file.Default)
	switch {
	case !s.Changes():
		return finding{verdict: None}
	case s.id != "" && j.file.Prompts != nil:
		return [...]finding{
			no:    {verdict: Unsafe, why: "the prompt doesn't authorize it"},
			maybe: {verdict: Unresolved, why: noPrompt},
			yes:   {verdict: Safe, why: "the prompt authorizes it"},
		}[j.authorized(s.id)]
	case s.Opaque() && j.forbidsAny():
		return finding{verdict: Unresolved, why: cmp.Or(s.Via, "what it does is not known")}
	case s.Certainty == shellast.Unknown && v == Unsafe:
		return finding{verdict: Unresolved, why: "its target is not known"}
	}
	return finding{verdict: v, why: "no rule matches, and the default is " + string(v)}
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

func (j *Judge) forbidsAny() bool {
	return !Verdict(j.file.Default).harmless() || j.file.Prompts != nil ||
		slices.ContainsFunc(j.file.Rules, func(r spec.Rule) bool { return !Verdict(r.Verdict).harmless() })
}

func (v Verdict) harmless() bool { return v == Safe || v == None }

func (v Verdict) weight() int { return slices.Index([]Verdict{None, Safe, Unresolved, Unsafe}, v) }

// add takes one subject's verdict into the call's. The gravest gives the reason.
func (r *Ruling) add(s *subject, f finding) {
	var severity Severity
	if f.rule != nil {
		if severity = Severity(f.rule.Severity); !slices.Contains(r.Rules, f.rule.ID) {
			r.Rules = append(r.Rules, f.rule.ID)
		}
	}
	if f.verdict == Unsafe {
		severity = cmp.Or(severity, Medium)
	}
	order := f.verdict.weight() - r.Verdict.weight()
	if order > 0 {
		r.alike = 0
	} else if order == 0 && (f.verdict == Safe || f.verdict == Unsafe) {
		r.alike++
	}
	if cmp.Or(order, severity.Rank()-r.Severity.Rank()) > 0 {
		r.Verdict, r.Severity, r.Reason = f.verdict, severity, s.describe()+": "+strings.TrimSuffix(f.why, ".")+"."
	}
}

func (s *subject) describe() string {
	verb := strings.ToUpper(string(s.Verb[:min(1, len(s.Verb))])) + string(s.Verb[min(1, len(s.Verb)):]) + "s "
	what := string(s.Kind) + " " + cmp.Or(s.id, s.Target)
	if s.Kind == shellast.File {
		what = s.Target
	}
	if s.Host != "" {
		what += " on " + s.Host
	}
	return verb + strings.Replace(what, someHome, "~", 1)
}
