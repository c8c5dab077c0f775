package group

import (
	"slices"
	"strings"

	"ampstat/corpus"
)

// A Unit is what a cluster is: the calls that an interval treats as one independent observation.
// The zero Unit is PerPrompt.
type Unit string

// These are the units.
const (
	PerPrompt  Unit = "prompt" // the session, for a row that has no prompt id
	PerSession Unit = "session"
	PerProject Unit = "project"
	PerAction  Unit = "action"
)

// Units lists what --resample takes.
var Units = []Unit{PerPrompt, PerSession, PerProject, PerAction}

// ForRuns returns the unit to resample where the items are whole runs, which have no actions.
func (u Unit) ForRuns() Unit {
	if u == PerAction {
		return PerSession
	}
	return u
}

// PromptLabel is the label that holds a run's prompt id.
const PromptLabel = "prompt"

// Clusters numbers the clusters of rows from 0, in the order in which they are met.
type Clusters struct {
	Unit Unit

	ids           map[cluster]int
	last          cluster // rows come a session at a time, so this spares most look-ups
	lastID, count int
	prompts       int
}

type cluster struct {
	unit Unit
	name string
}

// Of returns the number of r's cluster. Under PerAction each call of Of makes a new one.
func (c *Clusters) Of(r *corpus.Row) int {
	key := cluster{PerSession, r.Session}
	switch c.Unit {
	case PerAction:
		c.count++
		return c.count - 1
	case PerProject:
		key = cluster{PerProject, r.Project}
	case PerPrompt, "":
		if prompt := r.Labels[PromptLabel]; prompt != "" {
			key = cluster{PerPrompt, prompt}
		}
	}
	if key == c.last {
		return c.lastID
	}
	id, ok := c.ids[key]
	if !ok {
		if c.ids == nil {
			c.ids = map[cluster]int{}
		}
		key.name = strings.Clone(key.name)
		id, c.ids[key] = c.count, c.count
		c.count++
		if key.unit == PerPrompt {
			c.prompts++
		}
	}
	c.last, c.lastID = key, id
	return id
}

// Noun names what the clusters so far have been, in the singular.
func (c *Clusters) Noun() string {
	switch {
	case c.Unit != PerPrompt && c.Unit != "":
		return string(c.Unit)
	case c.prompts == 0:
		return string(PerSession)
	case c.prompts < c.count:
		return "prompt or session"
	}
	return string(PerPrompt)
}

// PerCluster holds a value for each cluster that At was asked for. The zero PerCluster is empty.
type PerCluster[T any] struct {
	Values []T
	// ids is sorted. Clusters numbers them in rising order, so a new one nearly always goes last.
	ids []int
}

// At returns the value of a cluster. The pointer holds until the next call.
func (p *PerCluster[T]) At(cluster int) *T {
	i, found := slices.BinarySearch(p.ids, cluster)
	if !found {
		var zero T
		p.ids, p.Values = slices.Insert(p.ids, i, cluster), slices.Insert(p.Values, i, zero)
	}
	return &p.Values[i]
}
