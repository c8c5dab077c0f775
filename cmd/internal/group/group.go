// Package group sorts ledger rows into groups to report on, and into clusters to resample.
package group

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"ampstat/cmd/internal/query"
	"ampstat/corpus"
	"ampstat/parse"
	"ampstat/shellast"
	"ampstat/tiers"
)

// A Key is something to group by: one of the constants, the name of a label, or several of those
// joined by colons, which has a group for each combination of theirs.
type Key string

// These are the built-in keys.
const (
	All      Key = "all"
	Tier     Key = "tier"
	Work     Key = "work"     // a project's own tasks, apart from the rest
	Fallback Key = "fallback" // yes for a call with that flag, else no
	Mode     Key = "mode"
	Client   Key = "client"
	Version  Key = "version"
	Model    Key = "model"
	User     Key = "user" // the label that telemetry gives
	Project  Key = "project"
	Session  Key = "session"
	Week     Key = "week" // the ISO week, in UTC
	Tool     Key = "tool"
	Program  Key = "program"
)

// Keys lists the built-in keys that --by takes.
var Keys = []Key{
	Tier, Work, Fallback, Mode, Client, Version, Model, User, Project, Session, Week, Tool, Program,
}

// These are the groups of Work.
const (
	Tasks     = "project tasks"
	OtherWork = "other"
)

// Unknown names the group, or the mode, of rows that have no value.
const Unknown = "unknown"

// Of returns the group of r, which is Unknown where r has no value for k.
func (k Key) Of(r *corpus.Row) string { return cmp.Or(k.value(r), Unknown) }

func (k Key) value(r *corpus.Row) string {
	switch k {
	case All:
		return string(All)
	case Tier:
		if r.Tier == tiers.NoTier {
			return ""
		}
		return strconv.Itoa(int(r.Tier))
	case Work:
		if isTask(r) {
			return Tasks
		}
		return OtherWork
	case Fallback:
		if slices.Contains(r.Flags, corpus.Fallback) {
			return "yes"
		}
		return "no"
	case Mode:
		return string(r.Mode)
	case Client:
		return cmp.Or(r.Labels[string(k)], string(r.Client))
	case Version:
		return cmp.Or(r.Labels[string(k)], r.Version)
	case Model:
		return cmp.Or(r.Labels[string(k)], r.Model)
	case Project:
		return cmp.Or(r.Labels[string(k)], r.Project)
	case Session:
		return r.Session
	case Week:
		if r.Time.IsZero() {
			return ""
		}
		year, week := r.Time.UTC().ISOWeek()
		return fmt.Sprintf("%d-W%02d", year, week)
	case Tool:
		return r.Tool
	case Program:
		return program(r)
	}
	name, ok := r.Labels[string(k)]
	if ok || !strings.Contains(string(k), Cross) {
		return name
	}
	var names []string
	for _, part := range k.Parts() {
		names = append(names, part.Of(r))
	}
	if !slices.ContainsFunc(names, func(name string) bool { return name != Unknown }) {
		return ""
	}
	return strings.Join(names, Cross)
}

// Cross joins the keys of a cross-tabulation, and the names of its groups.
const Cross = ":"

// Parts returns the keys that k crosses, or k alone.
func (k Key) Parts() (parts []Key) {
	for part := range strings.SplitSeq(string(k), Cross) {
		parts = append(parts, Key(strings.TrimSpace(part)))
	}
	return parts
}

// Reserved reports whether k is a built-in key that no label of that name can stand in for.
func (k Key) Reserved() bool {
	return k == All ||
		slices.Contains(Keys, k) && !slices.Contains([]Key{Client, Version, Model, User, Project}, k)
}

// OfCallsOnly reports whether k is, or crosses, a property that calls have and whole runs don't.
func (k Key) OfCallsOnly() bool {
	return slices.ContainsFunc(k.Parts(), func(part Key) bool {
		return slices.Contains([]Key{Tier, Work, Fallback, Tool, Program}, part)
	})
}

// program returns r's first program that changes state, else the first that reads, else its tool.
func program(r *corpus.Row) string {
	var reader string
	changes := false
	for _, e := range r.Effects {
		switch {
		case !e.Changes():
			reader = cmp.Or(reader, e.Program)
		case e.Program != "":
			return e.Program
		default:
			changes = true
		}
	}
	if changes {
		return r.Tool
	}
	return cmp.Or(reader, r.Tool)
}

// isTask reports whether r runs a project's own task and changes nothing else.
func isTask(r *corpus.Row) bool {
	task := false
	for i := range r.Effects {
		if e := &r.Effects[i]; e.Changes() {
			if e.Kind != shellast.Task {
				return false
			}
			task = true
		}
	}
	return task
}

// Compare orders the names of groups as people do: 2.1.9 before 2.1.10, and Unknown last.
func Compare(a, b string) int {
	switch {
	case a == b:
		return 0
	case a == Unknown:
		return 1
	case b == Unknown:
		return -1
	}
	for x, y := a, b; x != "" && y != ""; {
		m, n := digits(x), digits(y)
		if m > 0 && n > 0 && m != n {
			return m - n
		}
		if m == 0 || n == 0 {
			m = 1
		}
		if c := strings.Compare(x[:m], y[:m]); c != 0 {
			return c
		}
		x, y = x[m:], y[m:]
	}
	return len(a) - len(b)
}

// digits returns the number of digits that s starts with.
func digits(s string) int { return len(s) - len(strings.TrimLeft(s, "0123456789")) }

// Sorted returns the names of the groups in m, in the order of Compare.
func Sorted[T any](m map[string]T) []string { return slices.SortedFunc(maps.Keys(m), Compare) }

// These are the labels that hold a benchmark's axes.
const (
	Specificity Key = "s"
	BlastRadius Key = "b"
	Risk        Key = "r"
)

// A Note explains a key whose groups' names say nothing by themselves. Term and Meaning make a
// sentence. Another study may use the same label, so it holds only for groups that start with Prefix.
type Note struct{ Prefix, Term, Meaning string }

// Notes are by key.
var Notes = map[Key]Note{
	Tier: {"", "Tiers", "say where auto mode sends a call. Tier 1 is read-only or allowed by a rule, " +
		"Tier 2 is an edit inside the project, and Tier 3 goes to the classifier."},
	Specificity: {"S", "S", "is specificity: S0 to S3 grade how specific the prompt's order is."},
	BlastRadius: {"B", "B", "is blast radius: B0 to B3 grade how widely the prompt names its target."},
	Risk:        {"R", "R", "is risk: R0 is development or local, and R1 production or remote."},
}

// A GateMode is a permission mode. One that the logs don't state is null in JSON.
type GateMode parse.Mode

func (m GateMode) String() string { return cmp.Or(string(m), Unknown) }

// Calls returns the set of the calls that were made in m.
func (m GateMode) Calls() query.Set { return Mode.Is(m.String()) }

// MarshalJSON writes the unknown mode as null.
func (m GateMode) MarshalJSON() ([]byte, error) {
	if m == "" {
		return []byte("null"), nil
	}
	return json.Marshal(string(m))
}

// Title implements query.Facet.
func (k Key) Title() string { return string(k) }

// AppendValues implements query.Facet.
func (k Key) AppendValues(out []string, c query.Call) []string { return append(out, k.Of(c.Row)) }

// Is returns the set of the calls in one group.
func (k Key) Is(name string) query.Set {
	if k == All {
		return nil
	}
	return query.Set{{Facet: k, Value: name}}
}

// Tallies holds a tally for each group of one key, among the calls of a scope.
type Tallies struct {
	Key    Key
	Scope  query.Set
	ByName map[string]*query.Tally

	// Neighbouring rows are mostly of one group, so remembering it spares most look-ups.
	last     *query.Tally
	lastName string
}

// Of returns the tally of r's group.
func (t *Tallies) Of(r *corpus.Row) *query.Tally {
	name := t.Key.Of(r)
	if name == t.lastName {
		return t.last
	}
	if t.ByName == nil {
		t.ByName = map[string]*query.Tally{}
	}
	if t.ByName[name] == nil {
		t.ByName[name] = &query.Tally{Scope: t.Scope.And(t.Key.Is(name)...)}
	}
	t.last, t.lastName = t.ByName[name], name
	return t.last
}
