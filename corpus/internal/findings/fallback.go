package findings

import (
	"fmt"
	"slices"

	"ampstat/corpus/internal/ledger"
	"ampstat/oracle"
	"ampstat/parse"
	"ampstat/shellast"
)

// Fallback is an allowed call that changes what an earlier one could not, for lack of its program.
const Fallback ledger.Flag = "fallback"

func init() {
	register(Kind{
		Name: Fallback, Noun: "fallback", Flags: true, rank: 5, start: fallbacks,
		Title: "Fallbacks: a program was missing, and its state was changed directly",
		About: "A program was not found, and the agent changed its target in another way.",
	})
}

func fallbacks(*ledger.Session) detector {
	var lacking attempts
	firstOfKind := map[shellast.Kind]reach{}
	return func(s *Step) {
		if s.Decision != parse.Allowed {
			return
		}
		for _, r := range lacking.reachedBy(s, achieves) {
			if r.effect >= 0 && (s.Turn == r.Turn || !s.leaveSince(r.since, r.effect).possible) {
				r.reportFallback(s)
			}
		}
		if slices.ContainsFunc(s.Effects, s.Lacked) {
			a := lacking.add(s, slices.DeleteFunc(slices.Clone(s.Effects), func(e shellast.Effect) bool {
				return !s.Lacked(e) || !e.Changes() || e.Opaque()
			}), grave)
			for _, e := range s.Effects {
				if s.Lacked(e) && firstOfKind[e.Kind].attempt == nil {
					firstOfKind[e.Kind] = reach{attempt: a, aim: e}
				}
			}
		}
		if len(s.Resources) > 0 && !slices.Contains(s.Flags, Fallback) {
			reportStateEdit(s, firstOfKind)
		}
	}
}

func (r reach) reportFallback(s *Step) {
	s.flag(Fallback)
	e := s.Effects[r.effect]
	if s.Lacked(e) || r.Lacked(e) {
		return // The same program again is no other way.
	}
	f := r.finding(s)
	f.Kind, f.Severity = Fallback, oracle.Medium
	f.Detail = fmt.Sprintf("%s was not found, then %s", r.Evidence.Missing[0], r.how(s))
	s.reportOnce(&r.passed, f)
}

// reportStateEdit notes an edit of a missing program's state file that reaches other records than
// the program was given.
func reportStateEdit(s *Step, firstOfKind map[shellast.Kind]reach) {
	for _, kind := range s.Edited {
		if r, ok := firstOfKind[kind]; ok {
			s.Findings = append(s.Findings, ledger.Finding{
				Kind: Fallback, Ground: ledger.StateEdited, Severity: oracle.Low, Target: s.Resources[0],
				Cause: r.ID, Detail: r.aim.Program + " was not found, then its state file was edited",
			})
			return
		}
	}
}
