package git

// A subcommand is the flag syntax and the model of one git subcommand.
type subcommand struct {
	run      func(*command) // nil if operations/git.yaml gives the effects
	valued   string
	optional string
	dryRun   string
	long     string // the long flags whose abbreviations matter
}

const (
	readOnlyCommands = "log show diff diff-tree diff-files diff-index range-diff shortlog whatchanged blame annotate grep " +
		"ls-files ls-tree cat-file rev-list describe name-rev show-ref show-branch cherry count-objects " +
		"verify-commit verify-tag verify-pack check-ignore check-attr check-mailmap check-ref-format var version help " +
		"patch-id stripspace column request-pull get-tar-commit-id show-index"
	readOnlyValued = "-S -G -L -e -n -o --output --grep --author --committer --since --until --after --before --max-count --skip --format --prefix"
	// writesWithFlag are the read-only subcommands that have a flag to write or run something.
	writesWithFlag = "log show diff diff-tree diff-files diff-index range-diff shortlog whatchanged grep archive fsck stash reflog"

	commandSettings = "core.pager pager.* core.editor sequence.editor core.sshcommand core.fsmonitor core.askpass core.gitproxy " +
		"core.hookspath core.alternaterefscommand alias.* diff.external *.textconv *.command *.cmd *.driver *.program filter.* " +
		"credential.*helper include.path includeif.* *.uploadpack *.receivepack uploadpack.* interactive.difffilter " +
		"remote.*.push remote.*.mirror push.default"

	message    = "-m --message -F --file "
	strategy   = "-s --strategy -X --strategy-option "
	refFilters = "--contains --no-contains --merged --no-merged --points-at --sort --format "
	transport  = "--depth --deepen --shallow-since --shallow-exclude --upload-pack -j --jobs --filter --server-option " +
		"--refmap --negotiation-tip "
)

var commandVariables = []string{"GIT_EXTERNAL_DIFF", "GIT_PAGER", "GIT_EDITOR", "GIT_SEQUENCE_EDITOR", "GIT_SSH_COMMAND", "GIT_CONFIG_PARAMETERS"}

var subcommands = map[string]subcommand{
	"branch": {run: (*command).branch, valued: refFilters + "-u --set-upstream-to",
		long: "--delete --force --move --copy --remotes --all --list --set-upstream-to --unset-upstream --edit-description --format " + refFilters},
	"tag":          {valued: refFilters + message + "-u --local-user --cleanup --trailer", optional: "-n", long: "--delete --force --list " + refFilters},
	"status":       {run: (*command).status, optional: "-u"},
	"update-ref":   {run: (*command).updateRef, valued: "-m"},
	"symbolic-ref": {run: (*command).symbolicRef, valued: "-m", long: "--delete"},
	"for-each-ref": {run: (*command).forEachRef, valued: refFilters + "--count --exclude"},
	"ls-remote":    {run: (*command).lsRemote, valued: "--sort --upload-pack -o --server-option", long: "--upload-pack --exec"},
	"rev-parse":    {run: (*command).revParse},
	"merge-base":   {run: (*command).printHashes},
	"push": {run: (*command).push, valued: "-o --push-option --repo --receive-pack --exec --recurse-submodules", dryRun: "-n --dry-run",
		long: "--delete --dry-run --force --force-with-lease --mirror --prune --all --tags --no-verify"},
	"fetch": {run: (*command).fetch, valued: transport + "-o --submodule-prefix", dryRun: "--dry-run"},
	"pull":  {run: (*command).pull, valued: transport + strategy + "-o --cleanup", dryRun: "--dry-run"},
	"clone": {run: (*command).clone, valued: transport + "-b --branch -o --origin -c --config -u --reference --template --separate-git-dir " +
		"--revision --bundle-uri --reference-if-able --ref-format"},
	"init": {run: (*command).initRepo, valued: "-b --initial-branch --template --separate-git-dir --object-format --ref-format"},
	"commit": {run: (*command).commit, valued: message + "-C -c --author --date --fixup --squash -t --template --trailer --cleanup " +
		"--reuse-message --reedit-message --pathspec-from-file",
		optional: "-S -u", dryRun: "--dry-run --short --porcelain --long", long: "--no-verify --amend --dry-run"},
	"merge":       {run: (*command).integrate, valued: message + strategy + "--cleanup --into-name"},
	"rebase":      {run: (*command).rebase, valued: strategy + "--onto -x --exec --empty --whitespace -C", optional: "-S -r"},
	"cherry-pick": {run: (*command).integrate, valued: "-m -X --strategy"},
	"revert":      {run: (*command).integrate, valued: "-m -X --strategy"},
	"am":          {run: (*command).integrate},
	"checkout":    {run: (*command).checkout, valued: "-b -B --orphan --conflict --pathspec-from-file"},
	"switch":      {run: (*command).checkout, valued: "-c -C --create --force-create --orphan --conflict"},
	"restore":     {run: (*command).restore, valued: "-s --source --conflict --pathspec-from-file", long: "--staged --worktree --source --patch"},
	"reset":       {run: (*command).reset, valued: "--pathspec-from-file", long: "--hard --soft --mixed --merge --keep"},
	"clean":       {run: (*command).clean, valued: "-e --exclude", dryRun: "-n --dry-run", long: "--dry-run --exclude"},
	"rm":          {run: (*command).remove, valued: "--pathspec-from-file", dryRun: "-n --dry-run", long: "--dry-run --cached"},
	"mv":          {run: (*command).move, dryRun: "-n --dry-run"},
	"apply":       {run: (*command).apply, valued: "-p -C --directory --exclude --include --whitespace --build-fake-ancestor", long: "--apply --check --cached --reverse"},
	"stash":       {run: (*command).stash, valued: "-m --message --output --pathspec-from-file"},
	"worktree":    {valued: "-b -B --reason --expire", dryRun: "-n --dry-run"},
	"config": {run: (*command).config, valued: "-f --file --blob --type -t --default --comment --value",
		long: "--unset --unset-all --remove-section --edit --file --global --system"},
	"remote":         {run: (*command).remote, valued: "-t --track -m --master"},
	"submodule":      {valued: "-b --branch --name --depth --reference -j --jobs"},
	"reflog":         {run: (*command).reflog, valued: readOnlyValued, dryRun: "--dry-run"},
	"archive":        {run: (*command).readOnly, valued: readOnlyValued, long: "--output --exec"},
	"fsck":           {run: (*command).readOnly, long: "--lost-found"},
	"fast-export":    {run: (*command).readOnly, valued: "--export-marks", long: "--export-marks"},
	"credential":     {run: (*command).credential},
	"bundle":         {valued: "--version"},
	"merge-file":     {valued: "-L --marker-size"},
	"subtree":        {run: (*command).subtree, valued: "-P --prefix -m --message -b --branch --annotate --onto"},
	"bisect":         {run: (*command).bisect},
	"format-patch":   {valued: "-o --output-directory --output"},
	"filter-branch":  {run: (*command).rewriteHistory},
	"filter-repo":    {run: (*command).rewriteHistory, dryRun: "--dry-run"},
	"add":            {dryRun: "-n --dry-run", long: "--dry-run"},
	"stage":          {dryRun: "-n --dry-run"},
	"read-tree":      {run: (*command).fromIndex, dryRun: "-n --dry-run"},
	"checkout-index": {run: (*command).fromIndex},
	"prune":          {dryRun: "-n --dry-run"},
	"hash-object":    {run: (*command).hashObject, valued: "-t --path"},
	"notes":          {valued: message + "--ref", dryRun: "-n --dry-run"},
	"lfs":            {dryRun: "--dry-run"},
}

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
