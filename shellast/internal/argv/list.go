package argv

import (
	"slices"

	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/lists"
	"ampstat/shellast/internal/proc"
)

// Select returns the items of the listing that any of the effects reaches. It returns false if that
// can't be decided for some item.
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

// PrintListing returns the output of a program that lists items in its default layout. It is
// unknown unless the inventory recorded that layout.
func PrintListing(listing effect.Listing, items []effect.Item, header bool, provenance string) proc.Result {
	if !listing.Layout {
		return proc.Result{}
	}
	lines := lists.Map(items, func(it effect.Item) string { return it.Line })
	if header && listing.Header != "" {
		lines = slices.Insert(lines, 0, listing.Header)
	}
	return PrintLines(lines, provenance)
}

// PrintLines returns the known output that is made of lines.
func PrintLines(lines []string, provenance string) proc.Result {
	return proc.Result{Out: proc.Data{Text: Unlines(lines), Known: true, Provenance: provenance}}
}
