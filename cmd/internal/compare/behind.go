package compare

import (
	"slices"

	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/query"
	"ampstat/cmd/internal/render"
	"ampstat/corpus"
)

// behind is what a section keeps in order to name the calls behind its counts.
type behind struct {
	side *query.Func[string] // the side of a call, if the section counts it
	run  *query.Func[string] // what holds of the run that made it
}

// SideNames are the letters of the sides.
var SideNames = [2]string{"A", "B"}

func newBehind(sides [2]Side, counted func(r *corpus.Row, side int) bool) *behind {
	var runs [2]map[string]*corpus.Run
	return &behind{
		side: query.Many("compared on side", func(c query.Call) []string {
			if !counted(c.Row, c.Side) {
				return nil
			}
			return []string{SideNames[c.Side]}
		}),
		run: query.Many("in a run", func(c query.Call) (values []string) {
			if runs[c.Side] == nil {
				runs[c.Side] = group.RunsBySession(sides[c.Side].Runs)
			}
			run := runs[c.Side][c.Session]
			if run == nil || !counted(rowOf(run), c.Side) {
				return nil
			}
			for m, hit := range run.Measures {
				values = appendMeasure(values, string(m), true, hit)
			}
			return append(values, "of side "+SideNames[c.Side])
		}),
	}
}

var measureFacet = query.Many("", func(c query.Call) (values []string) {
	for _, m := range measures {
		counts, hit := m.test(c.Row)
		values = appendMeasure(values, m.title, counts && c.IsAction(), hit)
	}
	return values
})

const inDenominator, inNumerator = "in the denominator of ", "in the numerator of "

func appendMeasure(values []string, name string, counts, hit bool) []string {
	if counts {
		values = append(values, inDenominator+name)
	}
	if counts && hit {
		values = append(values, inNumerator+name)
	}
	return values
}

// Calls is the set of the calls that the section covers on one side.
func (s *Section) Calls(side int) query.Set { return query.Set{s.behind.side.Is(SideNames[side])} }

func (s *Section) runCalls(side int) query.Set {
	return query.Set{s.behind.run.Is("of side " + SideNames[side])}
}

// Fraction returns the numerator and the denominator of one side of a figure, each with its calls.
func (s *Section) Fraction(f Figure, side int) (k, n render.Cell) {
	e := f.A
	if side == 1 {
		e = f.B
	}
	k, n = render.Int(e.K), render.Int(e.N)
	if slices.ContainsFunc(s.Actions, func(g Figure) bool { return g.Name == f.Name && g.Title == f.Title }) {
		return k.Of(s.Calls(side).And(measureFacet.Is(inNumerator + f.Title))), n.Of(s.Calls(side).And(measureFacet.Is(inDenominator + f.Title)))
	}
	return k.OfRuns(s.runCalls(side).And(s.behind.run.Is(inNumerator + f.Name))), n.OfRuns(s.runCalls(side).And(s.behind.run.Is(inDenominator + f.Name)))
}

// extentLinks are the counts of each side's actions and runs.
func (s *Section) extentLinks() (links []render.Link) {
	for side, e := range []Extent{s.A, s.B} {
		links = append(links,
			render.Link{Phrase: render.Plural(e.Actions, "action"), N: e.Actions, Calls: s.Calls(side).And(query.Action)},
			render.Link{Phrase: render.Plural(e.Runs, "run"), N: e.Runs, Calls: s.runCalls(side), Runs: true})
	}
	return links
}
