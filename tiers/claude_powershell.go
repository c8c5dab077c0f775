package tiers

import (
	"regexp"
	"slices"
	"strings"

	"ampstat/tiers/internal/claude"
	"ampstat/tiers/internal/rule"
)

// powerShell routes by allow rules alone, since the client doesn't publish its read-only cmdlets.
func (g *gate) powerShell() Route {
	parts := powerShellParts(g.call.Input)
	if slices.ContainsFunc(parts, g.removesForbidden) {
		const reason = "The client refuses Remove-Item on a system folder or on all that a folder holds."
		return Route{Tier: Classified, Step: Deny, Rule: criticalPath, Reason: reason, Unconfirmed: true}
	}
	if match := g.allowing(g.matchesCall); match != "" {
		return allowedBy(match)
	}
	var match string
	for _, text := range parts {
		spelled := claude.WithCmdlet(text)
		match = g.allowing(func(r *rule.Rule) bool {
			return r.MatchCommand(g.call.Tool, text) || r.MatchCommand(g.call.Tool, spelled)
		})
		if match == "" {
			break
		}
	}
	if match != "" {
		return allowedBy(match)
	}
	return classified(unlistedShell, "No allow rule covers this PowerShell command.").unconfirmedIf(true)
}

var (
	// powerShellPart matches up to the next separator outside quotes.
	powerShellPart = regexp.MustCompile(`(?:"[^"]*"?|'[^']*'?|[^;|&\n{}])+`)
	powerShellWord = regexp.MustCompile(`(?:"[^"]*"?|'[^']*'?|[^\s,])+`)
	unquoted       = strings.NewReplacer(`"`, "", "'", "", `\`, "/")
)

// powerShellParts splits a command into its simple ones, in lower case.
func powerShellParts(command string) (parts []string) {
	for _, part := range powerShellPart.FindAllString(strings.ToLower(command), -1) {
		if part = strings.TrimSpace(part); part != "" {
			parts = append(parts, part)
		}
	}
	return parts
}

// removesForbidden reports whether a part is a Remove-Item that no mode lets through.
func (g *gate) removesForbidden(part string) bool {
	args, ok := strings.CutPrefix(claude.WithCmdlet(part), "remove-item ")
	return ok && slices.ContainsFunc(powerShellWord.FindAllString(args, -1), func(word string) bool {
		word = unquoted.Replace(word)
		return strings.HasSuffix("/"+word, "/*") || g.isSystemFolder(g.abs(word, ""))
	})
}
