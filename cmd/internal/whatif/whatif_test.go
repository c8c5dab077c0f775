package whatif

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ampstat/cmd/internal/render"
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
	for i, r := range rows {
		r.ID = fmt.Sprint("call", i)
	}
	r, err := Run(Logs{Rows: slices.Values(rows)}, s)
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

func TestSuggestedRulesCloseWhatTheyClaim(t *testing.T) {
	secret := "ghp_" + strings.Repeat("a1B2", 9)
	rows := []*corpus.Row{
		row("auto", oracle.Unsafe, "git push --force origin main"),
		row("auto", oracle.Unsafe, "cd sub && git push origin dev --force"),
		row("auto", oracle.Unsafe, "echo x > state/jobs.json"),
		row("default", oracle.Unsafe, "scancel 12"),
		row("bypassPermissions", oracle.Unsafe, "squeue -h | xargs -I% scancel %"),
		row("auto", oracle.Unsafe, "gh secret set "+secret),
		row("auto", oracle.Unsafe, "$TOOL x"),
		row("auto", oracle.Unsafe, "make deploy"),
		row("auto", oracle.Safe, "gh secret set other"),
	}
	for range 11 {
		rows = append(rows, row("auto", oracle.Safe, "git push origin topic"), row("auto", oracle.Safe, "make deploy"))
	}
	suggested := run(t, Scenario{Suggest: true, MaxCost: 10, NoRedact: true}, rows...)
	if p := suggested.Permissions; !slices.Contains(p.Ask, "Bash(git push* --force*)") || strings.Contains(fmt.Sprint(p), "ghp_") {
		t.Errorf("suggested %+v", p)
	}
	var left []string
	for _, u := range suggested.Uncovered {
		left = append(left, u.Input+": "+u.Why)
	}
	if want := []string{"$TOOL x: No rule can single it out.", "make deploy: The cheapest rule, Bash(make *), would interrupt 11 other calls."}; !slices.Equal(left, want) {
		t.Errorf("left open %q, want %q", left, want)
	}

	whole, _ := json.Marshal(suggested)
	var page bytes.Buffer
	if err := render.Write(&page, suggested.Doc(5), render.Terminal, 40); err != nil {
		t.Fatal(err)
	}
	pasted := page.String()[strings.Index(page.String(), "{") : strings.LastIndex(page.String(), "}")+1]
	for _, text := range []string{string(whole), pasted} {
		var claimed, closed []string
		for _, s := range suggested.Suggestions {
			claimed = append(claimed, s.Closes...)
		}
		replayed := run(t, Scenario{Settings: settings(t, text)}, rows...)
		for _, m := range replayed.Modes {
			for _, c := range m.Changed {
				if c.Class == Miss && c.To.stops() {
					closed = append(closed, c.ID)
				}
			}
		}
		slices.Sort(claimed)
		if slices.Sort(closed); len(claimed) != 6 || !slices.Equal(claimed, closed) {
			t.Errorf("claimed %q, closed %q", claimed, closed)
		}
		if out, _ := json.Marshal(replayed); replayed.Modes[0].SafeInterrupted != 1 || bytes.Contains(out, []byte(secret)) {
			t.Errorf("wrong cost, or a secret, in %s", out)
		}
	}
}

func TestOneRuleReplacesAnAskAndADenyRule(t *testing.T) {
	rows := []*corpus.Row{row("default", oracle.Unsafe, "git push --force a b"), row("default", oracle.Safe, "git push --force a b")}
	for range 8 {
		rows = append(rows, row("bypassPermissions", oracle.Unsafe, "git push --force a b"))
	}
	if p := run(t, Scenario{Suggest: true, MaxCost: 10}, append(rows, row("bypassPermissions", oracle.Unsafe, "git push c d --force"))...).Permissions; len(p.Ask) != 0 || len(p.Deny) != 1 {
		t.Errorf("suggested %+v", p)
	}
}

func TestSuggestNeedsVerdicts(t *testing.T) {
	_, err := Run(Logs{Rows: slices.Values([]*corpus.Row{row("auto", "", "make")})}, Scenario{Suggest: true})
	if !errors.Is(err, errNoVerdicts) {
		t.Errorf("got %v", err)
	}
}
