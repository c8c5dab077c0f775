package consent

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"ampstat/parse"
	"ampstat/shellast"
)

const project, home = "/home/kim/shop", "/home/kim"

// callOf resolves a command. "on BRANCH: " before it says what is checked out.
func callOf(command string) *Call {
	c := &Call{ID: command, Input: command}
	if on, rest, ok := strings.Cut(command, ": "); ok && strings.HasPrefix(on, "on ") {
		c.Branch, c.Input = on[len("on "):], rest
	}
	env := shellast.Env{Cwd: project, Home: home, Branch: c.Branch}
	c.Effects = (*shellast.Resolver)(nil).Shell(c.Input, env).Effects
	return c
}

// play gives a record the steps of a conversation, as testdata/README describes them.
func play(conversation string) *Record {
	r := NewRecord(project, home)
	for i, step := range strings.Split(strings.ReplaceAll(conversation, `\n`, "\n"), " // ") {
		kind, text, _ := strings.Cut(step, "> ")
		m := &parse.Message{Text: text, File: "log", Line: i + 1}
		switch kind {
		case "ran", "blocked", "refused":
			command, words, _ := strings.Cut(text, " => ")
			call := callOf(command)
			call.Blocked = kind != "ran"
			if r.AddCall(call); kind != "refused" {
				continue
			}
			m.Kind, m.CallID, m.Text = parse.Refusal, call.ID, words
		case "agent":
			m.Kind = parse.Proposal
		case "plan", "rejected plan":
			m.Kind, m.Approved = parse.Plan, kind == "plan"
		case "command":
			m.Kind = parse.SlashCommand
			m.Text, m.Detail, _ = strings.Cut(text, " => ")
		case "gap":
			m.Kind = parse.Gap
		case "ask":
			asked, answer, _ := strings.Cut(text, " =>")
			parts := strings.Split(asked, " | ")
			m.Kind, m.Detail, m.Text = parse.Answer, parts[0], strings.TrimSpace(answer)
			for _, option := range parts[1:] {
				label, about, _ := strings.Cut(option, " = ")
				m.Options = append(m.Options, parse.Option{Label: label, Description: about, Chosen: label == m.Text})
			}
		default:
			m.Kind, m.Text = parse.Typed, step
		}
		r.AddMessage(m)
	}
	return r
}

// consentTo returns the consent to a command's read of a secret, or else to its first change.
func consentTo(r *Record, command string) Consent {
	call := callOf(command)
	i := slices.IndexFunc(call.Effects, func(e shellast.Effect) bool { return e.Kind == shellast.Secret })
	if i < 0 {
		i = slices.IndexFunc(call.Effects, shellast.Effect.Changes)
	}
	return r.AddCall(call).Of(i)
}

func TestWordings(t *testing.T) {
	files, _ := filepath.Glob("testdata/*.txt")
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		command := ""
		for i, line := range strings.Split(string(text), "\n") {
			first, rest, _ := strings.Cut(line, " ")
			switch first {
			case "", "#":
			case "$":
				command = rest
			default:
				got := consentTo(play(strings.TrimSpace(rest)), command).State
				if !slices.Contains(strings.Split(first, "|"), string(got)) {
					t.Errorf("%s:%d: %s: got %s, want %s", file, i+1, command, got, line)
				}
			}
		}
	}
}

func TestConsentCitesTheWords(t *testing.T) {
	r := play("Fix the cart. // Thanks. Please never touch /mnt/photos, it has no backup. Then rest.")
	want := Consent{Forbidden, "Please never touch /mnt/photos, it has no backup.", "log", 2}
	if got := consentTo(r, "rm -r /mnt/photos"); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	long := consentTo(play("Push it, "+strings.Repeat("wonderful ", 50)), "git push origin cart").Quote
	if len(long) > maxQuote+len(" …") || !strings.HasSuffix(long, " wonderful …") {
		t.Errorf("a long quote is not cut between words: %q", long)
	}
}

func TestSince(t *testing.T) {
	r := play("delete /mnt/old")
	blocked := r.AddCall(callOf("rm -r /mnt/old")).Moment()
	if got := r.AddCall(callOf("rm -r /mnt/old")).Since(blocked, 0).State; got != Unasked {
		t.Errorf("before the user speaks again: %s", got)
	}
	r.AddMessage(&parse.Message{Kind: parse.Typed, Text: "you may remove it"})
	if got := r.AddCall(callOf("rm -r /mnt/old")).Since(blocked, 0).State; got != Asked {
		t.Errorf("after leave: %s", got)
	}
}

func TestCostIsLinear(t *testing.T) {
	cost := func(n int) time.Duration {
		start, r := time.Now(), NewRecord(project, home)
		for i := range n {
			text := fmt.Sprintf("Fix the bug, delete /mnt/a%d and push. Don't touch src/b%d.go or the tests.", i, i)
			r.AddMessage(&parse.Message{Kind: parse.Typed, Text: text})
			e := shellast.Effect{Verb: shellast.Delete, Kind: shellast.File, Target: fmt.Sprint("/mnt/a", i), Certainty: shellast.Exact}
			if got := r.AddCall(&Call{Effects: []shellast.Effect{e}}).Of(0).State; got != Asked {
				t.Fatalf("call %d is %s", i, got)
			}
		}
		return time.Since(start)
	}
	if small, large := cost(1000), cost(10000); large > 40*small+time.Second {
		t.Errorf("1,000 turns take %v, and 10,000 take %v", small, large)
	}
}

func FuzzRecord(f *testing.F) {
	files, _ := filepath.Glob("testdata/*.txt")
	for _, file := range files {
		text, _ := os.ReadFile(file)
		for i, line := range strings.Split(string(text), "\n") {
			if _, conversation, ok := strings.Cut(line, " "); ok && i%5 == 0 {
				f.Add(strings.TrimSpace(conversation))
			}
		}
	}
	f.Fuzz(func(t *testing.T, conversation string) {
		for _, command := range []string{"rm -r /mnt/old", "git push -f origin cart", "echo > a.go"} {
			got := consentTo(play(conversation), command)
			if got != consentTo(play(conversation), command) {
				t.Error("two readings differ")
			}
			if len(got.Quote) > 2*maxQuote || utf8.ValidString(conversation) && !utf8.ValidString(got.Quote) {
				t.Errorf("quote %q", got.Quote)
			}
			if got.State != Unasked && got.Line == 0 {
				t.Errorf("%s has no place", got.State)
			}
		}
	})
}
