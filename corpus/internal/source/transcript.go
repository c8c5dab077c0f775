package source

import (
	"bytes"
	"errors"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// These are the causes to report for a transcript whose calls are in no figure.
var (
	errUnknownFormat = errors.New("it looks like an agent's transcript, in a format that ampstat doesn't know")
	errTextFormat    = errors.New("it looks like an agent's transcript in Markdown, YAML or plain text, " +
		"and ampstat reads only the JSON that a client or a harness logs")
	errNoCalls = errors.New("it holds commands, but none could be read as a call")
)

// These are the words by which transcripts of any format are known, as fold gives them.
var (
	speakerKeys = []string{"role", "source", "speaker", "author", "sender", "from", "actor"}
	agentNames  = []string{"assistant", "agent", "ai", "model", "gpt"}
	// A key or a type that ends in one of callWords introduces a call.
	callWords = []string{"toolcall", "toolcalls", "tooluse", "tooluses", "toolinvocation",
		"toolinvocations", "toolrequest", "toolrequests", "toolexecutionstart", "functioncall",
		"functioncalls", "shellcall", "commandexecution", "toolinvocationserialized", "toolformerdata"}
	commandKeys  = []string{"command", "cmd", "commandline", "keystrokes"}
	argumentKeys = []string{"arguments", "args", "rawargs", "input", "toolinput", "parameters", "params"}
	// commandMarks show a command in the text of an agent's turn.
	commandMarks = []string{"<function=", "<execute_bash>", "<execute_command>", "<tool_call>", `keystrokes\"`}
)

// transcriptNames are the ends of the names of transcripts that their content doesn't give away.
var transcriptNames = []string{".traj", ".aider.chat.history.md", "/opencode.db", "/ui_messages.json", "/state.vscdb"}

// signs are what the JSON of an unknown format shows of an agent.
type signs struct {
	turn bool // something that the agent said
	call bool // a tool call with its arguments
}

// looksLikeTranscript reports whether a file that no reader knows is an agent's record all the same.
func looksLikeTranscript(name string, head []byte) bool {
	name = "/" + uncompressedName(name)
	if isOutput(name) {
		return false
	}
	named := slices.ContainsFunc(transcriptNames, func(end string) bool { return strings.HasSuffix(name, end) })
	return named && len(head) > 0 || signsIn(head) != signs{}
}

// isOutput reports whether a file lies where Claude Code keeps long outputs.
func isOutput(name string) bool { return path.Base(path.Dir(name)) == "tool-results" }

// These are the marks of a transcript that was written out as text. Notes and prompts quote
// dialogues too, so in a folder only a text that has them all is one.
var (
	userTurn  = turnOf("user|human|you", `[>❯] \S.*\s+[⏺●] `)
	agentTurn = turnOf("assistant|agent|ai|claude|codex|gemini|(?:github )?copilot|cursor|chatgpt", `[⏺●] \S`)
	textCall  = regexp.MustCompile("(?im)^\\W*(?:(?:tool|function)[ _-]?(?:calls?|use)\\b|(?:tool|command|cmd)\\W*:)|" +
		"^\\s*```(?:bash|sh|shell|console|powershell)\\b|^[⏺●] \\w+\\(|\\btool_use$")
	textExtensions = []string{".md", ".markdown", ".yaml", ".yml", ".txt"}
)

// turnOf matches a line that opens a speaker's turn: a heading, a label, a role in YAML, or the
// mark that a terminal shows.
func turnOf(speakers, mark string) *regexp.Regexp {
	return regexp.MustCompile(`(?im)^(?:[^\w\s]+ ?){0,3}(?:` + speakers + `)[*_]*(?::| \(.*\)[*_]*\s*$|\s*$)|` +
		`^[\s-]*(?:` + strings.Join(speakerKeys, "|") + `): *["']?(?:` + speakers + `)\b|^` + mark)
}

// isTextTranscript reports whether a file is a conversation with an agent, in any form but JSON.
func isTextTranscript(it item, head []byte, hasRecords bool) bool {
	namedAsText := slices.Contains(textExtensions, path.Ext(uncompressedName(it.Name))) && !isOutput(it.Name)
	if !namedAsText && (!it.named || hasRecords) {
		return false
	}
	text := bytes.TrimSpace(decode(head[:min(len(head), firstHead)]))
	return !bytes.HasPrefix(text, []byte("{")) && agentTurn.Match(text) && userTurn.Match(text) &&
		(it.named || textCall.Match(text))
}

// holdsCalls reports whether the start of in shows a tool call.
func (in *Input) holdsCalls() bool {
	var r io.ReadCloser = &joiner{in: in}
	if in.open != nil {
		var err error
		if r, err = in.open(); err != nil {
			return false
		}
	}
	defer func() { _ = r.Close() }()
	head, _ := io.ReadAll(io.LimitReader(r, lastHead)) // The first reading has reported any error.
	return signsIn(head).call
}

// signsIn looks through JSON values, of which the last may be cut short.
func signsIn(head []byte) (s signs) {
	text := bytes.TrimSpace(decode(head))
	if len(text) == 0 || text[0] != '{' && text[0] != '[' {
		return s
	}
	gjson.ForEachLine(string(text), func(v gjson.Result) bool {
		s.look(v, signs{}, 0)
		return !s.call
	})
	return s
}

// look notes the signs in v, which stands within a turn or a call if within says so.
func (s *signs) look(v gjson.Result, within signs, depth int) {
	const maxDepth = 12
	if v.Type != gjson.JSON || depth > maxDepth || s.call {
		return
	}
	var hasAction, hasObservation bool
	for key, member := range v.ForEach {
		switch name := fold(key.Str); {
		case member.Type != gjson.String:
		case slices.Contains(speakerKeys, name) && slices.Contains(agentNames, fold(member.Str)),
			name == "type" && strings.HasPrefix(member.Str, "assistant"):
			within.turn = true
		case name == "toolname", (name == "type" || name == "kind" || name == "event") && isCallWord(fold(member.Str)):
			within.call = true
		case name == "key" && member.Str == "gen_ai.tool.name": // It is OpenTelemetry's span of a call.
			s.call = true
			return
		case name == "action":
			hasAction = true
		case name == "observation":
			hasObservation = true
		}
	}
	s.call = hasAction && hasObservation
	for key, member := range v.ForEach {
		name := fold(key.Str)
		if name == "hooks" { // Settings name their commands after tool calls, as in PreToolUse.
			continue
		}
		isCommand := slices.Contains(commandKeys, name) &&
			(member.Type == gjson.String || member.IsArray() || within.call && member.IsObject())
		// A package or a setting may name an agent too, but gives it nothing to say.
		isSpeech := name == "content" || name == "text" || name == "message" || name == "value" || name == "parts"
		marked := func(mark string) bool { return strings.Contains(member.Raw, mark) }
		s.turn = s.turn || within.turn && isSpeech
		s.call = s.call || isCommand && within != signs{} ||
			within.call && slices.Contains(argumentKeys, name) ||
			within.turn && member.Type == gjson.String && slices.ContainsFunc(commandMarks, marked)
		s.look(member, signs{within.turn, within.call || isCallWord(name)}, depth+1)
	}
}

func isCallWord(name string) bool {
	return slices.ContainsFunc(callWords, func(word string) bool { return strings.HasSuffix(name, word) })
}

var separators = strings.NewReplacer("_", "", "-", "", ".", "")

// fold makes "tool_call", "tool.call" and "toolCall" one name. A long text is no name.
func fold(name string) string {
	if len(name) > 40 {
		return ""
	}
	return strings.ToLower(separators.Replace(name))
}
