package render

import (
	"bufio"
	"fmt"
	"slices"
	"strings"

	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/pkg/twwidth"
	"github.com/olekukonko/tablewriter/tw"
)

const gap = "  " // between columns

// A terminal writes blocks as plain text that fits a width.
type terminal struct {
	*bufio.Writer
	width int
	begun bool
}

func writeTerminal(w *bufio.Writer, d *Doc, width int) error {
	// Fix the widths of characters, or the locale would decide how wide a dash is.
	twwidth.SetOptions(twwidth.Options{})
	t := &terminal{Writer: w, width: width}
	if d.Title != "" {
		t.heading(d.Title, "═")
	}
	if d.Caveat != "" {
		t.space()
		t.wrap("", d.Caveat)
	}
	for _, b := range d.Blocks {
		switch b := b.(type) {
		case Heading:
			if b.Sub {
				t.space()
				t.wrap("▸ ", b.Text.String())
			} else {
				t.heading(b.Text.String(), "━")
			}
		case Para:
			t.space()
			t.wrap("", b.Text.String())
		case Verbatim:
			t.space()
			for _, line := range b {
				if d.Pasteable {
					fmt.Fprintln(t, "    "+Clean(line))
				} else {
					t.wrap("    ", line)
				}
			}
		case List:
			t.list(b)
		case *Table:
			if err := t.table(b); err != nil {
				return err
			}
		}
	}
	if len(d.notes) > 0 {
		t.space()
	}
	for mark, note := range d.Notes {
		t.wrap(raised(string(mark))+" ", note)
	}
	return nil
}

// space sets a block apart from the one before.
func (t *terminal) space() {
	if t.begun {
		fmt.Fprintln(t)
	}
	t.begun = true
}

func (t *terminal) heading(text, rule string) {
	t.space()
	t.wrap("", text)
	fmt.Fprintln(t, strings.Repeat(rule, min(widthOf(Clean(text)), t.width)))
}

// wrap writes wrapped text with its later lines indented past lead.
func (t *terminal) wrap(lead, text string) {
	indent := widthOf(lead)
	for _, line := range Wrap(Clean(text), t.width-indent) {
		fmt.Fprintln(t, lead+line)
		lead = strings.Repeat(" ", indent)
	}
}

func (t *terminal) list(items List) {
	const margin = "    "
	labels := 0 // the width of their column
	for _, item := range items {
		for _, c := range item.Lines {
			if c.label != "" {
				labels = max(labels, len(c.label)+len(gap))
			}
		}
	}
	for i, item := range items {
		if i == 0 || labels > 0 {
			t.space()
		}
		t.wrap("• ", item.Text.String())
		for _, c := range item.Lines {
			label := c.label
			for _, line := range c.lines(t.width-len(margin)-labels, false, 0) {
				fmt.Fprintf(t, "%s%-*s%s\n", margin, labels, label, line)
				label = ""
			}
		}
	}
}

func (t *terminal) table(table *Table) error {
	empty := table.Empty
	for page := range table.pages {
		empty = ""
		cols, banners := fold(table.Cols, page)
		for _, part := range fit(cols, page, t.width) {
			if err := t.draw(part, banners); err != nil {
				return err
			}
		}
	}
	if empty != "" {
		t.space()
		t.wrap("", empty)
	}
	return nil
}

// fold takes the Banner and Under columns out of rows, and returns the banners by row.
func fold(cols []Col, rows [][]Cell) ([]Col, map[int]Cell) {
	if last := len(cols) - 1; cols[last].Under {
		for i, row := range rows {
			if row[last].text != "" {
				row[last-1].under = &row[last]
			}
			rows[i] = row[:last]
		}
		title := cols[last-1].Title + " ↳ " + cols[last].Title
		cols = slices.Clone(cols[:last])
		cols[last-1].Title = title
	}
	if !cols[0].Banner {
		return cols, nil
	}
	banners, above := map[int]Cell{}, ""
	for i, row := range rows {
		if row[0].text != above {
			banners[i] = row[0]
		}
		above, rows[i] = row[0].text, row[1:]
	}
	return cols[1:], banners
}

// draw writes one part of a table, with each banner on a line above its row.
func (t *terminal) draw(cols []column, banners map[int]Cell) error {
	var buf strings.Builder
	var aligns tw.Alignment
	var titles []string
	for _, c := range cols {
		align := tw.AlignLeft
		if c.numeric {
			align = tw.AlignRight
		}
		aligns = append(aligns, align)
		pad := strings.Repeat(" ", c.gutter)
		titles = append(titles, strings.Join(Wrap(Clean(c.Title), c.width-c.gutter), pad+"\n")+pad)
	}
	table := tablewriter.NewTable(&buf,
		tablewriter.WithHeaderAutoFormat(tw.Off),
		tablewriter.WithHeaderAutoWrap(tw.WrapNone),
		tablewriter.WithRowAutoWrap(tw.WrapNone),
		tablewriter.WithTrimSpace(tw.Off),
		tablewriter.WithTrimLine(tw.Off),
		tablewriter.WithAlignment(aligns),
		tablewriter.WithPadding(tw.PaddingNone),
		tablewriter.WithRendition(tw.Rendition{
			Borders: tw.BorderNone,
			Symbols: tw.NewSymbolCustom("open").WithRow("─").WithColumn(gap).WithCenter(gap),
		}))
	table.Header(titles)
	bannerAt, height := map[int]Cell{}, 0 // by the line below the header's rule
	for i := range cols[0].cells {
		if banner, ok := banners[i]; ok {
			bannerAt[height] = banner
		}
		row, tallest := make([]string, len(cols)), 1
		for j, c := range cols {
			lines := c.cells[i].lines(c.width, c.stacked, c.gutter)
			row[j], tallest = strings.Join(lines, "\n"), max(tallest, len(lines))
		}
		height += tallest
		if err := table.Append(row); err != nil {
			return err
		}
	}
	if err := table.Render(); err != nil {
		return err
	}
	t.space()
	lines := slices.Collect(strings.Lines(buf.String()))
	for i, line := range lines {
		if banner, ok := bannerAt[i-(len(lines)-height)]; ok {
			fmt.Fprintln(t, "▸", banner.lines(t.width-2, false, 0)[0])
		}
		if _, err := fmt.Fprintln(t, strings.TrimRight(line, " \n")); err != nil {
			return err
		}
	}
	return nil
}

// lines lays c out in at most width columns. A stacked interval stands under its value.
// A number leaves a gutter for marks, so that it lines up with those that have more.
func (c Cell) lines(width int, stacked bool, gutter int) []string {
	refs := raised(c.refs())
	pad := strings.Repeat(" ", max(gutter-len(c.refs()), 0))
	switch under := c.under; {
	case under != nil:
		c.under = nil
		return append(c.lines(width, stacked, gutter), "↳ "+under.lines(width-2, false, 0)[0])
	case c.kind == code:
		// No terminal is this wide, and a command can be very long.
		return []string{clip(Clean(c.text[:min(len(c.text), 1<<12)]), width-widthOf(refs)) + refs}
	case c.kind == path:
		return []string{clipStart(Clean(c.text), width-widthOf(refs)) + refs}
	case c.kind == prose:
		return Wrap(Clean(c.text)+refs, width)
	case stacked && c.span != "":
		return []string{c.text + refs + pad, c.span + strings.Repeat(" ", gutter)}
	}
	return []string{c.String() + refs + pad}
}

// raised spells marks in superscript, as far as Unicode has the letters.
func raised(marks string) string {
	letters := []rune("ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖ")
	return strings.Map(func(r rune) rune {
		if i := int(r - 'a'); i >= 0 && i < len(letters) {
			return letters[i]
		}
		return r
	}, marks)
}
