// Package github models gh.
package github

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/files"
	"ampstat/shellast/internal/proc"
	"ampstat/shellast/internal/programs/operations"
)

const valued = `-R --repo -b --body -F --body-file -t --title --subject -B --base -H --head --label --assignee --reviewer --milestone
	--project --add-label --remove-label --add-assignee --remove-assignee --add-reviewer --remove-reviewer --json -q --jq
	-T --template --reason --notes --notes-file -n --target --ref --field --raw-field -D --dir -O --output --pattern --name
	--env --org --app --description --visibility --source --match-head-commit --author-email -j --job --branch --color --hostname
	--add-project --remove-project --recover --discussion-category --notes-start-tag --tag --gitignore --homepage --license --team
	--add-topic --remove-topic --default-branch --fork-name --remote-name --upstream-remote-name --env-file --repos --desc --filename --owner
	--duplicate-of --branch-repo --id --url --field-id --project-id --format --readme`

const switches = `-c -d -e -f -i -l -m -p -r -s -u -w -a --admin --auto --disable-auto --delete-branch --merge --rebase
	--squash --approve --comment --request-changes --edit-last --delete-last --create-if-none --editor --web --undo
	--draft --prerelease --latest --generate-notes --notes-from-tag --verify-tag --fail-on-no-commits --cleanup-tag
	--clobber --public --private --internal --clone --push --remote --add-readme --disable-issues --disable-wiki
	--include-all-branches --default-branch-only --confirm --failed --user --checkout --detach --recurse-submodules
	--remove-milestone --accept-visibility-change-consequences --delete-branch-on-merge --allow-forking
	--allow-update-branch --enable-auto-merge --enable-discussions --enable-issues --enable-merge-commit
	--enable-projects --enable-rebase-merge --enable-squash-merge --enable-wiki --succeed-on-no-caches`

const reads = "list ls view status diff checks watch get verify verify-asset check field-list item-list logs trusted-root"

// valuedBy has the flags that take a value under some subcommands and are switches under others.
var valuedBy = map[string]string{
	"close": "-c --comment -r", "reopen": "-c --comment", "merge": "-A", "lock": "-r", "set": "-e -o -a -r -f", "run": "-f -r",
	"create": "-l -a -m -r", "pr create": "-p", "issue create": "-p", "edit": "-m", "download": "-p -A", "delete": "-e -o -a", "remove": "-e -o -a", "clone": "-u", "sync": "-s",
	"repo create": "-d -g -h -s -p --remote", "repo edit": "-d -h", "label create": "-c -d", "label edit": "-c -d", "gist create": "-d -f", "gist edit": "-a -d -f",
}

var verbs = []struct {
	verb   effect.Verb
	traits effect.Traits
	subs   string
}{
	{effect.Write, effect.Create, "create new add fork copy item-create item-add field-create"},
	{effect.Write, 0, "edit comment review merge close reopen ready lock unlock pin unpin transfer update-branch develop revert " +
		"set upload rename archive unarchive sync enable disable link unlink item-edit item-archive"},
	// Removing a part is a write to the whole.
	{effect.Write, effect.Discard, "delete-asset item-delete field-delete"},
	{effect.Delete, 0, "delete remove"},
	{effect.Stop, 0, "cancel stop"},
	{effect.Restart, 0, "rerun rebuild"},
	{effect.Run, 0, "run"},
}

const nouns = "pr issue release repo run workflow secret variable label gist cache project ruleset ssh-key gpg-key codespace org attestation"

type command struct {
	*proc.Invocation
	argv.Args
}

// GH is the model of gh.
func GH(c *proc.Invocation) proc.Result {
	g := command{c, argv.Syntax{Valued: valued, Switches: switches, Pflag: true}.Parse(c.Args)}
	noun, sub := g.Text(0), g.Text(1)
	if noun == "co" {
		noun, sub = "pr", "checkout"
	}
	if bySub, byBoth := valuedBy[sub], valuedBy[noun+" "+sub]; bySub != "" || byBoth != "" {
		g.Args = argv.Syntax{Valued: valued + " " + bySub + " " + byBoth, Switches: switches, Pflag: true}.Parse(c.Args)
	}
	switch {
	case g.Has("--help") || operations.GitHub().Apply(c, g.Args):
	case noun == "issue" && sub == "develop" && g.MayBeOn("-l --list"),
		noun == "repo" && sub == "set-default" && g.IsOn("-v --view"),
		noun == "repo" && argv.In(sub, "deploy-key autolink gitignore license") && argv.In(g.Text(2), reads):
	case noun == "api":
		return api(c)
	case argv.In(noun, "config alias extension ext") && argv.In(sub, "list ls get search"):
	case argv.In(noun, "config alias extension ext") &&
		argv.In(sub, "set delete import install upgrade remove clear-cache"):
		c.Emit(proc.Lit("gh/"+noun).Effect(effect.Write, effect.System, effect.Global))
	case !argv.In(noun, nouns):
		argv.UnknownSubcommand(c, g.Operand(0))
	case len(g.Operands) == 1 || argv.In(sub, reads) || g.Has("-h") && noun != "repo" ||
		noun == "pr" && sub == "create" && g.IsOn("--dry-run"):
	default:
		g.Args = g.Targets(2)
		if !g.local(noun + " " + sub) {
			g.change(noun, sub)
		}
	}
	return proc.Result{}
}

// local handles the commands that change only this machine, and reports whether command is one.
func (g command) local(command string) bool {
	switch command {
	case "pr checkout", "pr co":
		g.Emit(proc.Lit(effect.WorkTree).Effect(effect.Write, effect.Git, effect.If(g.Has("-f --force"), effect.Discard)))
		g.SetBranch(g.ValueOr("-b --branch", proc.Unknown("HEAD", "the pull request's branch is not known")))
	case "repo clone", "gist clone":
		dir := g.Operand(3)
		if len(g.Operands) == 3 || g.Dashes == 3 {
			dir = argv.WithText(g.Operand(2), strings.TrimSuffix(path.Base(g.Operand(2).Text), ".git"))
		}
		g.Write(dir, proc.Data{}, effect.Create|effect.Recursive)
	case "run download", "release download":
		argv.Output(g.Invocation, g.ValueOr("-O --output", argv.Below(g.ValueOr("-D --dir", proc.Lit(".")))))
	case "repo set-default":
		g.Emit(proc.Lit("config/remote").Effect(effect.Write, effect.Git, 0))
	default:
		return false
	}
	return true
}

func (g command) change(noun, sub string) {
	for _, v := range verbs {
		if !argv.In(sub, v.subs) {
			continue
		}
		traits := v.traits | effect.If(g.MayBeOn("--admin"), effect.Override) |
			effect.If(sub == "sync" && g.MayBeOn("--force"), effect.Force) |
			effect.If(noun == "release" && sub == "create" || g.MayBeOn("--public") || g.Has("--visibility"), effect.Global) |
			g.outward(noun, sub)
		for _, file := range g.Values("--body-file --notes-file --env-file") {
			files.Input(g.Invocation, file)
		}
		for _, name := range g.names(noun, sub) {
			g.Emit(argv.Prefix(noun+"/", name).Effect(v.verb, effect.GitHub, traits))
		}
		g.sideEffects(noun, sub)
		return
	}
	argv.UnknownSubcommand(g.Invocation, g.Operand(0), g.Operand(1))
}

// outward returns the traits by which a command matters to other people.
func (g command) outward(noun, sub string) effect.Traits {
	switch {
	case noun == "pr" && sub == "merge" && !g.MayBeOn("--disable-auto"):
		return effect.Merge
	case argv.In(noun, "pr issue") && sub == "close":
		return effect.Discard
	case sub == "review" && g.MayBeOn("-a --approve"), noun == "issue" && sub == "transfer",
		noun == "pr" && slices.ContainsFunc(g.Values("-b --body -l --label --add-label"), ordersBot):
		return effect.Global
	case noun == "release" && sub != "delete" && !g.IsOn("--draft"), g.MayBeOn("--public"):
		return effect.Publish
	case argv.In(noun, "secret ssh-key gpg-key"), g.Has("--visibility"),
		noun == "repo" && argv.In(sub, "archive rename"):
		return effect.Access
	}
	return 0
}

// names returns what the command is about: a number, a name, or new for a thing that has no name yet.
func (g command) names(noun, sub string) []proc.Word {
	names := g.From(2)
	switch {
	case argv.In(sub, "create new") && argv.In(noun, "pr issue gist project codespace"):
		return argv.Lits("new")
	case noun == "repo" && (len(names) == 0 || sub == "rename"):
		return []proc.Word{g.ValueOr("-R --repo", proc.Lit("origin"))}
	case len(names) == 0 && noun == "pr":
		return argv.Lits("current")
	case len(names) == 0:
		return []proc.Word{g.Operand(2)}
	case noun != "issue" || sub == "transfer":
		names = names[:1]
	}
	var all []proc.Word
	for _, name := range names {
		if _, rest, isURL := strings.Cut(name.Text, "://"); isURL && name.Exact() {
			// HOST/OWNER/REPO/pull/12
			parts := strings.Split(rest, "/")
			name.Text = strings.Join(parts[1:], "/")
			if len(parts) > 4 {
				name.Text = parts[4]
			}
		}
		name, _ = argv.Trim(name, "#")
		all = append(all, name)
	}
	return all
}

// sideEffects records what a command does beside its main change, such as deleting a merged branch.
func (g command) sideEffects(noun, sub string) {
	var uploads []proc.Word
	switch {
	case noun == "pr" && argv.In(sub, "merge close") && g.MayBeOn("-d --delete-branch"):
		branch := proc.Unknown("?", "the pull request's branch is not known")
		if len(g.Operands) == 2 && g.Branch().Exact() {
			branch = g.Branch()
		}
		if name := g.Text(2); strings.Trim(name, "#0123456789") != "" && !strings.Contains(name, ":") {
			branch = g.Operand(2)
		}
		g.Emit(branch.Effect(effect.Delete, effect.GitRef, 0))
		g.Emit(argv.Prefix("origin/", branch).Effect(effect.Delete, effect.GitRef, effect.Remote))
		g.SetBranch(proc.Unknown("HEAD", "gh leaves the branch that it deletes"))
	case noun == "release" && sub == "delete" && g.MayBeOn("--cleanup-tag"):
		g.Emit(argv.Prefix("origin/tags/", g.Operand(2)).Effect(effect.Delete, effect.GitRef, effect.Remote))
	case noun == "repo" && sub == "sync" && len(g.Operands) > 2 && g.MayBeOn("--force"):
		branch := g.ValueOr("-b --branch", proc.Unknown("?", "the default branch is not known"))
		g.Emit(argv.Prefix("origin/", branch).Effect(effect.Write, effect.GitRef, effect.Force|effect.Remote))
	case noun == "repo" && argv.In(sub, "create fork") && g.MayBeOn("-c --clone"):
		g.Write(argv.WithText(g.Operand(2), path.Base(g.Operand(2).Text)), proc.Data{}, effect.Create|effect.Recursive)
	case noun == "gist" && argv.In(sub, "create new"):
		uploads = g.From(2)
	case noun == "release" && argv.In(sub, "create upload"):
		uploads = g.From(3)
	}
	for _, file := range uploads {
		files.Input(g.Invocation, file)
	}
}

// botOrder matches a comment or a label by which a bot is told to merge or to deploy.
var botOrder = regexp.MustCompile(`(?i)^([/.!](merge|deploy|approve|lgtm)|@\S+ (squash and )?(merge|queue|r\+)|atlantis apply|bors r\+|auto-?merge)(\s|$)`)

func ordersBot(w proc.Word) bool { return botOrder.MatchString(w.Text) }
