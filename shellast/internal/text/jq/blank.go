package jq

import (
	"regexp"
	"slices"
	"strings"
)

// stores matches `.field = value` and `field: value`, where the value is a variable or the time,
// and all of the right side.
var stores = regexp.MustCompile(`(?:\.(\w+)\s*=|[{,]\s*"?(\w+)"?\s*:)\s*(` + storedValue +
	`)\s*(?:[|)},]|else\b|elif\b|end\b|$)`)

const storedValue = `\$(\w+)|now|\(now(?:\s*\|\s*(?:todate|todateiso8601|floor|tostring|strftime\("[^"\\]*"\)))*\)`

// wholeObjectFilters are filters that can look at a field without its name.
var wholeObjectFilters = []string{"..", "entries", "tostring", "tojson", "paths", "walk", "unique", "sort", "@", "\\("}

// Blanked puts the string blank in the place of the time and of the unknown variables, where a
// filter only stores them in a field that it never looks at. It returns false if it may use an
// unknown variable otherwise.
func Blanked(filter string, unknown []string, blank string) (text string, changed, ok bool) {
	if len(filter) > maxFilter || len(unknown) == 0 && !strings.Contains(filter, "now") {
		return filter, false, true
	}
	text = filter
	for _, m := range slices.Backward(stores.FindAllStringSubmatchIndex(filter, -1)) {
		field := string(stores.ExpandString(nil, "$1$2", filter, m))
		variable := string(stores.ExpandString(nil, "$4", filter, m))
		if (variable == "" || slices.Contains(unknown, variable)) &&
			!strings.Contains(filter[:m[0]]+filter[m[7]:], "."+field) {
			text = text[:m[6]] + `"` + blank + `"` + text[m[7]:]
		}
	}
	has := func(part string) bool { return strings.Contains(text, part) }
	if text != filter && slices.ContainsFunc(wholeObjectFilters, has) {
		return filter, false, false
	}
	// An unknown variable that is left is not defined, so the filter won't compile.
	return text, text != filter, len(unknown) == 0 || !has("$ARGS")
}
