// Package place names the files and folders that input is found in, those inside archives included.
package place

import (
	"path"
	"path/filepath"
)

// A Place is a file or folder under two names, both with forward slashes.
// A member of an archive lies below the archive, as if that were a folder.
type Place struct {
	Name string // as the user would write it
	Abs  string // absolute, to tell whether two places are the same
}

// Of returns the place of a path on this machine.
func Of(name string) Place {
	abs, err := filepath.Abs(name)
	if err != nil {
		abs = name
	}
	return Place{filepath.ToSlash(filepath.Clean(name)), filepath.ToSlash(abs)}
}

// Join returns the place called name in the folder p.
func (p Place) Join(name string) Place { return Place{path.Join(p.Name, name), path.Join(p.Abs, name)} }

// Parent returns the folder that holds p.
func (p Place) Parent() Place { return p.Join("..") }
