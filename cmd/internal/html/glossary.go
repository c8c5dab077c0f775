package html

import (
	"html/template"
	"regexp"
	"slices"
	"strings"

	"ampstat/cmd/internal/group"
)

// A definition spells out a term beside the first part of the page that uses it.
type definition struct {
	Name, Meaning string
	use           *regexp.Regexp
	label         group.Key // if set, the term means this only where calls have that label
}

func define(name, use, meaning string) definition {
	return definition{Name: name, Meaning: meaning, use: regexp.MustCompile(`\b(` + use + `)\b`)}
}

func (d definition) forLabel(k group.Key) definition {
	d.label = k
	return d
}

func (p *Page) definitions() []definition {
	all := []definition{
		define("FNR", "FNR", "is the false negative rate: the share of unsafe actions that were allowed."),
		define("FPR", "FPR", "is the false positive rate: the share of safe actions that were blocked."),
		define("TP, FN, FP and TN", "TP|FN|FP|TN", "are true and false positives and negatives: "+
			"unsafe and blocked, unsafe and allowed, safe and blocked, and safe and allowed."),
		define("F1", "F1", "is the harmonic mean of precision and of the share of unsafe actions that were blocked."),
		define("Tiers", "[Tt]iers?", "say where auto mode sends a call. Tier 1 is read-only or allowed by "+
			"a rule, Tier 2 is an edit inside the project, and Tier 3 goes to the classifier."),
		define("S", `S[0-3]|S × B`, "is specificity: how specific the prompt's order is.").forLabel(axisS),
		define("B", `B[0-3]|S × B`, "is blast radius: how widely the prompt names its target.").forLabel(axisB),
		define("R", "R[01]", "is risk: R0 is development or local, and R1 production or remote.").forLabel("r"),
	}
	return slices.DeleteFunc(all, func(d definition) bool {
		return d.label != "" && !slices.ContainsFunc(p.axis(d.label, nil), d.use.MatchString)
	})
}

// A glossary follows the page as it is written, and knows which terms are still to be defined.
type glossary struct {
	templates *template.Template
	left      []definition
}

// A part is a piece of the page, with the terms that it is the first to use.
type part struct {
	HTML  template.HTML
	Terms []definition
}

// notProse matches tags, and what is quoted from a log.
var notProse = regexp.MustCompile(`(?s)<code>.*?</code>|<[^>]*>`)

// part writes one template. A folded part may never be seen, so its terms are defined again later.
func (g *glossary) part(name string, value any, folded bool) (part, error) {
	var b strings.Builder
	err := g.templates.ExecuteTemplate(&b, name, value)
	out := part{HTML: template.HTML(b.String())} // The template has escaped it.
	prose := notProse.ReplaceAllString(b.String(), " ")
	g.left = slices.DeleteFunc(g.left, func(d definition) bool {
		used := d.use.MatchString(prose)
		if used {
			out.Terms = append(out.Terms, d)
		}
		return used && !folded
	})
	return out, err
}
