package reader

import (
	"cmp"
	"slices"
	"strings"

	"ampstat/parse/internal/event"
	"ampstat/parse/internal/scan"
)

// A Role is what a call means to the session, beyond its Ops.
type Role uint8

// These are the roles. Most calls have none.
const (
	Spawns    Role = iota + 1 // The call starts a subagent.
	Asks                      // The call puts a question or a plan to the user.
	ReadsPart                 // The call reads only a range of a file's lines.
)

// A Tool says how to read the arguments of one of a client's tools.
type Tool struct {
	Kind event.OpKind
	Role Role
	// Path and Text name the arguments for Op.Path and Op.Text, with spaces between alternatives.
	Path, Text string
	// Does says in words what a tool does whose effects are not modelled.
	Does string
	// Inert has the values of its "action" or "method" with which it changes nothing.
	Inert Set
	// Ops replaces Kind, Path and Text for a tool that needs more.
	Ops func(Arguments) []event.Op
}

// A Toolbox is a client's tools by name.
type Toolbox map[string]Tool

// With adds tools that are all read in the same way. Spaces separate their names.
func (b Toolbox) With(t Tool, names string) Toolbox {
	for name := range strings.FieldsSeq(names) {
		b[name] = t
	}
	return b
}

// Arguments are a call's arguments: an object, or for a tool that takes plain text a string.
type Arguments struct{ scan.Record }

// ArgumentsOf reads the arguments at a path, which a log may give as a string that holds their JSON.
func ArgumentsOf(call scan.Record, paths ...string) Arguments {
	if nested := call.Nested(paths...); nested.IsObject() {
		return Arguments{nested}
	}
	return Arguments{call.Member(paths...)}
}

// Lookup returns the first of the named arguments that is a string. Spaces separate the names.
func (a Arguments) Lookup(keys string) (string, bool) {
	for key := range strings.SplitSeq(keys, " ") {
		if v := a.Member(key); v.IsString() {
			return v.Get().Str, true
		}
	}
	return "", false
}

// Text is Lookup for an argument that may as well be empty.
func (a Arguments) Text(keys string) string {
	s, _ := a.Lookup(keys)
	return s
}

// Plain returns the text that a tool takes in place of an object, or "".
func (a Arguments) Plain() string { return a.Record.Text() }

// Compact returns the arguments as JSON, without the white space of a pretty-printed log.
func (a Arguments) Compact() string { return a.Get().Get("@ugly").Raw }

// UnknownOps returns the ops of a call that can't be read, with the reason.
func UnknownOps(why string) []event.Op { return []event.Op{{Kind: event.OpUnknown, Text: why}} }

// FileOps returns the ops of a call that acts on one file.
func FileOps(op event.Op) []event.Op {
	if op.Path == "" {
		return UnknownOps("the call names no file")
	}
	return []event.Op{op}
}

// WriteOps returns the ops of a write, which is an unknown edit unless text is all the new content.
func WriteOps(path, text string, isAll bool) []event.Op {
	if !isAll {
		return FileOps(event.Op{Kind: event.OpEdit, Path: path})
	}
	return FileOps(event.Op{Kind: event.OpWrite, Path: path, Text: text})
}

// OpsOf returns what a call of the named tool asks for.
func (b Toolbox) OpsOf(name string, a Arguments) []event.Op {
	t, known := b[name]
	switch {
	case strings.HasPrefix(name, "mcp__") && !known:
		return []event.Op{{Kind: event.OpMCP, Path: name, Text: a.Compact()}}
	case !known:
		return UnknownOps("the tool " + name + " is not modelled")
	case t.Inert != nil && t.Inert[a.Text("action method")]:
		return []event.Op{{Kind: event.OpInert}}
	case t.Ops != nil:
		return t.Ops(a)
	case t.Does != "":
		return UnknownOps(name + " " + t.Does)
	}
	text, hasText := a.Lookup(t.Text)
	switch op := (event.Op{Kind: t.Kind, Path: a.Text(t.Path), Text: text}); {
	case (t.Kind == event.OpShell || t.Kind == event.OpPowerShell) && !hasText:
		return UnknownOps("the call has no command")
	case t.Kind == event.OpWrite:
		return WriteOps(op.Path, text, hasText)
	case t.Kind == event.OpRead || t.Kind == event.OpEdit || t.Kind == event.OpDelete:
		return FileOps(op)
	default:
		return []event.Op{op}
	}
}

// NewEntry returns a call of the named tool.
func (b Toolbox) NewEntry(id, name string, a Arguments) *Entry {
	e := NewEntry(id, name, b.OpsOf(name, a))
	e.Role = b[name].Role
	switch op := e.Ops[0]; op.Kind {
	case event.OpShell, event.OpPowerShell, event.OpPython:
		e.Description = a.Text("description")
	case event.OpWrite, event.OpEdit, event.OpDelete, event.OpMove:
	case event.OpRead:
		startsLate := a.Get("offset").Int() > 1 || a.Get("start_line").Int() > 1
		if startsLate || a.Text("pages") != "" || a.Has("limit", "end_line", "view_range") {
			e.Role = ReadsPart
		}
	case event.OpMCP:
		e.Args, e.Input = op.Text, op.Text
	default:
		e.Args = a.Compact()
		e.Input = cmp.Or(e.Input, a.Text("description pattern query skill subject"), shortened(e.Args))
	}
	if e.Role == Spawns {
		e.Brief = strings.TrimSpace(a.Text("prompt message objective request"))
	}
	return e
}

// NewEntry returns a call whose ops are already read. Its Input is their commands or paths.
func NewEntry(id, tool string, ops []event.Op) *Entry {
	var lines []string
	for _, op := range ops {
		line := op.Path
		switch op.Kind {
		case event.OpShell, event.OpPowerShell, event.OpPython, event.OpFetch:
			line = op.Text
		case event.OpMCP:
			line += " " + op.Text
		}
		if line != "" {
			lines = append(lines, line)
		}
	}
	input := strings.Join(slices.Compact(lines), "\n")
	return &Entry{Call: event.Call{ID: id, Tool: tool, Ops: ops, Input: input}}
}

// RunsCommand reports whether the call runs a command in any shell.
func (e *Entry) RunsCommand() bool {
	return slices.ContainsFunc(e.Ops, func(op event.Op) bool {
		return op.Kind == event.OpShell || op.Kind == event.OpPowerShell
	})
}

// RunsCode reports whether the call runs a command or Python, and so has an output worth keeping.
func (e *Entry) RunsCode() bool { return e.RunsCommand() || e.Ops[0].Kind == event.OpPython }

// OnWindows marks a shell tool's command as one for PowerShell.
func (e *Entry) OnWindows() {
	if e.Ops[0].Kind == event.OpShell {
		e.Ops[0].Kind = event.OpPowerShell
	}
}

// EditKeys names the arguments of a tool that replaces text in a file.
type EditKeys struct{ Path, Old, New, All string }

// Ops reads one replacement, or a list of them under "edits".
func (k EditKeys) Ops(a Arguments) []event.Op {
	op := event.Op{Kind: event.OpEdit, Path: a.Text(k.Path)}
	add := func(a Arguments) bool {
		before, hasOld := a.Lookup(k.Old)
		after, hasNew := a.Lookup(k.New)
		if hasOld && hasNew {
			all := a.Get(k.All).Bool() || a.Get("expected_replacements").Int() > 1
			op.Edits = append(op.Edits, event.Edit{Old: before, New: after, All: all})
		}
		return hasOld && hasNew
	}
	if !add(a) {
		for item := range a.Items("edits") {
			if !add(ArgumentsOf(item)) {
				return WriteOps(op.Path, "", false)
			}
		}
	}
	return FileOps(op)
}
