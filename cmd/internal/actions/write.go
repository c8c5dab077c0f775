package actions

import (
	"fmt"
	"io"
	"iter"

	"ampstat/cmd/internal/render"
	"ampstat/corpus"
)

// Write writes rows in a format for programs, or else the document that doc makes of them.
func Write(w io.Writer, rows iter.Seq[*corpus.Row], f render.Format, width int,
	doc func(iter.Seq[*corpus.Row]) *render.Doc) error {
	switch f {
	case render.JSON, render.JSONL:
		return writeJSON(w, rows, f)
	case render.CSV:
		doc = sheet
	}
	return render.Write(w, doc(rows), f, width)
}

// writeJSON writes rows as JSON Lines, or as one array with a row a line.
func writeJSON(w io.Writer, rows iter.Seq[*corpus.Row], f render.Format) error {
	before, after, between := "", "\n", ""
	if f == render.JSON {
		before, after, between = "\n", "", ",\n"
		fmt.Fprint(w, "[")
	}
	for r := range rows {
		text, err := r.MarshalJSON()
		if err != nil {
			return err
		}
		if _, err := fmt.Fprintf(w, "%s%s%s", before, render.CleanJSON(text), after); err != nil {
			return err
		}
		before = between
	}
	if f == render.JSON {
		fmt.Fprint(w, "\n]\n")
	}
	return nil
}
