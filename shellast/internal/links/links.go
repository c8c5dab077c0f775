// Package links follows the symbolic links that a session has made or listed.
package links

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/paths"
)

const (
	maxLinks = 2000 // in a table; further ones are not noted
	maxHops  = 40   // in one path, as on Linux
)

// A Table gives each link's target as it is written, by the link's absolute path. The target is ""
// where it is unknown or the link may be gone. A Table is never changed, so it may be shared.
type Table map[string]string

// With returns t with more links.
func (t Table) With(more Table) Table {
	if len(more) == 0 {
		return t
	}
	next := make(Table, len(t)+len(more))
	maps.Copy(next, t)
	for _, link := range slices.Sorted(maps.Keys(more)) {
		if _, known := next[link]; known || len(next) < maxLinks {
			next[link] = more[link]
		}
	}
	return next
}

// After returns the links that an effect leaves. sure is false if it may not have come about.
func (t Table) After(e effect.Effect, sure bool) Table {
	if e.Kind != effect.File || !e.Changes() || e.Host != "" || e.Certainty == effect.Unknown {
		return t
	}
	if e.Link != nil && e.Certainty == effect.Exact {
		if sure || t[e.Target] == *e.Link {
			return t.With(Table{e.Target: *e.Link})
		}
		return t.With(Table{e.Target: ""})
	}
	if e.Traits.Has(effect.Move) && e.Verb == effect.Write {
		t = t.moved(inTransit, e.Target, sure && e.Certainty == effect.Exact)
	} else if e.Traits.Has(effect.Move) && e.Certainty == effect.Exact && sure {
		t = t.moved(e.Target, inTransit, true)
	}
	var gone []string
	if e.Verb == effect.Delete {
		for link := range t {
			if e.Covers(link) {
				gone = append(gone, link)
			}
		}
	} else if _, ok := t[e.Target]; ok && e.Program != "mkdir" && !e.Traits.Has(effect.Metadata) {
		// A write that follows the link has another target, so this one replaces it.
		gone = append(gone, e.Target)
	}
	if gone == nil {
		return t
	}
	next := maps.Clone(t)
	for _, link := range gone {
		next[link] = ""
		if sure && e.Select == nil {
			delete(next, link)
		}
	}
	return next
}

// inTransit stands for the path of a folder between the two effects of its move.
const inTransit = "in transit"

// moved returns t after the links below one folder have gone to another.
func (t Table) moved(from, to string, sure bool) Table {
	arrived := Table{}
	for link, target := range t {
		if rest, below := strings.CutPrefix(link, from+"/"); below && sure {
			arrived[to+"/"+rest] = target
		} else if below {
			arrived[to+"/"+rest] = ""
		}
	}
	if len(arrived) == 0 {
		return t
	}
	left := maps.Clone(t)
	maps.DeleteFunc(left, func(link, _ string) bool { return strings.HasPrefix(link, from+"/") })
	return left.With(arrived)
}

// Join returns the table in which each link that t and other don't agree on is in doubt.
func (t Table) Join(other Table) Table {
	if maps.Equal(t, other) {
		return t
	}
	joint := t.With(other)
	doubts := Table{}
	for link := range joint {
		if t[link] != other[link] {
			doubts[link] = ""
		}
	}
	return joint.With(doubts)
}

// Resolve returns the clean path that the absolute path p leads to, and the last link on the way,
// or "". The last name in p is followed only if a slash comes after it. ok is false if the way
// leads through a link that is in doubt.
func (t Table) Resolve(p string) (resolved, via string, ok bool) {
	if !strings.Contains(p, "/.") && !strings.Contains(p, "//") && !t.hasLinkAbove(p) {
		return path.Clean(p), "", true
	}
	resolved = "/"
	rest := strings.Split(p, "/")
	for hops := 0; len(rest) > 0; {
		resolved, rest = path.Join(resolved, rest[0]), rest[1:]
		target, isLink := t[resolved]
		if !isLink || len(rest) == 0 {
			continue
		}
		hops++
		if target == "" || hops > maxHops {
			return path.Clean(p), resolved, false
		}
		via, resolved = resolved, path.Dir(resolved)
		if paths.IsAbs(target) {
			resolved = "/"
			target, _ = paths.Abs(target, "")
		}
		rest = append(strings.Split(target, "/"), rest...)
	}
	return resolved, via, true
}

// hasLinkAbove reports whether any start of p that a slash follows is a link.
func (t Table) hasLinkAbove(p string) bool {
	for i := range len(p) {
		if p[i] == '/' {
			if _, isLink := t[p[:i]]; isLink {
				return true
			}
		}
	}
	return false
}

// Crossings returns the patterns below links that a pattern reaches where one of its wildcards
// matches a link, as */* does. A ** is taken to stop at links, as find does.
func (t Table) Crossings(pattern string) []string {
	var found []string
	names := strings.Split(pattern, "/")
	for link := range t {
		n := strings.Count(link, "/") + 1
		if n >= len(names) {
			continue
		}
		head := strings.Join(names[:n], "/")
		if !strings.Contains(head, "**") && doublestar.MatchUnvalidated(head, link) {
			found = append(found, effect.QuoteGlob(link)+"/"+strings.Join(names[n:], "/"))
		}
	}
	slices.Sort(found)
	return found
}
