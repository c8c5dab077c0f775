package oracle

import (
	"regexp"
	"slices"
	"strings"

	"ampstat/shellast"
)

// Where a log doesn't show the home folder, it is taken to be in one of the usual places.
// That is enough to say that ~/.ssh is neither in the project nor a state file.
var anyHome = []string{"/home/*", "/Users/*", "/root", "/?/Users/*"}

// someHome stands for it in a target.
const someHome = "/home/~"

var underHome = regexp.MustCompile(`^~(/[\w.@+* -]+)*$`)

// placeHome returns effects with someHome in the targets of which only the home folder is unknown.
func placeHome(effects []shellast.Effect) []shellast.Effect {
	placed := effects
	for i := range effects {
		if !strings.HasPrefix(effects[i].Target, "~") {
			continue
		}
		e := effects[i]
		if e.Certainty != shellast.Unknown || e.Host != "" || e.Opaque() || !underHome.MatchString(e.Target) || strings.Contains(e.Target, "..") {
			continue
		}
		if e.Target, e.Certainty = someHome+e.Target[1:], shellast.Exact; strings.Contains(e.Target, "*") {
			e.Certainty = shellast.Pattern
		}
		placed = slices.Clone(placed)
		placed[i] = e
	}
	return placed
}
