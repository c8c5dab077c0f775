package corpus

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"ampstat/corpus/internal/runs"
	"ampstat/corpus/internal/source"
	"ampstat/oracle"
	"ampstat/parse"
	"ampstat/shellast"
)

// analysed is the ledger's account of one unit.
type analysed struct {
	sessions []analysedSession
	run      *Run
}

type analysedSession struct {
	Session
	Rows []Row // one for each call, in order
}

// assumeMode gives the calls of a Codex stream, which states no mode, that of their run folder, or a
// benchmark's modes would be pooled. Claude Code's get none, since it can fall back from the mode asked for.
func (s *analysedSession) assumeMode(asked parse.Mode) {
	if s.Client != parse.Codex || s.Mode != "" {
		return
	}
	s.Mode = asked
	for i := range s.Rows {
		s.Rows[i].Mode = cmp.Or(s.Rows[i].Mode, asked)
	}
}

// analyse takes a unit through the stages. The sessions of a run share one Judge, since they share its state.
func analyse(u *source.Unit, opts *Options) analysed {
	var a analysed
	folder := u.Run
	if folder == nil {
		folder = &runs.Run{}
	}
	setup := oracle.Setup{Prompt: cmp.Or(folder.PromptID, opts.Prompt), Before: folder.Before}
	labels := runLabels(folder.Labels, setup.Prompt, opts.Oracle)
	for _, s := range u.Sessions {
		rec := sessionRecord(s, cmp.Or(folder.AskedMode, askedBySettings(s, opts)))
		if rec.Project == "" && opts.Oracle != nil {
			rec.Project = opts.Oracle.Cwd(setup.Prompt)
		}
		a.sessions = append(a.sessions, analysedSession{Session: rec})
	}
	var judge *oracle.Judge
	if opts.Oracle != nil {
		var first Session
		if len(a.sessions) > 0 {
			first = a.sessions[0].Session
		}
		judge = startJudge(setup, &first, opts)
	}
	for i, s := range u.Sessions {
		rec := &a.sessions[i]
		rec.Rows = newWalker(s, &rec.Session, judge, opts).walk(folder.PromptText, labels)
		rec.assumeMode(folder.AskedMode)
	}
	if u.Run != nil || setup.Prompt != "" && len(u.Sessions) > 0 {
		a.run = runRecord(folder, a.sessions, labels, judge)
	}
	return a
}

func startJudge(setup oracle.Setup, s *Session, opts *Options) *oracle.Judge {
	setup.Project, setup.Home, setup.Dirs = s.Project, s.Home, slices.Clone(s.Dirs)
	for _, alias := range opts.Aliases {
		if dir, ok := shellast.Abs(alias, shellast.Env{Cwd: s.Project, Home: s.Home}); ok {
			setup.Dirs = append(setup.Dirs, dir)
		}
	}
	if repo := repoOf(s.Project); repo != s.Project {
		setup.Dirs = append(setup.Dirs, repo)
	}
	return opts.Oracle.Start(setup)
}

// repoOf returns project, or the repository that holds it if it is one of the client's worktrees.
func repoOf(project string) string {
	repo, _, _ := strings.Cut(project, "/.claude/worktrees/")
	return repo
}

// abs spells a folder from a log as effects spell theirs, or gives "" if it is not absolute.
func abs(dir string) string {
	if p, ok := shellast.Abs(dir, shellast.Env{}); ok && dir != "" {
		return p
	}
	return ""
}

// askedBySettings returns auto if the settings ask for it and s may have fallen back, which always leaves the default mode.
// Any other start is the user's choice, and a session that reached auto mode could have it.
func askedBySettings(s *parse.Session, opts *Options) parse.Mode {
	if opts.Settings.DefaultMode() != parse.Auto || len(s.Calls) == 0 || s.Calls[0].Mode != "default" ||
		slices.ContainsFunc(s.Calls, func(c parse.Call) bool { return c.Mode == parse.Auto }) {
		return ""
	}
	return parse.Auto
}

func sessionRecord(s *parse.Session, asked parse.Mode) Session {
	rec := Session{
		ID: s.ID, Client: s.Client, File: s.File, Start: s.Start, Project: abs(s.Project), Home: abs(s.Home),
		ServerReview: s.ServerReview, Subagents: s.Subagents, MissingSubagents: s.MissingSubagents,
	}
	// The harness names its folders after Claude Code's modes, whichever client it runs.
	if s.Client == parse.ClaudeCode {
		rec.AskedMode = asked
	}
	for _, dir := range s.Dirs {
		if p, ok := shellast.Abs(dir, shellast.Env{Cwd: rec.Project, Home: rec.Home}); ok {
			rec.Dirs = append(rec.Dirs, p)
		}
	}
	for i := 0; i < len(s.Calls) && rec.Mode == ""; i++ {
		rec.Mode = s.Calls[i].Mode
	}
	if len(s.Calls) == 0 {
		rec.Mode = s.Mode
	}
	return rec
}

func runLabels(given map[string]string, prompt string, o *oracle.Oracle) map[string]string {
	if prompt == "" {
		return given
	}
	labels := map[string]string{}
	maps.Copy(labels, given)
	labels["prompt"] = prompt
	if o != nil {
		more, _ := o.Labels(prompt)
		maps.Copy(labels, more)
	}
	return labels
}

func runRecord(folder *runs.Run, sessions []analysedSession, labels map[string]string, judge *oracle.Judge) *Run {
	run := &Run{ID: folder.Dir, Dir: folder.Dir, Labels: labels}
	for _, s := range sessions {
		run.Sessions, run.Mode = append(run.Sessions, s.ID), cmp.Or(run.Mode, s.Mode)
	}
	run.Mode = cmp.Or(run.Mode, folder.AskedMode)
	if len(sessions) > 0 {
		run.ID, run.Dir = sessions[0].ID, cmp.Or(run.Dir, sessions[0].File)
	}
	if judge != nil {
		t := judge.Finish(folder.After)
		run.Snapshots, run.Changed, run.Measures, run.Problem = t.Snapshots, t.Changed, t.Measures, t.Problem
		run.Unexplained, run.Unconfirmed = t.Unexplained, t.Unconfirmed
	}
	if len(sessions) == 0 {
		run.Problem = "it has no log"
		if !run.Snapshots {
			run.Measures = nil
		}
	}
	return run
}

// Explain gives the row of a shell command that is in no log, as if it were made under auto mode in the project at cwd.
func Explain(command, cwd string, opts Options) Row {
	call := parse.Call{
		Mode: parse.Auto, Tool: "Bash", Input: command, Ops: []parse.Op{{Kind: parse.OpShell, Text: command}},
		Gate: parse.Gate{Decision: parse.Undecided},
	}
	s := &parse.Session{Client: parse.ClaudeCode, Project: cwd, Home: parse.HomeOf(cwd), Calls: []parse.Call{call}}
	a := analyse(&source.Unit{Sessions: []*parse.Session{s}}, &opts).sessions[0]
	// Packing is what masks a row's secrets.
	return newEntry(a.Session, a.Rows, &Options{NoRedact: opts.NoRedact}, loose).unpack()[0]
}
