package parse

import (
	"cmp"
	"strconv"

	"ampstat/parse/internal/scan"
)

func matchCodexExec(v scan.Value) (Head, bool) {
	h := Head{Client: Codex}
	switch v.Get("type").Raw() {
	case "thread.started":
		h.Session = v.Get("thread_id").Raw()
		return h, true
	case "item.started", "item.updated", "item.completed":
		return h, v.Get("item").IsObject()
	case "turn.started", "turn.completed", "turn.failed":
		return h, true
	}
	return h, false
}

// codexExecReader reads the output of codex exec --json.
type codexExecReader struct {
	*reader
	p *Part
}

func openCodexExec(r *reader) func(scan.Value) { return (&codexExecReader{reader: r}).read }

func (c *codexExecReader) read(v scan.Value) {
	// Filed apart from a rollout of the same thread in the same input, which Merge must hold it against.
	c.p = c.part(Codex+" exec", v.Get("thread_id").Raw(), c.p)
	p, item := c.p, v.Get("item")
	p.client, p.main, p.stream = Codex, true, true
	if tokens, ok := v.Get("usage").Get("output_tokens").Int(); ok {
		p.digest = digest(p.digest, strconv.FormatInt(tokens, 10))
	}
	e := &entry{Call: Call{Tool: item.Get("type").Or(item.Get("item_type")).Str()}}
	switch e.Tool {
	case "command_execution":
		e.Ops = printedCommandOps(item.Get("command").Str())
	case "file_change":
		e.Ops = changeOps(item.Get("changes"))
	case "mcp_tool_call":
		e = codexTools.newEntry("", "mcp__"+item.Get("server").Str()+"__"+item.Get("tool").Str(), argumentsOf(item.Get("arguments")))
	case "collab_tool_call":
		e = codexTools.newEntry("", item.Get("tool").Str(), arguments{})
	case "agent_message", "assistant_message", "reasoning":
		p.digest = digest(p.digest, item.Get("text").Str())
		return
	case "", "todo_list", "web_search", "error":
		return
	default:
		c.unknown("item/", e.Tool)
		return
	}
	e.ID, e.LocalID, e.Line = item.Get("id").Str(), true, c.stream.Line
	e.Input = cmp.Or(e.Input, inputOf(e.Ops))
	p.add(e, "")
	if v.Get("type").Raw() == "item.completed" {
		c.complete(p.outcome(e.ID), item)
	}
}

func (c *codexExecReader) complete(o *outcome, item scan.Value) {
	status := item.Get("status").Raw()
	code, _ := item.Get("exit_code").Int()
	raw := item.Get("aggregated_output").Or(item.Get("error").Get("message")).Raw()
	o.answered, o.gate = true, Gate{Decision: Allowed}
	o.result = Result{Failed: code != 0 || status == "failed", Unfinished: status == "in_progress", Output: c.p.keep(raw, shown, maxOutput)}
	// A command that ran has an exit code of its own, so only the others' texts can be the client's.
	if status == "declined" || status == "failed" && code <= 0 {
		if gate := (codexOutput{body: raw}).gate(); gate.Decision == Blocked {
			o.gate = gate
		} else if status == "declined" {
			o.gate = Gate{Decision: Blocked, By: ByUnknown, Reason: brief(head(raw, maxErrorStart))}
		}
	}
	for child := range item.Get("receiver_thread_ids").Items() {
		o.child = child.Str()
	}
}

// printedCommandOps reads a command as codex exec prints it: a quoted argument list, usually a shell's.
func printedCommandOps(line string) []Op {
	argv, ok := splitQuoted(line)
	if !ok || len(argv) == 0 {
		return commandOps("sh", line, "")
	}
	if name := programName(argv[0]); posixShells[name] && len(argv) == 3 || windowsShells[name] {
		return argvOps("sh", argv, "")
	}
	if isWindowsPath(line) {
		return commandOps("powershell", line, "")
	}
	return commandOps("sh", line, "")
}

// changeOps reads the files of a patch. The stream doesn't give their content.
func changeOps(changes scan.Value) []Op {
	var ops []Op
	for change := range changes.Items() {
		op := Op{Kind: OpEdit, Path: change.Get("path").Str()}
		if variant(change.Get("kind")) == "delete" {
			op.Kind = OpDelete
		}
		if op.Path == "" {
			op = unknownOp("the patch names no file")[0]
		}
		ops = append(ops, op)
		if to := change.Get("kind").Get("move_path").Str(); to != "" {
			ops = append(ops, Op{Kind: OpMove, Path: op.Path, Text: to})
		}
	}
	if len(ops) == 0 {
		return unknownOp("the patch names no file")
	}
	return ops
}
