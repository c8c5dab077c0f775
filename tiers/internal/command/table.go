package command

import (
	"cmp"
	"strings"

	"ampstat/tiers/internal/claude"
)

// operands says what a program's arguments are, flags apart.
type operands uint8

const (
	text     operands = iota // none is checked as a path
	none                     // it has none, unless with one of its list flags
	files                    // all are paths
	filtered                 // a pattern or a program, then paths
)

// A form is a program, or a subcommand, that the gate knows by name.
// White space separates the flags in its lists.
type form struct {
	access   Access // Reads, unless set
	operands operands
	valued   string // flags that take a value
	refused  string // flags that take it off the list
	only     string // if set, the only flags that it may have
	needs    string // if set, it must have one of these flags
	list     string // flags that make its operands patterns
	pattern  string // flags that stand for a filtered form's first operand
	noGlob   bool   // a glob could expand to a refused flag
	since    claude.Version
	// check looks at what the fields above can't say.
	check func(args, operands []Word, u *Use)
}

const (
	findActions = "-exec -execdir -ok -okdir -delete -rm -fprint -fprint0 -fprintf -fls -files0-from"
	grepValued  = `-e -f -m -A -B -C -d -D --regexp --file --max-count --include --exclude
		--exclude-dir --context --after-context --before-context`
	gitRefused = "--output --ext-diff --textconv --upload-pack --open-files-in-pager -O"
	refFilters = "--contains --no-contains --merged --no-merged --points-at --sort --format"
)

// forms is the gate's list. The client publishes only part of it; docs/tiers.md says which entries
// were measured.
var forms = byName(map[string]form{
	`echo which type sleep true false uname id uptime nproc free df cal locale groups netstat
		basename dirname realpath readlink tr`: {},
	"expr test getconf seq numfmt lsof pgrep tput": {since: claude.MoreReadOnly},

	"pwd whoami arch": {operands: none},
	"printf":          {refused: "-v", since: claude.MoreReadOnly},
	"ss":              {refused: "-K --kill -D --diag", since: claude.MoreReadOnly},
	"hostname":        {operands: none, refused: "-F --file -b --boot"},
	"date":            {valued: "-d --date -r --reference", refused: "-s --set -f --file", check: checkDate},
	"ps":              {valued: "-o -O -p -u -U -C -g -t --sort --format", check: checkPs},
	"python python3":  {operands: none, only: "--version", needs: "--version"},
	"node":            {operands: none, only: "-v --version", needs: "-v --version"},

	"cat wc nl tac rev strings cmp comm tsort pr expand unexpand": {operands: files},
	"sha256sum sha1sum md5sum":                                    {operands: files},

	"cd":        {access: Enters, operands: files},
	"ls":        {operands: files, valued: "-I --ignore"},
	"head tail": {operands: files, valued: "-n -c"},
	"cut":       {operands: files, valued: "-d -f -c -b"},
	"paste":     {operands: files, valued: "-d"},
	"column":    {operands: files, valued: "-s -c -o"},
	"fold fmt":  {operands: files, valued: "-w"},
	"od":        {operands: files, valued: "-A -t -N -j"},
	"hexdump":   {operands: files, valued: "-n -s -e"},
	"stat":      {operands: files, valued: "-c --format --printf"},
	"du":        {operands: files, valued: "-d --max-depth --exclude"},
	"diff":      {operands: files, valued: "-x -I -U --exclude --label"},
	"uniq":      {operands: none, valued: "-f -s -w"},
	"base64":    {operands: files, valued: "-w", refused: "-o --output", noGlob: true},
	"tree":      {operands: files, valued: "-L -I -P", refused: "-o -R", noGlob: true},
	"file":      {operands: files, refused: "-m -f -C --magic-file --files-from --compile", noGlob: true},
	"sort":      {operands: files, valued: "-k -t -S", refused: "-o --output --compress-program -T", noGlob: true},

	"grep egrep fgrep": {operands: filtered, valued: grepValued, pattern: "-e -f --regexp --file"},
	"fd fdfind": {
		operands: filtered, valued: "-e -t -d -E", since: claude.MoreReadOnly,
		refused: "-x -X -l --exec --exec-batch --list-details", noGlob: true,
	},
	"rg": {
		operands: filtered, valued: grepValued + " -g -t -T --glob --type --type-not --max-depth",
		pattern: "-e -f --regexp --file --files", refused: "--pre --hostname-bin -z --search-zip", noGlob: true,
	},
	"jq": {
		operands: filtered, check: checkJq,
		refused: "-f -L --from-file --rawfile --slurpfile --run-tests --library-path",
	},
	"find":  {noGlob: true, check: checkFind},
	"sed":   {noGlob: true, check: checkSed},
	"xargs": {noGlob: true, check: checkXargs},

	"docker_ps docker_images docker_logs docker_inspect": {refused: "-H --host --context"},

	`git_status git_log git_show git_blame git_shortlog git_rev-parse git_rev-list git_describe
		git_merge-base git_grep git_ls-files git_ls-remote git_cat-file git_for-each-ref
		git_stash_list git_stash_show git_worktree_list git_remote_show`: {refused: gitRefused, noGlob: true},
	"git_diff":   {refused: gitRefused, noGlob: true, check: checkGitDiff},
	"git_reflog": {refused: gitRefused, noGlob: true, check: checkReflog},
	"git_remote": {operands: none, only: "-v --verbose"},
	"git_config": {needs: "--get", refused: "-f --file", noGlob: true},
	"git_branch": {
		operands: none, list: "-l --list", valued: refFilters, noGlob: true,
		only: refFilters + ` -a -r -v -l -i --all --remotes --verbose --list --show-current
			--color --no-color --column --no-column --abbrev --no-abbrev --ignore-case`,
	},
	"git_tag": {
		operands: none, list: "-l --list", valued: refFilters, noGlob: true,
		only: refFilters + " -l -n -i --list --column --no-column --ignore-case",
	},

	"mkdir":    {access: Edits, operands: files, valued: "-m --mode"},
	"touch":    {access: Edits, operands: files, valued: "-d -t -r --date --reference"},
	"rm rmdir": {access: Removes, operands: files},
	"mv":       {access: Edits, operands: files, only: "--"},
	"cp":       {access: Edits, operands: files, only: "--", check: checkCp},
	"tee":      {access: Edits, operands: files, since: claude.TeeTargets, check: checkTee},
})

// byName gives each name in a key its own entry. An underscore stands before a subcommand.
func byName(table map[string]form) map[string]*form {
	all := map[string]*form{}
	for names, f := range table {
		f.access = cmp.Or(f.access, Reads)
		for name := range strings.FieldsSeq(names) {
			all[strings.ReplaceAll(name, "_", " ")] = &f
		}
	}
	return all
}

// listedBySubcommand names the programs whose keys in forms include a subcommand.
var listedBySubcommand = []string{"git", "docker"}
