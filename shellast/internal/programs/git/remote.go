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

func (g *command) push() {
	remote := g.ValueOr("--repo", proc.Lit("origin"))
	if len(g.Operands) > 0 {
		remote = g.Operand(0)
	}
	prefix := remotePrefix(remote)
	g.traits |= effect.If(prefix.Text != "", effect.Remote)
	for _, option := range g.Values("-o --push-option") { // With these, GitLab merges once the checks pass.
		g.traits |= effect.If(argv.In(option.Text, "merge_request.auto_merge merge_request.merge_when_pipeline_succeeds"), effect.Merge)
	}
	outright := g.Wins("-f --force", "--no-force") || g.Has("--mirror")
	force := effect.If(outright || g.Has("--force-with-lease"), effect.Force) |
		effect.If(!outright && g.Has("--force-with-lease"), effect.Lease)
	change := func(verb effect.Verb, name proc.Word, traits effect.Traits) {
		g.Emit(proc.Join(prefix, name).Effect(verb, effect.GitRef, traits|g.traits))
	}
	// Which of the refs that match a glob change depends on the local ones.
	changeSome := func(verb effect.Verb, glob string, traits effect.Traits) {
		e := proc.Join(prefix, argv.Glob(glob)).Effect(verb, effect.GitRef, traits|g.traits)
		e.Select = &effect.Selector{Partial: true}
		g.Emit(e)
	}
	pushMatching := func(glob string, traits effect.Traits) {
		changeSome(effect.Write, glob, traits)
		if g.Has("--prune --mirror") {
			changeSome(effect.Delete, glob, traits)
		}
	}
	specs := g.From(1)
	// A lone unknown after the remote is taken for a branch. One beside a refspec may well be
	// --force or --delete.
	splits := remote.Split || len(specs) > 1 && slices.ContainsFunc(specs, func(w proc.Word) bool { return w.Split })
	if splits && force == 0 && !g.Has("-d --delete") {
		argv.HiddenFlag(g.Invocation)
	}
	switch {
	case remote.Split:
		change(effect.Write, proc.Unknown("?", remote.Provenance), force)
	case g.Has("--mirror --all --branches"):
		pushMatching("**", force)
	case g.Has("--tags"):
		pushMatching("tags/**", force)
	case len(specs) == 0 && !g.Has("-d --delete"):
		change(effect.Write, g.currentBranch(), force)
	}
	for i := 0; i < len(specs); i++ {
		spec, forced := argv.Trim(specs[i], "+")
		traits := force
		if forced {
			traits = effect.Force
		}
		if spec.Text == "tag" && i+1 < len(specs) {
			i++
			spec = argv.Prefix("refs/tags/", specs[i])
		}
		from, to, paired := cutRefspec(spec)
		if !paired || to.Text == "" {
			to = g.resolveBranch(from)
		}
		to = refTarget(to)
		switch {
		case spec.Text == ":":
			pushMatching("**", traits)
		case g.Has("-d --delete") || paired && from.Text == "":
			change(effect.Delete, to, traits)
		case strings.Contains(to.Text, "*") && to.Certainty != effect.Unknown:
			pushMatching(strings.Replace(to.Text, "*", "**", 1), traits)
		default:
			change(effect.Write, to, traits)
		}
	}
}

// cutRefspec splits src:dst. An unknown source hides the destination.
func cutRefspec(spec proc.Word) (from, to proc.Word, paired bool) {
	if from, to, ok := strings.Cut(spec.Text, ":"); ok && spec.Certainty == effect.Pattern {
		if !strings.ContainsAny(to, `*?[{\`) {
			return argv.WithText(spec, from), proc.Lit(to), true
		}
		return argv.WithText(spec, from), argv.WithText(spec, to), true
	}
	return argv.Cut(spec, ":")
}

func (g *command) fetch() {
	g.changeState(effect.Write, "tracking", 0)
	if g.Has("-P --prune-tags") && g.Has("-p --prune") {
		g.changeRef(effect.Delete, argv.Glob("tags/**"), 0)
	}
	g.fetchRefspecs()
}

func (g *command) pull() {
	g.fetchRefspecs()
	g.integrate()
}

// fetchRefspecs records the local refs that refspecs such as main:release move.
func (g *command) fetchRefspecs() {
	for _, spec := range g.From(1) {
		spec, forced := argv.Trim(spec, "+")
		if _, to, paired := cutRefspec(spec); paired && to.Text != "" && !to.HasPrefix("refs/remotes/") {
			if to.Exact() && strings.Contains(to.Text, "*") {
				to = argv.Glob(strings.Replace(to.Text, "*", "**", 1))
			}
			g.changeFullRef(effect.Write, to, effect.If(forced || g.Has("-f --force"), effect.Force))
		}
	}
}

// lsRemote leaves the output unknown, since its lines start with hashes that no inventory holds.
func (g *command) lsRemote() {
	if g.MayHideFlag {
		argv.HiddenFlag(g.Invocation)
	}
}

func (g *command) remote() {
	if g.Text(0) != "prune" || !g.Wins("-n --dry-run", "--no-dry-run") {
		g.fromTable()
	}
}
