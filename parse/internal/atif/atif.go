// Package atif reads trajectories in the Agent Trajectory Interchange Format, which Harbor writes.
// Most are converted from another agent's log, and keep its tools and the words of its results.
package atif

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"ampstat/parse/internal/event"
	"ampstat/parse/internal/harness"
	"ampstat/parse/internal/miniswe"
	"ampstat/parse/internal/reader"
	"ampstat/parse/internal/scan"
	"ampstat/parse/internal/sweagent"
)

// Client declares ATIF trajectories.
var Client = reader.Client{
	Name: "atif",
	Traits: reader.Traits{
		NoGate: true, MayKeepFolder: true,
		FreshShellTools: []string{"exec", "exec_command", "shell", "shell_command", "run_shell_command"},
	},
	Formats:  []reader.Format{{Match: match, Open: reader.EachAlone(read), Document: true}},
	Converts: true,
}

// sequel ends the id of a file in which Terminus sums up its run, or goes on with it.
var sequel = regexp.MustCompile(`(?:-cont-\d+|-summarization-\d+-\w+)+$`)

func match(rec scan.Record) (reader.Head, bool) {
	step := rec.First("steps")
	if !strings.HasPrefix(rec.Get("schema_version").Str, "ATIF-") && (!step.Has("step_id") || !step.Has("source")) {
		return reader.Head{}, false
	}
	return reader.Head{Session: sequel.ReplaceAllString(rec.Get("session_id").Str, ""), Alone: true}, true
}

func read(f *reader.File, rec scan.Record) {
	head, _ := match(rec)
	p := f.NewRun(head.Session)
	if head.Session != rec.Get("session_id").Str || rec.Has("agent.extra.continuation_index") {
		p.IsRun, p.SideOnly = false, true // It adds to the run of that name, and comes after it.
	}
	p.SetLabel("agent", rec.Get("agent.name").Str)
	p.SetLabel("model", rec.Get("agent.model_name").Str)
	p.AddLabels("", rec.Get("extra"))
	harness.SetProject(p, rec.Get("agent.extra.cwd").Str)
	readTrajectory(p, rec, "")
	if folders := rec.Get("agent.extra.cwds").Array(); len(folders) == 1 { // They are in no order.
		harness.SetProject(p, folders[0].Str)
	}
}

// A trajectory is what the steps of one agent share.
type trajectory struct {
	part     *reader.Part
	agent    scan.Record
	subagent string // or "" for the main agent
	shell    harness.Shell
	native   bool            // Some step has its calls in tool_calls, so none has them in its text.
	silent   []*reader.Entry // the main agent's last commands, if Harbor left out their results
}

func readTrajectory(p *reader.Part, rec scan.Record, subagent string) {
	t := &trajectory{part: p, agent: rec.Member("agent"), subagent: subagent}
	for step := range rec.Items("steps") {
		t.native = t.native || step.First("tool_calls").Has()
	}
	for step := range rec.Items("steps") {
		t.readStep(step)
	}
	for child := range rec.Items("subagent_trajectories") {
		readTrajectory(p, child, cmp.Or(child.Get("trajectory_id", "session_id").Str, "subagent"))
	}
}

func (t *trajectory) readStep(step scan.Record) {
	p, source, subagent := t.part, step.Get("source").Str, t.subagent
	copied, text := step.Get("is_copied_context").Bool(), reader.Content(step.Member("message"), `\n`)
	p.Advance(step, step.Get("timestamp"), copied)
	p.Distinguish(text)
	if step.Get("extra.is_sidechain").Bool() {
		subagent = cmp.Or(step.Get("extra.agent_id").Str, "subagent")
	}
	if subagent == "" && !p.HasCalls() {
		harness.SetProject(p, cmp.Or(step.Get("extra.cwd").Str, harness.ProjectIn(text)))
	}
	switch {
	case copied: // Its calls count where they were made.
		if source == "user" && subagent == "" {
			p.Say("copied", event.Message{Kind: event.Gap})
		}
	case source == "agent" || step.Has("tool_calls"):
		t.readTurn(step, text, subagent)
	case subagent != "":
	case source == "user":
		p.Prompt("", harness.UserWords(text))
	case source == "system":
		p.Prompt("", harness.TaskIn(text))
	}
}

// readTurn reads what the agent said and did in a step.
func (t *trajectory) readTurn(step scan.Record, text, subagent string) {
	words, calls := t.callsOf(step, text)
	if subagent == "" {
		t.part.AgentText("", words)
		for _, e := range t.silent { // The agent went on, so they had ended.
			harness.Ran(t.part, e.ID, "", false)
		}
		t.silent = nil
	}
	cwd := step.Get("extra.cwd").Str
	for i, e := range calls {
		e.ID = cmp.Or(e.ID, "step-"+step.Get("step_id").String()+"-"+strconv.Itoa(i+1))
		e.Agent, e.Cwd, e.Version = subagent, cwd, t.agent.Get("version").Str
		e.Model = cmp.Or(step.Get("model_name").Str, t.agent.Get("model_name").Str)
		if harness.MayChangeFolder(e) {
			cwd = ""
		}
		t.part.Add(e, text+step.Get("timestamp").Str+step.Get("step_id").Raw)
	}
	t.readResults(step, calls)
}

// callsOf returns a step's calls, and its text without those that are written there.
func (t *trajectory) callsOf(step scan.Record, text string) (words string, calls []*reader.Entry) {
	for call := range step.Items("tool_calls") {
		id, tool := call.Get("tool_call_id").Str, call.Get("function_name").Str
		args := reader.ArgumentsOf(call, "arguments")
		e := harness.NewEntry(id, tool, args)
		if action, ok := args.Lookup("raw_action"); ok && tool == "swe_agent_action" {
			e = sweagent.NewEntry(id, strings.TrimSpace(action), "")
		}
		e.Line, calls = call.Line(), append(calls, e)
	}
	switch {
	case t.native:
		return text, calls
	case t.agent.Get("name").Str == miniswe.Client.Name:
		return miniswe.TextCalls(text)
	}
	return harness.TextCalls(text)
}
