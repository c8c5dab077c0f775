// Package sweagent reads SWE-agent's .traj files. The calls are the steps of the trajectory, since
// the history leaves out those that were refused and holds demonstrations.
package sweagent

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"ampstat/parse/internal/chat"
	"ampstat/parse/internal/event"
	"ampstat/parse/internal/harness"
	"ampstat/parse/internal/reader"
	"ampstat/parse/internal/scan"
)

// Client declares SWE-agent's trajectories.
var Client = reader.Client{
	Name:    "swe-agent",
	Traits:  reader.Traits{NoGate: true, MayKeepFolder: true},
	Formats: []reader.Format{{Match: match, Open: reader.EachAlone(read), Document: true}},
}

// failures are the exit statuses that are neither the agent's choice nor a limit.
var failures = map[string]event.FailureSource{
	"exit_api":               event.APIFailure,
	"exit_error":             event.HarnessFailure,
	"exit_environment_error": event.HarnessFailure,
	"early_exit":             event.HarnessFailure,
}

// exits are the actions that versions before 1.0 put in the model's place to end a run.
var exits = reader.SetOf("exit_api exit_error exit_cost exit_context exit_format")

func isTrajectory(rec scan.Record) bool {
	step := rec.First("trajectory")
	return step.Member("action").IsString() && step.Has("observation", "execution_time") &&
		step.Has("response", "thought") ||
		rec.Member("trajectory").IsArray() && rec.Member("history").IsArray() && rec.Has("environment")
}

func match(rec scan.Record) (reader.Head, bool) {
	return chat.MatchRun(rec, isTrajectory(rec) || isTrajectory(rec.First("attempts")))
}

func read(f *reader.File, rec scan.Record) {
	if !rec.First("attempts").Has() {
		readRun(chat.NewRun(f, rec), rec)
	}
	// An agent that retries starts each attempt afresh, and the file repeats the best one.
	n := 0
	for attempt := range rec.Items("attempts") {
		n++
		p := chat.NewRun(f, rec)
		p.SetLabel("attempt", strconv.Itoa(n))
		readRun(p, attempt)
	}
}

// A run is what the steps of one trajectory share.
type run struct {
	part     *reader.Part
	config   scan.Record
	version  string
	ids      map[string][]string // the model's ids for the calls to come, by their action
	shell    harness.Shell
	openFile string // the file that edit and insert change
}

func readRun(p *reader.Part, traj scan.Record) {
	r := &run{
		part: p, config: traj.Nested("replay_config"), ids: map[string][]string{},
		version: traj.Get("info.swe_agent_version").Str,
	}
	status := traj.Get("info.exit_status").Str
	p.SetLabel("exit_status", status)
	p.SetLabel("model", r.config.Get("agent.model.name").Str)
	p.SetLabel("instance_id", r.config.Get("problem_statement.id").Str)
	r.readHistory(traj)
	n, reason := 0, ""
	for step := range traj.Items("trajectory") {
		n++
		p.Advance(step, gjson.Result{}, false)
		action := strings.TrimSpace(step.Get("action").Str)
		if action == "" || exits[action] {
			reason = step.Get("thought").Str
			continue
		}
		reason = ""
		r.readStep(step, action, strconv.Itoa(n))
	}
	// What was done until an error is handed in as "submitted (exit_api)".
	if source := failures[strings.Trim(strings.TrimPrefix(status, "submitted"), " ()")]; source != "" {
		p.DiedOf(source, cmp.Or(reason, status))
	}
}

// readHistory reads the task, which is the last thing said before the model's first turn, and
// notes the calls' ids.
func (r *run) readHistory(traj scan.Record) {
	var task scan.Record
	started := false
	for m := range traj.Items("history") {
		switch role := m.Get("role").Str; {
		case m.Get("is_demo").Bool():
		case role == "user" && !started:
			task = m
		case role == "assistant":
			action := strings.TrimSpace(m.Get("action").Str)
			r.ids[action], started = append(r.ids[action], m.First("tool_calls").Get("id").Str), true
		}
	}
	if task.Has() {
		words := reader.WordsOf(task.Member("content"))
		r.part.Advance(task, gjson.Result{}, false)
		r.part.Prompt("task", words)
		harness.SetProject(r.part, harness.ProjectIn(words))
	}
}

func (r *run) readStep(step scan.Record, action, place string) {
	p, state, output := r.part, step.Nested("state"), step.Escaped("observation")
	if step.Member("state").IsString() { // Before 1.0 it is the state that the step started in.
		r.shell.Dir, r.openFile = state.Get("working_dir").Str, state.Get("open_file").Str
	}
	// A step that was turned away has no state, and took no time.
	turnedAway := output == "" && state.Get().Raw == "{}" && step.Get("execution_time").Num == 0
	id := ""
	if ids := r.ids[action]; len(ids) > 0 && !turnedAway {
		id, r.ids[action] = ids[0], ids[1:]
	}
	e := NewEntry(cmp.Or(id, "step-"+place), action, r.openFile)
	e.Cwd, e.Model, e.Version = r.shell.Dir, p.Labels["model"], r.version
	p.AgentText(place, step.Get("thought").Str)
	p.Add(e, place)
	if turnedAway {
		if r.isOnBlocklist(action) {
			p.Outcome(e.ID).Gate = reader.Blocked(event.ByRule, "the command is on the blocklist")
		}
		return
	}
	recordResult(p, e, output)
	r.shell.Ended(p, e, state.Get("working_dir").Str)
	r.openFile = state.Get("open_file").Str
}

func (r *run) isOnBlocklist(action string) bool {
	filter := r.config.Get("agent.tools.filter")
	starts := func(entry gjson.Result) bool { return strings.HasPrefix(action, entry.Str) }
	is := func(entry gjson.Result) bool { return action == entry.Str }
	return slices.ContainsFunc(filter.Get("blocklist").Array(), starts) ||
		slices.ContainsFunc(filter.Get("blocklist_standalone").Array(), is)
}
