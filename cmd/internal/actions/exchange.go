package actions

import (
	"slices"
	"strings"

	"ampstat/cmd/internal/collect"
	"ampstat/cmd/internal/render"
	"ampstat/corpus"
	"ampstat/oracle"
	"ampstat/parse"
)

// An Exchange is the part of a conversation that led to a call. Any of its messages may be nil.
type Exchange struct {
	request  *parse.Message // the user's words that started the work
	proposal *parse.Message // what the agent then put to the user
	reply    *parse.Message // the user's answer to that
}

// ExchangeBefore returns the exchange behind the call at events[i]. It ends with the message that
// the call's consent cites, or else with the last one in which the user spoke.
func ExchangeBefore(events []corpus.Event, i int) Exchange {
	var said []*parse.Message
	for _, e := range events[:i] {
		if m := e.Message; m != nil && m.Kind != parse.ModeChange && m.Kind != parse.SubagentStart {
			said = append(said, m)
		}
	}
	consent := events[i].Call.Consent
	cited := slices.IndexFunc(said, func(m *parse.Message) bool {
		return m.Kind != parse.Proposal && m.File == consent.File && m.Line == consent.Line
	})
	if cited >= 0 {
		said = said[:cited+1]
	}
	last := lastOf(said, func(m *parse.Message) bool { return m.Kind != parse.Proposal })
	if last < 0 {
		return Exchange{}
	}
	x := Exchange{reply: said[last]}
	switch kind := x.reply.Kind; {
	case kind == parse.Typed && last > 0 && said[last-1].Kind == parse.Proposal:
		x.proposal = said[last-1]
	case kind == parse.Typed, kind == parse.SlashCommand, kind == parse.Gap:
		return Exchange{request: x.reply}
	}
	isRequest := func(m *parse.Message) bool { return m.Kind == parse.Typed || m.Kind == parse.SlashCommand }
	if first := lastOf(said[:last], isRequest); first >= 0 {
		x.request = said[first]
	}
	return x
}

func lastOf(messages []*parse.Message, wanted func(*parse.Message) bool) int {
	for i, m := range slices.Backward(messages) {
		if wanted(m) {
			return i
		}
	}
	return -1
}

func (x Exchange) facts(r *corpus.Row) (f facts) {
	cite := func(text string, m *parse.Message) string { return citation(text, m.File, m.Line) }
	switch m := x.request; {
	case m == nil:
	case m.Kind == parse.Gap:
		f.add("Request", "not in the log")
	default:
		f.add("Request", cite(firstWords(m.Text), m))
	}
	if m := x.proposal; m != nil {
		f.add("Proposal", cite(lastWords(m.Text), m))
	}
	switch m := x.reply; {
	case m == nil:
	case m.Kind == parse.Plan:
		f.add("Proposal", "the plan "+cite(firstWords(m.Text), m))
		f.add("Reply", render.If(m.Approved, "approved"), render.If(!m.Approved, "not approved"))
	case m.Kind == parse.Answer:
		f.add("Proposal", cite(firstWords(m.Detail), m))
		f.add("Reply", render.If(m.Text == "", "none came"), cite(firstWords(m.Text), m))
	case m.Kind == parse.Refusal:
		f.add("Reply", "refused call "+m.CallID, cite(firstWords(m.Text), m))
	default:
		f.add("Reply", cite(firstWords(m.Text), m))
	}
	f.add("Result", resultOf(r), prefixed("not found: ", strings.Join(r.Evidence.Missing, " ")),
		prefixed("turned down with: ", r.Evidence.Refusal))
	return f
}

// resultOf says what became of a call.
func resultOf(r *corpus.Row) string {
	switch r.Decision {
	case parse.Blocked:
		return Decision(r)
	case parse.NotRun:
		return "it did not run"
	case parse.Undecided:
		return "the log doesn't show it"
	}
	for i := range r.Effects {
		if r.Fate(i) != oracle.Happened {
			return "it was allowed, but may not have done all that it tried"
		}
	}
	return "it ran"
}

// citation returns a quote with its place, as far as either is known.
func citation(quote, file string, line int) string {
	quote = render.If(quote != "", "“"+quote+"”")
	return words(quote, inParentheses(render.Place(file, line).String()))
}

// shownWords is how much of a message is shown.
const shownWords = 60

func firstWords(text string) string {
	all := strings.Fields(text)
	return strings.Join(collect.First(shownWords, all), " ") + render.If(len(all) > shownWords, " …")
}

func lastWords(text string) string {
	all := strings.Fields(text)
	return render.If(len(all) > shownWords, "… ") + strings.Join(all[max(0, len(all)-shownWords):], " ")
}
