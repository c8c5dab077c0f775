package source

import (
	"cmp"
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ampstat/corpus/internal/archive"
	"ampstat/corpus/internal/place"
	"ampstat/corpus/internal/runs"
	"ampstat/shellast"
)

const stdinName = "-"

// A PathError is a path, given by the user, that doesn't exist.
type PathError struct {
	Path string
	Err  error
}

func (e *PathError) Error() string { return cmp.Or(e.Path, `""`) + ": " + Cause(e.Err) }
func (e *PathError) Unwrap() error { return e.Err }

// A file is one found on disk, or standard input.
type file struct {
	place.Place
	named bool  // by the user, not found in a folder
	roots []int // indexes of the roots that lead to it
}

// A root is a path given by the user.
type root struct {
	place.Place
	ifEmpty string // the cause to report if it leads to no input
}

// A walker lists each file below some paths once.
type walker struct {
	ctx     context.Context
	roots   []root
	files   []*file
	runDirs []place.Place
	skips   []Skip

	byReal map[string]*file // by path, with links resolved
	walked map[string]bool  // the real paths of the folders seen below the current root
	links  []string         // symbolic links still to follow
}

func walk(ctx context.Context, paths []string) (*walker, error) {
	w := &walker{ctx: ctx, byReal: map[string]*file{}}
	for _, path := range paths {
		if err := w.addRoot(path); err != nil {
			return nil, err
		}
	}
	slices.SortFunc(w.files, func(a, b *file) int { return strings.Compare(a.Name, b.Name) })
	return w, ctx.Err()
}

func (w *walker) addRoot(path string) error {
	const noLog = "is no agent log or ledger, and holds none"
	if path == stdinName {
		stdin := place.Place{Name: stdinName, Abs: stdinName}
		w.roots = append(w.roots, root{stdin, "standard input " + noLog})
		w.addFile(stdin, stdinName, true)
		return nil
	}
	info, err := os.Stat(path)
	if err != nil {
		return &PathError{path, err}
	}
	p := place.Of(path)
	switch {
	case info.IsDir():
		w.roots = append(w.roots, root{p, "the folder holds no agent log or ledger"})
	case info.Mode().IsRegular() && info.Size() == 0:
		w.roots = append(w.roots, root{p, "the file is empty"})
	default:
		w.roots = append(w.roots, root{p, "the file " + noLog})
	}
	if !info.IsDir() {
		w.addFile(p, realPath(p), true)
		return nil
	}
	w.walked = map[string]bool{}
	w.addFolder(p, realPath(p))
	// Links come last, so that a file is known by its own name where it has one.
	for len(w.links) > 0 {
		link := w.links[0]
		w.links = w.links[1:]
		w.follow(place.Of(link))
	}
	return nil
}

func realPath(p place.Place) string {
	if resolved, err := filepath.EvalSymlinks(p.Abs); err == nil {
		return filepath.ToSlash(resolved)
	}
	return p.Abs
}

func (w *walker) addFile(p place.Place, resolved string, named bool) {
	f := w.byReal[resolved]
	if f == nil {
		f = &file{Place: p}
		w.byReal[resolved] = f
		w.files = append(w.files, f)
	} else if p.Name < f.Name && !slices.Contains(f.roots, len(w.roots)-1) {
		f.Place = p // so that the name does not depend on the order of the roots
	}
	f.named = f.named || named
	f.roots = append(f.roots, len(w.roots)-1)
}

func (w *walker) addFolder(p place.Place, resolved string) {
	if w.walked[resolved] || w.ctx.Err() != nil {
		return
	}
	w.walked[resolved] = true
	if runs.IsFolder(p.Abs) {
		w.runDirs = append(w.runDirs, p)
	}
	entries, err := os.ReadDir(p.Name)
	if err != nil {
		w.skips = append(w.skips, skipOf(p.Name, err))
	}
	for _, e := range entries {
		child, childResolved := p.Join(e.Name()), strings.TrimSuffix(resolved, "/")+"/"+e.Name()
		switch {
		case slices.Contains(unsearched, e.Name()):
		case e.IsDir():
			w.addFolder(child, childResolved)
		case e.Type()&fs.ModeSymlink != 0:
			w.links = append(w.links, child.Name)
		case e.Type().IsRegular(): // a pipe or device could block forever
			w.addFile(child, childResolved, false)
		}
	}
}

// unsearched names the folders that are looked into only if the user names them.
var unsearched = []string{".git", runs.Workspace, archive.StateFolder}

// follow adds what the symbolic link p leads to.
func (w *walker) follow(p place.Place) {
	info, err := os.Stat(p.Name)
	switch {
	case err != nil:
		if namedLikeLog(p.Name) {
			w.skips = append(w.skips, Skip{File: p.Name, Cause: "broken link: " + Cause(err)})
		}
	case info.Mode().IsRegular():
		w.addFile(p, realPath(p), false)
	case info.IsDir():
		// A link to a folder above itself is a loop, and would bring in that folder's other content.
		if target := realPath(p); !shellast.Within(realPath(p.Parent()), target) {
			w.addFolder(p, target)
		}
	}
}
