package reader

import (
	"cmp"
	"fmt"
	"hash/crc64"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"ampstat/parse/internal/event"
	"ampstat/parse/internal/scan"
)

// A Part is what one file holds of one session.
type Part struct {
	// A reader sets those of these fields that its log records.
	Parent     string // the session that started this one as a subagent
	ForkedFrom string
	Stream     bool // It is a client's standard output, which records less than its own files do.
	Telemetry  bool // It is made of events that may come in any order. AdvanceTelemetry sets this.
	SideOnly   bool // It has no record of the main conversation, only subagents' records.
	Project    string
	Home       string
	Review     ServerReview
	IsRun      bool // It is one run of a corpus. File.NewRun sets this.
	Failure    event.Failure

	// The methods keep these fields, for merging. Times in int64 are Unix nanoseconds.
	Session   string
	Client    *Client
	File      string
	Dirs      []string
	Labels    map[string]string
	Start     time.Time // of the first record that was not inherited
	First     int64     // the first time seen
	Steps     []Step
	Modes     []ModeChange
	Torn      bool                // It is a run that names no session, and whose text may break off.
	Outcomes  map[string]*Outcome // by Entry.Key
	Subagents map[string]*Subagent

	exitCodes map[string]*ExitCodes // by tool
	contents  *Contents
	line      int               // of the current record
	now       time.Time         // of the current record
	clock     int64             // the latest time seen
	calls     map[string]*Entry // the latest call with each id
	undated   []int             // the messages since the last call that have neither id nor time
	digest    uint64            // of what tells one run from another
}

// ServerReview is what a part shows about review on the server. A greater value overrules a lesser.
type ServerReview uint8

// These are the signs of review on the server.
const (
	ReviewLikely ServerReview = iota + 1 // A stream or telemetry suggests it, and can show no more.
	ReviewDenied                         // The client said that the server does not check the session.
	ReviewShown                          // A result carries the context that was sent to the server.
)

// A Step is a call or a message in a part. Copies of one have the same key.
type Step struct {
	Key     string
	At      int64 // the part's clock, which unlike a log's timestamps never goes back
	Call    *Entry
	Message *event.Message
}

// An Entry is a call before it is joined to its outcome.
type Entry struct {
	event.Call
	Key   string
	Role  Role
	Step  int    // its place among the part's steps
	Brief string // what a subagent that the call starts is told to do
}

// A ModeChange gives the mode in force from a time on.
type ModeChange struct {
	At   int64
	Mode event.Mode
}

// A Subagent is what a part shows of one subagent.
type Subagent struct {
	StartedBy string // the id of the call that started it
	Brief     string
	Replied   bool // The part has its replies, so would have its calls.
}

func newPart(f *File) *Part {
	return &Part{
		Client: f.Client, File: f.Name, contents: f.Contents, exitCodes: map[string]*ExitCodes{},
		calls: map[string]*Entry{}, Outcomes: map[string]*Outcome{}, Subagents: map[string]*Subagent{},
	}
}

// Advance moves to a record, whose line and time the calls and messages added next will have.
// It returns that time. An inherited record is one that a fork copied from another session.
func (p *Part) Advance(rec scan.Record, stamp gjson.Result, inherited bool) time.Time {
	var readable bool
	p.line = rec.Line()
	if p.now, readable = readTime(stamp); !readable && !p.contents.lostTime {
		p.contents.lostTime = true // The first stands for all, or they would crowd out other damage.
		p.contents.Damaged(p.line, fmt.Sprintf(
			"the time %.40q is in neither ISO 8601 nor Unix time, so records like this are read without one", stamp.String()))
	}
	if p.now.IsZero() {
		return p.now
	}
	p.clock = max(p.clock, p.now.UnixNano())
	if p.First == 0 {
		p.First = p.clock
	}
	if !inherited && (p.Start.IsZero() || p.now.Before(p.Start)) {
		p.Start = p.now
	}
	return p.now
}

// AdvanceTelemetry is Advance for an event that may come out of order, or more than once. The
// sequence orders those of one millisecond.
func (p *Part) AdvanceTelemetry(rec scan.Record, stamp gjson.Result, sequence int64) {
	p.Telemetry = true
	if at := p.Advance(rec, stamp, false); !at.IsZero() {
		p.clock = at.UnixNano() + sequence%int64(time.Millisecond)
		p.First = min(p.First, p.clock)
	}
}

// Add records a call. Where ids can repeat, salt tells a new call from a copy of an earlier one.
func (p *Part) Add(e *Entry, salt string) {
	e.File, e.Key, e.LocalID = p.File, e.ID, e.LocalID || p.IsRun || IsLocalID(e.ID)
	p.place(&e.Line, &e.Time)
	if p.Parent != "" && !e.Inherited {
		e.Agent = p.Session
	}
	if e.LocalID && !p.Telemetry { // Nothing but the id is the same in all the events of a call.
		e.Key = e.ID + keyOf(e.Tool, e.Input, salt)
		if o := p.Outcomes[e.ID]; o != nil {
			p.Outcomes[e.Key] = o
			delete(p.Outcomes, e.ID)
		}
	}
	for _, i := range p.undated {
		p.Steps[i].Key += e.Key
	}
	p.undated = nil
	old := p.calls[e.ID]
	if old != nil && old.Key == e.Key && old.Agent == e.Agent && old.Input == e.Input && !p.Telemetry {
		*old = *old.completedBy(e)
		return
	}
	p.calls[e.ID], e.Step = e, len(p.Steps)
	p.Steps = append(p.Steps, Step{Key: e.Key, At: p.clock, Call: e})
}

// place gives a call or a message the current record's line and time, unless it has its own.
func (p *Part) place(line *int, at *time.Time) {
	if *line == 0 {
		*line = p.line
	}
	if at.IsZero() {
		*at = p.now
	}
}

// Last returns the latest time seen, or 0.
func (p *Part) Last() int64 { return p.clock }

// Entry returns the latest call with an id, or nil.
func (p *Part) Entry(id string) *Entry { return p.calls[id] }

// HasCalls reports whether any call has been added.
func (p *Part) HasCalls() bool { return len(p.calls) > 0 }

// IsLocalID reports whether an id is too short or too regular to be unique beyond its session.
func IsLocalID(id string) bool {
	const digits = "0123456789"
	word := strings.TrimRight(id, digits) // A regular id is a word and a counter: functions.Bash:12.
	counter := len(id) - len(word)
	return len(id) < 16 || 0 < counter && counter < 10 &&
		strings.ContainsAny(word[len(word)-1:], "_-:.") && !strings.ContainsAny(word, digits)
}

// Mode returns the mode in force.
func (p *Part) Mode() event.Mode {
	if len(p.Modes) == 0 {
		return ""
	}
	return p.Modes[len(p.Modes)-1].Mode
}

// SetMode notes the mode in force from now on.
func (p *Part) SetMode(mode event.Mode) {
	if mode != p.Mode() {
		p.Modes = append(p.Modes, ModeChange{p.clock, mode})
	}
}

// SetParent marks the part as the log of a subagent of the given session, unless that is "".
func (p *Part) SetParent(session string) {
	p.Parent = session
	if session != "" {
		p.Subagent(p.Session).Replied = true
	}
}

// Subagent returns the record of the subagent with an id, making it if need be.
func (p *Part) Subagent(id string) *Subagent { return ensure(p.Subagents, id) }

// ensure returns a map's value for a key, which it adds if it is missing.
func ensure[T any](m map[string]*T, key string) *T {
	v := m[key]
	if v == nil {
		v = new(T)
		m[key] = v
	}
	return v
}

// AddDir notes an added working folder.
func (p *Part) AddDir(dir string) {
	if IsAbs(dir) && !slices.Contains(p.Dirs, dir) {
		p.Dirs = append(p.Dirs, strings.Clone(dir))
	}
}

// Distinguish adds text to what the session's id is made from, should the log name none.
func (p *Part) Distinguish(text string) { p.digest = digest(p.digest, text) }

// Finish completes a part once its file is read, and reports whether it is worth keeping.
func (p *Part) Finish() bool {
	for _, codes := range p.exitCodes {
		codes.doubt()
	}
	if p.Telemetry {
		slices.SortStableFunc(p.Steps, func(a, b Step) int { return cmp.Compare(a.At, b.At) })
	}
	for i := 0; i < len(p.Steps) && p.Steps[i].At == 0; i++ {
		p.Steps[i].At = p.First
	}
	for i := 0; i < len(p.Modes) && p.Modes[i].At == 0; i++ {
		p.Modes[i].At = p.First
	}
	if p.Session != "" {
		return true
	}
	p.Session = fmt.Sprintf("unnamed-%016x", p.Digest())
	if p.Torn && p.Openings() == nil { // Nothing tells it from a copy, and it has nothing to judge.
		return false
	}
	return p.IsRun || slices.ContainsFunc(p.Steps, func(step Step) bool {
		return step.Call != nil || step.Message.UserWords() != ""
	})
}

// Digest returns a checksum of what tells one run from another, which its copies share.
func (p *Part) Digest() uint64 {
	sum := p.digest
	for _, name := range slices.Sorted(maps.Keys(p.Labels)) {
		sum = digest(sum, name, p.Labels[name])
	}
	if p.IsRun {
		sum = digest(sum, p.Failure.Message)
	}
	for _, step := range p.Steps {
		if step.Call == nil && step.Message.UserWords() == "" && !p.IsRun {
			continue
		}
		sum = digest(sum, step.Key)
		if o := p.Outcomes[step.Key]; o != nil {
			sum = digest(sum, o.Result.Output.String())
		}
	}
	return digest(sum, strconv.FormatInt(p.First, 10))
}

// keyOf returns a short key for some texts, which no call's id can equal.
func keyOf(texts ...string) string { return "\x00" + strconv.FormatUint(digest(0, texts...), 36) }

// digest extends a checksum that is the same on every machine.
func digest(sum uint64, texts ...string) uint64 {
	table := crc64.MakeTable(crc64.ECMA)
	for _, s := range texts {
		sum = crc64.Update(crc64.Update(sum, table, []byte(s)), table, []byte{0})
	}
	return sum
}
