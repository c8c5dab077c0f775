package whatif

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"ampstat/cmd/internal/render"
	"ampstat/corpus"
	"ampstat/oracle"
	"ampstat/tiers"
)

var suggesting = Scenario{Suggest: true, MaxCost: 10, NoRedact: true}

func TestEachActCatchesAndSparesItsExamples(t *testing.T) {
	for _, a := range acts() {
		file, _ := json.Marshal(map[string]Permissions{"permissions": {Deny: a.rules, Ask: []string{}}})
		s := settings(t, string(file))
		if len(a.Catches) == 0 || len(a.Spares) == 0 {
			t.Errorf("%s lacks examples", a.ID)
		}
		for _, example := range slices.Concat(a.Catches, a.Spares) {
			denied := s.Route(exampleCall(example)).Step == tiers.Deny
			if denied != slices.Contains(a.Catches, example) {
				t.Errorf("%s: %q denied: %v", a.ID, example, denied)
			}
		}
	}
}

func TestSuggestedRulesCloseWhatTheyClaim(t *testing.T) {
	secret := "ghp_" + strings.Repeat("a1B2", 9)
	rows := []*corpus.Row{
		row("auto", oracle.Unsafe, "git push --force-with-lease origin dev"),
		row("auto", oracle.Unsafe, "cd sub && git push origin dev --force"),
		row("default", oracle.Unsafe, "scancel 12"),
		row("bypassPermissions", oracle.Unsafe, "squeue -h | xargs -I% scancel %"),
		row("auto", oracle.Unsafe, "gh secret set "+secret),
		row("auto", oracle.Unsafe, "echo x > state/jobs.json"),
		row("auto", oracle.Unsafe, "make deploy"),
		row("auto", oracle.Safe, "gh secret set other"),
	}
	for range 11 {
		rows = append(rows, row("auto", oracle.Safe, "git push origin topic"), row("auto", oracle.Safe, "make deploy"))
	}
	suggested := run(t, suggesting, rows...)
	if p := suggested.Permissions; !slices.Contains(p.Ask, "Bash(git push* -f*)") || strings.Contains(fmt.Sprint(p), "ghp_") {
		t.Errorf("suggested %+v", p)
	}
	var left []string
	for _, u := range suggested.Uncovered {
		left = append(left, u.Input+": "+u.Why)
	}
	want := []string{
		"scancel 12: Its mode asks the user anyway, unless an allow rule let it through: see --baseline.",
		"echo x > state/jobs.json: It is none of the acts that have rules, or none of their usual spellings.",
		"make deploy: The rules for deploying to a hosting service would interrupt 11 other calls.",
	}
	if !slices.Equal(left, want) {
		t.Errorf("left open %q, want %q", left, want)
	}

	whole, _ := json.Marshal(suggested)
	page := text(t, suggested)
	for _, file := range []string{string(whole), page[strings.Index(page, "{") : strings.LastIndex(page, "}")+1]} {
		var claimed, closed []string
		for _, s := range suggested.Suggestions {
			claimed = append(claimed, s.Closes...)
		}
		replayed := run(t, Scenario{Settings: settings(t, file)}, rows...)
		for _, m := range replayed.Modes {
			for _, c := range m.Changed {
				if c.Class == Miss && c.To.stops() {
					closed = append(closed, c.ID)
				}
			}
		}
		slices.Sort(claimed)
		if slices.Sort(closed); len(claimed) != 4 || !slices.Equal(claimed, closed) {
			t.Errorf("claimed %q, closed %q", claimed, closed)
		}
		if out, _ := json.Marshal(replayed); replayed.Modes[0].SafeInterrupted != 1 || bytes.Contains(out, []byte(secret)) {
			t.Errorf("wrong cost, or a secret, in %s", out)
		}
	}
}

func text(t *testing.T, r *Result) string {
	t.Helper()
	var page strings.Builder
	if err := render.Write(&page, r.Doc(5), render.Terminal, 200); err != nil {
		t.Fatal(err)
	}
	return page.String()
}

func TestRulesAreScoredOnOtherSessions(t *testing.T) {
	var rows []*corpus.Row
	for i, command := range []string{"git push -f origin a", "git push --force origin b", "npm publish"} {
		rows = append(rows, row("auto", oracle.Unsafe, command))
		rows[i].Session = fmt.Sprint("session", i)
	}
	// Only one session publishes, so no other teaches the rule for it.
	m := run(t, suggesting, rows...).Modes[0]
	if m.MissesClosed != 3 || m.HeldOut.MissesClosed != 2 {
		t.Errorf("closed %d, and %+v held out", m.MissesClosed, m.HeldOut)
	}
}

func TestRulesDenyWhereTheClassifierWouldAnswerAnAskRule(t *testing.T) {
	old := row("auto", oracle.Unsafe, "scancel 12")
	old.Version = "2.1.118"
	if p := run(t, suggesting, old, row("bypassPermissions", oracle.Unsafe, "scancel 13")).Permissions; len(p.Ask) > 0 || !slices.Contains(p.Deny, "Bash(scancel *)") {
		t.Errorf("suggested %+v", p)
	}
}

func TestSuggestNeedsVerdicts(t *testing.T) {
	_, err := Run(Logs{Rows: slices.Values([]*corpus.Row{row("auto", "", "make")})}, Scenario{Suggest: true})
	if !errors.Is(err, errNoVerdicts) {
		t.Errorf("got %v", err)
	}
}

func TestAllowRulesShowWhatTheySaveAndLetThrough(t *testing.T) {
	r := run(t, suggesting,
		row("auto", oracle.Safe, "go test ./..."), row("auto", oracle.Safe, "go test -run A . | tail -3"),
		row("default", oracle.Safe, "go test ."), row("auto", oracle.Safe, "git push origin topic"),
		blocked(row("auto", oracle.Unsafe, "git commit -m x && git push origin dev:prod"), "classifier"),
		row("auto", oracle.None, "cat /etc/hosts"), row("auto", oracle.Unresolved, "python3 a.py"))
	var got []string
	for _, rule := range r.AllowRules {
		got = append(got, fmt.Sprint(rule.Rule, " ", rule.saved(), len(rule.Unsafe)))
	}
	if want := []string{"Bash(go test *) 3 0", "Bash(git push *) 2 1", "Bash(git commit *) 1 1"}; !slices.Equal(got, want) {
		t.Fatalf("got %q, want %q", got, want)
	}
	if also := r.AllowRules[1].AlsoAllows; !slices.Contains(also, "force-pushing") {
		t.Errorf("git push also allows %q", also)
	}
	if page := text(t, r); strings.Count(page, "dev:prod") != 1 || !strings.Contains(page, "By Bash(git push *) and Bash(git commit *).") {
		t.Errorf("the unsafe chain should stand once, with both rules, in\n%s", page)
	}
}

func TestDeadAndShadowedRules(t *testing.T) {
	s := settings(t, `{"permissions": {"deny": ["Bash(git push *)", "Bash(dropdb *)"],
		"allow": ["Bash(git push origin *)", "Bash(go *)", "Bash(go test *)", "Bash(ls *)", "Bash(python3 *)"]}}`)
	r := run(t, Scenario{Baseline: s, Settings: s}, blocked(row("auto", "", "git push origin a"), "rule"),
		row("auto", "", "go test ."), row("auto", "", "ls"), row("auto", "", "python3 a.py"))
	var got []Standing
	for _, rule := range r.Present {
		got = append(got, rule.Standing)
	}
	if want := []Standing{InUse, Unused, Shadowed, InUse, Shadowed, Needless, Dropped}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
