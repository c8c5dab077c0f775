package recipes

import (
	"path"
	"regexp"
	"strings"
)

// A variable is one of make's.
type variable struct {
	text     string
	expanded bool // text is the value, and not an expression for it
	override bool // a plain assignment leaves it alone
}

func (v variable) value(m *makefile) string {
	if v.expanded {
		return v.text
	}
	return m.expand(v.text)
}

type assignment struct {
	name, op, text   string
	override, export bool
}

var modifiers = regexp.MustCompile(`^\s*(?:(?:override|export|private)\s+)*`)

func parseAssignment(line string) (a assignment, ok bool) {
	at := indexOutside(line, "=")
	if at < 0 {
		return a, false
	}
	head := strings.TrimRight(line[:at], ":+?!")
	said := modifiers.FindString(head)
	a = assignment{
		name: strings.TrimSpace(head[len(said):]), op: line[len(head) : at+1],
		text:     strings.ReplaceAll(strings.TrimLeft(line[at+1:], " \t"), `\#`, "#"),
		override: strings.Contains(said, "override"), export: strings.Contains(said, "export"),
	}
	return a, a.name != "" && indexOutside(a.name, ": \t") < 0
}

// assign carries out an assignment. If it may not apply, the value becomes unknown.
func (m *makefile) assign(a assignment, applies truth) {
	name := m.expand(a.name)
	if a.export {
		m.exports[name] = true
	}
	old, defined := m.vars[name]
	_, inherited := m.Getenv(name)
	_, builtIn := builtInVariables[name]
	if old.override && !a.override || a.op == "?=" && (defined || inherited || builtIn || name == "HOME") {
		return
	}
	v := variable{text: a.text, override: a.override}
	switch a.op {
	case "=", "?=":
	case "!=":
		v.text, v.expanded = m.shell(m.expand(a.text)), true
	case "+=":
		old = m.lookup(name)
		if !defined && !inherited && !builtIn && !m.partial {
			old = variable{}
		}
		if v.expanded = old.expanded; v.expanded {
			v.text = m.expand(a.text)
		}
		if old.text != "" {
			v.text = old.text + " " + v.text
		}
	default:
		v.text, v.expanded = m.expand(a.text), true
	}
	m.Spend(len(v.text) >> 8)
	if applies != yes && v != old || len(v.text) > maxText || a.op == "?=" && m.partial {
		v.text = Unknown
	}
	m.vars[name] = v
	if name == ".RECIPEPREFIX" {
		m.prefix = (v.text + "\t")[:1]
	}
}

// forget notes that lines which are not known have been read, and may have set any variable.
func (m *makefile) forget() {
	m.partial = true
	m.Spend(len(m.vars) >> 3)
	for name, v := range m.vars {
		if !v.override && name != defaultGoal && name != "MAKECMDGOALS" {
			m.vars[name] = variable{text: Unknown}
		}
	}
}

// bind gives variables values until the function that it returns is called.
func (m *makefile) bind(values map[string]string) (undo func()) {
	before := map[string]variable{}
	for name, value := range values {
		if old, ok := m.vars[name]; ok {
			before[name] = old
		}
		m.vars[name] = variable{text: value, expanded: true, override: true}
	}
	return func() {
		for name := range values {
			if old, ok := before[name]; ok {
				m.vars[name] = old
			} else {
				delete(m.vars, name)
			}
		}
	}
}

var builtInVariables = map[string]string{
	"MAKE": "make", "RM": "rm -f", "CC": "cc", "CXX": "g++", "AR": "ar", "SHELL": "/bin/sh",
}

func (m *makefile) lookup(name string) variable {
	if v, ok := m.vars[name]; ok {
		return v
	}
	value, set := m.Getenv(name)
	switch {
	case set:
	case name == "CURDIR" || name == "PWD":
		value = m.Dir
	case builtInVariables[name] != "":
		value = builtInVariables[name]
	case name == "@D" || name == "<D" || name == "*D":
		value = eachWord(m.lookup(name[:1]).text, path.Dir)
	case name == "@F" || name == "<F" || name == "*F":
		value = eachWord(m.lookup(name[:1]).text, path.Base)
	default:
		value = Unknown
	}
	return variable{text: value, expanded: true}
}

// expand replaces the references in text by their values.
func (m *makefile) expand(text string) string {
	if !strings.Contains(text, "$") {
		return text
	}
	defer m.leave()
	var b strings.Builder
	for ok := m.enter(); ok && m.err == nil; {
		at := strings.IndexByte(text, '$')
		if at < 0 || at == len(text)-1 {
			return b.String() + text
		}
		b.WriteString(text[:at])
		end := closing(text, at+1)
		switch {
		case end == len(text):
			m.err = errSyntax
			return Unknown
		case text[end] == '$':
			b.WriteByte('$')
		case end == at+1:
			b.WriteString(m.lookup(text[end : end+1]).value(m))
		default:
			b.WriteString(m.reference(text[at+2 : end]))
		}
		text = text[end+1:]
		m.Spend(1 + b.Len()>>10)
		if b.Len() > maxText {
			m.err = errTooLarge
		}
	}
	return Unknown
}

// reference returns the value of what stands between $( and ).
func (m *makefile) reference(text string) string {
	if space := indexOutside(text, " \t:"); space > 0 && text[space] != ':' {
		return m.function(text[:space], strings.TrimLeft(text[space:], " \t"))
	}
	name, change, _ := strings.Cut(m.expand(text), ":")
	from, to, substitutes := strings.Cut(change, "=")
	value := m.lookup(name).value(m)
	switch {
	case !known(name+change) || change != "" && !substitutes:
		return Unknown
	case !substitutes:
		return value
	case !strings.Contains(from, "%"):
		from, to = "%"+from, "%"+to
	}
	return m.apply("patsubst", []string{from, to, value})
}
