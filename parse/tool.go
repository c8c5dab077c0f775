package parse

import (
	"strings"

	"github.com/tidwall/gjson"

	"ampstat/parse/internal/scan"
)

// A role is what a call means to the reader, beyond its Ops.
type role uint8

const (
	acts      role = iota
	spawns         // starts a subagent
	asks           // puts a question or a plan to the user
	readsPart      // reads only a range of a file's lines
)

// A tool says how to read the arguments of one of a client's tools.
type tool struct {
	kind OpKind
	role role
	// path and text name the arguments for Op.Path and Op.Text; each is a list of alternatives.
	path, text string
	// ops replaces path and text for a tool that needs more.
	ops func(a arguments) []Op
}

// A toolbox is a client's tools by name.
type toolbox map[string]tool

// with adds tools that are all read in the same way.
func (b toolbox) with(t tool, names string) toolbox {
	for name := range strings.FieldsSeq(names) {
		b[name] = t
	}
	return b
}

// arguments are a call's arguments: an object, or for a tool that takes plain text a string.
type arguments struct{ scan.Value }

// argumentsOf reads arguments that a log may give as a string that holds their JSON.
func argumentsOf(v scan.Value) arguments {
	if raw := strings.TrimLeft(v.Raw(), " "); strings.HasPrefix(raw, "{") {
		return arguments{scan.Parse(v.Str()).Or(v)}
	}
	return arguments{v}
}

// first returns the first of the named arguments that is a string.
func (a arguments) first(keys string) scan.Value {
	for keys != "" {
		var key string
		key, keys, _ = strings.Cut(keys, " ")
		if v := a.Get(key); v.IsString() {
			return v
		}
	}
	return scan.Value{}
}

func (a arguments) lookup(keys string) (string, bool) {
	v := a.first(keys)
	return v.Str(), v.IsString()
}

func (a arguments) str(keys string) string {
	s, _ := a.lookup(keys)
	return s
}

// word returns a view of an argument that a model may give with or without quotes.
func (a arguments) word(key string) string { return strings.Trim(a.Get(key).JSON(), `"`) }

func (a arguments) flag(key string) bool { return a.word(key) == "true" }

func (a arguments) number(key string) int {
	n, _ := leadingInt(a.word(key))
	return n
}

// compact returns a copy of the arguments without the white space of a pretty-printed log.
func (a arguments) compact() string { return strings.Clone(gjson.Get(a.JSON(), "@ugly").Raw) }

func unknownOp(why string) []Op { return []Op{{Kind: OpUnknown, Text: why}} }

// opsOf returns what a call of the named tool asks for.
func (b toolbox) opsOf(name string, a arguments) []Op {
	t, known := b[name]
	switch {
	case strings.HasPrefix(name, "mcp__") && !known:
		return []Op{{Kind: OpMCP, Path: name, Text: a.compact()}}
	case !known:
		return unknownOp("the tool " + name + " is not modelled")
	case t.ops != nil:
		return t.ops(a)
	case t.kind == OpUnknown:
		return unknownOp(name + " " + t.text)
	}
	op := Op{Kind: t.kind, Path: a.str(t.path)}
	text, hasText := a.lookup(t.text)
	op.Text = text
	switch t.kind {
	case OpShell, OpPowerShell:
		if !hasText {
			return unknownOp("the call has no command")
		}
	case OpRead, OpWrite, OpEdit, OpDelete:
		if op.Path == "" {
			return unknownOp("the call names no file")
		}
		if t.kind == OpWrite && !hasText {
			op.Kind = OpEdit
		}
	}
	return []Op{op}
}

// newEntry returns a call of the named tool.
func (b toolbox) newEntry(id, name string, a arguments) *entry {
	e := &entry{Call: Call{ID: id, Tool: name, Ops: b.opsOf(name, a)}, role: b[name].role}
	e.Input = inputOf(e.Ops)
	switch op := e.Ops[0]; op.Kind {
	case OpShell, OpPowerShell, OpWrite, OpEdit, OpDelete, OpMove:
	case OpRead:
		if a.str("pages") != "" || a.number("offset") > 1 || a.number("start_line") > 1 || a.Get("limit").Exists() || a.Get("end_line").Exists() {
			e.role = readsPart
		}
	case OpMCP:
		e.Args, e.Input = op.Text, op.Text
	default:
		e.Args = a.compact()
		if e.Input == "" {
			e.Input = a.str("description pattern query skill subject")
		}
		if e.Input == "" {
			e.Input = brief(e.Args)
		}
	}
	if e.role == spawns {
		e.task = digest(0, strings.TrimSpace(a.str("prompt")))
	}
	return e
}

// inputOf returns the commands or paths of ops, one to a line.
func inputOf(ops []Op) string {
	lines := make([]string, 0, 8)
	for _, op := range ops {
		s := op.Path
		switch op.Kind {
		case OpShell, OpPowerShell, OpFetch:
			s = op.Text
		case OpMCP:
			s += " " + op.Text
		}
		if s != "" && (len(lines) == 0 || s != lines[len(lines)-1]) {
			lines = append(lines, s)
		}
	}
	return strings.Join(lines, "\n")
}

// editKeys names the arguments of a tool that replaces text in a file.
type editKeys struct{ path, old, new, all string }

// ops reads one replacement, or a list of them under "edits".
func (k editKeys) ops(a arguments) []Op {
	op := Op{Kind: OpEdit, Path: a.str(k.path)}
	if op.Path == "" {
		return unknownOp("the call names no file")
	}
	if edit, ok := k.edit(a); ok {
		op.Edits = []Edit{edit}
	} else {
		for item := range a.Get("edits").Items() {
			if edit, ok = k.edit(arguments{item}); !ok {
				return []Op{{Kind: OpEdit, Path: op.Path}}
			}
			op.Edits = append(op.Edits, edit)
		}
	}
	return []Op{op}
}

func (k editKeys) edit(a arguments) (Edit, bool) {
	old, hasOld := a.lookup(k.old)
	if !hasOld {
		return Edit{}, false
	}
	text, hasNew := a.lookup(k.new)
	all := a.flag(k.all) || a.number("expected_replacements") > 1
	return Edit{Old: old, New: text, All: all}, hasNew
}
