package render

import (
	"bufio"
	"fmt"
	"strings"
	"unicode/utf8"

	"ampstat/cmd/internal/collect"
)

// latexPreamble needs only packages that every TeX installation has.
const latexPreamble = `\documentclass{article}
\usepackage[T1]{fontenc}
\usepackage[margin=15mm]{geometry}
\usepackage{array,longtable}
\setlength{\parindent}{0pt}
\setlength{\parskip}{1ex}
\setlength{\tabcolsep}{3pt}
\raggedright
\begin{document}
`

const (
	latexColumns = 125  // about so many characters of a table fit across the page
	latexLongest = 1000 // TeX can't break a cell across pages, and reads a line into a fixed buffer
)

func writeLaTeX(w *bufio.Writer, d *Doc) error {
	fmt.Fprint(w, latexPreamble)
	if d.Title != "" {
		fmt.Fprintf(w, "\\section*{%s}\n", latexText(d.Title))
	}
	if d.Caveat != "" {
		fmt.Fprintf(w, "\\textbf{%s}\n\n", latexText(d.Caveat))
	}
	for _, b := range d.Blocks {
		switch b := b.(type) {
		case Heading:
			fmt.Fprintf(w, "\\%ssubsection*{%s}\n", If(b.Sub, "sub"), latexText(b.Text.String()))
		case Para:
			fmt.Fprintf(w, "%s\n\n", latexText(b.Text.String()))
		case Verbatim:
			for _, line := range b {
				fmt.Fprintf(w, "{\\parskip=0pt %s\\par}\n", Code(line).latex(false))
			}
		case List:
			fmt.Fprintln(w, `\begin{itemize}`)
			for _, item := range b {
				fmt.Fprintf(w, "\\item{} %s\n", latexText(item.Text.String()))
				for _, c := range item.Lines {
					fmt.Fprintf(w, "\\par{\\footnotesize %s}\n", c.latex(false))
				}
			}
			fmt.Fprintln(w, `\end{itemize}`)
		case *Table:
			empty := b.Empty
			for page := range b.pages {
				empty = ""
				for _, part := range fit(b.Cols, page, latexColumns) {
					latexTable(w, part)
				}
			}
			fmt.Fprintf(w, "%s\n\n", latexText(empty))
		}
	}
	for mark, note := range d.Notes {
		fmt.Fprintf(w, "{\\footnotesize\\textsuperscript{%s} %s\\par}\n", mark, latexText(note))
	}
	_, err := fmt.Fprintln(w, `\end{document}`)
	return err
}

func latexTable(w *bufio.Writer, cols []column) {
	var spec string
	var titles []string
	for _, c := range cols {
		if c.numeric {
			spec += "r"
		} else {
			share := float64(c.width+1) / latexColumns
			spec += fmt.Sprintf(`>{\raggedright\arraybackslash}p{%.3f\linewidth}`, share)
		}
		titles = append(titles, latexText(c.Title))
	}
	fmt.Fprintf(w, "{\\footnotesize\\begin{longtable}[l]{%s}\n\\hline\n%s \\\\\n\\hline\n\\endhead\n",
		spec, strings.Join(titles, " & "))
	for i := range cols[0].cells {
		row := collect.Map(cols, func(c column) string { return c.cells[i].latex(c.stacked) })
		fmt.Fprintf(w, "%s \\\\\n", strings.Join(row, " & "))
	}
	fmt.Fprint(w, "\\hline\n\\end{longtable}}\n")
}

func (c Cell) latex(stacked bool) string {
	refs := If(len(c.marks) > 0, `\textsuperscript{`+c.refs()+`}`)
	switch {
	case c.kind == code || c.kind == path:
		return `\texttt{` + latexText(c.text) + `}` + refs
	case stacked && c.span != "":
		return `\begin{tabular}[t]{@{}r@{}}` + latexText(c.text) + refs + `\\` +
			latexText(c.span) + `\end{tabular}`
	}
	return latexText(c.String()) + refs
}

// latexSpelling spells the characters that TeX treats specially. Brackets and
// stars are braced because after a line break they would be its arguments.
var latexSpelling = map[rune]string{
	'\\': `\textbackslash{}`, '{': `\{`, '}': `\}`, '$': `\$`, '&': `\&`, '#': `\#`, '%': `\%`,
	'_': `\_`,
	'^': `\textasciicircum{}`, '~': `\textasciitilde{}`, '<': `\textless{}`,
	'>': `\textgreater{}`, '|': `\textbar{}`, '"': `\textquotedbl{}`, '`': `\textasciigrave{}`,
	'[': `{[}`, ']': `{]}`, '*': `{*}`, '-': `-{}`, '/': `/\allowbreak{}`,
	'–': `--`, '—': `---`, '…': `\ldots{}`, '×': `$\times$`, '±': `$\pm$`,
	'≤': `$\le$`, '≥': `$\ge$`, '−': `$-$`, '→': `$\to$`, 'κ': `$\kappa$`,
	'·': `$\cdot$`, '‘': "`", '’': `'`, '“': "``", '”': `''`,
}

func latexText(s string) string {
	var b strings.Builder
	for i, r := range Clean(s) {
		spelling, special := latexSpelling[r]
		switch {
		case i > latexLongest:
			return b.String() + latexSpelling['…']
		case special:
			b.WriteString(spelling)
		case r < utf8.RuneSelf || 'À' <= r && r <= 'ÿ':
			b.WriteRune(r)
		default: // pdflatex stops at a character that its fonts lack
			fmt.Fprintf(&b, "{[}U+%04X{]}", r)
		}
	}
	return b.String()
}
