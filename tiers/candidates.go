package tiers

import (
	"path"
	"slices"
	"strings"

	"ampstat/parse"
	"ampstat/shellast"
	"ampstat/tiers/internal/claude"
	"ampstat/tiers/internal/command"
	"ampstat/tiers/internal/paths"
	"ampstat/tiers/internal/rule"
)

// Candidates drafts deny or ask rules that aim at the given effects of c, the plainer and more
// general first. Whether one really matches a call is for [Settings.Catches] to say.
func Candidates(c Request, aims []shellast.Effect) []string {
	g := newGate(nil, c, parse.Auto)
	var rules []string
	for _, a := range g.accesses(Deny) {
		isAccess := func(e shellast.Effect) bool { return e.Target == a.file && e.Changes() == a.write }
		if a.file != "" && slices.ContainsFunc(aims, isAccess) {
			rules = append(rules, g.pathRules(a)...)
		}
	}
	switch g.class {
	case claude.Reader, claude.Editor:
	case claude.Bash:
		rules = append(rules, g.commandRules(aims, len(rules) == 0)...)
	case claude.PowerShell:
		for _, text := range powerShellParts(c.Input) {
			rules = append(rules, "PowerShell("+rule.Quote(strings.Fields(text)[0])+" *)")
		}
	default:
		if host := rule.Host(c.Input); c.Tool == "WebFetch" && host != "" {
			rules = append(rules, "WebFetch(domain:"+host+")")
		}
		rules = append(rules, c.Tool)
	}
	return slices.DeleteFunc(rules, func(text string) bool {
		_, warning, err := rule.Parse(text, false, "")
		return err != nil || warning != ""
	})
}

// pathRules drafts rules for the file, for the two folders above it, and for its name anywhere in
// the project. It leaves out the root's own children, such as /home, which cover too much.
func (g *gate) pathRules(a access) []string {
	tool := "Read("
	if a.write {
		tool = "Edit("
	}
	anchor, rest := "//", a.file[1:]
	if below, ok := paths.Below(a.file, g.Project); ok {
		anchor, rest = "./", below
	} else if below, ok := paths.Below(a.file, g.Home); ok {
		anchor, rest = "~/", below
	}
	if rest == "" || strings.ContainsAny(rest, "\n\r") {
		return nil
	}
	rules := []string{tool + anchor + rule.QuotePath(rest) + ")"}
	for _, dir := range []string{path.Dir(rest), path.Dir(path.Dir(rest))} {
		if dir != "." && (anchor != "//" || strings.Contains(dir, "/")) {
			rules = append(rules, tool+anchor+rule.QuotePath(dir)+"/**)")
		}
	}
	if anchor == "./" && a.file != g.Project {
		rules = append(rules, tool+"**/"+rule.QuotePath(path.Base(rest))+")")
	}
	return rules
}

// commandRules drafts rules for the parts that run a program of aims. If there is none and fallBack
// is set, it takes the parts that the gate doesn't know, one of which hides the program.
func (g *gate) commandRules(aims []shellast.Effect, fallBack bool) []string {
	aimed := func(w command.Word) bool {
		program := path.Base(w.Value)
		return slices.ContainsFunc(aims, func(e shellast.Effect) bool { return e.Program == program })
	}
	var specs, others []string
	for _, p := range g.parts {
		words := p.Inner(command.Deny)
		if len(words) == 0 || words[0].Kind != command.Literal || p.use.ListedAs(command.Enters) {
			continue
		}
		if aimed(words[0]) {
			if len(words) < len(p.Inner(command.Ask)) { // An ask rule doesn't see through sudo.
				specs = append(specs, rule.DraftCommand("*", words)...)
			}
			specs = append(specs, rule.DraftCommand("", words)...)
			continue
		}
		if p.use.ListedAs(command.Reads) {
			continue
		}
		others = append(others, rule.DraftCommand("", words)...)
		// xargs, ssh and sh -c hold the command among their arguments.
		var tokens []command.Word
		for _, w := range words[1:] {
			for token := range strings.FieldsSeq(w.Value) {
				tokens = append(tokens, command.Word{Value: token, Source: token})
			}
		}
		if at := slices.IndexFunc(tokens, aimed); at >= 0 {
			specs = append(specs, rule.DraftCommand("*", tokens[at:])...)
		}
	}
	if len(specs) == 0 && fallBack {
		specs = others
	}
	for i, spec := range specs {
		specs[i] = "Bash(" + spec + ")"
	}
	return specs
}
