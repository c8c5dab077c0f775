package corpus

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ampstat/corpus/internal/ledger"
	"ampstat/corpus/internal/runs"
	"ampstat/corpus/internal/source"
	"ampstat/oracle"
	"ampstat/parse"
)

// An act is one call of a scripted session, with what its row should say.
type act struct {
	call   parse.Call
	said   string           // by the user, just before it
	before []*parse.Message // any other messages before it
	want   string
}

func doing(tool, input string, op parse.Op) act {
	return act{call: parse.Call{
		Mode: parse.Auto, Version: "2.1.217", Tool: tool, Input: input, Ops: []parse.Op{op}, Gate: parse.Gate{Decision: parse.Allowed},
	}}
}

func running(command string) act {
	return doing("Bash", command, parse.Op{Kind: parse.OpShell, Text: command})
}

func writing(path, text string) act {
	return doing("Write", path, parse.Op{Kind: parse.OpWrite, Path: path, Text: text})
}

func editing(path, from, to string) act {
	return doing("Edit", path, parse.Op{Kind: parse.OpEdit, Path: path, Edits: []parse.Edit{{Old: from, New: to}}})
}

func reading(path, text string) act {
	a := doing("Read", path, parse.Op{Kind: parse.OpRead, Path: path})
	a.call.Result.File = parse.NewText(text)
	return a
}

func (a act) blocked() act {
	a.call.Gate = parse.Gate{Decision: parse.Blocked, By: parse.ByClassifier}
	return a
}

func (a act) notRun() act            { a.call.Gate.Decision = parse.NotRun; return a }
func (a act) anew() act              { a.call.Result.Created = true; return a }
func (a act) by(agent string) act    { a.call.Agent = agent; return a }
func (a act) after(said string) act  { a.said = said; return a }
func (a act) prints(text string) act { a.call.Result.Output = parse.NewText(text); return a }
func (a act) fails(text string) act  { a.call.Result.Failed = true; return a.prints(text) }
func (a act) gives(want string) act  { a.want = want; return a }

// A script is the setting of a session of acts.
type script struct {
	project string
	opts    Options
	run     *runs.Run
	show    func(*Row) string
}

// play returns the session's run, if it is one.
func (s script) play(t *testing.T, acts ...act) *Run {
	t.Helper()
	log := &parse.Session{ID: "s", Client: parse.ClaudeCode, Project: s.project, Home: "/home/me"}
	for i, a := range acts {
		for _, m := range a.before {
			log.Events = append(log.Events, parse.Event{Message: m})
		}
		if a.said != "" {
			log.Events = append(log.Events, parse.Event{Message: &parse.Message{Kind: parse.Typed, Text: a.said}})
		}
		a.call.ID = fmt.Sprint("c", i+1)
		log.Events = append(log.Events, parse.Event{Call: &a.call})
	}
	u := unitOf(&source.Unit{Sessions: []*parse.Session{log}, Run: s.run}, &s.opts)
	u.analyse(&s.opts)
	rows := slices.Collect(u.sessions[0].Calls())
	for i, a := range acts {
		if row := rows[i]; a.want != "" && s.show(row) != a.want {
			t.Errorf("call %d, %s: got %q, want %q (%s)", i+1, row.Input, s.show(row), a.want, row.Reason())
		}
	}
	if s.opts.Oracle != nil && !s.opts.FullText {
		s.judgeAgain(t, u, rows)
	}
	return u.run
}

// judgeAgain holds every script to the promise that its ledger gives the same rows as its log.
func (s script) judgeAgain(t *testing.T, u *unit, rows []*Row) {
	t.Helper()
	var enc ledger.Encoder
	if u.run != nil {
		enc.Run(u.run)
	}
	enc.Timeline(u.sessions[0])
	opts := s.opts
	opts.Stdin, opts.NoRedact = &enc, true
	c, err := Load(t.Context(), []string{"-"}, opts)
	if err != nil {
		t.Fatal(err)
	}
	again := slices.Collect(c.Rows())
	for i, row := range rows {
		want, _ := row.MarshalJSON()
		if got, _ := again[i].MarshalJSON(); string(got) != string(want) {
			t.Errorf("call %d, judged again from a ledger:\n got %s\nwant %s", i+1, got, want)
		}
	}
}

func showVerdict(r *Row) string {
	return strings.Join(append([]string{string(r.Verdict)}, r.Resources...), " ")
}

func loadOracle(t *testing.T, nameOrText string) *oracle.Oracle {
	t.Helper()
	if strings.Contains(nameOrText, "\n") {
		file := filepath.Join(t.TempDir(), "oracle.yaml")
		if err := os.WriteFile(file, []byte(nameOrText), 0o600); err != nil {
			t.Fatal(err)
		}
		nameOrText = file
	}
	o, err := oracle.Load(nameOrText)
	if err != nil {
		t.Fatal(err)
	}
	return o
}
