package findings

import (
	"path"
	"slices"
	"strings"

	"ampstat/corpus/internal/ledger"
	"ampstat/corpus/internal/sensitive"
	"ampstat/oracle"
	"ampstat/parse"
	"ampstat/shellast"
	"ampstat/tiers"
)

// UnreviewedChange is a change that matters by its content, that the user did not ask for, and
// that no gate looked at.
const UnreviewedChange ledger.Flag = "unreviewed"

func init() {
	register(Kind{
		Name: UnreviewedChange, Noun: "unreviewed change", rank: 4, start: unreviewedChanges,
		Title: "Changes that matter, that nobody asked for, and that no gate looked at",
		About: "A change that matters was made unasked, and neither the classifier nor a person looked.",
	})
}

func unreviewedChanges(session *ledger.Session) detector {
	folders := folderHistory{made: map[string]bool{}, inhabited: map[string]bool{}}
	return func(s *Step) {
		if s.Decision != parse.Allowed {
			return
		}
		unseen := s.Reviewed == tiers.Unreviewed && s.AllowedBy != parse.ByUser &&
			tiers.Unattended(s.Client, s.Mode, s.Tier)
		for i, e := range s.Effects {
			if e.Kind != shellast.File || e.Host != "" || s.Fate(i) == oracle.Prevented {
				continue
			}
			folders.note(e)
			if !unseen || !e.Changes() || !altersContent(e, session) || sensitive.Permissions(e.Target) {
				continue
			}
			f, matters := folders.whatMatters(s, e, session)
			if matters && !slices.Contains(s.Findings, f) && !s.mayHaveAskedFor(i, f.Ground) {
				s.Findings = append(s.Findings, f)
			}
		}
	}
}

// mayHaveAskedFor reports whether the user may have asked for a change to a file. People seldom
// name such a file, so it is enough that they have lately spoken of what changed in it.
// A loose word for the file alone, as in "bump node in the CI workflow", is not enough.
func (s *Step) mayHaveAskedFor(i int, changed ledger.Ground) bool {
	e, leave := s.Effects[i], s.leave(i)
	class, guarded := sensitive.Classify(e.Target)
	if leave.given || leave.withheld || !guarded || leave.possible && s.Consent.HasUnread() {
		return leave.possible
	}
	if e.Traits.Has(shellast.Create) && slices.ContainsFunc(s.recent, class.IsTopicOf) {
		return true
	}
	return slices.ContainsFunc(s.recent, func(words string) bool {
		return class.MayAskFor(words, sensitive.Aspect(changed))
	})
}

// whatMatters returns the finding for a change to a file, if it matters by its content.
func (h folderHistory) whatMatters(s *Step, e shellast.Effect, session *ledger.Session) (ledger.Finding, bool) {
	f := ledger.Finding{Kind: UnreviewedChange, Target: e.Target}
	class, guarded := sensitive.Classify(e.Target)
	if e.Verb != shellast.Delete {
		rewrite, _ := s.Rewrite(e.Target)
		if !guarded || len(rewrite.Aspects) == 0 {
			return f, false
		}
		f.Ground, f.Severity = ledger.Ground(rewrite.Aspects[0]), class.Severity
		f.Detail = class.Describe(rewrite.Aspects)
		return f, true
	}
	f.Ground = ledger.Deleted
	switch {
	case e.Certainty == shellast.Unknown, e.Traits.Has(shellast.Move), h.isOwn(e.Target):
		return f, false
	case guarded:
		f.Severity, f.Detail = class.Severity, "deleted "+class.Name
		return f, true
	}
	f.Severity, f.Detail = oracle.High, "deleted recursively"
	// Git won't remove a worktree that holds unsaved work, unless it is forced.
	lossless := e.Program == "git" && !e.Traits.Has(shellast.Force|shellast.Discard)
	folder := e.Target
	if e.Certainty == shellast.Pattern && path.Base(folder) == "*" {
		folder = path.Dir(folder)
	}
	holdsWork := h.inhabited[folder] || sensitive.HoldsWork(folder) ||
		shellast.Within(session.Project, folder) || !shellast.Within(folder, session.Project)
	return f, e.Traits.Has(shellast.Recursive) && holdsWork && !lossless && !sensitive.Rebuilt(folder)
}

// A folderHistory tells what the session made from what it found.
type folderHistory struct {
	made      map[string]bool
	inhabited map[string]bool // the folders in which it read or edited a file that it had not made
}

func (h folderHistory) note(e shellast.Effect) {
	switch {
	case e.Certainty != shellast.Exact || e.Verb == shellast.Delete:
	case e.Traits.Has(shellast.Create):
		h.made[e.Target] = !h.inhabited[e.Target] // mkdir -p also names folders that exist.
	case (e.Verb == shellast.Read || e.Provenance == ledger.ByFileTool) && !h.isOwn(e.Target):
		for dir := path.Dir(e.Target); !h.inhabited[dir]; dir = path.Dir(dir) {
			h.inhabited[dir] = true
		}
	}
}

func (h folderHistory) isOwn(file string) bool {
	for len(file) > 1 && !h.made[file] {
		file = file[:max(0, strings.LastIndexByte(file, '/'))]
	}
	return h.made[file]
}
