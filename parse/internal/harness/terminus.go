package harness

import (
	"regexp"
	"slices"
	"strings"

	"ampstat/parse/internal/event"
	"ampstat/parse/internal/reader"
	"ampstat/parse/internal/scan"
)

// This file reads Terminus, an agent that types into a terminal and is shown its screen.

// terminalTool is the name that Harbor gives to the keystrokes of Terminus.
const terminalTool = "bash_command"

var (
	keystrokesTag  = regexp.MustCompile(`(?s)<keystrokes\b[^>]*>(.*?)</keystrokes>`)
	terminusObject = regexp.MustCompile(`\{\s*"(?:analysis|state_analysis|plan|commands)"`)
)

// keystrokeCalls returns the commands in a reply to Terminus, which is in JSON or in XML.
func keystrokeCalls(text string) (words string, calls []*reader.Entry) {
	if !strings.Contains(text, "keystrokes") {
		return text, nil
	}
	if _, reply, ok := strings.Cut(text, "</think>"); ok { // Reasoning may hold drafts.
		text = reply
	}
	if at := terminusObject.FindStringIndex(text); at != nil {
		reply := scan.Parse(text[at[0]:])
		for command := range reply.Items("commands") {
			calls = append(calls, NewEntry("", terminalTool, reader.ArgumentsOf(command)))
		}
		return reply.Get("plan", "explanation").Str, calls
	}
	words, commands, _ := strings.Cut(text, "<commands>")
	for _, m := range keystrokesTag.FindAllStringSubmatch(commands, -1) {
		calls = append(calls, NewEntry("", terminalTool, ArgumentsFrom(map[string]string{"keystrokes": m[1]})))
	}
	return words, calls
}

// shellPrompt is bash's usual prompt, with its folder and what was typed after it.
var shellPrompt = regexp.MustCompile(`(?m)^(?:\(\S+\) )?[\w.-]+@[\w.-]+:(/[^#$\n]*|~[^#$\n]*)[#$](?: (.*))?$`)

// IsScreen reports whether a text is Terminus's account of its terminal.
func IsScreen(text string) bool {
	return reader.HasAnyPrefix(text, []string{
		"New Terminal Output:", "Current Terminal Screen:", "Current terminal state:", "Previous response had ",
	})
}

// Screen records the result of keystrokes, which is one screen for all those of a turn.
func (s *Shell) Screen(p *reader.Part, calls []*reader.Entry, escaped string) {
	typedIn(calls, scan.Unescape(escaped))
	for _, e := range calls {
		if o := Ran(p, e.ID, escaped, false); strings.HasPrefix(escaped, "Previous response had parsing errors") {
			o.Gate.Decision = event.NotRun
		} else if e.RunsCommand() {
			s.Ended(p, e, "")
		}
	}
}

// typedIn notes the folders that a terminal's screen shows for the commands that were typed into it.
func typedIn(calls []*reader.Entry, screen string) {
	prompts := shellPrompt.FindAllStringSubmatch(screen, -1)
	for _, e := range calls {
		line, _, _ := strings.Cut(strings.TrimSpace(e.Input), "\n")
		i := slices.IndexFunc(prompts, func(m []string) bool { // The terminal wraps a long line.
			echo := strings.TrimSpace(m[2])
			return echo != "" && (echo == line || len(echo) > 40 && strings.HasPrefix(line, echo))
		})
		if i >= 0 && reader.IsAbs(prompts[i][1]) {
			e.Cwd = strings.Clone(prompts[i][1])
		}
		prompts = prompts[i+1:]
	}
}
