// Package actions selects ledger rows and shows them one by one.
package actions

import (
	"errors"
	"iter"
	"reflect"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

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
	return func(yield func(*corpus.Row) bool) {
		for r := range rows {
			if f.keeps(r) && !yield(r) {
				return
			}
		}
	}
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
		some(f.Programs, func(name string) bool {
			return slices.ContainsFunc(r.Effects, func(e shellast.Effect) bool { return e.Program == name })
		}) &&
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
