package rule

import (
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"ampstat/tiers/internal/claude"
)

// anyText stands for a wildcard of the narrower rule. No rule spells it, so only a wildcard of the
// wider rule can match it.
const anyText = "\x00"

var pathWildcards = strings.NewReplacer("**", anyText+"/"+anyText, "*", anyText+anyText)

// Covers reports whether r matches every call that other does. It says no where it can't tell.
func (r *Rule) Covers(other *Rule) bool {
	switch {
	case other.Void != "" || len(r.except) > 0 || !r.Names(other.Tool):
		return false
	case r.Spec == "":
		return true
	case other.Spec == "" || r.param != other.param || r.Tool != other.Tool:
		return false
	case r.path.anchor != noPath:
		a, b := r.path, other.path
		return a.anchor == b.anchor && (a.anchor != atSource || a.dir == b.dir) &&
			doublestar.MatchUnvalidated(a.glob, pathWildcards.Replace(b.glob))
	}
	text := strings.Join(other.pattern, anyText)
	if r.Tool == "WebFetch" && r.param == "" {
		// A leading wildcard of the narrower rule stands for any number of labels.
		deep := strings.Replace(text, anyText, anyText+"."+anyText, 1)
		return r.pattern.matchHost(text) && (other.pattern[0] != "" || r.pattern.matchHost(deep))
	}
	if !claude.ClassOf(r.Tool).IsShell() {
		return r.pattern.match(text)
	}
	if other.Exact() && r.allow && r.Spec != other.Spec && needsExactRule(text) {
		return false
	}
	bare, alsoBare := strings.CutSuffix(text, " "+anyText)
	return r.MatchCommand(r.Tool, text) &&
		(!alsoBare || len(other.pattern) > 2 || r.MatchCommand(r.Tool, bare))
}

// needsExactRule reports whether a command may be more than a wildcard rule approves.
func needsExactRule(text string) bool {
	return strings.ContainsAny(text, ";&|$<>`{\n") || strings.HasPrefix(text, "find ")
}
