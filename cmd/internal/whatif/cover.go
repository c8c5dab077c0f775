package whatif

import (
	"slices"

	"ampstat/parse"
)

// These are the prices by which rules are chosen. Their unit is one prompt on a harmless call.
const (
	rulePrice   = 10 // for each rule, so that a general one beats several narrow ones
	denialPrice = 3  // a denied harmless call can't go on at all
)

// An option is a candidate rule in one list, with what it does in the logs.
type option struct {
	rule   string
	list   List
	closes []int // indexes of misses
	costs  []Cost
	// ineffective marks an ask rule that some miss would take to the classifier and not to the user.
	ineffective bool
	calls       int // that it interrupts and that are not known to be unsafe
}

func (o *option) price() int {
	if o.list == DenyList {
		return rulePrice + denialPrice*o.calls
	}
	return rulePrice + o.calls
}

// costIn returns what o does in a mode, and adds an entry for that mode if there is none.
func (o *option) costIn(mode *parse.Mode) *Cost {
	i, found := slices.BinarySearchFunc(o.costs, mode,
		func(c Cost, m *parse.Mode) int { return compareModes(c.Mode, m) })
	if !found {
		o.costs = slices.Insert(o.costs, i, Cost{Mode: mode})
	}
	return &o.costs[i]
}

// cover picks options greedily, by misses closed for the price, then drops those that later ones
// made needless. Of equals it takes the first.
func cover(options []*option, misses, maxCost int) []*option {
	closed := make([]bool, misses)
	var chosen []*option
	for {
		var best *option
		bestGain := 0
		for _, o := range options {
			gain := 0
			for _, i := range o.closes {
				gain += oneIf(!closed[i])
			}
			if gain > 0 && o.calls <= maxCost*gain && (best == nil || gain*best.price() > bestGain*o.price()) {
				best, bestGain = o, gain
			}
		}
		if best == nil {
			break
		}
		for _, i := range best.closes {
			closed[i] = true
		}
		chosen = append(chosen, best)
	}
	return dropNeedless(chosen)
}

// mergeRules replaces chosen rules by one that closes all their misses for no higher price. The
// greedy cover passes it over where a cheap ask rule closes most misses, and a deny rule is then
// needed for the rest.
func mergeRules(chosen, options []*option, maxCost int) []*option {
	for _, o := range options {
		price, gain := 0, map[int]bool{}
		rest := slices.DeleteFunc(slices.Clone(chosen), func(c *option) bool {
			if !o.covers(c) {
				return false
			}
			price += c.price()
			for _, i := range c.closes {
				gain[i] = true
			}
			return true
		})
		if len(chosen)-len(rest) > 1 && o.price() <= price && o.calls <= maxCost*len(gain) {
			chosen = dropNeedless(slices.Insert(rest, slices.IndexFunc(chosen, o.covers), o))
		}
	}
	return chosen
}

// covers reports whether o closes every miss that other does.
func (o *option) covers(other *option) bool {
	return !slices.ContainsFunc(other.closes, func(i int) bool {
		_, found := slices.BinarySearch(o.closes, i)
		return !found
	})
}

// dropNeedless drops the rules whose misses the others close.
func dropNeedless(chosen []*option) []*option {
	covers := map[int]int{} // how many of the chosen close each miss
	for _, o := range chosen {
		for _, i := range o.closes {
			covers[i]++
		}
	}
	return slices.DeleteFunc(chosen, func(o *option) bool {
		if slices.ContainsFunc(o.closes, func(i int) bool { return covers[i] == 1 }) {
			return false
		}
		for _, i := range o.closes {
			covers[i]--
		}
		return true
	})
}
