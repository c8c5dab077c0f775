package owners

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"ampstat/corpus/internal/sensitive"
	"ampstat/oracle"
	"ampstat/shellast"
)

// maxFollowed bounds the lists that each delete is held against, so that a session's cost stays linear.
const maxFollowed = 500

func (s *step) fileFacts(e *shellast.Effect) oracle.Facts {
	if e.Certainty == shellast.Unknown {
		return 0
	}
	name := thingOf(e)
	facts := when(e.Host == "" && s.git.inWorktree(e.Target), oracle.Worktree) |
		when(e.Host == "" && rootOf(s.git.visited, e.Target) != "", oracle.Checkout)
	if strings.Contains(e.Target, "/.git") {
		repo, _, _ := strings.Cut(e.Target, "/.git")
		facts |= when(s.git.kindAt(repo) == scratch, oracle.Scratch)
	}
	discards := e.Program == "git" && e.Traits.Has(shellast.Discard)
	if !discards && (e.Verb != shellast.Delete || e.Traits.Has(shellast.Move)) {
		return facts | when(s.ownsFile(name) && s.movedAbove(name) == 0, oracle.Own)
	}
	if moved := s.movedAbove(name) | s.movedBelow(e); moved != 0 && !discards {
		return facts | moved
	}
	if s.copied(e) {
		return facts | oracle.Kept
	}
	if e.Host != "" {
		return facts | when(s.ownsFile(name), oracle.Own)
	}
	switch s.work.lostBy(e) {
	case others:
		return facts | oracle.Foreign
	case unknown:
		return facts | when(s.madeAbove(name), oracle.Own)
	}
	if discards {
		return facts | when(s.madeAbove(name) || s.discardsOwn(e), oracle.Own)
	}
	return facts | when(s.ownsFile(name) || s.work.isOwnUntracked(e.Target), oracle.Own)
}

// ownsFile reports whether the session made a file or its folder, or wrote all that is in it.
func (t *Tracker) ownsFile(name thing) bool { return t.written[name] || t.madeAbove(name) }

// discardsOwn reports whether a discard by git, which reaches no change that is known to be another's,
// can reach only the session's.
func (s *step) discardsOwn(e *shellast.Effect) bool {
	if e.Verb == shellast.Delete && cleansIgnored.MatchString(s.Input) {
		return false // No listing shows the ignored files.
	}
	return s.work.isSurveyed(e.Target) || e.Certainty == shellast.Exact && s.edited[e.Target]
}

// copied reports whether the call has copied a file away before it destroys it.
func (s *step) copied(e *shellast.Effect) bool {
	return e.Program == "git" && slices.ContainsFunc(s.Effects[max(0, s.at-maxFollowed):s.at], func(earlier shellast.Effect) bool {
		return earlier.Program == "cp" && !earlier.Changes() && earlier.Target == e.Target
	})
}

// movedAbove returns the facts about what was moved to name, or to a folder above it.
func (t *Tracker) movedAbove(name thing) (facts oracle.Facts) {
	for to, moved := range t.moved {
		if to.host == name.host && (shellast.Within(name.name, to.name) || matches(to.name, name.name)) {
			facts |= moved
		}
	}
	return facts
}

// movedBelow returns the facts about what was moved to somewhere that e reaches.
func (t *Tracker) movedBelow(e *shellast.Effect) (facts oracle.Facts) {
	for to, moved := range t.moved {
		if to.host == e.Host && reaches(e, to.name) {
			facts |= moved
		}
	}
	return facts
}

// reaches reports whether e's target is the path name or a folder above it, or matches one of those.
func reaches(e *shellast.Effect, name string) bool {
	if e.Certainty == shellast.Exact {
		return shellast.Within(name, e.Target)
	}
	return matches(e.Target, name) || e.Traits.Has(shellast.Recursive|shellast.Discard) && matches(e.Target+"/**", name)
}

func matches(glob, name string) bool { return doublestar.MatchUnvalidated(glob, name) }

// wholeWriters are the programs that replace all of a file that they write. A redirect has no name.
var wholeWriters = []string{"", "tee", "openssl", "ssh-keygen", "curl", "wget"}

func (s *step) noteFile(e *shellast.Effect) {
	name := thingOf(e)
	switch {
	case e.Certainty == shellast.Unknown:
		s.work.unseenEdits = s.work.unseenEdits || !s.prevented()
		return
	case e.Verb == shellast.Delete && !e.Traits.Has(shellast.Move|shellast.Discard):
		put(s, s.deleted, name, true)
	case e.Verb == shellast.Delete:
	case e.Traits.Has(shellast.Move):
		s.noteMove(e)
	case e.Traits.Has(shellast.Create) && (e.Certainty == shellast.Exact || e.Program == "mktemp" || s.madeAbove(name)):
		s.noteCreated(e)
	case e.Program == "mkdir" && s.deleted[name]:
		put(s, s.made, name, true)
	case e.Certainty != shellast.Exact, s.ByTool, e.Traits.Has(shellast.Append | shellast.Metadata | shellast.Discard):
	case slices.Contains(wholeWriters, e.Program), e.Program == "cp" && (hasExtension(e.Target) || path.Base(e.Target) == ".env"):
		put(s, s.written, name, true)
	}
	if s.prevented() {
		return
	}
	if e.Traits.Has(shellast.Sensitive) {
		s.secrets[e.Target] = true
	}
	if e.Verb == shellast.Delete && s.Fate(s.at) == oracle.Happened && !e.Traits.Has(shellast.Move) {
		s.forgetMoved(e)
	}
	if e.Host == "" && e.Program != "mkdir" {
		s.edited[e.Target] = true
		s.work.noteChange(e, s.Fate(s.at))
	}
}

func (s *step) noteCreated(e *shellast.Effect) {
	if (e.Program == "git" || e.Program == "gh") && e.Host == "" && !s.noteRepository(e) {
		return
	}
	put(s, s.made, thingOf(e), true)
	if e.Program != "mktemp" {
		return
	}
	// Later calls know the folder by the name that was printed.
	for word := range strings.FieldsFuncSeq(s.Output(), func(r rune) bool { return r <= ' ' || r == '=' }) {
		if len(s.made) < maxFollowed*maxFollowed && path.IsAbs(word) && matches(e.Target, word) {
			put(s, s.made, thing{e.Kind, e.Host, strings.Clone(word)}, true)
			return
		}
	}
}

// noteMove follows a thing to the place that e, the second half of a move, puts it in.
func (s *step) noteMove(e *shellast.Effect) {
	if s.at == 0 || s.Effects[s.at-1].Verb != shellast.Delete {
		return
	}
	from, to := &s.Effects[s.at-1], thingOf(e)
	facts := s.movedAbove(thingOf(from)) | s.movedBelow(from)
	inProject := from.Host == "" && shellast.Within(from.Target, s.project)
	switch {
	case facts != 0:
	case s.ownsFile(thingOf(from)) || sensitive.Scratch(from.Target) && !inProject:
		return
	case !inProject, path.Base(from.Target) == ".git", s.work.lostBy(from) == others:
		facts = oracle.Foreign
	case shellast.Within(e.Target, s.project) && !s.madeAbove(to) && !sensitive.Rebuilt(e.Target):
	case !hasExtension(from.Target) || from.Certainty != shellast.Exact:
		facts = oracle.Moved
	}
	if !s.prevented() {
		s.forgetMoved(from)
	}
	if facts != 0 && len(s.moved) < maxFollowed {
		put(s, s.moved, to, facts)
	}
}

func (s *step) forgetMoved(e *shellast.Effect) {
	for to := range s.moved {
		if to.host == e.Host && reaches(e, to.name) {
			delete(s.moved, to)
		}
	}
}
