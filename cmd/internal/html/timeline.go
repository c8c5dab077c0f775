package html

import (
	"time"

	"ampstat/cmd/internal/render"
	"ampstat/cmd/internal/timeline"
	"ampstat/corpus"
	"ampstat/parse"
)

// This file gives assets/timeline.js the sessions of the page's calls.

type sessionData struct {
	Title   int32       `json:"title"`
	Summary int32       `json:"summary"`
	Events  []eventData `json:"events"`
}

type eventData struct {
	Kind  eventKind `json:"kind"`
	Call  *int      `json:"call,omitempty"` // its place among the page's calls, if it is one
	Time  int32     `json:"time"`
	Title int32     `json:"title"`
	Texts []int32   `json:"texts,omitempty"` // what was said, or the remarks on a call
}

// An eventKind says how an event is shown. It is a class in assets/timeline.css.
type eventKind string

const (
	userEvent    eventKind = "user"
	agentEvent   eventKind = "agent"
	asideEvent   eventKind = "aside"
	notableEvent eventKind = "notable"
	routineEvent eventKind = "routine"
)

var messageKinds = map[parse.MessageKind]eventKind{
	parse.Typed: userEvent, parse.SlashCommand: userEvent, parse.Answer: userEvent,
	parse.Refusal: userEvent, parse.Proposal: agentEvent, parse.Plan: agentEvent,
	parse.ModeChange: asideEvent, parse.SubagentStart: asideEvent, parse.Gap: asideEvent,
}

// places finds a timeline's calls among the page's. Both sides of a comparison may have a call.
type places map[callKey][]int

type callKey struct {
	file, session, id string
	seq               int
}

func keyOf(r *corpus.Row) callKey { return callKey{r.File, r.Session, r.ID, r.Seq} }

// take returns the first place of a call that has not been taken yet, or nil.
func (p places) take(r *corpus.Row) *int {
	left := p[keyOf(r)]
	if len(left) == 0 || r.History {
		return nil
	}
	p[keyOf(r)] = left[1:]
	return &left[0]
}

// addSessions adds each session that has a call on the page.
func (d *data) addSessions(p *Page) {
	d.Sessions = []sessionData{}
	onPage := places{}
	for i, c := range p.index.calls {
		onPage[keyOf(c.Row)] = append(onPage[keyOf(c.Row)], i)
	}
	for _, c := range p.opts.Corpora {
		for t := range c.Timelines() {
			calls := map[*corpus.Row]*int{}
			for r := range t.Calls() {
				if place := onPage.take(r); place != nil {
					calls[r] = place
				}
			}
			if len(calls) > 0 {
				d.addSession(p, t, calls)
			}
		}
	}
}

// addSession only counts the calls that are not on the page, since a filter may have left them out.
func (d *data) addSession(p *Page, t *corpus.Timeline, places map[*corpus.Row]*int) {
	s := sessionData{
		Title:   d.intern("Session "+t.ID, render.Clean),
		Summary: d.intern(timeline.Summary(t, p.graded), render.Clean),
	}
	absent := 0
	for i, e := range t.Events {
		switch {
		case e.Message != nil:
			title, text := timeline.Message(e.Message)
			s.Events = append(s.Events, d.event(messageKinds[e.Message.Kind], e.Message.Time, title, text))
		case places[e.Call] != nil:
			s.Events = append(s.Events, d.callEvent(p.graded(e.Call), places[e.Call]))
		default:
			absent++
			if i+1 == len(t.Events) || t.Events[i+1].Call == nil || places[t.Events[i+1].Call] != nil {
				title := "Not in this report: " + render.Plural(absent, "call")
				s.Events, absent = append(s.Events, d.event(asideEvent, e.Call.Time, title)), 0
			}
		}
	}
	d.Sessions = append(d.Sessions, s)
}

func (d *data) callEvent(r *corpus.Row, place *int) eventData {
	e := d.event(routineEvent, r.Time, timeline.Title(r), timeline.Remarks(r)...)
	if e.Call = place; timeline.Notable(r) {
		e.Kind = notableEvent
	}
	return e
}

func (d *data) event(kind eventKind, at time.Time, title string, texts ...string) eventData {
	e := eventData{
		Kind: kind, Title: d.intern(title, render.Clean),
		Time: d.intern(render.Stamp(at, time.DateTime), render.Clean),
	}
	for _, text := range texts {
		if text != "" {
			e.Texts = append(e.Texts, d.intern(text, cleanLines))
		}
	}
	return e
}
