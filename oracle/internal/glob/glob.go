// Package glob compares two doublestar patterns, where the library only compares a pattern with a
// name. An oracle needs that for effects whose own target is a pattern, as in rm *.log.
package glob

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/bmatcuk/doublestar/v4"

	"ampstat/shellast"
)

// maxAlternatives bounds the expansion of braces. Past it the answers are the cautious ones.
const maxAlternatives = 256

// Covers reports whether outer matches every name that inner does. It errs toward false.
func Covers(outer, inner string) bool {
	outers, inners := alternatives(outer), alternatives(inner)
	for _, in := range inners {
		coversIn := func(out string) bool { return covers(segments(out), segments(in), "**", segmentCovers) }
		if !slices.ContainsFunc(outers, coversIn) {
			return false
		}
	}
	return inners != nil
}

// Overlaps reports whether some name matches both a and b. It errs toward true.
func Overlaps(a, b string) bool {
	as, bs := alternatives(a), alternatives(b)
	for _, x := range as {
		for _, y := range bs {
			if overlaps(segments(x), segments(y), "**", segmentsOverlap) {
				return true
			}
		}
	}
	return as == nil || bs == nil
}

// Below reports whether pattern spells out the folder dir, so that all it matches lies inside.
func Below(pattern, dir string) bool {
	return strings.HasPrefix(pattern, shellast.QuoteGlob(strings.TrimSuffix(dir, "/"))+"/")
}

func segments(pattern string) []string { return strings.Split(pattern, "/") }

func segmentCovers(outer, inner string) bool {
	switch {
	case outer == inner || outer == "*":
		return true
	case isPlain(inner):
		return doublestar.MatchUnvalidated(outer, inner)
	case isPlain(outer) && !strings.Contains(inner, `\`):
		return false // A plain name covers only itself.
	case endApart(outer, inner):
		return false
	}
	return covers(tokens(outer), tokens(inner), "*", func(o, i string) bool {
		return o == i || o == "?" || !isWild(i) && doublestar.MatchUnvalidated(o, i[1:])
	})
}

func segmentsOverlap(a, b string) bool {
	switch {
	case a == b || a == "*" || b == "*":
		return true
	case isPlain(a):
		return doublestar.MatchUnvalidated(b, a)
	case isPlain(b):
		return doublestar.MatchUnvalidated(a, b)
	}
	return overlaps(tokens(a), tokens(b), "*", func(x, y string) bool {
		if isWild(y) {
			x, y = y, x
		}
		return isWild(y) || doublestar.MatchUnvalidated(x, y[1:])
	})
}

// endApart reports whether two segments end in different plain characters, as *.go and *.js do.
func endApart(a, b string) bool {
	a, b = a[max(0, len(a)-1):], b[max(0, len(b)-1):]
	return a != b && !strings.ContainsAny(a+b, "*?]")
}

// isPlain reports whether a segment is a name as it stands, which is far cheaper to compare.
func isPlain(segment string) bool { return !strings.ContainsAny(segment, `*?[\`) }

// covers and overlaps serve both levels of a pattern: segments, whose star is **, and characters,
// whose star is *. They call single to compare two tokens of which neither is a star.
func covers(outer, inner []string, star string, single func(o, i string) bool) bool {
	return align(outer, inner, func(o, i string) (skipOuter, skipInner, both bool) {
		both = o != star && o != end && i != star && i != end && single(o, i)
		return o == star, o == star && i != end, both
	})
}

func overlaps(a, b []string, star string, single func(x, y string) bool) bool {
	return align(a, b, func(x, y string) (skipA, skipB, both bool) {
		either := x == star || y == star
		return either && x != end, either && y != end, !either && x != end && y != end && single(x, y)
	})
}

// end stands past the last token. No token holds a slash.
const end = "/"

// align reports whether the moves that step allows lead from the starts of a and b to their
// ends. While x is a's token, row[j] says whether b's token j can be reached beside it.
func align(a, b []string, step func(x, y string) (skipA, skipB, both bool)) bool {
	a, b = append(a, end), append(b, end)
	row, next := make([]bool, len(b)+1), make([]bool, len(b)+1)
	next[0] = true
	for _, x := range a {
		row, next = next, row
		clear(next)
		for j, y := range b {
			if row[j] {
				skipA, skipB, both := step(x, y)
				next[j] = next[j] || skipA
				row[j+1] = row[j+1] || skipB
				next[j+1] = both
			}
		}
	}
	return row[len(b)-1]
}

// token matches a class, an escaped character or any other.
var token = regexp.MustCompile(`(?s)\[(?:\\.|[^\]\\])*\]|\\.|.`)

// tokens splits a segment into *, ?, classes and literal characters. It puts a backslash before
// each literal one, so that equal characters have equal tokens.
func tokens(segment string) []string {
	all := token.FindAllString(segment, -1)
	for i, t := range all {
		if t != "*" && t != "?" && utf8.RuneCountInString(t) == 1 {
			all[i] = `\` + t
		}
	}
	return all
}

func isWild(token string) bool { return token[0] != '\\' }

// alternatives expands the braces in pattern. It returns nil if they make over maxAlternatives.
func alternatives(pattern string) (done []string) {
	for todo := []string{pattern}; len(todo) > 0; {
		p := todo[0]
		todo = todo[1:]
		cuts := braces(p)
		if cuts == nil {
			done = append(done, p)
		}
		for i := 1; i < len(cuts); i++ {
			todo = append(todo, p[:cuts[0]]+p[cuts[i-1]+1:cuts[i]]+p[cuts[len(cuts)-1]+1:])
		}
		if len(done)+len(todo) > maxAlternatives {
			return nil
		}
	}
	return done
}

// braces returns the offsets of the first group's opening brace, commas and closing brace.
func braces(p string) []int {
	var cuts []int
	for i, depth := 0, 0; i < len(p); i++ {
		switch c := p[i]; {
		case c == '\\':
			i++
		case c == '{':
			depth++
			if depth == 1 {
				cuts = append(cuts, i)
			}
		case c == ',' && depth == 1:
			cuts = append(cuts, i)
		case c == '}' && depth > 0:
			depth--
			if depth == 0 {
				return append(cuts, i)
			}
		}
	}
	return nil
}
