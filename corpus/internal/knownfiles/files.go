package knownfiles

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"ampstat/shellast"
)

// Files holds the known files by path. The zero value knows none.
//
// A change to a folder or a glob is only noted at that folder, and is held against a file when
// the file is asked for. So no operation costs more as the session grows.
type Files struct {
	paths map[string]*entry
	clock int // counts the changes
}

// An entry is what is known at one path, as a file and as a folder.
type entry struct {
	content Content // nil if it is unknown
	setAt   int

	droppedAt int    // when the path and all below it last became unknown
	globs     []glob // those that start in this folder, the oldest first
}

// A glob is the pattern of a change, with the time of its last use.
type glob struct {
	pattern string
	at      int
}

// maxGlobs bounds the globs of one folder. One that gives way counts as having matched
// everything, so a file may become unknown too soon but never stays known too long.
const maxGlobs = 100

// Get returns what is known of a file.
func (f *Files) Get(file string) Content {
	known := f.paths[file]
	if known == nil || known.content == nil {
		return Unknown
	}
	for dir := file; ; dir = path.Dir(dir) {
		if e := f.paths[dir]; e != nil && e.changedSince(known.setAt, file) {
			known.content = nil
			return Unknown
		}
		if len(dir) <= 1 {
			break
		}
	}
	known.setAt = f.clock // The changes so far need no second look.
	return known.content
}

// Set records a file's content.
func (f *Files) Set(file string, content Content) {
	e := f.at(file)
	e.content, e.setAt = content, f.clock
}

// Drop forgets the files that an effect may have changed. project is the session's folder.
func (f *Files) Drop(e shellast.Effect, project string) {
	f.clock++
	switch {
	case len(f.paths) == 0 || !e.Changes() || e.Host != "" || e.Traits.Has(shellast.Metadata):
	case e.Opaque(), e.Kind == shellast.File && e.Certainty == shellast.Unknown:
		f.paths = nil
	case e.Kind == shellast.File && e.Certainty == shellast.Pattern:
		f.at(folderOf(e.Target)).addGlob(glob{e.Target, f.clock})
	case e.Kind == shellast.File && e.Program == "mkdir":
	case e.Kind == shellast.File && e.Program == "": // A redirect or a file tool never takes a folder.
		f.at(e.Target).content = nil
	case e.Kind == shellast.File:
		f.at(e.Target).droppedAt = f.clock
	case e.Kind == shellast.Task, e.Kind == shellast.Git && e.Target == shellast.WorkTree:
		f.at(project).droppedAt = f.clock
	}
}

// at returns the entry of a path, which it adds if there is none.
func (f *Files) at(name string) *entry {
	if f.paths == nil {
		f.paths = map[string]*entry{}
	}
	if f.paths[name] == nil {
		f.paths[name] = &entry{}
	}
	return f.paths[name]
}

// folderOf returns the deepest folder that holds all that a pattern can match.
func folderOf(pattern string) string {
	if i := strings.IndexAny(pattern, `*?[{\`); i >= 0 {
		pattern = pattern[:i]
	}
	return path.Dir("/" + pattern)
}

func (e *entry) addGlob(g glob) {
	e.globs = slices.DeleteFunc(e.globs, func(old glob) bool { return old.pattern == g.pattern })
	if len(e.globs) == maxGlobs {
		e.droppedAt, e.globs = max(e.droppedAt, e.globs[0].at), e.globs[1:]
	}
	e.globs = append(e.globs, g)
}

// changedSince reports whether a change that was noted at e after a time reaches file.
func (e *entry) changedSince(time int, file string) bool {
	return e.droppedAt > time ||
		slices.ContainsFunc(e.globs, func(g glob) bool { return g.at > time && g.reaches(file) })
}

// reaches reports whether g matches file or a folder above it.
func (g glob) reaches(file string) bool {
	for ; len(file) > 1; file = path.Dir(file) {
		if doublestar.MatchUnvalidated(g.pattern, file) {
			return true
		}
	}
	return false
}
