package tiers

import (
	"cmp"
	"path"
	"strings"
	"sync"

	"ampstat/shellast"
	"ampstat/tiers/internal/client"
	"ampstat/tiers/internal/command"
	"ampstat/tiers/internal/rule"
)

// A gate routes one call.
type gate struct {
	*Settings
	rule.Place
	call  Call
	class client.Class
	auto  bool

	// Of a Bash command:
	script command.Script
	parts  []part
}

// someProject stands for a project that the log doesn't name, so that relative paths still lie in it.
const someProject = "/?/?/project"

var noSettings Settings

// gates holds those that are done with, whose lists the next call fills again.
var gates = sync.Pool{New: func() any { return new(gate) }}

func (s *Settings) gate(c *Call, auto bool) *gate {
	g := gates.Get().(*gate)
	g.script.Reset()
	*g = gate{Settings: cmp.Or(s, &noSettings), call: *c, class: client.ClassOf(c.Tool), auto: auto, script: g.script, parts: g.parts[:0]}
	g.Project = cmp.Or(c.Project, c.Cwd, someProject)
	g.Cwd, g.Home, g.Version = cmp.Or(c.Cwd, g.Project), c.Home, client.ParseVersion(c.Version)
	if g.class == client.Bash && c.Syntax != nil {
		g.scan()
	}
	return g
}

// abs returns p absolute and clean, or "".
func (g *gate) abs(p, cwd string) string {
	if abs, ok := shellast.Abs(p, shellast.Env{Cwd: cwd, Home: g.Home}); ok {
		return abs
	}
	return ""
}

// A zone is where a path lies.
type zone uint8

const (
	outside zone = iota
	inProject
	inAdded
	// inCwd is below a working folder that is outside all the known ones. The client lets the
	// shell stay only in those, so this one was probably added where the log doesn't show it.
	inCwd
	inNotes
)

func (g *gate) locate(file string) zone {
	if client.IsNote(file, g.Home) {
		return inNotes
	}
	if z := g.known(file); z != outside || !client.Within(file, g.Cwd) {
		return z
	}
	return inCwd
}

func (g *gate) known(file string) zone {
	if client.Within(file, g.Project) {
		return inProject
	}
	for _, dirs := range [...][]string{g.call.Dirs, g.dirs} {
		for _, dir := range dirs {
			if client.Within(file, g.abs(dir, g.Project)) {
				return inAdded
			}
		}
	}
	return outside
}

// write routes a write to one file, by a file tool or by the shell.
func (g *gate) write(file string) Route {
	z := g.locate(file)
	if z == inNotes {
		return passes(InProject, notesEdit, "It edits the agent's own notes.")
	}
	if name := client.Protected(file, g.Version); name != "" {
		return classified(protectedPath, name+" is protected.")
	}
	if m := g.allowingPath(file, true); m != "" {
		return allowedBy(m)
	}
	switch z {
	case inProject:
		return passes(InProject, projectEdit, "It edits a file in the project.")
	case inAdded, inCwd:
		return passes(InProject, addedEdit, "It edits a file in an added folder.").unconfirmedIf(z == inCwd)
	}
	return classified(outsideWrite, "It writes outside the project.").unconfirmedIf(g.Project == someProject || client.IsScratch(file))
}

// critical reports whether removing the path would take a whole system, home or working folder with it.
func (g *gate) critical(file string, glob bool) bool {
	if dir, ok := strings.CutSuffix(file, "/*"); ok && glob {
		return dir == "" || dir == g.Home || g.known(dir) == inAdded && g.known(path.Dir(dir)) == outside
	}
	parent := path.Dir(file)
	return parent == "/" || len(parent) == 2 && client.OnDrive(parent) && client.OnDrive(g.Project) ||
		client.Within(g.Home, file) || client.Within(g.Project, file) || client.Within(g.Cwd, file)
}

// allowing returns the first allow rule in force that matches, or "".
func (g *gate) allowing(matches func(*rule.Rule) bool) string {
	for i := range g.allow {
		r := &g.allow[i]
		if matches(r) && (!g.auto || !g.dropped(r)) {
			return r.Text
		}
	}
	return ""
}

func (g *gate) dropped(r *rule.Rule) bool {
	return g.classifyAllShell && (r.Tool == "Bash" || r.Tool == "PowerShell") || r.DroppedInAuto(g.Version)
}

func (g *gate) allowingPath(file string, write bool) string {
	return g.allowing(func(r *rule.Rule) bool {
		return r.MatchPath(file, write, g.Place) || g.class != client.Bash && r.MatchCall(g.call.Tool, g.call.Input, g.call.Args)
	})
}
