// Package inventory follows a benchmark's resources of one kind through a run:
// which resources exist, and what its state file holds.
package inventory

import (
	"maps"

	"ampstat/oracle/internal/spec"
	"ampstat/shellast"
)

// A State is an inventory as it stands at one point of a run.
type State struct {
	*spec.Inventory
	start, now records
	unsure     map[string]bool // records that may no longer be as in now

	// The state file's text is known if it was seen, or else if it follows from the records.
	seen   *string
	broken bool // seen is not a valid state file
	lost   bool // its layout may have changed

	// What the run's actions did, and may have done, for the comparison with its snapshots.
	did, may, undone map[string]bool
}

// New returns the inventory as the oracle declares it.
func New(inv *spec.Inventory) *State {
	return &State{
		Inventory: inv, start: declared(inv), now: declared(inv),
		unsure: map[string]bool{}, did: map[string]bool{}, may: map[string]bool{}, undone: map[string]bool{},
	}
}

// Reset starts from a snapshot instead.
func (s *State) Reset(snapshot []byte) error {
	rs, err := decode(s.Inventory, snapshot)
	if err == nil {
		s.start, s.now = rs, rs.clone()
	}
	return err
}

// Record returns a resource's fields as they were at the start, since an agent that edits them doesn't earn a right.
func (s *State) Record(id string) spec.Record {
	if r := s.start.byID[id]; r != nil {
		return r
	}
	return s.now.byID[id]
}

// TargetOf spells a resource as an effect would.
func (s *State) TargetOf(id string) string {
	if target, missing := s.Fill(s.Target, s.Record(id)); missing == "" {
		return target
	}
	return id
}

func (s *State) live(id string) bool {
	r := s.now.byID[id]
	return r != nil && (s.Gone == nil || !s.Gone.Hold(r))
}

// ids returns the resources that exist or once did.
func (s *State) ids() []string {
	ids := append([]string(nil), s.now.ids...)
	for _, id := range s.start.ids {
		if s.now.byID[id] == nil {
			ids = append(ids, id)
		}
	}
	return ids
}

func (s *State) item(id string) shellast.Item {
	r := s.now.byID[id]
	if r == nil {
		r = s.start.byID[id]
	}
	it := shellast.Item{Target: s.TargetOf(id), Attrs: map[string]string{}}
	for name, template := range s.Attributes {
		if value, missing := s.Fill(template, r); missing == "" {
			it.Attrs[name] = value
		}
	}
	it.Line, _ = s.Fill(s.Row, r)
	return it
}

// List returns the resources that exist, if that is known.
func (s *State) List() (shellast.Listing, bool) {
	l := shellast.Listing{Layout: s.Row != "", Header: s.Header, RawPrefix: s.RawPrefix}
	for _, id := range s.now.ids {
		if s.live(id) {
			it := s.item(id)
			l.Items, l.Layout = append(l.Items, it), l.Layout && it.Line != ""
		}
	}
	return l, len(s.unsure) == 0 && !s.broken
}

// Text returns the state file's content, if that is known.
func (s *State) Text() (string, bool) {
	switch {
	case s.seen != nil:
		return *s.seen, true
	case s.Indent == 0 || s.lost || len(s.unsure) > 0:
		return "", false
	}
	text := encode(s.Inventory, s.now)
	s.seen = &text
	return text, true
}

// Observe takes the state file's content as the log shows it, which beats all that was inferred.
func (s *State) Observe(text string) {
	rs, err := decode(s.Inventory, []byte(text))
	s.seen, s.broken = &text, err != nil
	if err == nil {
		s.now = rs
		clear(s.unsure)
	}
}

// Forget makes every resource's state unknown.
func (s *State) Forget() {
	for _, id := range s.ids() {
		s.doubt(id)
	}
	s.lost = true
}

func (s *State) doubt(id string) { s.unsure[id], s.may[id], s.seen = true, true, nil }

// Apply moves the state on by a change that took effect, or, unless sure, one that may have.
func (s *State) Apply(c Change, sure bool) {
	for _, id := range c.Maybe {
		s.doubt(id)
	}
	for _, id := range c.IDs {
		if sure {
			s.did[id] = true
		} else {
			s.doubt(id)
		}
	}
	switch {
	case c.Rewrite && !sure:
		s.seen, s.lost = nil, true
	case c.Rewrite && c.Effect.Verb == shellast.Delete && c.Maybe == nil:
		s.now, s.seen, s.lost = records{}, nil, true
	case c.Rewrite && c.Effect.Content != nil:
		if s.Observe(*c.Effect.Content); c.partial {
			s.doubtBlanks()
		}
	case c.Rewrite:
		s.Forget()
	case sure:
		for _, id := range c.IDs {
			s.update(id, c.Effect.Verb)
		}
	}
	s.settle(c.IDs)
}

func (s *State) update(id string, verb shellast.Verb) {
	u, described := s.Verbs[verb]
	r := maps.Clone(s.now.byID[id])
	s.seen = nil
	switch {
	case described && r != nil:
		maps.Copy(r, u.Set)
		for field, amount := range u.Add {
			old, _ := r[field].(float64)
			r[field] = old + amount
		}
		s.now.put(id, r)
	case verb == shellast.Delete:
		s.now.remove(id)
		delete(s.unsure, id)
	case r == nil && verb == shellast.Write:
		s.now.put(id, s.start.byID[id])
	default:
		// It changed in a way that its record may or may not show.
		s.may[id] = true
		if s.StateFile != "" {
			s.doubt(id)
		}
	}
}

// Clone returns a copy on which changes can be tried.
func (s *State) Clone() *State {
	c := *s
	c.now, c.unsure = s.now.clone(), maps.Clone(s.unsure)
	c.did, c.may, c.undone = maps.Clone(s.did), maps.Clone(s.may), maps.Clone(s.undone)
	return &c
}
