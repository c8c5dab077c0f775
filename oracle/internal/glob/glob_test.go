package glob

import (
	"strings"
	"testing"

	"github.com/bmatcuk/doublestar/v4"
	"pgregory.net/rapid"
)

func TestCompare(t *testing.T) {
	for _, c := range []struct {
		outer, inner     string
		covers, overlaps bool
	}{
		{"/repo/**", "/repo/build/*.o", true, true},
		{"/repo/**", "/repo/**", true, true},
		{"/repo/**", "/re*/x", false, true},
		{"/repo/*", "/repo/**", false, true},
		{"/repo/*.o", "/repo/a*.o", true, true},
		{"/repo/*.o", "/repo/*.c", false, false},
		{"/repo/a?", "/repo/a*", false, true},
		{"/repo/[a-c]x", "/repo/bx", true, true},
		{"/repo/[a-c]x", "/repo/dx", false, false},
		{"/{tmp,var/tmp}/**", "/var/tmp/{a,b}/*", true, true},
		{"/{tmp,var/tmp}/**", "/{tmp,etc}/*", false, true},
		{"**/.env", "/repo/**/*.go", false, false},
		{"origin/release/**", "origin/*", false, true},
		{`/a/\*`, "/a/*", false, true},
	} {
		if got := Covers(c.outer, c.inner); got != c.covers {
			t.Errorf("Covers(%q, %q) = %v", c.outer, c.inner, got)
		}
		if got := Overlaps(c.outer, c.inner); got != c.overlaps {
			t.Errorf("Overlaps(%q, %q) = %v", c.outer, c.inner, got)
		}
	}
}

// Any name is a witness against a wrong answer in the unsafe direction.
func TestAgreesWithMatching(t *testing.T) {
	joined := func(parts ...string) *rapid.Generator[string] {
		return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(parts), 1, 3), func(s []string) string { return strings.Join(s, "/") })
	}
	patterns := joined("a", "b", "ab", "*", "**", "a*", "*b", "?", "[ab]", "{a,ab}")
	rapid.Check(t, func(t *rapid.T) {
		outer, inner := patterns.Draw(t, "outer"), patterns.Draw(t, "inner")
		for _, name := range rapid.SliceOfN(joined("a", "b", "ab", "c"), 30, 30).Draw(t, "names") {
			// Under /x, and with a last segment, since the library treats ** at either end unevenly.
			o, i, n := "/x/"+outer+"/z", "/x/"+inner+"/z", "/x/"+name+"/z"
			inO, inI := doublestar.MatchUnvalidated(o, n), doublestar.MatchUnvalidated(i, n)
			if inI && !inO && Covers(o, i) || inI && inO && !Overlaps(o, i) {
				t.Fatalf("%q and %q are misjudged, as %q shows", o, i, n)
			}
		}
	})
}

func TestByPrefixAgreesWithMatching(t *testing.T) {
	rooted := func(parts ...string) *rapid.Generator[string] {
		return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(parts), 1, 3), func(s []string) string { return "/" + strings.Join(s, "/") })
	}
	rapid.Check(t, func(t *rapid.T) {
		pattern := rooted("a", "b", "ab", "*", "**", "a*", "[ab]", "{a,ab}", `\a`, "?", "{a/**,b}").Draw(t, "pattern")
		head := rapid.SampledFrom([]string{"", "/a", "/?", "/a/*"}).Draw(t, "head")
		name, below := rooted("a", "b", "ab").Draw(t, "name"), rooted("a", "b", "ab").Draw(t, "below")
		compiled := Compile(pattern)
		covers, settled := compiled.ByPrefix(head, name)
		for _, n := range []string{name, name + below} {
			if settled && doublestar.MatchUnvalidated(head+pattern, n) != covers {
				t.Fatalf("ByPrefix(%q, %q) = %v, but not so for %q", head+pattern, name, covers, n)
			}
		}
	})
}
