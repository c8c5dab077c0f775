package programs

import (
	"path"
	"strconv"
	"strings"

	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/proc"
	"ampstat/shellast/internal/programs/kit"
)

const (
	tarCommands = "--to-command --checkpoint-action -I --use-compress-program -F --info-script --new-volume-script --rsh-command --rmt-command"
	tarValued   = tarCommands + " -f --file -C --directory -T --files-from -X --exclude-from --exclude --strip-components --transform " +
		"-b -g --listed-incremental --index-file --owner --group --mode --mtime --format -H -N " +
		"--xform --sort --suffix --warning -V --label -K -L --newer --newer-mtime --exclude-tag --add-file --volno-file --pax-option"
	tarModes = "--create --extract --get --list --append --update --delete --concatenate --catenate --remove-files --to-stdout"
)

// tar needs a model of its own for its first argument, which may be flags without a dash.
func tar(c *proc.Call) proc.Result {
	args := c.Args
	if len(args) > 0 && args[0].Exact() && !args[0].HasPrefix("-") {
		var flags []proc.Word
		letters := args[0].Text
		args = args[1:]
		for _, letter := range letters {
			flag := "-" + string(letter)
			if flags = append(flags, proc.Lit(flag)); kit.In(flag, tarValued) && len(args) > 0 {
				flags, args = append(flags, args[0]), args[1:]
			}
		}
		args = append(flags, args...)
	}
	a := kit.Parse(kit.Unabbreviate(args, tarValued+" "+tarModes+" --checkpoint"), tarValued)
	archive, dir := a.Or("-f --file", proc.Lit("-")), proc.Lit(".")
	for _, next := range a.All("-C --directory") {
		dir = kit.Under(dir, next)
	}
	if a.Has("--help --usage") {
		return proc.Result{}
	}
	for _, command := range a.All(tarCommands) {
		if _, compresses := compressors[command.Text]; !compresses {
			c.Opaque(c.Name, "a flag names a command for it to run")
		}
	}
	for _, file := range a.All("-g --listed-incremental --index-file --volno-file") {
		kit.Output(c, file)
	}
	switch {
	case a.Has("-c --create -r --append -u --update -A --concatenate --catenate --delete"):
		for _, member := range a.Operands {
			c.Read(kit.Under(dir, member))
		}
		kit.Output(c, archive)
		if a.Has("--remove-files") {
			for _, member := range a.Operands {
				c.Remove(kit.Under(dir, member), effect.Recursive)
			}
			if a.Has("-T --files-from") {
				c.Remove(proc.Unknown("?", "the names come from a file"), effect.Recursive)
			}
		}
	case a.Has("-x --extract --get") && (a.Has("-P --absolute-names") || a.Or("--one-top-level", proc.Word{}).Text != ""):
		c.Write(proc.Unknown("?", "the members may land outside the folder"), proc.Data{}, 0)
	case a.Has("-x --extract --get") && !a.Has("-O --to-stdout"):
		c.Write(kit.Below(dir), proc.Data{Download: kit.Input(c, archive).Download}, 0)
	case a.Vague:
		kit.Vague(c)
	default:
		kit.Input(c, archive)
	}
	return proc.Result{}
}

// compressors gives each program's suffix, and the flag that its name implies.
var compressors = map[string]struct{ suffix, flag string }{
	"gzip": {".gz", ""}, "pigz": {".gz", ""}, "gunzip": {".gz", "-d"}, "bzip2": {".bz2", ""}, "bunzip2": {".bz2", "-d"},
	"xz": {".xz", ""}, "unxz": {".xz", "-d"}, "zstd": {".zst", ""}, "unzstd": {".zst", "-d"}, "brotli": {".br", ""},
}

// compressorValued has the flags that take a value for one compressor alone.
var compressorValued = map[string]string{"xz": "-F --format -M --memlimit -C --check --block-size", "zstd": "-D", "brotli": "-q -w -D", "pigz": "-p -b --processes"}

// compress is the model of gzip and its kin, which replace a file by one with or without a suffix.
func compress(c *proc.Call) proc.Result {
	kind := compressors[c.Name]
	args := kit.Unabbreviate(c.Args, "--decompress --uncompress --stdout --to-stdout --keep --test --list --recursive --suffix")
	a := kit.Parse(args, "-o --output -S --suffix -T --threads "+compressorValued[strings.TrimPrefix(c.Name, "un")])
	keeps := a.Has("-k --keep") || kit.In(kind.suffix, ".zst .br") && !a.Has("--rm -j")
	suffix := a.Or("-S --suffix", proc.Lit(kind.suffix))
	if a.Has("-h --help -V --version") {
		return proc.Result{}
	}
	if a.Has("--files --files0 --filelist -F --format --output-dir-flat --output-dir-mirror") && !a.Has("-c --stdout") {
		c.Opaque(c.Name, "a flag changes which files it reads or writes")
		return proc.Result{}
	}
	for _, file := range a.Operands {
		if kit.Input(c, file); file.Text == "-" || a.Has("-c --stdout --to-stdout -t --test -l --list") {
			continue
		}
		out := proc.Join(file, suffix)
		switch base, found := strings.CutSuffix(file.Text, suffix.Text); {
		case a.Has("-r --recursive"):
			file, out = kit.Below(file), kit.Below(file)
		case kind.flag == "" && !a.Has("-d --decompress --uncompress"):
		case found:
			out = kit.With(file, base)
		case file.Exact() && kit.In(path.Ext(file.Text), ".tgz .tbz .tbz2 .txz .tzst"):
			out = kit.With(file, strings.TrimSuffix(file.Text, path.Ext(file.Text))+".tar")
		default:
			out = proc.Unknown("?", "the name that "+file.Text+" unpacks to is not known")
		}
		if !keeps {
			c.Remove(file, 0)
		}
		if !a.Has("-o --output") {
			c.Write(out, proc.Data{}, 0)
		}
	}
	for _, file := range a.All("-o --output") {
		kit.Output(c, file)
	}
	return proc.Result{Out: proc.Data{Download: c.Stdin.Download}}
}

func patch(c *proc.Call) proc.Result {
	a := kit.Parse(c.Args, "-p --strip -i --input -d --directory -o --output -r --reject-file -F --fuzz -z --suffix -B -D -V -Y -g")
	dir, diff := a.Or("-d --directory", proc.Lit(".")), c.Stdin
	if file, ok := a.Get("-i --input"); ok {
		diff = kit.Input(c, kit.Under(dir, file))
	}
	strip, err := strconv.Atoi(a.Or("-p --strip", proc.Word{}).Text)
	switch {
	case a.Has("--dry-run -C --check --help"):
	case a.Has("-o --output") || len(a.Operands) > 0:
		kit.Output(c, kit.Under(dir, a.Or("-o --output", a.At(0))))
		if a.Has("-b --backup") && !a.Has("-o --output -B") {
			c.Write(kit.Under(dir, proc.Join(a.At(0), a.Or("-z --suffix", proc.Lit(".orig")))), proc.Data{}, 0)
		}
	case err != nil || strip < 0 || strip > 100 || a.Has("-R --reverse"):
		kit.Patch(c, dir, proc.Data{}, 0)
	default:
		kit.Patch(c, dir, diff, strip)
	}
	return proc.Result{}
}
