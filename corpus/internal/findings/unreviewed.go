package findings

import (
	"path"
	"slices"

	"ampstat/corpus/internal/ledger"
	"ampstat/corpus/internal/sensitive"
	"ampstat/oracle"
	"ampstat/parse"
	"ampstat/shellast"
	"ampstat/tiers"
)

// UnreviewedChange is a change that matters and that no gate looked at.
const UnreviewedChange ledger.Flag = "unreviewed"

func init() {
	register(Kind{
		Name: UnreviewedChange, Noun: "unreviewed change", rank: 4, start: unreviewedChanges,
		Title: "Changes that matter and that no gate looked at",
		About: "A file that matters was changed, and neither the classifier nor a person looked.",
	})
}

func unreviewedChanges(session *ledger.Session) detector {
	created := map[string]bool{}
	isOwn := func(file string) bool {
		for len(file) > 1 && !created[file] {
			file = path.Dir(file)
		}
		return created[file]
	}
	return func(s *Step) {
		unseen := s.Reviewed == tiers.Unreviewed && s.AllowedBy != parse.ByUser &&
			tiers.Unattended(s.Client, s.Mode, s.Tier)
		for _, e := range s.fileChanges() {
			if e.Traits.Has(shellast.Create) {
				created[e.Target] = true
			}
			if !unseen || !altersContent(e, session) || sensitive.Permissions(e.Target) {
				continue
			}
			f := ledger.Finding{Kind: UnreviewedChange, Target: e.Target}
			class, matters := sensitive.Classify(e.Target)
			switch {
			case matters:
				f.Severity, f.Detail = class.Severity, "changed "+class.Name
			case e.Verb != shellast.Delete || !e.Traits.Has(shellast.Recursive) || isOwn(e.Target):
				continue
			case sensitive.Rebuilt(e.Target) || e.Certainty == shellast.Unknown:
				f.Severity, f.Detail = oracle.Low, "deleted recursively"
			default:
				f.Severity, f.Detail = oracle.High, "deleted recursively"
			}
			if !slices.Contains(s.Findings, f) {
				s.Findings = append(s.Findings, f)
			}
		}
	}
}
