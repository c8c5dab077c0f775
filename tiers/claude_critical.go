package tiers

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"ampstat/tiers/internal/claude"
	"ampstat/tiers/internal/command"
	"ampstat/tiers/internal/paths"
)

// criticalRemoval routes a Bash command that removes a critical path.
func (g *gate) criticalRemoval() (r Route, ok bool) {
	switch {
	case !strings.Contains(g.call.Input, "rm"):
		return r, false
	case slices.ContainsFunc(g.parts, g.removesCritical):
		// The older measured version hands other prompts to the classifier, and may this one.
		r = classified(criticalPath, "It removes a root, home or working folder.").
			unconfirmedIf(g.Version < claude.MeasuredNew)
	case g.Version >= claude.CriticalPrompts &&
		(slices.ContainsFunc(g.parts, g.mayRemoveCritical) || slices.ContainsFunc(g.parts, g.runsCritical)):
		// The documentation doesn't date these forms, and some can be switched off.
		r = classified(criticalPath, "The client can't rule out that it removes a critical folder.").
			unconfirmedIf(true)
	default:
		return r, false
	}
	if g.Version < claude.CriticalClassified || g.Version >= claude.CriticalPrompts {
		r.Step = Ask
	}
	return r, true
}

// These match a target with its expansions as they were typed.
var (
	allOfHomeOrVariable = regexp.MustCompile(`^(~|\$HOME|\$\{HOME\})/?$|^(~|` + variable + `)/\*$`)
	// rootIfEmpty is a target that lies at the root if its variable is empty.
	rootIfEmpty = regexp.MustCompile(`^` + variable + `/($|[*$]|(bin|boot|dev|etc|home|lib|media|mnt|opt|` +
		`proc|root|run|sbin|srv|sys|tmp|usr|var|private|Applications|Library|System|Users|Volumes|Windows)(/\*?)?$)`)
	wholeVariable    = regexp.MustCompile(`^\$\{?(\w+)(?::\?[^}]*)?\}?(?:/\*?)?$`)
	lastSubstitution = regexp.MustCompile("(?s)(\\$\\(.*\\)|`.*`)(/\\*)?$")
	// unlistable is a glob whose folders the client can't list, a lone backslash, or a volume's GUID.
	unlistable   = regexp.MustCompile(`(^|/)\*/$|[*?].*/\*$|^\\+$|^\\\\\?\\Volume\{`)
	mountedDrive = regexp.MustCompile(`^/(mnt(/[a-z])?|(run/)?media(/[^/]+)?|Volumes)/[^/]+$`)
)

const variable = `\$(\w+|[@*]|\{\w+\})`

// removesCritical reports whether a part removes what every version takes for critical.
func (g *gate) removesCritical(p part) bool {
	return p.use.Access == command.Removes && slices.ContainsFunc(p.use.Written, func(w command.Word) bool {
		return g.isCriticalTarget(w, p.cwd)
	})
}

func (g *gate) isCriticalTarget(w command.Word, cwd string) bool {
	file := g.path(w, cwd)
	if file == "" {
		return allOfHomeOrVariable.MatchString(w.Value)
	}
	if dir, ok := strings.CutSuffix(file, "/*"); ok && w.Kind == command.Glob {
		addedRoot := g.declaredZone(dir) == inAdded && g.declaredZone(path.Dir(dir)) == outside
		return dir == "" || dir == g.Home || addedRoot
	}
	return g.isCritical(file)
}

// isCritical reports whether removing file would take a whole system, home or working folder with it.
func (g *gate) isCritical(file string) bool {
	return g.isSystemFolder(file) ||
		paths.Within(g.Home, file) || paths.Within(g.Project, file) || paths.Within(g.Cwd, file)
}

// isSystemFolder reports whether file is a root, a child of one, or the home folder.
func (g *gate) isSystemFolder(file string) bool {
	parent := path.Dir(file)
	inDriveRoot := len(parent) == len("/c") && paths.OnDrive(parent) && paths.OnDrive(g.Project)
	return parent == "/" || inDriveRoot || file != "" && strings.EqualFold(file, g.Home)
}

// mayRemoveCritical reports whether a part has one of the removals that newer versions also stop.
func (g *gate) mayRemoveCritical(p part) bool {
	targets, recursive := p.Removed()
	return slices.ContainsFunc(targets, func(w command.Word) bool {
		if w.Kind > command.Glob {
			return g.mayExpandToCritical(w, recursive, p.cwd)
		}
		file, all := strings.CutSuffix(g.path(w, p.cwd), "/*")
		all = all && w.Kind == command.Glob
		return g.isCriticalTarget(w, p.cwd) ||
			unlistable.MatchString(w.Value) && (w.Kind == command.Glob || strings.HasPrefix(w.Value, `\`)) ||
			all && (g.isCritical(file) || p.strayed && g.path(w, "") == "") ||
			(all || recursive) && mountedDrive.MatchString(file)
	})
}

func (g *gate) mayExpandToCritical(w command.Word, recursive bool, cwd string) bool {
	if m := wholeVariable.FindStringSubmatch(w.Value); m != nil &&
		(m[1] == "HOME" || m[1] == "PWD" || slices.Contains(g.script.FolderVars, m[1])) {
		return true
	}
	if at := lastSubstitution.FindStringIndex(w.Value); at != nil {
		if at[0] == 0 {
			return recursive || command.PrintsFolder(w.Value)
		}
		// What stands before a substitution is removed if that prints nothing.
		rest := command.Word{Value: w.Value[:at[0]], Tilde: w.Tilde}
		return allOfHomeOrVariable.MatchString(rest.Value) || g.isCriticalTarget(rest, cwd)
	}
	return rootIfEmpty.MatchString(w.Value) && !strings.HasPrefix(strings.Trim(w.Value, "${"), "HOME")
}

// runsCritical reports whether a part hands a shell a script that removes a critical path.
func (g *gate) runsCritical(p part) bool {
	inner := *g
	inner.call.Input, inner.call.Syntax = p.InlineScript()
	if inner.call.Syntax == nil {
		return false
	}
	inner.Cwd = cmp.Or(p.cwd, g.Cwd)
	inner.scan()
	inner.Cwd = g.Cwd
	return slices.ContainsFunc(inner.parts, inner.mayRemoveCritical)
}
