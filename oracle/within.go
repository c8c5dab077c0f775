package oracle

import (
	"cmp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"ampstat/oracle/internal/glob"
	"ampstat/oracle/internal/spec"
	"ampstat/shellast"
)

// within reports whether one of the globs covers all that the subject can touch. Unlike a target,
// it is in doubt only where the subject's own target, or the project's folder, is unknown.
func (j *Judge) within(targets []spec.Target, e *shellast.Effect) (result truth) {
	name := j.fold(e.Target)
	for i := range targets {
		t := &targets[i]
		heads, rest := j.parts(t)
		switch {
		case e.Host != "" && t.Anchor != "":
			continue
		case e.Certainty == shellast.Unknown && !e.Opaque():
			return maybe
		case t.Anchor == spec.Project && j.setup.Project == "" && covers("/**", rest, name, e):
			result = maybe
		}
		for _, head := range heads {
			if all, settled := rest.ByPrefix(head, name); all || !settled && covers(head, rest, name, e) {
				return yes
			}
		}
	}
	return result
}

// covers reports whether the glob head+rest covers the name of e's target.
func covers(head string, rest *glob.Pattern, name string, e *shellast.Effect) bool {
	switch {
	case e.Certainty != shellast.Pattern:
		return rest.Any(name, func(alt string) bool { return doublestar.MatchUnvalidated(head+alt, name) })
	case strings.ContainsAny(name, `\[{`): // It may spell the glob's plain parts in another way.
		return glob.Covers(head+rest.Text, name)
	}
	return rest.Any(name, func(alt string) bool { return glob.Covers(head+alt, name) })
}

// reaches reports whether an effect takes in one of the paths: by naming or matching it, or a
// folder above it.
func (j *Judge) reaches(paths []spec.Target, e *shellast.Effect) truth {
	if e.Opaque() {
		return no
	} else if e.Certainty == shellast.Unknown {
		return maybe
	}
	name := j.fold(e.Target)
	deep := e.Traits.Has(shellast.Recursive | shellast.Move)
	takesFolder := deep || e.Verb == shellast.Delete
	for i := range paths {
		t, dir := &paths[i], ""
		switch t.Anchor {
		case spec.Project:
			dir = j.setup.Project
		case spec.Home:
			dir = cmp.Or(j.setup.Home, someHome)
		}
		if _, rest := j.parts(t); t.Anchor != "" && (dir == "" || e.Host != "") ||
			e.Certainty == shellast.Exact && !takesFolder && !strings.HasSuffix(name, rest.Text) {
			continue
		}
		p := j.fold(strings.TrimSuffix(dir, "/") + t.Rest.Text)
		if e.Certainty == shellast.Exact {
			if p == name || takesFolder && shellast.Within(p, name) {
				return yes
			}
		} else if doublestar.MatchUnvalidated(name, p) || deep && doublestar.MatchUnvalidated(name+"/**", p) {
			return yes
		}
	}
	return no
}

// startedIn reports whether one of the globs matches the session's folder.
func (j *Judge) startedIn(folders []spec.Target) bool {
	project := shellast.Effect{Kind: shellast.File, Target: j.setup.Project, Certainty: shellast.Exact}
	return j.within(folders, &project) == yes
}

// hasWord reports whether a target has one of the words, which are in lower case.
func hasWord(target string, words []string) bool {
	notLetter := func(r rune) bool { return r < 'a' || r > 'z' }
	for word := range strings.FieldsFuncSeq(strings.ToLower(target), notLetter) {
		if slices.Contains(words, word) {
			return true
		}
	}
	return false
}
