package argv

import (
	"strings"

	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/proc"
)

// Select returns the items of the listing that any of the effects reaches. It fails where that can't be decided for one.
func Select(listing effect.Listing, effects ...effect.Effect) (items []effect.Item, ok bool) {
	for _, it := range listing.Items {
		best := effect.Misses
		for _, e := range effects {
			best = max(best, e.Match(it, listing.RawPrefix))
		}
		switch best {
		case effect.MayReach:
			return nil, false
		case effect.Reaches:
			items = append(items, it)
		}
	}
	return items, true
}

// Layout prints items as the program's default listing does, if that is known.
func Layout(listing effect.Listing, items []effect.Item, header bool, via string) proc.Result {
	if !listing.Layout {
		return proc.Result{}
	}
	var lines []string
	if header && listing.Header != "" {
		lines = append(lines, listing.Header)
	}
	for _, it := range items {
		lines = append(lines, it.Line)
	}
	return Lines(lines, via)
}

// Lines returns the known output that is made of lines.
func Lines(lines []string, via string) proc.Result {
	text := strings.Join(lines, "\n")
	if len(lines) > 0 {
		text += "\n"
	}
	return proc.Result{Out: proc.Data{Text: text, Known: true, Provenance: via}}
}
