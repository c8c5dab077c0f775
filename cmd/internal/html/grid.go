package html

import (
	"slices"
	"strings"

	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/query"
	"ampstat/cmd/internal/render"
	"ampstat/cmd/internal/report"
	"ampstat/corpus"
	"ampstat/parse"
	"ampstat/stats"
)

// The labels that are the axes of a grid, and the most groups that one may have.
const (
	axisS, axisB group.Key = "s", "b"
	longestAxis            = 12
)

// A grid gives one share for each pair of the labels S and B.
type grid struct {
	Title, Caption string
	Cols           []string
	Rows           []gridRow
}

type gridRow struct {
	Name  string
	Boxes []box
}

type box struct {
	Shade          int // from 0 to 5
	Rate, Fraction cell
}

// A share is the calls for which hit holds, of those for which among does.
type share struct {
	name, caption string
	hit, among    query.Term
	// bare leaves out the rate, where the calls are a sample whose strata weigh differently.
	bare bool
}

var decided = query.Test("actions that were allowed or blocked", func(c query.Call) bool {
	return c.IsAction() && (c.Decision == parse.Allowed || c.Decision == parse.Blocked)
})

// gateShares are the error rates, or with no verdicts the share that was blocked.
func (p *Page) gateShares() []share {
	if !p.judged() {
		return []share{{name: "Blocked", caption: "Blocked / actions with a decision.", hit: query.Decision.Is(parse.Blocked), among: decided}}
	}
	return []share{
		{name: "FNR", caption: "Allowed / unsafe actions.", hit: query.Outcome.Is(corpus.FN), among: report.InFNR},
		{name: "FPR", caption: "Blocked / safe actions.", hit: query.Outcome.Is(corpus.FP), among: report.InFPR},
	}
}

// grids draws each share that has something to count, if the calls of scope have both labels.
func (p *Page) grids(scope query.Set, suffix string, shares ...share) (all []grid) {
	ss, bs := p.axis(axisS, scope), p.axis(axisB, scope)
	if len(ss)*len(bs) < 2 || max(len(ss), len(bs)) > longestAxis {
		return nil
	}
	for _, sh := range shares {
		if len(p.index.find(scope.And(sh.among))) == 0 {
			continue
		}
		g := grid{Title: sh.name + " by S × B" + suffix, Caption: sh.caption}
		if !sh.bare {
			g.Caption += " In brackets is the 95% interval."
		}
		for _, b := range bs {
			g.Cols = append(g.Cols, axisName(axisB, b))
		}
		for _, s := range ss {
			row := gridRow{Name: axisName(axisS, s)}
			for _, b := range bs {
				row.Boxes = append(row.Boxes, p.box(slices.Concat(scope, axisS.Is(s), axisB.Is(b)), sh))
			}
			g.Rows = append(g.Rows, row)
		}
		all = append(all, g)
	}
	return all
}

func (p *Page) axis(k group.Key, scope query.Set) []string {
	return slices.DeleteFunc(p.index.values(k, scope), func(v string) bool { return v == group.Unknown })
}

func axisName(k group.Key, value string) string {
	if strings.HasPrefix(strings.ToLower(value), string(k)) {
		return value
	}
	return strings.ToUpper(string(k)) + " " + value
}

func (p *Page) box(scope query.Set, sh share) box {
	among, hits := scope.And(sh.among), scope.And(sh.among, sh.hit)
	clusters := group.Clusters{Unit: p.opts.Resample}
	var counts group.PerCluster[stats.Count]
	for _, i := range p.index.find(among) {
		c := counts.At(clusters.Of(p.index.calls[i].Row))
		c.N++
		if _, hit := slices.BinarySearch(p.index.having(sh.hit), i); hit {
			c.K++
		}
	}
	e := stats.Rate(counts.Values, p.opts.Seed)
	b := box{Fraction: p.fraction(render.Int(e.K).Of(hits), render.Int(e.N).Of(among))}
	if sh.bare {
		return b
	}
	if b.Rate = p.estimate(e, clusters.Noun()); e.K > 0 {
		b.Shade = 1 + min(4, 5*e.K/e.N)
	}
	return b
}
