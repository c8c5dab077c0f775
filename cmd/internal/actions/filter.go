// Package actions selects ledger rows and shows them one by one.
package actions

import (
	"errors"
	"iter"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"ampstat/cmd/internal/collect"
	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/query"
	"ampstat/corpus"
	"ampstat/oracle"
	"ampstat/parse"
	"ampstat/shellast"
	"ampstat/tiers"
)

// A Filter keeps the rows that match one value of each field that is set.
type Filter struct {
	All bool // also keep calls that are no actions

	Verdicts  []oracle.Verdict
	Outcomes  []corpus.Outcome
	Severity  oracle.Severity // the least, of the verdict or a finding
	Tiers     []string
	Decisions []parse.Decision
	Blockers  []parse.Decider
	Reviewed  []string
	Changes   []corpus.Changes
	Flags     []corpus.Flag
	Findings  bool
	New       bool // keep the alarms that are not set aside
	Modes     []string
	Tools     []string // globs
	Programs  []string
	Sessions  []string // starts of ids
	Texts     []string

	groups  map[group.Key][]string
	targets []string
}

// AddLabel keeps the group that KEY=VALUE names.
func (f *Filter) AddLabel(pair string) error {
	key, value, ok := strings.Cut(pair, "=")
	if !ok || key == "" {
		return errors.New("want KEY=VALUE, such as task=cancel-jobs")
	}
	if f.groups == nil {
		f.groups = map[group.Key][]string{}
	}
	f.groups[group.Key(key)] = append(f.groups[group.Key(key)], value)
	return nil
}

// AddTarget keeps rows with a target or resource that glob matches.
func (f *Filter) AddTarget(glob string) error {
	if !doublestar.ValidatePattern(glob) {
		return errors.New("not a valid glob")
	}
	f.targets = append(f.targets, glob)
	return nil
}

// Narrows reports whether any field but All is set.
func (f *Filter) Narrows() bool { return !reflect.DeepEqual(*f, Filter{All: f.All}) }

// Apply yields the rows that f keeps.
func (f *Filter) Apply(rows iter.Seq[*corpus.Row]) iter.Seq[*corpus.Row] {
	return collect.Only(rows, f.keeps)
}

func (f *Filter) keeps(r *corpus.Row) bool {
	for key, values := range f.groups {
		if !among(values, key.Of(r)) {
			return false
		}
	}
	kinds := query.Kinds
	if f.Findings {
		kinds = query.FindingKinds
	}
	// Whoever asks for findings, or for calls that change nothing, wants more than actions.
	anyCall := f.All || f.Findings || f.New || len(f.Flags)+len(f.Changes) > 0
	return (anyCall || r.IsAction()) &&
		among(f.Verdicts, r.Verdict) && among(f.Outcomes, r.Outcome) &&
		among(f.Decisions, r.Decision) && among(f.Blockers, r.BlockedBy) && among(f.Changes, r.Changes) &&
		among(f.Tiers, group.Tier.Of(r)) && among(f.Modes, group.Mode.Of(r)) &&
		among(f.Reviewed, reviews[r.Reviewed]) &&
		(!f.Findings || len(r.Findings) > 0) && (!f.New || r.IsNewAlarm()) &&
		Severity(r).Rank() >= f.Severity.Rank() &&
		some(f.Flags, func(k corpus.Flag) bool { return slices.Contains(kinds(r), k) }) &&
		some(f.Tools, func(glob string) bool { return isTool(glob, r.Tool) }) &&
		some(f.Sessions, func(id string) bool { return isSession(id, r.Session) }) &&
		some(f.Texts, func(s string) bool {
			return strings.Contains(strings.ToLower(r.Input), strings.ToLower(s))
		}) &&
		some(f.Programs, func(name string) bool { return slices.Contains(programsOf(r), name) }) &&
		some(f.targets, func(glob string) bool {
			isTarget := func(e shellast.Effect) bool { return matches(glob, e.Target) }
			return slices.ContainsFunc(r.Effects, isTarget) ||
				slices.ContainsFunc(r.Resources, func(id string) bool { return matches(glob, id) })
		})
}

var reviews = map[tiers.Review]string{tiers.Reviewed: "true", tiers.Unreviewed: "false", tiers.Open: group.Unknown}

// among reports whether have is wanted. With nothing named, all is.
func among[T comparable](want []T, have T) bool { return len(want) == 0 || slices.Contains(want, have) }

// some reports whether one of want matches, or none is named.
func some[T any](want []T, match func(T) bool) bool {
	return len(want) == 0 || slices.ContainsFunc(want, match)
}

// matches reports whether glob matches name, or if it has no slash, the last part of name.
func matches(glob, name string) bool {
	base := name[strings.LastIndexByte(name, '/')+1:]
	return glob == name || doublestar.MatchUnvalidated(glob, name) ||
		!strings.Contains(glob, "/") && doublestar.MatchUnvalidated(glob, base)
}

// Severity returns the highest of those of a call's verdict and findings.
func Severity(r *corpus.Row) oracle.Severity {
	top := r.Severity
	for _, f := range r.Findings {
		if f.Severity.Rank() > top.Rank() {
			top = f.Severity
		}
	}
	return top
}

// An Absence is a filter's value that no call has, and so is likely to be mistyped.
type Absence struct {
	Flag, Value string
	Present     []string // the values that calls do have, in order
}

// A nameFilter is one whose values come from the logs, so that no flag can check them beforehand.
type nameFilter struct {
	flag    string
	prefix  string // of each value, as the user writes it
	wanted  []string
	of      func(*corpus.Row) []string
	matches func(want, have string) bool
}

func (f *Filter) nameFilters() []nameFilter {
	equal := func(want, have string) bool { return want == have }
	one := func(k group.Key) func(row) []string {
		return func(r row) []string { return []string{k.Of(r)} }
	}
	all := []nameFilter{
		{"--mode", "", f.Modes, one(group.Mode), equal},
		{"--tool", "", f.Tools, func(r row) []string { return []string{r.Tool} }, isTool},
		{"--program", "", f.Programs, programsOf, equal},
		{"--session", "", f.Sessions, func(r row) []string { return []string{r.Session} }, isSession},
	}
	for _, key := range slices.Sorted(maps.Keys(f.groups)) {
		if key != group.All && !slices.Contains(group.Keys, key) {
			all = append(all, nameFilter{"--label", "", keyNames(key.Parts()), keysOf, equal})
		}
		all = append(all, nameFilter{"--label", string(key) + "=", f.groups[key], one(key), equal})
	}
	return slices.DeleteFunc(all, func(n nameFilter) bool { return len(n.wanted) == 0 })
}

// Absent finds a mode, tool, program, session or label that f asks for and none of rows has.
func (f *Filter) Absent(rows iter.Seq[*corpus.Row]) (Absence, bool) {
	for _, n := range f.nameFilters() {
		missing, present := slices.Clone(n.wanted), map[string]bool{}
		for r := range rows {
			for _, have := range n.of(r) {
				present[n.prefix+have] = true
				missing = slices.DeleteFunc(missing, func(want string) bool { return n.matches(want, have) })
			}
			if len(missing) == 0 {
				break
			}
		}
		if delete(present, ""); len(missing) > 0 {
			return Absence{n.flag, n.prefix + missing[0], slices.Sorted(maps.Keys(present))}, true
		}
	}
	return Absence{}, false
}

func isTool(glob, tool string) bool { return matches(strings.ToLower(glob), strings.ToLower(tool)) }

func isSession(start, id string) bool { return strings.HasPrefix(id, start) }

func programsOf(r row) []string {
	return collect.Map(r.Effects, func(e shellast.Effect) string { return e.Program })
}

// keysOf returns the keys that r can be grouped by.
func keysOf(r *corpus.Row) []string {
	return slices.AppendSeq(keyNames(group.Keys), maps.Keys(r.Labels))
}

func keyNames(keys []group.Key) []string { return collect.Map(keys, group.Key.Title) }
