package archive

import (
	"path"
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/files"
	"ampstat/shellast/internal/proc"
)

// compressors gives each program's suffix, and the flag that its name implies.
var compressors = map[string]struct{ suffix, flag string }{
	"gzip": {".gz", ""}, "pigz": {".gz", ""}, "gunzip": {".gz", "-d"}, "bzip2": {".bz2", ""}, "bunzip2": {".bz2", "-d"},
	"xz": {".xz", ""}, "unxz": {".xz", "-d"}, "zstd": {".zst", ""}, "unzstd": {".zst", "-d"}, "brotli": {".br", ""},
}

// compressorValued has the flags that take a value for one compressor alone.
var compressorValued = map[string]string{"xz": "-F --format -M --memlimit -C --check --block-size", "zstd": "-D", "brotli": "-q -w -D", "pigz": "-p -b --processes"}

// Compress is the model of gzip and its kin, which replace a file by one with or without a suffix.
func Compress(c *proc.Invocation) proc.Result {
	kind := compressors[c.Name]
	args := argv.Unabbreviate(c.Args, "--decompress --uncompress --stdout --to-stdout --keep --test --list --recursive --suffix")
	a := argv.Syntax{
		Valued: "-o --output -S --suffix -T --threads " + compressorValued[strings.TrimPrefix(c.Name, "un")],
		Switches: `-N -c -d -e -f -j -k -l -n -r -t -z --best --fast --compress --decompress --uncompress --stdout
			--to-stdout --keep --test --list --rm --rsyncable --ultra --long --extreme`,
	}.Parse(args).Targets(0)
	unpacks := a.Wins("-d --decompress --uncompress", "-z --compress") || kind.flag != "" && !a.Has("-z --compress")
	keeps := a.Wins("-k --keep", "--rm -j") || argv.In(kind.suffix, ".zst .br") && !a.Has("--rm -j")
	suffix := a.ValueOr("-S --suffix", proc.Lit(kind.suffix))
	if a.Has("-h --help -V --version") {
		return proc.Result{}
	}
	if a.Has("--files --files0 --filelist -F --format --output-dir-flat --output-dir-mirror") && !a.Has("-c --stdout") {
		c.Opaque(c.Name, "a flag changes which files it reads or writes")
		return proc.Result{}
	}
	for _, file := range a.Operands {
		files.Input(c, file)
		if file.Text == "-" || a.Has("-c --stdout --to-stdout -t --test -l --list") {
			continue
		}
		out := proc.Join(file, suffix)
		switch base, found := strings.CutSuffix(file.Text, suffix.Text); {
		case a.Has("-r --recursive"):
			file, out = argv.Below(file), argv.Below(file)
		case !unpacks:
		case found:
			out = argv.WithText(file, base)
		case file.Exact() && argv.In(path.Ext(file.Text), ".tgz .tbz .tbz2 .txz .tzst"):
			out = argv.WithText(file, strings.TrimSuffix(file.Text, path.Ext(file.Text))+".tar")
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
	argv.Output(c, a.Values("-o --output")...)
	return proc.Result{Out: proc.Data{Download: c.Stdin.Download}}
}
