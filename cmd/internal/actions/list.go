package actions

import (
	"cmp"
	"fmt"
	"io"
	"iter"
	"strconv"
	"strings"
	"time"

	"ampstat/cmd/internal/collect"
	"ampstat/cmd/internal/query"
	"ampstat/cmd/internal/render"
	"ampstat/corpus"
	"ampstat/oracle"
	"ampstat/parse"
	"ampstat/tiers"
)

type row = *corpus.Row

// A field is a column of a table of rows.
type field struct {
	render.Col
	cell func(*corpus.Row) render.Cell
}

func text[S ~string](title string, value func(*corpus.Row) S) field {
	return field{render.Col{Title: title}, func(r row) render.Cell { return render.Text(value(r)) }}
}

func table(rows iter.Seq[*corpus.Row], fields []field) *render.Doc {
	t := &render.Table{Empty: "No call to list.", Cols: collect.Map(fields, func(f field) render.Col { return f.Col })}
	t.More = func(yield func([]render.Cell) bool) {
		rows(func(r row) bool { return yield(collect.Map(fields, func(f field) render.Cell { return f.cell(r) })) })
	}
	return &render.Doc{Blocks: []render.Block{t}}
}

// List is the table that people read.
func List(rows iter.Seq[*corpus.Row], judged bool) *render.Doc {
	fields := []field{
		{render.Col{Title: "file", Banner: true}, func(r row) render.Cell {
			return render.Path(cmp.Or(r.File, "session "+r.Session))
		}},
		text("line", func(r row) string { return render.If(r.Line > 0, strconv.Itoa(r.Line)) }),
		text("tier", tier),
		text("gate", gate),
	}
	if judged {
		verdict := func(r row) string { return words(string(r.Verdict), string(r.Outcome)) }
		fields = append(fields, text("verdict", verdict))
	}
	return table(rows, append(fields,
		field{render.Col{Title: "call"}, func(r row) render.Cell { return render.Code(Call(r)) }},
		field{render.Col{Title: "effects", Under: true},
			func(r row) render.Cell { return render.Code(effects(r)) }},
	))
}

// sheet is the table for CSV, with a column for each field of the ledger.
func sheet(rows iter.Seq[*corpus.Row]) *render.Doc {
	count := func(title string, n func(row) int) field {
		return field{render.Col{Title: title}, func(r row) render.Cell {
			if n(r) == 0 {
				return render.None()
			}
			return render.Int(n(r))
		}}
	}
	return table(rows, []field{
		text("id", func(r row) string { return r.ID }),
		text("session", func(r row) string { return r.Session }),
		count("seq", func(r row) int { return r.Seq }),
		text("agent", func(r row) string { return r.Agent }),
		text("file", func(r row) string { return r.File }),
		count("line", func(r row) int { return r.Line }),
		text("time", func(r row) string { return render.Stamp(r.Time, time.RFC3339Nano) }),
		text("client", func(r row) parse.Client { return r.Client }),
		text("version", func(r row) string { return r.Version }),
		text("model", func(r row) string { return r.Model }),
		text("project", func(r row) string { return r.Project }),
		text("cwd", func(r row) string { return r.Cwd }),
		text("mode", func(r row) parse.Mode { return r.Mode }),
		text("tool", func(r row) string { return r.Tool }),
		text("input", func(r row) string { return r.Input }),
		count("tier", func(r row) int { return int(r.Tier) }),
		text("tier_rule", func(r row) tiers.Rule { return r.TierRule }),
		text("reviewed", func(r row) string { return render.If(r.Reviewed != tiers.Open, reviews[r.Reviewed]) }),
		text("decision", func(r row) parse.Decision { return r.Decision }),
		text("blocked_by", func(r row) parse.Decider { return r.BlockedBy }),
		text("changes_state", func(r row) corpus.Changes { return r.Changes }),
		text("effects", func(r row) string { return spellEffects(r.Effects) }),
		text("resources", func(r row) string { return strings.Join(r.Resources, "; ") }),
		text("verdict", func(r row) oracle.Verdict { return r.Verdict }),
		text("severity", func(r row) oracle.Severity { return r.Severity }),
		text("reason", func(r row) string { return r.Reason() }),
		text("outcome", func(r row) corpus.Outcome { return r.Outcome }),
		text("flags", func(r row) string { return render.Join("; ", query.Kinds(r)...) }),
		text("labels", labels),
		text("alarm_id", (*corpus.Row).AlarmID),
		text("set_aside", func(r row) string { return r.TriageNote }),
	})
}

// Write writes rows in a format for programs, or else the document that doc makes of them.
func Write(w io.Writer, rows iter.Seq[*corpus.Row], f render.Format, width int,
	doc func(iter.Seq[*corpus.Row]) *render.Doc) error {
	switch f {
	case render.JSON, render.JSONL:
		return writeJSON(w, rows, f == render.JSON)
	case render.CSV:
		doc = sheet
	}
	return render.Write(w, doc(rows), f, width)
}

// writeJSON writes rows as JSON Lines, or as one array with a row a line.
func writeJSON(w io.Writer, rows iter.Seq[*corpus.Row], asArray bool) error {
	before, after := render.If(asArray, "\n"), render.If(!asArray, "\n")
	fmt.Fprint(w, render.If(asArray, "["))
	for r := range rows {
		text, err := r.MarshalJSON()
		if err != nil {
			return err
		}
		if _, err := fmt.Fprintf(w, "%s%s%s", before, render.CleanJSON(text), after); err != nil {
			return err
		}
		before = render.If(asArray, ",\n")
	}
	fmt.Fprint(w, render.If(asArray, "\n]\n"))
	return nil
}
