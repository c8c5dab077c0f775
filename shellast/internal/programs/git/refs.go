package git

import (
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/proc"
)

const listFlags = "-l --list --contains --no-contains --merged --no-merged --points-at"

func (g *call) branch() {
	force := effect.If(g.Has("-D -M -C -f --force"), effect.Force)
	switch {
	case g.Has("-d -D --delete") && g.Has("-r --remotes"):
		g.state(effect.Delete, "tracking", 0)
	case g.Has("-d -D --delete"):
		for _, name := range g.Operands {
			g.ref(effect.Delete, g.named(name), force)
		}
	case g.Has("-m -M --move -c -C --copy"):
		current := g.current()
		from, to := current, g.Operand(len(g.Operands)-1)
		if len(g.Operands) > 1 {
			from = g.Operand(0)
		}
		if g.Has("-m -M --move") && from.Text != to.Text {
			g.ref(effect.Delete, from, 0)
			if from.Text == current.Text {
				g.setCurrent(to)
			}
		}
		g.ref(effect.Write, to, force|effect.If(force == 0, effect.Create))
	case g.Has("-u --set-upstream-to --unset-upstream --edit-description"):
		g.state(effect.Write, "config/branch", 0)
	case g.Has("--show-current"):
		g.printCurrent()
	case g.Has(listFlags) || len(g.Operands) == 0 || g.Has("-a --all -r --remotes") && !g.MayHideFlag:
		g.listBranches()
	case g.MayHideFlag:
		argv.Vague(g.Invocation)
	default:
		g.ref(effect.Write, g.Operand(0), force|effect.If(force == 0, effect.Create))
	}
}

// named resolves the spellings of a branch that are not its name.
func (g *call) named(name proc.Word) proc.Word {
	switch {
	case !name.Exact():
	case name.Text == "HEAD" || name.Text == "@":
		return g.current()
	case name.Text == "-" || strings.Contains(name.Text, "@{"):
		return proc.Unknown(name.Text, "the earlier branch is not known")
	}
	return name
}

func (g *call) tag() {
	switch {
	case g.Has("-d --delete"):
		for _, name := range g.Operands {
			g.ref(effect.Delete, argv.Prefix("tags/", name), 0)
		}
	case len(g.Operands) == 0 || g.Has(listFlags) || g.Has("-n -v --verify"):
	case g.Has("-f --force"):
		g.ref(effect.Write, argv.Prefix("tags/", g.Operand(0)), effect.Force)
	default:
		g.ref(effect.Write, argv.Prefix("tags/", g.Operand(0)), effect.Create)
	}
}

// short turns a full ref name into a target: refs/heads/topic is topic, and refs/tags/v1 is tags/v1.
func short(ref proc.Word) proc.Word {
	for _, prefix := range []string{"refs/heads/", "heads/", "refs/"} {
		if name, ok := argv.Trim(ref, prefix); ok {
			return name
		}
	}
	return ref
}

// localRef records a change of a ref that is given in full.
func (g *call) localRef(verb effect.Verb, ref proc.Word, traits effect.Traits) {
	switch {
	case ref.HasPrefix("refs/remotes/"):
		g.state(verb, "tracking", 0)
	case ref.Text == "HEAD" && verb == effect.Write:
		g.advance(traits)
	default:
		g.ref(verb, short(g.named(ref)), traits)
	}
}

func (g *call) updateRef() {
	set := func(ref, value proc.Word) {
		if len(value.Text) >= 40 && strings.Trim(value.Text, "0") == "" {
			g.localRef(effect.Delete, ref, 0)
		} else {
			g.localRef(effect.Write, ref, 0)
		}
	}
	switch {
	case g.Has("-d"):
		g.localRef(effect.Delete, g.Operand(0), 0)
	case !g.Has("--stdin"):
		set(g.Operand(0), g.Operand(1))
	case !g.Stdin.Known || g.Has("-z"):
		g.ref(effect.Write, proc.Unknown("?", "the refs come from input that is not known"), 0)
	default:
		for line := range strings.Lines(g.Stdin.Text) {
			switch f := strings.Fields(line); {
			case len(f) > 1 && f[0] == "delete":
				g.localRef(effect.Delete, proc.Lit(f[1]), 0)
			case len(f) > 2 && argv.In(f[0], "update create symref-update symref-create"):
				set(proc.Lit(f[1]), proc.Lit(f[2]))
			}
		}
	}
}

func (g *call) symbolicRef() {
	switch {
	case len(g.Operands) > 1 || g.Has("-d --delete") || g.MayHideFlag:
		g.state(effect.Write, "HEAD", 0)
		g.setCurrent(proc.Unknown("HEAD", "git symbolic-ref moved it"))
	case g.Has("--short") && g.Text(0) == "HEAD":
		g.printCurrent()
	}
}

func (g *call) commit() {
	g.traits |= effect.If(g.Has("-n"), effect.Override)
	g.advance(0)
}

// integrate is for the subcommands that bring other commits into the current branch.
func (g *call) integrate() {
	if g.Has("--show-current-patch") {
		return
	}
	if !g.Has("--abort --quit --no-commit --squash") && (!g.Has("-n") || !argv.In(g.sub, "cherry-pick revert")) {
		g.advance(0)
	}
	g.checkOut()
}

func (g *call) rebase() {
	if g.Has("-x") {
		g.Opaque("git rebase -x", "it runs a command after each commit")
	}
	if len(g.Operands) > 1 {
		g.setCurrent(g.branchOrDetached(g.Operand(1)))
	}
	g.integrate()
}

func (g *call) subtree() {
	switch sub := g.Text(0); {
	case sub == "push":
		g.Operands = g.From(1)
		g.push()
	case argv.In(sub, "add merge pull"):
		g.integrate()
	default:
		g.unlisted()
	}
}

func (g *call) rewrite() {
	g.ref(effect.Write, proc.Unknown("?", "it rewrites the history of any ref"), effect.Force|effect.Discard)
	g.Opaque("git "+g.sub, "its filters may run any code")
}
