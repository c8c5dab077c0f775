package claude_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"ampstat/parse/internal/logtest"
)

func writes(text string, extra ...string) string {
	return record("assistant", `[{"type":"text","text":`+logtest.Quote(text)+`}]`, extra...)
}

const questions = `{"questions":[
	{"question":"Push?","options":[{"label":"Yes","description":"To main","preview":"git push"},{"label":"No"}]},
	{"question":"Which?","multiSelect":true,"options":[{"label":"a"},{"label":"a, b"},{"label":"c"}]}]}`

func TestConversation(t *testing.T) {
	asked := strings.NewReplacer("\n", "", "\t", "").Replace(questions)
	file := logtest.Stamped(0,
		says("This session is being continued from a summary", `"isCompactSummary":true`),
		says("<command-name>/ship</command-name>\n<command-args>now</command-args>", `"uuid":"u","permissionMode":"plan"`),
		says("Push the branch.", `"isMeta":true,"parentUuid":"u"`),
		writes("Looking."), uses(1, "Agent", `{"prompt":"look"}`), writes("A subagent's words.", `"isSidechain":true,"agentId":"a"`),
		gets(1, "", `"toolUseResult":{"agentId":"a"}`),
		writes("Two questions."), uses(2, "AskUserQuestion", asked),
		gets(2, "", `"toolUseResult":{"answers":{"Push?":"Yes, but later","Which?":"a, b, c"},"annotations":{"Which?":{"notes":"only these"}}}`),
		uses(3, "AskUserQuestion", asked), gets(3, "No response after 60s", `"toolUseResult":{"answers":{}}`),
		uses(4, "ExitPlanMode", `{"plan":"Drop it."}`), fails(4, userRejects+" The user provided the following reason for the rejection: keep it"),
		uses(5, "ExitPlanMode", `{"plan":"Keep it."}`), gets(5, "", `"toolUseResult":{"plan":"Keep it all."}`),
		says("a later summary", `"isCompactSummary":true`),
		runs(6, "rm a"), fails(6, userRejects), writes("Shall I push?"), says("yes"),
		says("another summary", `"isCompactSummary":true`), writes("Done."),
	)
	want := []string{
		"gap:", "command: /ship now (Push the branch.)", "mode: plan", "Agent", "subagent: look",
		"proposal: Two questions.", "AskUserQuestion",
		"answer: Yes, but later (Push?) {Yes To main\ngit push false} {No  false}",
		"answer: a, b, c\nonly these (Which?) {a  false} {a, b  true} {c  true}",
		"AskUserQuestion",
		"answer: (Push?) {Yes To main\ngit push false} {No  false}",
		"answer: (Which?) {a  false} {a, b  false} {c  false}",
		"ExitPlanMode", "plan: Drop it.", "refusal: keep it", "ExitPlanMode", "plan: Keep it all. approved",
		"mode:", "Bash", "refusal:", "proposal: Shall I push?", "prompt: yes", "proposal: Done.",
	}
	logtest.Same(t, "events", logtest.Outline(logtest.Session(t, file)), want)
	stream := strings.NewReplacer("sessionId", "session_id", ":00:", ":01:").Replace(file)
	snapshot := strings.Join(strings.SplitAfter(file, "\n")[:4], "")
	logtest.Same(t, "with copies", logtest.Outline(logtest.Session(t, stream, snapshot, file, file)), want)
}

func TestReplyFollowsItsCall(t *testing.T) {
	s := logtest.Session(t, logtest.Stamped(0, fails(1, userRejects+" the user said: no"), runs(1, "rm a")))
	logtest.Same(t, "events", logtest.Outline(s), []string{"gap:", "Bash", "refusal: no"})
	m := s.Events[2].Message
	logtest.Same(t, "place", fmt.Sprint(m.File, " ", m.Line, " ", m.Time.Year(), " ", m.CallID), "0 1 2026 "+logtest.LongID(1))
}

func TestPlanAsFirstMessage(t *testing.T) {
	s := logtest.Session(t, logtest.Lines(says("Implement the following plan:\nPush.", `"planContent":"Push."`), runs(1, "git push")))
	logtest.Same(t, "events", logtest.Outline(s), []string{"plan: Push. approved", "Bash"})
}

func TestLongTextsAreCutBetweenWords(t *testing.T) {
	text := "first " + strings.Repeat("secret123 ", 9000) + "last"
	s := logtest.Session(t, logtest.Lines(says(text), writes(text)))
	for i, want := range []struct {
		words string
		limit int
	}{{"first secret123 … secret123 last", 32 << 10}, {"… secret123 last", 6 << 10}} {
		m := s.Events[i].Message
		logtest.Same(t, "words", strings.Join(slices.Compact(strings.Fields(m.Text)), " "), want.words)
		if !m.Cut || len(m.Text) > want.limit || len(m.Text) < want.limit-30 {
			t.Errorf("%s: %d bytes, cut: %v", m.Kind, len(m.Text), m.Cut)
		}
	}
}
