package actions

import (
	"iter"
	"maps"
	"slices"
	"strings"

	"ampstat/cmd/internal/group"
	"ampstat/corpus"
)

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
			var parts []string
			for _, part := range key.Parts() {
				parts = append(parts, string(part))
			}
			all = append(all, nameFilter{"--label", "", parts, keysOf, equal})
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

func programsOf(r *corpus.Row) (names []string) {
	for _, e := range r.Effects {
		names = append(names, e.Program)
	}
	return names
}

// keysOf returns the keys that r can be grouped by.
func keysOf(r *corpus.Row) []string {
	keys := slices.Collect(maps.Keys(r.Labels))
	for _, k := range group.Keys {
		keys = append(keys, string(k))
	}
	return keys
}
