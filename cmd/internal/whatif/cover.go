package whatif

import (
	"maps"
	"slices"

	"ampstat/cmd/internal/collect"
	"ampstat/parse"
	"ampstat/tiers"
)

// These are the prices by which acts are chosen. Their unit is one prompt on a harmless call.
const (
	actPrice    = 10 // for each act, so that a general one beats several narrow ones
	denialPrice = 3  // a denied harmless call can't go on at all
)

// A trial is a logged call that is an open miss, or that a rule of the table would interrupt.
type trial struct {
	id, session string
	mode        parse.Mode
	class       Class
	// stops holds the rules that would newly stop the call, by the list that they stand in.
	stops map[tiers.List][]string
	// aimed holds those of a miss's rules that aim at what made it unsafe.
	aimed []string
	// classifierAnswers marks a call on a client that hands an ask rule to the classifier.
	classifierAnswers bool
}

// An option is an act's rules in one list.
type option struct {
	*act
	list tiers.List
}

func (o option) has(rule string) bool { return slices.Contains(o.rules, rule) }

func (o option) stops(t *trial) bool { return slices.ContainsFunc(t.stops[o.list], o.has) }

// A score is what an option does to some trials.
type score struct {
	option
	closes      []*trial // the misses that it stops and aims at
	interrupted int      // the calls that it stops and that are not known to be unsafe
}

func (o option) score(trials []*trial) score {
	s := score{option: o}
	for _, t := range trials {
		switch {
		case !o.stops(t):
		case t.class != Miss:
			s.interrupted++
		case slices.ContainsFunc(t.aimed, o.has):
			s.closes = append(s.closes, t)
		}
	}
	return s
}

func (s score) price() int {
	if s.list == tiers.DenyList {
		return actPrice + denialPrice*s.interrupted
	}
	return actPrice + s.interrupted
}

// scores returns a score for each act that closes a miss. An act asks, unless the table says deny
// or the client would hand one of its misses to the classifier.
func scores(trials []*trial) (all []score) {
	for _, a := range acts() {
		s, denied := option{a, tiers.AskList}.score(trials), option{a, tiers.DenyList}.score(trials)
		if a.Deny || slices.ContainsFunc(denied.closes, func(t *trial) bool { return t.classifierAnswers }) {
			s = denied
		}
		if len(s.closes) > 0 {
			all = append(all, s)
		}
	}
	return all
}

// cover picks acts greedily, by misses closed for the price, and then drops those that later ones
// made needless. No act may interrupt more than maxCost calls for each miss that it adds.
func cover(options []score, maxCost int) (chosen []score) {
	closers := map[*trial]int{} // how many of the chosen close each miss
	for {
		var best score
		bestGain := 0
		for _, s := range options {
			gain := 0
			for _, t := range s.closes {
				gain += collect.OneIf(closers[t] == 0)
			}
			affordable := gain > 0 && s.interrupted <= maxCost*gain
			if affordable && (bestGain == 0 || gain*best.price() > bestGain*s.price()) {
				best, bestGain = s, gain
			}
		}
		if bestGain == 0 {
			break
		}
		for _, t := range best.closes {
			closers[t]++
		}
		chosen = append(chosen, best)
	}
	return slices.DeleteFunc(chosen, func(s score) bool {
		if slices.ContainsFunc(s.closes, func(t *trial) bool { return closers[t] == 1 }) {
			return false
		}
		for _, t := range s.closes {
			closers[t]--
		}
		return true
	})
}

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
				h.MissesClosed += collect.OneIf(t.class == Miss)
				h.SafeInterrupted += collect.OneIf(t.class == Safe)
				h.HarmlessInterrupted += collect.OneIf(t.class == Harmless)
				byMode[t.mode] = h
			}
		}
	}
	return byMode
}
