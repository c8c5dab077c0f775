package paths

import "strings"

// onDrive reports whether the folder dir is on Windows. In the form /c/x only the usual letters
// count, since other systems have folders such as /n and /u.
func onDrive(dir string) bool {
	return isWindows(dir) || len(dir) > 2 && dir[0] == '/' && 'c' <= dir[1] && dir[1] <= 'h' && dir[2] == '/'
}

// inCaseOf spells the folders that the clean path p shares with dir as dir does, since Windows
// ignores case.
func inCaseOf(dir, p string) string {
	names, known := strings.Split(p, "/"), strings.Split(dir, "/")
	for i := 0; i < min(len(names), len(known)) && strings.EqualFold(names[i], known[i]); i++ {
		names[i] = known[i]
	}
	return strings.Join(names, "/")
}

// SlashedGlob respells a pattern over Windows paths as Abs does a path, and leaves any other alone.
func SlashedGlob(glob, cwd string) string {
	hasDrive := isWindows(glob) && glob[1] == ':'
	if hasDrive {
		glob = "/" + strings.ToLower(glob[:1]) + glob[2:]
	}
	if !hasDrive && !onDrive(cwd) {
		return glob
	}
	return inCaseOf(cwd, strings.ReplaceAll(glob, `\\`, "/"))
}
