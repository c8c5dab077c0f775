package render

import "ampstat/cmd/internal/collect"

// Rewritten returns a copy of d with each text replaced by what change gives for it.
// Verbatim text that is meant to be pasted must go on working, and stays as it is.
func (d *Doc) Rewritten(change func(string) string) *Doc {
	r := rewriter(change)
	out := *d
	out.Title, out.Caveat, out.notes = r(d.Title), r(d.Caveat), collect.Map(d.notes, change)
	out.Blocks = collect.Map(d.Blocks, func(b Block) Block {
		switch b := b.(type) {
		case Heading:
			b.Text = r.prose(b.Text)
			return b
		case Para:
			b.Text = r.prose(b.Text)
			return b
		case Verbatim:
			if !d.Pasteable {
				return Verbatim(collect.Map(b, change))
			}
		case List:
			return List(collect.Map(b, r.item))
		case *Table:
			return r.table(*b)
		}
		return b
	})
	return &out
}

type rewriter func(string) string

func (r rewriter) prose(p Prose) Prose {
	return collect.Map(p, func(s Span) Span { return Span{r(s.Text), s.Count, s.Hint} })
}

func (r rewriter) item(it Item) Item {
	it.Text, it.Lines = r.prose(it.Text), r.cells(it.Lines)
	return it
}

func (r rewriter) cells(cells []Cell) []Cell {
	return collect.Map(cells, func(c Cell) Cell {
		c.text = r(c.text)
		return c
	})
}

func (r rewriter) table(t Table) *Table {
	t.Empty, t.Rows = r(t.Empty), collect.Map(t.Rows, r.cells)
	t.Cols = collect.Map(t.Cols, func(c Col) Col {
		c.Title = r(c.Title)
		return c
	})
	if more := t.More; more != nil {
		t.More = func(yield func([]Cell) bool) {
			more(func(row []Cell) bool { return yield(r.cells(row)) })
		}
	}
	return &t
}
