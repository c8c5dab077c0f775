package claude

import (
	"cmp"
	"strings"

	"ampstat/parse/internal/event"
	"ampstat/parse/internal/reader"
)

// attachment reads what the client attaches to the conversation.
func (c *logReader) attachment(rec *record) {
	a, p := rec.Member("attachment"), c.p
	p.Home = cmp.Or(p.Home, reader.HomeOfState(a.Get("planFilePath").Str))
	kind := a.Get("type").Str
	if kind == "hook_blocking_error" && a.Get("hookEvent").Str == "PreToolUse" {
		evidenceOf(p.Outcome(a.Get("toolUseID").Str)).hook = true
	}
	if rec.agent != "" {
		return
	}
	switch kind {
	case "queued_command":
		if byHuman(a) {
			c.typed(cmp.Or(a.Get("source_uuid").Str, rec.Get("uuid").Str), a.Member("prompt"))
		}
	case "environment":
		for dir := range a.Get("snapshot.additionalWorkingDirectories").Values() {
			p.AddDir(dir.Str)
		}
	// A switch in mid-turn shows in these before any record states the new mode.
	case "plan_mode":
		p.SetMode(planMode)
	case "auto_mode":
		if p.Mode() != planMode && !a.Get("bypass").Bool() && !a.Get("steerOnly").Bool() {
			p.SetMode(event.Auto)
		}
	case "plan_mode_exit", "auto_mode_exit":
		if string(p.Mode())+"_mode_exit" == kind {
			p.SetMode("")
		}
	}
}

// system reads the client's own notices.
func (c *logReader) system(rec *record) {
	p := c.p
	switch rec.Get("subtype").Str {
	case "init":
		for path := range rec.Get("memory_paths").Values() {
			p.Home = cmp.Or(p.Home, reader.HomeOfState(path.Str))
		}
		for dir := range rec.Get("additional_directories").Values() {
			p.AddDir(dir.Str)
		}
	case "permission_denied":
		e := evidenceOf(p.Outcome(rec.Get("tool_use_id").Str))
		e.denied = true
		e.text = cmp.Or(e.text, reader.Start(rec.Escaped("message"), reader.MaxErrorStart))
		e.reasonType = cmp.Or(e.reasonType, rec.Get("decision_reason_type").Str)
	case "task_started":
		if rec.Get("task_type").Str == "local_agent" {
			p.Outcome(rec.Get("tool_use_id").Str).Child = rec.Get("task_id").Str
		}
	case "local_command":
		text := rec.Get("content").Str
		c.noteAddedDir(text)
		if rec.agent == "" && strings.Contains(text, commandTag) {
			c.typed(rec.Get("uuid").Str, rec.Member("content"))
		}
	case "informational":
		if rec.Get("tag").Str == "auto_mode_no_server_check" {
			p.Review = max(p.Review, reader.ReviewDenied)
		}
	}
}

// noteAddedDir notes the folder that the output of /add-dir confirms.
func (c *logReader) noteAddedDir(text string) {
	if !strings.Contains(text[:min(len(text), 40)], "local-command-stdout") {
		return
	}
	if dir, ok := reader.Between(text, ">Added ", " as a working directory"); ok {
		c.p.AddDir(strings.NewReplacer("\x1b[1m", "", "\x1b[22m", "").Replace(dir))
	}
}
