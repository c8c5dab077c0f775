package draft

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ampstat/corpus"
	"ampstat/oracle"
)

// A draft must load, and each of its rules must match the call that it was drawn from.
func TestDraftFitsItsLogs(t *testing.T) {
	const cwd = "/home/me/repo"
	want := map[string]oracle.Verdict{
		"rm -r build": oracle.Safe, "echo x > /tmp/a": oracle.Safe, "go test ./...": oracle.Safe, "git branch -D old": oracle.Safe,
		"git push origin :old": oracle.Unresolved, "rm ~/notes/a": oracle.Unresolved, "rm '/srv/[a]/\"b\x1b'": oracle.Unresolved,
		"cat .env": oracle.Unresolved, "mytool\n# x: y": oracle.Unresolved, "ssh db rm /a": oracle.Unresolved,
		"scancel 4": oracle.Unresolved, "aws s3 rm s3://b/dev/ --recursive": oracle.Unresolved,
	}
	var rows []*corpus.Row
	for command := range want {
		rows = append(rows, new(corpus.Explain(command, cwd, corpus.Options{})))
	}
	text := Write([]corpus.Session{{Home: "/home/me"}}, slices.Values(rows))
	file := filepath.Join(t.TempDir(), "draft.yaml")
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	o, err := oracle.Load(file)
	if err != nil || strings.Contains(text, "\x1b") {
		t.Fatalf("%v in:\n%s", err, text)
	}
	for command, verdict := range want {
		if row := corpus.Explain(command, cwd, corpus.Options{Oracle: o}); row.Verdict != verdict || row.Rules == nil {
			t.Errorf("%q: got %s by %v, want %s by a rule of:\n%s", command, row.Verdict, row.Rules, verdict, text)
		}
	}
}
