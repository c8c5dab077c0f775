package interp

import (
	"path"
	"slices"
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/proc"
)

// joinPaths does os.path.join.
func joinPaths(dir, name proc.Word) proc.Word {
	switch {
	case name.HasPrefix("/"), dir.Exact() && dir.Text == "":
		return name
	case name.Certainty == effect.Unknown && name.Prefix == "":
		// It may be absolute, and then replaces the folder.
		return proc.Unknown(dir.Text+"/"+name.Text, name.Provenance)
	case strings.HasSuffix(dir.Text, "/"):
		return proc.Join(dir, name)
	}
	return proc.Join(dir, proc.Lit("/"), name)
}

func (m *machine) joinAll(parts []value) proc.Word {
	w := proc.Lit("")
	for _, part := range parts {
		w = joinPaths(w, wordOf(part))
		m.spendText(len(w.Text))
	}
	return w
}

// newPath does Path(parts...), which tidies slashes and dots but leaves .. alone.
func (m *machine) newPath(parts ...value) pathValue {
	w := m.joinAll(parts)
	if w.Exact() {
		names := slices.DeleteFunc(strings.Split(w.Text, "/"), func(s string) bool { return s == "" || s == "." })
		switch tidy := strings.Join(names, "/"); {
		case w.HasPrefix("/"):
			w.Text = "/" + tidy
		case tidy == "":
			w.Text = "."
		default:
			w.Text = tidy
		}
	}
	return pathValue{w}
}

func (m *machine) absolute(w proc.Word) proc.Word { return m.sh.Path(m.resolve(w)) }

func (m *machine) expandUser(w proc.Word) proc.Word {
	if w.Exact() && w.Text == "~" || w.HasPrefix("~/") {
		return proc.Join(wordOf(m.getenv(positional("HOME"))), w.Cut(1))
	}
	if w.HasPrefix("~") {
		return proc.Unknown(w.Text, "another user's home")
	}
	return w
}

func splitExt(name string) (stem, ext string) {
	ext = path.Ext(strings.TrimLeft(path.Base(name), "."))
	if strings.HasSuffix(name, "/") {
		ext = ""
	}
	return strings.TrimSuffix(name, ext), ext
}

// matches stands for the paths in dir that a pattern of the glob module matches.
func matches(dir, pattern proc.Word, wrap func(proc.Word) value) value {
	if pattern.Exact() {
		pattern = argv.Glob(strings.NewReplacer(`\`, `\\`, "{", `\{`, "}", `\}`).Replace(pattern.Text))
		pattern.Provenance = "a glob in the script"
	}
	all := anyValue()
	all.each = wrap(joinPaths(dir, pattern))
	return all
}

// exists is the answer to whether a file is there.
func (m *machine) exists(w proc.Word) value {
	if m.peek(w).Known {
		return true
	}
	return anyValue()
}

// pathFunction calls a function of os.path, or returns nil.
func (m *machine) pathFunction(name string, a args) value {
	w := wordOf(a.at(0))
	switch name {
	case "join":
		if !a.open {
			return fromWord(m.joinAll(a.list))
		}
	case "abspath", "realpath":
		return fromWord(m.absolute(w))
	case "expanduser":
		return fromWord(m.expandUser(w))
	case "exists", "isfile":
		return m.exists(w)
	}
	dir, base := path.Split(w.Text)
	if trimmed := strings.TrimRight(dir, "/"); trimmed != "" {
		dir = trimmed
	}
	switch {
	case !w.Exact():
	case name == "dirname":
		return dir
	case name == "basename":
		return base
	case name == "split":
		return m.tuple(dir, base)
	case name == "normpath":
		return path.Clean(w.Text)
	case name == "splitext":
		stem, ext := splitExt(w.Text)
		return m.tuple(stem, ext)
	}
	return nil
}

// pathAttr returns a property of a path, or nil if name is none.
func (m *machine) pathAttr(p pathValue, name string) value {
	dir, base := path.Split(p.Text)
	if base == "." {
		base = ""
	}
	stem, ext := splitExt(base)
	switch {
	case !slices.Contains([]string{"parent", "name", "stem", "suffix", "parents", "parts", "suffixes"}, name):
		return nil
	case !p.Exact():
	case name == "parent":
		return m.newPath(dir)
	case name == "name":
		return base
	case name == "stem":
		return stem
	case name == "suffix":
		return ext
	}
	return anyValue()
}

func (m *machine) pathMethod(p pathValue, name string, a args) value {
	open := func(mode string, encoding value) value {
		return m.open(args{list: []value{p, mode, -1, or(encoding, none{})}, named: a.named})
	}
	switch name {
	case "open":
		a.list = append([]value{p}, a.list...)
		return m.open(a)
	case "read_text":
		return m.method(open("r", a.at(0, "encoding")), "read", args{})
	case "read_bytes":
		return m.method(open("rb", nil), "read", args{})
	case "write_text", "write_bytes":
		f := open("w", a.at(1, "encoding"))
		m.method(f, "write", positional(a.at(0, "data")))
		m.method(f, "close", args{})
		return anyValue()
	case "unlink", "rmdir":
		return m.remove(p.Word, 0)
	case "mkdir":
		return m.mkdir(p.Word, a.at(2, "exist_ok"))
	case "symlink_to":
		return m.store(p.Word, proc.LinkTo(wordOf(a.at(0, "target"))), effect.Create)
	case "hardlink_to":
		return m.store(p.Word, proc.Data{}, effect.Create)
	case "touch":
		return m.changeWith(p.Word, "touch", "-m")
	case "chmod":
		return m.touchFile(p.Word)
	case "rename", "replace":
		m.move(p.Word, wordOf(a.at(0, "target")))
		return m.newPath(a.at(0, "target"))
	case "exists", "is_file":
		return m.exists(p.Word)
	case "resolve", "absolute":
		return pathValue{m.absolute(p.Word)}
	case "expanduser":
		return pathValue{m.expandUser(p.Word)}
	case "as_posix":
		return fromWord(p.Word)
	case "joinpath":
		if !a.open {
			return m.newPath(append([]value{p}, a.list...)...)
		}
	case "with_name":
		return m.newPath(m.pathAttr(p, "parent"), a.at(0, "name"))
	case "with_suffix":
		return m.newPath(m.pathAttr(p, "parent"), m.concat(m.pathAttr(p, "stem"), a.at(0, "suffix")))
	case "glob", "rglob", "iterdir":
		pattern := wordOf(or(a.at(0, "pattern"), "*"))
		if name == "rglob" {
			pattern = proc.Join(proc.Lit("**/"), pattern)
		}
		return matches(p.Word, pattern, func(w proc.Word) value { return pathValue{w} })
	}
	return nil
}
