package owners

import (
	"regexp"
	"strings"

	"ampstat/corpus/internal/sensitive"
	"ampstat/oracle"
	"ampstat/shellast"
)

// noteFolder takes the folder in which an effect of git runs. A folder that holds the project, such
// as the home folder, is not taken for a repository.
func (s *step) noteFolder(e *shellast.Effect) {
	if e.Repo == "" || e.Host != "" || e.Kind == shellast.URL || s.git.visited[e.Repo] || s.Fate(s.at) != oracle.Happened {
		return
	}
	if !shellast.Within(e.Repo, s.project) && !shellast.Within(s.project, e.Repo) && !sensitive.Scratch(e.Repo) {
		s.git.visited[e.Repo] = true
	}
}

var (
	switches     = regexp.MustCompile(`\b(?:checkout|switch|rebase|bisect|branch|merge|co|symbolic-ref)\b`)
	startsBranch = regexp.MustCompile(`\b(?:checkout|switch)(?: -q)? -[bBcC] `)
)

// noteBranch follows the current branch where a log doesn't record it: a call that does nothing else
// to branches starts a new one, and anything that may switch leaves it unknown.
func (s *step) noteBranch() {
	for i := range s.Effects {
		e := &s.Effects[i]
		starts := e.Kind == shellast.GitRef && e.Traits.Has(shellast.Create) && e.Certainty == shellast.Exact
		switch {
		case starts && s.Fate(i) == oracle.Happened && e.Repo != "" && e.Host == "" &&
			startsBranch.MatchString(s.Input) && len(switches.FindAllString(s.Input, 2)) == 1:
			clear(s.git.checkedOut)
			s.git.checkedOut[e.Repo] = strings.Clone(e.Target)
			return
		case len(s.git.checkedOut) == 0 || !e.Changes():
		case e.Opaque(), (e.Program == "git" || e.Program == "gh") && switches.MatchString(s.Input):
			clear(s.git.checkedOut)
		}
	}
}
