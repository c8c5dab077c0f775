package git

import (
	"path"
	"strings"
	"unicode"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/proc"
)

// sourceFolders are names that projects give to folders, and not to branches.
const sourceFolders = "src lib pkg cmd internal packages vendor node_modules"

// looksLikePath reports whether an operand of git checkout names a file, not a branch. The
// repository can't be asked, so this goes by the operand's form.
func (g *command) looksLikePath(w proc.Word) bool {
	if !w.Exact() {
		return w.Certainty == effect.Pattern && !strings.HasPrefix(w.Text, anyHash)
	}
	s, ext := w.Text, path.Ext(w.Text)
	if top, _, _ := strings.Cut(s, "/"); argv.In(top, "origin upstream feature feat fix bugfix hotfix release chore dependabot renovate") {
		return g.Peek(g.file(w)).Known
	}
	if top, _, _ := strings.Cut(s, "/"); argv.In(top, sourceFolders) {
		return true
	}
	return strings.HasPrefix(s, ".") || strings.HasPrefix(s, "/") || strings.HasSuffix(s, "/") ||
		strings.ContainsAny(s, "*:") ||
		len(ext) > 1 && ext != ".x" &&
			!strings.ContainsFunc(ext[1:], func(r rune) bool { return !unicode.IsLetter(r) }) ||
		argv.In(path.Base(s), "Makefile Dockerfile Gemfile LICENSE README CHANGELOG CODEOWNERS Justfile justfile Procfile Rakefile Pipfile") ||
		g.Peek(g.file(w)).Known
}

// branchOrDetached returns the branch that is current after rev is checked out.
func (g *command) branchOrDetached(rev proc.Word) proc.Word {
	s := rev.Text
	version := len(s) > 1 && s[0] == 'v' && unicode.IsDigit(rune(s[1]))
	hash := len(s) >= 6 && strings.Trim(s, "0123456789abcdef") == ""
	top, _, nested := strings.Cut(s, "/")
	if version || hash || strings.ContainsAny(s, "~^") || strings.HasSuffix(s, "_HEAD") ||
		nested && argv.In(top, "origin upstream refs tags") {
		return proc.Unknown("HEAD", "HEAD may be detached")
	}
	return g.resolveBranch(rev)
}

func (g *command) checkout() {
	name, creates := g.Value("-b -B -c -C --create --force-create --orphan")
	if _, branch, tracks := argv.Cut(g.Operand(0), "/"); tracks && !creates && g.Has("-t --track") &&
		!g.Operand(0).HasPrefix("refs/") && !g.Operand(0).HasPrefix("remotes/") {
		name, creates = branch, true
	}
	switch {
	case creates:
		g.changeRef(effect.Write, name, effect.Create|effect.If(g.Has("-B -C --force-create"), effect.Force))
		g.setBranch(name)
		if len(g.Operands) > 0 || g.Has("--orphan") {
			g.updateTree()
		}
	case g.sub == "checkout" && g.checkoutPaths():
		return
	case len(g.Operands) == 0 && !g.Has("--detach -d"):
	default:
		g.changeState(effect.Write, "HEAD", 0)
		g.updateTree()
		if g.Has("--detach -d -t --track") {
			g.setBranch(proc.Unknown("HEAD", "the branch is not named"))
		} else {
			g.setBranch(g.branchOrDetached(g.Operand(0)))
		}
	}
	if g.Has("-f --force --discard-changes") {
		g.overwriteAll()
	}
}

// checkoutPaths handles the form of git checkout that overwrites files, and reports whether this is it.
func (g *command) checkoutPaths() bool {
	switch {
	case g.Dashes >= 0 && g.Dashes < len(g.Operands):
		g.overwrite(g.From(g.Dashes))
	case g.Has("--ours --theirs --pathspec-from-file") || g.Dashes < 0 && g.looksLikePath(g.Operand(0)):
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

func (g *command) restore() {
	if g.Has("-S --staged") && !g.Has("-W --worktree") {
		g.changeState(effect.Write, "index", 0)
		return
	}
	if len(g.Operands) == 0 && g.Has("-p --patch") {
		g.overwriteAll()
	}
	g.overwrite(g.Operands)
}

// fromIndex models read-tree and checkout-index, which overwrite local changes only when forced.
func (g *command) fromIndex() {
	forced := g.Has("-f --force") || g.Has("--reset") && g.Has("-u")
	g.changeState(effect.Write, effect.WorkTree, effect.If(forced, effect.Discard))
}

func (g *command) reset() {
	paths := g.Dashes >= 0 && g.Dashes < len(g.Operands) || len(g.Operands) > 1 || g.looksLikePath(g.Operand(0))
	hard := g.Wins("--hard", "--soft --mixed --merge --keep")
	moves := len(g.Operands) > 0 && g.Text(0) != "HEAD" && (!paths || g.Has("--hard --soft"))
	if moves {
		g.moveBranch(effect.If(hard, effect.Discard))
	}
	switch {
	case hard:
		g.overwriteAll()
	case g.Has("--merge --keep"):
		g.updateTree()
	case !moves:
		g.changeState(effect.Write, "index", 0)
	}
}
