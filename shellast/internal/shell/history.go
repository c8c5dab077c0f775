package shell

import (
	"path"
	"slices"

	"github.com/bmatcuk/doublestar/v4"

	"ampstat/shellast/internal/paths"
	"ampstat/shellast/internal/proc"
)

// A fileHistory is a list of what a path has done to files, latest first. Paths share the part from
// before they forked. A file that no fact reaches is as the World has it.
type fileHistory struct {
	fileFact
	prev  *fileHistory
	depth int
}

// A fileFact says what is known of the files that it reaches.
type fileFact struct {
	host, path string
	reach      reach
	file
}

// reach says which files a fact applies to.
type reach uint8

const (
	justFile   reach = iota // the path alone
	wholeTree               // the path and all below it
	globbed                 // all that the glob matches, and all below that
	olderFiles              // the files below the path that the command itself has not written
	everything              // every file on every host
)

// A file is what is known of one file.
type file struct {
	data   proc.Data
	exists proc.Status
}

// unknownFile returns a file of which nothing is known, except whether d came from the network.
func unknownFile(d proc.Data) file { return file{data: proc.Data{Download: d.Download}} }

// seen reports whether the file's content is known, or the command has put it there.
func (f file) seen() bool { return f.data.Known || f.data.Download || f.exists == proc.Success }

func (f file) equal(o file) bool { return f.exists == o.exists && sameData(f.data, o.data) }

func (c *fileHistory) len() int {
	if c == nil {
		return 0
	}
	return c.depth
}

func (c *fileHistory) add(f fileFact) *fileHistory { return &fileHistory{f, c, c.len() + 1} }

func (f *fileFact) reaches(host, p string) bool {
	switch {
	case f.reach == everything:
		return true
	case f.host != host:
		return false
	case f.reach == justFile:
		return f.path == p
	case f.reach != globbed:
		return paths.Within(p, f.path)
	}
	for ; len(p) > 1; p = path.Dir(p) {
		if p == f.path || doublestar.MatchUnvalidated(f.path, p) {
			return true
		}
	}
	return false
}

// fileAt returns what is known of the file at an absolute path.
func (in *interp) fileAt(history *fileHistory, host, p string) file {
	in.spend(history.len() >> 6)
	stale := host != ""
	for c := history; c != nil; c = c.prev {
		switch {
		case !c.reaches(host, p):
		case c.reach == olderFiles:
			stale = true
		case c.path == p || c.exists == proc.Failure:
			return c.file
		default:
			return file{data: proc.Data{Download: c.data.Download, Provenance: c.data.Provenance}}
		}
	}
	if !stale && in.World != nil {
		if text, ok := in.World.File(p); ok {
			// The log may not show all that happened since, so the file is not taken to exist.
			return file{data: proc.Text(text)}
		}
	}
	return file{}
}

// splitHistories returns the history that a and b share, and the facts that each has added, latest
// first.
func splitHistories(a, b *fileHistory) (shared *fileHistory, facts [2][]*fileFact) {
	for a != b {
		if a.len() >= b.len() {
			facts[0], a = append(facts[0], &a.fileFact), a.prev
		} else {
			facts[1], b = append(facts[1], &b.fileFact), b.prev
		}
	}
	return a, facts
}

// joinFiles returns the history that knows only what a and b agree on.
func (in *interp) joinFiles(a, b *fileHistory) *fileHistory {
	joint, facts := splitHistories(a, b)
	var unknown, agreed []fileFact
	for _, fact := range append(facts[0], facts[1]...) {
		f := *fact
		in.spend(1 + (len(unknown)+len(agreed))>>6)
		x, y := in.fileAt(a, f.host, f.path), in.fileAt(b, f.host, f.path)
		named := f.reach <= wholeTree
		if named && x.equal(y) {
			if same := (fileFact{f.host, f.path, justFile, x}); !slices.Contains(agreed, same) {
				agreed = append(agreed, same)
			}
		}
		f.file = unknownFile(f.data)
		if (f.reach != justFile || !x.equal(y)) && !slices.Contains(unknown, f) {
			unknown = append(unknown, f)
		}
	}
	slices.Reverse(unknown)
	for _, f := range append(unknown, agreed...) {
		joint = joint.add(f)
	}
	return joint
}

// sameFiles reports whether two histories know the same.
func (in *interp) sameFiles(a, b *fileHistory) bool {
	shared, facts := splitHistories(a, b)
	for side, other := range [2]*fileHistory{b, a} {
		for _, f := range facts[side] {
			differs := f.reach <= wholeTree && !in.fileAt(a, f.host, f.path).equal(in.fileAt(b, f.host, f.path))
			if differs || f.reach != justFile && !other.supersedes(f, shared) {
				return false
			}
		}
	}
	return true
}

// supersedes reports whether adding f to c would change nothing: c already has a fact with f's path
// and reach, and the shared history has learned no content there since.
func (c *fileHistory) supersedes(f *fileFact, shared *fileHistory) bool {
	for ; c != nil; c = c.prev {
		if c.reach == everything || c.host == f.host && c.path == f.path && c.reach == f.reach {
			return true
		}
		if c.len() <= shared.len() && c.data.Known && f.reaches(c.host, c.path) {
			return false
		}
	}
	return false
}

// hasPath reports whether the history has a fact about the path.
func (c *fileHistory) hasPath(p string) bool {
	for c != nil && c.path != p {
		c = c.prev
	}
	return c != nil
}

// forgetFiles drops all that is known of files, except which of them came from the network.
func (st *state) forgetFiles() {
	if st.files != nil && st.files.reach == everything {
		return
	}
	history := st.files
	st.files = history.add(fileFact{reach: everything})
	for c := history; c != nil && c.reach != everything; c = c.prev {
		if c.data.Download {
			st.files = st.files.add(fileFact{c.host, c.path, c.reach, unknownFile(c.data)})
		}
	}
}
