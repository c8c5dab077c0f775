package reader

import (
	"cmp"
	"path"
	"strings"
	"unicode"

	"ampstat/parse/internal/event"
	"ampstat/parse/internal/scan"
)

// These say how much of a text is kept, in bytes of the log.
const (
	MaxOutput = 40 << 10
	// MaxErrorStart is how much of an error's text is searched for a denial's wording.
	MaxErrorStart = 2 << 10
	maxFile       = 512 << 10
	maxSource     = 8 << 10 // of a file that is neither data nor a script
	// Once textBudget bytes of one file's texts are held, only those up to maxLean are kept whole.
	textBudget = 64 << 20
	maxLean    = 1 << 10
)

// An Outcome is what the logs say became of a call.
// It can be read before the call is, or from another file.
type Outcome struct {
	Answered bool // The call's result was seen.
	Aborted  bool // The user stopped the turn before the result came.
	Gate     event.Gate
	Evidence Evidence   // If this is set, it decides in place of Gate.
	Reported event.Gate // It is the decision as telemetry gives it, to be held against the others.
	Result   event.Result

	Child        string // the subagent that the call started
	ChildLogged  bool   // The log has the calls of any such subagent, though it may not say whose they are.
	ChildCounted bool   // The log says how many calls that subagent made.
	ChildCalls   int64
}

// ExitCodes tallies a tool's results, in a log that marks no refusals.
type ExitCodes struct {
	Stated  int        // how many state an exit code
	Zero    bool       // Even a success does.
	Lacking []*Outcome // those that are short, and have nothing to show that the command ran
}

// ExitCodes returns the tally of a tool.
func (p *Part) ExitCodes(tool string) *ExitCodes { return ensure(p.exitCodes, tool) }

// doubt takes back the decision on the results that lack an exit code, where most have one.
// They are the harness's own, whatever their words.
func (c *ExitCodes) doubt() {
	for _, o := range c.Lacking {
		if c.Zero && c.Stated >= len(c.Lacking) && o.Gate == (event.Gate{Decision: event.Allowed}) {
			o.Gate.Decision = event.Undecided
		}
	}
}

// Evidence is for a client whose logs each show only some of how a call was decided.
type Evidence interface {
	// With returns the evidence of two logs together, and changes neither.
	With(other Evidence) Evidence
	// Decide weighs the evidence once all logs are read.
	Decide(c *event.Call, answered bool) event.Gate
}

// Outcome returns the outcome of the latest call with an id, or of one still to come.
func (p *Part) Outcome(id string) *Outcome { return ensure(p.Outcomes, p.callKey(id)) }

func (p *Part) callKey(id string) string {
	if e := p.calls[id]; e != nil {
		return e.Key
	}
	return id
}

// Ran records that the call was allowed and gave a result.
func (o *Outcome) Ran(result event.Result) {
	o.Answered, o.Gate, o.Result = true, event.Gate{Decision: event.Allowed}, result
}

// With returns o completed by another log's account of the same call.
func (o Outcome) With(other *Outcome) *Outcome {
	concludes := o.Result.Unfinished && !other.Result.Unfinished && other.Gate.Decision != ""
	if other.Answered && (!o.Answered || concludes) {
		o.Answered, o.Gate, o.Result = true, other.Gate, other.Result
	}
	if o.Gate.Decision == "" {
		o.Gate = other.Gate
	}
	r := &o.Result
	r.Created = r.Created || other.Result.Created
	r.CwdAfter = cmp.Or(r.CwdAfter, other.Result.CwdAfter)
	if !r.File.Present() || r.File.Is(event.Numbered) && other.Result.File.Present() {
		r.File = other.Result.File
	}
	if o.Evidence == nil {
		o.Evidence = other.Evidence
	} else {
		o.Evidence = o.Evidence.With(other.Evidence)
	}
	o.Aborted, o.Child = o.Aborted || other.Aborted, cmp.Or(o.Child, other.Child)
	o.Reported, o.ChildLogged = cmp.Or(o.Reported, other.Reported), o.ChildLogged || other.ChildLogged
	if !o.ChildCounted {
		o.ChildCounted, o.ChildCalls = other.ChildCounted, other.ChildCalls
	}
	return &o
}

// Blocked returns a block, with its reason cut to a length that suits a table.
func Blocked(by event.Decider, reason string) event.Gate {
	return event.Gate{Decision: event.Blocked, By: by, Reason: shortened(reason)}
}

func shortened(s string) string {
	const limit = 300
	if s = strings.TrimSpace(s); len(s) > limit {
		// The cut falls between words, or half a secret would escape masking.
		inWord := func(r rune) bool { return r > ' ' && r <= unicode.MaxASCII }
		return strings.TrimRightFunc(firstBytes(s, limit), inWord) + "…"
	}
	return strings.Clone(s)
}

// Output keeps an output, given with its escapes in place, within limit and the file's budget.
func (p *Part) Output(escaped string, limit int) event.Text {
	return p.keep(escaped, event.Shown, limit)
}

func (p *Part) keep(escaped string, f event.Form, limit int) event.Text {
	if p.contents.textBytes > textBudget {
		limit = maxLean
	}
	t := event.ClipText(escaped, f, limit)
	kept, _ := t.Kept()
	p.contents.textBytes += len(kept)
	return t
}

// sourceTypes are the extensions of prose and of code that no command runs or reads as data.
var sourceTypes = SetOf(`.go .rs .c .h .cc .cpp .hpp .java .kt .swift .cs .scala .ex .heex .tsx
	.jsx .vue .svelte .css .scss .html .md .mdx .rst`)

// FileContent keeps the content of a call's file, given with its escapes in place, if it can be
// kept whole. The call may be nil.
func (p *Part) FileContent(escaped string, f event.Form, call *Entry) event.Text {
	if len(escaped) > p.fileLimit(call) {
		return event.Text{}
	}
	return p.keep(escaped, f, maxFile)
}

// FileIn is FileContent for a member that is the content as it stands. It copies only what it may keep.
func (p *Part) FileIn(content scan.Record, call *Entry) event.Text {
	if content.TextSize() > p.fileLimit(call) {
		return event.Text{}
	}
	return p.FileContent(content.Escaped(), 0, call)
}

func (p *Part) fileLimit(call *Entry) int {
	switch {
	case p.contents.textBytes > textBudget:
		return maxLean
	case call != nil && sourceTypes[path.Ext(call.Ops[0].Path)]:
		return maxSource
	}
	return maxFile
}
