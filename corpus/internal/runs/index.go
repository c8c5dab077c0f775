package runs

import (
	"cmp"
	"io"
	"os"
	"path"
	"slices"

	"ampstat/corpus/internal/place"
	"ampstat/shellast"
)

// maxDepth is how many folders below its run folder a log may lie.
const maxDepth = 10

// An Index finds the run folder that each log lies in. All folders and files must be added before
// the first call of FolderOf or Folders. The zero value is empty.
type Index struct {
	byPath map[string]*Folder // every folder that may be a run's
	added  []*Folder          // as opposed to those found above a path that the user gave
	next   int                // the first of added that is not yet described
}

// AddFolder notes a folder that may be a run's.
func (x *Index) AddFolder(dir place.Place) {
	if x.byPath[dir.Abs] == nil {
		x.added = append(x.added, x.newFolder(dir))
	}
}

// AddFile notes a prompt or a snapshot. plainName is its name without a compressor's suffix.
func (x *Index) AddFile(p place.Place, plainName string, open Opener) {
	dir := p.Parent()
	x.AddFolder(dir)
	x.byPath[dir.Abs].files[path.Base(plainName)] = file{p.Name, open}
}

func (x *Index) newFolder(dir place.Place) *Folder {
	if x.byPath == nil {
		x.byPath = map[string]*Folder{}
	}
	x.byPath[dir.Abs] = &Folder{Place: dir, files: map[string]file{}}
	return x.byPath[dir.Abs]
}

// FolderOf returns the outermost run folder that a log lies in, or nil. onDisk is the log itself or
// the archive that holds it. The folders above that are searched too, since the user may have named
// a single log of a run.
func (x *Index) FolderOf(log, onDisk place.Place) (outermost *Folder) {
	for ; x.next < len(x.added); x.next++ {
		x.added[x.next].describe()
	}
	dir := log
	for range maxDepth {
		dir = dir.Parent()
		if dir.Abs == "." || dir.Abs == "/" {
			break
		}
		f := x.byPath[dir.Abs]
		if f == nil && onDisk.Abs != "" {
			f = x.newFolder(dir)
			if dir.Abs != onDisk.Abs && shellast.Within(onDisk.Abs, dir.Abs) {
				f.findFiles()
			}
			f.describe()
		}
		if f != nil && f.run != nil {
			outermost = f
		}
	}
	return outermost
}

// findFiles looks on disk for the files of a folder that was not searched.
func (f *Folder) findFiles() {
	for _, name := range append([]string{TrialFile}, fileNames...) {
		p := f.Join(name).Name
		if info, err := os.Stat(p); err == nil && info.Mode().IsRegular() {
			f.files[name] = file{p, func() (io.ReadCloser, error) { return os.Open(p) }}
		}
	}
}

// Folders returns the folders of all runs, by name, those with no log included. It comes after the
// last call of FolderOf.
func (x *Index) Folders() []*Folder {
	for _, f := range x.added {
		if x.FolderOf(f.Place, place.Place{}) != nil {
			f.run = nil // a copy that an agent made inside its run folder is no run
		}
	}
	var folders []*Folder
	for _, f := range x.byPath {
		if f.run != nil {
			folders = append(folders, f)
		}
	}
	slices.SortFunc(folders, func(a, b *Folder) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Abs, b.Abs))
	})
	return folders
}
