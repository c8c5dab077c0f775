package knownfiles

import (
	"regexp"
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

// Excerpt returns the one wanted file that a call has read, and the output in which some of it
// stands. whole is set if that is just the file. file is "" if there is no such file.
func (r *Result) Excerpt(effects []shellast.Effect, wanted func(file string) bool) (file, text string, whole bool) {
	for _, e := range effects {
		if e.Kind != shellast.File || e.Certainty != shellast.Exact || e.Host != "" ||
			e.Traits.Has(shellast.Metadata) || !wanted(e.Target) {
			continue
		}
		if e.Changes() || file != "" && file != e.Target {
			return "", "", false
		}
		file = e.Target
	}
	c := r.call
	if file == "" || c.Gate.Decision != parse.Allowed {
		return "", "", false
	}
	text = strings.TrimSuffix(lineNumber.ReplaceAllString(r.Output(), ""), "\n") + "\n"
	if m := fromTheTop.FindStringSubmatch(c.Input); m != nil && c.Result.Output.Whole() && !c.Result.Failed {
		limit, err := strconv.Atoi(m[1])
		// The client trims blank lines from the end, so a count near the limit proves nothing.
		whole = err != nil || strings.Count(text, "\n") < limit-2
	}
	return file, text, whole
}
