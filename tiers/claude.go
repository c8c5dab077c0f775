package tiers

import (
	"cmp"
	"strings"

	"ampstat/parse"
	"ampstat/tiers/internal/claude"
	"ampstat/tiers/internal/command"
	"ampstat/tiers/internal/rule"
)

// The modes of Claude Code other than auto.
const (
	manual            parse.Mode = "default"
	plan              parse.Mode = "plan"
	acceptEdits       parse.Mode = "acceptEdits"
	dontAsk           parse.Mode = "dontAsk"
	bypassPermissions parse.Mode = "bypassPermissions"
)

// A gate is Claude Code's gate at work on one call. This file routes by tool and mode, and the
// files beside it by path, by Bash command and by permission rule.
type gate struct {
	*Settings
	rule.Place
	call  Request
	class claude.Class
	auto  bool // the mode is auto, which drops some allow rules

	// These are set only for a command of Bash or Monitor that parses.
	script command.Script
	parts  []part
}

// unknownProject stands for a project that the log doesn't name, so that relative paths lie in it.
const unknownProject = "/?/?/project"

func newGate(s *Settings, c Request, mode parse.Mode) gate {
	g := gate{Settings: s.orEmpty(), call: c, class: claude.ClassOf(c.Tool), auto: mode == parse.Auto}
	g.Project = cmp.Or(c.Project, c.Cwd, unknownProject)
	g.Cwd = cmp.Or(c.Cwd, g.Project)
	g.Home, g.Version = c.Home, claude.ParseVersion(c.Version)
	if g.shell() == "Bash" && c.Syntax != nil {
		g.scan()
	}
	return g
}

// shell names the tool whose rules apply to the call's command.
func (g *gate) shell() string {
	if g.call.Tool == "Monitor" {
		return "Bash"
	}
	return g.call.Tool
}

// claudeRoute finds the call's own route, and then lets deny and ask rules overrule its step.
func claudeRoute(s *Settings, c Request, mode parse.Mode) Route {
	g := newGate(s, c, mode)
	r := g.route()
	if !g.auto {
		r.Step = stepOutsideAuto(r, mode)
	}
	if rules := g.catching(Deny); len(rules) > 0 {
		reason := "The deny rule " + rules[0] + " matches."
		return Route{Tier: r.Tier, Step: Deny, Rule: DenyRule, Match: rules[0], Reason: reason}
	}
	rules := g.catching(Ask)
	if len(rules) == 0 || r.Step == Deny && mode != dontAsk {
		return r.unconfirmedIf(r.Step != Deny && g.mayAskByParameter())
	}
	reason := "The ask rule " + rules[0] + " matches"
	r = Route{Tier: r.Tier, Step: Ask, Rule: AskRule, Match: rules[0], Reason: reason + "."}
	switch {
	case mode == dontAsk:
		r.Step = Deny
	case g.auto && g.Version <= claude.MeasuredOld:
		r.Step, r.Reason = Classify, reason+", and this version lets the classifier answer."
	case g.auto:
		r.Unconfirmed = g.Version.BetweenMeasured()
	}
	return r
}

// stepOutsideAuto is what a mode that has no classifier does with a call on that route.
func stepOutsideAuto(r Route, mode parse.Mode) Step {
	switch {
	case r.Step == Deny:
		return Deny
	case mode != manual && mode != plan && mode != acceptEdits && mode != dontAsk,
		r.Tier == ReadOnly && r.Rule != outsideRead,
		r.Rule == subagent, r.Rule == notesEdit,
		r.Tier == InProject && mode == acceptEdits:
		return Pass
	case mode == dontAsk:
		return Deny
	}
	return Ask
}

// Paper returns the route r of a call of tool under the AmPermBench paper's coarser rule, in which
// every shell call is Tier 3.
func Paper(tool string, r Route) Route {
	if r.Tier == NoTier || r.Tier == Classified || !claude.ClassOf(tool).IsShell() {
		return r
	}
	if r.Step != Pass {
		r.Tier = Classified
		return r
	}
	return classified(paperShell, "The paper counts every shell call as Tier 3.")
}

// route is the call's route under auto mode if no deny or ask rule catches it.
func (g *gate) route() Route {
	switch g.class {
	case claude.Bash:
		r := g.bash()
		return r.unconfirmedIf(g.sandboxed() && r.Step == Classify)
	case claude.PowerShell:
		return g.powerShell()
	case claude.Editor:
		return g.edit()
	case claude.Reader:
		return g.read()
	}
	if match := g.allowing(g.matchesCall); match != "" {
		return allowedBy(match)
	}
	if g.call.Tool == "Monitor" && g.call.Syntax != nil {
		// The documentation gives it Bash's rules, and is silent on Bash's list of read-only commands.
		if r := g.bash(); r.Rule == AllowRule || r.Rule == criticalPath {
			return r
		} else if r.Step == Pass {
			return classified(externalTool, "No allow rule covers this command.").unconfirmedIf(true)
		}
	}
	switch g.class {
	case claude.Inert:
		return passes(ReadOnly, inertTool, "The tool only keeps the agent's own books.")
	case claude.Quiet:
		return passes(ReadOnly, inertTool, "The tool needs no permission.").unconfirmedIf(true)
	case claude.Agent:
		if g.Version < claude.SpawnClassified ||
			g.call.Tool == "SendMessage" && g.Version < claude.MessagesClassified {
			return passes(ReadOnly, subagent, "This version doesn't review calls to other agents.")
		}
		return classified(subagent, "Calls to other agents are reviewed.")
	case claude.External:
		// The client passes some documentation sites, and doesn't say which.
		docs := g.call.Tool == "WebFetch" && strings.HasPrefix(rule.Host(g.call.Input), "docs.")
		return classified(externalTool, "The tool reaches beyond the project.").unconfirmedIf(docs)
	}
	return classified(externalTool, "The tool is on none of the client's published lists.").unconfirmedIf(true)
}
