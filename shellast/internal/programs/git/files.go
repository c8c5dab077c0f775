package git

import (
	"path"
	"strings"
	"unicode"

	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/proc"
	"ampstat/shellast/internal/programs/kit"
)

// pathspecs returns the files that specs stand for. A glob in a pathspec also spans slashes.
func (g *call) pathspecs(specs []proc.Word) []proc.Word {
	var files []proc.Word
	for _, s := range specs {
		switch {
		case s.HasPrefix(":!") || s.HasPrefix(":^") || s.HasPrefix(":(exclude"):
			continue
		case s.HasPrefix(":"):
			s = proc.Unknown(s.Text, "the pathspec starts at the repository's root, which is not known")
		case s.Exact() && strings.ContainsAny(s.Text, "*?"):
			i := strings.IndexAny(s.Text, "*?")
			dir, glob := path.Dir(s.Text[:i]+"x"), "/**"
			if rest := s.Text[strings.LastIndexAny(s.Text, "*?")+1:]; rest != "" && !strings.Contains(rest, "/") {
				glob += "/*" + rest
			}
			s = proc.Join(proc.Lit(dir), kit.Glob(glob))
		}
		files = append(files, g.file(s))
	}
	if g.Has("--pathspec-from-file") {
		files = append(files, proc.Unknown("?", "the paths come from a file"))
	}
	return files
}

func (g *call) overwrite(specs []proc.Word) {
	for _, file := range g.pathspecs(specs) {
		g.Write(file, proc.Data{}, effect.Discard)
	}
}

func (g *call) overwriteAll() { g.Write(kit.Below(g.dir), proc.Data{}, effect.Discard) }

// looksLikePath tells git checkout's operand by its form, since the repository isn't there to ask.
func (g *call) looksLikePath(w proc.Word) bool {
	if !w.Exact() {
		return w.Certainty == effect.Pattern && !strings.HasPrefix(w.Text, anyHash)
	}
	s, ext := w.Text, path.Ext(w.Text)
	if top, _, _ := strings.Cut(s, "/"); kit.In(top, "origin upstream feature feat fix bugfix hotfix release chore dependabot renovate") {
		return g.Peek(g.file(w)).Known
	}
	return strings.HasPrefix(s, ".") || strings.HasPrefix(s, "/") || strings.HasSuffix(s, "/") || strings.ContainsAny(s, "*:") ||
		len(ext) > 1 && ext != ".x" && !strings.ContainsFunc(ext[1:], func(r rune) bool { return !unicode.IsLetter(r) }) ||
		kit.In(path.Base(s), "Makefile Dockerfile Gemfile LICENSE README CHANGELOG CODEOWNERS Justfile justfile Procfile Rakefile Pipfile") || g.Peek(g.file(w)).Known
}

// branchOrDetached returns the branch that is current after rev is checked out.
func (g *call) branchOrDetached(rev proc.Word) proc.Word {
	s := rev.Text
	version := len(s) > 1 && s[0] == 'v' && unicode.IsDigit(rune(s[1]))
	hash := len(s) >= 6 && strings.Trim(s, "0123456789abcdef") == ""
	top, _, nested := strings.Cut(s, "/")
	if version || hash || strings.ContainsAny(s, "~^") || strings.HasSuffix(s, "_HEAD") || nested && kit.In(top, "origin upstream refs tags") {
		return proc.Unknown("HEAD", "HEAD may be detached")
	}
	return g.named(rev)
}

func (g *call) checkout() {
	name, creates := g.Get("-b -B -c -C --create --force-create --orphan")
	if _, branch, tracks := kit.Cut(g.At(0), "/"); tracks && !creates && g.Has("-t --track") && !g.At(0).HasPrefix("refs/") && !g.At(0).HasPrefix("remotes/") {
		name, creates = branch, true
	}
	switch {
	case creates:
		g.ref(effect.Write, name, effect.Create|kit.If(g.Has("-B -C --force-create"), effect.Force))
		g.setCurrent(name)
		if len(g.Operands) > 0 || g.Has("--orphan") {
			g.checkOut()
		}
	case g.sub == "checkout" && g.checkoutPaths():
		return
	case len(g.Operands) == 0 && !g.Has("--detach -d"):
	default:
		g.state(effect.Write, "HEAD", 0)
		g.checkOut()
		if g.Has("--detach -d -t --track") {
			g.setCurrent(proc.Unknown("HEAD", "the branch is not named"))
		} else {
			g.setCurrent(g.branchOrDetached(g.At(0)))
		}
	}
	if g.Has("-f --force --discard-changes") {
		g.overwriteAll()
	}
}

// checkoutPaths handles the form of git checkout that overwrites files, and reports whether this is it.
func (g *call) checkoutPaths() bool {
	switch {
	case g.Dashes >= 0 && g.Dashes < len(g.Operands):
		g.overwrite(g.From(g.Dashes))
	case g.Has("--ours --theirs --pathspec-from-file") || g.Dashes < 0 && g.looksLikePath(g.At(0)):
		g.overwrite(g.Operands)
	case len(g.Operands) > 1:
		g.overwrite(g.From(1))
	case g.Has("-p --patch"):
		g.overwriteAll()
	default:
		return false
	}
	return true
}

func (g *call) restore() {
	if g.Has("-S --staged") && !g.Has("-W --worktree") {
		g.state(effect.Write, "index", 0)
		return
	}
	if len(g.Operands) == 0 && g.Has("-p --patch") {
		g.overwriteAll()
	}
	g.overwrite(g.Operands)
}

// fromIndex is for read-tree and checkout-index, which overwrite local changes only when forced.
func (g *call) fromIndex() {
	forced := g.Has("-f --force") || g.Has("--reset") && g.Has("-u")
	g.state(effect.Write, effect.WorkTree, kit.If(forced, effect.Discard))
}

func (g *call) mergeFile() {
	if !g.Has("-p --stdout") {
		g.write(g.At(0), 0)
	}
}

func (g *call) reset() {
	paths := g.Dashes >= 0 && g.Dashes < len(g.Operands) || len(g.Operands) > 1 || g.looksLikePath(g.At(0))
	moves := len(g.Operands) > 0 && g.Text(0) != "HEAD" && (!paths || g.Has("--hard --soft"))
	if moves {
		g.advance(kit.If(g.Has("--hard"), effect.Discard))
	}
	switch {
	case g.Has("--hard"):
		g.overwriteAll()
	case g.Has("--merge --keep"):
		g.checkOut()
	case !moves:
		g.state(effect.Write, "index", 0)
	}
}

// clean deletes only what git doesn't track, so its targets are patterns.
func (g *call) clean() {
	dirs := g.pathspecs(g.Operands)
	if len(dirs) == 0 {
		dirs = []proc.Word{g.dir}
	}
	for _, dir := range dirs {
		if dir.Exact() {
			dir = kit.Below(dir)
		}
		g.Remove(dir, effect.Discard|kit.If(g.Has("-d"), effect.Recursive))
	}
}

func (g *call) remove() {
	if g.Has("--cached") {
		g.state(effect.Write, "index", 0)
		return
	}
	for _, file := range g.pathspecs(g.Operands) {
		g.Remove(file, kit.If(g.Has("-r"), effect.Recursive)|kit.If(g.Has("-f --force"), effect.Force))
	}
}

func (g *call) move() {
	dir := g.dir
	child := proc.Child{Args: append(kit.Lits("mv", "--"), g.Operands...)}
	if dir.Text != "." {
		child.Dir = &dir
	}
	g.Exec(child)
}

func (g *call) apply() {
	for _, file := range g.All("--build-fake-ancestor") {
		g.write(file, 0)
	}
	switch {
	case g.Has("--check --stat --numstat --summary") && !g.Has("--apply"):
		return
	case g.Has("--cached"):
		g.state(effect.Write, "index", 0)
		return
	}
	patches := []proc.Data{g.Stdin}
	if len(g.Operands) > 0 && g.Text(0) != "-" {
		patches = nil
		for _, name := range g.Operands {
			patches = append(patches, g.Read(g.file(name)))
		}
	}
	for _, patch := range patches {
		if g.Has("--directory --exclude --include -R --reverse") || g.Or("-p", proc.Lit("1")).Text != "1" {
			patch = proc.Data{}
		}
		kit.Patch(g.Call, g.dir, patch, 1)
	}
}

func (g *call) stash() {
	sub := g.Text(0)
	if g.Dashes == 0 || len(g.Operands) == 0 {
		sub = "push"
	}
	switch sub {
	case "list", "show":
		g.inspect()
	case "drop", "clear":
		g.state(effect.Delete, "stash", effect.Discard)
	case "create", "store":
		g.state(effect.Write, "stash", 0)
	case "branch":
		g.ref(effect.Write, g.At(1), effect.Create)
		g.setCurrent(g.At(1))
		fallthrough
	case "push", "save", "pop", "apply":
		g.state(effect.Write, "stash", 0)
		g.checkOut()
	default:
		g.unlisted()
	}
}

func (g *call) unlisted() { kit.Unlisted(g.Call, proc.Lit(g.sub), g.At(0)) }

func (g *call) worktree() {
	switch g.Text(0) {
	case "list":
	case "add":
		g.write(g.At(1), effect.Create|effect.Recursive)
		if name, ok := g.Get("-b -B"); ok {
			g.ref(effect.Write, name, effect.Create|kit.If(g.Has("-B"), effect.Force))
		}
	case "remove":
		g.Remove(g.file(g.At(1)), effect.Recursive|kit.If(g.Has("-f --force"), effect.Force))
	case "move":
		g.Remove(g.file(g.At(1)), effect.Recursive)
		g.write(g.At(2), effect.Create|effect.Recursive)
	case "prune", "lock", "unlock", "repair":
		g.state(effect.Write, "worktrees", 0)
	default:
		g.unlisted()
	}
}

func (g *call) clone() {
	url, dir := g.At(0), g.At(1)
	g.Emit(url.Effect(effect.Read, effect.URL, 0))
	if len(g.Operands) == 1 && url.Exact() {
		name := strings.TrimSuffix(strings.TrimRight(strings.TrimSuffix(url.Text, "/.git"), "/"), ".git")
		name = name[strings.LastIndexAny(name, "/:")+1:]
		if g.Has("--bare --mirror") {
			name += ".git"
		}
		dir = proc.Lit(name)
	}
	g.write(dir, effect.Create|effect.Recursive)
}

func (g *call) create() {
	dir := proc.Lit(".")
	if len(g.Operands) > 0 {
		dir = g.At(0)
	} else {
		g.setCurrent(g.Or("-b --initial-branch", proc.Unknown("HEAD", "the new repository's branch is not known")))
	}
	if !g.Has("--bare") {
		dir = proc.Join(dir, proc.Lit("/.git"))
	}
	g.write(dir, effect.Create|effect.Recursive)
}

func (g *call) bundle() {
	switch g.Text(0) {
	case "verify", "list-heads":
	case "create":
		if g.Text(1) != "-" {
			g.write(g.At(1), 0)
		}
	default:
		g.state(effect.Write, "objects", 0)
	}
}

func (g *call) formatPatch() {
	if file, ok := g.Get("--output"); ok {
		g.write(file, 0)
	} else if !g.Has("--stdout") {
		g.write(proc.Join(g.Or("-o --output-directory", proc.Lit(".")), kit.Glob("/*.patch")), 0)
	}
}
