// Package files models the programs that copy, move, make and remove files.
package files

import (
	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/proc"
)

// models also has the names that GNU's programs have on a BSD system.
var models = argv.ByName(map[string]proc.Model{
	"cat gcat":          cat,
	"tee gtee":          strict(teeSyntax, tee),
	"sponge":            sponge,
	"cp gcp":            strict(cpSyntax, cp),
	"mv gmv":            strict(mvSyntax, mv),
	"ln gln link":       strict(lnSyntax, ln),
	"install ginstall":  strict(installSyntax, install),
	"rm grm unlink":     strict(rmSyntax, rm),
	"rmdir":             strict(rmdirSyntax, rmdir),
	"shred gshred":      strict(shredSyntax, shred),
	"mkdir":             strict(mkdirSyntax, mkdir),
	"touch":             strict(touchSyntax, touch),
	"chmod chown chgrp": chmod,
	"truncate":          strict(truncateSyntax, truncate),
	"dd":                dd,
})

// Model returns the model of the named program, or nil if it is not a file program.
func Model(name string) proc.Model { return models[name] }

// strict returns the model of a program whose operands are its targets.
func strict(syntax argv.Syntax, run func(*proc.Invocation, argv.Args) proc.Result) proc.Model {
	return syntax.Model(func(c *proc.Invocation, a argv.Args) proc.Result { return run(c, a.Targets(0)) })
}

// quiet is the result of a program that prints only when it is asked to.
func quiet(a argv.Args) proc.Result {
	return proc.Result{Out: proc.Data{Known: !a.Has("-v") && !a.MayHideFlag}}
}
