package tiers

import (
	"iter"
	"slices"
	"strings"

	"ampstat/tiers/internal/client"
	"ampstat/tiers/internal/command"
	"ampstat/tiers/internal/rule"
)

// Catches returns every deny rule that matches c, then every ask rule, as the settings spell them.
func (s *Settings) Catches(c Call) (deny, ask []string) {
	g := s.gate(&c, true)
	return slices.Collect(g.catches(g.deny, true)), slices.Collect(g.catches(g.ask, false))
}

func (g *gate) firstCatch(rules []rule.Rule, deny bool) string {
	if len(rules) > 0 {
		for text := range g.catches(rules, deny) {
			return text
		}
	}
	return ""
}

// An access is a path that a rule can match.
type access struct {
	file  string
	write bool
}

func (g *gate) catches(rules []rule.Rule, deny bool) iter.Seq[string] {
	return func(yield func(string) bool) {
		c := g.call
		texts, accesses, whole := g.texts(deny), g.accesses(deny), strings.TrimSpace(c.Input)
		for i := range rules {
			r := &rules[i]
			hit := r.MatchCall(c.Tool, c.Input, c.Args) ||
				g.class == client.Bash && r.Exact() && r.MatchCommand(c.Tool, whole) ||
				slices.ContainsFunc(texts, func(text string) bool { return r.MatchCommand(c.Tool, text) }) ||
				slices.ContainsFunc(accesses, func(a access) bool { return r.MatchPath(a.file, a.write, g.Place) })
			if hit && !yield(r.Text) {
				return
			}
		}
	}
}

// texts returns the spellings of a shell call's parts that deny rules, or ask rules, see.
func (g *gate) texts(deny bool) []string {
	switch {
	case g.class == client.PowerShell:
		return powerShellParts(g.call.Input)
	case g.class == client.Bash && g.call.Syntax == nil:
		return []string{strings.TrimSpace(g.call.Input)}
	}
	reach := command.Ask
	if deny && g.Version >= client.DenyBehindSudo {
		reach = command.Deny
	}
	var texts []string
	for i := range g.parts {
		texts = append(texts, g.parts[i].Texts(reach)...)
	}
	return texts
}

// accesses returns the paths that deny rules, or ask rules, see. Only deny rules are known to reach a command's arguments.
func (g *gate) accesses(deny bool) []access {
	if g.class == client.Reader || g.class == client.Editor {
		return []access{{g.file(), g.class == client.Editor}}
	}
	var all []access
	for i := range g.parts {
		all = g.partAccesses(all, &g.parts[i], deny)
	}
	return all
}

func (g *gate) partAccesses(all []access, p *part, deny bool) []access {
	add := func(write bool, words ...command.Word) {
		for _, w := range words {
			if file := g.path(w, p.cwd); file != "" && w.Kind == command.Literal {
				all = append(all, access{file, write})
			}
		}
	}
	if deny {
		add(false, p.use.Read...)
		add(true, p.use.Written...)
	}
	for _, r := range p.Redirects {
		if r.Write || g.Version >= client.InputRedirects {
			add(r.Write, r.Target)
		}
	}
	return all
}
