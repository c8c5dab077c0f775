package parse

import (
	"strings"

	"ampstat/parse/internal/scan"
)

// claudeMachineTexts start the user-role texts that the client, a hook or another agent wrote.
var claudeMachineTexts = []string{
	"[Request interrupted", "[Image: ", "[Image source: ", "[Tool result", "Caveat: The messages below", "This session is being continued from",
	"Stop hook feedback:", "SubagentStop hook feedback:", "Base directory for this skill:", "Continue from where you left off.",
	"Your task is to create a detailed summary", "Tool loaded.", "Unknown skill: ", "Unknown slash command: ", "Unknown command: ",
	"Implement the following plan:", "Another Claude session sent a message", "A session-scoped Stop hook is now active",
}

// machineTags enclose text that a client adds to a user's message or sends in the user's role.
var machineTags = setOf(`system-reminder local-command-stdout local-command-stderr local-command-caveat bash-stdout bash-stderr
	bash-notification task-notification agent-notification teammate-message cross-session-message channel tick user-prompt-submit-hook
	session-start-hook post-tool-use-hook ide_opened_file ide_selection ide_diagnostics command-message command-contents skill-format
	system_instruction system-instruction github-webhook-activity scheduled-task
	environment_context user_instructions subagent_notification turn_aborted user_action recommended_plugins skill INSTRUCTIONS
	user_shell_command hook_prompt goal_context codex_internal_context heartbeat session_context hook_context state_snapshot`)

// humanTags enclose what the user typed.
var humanTags = setOf("command-name command-args bash-input user-memory-input")

// withoutMachineText removes the elements that a machine wrote, and the tags around those that a human did.
func withoutMachineText(text string) string {
	var b strings.Builder
	for {
		before, after, found := strings.Cut(text, "<")
		if !found {
			return strings.TrimSpace(b.String() + text)
		}
		name := after[:max(0, strings.IndexAny(after[:min(len(after), 40)], "> \n"))]
		if !machineTags[name] && !humanTags[name] {
			b.WriteString(text[:len(before)+1])
			text = after
			continue
		}
		inner, rest, _ := strings.Cut(after[len(name)+1:], "</"+name+">")
		if b.WriteString(strings.TrimRight(before, " \n")); humanTags[name] {
			b.WriteString(" " + inner)
		}
		text = rest
	}
}

// claudeWords returns what a human typed of a user message's content.
func claudeWords(content scan.Value) string {
	var words []string
	add := func(v scan.Value) {
		start := strings.TrimSpace(head(v.Raw(), 100))
		// A notification is followed by lines of the client's outside its tags.
		if hasAnyPrefix(start, claudeMachineTexts) || strings.HasPrefix(start, "<task-notification>") || strings.HasPrefix(start, "<teammate-message") {
			return
		}
		if text := withoutMachineText(v.Str()); text != "" {
			words = append(words, text)
		}
	}
	add(content)
	for block := range content.Items() {
		if block.Get("type").Raw() == "text" {
			add(block.Get("text"))
		}
	}
	return strings.Join(words, "\n")
}

// byHuman reports whether the marks on a message or a queued prompt allow that a human wrote it.
func byHuman(v scan.Value) bool {
	for key, mark := range v.Members() {
		switch key {
		case "isMeta", "isCompactSummary", "isSynthetic", "isVisibleInTranscriptOnly":
			if mark.True() {
				return false
			}
		case "sourceToolUseID", "planContent":
			if mark.Exists() {
				return false
			}
		case "origin":
			if kind := mark.Get("kind").Raw(); kind != "" && kind != "human" {
				return false
			}
		case "promptSource":
			if mark.Raw() == "system" {
				return false
			}
		case "commandMode":
			if mode := mark.Raw(); mode != "prompt" && mode != "bash" {
				return false
			}
		}
	}
	return true
}

// claudeAnswers returns what the user chose or typed in reply to AskUserQuestion. The questions are the model's words.
func claudeAnswers(detail scan.Value, raw string) string {
	var words []string
	for _, answer := range detail.Get("answers").Members() {
		words = append(words, scan.Unescape(textOf(answer, ", ")))
	}
	for _, note := range detail.Get("annotations").Members() {
		words = append(words, note.Get("notes").Str())
	}
	if !detail.IsObject() && strings.HasPrefix(raw, "User has answered your question") {
		for _, rest := range strings.Split(scan.Unescape(raw), `"="`)[1:] {
			answer, _, _ := strings.Cut(rest, `"`)
			words = append(words, answer)
		}
	}
	return strings.Join(words, "\n")
}

// rejectionWords returns what the user said when refusing a call.
func rejectionWords(start, raw string) string {
	if matchWording(claudeDenials, start) != ByUser {
		return ""
	}
	_, words, _ := strings.Cut(withoutReminders(scan.Unescape(raw)), "he user said:")
	words, _, _ = strings.Cut(words, "\n\nNote: The user's next message")
	if strings.HasPrefix(strings.TrimSpace(words), "The user wants to clarify these questions") {
		return "" // the client's words, followed by the model's questions
	}
	return words
}
