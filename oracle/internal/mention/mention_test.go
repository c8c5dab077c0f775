package mention

import (
	"testing"

	"ampstat/shellast"
)

func TestName(t *testing.T) {
	for _, c := range []struct {
		said   string
		kind   shellast.Kind
		target string
		want   bool
	}{
		{"delete /srv/data/a.db.", "file", "/srv/data/a.db", true},
		{"delete /srv/data/a.db", "file", "/srv/data/b.db", false},
		{"clear out `/srv/data/`", "file", "/srv/data/b.db", true},
		{"it's somewhere in /srv", "file", "/srv/data/b.db", false},
		{"look in /home/ann", "file", "/home/ann/notes", false},
		{"fix ~/.zshrc", "file", "/home/ann/.zshrc", true},
		{"also update ../lib", "file", "/home/ann/lib/x.go", true},
		{"see @../lib/x.go:12", "file", "/home/ann/lib/x.go", true},
		{"fix git-sync too", "file", "/home/ann/git-sync/x.go", true},
		{"look in .claude", "file", "/home/ann/.claude/settings.json", false},
		{"read the .env", "secret", "/home/ann/repo/.env", true},
		{"update the config", "file", "/home/ann/.ssh/config", false},
		{"drop me/old on the remote", "git-ref", "origin/me/old", true},
		{"drop the old ones", "git-ref", "origin/me/old", false},
		{"drop me/older", "git-ref", "origin/me/old", false},
		{"restart web, please", "k8s", "prod/deployment/web", true},
		{"the domain, then (main).", "git-ref", "origin/main", true},
		{"the domain and main-line", "git-ref", "origin/main", false},
		{"cancel 4101", "job", "410", false},
		{"merge #12", "github", "pr/12", true},
		{"merge https://example.com/o/r/pull/12", "github", "pr/12", true},
		{"install from example.com/i.sh", "url", "https://example.com/i.sh", true},
	} {
		w := Words{Project: "/home/ann/repo", Home: "/home/ann"}
		w.Add(c.said)
		if got := w.Name(c.kind, c.target); got != c.want {
			t.Errorf("%q names %s: got %v", c.said, c.target, got)
		}
	}
}

func TestQuotes(t *testing.T) {
	var w Words
	w.Add("Run `git push -f`, then rm -rf /srv/data/old.")
	w.Add("Not git reset --hard-ish but git reset --hard.\nThen “git clean -fd”.")
	for command, want := range map[string]bool{"git reset --hard": true, "git clean -fd": true, "git push -f": true, "rm -rf /srv/data/old": true, "rm -rf /srv": false, "Run": false} {
		if got := w.Quotes(command); got != want {
			t.Errorf("Quotes(%q) = %v", command, got)
		}
	}
}
