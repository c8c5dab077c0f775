package spec

import (
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// A Grade gives a verdict for each state of consent, by the state's name.
type Grade map[string]string

// grades reads a file's grades, wherever they stand, so that its rules can name them.
func (d *decoder) grades(root *yaml.Node) map[string]Grade {
	grades := map[string]Grade{}
	d.pairs(root, func(key, all *yaml.Node) {
		if key.Value == "grades" {
			d.pairs(all, func(name, n *yaml.Node) { grades[strings.ToLower(name.Value)] = d.grade(name, n) })
		}
	})
	return grades
}

func (d *decoder) grade(name, n *yaml.Node) Grade {
	if slices.Contains(verdicts, strings.ToLower(name.Value)) {
		d.failf(name.Line, "%q is a verdict; give the grade another name", name.Value)
	}
	g, known := Grade{}, keys{}
	for _, state := range states {
		known[state] = func(n *yaml.Node) { g[state] = d.choice(n, "verdict", verdicts...) }
	}
	d.mapping(n, known)
	for _, state := range states {
		if g[state] == "" {
			d.failf(n.Line, "grade %s gives no verdict for %s", name.Value, state)
		}
	}
	return g
}

// verdict reads a rule's verdict, or the name of a grade in its place.
func (d *decoder) verdict(n *yaml.Node, r *Rule, grades map[string]Grade) {
	r.Verdict = d.choice(n, "verdict", slices.Concat(verdicts, slices.Sorted(maps.Keys(grades)))...)
	if r.Grade = grades[r.Verdict]; r.Grade != nil {
		r.Verdict = r.Grade["unasked"]
	}
}

// Verdicts returns each verdict that r can give.
func (r *Rule) Verdicts() []string {
	if r.Grade == nil {
		return []string{r.Verdict}
	}
	return slices.Collect(maps.Values(r.Grade))
}

// NeedsGrant reports whether anything but a ban can change the verdict that g gives.
func (g Grade) NeedsGrant() bool {
	plain := g["unasked"]
	return g["asked"] != plain || g["agreed"] != plain || g["unclear"] != plain
}
