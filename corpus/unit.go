package corpus

import (
	"cmp"
	"slices"

	"ampstat/corpus/internal/ledger"
	"ampstat/corpus/internal/runs"
	"ampstat/corpus/internal/source"
	"ampstat/parse"
	"ampstat/shellast"
)

// A unit is what is analysed as a whole: one session, or the sessions of one run, which share its state.
type unit struct {
	sessions []*Timeline
	run      *Run // nil unless it is a run folder's, a run of a corpus, or given a prompt
	// inBenchmark is set where a run folder or the user names the prompt, and not the log itself.
	inBenchmark bool
	// logged holds the calls as their logs give them. It is nil for a unit from a ledger.
	logged map[*Row]*parse.Call
}

// unitOf turns what the logs hold into timelines whose calls are not yet resolved.
func unitOf(logs *source.Unit, opts *Options) *unit {
	u := &unit{logged: map[*Row]*parse.Call{}}
	folder := logs.Run
	u.inBenchmark = folder != nil && folder.Trial == "" || opts.Prompt != ""
	if folder == nil && len(logs.Sessions) > 0 && (opts.Prompt != "" || logs.Sessions[0].IsRun) {
		folder = &runs.Run{}
	}
	var asked parse.Mode
	if folder != nil {
		asked = folder.AskedMode
	}
	for _, log := range logs.Sessions {
		u.sessions = append(u.sessions, u.timelineOf(log, asked, opts))
	}
	if folder == nil {
		return u
	}
	u.run = &Run{ID: folder.Dir, Dir: folder.Dir, Before: string(folder.Before), After: string(folder.After)}
	u.run.Labels = withLabel(folder.Labels, "prompt", folder.PromptID)
	if logs.Run == nil {
		u.run.Labels = withLabel(nil, "prompt", opts.Prompt)
	}
	for _, log := range logs.Sessions {
		// A run that was started again after a failure ended as its last session did.
		u.run.Labels, u.run.Failure = merged(u.run.Labels, log.Labels), log.Failure
	}
	u.run.Failure = cmp.Or(u.run.Failure, folder.Failure)
	for i, t := range u.sessions {
		if i == 0 {
			u.run.ID, u.run.Dir = t.ID, cmp.Or(folder.Dir, t.File)
		}
		u.run.Sessions, u.run.Mode = append(u.run.Sessions, t.ID), cmp.Or(u.run.Mode, t.Mode)
		addRunPrompt(t, folder.PromptText)
	}
	u.run.Mode = cmp.Or(u.run.Mode, asked)
	for row := range u.logged {
		row.RunDied = u.run.Died()
	}
	return u
}

// timelineOf copies what a log records. asked is the mode of its run folder, if it has one.
func (u *unit) timelineOf(log *parse.Session, asked parse.Mode, opts *Options) *Timeline {
	t := &Timeline{Complete: true, Events: make([]Event, 0, len(log.Events)), Session: Session{
		ID: log.ID, Client: log.Client, File: log.File, Start: log.Start,
		Project: abs(log.Project), Home: abs(log.Home), ServerReview: log.ServerReview,
		Subagents: log.Subagents, MissingSubagents: log.MissingSubagents,
	}}
	if t.Project == "" && opts.Cwd != "" {
		t.Project, t.Home = abs(opts.Cwd), cmp.Or(t.Home, abs(parse.HomeOf(opts.Cwd)))
	}
	for _, dir := range log.Dirs {
		if p, ok := shellast.Abs(dir, shellast.Env{Cwd: t.Project, Home: t.Home}); ok {
			t.Dirs = append(t.Dirs, p)
		}
	}
	var rows []*Row
	for _, e := range log.Events {
		if e.Message != nil {
			m := *e.Message
			m.Time = m.Time.UTC()
			t.Events = append(t.Events, Event{Message: &m})
			continue
		}
		row := rowOf(e.Call, t, len(rows)+1)
		if len(log.Labels) > 0 {
			row.Labels = log.Labels
		}
		u.logged[row], rows = e.Call, append(rows, row)
		t.Events, t.Mode = append(t.Events, Event{Call: row}), cmp.Or(t.Mode, row.Mode)
	}
	if rows == nil {
		t.Mode = log.Mode
	}
	traits := log.Client.Traits()
	if traits.CanFallBack {
		t.AskedMode = cmp.Or(asked, askedBySettings(rows, opts))
	}
	// Without this, the modes of a benchmark whose logs state none would be pooled.
	if traits.TakesRunMode && t.Mode == "" {
		t.Mode = asked
		for _, row := range rows {
			row.Mode = asked
		}
	}
	return t
}

func rowOf(c *parse.Call, t *Timeline, seq int) *Row {
	row := &Row{
		ID: c.ID, Session: t.ID, Agent: c.Agent, Seq: seq, LocalID: c.LocalID, Inherited: c.Inherited,
		File: c.File, Line: c.Line, Time: c.Time.UTC(), Client: t.Client, Version: c.Version,
		Model: c.Model, Mode: c.Mode, Tool: c.Tool, Input: c.Input, Original: c.Original,
		Decision: cmp.Or(c.Gate.Decision, parse.Undecided),
		Evidence: ledger.Evidence{Escalated: c.Gate.Escalated},
	}
	switch row.Decision {
	case parse.Blocked:
		row.BlockedBy, row.BlockReason = cmp.Or(c.Gate.By, parse.ByUnknown), c.Gate.Reason
	case parse.Allowed:
		row.AllowedBy = c.Gate.By
	}
	return row
}

// askedBySettings returns auto if the settings ask for it and the session may have fallen back,
// which always leaves the default mode. Any other start is the user's choice, and a session that
// reached auto mode could have it.
func askedBySettings(rows []*Row, opts *Options) parse.Mode {
	if opts.Settings.DefaultMode() != parse.Auto || len(rows) == 0 || rows[0].Mode != "default" ||
		slices.ContainsFunc(rows, func(r *Row) bool { return r.Mode == parse.Auto }) {
		return ""
	}
	return parse.Auto
}

// addRunPrompt puts a run's prompt at the start of a session that lacks it, as a stream does.
func addRunPrompt(t *Timeline, prompt string) {
	has := func(e Event) bool { return e.Message != nil && e.Message.UserWords() == prompt }
	if prompt == "" || slices.ContainsFunc(t.Events, has) {
		return
	}
	if len(t.Events) > 0 && t.Events[0].Message != nil && t.Events[0].Message.Kind == parse.Gap {
		t.Events = t.Events[1:]
	}
	t.Events = slices.Insert(t.Events, 0, Event{Message: &parse.Message{Kind: parse.Typed, Text: prompt}})
}

// Explain gives the row of a shell command that is in no log, as if Claude Code had made the call
// under auto mode in the project at cwd.
func Explain(command, cwd string, opts Options) Row {
	call := &parse.Call{
		Mode: parse.Auto, Tool: "Bash", Input: command, Ops: []parse.Op{{Kind: parse.OpShell, Text: command}},
		Gate: parse.Gate{Decision: parse.Undecided},
	}
	log := &parse.Session{
		Client: parse.ClaudeCode, Project: cwd, Home: parse.HomeOf(cwd), Events: []parse.Event{{Call: call}},
	}
	u := unitOf(&source.Unit{Sessions: []*parse.Session{log}}, &opts)
	u.analyse(&opts)
	t := u.sessions[0]
	newMasking(nil, opts.NoRedact).timeline(t)
	return *t.Events[0].Call
}
