package otel

import (
	"cmp"
	"strings"

	"ampstat/parse/internal/claude"
	"ampstat/parse/internal/event"
	"ampstat/parse/internal/reader"
)

// classifierVerdicts says who decided, by the value of classifier_verdict.
var classifierVerdicts = map[string]event.Decider{
	"allow": event.ByClassifier, "block": event.ByClassifier,
	"unavailable": event.ByUnavailable, "no_verdict": event.ByUnavailable,
}

func readDecision(f *reader.File, p *reader.Part, e logRecord) {
	call := addCall(f, p, e, e.input(), event.ToDecision)
	if call == nil {
		return
	}
	gate := e.gate()
	o := p.Outcome(call.ID)
	o.Reported = cmp.Or(gate, o.Reported)
	// No event has the user's answer to a question or a plan, or the words given with a refusal.
	if call.Role == reader.Asks && call.Tool != "EnterPlanMode" ||
		gate.Decision == event.Blocked && gate.By == event.ByUser {
		addGap(p, call.ID)
	}
}

func readResult(f *reader.File, p *reader.Part, e logRecord) {
	in := e.input()
	call := addCall(f, p, e, in, event.ToResult)
	if call == nil {
		return
	}
	o, failed := p.Outcome(call.ID), !e.get("success").Bool()
	o.Ran(event.Result{Failed: failed, Unfinished: in.Get("run_in_background").Bool()})
	if !failed || call.Role != reader.Spawns {
		return
	}
	// The Agent tool applies its deny rules itself, after the gate has recorded an acceptance.
	// Without its words, that refusal looks like a request for a type of agent that doesn't exist.
	text, kind := e.text("error"), e.text("error_type")
	if by := claude.Denials.Who(text); by != "" {
		o.Gate = claude.Denial(by, text)
	} else if text == "" && (kind == "" || kind == "AgentTypeError") {
		o.Gate.Decision = event.Undecided
	}
}

// addCall adds what one event shows of its call. It returns nil if the event doesn't name one.
func addCall(f *reader.File, p *reader.Part, e logRecord, in input, shown event.Abridged) *reader.Entry {
	id := e.text("tool_use_id")
	if id == "" {
		f.Damaged(e.Line(), e.name()+" event without a tool_use_id, which older clients don't send")
		return nil
	}
	call := e.entry(id, in)
	call.Abridged, call.Agent, call.Version = shown, e.text("agent_id"), e.text("service.version")
	call.Model, call.Mode = e.text("model"), event.Mode(e.text("permission_mode"))
	p.Add(call, "")
	p.Outcome(id).ChildLogged = true
	return call
}

// gate reads a tool_decision event. A source of "config" stands for rules, the mode, the classifier
// and the lack of anyone to ask alike.
func (e logRecord) gate() event.Gate {
	verdict, source := e.text("classifier_verdict"), e.text("source")
	// The mode came with the same version as the verdict, and is the first to go under a limit on
	// attributes. So where it stands, the lack of a verdict means that there was none.
	recent := e.text("permission_mode") != ""
	// Without a terminal, the client reports a rule in the user's own settings as the user's choice.
	headless := e.text("terminal.type") == "non-interactive"
	by := classifierVerdicts[verdict]
	switch {
	case by != "":
	case source == "hook":
		by = event.ByHook
	case headless && source == "user_permanent":
		by = event.ByRule
	case headless && source == "user_reject" && !recent:
	case strings.HasPrefix(source, "user_"):
		by = event.ByUser
	}
	var gate event.Gate
	switch e.text("decision") {
	case "accept":
		gate = event.Gate{Decision: event.Allowed, By: by}
	case "reject":
		gate = reader.Blocked(cmp.Or(by, event.ByUnknown), e.text("classifier_category"))
	default:
		return gate
	}
	gate.NoVerdict = recent && verdict == ""
	return gate
}
