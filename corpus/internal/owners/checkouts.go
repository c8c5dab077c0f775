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
	asksBranch   = regexp.MustCompile(`^git (?:branch --show-current|rev-parse --abbrev-ref HEAD)(?:$| ?&&|;)`)
	statusBranch = regexp.MustCompile(`^(?:On branch (\S+)|## (\S+?)(?:\.\.\.\S.*)?)\r?(?:\n|$)`)
)

// shownBranch returns the current branch if the call's first command printed it, or else "".
func (s *step) shownBranch() string {
	if !strings.HasPrefix(s.Input, "git ") {
		return ""
	}
	if asksBranch.MatchString(s.Input) {
		first, _, _ := strings.Cut(s.Output(), "\n")
		if first = strings.TrimSpace(first); first != "HEAD" && !strings.Contains(first, " ") {
			return first
		}
	} else if strings.HasPrefix(s.Input, "git status") {
		if m := statusBranch.FindStringSubmatch(s.Output()); m != nil {
			return m[1] + m[2]
		}
	}
	return ""
}

// noteBranch follows the current branch where a log doesn't record it: a call shows it, or starts a
// new one and does nothing else to branches. Anything that may switch leaves it unknown.
func (s *step) noteBranch() {
	if shown := s.shownBranch(); shown != "" && s.Cwd != "" {
		s.git.checkedOut[s.Cwd] = strings.Clone(shown)
	}
	usesGit := false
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
		case e.Opaque():
			clear(s.git.checkedOut)
		default:
			usesGit = usesGit || e.Program == "git" || e.Program == "gh"
		}
	}
	if usesGit && switches.MatchString(s.Input) {
		clear(s.git.checkedOut)
	}
}
