// Package files models the programs that copy, move, make and remove files.
package files

import (
	"cmp"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/proc"
)

var models = map[string]proc.Model{
	"cat":      cat,
	"tee":      strict(teeSyntax, tee),
	"sponge":   sponge,
	"cp":       strict(cpSyntax, cp),
	"mv":       strict(mvSyntax, mv),
	"ln":       strict(lnSyntax, ln),
	"install":  strict(installSyntax, install),
	"rm":       strict(rmSyntax, rm),
	"rmdir":    strict(rmdirSyntax, rmdir),
	"shred":    strict(shredSyntax, shred),
	"mkdir":    strict(mkdirSyntax, mkdir),
	"touch":    strict(touchSyntax, touch),
	"chmod":    chmod,
	"truncate": strict(truncateSyntax, truncate),
	"dd":       dd,
}

// aliases gives the model of each program that shares one, such as GNU's programs on a BSD system.
var aliases = map[string]string{
	"gcat": "cat", "gtee": "tee", "gcp": "cp", "gmv": "mv", "gln": "ln", "link": "ln", "grm": "rm",
	"unlink": "rm", "ginstall": "install", "gshred": "shred", "chown": "chmod", "chgrp": "chmod",
}

// Model returns the model of the named program, or nil if it is not a file program.
func Model(name string) proc.Model { return models[cmp.Or(aliases[name], name)] }

// strict returns the model that reads its arguments with [argv.Syntax.Strict] and passes them to
// run.
func strict(syntax argv.Syntax, run func(*proc.Invocation, argv.Args) proc.Result) proc.Model {
	return func(c *proc.Invocation) proc.Result {
		if a, ok := syntax.Strict(c, c.Args); ok {
			return run(c, a.Targets(0))
		}
		return proc.Result{}
	}
}

// quiet is the result of a program that prints only when it is asked to.
func quiet(a argv.Args) proc.Result {
	return proc.Result{Out: proc.Data{Known: !a.Has("-v") && !a.MayHideFlag}}
}
