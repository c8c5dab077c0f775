// Package git models git.
package git

import (
	"path"
	"strings"
	"sync"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/paths"
	"ampstat/shellast/internal/proc"
)

// A call is one run of a git subcommand.
type call struct {
	*proc.Invocation
	argv.Args
	sub    string
	dir    proc.Word     // the working folder, after -C
	repo   proc.Word     // where the repository is: dir, or --git-dir
	traits effect.Traits // of every change
	result proc.Result
}

var calls = sync.Pool{New: func() any { return new(call) }}

// Git is the model of git.
func Git(c *proc.Invocation) proc.Result {
	global := argv.Syntax{Ordered: true, Valued: "-C -c --git-dir --work-tree --namespace --config-env --attr-source --super-prefix"}.Parse(c.Args)
	if len(global.Operands) == 0 || global.Has("--help -h --version -v") {
		return proc.Result{}
	}
	g := calls.Get().(*call)
	defer calls.Put(g)
	*g = call{Invocation: c, sub: global.Text(0), dir: proc.Lit(".")}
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
	g.settings(global)

	args := global.From(1)
	sub, known := subcommands[g.sub]
	if !known {
		sub, known = subcommand{run: (*call).inspect, valued: inspectValued}, argv.In(g.sub, inspectors)
	}
	if sub.long != "" {
		args = argv.Unabbreviate(args, sub.long)
	}
	g.Args = argv.Syntax{Valued: sub.valued, Optional: sub.optional}.Parse(args)
	switch {
	case g.Has("--help") || len(args) == 1 && args[0].Text == "-h":
	case !known:
		argv.Unlisted(c, global.Operand(0))
	case g.Wins(sub.dryRun, "--no-dry-run"):
	default:
		g.traits |= effect.If(g.Wins("--no-verify", "--verify"), effect.Override)
		if g.Has("--upload-pack --receive-pack --exec") || g.sub == "clone" && g.Has("-u") {
			c.Opaque("git "+g.sub, "a flag names a command for it to run")
		}
		sub.run(g)
	}
	return g.result
}

// here reports whether the call is about the repository of the shell's working folder.
func (g *call) here() bool {
	if g.repo.Exact() && g.repo.Text == "." {
		return true
	}
	repo, cwd := g.Path(g.repo), g.Path(proc.Lit("."))
	return repo.Exact() && cwd.Exact() && strings.TrimSuffix(repo.Text, "/.git") == cwd.Text
}

// inOrigin reports whether git runs in a bare repository named origin.git, whose branches are those of the remote.
func (g *call) inOrigin() bool {
	repo := g.Path(g.repo)
	return repo.Exact() && path.Base(repo.Text) == "origin.git"
}

func (g *call) current() proc.Word {
	if !g.here() {
		return proc.Unknown("HEAD", "the branch checked out in that folder is not known")
	}
	b := g.Branch()
	if !b.Exact() || b.Text == "" || b.Text == "HEAD" {
		return proc.Unknown("HEAD", "the current branch is not known")
	}
	b.Provenance = "the current branch"
	return b
}

func (g *call) setCurrent(branch proc.Word) {
	if g.here() {
		g.SetBranch(branch)
	}
}

// state records a change of something other than a ref or a file.
func (g *call) state(verb effect.Verb, what string, traits effect.Traits) {
	g.part(verb, proc.Lit(what), traits)
}

func (g *call) part(verb effect.Verb, what proc.Word, traits effect.Traits) {
	g.Emit(what.Effect(verb, effect.Git, traits|g.traits))
}

// ref records a change of a branch, or of a tag named tags/NAME, in this repository.
func (g *call) ref(verb effect.Verb, name proc.Word, traits effect.Traits) {
	if g.inOrigin() {
		name, traits = argv.Prefix("origin/", name), traits|effect.Remote
	}
	g.Emit(name.Effect(verb, effect.GitRef, traits|g.traits))
}

// advance records that the current branch moves.
func (g *call) advance(traits effect.Traits) {
	if b := g.current(); b.Exact() {
		g.ref(effect.Write, b, traits)
	} else {
		g.state(effect.Write, "HEAD", traits)
	}
}

// checkOut records that git brings the working tree in line with a commit, and loses nothing by it.
func (g *call) checkOut() { g.state(effect.Write, effect.WorkTree, 0) }

func (g *call) unlisted() { argv.Unlisted(g.Invocation, proc.Lit(g.sub), g.Operand(0)) }

func (g *call) file(name proc.Word) proc.Word { return argv.Under(g.dir, name) }

func (g *call) write(name proc.Word, traits effect.Traits) {
	g.Write(g.file(name), proc.Data{}, traits)
}

// inspect is for the subcommands that only read, short of a flag that writes or runs something.
func (g *call) inspect() {
	for _, f := range g.Flags {
		switch {
		case argv.In(f.Name, "--output --outpu --outp --export-marks") || f.Name == "-o" && g.sub == "archive":
			g.write(f.Value, 0)
		case argv.In(f.Name, "--ext-diff --lost-found") || g.sub == "grep" && (f.Name == "-O" || strings.HasPrefix(f.Name, "--op")):
			g.Opaque("git "+g.sub+" "+f.Name, "the flag runs a program or writes files")
		}
	}
	if argv.In(g.sub, "show cat-file diff blame") && !g.Has("--stat --name-only --name-status --quiet") {
		for _, w := range g.Operands {
			// REV:PATH shows a file as well as PATH does.
			if file := g.Path(g.file(argv.With(w, w.Text[strings.IndexByte(w.Text, ':')+1:]))); w.Exact() && paths.IsSecret(file.Text) {
				g.Read(file)
			}
		}
	}
	if g.MayHideFlag && argv.In(g.sub, takeOutput) {
		argv.Vague(g.Invocation)
	}
}
