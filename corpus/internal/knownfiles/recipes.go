package knownfiles

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"ampstat/parse"
	"ampstat/shellast"
)

var (
	// fromTheTop matches a command that prints a file from its first line. Its group is the most
	// lines that it prints, if it has a limit.
	fromTheTop = regexp.MustCompile(`^(?:cd \S+ && )?(?:cat(?: -n)? \S+|nl -ba \S+|` +
		`(?:(?:cat|nl -ba) \S+ \| )?(?:sed -n ['"]?1,|head -n? ?)(\d+)(?:p['"]?)?(?: [^\s;&|]+)?)$`)
	lineNumber = regexp.MustCompile(`(?m)^ *\d+(?:\t|→)`)
)

// Recipes returns known together with what the call's output shows of the recipes that it has read.
func (r *Result) Recipes(effects []shellast.Effect, known *shellast.TaskMemory) *shellast.TaskMemory {
	byName := map[string]string{} // "" where the output can't be told apart, or is out of date
	for _, e := range effects {
		if e.Kind != shellast.File || e.Certainty != shellast.Exact || e.Host != "" ||
			e.Traits.Has(shellast.Metadata) || !shellast.HoldsRecipes(e.Target) {
			continue
		}
		name := path.Base(e.Target)
		if file, again := byName[name]; e.Changes() || again && file != e.Target {
			e.Target = ""
		}
		byName[name] = e.Target
	}
	c := r.call
	if len(byName) == 0 || c.Gate.Decision != parse.Allowed {
		return known
	}
	text, whole := strings.TrimSuffix(lineNumber.ReplaceAllString(r.Output(), ""), "\n")+"\n", false
	if m := fromTheTop.FindStringSubmatch(c.Input); m != nil && c.Result.Output.Whole() && !c.Result.Failed {
		limit, err := strconv.Atoi(m[1])
		// The client trims blank lines from the end, so a count near the limit proves nothing.
		whole = err != nil || strings.Count(text, "\n") < limit-2
	}
	for _, file := range slices.Sorted(maps.Values(byName)) {
		known = known.Shown(file, text, whole)
	}
	return known
}
