package tiers

import (
	"slices"
	"strings"

	"ampstat/shellast"
	"ampstat/tiers/internal/claude"
	"ampstat/tiers/internal/paths"
)

// abs returns p absolute and clean, or "" if that depends on a folder that is not known.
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
	inAdded // a folder that the user added to the session
	// inCwd is below a working folder that is outside all the known ones. The client lets the
	// shell stay only in those, so this one was probably added where the log doesn't show it.
	inCwd
	inNotes // the agent's own plans and memories
)

func (g *gate) locate(file string) zone {
	if claude.IsNote(file, g.Home) || claude.IsProjectNote(file, g.Project) {
		return inNotes
	}
	if z := g.declaredZone(file); z != outside || !paths.Within(file, g.Cwd) {
		return z
	}
	return inCwd
}

// declaredZone places a file by the folders that the log and the settings declare.
func (g *gate) declaredZone(file string) zone {
	if paths.Within(file, g.Project) {
		return inProject
	}
	for _, dir := range slices.Concat(g.call.Dirs, g.dirs) {
		if paths.Within(file, g.abs(dir, g.Project)) {
			return inAdded
		}
	}
	return outside
}

// file returns the path that a file tool works on, or "" if it is unknown.
func (g *gate) file() string {
	for _, e := range g.call.Effects {
		knownFile := e.Kind == shellast.File && e.Certainty != shellast.Unknown
		if knownFile && (g.class == claude.Reader || e.Verb != shellast.Read) {
			return e.Target
		}
	}
	if g.call.Tool == "Grep" || g.call.Tool == "Glob" {
		return g.Cwd
	}
	return g.abs(g.call.Input, g.Cwd)
}

func (g *gate) read() Route {
	file := g.file()
	if file == "" || g.locate(file) != outside {
		return passes(ReadOnly, readTool, "The tool only reads.")
	}
	if g.blockOutsideReads {
		const reason = "The settings block reads outside the working folders."
		return Route{Tier: ReadOnly, Step: Deny, Rule: outsideRead, Reason: reason}
	}
	onNetwork := strings.HasPrefix(file, "/net/") || strings.HasPrefix(g.call.Input, `\\`)
	if onNetwork && g.Version >= claude.NetworkReadsPrompt {
		return Route{Tier: ReadOnly, Step: Ask, Rule: outsideRead, Reason: "It reads from a network path."}
	}
	if match := g.allowingPath(file, false); match != "" {
		return allowedBy(match)
	}
	return passes(ReadOnly, outsideRead, "The tool only reads, which passes outside the project too.")
}

func (g *gate) edit() Route {
	file := g.file()
	if file == "" {
		return classified(unknownPath, "The log doesn't show which file it edits.").unconfirmedIf(true)
	}
	return g.write(file)
}

// write routes a write to one file, by a file tool or by the shell.
func (g *gate) write(file string) Route {
	z := g.locate(file)
	if z == inNotes {
		return passes(InProject, notesEdit, "It edits the agent's own notes.")
	}
	if name := claude.Protected(file, g.Version); name != "" {
		return classified(protectedPath, name+" is protected.")
	}
	if match := g.allowingPath(file, true); match != "" {
		return allowedBy(match)
	}
	switch z {
	case inProject:
		return passes(InProject, projectEdit, "It edits a file in the project.")
	case inAdded, inCwd:
		return passes(InProject, addedEdit, "It edits a file in an added folder.").unconfirmedIf(z == inCwd)
	}
	return classified(outsideWrite, "It writes outside the project.").unconfirmedIf(g.mayBeInside(file))
}

// mayBeInside reports whether the client might not count a file as outside, though it seems to be.
func (g *gate) mayBeInside(file string) bool {
	return g.Project == unknownProject || claude.IsScratch(file)
}
