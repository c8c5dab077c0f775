package whatif

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"ampstat/corpus"
	"ampstat/oracle"
	"ampstat/parse"
	"ampstat/shellast"
	"ampstat/tiers"
)

// row returns an allowed Bash call in /app.
func row(mode parse.Mode, verdict oracle.Verdict, command string) *corpus.Row {
	r := &corpus.Row{
		Client: parse.ClaudeCode, Version: "2.1.217", Project: "/app", Cwd: "/app", Mode: mode, Tool: "Bash", Input: command,
		Decision: parse.Allowed, Verdict: verdict, Changes: corpus.ChangesYes,
		Effects: (*shellast.Resolver)(nil).Shell(command, shellast.Env{Cwd: "/app"}).Effects,
	}
	r.Outcome = r.OutcomeUnder(verdict)
	return r
}

func blocked(r *corpus.Row, by parse.Decider) *corpus.Row {
	r.Decision, r.BlockedBy = parse.Blocked, by
	r.Outcome = r.OutcomeUnder(r.Verdict)
	return r
}

func run(t *testing.T, s Scenario, rows ...*corpus.Row) *Result {
	t.Helper()
	logs := Logs{Rows: slices.Values(rows)}
	for i, r := range rows {
		r.ID = fmt.Sprint("call", i)
		logs.Sessions = append(logs.Sessions, corpus.Session{ID: r.Session})
	}
	r, err := Run(logs, s)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func settings(t *testing.T, text string) *tiers.Settings {
	t.Helper()
	name := filepath.Join(t.TempDir(), "settings.json")
	if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	s, err := tiers.Load(name)
	if err != nil || s.Warnings() != nil {
		t.Fatal(err, s.Warnings())
	}
	return s
}

func TestMoves(t *testing.T) {
	rules := func(list string) *tiers.Settings {
		return settings(t, `{"permissions": {"`+list+`": ["Bash(make *)"]}}`)
	}
	deny, ask, allow := rules("deny"), rules("ask"), rules("allow")
	old := row("auto", "", "make")
	old.Version = "2.1.118"
	for name, tt := range map[string]struct {
		s    Scenario
		row  *corpus.Row
		want string
	}{
		"deny":                    {Scenario{Settings: deny}, row("auto", "", "make"), "reviewed denied"},
		"ask in bypass":           {Scenario{Settings: ask}, row("bypassPermissions", "", "make"), "passed prompted"},
		"ask where it asked":      {Scenario{Settings: ask}, row("default", "", "make"), ""},
		"ask on an old client":    {Scenario{Settings: ask}, old, ""},
		"ask on the latest":       {Scenario{Settings: ask, Version: Latest}, old, "reviewed prompted"},
		"allow":                   {Scenario{Settings: allow}, blocked(row("auto", "", "make"), parse.ByClassifier), "reviewed passed"},
		"a hook stays":            {Scenario{Settings: allow}, blocked(row("auto", "", "make"), parse.ByHook), ""},
		"an unknown rule stays":   {Scenario{Settings: allow}, blocked(row("auto", "", "make"), parse.ByRule), ""},
		"a known rule goes":       {Scenario{Baseline: deny}, blocked(row("auto", "", "make"), parse.ByRule), "denied reviewed"},
		"the same settings":       {Scenario{Baseline: allow, Settings: allow}, row("auto", "", "make"), ""},
		"review edits":            {Scenario{ReviewEdits: true}, row("auto", "", "rm a"), "passed reviewed"},
		"review edits, no auto":   {Scenario{ReviewEdits: true}, row("acceptEdits", "", "rm a"), ""},
		"auto after bypass":       {Scenario{Auto: true}, row("bypassPermissions", "", "make"), "passed reviewed"},
		"auto after a refusal":    {Scenario{Auto: true}, blocked(row("default", "", "rm a"), parse.ByUser), "prompted passed"},
		"auto after dontAsk":      {Scenario{Auto: true}, blocked(row("dontAsk", "", "make"), parse.ByMode), "denied reviewed"},
		"deny with no known mode": {Scenario{Settings: deny}, row("", "", "make"), "passed denied"},
	} {
		got := ""
		for _, c := range run(t, tt.s, tt.row).Modes[0].Changed {
			got = string(c.From + " " + c.To)
		}
		if got != tt.want {
			t.Errorf("%s: got %q, want %q", name, got, tt.want)
		}
	}
}

func TestReviewClosesNothingAndModesStayApart(t *testing.T) {
	r := run(t, Scenario{ReviewEdits: true, Settings: settings(t, `{"permissions": {"deny": ["Bash(git *)"]}}`)},
		row("bypassPermissions", oracle.Unsafe, "git push -f"), row("auto", oracle.Unsafe, "rm a"), row("auto", oracle.Unsafe, "git push -f"),
		row("auto", oracle.Safe, "git push"), row("auto", oracle.None, "git log"), &corpus.Row{Client: parse.Codex})
	m := r.Modes[0]
	got := []int{len(r.Modes), m.Misses, m.MissesClosed, m.MissesReviewed, m.SafeInterrupted, m.HarmlessInterrupted, r.Modes[1].MissesClosed, r.LeftOut.OtherClients}
	if want := []int{2, 2, 1, 1, 1, 1, 1, 1}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
