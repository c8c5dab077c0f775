// Package files models the programs that copy, move, make and remove files.
package files

import (
	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/proc"
)

// Model returns the model of the named program, or nil if it is not a file program.
func Model(name string) proc.Model {
	switch name {
	case "cat", "gcat":
		return cat
	case "tee", "gtee":
		return tee
	case "sponge":
		return sponge
	case "cp", "gcp":
		return cp
	case "mv", "gmv":
		return mv
	case "ln", "gln", "link":
		return ln
	case "install", "ginstall":
		return install
	case "rm", "grm", "unlink":
		return rm
	case "rmdir":
		return rmdir
	case "shred", "gshred":
		return shred
	case "mkdir":
		return mkdir
	case "touch":
		return touch
	case "chmod", "chown", "chgrp":
		return chmod
	case "truncate":
		return truncate
	case "dd":
		return dd
	}
	return nil
}

// quiet is the result of a program that prints only when it is asked to.
func quiet(a argv.Args) proc.Result {
	return proc.Result{Out: proc.Data{Known: !a.Has("-v") && !a.MayHideFlag}}
}
