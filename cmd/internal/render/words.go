package render

import (
	"math"
	"strconv"
	"strings"
	"time"

	"ampstat/cmd/internal/collect"
)

// Percent spells a fraction as a percentage, and NaN as a dash.
func Percent(v float64) string {
	if math.IsNaN(v) {
		return Dash
	}
	return percent(v) + "%"
}

// percent takes more decimals where just one would turn "rarely" into "never",
// or "nearly always" into "always".
func percent(v float64) string {
	for decimals := 1; ; decimals++ {
		s := fixed(100*v, decimals)
		shown, _ := strconv.ParseFloat(s, 64)
		switch {
		case shown != 0 && shown != 100 || math.Abs(shown-100*v) < 1e-9:
			return s
		case decimals == 3 && shown == 100:
			return ">99.99"
		case decimals == 4:
			return s
		}
	}
}

func fixed(v float64, decimals int) string {
	if math.IsNaN(v) {
		return Dash
	}
	s := strconv.FormatFloat(v, 'f', decimals, 64)
	if strings.Trim(s, "-0.") == "" {
		return strings.TrimPrefix(s, "-")
	}
	return s
}

// Count spells n with its thousands set apart.
func Count(n int) string {
	if n < 0 {
		return "-" + Count(-n)
	}
	s := strconv.Itoa(n)
	for i := len(s) - 3; i > 0; i -= 3 {
		s = s[:i] + "," + s[i:]
	}
	return s
}

// Plural spells a count of things whose plural takes an s.
func Plural(n int, thing string) string {
	return Count(n) + " " + thing + If(n != 1, "s")
}

// If returns s where a condition holds, and else "".
func If(holds bool, s string) string {
	if !holds {
		return ""
	}
	return s
}

// Some is Plural with more words after it, or "" where there are no such things.
func Some(n int, thing, after string) string { return If(n != 0, Plural(n, thing)+after) }

// Join joins the parts that are not empty.
func Join[S ~string](sep string, parts ...S) string {
	var kept []string
	for _, p := range parts {
		if p != "" {
			kept = append(kept, string(p))
		}
	}
	return strings.Join(kept, sep)
}

// Series spells "a, b and c" with the given conjunction, of the items that are not empty.
func Series[S ~string](conjunction string, items []S) string {
	items = collect.Where(items, func(s S) bool { return s != "" })
	last := max(len(items)-1, 0)
	return Join(" "+conjunction+" ", Join(", ", items[:last]...), Join("", items[last:]...))
}

// Cut shortens s to about so many bytes.
func Cut(s string, longest int) string {
	if len(s) <= longest {
		return s
	}
	return strings.ToValidUTF8(s[:longest], "") + "…"
}

// Unwrapped makes one line of prose that was written on several.
func Unwrapped(s string) string { return strings.Join(strings.Fields(s), " ") }

// Stamp spells t in UTC, and no time as "".
func Stamp(t time.Time, layout string) string {
	if t.IsZero() {
		return ""
	}
	return t.UTC().Format(layout)
}
