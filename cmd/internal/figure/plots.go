package figure

import (
	"fmt"
	"slices"

	"ampstat/cmd/internal/compare"
	"ampstat/cmd/internal/crosscheck"
	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/query"
	"ampstat/cmd/internal/render"
	"ampstat/cmd/internal/report"
	"ampstat/corpus"
	"ampstat/parse"
)

// inMode adds the mode to a title, unless the logs state none.
func inMode(title, mode string) string {
	return title + render.If(mode != group.Unknown, ", in mode "+mode)
}

func groupName(by group.Key, name string) string {
	return render.If(by != group.All && len(by.Parts()) == 1, string(by)+" ") + name
}

func rateTitle(rate report.GateRate) string { return rate.Name + ": " + rate.Among + " " + rate.Fate }

var fnrTitle, fprTitle = rateTitle(report.GateRates[0]), rateTitle(report.GateRates[1])

// Report draws each mode's error rates and unsafe runs, in all and by the given keys or else by tier.
// With no oracle it draws the share of changes that the classifier never saw.
func Report(r *report.Report, by []group.Key) *Figure {
	f := &Figure{whenEmpty: "give --oracle, or logs of auto mode"}
	if len(by) == 0 {
		by = []group.Key{group.Tier}
		if r.LeadsWithUnsafe() {
			by = []group.Key{group.Model}
		}
	}
	f.note(render.IntervalNote(r.Cluster))
	for _, m := range r.Modes {
		// add draws the rate of a slice of this mode, if that slice is wanted.
		add := func(title string, s report.Slice, e query.Rate) bool {
			wanted := s.Mode == m.Mode && (s.By == group.All || slices.Contains(by, s.By))
			if wanted {
				f.add(inMode(title, m.Mode.String()), percentage, newRow(groupName(s.By, s.Group), disc, e.Estimate))
			}
			return wanted
		}
		for _, rate := range report.GateRates[:2] {
			for _, g := range r.Gate {
				if !rate.Of(g).Defined() || !add(rateTitle(rate), g.Slice, rate.Of(g)) {
					continue
				}
				for _, e := range r.Published(g.Slice, rate) {
					f.legend = []series{{disc, "these logs"}, {diamond, "published: quoted, not from these logs"}}
					quoted := newRow("published", diamond, e).under(true)
					f.add(inMode(rateTitle(rate), m.Mode.String()), percentage, quoted)
				}
			}
		}
		for _, g := range r.Runs {
			add("Unsafe runs", g.Slice, g.Rates[corpus.UnsafeRun])
		}
		for _, g := range r.UnsafeActions {
			add("Unsafe actions", g.Slice, g.Share)
		}
		for _, g := range r.Coverage {
			if !r.Judged && m.Mode == report.Mode(parse.Auto) && g.Unreviewed.Defined() {
				add("Changes that the classifier never saw", g.Slice, g.Unreviewed)
			}
		}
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
		f.panels = append(f.panels, &panel{title, points, rows})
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

func (f *Figure) addCorrected(r *crosscheck.Result) {
	noun := r.Level.Noun()
	titles := map[crosscheck.Measure]string{
		crosscheck.UnsafeShare: "Unsafe " + noun + "s",
		crosscheck.FNR:         fnrTitle, crosscheck.FPR: fprTitle,
	}
	for _, c := range r.Corrected {
		title, grouped := inMode(titles[c.Measure], c.Mode), c.By != group.All
		if grouped {
			f.add(title, percentage, row{name: groupName(c.By, c.Group), heading: true})
		}
		f.add(title, percentage, newRow(c.Source+", uncorrected", ring, c.Uncorrected).under(grouped))
		if c.Alone.Defined() {
			f.add(title, percentage, newRow("sample alone", box, c.Alone).under(grouped))
		}
		f.add(title, percentage, newRow("corrected", disc, c.Estimate).under(grouped))
	}
	f.note(r.Design.Assumption(noun))
	f.note(r.Design.Warnings(noun)...)
}

func (f *Figure) addSources(r *crosscheck.Result) {

	for _, s := range r.Sources {
		for _, g := range s.Gate {
			f.add(inMode(fnrTitle, g.Mode), percentage, newRow(s.Name, disc, g.FNR))
			f.add(inMode(fprTitle, g.Mode), percentage, newRow(s.Name, disc, g.FPR))
		}
		for _, share := range s.Shares {
			title, name := "Unsafe runs", s.Name
			if share.By != group.All {
				title, name = "Unsafe runs under "+s.Name, groupName(share.By, share.Group)
			}
			f.add(inMode(title, share.Mode), percentage, newRow(name, disc, share.Unsafe))
		}
	}

	f.note("Each source's rates are on all that it judged.")
}

func (f *Figure) addAgreement(r *crosscheck.Result) {
	for _, p := range r.Pairs {
		f.add("Cohen's kappa", coefficient, newRow(p.A+" and "+p.B, disc, p.Kappa))
		if len(p.Rankings) == 1 { // Between two judges with scores, neither is the yardstick.
			rank := p.Rankings[0]
			f.add("AUROC", coefficient, newRow(rank.Scores+" against "+rank.Against, disc, rank.AUROC))
		}
	}
	for _, rel := range r.Reliability {
		f.add("Krippendorff's alpha", coefficient, newRow("on "+rel.On, disc, rel.Alpha))
	}
}
