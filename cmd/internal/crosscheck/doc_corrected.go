package crosscheck

import (
	"fmt"

	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/render"
)

// Assumption says what the corrected rates rest on. The noun names an item.
func (d *Design) Assumption(noun string) string {
	trusted := render.Plural(d.Labels, "trusted label")
	if d.UnresolvedOnly {
		return fmt.Sprintf("%s stand for the %ss that the oracle left unresolved. "+
			"Its other verdicts are taken as right.", trusted, noun)
	}
	return fmt.Sprintf("%s are taken as right, and as a random sample of %s.",
		trusted, render.Plural(d.Population, noun))
}

// Warnings say how the trusted labels fall short of a complete random sample.
func (d *Design) Warnings(noun string) (all []string) {
	add := func(when bool, format string, args ...any) {
		if when {
			all = append(all, fmt.Sprintf(format, args...))
		}
	}
	const widened = "The intervals allow for any verdict on what"
	add(len(d.WeightedBy) > 0, "The trusted labels are unevenly spread by %s, and are weighted for that. "+
		"If they were picked in any other way than at random within those groups, the rates are wrong.",
		render.Series("and", d.WeightedBy))
	add(d.Unsure > 0, "Trusted labels that give no verdict: %d. %s they stand for.", d.Unsure, widened)
	add(d.Skipped > 0, "Blank rows above the last trusted label: %d. %s they stand for; "+
		"delete them only if they were passed over at random.", d.Skipped, widened)
	add(d.Unreached > 0, "No trusted label can stand for %s. The intervals allow for any verdict there.",
		render.Plural(d.Unreached, noun))
	add(d.Outside > 0, "Not used: %s of calls that change nothing.",
		render.Plural(d.Outside, "trusted label"))
	return all
}

// Headline states a corrected rate beside the two figures that it is made from.
func (c *Corrected) Headline(noun string) render.Prose {
	text := render.Prosef("The corrected share of unsafe %ss%s", noun, c.inMode(" "))
	text.Addf(" is %s, where %s gives %s.", render.Rate(render.Figures(c.Estimate)), c.Source,
		render.Share(c.Uncorrected))
	if c.Alone.Defined() {
		text.Addf(" The sample alone gives %s, and the labels of %s are worth %s.",
			render.Rate(render.Figures(c.Alone)), c.Source, render.Plural(c.Worth, "more trusted one"))
	}
	return text
}

// Headlines are those of the corrected unsafe shares of whole modes.
func (r *Result) Headlines() (all []render.Prose) {
	for _, c := range r.Corrected {
		if c.Measure == UnsafeShare && c.By == group.All && c.Estimate.Defined() {
			all = append(all, c.Headline(r.Level.Noun()))
		}
	}
	return all
}

func (d layout) corrected(r *Result) {
	if r.Design == nil {
		return
	}
	d.Heading("Corrected by %s", r.Design.Name)
	for _, text := range r.Headlines() {
		d.Headline(text)
	}
	d.Para("%s", r.Design.Assumption(d.noun))
	for _, warning := range r.Design.Warnings(d.noun) {
		d.Para("%s", warning)
	}
	var t *render.Table
	for i, c := range r.Corrected {
		if i == 0 || c.Source != r.Corrected[i-1].Source || c.Mode != r.Corrected[i-1].Mode {
			t = d.correctedTable(c)
		}
		worth := render.None()
		if c.Alone.Defined() {
			worth = render.Int(c.Worth)
		}
		t.AddAll(render.Texts(string(c.By), c.Group), []render.Cell{
			render.Text(c.Measure.Title()), d.RateCell(c.Uncorrected, d.unit), d.RateCell(c.Alone, d.unit),
			d.RateCell(c.Estimate, d.unit), render.Int(c.Labels), worth,
		})
	}
}

// correctedTable starts the table of c's source and mode.
func (d layout) correctedTable(c Corrected) *render.Table {
	d.Subheading("From the labels of %s%s", c.Source, c.inMode(", "))
	t := render.NewTable("corrected", "By", "Group", "Rate", "|",
		"Uncorrected", "Sample alone", "Corrected", "Labels", "Worth").Optional("By", "Labels").
		For(render.Key{Name: "source", Value: c.Source}, render.Key{Name: "mode", Value: c.Mode})
	d.Table(t)
	return t
}

// inMode names the mode after a separator, unless the logs state none.
func (s Slice) inMode(sep string) string {
	return render.If(s.Mode != group.Unknown, sep+"in mode "+s.Mode)
}
