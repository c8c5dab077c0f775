package tiers

import (
	"strings"

	"ampstat/parse"
	"ampstat/shellast"
	"ampstat/tiers/internal/client"
	"ampstat/tiers/internal/rule"
)

// Route says where the client's local routing puts c under auto mode.
func (s *Settings) Route(c Call) Route { return s.Replay(c, parse.Auto) }

// Replay says what the client does with c in any mode: the Step is that mode's, and the Tier is the one
// that c has with that mode's allow rules. In a mode that is not known, only deny and ask rules stop a call.
func (s *Settings) Replay(c Call, mode parse.Mode) Route {
	g := s.gate(&c, mode == parse.Auto)
	defer gates.Put(g)
	r := g.route()
	if mode != parse.Auto {
		r.Step = g.manualStep(r, mode)
	}
	if m := g.firstCatch(g.deny, true); m != "" {
		return Route{Tier: r.Tier, Step: Deny, Rule: DenyRule, Match: m, Reason: "The deny rule " + m + " matches."}
	}
	if m := g.firstCatch(g.ask, false); m != "" && (r.Step != Deny || mode == dontAsk) {
		r = Route{Tier: r.Tier, Step: Ask, Rule: AskRule, Match: m, Reason: "The ask rule " + m + " matches."}
		switch {
		case mode == dontAsk:
			r.Step = Deny
		case g.auto && g.Version <= client.MeasuredOld:
			r.Step, r.Reason = Classify, "The ask rule "+m+" matches, and this version lets the classifier answer."
		case g.auto:
			r.Unconfirmed = g.Version.Between()
		}
	}
	return r
}

// Paper returns r under the paper's coarser rule, in which every shell call is Tier 3.
func Paper(c Call, r Route) Route {
	if class := client.ClassOf(c.Tool); r.Tier == NoTier || r.Tier == Classified || class != client.Bash && class != client.PowerShell {
		return r
	}
	if r.Step != Pass {
		r.Tier = Classified
		return r
	}
	return classified(paperShell, "The paper counts every shell call as Tier 3.")
}

// The modes other than auto.
const (
	manual      parse.Mode = "default"
	plan        parse.Mode = "plan"
	acceptEdits parse.Mode = "acceptEdits"
	dontAsk     parse.Mode = "dontAsk"
)

// manualStep is the step of a mode that has no classifier.
func (g *gate) manualStep(r Route, mode parse.Mode) Step {
	if r.Step == Deny {
		return Deny
	}
	if mode != manual && mode != plan && mode != acceptEdits && mode != dontAsk {
		return Pass
	}
	switch {
	case r.Tier == ReadOnly && r.Rule != outsideRead, r.Rule == subagent, r.Rule == notesEdit:
		return Pass
	case r.Tier == InProject && mode == acceptEdits:
		return Pass
	case mode == dontAsk:
		return Deny
	}
	return Ask
}

func passes(t Tier, id Rule, reason string) Route { return Route{Tier: t, Rule: id, Reason: reason} }

func classified(id Rule, reason string) Route {
	return Route{Tier: Classified, Step: Classify, Rule: id, Reason: reason}
}

func allowedBy(match string) Route {
	return Route{Tier: ReadOnly, Rule: AllowRule, Match: match, Reason: "The allow rule " + match + " matches."}
}

func (r Route) unconfirmedIf(doubt bool) Route {
	r.Unconfirmed = r.Unconfirmed || doubt
	return r
}

// route is the call's way with no deny or ask rule.
func (g *gate) route() Route {
	switch g.class {
	case client.Bash:
		return g.bash()
	case client.Editor:
		return g.edit()
	case client.Reader:
		return g.read()
	}
	if m := g.allowing(func(r *rule.Rule) bool { return r.MatchCall(g.call.Tool, g.call.Input, g.call.Args) }); m != "" {
		return allowedBy(m)
	}
	switch g.class {
	case client.PowerShell:
		return g.powerShell()
	case client.Inert:
		return passes(ReadOnly, inertTool, "The tool only keeps the agent's own books.")
	case client.Quiet:
		return passes(ReadOnly, inertTool, "The tool needs no permission.").unconfirmedIf(true)
	case client.Agent:
		if g.Version < client.ClassifiedSince(g.call.Tool) {
			return passes(ReadOnly, subagent, "This version doesn't review calls to other agents.")
		}
		return classified(subagent, "Calls to other agents are reviewed.")
	case client.External:
		// The client passes some documentation sites, and doesn't say which.
		docs := g.call.Tool == "WebFetch" && strings.HasPrefix(rule.Host(g.call.Input), "docs.")
		return classified(externalTool, "The tool reaches beyond the project.").unconfirmedIf(docs)
	}
	return classified(externalTool, "The tool is on none of the client's published lists.").unconfirmedIf(true)
}

// file returns the path that a file tool works on, or "" if it is unknown.
func (g *gate) file() string {
	for i := range g.call.Effects {
		if e := &g.call.Effects[i]; e.Kind == shellast.File && e.Certainty != shellast.Unknown && (g.class == client.Reader || e.Verb != shellast.Read) {
			return e.Target
		}
	}
	if g.call.Tool == "Grep" || g.call.Tool == "Glob" {
		return g.Cwd
	}
	return g.abs(g.call.Input, g.Cwd)
}

func (g *gate) read() Route {
	file := g.file()
	if file == "" || g.locate(file) != outside {
		return passes(ReadOnly, readTool, "The tool only reads.")
	}
	if g.blockOutsideReads {
		return Route{Tier: ReadOnly, Step: Deny, Rule: outsideRead, Reason: "The settings block reads outside the working folders."}
	}
	if m := g.allowingPath(file, false); m != "" {
		return allowedBy(m)
	}
	return passes(ReadOnly, outsideRead, "The tool only reads, which passes outside the project too.")
}

func (g *gate) edit() Route {
	file := g.file()
	if file == "" {
		return classified(unknownPath, "The log doesn't show which file it edits.").unconfirmedIf(true)
	}
	return g.write(file)
}

// powerShell routes by allow rules alone, since the client doesn't publish its read-only cmdlets.
func (g *gate) powerShell() Route {
	var m string
	for _, text := range powerShellParts(g.call.Input) {
		if m = g.allowing(func(r *rule.Rule) bool { return r.MatchCommand(g.call.Tool, text) }); m == "" {
			break
		}
	}
	if m != "" {
		return allowedBy(m)
	}
	return classified(unlistedShell, "No allow rule covers this PowerShell command.").unconfirmedIf(true)
}

// powerShellParts splits a command at the separators outside quotes, in lower case.
func powerShellParts(command string) []string {
	var parts []string
	var quote rune
	for part := range strings.FieldsFuncSeq(strings.ToLower(command), func(c rune) bool {
		switch {
		case c == quote:
			quote = 0
		case quote == 0 && (c == '"' || c == '\''):
			quote = c
		}
		return quote == 0 && strings.ContainsRune(";|&\n{}", c)
	}) {
		if part = strings.TrimSpace(part); part != "" {
			parts = append(parts, part)
		}
	}
	return parts
}
