package interp

import (
	"slices"
	"strings"

	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/proc"
)

// A file is an open file. Its writes are gathered, and reach the shell as one when it is flushed.
type file struct {
	name, path  proc.Word // as it was given, and resolved; both are empty for a standard stream
	content     proc.Data
	added       []byte // follows content
	partialJSON string // of content that is not known
	pos         int
	traits      effect.Traits
	created     int
	serial      int // counts the files opened

	binary, writable, appends bool
	dirty                     bool // the shell has not seen its content
	held                      bool // a name refers to it, so that it stays open past the statement
	staleTail                 bool // older text may follow partialJSON
	temporary                 bool // closing it deletes it
}

func (f *file) data() proc.Data {
	if f.staleTail {
		return proc.Data{}
	} else if !f.content.Known {
		return proc.Data{PartialJSON: f.partialJSON}
	}
	f.content.Text, f.added = f.content.Text+string(f.added), nil
	return f.content
}

func (m *machine) open(a args) value {
	if f, ok := a.at(0, "file").(*file); ok { // a descriptor
		f.binary = strings.Contains(wordOf(a.at(1, "mode")).Text, "b")
		return f
	}
	if fd, ok := a.at(0).(int); ok && 0 <= fd && fd <= 2 {
		return []*file{m.stdin, m.stdout, {appends: true}}[fd]
	}
	name := wordOf(a.at(0, "file"))
	mode, ok := or(a.at(1, "mode"), "r").(string)
	if !ok || a.at(7, "opener") != nil {
		m.store(name, proc.Data{}, effect.Maybe)
		return m.unknownResult(a.all()...)
	}
	has := func(letters string) bool { return strings.ContainsAny(mode, letters) }
	switch name.Text {
	case "/dev/stdin":
		return m.stdin
	case "/dev/stdout":
		return m.stdout
	}
	m.opened++
	f := &file{
		serial: m.opened, name: name, path: m.resolve(name), created: m.clock, traits: m.maybe(),
		binary: has("b"), writable: has("wax+"), appends: has("a"), dirty: has("wax"),
	}
	m.sync(f.path)
	if has("wax") {
		f.content = proc.Text("")
	} else {
		f.content = m.load(name)
	}
	if has("x") {
		f.traits |= effect.Create
	}
	newline := a.at(5, "newline")
	if !isUTF8(a.at(3, "encoding")) || given(newline) && newline != "" && newline != "\n" || has("a") && has("+") ||
		!f.binary && strings.Contains(f.content.Text, "\r") {
		f.content.Known = false
	}
	if f.appends {
		f.traits |= effect.Append
	}
	if f.writable {
		m.mayFail()
		m.files = append(m.files, f)
	}
	return f
}

// beforeUse must be called before a file is read, written or moved in. If that happens only under
// an undecided condition, the file's content becomes unknown.
func (m *machine) beforeUse(f *file) {
	if m.region(f.created) != nil {
		m.forgetContent(f)
	}
}

func (m *machine) forgetContent(f *file) {
	if f.content.Known || f.partialJSON != "" {
		f.content.Known, f.partialJSON, m.oldestEscaped = false, "", min(m.oldestEscaped, f.created)
	}
}

func (m *machine) escapeFile(f *file) {
	m.forgetContent(f)
	if f.writable {
		m.markDirty(f)
	}
}

func (m *machine) markDirty(f *file) {
	f.dirty = true
	if f.writable && !slices.Contains(m.files, f) {
		m.files = append(m.files, f)
	}
}

func (m *machine) write(f *file, text value) {
	m.beforeUse(f)
	m.markDirty(f)
	d := dataOf(text)
	size := len(f.content.Text) + len(f.added)
	m.spend(len(d.Text) >> 8)
	switch u, _ := text.(*unknown); {
	case u != nil && u.partialJSON != "" && f.content.Known && f.pos == 0 && !f.appends:
		m.forgetContent(f)
		f.partialJSON, f.staleTail = u.partialJSON, size > 0
	case f.partialJSON != "" && text == "\n":
		f.partialJSON += "\n"
	case !d.Known || !f.content.Known || size+len(d.Text) > maxText || f.pos > size:
		m.forgetContent(f)
	case f.appends || f.pos == size:
		f.added = append(f.added, d.Text...)
	default:
		m.spendText(size)
		old := f.data().Text
		f.content.Text = old[:f.pos] + d.Text + old[min(f.pos+len(d.Text), size):]
	}
	if !f.appends {
		f.pos += len(d.Text)
	}
}

// readRest reads a file to its end.
func (m *machine) readRest(f *file) value {
	return m.read(f, func(rest string) int { return len(rest) })
}

func (m *machine) readLine(f *file) value {
	return m.read(f, func(rest string) int { return min(strings.IndexByte(rest+"\n", '\n')+1, len(rest)) })
}

func (m *machine) read(f *file, size func(rest string) int) value {
	m.beforeUse(f)
	d := f.data()
	if !d.Known || f.pos > len(d.Text) || d.Shuffled {
		m.mayRaise()
		return fromData(proc.Data{})
	}
	m.spend(len(d.Text) >> 10)
	text := d.Text[f.pos:][:size(d.Text[f.pos:])]
	f.pos += len(text)
	if f.binary {
		return bytes(text)
	}
	return text
}

func (m *machine) fileMethod(f *file, name string, a args) value {
	switch {
	case name == "write":
		m.write(f, a.at(0))
		return anyValue()
	case name == "writelines":
		m.write(f, m.joinStrings("", a.at(0)))
	case name == "read" && a.fits(0, 0):
		return m.readRest(f)
	case name == "readline" && a.fits(0, 0):
		return m.readLine(f)
	case name == "readlines" && a.fits(0, 0):
		return m.iterableBuiltin("list", positional(f))
	case name == "truncate" && a.fits(0, 0) && f.partialJSON != "":
		m.beforeUse(f)
		m.markDirty(f)
		f.staleTail = false
		return anyValue()
	case name == "seek" && a.at(0) == 0 && a.fits(1, 1) && f.partialJSON == "":
		m.beforeUse(f)
		f.pos = 0
		return 0
	case name == "truncate" && !f.appends && (a.fits(0, 0) || a.at(0) == 0):
		m.write(f, "")
		size, _ := intOr(a.at(0), f.pos)
		text := f.data().Text
		f.content.Text = text[:min(size, len(text))]
		return anyValue()
	case name == "truncate":
		f.traits &^= effect.Append
		return nil
	case name == "flush":
		m.flush(f)
	case name == "close":
		m.closeFile(f)
	case name == "fileno":
		return f
	case name == "read", name == "readline", name == "readlines", name == "seek", name == "tell":
		m.forgetContent(f)
		return anyValue()
	default:
		return nil
	}
	return none{}
}

func (m *machine) flush(f *file) {
	if !f.dirty || !f.writable {
		return
	}
	content := f.data()
	f.dirty = false
	if f.appends {
		f.content.Text = ""
	}
	m.record(f.path, content, f.traits)
}

func (m *machine) closeFile(f *file) {
	m.flush(f)
	if f.temporary {
		f.temporary = false
		m.remove(f.name, 0)
	}
	m.files = slices.DeleteFunc(m.files, func(other *file) bool { return other == f })
}

// closeUnnamed closes the files that a statement opened and no name refers to, as CPython does at its end.
func (m *machine) closeUnnamed(openedBefore int) {
	m.files = slices.DeleteFunc(m.files, func(f *file) bool {
		drops := !f.held && f.serial > openedBefore
		if drops {
			m.flush(f)
		}
		return drops
	})
}

// sync gives the shell the pending writes to a path before something else uses it. A file that is
// still open gets unknown content, since part of its text may be in its buffer.
func (m *machine) sync(path proc.Word) {
	m.spend(len(m.files))
	for _, f := range m.files {
		switch {
		case !f.dirty || path.Exact() && f.path.Exact() && m.sh.Path(path).Text != m.sh.Path(f.path).Text:
		case f.held && (f.data().Text != "" || f.partialJSON != ""):
			m.record(f.path, proc.Data{}, f.traits)
			f.content.Known = f.content.Known && !f.appends
		default:
			m.flush(f)
		}
	}
}
