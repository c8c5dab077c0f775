package parse

import (
	"cmp"
	"strings"
)

// attachment reads what the client attaches to the conversation.
func (c *claudeReader) attachment(rec *claudeRecord) {
	a, p := rec.Get("attachment"), c.p
	if p.home == "" {
		p.home = homeOfState(a.Get("planFilePath").Str())
	}
	kind := a.Get("type").Raw()
	if kind == "hook_blocking_error" && a.Get("hookEvent").Raw() == "PreToolUse" {
		p.outcome(a.Get("toolUseID").Raw()).evidence.hook = true
	}
	if rec.agent != "" {
		return
	}
	switch kind {
	case "queued_command":
		if byHuman(a) {
			p.say(a.Get("source_uuid").Or(rec.Get("uuid")).Raw(), Prompt{Text: claudeWords(a.Get("prompt")), Time: rec.time})
		}
	case "environment":
		for dir := range a.Get("snapshot").Get("additionalWorkingDirectories").Items() {
			c.p.addDir(dir.Str())
		}
	// A switch in mid-turn shows in these before any record states the new mode.
	case "plan_mode":
		p.setMode(plan)
	case "auto_mode":
		if p.mode() != plan && !a.Get("bypass").True() && !a.Get("steerOnly").True() {
			p.setMode(Auto)
		}
	case "plan_mode_exit", "auto_mode_exit":
		if string(p.mode())+"_mode_exit" == kind {
			p.setMode("")
		}
	}
}

// system reads the client's own notices.
func (c *claudeReader) system(rec *claudeRecord) {
	p := c.p
	switch rec.Get("subtype").Raw() {
	case "init":
		for _, path := range rec.Get("memory_paths").Members() {
			p.home = cmp.Or(p.home, homeOfState(path.Str()))
		}
		for dir := range rec.Get("additional_directories").Items() {
			c.p.addDir(dir.Str())
		}
	case "permission_denied":
		e := &p.outcome(rec.Get("tool_use_id").Raw()).evidence
		e.denied = true
		e.text = cmp.Or(e.text, head(rec.message.Raw(), maxErrorStart))
		e.reasonType = cmp.Or(e.reasonType, rec.Get("decision_reason_type").Str())
	case "task_started":
		if rec.Get("task_type").Raw() == "local_agent" {
			p.outcome(rec.Get("tool_use_id").Raw()).child = rec.Get("task_id").Str()
		}
	case "local_command":
		content := rec.Get("content")
		if c.localCommand(content.Raw()); rec.agent == "" && strings.Contains(content.Raw(), "command-name") {
			p.say(rec.Get("uuid").Raw(), Prompt{Text: claudeWords(content), Time: rec.time})
		}
	case "informational":
		if rec.Get("tag").Raw() == "auto_mode_no_server_check" {
			p.review = max(p.review, reviewDenied)
		}
	}
}

// localCommand notes the folder that the output of /add-dir confirms.
func (c *claudeReader) localCommand(raw string) {
	if !strings.Contains(raw[:min(len(raw), 40)], "local-command-stdout") {
		return
	}
	if dir, ok := between(head(raw, maxErrorStart), ">Added ", " as a working directory"); ok {
		c.p.addDir(strings.NewReplacer("\x1b[1m", "", "\x1b[22m", "").Replace(dir))
	}
}
