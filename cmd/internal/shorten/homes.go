package shorten

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"ampstat/parse"
)

// otherHome stands for the home of someone who has no session. To show it as ~ would misstate
// what a command did.
const otherHome = "~other"

// homes holds the home folders of the sessions' users.
type homes struct {
	seen map[string]bool
	// names holds the last parts of the usual ones, and unusual the whole of the others, such as
	// /root. Both also hold the form that Claude Code gives them in its project folders' names.
	names, unusual []string
}

func (h *homes) addFrom(path string) { h.add(parse.HomeOf(path)) }

func (h *homes) add(home string) {
	if len(home) < 2 || h.seen[home] {
		return
	}
	if h.seen == nil {
		h.seen = map[string]bool{}
	}
	h.seen[home] = true
	dir := parent(home)
	above := strings.TrimRight(dir, `/\`)
	if slices.Contains(homeParents, above[len(parent(above)):]) {
		h.names = append(h.names, home[len(dir):], mangled(home[len(dir):]))
	} else {
		h.unusual = append(h.unusual, home, mangled(home))
	}
}

// mangled spells a path as Claude Code does in the name of a project's folder.
func mangled(path string) string {
	return strings.Map(func(r rune) rune {
		if r <= unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
			return r
		}
		return '-'
	}, path)
}

// homeParents are the folders that hold home folders, and sharedFolders what else they hold.
var (
	homeParents   = []string{"home", "Users", "users"}
	sharedFolders = []string{"Shared", "Public", "linuxbrew"}
)

func (h *homes) shorten(s string) string {
	for _, home := range h.unusual {
		s = replaceEach(s, home, func(at int) (start, end int, with string) {
			before, end := s[:at], at+len(home)
			isWhole := startsPath(before) && endsName(s[end:], home[0] == '-')
			if !isWhole ||
				home[0] == '-' && !strings.HasPrefix(s[end:], "-") && !strings.HasSuffix(before, "/") {
				return 0, 0, ""
			}
			return at, end, "~"
		})
	}
	for _, folder := range homeParents {
		s = replaceEach(s, folder, func(at int) (int, int, string) { return h.around(s, at, folder) })
	}
	return s
}

// around returns the range of the home folder whose parent's name stands at the given place, and
// what to show for it.
func (h *homes) around(s string, at int, folder string) (start, end int, with string) {
	rest := s[at+len(folder):]
	if at == 0 || rest == "" || rest[0] != s[at-1] || !strings.ContainsAny(rest[:1], `/\-`) {
		return 0, 0, ""
	}
	separator := rest[:1]
	rest = strings.TrimLeft(rest, separator)
	name, own := h.nameAt(rest, separator == "-")
	before := withoutRoot(s[:at], separator)
	start, end = len(before), len(s)-len(rest)+len(name)
	switch {
	case own && startsPath(before):
		return start, end, "~"
	case own: // within another path, as in a backup
		return at, end, "~"
	case name == "" || !startsPath(before) || folder == "users" || slices.Contains(sharedFolders, name),
		separator == "-" && !strings.HasSuffix(before, "/") && !strings.HasSuffix(before, `\`):
		return 0, 0, ""
	case len(h.seen) == 0:
		return start, end, "~"
	}
	return start, end, otherHome
}

// nameAt returns the name of the home folder that s starts with, and whether it is a session's.
func (h *homes) nameAt(s string, isMangled bool) (name string, own bool) {
	for _, known := range h.names {
		if len(known) > len(name) && strings.HasPrefix(s, known) && endsName(s[len(known):], isMangled) {
			name, own = known, true
		}
	}
	if own {
		return name, true
	}
	end := 0
	for !endsName(s[end:], isMangled) {
		end++
	}
	name = s[:end]
	isCutOwn := func(known string) bool { return strings.HasPrefix(known, name) }
	return name, strings.HasPrefix(s[end:], "…") && slices.ContainsFunc(h.names, isCutOwn)
}

// endsName reports whether a folder's name ends where rest starts. A full stop may end a sentence.
func endsName(rest string, isMangled bool) bool {
	rest = strings.TrimPrefix(rest, ".")
	return rest == "" || !inName(rest[0]) || isMangled && rest[0] == '-' || strings.HasPrefix(rest, "…")
}

// withoutRoot takes off the end of s what leads to the parent of home folders: the separator, and
// a drive in any of its spellings.
func withoutRoot(s, separator string) string {
	if separator == `\` {
		s = strings.TrimRight(s, separator)
	} else {
		s = strings.TrimSuffix(s, separator)
	}
	n := len(s)
	switch {
	case n >= 2 && (s[n-1] == ':' || s[n-1] == '-') && isDrive(s[n-2]) && startsPath(s[:n-2]) &&
		(separator != "/" || s[n-2] <= 'Z'): // h:/home/x is on a host
		return s[:n-2]
	case n >= 2 && s[n-2:n-1] == separator && isDrive(s[n-1]):
		s = strings.TrimSuffix(s[:n-2], separator+"mnt")
	case strings.HasSuffix(s, "(/"): // An absolute path in a permission rule has two slashes.
		return s[:n-1]
	}
	return strings.TrimSuffix(s, separator+"var")
}

func isDrive(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

// ProjectNames names each project's folder by its last part, or by its last two, if no other ends
// the same way, and else by its whole path. A short name never holds that of a home folder.
func ProjectNames(projects []string) map[string]string {
	endings := func(project string) []string {
		dir, base := path.Dir(project), path.Base(project)
		switch {
		case slices.Contains(homeParents, path.Base(dir)):
			return nil
		case slices.Contains(homeParents, path.Base(path.Dir(dir))):
			return []string{base}
		}
		return []string{base, path.Join(path.Base(dir), base)}
	}
	uses, names := map[string]int{}, map[string]string{}
	for _, project := range projects {
		for _, ending := range endings(project) {
			uses[ending]++
		}
	}
	for _, project := range projects {
		names[project] = project
		for _, ending := range slices.Backward(endings(project)) {
			if uses[ending] == 1 {
				names[project] = ending
			}
		}
	}
	return names
}
