package chat

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"ampstat/parse/internal/harness"
	"ampstat/parse/internal/reader"
	"ampstat/parse/internal/scan"
)

// A Conversation reads chat messages into a part, one after another.
type Conversation struct {
	Model string // of the messages that name none
	// TextCalls finds the calls in the text of a model that has made none in the API's own way.
	// The next message in the user's role is then their result.
	TextCalls func(text string) (words string, calls []*reader.Entry)

	part     *reader.Part
	shell    harness.Shell
	messages int
	calls    int
	native   bool            // The model has made a call in the API's own way.
	turn     []*reader.Entry // the calls of the model's last message
	waiting  []*reader.Entry // those of them that have no result yet
	inText   bool            // Those calls were written in text.
}

// NewConversation returns a conversation that adds to p.
func NewConversation(p *reader.Part) *Conversation {
	return &Conversation{part: p, TextCalls: harness.TextCalls}
}

// Add reads a message, or an item of the Responses API.
func (c *Conversation) Add(m scan.Record) {
	if m.Get("is_demo").Bool() {
		return
	}
	c.messages++
	c.part.Advance(m, m.Get("timestamp"), false)
	switch roleOf(m) {
	case "system", "developer":
		c.part.Distinguish(reader.Content(m.Member("content"), `\n`))
	case "user":
		c.addUser(m)
	case "assistant":
		c.addAssistant(m)
	case "tool", "function":
		isError := m.Get("is_error", "isError").Bool() || m.Get("status").Str == "error" ||
			m.Get("error").Bool() || m.Escaped("error") != "" || m.Member("error").IsObject()
		c.answer(m.Get("tool_call_id", "call_id", "tool_use_id").String(), m.Member("content"), isError)
	case "":
		c.addItem(m)
	}
}

// AwaitsText reports whether the next message in the user's role would be taken for a result.
func (c *Conversation) AwaitsText() bool { return c.inText && len(c.waiting) > 0 }

// EndTurn returns the calls of the model's last message, and expects no more results for them.
func (c *Conversation) EndTurn() []*reader.Entry {
	turn := c.turn
	c.turn, c.waiting = nil, nil
	return turn
}

func (c *Conversation) place() string { return strconv.Itoa(c.messages) }

func (c *Conversation) addUser(m scan.Record) {
	content := m.Member("content")
	if c.AwaitsText() {
		if screen := reader.EscapedContent(content, `\n`); harness.IsScreen(screen) {
			c.shell.Screen(c.part, c.waiting, screen)
			c.waiting = nil
		}
		for len(c.waiting) > 0 {
			c.answer("", content, false)
		}
		return
	}
	c.addBlocks(content)
	words := reader.WordsOf(content)
	c.part.Prompt(c.place(), harness.UserWords(words))
	if c.calls == 0 {
		harness.SetProject(c.part, harness.ProjectIn(words))
	}
}

func (c *Conversation) addAssistant(m scan.Record) {
	c.Model = cmp.Or(m.Get("model").Str, c.Model)
	c.turn, c.waiting, c.inText = nil, nil, false
	content := m.Member("content")
	words := reader.WordsOf(content)
	var written []*reader.Entry
	if c.native = c.native || hasCalls(m); !c.native {
		words, written = c.TextCalls(words)
	}
	c.part.AgentText(c.place(), words)
	for _, call := range written {
		c.add(call, m)
		c.inText = true
	}
	c.addBlocks(content)
	for call := range m.Nested("tool_calls").Items() {
		c.addCall(call.Get("id").String(), call.Get("function.name", "custom.name", "name", "function").Str,
			call, "function.arguments", "custom.input", "arguments", "args", "input")
	}
	if call := m.Member("function_call"); call.IsObject() {
		c.addCall("", call.Get("name").Str, call, "arguments")
	}
}

// hasCalls reports whether a message makes a call in the API's own way.
func hasCalls(m scan.Record) bool {
	for block := range m.Items("content") {
		if strings.HasSuffix(block.Get("type").Str, "tool_use") {
			return true
		}
	}
	return m.Nested("tool_calls").First().Has() || m.Has("function_call")
}

// addBlocks reads the calls and results among the blocks of a message in Anthropic's form.
func (c *Conversation) addBlocks(content scan.Record) {
	for block := range content.Items() {
		switch kind := block.Get("type").Str; {
		case strings.HasSuffix(kind, "tool_use"):
			name := block.Get("name").Str
			if server := block.Get("server_name").Str; server != "" {
				name = "mcp__" + server + "__" + name
			}
			c.addCall(block.Get("id").Str, name, block, "input")
		case strings.HasSuffix(kind, "tool_result"):
			c.answer(block.Get("tool_use_id").Str, block.Member("content"), block.Get("is_error").Bool())
		}
	}
}

func (c *Conversation) addCall(id, tool string, call scan.Record, arguments ...string) *reader.Entry {
	return c.add(harness.NewEntry(id, tool, reader.ArgumentsOf(call, arguments...)), call)
}

// add records a call. One that has no id, or that of a call still waiting, is named by its place.
func (c *Conversation) add(e *reader.Entry, at scan.Record) *reader.Entry {
	c.calls++
	if e.ID == "" || c.waitingAt(e.ID) >= 0 {
		e.ID = cmp.Or(e.ID, "call") + "-" + strconv.Itoa(c.calls)
	}
	e.Model, e.Line = c.Model, at.Line()
	c.part.Add(e, strconv.Itoa(c.calls))
	if len(c.waiting) == 0 {
		c.turn = nil // Items of the Responses API follow each other without a message.
	}
	c.turn, c.waiting = append(c.turn, e), append(c.waiting, e)
	return e
}

func (c *Conversation) waitingAt(id string) int {
	return slices.IndexFunc(c.waiting, func(e *reader.Entry) bool { return e.ID == id })
}

// answer gives a result to the call with an id, or failing that to the first that waits for one.
func (c *Conversation) answer(id string, content scan.Record, isError bool) {
	e := c.part.Entry(id)
	i := c.waitingAt(id)
	if i < 0 && len(c.waiting) > 0 && (e == nil || c.part.Outcome(id).Answered) {
		i = 0
	}
	if i >= 0 {
		e = c.waiting[i]
		c.waiting = slices.Delete(c.waiting, i, i+1)
	}
	if e == nil {
		return
	}
	escaped := reader.EscapedContent(content, `\n`)
	if content.IsObject() {
		escaped = harness.Escape(content.Get().Get("@ugly").Raw)
	}
	harness.Answer(c.part, e, escaped, isError)
	c.shell.Answered(c.part, e, escaped)
}
