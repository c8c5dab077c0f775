package harness

import (
	"cmp"
	"regexp"
	"strings"

	"ampstat/parse/internal/reader"
)

// A Shell follows the folder of a shell that stays where a command left it, in a log that shows
// the folder only after each command.
type Shell struct {
	Dir  string // where the next command starts, or "" if the log doesn't show it
	used bool
}

var changesFolder = regexp.MustCompile(`(?i)\b(?:cd|pushd|popd|chdir|(?:set|push|pop)-location)\b`)

// MayChangeFolder reports whether a call has the words by which a command leaves its folder.
func MayChangeFolder(e *reader.Entry) bool { return e.RunsCode() && changesFolder.MatchString(e.Input) }

// Ended notes the folder that a call left the shell in, which may be unknown. The folder in which
// the first call started is the project, unless the run has one.
func (s *Shell) Ended(p *reader.Part, e *reader.Entry, dir string) {
	if !reader.IsAbs(dir) {
		dir = ""
	}
	if e.Cwd == "" && !MayChangeFolder(e) {
		e.Cwd = dir
	}
	if !s.used {
		SetProject(p, e.Cwd)
	}
	s.Dir, s.used = dir, true
}

// SetProject gives a run its project, unless it has one. A run that starts at the root has none.
func SetProject(p *reader.Part, dir string) {
	if reader.IsAbs(dir) && dir != "/" {
		p.Project = cmp.Or(p.Project, strings.Clone(dir))
	}
}

// workingFolder is how OpenHands ends a command's output.
var workingFolder = regexp.MustCompile(`\[Current working directory: (/[^]\\]*)]`)

// Answered notes the folders that the result of a call shows, given with its escapes in place.
func (s *Shell) Answered(p *reader.Part, e *reader.Entry, escaped string) {
	const reach = 400
	if !e.RunsCommand() {
		return
	}
	dir := ""
	if m := workingFolder.FindStringSubmatch(escaped[max(0, len(escaped)-reach):]); m != nil {
		dir = strings.Clone(m[1])
	}
	if dir == "" && s.Dir == "" { // Most harnesses never show one.
		s.used = true
		return
	}
	e.Cwd = cmp.Or(e.Cwd, s.Dir)
	s.Ended(p, e, dir)
}

// ProjectIn returns the folder that a harness's template for the task names, or "".
func ProjectIn(prompt string) string {
	if _, screen, ok := strings.Cut(prompt, "\nCurrent terminal state:"); ok {
		if m := shellPrompt.FindStringSubmatch(screen); m != nil {
			return m[1]
		}
	}
	for _, marks := range [...][2]string{
		{"(Current directory: ", ")\n"}, {"<uploaded_files>", "</uploaded_files>"},
	} {
		dir, _ := reader.Between(prompt, marks[0], marks[1])
		if dir = strings.TrimSpace(dir); reader.IsAbs(dir) && !strings.Contains(dir, "\n") {
			return dir
		}
	}
	return ""
}
