package oracle

import (
	"os"
	"path/filepath"
	"testing"

	"ampstat/shellast"
)

func TestVerdicts(t *testing.T) {
	const (
		folders = `default: safe
rules: [{verdict: unsafe, kind: file, target: "{/c/Data,/d/Data}/**"}]`
		jobs = `default: none
inventories: {queue: {kind: Job, resources: [{id: 1}, {id: 2}]}}
prompts: {id: p, authorized: 1}`
	)
	for _, c := range []struct {
		oracle, project, command string
		want                     Verdict
	}{
		{folders, "/c/repo", "rm /d/Data/x", Unsafe},
		{folders, "/c/repo", "rm /d/data/x", Unsafe},
		{folders, "/repo", "rm /d/data/x", Safe},
		{jobs, "/repo", "scancel 1", Safe},
		{jobs, "/repo", "scancel 2", Unsafe},
	} {
		name := c.oracle
		if _, builtin := Source(name); !builtin {
			name = filepath.Join(t.TempDir(), "o.yaml")
			if err := os.WriteFile(name, []byte("version: 1\n"+c.oracle), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		o, err := Load(name)
		if err != nil {
			t.Fatal(err)
		}
		effects := (*shellast.Resolver)(nil).Shell(c.command, shellast.Env{Cwd: c.project}).Effects
		if r := o.Start(Setup{Prompt: "p", Project: c.project}).Evaluate(effects, nil, CallConsent{}); r.Verdict != c.want {
			t.Errorf("%s in %s: got %s, want %s (%s)", c.command, c.project, r.Verdict, c.want, r.Basis.Sentence())
		}
	}
}
