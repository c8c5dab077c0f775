// Package patch finds the files that a diff changes.
package patch

import (
	"strconv"
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/files"
	"ampstat/shellast/internal/proc"
)

// Model is the model of patch.
func Model(c *proc.Invocation) {
	a := argv.Syntax{
		Valued:   "-p --strip -i --input -d --directory -o --output -r --reject-file -F --fuzz -z --suffix -B -D -V -Y -g",
		Switches: "-E -N -R -b -c -f -l -n -s -t -u --backup --batch --binary --forward --ignore-whitespace --merge --reverse --unified",
	}.Parse(c.Args).Targets(0)
	dir, diff := a.ValueOr("-d --directory", proc.Lit(".")), c.Stdin
	if file, ok := a.Value("-i --input"); ok {
		diff = files.Input(c, argv.Under(dir, file))
	}
	strip, err := strconv.Atoi(a.TextOr("-p --strip", ""))
	switch {
	case a.Has("--dry-run -C --check --help"):
	case a.Has("-o --output") || len(a.Operands) > 0:
		argv.Output(c, argv.Under(dir, a.ValueOr("-o --output", a.Operand(0))))
		if a.Has("-b --backup") && !a.Has("-o --output -B") {
			c.Write(argv.Under(dir, proc.Join(a.Operand(0), a.ValueOr("-z --suffix", proc.Lit(".orig")))), proc.Data{}, 0)
		}
	case err != nil || strip < 0 || strip > 100 || a.Has("-R --reverse"):
		Apply(c, dir, proc.Data{}, 0)
	default:
		Apply(c, dir, diff, strip)
	}
}

// Apply records what a unified diff changes in dir, with strip leading parts dropped from its paths.
func Apply(c *proc.Invocation, dir proc.Word, diff proc.Data, strip int) {
	found := false
	file := func(header string, strip int) proc.Word {
		name, _, _ := strings.Cut(strings.TrimRight(header, "\r\n"), "\t")
		parts := strings.SplitN(name, "/", strip+1)
		found = true
		if strings.HasPrefix(name, `"`) {
			return proc.Unknown(name, "the patch quotes the name")
		}
		return argv.Under(dir, proc.Word{Text: parts[len(parts)-1], Certainty: effect.Exact, Provenance: "named in the patch"})
	}
	previous := ""
	renames := false // git has said that the current file gets a new name
	// An empty file that is made or deleted has a mode line, but no header that names it.
	needsHeader := false
	for line := range strings.Lines(diff.Text) {
		old, paired := strings.CutPrefix(previous, "--- ")
		switch name, header := strings.CutPrefix(line, "+++ "); {
		case header && paired && strings.HasPrefix(name, "/dev/null"):
			c.Remove(file(old, strip), 0)
			needsHeader = false
		case header && paired:
			target := file(name, strip)
			if !renames && !strings.HasPrefix(old, "/dev/null") {
				target = patched(file(old, strip), target)
			}
			c.Write(target, proc.Data{}, 0)
			needsHeader = false
		case strings.HasPrefix(line, "rename from "):
			c.Remove(file(line[len("rename from "):], 0), 0)
		case strings.HasPrefix(line, "rename to ") || strings.HasPrefix(line, "copy to "):
			_, name, _ := strings.Cut(line, " to ")
			c.Write(file(name, 0), proc.Data{}, 0)
			renames = true
		case strings.HasPrefix(line, "diff --git "):
			diff.Known, renames = diff.Known && !needsHeader, false
		case strings.HasPrefix(line, "new file mode ") || strings.HasPrefix(line, "deleted file mode "):
			needsHeader = true
		case strings.HasPrefix(line, "GIT binary patch") || strings.HasPrefix(line, "old mode "):
			diff.Known = false
		}
		previous = line
	}
	if !found || !diff.Known || needsHeader {
		c.Write(proc.Unknown("?", "the files that the patch changes are not known"), proc.Data{}, 0)
	}
}

// patched returns which of the two files in a diff's header is changed. Of x and x.new or x.orig it
// is x. Between other names patch picks by which exists.
func patched(before, after proc.Word) proc.Word {
	switch {
	case strings.HasPrefix(after.Text, before.Text):
		return before
	case strings.HasPrefix(before.Text, after.Text):
		return after
	}
	return proc.Unknown(after.Text, "the patch names two files, and either may be the one that exists")
}

// ApplyPatch is the model of Codex's apply_patch, whose patch names each file in a heading.
func ApplyPatch(c *proc.Invocation) {
	patch := c.Stdin
	if len(c.Args) > 0 {
		patch = argv.Content(c.Args[0])
	}
	if !patch.Known {
		c.Write(proc.Unknown("?", "the patch is unknown"), proc.Data{}, 0)
		return
	}
	var updated proc.Word
	for line := range strings.Lines(patch.Text) {
		heading, name, _ := strings.Cut(line, ": ")
		switch file := proc.Lit(strings.TrimSpace(name)); heading {
		case "*** Add File", "*** Update File":
			updated = file
			c.Write(file, proc.Data{}, 0)
		case "*** Delete File":
			c.Remove(file, 0)
		case "*** Move to":
			if updated.Exact() {
				c.Remove(updated, effect.Move)
			}
			c.Write(file, proc.Data{}, effect.Move)
		}
	}
}
