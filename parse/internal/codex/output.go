package codex

import (
	"strings"

	"ampstat/parse/internal/reader"
	"ampstat/parse/internal/scan"
)

// An output is the text that Codex gives the model for a call, taken apart.
type output struct {
	body    string // with its escapes in place, and without the header lines
	ran     bool   // It has the header of a process or a script.
	timed   bool   // It has a header that gives only the time.
	failed  bool
	running string // the id by which a process or script that has not ended is polled
	script  bool
	cut     bool
}

// headers start the lines before a command's output.
var headers = []string{"Chunk ID: ", "Command: ", "Exit code: ", "Wall time", "Script ", "Process "}

func splitOutput(escaped string) output {
	if strings.HasPrefix(escaped, `{\"output\":`) &&
		strings.Contains(escaped[max(0, len(escaped)-120):], "exit_code") {
		if doc := scan.Parse(scan.Unescape(escaped)); doc.Has() {
			return output{body: doc.Escaped("output"), ran: true, failed: doc.Get("metadata.exit_code").Int() != 0}
		}
	}
	if !reader.HasAnyPrefix(escaped, headers) {
		return output{body: escaped}
	}
	first, rest, _ := strings.Cut(escaped, `\n`)
	// An MCP call's header has only the time, whether or not the call ran.
	if body, ok := strings.CutPrefix(rest, "Output:"); ok && strings.HasPrefix(first, "Wall time") {
		return output{body: strings.TrimPrefix(body, `\n`), timed: true}
	}
	// The header can start by repeating the command, which may hold any of its words.
	header, body, found := strings.Cut(escaped[max(0, strings.Index(escaped, `\nWall time`)):], `\nOutput:\n`)
	if !found {
		return output{body: escaped}
	}
	out := output{body: body, ran: true, script: strings.HasPrefix(first, "Script ")}
	for line := range strings.SplitSeq(header, `\n`) {
		out.note(line)
	}
	out.note(first)
	// A script completes whatever its commands return, but usually prints their results.
	out.failed = out.failed || out.script && printsFailure(body)
	return out
}

// printsFailure reports whether an output holds a command's result with an exit code other than 0.
func printsFailure(escaped string) bool {
	const before, mark = `,\"e`, `xit_code\":` // A search is fastest from a rare letter.
	for {
		left, rest, found := strings.Cut(escaped, mark)
		if !found || strings.HasSuffix(left, before) && !strings.HasPrefix(rest, "0,") {
			return found
		}
		escaped = rest
	}
}

func (o *output) note(line string) {
	last := line[strings.LastIndexByte(line, ' ')+1:]
	switch {
	case strings.HasPrefix(line, "Process exited with code "), strings.HasPrefix(line, "Exit code: "):
		o.failed = last != "0"
	case strings.HasPrefix(line, "Process running with session ID "):
		o.running = "process " + last
	case strings.HasPrefix(line, "Script running with cell ID "):
		o.running = "cell " + last
	case line == "Script failed", line == "Script terminated":
		o.failed = true
	case strings.HasPrefix(line, "Total output lines: "):
		o.cut = true
	}
}

func (o output) aborted() bool {
	if o.ran {
		return false
	}
	text := o.body
	if strings.HasPrefix(text, "Wall time") {
		_, text, _ = strings.Cut(text, `\n`)
	}
	return text == "aborted" || strings.HasPrefix(text, "aborted by user")
}
