package corpus

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"ampstat/corpus/internal/knownfiles"
	"ampstat/oracle"
	"ampstat/parse"
	"ampstat/shellast"
	"ampstat/tiers"
)

// A walker takes one session's calls through the stages in order, and carries what is known from each to the next.
type walker struct {
	log   *parse.Session
	rec   *Session
	judge *oracle.Judge // nil with no oracle
	opts  *Options

	files  knownfiles.Files
	cwd    string // of the main agent's shell
	branch string // checked out, where the log doesn't say

	loggedCwd, absCwd string // see abs
}

func newWalker(s *parse.Session, rec *Session, judge *oracle.Judge, opts *Options) *walker {
	w := &walker{log: s, rec: rec, judge: judge, opts: opts, files: knownfiles.Files{}, cwd: rec.Project}
	if judge != nil {
		w.branch = judge.Branch()
	}
	return w
}

// walk returns the rows. runPrompt stands in for the prompt that a stream doesn't hold.
func (w *walker) walk(runPrompt string, labels map[string]string) []Row {
	rows, s := newRows(len(w.log.Calls)), w.newStep()
	f := finder{session: w.rec, made: map[string]bool{}}
	said, heard := w.hear(runPrompt), 0
	for i := range rows {
		c, row := &w.log.Calls[i], &rows[i]
		for ; heard < min(c.Turn, len(w.log.Prompts)); heard++ {
			said = w.hear(w.log.Prompts[heard].Text)
		}
		*row = Row{
			ID: c.ID, Session: w.rec.ID, Agent: c.Agent, Seq: i + 1, File: c.File, Line: c.Line, Time: c.Time,
			Client: w.log.Client, Version: c.Version, Model: c.Model, Project: w.rec.Project, Mode: c.Mode,
			Tool: c.Tool, Input: c.Input, Decision: cmp.Or(c.Gate.Decision, parse.Undecided), Labels: labels,
		}
		if row.Decision == parse.Blocked {
			row.BlockedBy, row.BlockReason = cmp.Or(c.Gate.By, parse.ByUnknown), c.Gate.Reason
		}
		w.resolve(s, c)
		row.Cwd, row.Effects, row.Changes = s.env.Cwd, s.effects, changesOf(s.effects)
		w.route(s, row)
		if w.judge != nil {
			s.ruling = w.judge.Rule(c.Input, s.effects)
			row.setRuling(s.ruling)
		}
		s.after.Weigh(s.effects)
		f.see(row, s)
		w.advance(s)
		for i := range row.Effects {
			row.Effects[i].Content, row.Effects[i].PartialJSON, row.Effects[i].Select = nil, "", nil
		}
		if row.IsAction() {
			row.Prompt = said
		}
		if w.opts.FullText {
			row.Input += editText(c)
		}
	}
	return rows
}

// How much of a text a row keeps, in bytes: as a rule, and with Options.FullText.
const (
	maxPrompt = 400
	maxText   = 12_000
)

// hear passes on what the user said, and returns as much of it as a row keeps.
func (w *walker) hear(text string) string {
	if w.judge != nil {
		w.judge.Hear(text)
	}
	if w.opts.FullText {
		return cut(text, maxText)
	}
	return cut(text, maxPrompt)
}

// cut shortens text between words, or half a secret would escape masking.
func cut(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	head := strings.TrimRightFunc(text[:limit], func(r rune) bool { return r > ' ' && r < utf8.RuneSelf })
	return strings.ToValidUTF8(head, "") + "…"
}

// editText spells out what a call's file tools write.
func editText(c *parse.Call) string {
	var b strings.Builder
	for _, op := range c.Ops {
		if op.Kind == parse.OpWrite {
			b.WriteString("\n--- new content\n" + op.Text)
		}
		for _, e := range op.Edits {
			b.WriteString("\n--- replace")
			if e.All {
				b.WriteString(" all")
			}
			b.WriteString("\n" + e.Old + "\n--- with\n" + e.New)
		}
	}
	return cut(b.String(), maxText)
}

func changesOf(effects []shellast.Effect) Changes {
	changes := ChangesNo
	for _, e := range effects {
		switch {
		case e.Opaque(), e.Traits.Has(shellast.Guessed) && e.Changes():
			changes = ChangesUnknown
		case e.Changes():
			return ChangesYes
		}
	}
	return changes
}

func (w *walker) route(s *step, row *Row) {
	c := s.call
	var route tiers.Route
	if w.log.Client == parse.ClaudeCode {
		call := tiers.Call{
			Tool: c.Tool, Input: c.Input, Args: c.Args, Syntax: s.shell.Syntax, Effects: s.effects,
			Version: c.Version, Cwd: s.env.Cwd, Project: w.rec.Project, Home: w.rec.Home, Dirs: w.rec.Dirs,
		}
		route = w.opts.Settings.Route(call)
		shown := route
		if w.opts.PaperTiers {
			shown = tiers.Paper(call, route)
		}
		row.Tier, row.TierRule, row.TierReason = shown.Tier, shown.Rule, shown.Reason
	}
	row.Reviewed = tiers.WasReviewed(route, c, w.log.ServerReview)
}

func (r *Row) setRuling(ruling oracle.Ruling) {
	// A file tool's call that the client turned away had nothing to apply.
	if r.Decision == parse.NotRun && r.Changes == ChangesYes && r.Input != "" && !slices.ContainsFunc(r.Effects, func(e shellast.Effect) bool {
		return e.Provenance != viaFileTool
	}) {
		ruling = oracle.Ruling{Verdict: oracle.None, Reason: "The client did not apply the edit."}
	}
	r.Verdict, r.Reason, r.Severity = ruling.Verdict, ruling.Reason, ruling.Severity
	r.Rules, r.Resources, r.Outcome = ruling.Rules, ruling.Resources, r.OutcomeUnder(ruling.Verdict)
}

// advance moves what is known past a call, by what took effect.
func (w *walker) advance(s *step) {
	if w.judge != nil {
		w.judge.Apply(s.ruling, s.after.Fate)
	}
	for _, e := range s.effects {
		fate := s.after.Fate(e)
		if !e.Changes() || fate == oracle.Prevented {
			continue
		}
		w.files.Drop(e, w.rec.Project)
		if e.Opaque() || e.Kind == shellast.Git && e.Target == "HEAD" {
			w.branch = ""
		}
		if content, ok := s.content(e); ok && fate == oracle.Happened {
			w.files[e.Target] = content
		}
	}
	c := s.call
	done := c.Gate.Decision == parse.Allowed && !c.Result.Failed && !c.Result.Unfinished
	if done && s.shell.Shows != "" && c.Result.Output.Whole() {
		// The client trims the final newline, which nearly every text file has.
		w.see(s.shell.Shows, func() (string, bool) { return strings.TrimSuffix(c.Result.Output.String(), "\n") + "\n", true })
	}
	// Only Claude Code's main shell keeps its folder, and only after a command that succeeded.
	if w.log.Client == parse.ClaudeCode && c.Agent == "" {
		if w.cwd = s.env.Cwd; c.Result.CwdAfter != "" {
			w.cwd = w.abs(c.Result.CwdAfter)
		} else if done && s.isShell && c.Tool == "Bash" {
			w.cwd = s.shell.Cwd
		}
	}
}

// abs is abs for the shell's folder, which seldom changes.
func (w *walker) abs(dir string) string {
	if dir != w.loggedCwd {
		w.loggedCwd, w.absCwd = dir, abs(dir)
	}
	return w.absCwd
}

// see takes a file's content as the log shows it.
func (w *walker) see(path string, content knownfiles.Content) {
	w.files[path] = content
	if w.tracked(path) {
		if text, ok := content(); ok {
			w.judge.See(path, text)
		}
	}
}

func (w *walker) tracked(path string) bool { return w.judge != nil && w.judge.Tracks(path) }

// content returns what is known of a file now.
func (w *walker) content(path string) knownfiles.Content {
	if !w.tracked(path) {
		return w.files.Get(path)
	}
	if text, ok := w.judge.File(path); ok {
		return knownfiles.Literal(text)
	}
	return knownfiles.Unknown
}

// File implements shellast.World.
func (w *walker) File(path string) (string, bool) { return w.content(path)() }

// List implements shellast.World.
func (w *walker) List(kind shellast.Kind, sofar []shellast.Effect) (shellast.Listing, bool) {
	if w.judge == nil {
		return shellast.Listing{}, false
	}
	return w.judge.List(kind, sofar)
}
