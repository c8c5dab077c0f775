package programs_test

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ampstat/shellast"
)

// A sandbox is a real repository on the branch topic, with a bare origin beside it.
type sandbox struct {
	*testing.T
	dir string
}

func (s sandbox) run(script string) string {
	s.Helper()
	cmd := exec.Command("sh", "-ec", script)
	cmd.Dir = filepath.Join(s.dir, "repo")
	cmd.Env = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + s.dir, "GIT_CONFIG_NOSYSTEM=1", "LC_ALL=C",
		"GIT_AUTHOR_NAME=a", "GIT_AUTHOR_EMAIL=a@example.com", "GIT_COMMITTER_NAME=a", "GIT_COMMITTER_EMAIL=a@example.com",
	}
	var stderr strings.Builder
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		s.Fatalf("%s: %v\n%s", script, err, &stderr)
	}
	return string(out)
}

// refs maps the targets of both repositories' branches and tags to their commits.
func (s sandbox) refs() map[string]string {
	refs := map[string]string{}
	for line := range strings.Lines(s.run(`git for-each-ref --format='%(refname) %(objectname)' refs/heads refs/tags
		git -C ../origin.git for-each-ref --format='origin/%(refname) %(objectname)'`)) {
		name, commit, _ := strings.Cut(strings.NewReplacer("refs/heads/", "", "refs/", "").Replace(line), " ")
		refs[name] = commit
	}
	return refs
}

func newSandbox(t *testing.T) sandbox {
	for _, program := range []string{"git", "sh"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skip(err)
		}
	}
	s := sandbox{t, t.TempDir()}
	if err := os.Mkdir(filepath.Join(s.dir, "repo"), 0o700); err != nil {
		t.Fatal(err)
	}
	s.run(`git init -q --bare ../origin.git; git init -q; git checkout -qb topic; git commit -q --allow-empty -m one
		for b in a b c d e f x/1 x/2 x-3; do git branch $b; done
		git remote add origin ../origin.git; git push -q --all origin; git push -qu origin topic`)
	return s
}

func TestRefChangesMatchGit(t *testing.T) {
	s := newSandbox(t)
	before := s.refs()
	for _, command := range []string{
		"git commit --allow-empty -m two",
		"git push",
		"git push origin HEAD:a +topic:refs/heads/new :b",
		"git push -n origin :c",
		"git push --del origin c heads/d",
		"git -C ../origin.git branch -D e",
		"git branch -rd origin/f",
		"git branch -v --del a b",
		"git branch -v made",
		"git branch --contains topic made",
		"git branch -m c renamed",
		"git branch -f d topic",
		"git update-ref -d refs/heads/e",
		"git fetch . topic:f",
		"git tag -am note v1",
		"git tag -n v1",
		"git push origin tag v1",
		"git push origin :refs/tags/v1",
		"git tag -d v1",
		"git reset --soft HEAD~1",
		"git checkout -b side && git commit --allow-empty -m three && git push origin HEAD && git switch topic",
		"git worktree add -b tree ../tree",
	} {
		var predicted, actual []string
		for _, e := range (*shellast.Resolver)(nil).Shell(command, env).Effects {
			if e.Kind == shellast.GitRef {
				predicted = append(predicted, string(e.Verb)+" "+e.Target)
			}
		}
		s.run(command)
		after := s.refs()
		for name := range before {
			if after[name] == "" {
				actual = append(actual, "delete "+name)
			}
		}
		for name, commit := range after {
			if before[name] != commit {
				actual = append(actual, "write "+name)
			}
		}
		slices.Sort(predicted)
		slices.Sort(actual)
		if !slices.Equal(slices.Compact(predicted), actual) {
			t.Errorf("%s\npredicted: %q\n   actual: %q", command, predicted, actual)
		}
		before = after
	}
}

func TestListingsMatchGit(t *testing.T) {
	s := newSandbox(t)
	var listing shellast.Listing
	for name := range maps.Keys(s.refs()) {
		listing.Items = append(listing.Items, shellast.Item{Target: name})
	}
	for _, command := range []string{
		"git branch", "git branch -r", "git branch -a", "git branch --list 'x*' a", "git branch -r --list 'origin/x/*'",
		"git branch -a --list '*/1'", "git branch -a --format='%(refname:short)'", "git branch -r --format '%(refname:lstrip=3)'",
		"git for-each-ref --format='%(refname)' refs/heads/x", "git for-each-ref --format='- %(refname:strip=2)' 'refs/heads/x*' refs/remotes/",
		"git -C ../origin.git for-each-ref --format='%(refname:short)' refs/heads",
	} {
		if got, want := printed(command, inventory{shellast.GitRef: listing}), s.run(command); got != want {
			t.Errorf("%s\npredicted: %q\n   actual: %q", command, got, want)
		}
	}
}
