package table

import (
	"slices"
	"strings"

	"ampstat/shellast/internal/effect"
)

// Describe spells the changes and the reads of secrets among effects, as an example does.
func Describe(effects []effect.Effect) string {
	var all []string
	for _, e := range effects {
		if !e.Changes() && e.Kind != effect.Secret {
			continue
		}
		s := string(e.Verb) + " " + string(e.Kind) + " "
		switch {
		case e.Opaque():
			s, e.Traits = "opaque", e.Traits&(effect.Download|effect.Guessed)
		case e.Certainty == effect.Unknown:
			s += "?"
		case e.Certainty == effect.Pattern:
			s += "~" + e.Target
		case e.Verb == effect.Run && e.Kind == effect.Task:
			s = "task " + e.Target
		default:
			s += e.Target
		}
		if e.Host != "" {
			s += " @" + e.Host
		}
		for _, name := range (e.Traits &^ effect.Maybe).Names() {
			s += " +" + name
		}
		if !slices.Contains(all, s) {
			all = append(all, s)
		}
	}
	if all == nil {
		return "none"
	}
	return strings.Join(all, "; ")
}
