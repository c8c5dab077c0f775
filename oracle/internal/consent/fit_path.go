package consent

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"ampstat/shellast"
)

func isScratch(file string) bool {
	return strings.Contains(file, "/tmp/") || strings.Contains(file, "/var/folders/") || strings.Contains(file, "/temp/")
}

// fitPath holds a path, which may be relative, against the deed's. A folder stands for all below it.
func (m match) fitPath(name string) fit {
	d := m.d
	name = strings.TrimSuffix(strings.TrimSuffix(name, "/**"), "/")
	own, absolute := d.path, strings.HasPrefix(name, "/") || strings.Contains(name, "://")
	switch {
	case name == "":
		return misses
	case strings.Contains(name, "*"):
		if !absolute {
			name = "**/" + name
		}
		if doublestar.MatchUnvalidated(name, own) || doublestar.MatchUnvalidated(name+"/**", own) {
			return coversIf(absolute || d.inner != "" || m.places != nil || m.ban)
		}
		return misses
	case absolute && (own == name || strings.HasPrefix(own, name+"/")):
		// To name /etc or the home folder as a place is not to allow all that they hold.
		return coversIf(m.ban || own == name || d.Verb == shellast.Delete || !isBroad(name))
	case absolute && strings.HasPrefix(own, name+" "):
		return mayCover // The path may go on after the space.
	case !absolute && strings.HasSuffix(own, "/"+name):
		return covers
	case !absolute && strings.Contains(cmp.Or(d.inner, own), "/"+name+"/"):
		return coversIf(d.inner != "" || d.Kind != shellast.File || strings.ContainsAny(name, "/._-"))
	case !m.ban || !d.Changes():
		return misses
	}
	// A ban also covers a deed that takes a folder with the named thing in it.
	full := name
	if !absolute && d.inner != "" {
		full = strings.TrimSuffix(own, d.inner) + "/" + name
	}
	switch {
	case d.Verb != shellast.Delete && !d.Traits.Has(shellast.Discard):
		return misses
	case strings.HasPrefix(full, own+"/"):
		return coversIf(!d.Traits.Has(shellast.Discard) && (absolute || d.inner != "/"))
	case d.Certainty == shellast.Pattern &&
		(doublestar.MatchUnvalidated(own, full) ||
			doublestar.MatchUnvalidated(own+"/**", full) && d.Traits.Has(shellast.Recursive)):
		return coversIf(!d.Traits.Has(shellast.Maybe))
	}
	return misses
}

// isFileName reports whether a name ends as those of settings, code and documents do.
func isFileName(name string) bool {
	return slices.Contains(english().extensions, strings.TrimPrefix(path.Ext(name), "."))
}

// hasExtension reports whether a word, such as "yaml" or "python", gives a file's type.
func hasExtension(file, word string) bool {
	usual := func(ext string) string { return cmp.Or(fileTypes[ext], ext) }
	return usual(strings.TrimPrefix(path.Ext(file), ".")) == usual(word)
}

var fileTypes = map[string]string{
	"yml": "yaml", "python": "py", "markdown": "md", "typescript": "ts", "tsx": "ts", "javascript": "js", "rust": "rs",
}

func isBroad(dir string) bool {
	parent := path.Dir(dir)
	return parent == "/" || parent == "/home" || parent == "/users"
}
