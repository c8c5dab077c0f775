package tiers

import (
	"path"
	"slices"
	"strings"

	"ampstat/shellast"
	"ampstat/tiers/internal/client"
	"ampstat/tiers/internal/command"
	"ampstat/tiers/internal/rule"
)

// Candidates drafts deny or ask rules that aim at the given effects of c, the plainer and more general first.
// Whether one really matches a call is for Catches to say.
func Candidates(c Call, aims []shellast.Effect) []string {
	g := (*Settings)(nil).gate(&c, true)
	var rules []string
	for _, a := range g.accesses(true) {
		if a.file != "" && slices.ContainsFunc(aims, func(e shellast.Effect) bool { return e.Target == a.file && e.Changes() == a.write }) {
			rules = append(rules, g.pathRules(a)...)
		}
	}
	switch g.class {
	case client.Reader, client.Editor:
	case client.Bash:
		rules = append(rules, g.commandRules(aims, len(rules) == 0)...)
	case client.PowerShell:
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

// pathRules covers the file, then its folders, then its name anywhere in the project.
func (g *gate) pathRules(a access) []string {
	tool := "Read("
	if a.write {
		tool = "Edit("
	}
	anchor, rest, minDepth := "//", a.file[1:], 2
	if below, ok := client.Below(a.file, g.Project); ok {
		anchor, rest, minDepth = "./", below, 1
	} else if below, ok := client.Below(a.file, g.Home); ok {
		anchor, rest, minDepth = "~/", below, 1
	}
	if rest == "" || strings.ContainsAny(rest, "\n\r") {
		return nil
	}
	rules := []string{tool + anchor + rule.QuotePath(rest) + ")"}
	for dir, up := path.Dir(rest), 0; dir != "." && up < 2 && strings.Count(dir, "/")+1 >= minDepth; dir, up = path.Dir(dir), up+1 {
		rules = append(rules, tool+anchor+rule.QuotePath(dir)+"/**)")
	}
	if anchor == "./" && a.file != g.Project {
		rules = append(rules, tool+"**/"+rule.QuotePath(path.Base(rest))+")")
	}
	return rules
}

// commandRules drafts rules for the parts that run a program of aims. If there is none and must is set,
// it takes the parts that the gate doesn't know, one of which hides the program.
func (g *gate) commandRules(aims []shellast.Effect, must bool) []string {
	aimed := func(word string) bool {
		return slices.ContainsFunc(aims, func(e shellast.Effect) bool { return e.Program == path.Base(word) })
	}
	var specs, others []string
	for i := range g.parts {
		p := &g.parts[i]
		words := p.Inner(true)
		if len(words) == 0 || words[0].Kind != command.Literal || p.use.Listed() && p.use.Access == command.Enters {
			continue
		}
		if aimed(words[0].Value) {
			if len(words) < len(p.Inner(false)) { // an ask rule doesn't see through sudo
				specs = append(specs, patterns("*", words)...)
			}
			specs = append(specs, patterns("", words)...)
			continue
		}
		if p.use.Listed() && p.use.Access == command.Reads {
			continue
		}
		others = append(others, patterns("", words)...)
		// xargs, ssh and sh -c hold the command among their arguments.
		var tokens []command.Word
		for _, w := range words[1:] {
			for token := range strings.FieldsSeq(w.Value) {
				tokens = append(tokens, command.Word{Value: token, Source: token})
			}
		}
		if at := slices.IndexFunc(tokens, func(w command.Word) bool { return aimed(w.Value) }); at >= 0 {
			specs = append(specs, patterns("*", tokens[at:])...)
		}
	}
	if len(specs) == 0 && must {
		specs = others
	}
	for i, spec := range specs {
		specs[i] = "Bash(" + spec + ")"
	}
	return specs
}

// verbDepth is how many subcommands a rule must name, since the program alone says nothing of what is done.
var verbDepth = map[string]int{
	"git": 1, "docker": 1, "podman": 1, "kubectl": 1, "helm": 1, "terraform": 1, "systemctl": 1, "scontrol": 1, "gsutil": 1,
	"npm": 1, "pnpm": 1, "yarn": 1, "bun": 1, "pip": 1, "pip3": 1, "uv": 1, "go": 1, "cargo": 1, "brew": 1, "apt": 1, "apt-get": 1,
	"aws": 2, "gh": 2, "gcloud": 2, "az": 2,
}

// verbGroups are subcommands that have their own.
var verbGroups = client.Set("rollout worktree stash remote compose volume image container network system")

// tellingFlags make a command what it is wherever they stand.
var tellingFlags = client.Set("-f --force --force-with-lease -d -D --delete -delete --hard --amend --admin --no-verify --recursive --all --mirror -rf")

// maxArgs and maxWord keep a rule short enough to read, and to fit more than one call.
const maxArgs, maxWord = 3, 80

// patterns returns specifiers for one command, each starting with lead.
func patterns(lead string, words []command.Word) []string {
	plain := func(w command.Word) bool {
		return w.Kind <= command.Glob && len(w.Source) <= maxWord && !strings.ContainsAny(w.Source, "\n\r$|;&")
	}
	if !plain(words[0]) {
		return nil
	}
	program := rule.Quote(words[0].Source)
	verbs, end := subcommands(words)
	base, direct := lead+strings.Join(append([]string{program}, verbs...), " "), end == 1+len(verbs)
	if len(verbs) == 0 && verbDepth[path.Base(words[0].Value)] > 0 {
		return nil
	}
	var specs []string
	if direct {
		prefix := base
		specs = append(specs, prefix+" *")
		for i := end; lead == "" && i < min(len(words), end+maxArgs) && plain(words[i]); i++ {
			arg := rule.Quote(words[i].Source)
			for at := 1; at < len(arg)-1; at++ {
				if arg[at] == '/' && !strings.ContainsRune(":/.~", rune(arg[at-1])) && arg[at+1] != '/' && (arg[0] != '/' || strings.Count(arg[:at], "/") > 2) {
					specs = append(specs, prefix+" "+arg[:at+1]+"*")
				}
			}
			// A rule that ends in a flag with no meaning of its own would fit these logs only by chance.
			if prefix += " " + arg; !strings.HasPrefix(arg, "-") || tellingFlags[arg] || i == len(words)-1 {
				specs = append(specs, prefix+" *")
			}
		}
	} else { // flags come before the subcommand
		base = lead + program + " *" + strings.Join(verbs, " ")
		specs = append(specs, base+" *")
	}
	for _, w := range words[end:] {
		if tellingFlags[w.Source] {
			specs = append(specs, base+"* "+w.Source+"*")
		}
	}
	return specs
}

// subcommands returns the program's subcommands, and the index of the word after them.
func subcommands(words []command.Word) (verbs []string, end int) {
	depth := verbDepth[path.Base(words[0].Value)]
	end = 1
	for i := 1; i < len(words) && len(verbs) < depth; i++ {
		switch w := words[i].Source; {
		case w != "" && w[0] != '-' && strings.Trim(w, "abcdefghijklmnopqrstuvwxyz0123456789-") == "":
			if verbs, end = append(verbs, w), i+1; verbGroups[w] {
				depth = max(depth, 2)
			}
		case len(verbs) > 0 || !strings.HasPrefix(w, "-"):
			return verbs, end
		case !strings.Contains(w, "=") && !strings.HasPrefix(w, "--no-"):
			i++
		}
	}
	return verbs, end
}
