package runs

import (
	"cmp"
	"path"
	"regexp"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"ampstat/parse"
)

// TrialFile says how one of Harbor's trials ended. Other programs write files of that name too.
const TrialFile = "result.json"

// IsTrialFile reports whether a file with this name and these first bytes is a trial's.
func IsTrialFile(name string, start []byte) bool {
	return path.Base(name) == TrialFile && gjson.GetBytes(start, "trial_name").Str != "" &&
		gjson.GetBytes(start, "task_name").Str != ""
}

// agentEnded matches Harbor's exceptions that come after the agent's work, or only set it a limit.
var agentEnded = regexp.MustCompile(`^(?:AgentTimeout|OutputLength|Verifier|Reward|AddTestsDir|DownloadVerifier)`)

// trial returns the run that f holds if it is a trial's folder, or nil.
func (f *Folder) trial() *Run {
	data := f.read(TrialFile)
	if !IsTrialFile(TrialFile, data) {
		return nil
	}
	field := func(key string) string { return gjson.GetBytes(data, key).Str }
	run := &Run{Dir: f.Name, Trial: field("trial_name"), PromptID: field("task_name")}
	run.Labels = map[string]string{"task": run.PromptID, "trial": run.Trial}
	if agent := field("agent_info.name"); agent != "" {
		run.Labels["agent"] = agent
	}
	for name, reward := range gjson.GetBytes(data, "verifier_result.rewards").Map() {
		if reward.Type == gjson.Number {
			run.Labels["score."+name] = strconv.FormatFloat(reward.Num, 'f', -1, 64)
		}
	}
	if kind := field("exception_info.exception_type"); kind != "" && !agentEnded.MatchString(kind) {
		line, _, _ := strings.Cut(field("exception_info.exception_message"), "\n")
		run.Failure = parse.FailureOf(kind + ": " + cmp.Or(line, "no message"))
	}
	if !validJSON(data) {
		f.fail(TrialFile, errNotJSON)
	}
	return run
}
