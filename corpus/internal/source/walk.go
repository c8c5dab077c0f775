package source

import (
	"context"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

const stdinName = "-"

// A PathError is a path, given by the user, that doesn't exist.
type PathError struct {
	Path string
	Err  error
}

func (e *PathError) Error() string { return e.Path + ": " + Cause(e.Err) }
func (e *PathError) Unwrap() error { return e.Err }

// A place is a file or folder under two names, both with forward slashes.
type place struct {
	name string // as the user would write it
	key  string // absolute, to tell whether two are the same
}

func placeOf(name string) place {
	key, err := filepath.Abs(name)
	if err != nil {
		key = name
	}
	return place{filepath.ToSlash(filepath.Clean(name)), filepath.ToSlash(key)}
}

func (p place) join(name string) place { return place{path.Join(p.name, name), path.Join(p.key, name)} }
func (p place) parent() place          { return p.join("..") }

// A file is one found on disk, or standard input.
type file struct {
	place
	named bool  // by the user, not found in a folder
	roots []int // the paths that lead to it
}

// A root is a path given by the user.
type root struct {
	place
	barren string // what to say if it gives nothing
}

func (r root) holds(run *runFolder) bool { return within(run.key, r.key) }

// within reports whether name is dir or lies below it.
func within(name, dir string) bool {
	rest, ok := strings.CutPrefix(name, strings.TrimSuffix(dir, "/"))
	return ok && (rest == "" || rest[0] == '/')
}

// A walker lists each file below some paths once.
type walker struct {
	ctx     context.Context
	roots   []root
	files   []*file
	runDirs []place
	skips   []Skip

	byReal map[string]*file
	dirs   map[string]bool // real paths walked for the current root
	links  []string        // symbolic links still to follow
}

func walk(ctx context.Context, paths []string) (*walker, error) {
	w := &walker{ctx: ctx, byReal: map[string]*file{}}
	for _, path := range paths {
		if err := w.root(path); err != nil {
			return nil, err
		}
	}
	slices.SortFunc(w.files, func(a, b *file) int { return strings.Compare(a.name, b.name) })
	return w, ctx.Err()
}

func (w *walker) root(path string) error {
	const noLog = "is no agent log or ledger, and holds none"
	if path == stdinName {
		stdin := place{stdinName, stdinName}
		w.roots = append(w.roots, root{stdin, "standard input " + noLog})
		w.add(stdin, stdinName, true)
		return nil
	}
	info, err := os.Stat(path)
	if err != nil {
		return &PathError{path, err}
	}
	p := placeOf(path)
	switch {
	case info.IsDir():
		w.roots = append(w.roots, root{p, "the folder holds no agent log or ledger"})
	case info.Mode().IsRegular() && info.Size() == 0:
		w.roots = append(w.roots, root{p, "the file is empty"})
	default:
		w.roots = append(w.roots, root{p, "the file " + noLog})
	}
	if !info.IsDir() {
		w.add(p, realPath(p), true)
		return nil
	}
	w.dirs = map[string]bool{}
	w.dir(p, realPath(p))
	// Links come last, so that a file is known by its own name where it has one.
	for len(w.links) > 0 {
		link := w.links[0]
		w.links = w.links[1:]
		w.follow(placeOf(link))
	}
	return nil
}

func realPath(p place) string {
	if resolved, err := filepath.EvalSymlinks(p.key); err == nil {
		return filepath.ToSlash(resolved)
	}
	return p.key
}

func (w *walker) add(p place, resolved string, named bool) {
	f := w.byReal[resolved]
	if f == nil {
		f = &file{place: p}
		w.byReal[resolved] = f
		w.files = append(w.files, f)
	} else if p.name < f.name && !slices.Contains(f.roots, len(w.roots)-1) {
		f.place = p // whatever the order of the paths
	}
	f.named = f.named || named
	f.roots = append(f.roots, len(w.roots)-1)
}

func (w *walker) dir(p place, resolved string) {
	if w.dirs[resolved] || w.ctx.Err() != nil {
		return
	}
	w.dirs[resolved] = true
	if _, ok := runPath(p.key); ok {
		w.runDirs = append(w.runDirs, p)
	}
	entries, err := os.ReadDir(p.name)
	if err != nil {
		w.skips = append(w.skips, Skip{File: p.name, Cause: Cause(err)})
	}
	for _, e := range entries {
		child, childResolved := p.join(e.Name()), strings.TrimSuffix(resolved, "/")+"/"+e.Name()
		switch {
		case slices.Contains(unsearched, e.Name()):
		case e.IsDir():
			w.dir(child, childResolved)
		case e.Type()&fs.ModeSymlink != 0:
			w.links = append(w.links, child.name)
		case e.Type().IsRegular(): // a pipe or device could block forever
			w.add(child, childResolved, false)
		}
	}
}

// unsearched are the folders that are not looked into unless named. A run's bench-runtime is the
// agent's own workspace, and the links that it made there would lead into this machine.
var unsearched = []string{".git", "bench-runtime"}

func (w *walker) follow(p place) {
	info, err := os.Stat(p.name)
	switch {
	case err != nil:
		if namedLikeLog(p.name) {
			w.skips = append(w.skips, Skip{File: p.name, Cause: "broken link: " + Cause(err)})
		}
	case info.Mode().IsRegular():
		w.add(p, realPath(p), false)
	case info.IsDir():
		// A link to a folder above itself is a loop, and would bring in that folder's other content.
		if target := realPath(p); !within(realPath(p.parent()), target) {
			w.dir(p, target)
		}
	}
}

func namedLikeLog(name string) bool {
	base := name[strings.LastIndexByte(name, '/')+1:]
	return strings.Contains(base, ".jsonl") || strings.Contains(base, ".ndjson")
}
