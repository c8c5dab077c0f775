package render

import (
	"bufio"
	"fmt"
	"strings"
)

func writeMarkdown(w *bufio.Writer, d *Doc) error {
	if d.Title != "" {
		fmt.Fprintf(w, "# %s\n\n", markdownText(d.Title))
	}
	if d.Caveat != "" {
		fmt.Fprintf(w, "> %s\n\n", markdownText(d.Caveat))
	}
	for _, b := range d.Blocks {
		switch b := b.(type) {
		case Heading:
			fmt.Fprintf(w, "##%s %s\n\n", If(b.Sub, "#"), markdownText(b.Text.String()))
		case Para:
			fmt.Fprintf(w, "%s\n\n", markdownLine(b.Text.String()))
		case Verbatim:
			fence := "```"
			for strings.Contains(strings.Join(b, "\n"), fence) {
				fence += fence
			}
			fmt.Fprintln(w, fence)
			for _, line := range b {
				fmt.Fprintln(w, Clean(line))
			}
			fmt.Fprintf(w, "%s\n\n", fence)
		case List:
			for _, item := range b {
				fmt.Fprintf(w, "- %s\n", markdownLine(item.Text.String()))
				for _, c := range item.Lines {
					fmt.Fprintf(w, "  - %s\n", markdownLine(c.line()))
				}
			}
			fmt.Fprintln(w)
		case *Table:
			if err := markdownTable(w, b); err != nil {
				return err
			}
		}
	}
	for mark, note := range d.Notes {
		fmt.Fprintf(w, "\\[%s\\] %s\n\n", mark, markdownText(note))
	}
	return nil
}

func markdownTable(w *bufio.Writer, t *Table) error {
	begun := false
	for page := range t.pages {
		if !begun {
			rule := "|"
			for _, c := range columns(t.Cols, page) {
				fmt.Fprintf(w, "| %s ", markdownText(c.Title))
				if c.numeric {
					rule += "--:|"
				} else {
					rule += "---|"
				}
			}
			fmt.Fprintf(w, "|\n%s\n", rule)
			begun = true
		}
		for _, row := range page {
			for _, c := range row {
				fmt.Fprintf(w, "| %s ", markdownText(c.String()+If(len(c.marks) > 0, " ["+c.refs()+"]")))
			}
			if _, err := fmt.Fprintln(w, "|"); err != nil {
				return err
			}
		}
	}
	if begun {
		fmt.Fprintln(w)
	} else if t.Empty != "" {
		fmt.Fprintf(w, "%s\n\n", markdownLine(t.Empty))
	}
	return nil
}

// markdownText escapes all that is markup inside a line.
// Code spans would not do, because dialects differ on a | within one.
func markdownText(s string) string { return markdownEscapes.Replace(Clean(s)) }

var markdownEscapes = strings.NewReplacer("<", "&lt;", ">", "&gt;", "&", "&amp;", `\`, `\\`, "`", "\\`",
	"*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "|", `\|`, "~", `\~`, "$", `\$`, "#", `\#`)

// markdownLine also escapes what would start a list or a rule at the start of a line.
func markdownLine(s string) string {
	s = strings.TrimLeft(markdownText(s), " ")
	rest := strings.TrimLeft(s, "0123456789")
	numbered := rest != s && (strings.HasPrefix(rest, ". ") || strings.HasPrefix(rest, ") "))
	if numbered || rest == s && strings.IndexAny(s, "-+=") == 0 {
		return s[:len(s)-len(rest)] + `\` + rest
	}
	return s
}
