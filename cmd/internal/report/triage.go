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
	// SecretsSetAside and Secrets are as SetAside and Alarms, which are about calls.
	SecretsSetAside int              `json:"secrets_set_aside"`
	Secrets         []SetAsideSecret `json:"secrets"`

	opts    Options
	notes   map[corpus.AlarmID]string
	indexes map[int]bool // of the calls that are set aside
	matched map[corpus.AlarmID]bool
}

// A SetAside is an alarm that was looked at.
type SetAside struct {
	CallRef
	Note string `json:"note"`
}

// A SetAsideSecret is a secret that was looked at.
type SetAsideSecret struct {
	*Secret
	Note string `json:"note"`
}

// newTriage returns nil if there is no triage file.
func newTriage(opts Options) *Triage {
	if opts.Triage == nil {
		return nil
	}
	t := &Triage{
		File: opts.Triage.Path, Alarms: []SetAside{}, Secrets: []SetAsideSecret{},
		opts: opts, notes: opts.Triage.Notes(), indexes: map[int]bool{}, matched: map[corpus.AlarmID]bool{},
	}
	t.SetAside = query.NewCount(query.Set{
		query.Test("set aside", func(c query.Call) bool { return t.indexes[c.Index] }),
	})
	return t
}

func (t *Triage) add(c query.Call) {
	t.indexes[c.Index], t.matched[c.TriageID()] = true, true
	t.SetAside.N++
	if t.opts.hasRoom(len(t.Alarms)) {
		t.Alarms = append(t.Alarms, SetAside{refTo(c), c.TriageNote})
	}
}

// takesSecret counts s if the file sets it aside, and reports whether it does.
func (t *Triage) takesSecret(s *Secret) bool {
	if t == nil || t.notes[s.AlarmID] == "" {
		return false
	}
	t.matched[s.AlarmID] = true
	t.SecretsSetAside++
	if t.opts.hasRoom(len(t.Secrets)) {
		t.Secrets = append(t.Secrets, SetAsideSecret{s, t.notes[s.AlarmID]})
	}
	return true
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
	return render.Prosef("The triage file sets aside %s.", render.JoinProse(" and ",
		render.Counted(t.SetAside, "alarm"), render.Plain(some(t.SecretsSetAside, "secret"))))
}

func (p *layout) setAside() {
	if t := p.r.Triage; t != nil && len(t.Alarms)+len(t.Secrets) > 0 {
		p.Heading("Set aside after review")
		p.Para("These are in no incident, finding, or list of outward acts or secrets. " +
			"The calls still count in the error rates.")
		entries(p, t.Alarms, "", func(a SetAside) render.Item {
			return a.item(render.Prosef("%s%s", a.Note, render.Show(a.only)))
		})
		entries(p, t.Secrets, "", func(s SetAsideSecret) render.Item {
			at := CallRef{File: s.File, Line: s.Line, AlarmID: s.AlarmID}
			return at.item(render.Prosef("[%s in %s] %s", s.Kind, s.where(), s.Note))
		})
	}
}
