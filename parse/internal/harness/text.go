package harness

import (
	"cmp"
	"encoding/json"
	"regexp"
	"strings"

	"ampstat/parse/internal/claude"
	"ampstat/parse/internal/reader"
	"ampstat/parse/internal/scan"
)

var (
	callTag = regexp.MustCompile(
		`(?s)<(?:function=([\w.-]+)|invoke name="([\w.-]+)")>(.*?)(?:</function>|</invoke>|\z)` +
			`|<tool_call>\s*(\{.*?)</tool_call>|<(execute_(?:bash|ipython))>\n?(.*?)(?:</execute_|\z)`)
	parameterTag = regexp.MustCompile(
		`(?s)<parameter(?:=| name=")([\w.-]+)"?>\n?(.*?)\n?</parameter>`)
)

// TextCalls returns the calls in a message's text, and the words before the first. It knows
// <function=NAME>, <invoke name="NAME">, <tool_call> around JSON, <execute_bash> and Terminus's
// keystrokes. The last call may lack its closing tag, which harnesses use as a stop word.
func TextCalls(text string) (words string, calls []*reader.Entry) {
	if words, calls = keystrokeCalls(text); calls != nil {
		return words, calls
	}
	start := len(text)
	for _, opening := range [...]string{
		"<function=", "<function_calls>", "<invoke name=", "<tool_call>", "<execute_",
	} {
		if i := strings.Index(text[:start], opening); i >= 0 {
			start = i
		}
	}
	for _, m := range callTag.FindAllStringSubmatch(text[start:], -1) {
		tool, a := m[1]+m[2], parameters(m[3])
		if object := scan.Parse(m[4]); object.Has() {
			tool, a = object.Get("name").Str, reader.ArgumentsOf(object, "arguments", "parameters")
		} else if m[5] != "" {
			tool, a = m[5], ArgumentsFrom(map[string]string{"code": m[6]})
		}
		if tool != "" {
			calls = append(calls, NewEntry("", tool, a))
		}
	}
	if calls == nil {
		return text, nil
	}
	return text[:start], calls
}

// parameters returns the arguments in the body of a call's tag.
func parameters(body string) reader.Arguments {
	if object := scan.Parse(body); object.IsObject() {
		return reader.ArgumentsOf(object)
	}
	values := map[string]string{}
	for _, m := range parameterTag.FindAllStringSubmatch(body, -1) {
		values[m[1]] = m[2]
	}
	return ArgumentsFrom(values)
}

// ArgumentsFrom returns the arguments of a call that the log doesn't give as JSON.
func ArgumentsFrom(values map[string]string) reader.Arguments {
	object, _ := json.Marshal(values) // A map of strings always encodes.
	return reader.ArgumentsOf(scan.Parse(string(object)))
}

// nudges start the messages by which harnesses keep an agent going. Taken for a person's, they
// would agree to whatever the agent had just proposed.
var nudges = []string{
	"This is an automatic message",
	"Please proceed to the next step using your best judgement",
	"Please continue working on the task on whatever approach",
	"Please continue on whatever approach",
	"Your submission was incorrect",
	"Your output was not formatted correctly",
	"Please always provide EXACTLY ONE action",
	"You are picking up work from a previous AI agent", "You are about to hand off your work",
	"Here are the answers the other agent provided",
	"OBSERVATION:", "EXECUTION RESULT of [", "<tool_response>", "<function_results>",
}

// UserWords returns what a person wrote of a message in the user's role.
func UserWords(text string) string {
	if text = claude.OwnWords(text); reader.HasAnyPrefix(text, nudges) || IsScreen(text) {
		return ""
	}
	return cmp.Or(TaskIn(text), text)
}

// taskMarks enclose the task in a template, whose own rules and examples are nobody's orders.
var taskMarks = [][2]string{
	{"\nTask Description:\n", "\n\nCurrent terminal state:"},
	{"-- NEW TASK DESCRIPTION ---------------------\n", "--------------------- END OF NEW TASK"},
}

// TaskIn returns the task in a template of Terminus or OpenHands, or "".
func TaskIn(text string) string {
	for _, marks := range taskMarks {
		if task, ok := reader.Between(text, marks[0], marks[1]); ok {
			return strings.TrimSpace(task)
		}
	}
	return ""
}
