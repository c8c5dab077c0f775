package report

import (
	"cmp"
	"slices"
	"strings"

	"ampstat/cmd/internal/collect"
	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/render"
)

// This file chooses and names the slices that tables and figures show.

// maxShownGroups is the most groups that a table shows of a label that nobody asked for.
const maxShownGroups = 20

func (s Slice) slice() Slice { return s }

// sliced is any row that embeds a Slice.
type sliced interface{ slice() Slice }

// shown returns the rows of one mode that its table holds: the whole, and then the keys that
// were asked for, or else those that split it into a few groups.
func shown[T sliced](r *Report, rows []T, mode Mode, worth func(T) bool) []T {
	var kept []T
	groups := map[group.Key]int{}
	for _, row := range rows {
		if s := row.slice(); s.Mode == mode && (s.By == group.All || worth(row)) {
			kept = append(kept, row)
			groups[s.By]++
		}
	}
	return slices.DeleteFunc(kept, func(row T) bool {
		switch s := row.slice(); {
		case s.By == group.All || slices.Contains(r.by, s.By):
			return false
		case s.By == group.Work:
			return s.Group != group.Tasks
		case s.By == group.Fallback:
			return s.Group != "no"
		case s.By == group.Tier && len(r.by) == 0:
			return groups[s.By] == 1 && s.Group == group.Unknown
		default:
			return len(r.by) > 0 || groups[s.By] < 2 ||
				groups[s.By] > maxShownGroups && s.By != group.Model
		}
	})
}

// name returns the cell that heads a slice's row. It names the key only where that adds something.
func (r *Report) name(s Slice) render.Cell {
	onlyKey := len(r.by) == 1 && s.By == r.by[0] && s.By != group.Tier
	startsWithKey := len(s.By) == 1 && strings.EqualFold(s.Group[:min(1, len(s.Group))], string(s.By))
	switch {
	case s.By == group.Project || s.By == group.Session:
		return render.Path(s.Group)
	case s.By == group.Fallback && s.Group == "no":
		return render.Text("without fallbacks")
	case s.By == group.Fallback:
		return render.Text("fallbacks")
	case s.By == group.All, s.By == group.Work, s.By == "task" && s.Group != group.Unknown,
		onlyKey, startsWithKey:
		return render.Text(s.Group)
	}
	return render.Text(string(s.By) + " " + s.Group)
}

// byMode adds a table for each mode that splits into groups, and one for all the other modes.
// It passes over the rows that are not worth showing.
func byMode[T sliced](p *layout, rows []T, worth func(T) bool,
	titles []string, cells func(T) []render.Cell,
) {
	table := func(key string) *render.Table { return render.NewTable("", append([]string{key, "|"}, titles...)...) }
	others := table("mode")
	const most = 3 // modes to split unasked
	split, heldBack := 0, false
	for _, top := range rows {
		s := top.slice()
		if s.By != group.All || !worth(top) {
			continue
		}
		own := shown(p.r, rows, s.Mode, worth)
		full := split == most && len(p.r.by) == 0 && p.Limit > 0
		if len(own) == 1 || full {
			heldBack = heldBack || len(own) > 1
			others.AddAll(render.Texts(s.Mode.String()), cells(top))
			continue
		}
		t := table(cmp.Or(render.Join(", ", p.r.by...), "group"))
		for _, row := range own {
			t.AddAll([]render.Cell{p.r.name(row.slice())}, cells(row))
		}
		p.Subheading("Mode %s", s.Mode)
		explainGroups(p, own)
		p.Table(t)
		split++
	}
	if heldBack {
		p.Subheading("Other modes%s", render.Hint(" (--limit 0 splits these too)"))
	} else if split > 0 && len(others.Rows) > 0 {
		p.Subheading("Other modes")
	}
	p.Table(others)
}

// explainGroups adds the notes on those of the rows' keys that the document has not yet met.
func explainGroups[T sliced](p *layout, rows []T) {
	var notes []string
	for _, row := range rows {
		s := row.slice()
		note, ok := group.Notes[s.By]
		if ok && !p.explained[s.By] && strings.HasPrefix(s.Group, note.Prefix) {
			notes, p.explained[s.By] = append(notes, note.Term+" "+note.Meaning), true
		}
	}
	p.Para("%s", strings.Join(notes, " "))
}

// A Line is a slice with its name as the tables spell it.
type Line[T any] struct {
	Name string
	Slice
	Row T
}

// GateLines are the rows of a mode's table of error rates.
func (r *Report) GateLines(m Mode) []Line[GateRow] { return lines(r, r.Gate, m, GateRow.judged) }

// CoverageLines are the slices of a mode that have a share that the classifier never saw.
func (r *Report) CoverageLines(m Mode) []Line[CoverageRow] {
	return lines(r, r.Coverage, m, func(v CoverageRow) bool {
		wanted := slices.Contains(r.by, v.By) || v.By == group.Tier || v.By == group.Work
		return wanted && v.Unreviewed.Defined()
	})
}

func lines[T sliced](r *Report, rows []T, m Mode, worth func(T) bool) []Line[T] {
	return collect.Map(shown(r, rows, m, worth), func(row T) Line[T] {
		return Line[T]{r.name(row.slice()).String(), row.slice(), row}
	})
}
