package rule

import (
	"regexp"
	"strings"

	"ampstat/tiers/internal/claude"
	"ampstat/tiers/internal/command"
)

// These programs do such different things that a rule must name one subcommand, or two.
var (
	oneSubcommand = claude.Set(`git docker podman kubectl helm terraform tofu pulumi systemctl
		scontrol gsutil npm npx pnpm yarn bun bunx deno pip pip3 uv uvx poetry go cargo brew apt
		apt-get make just task mise dotnet mvn gradle bundle swift flutter dart nix`)
	twoSubcommands = claude.Set(`aws gh glab gcloud az`)
	// subcommandGroups are subcommands that have their own.
	subcommandGroups = claude.Set(`run exec rollout worktree stash remote compose volume image
		container network system mod tool`)
)

// A program is named from the search path or from the project, so that the rule holds for
// everyone. A subcommand is a short word, and so neither a path nor a secret.
var (
	programName    = regexp.MustCompile(`^(\./([\w-]+/)?)?[a-zA-Z][\w.+-]{0,29}$`)
	subcommandName = regexp.MustCompile(`^[a-z][a-z0-9:_-]{0,23}$`)
)

// DraftAllow returns the allow rule for a command's program and subcommands. It returns "" where
// they can't be named, and where the rule would approve whatever code the command is given.
func DraftAllow(words []command.Word) string {
	if len(words) == 0 || !programName.MatchString(words[0].Source) {
		return ""
	}
	names, length := []string{words[0].Source}, 1
	switch {
	case oneSubcommand[names[0]]:
		length = 2
	case twoSubcommands[names[0]]:
		length = 3
	case runners[names[0]], command.IsWrapper(names[0]):
		return ""
	}
	for i := 1; i < length; i++ {
		if i == len(words) || !subcommandName.MatchString(words[i].Source) || runners[words[i].Source] {
			return ""
		}
		if i == 1 && subcommandGroups[words[i].Source] {
			length = 3
		}
		names = append(names, words[i].Source)
	}
	return "Bash(" + strings.Join(names, " ") + " *)"
}
