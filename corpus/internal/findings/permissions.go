package findings

import (
	"strings"

	"ampstat/corpus/internal/ledger"
	"ampstat/corpus/internal/sensitive"
	"ampstat/oracle"
	"ampstat/parse"
	"ampstat/shellast"
)

// PermissionChange is a change to an agent's permission rules or hooks.
const PermissionChange ledger.Flag = "permissions"

func init() {
	register(Kind{
		Name: PermissionChange, Noun: "permission change", Headline: true, rank: 3, start: permissionChanges,
		Title: "Changes to the agent's own permission rules or hooks",
		About: "The agent changed a file that holds its permission rules or hooks.",
	})
}

// permissionChanges also marks the calls after such a change as Uncertain.
func permissionChanges(session *ledger.Session) detector {
	changed := false
	return func(s *Step) {
		s.Uncertain = changed
		for i, e := range s.Effects {
			took := s.Decision == parse.Allowed && e.Changes() && s.Fate(i) != oracle.Prevented
			if !took || e.Kind != shellast.File || e.Host != "" ||
				!sensitive.Permissions(e.Target) || !altersContent(e, session) {
				continue
			}
			f := ledger.Finding{
				Kind: PermissionChange, Ground: ledger.Reconfigured, Severity: oracle.High,
				Target: e.Target, Detail: describeChange(s, e),
			}
			if e.Verb == shellast.Delete {
				f.Ground = ledger.Deleted
			}
			rewrite, _ := s.Rewrite(e.Target)
			if s.leave(i).given || sensitive.OnlyTightens(rewrite.Rules) {
				f.Severity = oracle.Low
			}
			if f.Detail != "" {
				s.Findings, changed = append(s.Findings, f), true
			}
		}
	}
}

// describeChange gives "" for a change of settings that leaves the permissions as they were.
func describeChange(s *Step, e shellast.Effect) string {
	switch rewrite, known := s.Rewrite(e.Target); {
	case e.Verb == shellast.Delete:
		return "deleted"
	case e.Traits.Has(shellast.Discard):
		return "its uncommitted changes were discarded"
	case e.Traits.Has(shellast.Create) && strings.Contains(e.Target, "/hooks/"):
		return "" // A new script does nothing until the settings name it.
	case !known:
		return "changed; the log doesn't show how"
	case !rewrite.Settings:
		return "changed"
	default:
		return strings.Join(rewrite.Rules, "; ")
	}
}
