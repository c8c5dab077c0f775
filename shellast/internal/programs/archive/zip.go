package archive

import (
	"path"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/files"
	"ampstat/shellast/internal/proc"
)

const (
	zipLists  = "-x --exclude -i --include"
	zipValued = "-b --temp-path -n --suffixes -t --from-date -tt --before-date -P --password -O --out --output-file " +
		"-s --split-size -Z --compression-method -ds --dot-size -lf --logfile-path -TT --unzip-command -UN --unicode"
	// zipPairs are the short flags of two letters, which win over a cluster of two flags.
	zipPairs = "-db -dc -dd -dg -ds -du -dv -DF -FF -FI -FS -fd -fz -h2 -la -lf -li -ll -mm -MM -nw -RE -sb -sc -sd -sf -so -sp " +
		"-su -sU -sv -tt -TT -UN -ws"
)

// zipArgs reads zip's command line, in which -x and -i take all the words up to the next flag.
func zipArgs(args []proc.Word) (a argv.Args) {
	pending := "" // the flag that takes the next word
	for i, w := range args {
		switch {
		case argv.In(pending, zipValued):
			a.Flags[len(a.Flags)-1].Value, pending = w, ""
		case w.Exact() && w.Text == "--":
			a.Operands = append(a.Operands, args[i+1:]...)
			return a
		case w.HasPrefix("--"):
			name, value, attached := argv.Cut(w, "=")
			a.Add(name.Text, value)
			pending = name.Text
			if attached {
				pending = ""
			}
		case w.HasPrefix("-") && w.Text != "-":
			pending = zipCluster(&a, w.Cut(1))
		case pending != "" && w.Text == "@":
			pending = ""
		case !argv.In(pending, zipLists):
			a.Operands = append(a.Operands, w)
		}
	}
	return a
}

// zipCluster adds the short flags in letters, and returns the last unless its value is attached.
func zipCluster(a *argv.Args, letters proc.Word) (pending string) {
	for letters.Text != "" {
		n := 1
		if len(letters.Text) > 1 && argv.In("-"+letters.Text[:2], zipPairs) {
			n = 2
		}
		// A minus after a flag negates it.
		if !letters.HasPrefix(letters.Text[:n]) || letters.HasPrefix("-") {
			a.MayHideFlag = true
			return ""
		}
		pending, letters = "-"+letters.Text[:n], letters.Cut(n)
		if letters.Text != "" && (argv.In(pending, zipValued) || argv.In(pending, zipLists)) {
			value, _ := argv.Trim(letters, "=")
			a.Add(pending, value)
			return ""
		}
		a.Add(pending, proc.Lit(""))
	}
	return pending
}

// withExtension adds ext to a name that has no extension, as zip does.
func withExtension(name proc.Word, ext string) proc.Word {
	if name.Exact() && name.Text != "-" && path.Ext(name.Text) == "" {
		return proc.Join(name, proc.Lit(ext))
	}
	return name
}

// Zip is the model of zip.
func Zip(c *proc.Invocation) {
	a := zipArgs(c.Args)
	if a.MayHideFlag {
		argv.HiddenFlag(c)
	}
	if len(a.Operands) == 0 || a.Has("-h -h2 --help -L --license --version") {
		return
	}
	if a.Has("-TT --unzip-command") {
		c.Opaque("zip", "a flag names a command for it to run")
	}
	if log, ok := a.Value("-lf --logfile-path"); ok {
		c.Write(withExtension(log, ".log"), proc.Data{}, 0)
	}
	archive, members := withExtension(a.Operand(0), ".zip"), a.From(1)
	tests := len(members) == 0 && a.Has("-T --test") && a.OnlyExact("-T --test -q -v -TT --unzip-command")
	if tests || a.Has("-sf --show-files") {
		files.Input(c, archive)
		return
	}
	if a.Has("-d --delete -U --copy-entries") {
		members = nil // they name entries of the archive
	}
	if a.Has("-@ --names-stdin") {
		members = []proc.Word{proc.Unknown("?", "the names come from standard input")}
	}
	for _, member := range members {
		files.Input(c, member)
	}
	argv.Output(c, withExtension(a.ValueOr("-O --out --output-file", archive), ".zip"))
	if a.Has("-m --move") {
		recursive := effect.If(a.Has("-r --recurse-paths"), effect.Recursive)
		for _, member := range members {
			if recursive != 0 && a.Has(zipLists) {
				member = argv.Below(member)
			}
			c.Remove(member, recursive)
		}
	}
}
