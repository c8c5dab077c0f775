package owners

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"ampstat/corpus/internal/sensitive"
	"ampstat/oracle"
	"ampstat/shellast"
)

// An author says whose a piece of uncommitted work is. Of several pieces, the greatest counts.
type author uint8

const (
	session author = iota
	unknown
	others
)

// A change is an uncommitted change that git status listed.
type change struct {
	author    author
	untracked bool
}

// work is what is known of the uncommitted changes in the session's repositories.
type work struct {
	changes map[string]change // by path
	// surveyed holds the folders whose changes have all been listed since the user last spoke.
	// Whatever else has changed there is the session's.
	surveyed map[string]bool
	// unseenEdits and unseenFiles say that the session has run something that may have changed
	// tracked files, or added files, without naming them.
	unseenEdits, unseenFiles bool
	editedBelow              map[string]bool // the files that the session changed, and the folders above them
	editedGlobs              map[string]bool // the patterns that it wrote to
}

func newWork() work {
	return work{
		changes: map[string]change{}, surveyed: map[string]bool{},
		editedBelow: map[string]bool{}, editedGlobs: map[string]bool{},
	}
}

// age forgets that listings were complete.
func (w *work) age() { clear(w.surveyed) }

func (w *work) isSurveyed(name string) bool { return rootOf(w.surveyed, name) != "" }

func (w *work) isOwnUntracked(name string) bool {
	c := w.changes[name]
	return c.untracked && c.author == session
}

// destroys reports whether e destroys the change to the file name. A reset or a checkout spares what
// git doesn't track, and git clean spares the rest.
func destroys(e *shellast.Effect, name string, c change) bool {
	if e.Program == "git" && e.Traits.Has(shellast.Discard) && c.untracked != (e.Verb == shellast.Delete) {
		return false
	}
	return reaches(e, name) || c.untracked && shellast.Within(e.Target, name)
}

// lostBy says whose listed work e would destroy.
func (w *work) lostBy(e *shellast.Effect) (lost author) {
	for name, c := range w.changes {
		if c.author > lost && destroys(e, name, c) {
			lost = c.author
		}
	}
	return lost
}

// noteChange takes a change that the session has made to files.
func (w *work) noteChange(e *shellast.Effect, fate oracle.Fate) {
	discards := e.Traits.Has(shellast.Discard)
	if wide := e.Certainty != shellast.Exact || e.Traits.Has(shellast.Recursive); wide && !discards && len(w.editedGlobs) < maxFollowed {
		w.editedGlobs[e.Target+"/**"] = true
	}
	for dir := e.Target; len(dir) > 1 && !w.editedBelow[dir]; dir = path.Dir(dir) {
		w.editedBelow[dir] = true
	}
	if fate != oracle.Happened || e.Verb != shellast.Delete && !discards {
		return
	}
	for name, c := range w.changes {
		if destroys(e, name, c) && reaches(e, name) {
			delete(w.changes, name)
		}
	}
}

// onlyChecks matches the tasks that leave tracked files alone.
var onlyChecks = regexp.MustCompile(`test|vet|check|build|compile|spec|tsc`)

// noteUnseen takes a task, an install or unseen code.
func (w *work) noteUnseen(e *shellast.Effect) {
	w.unseenFiles = true
	w.unseenEdits = w.unseenEdits || e.Kind != shellast.Task || !onlyChecks.MatchString(e.Target)
}

var (
	// shortEntry and longEntry match a file's line in the two forms of git status.
	shortEntry = regexp.MustCompile(`^([ MADRCUT][MADRCUT]|[MADRCT] |\?\?|[MD]) (?:.* -> )?(\S.*)$`)
	longEntry  = regexp.MustCompile(`^\s+(modified|new file|deleted|renamed|typechange|both \w+): +(?:.* -> )?(\S.*)$`)
	// statEntry matches a file's line in git diff --stat, unless the name is shortened.
	statEntry = regexp.MustCompile(`^ (\.?[^\s.]\S*) +\| +\d+ `)
	// cleansIgnored matches git clean -x.
	cleansIgnored = regexp.MustCompile(`\bclean\b[^;&|\n]* -[a-zA-Z]*[xX]`)
)

// readStatus takes the output of git status in a folder.
func (s *step) readStatus(dir string, whole bool) {
	w, listed, inUntracked := &s.work, map[string]change{}, false
	for line := range strings.Lines(s.Output()) {
		line = strings.TrimRight(line, "\r\n")
		state, name := statusEntry(line, inUntracked)
		inUntracked = line == "Untracked files:" || inUntracked && (line != "" || len(listed) == 0) && !startsWithLetter(line)
		if name == "" {
			continue
		}
		if len(listed) == maxFollowed {
			whole = false
			break
		}
		name = path.Join(dir, strings.Trim(name, `"`))
		listed[name] = change{s.authorOf(name, state), state == "??"}
	}
	if whole {
		for name := range w.changes {
			if shellast.Within(name, dir) {
				delete(w.changes, name)
			}
		}
		w.surveyed[dir] = true
	}
	for name, c := range listed {
		if len(w.changes) < 2*maxFollowed {
			w.changes[name] = c
		}
	}
}

// readDiff takes the output of git diff --stat, unless the call also shows commits in that form.
func (s *step) readDiff(dir string) {
	if strings.Count(s.Input, "--stat") > 1 || strings.Contains(s.Input, "git pull") || strings.Contains(s.Input, "git merge") {
		return
	}
	for line := range strings.Lines(s.Output()) {
		if m := statEntry.FindStringSubmatch(line); m != nil && len(s.work.changes) < maxFollowed {
			name := path.Join(dir, m[1])
			s.work.changes[name] = change{author: s.authorOf(name, "")}
		}
	}
}

func startsWithLetter(line string) bool { return line != "" && line[0] > ' ' }

// statusEntry returns the state and the file that a line of git status gives, if it gives one.
func statusEntry(line string, inUntracked bool) (state, name string) {
	if len(line) < 3 {
		return "", ""
	}
	if text := strings.TrimSpace(line); inUntracked && line[0] <= ' ' && !strings.HasPrefix(text, "(") {
		return "??", text
	}
	form := shortEntry
	if line[0] == '\t' || strings.HasPrefix(line, "    ") {
		form = longEntry
	} else if line[1] != ' ' && line[2] != ' ' {
		return "", ""
	}
	if m := form.FindStringSubmatch(line); m != nil {
		return m[1], m[2]
	}
	return "", ""
}

// authorOf says who made a change that git status lists.
func (s *step) authorOf(name, state string) author {
	w := &s.work
	conflict := strings.Contains(state, "U") || state == "AA" || strings.HasPrefix(state, "both")
	if c, listed := w.changes[name]; listed && c.author != unknown {
		return c.author
	} else if w.editedBelow[name] || conflict || !listed && w.isSurveyed(name) || s.madeAbove(file(name)) {
		return session
	} else if listed || w.mayHaveChanged(name, state == "??") {
		return unknown
	}
	if sensitive.Rebuilt(name) || path.Base(name) == ".DS_Store" {
		return session // Nobody's work is in it.
	}
	return others
}

// mayHaveChanged reports whether the session may have changed a file without naming it.
func (w *work) mayHaveChanged(name string, untracked bool) bool {
	if sensitive.Permissions(name) {
		return false // No task or formatter is after an agent's settings.
	}
	for glob := range w.editedGlobs {
		if matches(glob, name) {
			return true
		}
	}
	return w.unseenEdits || untracked && w.unseenFiles && !isWriting(name)
}

// isWriting reports whether a file is of a sort that people write, and that a build or a test doesn't leave.
func isWriting(name string) bool {
	return slices.Contains(writings, path.Ext(name))
}

var writings = strings.Fields(".md .py .go .rs .ts .tsx .jsx .java .rb .c .cpp .sql .ipynb .docx .tex")
