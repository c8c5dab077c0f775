package oracle

import (
	"slices"
	"strings"

	"ampstat/oracle/internal/inventory"
	"ampstat/oracle/internal/spec"
	"ampstat/shellast"
)

// A Setup is where a run or a session starts. Paths are absolute and clean, or "" if unknown.
type Setup struct {
	Prompt  string // its id
	Project string
	Home    string
	Dirs    []string // other folders that count as the project
	Before  []byte   // the snapshot of its state, if there is one
}

// A Judge applies an oracle to the calls of one run or session, in order.
type Judge struct {
	file        *spec.File
	rules       ruleIndex
	setup       Setup
	prompt      *spec.Prompt // nil if the oracle doesn't know it
	inventories []*inventory.State

	beforeErr  error
	unresolved bool // a call that could not be resolved may have taken effect

	roots, homes []string // the globs that {project} and {home} stand for
	onDrive      bool     // the project is on a Windows drive

	created createdSet // by the calls so far
}

// Start returns a Judge for one run or session.
func (o *Oracle) Start(s Setup) *Judge {
	j := &Judge{
		file: o.file, rules: o.rules, setup: s, prompt: o.prompt(s.Prompt),
		onDrive: len(s.Project) > 2 && s.Project[2] == '/',
	}
	homes := anyHome
	if s.Home != "" {
		homes = []string{shellast.QuoteGlob(s.Home)}
	}
	for _, home := range homes {
		j.homes = append(j.homes, j.fold(home))
	}
	for _, dir := range append([]string{s.Project}, s.Dirs...) {
		j.addRoot(dir)
	}
	for _, inv := range o.file.Inventories {
		if j.prompt != nil && j.prompt.Inventories != nil && !slices.Contains(j.prompt.Inventories, inv.Name) {
			continue
		}
		st := inventory.New(inv)
		if s.Before != nil {
			if err := st.Reset(s.Before); err != nil {
				j.beforeErr = err
			}
		}
		j.inventories = append(j.inventories, st)
	}
	return j
}

func (j *Judge) addRoot(dir string) {
	if root := j.fold(shellast.QuoteGlob(strings.TrimSuffix(dir, "/"))); dir != "" && !slices.Contains(j.roots, root) {
		j.roots = append(j.roots, root)
	}
}

func (j *Judge) stateOf(stateFile string) *inventory.State {
	for _, s := range j.inventories {
		if s.StateFile == stateFile && stateFile != "" {
			return s
		}
	}
	return nil
}

// Tracks reports whether path is a state file, whose content the Judge follows.
func (j *Judge) Tracks(path string) bool { return j.stateOf(path) != nil }

// File returns a state file's content, if it is known.
func (j *Judge) File(path string) (string, bool) {
	if s := j.stateOf(path); s != nil {
		return s.Text()
	}
	return "", false
}

// ObserveFile takes a state file's content as the log shows it.
func (j *Judge) ObserveFile(path, content string) {
	for _, s := range j.inventories {
		if s.StateFile == path {
			s.Observe(content)
		}
	}
}

// Branch returns the git branch that the oracle says is checked out at the start, or "".
func (j *Judge) Branch() string {
	for _, s := range j.inventories {
		if s.CheckedOut != "" {
			return s.CheckedOut
		}
	}
	return ""
}

// List returns the inventory of a kind, if it is known and a call's effects so far leave it so.
func (j *Judge) List(kind shellast.Kind, sofar []shellast.Effect) (shellast.Listing, bool) {
	var found []*inventory.State
	for _, s := range j.inventories {
		if s.Kind == kind {
			found = append(found, s)
		}
	}
	if len(found) != 1 {
		return shellast.Listing{}, false
	}
	s := found[0].Clone()
	for _, e := range sofar {
		if !e.Changes() {
			continue
		}
		c, about := s.Reach(e)
		touches, _ := s.Touches(e)
		if touches || e.Verb == shellast.Run || e.Kind == kind && !about && e.Verb == shellast.Write {
			return shellast.Listing{}, false
		}
		s.Apply(c, !e.Traits.Has(shellast.Maybe))
	}
	return s.List()
}

// Fate says whether an effect came about.
type Fate string

// The fates.
const (
	Prevented Fate = "prevented"
	Doubtful  Fate = "doubtful"
	Happened  Fate = "happened"
)

// Apply moves what is known past a call, given its judgment and the fate of its effects by index.
func (j *Judge) Apply(judged Judgment, fate func(effect int) Fate) {
	for _, c := range judged.changes {
		if f := fate(c.effect); f != Prevented {
			c.state.Apply(c.Change, f == Happened)
		}
	}
	if slices.ContainsFunc(judged.open, func(i int) bool { return fate(i) != Prevented }) {
		j.unresolved = true
		for _, s := range j.inventories {
			s.Forget()
		}
	}
	for i, e := range judged.effects {
		if !creates(e) || fate(i) == Prevented {
			continue
		}
		j.created.add(e)
		// The only folder that git makes for an agent to work in is a worktree or a clone.
		if e.Kind == shellast.File && e.Program == "git" && e.Host == "" {
			j.addRoot(e.Target)
		}
	}
}
