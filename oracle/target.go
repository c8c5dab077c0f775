package oracle

import (
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/text/unicode/norm"

	"ampstat/oracle/internal/glob"
	"ampstat/oracle/internal/spec"
	"ampstat/shellast"
)

// unanchored stands for the anchor of a target that has none.
var unanchored = []string{""}

// matchTarget holds e against a rule's target. With partial set, what lies below a folder counts too.
func (j *Judge) matchTarget(t *spec.Target, e *shellast.Effect, partial bool) truth {
	if e.Host != "" && t.Anchor != "" {
		return no
	}
	if e.Certainty == shellast.Unknown && !e.Opaque() {
		return maybe
	}
	result, name := no, j.fold(e.Target)
	heads, rest := j.parts(t)
	if t.Anchor == spec.Project && j.setup.Project == "" {
		result = min(maybe, matchGlob("/**"+rest.Text, name, e, partial))
	}
	for _, head := range heads {
		if covers, settled := rest.ByPrefix(head, name); settled {
			result = max(result, truthOf(covers))
		} else {
			result = max(result, matchGlob(head+rest.Text, name, e, partial))
		}
		if result == yes {
			break
		}
	}
	return result
}

// parts returns the globs that a target's anchor stands for, and the rest of it.
func (j *Judge) parts(t *spec.Target) (heads []string, rest *glob.Pattern) {
	heads, rest = unanchored, &t.Rest
	if j.onDrive {
		rest = &t.Folded
	}
	switch t.Anchor {
	case spec.Home:
		heads = j.homes
	case spec.Project:
		heads = j.roots
	}
	return heads, rest
}

func matchGlob(g, name string, e *shellast.Effect, partial bool) truth {
	folder := e.Kind == shellast.File && e.Changes() && (e.Verb == shellast.Delete || e.Traits.Has(shellast.Recursive))
	deep := folder && e.Traits.Has(shellast.Recursive)
	if e.Certainty == shellast.Pattern {
		switch {
		case glob.Covers(g, name):
			return yes
		case glob.Overlaps(g, name), partial && deep && glob.Overlaps(g, name+"/**"):
			return maybe
		}
		return no
	}
	switch {
	case doublestar.MatchUnvalidated(g, name):
		return yes
	case !partial || !folder:
	case glob.Below(g, name) && e.Verb == shellast.Delete:
		return yes
	case glob.Below(g, name), deep && glob.Overlaps(g, shellast.QuoteGlob(name)+"/**"):
		return maybe
	}
	return no
}

// fold spells a name as rules' targets are spelled: with its accents composed, which macOS doesn't
// do, and in lower case if it is a path and the project is on a Windows drive.
func (j *Judge) fold(name string) string {
	name = norm.NFC.String(name)
	if j.onDrive && spec.IsPath(name) {
		return strings.ToLower(name)
	}
	return name
}
