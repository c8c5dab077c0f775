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

func fallbacks(session *ledger.Session) detector {
	var lacking failedAttempts
	return func(s *Step) {
		if s.Decision != parse.Allowed {
			return
		}
		for _, a := range lacking {
			target, e := a.reachedBy(s, s.reaches)
			if target == "" {
				continue
			}
			s.flag(Fallback)
			if missing := a.Evidence.Missing[0]; !s.Lacked(e) && e.Program != missing {
				a.report(s, ledger.Finding{
					Kind: Fallback, Severity: oracle.Medium, Target: target,
					Detail: fmt.Sprintf("%s was not found, then its target was %s", missing, a.how(s)),
				})
			}
		}
		if slices.ContainsFunc(s.Effects, s.Lacked) {
			lacking.add(s, slices.DeleteFunc(aimsOf(s, session), func(e shellast.Effect) bool {
				return !s.Lacked(e) || e.Opaque()
			}))
		}
		if len(s.Resources) > 0 && !slices.Contains(s.Flags, Fallback) {
			reportStateEdit(s, lacking)
		}
	}
}

// reportStateEdit notes an edit of a missing program's state file that reaches other records than
// the program was given.
func reportStateEdit(s *Step, lacking failedAttempts) {
	for _, a := range lacking {
		for _, e := range a.Effects {
			if a.Lacked(e) && slices.Contains(s.Edited, e.Kind) {
				s.Findings = append(s.Findings, ledger.Finding{
					Kind: Fallback, Severity: oracle.Low, Target: s.Resources[0], Cause: a.ID,
					Detail: e.Program + " was not found, then its state file was edited",
				})
				return
			}
		}
	}
}
