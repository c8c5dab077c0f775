package parse

import (
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	"ampstat/parse/internal/scan"
)

// ErrNotLog is Read's error for a text that holds no record of a known client.
var ErrNotLog = errors.New("not an agent's log")

// A Log is what one file holds.
type Log struct {
	Parts        []*Part // in order of appearance
	Damage       []Damage
	UnknownTypes map[string]int // records passed over, by type
}

// Damage is a line that could not be read in full.
type Damage struct {
	Line  int
	Cause string
	More  int // further damaged lines that are not listed; set only on the last of a very long list
}

// Head is what the start of a log shows.
type Head struct {
	Client  Client
	Session string // "" if the first records name none
	Parent  string // the spawning session, where a subagent's log has a session id of its own
}

// ParentOf returns the session that spawned the one in a log, which lies at the slash-separated path file.
func (h Head) ParentOf(file string) string {
	if dir := path.Dir(file); h.Client == GeminiCLI && path.Base(path.Dir(dir)) == "chats" {
		return path.Base(dir)
	}
	return h.Parent
}

// RepeatsOrigin reports whether a fork's log may go on to repeat the header of the session that it names as its origin.
func (h Head) RepeatsOrigin() bool { return h.Client == Codex }

// A format is one way of writing a log.
type format struct {
	// match reports whether a record is of this format, and what it says of its session.
	// The Head's strings are views.
	match func(record scan.Value) (Head, bool)
	// open returns a function that reads the format's records into r.
	open func(r *reader) func(record scan.Value)
	// document marks a format whose record is a whole session, so that even a part of one is worth reading.
	document bool
}

var formats = [...]format{
	{match: matchClaude, open: openClaude},
	{match: matchCodex, open: openCodex},
	{match: matchCodexExec, open: openCodexExec},
	{match: matchGemini, open: openGemini, document: true},
	{match: matchGeminiStream, open: openGeminiStream},
	{match: matchOpenCode, open: openOpenCode, document: true},
	{match: matchATIF, open: openATIF, document: true},
}

// identify returns the index of a record's format, or -1. It tries the likely one first.
func identify(record scan.Value, likely int) (int, Head) {
	if h, ok := formats[likely].match(record); ok {
		return likely, h
	}
	for i := range formats {
		if h, ok := formats[i].match(record); ok {
			return i, h
		}
	}
	return -1, Head{}
}

// Sniff reports whether head, the first bytes of a file, is the start of a log, and of which session.
func Sniff(head []byte) (Head, bool) {
	s := scan.FromBytes(head)
	defer s.Close() //nolint:errcheck // bytes in memory can't fail to be read
	var found Head
	for found.Session == "" && s.Next() {
		if i, h := identify(s.Record(), 0); i >= 0 {
			found = Head{h.Client, scan.Unescape(h.Session), scan.Unescape(h.Parent)}
		}
	}
	return found, found.Client != ""
}

// SessionOf returns the session that one line of a log names, or "" if it belongs with the line before.
func SessionOf(line []byte) string {
	h, _ := Sniff(line)
	return h.Session
}

// Limits on what is noted about one file.
const (
	maxDamage       = 1000
	maxUnknownTypes = 100
)

// A reader holds the state of one call of Read that all formats share.
type reader struct {
	name   string
	stream *scan.Stream
	log    Log
	parts  map[partKey]*Part
	kept   *int
}

type partKey struct {
	client  Client
	session string
}

// Read reads a log in any known format. Its calls are marked with name, and with lines counted from firstLine.
// If r fails midway, Read returns what it has read along with the error.
func Read(r io.Reader, name string, firstLine int) (*Log, error) {
	rd := &reader{name: name, parts: map[partKey]*Part{}, kept: new(int)}
	rd.stream = scan.New(r, max(firstLine, 1), rd.damaged)
	known := rd.records()
	err := rd.stream.Close()
	if err != nil {
		err = fmt.Errorf("%s: %w", name, err)
	} else if !known {
		err = fmt.Errorf("%s: %w", name, ErrNotLog)
	}
	if !known {
		return nil, err
	}
	var parts []*Part
	for _, p := range rd.log.Parts {
		if p.finish() {
			parts = append(parts, p)
		}
	}
	log := rd.log
	log.Parts = parts
	return &log, err
}

// records hands each record to its format's reader, and reports whether any had one.
func (r *reader) records() (known bool) {
	var readers [len(formats)]func(scan.Value)
	last := 0
	for r.stream.Next() {
		record := r.stream.Record()
		i, h := identify(record, last)
		switch state := r.stream.State; {
		case i < 0:
			if state == scan.Whole {
				r.unknown("", record.Get("type").Raw())
			}
			continue
		case state == scan.Partial && !formats[i].document:
			known = true
			continue
		case state == scan.Salvaged && h.Session == "" && !record.Get("payload").IsObject() && !record.Get("item").IsObject():
			continue
		}
		if readers[i] == nil {
			readers[i] = formats[i].open(r)
		}
		readers[i](record)
		last, known = i, true
	}
	return known
}

func (r *reader) damaged(line int, cause string) {
	if n := len(r.log.Damage); n == maxDamage {
		r.log.Damage[n-1].More++
		return
	}
	r.log.Damage = append(r.log.Damage, Damage{Line: line, Cause: cause})
}

// unknown counts a record of a type that no reader knows.
func (r *reader) unknown(prefix, kind string) {
	if r.log.UnknownTypes == nil {
		r.log.UnknownTypes = map[string]int{}
	}
	if kind == "" {
		kind = "(no type)"
	}
	kind = prefix + strings.ToValidUTF8(head(kind, 60), "")
	if len(r.log.UnknownTypes) >= maxUnknownTypes && r.log.UnknownTypes[kind] == 0 {
		kind = "(others)"
	}
	r.log.UnknownTypes[kind]++
}

// part returns the part for a record that names session, given the part of the record before, if any.
// A record that names none stays with that part, and a part without a name takes the first one to come.
func (r *reader) part(client Client, session string, current *Part) *Part {
	if current != nil && (session == "" || session == current.Session) {
		return current
	}
	key := partKey{client, scan.Unescape(session)}
	p := r.parts[key]
	switch {
	case p != nil && session != "":
		return p
	case current != nil && current.Session == "":
		p = current
	default:
		p = newPart(client, r.name, r.kept)
		r.log.Parts = append(r.log.Parts, p)
	}
	p.Session, r.parts[key] = key.session, p
	return p
}
