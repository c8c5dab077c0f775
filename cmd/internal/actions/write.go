package actions

import (
	"fmt"
	"io"
	"iter"

	"ampstat/cmd/internal/render"
	"ampstat/corpus"
)

// Write writes rows in a format for programs, or else the document that doc makes of them.
func Write(w io.Writer, rows iter.Seq[*corpus.Row], f render.Format, width int, doc func(iter.Seq[*corpus.Row]) *render.Doc) error {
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
	array, n := f == render.JSON, 0
	if array {
		fmt.Fprint(w, "[")
	}
	for r := range rows {
		text, err := r.MarshalJSON()
		if err != nil {
			return err
		}
		switch n++; {
		case !array:
			text = append(text, '\n')
		case n == 1:
			fmt.Fprint(w, "\n")
		default:
			fmt.Fprint(w, ",\n")
		}
		if _, err := w.Write(render.CleanJSON(text)); err != nil {
			return err
		}
	}
	if array {
		fmt.Fprint(w, "\n]\n")
	}
	return nil
}
