// Package git models git.
package git

import (
	"path"
	"slices"
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/paths"
	"ampstat/shellast/internal/proc"
	"ampstat/shellast/internal/programs/operations"
)

// A command is one run of git, with the arguments of its subcommand.
type command struct {
	*proc.Invocation
	argv.Args
	sub    string
	dir    proc.Word     // the working folder, after -C
	repo   proc.Word     // where the repository is: dir, or --git-dir
	traits effect.Traits // of every change
	result proc.Result

	ownHelper bool // -c names the credential helper
}

var globalSyntax = argv.Syntax{
	Ordered: true,
	Valued:  "-C -c --git-dir --work-tree --namespace --config-env --attr-source --super-prefix",
}

// Git is the model of git.
func Git(c *proc.Invocation) proc.Result {
	global := globalSyntax.Parse(c.Args)
	if len(global.Operands) == 0 || global.Has("--help -h --version -v") {
		return proc.Result{}
	}
	g := &command{Invocation: c, sub: global.Text(0), dir: proc.Lit(".")}
	for _, dir := range global.Values("-C") {
		g.dir = argv.Under(g.dir, dir)
	}
	g.repo = g.dir
	if dir, set := c.Getenv("GIT_DIR"); set || global.Has("--git-dir") {
		g.repo = argv.Under(g.dir, global.ValueOr("--git-dir", dir))
	}
	if tree, ok := global.Value("--work-tree"); ok {
		g.dir = argv.Under(g.dir, tree)
	}
	g.checkSettings(global)

	args := global.From(1)
	sub, known := lookup(g.sub)
	if sub.long != "" {
		args = argv.Unabbreviate(args, sub.long)
	}
	g.Args = argv.Syntax{Valued: sub.valued, Optional: sub.optional, Switches: switches[g.sub]}.Parse(args)
	switch {
	case g.Has("--help") || len(args) == 1 && args[0].Text == "-h":
	case !known:
		argv.UnknownSubcommand(c, global.Operand(0))
	case g.Wins(sub.dryRun, "--no-dry-run"):
	default:
		g.traits |= effect.If(g.Wins("--no-verify", "--verify"), effect.Override)
		if g.Has("--upload-pack --receive-pack --exec") || g.sub == "clone" && g.Has("-u") {
			c.Opaque("git "+g.sub, "a flag names a command for it to run")
		}
		if switches[g.sub] != "" {
			g.Args = g.Targets(0)
		}
		sub.run(g)
	}
	return g.result
}

// Emit records an effect, with the folder of the repository that it is about.
func (g *command) Emit(e effect.Effect) {
	if repo := g.Path(g.repo); repo.Certainty != effect.Unknown {
		e.Repo = strings.TrimSuffix(repo.Text, "/.git")
	}
	g.Invocation.Emit(e)
}

// list records that the call prints a part of the repository's state.
func (g *command) list(what string) { g.Emit(proc.Lit(what).Effect(effect.Read, effect.Git, 0)) }

// status tells a listing of every change from one that paths, flags or a filter may cut down.
func (g *command) status() {
	if len(g.Operands) > 0 || g.WantOut || g.TextOr("-u --untracked-files", "") == "no" {
		g.list("status/part")
	} else {
		g.list("status")
	}
}

// lookup returns the syntax and the model of a subcommand, and whether it is known.
func lookup(name string) (subcommand, bool) {
	sub := subcommands[name]
	if sub.run != nil {
		return sub, true
	}
	readOnly := subcommand{run: (*command).readOnly, valued: readOnlyValued}
	if argv.In(name, readOnlyCommands) {
		return readOnly, true
	}
	if entry, _ := operations.Git().Subcommand(argv.Lits(name)); entry == nil {
		return readOnly, false
	}
	sub.run = (*command).fromTable
	return sub, true
}

// fromTable records the effects that operations/git.yaml gives the subcommand.
func (g *command) fromTable() {
	isSecret := func(w proc.Word) bool { return w.Exact() && paths.IsSecret(w.Text) }
	g.traits |= effect.If(g.sub == "add" && slices.ContainsFunc(g.Operands, isSecret), effect.Sensitive)
	a := argv.Args{Operands: append(argv.Lits(g.sub), g.Operands...)}
	for _, f := range g.Flags {
		a.Add(f.Name, f.Value)
	}
	a.Add("--work-tree", g.dir)
	if !operations.Git().Apply(&proc.Invocation{Shell: repository{g}, Name: g.Name}, a) {
		g.unknownSubcommand()
	}
}

// A repository is a shell that places the table's effects in the repository that git runs in.
type repository struct{ *command }

func (r repository) Emit(e effect.Effect) {
	target := proc.Word{Text: e.Target, Certainty: e.Certainty, Provenance: e.Provenance}
	switch e.Kind {
	case effect.GitRef:
		r.changeRef(e.Verb, target, e.Traits)
	case effect.Git:
		r.changePart(e.Verb, target, e.Traits)
	default:
		r.command.Emit(e)
	}
}

// inWorkingRepo reports whether the call is about the repository of the shell's working folder.
func (g *command) inWorkingRepo() bool {
	if g.repo.Exact() && g.repo.Text == "." {
		return true
	}
	repo, cwd := g.Path(g.repo), g.Path(proc.Lit("."))
	return repo.Exact() && cwd.Exact() && strings.TrimSuffix(repo.Text, "/.git") == cwd.Text
}

// inOrigin reports whether git runs in a bare repository named origin.git, whose branches are those
// of the remote.
func (g *command) inOrigin() bool {
	repo := g.Path(g.repo)
	return repo.Exact() && path.Base(repo.Text) == "origin.git"
}

func (g *command) currentBranch() proc.Word {
	if !g.inWorkingRepo() {
		return proc.Unknown("HEAD", "the branch checked out in that folder is not known")
	}
	b := g.Branch()
	if !b.Exact() || b.Text == "" || b.Text == "HEAD" {
		return proc.Unknown("HEAD", "the current branch is not known")
	}
	b.Provenance = "the current branch"
	return b
}

func (g *command) setBranch(branch proc.Word) {
	if g.inWorkingRepo() {
		g.SetBranch(branch)
	}
}

// changeState records a change of a part of the repository that is no ref or file, such as the
// index or the stash.
func (g *command) changeState(verb effect.Verb, what string, traits effect.Traits) {
	g.changePart(verb, proc.Lit(what), traits)
}

// changePart is changeState for a part whose name comes from the arguments.
func (g *command) changePart(verb effect.Verb, what proc.Word, traits effect.Traits) {
	g.Emit(what.Effect(verb, effect.Git, traits|g.traits))
}

// changeRef records a change of a branch, or of a tag named tags/NAME, in this repository.
func (g *command) changeRef(verb effect.Verb, name proc.Word, traits effect.Traits) {
	if g.inOrigin() {
		name, traits = argv.Prefix("origin/", name), traits|effect.Remote
	}
	g.Emit(name.Effect(verb, effect.GitRef, traits|g.traits))
}

// moveBranch records that the current branch moves.
func (g *command) moveBranch(traits effect.Traits) {
	if b := g.currentBranch(); b.Exact() {
		g.changeRef(effect.Write, b, traits)
	} else {
		g.changeState(effect.Write, "HEAD", traits)
	}
}

// updateTree records that git brings the working tree in line with a commit, without losing local
// changes.
func (g *command) updateTree() { g.changeState(effect.Write, effect.WorkTree, 0) }

func (g *command) unknownSubcommand() {
	argv.UnknownSubcommand(g.Invocation, proc.Lit(g.sub), g.Operand(0))
}

func (g *command) file(name proc.Word) proc.Word { return argv.Under(g.dir, name) }

func (g *command) write(name proc.Word, traits effect.Traits) {
	g.Write(g.file(name), proc.Data{}, traits)
}

// readOnly models the subcommands that only read, unless a flag makes them write or run something.
func (g *command) readOnly() {
	for _, f := range g.Flags {
		switch {
		case argv.In(f.Name, "--output --outpu --outp --export-marks") || f.Name == "-o" && g.sub == "archive":
			g.write(f.Value, 0)
		case argv.In(f.Name, "--ext-diff --lost-found") ||
			g.sub == "grep" && (f.Name == "-O" || strings.HasPrefix(f.Name, "--op")):
			g.Opaque("git "+g.sub+" "+f.Name, "the flag runs a program or writes files")
		}
	}
	if g.sub == "diff" && g.Has("--stat") && (len(g.Operands) == 0 || len(g.Operands) == 1 && g.Text(0) == "HEAD") {
		g.list("diff")
	}
	if argv.In(g.sub, "show cat-file diff blame") && !g.Has("--stat --name-only --name-status --quiet") {
		for _, w := range g.Operands {
			// REV:PATH shows a file as well as PATH does.
			name := argv.WithText(w, w.Text[strings.IndexByte(w.Text, ':')+1:])
			if file := g.Path(g.file(name)); w.Exact() && paths.IsSecret(file.Text) {
				g.Read(file)
			}
		}
	}
	if g.MayHideFlag && argv.In(g.sub, writesWithFlag) {
		argv.HiddenFlag(g.Invocation)
	}
}
