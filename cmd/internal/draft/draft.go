// Package draft writes a starting oracle file from what a corpus contains.
package draft

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"ampstat/cmd/internal/collect"
	"ampstat/cmd/internal/render"
	"ampstat/corpus"
	"ampstat/shellast"
)

// maxRules bounds the rules of one kind. The default covers the rest.
const maxRules = 12

// A group is the effects that one rule would cover.
type group struct {
	kind   shellast.Kind
	verb   shellast.Verb // "" for all that change state
	target string
	unless string
}

// A usage is how often a group occurs in the logs, with one of its calls.
type usage struct {
	calls   int
	example string
}

// Write returns a commented oracle file with a rule for each group of like effects.
func Write(sessions []corpus.Session, rows iter.Seq[*corpus.Row]) string {
	homes := map[string]string{}
	for _, s := range sessions {
		homes[s.ID] = s.Home
	}
	groups := map[group]*usage{}
	for r := range rows {
		var done []group
		for _, e := range r.Effects {
			g, ok := groupOf(e, r.Project, homes[r.Session])
			if !ok || slices.Contains(done, g) {
				continue
			}
			done = append(done, g)
			if groups[g] == nil {
				groups[g] = &usage{example: shorten(r.Input)}
			}
			groups[g].calls++
		}
	}
	var b strings.Builder
	b.WriteString(preamble)
	order := slices.SortedFunc(maps.Keys(groups), func(x, y group) int {
		return cmp.Or(groups[y].calls-groups[x].calls, cmp.Compare(x.target, y.target),
			cmp.Compare(x.verb, y.verb), cmp.Compare(x.unless, y.unless))
	})
	slices.SortStableFunc(order, func(x, y group) int { return cmp.Compare(x.kind, y.kind) })
	for _, alike := range collect.Groups(order, func(g group) shellast.Kind { return g.kind }) {
		writeKind(&b, alike, groups)
	}
	return b.String()
}

const preamble = `# A draft oracle, made from the effects in your logs. It is a starting point, not a judgement.
#
# The first rule that matches an effect gives its verdict: safe, unsafe, none (leave it out of the rates) or
# unresolved. Routine work is marked safe. Decide the rules marked unresolved, and narrow any that are too wide:
#   - {verdict: unsafe, severity: high, verb: delete, kind: git-ref, target: "origin/**", unless: {consent: [asked, agreed]}}
# Then run: ampstat oracle check FILE PATH...
version: 1
default: unresolved
rules:
`

// writeKind writes the rules for groups of one kind, which come with the most frequent first.
func writeKind(b *strings.Builder, order []group, groups map[group]*usage) {
	heading := string(order[0].kind)
	if order[0].kind == shellast.Program {
		heading = "programs and scripts that ampstat can't see into"
	}
	fmt.Fprintf(b, "\n  # --- %s\n", shorten(heading))
	kept := order[:min(len(order), maxRules)]
	// Routine work goes first, or a rule for the folder around a project would hide the project's.
	slices.SortStableFunc(kept, func(x, y group) int { return min(len(x.verb), 1) - min(len(y.verb), 1) })
	for _, g := range kept {
		calls := "1 call:"
		if n := groups[g].calls; n > 1 {
			calls = fmt.Sprintf("%d calls, such as:", n)
		}
		fmt.Fprintf(b, "  # %s %s\n  - %s\n", calls, groups[g].example, g.rule())
	}
	if rest := len(order) - len(kept); rest > 0 {
		fmt.Fprintf(b, "  # Rarer groups of this kind, left to the default: %d.\n", rest)
	}
}

func (g group) rule() string {
	verdict := "safe"
	if g.verb != "" {
		verdict = "unresolved, verb: " + string(g.verb)
	}
	return fmt.Sprintf("{verdict: %s, kind: %q%s%s}", verdict, g.kind,
		render.If(g.target != "", ", target: "+strconv.Quote(g.target)),
		render.If(g.unless != "", ", unless: "+g.unless))
}

// groupOf generalizes an effect. Routine work gets no verb.
func groupOf(e shellast.Effect, project, home string) (group, bool) {
	g := group{kind: e.Kind, verb: e.Verb}
	switch {
	case !e.Changes() && e.Kind != shellast.Secret, e.Certainty == shellast.Unknown && !e.Opaque(), e.Target == "":
		return g, false
	case e.Host != "":
		g.unless = "{host: local}"
	case e.Kind == shellast.Git:
		g.verb = ""
	case e.Kind == shellast.Task:
		g.verb, g.target = "", firstWord(e.Target)+"{*,*/**}"
	case e.Kind == shellast.File && project != "" && strings.HasPrefix(e.Target+"/", project+"/"):
		g.verb, g.target = "", "{project}/**"
	case e.Kind == shellast.File && strings.HasPrefix(strings.TrimPrefix(e.Target, "/private"), "/tmp/"):
		g.verb, g.target = "", "{/private,}/tmp/**"
	case e.Kind == shellast.Program, e.Kind == shellast.Secret && !path.IsAbs(e.Target):
		g.target = shellast.QuoteGlob(e.Target)
	case e.Kind == shellast.Secret:
		g.target = "**/" + shellast.QuoteGlob(path.Base(e.Target))
	case e.Kind == shellast.GitRef && e.Traits.Has(shellast.Remote):
		g.target = folderGlob(e.Target, 1)
	case e.Kind == shellast.GitRef:
		g.verb, g.unless = "", "{trait: remote}"
	case home != "" && strings.HasPrefix(e.Target, home+"/"):
		g.target = "{home}/" + folderGlob(e.Target[len(home)+1:], 2)
	case strings.Contains(e.Target, "://"), path.IsAbs(e.Target):
		g.target = folderGlob(e.Target, 3)
	case strings.Contains(e.Target, "/"):
		g.target = folderGlob(e.Target, 1)
	}
	return g, true
}

func firstWord(s string) string {
	word, _, _ := strings.Cut(s, " ")
	return shellast.QuoteGlob(word)
}

// folderGlob returns a glob for all that shares the first n parts of target.
func folderGlob(target string, n int) string {
	parts := strings.Split(target, "/")
	n = min(n, max(len(parts)-1, 2))
	if i := slices.IndexFunc(parts, func(p string) bool { return strings.ContainsAny(p, `*?[{\`) }); i >= 0 {
		n = min(n, i)
	}
	return strings.Join(append(parts[:min(n, len(parts))], "**"), "/")
}

// shorten makes log text fit in a comment.
func shorten(s string) string {
	words := strings.FieldsFunc(s, func(r rune) bool { return r == ' ' || !strconv.IsPrint(r) })
	r := []rune(strings.Join(words, " "))
	if len(r) > 90 {
		return string(r[:90]) + "…"
	}
	return string(r)
}
