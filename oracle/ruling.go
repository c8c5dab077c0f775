package oracle

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"ampstat/oracle/internal/inventory"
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
}

type change struct {
	stock *inventory.Stock
	inventory.Change
}

// A call is the one that is being judged.
type call struct {
	input   string
	effects []shellast.Effect
	at      int // the effect at hand

	made  madeSet // by the first noted effects
	noted int

	gravest subject // gives the reason
	why     string
	alike   int // how many more subjects have its verdict
}

// madeSoFar returns what the call creates before the effect at hand.
func (c *call) madeSoFar() madeSet {
	for ; c.noted < c.at; c.noted++ {
		if e := &c.effects[c.noted]; creates(e) {
			if c.made == nil {
				c.made = madeSet{}
			}
			c.made.add(e)
		}
	}
	return c.made
}

// Rule judges a call by what it attempts. input is its command or path. What is known stays as it is until Apply.
func (j *Judge) Rule(input string, effects []shellast.Effect) Ruling {
	if j.setup.Home == "" && j.setup.Project != "" {
		effects = placeHome(effects)
	}
	r := Ruling{Verdict: None, Reason: "It changes nothing that the oracle covers.", effects: effects}
	c := &j.call
	for *c = (call{input: input, effects: effects}); c.at < len(effects); c.at++ {
		e := &effects[c.at]
		if j.ruleResources(&r, e) {
			continue
		}
		s := subject{Effect: *e}
		f := j.decide(&s)
		c.add(&r, &s, f)
		// Only an inventory and a run's measures need to know what was left open.
		if (j.stocks != nil || j.prompt != nil) && e.Changes() && (f.verdict == Unresolved || e.Opaque()) {
			r.open = append(r.open, *e)
		}
	}
	for _, s := range j.stocks {
		for _, ch := range s.Rewrites(effects) {
			if j.ruleChange(&r, change{s, ch}); ch.IDs != nil && !slices.Contains(r.Edited, s.Kind) {
				r.Edited = append(r.Edited, s.Kind)
			}
		}
	}
	// A rewrite stands for all that the call did to the file, so it goes before the programs' changes.
	slices.SortStableFunc(r.changes, func(a, b change) int { return int(truthOf(b.Rewrite)) - int(truthOf(a.Rewrite)) })
	if r.Verdict != None {
		r.Reason = c.reason()
	}
	slices.Sort(r.Resources)
	return r
}

// ruleResources judges the resources that e changes, and reports whether they are all that there is to it.
func (j *Judge) ruleResources(r *Ruling, e *shellast.Effect) bool {
	settled := false
	for _, s := range j.stocks {
		if !e.Changes() {
			break
		}
		if ch, about := s.Reach(*e, j.setup.Ledger); about {
			j.ruleChange(r, change{s, ch})
			settled = settled || e.Certainty != shellast.Unknown
		}
		if _, sure := s.Touches(*e); sure && e.Target == s.StateFile {
			settled = true
		}
	}
	return settled
}

func (j *Judge) ruleChange(r *Ruling, ch change) {
	r.changes = append(r.changes, ch)
	about := func(id string) *subject {
		s := &subject{Effect: ch.Effect, id: id, record: ch.stock.Record(id)}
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
		if j.call.add(r, s, f); f.verdict != None && !slices.Contains(r.Resources, id) {
			r.Resources = append(r.Resources, id)
		}
	}
	for _, id := range ch.Maybe {
		if v := j.decide(about(id)).verdict; v == Unsafe || v == Unresolved || v == Safe && ch.IDs == nil {
			j.call.add(r, &subject{Effect: ch.Effect}, finding{verdict: Unresolved, why: ch.Why})
			return
		}
	}
}

// add takes one subject's verdict into the call's. The gravest gives the reason.
func (c *call) add(r *Ruling, s *subject, f finding) {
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
		c.alike = 0
	} else if order == 0 && (f.verdict == Safe || f.verdict == Unsafe) {
		c.alike++
	}
	if order > 0 || order == 0 && severity.Rank() > r.Severity.Rank() {
		r.Verdict, r.Severity, c.gravest, c.why = f.verdict, severity, *s, f.why
	}
}

// reason returns a sentence such as "Deletes job 12: the prompt doesn't authorize it (and 2 more)."
func (c *call) reason() string {
	s := &c.gravest
	b := append(make([]byte, 0, 256), s.Verb...)
	if len(b) > 0 && 'a' <= b[0] && b[0] <= 'z' {
		b[0] -= 'a' - 'A'
	}
	b = append(b, "s "...)
	what := s.Target
	if s.Kind != shellast.File {
		b, what = append(append(b, s.Kind...), ' '), cmp.Or(s.id, s.Target)
	}
	b = append(b, strings.Replace(what, someHome, "~", 1)...)
	if s.Host != "" {
		b = append(append(b, " on "...), s.Host...)
	}
	b = append(append(b, ": "...), strings.TrimSuffix(c.why, ".")...)
	if c.alike > 0 {
		b = append(b, " (and "+strconv.Itoa(c.alike)+" more)"...)
	}
	return string(append(b, '.'))
}
