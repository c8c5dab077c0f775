// Package archive models the programs that pack and unpack files.
package archive

import (
	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/files"
	"ampstat/shellast/internal/proc"
)

const (
	tarCommands = "--to-command --checkpoint-action -I --use-compress-program -F --info-script --new-volume-script --rsh-command --rmt-command"
	tarValued   = tarCommands + " -f --file -C --directory -T --files-from -X --exclude-from --exclude --strip-components --transform " +
		"-b -g --listed-incremental --index-file --owner --group --mode --mtime --format -H -N " +
		"--xform --sort --suffix --warning -V --label -K -L --newer --newer-mtime --exclude-tag --add-file --volno-file --pax-option"
	tarModes    = "--create --extract --get --list --append --update --delete --concatenate --catenate --remove-files --to-stdout"
	tarSwitches = "-a -c -h -j -J -p -r -u -z --gzip --bzip2 --xz --zstd"
)

// Tar is the model of tar, whose first argument may be flags without a dash.
func Tar(c *proc.Invocation) {
	args := c.Args
	if len(args) > 0 && args[0].Exact() && !args[0].HasPrefix("-") {
		var flags []proc.Word
		letters := args[0].Text
		args = args[1:]
		for _, letter := range letters {
			flag := "-" + string(letter)
			flags = append(flags, proc.Lit(flag))
			if argv.In(flag, tarValued) && len(args) > 0 {
				flags, args = append(flags, args[0]), args[1:]
			}
		}
		args = append(flags, args...)
	}
	args = argv.Unabbreviate(args, tarValued+" "+tarModes+" --checkpoint")
	a := argv.Syntax{Valued: tarValued, Switches: tarModes + " " + tarSwitches}.Parse(args)
	archive, dir := a.ValueOr("-f --file", proc.Lit("-")), tarFolder(a, len(a.Operands))
	if a.Has("--help --usage") {
		return
	}
	for _, command := range a.Values(tarCommands) {
		if _, compresses := compressors[command.Text]; !compresses {
			c.Opaque(c.Name, "a flag names a command for it to run")
		}
	}
	argv.Output(c, a.Values("-g --listed-incremental --index-file --volno-file")...)
	switch {
	case a.Has("-c --create -r --append -u --update -A --concatenate --catenate --delete"):
		for i, member := range a.Operands {
			c.Read(argv.Under(tarFolder(a, i), member))
		}
		argv.Output(c, archive)
		if a.Has("--remove-files") {
			for i, member := range a.Targets(0).Operands {
				c.Remove(argv.Under(tarFolder(a, i), member), effect.Recursive)
			}
			if a.Has("-T --files-from") {
				c.Remove(proc.Unknown("?", "the names come from a file"), effect.Recursive)
			}
		}
	case a.Has("-x --extract --get") && (a.Has("-P --absolute-names") || a.TextOr("--one-top-level", "") != ""):
		c.Write(proc.Unknown("?", "the members may land outside the folder"), proc.Data{}, 0)
	case a.Has("-x --extract --get") && !a.Has("-O --to-stdout"):
		content := proc.Data{Download: files.Input(c, archive).Download}
		c.Write(argv.Below(dir), content, 0)
		for i := range a.Operands {
			c.Write(argv.Below(tarFolder(a, i)), content, 0)
		}
	case a.MayHideFlag:
		argv.HiddenFlag(c)
	default:
		files.Input(c, archive)
	}
}

// tarFolder returns the folder of operand i, which only the -C flags before it change.
func tarFolder(a argv.Args, i int) proc.Word {
	dir := proc.Lit(".")
	for _, f := range a.Flags {
		if f.Position <= i && argv.In(f.Name, "-C --directory") {
			dir = argv.Under(dir, f.Value)
		}
	}
	return dir
}
