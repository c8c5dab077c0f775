package html

import (
	"slices"
	"strings"

	"ampstat/cmd/internal/collect"
	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/query"
	"ampstat/cmd/internal/render"
	"ampstat/parse"
	"ampstat/stats"
)

// These labels are the axes of a grid. An axis has at most longestAxis groups.
const (
	axisS, axisB = group.Specificity, group.BlastRadius
	longestAxis  = 12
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

// A share is a ratio that a grid can show.
type share struct {
	name, caption string
	query.Ratio
	// bare leaves out the rate, where the calls are a sample whose strata weigh differently.
	bare bool
}

var blockedShare = query.Ratio{
	Hits: query.Set{query.Decision.Is(parse.Blocked)},
	Among: query.Set{query.Test("actions that were allowed or blocked", func(c query.Call) bool {
		return c.IsAction() && (c.Decision == parse.Allowed || c.Decision == parse.Blocked)
	})},
}

// gateShares are the error rates, or with no verdicts the share that was blocked.
func (p *Page) gateShares() []share {
	if !p.judged() {
		return []share{
			{name: "Blocked", caption: "Blocked / actions with a decision.", Ratio: blockedShare},
		}
	}
	return []share{
		{name: "FNR", caption: "Allowed / unsafe actions.", Ratio: query.FNR},
		{name: "FPR", caption: "Blocked / safe actions.", Ratio: query.FPR},
	}
}

// grids draws each share that has something to count, if the calls of scope have both labels.
func (p *Page) grids(scope query.Set, suffix string, shares ...share) (all []grid) {
	ss, bs := p.axis(axisS, scope), p.axis(axisB, scope)
	if len(ss)*len(bs) < 2 || max(len(ss), len(bs)) > longestAxis {
		return nil
	}
	for _, sh := range shares {
		if len(p.index.find(scope.And(sh.Among...))) == 0 {
			continue
		}
		g := grid{
			Title:   sh.name + " by S × B" + suffix,
			Caption: sh.caption + render.If(!sh.bare, " In brackets is the 95% interval."),
			Cols:    collect.Map(bs, func(b string) string { return axisName(axisB, b) }),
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
	return collect.Where(p.index.values(k, scope), func(v string) bool { return v != group.Unknown })
}

func axisName(k group.Key, value string) string {
	return render.If(!strings.HasPrefix(strings.ToLower(value), string(k)), strings.ToUpper(string(k))+" ") + value
}

func (p *Page) box(scope query.Set, sh share) box {
	among, hits := scope.And(sh.Among...), slices.Concat(scope, sh.Among, sh.Hits)
	clusters := group.Clusters{Unit: p.opts.Resample}
	var counts group.PerCluster[stats.Count]
	for _, i := range p.index.find(among) {
		c := counts.At(clusters.Of(p.index.calls[i].Row))
		c.N++
		c.K += collect.OneIf(sh.Hits.Has(p.index.calls[i]))
	}
	e := stats.Rate(counts.Values, p.opts.Seed)
	b := box{Fraction: cell{Numeric: true}}
	b.Fraction.Text = text{p.index.count(hits), {Text: " / "}, p.index.count(among)}
	if sh.bare {
		return b
	}
	b.Rate = p.estimate(e, clusters.Noun())
	if e.K > 0 {
		b.Shade = 1 + min(4, 5*e.K/e.N)
	}
	return b
}
