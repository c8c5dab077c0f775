package shorten

import (
	"path"
	"slices"
)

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
