package git

import (
	"slices"
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/proc"
)

// remotePrefix returns what the targets on a remote start with.
func remotePrefix(remote proc.Word) proc.Word {
	switch {
	case remote.Exact() && remote.Text == ".":
		return proc.Lit("")
	case remote.Exact() && strings.HasSuffix(strings.TrimSuffix(remote.Text, "/"), "/origin.git"):
		return proc.Lit("origin/")
	}
	return proc.Join(remote, proc.Lit("/"))
}

func (g *call) push() {
	remote := g.ValueOr("--repo", proc.Lit("origin"))
	if len(g.Operands) > 0 {
		remote = g.Operand(0)
	}
	prefix := remotePrefix(remote)
	g.traits |= effect.If(prefix.Text != "", effect.Remote)
	force := effect.If(g.Has("-f --force --force-with-lease --mirror"), effect.Force)
	change := func(verb effect.Verb, name proc.Word, traits effect.Traits) {
		g.Emit(proc.Join(prefix, name).Effect(verb, effect.GitRef, traits|g.traits))
	}
	// Which of the refs that match a glob change depends on the local ones.
	some := func(verb effect.Verb, glob string, traits effect.Traits) {
		e := proc.Join(prefix, argv.Glob(glob)).Effect(verb, effect.GitRef, traits|g.traits)
		e.Select = &effect.Selector{Partial: true}
		g.Emit(e)
	}
	many := func(glob string, traits effect.Traits) {
		some(effect.Write, glob, traits)
		if g.Has("--prune --mirror") {
			some(effect.Delete, glob, traits)
		}
	}
	specs := g.From(1)
	// A lone unknown after the remote is taken for a branch. One beside a refspec may well be --force or --delete.
	splits := remote.Split || len(specs) > 1 && slices.ContainsFunc(specs, func(w proc.Word) bool { return w.Split })
	if splits && force == 0 && !g.Has("-d --delete") {
		argv.Vague(g.Invocation)
	}
	switch {
	case remote.Split:
		change(effect.Write, proc.Unknown("?", remote.Provenance), force)
	case g.Has("--mirror --all --branches"):
		many("**", force)
	case g.Has("--tags"):
		many("tags/**", force)
	case len(specs) == 0 && !g.Has("-d --delete"):
		change(effect.Write, g.current(), force)
	}
	for i := 0; i < len(specs); i++ {
		spec, forced := argv.Trim(specs[i], "+")
		traits := force | effect.If(forced, effect.Force)
		if spec.Text == "tag" && i+1 < len(specs) {
			i++
			spec = argv.Prefix("refs/tags/", specs[i])
		}
		from, to, paired := cutRefspec(spec)
		if !paired || to.Text == "" {
			to = g.named(from)
		}
		switch to = short(to); {
		case spec.Text == ":":
			many("**", traits)
		case g.Has("-d --delete") || paired && from.Text == "":
			change(effect.Delete, to, traits)
		case strings.Contains(to.Text, "*") && to.Certainty != effect.Unknown:
			many(strings.Replace(to.Text, "*", "**", 1), traits)
		default:
			change(effect.Write, to, traits)
		}
	}
}

// cutRefspec splits src:dst. An unknown source hides the destination.
func cutRefspec(spec proc.Word) (from, to proc.Word, paired bool) {
	if from, to, ok := strings.Cut(spec.Text, ":"); ok && spec.Certainty == effect.Pattern {
		if !strings.ContainsAny(to, `*?[{\`) {
			return argv.With(spec, from), proc.Lit(to), true
		}
		return argv.With(spec, from), argv.With(spec, to), true
	}
	return argv.Cut(spec, ":")
}

func (g *call) fetch() {
	g.state(effect.Write, "tracking", 0)
	if g.Has("-P --prune-tags") && g.Has("-p --prune") {
		g.ref(effect.Delete, argv.Glob("tags/**"), 0)
	}
	for _, spec := range g.From(1) {
		spec, forced := argv.Trim(spec, "+")
		if _, to, paired := cutRefspec(spec); paired && to.Text != "" && !to.HasPrefix("refs/remotes/") {
			if to.Exact() && strings.Contains(to.Text, "*") {
				to = argv.Glob(strings.Replace(to.Text, "*", "**", 1))
			}
			g.localRef(effect.Write, to, effect.If(forced || g.Has("-f --force"), effect.Force))
		}
	}
}

// lsRemote can't give its lines, which start with hashes that no inventory holds.
func (g *call) lsRemote() {
	if g.MayHideFlag {
		argv.Vague(g.Invocation)
	}
}

func (g *call) remote() {
	name := argv.Prefix("remote/", g.Operand(1))
	switch sub := g.Text(0); {
	case len(g.Operands) == 0 || argv.In(sub, "show get-url"):
	case sub == "prune" && g.Wins("-n --dry-run", "--no-dry-run"):
	case sub == "add":
		g.part(effect.Write, name, effect.Create)
	case argv.In(sub, "remove rm"):
		g.part(effect.Delete, name, 0)
	case argv.In(sub, "rename set-url set-branches"):
		g.part(effect.Write, name, 0)
	case argv.In(sub, "prune update set-head"):
		g.state(effect.Write, "tracking", 0)
	default:
		g.unlisted()
	}
}
