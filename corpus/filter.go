package corpus

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/bmatcuk/doublestar/v4"

	"ampstat/shellast"
)

// Present describes the calls that were read, before the filters took any away.
type Present struct {
	First, Last time.Time // zero if no call has a time
	projects    map[string]bool
}

// Projects returns the folders of the projects, in order.
func (p *Present) Projects() []string { return slices.Sorted(maps.Keys(p.projects)) }

// HasProject reports whether a value of Options.Projects names any of them.
func (p *Present) HasProject(want string) bool {
	return slices.ContainsFunc(p.Projects(), func(project string) bool { return isProject(project, want) })
}

func (p *Present) add(project string, at time.Time) {
	if p.projects == nil {
		p.projects = map[string]bool{}
	}
	if project != "" {
		p.projects[project] = true
	}
	if !at.IsZero() && (p.First.IsZero() || at.Before(p.First)) {
		p.First = at
	}
	if at.After(p.Last) {
		p.Last = at
	}
}

func (p *Present) addAll(other Present) {
	p.add("", other.First)
	p.add("", other.Last)
	maps.Copy(p.projects, other.projects)
}

func (o *Options) filters() bool {
	return !o.Since.IsZero() || !o.Until.IsZero() || len(o.Projects) > 0
}

// wants reports whether a call passes the filters. One of unknown time passes no limit of time.
func (o *Options) wants(r *Row, s *Session) bool {
	t := cmp.Or(r.Time, s.Start)
	tooEarly := !o.Since.IsZero() && t.Before(o.Since)
	tooLate := !o.Until.IsZero() && (t.IsZero() || !t.Before(o.Until))
	return !tooEarly && !tooLate && o.inProject(r, s)
}

// dropLater removes the events after the last call that Until lets through. No verdict needs them.
func (o *Options) dropLater(t *Timeline) {
	for n := len(t.Events); n > 0 && !o.Until.IsZero(); n-- {
		if r := t.Events[n-1].Call; r != nil && !r.History {
			break
		}
		t.Events = t.Events[:n-1]
	}
}

func (o *Options) inProject(r *Row, s *Session) bool {
	return len(o.Projects) == 0 || slices.ContainsFunc(o.Projects, func(want string) bool {
		return isProject(cmp.Or(r.Project, s.Project), want)
	})
}

// isProject reports whether want names project: as its folder or one above it, by the end of its
// path, or by a glob.
func isProject(project, want string) bool {
	want = path.Clean(cmp.Or(abs(want), strings.ReplaceAll(want, `\`, "/")))
	if project == "" {
		return false
	}
	if path.IsAbs(want) {
		return shellast.Within(project, want) || doublestar.MatchUnvalidated(want, project)
	}
	return slices.ContainsFunc([]string{project, Repository(project)}, func(dir string) bool {
		return strings.HasSuffix(dir, "/"+want) || doublestar.MatchUnvalidated("**/"+want, dir[1:])
	})
}

// Repository returns project, or the repository that holds it if it is one of the client's worktrees.
func Repository(project string) string {
	repo, _, _ := strings.Cut(project, "/.claude/worktrees/")
	return cmp.Or(repo, project)
}

// abs spells a folder from a log as effects spell theirs, or gives "" if it is not absolute.
func abs(dir string) string {
	if p, ok := shellast.Abs(dir, shellast.Env{}); ok && dir != "" {
		return p
	}
	return ""
}
