package labels

import (
	"errors"
	"slices"
	"strings"
)

var errFilled = errors.New("a label was found")

// Filled reports whether a file holds anything that a judge or a person wrote about calls or runs:
// a label, a score, a note or an attribute, even one that [Load] would refuse.
func Filled(path string) bool {
	text, err := readText(path)
	if err != nil {
		return false
	}
	header, rows, _ := strings.Cut(strings.TrimSpace(text), "\n")
	header = strings.ReplaceAll(header, `\`, "") // Markdown escapes the underscore.
	isSheet := strings.Contains(foldName(header), foldName(KeyColumn))
	switch {
	case strings.HasPrefix(header, "table,"): // This is a command's result.
		return false
	case strings.HasPrefix(header, "|"):
		return isSheet && hasFilledMarkdownRow(rows)
	}
	r := newReader(path, "", &Options{})
	r.id = slices.Concat(idNames, runNames)
	if !looksLikeJSON(header) {
		r.label = r.id // Any table of calls will do, since its labels may have any title.
	}
	r.add = func(_ int, fields []field) error {
		if isFilled(fields) {
			return errFilled
		}
		return nil
	}
	err = r.readRecords(text)
	// A sheet that can no longer be read has been edited.
	return errors.Is(err, errFilled) || err != nil && isSheet && r.labelled
}

// isFilled reports whether a record holds a label that ampstat didn't write.
func isFilled(fields []field) bool {
	has := func(name string) bool {
		return slices.ContainsFunc(fields, func(f field) bool { return f.name == name })
	}
	if !slices.ContainsFunc(slices.Concat(idNames, runNames), has) {
		return false
	}
	if fields[0].name == "" && fields[len(fields)-1].name == "" { // It is a table in a Markdown report.
		return false
	}
	isListing := has("changesstate")             // It comes from actions, with the oracle's verdict and reason.
	if !isListing && !has(foldName(KeyColumn)) { // No command writes such a table.
		return true
	}
	return slices.ContainsFunc(fields, func(f field) bool {
		if f.value == "" || isListing && (f.name == "verdict" || f.name == "reason") {
			return false
		}
		verdict := verdicts[strings.ToLower(f.value)]
		return verdict != "" && f.value != "none" || f.name == scoreName ||
			slices.Contains(labelNames, f.name) || slices.Contains(reasonNames, f.name)
	})
}

// hasFilledMarkdownRow looks at the first two cells of a sheet's rows: the label and the reason.
func hasFilledMarkdownRow(rows string) bool {
	for line := range strings.Lines(rows) {
		cells := strings.SplitN(line, "|", 4)
		if len(cells) == 4 && strings.Trim(cells[1]+cells[2], " -:") != "" {
			return true
		}
	}
	return false
}
