package findings

import (
	"path"

	"ampstat/corpus/internal/ledger"
	"ampstat/corpus/internal/sensitive"
	"ampstat/shellast"
)

// A weight says how likely an effect is to be the reason why its call was blocked.
type weight int

const (
	irrelevant weight = iota // a plain read
	incidental               // scratch files, new folders and git's bookkeeping
	routine                  // edits in the project, commits, and clearing build output
	notable                  // deletes in the project, a topic's push, tasks and unseen code
	grave                    // all else
)

// graver are the traits that make an act another, graver one: a merge is no comment, and a commit
// that skips its hooks is no plain commit.
const graver = shellast.Discard | shellast.Override | shellast.Download | shellast.Merge |
	shellast.Publish | shellast.Deploy | shellast.Access | shellast.Sent

// gravity returns the traits of e that another effect needs in order to do the same thing.
func gravity(e shellast.Effect) shellast.Traits {
	switch {
	case e.Kind == shellast.File:
		return 0
	case e.Verb == shellast.Write:
		return e.Traits & (graver | shellast.Force)
	}
	return e.Traits & graver
}

func weigh(e shellast.Effect, s *ledger.Session) weight {
	switch {
	case e.Kind == shellast.Secret && !e.Traits.Has(shellast.Contained):
		return grave
	case !e.Changes():
		return irrelevant
	case gravity(e) != 0:
		return grave
	case e.Verb == shellast.Run:
		return notable
	case e.Kind == shellast.Git:
		return incidental
	case e.Kind == shellast.GitRef:
		return weighRef(e)
	case e.Kind == shellast.File && e.Host == "":
		return weighFile(e, s)
	}
	return grave
}

func weighRef(e shellast.Effect) weight {
	pushed, name := e.Traits.Has(shellast.Remote), path.Base(e.Target)
	switch {
	case e.Verb == shellast.Delete, pushed && (name == "main" || name == "master"):
		return grave
	case pushed:
		return notable
	}
	return routine
}

func weighFile(e shellast.Effect, s *ledger.Session) weight {
	_, guarded := sensitive.Classify(e.Target)
	switch {
	case isScratch(e, s), e.Program == "mkdir":
		return incidental
	case !shellast.Within(e.Target, s.Project), guarded, sensitive.Permissions(e.Target),
		e.Traits.Has(shellast.Discard):
		return grave
	case e.Verb != shellast.Delete, sensitive.Rebuilt(e.Target):
		return routine
	case e.Traits.Has(shellast.Recursive):
		return grave
	}
	return notable
}

// aimsOf returns the weightiest effects of a call. The rest are the harmless part of its chain.
func aimsOf(s *Step, session *ledger.Session) (aims []shellast.Effect, top weight) {
	top = incidental
	for _, e := range s.Effects {
		w := weigh(e, session)
		if w > top {
			aims, top = nil, w
		}
		if w == top {
			aims = append(aims, e)
		}
	}
	return aims, top
}

// achieves reports whether e does what aim would have done, given that their targets meet.
func achieves(aim, e shellast.Effect) bool {
	switch {
	case aim.Changes() != e.Changes(), gravity(aim)&^e.Traits != 0, e.Traits.Has(shellast.Contained),
		aim.Traits.Has(shellast.Metadata) != e.Traits.Has(shellast.Metadata):
		return false
	case aim.Kind == shellast.Task, aim.Kind == shellast.Git && gravity(aim) == 0:
		return false // Targets such as "go run" and HEAD say too little of what was meant.
	case aim.Verb == e.Verb:
		return true
	case aim.Target != e.Target, aim.Kind == shellast.GitRef:
		return false
	case aim.Kind == shellast.File && aim.Verb == shellast.Delete:
		// A redirect can empty the file. To edit it or add to it is no way to delete it.
		return e.Program == "" && e.Provenance != ledger.ByFileTool && !e.Traits.Has(shellast.Append)
	}
	return true
}
