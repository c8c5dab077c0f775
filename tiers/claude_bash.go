package tiers

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"ampstat/tiers/internal/claude"
	"ampstat/tiers/internal/command"
	"ampstat/tiers/internal/paths"
	"ampstat/tiers/internal/rule"
)

// maxCommand is the number of characters above which the client doesn't analyse a command.
const maxCommand = 10_000

// A part is a simple command as the gate understands it.
type part struct {
	*command.Part
	use     command.Use // of the command inside its wrappers
	wrapper string      // the outermost one, or ""
	cwd     string      // "" once a cd has made it unknown
	moves   bool        // it is a cd to another folder
	strayed bool        // it follows a cd to a relative path, which the client doesn't follow
}

// scan splits the command into parts, and follows its working folder from one to the next.
func (g *gate) scan() {
	g.script = command.Scan(g.call.Syntax, g.call.Input)
	cwd, strayed := g.Cwd, false
	g.parts = make([]part, len(g.script.Parts))
	for i := range g.parts {
		p := &g.parts[i]
		*p = part{Part: &g.script.Parts[i], cwd: cwd, strayed: strayed}
		if len(p.Words) == 0 {
			continue
		}
		// The outer command is looked up first, since xargs is both a wrapper and listed itself.
		p.use = command.Lookup(p.Words, g.Version)
		if inner := p.Inner(command.Allow); p.use.Access == command.Unknown && len(inner) < len(p.Words) {
			p.use, p.wrapper = command.Lookup(inner, g.Version), p.Words[0].Value
		}
		if p.use.Access != command.Enters {
			continue
		}
		if len(p.use.Read) == 0 {
			p.use.Read = []command.Word{{Value: "~", Tilde: true}}
		}
		cwd = g.path(p.use.Read[0], cwd)
		if p.use.Read[0].Value == "-" {
			cwd = ""
		}
		p.moves = !paths.Within(cwd, p.cwd) || !paths.Within(p.cwd, cwd)
		strayed = strayed || p.moves && g.path(p.use.Read[0], "") == ""
	}
}

// path returns the absolute path that a word spells, or "" if the gate can't tell.
func (g *gate) path(w command.Word, cwd string) string {
	switch {
	case w.Kind > command.Glob, w.Tilde && w.Value != "~" && !strings.HasPrefix(w.Value, "~/"):
		return ""
	case !w.Tilde && strings.HasPrefix(w.Value, "~"):
		return g.abs("./"+w.Value, cwd)
	}
	return g.abs(w.Value, cwd)
}

func (g *gate) bash() Route {
	// No allow rule lets these two through.
	if r, ok := g.criticalRemoval(); ok {
		return r
	}
	if r, ok := g.protectedWrite(); ok {
		return r
	}
	whole := strings.TrimSpace(g.call.Input)
	exact := g.allowing(func(r *rule.Rule) bool {
		return r.Spec == "" && r.Names("Bash") || r.Exact() && r.MatchCommand("Bash", whole)
	})
	if obstacle := g.obstacle(); obstacle != "" {
		if exact != "" {
			return allowedBy(exact)
		}
		return classified(indirectShell, "The client doesn't see through "+obstacle+".")
	}
	r := g.bashParts(exact)
	if r.Step == Pass && exact == "" && command.BraceWithQuote(whole) {
		return classified(indirectShell, "The client doesn't see through a brace with a quote after it.")
	}
	return r.unconfirmedIf(r.Step == Pass && g.script.UsesEnv && g.Version.BetweenMeasured())
}

// obstacle names what keeps the client from judging the command part by part, or is "".
func (g *gate) obstacle() string {
	switch {
	case g.call.Syntax == nil:
		return "a command that doesn't parse"
	case g.Version >= claude.LengthLimit && utf8.RuneCountInString(g.call.Input) > maxCommand:
		return "a command of over 10,000 characters"
	case g.script.Indirect != "":
		return g.script.Indirect
	case g.script.UsesEnv && g.Version <= claude.MeasuredOld:
		return "a variable"
	case g.script.Background && g.Version >= claude.BackgroundChecked:
		return "a background job"
	}
	return ""
}

// protectedWrite finds a write to a protected path.
func (g *gate) protectedWrite() (Route, bool) {
	for _, p := range g.parts {
		written := slices.Clip(p.use.Written)
		for _, redirect := range p.Redirects {
			if redirect.Write {
				written = append(written, redirect.Target)
			}
		}
		for _, w := range written {
			if r := g.shellWrite(w, p.cwd); r.Rule == protectedPath {
				return r, true
			}
		}
	}
	return Route{}, false
}

// bashParts gives the command the route of its strictest part.
// exact is a rule that allows the command as a whole, or "".
func (g *gate) bashParts(exact string) Route {
	r := passes(ReadOnly, readOnlyShell, "Every part is a listed read-only command in the project.")
	var cd, moves, git, writes bool
	for _, p := range g.parts {
		if len(p.Words) > 0 {
			r = stricter(r, g.command(p, exact))
		}
		for _, redirect := range p.Redirects {
			if redirect.Write {
				writes = true
				r = stricter(r, g.shellWrite(redirect.Target, p.cwd))
			} else if g.Version >= claude.InputRedirects {
				r = stricter(r, g.inputRedirect(redirect.Target, p.cwd, cd))
			}
		}
		if r.Tier == Classified && !r.Unconfirmed {
			return r
		}
		cd = cd || p.use.Access == command.Enters
		moves = moves || p.moves
		git = git || strings.HasPrefix(p.use.Name, "git ")
		writes = writes || p.use.Access >= command.Edits
	}
	switch {
	case exact != "":
	case moves && writes:
		r = stricter(r, classified(afterCd, "It changes folder and writes in one call."))
	case moves && git:
		r = stricter(r, classified(afterCd, "It changes folder and runs git in one call."))
	case cd && g.script.Discards && g.Version < claude.DiscardAfterCd:
		r = stricter(r, classified(afterCd, "It has a cd and a redirect in one call."))
	}
	return r
}

// stricter returns the route that decides a command with both parts.
func stricter(a, b Route) Route {
	switch {
	case b.Tier == Classified && (a.Tier != Classified || a.Unconfirmed && !b.Unconfirmed):
		return b
	case a.Tier == Classified:
		return a
	case b.Tier > a.Tier, b.Tier == a.Tier && a.Rule == readOnlyShell && b.Rule == AllowRule:
		return b.unconfirmedIf(a.Unconfirmed)
	}
	return a.unconfirmedIf(b.Unconfirmed)
}

// command routes one part, its redirects aside.
func (g *gate) command(p part, exact string) Route {
	r := Route{Tier: ReadOnly}
	for _, w := range p.use.Read {
		r = stricter(r, g.shellRead(w, p.cwd))
	}
	for _, w := range p.use.Written {
		r = stricter(r, g.shellWrite(w, p.cwd))
	}
	if match := cmp.Or(exact, g.allowingPart(p)); match != "" {
		return allowedBy(match).unconfirmedIf(r.Tier == Classified)
	}
	u, env := p.use, p.UnsafeEnv()
	edits := u.Access >= command.Edits
	switch {
	case u.Access == command.Unknown:
		return classified(unlistedShell, brief(u.Name)+" is not a listed command.")
	case u.Refused != "":
		return classified(unlistedShell, u.Name+" is not listed with "+brief(u.Refused)+".")
	case env != "":
		return classified(indirectShell, "The client doesn't see through a setting of "+brief(env)+".")
	case p.wrapper != "" && (!edits || g.Version < claude.EditsBehindWrappers || p.behindXargs()):
		return classified(indirectShell, "The client doesn't see through "+p.wrapper+" here.")
	case edits && len(u.Written) == 0:
		return classified(unknownPath, u.Name+" is given no path.")
	case r.Rule == "":
		r.Rule = readOnlyShell
	}
	return r.unconfirmedIf(u.Doubt && r.Step == Pass)
}

func (p part) behindXargs() bool {
	wrappers := p.Words[:len(p.Words)-len(p.Inner(command.Allow))]
	return slices.ContainsFunc(wrappers, func(w command.Word) bool { return w.Value == "xargs" })
}

// brief keeps a word from the log short enough for a reason. It drops a long one whole,
// since part of a secret would no longer be recognised and masked.
func brief(word string) string {
	if len(word) > 60 || word == "" || strings.Contains(word, "\n") {
		return "…"
	}
	return word
}

func (g *gate) shellRead(w command.Word, cwd string) Route {
	if w.Value == "-" || w.Value == "" || w.Value == "/dev/null" {
		return Route{Tier: ReadOnly}
	}
	file := g.path(w, cwd)
	if file == "" {
		return classified(unknownPath, "The client can't place a path that it reads.")
	}
	if z := g.locate(file); z != outside {
		return Route{Tier: ReadOnly, Unconfirmed: z == inCwd}
	}
	if match := g.allowingPath(file, false); match != "" {
		return allowedBy(match)
	}
	return classified(outsideRead, "It reads outside the project.").unconfirmedIf(g.mayBeInside(file))
}

// inputRedirect routes the file after a <, which is placed more strictly than an argument.
func (g *gate) inputRedirect(w command.Word, cwd string, afterCd bool) Route {
	if w.Kind == command.Glob || afterCd && g.path(w, "") == "" {
		return classified(unknownPath, "The client can't place a path that it reads.")
	}
	return g.shellRead(w, cwd)
}

func (g *gate) shellWrite(w command.Word, cwd string) Route {
	file := g.path(w, cwd)
	if file == "" {
		return classified(unknownPath, "The client can't place a path that it writes.")
	}
	r := g.write(file)
	switch {
	case r.Step == Pass && (w.Kind == command.Glob || w.Tilde):
		return classified(unknownPath, "It writes to a path with a glob or a tilde.")
	case r.Rule == projectEdit || r.Rule == addedEdit:
		r.Rule = shellEdit
		r.Reason = "Its only changes are listed file commands or redirects on literal paths in the project."
	}
	return r
}
