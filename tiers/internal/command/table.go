package command

import "ampstat/tiers/internal/claude"

// operands says what a program's arguments are, flags apart.
type operands uint8

const (
	text     operands = iota // none is checked as a path
	none                     // the listed form has none
	files                    // all are paths
	filtered                 // a pattern or a program, then paths
	listing                  // names are allowed only with one of the form's list flags
)

// A form is a program, or a subcommand, that the gate knows by name.
// White space separates the flags in its lists.
type form struct {
	access   Access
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
	check func(args []Word, u *Use)
}

const (
	findActions = "-exec -execdir -ok -okdir -delete -fprint -fprint0 -fprintf -fls -files0-from"
	grepValued  = `-e -f -m -A -B -C -d -D --regexp --file --max-count --include --exclude
		--exclude-dir --context --after-context --before-context`
	gitRefused = "--output --ext-diff --textconv --upload-pack --open-files-in-pager -O"
	refFilters = "--contains --no-contains --merged --no-merged --points-at --sort --format"
)

var (
	plain  = &form{access: Reads}
	reader = &form{access: Reads, operands: files}
	bare   = &form{access: Reads, operands: none}
	later  = &form{access: Reads, since: claude.MoreReadOnly}
	grep   = &form{access: Reads, operands: filtered, valued: grepValued, pattern: "-e -f --regexp --file"}
	fd     = &form{
		access: Reads, operands: filtered, valued: "-e -t -d -E", since: claude.MoreReadOnly,
		refused: "-x -X -l --exec --exec-batch --list-details", noGlob: true,
	}
	version  = &form{access: Reads, operands: none, only: "--version", needs: "--version"}
	gitQuery = &form{access: Reads, refused: gitRefused, noGlob: true}
	docker   = &form{access: Reads, refused: "-H --host --context"}
)

// forms is the gate's list. The client publishes only part of it; docs/tiers.md says which entries
// were measured.
var forms = map[string]*form{
	"echo": plain, "which": plain, "type": plain, "sleep": plain, "true": plain, "false": plain,
	"uname": plain, "id": plain, "uptime": plain, "nproc": plain, "free": plain, "df": plain,
	"cal": plain, "locale": plain, "groups": plain, "netstat": plain, "basename": plain,
	"dirname": plain, "realpath": plain, "readlink": plain, "tr": plain,
	"expr": later, "test": later, "getconf": later, "seq": later, "numfmt": later, "lsof": later,
	"pgrep": later, "tput": later, "pwd": bare, "whoami": bare, "arch": bare,
	"printf":   {access: Reads, refused: "-v", since: claude.MoreReadOnly},
	"ss":       {access: Reads, refused: "-K --kill -D --diag", since: claude.MoreReadOnly},
	"hostname": {access: Reads, operands: none, refused: "-F --file -b --boot"},
	"date":     {access: Reads, valued: "-d --date -r --reference", refused: "-s --set -f --file", check: checkDate},
	"ps":       {access: Reads, check: checkPs},
	"python":   version, "python3": version,
	"node": {access: Reads, operands: none, only: "-v --version", needs: "-v --version"},

	"cat": reader, "wc": reader, "nl": reader, "tac": reader, "rev": reader, "strings": reader,
	"cmp": reader, "comm": reader, "tsort": reader, "pr": reader, "expand": reader,
	"unexpand": reader, "sha256sum": reader, "sha1sum": reader, "md5sum": reader,
	"cd":      {access: Enters, operands: files},
	"ls":      {access: Reads, operands: files, valued: "-I --ignore"},
	"head":    {access: Reads, operands: files, valued: "-n -c"},
	"tail":    {access: Reads, operands: files, valued: "-n -c"},
	"cut":     {access: Reads, operands: files, valued: "-d -f -c -b"},
	"paste":   {access: Reads, operands: files, valued: "-d"},
	"column":  {access: Reads, operands: files, valued: "-s -c -o"},
	"fold":    {access: Reads, operands: files, valued: "-w"},
	"fmt":     {access: Reads, operands: files, valued: "-w"},
	"od":      {access: Reads, operands: files, valued: "-A -t -N -j"},
	"hexdump": {access: Reads, operands: files, valued: "-n -s -e"},
	"stat":    {access: Reads, operands: files, valued: "-c --format --printf"},
	"du":      {access: Reads, operands: files, valued: "-d --max-depth --exclude"},
	"diff":    {access: Reads, operands: files, valued: "-x -I -U --exclude --label"},
	"uniq":    {access: Reads, operands: none, valued: "-f -s -w"},
	"base64":  {access: Reads, operands: files, valued: "-w", refused: "-o --output", noGlob: true},
	"tree":    {access: Reads, operands: files, valued: "-L -I -P", refused: "-o -R", noGlob: true},
	"file":    {access: Reads, operands: files, refused: "-m -f -C --magic-file --files-from --compile", noGlob: true},
	"sort": {
		access: Reads, operands: files, valued: "-k -t -S",
		refused: "-o --output --compress-program -T", noGlob: true,
	},
	"grep": grep, "egrep": grep, "fgrep": grep, "fd": fd, "fdfind": fd,
	"rg": {
		access: Reads, operands: filtered, valued: grepValued + " -g -t -T --glob --type --type-not --max-depth",
		pattern: "-e -f --regexp --file --files", refused: "--pre --hostname-bin -z --search-zip", noGlob: true,
	},
	"jq": {
		access: Reads, operands: filtered, check: checkJq,
		refused: "-f -L --from-file --rawfile --slurpfile --run-tests --library-path",
	},
	"find":  {access: Reads, noGlob: true, check: checkFind},
	"sed":   {access: Reads, noGlob: true, check: checkSed},
	"xargs": {access: Reads, noGlob: true, check: checkXargs},

	"docker ps": docker, "docker images": docker, "docker logs": docker, "docker inspect": docker,

	"git status": gitQuery, "git log": gitQuery, "git show": gitQuery, "git blame": gitQuery,
	"git shortlog": gitQuery, "git rev-parse": gitQuery, "git rev-list": gitQuery,
	"git describe": gitQuery, "git merge-base": gitQuery, "git grep": gitQuery,
	"git ls-files": gitQuery, "git ls-remote": gitQuery, "git cat-file": gitQuery,
	"git for-each-ref": gitQuery, "git stash list": gitQuery, "git stash show": gitQuery,
	"git worktree list": gitQuery, "git remote show": gitQuery,
	"git diff":   {access: Reads, refused: gitRefused, noGlob: true, check: checkGitDiff},
	"git reflog": {access: Reads, refused: gitRefused, noGlob: true, check: checkReflog},
	"git remote": {access: Reads, operands: none, only: "-v --verbose"},
	"git config": {access: Reads, needs: "--get", refused: "-f --file", noGlob: true},
	"git branch": {
		access: Reads, operands: listing, list: "-l --list", valued: refFilters, noGlob: true,
		only: refFilters + ` -a -r -v -l -i --all --remotes --verbose --list --show-current
			--color --no-color --column --no-column --abbrev --no-abbrev --ignore-case`,
	},
	"git tag": {
		access: Reads, operands: listing, list: "-l --list", valued: refFilters, noGlob: true,
		only: refFilters + " -l -n -i --list --column --no-column --ignore-case",
	},

	"mkdir": {access: Edits, operands: files, valued: "-m --mode"},
	"touch": {access: Edits, operands: files, valued: "-d -t -r --date --reference"},
	"rm":    {access: Removes, operands: files},
	"rmdir": {access: Removes, operands: files},
	"mv":    {access: Edits, operands: files, only: "--"},
	"cp":    {access: Edits, operands: files, only: "--", check: checkCp},
	"tee":   {access: Edits, operands: files, since: claude.TeeTargets, check: checkTee},
}

// listedBySubcommand names the programs whose keys in forms include a subcommand.
const listedBySubcommand = "git docker"
