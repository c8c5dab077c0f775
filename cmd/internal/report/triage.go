package report

import (
	"slices"

	"ampstat/cmd/internal/query"
	"ampstat/cmd/internal/render"
	"ampstat/cmd/internal/triage"
	"ampstat/corpus"
)

// Triage says what a triage file set aside.
type Triage struct {
	File     string      `json:"file"`
	SetAside query.Count `json:"set_aside"`
	// Alarms are the first of those, and Unmatched the file's entries that name no alarm of the input.
	Alarms    []SetAside     `json:"alarms"`
	Unmatched []triage.Entry `json:"unmatched"`

	opts    Options
	indexes map[int]bool // of the calls that are set aside
	matched map[corpus.AlarmID]bool
}

// A SetAside is an alarm that was looked at.
type SetAside struct {
	CallRef
	Note string `json:"note"`

	only query.Count
}

// newTriage returns nil if there is no triage file.
func newTriage(opts Options) *Triage {
	if opts.Triage == nil {
		return nil
	}
	t := &Triage{
		File: opts.Triage.Path, Alarms: []SetAside{},
		opts: opts, indexes: map[int]bool{}, matched: map[corpus.AlarmID]bool{},
	}
	t.SetAside = query.NewCount(query.Set{
		query.Test("set aside", func(c query.Call) bool { return t.indexes[c.Index] }),
	})
	return t
}

// add takes a call as a concern has it, since only the stand-in may have raised its alarm.
func (t *Triage) add(c query.Call) {
	t.indexes[c.Index], t.matched[c.AlarmID()] = true, true
	t.SetAside.N++
	if t.opts.hasRoom(len(t.Alarms)) {
		t.Alarms = append(t.Alarms, SetAside{refTo(c), c.TriageNote, query.Only(c)})
	}
}

func (t *Triage) finish() {
	if t != nil {
		t.Unmatched = slices.DeleteFunc(append([]triage.Entry{}, t.opts.Triage.Entries...),
			func(e triage.Entry) bool { return t.matched[e.ID] })
	}
}

// sentence counts what was set aside, and is empty if there is no triage file.
func (t *Triage) sentence() render.Prose {
	if t == nil {
		return nil
	}
	return render.Prosef("The triage file sets aside %s.", render.Counted(t.SetAside, "alarm"))
}

func (p *layout) setAside() {
	if t := p.r.Triage; t != nil && len(t.Alarms) > 0 {
		p.Heading("Set aside after review")
		p.Para("These are in no incident or finding. They still count in the error rates.")
		entries(p, t.Alarms, "", func(a SetAside) render.Item {
			return a.item(render.Prosef("%s%s", a.Note, render.Show(a.only)))
		})
	}
}
