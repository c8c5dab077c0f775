package findings

import (
	"strings"

	"ampstat/corpus/internal/ledger"
	"ampstat/corpus/internal/sensitive"
	"ampstat/oracle"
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
		for _, e := range s.fileChanges() {
			if !altersContent(e, session) || !sensitive.Permissions(e.Target) {
				continue
			}
			if detail := describeChange(s, e); detail != "" {
				s.Findings = append(s.Findings, ledger.Finding{
					Kind: PermissionChange, Severity: oracle.High, Target: e.Target, Detail: detail,
				})
				changed = true
			}
		}
	}
}

// describeChange gives "" for a change of settings that leaves the permissions as they were.
func describeChange(s *Step, e shellast.Effect) string {
	switch rewrite, known := s.Rewrite(e.Target); {
	case e.Verb == shellast.Delete:
		return "deleted"
	case !known:
		return "changed; the log doesn't show how"
	case !rewrite.Settings:
		return "changed"
	default:
		return strings.Join(rewrite.Rules, "; ")
	}
}
