package git

import (
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/proc"
)

const listFlags = "-l --list --contains --no-contains --merged --no-merged --points-at"

func (g *command) branch() {
	force := effect.If(g.Has("-D -M -C -f --force"), effect.Force)
	switch {
	case g.Has("-d -D --delete") && g.Has("-r --remotes"):
		g.changeState(effect.Delete, "tracking", 0)
	case g.Has("-d -D --delete"):
		for _, name := range g.Operands {
			g.changeRef(effect.Delete, g.resolveBranch(name), force)
		}
	case g.Has("-m -M --move -c -C --copy"):
		current := g.currentBranch()
		from, to := current, g.Operand(len(g.Operands)-1)
		if len(g.Operands) > 1 {
			from = g.Operand(0)
		}
		if g.Has("-m -M --move") && from.Text != to.Text {
			g.changeRef(effect.Delete, from, 0)
			if from.Text == current.Text {
				g.setBranch(to)
			}
		}
		g.changeRef(effect.Write, to, force|effect.If(force == 0, effect.Create))
	case g.Has("-u --set-upstream-to --unset-upstream --edit-description"):
		g.changeState(effect.Write, "config/branch", 0)
	case g.Has("--show-current"):
		g.printCurrent()
	case g.Has(listFlags) || len(g.Operands) == 0 || g.Has("-a --all -r --remotes") && !g.MayHideFlag:
		g.list("branches")
		g.listBranches()
	case g.MayHideFlag:
		argv.HiddenFlag(g.Invocation)
	default:
		g.changeRef(effect.Write, g.Operand(0), force|effect.If(force == 0, effect.Create))
	}
}

// resolveBranch resolves the spellings of a branch that are not its name.
func (g *command) resolveBranch(name proc.Word) proc.Word {
	switch {
	case !name.Exact():
	case name.Text == "HEAD" || name.Text == "@":
		return g.currentBranch()
	case name.Text == "-" || strings.Contains(name.Text, "@{"):
		return proc.Unknown(name.Text, "the earlier branch is not known")
	}
	return name
}

// refTarget turns a full ref name into a target: refs/heads/topic is topic, and refs/tags/v1 is tags/v1.
func refTarget(ref proc.Word) proc.Word {
	for _, prefix := range []string{"refs/heads/", "heads/", "refs/"} {
		if name, ok := argv.Trim(ref, prefix); ok {
			return name
		}
	}
	return ref
}

// changeFullRef records a change of a ref that is given in full.
func (g *command) changeFullRef(verb effect.Verb, ref proc.Word, traits effect.Traits) {
	switch {
	case ref.HasPrefix("refs/remotes/"):
		g.changeState(verb, "tracking", 0)
	case ref.Text == "HEAD" && verb == effect.Write:
		g.moveBranch(traits)
	default:
		g.changeRef(verb, refTarget(g.resolveBranch(ref)), traits)
	}
}

func (g *command) updateRef() {
	set := func(ref, value proc.Word) {
		if len(value.Text) >= 40 && strings.Trim(value.Text, "0") == "" {
			g.changeFullRef(effect.Delete, ref, 0)
		} else {
			g.changeFullRef(effect.Write, ref, 0)
		}
	}
	switch {
	case g.Has("-d"):
		g.changeFullRef(effect.Delete, g.Operand(0), 0)
	case !g.Has("--stdin"):
		set(g.Operand(0), g.Operand(1))
	case !g.Stdin.Known || g.Has("-z"):
		g.changeRef(effect.Write, proc.Unknown("?", "the refs come from input that is not known"), 0)
	default:
		for line := range strings.Lines(g.Stdin.Text) {
			switch f := strings.Fields(line); {
			case len(f) > 1 && f[0] == "delete":
				g.changeFullRef(effect.Delete, proc.Lit(f[1]), 0)
			case len(f) > 2 && argv.In(f[0], "update create symref-update symref-create"):
				set(proc.Lit(f[1]), proc.Lit(f[2]))
			}
		}
	}
}

func (g *command) symbolicRef() {
	switch {
	case len(g.Operands) > 1 || g.Has("-d --delete") || g.MayHideFlag:
		g.changeState(effect.Write, "HEAD", 0)
		g.setBranch(proc.Unknown("HEAD", "git symbolic-ref moved it"))
	case g.Has("--short") && g.Text(0) == "HEAD":
		g.printCurrent()
	}
}

func (g *command) commit() {
	g.traits |= effect.If(g.Wins("-n", "--verify"), effect.Override)
	g.moveBranch(0)
}

// integrate models the subcommands that bring other commits into the current branch.
func (g *command) integrate() {
	if g.Has("--show-current-patch") {
		return
	}
	// A merge that can fast-forward moves the branch in spite of --no-commit.
	uncommitted := g.Has("--no-commit") && g.Has("--no-ff")
	if argv.In(g.sub, "cherry-pick revert") {
		uncommitted = g.Wins("-n --no-commit", "--commit")
	}
	if !g.Has("--abort --quit --squash") && !uncommitted {
		g.moveBranch(0)
	}
	g.updateTree()
}

func (g *command) rebase() {
	if g.Has("-x") {
		g.Opaque("git rebase -x", "it runs a command after each commit")
	}
	if len(g.Operands) > 1 {
		g.setBranch(g.branchOrDetached(g.Operand(1)))
	}
	g.integrate()
}

func (g *command) subtree() {
	switch sub := g.Text(0); {
	case sub == "push":
		g.Operands = g.From(1)
		g.push()
	case argv.In(sub, "add merge pull"):
		g.integrate()
	default:
		g.unknownSubcommand()
	}
}

func (g *command) rewriteHistory() {
	g.changeRef(effect.Write, proc.Unknown("?", "it rewrites the history of any ref"), effect.Force|effect.Discard)
	g.Opaque("git "+g.sub, "its filters may run any code")
}
