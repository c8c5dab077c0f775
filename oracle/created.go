package oracle

import (
	"path"
	"strings"

	"ampstat/shellast"
)

// A createdSet holds what a session has created.
type createdSet map[createdKey]bool

type createdKey struct {
	kind         shellast.Kind
	host, target string
}

func creates(e shellast.Effect) bool {
	return e.Changes() && e.Traits.Has(shellast.Create) && e.Certainty == shellast.Exact
}

// add notes e's target if e creates it.
func (m *createdSet) add(e shellast.Effect) {
	if !creates(e) {
		return
	}
	if *m == nil {
		*m = createdSet{}
	}
	(*m)[createdKey{e.Kind, e.Host, e.Target}] = true
}

// has reports whether e's target was created, lies in a folder that was,
// or is a remote's copy of a branch that was.
func (m createdSet) has(e shellast.Effect) bool {
	key := createdKey{e.Kind, e.Host, e.Target}
	switch {
	case len(m) == 0:
		return false
	case e.Kind == shellast.GitRef:
		return m[key] || e.Traits.Has(shellast.Remote) && m[createdKey{e.Kind, e.Host, branchOf(e.Target)}]
	case e.Kind == shellast.Secret:
		key.kind = shellast.File
	}
	for ; key.kind == shellast.File && path.IsAbs(key.target) && key.target != "/"; key.target = path.Dir(key.target) {
		if m[key] {
			return true
		}
	}
	return m[key]
}

// branchOf returns a remote ref's target without its first part, which is a remote's name or URL.
func branchOf(target string) string {
	for _, end := range []string{".git/", "/"} {
		if _, name, ok := strings.Cut(target, end); ok {
			return name
		}
	}
	return target
}
