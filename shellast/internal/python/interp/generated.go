package interp

import (
	"fmt"
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/proc"
)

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
