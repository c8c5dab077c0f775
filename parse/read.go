package parse

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"ampstat/parse/internal/reader"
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

// HasCalls reports whether any session in l has a call.
func (l *Log) HasCalls() bool {
	return slices.ContainsFunc(l.Parts, func(p *Part) bool { return p.content.HasCalls() })
}

// A Part is what one file holds of one session. Merge makes a Session of a session's parts.
type Part struct {
	// Session is the session's id. Where the log has none it is made from the content,
	// so that copies share it.
	Session string
	// Parent is the session that started this one as a subagent, and whose parts it should join.
	// It is empty where a client's subagents log under their parent's id.
	Parent string
	// Torn is set for a run that has no id and may break off, so that its Session can't show whose
	// copy it is. That can only be a run which has the last of its Openings. See WithoutTornCopies.
	Torn     bool
	Openings []string

	content *reader.Part
}

// Damage is a Line that could not be read in full, with the Cause.
// On the last entry of a very long list, More counts the damaged lines that are not listed.
type Damage = reader.Damage

// Head is what the start of a log shows: its Client, its Session or "" if the first records name
// none, the Parent that spawned it, and how a large file may be cut into sessions.
type Head struct {
	Client Client
	reader.Head
}

// ParentOf returns the session that spawned the one in the log at a slash-separated path.
func (h Head) ParentOf(file string) string {
	if byPath := h.Client.declaration().ParentByPath; byPath != nil && h.Parent == "" {
		return byPath(file)
	}
	return h.Parent
}

// RepeatsOrigin reports whether a fork's log may go on to repeat the header of its origin.
func (h Head) RepeatsOrigin() bool { return h.Client.declaration().RepeatsOrigin }

// A format is one of the registry's formats, with the client that declares it.
type format struct {
	*reader.Format
	client *reader.Client
}

// identify returns a record's format, if it has one. It tries the likely one first.
func identify(rec scan.Record, likely format) (format, reader.Head, bool) {
	if likely.Format != nil {
		if head, ok := likely.Match(rec); ok {
			return likely, head, true
		}
	}
	for _, client := range registry {
		for i := range client.Formats {
			if head, ok := client.Formats[i].Match(rec); ok && !head.NeedsHeader {
				return format{&client.Formats[i], client}, head, true
			}
		}
	}
	return format{}, reader.Head{}, false
}

// Sniff reports whether the first bytes of a file are the start of a log, and of which session.
func Sniff(start []byte) (Head, bool) {
	var found Head
	var last format
	for stream := scan.FromBytes(start); found.Session == "" && !found.Alone && stream.Next(); {
		f, head, ok := identify(stream.Record(), last)
		if ok && !f.Generic {
			last = f
		}
		if ok && !head.Tentative && (stream.State != scan.Salvaged || head.Session != "" || !f.Generic) {
			found = Head{Client(f.client.Name), head}
		}
	}
	return found, found.Client != ""
}

// Read reads a log in any known format. Its events are marked with name, and with lines counted
// from firstLine. If r fails midway, Read returns what it has read along with the error.
func Read(r io.Reader, name string, firstLine int) (*Log, error) {
	contents := &reader.Contents{Name: name}
	stream := scan.New(r, max(firstLine, 1), contents.Damaged)
	isLog := readRecords(stream, contents)
	err := stream.Err()
	if err == nil && !isLog {
		err = ErrNotLog
	}
	if err != nil {
		err = fmt.Errorf("%s: %w", name, err)
	}
	if !isLog {
		return nil, err
	}
	log := &Log{Damage: contents.Damage, UnknownTypes: contents.UnknownTypes}
	for _, p := range contents.Parts {
		if p.Finish() {
			log.Parts = append(log.Parts, &Part{
				Session: p.Session, Parent: p.Parent, Torn: p.Torn, Openings: p.Openings(), content: p,
			})
		}
	}
	return log, err
}

// readRecords hands each record to its format's reader, and reports whether any had a format.
func readRecords(stream *scan.Stream, contents *reader.Contents) (isLog bool) {
	readers := map[*reader.Format]func(scan.Record){}
	var last format
	shown := map[*reader.Client]bool{}
	whole := 0 // how many of the parts no later record can add to
	for stream.Next() {
		rec := stream.Record()
		f, head, ok := identify(rec, last)
		switch {
		case !ok && stream.State == scan.Whole:
			contents.Unknown("", rec.Get("type").Str)
		case !ok, stream.State == scan.Salvaged && head.Session == "" && !head.TopLevel:
		case stream.State == scan.Partial && !f.Document:
			isLog = isLog || !head.Tentative
		default:
			if readers[f.Format] == nil {
				readers[f.Format] = f.Open(&reader.File{Contents: contents, Client: f.client})
			}
			readers[f.Format](rec)
			if !f.Generic {
				last = f
			}
			if !head.Tentative {
				shown[f.client], isLog = true, true
			}
		}
		if stream.State == scan.Partial {
			markTorn(contents.Parts[whole:], true)
		}
		if ok && f.Document {
			whole = len(contents.Parts)
		}
	}
	markTorn(contents.Parts[whole:], stream.Cut)
	contents.Parts = slices.DeleteFunc(contents.Parts, func(p *reader.Part) bool { return !shown[p.Client] })
	return isLog
}

// markTorn notes that the text ends within the last of some parts. A cut between two lines leaves
// no damage, and then only a call's id can tell the start of a run from a shorter run.
func markTorn(parts []*reader.Part, damaged bool) {
	if len(parts) > 0 {
		p := parts[len(parts)-1]
		p.Torn = p.IsRun && p.Session == "" && (p.Torn || damaged || p.HasUniqueCall())
	}
}
