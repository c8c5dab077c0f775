package parse

import (
	"strings"

	"ampstat/parse/internal/scan"
)

func matchGeminiStream(v scan.Value) (Head, bool) {
	h, ok := Head{Client: GeminiCLI}, false
	switch v.Get("type").Raw() {
	case "init":
		h.Session, ok = v.Get("session_id").Raw(), v.Get("session_id").Exists() && v.Get("model").Exists()
	case "tool_use":
		ok = v.Get("tool_id").Exists() && v.Get("tool_name").Exists()
	case "tool_result":
		ok = v.Get("tool_id").Exists() && v.Get("status").Exists()
	case "message":
		ok = v.Get("role").Exists() && v.Get("content").IsString() && !v.Get("id").Exists()
	case "result":
		ok = v.Get("stats").IsObject()
	}
	return h, ok && v.Get("timestamp").IsString()
}

// geminiStreamReader reads the output of gemini --output-format stream-json. Its calls have the chat's ids.
type geminiStreamReader struct {
	*reader
	p     *Part
	model string
	uses  idUses
}

func openGeminiStream(r *reader) func(scan.Value) { return (&geminiStreamReader{reader: r}).read }

func (g *geminiStreamReader) read(v scan.Value) {
	g.p = g.part(GeminiCLI, v.Get("session_id").Raw(), g.p)
	p := g.p
	p.main, p.stream = true, true
	at := p.tick(v.Get("timestamp"), false)
	switch v.Get("type").Raw() {
	case "init":
		g.model = v.Get("model").Str()
	case "message":
		if v.Get("role").Raw() == "user" {
			p.say("", Prompt{Text: withoutMachineText(v.Get("content").Str()), Time: at})
		}
	case "tool_use":
		e := geminiTools.newEntry(v.Get("tool_id").Str(), v.Get("tool_name").Str(), argumentsOf(v.Get("parameters")))
		e.Line, e.Time, e.Model = g.stream.Line, at, g.model
		p.add(e, g.uses.number(e.ID, v.Get("timestamp").Str()))
	case "tool_result":
		g.result(v)
	}
}

// result reads what the user was shown, which has an exit code only where a command printed nothing.
func (g *geminiStreamReader) result(v scan.Value) {
	p, id, raw := g.p, v.Get("tool_id").Raw(), v.Get("output").Raw()
	o, e := p.outcome(id), p.calls[id]
	switch {
	case v.Get("status").Raw() != "success":
		p.failed(o, v.Get("error").Get("message").Or(v.Get("output")).Raw(), geminiDenials, geminiNotRun)
		if o.gate.Decision != Blocked && v.Get("error").Get("type").Raw() == "policy_violation" {
			o.gate = Gate{Decision: Blocked, By: ByRule, Reason: brief(head(raw, maxErrorStart))}
		}
	case e != nil && refusedCommand(e, raw):
		p.failed(o, raw, geminiDenials, nil)
	default:
		o.answered, o.gate = true, Gate{Decision: Allowed}
		if e != nil && runsCommand(e.Ops) {
			failed := strings.HasPrefix(raw, "Command exited with code: ") || strings.HasSuffix(raw, ": command not found")
			// Any other command may have failed, which is as good as not knowing that it ended.
			o.result = Result{Failed: failed, Unfinished: !failed && raw != "", Output: p.keep(raw, shown, maxOutput)}
		}
	}
}
