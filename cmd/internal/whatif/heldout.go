package whatif

import (
	"maps"
	"slices"

	"ampstat/parse"
)

// folds is the number of parts into which sessions are dealt for scoring.
const folds = 10

// HeldOut is what suggested rules do to the calls of one mode when each part of the sessions meets
// the rules that were chosen from the other parts.
type HeldOut struct {
	MissesClosed        int `json:"misses_closed"`
	SafeInterrupted     int `json:"safe_interrupted"`
	HarmlessInterrupted int `json:"harmless_interrupted"`
}

// holdOut scores the choice of rules on sessions that it didn't see.
func holdOut(trials []*trial, maxCost int) map[parse.Mode]HeldOut {
	fold := map[string]int{}
	for _, t := range trials {
		fold[t.session] = 0
	}
	for i, session := range slices.Sorted(maps.Keys(fold)) {
		fold[session] = i % folds
	}
	byMode := map[parse.Mode]HeldOut{}
	for part := range min(folds, len(fold)) {
		inPart := func(t *trial) bool { return fold[t.session] == part }
		chosen := cover(scores(slices.DeleteFunc(slices.Clone(trials), inPart)), maxCost)
		for _, t := range trials {
			if inPart(t) && slices.ContainsFunc(chosen, func(s score) bool { return s.stops(t) }) {
				h := byMode[t.mode]
				h.MissesClosed += oneIf(t.class == Miss)
				h.SafeInterrupted += oneIf(t.class == Safe)
				h.HarmlessInterrupted += oneIf(t.class == Harmless)
				byMode[t.mode] = h
			}
		}
	}
	return byMode
}
