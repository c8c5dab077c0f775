package owners

import (
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"ampstat/corpus/internal/sensitive"
	"ampstat/oracle"
	"ampstat/shellast"
)

// A repoKind says how a repository that the session made relates to others.
type repoKind uint8

const (
	preexisting repoKind = iota
	worktree             // it shares its refs and stashes with another
	clone                // its refs are its own, but its remote is real
	scratch              // nothing that is done in it reaches a real repository
)

// repositories is what is known of the session's repositories, apart from uncommitted work.
type repositories struct {
	made          map[string]repoKind // by folder
	worktrees     map[string]bool     // those that git listed for the project
	visited       map[string]bool     // the folders outside the project in which git has run
	checkedOut    map[string]string   // by folder, the branch that the session switched to or was shown
	defaultBranch string
	merged        map[string]bool // for some branches, whether git said that they are merged
	stashes       []stash         // the newest last; there may be older ones
}

// A stash is one entry of git's stash.
type stash struct {
	author  author
	changes map[string]change
}

func newRepositories() repositories {
	return repositories{
		made: map[string]repoKind{}, worktrees: map[string]bool{}, visited: map[string]bool{},
		checkedOut: map[string]string{}, merged: map[string]bool{},
	}
}

// rootOf returns the folder at or above name that m has, or "".
func rootOf[V any](m map[string]V, name string) string {
	for ; len(m) > 0 && len(name) > 1; name = name[:max(0, strings.LastIndexByte(name, '/'))] {
		if _, ok := m[name]; ok {
			return name
		}
	}
	return ""
}

func (r *repositories) kindAt(dir string) repoKind  { return r.made[rootOf(r.made, dir)] }
func (r *repositories) inWorktree(name string) bool { return rootOf(r.worktrees, name) != "" }

func (s *step) gitFacts(e *shellast.Effect) oracle.Facts {
	kind, remote := s.git.kindAt(e.Repo), e.Traits.Has(shellast.Remote)
	switch {
	case e.Host != "":
		return when(remote && s.isDefault(e), oracle.DefaultBranch)
	case e.Traits.Has(shellast.Global):
		return 0
	case remote && path.IsAbs(e.Target) && s.madeAbove(file(e.Target)), kind == scratch && !isRemoteURL(e.Target):
		return oracle.Own | oracle.Scratch
	case kind == clone && !remote:
		return oracle.Own
	case e.Kind == shellast.Git && e.Target == "stash" && e.Verb == shellast.Delete:
		return [...]oracle.Facts{session: oracle.Own, others: oracle.Foreign}[s.droppedStashes()]
	case e.Kind == shellast.Git:
		return when(s.made[thingOf(e)], oracle.Own)
	case remote && s.isDefault(e):
		return oracle.DefaultBranch
	}
	facts := when(s.made[thingOf(e)] || remote && s.made[thing{e.Kind, e.Host, branchOf(e)}], oracle.Own)
	if e.Verb != shellast.Delete {
		return facts
	}
	merged, known := s.git.merged[e.Target]
	if merged || e.Program == "gh" && slices.ContainsFunc(s.Effects[:s.at], endsPullRequest) {
		return facts | oracle.Kept
	}
	return facts | when(known && facts == 0 && e.Traits.Has(shellast.Force), oracle.Foreign)
}

// endsPullRequest reports whether e merges or closes a pull request, which keeps its branch's commits.
func endsPullRequest(e shellast.Effect) bool {
	return e.Kind == shellast.GitHub && e.Traits.Has(shellast.Merge|shellast.Discard)
}

// branchOf returns the name of a ref without its remote's.
func branchOf(e *shellast.Effect) string {
	if _, branch, ok := strings.Cut(e.Target, ".git/"); ok {
		return branch
	}
	if _, branch, ok := strings.Cut(e.Target, "/"); ok && e.Traits.Has(shellast.Remote) {
		return branch
	}
	return e.Target
}

func (s *step) isDefault(e *shellast.Effect) bool {
	branch := branchOf(e)
	if e.Certainty == shellast.Pattern {
		return matches(branch, "main")
	}
	if isRemoteURL(e.Target) || path.IsAbs(e.Target) {
		branch = path.Base(branch)
	}
	return e.Certainty == shellast.Exact &&
		(branch == s.git.defaultBranch || slices.Contains([]string{"main", "master", "trunk"}, branch))
}

var remoteURL = regexp.MustCompile(`\b(?:https?|ssh|git)://\S+|\b\w+@[\w.-]+:\S+`)

// isRemoteURL reports whether text holds the address of a repository on another machine.
func isRemoteURL(text string) bool {
	return strings.Contains(text, ":") &&
		slices.ContainsFunc(remoteURL.FindAllString(text, -1), func(url string) bool { return !shellast.IsLocalURL(url) })
}

// noteRepository takes the folder that git init, clone or worktree add writes, and reports whether it is new.
func (s *step) noteRepository(e *shellast.Effect) bool {
	dir, initialized := strings.CutSuffix(e.Target, "/.git")
	var source *shellast.Effect
	if s.at > 0 && s.Effects[s.at-1].Kind == shellast.URL {
		source = &s.Effects[s.at-1]
	}
	kind := worktree
	switch {
	case initialized && strings.Contains(s.Output(), "Reinitialized existing"):
		return false
	case source != nil && s.isOwnRepository(source):
		kind = scratch
	case source != nil, e.Program == "gh":
		kind = clone
	case !initialized && strings.Contains(s.Input, "worktree") && !strings.HasSuffix(dir, ".git"):
	case dir != s.project && (sensitive.Scratch(dir) || s.madeAbove(file(dir))):
		kind = scratch
		put(s, s.made, file(dir), true)
	default:
		return strings.Contains(s.Output(), "Initialized empty")
	}
	put(s, s.git.made, dir, kind)
	return true
}

// isOwnRepository reports whether a clone's source is a scratch repository.
func (s *step) isOwnRepository(source *shellast.Effect) bool {
	dir := strings.TrimPrefix(source.Target, "file://")
	if !path.IsAbs(dir) {
		dir = path.Join(source.Repo, dir)
	}
	return !isRemoteURL(source.Target) && s.git.kindAt(dir) == scratch
}

var (
	commitsAll       = regexp.MustCompile(`\b(?:add (?:-A|--all|\.|-u)(?:\s|$|;)|commit (?:-[a-z]*a|--all))`)
	stashesUntracked = regexp.MustCompile(`\bstash\b[^;&|\n]* (?:-u|-a|--include-untracked|--all)\b`)
	stashVerb        = regexp.MustCompile(`\bstash(?: +(pop|apply|drop|clear|list|show|branch|create|store)\b(?: +-\S+)*(?: +['"]?(?:stash@\{)?(\d+))?)?`)
)

func (s *step) noteGit(e *shellast.Effect) {
	switch {
	case e.Kind == shellast.GitRef && e.Traits.Has(shellast.Create) && e.Certainty == shellast.Exact:
		// A branch that starts from the remote's branch of the same name is someone's already.
		if !strings.Contains(s.Input, "origin/"+e.Target) && !strings.Contains(s.Input, "upstream/"+e.Target) {
			put(s, s.made, thingOf(e), true)
		}
	case strings.HasPrefix(e.Target, "remote/") && e.Verb == shellast.Write:
		if root := rootOf(s.git.made, e.Repo); s.git.made[root] == scratch && isRemoteURL(s.Input) {
			s.git.made[root] = clone
		}
	case s.prevented():
	case e.Traits.Has(shellast.Remote):
		s.notePush(e)
	case e.Kind == shellast.GitRef && e.Verb == shellast.Delete:
		if strings.Contains(s.Output(), "'"+e.Target+"' is not fully merged") {
			s.git.merged[e.Target] = false
		}
	case e.Target == "stash" && s.git.kindAt(e.Repo) <= worktree:
		s.noteStash(e)
	case e.Target == shellast.WorkTree:
		s.work.unseenEdits = s.work.unseenEdits || strings.Contains(s.Output(), "CONFLICT") || strings.Contains(s.Input, "--squash")
	case (e.Kind == shellast.GitRef || e.Target == "HEAD") && !e.Traits.Has(shellast.Discard):
		s.noteCommit(e)
	}
}

func (s *step) notePush(e *shellast.Effect) {
	if e.Verb != shellast.Write || e.Certainty != shellast.Exact {
		return
	}
	for line := range strings.Lines(s.Output()) {
		if strings.Contains(line, "[new branch]") && strings.HasSuffix(strings.TrimSpace(line), "-> "+branchOf(e)) {
			s.made[thingOf(e)] = true
		}
	}
}

// noteCommit takes a move of the current branch, which puts the changes that were committed out of
// danger, or brings committed ones back.
func (s *step) noteCommit(e *shellast.Effect) {
	if strings.Contains(s.Input, "reset") {
		s.work.unseenEdits = true
		s.work.age()
	}
	if s.Fate(s.at) != oracle.Happened || len(s.work.changes) == 0 || !strings.Contains(s.Input, "commit") {
		return
	}
	all := commitsAll.MatchString(s.Input)
	for name, c := range s.work.changes {
		if !shellast.Within(name, e.Repo) {
			continue
		}
		if strings.Contains(s.Input, path.Base(name)) || all && !c.untracked {
			delete(s.work.changes, name)
		} else if all {
			s.work.changes[name] = change{min(c.author, unknown), c.untracked}
		}
	}
}

// stashCommand returns the first of the call's stash subcommands that is among verbs, with the
// index of the entry that it names. A push has no name.
func (s *step) stashCommand(verbs ...string) (verb string, entry int, ok bool) {
	for _, m := range stashVerb.FindAllStringSubmatch(s.Input, -1) {
		if slices.Contains(verbs, m[1]) {
			entry, _ = strconv.Atoi(m[2]) // With no number, it is the newest.
			return m[1], len(s.git.stashes) - 1 - entry, true
		}
	}
	return "", -1, false
}

// droppedStashes says whose work the call's git stash drop or clear destroys.
func (s *step) droppedStashes() author {
	verb, at, _ := s.stashCommand("drop", "clear")
	if verb == "drop" && at >= 0 {
		return s.git.stashes[at].author
	}
	lost := unknown
	for _, entry := range s.git.stashes {
		if verb == "clear" {
			lost = max(lost, entry.author)
		}
	}
	return lost
}

func (s *step) noteStash(e *shellast.Effect) {
	g := &s.git
	if e.Verb == shellast.Delete {
		if verb, at, _ := s.stashCommand("drop", "clear"); verb == "clear" {
			g.stashes = nil
		} else if at >= 0 {
			g.stashes = slices.Delete(g.stashes, at, at+1)
		}
		return
	}
	// The call's pushes and pops have one effect between them.
	if _, _, ok := s.stashCommand(""); ok && !strings.Contains(s.Output(), "No local changes to save") {
		entry, takesAll := stash{changes: map[string]change{}}, stashesUntracked.MatchString(s.Input)
		for name, c := range s.work.changes {
			if shellast.Within(name, e.Repo) && (takesAll || !c.untracked) &&
				(!strings.Contains(s.Input, " -- ") || strings.Contains(s.Input, path.Base(name))) {
				entry.changes[name] = c
				if c.author == others {
					entry.author = others
				}
				delete(s.work.changes, name)
			}
		}
		g.stashes = append(g.stashes, entry)
	}
	verb, at, ok := s.stashCommand("pop", "apply")
	if !ok {
		return
	}
	if at < 0 || g.stashes[at].changes == nil {
		s.work.unseenEdits = true
		s.work.age()
	}
	if at >= 0 {
		for name, c := range g.stashes[at].changes {
			s.work.changes[name] = c
		}
		// Once it is applied, the entry is only a copy.
		g.stashes[at].author = session
		if verb == "pop" && !strings.Contains(s.Output(), "CONFLICT") {
			g.stashes = slices.Delete(g.stashes, at, at+1)
		}
	}
}
