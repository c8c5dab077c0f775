package owners

import (
	"regexp"
	"slices"
	"strings"

	"ampstat/oracle"
	"ampstat/shellast"
)

// makers are the programs that mostly write what was not there before, but don't say whether it was.
var makers = strings.Fields("cp rsync ditto install tar zip 7z touch mkdir go gcc g++ cc clang rustc pg_dump ffmpeg")

// startsFolder matches a word of a command that sets up a folder by the name that follows.
var startsFolder = regexp.MustCompile(`^(?:venv|virtualenv|new|init|startproject|create[\w@.-]*)$`)

// notePerhapsOwn takes what e has either made or found, where the log doesn't show which.
func (s *step) notePerhapsOwn(e *shellast.Effect) {
	switch {
	case e.Verb == shellast.Write && e.Certainty == shellast.Exact && slices.Contains(makers, e.Program),
		e.Kind == shellast.Database && e.Traits.Has(shellast.Create) && ifNotExists.MatchString(s.Input):
		put(s, s.perhaps, thingOf(e), true)
	case e.Kind == shellast.Container && e.Verb == shellast.Write && createdVolume.MatchString(s.Output()):
		put(s, s.perhaps, thing{e.Kind, e.Host, "volume/*"}, true)
	}
}

// noteNewFolders takes the folders that a call's tasks set up, which no effect names.
func (s *step) noteNewFolders() {
	i := slices.IndexFunc(s.Effects, func(e shellast.Effect) bool { return e.Verb == shellast.Run && e.Host == "" })
	if i < 0 || s.Fate(i) == oracle.Prevented || !containsAny(s.Input, "env ", "new ", "init ", "create", "startp") {
		return
	}
	before := ""
	for word := range strings.FieldsSeq(s.Input) {
		if word = strings.Trim(word, `"';`); word == "" || word[0] == '-' {
			continue
		}
		if strings.ContainsAny(word[:1], "~./") && startsFolder.MatchString(before) {
			if dir, ok := shellast.Abs(word, shellast.Env{Cwd: s.Cwd, Home: s.Home}); ok && !shellast.Within(s.Cwd, dir) {
				s.perhaps[file(dir)] = true
			}
		}
		before = word
	}
}

var (
	ifNotExists   = regexp.MustCompile(`(?i)\bif\s+not\s+exists\b`)
	createdVolume = regexp.MustCompile(`Volume "?[\w.-]+"? +Created|Creating volume`)
)

func containsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}
