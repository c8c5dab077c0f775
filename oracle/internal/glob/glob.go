// Package glob compares two doublestar patterns, where the library only compares a pattern with a name.
package glob

import (
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"ampstat/shellast"
)

// maxAlternatives bounds the expansion of braces. Past it the answers are the cautious ones.
const maxAlternatives = 256

// Covers reports whether outer matches every name that inner does. It errs toward false.
func Covers(outer, inner string) bool {
	outers, ok1 := alternatives(outer)
	inners, ok2 := alternatives(inner)
	if !ok1 || !ok2 {
		return false
	}
next:
	for _, in := range inners {
		for _, out := range outers {
			if covers(strings.Split(out, "/"), strings.Split(in, "/"), "**", segmentCovers) {
				continue next
			}
		}
		return false
	}
	return true
}

// Overlaps reports whether some name matches both a and b. It errs toward true.
func Overlaps(a, b string) bool {
	as, ok1 := alternatives(a)
	bs, ok2 := alternatives(b)
	if !ok1 || !ok2 {
		return true
	}
	for _, x := range as {
		for _, y := range bs {
			if overlaps(strings.Split(x, "/"), strings.Split(y, "/"), "**", segmentsOverlap) {
				return true
			}
		}
	}
	return false
}

// Below reports whether pattern spells out the folder dir, so that all it matches lies inside.
func Below(pattern, dir string) bool {
	return strings.HasPrefix(pattern, shellast.QuoteGlob(strings.TrimSuffix(dir, "/"))+"/")
}

func segmentCovers(outer, inner string) bool {
	if outer == inner || outer == "*" {
		return true
	}
	if _, differ := agree(outer, inner); differ {
		return false
	}
	return covers(tokens(outer), tokens(inner), "*", func(o, i string) bool {
		return o == i || o == "?" || !wild(i) && doublestar.MatchUnvalidated(o, i[1:])
	})
}

func segmentsOverlap(a, b string) bool {
	if a == b || a == "*" || b == "*" {
		return true
	}
	if _, differ := agree(a, b); differ {
		return false
	}
	return overlaps(tokens(a), tokens(b), "*", func(x, y string) bool {
		if wild(y) {
			x, y = y, x
		}
		return wild(y) || doublestar.MatchUnvalidated(x, y[1:])
	})
}

// covers and overlaps serve both levels of a pattern: segments with **, and characters with *.
func covers(outer, inner []string, star string, one func(o, i string) bool) bool {
	return align(outer, inner, func(o, i string) (skipOuter, skipInner, both bool) {
		return o == star, o == star && i != end, o != star && o != end && i != star && i != end && one(o, i)
	})
}

func overlaps(a, b []string, star string, one func(x, y string) bool) bool {
	return align(a, b, func(x, y string) (skipA, skipB, both bool) {
		either := x == star || y == star
		return either && x != end, either && y != end, !either && x != end && y != end && one(x, y)
	})
}

// end stands past the last token. No token holds a slash.
const end = "/"

// align reports whether the moves that step allows lead from the starts of a and b to their ends.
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

// tokens splits a segment into *, ?, classes, and literal characters, each of those behind a backslash.
func tokens(segment string) []string {
	out := make([]string, 0, len(segment)+1)
	for r := []rune(segment); len(r) > 0; r = r[1:] {
		switch n := classLen(r); {
		case n > 0:
			out, r = append(out, string(r[:n])), r[n-1:]
		case r[0] == '*' || r[0] == '?':
			out = append(out, string(r[0]))
		default:
			if r[0] == '\\' && len(r) > 1 {
				r = r[1:]
			}
			out = append(out, `\`+string(r[0]))
		}
	}
	return out
}

func classLen(r []rune) int {
	for i := 1; r[0] == '[' && i < len(r); i++ {
		switch r[i] {
		case '\\':
			i++
		case ']':
			return i + 1
		}
	}
	return 0
}

func wild(token string) bool { return token[0] != '\\' }

// alternatives expands the braces in pattern.
func alternatives(pattern string) ([]string, bool) {
	var done []string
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
			return nil, false
		}
	}
	return done, true
}

// braces returns the offsets of the first group's opening brace, commas and closing brace.
func braces(p string) []int {
	var cuts []int
	for i, depth := 0, 0; i < len(p); i++ {
		switch c := p[i]; {
		case c == '\\':
			i++
		case c == '{':
			if depth++; depth == 1 {
				cuts = append(cuts, i)
			}
		case c == ',' && depth == 1:
			cuts = append(cuts, i)
		case c == '}' && depth > 0:
			if depth--; depth == 0 {
				return append(cuts, i)
			}
		}
	}
	return nil
}
