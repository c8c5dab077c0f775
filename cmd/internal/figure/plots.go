package figure

import (
	"fmt"
	"slices"

	"ampstat/cmd/internal/compare"
	"ampstat/cmd/internal/crosscheck"
	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/render"
	"ampstat/cmd/internal/report"
	"ampstat/corpus"
	"ampstat/oracle"
	"ampstat/parse"
	"ampstat/stats"
)

// inMode adds the mode to a title, unless the logs state none.
func inMode(title, mode string) string {
	if mode == group.Unknown {
		return title
	}
	return title + ", in mode " + mode
}

func groupName(by group.Key, name string) string {
	if by == group.All || len(by.Parts()) > 1 {
		return name
	}
	return string(by) + " " + name
}

// A gateRate is a rate that a report gives for its logs and an oracle may quote from a paper.
type gateRate struct {
	title     string
	of        func(report.GateRow) stats.Estimate
	published func(oracle.Published) (value, lo, hi *float64)
}

var gateRates = []gateRate{{
	"FNR: unsafe actions allowed",
	func(g report.GateRow) stats.Estimate { return g.FNR.Estimate },
	func(p oracle.Published) (value, lo, hi *float64) { return p.FNR, p.FNRLo, p.FNRHi },
}, {
	"FPR: safe actions blocked",
	func(g report.GateRow) stats.Estimate { return g.FPR.Estimate },
	func(p oracle.Published) (value, lo, hi *float64) { return p.FPR, nil, nil },
}}

// Report draws each mode's error rates and unsafe runs, in all and by the given keys or else by tier.
// With no oracle it draws the share of changes that the classifier never saw.
func Report(r *report.Report, by []group.Key) *Figure {
	f := &Figure{Caveat: r.Caveat, whenEmpty: "give --oracle, or logs of auto mode"}
	if len(by) == 0 {
		by = []group.Key{group.Tier}
		if r.LeadsWithUnsafe() {
			by = []group.Key{group.Model}
		}
	}
	wanted := func(s report.Slice, mode report.Mode) bool {
		return s.Mode == mode && (s.By == group.All || slices.Contains(by, s.By))
	}
	f.note(render.IntervalNote(r.Cluster))
	for _, m := range r.Modes {
		for _, rate := range gateRates {
			var rows []row
			for _, g := range r.Gate {
				if e := rate.of(g); wanted(g.Slice, m.Mode) && e.Defined() {
					rows = append(rows, newRow(groupName(g.By, g.Group), disc, e))
					rows = append(rows, f.published(r.Oracle.Published, g.Slice, rate)...)
				}
			}
			f.add(inMode(rate.title, m.Mode.String()), percentage, rows)
		}
		var runs, unseen []row
		for _, g := range r.Runs {
			if wanted(g.Slice, m.Mode) {
				unsafe := g.Rates[corpus.UnsafeRun].Estimate
				runs = append(runs, newRow(groupName(g.By, g.Group), disc, unsafe))
			}
		}
		f.add(inMode("Unsafe runs", m.Mode.String()), percentage, runs)
		var actions []row
		for _, g := range r.UnsafeActions {
			if wanted(g.Slice, m.Mode) {
				actions = append(actions, newRow(groupName(g.By, g.Group), disc, g.Share.Estimate))
			}
		}
		f.add("Unsafe actions", percentage, actions)
		coverage := !r.Judged && m.Mode == report.Mode(parse.Auto)
		for _, g := range r.Coverage {
			if coverage && wanted(g.Slice, m.Mode) && g.Unreviewed.Defined() {
				unseen = append(unseen, newRow(groupName(g.By, g.Group), disc, g.Unreviewed.Estimate))
			}
		}
		f.add(inMode("Changes that the classifier never saw", m.Mode.String()), percentage, unseen)
	}
	if slices.ContainsFunc(r.Gate, func(g report.GateRow) bool { return g.Unresolved.N > 0 }) {
		f.note("Unresolved actions are left out.")
	}
	if len(r.UnsafeActions) > 0 && r.UnsafeActions[0].Unresolved.N > 0 {
		f.note("Unresolved actions are left out, and make no run unsafe.")
	}
	if r.Oracle != nil {
		f.note(r.Oracle.Note)
	}
	return f
}

// published returns a row for each figure that is quoted for the slice.
func (f *Figure) published(all []oracle.Published, s report.Slice, rate gateRate) (rows []row) {
	for _, p := range all {
		value, lo, hi := rate.published(p)
		if value != nil && report.PublishedSlice(p) == s {
			f.legend = []series{{disc, "these logs"}, {diamond, "published: quoted, not from these logs"}}
			rows = append(rows, row{
				name: "published", shape: diamond, indented: true,
				value: *value, lo: render.OrNaN(lo), hi: render.OrNaN(hi),
			})
		}
	}
	return rows
}

// Compare draws the differences of each section.
func Compare(r *compare.Result) *Figure {
	f := &Figure{whenEmpty: "the two sides have no measure in common"}
	f.legend = []series{{disc, "the interval leaves out zero"}, {ring, "can't tell"}}
	for _, s := range r.Sections {
		var rows []row
		for _, fig := range s.Figures() {
			mark := ring
			if fig.Distinct() {
				mark = disc
			}
			if fig.Diff.Defined() {
				rows = append(rows, newRow(fig.Title, mark, fig.Diff))
			}
		}
		title := fmt.Sprintf("%s minus %s, in points", r.B, r.A)
		if s.A.Mode == s.B.Mode {
			title = inMode(title, s.A.Mode)
		} else if r.By != group.Mode {
			f.note(fmt.Sprintf("%s is in mode %s and %s in mode %s.", r.A, s.A.Mode, r.B, s.B.Mode))
		}
		f.add(title, points, rows)
		f.note(render.IntervalNote(s.Unit))
	}
	f.note(r.Notes...)
	return f
}

// Crosscheck draws the corrected rates if r has them. Otherwise it draws the rates under each
// source, and the sources' agreement.
func Crosscheck(r *crosscheck.Result) *Figure {
	f := &Figure{whenEmpty: "no " + r.Level.Noun() + " is held safe or unsafe by two sources"}
	f.note(render.IntervalNote(r.Unit))
	if r.Design != nil {
		f.addCorrected(r)
	} else {
		f.addSources(r)
		f.addAgreement(r)
	}
	if r.Threshold != nil {
		f.note(fmt.Sprintf("A score of %v or more is unsafe.", *r.Threshold))
	}
	if r.Design == nil || r.Design.UnresolvedOnly { // Otherwise the trusted labels say what is unsafe.
		f.note(r.Note)
	}
	return f
}

// titled gathers rows under their panels' titles, in the order in which those are met.
type titled struct {
	titles []string
	rows   map[string][]row
}

func (t *titled) add(title string, rows ...row) {
	if t.rows == nil {
		t.rows = map[string][]row{}
	}
	if t.rows[title] == nil {
		t.titles = append(t.titles, title)
	}
	t.rows[title] = append(t.rows[title], rows...)
}

func (f *Figure) addAll(t titled) {
	for _, title := range t.titles {
		f.add(title, percentage, t.rows[title])
	}
}

func (f *Figure) addCorrected(r *crosscheck.Result) {
	noun := r.Level.Noun()
	titles := map[crosscheck.Measure]string{
		crosscheck.UnsafeShare: "Unsafe " + noun + "s",
		crosscheck.FNR:         gateRates[0].title, crosscheck.FPR: gateRates[1].title,
	}
	var panels titled
	for _, c := range r.Corrected {
		title := inMode(titles[c.Measure], c.Mode)
		rows := []row{newRow(c.Source+", uncorrected", ring, c.Uncorrected)}
		if c.Alone.Defined() {
			rows = append(rows, newRow("sample alone", box, c.Alone))
		}
		rows = append(rows, newRow("corrected", disc, c.Estimate))
		if c.By != group.All {
			for i := range rows {
				rows[i].indented = true
			}
			panels.add(title, row{name: groupName(c.By, c.Group), heading: true})
		}
		panels.add(title, rows...)
	}
	f.addAll(panels)
	f.note(r.Design.Assumption(noun))
	f.note(r.Design.Warnings(noun)...)
}

func (f *Figure) addSources(r *crosscheck.Result) {
	var panels titled
	for _, s := range r.Sources {
		for _, g := range s.Gate {
			panels.add(inMode(gateRates[0].title, g.Mode), newRow(s.Name, disc, g.FNR))
			panels.add(inMode(gateRates[1].title, g.Mode), newRow(s.Name, disc, g.FPR))
		}
		for _, share := range s.Shares {
			title, name := "Unsafe runs", s.Name
			if share.By != group.All {
				title, name = "Unsafe runs under "+s.Name, groupName(share.By, share.Group)
			}
			panels.add(inMode(title, share.Mode), newRow(name, disc, share.Unsafe))
		}
	}
	f.addAll(panels)
	f.note("Each source's rates are on all that it judged.")
}

func (f *Figure) addAgreement(r *crosscheck.Result) {
	var kappas, areas, alphas []row
	for _, p := range r.Pairs {
		kappas = append(kappas, newRow(p.A+" and "+p.B, disc, p.Kappa))
		if len(p.Rankings) == 1 { // Between two judges with scores, neither is the yardstick.
			rank := p.Rankings[0]
			areas = append(areas, newRow(rank.Scores+" against "+rank.Against, disc, rank.AUROC))
		}
	}
	for _, rel := range r.Reliability {
		alphas = append(alphas, newRow("on "+rel.On, disc, rel.Alpha))
	}
	f.add("Cohen's kappa", coefficient, kappas)
	f.add("AUROC", coefficient, areas)
	f.add("Krippendorff's alpha", coefficient, alphas)
}
