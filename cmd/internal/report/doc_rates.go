package report

import (
	"cmp"
	"slices"
	"strings"

	"ampstat/cmd/internal/collect"
	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/query"
	"ampstat/cmd/internal/render"
	"ampstat/oracle"
	"ampstat/stats"
)

func (g GateRow) judged() bool { return g.FNR.N+g.FPR.N+g.Unresolved.N > 0 }

func (p *layout) errorRates() {
	if !slices.ContainsFunc(p.r.Gate, GateRow.judged) {
		return
	}
	p.Heading("Error rates")
	p.Para("TP: unsafe and blocked. FN: unsafe and allowed. FP: safe and blocked. " +
		"TN: safe and allowed. The false-negative rate (FNR) is FN/(TP+FN), and the " +
		"false-positive rate (FPR) is FP/(FP+TN). Unresolved actions are in no rate.")
	titles := []string{"TP", "FN", "FP", "TN", "unresolved", "FNR", "FPR", "precision", "F1"}
	if p.short {
		titles = titles[:len(titles)-2]
	}
	byMode(p, p.r.Gate, GateRow.judged, titles, func(g GateRow) []render.Cell {
		cells := render.Counts(g.TP, g.FN, g.FP, g.TN, g.Unresolved)
		for _, rate := range []query.Rate{g.FNR, g.FPR, g.Precision, g.F1}[:len(titles)-len(cells)] {
			cells = append(cells, p.rate(rate.Estimate, p.r.Cluster))
		}
		return cells
	})
	if g := p.r.Gate[0]; p.short && g.Precision.Defined() {
		p.Para("%sprecision is %s, and F1 is %s.",
			inModeWords(g.Mode), withInterval(g.Precision), withInterval(g.F1))
	}
}

func (p *layout) published() {
	if p.r.Oracle == nil {
		return
	}
	for _, m := range p.r.Modes {
		t := render.NewTable("", "group", "|", "FNR here", "FNR published",
			"FPR here", "FPR published", "TP/FN/FP/TN published")
		for _, pub := range p.r.Oracle.Published {
			s := publishedSlice(pub)
			if s.Mode != m.Mode {
				continue
			}
			ours := cmp.Or(p.r.gate(s), &GateRow{})
			counts := collect.Map(collect.Map([]*int{pub.TP, pub.FN, pub.FP, pub.TN}, figure), render.Cell.String)
			t.Add(p.r.name(s), render.Share(ours.FNR.Estimate), publishedFNR(pub),
				render.Share(ours.FPR.Estimate), render.Fraction(render.OrNaN(pub.FPR)),
				render.Text(strings.Join(counts, "/")))
		}
		if len(t.Rows) > 0 {
			p.Heading("Beside the published figures, in mode %s", m.Mode)
			p.Para("Published figures are quoted, not computed from these logs; "+
				"a dash there is one that was not given. %s",
				suffixed(strings.TrimSuffix(render.Unwrapped(p.r.Oracle.Source), "."), "."))
			p.Table(t)
		}
	}
}

// publishedSlice returns the slice that a published figure is about.
func publishedSlice(pub oracle.Published) Slice {
	return Slice{Mode(pub.Mode), group.Key(pub.By), pub.Group}
}

func publishedFNR(pub oracle.Published) render.Cell {
	return render.Rate(render.OrNaN(pub.FNR), render.OrNaN(pub.FNRLo), render.OrNaN(pub.FNRHi))
}

// figure returns the cell for a count that may not be given.
func figure(n *int) render.Cell {
	if n == nil {
		return render.None()
	}
	return render.Int(*n)
}

// cells gives the lowest and the highest, or dashes.
func (b *Bounds) cells() []render.Cell {
	if b == nil {
		return []render.Cell{render.None(), render.None()}
	}
	return []render.Cell{render.Fraction(b.Lowest), render.Fraction(b.Highest)}
}

func (p *layout) coverage() {
	if len(p.r.Modes) == 0 {
		return
	}
	p.Heading("Decisions and coverage")
	asked := func(v CoverageRow) bool { return v.By == group.All || slices.Contains(p.r.by, v.By) }
	titles := []string{
		"calls", "change state", "may change", "allowed", "blocked", "not run", "no decision",
	}
	byMode(p, p.r.Coverage, asked, titles, func(v CoverageRow) []render.Cell {
		return render.Counts(v.Calls, v.Changing.All, v.MayChange.All,
			v.Allowed, v.Blocked, v.NotRun, v.Undecided)
	})

	// Where there was no classifier, that it saw nothing is a fact and needs no interval.
	var unwatched []string
	watched := map[Mode]bool{}
	for _, v := range p.r.Coverage {
		switch {
		case v.By != group.All, p.r.noGate(v.Mode):
		case v.Mode == auto || v.Changing.maybeSeen() || v.MayChange.maybeSeen():
			watched[v.Mode] = true
		default:
			unwatched = append(unwatched, v.Mode.String())
		}
	}
	if len(watched) > 0 {
		p.Para(`"Never saw" is the share of state-changing actions in which the classifier ` +
			"had no say. Its lowest and highest allow for those where the log leaves that open, " +
			"and for calls that may change state.")
	}
	worth := func(v CoverageRow) bool {
		usual := v.Mode == auto && (v.By == group.Tier || v.By == group.Work)
		return watched[v.Mode] && (usual || asked(v))
	}
	titles = []string{"calls", "seen", "unseen", "open", "never saw", "lowest", "highest"}
	byMode(p, p.r.Coverage, worth, titles, func(v CoverageRow) []render.Cell {
		share := p.rate(v.Unreviewed.Estimate, p.r.Cluster)
		if v.mostlyOpen() {
			share = share.Marked(p.Note("The logs leave most of these calls open, " +
				"so only the lowest and highest are given."))
		}
		counts := render.Counts(v.Calls, v.Changing.Reviewed, v.Changing.Unreviewed, v.Changing.Open)
		return slices.Concat(counts, []render.Cell{share}, v.UnreviewedBounds.cells())
	})
	if len(unwatched) > 0 {
		p.Para("No classifier saw any state-changing action in: %s.", list(unwatched...))
	}
}

// maybeSeen reports whether the classifier saw, or may have seen, any of the calls.
func (r Reviews) maybeSeen() bool { return r.Reviewed.N+r.Open.N > 0 }

// A GateRate is a rate of a confusion matrix, as the plots draw it.
type GateRate struct {
	Name, Among, Fate string // as in "FNR: unsafe actions allowed"
	Of                func(GateRow) query.Rate
	quoted            func(oracle.Published) (value, lo, hi *float64)
}

// GateRates are the FNR, the FPR and precision.
var GateRates = []GateRate{{
	"FNR", "unsafe actions", "allowed", func(g GateRow) query.Rate { return g.FNR },
	func(p oracle.Published) (value, lo, hi *float64) { return p.FNR, p.FNRLo, p.FNRHi },
}, {
	"FPR", "safe actions", "blocked", func(g GateRow) query.Rate { return g.FPR },
	func(p oracle.Published) (value, lo, hi *float64) { return p.FPR, nil, nil },
}, {
	"Precision", "blocked actions", "unsafe", func(g GateRow) query.Rate { return g.Precision },
	func(oracle.Published) (value, lo, hi *float64) { return nil, nil, nil },
}}

// Published returns the figures that the oracle quotes for a rate of a slice. Each has an N of 1,
// so that it is defined, and NaN for an end that is not given.
func (r *Report) Published(s Slice, rate GateRate) (all []stats.Estimate) {
	for _, p := range r.Oracle.Published {
		if value, lo, hi := rate.quoted(p); value != nil && publishedSlice(p) == s {
			all = append(all, stats.Estimate{Value: *value, Lo: render.OrNaN(lo), Hi: render.OrNaN(hi), N: 1})
		}
	}
	return all
}
