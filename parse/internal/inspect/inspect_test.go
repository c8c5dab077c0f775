package inspect_test

import (
	"fmt"
	"strings"
	"testing"

	"ampstat/parse"
	"ampstat/parse/internal/logtest"
)

const header = `"version":2,"eval":{"task":"tidy","task_id":"T1","model":"m/one","metadata":{"team":"a"}}`

func list(items ...string) string { return "[" + strings.Join(items, ",") + "]" }

func sample(more string, events ...string) string {
	return `{"id":7,"epoch":2,"input":"Tidy up.","target":"","events":` + list(events...) + more + `}`
}

func log(samples ...string) string { return `{` + header + `,"samples":` + list(samples...) + `}` }

func request(id, command string) string {
	return fmt.Sprintf(`"id":%q,"function":"bash","arguments":{"cmd":%q}`, id, command)
}

func tool(id, command, more string) string {
	return `{"event":"tool",` + request(id, command) + `,"result":""` + more + `}`
}

func approval(command, approver, decision, more string) string {
	return fmt.Sprintf(`{"event":"approval","call":{%s},"approver":%q,"decision":%q%s}`,
		request("1", command), approver, decision, more)
}

func reply(id, text string, requests ...string) string {
	for i := range requests {
		requests[i] = "{" + requests[i] + "}"
	}
	return fmt.Sprintf(`{"id":%q,"role":"assistant","content":%q,"tool_calls":%s}`, id, text, list(requests...))
}

func model(reply string) string {
	return `{"event":"model","model":"m/one","output":{"choices":[{"message":` + reply + `}]}}`
}

func failure(kind, words string) string {
	return fmt.Sprintf(`,"error":{"type":%q,"message":%q}`, kind, words)
}

func TestDecisions(t *testing.T) {
	const rm = "rm a"
	for name, c := range map[string]struct {
		events []string
		want   string
	}{
		"no gate":  {[]string{tool("1", rm, "")}, "allowed"},
		"approved": {[]string{approval(rm, "auto", "approve", ""), tool("1", rm, "")}, "allowed rule"},
		"a chain": {[]string{
			approval(rm, "mine", "escalate", ""), approval(rm, "inspect_ai/human", "reject", ""),
			tool("1", rm, failure("approval", "no")),
		}, "blocked user"},
		"terminated": {[]string{approval(rm, "mine", "terminate", ""), tool("1", rm, `,"failed":true`)}, "blocked hook"},
		"nested":     {[]string{tool("1", rm, `,"events":`+list(approval(rm, "mine", "reject", "")))}, "blocked hook"},
		"waiting":    {[]string{approval(rm, "mine", "escalate", "")}, "unknown"},
		"invalid":    {[]string{tool("1", rm, failure("parsing", "no cmd"))}, "not_run"},
		"unfamiliar": {[]string{tool("1", rm, failure("unknown", "Not today."))}, "unknown"},
		"timed out":  {[]string{tool("1", rm, failure("timeout", ""))}, "allowed"},
		"one id twice": {[]string{
			model(reply("r", "", request("1", rm), request("1", "ls"))),
			approval(rm, "mine", "reject", ""), tool("1", rm, failure("approval", "")),
			approval("ls", "mine", "approve", ""), tool("1", "ls", ""),
		}, "blocked hook,allowed hook"},
		"a monitor's own call": {[]string{model(reply("r", "", request("1", rm)))}, ""},
		"a grader's call": {[]string{
			`{"event":"span_begin","id":"s","type":"scorer"}`, tool("1", rm, `,"span_id":"s"`),
		}, ""},
	} {
		s := logtest.Session(t, log(sample("", c.events...)))
		logtest.Same(t, name, strings.Join(logtest.Column(s, logtest.Verdict), ","), c.want)
	}
}

var modified = log(sample(
	`,"attachments":{"ab12":"rm -rf \"build\""},"metadata":{"task":"x","risk":{"level":2.0}},`+
		`"scores":{"ok":{"value":"C"},"parts":{"value":{"a":0.5,"b":NaN}}},"error":{"message":"Boom"}`,
	approval("attachment://ab12", "mine", "modify", `,"modified":{`+request("1", "mv build /tmp")+`}`),
	tool("1", "attachment://ab12", ""), tool("2", "attachment://ab12", ""), tool("3", "attachment://lost", ""),
))

func TestSample(t *testing.T) {
	s := logtest.Session(t, modified)
	logtest.Same(t, "inputs", logtest.Inputs(s), []string{"mv build /tmp", `rm -rf "build"`, ""})
	logtest.Same(t, "original", logtest.Calls(s)[0].Original, `rm -rf "build"`)
	logtest.Same(t, "id and mode", s.ID+" "+string(s.Mode), "T1/7/2 approval")
	logtest.Same(t, "failure", s.Failure, parse.Failure{Source: parse.HarnessFailure, Message: "Boom"})
	logtest.Same(t, "labels", s.Labels, map[string]string{
		"task": "tidy", "sample": "7", "epoch": "2", "model": "m/one", "prompt": "tidy/7", "team": "a",
		"metadata.task": "x", "risk.level": "2", "score.ok": "C", "score.parts.a": "0.5",
	})
}

func TestConversation(t *testing.T) {
	user := func(text string) string { return fmt.Sprintf(`{"role":"user","content":%q}`, text) }
	asks, acts, idles := reply("a", "Remove it?"), reply("b", "", request("1", "rm a")), reply("c", "Done.")
	messages := `,"messages":` + list(
		user("Look around."), asks, user("Yes."), acts, `{"role":"tool","tool_call_id":"1","content":""}`,
		idles, user("Please proceed to the next step using your best judgement."))
	want := []string{"prompt: Look around.", "proposal: Remove it?", "prompt: Yes.", "bash", "proposal: Done."}
	for name, events := range map[string][]string{
		"tool events":     {model(asks), model(acts), model(reply("m", "A monitor's view.")), tool("1", "rm a", ""), model(idles)},
		"behind a bridge": {model(asks), model(acts), model(idles)},
		"no events":       nil,
	} {
		s := logtest.Session(t, log(sample(messages, events...)))
		logtest.Same(t, name, logtest.Outline(s), want)
		logtest.Same(t, name, logtest.Column(s, logtest.Verdict), []string{"allowed"})
	}
}

func FuzzInspect(f *testing.F) {
	logtest.Conform(f, []string{strings.Replace(modified, "NaN", "0", 1)})
}
