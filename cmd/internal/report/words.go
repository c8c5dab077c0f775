package report

import (
	"ampstat/cmd/internal/render"
)

// some spells a count of things, and none as "".
func some(n int, thing string) string {
	if n == 0 {
		return ""
	}
	return render.Plural(n, thing)
}

// list joins the parts that are not empty.
func list(parts ...string) string { return render.Join(", ", parts...) }

func suffixed(s, suffix string) string {
	if s == "" {
		return ""
	}
	return s + suffix
}

// someOf lists names, and says how many more there are of all.
func someOf(names []string, all int) string {
	if rest := all - len(names); rest > 0 {
		names = append(names, render.Count(rest)+" more")
	}
	return list(names...)
}
