package git

import (
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/proc"
)

func (g *command) config() {
	verb, key := effect.Write, g.Operand(0)
	switch sub := g.Text(0); {
	case argv.In(sub, "get list") ||
		g.Has("--get --get-all --get-regexp --get-urlmatch --get-color --get-colorbool -l --list"):
		return
	case argv.In(sub, "unset remove-section"):
		verb, key = effect.Delete, g.Operand(1)
	case argv.In(sub, "set rename-section"):
		key = g.Operand(1)
	case g.Has("--unset --unset-all --remove-section"):
		verb = effect.Delete
	case sub == "edit" || g.Has("-e --edit"):
		key = argv.Glob("*")
	case len(g.Operands) < 2 && !g.MayHideFlag:
		return
	}
	if file, ok := g.Value("-f --file"); ok {
		g.write(file, 0)
		return
	}
	hooks := strings.EqualFold(key.Text, "core.hooksPath") &&
		(verb == effect.Delete || holdsNoHooks(g.Text(len(g.Operands)-1)))
	traits := effect.If(g.Has("--global --system"), effect.Global) | effect.If(hooks, effect.Override)
	g.changePart(verb, argv.Prefix("config/", key), traits)
}

// credential reads a stored credential, unless the command brings a helper of its own to try out.
func (g *command) credential() {
	if g.Text(0) != "fill" || !g.ownHelper {
		g.fromTable()
	}
}

func (g *command) reflog() {
	if argv.In(g.Text(0), "expire delete drop") {
		// Here -n is a dry run, though it takes a count where the log is shown.
		if !g.Wins("-n", "--no-dry-run") {
			g.changeState(effect.Delete, "reflog", effect.Discard)
		}
		return
	}
	if g.Text(0) == "write" {
		g.changeState(effect.Write, "reflog", 0)
	}
	g.readOnly()
}

func (g *command) bisect() {
	if argv.In(g.Text(0), "log terms visualize view") {
		return
	}
	g.changeState(effect.Write, "HEAD", 0)
	g.updateTree()
	g.setBranch(proc.Unknown("HEAD", "git bisect moved it"))
	if g.Text(0) == "run" {
		g.Opaque("git bisect run", "it runs a command on each commit")
	}
}

func (g *command) hashObject() {
	if g.Has("-w") || g.MayHideFlag {
		g.changeState(effect.Write, "objects", 0)
	}
}

func (g *command) stash() {
	sub := g.Text(0)
	if g.Dashes == 0 || len(g.Operands) == 0 {
		sub = "push"
	}
	switch sub {
	case "list":
		g.list("stash")
		g.readOnly()
	case "show":
		g.readOnly()
	case "drop", "clear":
		g.changeState(effect.Delete, "stash", effect.Discard)
	case "create", "store":
		g.changeState(effect.Write, "stash", 0)
	case "branch":
		g.changeRef(effect.Write, g.Operand(1), effect.Create)
		g.setBranch(g.Operand(1))
		fallthrough
	case "push", "save", "pop", "apply":
		g.changeState(effect.Write, "stash", 0)
		g.updateTree()
	default:
		g.unknownSubcommand()
	}
}
