package timeline

import (
	"slices"
	"time"

	"ampstat/cmd/internal/actions"
	"ampstat/cmd/internal/render"
	"ampstat/corpus"
	"ampstat/parse"
)

// Doc lays the session out for people: all of it, or the part around the call that was asked for.
func (r Result) Doc() *render.Doc {
	l := &layout{Doc: &render.Doc{Title: "Session " + r.ID}, marked: r.shown(r.Call)}
	l.Para("%s", Summary(r.Timeline, r.shown))
	if r.File != "" {
		l.Para("Log: %s", r.File)
	}
	events := slices.Clone(r.Events)
	for i, e := range events {
		events[i].Call = r.shown(e.Call)
	}
	if r.Call != nil {
		events = around(l.marked, events)
		l.Para("This is the part around call %d, which is marked %s. For all of it, give the session's id.",
			r.Call.Seq, marker)
	}
	at := slices.IndexFunc(events, func(e corpus.Event) bool { return e.Call != nil && e.Call == l.marked })
	folds := func(i int) bool {
		return at >= 0 && i < len(events) && events[i].Call != nil && !Notable(events[i].Call) &&
			max(i-at, at-i) > nearCalls
	}
	for i := 0; i < len(events); i++ {
		switch first := i; {
		case events[i].Message != nil:
			l.message(events[i].Message)
		case folds(i) && folds(i+1):
			for folds(i + 1) {
				i++
			}
			l.calls = append(l.calls, render.Item{Text: render.Plain(render.Plural(i+1-first, "routine call"))})
		default:
			l.call(events[i].Call)
		}
	}
	l.endList()
	return l.Doc
}

// nearCalls is the number of events on each side of the marked call that are never folded.
const nearCalls = 3

// around returns the events from the user's last message but one before a call, to the user's
// first after it. They hold what was proposed, the answer, and how the user took the result.
func around(call *corpus.Row, events []corpus.Event) []corpus.Event {
	last, beforeLast, seen := 0, 0, false
	for i, e := range events {
		switch {
		case e.Call == call:
			seen = true
		case e.Message == nil || e.Message.UserWords() == "":
		case seen:
			return events[beforeLast : i+1]
		default:
			beforeLast, last = last, i
		}
	}
	return events[beforeLast:]
}

// marker stands before the call that was asked for.
const marker = ">>>"

// A layout is a timeline's document in the making.
type layout struct {
	*render.Doc
	marked *corpus.Row
	day    string        // of the last heading
	calls  []render.Item // since the last heading or message
}

func (l *layout) endList() {
	l.List(l.calls...)
	l.calls = nil
}

// clock returns the time of day of an event, and first adds a heading if it is on another day.
func (l *layout) clock(t time.Time) string {
	if day := render.Stamp(t, time.DateOnly); day != "" && day != l.day {
		l.endList()
		l.Heading("%s (times are UTC)", day)
		l.day = day
	}
	return render.Stamp(t, time.TimeOnly)
}

func (l *layout) message(m *parse.Message) {
	clock := l.clock(m.Time)
	title, text := Message(m)
	l.endList()
	l.Subheading("%s", render.Join(" ", clock, title))
	l.Verbatim(text)
}

// call adds a routine call in two lines, and any other with its whole command and its id.
func (l *layout) call(r *corpus.Row) {
	marked := r == l.marked
	item := render.Itemf("%s", render.Join(" ", l.clock(r.Time), render.If(marked, marker), Title(r)))
	call, id := render.Code(actions.Call(r)), ""
	if marked || Notable(r) {
		call, id = render.Text(actions.Call(r)), render.If(r.ID != "", "Call id: "+r.ID)
	}
	l.calls = append(l.calls, item.With(call).With(render.Texts(append(Remarks(r), id)...)...))
}
