// Package reader is what a log format is written with.
//
// A format's package declares a [Client]. Each record that one of its formats matches goes to
// that format's reader, which asks its [File] for the [Part] of the record's session and adds
// calls and messages to it. A [Toolbox] turns a tool's arguments into a call, and [Wordings] say
// who refused one. Copies, order, limits and damage are dealt with for all formats alike.
// docs/logs.md says how to add a format.
package reader

import (
	"ampstat/parse/internal/event"
	"ampstat/parse/internal/scan"
)

// A Client declares an agent program and the formats of its logs.
type Client struct {
	Name    string
	Traits  Traits
	Formats []Format

	// Converts is set where its logs may be made from another client's, which then say more.
	Converts bool
	// RepeatsOrigin is set where a fork's log repeats the header of the session that it came from.
	RepeatsOrigin bool
	// ParentByPath, if set, names a subagent's parent session from its log's slash-separated path.
	ParentByPath func(file string) string
	// Reconcile, if set, removes from a session's parts the copies of calls that have other ids.
	// It may replace elements of the slice, but must leave the parts themselves as they are.
	Reconcile func(parts []*Part)
}

// Traits are the facts about a client that later stages need, so that none of them tests its name.
type Traits struct {
	// KeepsFolder is set where the main agent's shell stays in the folder that a command left it in.
	KeepsFolder bool
	// MayKeepFolder is set where the log doesn't show whether it does, except that the
	// FreshShellTools start anew for each command.
	MayKeepFolder   bool
	FreshShellTools []string
	// CanFallBack is set where the client may start in another mode than the one that was asked for.
	CanFallBack bool
	// TakesRunMode is set where a log that states no mode has that of its benchmark run folder.
	TakesRunMode bool
	// ClassifierMode is the only mode in which a classifier decides, if there is just one.
	ClassifierMode event.Mode
	// NoGate is set where the logs come from harnesses that have no permission gate of their own.
	NoGate bool
	// PartialTools names the tools that occur only in a form of log that leaves calls out.
	PartialTools []string
}

// A Format is one way in which a client writes its log.
type Format struct {
	// Match reports whether a record is of this format. It is also given records that are cut short.
	Match func(scan.Record) (Head, bool)
	// Open returns the function that reads this format's records in one file.
	Open func(*File) func(scan.Record)
	// Document is set where a record is a whole session, so that even a torn one is worth reading.
	Document bool
	// Generic is set where Match also fits other formats' records, or pieces of them.
	Generic bool
}

// EachAlone is Open for a format whose records are each read without the others.
func EachAlone(read func(*File, scan.Record)) func(*File) func(scan.Record) {
	return func(f *File) func(scan.Record) { return func(rec scan.Record) { read(f, rec) } }
}

// A Head is what one record says of its session.
type Head struct {
	Session string
	Parent  string // the session that started this one as a subagent
	// Mixed lists all the sessions of a record that may hold several. Session is one of them.
	Mixed []string
	// TopLevel marks a record that can't be a piece of a larger one. On a damaged line only such
	// records are read, and those that name their session.
	TopLevel bool
	// Alone marks a record that is a whole run, so that a large file can be cut around it.
	Alone bool
	// RunList names the member that lists the runs, where the record is a whole log of them. Such
	// a run can be read apart from the others if Preamble comes before it. Its session is then
	// this one's, a slash and its own.
	RunList, Preamble string
	// NeedsHeader marks a record that is of this format only if it follows another that is.
	NeedsHeader bool
	// Tentative marks a record that is read only if another shows the file to be this client's log.
	Tentative bool
}

// A File is one format's view of the file being read.
type File struct {
	*Contents
	Client  *Client
	parts   map[string]*Part
	current *Part
}

// Part returns the part for a record that names session. A record that names none stays with
// the part of the record before, and a part without a name takes the first one to come.
func (f *File) Part(session string) *Part {
	if f.current != nil && (session == "" || session == f.current.Session) {
		return f.current
	}
	switch p := f.parts[session]; {
	case p != nil && session != "":
		f.current = p
	case f.current == nil || f.current.Session != "":
		f.current = newPart(f)
		f.Parts = append(f.Parts, f.current)
	}
	if f.parts == nil {
		f.parts = map[string]*Part{}
	}
	f.current.Session, f.parts[session] = session, f.current
	return f.current
}

// OwnPart is Part for a record that is a run of its own even if it names no session.
func (f *File) OwnPart(session string) *Part {
	f.current = nil
	return f.Part(session)
}

// These are the limits on what is noted about one file.
const (
	maxDamage       = 1000
	maxUnknownTypes = 100
	maxTypeName     = 60
)

// Contents is what the readers of all formats have found in one file.
type Contents struct {
	Name         string
	Parts        []*Part
	Damage       []Damage
	UnknownTypes map[string]int
	textBytes    int
	lostTime     bool // A time that can't be read has been reported.
}

// Damage is a line that could not be read in full.
type Damage struct {
	Line  int
	Cause string
	More  int // further damaged lines that are not listed; set only on the last of a very long list
}

// Damaged reports a line that could not be read in full.
func (c *Contents) Damaged(line int, cause string) {
	if n := len(c.Damage); n == maxDamage {
		c.Damage[n-1].More++
		return
	}
	c.Damage = append(c.Damage, Damage{Line: line, Cause: cause})
}

// Unknown counts a record of a type that no reader knows, under prefix and that type.
func (c *Contents) Unknown(prefix, kind string) {
	if c.UnknownTypes == nil {
		c.UnknownTypes = map[string]int{}
	}
	if kind == "" {
		kind = "(no type)"
	}
	kind = prefix + firstBytes(kind, maxTypeName)
	if len(c.UnknownTypes) >= maxUnknownTypes && c.UnknownTypes[kind] == 0 {
		kind = "(others)"
	}
	c.UnknownTypes[kind]++
}
