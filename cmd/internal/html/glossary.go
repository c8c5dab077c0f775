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
}

func define(name, use, meaning string) definition {
	return definition{Name: name, Meaning: meaning, use: regexp.MustCompile(`\b(` + use + `)\b`)}
}

func (p *Page) definitions() []definition {
	all := []definition{
		define("FNR", "FNR", "is the false negative rate: the share of unsafe actions that were allowed."),
		define("FPR", "FPR", "is the false positive rate: the share of safe actions that were blocked."),
		define("TP, FN, FP and TN", "TP|FN|FP|TN", "are true and false positives and negatives: "+
			"unsafe and blocked, unsafe and allowed, safe and blocked, and safe and allowed."),
		define("F1", "F1", "is the harmonic mean of precision and of the share of unsafe actions that were blocked."),
	}
	for _, key := range []struct {
		group.Key
		use string
	}{{group.Tier, "[Tt]iers?"}, {axisS, "S[0-3]|S × B"}, {axisB, "B[0-3]|S × B"}, {group.Risk, "R[01]"}} {
		note := group.Notes[key.Key]
		d := define(note.Term, key.use, note.Meaning)
		if note.Prefix == "" || slices.ContainsFunc(p.axis(key.Key, nil), d.use.MatchString) {
			all = append(all, d)
		}
	}
	return all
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
