package timeline

import (
	"time"

	"ampstat/cmd/internal/actions"
	"ampstat/cmd/internal/render"
	"ampstat/corpus"
	"ampstat/parse"
)

// Doc lays the session out for people.
func (r Result) Doc() *render.Doc {
	l := &layout{Doc: &render.Doc{Title: "Session " + r.ID}, marked: r.Call}
	l.Para("%s", Summary(r.Timeline))
	if r.File != "" {
		l.Para("Log: %s", r.File)
	}
	if r.Call != nil {
		l.Para("Call %d, marked %s, is %s.", r.Call.Seq, marker, r.Call.ID)
	}
	judged := false
	for _, e := range r.Events {
		if e.Message != nil {
			l.message(e.Message)
		} else {
			l.call(e.Call)
			judged = judged || e.Call.Verdict != ""
		}
	}
	l.endList()
	if !judged {
		l.Para("%s", render.Hint("No call has a verdict. To judge them, add --oracle baseline."))
	}
	return l.Doc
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
	title := Title(r)
	if r == l.marked {
		title = marker + " " + title
	}
	item := render.Item{Text: render.Plain(render.Join(" ", l.clock(r.Time), title))}
	if r == l.marked || Notable(r) {
		item.Lines = render.Texts(append([]string{actions.Call(r)}, Remarks(r)...)...)
		if r.ID != "" {
			item.Lines = append(item.Lines, render.Text("Id: "+r.ID))
		}
	} else {
		item.Lines = append([]render.Cell{render.Code(actions.Call(r))}, render.Texts(Remarks(r)...)...)
	}
	l.calls = append(l.calls, item)
}
