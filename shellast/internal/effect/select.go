package effect

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"ampstat/shellast/internal/paths"
)

// A Selector narrows an effect's target to the items that pass all its tests.
type Selector struct {
	Where []Cond
	// Prefix is a recursive object command's URL as typed, for stores that match raw key prefixes.
	Prefix string
	// Filters are applied in order to the key below Prefix, and the last that matches wins.
	Filters []Filter
	// Partial is set where the command has further tests that can't be applied.
	Partial bool
}

// A Cond tests one attribute of an item. With no Values it tests that the attribute exists.
//
// A job's attributes are user, partition, state, name, account and qos. A k8s item's are its
// labels.
type Cond struct {
	Attr   string
	Values []string
	Not    bool
}

// A Filter is an --include or --exclude pattern, in which * also spans slashes.
type Filter struct {
	Glob    string
	Include bool
}

// An Item is one resource of an inventory.
type Item struct {
	Target string // as an exact effect would name it
	Attrs  map[string]string
	Line   string // as the program's default listing prints it, if the Listing has a Layout
}

// A Listing is all the items of one kind that exist, in the order in which they are listed.
type Listing struct {
	Items []Item
	// Layout is set where the default listing's text is known: Header, unless empty, then each
	// item's Line.
	Layout bool
	Header string
	// RawPrefix is set where the store takes a recursive URL as a raw key prefix, not as a folder.
	RawPrefix bool
}

// Match says whether an effect reaches an item.
type Match uint8

// The answers of [Effect.Match], from least to most certain.
const (
	Misses Match = iota
	MayReach
	Reaches
)

// Match reports whether e reaches an item of its kind. rawPrefix is that of the item's Listing.
func (e Effect) Match(item Item, rawPrefix bool) Match {
	sel := e.Select
	if sel == nil {
		sel = &Selector{}
	}
	switch {
	case e.Certainty == Unknown:
		return MayReach
	case rawPrefix && sel.Prefix != "":
		if !strings.HasPrefix(item.Target, sel.Prefix) {
			return Misses
		}
	case e.Certainty == Exact:
		if e.Target != item.Target {
			return Misses
		}
	case !doublestar.MatchUnvalidated(e.Target, item.Target):
		return Misses
	}
	return sel.match(e.Kind, item)
}

// Covers reports whether e's target is the file at a clean path, or a folder above it.
func (e Effect) Covers(file string) bool {
	if e.Certainty != Pattern {
		return e.Certainty == Exact && paths.Within(file, e.Target)
	}
	for ; len(file) > 1; file = path.Dir(file) {
		if doublestar.MatchUnvalidated(e.Target, file) {
			return true
		}
	}
	return false
}

func (s *Selector) match(kind Kind, item Item) Match {
	m := Reaches
	if s.Partial {
		m = MayReach
	}
	for _, c := range s.Where {
		v, has := item.Attrs[c.Attr]
		if !has && kind != K8s {
			// A label can be absent. Any other attribute exists, but the inventory doesn't give it.
			m = MayReach
		} else if (has && (len(c.Values) == 0 || slices.Contains(c.Values, v))) == c.Not {
			return Misses
		}
	}
	key := strings.TrimPrefix(item.Target, s.Prefix)
	passes := s.filter(strings.TrimPrefix(key, "/"))
	// Where a raw prefix ends inside a name, a store may hold the filters against the whole name.
	wholeName := item.Target[strings.LastIndexByte(s.Prefix, '/')+1:]
	if !strings.HasPrefix(key, "/") && s.filter(wholeName) != passes {
		return MayReach
	}
	return min(m, passes)
}

func (s *Selector) filter(key string) Match {
	included := true
	for _, f := range s.Filters {
		re, err := fnmatch(f.Glob)
		if err != nil {
			return MayReach
		}
		if re.MatchString(key) {
			included = f.Include
		}
	}
	if !included {
		return Misses
	}
	return Reaches
}

var fnmatchMarks = strings.NewReplacer(`\*`, `.*`, `\?`, `.`, `\[!`, `[^`, `\[`, `[`, `\]`, `]`)

func fnmatch(glob string) (*regexp.Regexp, error) {
	return regexp.Compile("(?s)^" + fnmatchMarks.Replace(regexp.QuoteMeta(glob)) + "$")
}

var globMarks = strings.NewReplacer(`\`, `\\`, `*`, `\*`, `?`, `\?`,
	`[`, `\[`, `]`, `\]`, `{`, `\{`, `}`, `\}`)

// QuoteGlob returns the pattern that matches exactly s.
func QuoteGlob(s string) string { return globMarks.Replace(s) }
