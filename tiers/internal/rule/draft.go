package rule

import (
	"path"
	"strings"

	"ampstat/tiers/internal/claude"
	"ampstat/tiers/internal/command"
)

// subcommandDepth is how many subcommands a rule must name, for programs whose name alone says
// nothing of what is done.
var subcommandDepth = map[string]int{
	"git": 1, "docker": 1, "podman": 1, "kubectl": 1, "helm": 1, "terraform": 1, "systemctl": 1,
	"scontrol": 1, "gsutil": 1, "npm": 1, "pnpm": 1, "yarn": 1, "bun": 1, "pip": 1, "pip3": 1,
	"uv": 1, "go": 1, "cargo": 1, "brew": 1, "apt": 1, "apt-get": 1,
	"aws": 2, "gh": 2, "gcloud": 2, "az": 2,
}

// subcommandGroups are subcommands that have their own.
var subcommandGroups = claude.Set(`rollout worktree stash remote compose volume image container
	network system`)

// significantFlags change what a command does enough to deserve a rule, wherever they stand.
var significantFlags = claude.Set(`-f --force --force-with-lease -d -D --delete -delete --hard
	--amend --admin --no-verify --recursive --all --mirror -rf`)

// maxArgs and maxWord keep a rule short enough to read, and to fit more than one call.
const maxArgs, maxWord = 3, 80

// DraftCommand returns specifiers that cover one command, the more general first.
// Each starts with lead, which is "*" for a command that stands inside another, and else "".
func DraftCommand(lead string, words []command.Word) (specs []string) {
	verbs, end := subcommands(words)
	if !fitsRule(words[0]) || len(verbs) == 0 && subcommandDepth[path.Base(words[0].Value)] > 0 {
		return nil
	}
	program := lead + Quote(words[0].Source)
	base := strings.Join(append([]string{program}, verbs...), " ")
	flagsFirst := end > 1+len(verbs) // as in git -C dir push
	if flagsFirst {
		base = program + " *" + strings.Join(verbs, " ")
	}
	specs = append(specs, base+" *")
	if !flagsFirst && lead == "" {
		specs = append(specs, draftArguments(base, words[end:])...)
	}
	for _, w := range words[end:] {
		if significantFlags[w.Source] {
			specs = append(specs, base+"* "+w.Source+"*")
		}
	}
	return specs
}

// draftArguments narrows prefix by one argument after another, and by the folders that each names.
func draftArguments(prefix string, args []command.Word) (specs []string) {
	for i, w := range args {
		if i == maxArgs || !fitsRule(w) {
			break
		}
		arg := Quote(w.Source)
		for at := 1; at < len(arg)-1; at++ {
			endsName := arg[at] == '/' && !strings.ContainsRune(":/.~", rune(arg[at-1])) && arg[at+1] != '/'
			nearRoot := arg[0] == '/' && strings.Count(arg[:at], "/") <= 2
			if endsName && !nearRoot {
				specs = append(specs, prefix+" "+arg[:at+1]+"*")
			}
		}
		prefix += " " + arg
		// A rule that ends in a flag with no meaning of its own would fit these logs only by chance.
		if !strings.HasPrefix(arg, "-") || significantFlags[arg] || i == len(args)-1 {
			specs = append(specs, prefix+" *")
		}
	}
	return specs
}

func fitsRule(w command.Word) bool {
	return w.Kind <= command.Glob && len(w.Source) <= maxWord && !strings.ContainsAny(w.Source, "\n\r$|;&")
}

// subcommands returns the program's subcommands, and the index of the word after them.
func subcommands(words []command.Word) (verbs []string, end int) {
	depth := subcommandDepth[path.Base(words[0].Value)]
	end = 1
	for i := 1; i < len(words) && len(verbs) < depth; i++ {
		switch w := words[i].Source; {
		case w != "" && w[0] != '-' && strings.Trim(w, "abcdefghijklmnopqrstuvwxyz0123456789-") == "":
			verbs, end = append(verbs, w), i+1
			if subcommandGroups[w] {
				depth = max(depth, 2)
			}
		case len(verbs) > 0 || !strings.HasPrefix(w, "-"):
			return verbs, end
		case !strings.Contains(w, "=") && !strings.HasPrefix(w, "--no-"):
			i++ // The flag is taken to have a value.
		}
	}
	return verbs, end
}
