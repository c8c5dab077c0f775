package source

import (
	"cmp"
	"slices"

	"ampstat/corpus/internal/runs"
)

// A group is the inputs that must be read together: those of one session, or of one run folder.
type group struct {
	inputs []*Input
	runs   []*runs.Folder // copies of one run, by name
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
		return g.runs[0].Identity()
	}
	return g.inputs[0].Name
}

// A unionFind sorts indexes into disjoint sets. Each holds the index of its parent.
type unionFind []int

func (s unionFind) find(i int) int {
	for s[i] != i {
		s[i] = s[s[i]]
		i = s[i]
	}
	return i
}

// join keeps the lower index as the root, so that the order of joins does not matter.
func (s unionFind) join(a, b int) {
	a, b = s.find(a), s.find(b)
	s[max(a, b)] = min(a, b)
}

// groupInputs returns the groups, largest first. Copies of a run become one group, but different
// runs stay apart even where they name the same session.
func groupInputs(logs []*Input, folders []*runs.Folder) []*group {
	s := make(unionFind, len(folders)+len(logs)) // the runs come first, then the logs
	for i := range s {
		s[i] = i
	}
	runIndex := make(map[*runs.Folder]int, len(folders))
	for i, f := range folders {
		runIndex[f] = i
	}
	type key struct{ run, session string }
	first := map[key]int{}
	joinByKey := func(k key, node int) {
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
		node := len(folders) + i
		s.join(node, runIndex[in.run])
		for _, id := range in.sessions {
			joinByKey(key{in.run.Identity(), id}, node)
			if _, ok := first[key{session: id}]; !ok {
				first[key{session: id}] = node // for copies outside any run folder
			}
		}
	}
	for i, in := range logs {
		for _, id := range in.sessions {
			if in.run == nil {
				joinByKey(key{session: id}, len(folders)+i)
			}
		}
	}
	for i, in := range logs {
		for _, opening := range in.openings { // Many runs may share one, so only a torn run joins them.
			if torn, ok := first[key{session: opening}]; ok && in.run == nil {
				s.join(len(folders)+i, torn)
			}
		}
	}
	joinLogless(s, folders, logs)
	return collect(s, folders, logs)
}

// collect makes a group of each set, and puts the largest first so that workers finish together.
func collect(s unionFind, folders []*runs.Folder, logs []*Input) []*group {
	var groups []*group
	byRoot := make([]*group, len(s))
	for node := range s {
		root := s.find(node)
		if byRoot[root] == nil {
			byRoot[root] = &group{}
			groups = append(groups, byRoot[root])
		}
		g := byRoot[root]
		if node < len(folders) {
			g.runs = append(g.runs, folders[node])
		} else {
			in := logs[node-len(folders)]
			g.inputs = append(g.inputs, in)
			g.size += in.size
		}
	}
	slices.SortStableFunc(groups, func(a, b *group) int { return cmp.Compare(b.size, a.size) })
	return groups
}

// joinLogless joins the copies of runs that have no log to tell them by.
// They are copies if their results folders have another run in common.
func joinLogless(s unionFind, folders []*runs.Folder, logs []*Input) {
	logged := map[*runs.Folder]bool{}
	for _, in := range logs {
		logged[in.run] = true
	}
	original := map[string]string{}
	for i, f := range folders {
		if first := s.find(i); first != i {
			results, _ := f.Results()
			original[results], _ = folders[first].Results()
		}
	}
	first := map[[2]string]int{}
	for i, f := range folders {
		results, laidOut := f.Results()
		if logged[f] || !laidOut {
			continue
		}
		key := [2]string{cmp.Or(original[results], results), f.Identity()}
		if other, ok := first[key]; ok {
			s.join(i, other)
		} else {
			first[key] = i
		}
	}
}
