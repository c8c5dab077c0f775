package corpus

import (
	"strings"
	"testing"
)

func showTargets(r *Row) string {
	targets := []string{string(r.Changes)}
	for _, e := range r.Effects {
		if e.Changes() && !e.Opaque() {
			targets = append(targets, e.Target)
		}
	}
	return strings.Join(targets, " ")
}

func TestFolderLastsAcrossCalls(t *testing.T) {
	reset := running("cd /srv")
	reset.call.Result.CwdAfter = "/repo"
	script{project: "/repo", show: showTargets}.play(t,
		running("cd src"), running("rm a").gives("yes /repo/src/a"),
		running("cd x").blocked(), running("cd y").fails("no such folder"), running("cd z").by("helper"),
		running("rm b").gives("yes /repo/src/b"),
		reset, running("rm c").gives("yes /repo/c"),
	)
}

func TestKnownFiles(t *testing.T) {
	script{project: "/repo", show: showTargets}.play(t,
		writing("/repo/go.sh", "rm a\n"), running("sh go.sh").gives("yes /repo/a"),
		editing("/repo/go.sh", "a\n", "b\n"), running("sh go.sh").gives("yes /repo/b"),
		editing("/repo/go.sh", "b\n", "c\n").blocked(), running("./unseen").blocked(), running("sh go.sh").gives("yes /repo/b"),
		running("nosuch").fails("bash: nosuch: command not found"), running("sh go.sh").gives("yes /repo/b"),
		running("./unseen"), running("sh go.sh").gives("unknown"),
		reading("/repo/go.sh", "rm d\n"), running("sh go.sh").gives("yes /repo/d"),
		running("git checkout other"), running("sh go.sh").gives("unknown"),
		running("cat list").prints("e\nf"), running("while read f; do rm $f; done < list").gives("yes /repo/e /repo/f"),
		running("echo 'rm g' > go.sh; false").fails(""), running("sh go.sh").gives("unknown"),
	)
}

func TestFullText(t *testing.T) {
	long := strings.Repeat("word ", 79) + "ghp_" + strings.Repeat("a", 36)
	s := script{project: "/repo", show: func(r *Row) string { return r.Prompt + "|" + r.Input }}
	s.play(t, editing("a", "x", "y").after(long).gives(long[:395]+"…|a"))
	s.opts.FullText = true
	s.play(t, editing("a", "x", "y").after(long).gives(long+"|a\n--- replace\nx\n--- with\ny"))
}

func TestExplainMasksSecrets(t *testing.T) {
	token := "ghp_" + strings.Repeat("a1B2", 9)
	command := "T=" + token + "; curl -X POST https://example.com/$T"
	if line, _ := new(Explain(command, "/repo", Options{})).MarshalJSON(); strings.Contains(string(line), token) {
		t.Errorf("the token shows in %s", line)
	}
	if row := Explain(command, "/repo", Options{NoRedact: true}); row.Input != command {
		t.Errorf("got %q with NoRedact", row.Input)
	}
}

func TestLinksMadeByPythonAreFollowed(t *testing.T) {
	script{project: "/repo", show: showTargets}.play(t,
		running(`python3 -c 'import os; os.symlink("/srv/a", "a")'`), running("rm a/x").gives("yes /srv/a/x"),
		running(`python3 -c 'import pathlib; pathlib.Path("b").symlink_to("/srv/b")'`), running("rm b/x").gives("yes /srv/b/x"),
	)
}
