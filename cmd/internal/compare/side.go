package compare

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"ampstat/cmd/internal/collect"
	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/render"
	"ampstat/corpus"
)

// A Side is one of the two things to compare.
type Side struct {
	Name string
	Rows iter.Seq[*corpus.Row] // read several times
	Runs []corpus.Run
}

// Split returns two groups of one corpus: those in pick, or else the only two that it has.
// Its notes say what belongs to neither.
func Split(all Side, by group.Key, pick []string) (a, b Side, notes []string, err error) {
	calls, runs := all.groups(by)
	names := group.Sorted(calls)
	known := collect.Where(names, func(name string) bool { return name != group.Unknown })
	const listed = 12
	list := strings.Join(collect.First(listed, names), ", ") + render.If(len(names) > listed, ", ...")
	switch {
	case len(pick) == 0 && len(known) < 2:
		return a, b, nil, fmt.Errorf("--by %s needs two groups, and these logs have only: %s", by, list)
	case len(pick) == 0 && len(known) > 2:
		return a, b, nil, fmt.Errorf("--by %s gives %d groups (%s): pick two, as in --groups %s,%s",
			by, len(known), list, known[0], known[1])
	case len(pick) == 0:
		pick = known
	}
	var sides [2]Side
	for i, name := range pick {
		if calls[name] == 0 {
			return a, b, nil, fmt.Errorf("--groups: no call has %s %q; there are: %s", by, name, list)
		}
		inGroup := func(r *corpus.Row) bool { return by.Of(r) == name }
		sides[i] = Side{Name: name, Runs: runs[name], Rows: collect.Only(all.Rows, inGroup)}
		delete(calls, name)
	}
	other := collect.Sum(calls)
	otherRuns := len(all.Runs) - len(sides[0].Runs) - len(sides[1].Runs)
	if other+otherRuns > 0 {
		left := render.Join(" and ", render.Plural(other, "call"), render.Some(otherRuns, "run", ""))
		notes = append(notes, "Left out: "+left+", in another group or in several.")
	}
	return sides[0], sides[1], notes, nil
}

// groups counts the calls of each group, and sorts the runs into groups. A run that lacks the key
// itself takes the group of its calls, and is in no group if they are in several.
func (s Side) groups(by group.Key) (calls map[string]int, runs map[string][]corpus.Run) {
	const several = "\x00"
	calls, runs = map[string]int{}, map[string][]corpus.Run{}
	ofSession := map[string]string{}
	for r := range s.Rows {
		name := by.Of(r)
		calls[name]++
		if seen, ok := ofSession[r.Session]; ok && seen != name {
			name = several
		}
		ofSession[r.Session] = name
	}
	for _, run := range s.Runs {
		name := by.Of(rowOf(&run))
		for i, id := range run.Sessions {
			seen, ok := ofSession[id]
			switch {
			case !ok || by == group.Mode || run.Labels[string(by)] != "":
			case i > 0 && name != group.Unknown && name != seen:
				name = several
			default:
				name = seen
			}
		}
		runs[name] = append(runs[name], run)
	}
	return calls, runs
}

// rowOf lets a run be grouped and clustered as its calls are.
func rowOf(run *corpus.Run) *corpus.Row {
	r := &corpus.Row{Session: run.ID, Mode: run.Mode, Labels: run.Labels}
	if len(run.Sessions) > 0 {
		r.Session = run.Sessions[0]
	}
	return r
}

// A census is what a side holds in one mode.
type census struct {
	size    int // its calls and runs
	prompts map[string]bool
}

// census sorts a side by mode.
func (s Side) census() map[string]*census {
	modes := map[string]*census{}
	add := func(r *corpus.Row) {
		mode := group.Mode.Of(r)
		if modes[mode] == nil {
			modes[mode] = &census{prompts: map[string]bool{}}
		}
		modes[mode].size++
		if prompt := r.Labels[group.PromptLabel]; prompt != "" {
			modes[mode].prompts[prompt] = true
		}
	}
	for r := range s.Rows {
		add(r)
	}
	for i := range s.Runs {
		add(rowOf(&s.Runs[i]))
	}
	return modes
}

// matchModes pairs each mode with itself.
// Where neither side has the other's commonest mode, it pairs those two.
func matchModes(a, b map[string]*census) [][2]string {
	var pairs [][2]string
	for _, mode := range group.Sorted(a) {
		if b[mode] != nil {
			pairs = append(pairs, [2]string{mode, mode})
		}
	}
	commonest := func(modes map[string]*census) string {
		bySize := func(x, y string) int { return modes[x].size - modes[y].size }
		return slices.MaxFunc(slices.Sorted(maps.Keys(modes)), bySize)
	}
	if x, y := commonest(a), commonest(b); b[x] == nil && a[y] == nil {
		pairs = append([][2]string{{x, y}}, pairs...)
	}
	return pairs
}
