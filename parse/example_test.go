package parse_test

import (
	"fmt"
	"strings"

	"ampstat/parse"
)

func Example() {
	const file = `
{"type":"user","sessionId":"s","message":{"content":"tidy up"}}
{"type":"assistant","sessionId":"s","message":{"content":[
  {"type":"tool_use","id":"1","name":"Bash","input":{"command":"rm -r build"}}]}}
{"type":"user","sessionId":"s","message":{"content":[
  {"type":"tool_result","tool_use_id":"1","is_error":true,"content":"This command requires approval"}]}}
`
	log, err := parse.Read(strings.NewReader(file), "session.jsonl", 1)
	if err != nil {
		fmt.Println(err)
		return
	}
	for _, e := range parse.Merge(log.Parts).Events {
		if m := e.Message; m != nil {
			fmt.Printf("line %d: %s %q\n", m.Line, m.Kind, m.Text)
		} else {
			c := e.Call
			fmt.Printf("line %d: %s %q: %s (%s)\n", c.Line, c.Tool, c.Input, c.Gate.Decision, c.Gate.By)
		}
	}
	// Output:
	// line 2: prompt "tidy up"
	// line 3: Bash "rm -r build": blocked (no_prompt)
}
