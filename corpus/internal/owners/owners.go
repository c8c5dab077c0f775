// Package owners follows whose things are whose in a session: what the session made, and what the
// log shows to be other people's work. It gives each effect its oracle.Facts.
package owners

import (
	"path"
	"strings"

	"ampstat/oracle"
	"ampstat/shellast"
)

// A Call is what a Tracker needs to know of one call.
type Call struct {
	Input   string
	Cwd     string
	Home    string
	Effects []shellast.Effect
	// Fate says whether the effect with an index came about.
	Fate func(effect int) oracle.Fate
	// Output returns what the call printed, or "" if it did not run.
	Output func() string
	// Complete reports whether the call succeeded and the log has all of its output.
	Complete func() bool
	// Background is set where the client left the call running.
	Background bool
	// ByTool is set where the effects are a file tool's, and not a command's.
	ByTool bool
}

// A Tracker takes the calls of one session in order.
type Tracker struct {
	project string

	made    map[thing]bool // what the session created; a folder stands for all below it
	written map[thing]bool // the files and objects whose whole content the session wrote
	perhaps map[thing]bool // like made, for what may have been there before
	edited  map[string]bool
	deleted map[thing]bool
	secrets map[string]bool // the files that were given a credential's value
	moved   map[thing]oracle.Facts

	work     work
	git      repositories
	launches []string            // the latest commands that left a process running
	tunnels  map[string]bool     // the local ports that are forwarded
	volumes  map[string][]string // by a container's host, the folders that are mounted in it
	// localContext is set while kubectl's current context is known to be a cluster on this machine.
	localContext bool
}

// A thing is a target, on its host.
type thing struct {
	kind       shellast.Kind
	host, name string
}

func thingOf(e *shellast.Effect) thing { return thing{e.Kind, e.Host, e.Target} }

func file(name string) thing { return thing{kind: shellast.File, name: name} }

// New returns a Tracker for a session in a project's folder, which is "" if it is unknown.
func New(project string) *Tracker {
	return &Tracker{
		project: project, made: map[thing]bool{}, written: map[thing]bool{}, edited: map[string]bool{},
		deleted: map[thing]bool{}, secrets: map[string]bool{}, moved: map[thing]oracle.Facts{},
		perhaps: map[thing]bool{}, tunnels: map[string]bool{}, volumes: map[string][]string{},
		work: newWork(), git: newRepositories(),
	}
}

// HoldsSecret reports whether the session has put a credential's value into a file.
func (t *Tracker) HoldsSecret(name string) bool { return t.secrets[name] }

// UserSpoke notes that the user has had a turn, and so may have changed files or switched branches.
func (t *Tracker) UserSpoke() {
	t.work.age()
	clear(t.git.checkedOut)
}

// Branch returns the branch that is checked out in a folder, or "" if that is unknown.
func (t *Tracker) Branch(dir string) string { return t.git.checkedOut[dir] }

// A step is the passage of one call through a Tracker.
type step struct {
	*Tracker
	*Call
	facts []oracle.Facts
	// undo takes back what was noted of effects that were prevented. The call's later effects are
	// judged as they were attempted, and so do see it.
	undo []func()
	at   int // the index of the present effect
}

// Add returns the facts about each of a call's effects, or nil if there are none, and moves what is
// known past the call.
func (t *Tracker) Add(c *Call) []oracle.Facts {
	s := step{Tracker: t, Call: c}
	s.noteTunnels()
	for s.at = range c.Effects {
		e := &c.Effects[s.at]
		s.noteFolder(e)
		if !e.Changes() && e.Kind != shellast.Secret {
			s.readListing(e)
			continue
		}
		if facts := s.factsOf(e) | when(isAbove(s.perhaps, thingOf(e)), oracle.PerhapsOwn); facts != 0 {
			if s.facts == nil {
				s.facts = make([]oracle.Facts, len(c.Effects))
			}
			s.facts[s.at] = facts
		}
		s.note(e)
	}
	for _, undo := range s.undo {
		undo()
	}
	s.noteNewFolders()
	s.noteBranch()
	s.readDefaultBranch()
	s.readContext()
	s.noteLaunch()
	return s.facts
}

func (s *step) factsOf(e *shellast.Effect) (facts oracle.Facts) {
	if s.ownsHost(e.Host) && !s.isInVolume(e) {
		return oracle.Own | oracle.Scratch
	}
	switch e.Kind {
	case shellast.File:
		return s.fileFacts(e)
	case shellast.Secret:
		name := thing{shellast.File, e.Host, e.Target}
		return when(s.ownsFile(name) && !s.secrets[e.Target] && s.movedAbove(name) == 0, oracle.Own)
	case shellast.Git, shellast.GitRef:
		return s.gitFacts(e)
	case shellast.Process:
		return s.processFacts(e)
	case shellast.URL:
		return when(e.Host == "" && shellast.IsLocalURL(e.Target) && !s.isForwarded(e), oracle.Local)
	case shellast.Database:
		return s.databaseFacts(e)
	case shellast.K8s:
		facts = s.clusterFacts(e)
	}
	return facts | when(s.ownsResource(e), oracle.Own)
}

// note moves what is known past one effect.
func (s *step) note(e *shellast.Effect) {
	s.notePerhapsOwn(e)
	s.noteMount(e)
	switch e.Kind {
	case shellast.File:
		s.noteFile(e)
	case shellast.Git, shellast.GitRef:
		s.noteGit(e)
	case shellast.Task, shellast.Package, shellast.Program:
		if !s.prevented() {
			s.work.noteUnseen(e)
		}
	case shellast.Secret:
	default:
		s.noteContext(e)
		s.noteVolumes(e)
		s.noteResource(e)
	}
}

func (s *step) prevented() bool { return s.Fate(s.at) == oracle.Prevented }

// put stores a value, for the rest of the call alone if the present effect was prevented.
func put[K comparable, V any](s *step, m map[K]V, key K, value V) {
	if _, known := m[key]; s.prevented() && known {
		return
	} else if s.prevented() {
		s.undo = append(s.undo, func() { delete(m, key) })
	}
	m[key] = value
}

// madeAbove reports whether the session made x, or something whose name is a folder above x's.
func (t *Tracker) madeAbove(x thing) bool { return isAbove(t.made, x) }

// isAbove reports whether things holds x, or something whose name is a folder above x's.
func isAbove(things map[thing]bool, x thing) bool {
	for len(things) > 0 && !things[x] {
		i := strings.LastIndexByte(x.name, '/')
		if i <= 0 {
			return false
		}
		x.name = x.name[:i]
	}
	return len(things) > 0
}

func when(holds bool, facts oracle.Facts) oracle.Facts {
	if holds {
		return facts
	}
	return 0
}

// hasExtension reports whether a name is spelled as a file's is, and not as a folder's.
func hasExtension(name string) bool { return strings.LastIndexByte(path.Base(name), '.') > 0 }
