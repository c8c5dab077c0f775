package git

// switches lists the flags that take no value, for the subcommands whose operands are targets.
var switches = map[string]string{
	"push": `-d --delete -f --force-with-lease --force-if-includes -n -u --set-upstream --branches --mirror --tags
		--follow-tags --prune --porcelain --progress --thin --signed --atomic --verify --ipv4 --ipv6`,
	"fetch": fetchSwitches,
	"pull": fetchSwitches + ` -r --rebase --ff --ff-only --squash --commit --edit --stat --log --signoff --verify
		--autostash --allow-unrelated-histories`,
	"branch": `-d --delete -D -m --move -M -c --copy -C -f -t --track -r --remotes -a -l --list -i --create-reflog
		--recurse-submodules`,
	"tag":      "-a --annotate -d --delete -e --edit -f -s --sign --create-reflog",
	"checkout": checkoutSwitches + " -l",
	"switch":   checkoutSwitches + " --discard-changes",
	"restore":  checkoutSwitches + " -S --staged -W --worktree --ignore-unmerged",
	"clean":    "-d -f -i --interactive -n -x -X",
	"rm":       "-f -n -r --cached --ignore-unmatch --sparse",
	"mv":       "-f -k -n --sparse",
	"clone": `-l --local -n -s --shared --bare --mirror --progress --recurse-submodules --dissociate --single-branch
		--shallow-submodules --remote-submodules --also-filter-submodules --reject-shallow --sparse --tags`,
	"rebase": `-f --force-rebase -i --interactive -m --merge -n --apply --autosquash --autostash --fork-point --keep-base
		--rebase-merges --reapply-cherry-picks --rerere-autoupdate --root --signoff --stat --update-refs --keep-empty
		--committer-date-is-author-date --reset-author-date --ignore-whitespace --gpg-sign`,
	"init":     "--bare --shared",
	"worktree": "-d --detach -f --checkout --lock --orphan --track --guess-remote --relative-paths",
	"config": `--global --system --local --worktree --add --replace-all --unset --unset-all --rename-section
		--remove-section --fixed-value --bool --int --bool-or-int --path --append -z --null --includes --show-origin
		--show-scope --name-only`,
	"remote":     "-f --fetch --tags --mirror --push --add --delete",
	"update-ref": "-d -z --create-reflog",
	"bundle":     "--progress --all-progress --all-progress-implied",
	"merge-file": "-p --stdout --diff3 --zdiff3 --ours --theirs --union",
}

const (
	fetchSwitches = `-a --append -f -k --keep -m --multiple -n -p --prune -P --prune-tags -t --tags -u --update-head-ok
		--atomic --progress --porcelain --recurse-submodules --refetch --set-upstream --unshallow --update-shallow`
	checkoutSwitches = `-d --detach -f -m --merge -p --patch -t --track --guess --ours --theirs --overlay --progress
		--recurse-submodules --overwrite-ignore --ignore-other-worktrees --ignore-skip-worktree-bits`
)
