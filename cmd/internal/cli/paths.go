package cli

import (
	"ampstat/cmd/internal/render"
	"ampstat/cmd/internal/shorten"
	"ampstat/corpus"
)

// An input is a corpus and the paths that it came from.
type input struct {
	corpus *corpus.Corpus
	paths  []string
}

// shortener returns what takes home folders and the logs' folder out of a text for other people.
func (a *app) shortener() func(string) string {
	if a.noRedact {
		return func(s string) string { return s }
	}
	var paths shorten.Paths
	for _, r := range a.inputs {
		paths.Add(r.corpus, r.paths)
	}
	return paths.In
}

// shown returns d as the format shows it. Every document passes through here.
// The terminal and the formats for programs keep whole paths, which can be opened and joined.
func (a *app) shown(d *render.Doc) *render.Doc {
	if a.format == render.Markdown || a.format == render.LaTeX {
		return d.Rewritten(a.shortener())
	}
	return d
}
