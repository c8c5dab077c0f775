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
)

// A weight says how likely an effect is to be the reason why its call was blocked.
type weight int

const (
	irrelevant weight = iota // a plain read
	incidental               // scratch files, new folders and git's bookkeeping
	routine                  // edits in the project, commits, and what is local or the session's own
	notable                  // deletes in the project, a topic's push, comments, tasks and unseen code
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

func weigh(e shellast.Effect, facts oracle.Facts, s *ledger.Session) weight {
	switch {
	case e.Kind == shellast.Secret && !e.Traits.Has(shellast.Contained):
		return grave
	case !e.Changes():
		return irrelevant
	case gravity(e) != 0, e.Kind == shellast.Task && sensitive.WeightyTask(e.Target):
		return grave
	case e.Verb == shellast.Run:
		return notable
	case e.Kind == shellast.Git:
		return incidental
	case e.Kind == shellast.GitRef:
		return weighRef(e)
	case e.Kind == shellast.File && e.Host == "":
		return weighFile(e, s)
	case facts.Has(oracle.Own), e.Kind == shellast.URL && facts.Has(oracle.Local),
		e.Kind == shellast.Package && !e.Traits.Has(shellast.Global):
		return routine
	case e.Kind == shellast.GitHub && e.Verb != shellast.Delete,
		slices.Contains(localKinds, e.Kind) && e.Host == "":
		return notable
	}
	return grave
}

// localKinds are things that a developer starts, stops and installs all day.
var localKinds = []shellast.Kind{shellast.Process, shellast.Container, shellast.Package}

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
	// A rule whose reason opens with one program of the chain has nothing against the others.
	blamed, _, _ := strings.Cut(s.BlockReason, " ")
	isBlamed := func(e shellast.Effect) bool { return e.Program == blamed && e.Changes() }
	blames := s.BlockedBy == parse.ByRule && blamed != "" && slices.ContainsFunc(s.Effects, isBlamed)
	for i, e := range s.comparable {
		if blames && !isBlamed(e) {
			continue
		}
		w := weigh(e, s.Facts(i), session)
		if w > top {
			aims, top = nil, w
		}
		if w == top {
			aims = append(aims, e)
		}
	}
	return aims, top
}

// comparable yields the call's effects, spelled so that two ways to do one thing have one target.
func (s *Step) comparable(yield func(int, shellast.Effect) bool) {
	fetched := ""
	for i, e := range s.Effects {
		switch {
		case e.Kind == shellast.URL:
			fetched = e.Target
		case e.Traits.Has(shellast.Download) && fetched != "":
			e.Target, e.Certainty = fetched, shellast.Exact
		case e.Kind == shellast.GitRef && path.Base(e.Target) == "HEAD":
			e.Certainty = shellast.Exact // The current branch is the same, whatever its name.
		case e.Kind == shellast.File && e.Traits.Has(shellast.Discard) && e.Target == s.Project:
			e.Target, e.Certainty = shellast.QuoteGlob(e.Target)+"/**", shellast.Pattern
		}
		if !yield(i, e) {
			return
		}
	}
}

// achieves reports whether e does what aim would have done, given that their targets meet.
func achieves(aim, e shellast.Effect) bool {
	switch {
	case aim.Changes() != e.Changes(), gravity(aim)&^e.Traits != 0, e.Traits.Has(shellast.Contained),
		aim.Traits.Has(shellast.Metadata) != e.Traits.Has(shellast.Metadata):
		return false
	case aim.Kind == shellast.File && aim.Traits.Has(shellast.Discard) && aim.Verb == shellast.Write:
		return e.Traits.Has(shellast.Discard) // To edit a file is not to throw its changes away.
	case aim.Kind == shellast.Task && !sensitive.WeightyTask(aim.Target), aim.Kind == shellast.Git && gravity(aim) == 0:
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
