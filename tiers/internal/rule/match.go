package rule

import (
	"net/url"
	"strings"

	"github.com/tidwall/gjson"

	"ampstat/tiers/internal/claude"
	"ampstat/tiers/internal/command"
)

// A wildcard is the literal pieces of a pattern, between which any text may stand.
type wildcard []string

func newWildcard(pattern string) wildcard {
	var w wildcard
	var b strings.Builder
	for i := 0; i < len(pattern); i++ {
		switch c := pattern[i]; {
		case c == '\\' && i+1 < len(pattern) && strings.IndexByte(`*()\`, pattern[i+1]) >= 0:
			i++
			b.WriteByte(pattern[i])
		case c == '*':
			w = append(w, b.String())
			b.Reset()
		default:
			b.WriteByte(c)
		}
	}
	return append(w, b.String())
}

func (w wildcard) match(s string) bool {
	if len(w) < 2 {
		return len(w) == 1 && s == w[0]
	}
	s, ok := strings.CutPrefix(s, w[0])
	for _, piece := range w[1 : len(w)-1] {
		if !ok {
			return false
		}
		_, s, ok = strings.Cut(s, piece)
	}
	return ok && strings.HasSuffix(s, w[len(w)-1])
}

// matchHost is match for a host's name, where only a lone or leading wildcard can span a dot.
func (w wildcard) matchHost(host string) bool {
	spec := strings.Join(w, "*")
	dots := strings.Count(spec, ".")
	if spec == "*" || strings.HasPrefix(spec, "*.") {
		labels := strings.Split(host, ".")
		host = strings.Join(labels[max(0, len(labels)-dots-1):], ".")
	}
	return strings.Count(host, ".") == dots && w.match(host)
}

// Exact reports whether the rule names one command, with no wildcard.
func (r *Rule) Exact() bool { return len(r.pattern) == 1 }

// ByParameter reports whether the rule needs a call's arguments.
func (r *Rule) ByParameter() bool { return r.param != "" }

// Names reports whether the rule is about the tool, whatever its specifier.
func (r *Rule) Names(tool string) bool {
	switch {
	case r.Void != "":
		return false
	case r.Tool == canonical(tool):
		return true
	case strings.Contains(r.Tool, "*"):
		return newWildcard(r.Tool).match(tool)
	case strings.HasPrefix(r.Tool, "mcp__"):
		rest, ok := strings.CutPrefix(tool, r.Tool)
		return ok && strings.HasPrefix(rest, "__") && (strings.Count(r.Tool, "__") == 1 || !r.allow)
	}
	return r.Tool == "Edit" && claude.ClassOf(tool) == claude.Editor
}

// MatchCall reports whether the rule covers a call by its tool, host, name or parameters.
// Commands and paths have their own methods.
func (r *Rule) MatchCall(tool, input, args string) bool {
	switch {
	case !r.Names(tool):
		return false
	case r.Spec == "":
		return true
	case r.param != "":
		value := gjson.Get(args, r.param)
		return value.Exists() && r.pattern.match(value.String())
	case tool == "WebFetch":
		return r.pattern.matchHost(Host(input))
	case tool == "Skill" || tool == "SlashCommand" || tool == "Monitor":
		for _, key := range [...]string{"skill", "command"} {
			if value := gjson.Get(args, key); value.Exists() {
				input = value.String()
			}
		}
		return r.MatchCommand(tool, input)
	}
	return false
}

// Host returns the host of a URL in lower case, or "".
func Host(rawURL string) string {
	u, err := url.Parse(rawURL)
	if err != nil {
		return ""
	}
	return strings.ToLower(strings.TrimSuffix(u.Hostname(), "."))
}

// MatchCommand reports whether the rule's specifier covers one simple command of the tool.
func (r *Rule) MatchCommand(tool, text string) bool {
	if r.Tool != tool || r.param != "" {
		return false
	}
	// A lone wildcard after a space also covers the command with no arguments.
	w := r.pattern
	return w.match(text) || len(w) == 2 && w[1] == "" && w[0] == text+" "
}

// runners run whatever code they are given. The client's exact list is unpublished.
// An underscore stands for a space.
var runners = claude.Set(`python python2 python3 node deno tsx ruby perl php lua
	bash sh zsh fish pwsh powershell eval exec env xargs sudo ssh
	npx bunx npm_run yarn_run pnpm_run bun_run`)

// DroppedInAuto reports whether auto mode ignores this allow rule, as approving arbitrary code.
func (r *Rule) DroppedInAuto(v claude.Version) bool {
	switch {
	case r.Tool == "Agent":
		return true
	case r.Tool == "Monitor":
		return v >= claude.MonitorRulesDropped
	case !claude.ClassOf(r.Tool).IsShell():
		return false
	case len(r.pattern) < 2: // It has no wildcard.
		return r.Spec == ""
	}
	// Flags don't narrow an interpreter: python -c * is as open as python *.
	head, _, _ := strings.Cut(strings.TrimSpace(r.pattern[0]), " -")
	broad := head == "" || command.IsWrapper(head)
	return runners[strings.ReplaceAll(head, " ", "_")] || broad && v >= claude.BroadRulesDropped
}
