package owners

import (
	"regexp"
	"slices"
	"strings"

	"ampstat/shellast"
)

// readListing takes what a call printed of a repository's state, if e says that it printed some.
func (s *step) readListing(e *shellast.Effect) {
	if e.Kind != shellast.Git || e.Host != "" || e.Repo == "" || s.prevented() {
		return
	}
	switch e.Target {
	case "status", "status/part":
		s.readStatus(e.Repo, e.Target == "status" && s.Complete() && !e.Traits.Has(shellast.Maybe))
	case "diff":
		s.readDiff(e.Repo)
	case "stash":
		s.readStashes()
	case "worktrees":
		s.readWorktrees()
	case "branches":
		s.readBranches()
	}
}

// readStashes takes the entries beyond those that the session made for other people's.
func (s *step) readStashes() {
	listed := 0
	for line := range strings.Lines(s.Output()) {
		if strings.HasPrefix(line, "stash@{") {
			listed++
		}
	}
	if older := min(listed, maxFollowed) - len(s.git.stashes); older > 0 {
		s.git.stashes = append(slices.Repeat([]stash{{author: others}}, older), s.git.stashes...)
	}
}

var worktreeLine = regexp.MustCompile(`(?m)^(?:worktree (\S.*?)\r?$|(\S.*?) +[0-9a-f]{7,} [\[(])`)

// readWorktrees takes the worktrees that git lists, if the project is one of them.
func (s *step) readWorktrees() {
	var dirs []string
	for _, m := range worktreeLine.FindAllStringSubmatch(s.Output(), maxFollowed) {
		if dir, ok := shellast.Abs(m[1]+m[2], shellast.Env{}); ok {
			dirs = append(dirs, strings.Clone(dir))
		}
	}
	if slices.ContainsFunc(dirs, func(dir string) bool { return shellast.Within(s.project, dir) }) {
		for _, dir := range dirs {
			s.git.worktrees[dir] = true
		}
	}
}

// readBranches takes the branches that git lists as merged, or as not merged.
func (s *step) readBranches() {
	merged, unmerged := strings.Contains(s.Input, " --merged"), strings.Contains(s.Input, " --no-merged")
	// The lines of two listings in one output can't be told apart.
	if merged == unmerged || strings.Count(s.Input, "git branch") > 1 {
		return
	}
	for line := range strings.Lines(s.Output()) {
		if name, listed := strings.CutPrefix(strings.TrimRight(line, "\r\n"), "  "); listed {
			name, _, _ = strings.Cut(strings.TrimPrefix(name, "remotes/"), " ")
			s.git.merged[strings.Clone(name)] = merged
		}
	}
}

// defaultBranchQueries gives, for text in a command, the form in which its output names the default branch.
var defaultBranchQueries = []struct {
	asks   string
	answer *regexp.Regexp
}{
	{"remote show", regexp.MustCompile(`HEAD branch: (\S+)`)},
	{"origin/HEAD", regexp.MustCompile(`(?m)^(?:refs/remotes/)?origin/(\S+)\s*$`)},
	{"branch -", regexp.MustCompile(`origin/HEAD +-> origin/(\S+)`)},
	{"defaultBranchRef", regexp.MustCompile(`"defaultBranchRef": ?\{\s*"name": ?"([^"]+)"|^([\w./-]+)\s*$`)},
}

func (s *step) readDefaultBranch() {
	if s.ByTool || s.git.defaultBranch != "" {
		return
	}
	for _, query := range defaultBranchQueries {
		if !strings.Contains(s.Input, query.asks) {
			continue
		}
		if m := query.answer.FindStringSubmatch(s.Output()); m != nil {
			s.git.defaultBranch = strings.Join(m[1:], "")
		}
	}
}
