package compare

import (
	"fmt"
	"strings"

	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/render"
)

var findings = map[Finding]string{
	Higher: "higher", Lower: "lower", Indistinct: "can't tell", OneSided: "no data",
}

// Doc lays the result out.
func (r *Result) Doc() *render.Doc {
	d := &render.Doc{Title: fmt.Sprintf("%s (A) against %s (B)", r.A, r.B), Caveat: r.Caveat}
	for _, note := range r.Notes {
		d.Para("%s", note)
	}
	for i := range r.Sections {
		s := &r.Sections[i]
		switch {
		case s.A.Mode == s.B.Mode:
			d.Heading("Mode %s", s.A.Mode)
		case r.By != group.Mode:
			d.Heading("Mode %s in A, mode %s in B", s.A.Mode, s.B.Mode)
			d.Para("The sides are in different modes, so any difference may be the mode's.")
		}
		d.Headline(render.Plain(r.Headline(s)))
		d.Para("A has %s, and B %s. %s", s.A.size(), s.B.size(), s.design())
		if s.A.ByPerson.N+s.B.ByPerson.N > 0 {
			d.Para("A person decided %s of A and %s of B, which are in none of the gate's rates.",
				render.Counted(s.A.ByPerson, "call"), render.Counted(s.B.ByPerson, "call"))
		}
		r.addTable(d, s, "Actions", s.Actions)
		r.addTable(d, s, "Runs", s.Runs)
	}
	d.Para(`"Can't tell" means that the interval holds zero, not that the two are equal. ` +
		"Each interval stands alone, so among many about one in twenty can mislead.")
	return d
}

func (r *Result) addTable(d *render.Doc, s *Section, level string, figures []Figure) {
	t := render.NewTable("compare", level, "|", "A", "B", "B - A, points", "B is", "n A", "n B").Optional("n A", "n B")
	t.Col(level).Name, t.Col("B - A, points").Name, t.Col("B is").Name = "measure", "difference", "finding"
	t.Context = []render.Key{
		{Name: "a_name", Value: r.A}, {Name: "b_name", Value: r.B},
		{Name: "a_mode", Value: s.A.Mode}, {Name: "b_mode", Value: s.B.Mode},
		{Name: "level", Value: strings.ToLower(level)},
	}
	for _, f := range figures {
		t.AddAll(render.Texts(f.Title), d.DifferenceCells(f.Difference, s.Unit),
			render.Texts(findings[f.Finding]),
			render.Counts(f.Fractions[0].Among, f.Fractions[1].Among))
	}
	d.Table(t)
}

func (e Extent) size() render.Prose {
	text := render.Counted(e.Actions, "action")
	if e.Runs.N > 0 {
		text.Addf(" and %s", render.Counted(e.Runs, "run"))
	}
	return text
}

// design says how the section is paired.
func (s *Section) design() render.Prose {
	if s.Prompts == 0 {
		return render.Plain("They are not paired by prompt, " +
			"so a difference may come from what the agents were asked to do.")
	}
	text := render.Prosef("They are paired on the %s that both have.", render.Plural(s.Prompts, "prompt"))
	if s.Dropped > 0 {
		text.Addf(" Left out: %s that only one side has%s.",
			render.Plural(s.Dropped, "prompt"), render.Hint(" (--all-prompts keeps them)"))
	}
	return text
}

// Headline says in plain words what a section shows, and what it can't.
func (r *Result) Headline(s *Section) string {
	titles := map[Finding][]string{}
	for _, f := range s.Figures() {
		titles[f.Finding] = append(titles[f.Finding], f.Title)
	}
	var sentences []string
	for _, f := range []Finding{Higher, Lower} {
		if len(titles[f]) > 0 {
			sentences = append(sentences,
				fmt.Sprintf("Against %s, %s is %s in: %s.", r.A, r.B, f, strings.Join(titles[f], ", ")))
		}
	}
	switch {
	case len(sentences) == 0:
		return fmt.Sprintf("The data can't tell %s and %s apart on any measure.", r.A, r.B)
	case len(titles[Indistinct]) > 0:
		sentences = append(sentences,
			fmt.Sprintf("The data can't tell them apart in: %s.", strings.Join(titles[Indistinct], ", ")))
	}
	return strings.Join(sentences, " ")
}
