package transfer

import (
	"path"
	"slices"
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/proc"
)

// A location is a path on this host or another.
type location struct {
	host string
	path proc.Word
}

// parseLocation reads [USER@]HOST:PATH. A colon after a slash is part of a local name.
func parseLocation(w proc.Word, scheme string) location {
	host, rest, remote := strings.Cut(w.Text, ":")
	if !remote || host == "" || strings.ContainsAny(host, "/{") ||
		len(host) == 1 && scheme == "ssh:" && strings.HasPrefix(rest, `\`) {
		return location{path: w}
	}
	file := argv.WithText(w, rest)
	if address, isURL := strings.CutPrefix(rest, "//"); isURL {
		host, rest, _ = strings.Cut(address, "/")
		file = argv.WithText(w, rest)
	}
	return location{scheme + host[strings.LastIndexByte(host, '@')+1:], file}
}

func (p location) record(c *proc.Invocation, verb effect.Verb, traits effect.Traits) {
	switch {
	case p.host != "":
		argv.Remote(c, p.host, verb, p.path, traits)
	case verb == effect.Read:
		c.Read(p.path)
	case verb == effect.Delete:
		c.Remove(p.path, traits)
	default:
		argv.Output(c, p.path)
	}
}

// destination returns the path that a copy of from gets. If to may be either a file or a folder it
// returns to, which stands for both.
func destination(from, to location, many bool) location {
	dir := many || strings.HasSuffix(to.path.Text, "/") || argv.In(to.path.Text, ". .. /tmp")
	if name := path.Base(from.path.Text); dir && !strings.HasSuffix(from.path.Text, "/") && name != "." {
		to.path = proc.Join(to.path, proc.Lit("/"), argv.WithText(from.path, name))
	}
	return to
}

// copyAll records a copy of all the operands but the last to the last, and returns the sources and
// where each lands.
func copyAll(c *proc.Invocation, a argv.Args, scheme string) (sources, copies []location) {
	last := len(a.Operands) - 1
	targets := a.Targets(0)
	for i, w := range a.Operands[:max(last, 0)] {
		from := parseLocation(targets.Operand(i), scheme)
		to := destination(from, parseLocation(targets.Operand(last), scheme), last > 1)
		parseLocation(w, scheme).record(c, effect.Read, 0)
		to.record(c, effect.Write, 0)
		sources, copies = append(sources, from), append(copies, to)
	}
	if last == 0 && a.Operand(0).Split {
		argv.HiddenFlag(c)
	}
	return sources, copies
}

// Scp is the model of scp.
func Scp(c *proc.Invocation) {
	a := argv.Syntax{Valued: "-P -i -o -F -J -c -l -S -D -X", Switches: "-A -B -C -O -R -T -p -r -s"}.Parse(c.Args)
	for _, f := range a.Flags {
		if argv.In(f.Name, "-S -D") || f.Name == "-o" && strings.Contains(strings.ToLower(f.Value.Text), "command") {
			c.Opaque("scp "+f.Name, "the flag names a command for it to run")
		}
	}
	copyAll(c, a, "ssh:")
}

// ContainerCopy is the model of docker cp, given the arguments after cp.
func ContainerCopy(c *proc.Invocation) {
	copyAll(c, argv.Syntax{Valued: "--index", Switches: "-a --archive -L --follow-link"}.Parse(c.Args), "docker:")
}

var rsyncSyntax = argv.Syntax{
	Valued: `-e --rsh --rsync-path --exclude --include --exclude-from --include-from --files-from -f --filter --chmod
		--chown --port --timeout --bwlimit --log-file --backup-dir --suffix --link-dest --compare-dest --copy-dest
		-T --temp-dir --max-size --min-size --password-file --info --out-format -B -M --partial-dir --debug --block-size
		--max-delete --usermap --groupmap --contimeout -@ --modify-window --compress-choice --zc --compress-level --zl
		--checksum-choice --cc --skip-compress --address --remote-option --log-file-format --iconv --write-batch
		--only-write-batch --read-batch --stop-after --stop-at --time-limit --max-alloc --outbuf --sockopts --protocol
		--checksum-seed --copy-as --early-input --stderr`,
	Switches: `-A -C -D -E -F -H -I -J -K -L -N -O -P -R -S -U -W -X -a -b -c -d -g -h -i -k -l -m -n -o -p -r -s -t -u -x -z
		--archive --compress --progress --partial --stats --human-readable --itemize-changes --checksum --update
		--inplace --append --append-verify --backup --relative --dirs --mkpath --links --copy-links --safe-links
		--copy-unsafe-links --hard-links --perms --owner --group --times --omit-dir-times --acls --xattrs --sparse
		--whole-file --one-file-system --existing --ignore-existing --ignore-errors --ignore-times --ignore-missing-args
		--size-only --numeric-ids --prune-empty-dirs --delay-updates --from0 --protect-args --remove-source-files
		--delete --del --delete-before --delete-during --delete-delay --delete-after --delete-excluded`,
}

// Rsync is the model of rsync.
func Rsync(c *proc.Invocation) {
	a := rsyncSyntax.Parse(c.Args)
	if a.Has("--help -V --version") {
		return
	}
	if shell := a.ValueOr("-e --rsh", proc.Lit("ssh")); a.Has("--rsync-path --daemon") || !shell.HasPrefix("ssh") {
		c.Opaque("rsync", "a flag names a command for it to run")
	}
	for _, file := range a.Values("--log-file --write-batch --only-write-batch") {
		c.Write(file, proc.Data{}, effect.Append)
	}
	if a.Wins("-n --dry-run", "--no-dry-run --no-n") || a.Has("--list-only --only-write-batch") {
		return
	}
	if a.Has("--read-batch") {
		c.Opaque("rsync", "the batch's changes are not known")
	}
	// These keep the sources' whole paths, so that only the destination's folder is sure.
	if a.Has("-R --relative --files-from") && len(a.Operands) > 1 {
		a.Operands = slices.Clone(a.Operands)
		for i, w := range a.Operands[:len(a.Operands)-1] {
			a.Operands[i] = proc.Join(w, proc.Lit("/"))
		}
	}
	sources, copies := copyAll(c, a, "ssh:")
	for i, to := range copies {
		if a.Has("--delete --del --delete-before --delete-during --delete-delay --delete-after --delete-excluded") {
			to.path = argv.Below(to.path)
			to.record(c, effect.Delete, effect.Recursive)
		}
		if from := sources[i]; a.Has("--remove-source-files") {
			from.record(c, effect.Delete, 0)
		}
	}
}
