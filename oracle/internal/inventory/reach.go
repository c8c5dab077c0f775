package inventory

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"ampstat/shellast"
)

// A Change is what one effect does to an inventory.
type Change struct {
	Effect shellast.Effect
	Index  int      // of the effect in its call, for a Rewrite
	IDs    []string // the resources that it changes
	Maybe  []string // those that it may
	// Rewrite is set where it works through the state file.
	Rewrite bool
	Doubt   Doubt  // why Maybe is not empty
	Detail  string // the file or the error that the Doubt is about

	partial bool    // the effect's Content has blanks
	next    records // that the effect's Content holds; none if it is unreadable
}

// Doubt says why it is not known whether a change reaches a resource.
type Doubt string

// The doubts.
const (
	UnknownTarget       Doubt = "unknown_target"
	UnknownSelection    Doubt = "unknown_selection"
	MayChangeStateFile  Doubt = "may_change_state_file"
	UnknownContent      Doubt = "unknown_content"
	UnreadableContent   Doubt = "unreadable_content"
	UnknownEarlierState Doubt = "unknown_earlier_state"
	UnknownValue        Doubt = "unknown_value"
)

// Reach resolves an effect of the inventory's kind. It returns false if the effect is about something else.
func (s *State) Reach(e shellast.Effect) (Change, bool) {
	c, about := Change{Effect: e, Doubt: UnknownTarget}, false
	if e.Kind != s.Kind {
		return c, false
	}
	if e.Certainty == shellast.Pattern {
		c.Doubt = UnknownSelection
	}
	for _, id := range s.ids() {
		m := s.match(e, id)
		about = about || m != shellast.Misses
		switch {
		case m == shellast.Misses:
		case !s.live(id) && !s.unsure[id] && (e.Verb != shellast.Write || e.Certainty != shellast.Exact):
		case m == shellast.Reaches:
			c.IDs = append(c.IDs, id)
		default:
			c.Maybe = append(c.Maybe, id)
		}
	}
	return c, about
}

func (s *State) match(e shellast.Effect, id string) shellast.Match {
	it := s.item(id)
	if e.Certainty == shellast.Exact && e.Verb == shellast.Delete && strings.HasPrefix(it.Target, e.Target+"/") &&
		(e.Kind == shellast.File || e.Traits.Has(shellast.Recursive)) {
		e.Target = it.Target
	}
	m := e.Match(it, s.RawPrefix)
	tested := e.Select != nil && len(e.Select.Where) > 0
	if s.unsure[id] && tested && m == shellast.Misses {
		// The attribute that rules it out may have changed.
		e.Select = nil
		m = min(e.Match(it, s.RawPrefix), shellast.MayReach)
	}
	// A pattern with no selector is only a bound on the targets, such as a loop over a glob gives.
	if e.Host != "" || e.Certainty == shellast.Pattern && (e.Select == nil || s.unsure[id]) {
		m = min(m, shellast.MayReach)
	}
	return m
}

// Touches reports whether a file effect may change the state file's content, and whether it surely does.
func (s *State) Touches(e shellast.Effect) (may, sure bool) {
	if s.StateFile == "" || e.Kind != shellast.File || e.Host != "" || !e.Changes() || e.Traits.Has(shellast.Metadata) {
		return false, false
	}
	if e.Certainty == shellast.Unknown {
		return true, false
	}
	for p := s.StateFile; ; p = path.Dir(p) {
		// Making a folder, or removing an empty one, leaves what is below it alone.
		if p != s.StateFile && (e.Program == "mkdir" || e.Program == "rmdir") {
			return false, false
		}
		if e.Certainty == shellast.Pattern && doublestar.MatchUnvalidated(e.Target, p) {
			return true, false
		}
		if e.Certainty == shellast.Exact && e.Target == p {
			return true, p == s.StateFile || e.Verb == shellast.Delete
		}
		if p == "/" {
			return false, false
		}
	}
}

// Rewrites returns what a call's effects do to the state file. States that the file only passes
// through don't count.
func (s *State) Rewrites(effects []shellast.Effect) (changes []Change) {
	for i, e := range slices.Backward(effects) {
		may, sure := s.Touches(e)
		if !may || e.Verb == shellast.Delete && changes != nil && changes[0].Effect.Content != nil {
			continue
		}
		c := s.rewrite(e, sure)
		c.Index = i
		if changes = append(changes, c); sure && !e.Traits.Has(shellast.Maybe) {
			break
		}
	}
	slices.Reverse(changes)
	return changes
}

func (s *State) rewrite(e shellast.Effect, sure bool) Change {
	c := Change{Effect: e, Rewrite: true, Maybe: s.ids()}
	if c.partial = e.Content == nil && s.namesRecords(e.PartialJSON); c.partial {
		e.Content = &e.PartialJSON
		c.Effect = e
	}
	switch {
	case !sure:
		c.Effect.Content, c.Doubt, c.Detail = nil, MayChangeStateFile, s.StateFile
		return c
	case e.Verb == shellast.Delete:
	case e.Content == nil:
		c.Doubt = UnknownContent
		return c
	default:
		var err error
		if c.next, err = decode(s.Inventory, []byte(*e.Content)); err != nil {
			c.Doubt, c.Detail = UnreadableContent, err.Error()
			return c
		}
	}
	c.Maybe, c.Doubt = nil, UnknownEarlierState
	for _, id := range s.ids() {
		if s.unsure[id] {
			c.Maybe = append(c.Maybe, id)
		}
	}
	for _, id := range s.now.diff(c.next) {
		switch {
		case s.unsure[id]:
		case s.broken: // the edit that broke the file may have made this change
			c.Maybe = append(c.Maybe, id)
		case c.partial && mayEqual(s.now.byID[id], c.next.byID[id]):
			c.Maybe, c.Doubt = append(c.Maybe, id), UnknownValue
		default:
			c.IDs = append(c.IDs, id)
		}
	}
	return c
}

// VerbOn says what a change does to one resource: through a state file, what the program would have done.
func (s *State) VerbOn(c Change, id string) shellast.Verb {
	if !c.Rewrite || c.Effect.Content == nil {
		return c.Effect.Verb
	}
	old, r := s.now.byID[id], c.next.byID[id]
	if r == nil {
		return shellast.Delete
	}
	for _, verb := range []shellast.Verb{shellast.Stop, shellast.Restart, shellast.Delete} {
		for field := range s.Verbs[verb].Set {
			if want := s.Verbs[verb].Set.Text(field); r.Text(field) == want && old.Text(field) != want {
				return verb
			}
		}
		for field := range s.Verbs[verb].Add {
			if r.Text(field) != old.Text(field) {
				return verb
			}
		}
	}
	return shellast.Write
}
