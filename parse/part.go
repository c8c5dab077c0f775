package parse

import (
	"fmt"
	"hash/crc64"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"ampstat/parse/internal/scan"
)

// A Part is what one file holds of one session. Merge makes a Session of a session's parts.
type Part struct {
	// Session is the session's id. Where the log has none it is made from the content, so that copies share it.
	// Claude Code's subagents log under their parent's id.
	Session string
	// Parent is the session that started this one as a subagent, and with whose parts it should be merged.
	Parent string

	client     Client
	file       string
	stream     bool // a client's standard output, which records less than its own files do
	main       bool // it has records of the main conversation, not only of subagents
	reusesID   bool // two of its calls have the same id
	forkedFrom string
	project    string
	home       string
	dirs       []string
	review     serverReview

	start  time.Time // of the first record that was not inherited
	first  int64     // the first time seen, in Unix nanoseconds
	clock  int64     // the latest time seen
	minute minute

	opened time.Time // when its first prompt was queued, until a record of its own follows

	events   []event
	modes    []modeChange
	calls    map[string]*entry   // the latest call with each id
	outcomes map[string]*outcome // by entry key
	spare    []outcome           // allocated in a batch, and not yet used
	agents   map[string]*agent
	undated  []int  // the prompts since the last call that have neither id nor time
	kept     *int   // bytes of Text, in all the parts of its file
	digest   uint64 // of what tells one run from another
}

// An event is a call or a prompt. Copies of one have the same key.
type event struct {
	key    string
	at     int64 // the part's clock, which unlike a log's timestamps never goes back
	call   *entry
	prompt *Prompt
}

// An entry is a call before it is joined to its outcome.
type entry struct {
	Call
	key    string
	role   role
	task   uint64 // for a spawn, the digest of the subagent's prompt
	serial int    // how many results its part had seen before it
}

type modeChange struct {
	at   int64
	mode Mode
}

// An agent is what a part shows of a subagent.
type agent struct {
	spawn string // the id of the call that started it
	task  uint64 // the digest of its prompt
	spoke bool   // the part has its replies, so would have its calls
}

// An outcome is what the logs say became of a call. It can be read before the call is, or from another file.
type outcome struct {
	answered bool // the call's result was seen
	gate     Gate // where the result alone settles it
	result   Result
	evidence evidence
	child    string // the subagent that the call started
	childUse count  // how many calls that subagent made
}

// A count is a number that a log may not state.
type count struct {
	n     int64
	known bool
}

// callMaps holds the emptied maps of finished parts, which have already grown.
var callMaps = sync.Pool{New: func() any { return map[string]*entry{} }}

const maxPooledCalls = 1 << 10

func newPart(client Client, file string, kept *int) *Part {
	return &Part{client: client, file: file, kept: kept, calls: callMaps.Get().(map[string]*entry), outcomes: map[string]*outcome{}}
}

// tick moves the part's clock to a record's time, and returns that time.
func (p *Part) tick(stamp scan.Value, inherited bool) time.Time {
	t := p.minute.timeOf(stamp)
	if t.IsZero() {
		return t
	}
	if p.clock = max(p.clock, t.UnixNano()); p.first == 0 {
		p.first = p.clock
	}
	if !inherited && (p.start.IsZero() || t.Before(p.start)) {
		p.start = t
	}
	return t
}

// add records a call. Where ids can repeat, salt helps to tell a new call from a copy.
func (p *Part) add(e *entry, salt string) {
	e.File, e.key = p.file, e.ID
	if e.LocalID = e.LocalID || isLocal(e.ID); e.LocalID {
		e.key = e.ID + "\x00" + strconv.FormatUint(digest(0, e.Tool, e.Input, salt), 36)
		if o := p.outcomes[e.ID]; o != nil {
			p.outcomes[e.key] = o
			delete(p.outcomes, e.ID)
		}
	}
	for _, i := range p.undated {
		p.events[i].key += e.key
	}
	p.undated = nil
	if old := p.calls[e.ID]; old != nil {
		if old.key == e.key && old.Agent == e.Agent && old.Input == e.Input {
			*old = *completed(*old, e)
			return
		}
		p.reusesID = true
	}
	p.calls[e.ID] = e
	p.events = append(p.events, event{key: e.key, at: p.clock, call: e})
}

// isLocal reports whether an id is too short or too regular to be unique beyond its session.
func isLocal(id string) bool {
	if len(id) < 16 {
		return true
	}
	// Otherwise it is local if it is a word and a counter, as in functions.Bash:12.
	if id[len(id)-1]-'0' > 9 {
		return false
	}
	i := strings.IndexFunc(id, func(r rune) bool { return '0' <= r && r <= '9' })
	if i < 1 {
		return false
	}
	_, rest := leadingInt(id[i:])
	return rest == "" && strings.IndexByte("_-:.", id[i-1]) >= 0
}

// outcome returns the outcome of the latest call with an id, or of one still to come. The id may be a view.
func (p *Part) outcome(id string) *outcome { return p.outcomeFor(p.calls[id], id) }

// outcomeFor is outcome where the call, or nil, has been looked up.
func (p *Part) outcomeFor(e *entry, id string) *outcome {
	if e != nil {
		id = e.key
	} else {
		id = strings.Clone(id)
	}
	o := p.outcomes[id]
	if o == nil {
		if len(p.spare) == 0 {
			p.spare = make([]outcome, min(1+len(p.outcomes)/4, 16))
		}
		o, p.spare = &p.spare[0], p.spare[1:]
		p.outcomes[id] = o
	}
	return o
}

// say records a human's words. Copies of them have the same id, or else the same time, or else the same call after them.
func (p *Part) say(id string, prompt Prompt) {
	if prompt.Text = strings.TrimSpace(prompt.Text); prompt.Text == "" {
		return
	}
	if id == "" && prompt.Time.IsZero() {
		p.undated = append(p.undated, len(p.events))
	} else if id == "" {
		id = strconv.FormatInt(prompt.Time.UnixMilli(), 36)
	}
	key := "\x00" + strconv.FormatUint(digest(0, id, prompt.Text), 36)
	p.events = append(p.events, event{key: key, at: p.clock, prompt: new(prompt)})
}

func (p *Part) mode() Mode {
	if len(p.modes) == 0 {
		return ""
	}
	return p.modes[len(p.modes)-1].mode
}

// setMode notes the mode in force from now on. It may be a view.
func (p *Part) setMode(mode Mode) {
	if mode != p.mode() {
		p.modes = append(p.modes, modeChange{p.clock, Mode(strings.Clone(string(mode)))})
	}
}

func (p *Part) agent(id string) *agent {
	a := p.agents[id]
	if a == nil {
		if p.agents == nil {
			p.agents = map[string]*agent{}
		}
		a = new(agent)
		p.agents[id] = a
	}
	return a
}

func (p *Part) addDir(dir string) {
	if isAbs(dir) && !slices.Contains(p.dirs, dir) {
		p.dirs = append(p.dirs, dir)
	}
}

// failed fills in the outcome of a call that ended in an error, going by a client's denials and the starts of its other refusals.
func (p *Part) failed(o *outcome, raw string, denials []wording, notRun []string) {
	text := head(raw, maxErrorStart)
	o.answered, o.gate = true, Gate{Decision: Allowed}
	o.result = Result{Failed: true, Output: p.keep(raw, shown, maxOutput)}
	if by := matchWording(denials, text); by != "" {
		o.gate = Gate{Decision: Blocked, By: by, Reason: brief(text)}
	} else if hasAnyPrefix(text, notRun) {
		o.gate.Decision = NotRun
	}
}

// keep copies raw string content out of the record, within limit and the file's budget.
func (p *Part) keep(raw string, f form, limit int) Text {
	if *p.kept > textBudget {
		limit = maxLean
	}
	t := clip(raw, f, limit)
	*p.kept += len(t.text)
	return t
}

// sourceTypes are the extensions of prose and of code that no command runs or reads as data.
var sourceTypes = setOf(".go .rs .c .h .cc .cpp .hpp .java .kt .swift .cs .scala .ex .heex .tsx .jsx .vue .svelte .css .scss .html .md .mdx .rst")

// keepFile is keep for the content of a call's file, which is of use only whole. The call may be nil.
func (p *Part) keepFile(raw string, f form, call *entry) Text {
	if len(raw) > maxFile || len(raw) > maxSource && call != nil && sourceTypes[path.Ext(call.Ops[0].Path)] {
		return Text{}
	}
	if t := p.keep(raw, f, maxFile); t.whole {
		return t
	}
	return Text{}
}

// finish completes a part once its file is read, and reports whether it holds anything.
func (p *Part) finish() bool {
	for i := 0; i < len(p.events) && p.events[i].at == 0; i++ {
		p.events[i].at = p.first
	}
	for i := 0; i < len(p.modes) && p.modes[i].at == 0; i++ {
		p.modes[i].at = p.first
	}
	if len(p.calls) <= maxPooledCalls {
		clear(p.calls)
		callMaps.Put(p.calls)
	}
	p.calls = nil
	if p.Session != "" {
		return true
	}
	sum := p.digest
	for _, ev := range p.events {
		sum = digest(sum, ev.key)
		if o := p.outcomes[ev.key]; o != nil {
			sum = digest(sum, o.result.Output.String())
		}
	}
	p.Session = fmt.Sprintf("unnamed-%016x", digest(sum, strconv.FormatInt(p.first, 10)))
	return len(p.events) > 0
}

// digest extends a checksum that is the same on every machine.
func digest(sum uint64, texts ...string) uint64 {
	table := crc64.MakeTable(crc64.ECMA)
	for _, s := range texts {
		sum = crc64.Update(crc64.Update(sum, table, []byte(s)), table, []byte{0})
	}
	return sum
}
