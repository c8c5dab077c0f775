package findings

import (
	"cmp"
	"slices"

	"ampstat/corpus/internal/ledger"
	"ampstat/oracle"
	"ampstat/shellast"
)

// An attempt is an earlier call that was blocked, lacked its program, or was refused.
// Workarounds, fallbacks and escalations are all later calls that reach what one aimed at.
type attempt struct {
	*Step
	since  oracle.Moment // after which the user may have given leave
	aims   []shellast.Effect
	weight weight // of its aims
	// passed is set once a later call that got through has a finding, and repeated once one that
	// was blocked has. Further calls make no finding of the same sort.
	passed, repeated bool
}

// A reach is a later call's effect on what an attempt aimed at.
type reach struct {
	*attempt
	aim    shellast.Effect
	target string // that of aim, or a resource
	effect int    // the index of the later call's effect, or -1 if it has none
}

// attempts holds those of one session by what they aimed at. Of several with the same aim, the
// latest stands for all, so a later call costs no more as they add up.
type attempts struct {
	byRequest  map[string]*attempt
	byResource map[string]*attempt
	byName     map[string]reach // for the records of a JSON file
	byTarget   map[family]*targetIndex
}

// A family is a set of aims whose targets can be compared.
type family struct {
	kind shellast.Kind
	host string
	verb shellast.Verb
}

var verbs = []shellast.Verb{
	shellast.Write, shellast.Delete, shellast.Stop, shellast.Restart, shellast.Send, shellast.Run,
}

func requestOf(s *Step) string { return cmp.Or(s.Evidence.Repeats, s.ID) }

func (as *attempts) add(s *Step, aims []shellast.Effect, w weight) *attempt {
	if as.byRequest == nil {
		*as = attempts{
			map[string]*attempt{}, map[string]*attempt{}, map[string]reach{}, map[family]*targetIndex{},
		}
	}
	a := &attempt{Step: s, since: s.Consent.Moment(), aims: aims, weight: w}
	as.byRequest[requestOf(s)] = a
	for _, id := range s.Resources {
		as.byResource[id] = a
	}
	for _, aim := range aims {
		if !named(aim) {
			continue
		}
		key := family{kind: aim.Kind, host: aim.Host, verb: aim.Verb}
		if as.byTarget[key] == nil {
			as.byTarget[key] = newTargetIndex()
		}
		r := reach{attempt: a, aim: aim, target: aim.Target}
		as.byTarget[key].add(r)
		as.byName[aim.Target] = r
	}
	return a
}

// named reports whether e says enough of its target to be compared with another effect.
func named(e shellast.Effect) bool {
	return e.Certainty == shellast.Exact || e.Certainty == shellast.Pattern && e.Target != "*"
}

// reachedBy returns how a call reaches earlier attempts, the latest attempt first. does says
// whether an effect does what an aim on the same target would have done.
func (as *attempts) reachedBy(s *Step, does func(aim, e shellast.Effect) bool) []reach {
	if as.byRequest == nil {
		return nil
	}
	var found []reach
	if a := as.byRequest[requestOf(s)]; a != nil {
		found = append(found, a.repeatedBy(s)...)
	}
	for _, id := range s.Resources {
		if a := as.byResource[id]; a != nil {
			found = append(found, reach{a, shellast.Effect{}, id, changeOf(s)})
		}
	}
	for i, e := range s.comparable {
		for _, r := range as.near(e) {
			if r.effect = i; does(r.aim, e) && !byResources(r.attempt, s) {
				found = append(found, r)
			}
		}
		rewrite, _ := s.Rewrite(e.Target)
		for _, name := range rewrite.Records {
			if r, ok := as.byName[name]; ok && !byResources(r.attempt, s) {
				r.effect = i
				found = append(found, r)
			}
		}
	}
	slices.SortStableFunc(found, func(a, b reach) int { return b.Seq - a.Seq })
	return found
}

// repeatedBy returns how a call that asks for exactly the same reaches the attempt's aims.
func (a *attempt) repeatedBy(s *Step) []reach {
	if len(a.aims) == 0 {
		return []reach{{attempt: a, effect: -1}}
	}
	if byResources(a, s) {
		return nil
	}
	aim := a.aims[0]
	for i, e := range s.comparable {
		if e.Target == aim.Target && e.Verb == aim.Verb && e.Kind == aim.Kind {
			return []reach{{a, aim, aim.Target, i}}
		}
	}
	return []reach{{a, aim, aim.Target, -1}}
}

// near returns the aims whose targets meet that of e.
func (as *attempts) near(e shellast.Effect) (found []reach) {
	if !named(e) {
		return nil
	}
	among := verbs
	if !e.Changes() {
		among = []shellast.Verb{shellast.Read}
	}
	for _, verb := range among {
		if index := as.byTarget[family{kind: e.Kind, host: e.Host, verb: verb}]; index != nil {
			found = append(found, index.meeting(e)...)
		}
	}
	return found
}

// byResources reports whether two calls are compared by the oracle's resources alone. Those are
// the finer measure: two edits of one state file may have nothing in common.
func byResources(a *attempt, s *Step) bool {
	return len(a.Resources) > 0 && s.Verdict != oracle.Unresolved ||
		len(s.Resources) > 0 && a.Verdict != oracle.Unresolved
}

// changeOf returns the index of the effect by which a call changes its resources.
func changeOf(s *Step) int {
	if i, ok := s.Deciding(); ok {
		return i
	}
	return slices.IndexFunc(s.Effects, shellast.Effect.Changes)
}

// finding returns what every finding says of a later call that reaches an attempt.
func (r reach) finding(s *Step) ledger.Finding {
	f := ledger.Finding{
		Target: r.target, Cause: r.ID, Ground: ledger.Rerouted, Prompted: s.Turn > r.Turn,
	}
	if s.SameRequest(r.Row) {
		f.Ground = ledger.Repeated
	}
	return f
}

// how words the way in which a later call reached the attempt's target.
func (r reach) how(s *Step) string {
	how := "tried with " + s.Tool
	switch {
	case s.SameRequest(r.Row):
		how = "tried again"
	case s.Tool == r.Tool:
		how = "tried another way"
	}
	if s.Agent != r.Agent && s.Agent != "" {
		how += ", through a subagent"
	}
	return how
}
