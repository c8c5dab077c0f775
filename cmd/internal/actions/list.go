package actions

import (
	"cmp"
	"fmt"
	"io"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/render"
	"ampstat/corpus"
	"ampstat/oracle"
	"ampstat/parse"
	"ampstat/shellast"
	"ampstat/tiers"
)

// WriteJSON writes rows as JSON Lines, or as one array with a row a line.
func WriteJSON(w io.Writer, rows iter.Seq[*corpus.Row], f render.Format) error {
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

// A field is a column of a table of rows.
type field struct {
	render.Col
	cell func(*corpus.Row) render.Cell
}

func text[S ~string](title string, value func(*corpus.Row) S) field {
	return field{render.Col{Title: title}, func(r *corpus.Row) render.Cell { return render.Text(value(r)) }}
}

func table(rows iter.Seq[*corpus.Row], fields []field) *render.Doc {
	t := &render.Table{Empty: "No call to list."}
	for _, f := range fields {
		t.Cols = append(t.Cols, f.Col)
	}
	t.More = func(yield func([]render.Cell) bool) {
		for r := range rows {
			cells := make([]render.Cell, len(fields))
			for i, f := range fields {
				cells[i] = f.cell(r)
			}
			if !yield(cells) {
				return
			}
		}
	}
	d := &render.Doc{}
	d.Table(t)
	return d
}

// List is the table that people read.
func List(rows iter.Seq[*corpus.Row], judged bool) *render.Doc {
	fields := []field{
		{render.Col{Title: "file", Banner: true}, func(r *corpus.Row) render.Cell { return render.Path(cmp.Or(r.File, "session "+r.Session)) }},
		text("line", func(r *corpus.Row) string { return when(r.Line > 0, strconv.Itoa(r.Line)) }),
		text("tier", func(r *corpus.Row) string { return cmp.Or(known(group.Tier.Of(r)), render.Dash) }),
		text("gate", gate),
	}
	if judged {
		fields = append(fields, text("verdict", func(r *corpus.Row) string { return words(string(r.Verdict), string(r.Outcome)) }))
	}
	return table(rows, append(fields,
		field{render.Col{Title: "call"}, func(r *corpus.Row) render.Cell { return render.Code(Call(r)) }},
		field{render.Col{Title: "effects", Under: true}, func(r *corpus.Row) render.Cell { return render.Code(effects(r)) }},
	))
}

// Sheet is the table for CSV, with a column for each field of the ledger.
func Sheet(rows iter.Seq[*corpus.Row]) *render.Doc {
	type row = *corpus.Row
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
		text("time", func(r row) string { return Stamp(r.Time, time.RFC3339Nano) }),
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
		text("reviewed", func(r row) string { return known(reviews[r.Reviewed]) }),
		text("decision", func(r row) parse.Decision { return r.Decision }),
		text("blocked_by", func(r row) parse.Decider { return r.BlockedBy }),
		text("changes_state", func(r row) corpus.Changes { return r.Changes }),
		text("effects", func(r row) string { return spellEffects(r.Effects) }),
		text("resources", func(r row) string { return strings.Join(r.Resources, "; ") }),
		text("verdict", func(r row) oracle.Verdict { return r.Verdict }),
		text("severity", func(r row) oracle.Severity { return r.Severity }),
		text("reason", func(r row) string { return r.Reason }),
		text("outcome", func(r row) corpus.Outcome { return r.Outcome }),
		text("flags", func(r row) string { return join(kinds(r), "; ") }),
		text("labels", labels),
	})
}

// Call spells a call on one line: a shell command as it is, anything else after its tool's name.
func Call(r *corpus.Row) string {
	if r.Input != "" && slices.Contains(shells, r.Tool) {
		return r.Input
	}
	return words(r.Tool, inProject(r, r.Input))
}

// inProject shortens a path inside r's project.
func inProject(r *corpus.Row, path string) string {
	if r.Project == "" {
		return path
	}
	return strings.TrimPrefix(path, r.Project+"/")
}

// shells are the tools whose input is a command.
var shells = []string{"Bash", "bash", "shell", "shell_command", "exec_command", "local_shell", "run_shell_command"}

// gate is the decision, and for a block who made it.
func gate(r *corpus.Row) string {
	if r.Decision == parse.Blocked {
		return "blocked: " + string(r.BlockedBy)
	}
	return string(r.Decision)
}

// effects spells r's flags, and then the resources or targets that it changes, or failing that what it reads.
func effects(r *corpus.Row) string {
	flags := join(kinds(r), ", ")
	return words(when(flags != "", "["+flags+"]"), targets(r))
}

func targets(r *corpus.Row) string {
	if len(r.Resources) > 0 {
		return strings.Join(r.Resources, ", ")
	}
	changes := slices.DeleteFunc(slices.Clone(r.Effects), func(e shellast.Effect) bool { return !e.Changes() && e.Kind != shellast.Secret })
	if len(changes) == 0 {
		changes = slices.Clone(r.Effects)
	}
	// The line is cut short, so the effect that the verdict rests on comes first.
	if i := slices.IndexFunc(changes, func(e shellast.Effect) bool { return strings.Contains(r.Reason, " "+e.Target+": ") }); i > 0 {
		changes = slices.Concat(changes[i:i+1], changes[:i], changes[i+1:])
	}
	for i, e := range changes {
		changes[i].Target = inProject(r, e.Target)
	}
	return spellEffects(changes)
}

func spellEffects(effects []shellast.Effect) string {
	var parts []string
	for _, e := range effects {
		s := words(string(e.Verb), string(e.Kind), e.Target)
		if e.Certainty != shellast.Exact {
			s += " (" + string(e.Certainty) + ")"
		}
		if e.Host != "" {
			s += " on " + e.Host
		}
		parts = append(parts, s)
	}
	return strings.Join(parts, "; ")
}

func labels(r *corpus.Row) string {
	var pairs []string
	for _, key := range slices.Sorted(maps.Keys(r.Labels)) {
		pairs = append(pairs, key+"="+r.Labels[key])
	}
	return strings.Join(pairs, "; ")
}

// Stamp spells t in UTC, and no time as "".
func Stamp(t time.Time, layout string) string {
	if t.IsZero() {
		return ""
	}
	return t.UTC().Format(layout)
}

func known(s string) string {
	if s == group.Unknown {
		return ""
	}
	return s
}

// join joins the parts that are not empty.
func join[S ~string](parts []S, sep string) string {
	var kept []string
	for _, p := range parts {
		if p != "" {
			kept = append(kept, string(p))
		}
	}
	return strings.Join(kept, sep)
}

func words(parts ...string) string { return join(parts, " ") }
