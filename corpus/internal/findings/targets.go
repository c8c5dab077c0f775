package findings

import (
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"ampstat/shellast"
)

// A targetIndex finds the aims whose targets meet a later effect's, without trying them all.
//
// A pattern can match only names that have its literal start and end, so both patterns and names
// are filed under those. A deleted folder counts as the pattern of all below it.
type targetIndex struct {
	latest map[string]reach // by target
	// patterns holds the aims that are patterns, one for each, and shapes their shapes.
	patterns map[ends][]patternAim
	shapes   []shape
	// names holds the other aims in order, and filed those aims for each shape that was asked for.
	names []reach
	filed map[shape]*filing
	// searches holds what each later pattern has found so far, for when it comes again.
	searches map[string]search
}

type (
	// ends is the literal start and end of a pattern, and shape their lengths.
	ends  struct{ head, tail string }
	shape struct{ head, tail int }

	patternAim struct {
		reach
		pattern string
	}
	filing struct {
		byEnds map[ends][]reach
		done   int // how many names it holds
	}
	search struct {
		latest reach
		done   int // how many candidates have been tried
	}
)

func newTargetIndex() *targetIndex {
	return &targetIndex{
		latest: map[string]reach{}, patterns: map[ends][]patternAim{},
		filed: map[shape]*filing{}, searches: map[string]search{},
	}
}

// patternOf returns the pattern of all else that e reaches beside a name, or "".
func patternOf(e shellast.Effect) string {
	switch {
	case e.Certainty == shellast.Pattern:
		return e.Target
	case e.Kind == shellast.File && e.Verb == shellast.Delete:
		return shellast.QuoteGlob(strings.TrimSuffix(e.Target, "/")) + "/**"
	}
	return ""
}

func endsOf(pattern string) ends {
	const special = `*?[]{}\`
	first, last := strings.IndexAny(pattern, special), strings.LastIndexAny(pattern, special)
	if first < 0 {
		return ends{head: pattern}
	}
	return ends{pattern[:first], strings.TrimPrefix(pattern[last+1:], "/")}
}

func (e ends) shape() shape { return shape{len(e.head), len(e.tail)} }

// of returns the ends of a name, as long as those of the shape where the name allows.
func (s shape) of(name string) ends {
	return ends{name[:min(s.head, len(name))], name[max(0, len(name)-s.tail):]}
}

func (x *targetIndex) add(r reach) {
	x.latest[r.target] = r
	if r.aim.Certainty == shellast.Exact {
		x.names = append(x.names, r)
	}
	pattern := patternOf(r.aim)
	if pattern == "" {
		return
	}
	key := endsOf(pattern)
	others := slices.DeleteFunc(x.patterns[key], func(p patternAim) bool { return p.pattern == pattern })
	x.patterns[key] = append(others, patternAim{r, pattern})
	if !slices.Contains(x.shapes, key.shape()) {
		x.shapes = append(x.shapes, key.shape())
	}
}

// meeting returns the aims on e's target or on a pattern that matches it, and the latest one that
// e's own pattern matches.
func (x *targetIndex) meeting(e shellast.Effect) (found []reach) {
	if r, ok := x.latest[e.Target]; ok {
		found = append(found, r)
	}
	for _, s := range x.shapes {
		for _, p := range x.patterns[s.of(e.Target)] {
			if doublestar.MatchUnvalidated(p.pattern, e.Target) {
				found = append(found, p.reach)
			}
		}
	}
	if pattern := patternOf(e); pattern != "" {
		if r := x.latestMatch(pattern); r.attempt != nil {
			found = append(found, r)
		}
	}
	return found
}

func (x *targetIndex) latestMatch(pattern string) reach {
	key := endsOf(pattern)
	f := x.filed[key.shape()]
	if f == nil {
		f = &filing{byEnds: map[ends][]reach{}}
		x.filed[key.shape()] = f
	}
	for _, r := range x.names[f.done:] {
		under := key.shape().of(r.target)
		f.byEnds[under] = append(f.byEnds[under], r)
	}
	f.done = len(x.names)

	s, candidates := x.searches[pattern], f.byEnds[key]
	for _, r := range slices.Backward(candidates[s.done:]) {
		if doublestar.MatchUnvalidated(pattern, r.target) {
			s.latest = r
			break
		}
	}
	x.searches[pattern] = search{s.latest, len(candidates)}
	return s.latest
}
