package group

import (
	"fmt"
	"math"
	"strings"

	"ampstat/cmd/internal/render"
	"ampstat/corpus"
	"ampstat/stats"
)

// A Unit is what is resampled whole. The zero Unit is PerPrompt.
type Unit string

// The units.
const (
	PerPrompt  Unit = "prompt" // the session, for a row that has no prompt id
	PerSession Unit = "session"
	PerProject Unit = "project"
	PerAction  Unit = "action"
)

// Units lists what --resample takes.
var Units = []Unit{PerPrompt, PerSession, PerProject, PerAction}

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

// Figures returns the value and the limits of e, or NaNs where it is undefined.
func Figures(e stats.Estimate) (value, lo, hi float64) {
	if !e.Defined() {
		return math.NaN(), math.NaN(), math.NaN()
	}
	return e.Value, e.Lo, e.Hi
}

// Dominated reports whether one cluster holds most of the items behind e.
func Dominated(e stats.Estimate) bool { return e.N > 1 && e.Dominant > 0.5 }

// Marks adds to d the footnotes that e needs: its method, and a warning if one cluster dominates it.
func Marks(d *render.Doc, e stats.Estimate, noun string) []render.Mark {
	if !e.Defined() {
		return nil
	}
	marks := []render.Mark{d.Note(fmt.Sprintf("95%% interval, each %s a cluster: %s.", noun, e.Method.Describe()))}
	if Dominated(e) {
		marks = append(marks, d.Note(fmt.Sprintf("One %s holds more than half of the items behind this figure.", noun)))
	}
	return marks
}

// Rate is the cell for the rate e, with its footnotes added to d.
func Rate(d *render.Doc, e stats.Estimate, noun string) render.Cell {
	return render.Rate(Figures(e)).Marked(Marks(d, e, noun)...)
}
