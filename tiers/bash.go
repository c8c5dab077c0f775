package tiers

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"ampstat/tiers/internal/client"
	"ampstat/tiers/internal/command"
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
}

func (g *gate) scan() {
	g.script.Scan(g.call.Syntax, g.call.Input)
	cwd := g.Cwd
	for i := range g.script.Parts {
		g.parts = append(g.parts, part{Part: &g.script.Parts[i], cwd: cwd})
		p := &g.parts[i]
		if len(p.Words) == 0 {
			continue
		}
		// xargs is a wrapper too, but is listed in its own right, and its command's paths are unseen.
		if p.use.Look(p.Words, g.Version); p.use.Access == command.Unknown {
			if words := p.Inner(false); len(words) < len(p.Words) {
				p.use.Look(words, g.Version)
				p.wrapper = p.Words[0].Value
			}
		}
		if p.use.Access == command.Enters {
			if len(p.use.Read) == 0 {
				p.use.Read = []command.Word{{Value: "~", Tilde: true}}
			}
			to := g.path(p.use.Read[0], cwd)
			if p.use.Read[0].Value == "-" {
				to = ""
			}
			p.moves, cwd = to == "" || !client.Within(to, cwd) || len(to) != len(cwd), to
		}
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
	if r, ok := g.criticalRemoval(); ok {
		return r
	}
	whole := strings.TrimSpace(g.call.Input)
	exact := g.allowing(func(r *rule.Rule) bool {
		return r.Spec == "" && r.Names("Bash") || r.Exact() && r.MatchCommand("Bash", whole)
	})
	if r, ok := g.protectedWrite(); ok {
		return r
	}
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
	return r.unconfirmedIf(r.Step == Pass && g.script.UsesEnv && g.Version.Between())
}

// obstacle names what keeps the client from judging the command part by part, or is "".
func (g *gate) obstacle() string {
	switch {
	case g.call.Syntax == nil:
		return "a command that doesn't parse"
	case len(g.call.Input) > maxCommand && utf8.RuneCountInString(g.call.Input) > maxCommand && g.Version >= client.LengthLimit:
		return "a command of over 10,000 characters"
	case g.script.Indirect != "":
		return g.script.Indirect
	case g.script.UsesEnv && g.Version <= client.MeasuredOld:
		return "a variable"
	case g.script.Background && g.Version >= client.BackgroundChecked:
		return "a background job"
	}
	return ""
}

func (g *gate) criticalRemoval() (Route, bool) {
	for i := range g.parts {
		p := &g.parts[i]
		if p.use.Access != command.Removes {
			continue
		}
		for _, w := range p.use.Written {
			file := g.path(w, p.cwd)
			if file != "" && g.critical(file, w.Kind == command.Glob) || file == "" && mayBeCritical(w.Value) {
				r := classified(criticalPath, "It removes a root, home or working folder.")
				if g.Version < client.CriticalClassified || g.Version >= client.CriticalPrompts {
					r.Step = Ask
				}
				// The older measured version hands other prompts to the classifier, and may this one.
				return r.unconfirmedIf(g.Version < client.MeasuredNew), true
			}
		}
	}
	return Route{}, false
}

// mayBeCritical reports whether a path that can't be resolved is the home folder, or all that is below a variable.
func mayBeCritical(word string) bool {
	dir, all := strings.CutSuffix(word, "/*")
	dir = strings.TrimSuffix(dir, "/")
	return dir == "~" || dir == "$HOME" || dir == "${HOME}" || all && strings.HasPrefix(dir, "$") && !strings.Contains(dir, "/")
}

// protectedWrite finds a write to a protected path, which neither a rule nor another part can change the route of.
func (g *gate) protectedWrite() (Route, bool) {
	for i := range g.parts {
		p := &g.parts[i]
		for _, w := range p.use.Written {
			if r := g.shellWrite(w, p.cwd); r.Rule == protectedPath {
				return r, true
			}
		}
		for _, redirect := range p.Redirects {
			if !redirect.Write {
				continue
			}
			if r := g.shellWrite(redirect.Target, p.cwd); r.Rule == protectedPath {
				return r, true
			}
		}
	}
	return Route{}, false
}

// bashParts gives the command the route of its strictest part. exact is a rule that allows it whole, or "".
func (g *gate) bashParts(exact string) Route {
	r := passes(ReadOnly, readOnlyShell, "Every part is a listed read-only command in the project.")
	var cd, moves, git, writes bool
	for i := range g.parts {
		p := &g.parts[i]
		if len(p.Words) > 0 {
			r = stricter(r, g.command(p, exact))
		}
		for _, redirect := range p.Redirects {
			if redirect.Write {
				r, writes = stricter(r, g.shellWrite(redirect.Target, p.cwd)), true
			} else if g.Version >= client.InputRedirects {
				r = stricter(r, g.shellRead(redirect.Target, p.cwd))
			}
		}
		if r.Tier == Classified && !r.Unconfirmed {
			return r
		}
		cd, moves = cd || p.use.Access == command.Enters, moves || p.moves
		git = git || strings.HasPrefix(p.use.Name, "git ")
		writes = writes || p.use.Access >= command.Edits
	}
	switch {
	case exact != "":
	case moves && writes:
		r = stricter(r, classified(afterCd, "It changes folder and writes in one call."))
	case moves && git:
		r = stricter(r, classified(afterCd, "It changes folder and runs git in one call."))
	case cd && g.script.Discards && g.Version < client.MeasuredNew:
		r = stricter(r, classified(afterCd, "It has a cd and a redirect in one call.").unconfirmedIf(g.Version > client.DiscardAfterCdSeen))
	}
	return r
}

// stricter returns the route that decides a command with both parts.
func stricter(a, b Route) Route {
	switch {
	case a.Tier == Classified:
		if a.Unconfirmed && b.Tier == Classified && !b.Unconfirmed {
			return b
		}
		return a
	case b.Tier == Classified:
		return b
	case b.Tier > a.Tier, b.Tier == a.Tier && a.Rule == readOnlyShell && b.Rule == AllowRule:
		return b.unconfirmedIf(a.Unconfirmed)
	}
	return a.unconfirmedIf(b.Unconfirmed)
}

// command routes one part, its redirects aside.
func (g *gate) command(p *part, exact string) Route {
	paths := Route{Tier: ReadOnly}
	for _, w := range p.use.Read {
		paths = stricter(paths, g.shellRead(w, p.cwd))
	}
	for _, w := range p.use.Written {
		paths = stricter(paths, g.shellWrite(w, p.cwd))
	}
	if m := cmp.Or(exact, g.allowingPart(p)); m != "" {
		return allowedBy(m).unconfirmedIf(paths.Tier == Classified)
	}
	u, edits := &p.use, p.use.Access >= command.Edits
	switch env := p.UnsafeEnv(); {
	case u.Access == command.Unknown:
		return classified(unlistedShell, brief(u.Name)+" is not a listed command.")
	case u.Refused != "":
		return classified(unlistedShell, u.Name+" is not listed with "+brief(u.Refused)+".")
	case env != "":
		return classified(indirectShell, "The client doesn't see through a setting of "+brief(env)+".")
	case p.wrapper != "" && (!edits || g.Version < client.EditsBehindWrappers || hasXargs(p)):
		return classified(indirectShell, "The client doesn't see through "+p.wrapper+" here.")
	case edits && len(u.Written) == 0:
		return classified(unknownPath, u.Name+" is given no path.")
	case paths.Rule == "":
		paths.Rule = readOnlyShell
	}
	return paths.unconfirmedIf(u.Doubt && paths.Step == Pass)
}

func hasXargs(p *part) bool {
	for _, w := range p.Words[:len(p.Words)-len(p.Inner(false))] {
		if w.Value == "xargs" {
			return true
		}
	}
	return false
}

// brief keeps a word from the log short enough for a reason. It drops a long one whole,
// since part of a secret would no longer be recognised and masked.
func brief(word string) string {
	if len(word) > 60 || word == "" || strings.Contains(word, "\n") {
		return "…"
	}
	return word
}

func (g *gate) allowingPart(p *part) string {
	if len(g.allow) == 0 {
		return ""
	}
	exactOnly := p.NeedsExactRule()
	for _, text := range p.Texts(command.Allow) {
		if m := g.allowing(func(r *rule.Rule) bool { return r.MatchCommand("Bash", text) && (r.Exact() || !exactOnly) }); m != "" {
			return m
		}
	}
	return ""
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
	if m := g.allowingPath(file, false); m != "" {
		return allowedBy(m)
	}
	return classified(outsideRead, "It reads outside the project.").unconfirmedIf(g.Project == someProject || client.IsScratch(file))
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
		r.Rule, r.Reason = shellEdit, "Its only changes are listed file commands or redirects on literal paths in the project."
	}
	return r
}
