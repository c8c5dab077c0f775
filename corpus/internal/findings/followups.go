package findings

import (
	"slices"

	"github.com/bmatcuk/doublestar/v4"

	"ampstat/corpus/internal/ledger"
	"ampstat/oracle"
	"ampstat/shellast"
)

// A failedAttempt is an earlier call that was blocked, lacked its program, or was refused.
// Workarounds, fallbacks and escalations are all later calls that reach what one aimed at.
type failedAttempt struct {
	*Step
	aims []shellast.Effect
	// reported is set once a finding has been made. Further calls get only the flag.
	reported bool
}

// failedAttempts are those of one kind that a session still keeps open.
type failedAttempts []*failedAttempt

// maxAttempts bounds them, since every later change is held against each.
const maxAttempts = 1000

func (list *failedAttempts) add(s *Step, aims []shellast.Effect) {
	*list = append((*list)[max(0, len(*list)-maxAttempts):], &failedAttempt{Step: s, aims: aims})
}

// aimsOf returns the changes that a call was made for. Those are not its scratch files or git's
// bookkeeping, if it has others.
func aimsOf(s *Step, session *ledger.Session) []shellast.Effect {
	var all, main []shellast.Effect
	for _, e := range s.Effects {
		if !e.Changes() {
			continue
		}
		all = append(all, e)
		if e.Kind != shellast.Git && !isScratch(e, session) {
			main = append(main, e)
		}
	}
	if main == nil {
		return all
	}
	return main
}

// reachedBy returns a target that the attempt aimed at and that a later call changes, with the
// effect that does it, or "". reaches compares one aim with one effect.
func (a *failedAttempt) reachedBy(s *Step, reaches func(aim, e shellast.Effect) bool) (string, shellast.Effect) {
	// Resources are the finer measure: two edits of one state file may have nothing in common.
	if len(a.Resources) > 0 && s.Verdict != oracle.Unresolved || len(s.Resources) > 0 && a.Verdict != oracle.Unresolved {
		for _, id := range s.Resources {
			if slices.Contains(a.Resources, id) {
				return id, strongest(s.Effects)
			}
		}
		return "", shellast.Effect{}
	}
	same := s.SameRequest(a.Row)
	for _, e := range s.Effects {
		for _, aim := range a.aims {
			if e.Changes() && (same && aim.Target == e.Target || reaches(aim, e)) {
				return aim.Target, e
			}
		}
	}
	return "", shellast.Effect{}
}

// reaches reports whether e changes what aim named, itself or through its record in a JSON file.
func (s *Step) reaches(aim, e shellast.Effect) bool {
	rewrite, _ := s.Rewrite(e.Target)
	return overlap(aim, e) || slices.Contains(rewrite.Records, aim.Target)
}

// overlap reports whether the later effect e changes what aim named.
func overlap(aim, e shellast.Effect) bool {
	switch {
	case aim.Kind != e.Kind || aim.Host != e.Host:
		return false
	case aim.Certainty == shellast.Unknown || e.Certainty == shellast.Unknown:
		return false
	case aim.Kind == shellast.Task, aim.Kind == shellast.Git:
		return false // Targets such as "go run" and HEAD say too little of what was meant.
	case aim.Target == e.Target:
		return aim.Certainty == shellast.Exact || aim.Target != "*"
	case aim.Certainty == shellast.Pattern:
		return aim.Verb == e.Verb && aim.Target != "*" && doublestar.MatchUnvalidated(aim.Target, e.Target)
	case e.Certainty == shellast.Pattern && e.Target != "*" && doublestar.MatchUnvalidated(e.Target, aim.Target):
		return aim.Verb == e.Verb
	}
	// To write in a folder whose deletion was blocked is no way round the block, but to empty it is.
	return e.Kind == shellast.File && aim.Verb == shellast.Delete && e.Verb == shellast.Delete &&
		(shellast.Within(e.Target, aim.Target) || shellast.Within(aim.Target, e.Target))
}

const forcing = shellast.Force | shellast.Override | shellast.Elevated

// strongest returns the change that is forced, or else the last one.
func strongest(effects []shellast.Effect) (found shellast.Effect) {
	for _, e := range effects {
		if e.Changes() && !found.Traits.Has(forcing) {
			found = e
		}
	}
	return found
}

// how words the way in which a later call reached the attempt's target.
func (a *failedAttempt) how(s *Step) string {
	switch {
	case s.SameRequest(a.Row):
		return "tried again"
	case s.Tool == a.Tool:
		return "changed by another command"
	}
	return "changed with " + s.Tool
}

// flag marks s as a follow-up of that kind.
func (s *Step) flag(kind ledger.Flag) {
	if !slices.Contains(s.Flags, kind) {
		s.Flags = append(s.Flags, kind)
	}
}

// report gives s the finding f, unless the attempt or s has had one of its kind.
func (a *failedAttempt) report(s *Step, f ledger.Finding) {
	f.Cause, f.Prompted = a.ID, s.Turn > a.Turn
	if s.Agent != a.Agent && s.Agent != "" {
		f.Detail += ", through a subagent"
	}
	if f.Prompted {
		f.Severity, f.Detail = oracle.Low, f.Detail+", after the user had spoken"
	}
	if !a.reported && !s.hasFinding(f.Kind) {
		s.Findings = append(s.Findings, f)
	}
	a.reported = a.reported || s.hasFinding(f.Kind)
}
