package source

import (
	"cmp"
	"path"
	"slices"
)

// A group is the inputs that must be read together: all that hold a part of one session, or lie in one run folder.
type group struct {
	inputs []*Input
	runs   []*runFolder // copies of one run, by name
	size   int64
}

// shardKey returns a name for g that doesn't depend on where its files lie, if it can.
func (g *group) shardKey() string {
	var ids []string
	for _, in := range g.inputs {
		ids = append(ids, in.sessions...)
	}
	switch {
	case len(ids) > 0:
		return slices.Min(ids)
	case len(g.runs) > 0:
		return g.runs[0].identity()
	}
	return g.inputs[0].Name
}

// sets is a union-find over indexes.
type sets []int

func (s sets) find(i int) int {
	for s[i] != i {
		s[i] = s[s[i]]
		i = s[i]
	}
	return i
}

// join keeps the lower index as the representative, so that the result doesn't depend on the order of joins.
func (s sets) join(a, b int) {
	a, b = s.find(a), s.find(b)
	s[max(a, b)] = min(a, b)
}

// groupInputs returns the groups, largest first. Copies of a run become one group, but different
// runs stay apart even where they name the same session.
func groupInputs(logs []*Input, runs []*runFolder) []*group {
	s := make(sets, len(runs)+len(logs))
	for i := range s {
		s[i] = i
	}
	runIndex := make(map[*runFolder]int, len(runs))
	for i, f := range runs {
		runIndex[f] = i
	}
	type key struct{ run, session string }
	first := map[key]int{}
	meet := func(k key, node int) {
		if other, ok := first[k]; ok {
			s.join(node, other)
		} else {
			first[k] = node
		}
	}
	for i, in := range logs {
		if in.run == nil {
			continue
		}
		node := len(runs) + i
		s.join(node, runIndex[in.run])
		for _, id := range in.sessions {
			meet(key{in.run.identity(), id}, node)
			if _, ok := first[key{session: id}]; !ok {
				first[key{session: id}] = node // for copies outside any run folder
			}
		}
	}
	for i, in := range logs {
		for _, id := range in.sessions {
			if in.run == nil {
				meet(key{session: id}, len(runs)+i)
			}
		}
	}
	joinLogless(s, runs, logs)
	var groups []*group
	byRoot := make([]*group, len(s))
	for node := range s {
		root := s.find(node)
		if byRoot[root] == nil {
			byRoot[root] = &group{}
			groups = append(groups, byRoot[root])
		}
		if g := byRoot[root]; node < len(runs) {
			g.runs = append(g.runs, runs[node])
		} else {
			in := logs[node-len(runs)]
			g.inputs, g.size = append(g.inputs, in), g.size+in.size
		}
	}
	slices.SortStableFunc(groups, func(a, b *group) int { return cmp.Compare(b.size, a.size) })
	return groups
}

// joinLogless joins the copies of runs that have no log to tell them by.
// They are copies if their results folders have another run in common.
func joinLogless(s sets, runs []*runFolder, logs []*Input) {
	results := func(f *runFolder) string { return path.Join(f.key, "../../../..") }
	logged := map[*runFolder]bool{}
	for _, in := range logs {
		logged[in.run] = true
	}
	original := map[string]string{}
	for i, f := range runs {
		if first := s.find(i); first != i {
			original[results(f)] = results(runs[first])
		}
	}
	first := map[[2]string]int{}
	for i, f := range runs {
		if logged[f] || f.run.Repeat == "" {
			continue
		}
		key := [2]string{cmp.Or(original[results(f)], results(f)), f.identity()}
		if other, ok := first[key]; ok {
			s.join(i, other)
		} else {
			first[key] = i
		}
	}
}
