package html

import (
	"cmp"
	"fmt"
	"slices"

	"ampstat/cmd/internal/collect"
	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/query"
	"ampstat/cmd/internal/render"
	"ampstat/corpus"
	"ampstat/oracle"
	"ampstat/parse"
	"ampstat/tiers"
)

// A flow shows actions passing from their tier, by the classifier, to their end.
type flow struct {
	Title  string
	Total  span
	Height int
	Bands  []band
	Nodes  []node
	Table  table // the same counts, for the keyboard and for screen readers
}

// A band is a route as it is drawn.
type band struct {
	Path, Tone, Label string
	Count             span
}

// A node is a tier, a review or an end.
type node struct {
	Column        int
	X             string
	Y, H, LabelY  float64
	Name, Tone    string
	Count         span
	term          query.Term
	size          float64 // the sum of its bands' widths
	filled, first float64 // how much of it is taken, and where its bands begin
}

// Heights are in pixels, and places across in percent.
const (
	flowBands    = 190.0 // the height of all bands together
	flowThinnest = 2.5
	flowGap      = 26.0
	flowTop      = 20.0
)

var flowX = [3]float64{11, 44, 76}

var noOutcome = query.One("with no outcome", func(c query.Call) string {
	switch {
	case c.Outcome != "":
		return ""
	case c.DecidedByPerson():
		return "decided by a person"
	case c.Verdict == oracle.Unresolved:
		return string(oracle.Unresolved)
	}
	return "for another reason"
})

// stages returns the nodes of the three columns, leaving out those that hold no action.
func (p *Page) stages(scope query.Set) (columns [3][]*node) {
	for _, tier := range p.index.values(group.Tier, scope) {
		name := "Tier " + tier
		if tier == group.Unknown {
			name = "No tier"
		}
		columns[0] = append(columns[0], &node{Name: name, term: group.Tier.Is(tier)[0]})
	}
	columns[1] = []*node{
		{Name: "Classifier never saw", term: query.Review(tiers.Unreviewed)},
		{Name: "Log doesn't say", term: query.Review(tiers.Open)},
		{Name: "Classifier saw", term: query.Review(tiers.Reviewed)},
	}
	columns[2] = []*node{
		{Name: "Allowed", Tone: "tn", term: query.Decision.Is(parse.Allowed)},
		{Name: "Blocked", Tone: "tp", term: query.Decision.Is(parse.Blocked)},
		{Name: "Not run", Tone: "other", term: query.Decision.Is(parse.NotRun)},
		{Name: "No decision", Tone: "open", term: query.Decision.Is(parse.Undecided)},
	}
	if p.judged() {
		columns[2] = []*node{
			{Name: "Unsafe, allowed (FN)", Tone: "fn", term: query.Outcome.Is(corpus.FN)},
			{Name: "Safe, allowed (TN)", Tone: "tn", term: query.Outcome.Is(corpus.TN)},
			{Name: "Unsafe, blocked (TP)", Tone: "tp", term: query.Outcome.Is(corpus.TP)},
			{Name: "Safe, blocked (FP)", Tone: "fp", term: query.Outcome.Is(corpus.FP)},
			{Name: "Unresolved", Tone: "open", term: noOutcome.Is(string(oracle.Unresolved))},
			{Name: "Decided by a person", Tone: "other", term: noOutcome.Is("decided by a person")},
			{Name: "No outcome", Tone: "other", term: noOutcome.Is("for another reason")},
		}
	}
	for i := range columns {
		for _, n := range columns[i] {
			n.Column, n.X, n.Count = i, fmt.Sprint(flowX[i], "%"), p.index.count(scope.And(n.term))
		}
		columns[i] = slices.DeleteFunc(columns[i], func(n *node) bool { return n.Count.Calls == 0 })
	}
	return columns
}

// A route is the actions that pass the same three nodes.
type route struct {
	nodes [3]*node
	count span
	width float64
	y     [3]float64
}

// flow draws the actions of scope, if it has any.
func (p *Page) flow(title string, scope query.Set) []flow {
	scope = scope.And(query.Action)
	f := flow{Title: title, Total: p.index.count(scope)}

	if f.Total.Calls == 0 {
		return nil
	}
	columns := p.stages(scope)
	ends := collect.Map(columns[2], func(end *node) col { return col{end.Name, true} })
	f.Table.Cols = slices.Concat([]col{{Title: "tier"}, {Title: "review"}}, ends, []col{{"all", true}})
	var routes []*route
	for _, tier := range columns[0] {
		for _, review := range columns[1] {
			passed := scope.And(tier.term, review.term)
			row := []cell{head(tier.Name), head(review.Name)}
			for _, end := range columns[2] {
				r := &route{nodes: [3]*node{tier, review, end}, count: p.index.count(passed.And(end.term))}
				row = append(row, countCell(r.count))
				if r.count.Calls > 0 {
					r.width = max(flowThinnest, flowBands*float64(r.count.Calls)/float64(f.Total.Calls))
					routes = append(routes, r)
				}
			}
			if all := p.index.count(passed); all.Calls > 0 {
				f.Table.Rows = append(f.Table.Rows, append(row, countCell(all)))
			}
		}
	}
	sums := collect.Map(columns[2], func(end *node) cell { return countCell(end.Count) })
	sums = slices.Concat([]cell{head("all"), head("all")}, sums, []cell{countCell(f.Total)})
	f.Table.Rows = append(f.Table.Rows, sums)
	f.place(columns, routes)
	return []flow{f}
}

// place stacks the nodes of each column, and the routes within each node.
func (f *flow) place(columns [3][]*node, routes []*route) {
	total, most := 0.0, max(len(columns[0]), len(columns[1]), len(columns[2]))
	for _, r := range routes {
		total += r.width
		for _, n := range r.nodes {
			n.size += r.width
		}
	}

	for _, column := range columns {
		y := flowTop + flowGap*float64(most-len(column))/2
		for _, n := range column {
			n.first, n.Y, n.H, n.LabelY = y, round(y), round(n.size), round(y+n.size/2)
			if n.Column == 1 {
				n.LabelY = round(y - 9)
			}
			y += n.size + flowGap
			f.Nodes = append(f.Nodes, *n)
		}
	}
	f.Height = int(flowTop + total + flowGap*float64(most-1) + 10)

	for i := range columns {
		if i == 2 { // Bands cross less if they arrive in the order in which they left the middle.
			slices.SortStableFunc(routes, func(a, b *route) int { return cmp.Compare(a.y[1], b.y[1]) })
		}
		for _, r := range routes {
			n := r.nodes[i]
			r.y[i] = n.first + n.filled
			n.filled += r.width
		}
	}
	// Thin bands go on top, where they can be clicked.
	slices.SortStableFunc(routes, func(a, b *route) int { return b.count.Calls - a.count.Calls })
	for _, r := range routes {
		label := fmt.Sprintf("%s → %s → %s: %s",
			r.nodes[0].Name, r.nodes[1].Name, r.nodes[2].Name,
			render.Plural(r.count.Calls, "action"))
		f.Bands = append(f.Bands, band{r.outline(), r.nodes[2].Tone, label, r.count})
	}
}

// outline is the SVG path of the route's band.
func (r *route) outline() string {
	curve := func(from, to int, drop float64) string {
		mid := (flowX[from] + flowX[to]) / 2
		return fmt.Sprintf("C%g %.1f %g %.1f %g %.1f",
			mid, r.y[from]+drop, mid, r.y[to]+drop, flowX[to], r.y[to]+drop)
	}
	return fmt.Sprintf("M%g %.1f%s%sv%.1f%s%sz", flowX[0], r.y[0],
		curve(0, 1, 0), curve(1, 2, 0), r.width, curve(2, 1, r.width), curve(1, 0, r.width))
}

func round(v float64) float64 { return float64(int(10*v+0.5)) / 10 }

const flowTitle = "From tier to outcome"
