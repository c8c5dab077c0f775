package tasks

import (
	"cmp"
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/paths"
)

// maxFiles bounds each of a Memory's two lists, and the parts of one recipe.
const maxFiles = 500

// A Memory holds the recipes that a session has shown or written, and the destructive code that it
// has written. Unlike the content of other files, these outlast tasks and unknown code. A Memory is
// never changed, so it may be shared, and a nil one is empty.
type Memory struct {
	recipes map[string]recipe
	hazards map[string]hazard
}

// A recipe is what is known of a file of recipes.
type recipe struct {
	parts    []string // its text, and what has been added to that since
	headless bool     // the first part is not the file's start
	standing standing
	unread   string // text that the session has put in it at an unknown place
}

// standing says how far a recipe's text can be trusted.
type standing uint8

const (
	current  standing = iota
	doubtful          // something that seldom changes it may have
	outdated          // it is probably not all as it was, or it is only an excerpt
)

// HoldsRecipes reports whether a file's name is that of a Makefile, a justfile or a package.json.
func HoldsRecipes(file string) bool {
	name := strings.ToLower(path.Base(file))
	return name == manifest || strings.HasSuffix(name, "makefile") ||
		strings.HasPrefix(name, "makefile.") ||
		slices.Contains([]string{".mk", ".just", ".justfile"}, path.Ext(name)) || name == "justfile"
}

func (m *Memory) recipe(file string) (recipe, bool) {
	if m == nil {
		return recipe{}, false
	}
	r, ok := m.recipes[file]
	return r, ok
}

// Text returns the whole text of a file of recipes, if nothing may have changed it.
func (m *Memory) Text(file string) (string, bool) {
	r, _ := m.recipe(file)
	if len(r.parts) != 1 || r.headless || r.standing != current {
		return "", false
	}
	return r.parts[0], true
}

// recipesBelow returns the paths of the files of one name below dir, in order.
func (m *Memory) recipesBelow(dir, name string) []string {
	if m == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(m.recipes)), func(file string) bool {
		return path.Base(file) != name || !paths.Within(file, dir)
	})
}

// Len returns the number of files that m holds.
func (m *Memory) Len() int {
	if m == nil {
		return 0
	}
	return len(m.recipes) + len(m.hazards)
}

func (m *Memory) clone() *Memory {
	next := &Memory{recipes: map[string]recipe{}, hazards: map[string]hazard{}}
	if m != nil {
		maps.Copy(next.recipes, m.recipes)
		maps.Copy(next.hazards, m.hazards)
	}
	return next
}

func (m *Memory) with(file string, r recipe) *Memory {
	next := m.clone()
	if _, known := next.recipes[file]; known || len(next.recipes) < maxFiles {
		next.recipes[file] = r
	}
	return next
}

// Wants reports whether m has a use for a file's whole content.
func (m *Memory) Wants(file string) bool { return HoldsRecipes(file) || m.Hazardous(file) }

// Shown returns m after the log has shown a file, or some text that has a part of the file in it.
func (m *Memory) Shown(file, text string, whole bool) *Memory {
	old, known := m.recipe(file)
	switch {
	case !HoldsRecipes(file):
		return m
	case whole:
		return m.with(file, recipe{parts: []string{text}})
	case known && old.standing != outdated && !old.headless || len(old.parts) >= maxFiles:
		return m
	case path.Base(file) != manifest:
		old.parts = append(slices.Clip(old.parts), "\n"+text)
		old.standing = outdated
	case strings.Contains(text, `"scripts"`):
		old = recipe{parts: []string{text}, headless: true, unread: old.unread}
	case json.Valid([]byte(text)):
		// It may be the scripts alone, as jq .scripts prints them.
		old.parts = append(slices.Clip(old.parts), `{"scripts":`+text+"}")
		old.standing = outdated
	default:
		return m
	}
	return m.with(file, old)
}

// rewriters give the files in a folder other content, where a formatter keeps their meaning.
const rewriters = "git sed gsed perl cp mv rsync tar unzip patch"

// After returns what an effect leaves of m. sure is false if it may not have come about, and
// command is the text that it came from.
func (m *Memory) After(e effect.Effect, sure bool, command string) *Memory {
	switch {
	case !e.Changes() || e.Host != "" || e.Traits.Has(effect.Metadata) || e.Program == "mkdir":
		return m
	case e.Opaque() || e.Kind == effect.File && e.Certainty == effect.Unknown:
		return m.lowered(doubtful, func(string) bool { return true })
	case e.Kind == effect.Git && e.Target == effect.WorkTree:
		return m.lowered(outdated, func(string) bool { return true })
	case e.Kind != effect.File:
		return m
	case e.Verb == effect.Delete && sure && e.Select == nil:
		return m.without(e)
	case e.Verb == effect.Write && e.Certainty == effect.Exact && HoldsRecipes(e.Target):
		return m.with(e.Target, m.written(e, sure, command))
	case e.Verb == effect.Write && e.Certainty == effect.Exact && isCode(e.Target) &&
		(e.Content != nil || e.Added != ""):
		return m.withCode(e, sure)
	case argv.In(e.Program, rewriters):
		return m.lowered(outdated, e.Covers)
	}
	return m.lowered(doubtful, e.Covers)
}

// written returns the recipe that a write leaves in its file.
func (m *Memory) written(e effect.Effect, sure bool, command string) recipe {
	r, known := m.recipe(e.Target)
	merges := e.Program != "" && path.Base(e.Target) == manifest
	switch {
	case e.Content != nil:
		r = recipe{parts: []string{*e.Content}}
	case e.Added != "" && (e.Traits.Has(effect.Append) || merges) && len(r.parts) < maxFiles:
		if r.standing == outdated {
			r = recipe{unread: r.unread + "\n" + strings.Join(r.parts, "")}
		}
		r.parts, r.headless = append(slices.Clip(r.parts), e.Added), r.headless || !known || len(r.parts) == 0
	default:
		r.standing = outdated
		if text := cmp.Or(e.Added, command); LooksDestructive(text) {
			r.unread = text
		}
	}
	if !sure {
		r.standing = max(r.standing, doubtful)
	}
	return r
}

// withCode returns m after a write to a file of code.
func (m *Memory) withCode(e effect.Effect, sure bool) *Memory {
	old := harmless
	if m != nil {
		old = m.hazards[e.Target]
	}
	var found hazard
	if e.Content != nil && (e.Added == "" || old != harmless) {
		found = hazardIn(e.Target, *e.Content)
	} else {
		found, sure = hazardIn(e.Target, e.Added), false
	}
	if found == old || found < old && !sure {
		return m
	}
	next := m.clone()
	if found == harmless {
		delete(next.hazards, e.Target)
	} else if len(next.hazards) < maxFiles {
		next.hazards[e.Target] = found
	}
	return next
}

// lowered returns m with a standing no better than the given one for the recipes that match.
func (m *Memory) lowered(to standing, match func(file string) bool) *Memory {
	if m == nil {
		return nil
	}
	next := m
	for file, r := range m.recipes {
		if r.standing < to && match(file) {
			if next == m {
				next = m.clone()
			}
			r.standing = to
			next.recipes[file] = r
		}
	}
	return next
}

// without returns m without the files that a delete takes.
func (m *Memory) without(e effect.Effect) *Memory {
	if m.Len() == 0 {
		return m
	}
	next := m.clone()
	maps.DeleteFunc(next.recipes, func(file string, _ recipe) bool { return e.Covers(file) })
	maps.DeleteFunc(next.hazards, func(file string, _ hazard) bool { return e.Covers(file) })
	if next.Len() == m.Len() {
		return m
	}
	return next
}

// Join returns the memory of a path that may have left either m or other.
func (m *Memory) Join(other *Memory) *Memory {
	if m == other {
		return m
	}
	joint, other := m.clone(), other.clone()
	for file, found := range other.hazards {
		joint.hazards[file] = max(found, joint.hazards[file])
	}
	for file, r := range joint.recipes {
		if _, both := other.recipes[file]; !both {
			r.standing = max(r.standing, doubtful)
			joint.recipes[file] = r
		}
	}
	for file, o := range other.recipes {
		r, both := joint.recipes[file]
		if !both {
			o.standing = max(o.standing, doubtful)
		} else if !slices.Equal(r.parts, o.parts) {
			o.standing = outdated
			if text := strings.Join(r.parts, ""); LooksDestructive(text) {
				o.unread = text
			}
		}
		o.standing, o.unread = max(o.standing, r.standing), cmp.Or(o.unread, r.unread)
		joint.recipes[file] = o
	}
	return joint
}
