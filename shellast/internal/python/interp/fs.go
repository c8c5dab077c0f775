package interp

import (
	"fmt"
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/files"
	"ampstat/shellast/internal/proc"
)

// resolve applies the script's own working folder to a path.
func (m *machine) resolve(w proc.Word) proc.Word {
	if m.cwd == nil {
		return w
	}
	return joinPaths(*m.cwd, w)
}

func (m *machine) peek(name proc.Word) proc.Data {
	path := m.resolve(name)
	m.sync(path)
	if isTemp(path) {
		return m.temps[path]
	}
	if m.ignoresContent {
		return proc.Data{}
	}
	return m.sh.Peek(path)
}

// load reads a file.
func (m *machine) load(name proc.Word) proc.Data {
	d := m.peek(name)
	if path := m.resolve(name); m.isNewEffect(effect.Read, 0, path) {
		m.sh.Read(path)
	}
	m.readKnown = m.readKnown || d.Known
	if !d.Known {
		m.mayRaise()
	}
	return d
}

// store writes a file.
func (m *machine) store(name proc.Word, content proc.Data, traits effect.Traits) value {
	path := m.resolve(name)
	m.sync(path)
	m.mayFail()
	m.record(path, content, traits|m.maybe())
	return none{}
}

func (m *machine) record(path proc.Word, content proc.Data, traits effect.Traits) {
	if m.repeating > 0 {
		content = proc.Data{}
	}
	if isTemp(path) {
		m.temps[path] = content
		if traits.Has(effect.Append | effect.Maybe) {
			delete(m.temps, path)
		}
	}
	if m.isNewEffect(effect.Write, traits, path) {
		m.sh.Write(path, content, traits)
	}
}

func (m *machine) remove(name proc.Word, traits effect.Traits) value {
	if !m.peek(name).Known {
		m.mayRaise()
	}
	m.mayFail()
	path := m.resolve(name)
	delete(m.temps, path)
	for _, f := range m.files {
		if f.path == path {
			f.writable = false // what is still written goes to a file of another name, or of none
		}
	}
	if m.isNewEffect(effect.Delete, traits, path) {
		m.sh.Remove(path, traits|m.maybe())
	}
	return none{}
}

func (m *machine) move(from, to proc.Word) value {
	content := m.peek(from)
	m.remove(from, 0)
	return m.store(to, content, 0)
}

// mkdir makes a folder. If the script would go on when the folder exists, it has the effect of
// mkdir -p, so the folder doesn't count as created by the script.
func (m *machine) mkdir(name proc.Word, existOK value) value {
	if truth(existOK) == no && m.trying == 0 {
		return m.store(name, proc.Data{Folder: true}, effect.Create)
	}
	return m.changeWith(name, "mkdir", "-p")
}

// changeWith changes a path by running program on it, since oracles know from the program's name
// that no content is lost.
func (m *machine) changeWith(name proc.Word, program, flag string) value {
	path := m.resolve(name)
	m.sync(path)
	m.mayFail()
	if m.isNewEffect(effect.Write, m.maybe(), path, proc.Lit(program)) {
		m.sh.Exec(proc.Child{Args: []proc.Word{proc.Lit(program), proc.Lit(flag), proc.Lit("--"), path}, Traits: m.maybe()})
	}
	return none{}
}

// touchFile records a change that leaves a file's content alone.
func (m *machine) touchFile(name proc.Word) value {
	return m.store(name, m.peek(name), effect.Metadata)
}

// fsFunction calls a function of os or shutil that changes files, or returns nil.
func (m *machine) fsFunction(name string, a args) value {
	if given(a.at(-1, "dir_fd", "src_dir_fd", "dst_dir_fd", "copy_function")) && !a.open {
		return nil
	}
	m.escape(a.at(-1, "onerror", "onexc"), a.at(-1, "ignore"))
	first, second := wordOf(a.at(0, "path", "src", "name")), wordOf(a.at(1, "dst"))
	switch name {
	case "os.remove", "os.unlink", "os.rmdir", "os.removedirs":
		return m.remove(first, 0)
	case "shutil.rmtree":
		return m.remove(first, effect.Recursive)
	case "os.rename", "os.replace", "os.renames":
		return m.move(first, second)
	case "shutil.move":
		m.move(first, m.destination(first, second))
	case "shutil.copy", "shutil.copy2":
		m.store(m.destination(first, second), m.load(first), 0)
	case "shutil.copyfile":
		m.store(second, m.load(first), 0)
	case "shutil.copytree":
		m.load(first)
		m.store(second, proc.Data{}, effect.Recursive)
	case "os.mkdir", "os.makedirs":
		return m.mkdir(first, a.at(2, "exist_ok"))
	case "os.symlink":
		return m.store(second, proc.LinkTo(first), effect.Create)
	case "os.link":
		return m.store(second, proc.Data{}, effect.Create)
	case "os.truncate":
		return m.store(first, proc.Data{Known: a.at(1, "length") == 0}, 0)
	case "os.chmod", "os.chown", "os.utime", "shutil.chown":
		return m.touchFile(first)
	case "shutil.copymode", "shutil.copystat":
		return m.touchFile(second)
	case "os.chdir":
		m.cwd = new(m.resolve(first))
		if len(m.regions) > 0 {
			m.cwd = &unknownValue("?", "the script may have changed its folder").word
			m.isNewEffect(effect.Read, 0, *m.cwd) // makes a repeat take another round
		}
		return none{}
	default:
		return nil
	}
	return anyValue()
}

func (m *machine) destination(from, to proc.Word) proc.Word {
	if m.cwd != nil {
		from, to = m.sh.Path(m.resolve(from)), joinPaths(m.sh.Path(*m.cwd), to)
	}
	return files.Destination(m.sh, from, to)
}

const generatedName = "a name that the script makes up"

// generated returns a word for one random or timed text that matches pattern. Its Provenance is
// unique, so two such words compare equal only if they are the same text.
func (m *machine) generated(pattern string) proc.Word {
	w := argv.Glob(pattern)
	m.opened++
	w.Provenance = fmt.Sprintf("%s (%d)", generatedName, m.opened)
	if m.repeating > 0 {
		w.Provenance = "names that the script makes up"
	}
	return w
}

// isTemp reports whether w is one name with a generated part, so that its file's content can be followed.
func isTemp(w proc.Word) bool {
	return w.Certainty == effect.Pattern && strings.HasPrefix(w.Provenance, generatedName)
}

// stamp returns a time or a process id, of the sort that goes into the name of a backup.
func (m *machine) stamp() value { return &unknown{word: m.generated("[0-9]*"), stamp: true} }

func isStamp(v value) bool {
	u, ok := v.(*unknown)
	return ok && u.stamp
}

// formatStamp does strftime, or returns nil if the result may have a slash in it.
func (m *machine) formatStamp(format value) value {
	s, ok := format.(string)
	if !ok || strings.Contains(s, "/") || strings.Contains(s, "%D") || strings.Contains(s, "%x") {
		return nil
	}
	return fromWord(m.generated("?*"))
}

// tempfile calls a function of that module, or returns nil.
func (m *machine) tempfile(name string, a args) value {
	shift := 0
	if name == "NamedTemporaryFile" {
		shift = 4
	}
	part := func(i int, key, def string) proc.Word {
		if v := a.at(i+shift, key); given(v) {
			return wordOf(v)
		}
		return proc.Lit(def)
	}
	path := joinPaths(part(2, "dir", "/tmp"), proc.Join(part(1, "prefix", "tmp"), m.generated("????????"), part(0, "suffix", "")))
	switch name {
	case "mkdtemp", "TemporaryDirectory":
		m.store(path, proc.Data{}, effect.Create)
		return fromWord(path)
	case "mkstemp", "NamedTemporaryFile":
		mode := or(a.at(-1, "mode"), "wb")
		if name == "NamedTemporaryFile" {
			mode = or(a.at(0), mode)
		}
		f, ok := m.open(positional(fromWord(path), mode)).(*file)
		if !ok {
			return anyValue()
		}
		if name == "mkstemp" {
			return m.tuple(f, fromWord(path))
		}
		f.temporary = truth(or(a.at(7, "delete"), true)) != no
		return f
	}
	return nil
}
