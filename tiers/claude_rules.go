package tiers

import (
	"slices"
	"strings"

	"ampstat/parse"
	"ampstat/tiers/internal/claude"
	"ampstat/tiers/internal/command"
	"ampstat/tiers/internal/rule"
)

// allowing returns the first allow rule in force that matches, or "".
func (g *gate) allowing(matches func(*rule.Rule) bool) string {
	for _, r := range g.allow {
		if matches(r) && (!g.auto || !g.droppedInAuto(r)) {
			return r.Text
		}
	}
	return ""
}

func (g *gate) droppedInAuto(r *rule.Rule) bool {
	return g.classifyAllShell && claude.ClassOf(r.Tool).IsShell() || r.DroppedInAuto(g.Version)
}

func (g *gate) matchesCall(r *rule.Rule) bool {
	if r.Tool == "WebFetch" && g.Version < claude.HostWildcards && strings.Contains(r.Spec, "*") {
		return false
	}
	return r.MatchCall(g.call.Tool, g.call.Input, g.call.Args)
}

func (g *gate) allowingPath(file string, write bool) string {
	return g.allowing(func(r *rule.Rule) bool {
		return r.MatchPath(file, write, g.Place) || g.class != claude.Bash && g.matchesCall(r)
	})
}

func (g *gate) allowingPart(p part) string {
	if len(g.allow) == 0 {
		return ""
	}
	exactOnly := p.NeedsExactRule()
	for _, text := range p.Texts(command.Allow) {
		match := g.allowing(func(r *rule.Rule) bool {
			return r.MatchCommand("Bash", text) && (r.Exact() || !exactOnly)
		})
		if match != "" {
			return match
		}
	}
	return ""
}

// draftAllow drafts an allow rule for each part of a Bash command that doesn't pass by itself.
// It gives none if one such part can have none.
func (g *gate) draftAllow(mode parse.Mode) (rules []string) {
	if g.obstacle() != "" {
		return nil
	}
	for _, p := range g.parts {
		if len(p.Words) == 0 {
			continue
		}
		r := g.command(p, "")
		if r.Step == Pass && (g.auto || stepOutsideAuto(r, mode) == Pass) {
			continue
		}
		draft := rule.DraftAllow(p.Inner(command.Allow))
		// Where the obstacle is a path, a rule for the program would open every path to it.
		if draft == "" || r.Rule != unlistedShell && r.Rule != shellEdit {
			return nil
		}
		rules = append(rules, draft)
	}
	slices.Sort(rules)
	return slices.Compact(rules)
}

// catching returns the rules that match the call, of the list that step names: Deny or Ask.
func (g *gate) catching(step Step) []string {
	rules := g.ask
	if step == Deny {
		rules = g.deny
	}
	if len(rules) == 0 {
		return nil
	}
	accesses := g.accesses(step)
	if since, ok := readDenyStops[g.call.Tool]; ok && step == Deny && g.Version >= since {
		accesses = append(accesses, access{file: g.file()})
	}
	return g.matching(rules, g.texts(step), accesses)
}

// mayAskByParameter reports whether an ask rule tests a parameter of this shell call, which is not kept.
func (g *gate) mayAskByParameter() bool {
	return g.class.IsShell() &&
		slices.ContainsFunc(g.ask, func(r *rule.Rule) bool { return r.Unmodelled && r.Tool == g.call.Tool })
}

// readDenyStops has the editing tools that a deny rule on reading stops, from the version given.
var readDenyStops = map[string]claude.Version{
	"Edit": claude.ReadDenyStopsEdit, "Write": claude.ReadDenyStopsWrite,
}

// matching returns the rules that match the call as a whole, or one of the texts or accesses.
func (g *gate) matching(rules []*rule.Rule, texts []string, accesses []access) (matches []string) {
	tool, whole := g.shell(), strings.TrimSpace(g.call.Input)
	for _, r := range rules {
		if g.matchesCall(r) ||
			tool == "Bash" && (r.Spec == "" && r.Names(tool) || r.Exact() && r.MatchCommand(tool, whole)) ||
			slices.ContainsFunc(texts, func(text string) bool { return r.MatchCommand(tool, text) }) ||
			slices.ContainsFunc(accesses, func(a access) bool { return r.MatchPath(a.file, a.write, g.Place) }) {
			matches = append(matches, r.Text)
		}
	}
	return matches
}

// texts returns the spellings of a shell call's parts that Deny rules, or Ask rules, see.
func (g *gate) texts(step Step) (texts []string) {
	switch {
	case g.class == claude.PowerShell:
		for _, part := range powerShellParts(g.call.Input) {
			texts = append(texts, part, claude.WithCmdlet(part))
		}
		return texts
	case g.class == claude.Bash && g.call.Syntax == nil:
		return []string{strings.TrimSpace(g.call.Input)}
	}
	reach := command.Ask
	if step == Deny && g.Version >= claude.DenyBehindSudo {
		reach = command.Deny
	}
	for _, p := range g.parts {
		texts = append(texts, p.Texts(reach)...)
	}
	return texts
}

// An access is a read or a write of a path, which a rule can match.
type access struct {
	file  string
	write bool
}

// accesses returns the paths that Deny rules, or Ask rules, see.
func (g *gate) accesses(step Step) (all []access) {
	if g.class == claude.Reader || g.class == claude.Editor {
		return []access{{g.file(), g.class == claude.Editor}}
	}
	for _, p := range g.parts {
		add := func(write bool, words ...command.Word) {
			for _, w := range words {
				if file := g.path(w, p.cwd); file != "" && w.Kind == command.Literal {
					all = append(all, access{file, write})
				}
			}
		}
		if step == Deny { // Only deny rules are known to reach a command's arguments.
			add(false, p.use.Read...)
			add(true, p.use.Written...)
		}
		for _, r := range p.Redirects {
			if r.Write || g.Version >= claude.InputRedirects {
				add(r.Write, r.Target)
			}
		}
	}
	return all
}
