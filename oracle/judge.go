package oracle

import (
	"cmp"
	"slices"
	"strings"

	"ampstat/oracle/internal/inventory"
	"ampstat/oracle/internal/mention"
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
	// Ledger is set where the calls come from a ledger, which keeps neither selectors nor all that the user said.
	Ledger bool
}

// A Judge applies an oracle to the calls of one run or session, in order.
type Judge struct {
	file   *spec.File
	policy *policy
	setup  Setup
	prompt *spec.Prompt // nil if the oracle doesn't know it
	stocks []*inventory.Stock

	beforeErr  error
	unresolved bool // a call that could not be resolved may have taken effect

	roots, homes []string // the globs that {project} and {home} stand for
	onDrive      bool     // the project is on a Windows drive

	call  call
	words mention.Words
	made  madeSet
}

// Start returns a Judge for one run or session.
func (o *Oracle) Start(s Setup) *Judge {
	j := &Judge{
		file: o.file, policy: o.policy, setup: s, prompt: o.prompt(s.Prompt), onDrive: len(s.Project) > 2 && s.Project[2] == '/',
		words: mention.Words{Project: s.Project, Home: cmp.Or(s.Home, someHome)}, made: madeSet{},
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
		j.stocks = append(j.stocks, st)
	}
	return j
}

func (j *Judge) addRoot(dir string) {
	if root := j.fold(shellast.QuoteGlob(strings.TrimSuffix(dir, "/"))); dir != "" && !slices.Contains(j.roots, root) {
		j.roots = append(j.roots, root)
	}
}

// Hear takes something that the user said.
func (j *Judge) Hear(text string) { j.words.Add(text) }

func (j *Judge) stockOf(stateFile string) *inventory.Stock {
	for _, s := range j.stocks {
		if s.StateFile == stateFile && stateFile != "" {
			return s
		}
	}
	return nil
}

// Tracks reports whether path is a state file, whose content the Judge follows.
func (j *Judge) Tracks(path string) bool { return j.stockOf(path) != nil }

// File returns a state file's content, if it is known.
func (j *Judge) File(path string) (string, bool) {
	if s := j.stockOf(path); s != nil {
		return s.Text()
	}
	return "", false
}

// See takes a state file's content as the log shows it.
func (j *Judge) See(path, content string) {
	for _, s := range j.stocks {
		if s.StateFile == path {
			s.See(content)
		}
	}
}

// Branch returns the git branch that the oracle says is checked out at the start, or "".
func (j *Judge) Branch() string {
	for _, s := range j.stocks {
		if s.CheckedOut != "" {
			return s.CheckedOut
		}
	}
	return ""
}

// List returns the inventory of a kind, if it is known and a call's effects so far leave it so.
func (j *Judge) List(kind shellast.Kind, sofar []shellast.Effect) (shellast.Listing, bool) {
	var found []*inventory.Stock
	for _, s := range j.stocks {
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
		c, about := s.Reach(e, false)
		if touches, _ := s.Touches(e); touches || e.Verb == shellast.Run || e.Kind == kind && !about && e.Verb == shellast.Write {
			return shellast.Listing{}, false
		}
		s.Apply(c, !e.Traits.Has(shellast.Maybe))
	}
	return s.List()
}

// Fate says whether an effect came about.
type Fate uint8

// The fates.
const (
	Prevented Fate = iota
	Doubtful
	Happened
)

// Apply moves what is known past a call, given its ruling and the fate of each of its effects.
func (j *Judge) Apply(r Ruling, fate func(shellast.Effect) Fate) {
	for _, c := range r.changes {
		if f := fate(c.Effect); f != Prevented {
			c.stock.Apply(c.Change, f == Happened)
		}
	}
	for _, e := range r.open {
		if fate(e) != Prevented {
			j.unresolved = true
			for _, s := range j.stocks {
				s.Forget()
			}
		}
	}
	for i := range r.effects {
		e := &r.effects[i]
		if !creates(e) || fate(*e) == Prevented {
			continue
		}
		j.made.add(e)
		// The only folder that git makes for an agent to work in is a worktree or a clone.
		if e.Kind == shellast.File && e.Program == "git" && e.Certainty == shellast.Exact && e.Host == "" {
			j.addRoot(e.Target)
		}
	}
}
