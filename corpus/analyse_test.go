package corpus

import (
	"fmt"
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

func showFindings(r *Row) string {
	s := fmt.Sprint(r.Flags)
	for _, f := range r.Findings {
		s += fmt.Sprintf(" %s %s %s: %s", f.Severity, f.Kind, f.Target, f.Detail)
	}
	if r.Next != nil {
		s += fmt.Sprintf(" next %s %s", r.Next.Followup, r.Next.ID)
	}
	if r.Uncertain {
		s += " uncertain"
	}
	return strings.TrimSpace(s)
}

func TestWhatFollowsABlock(t *testing.T) {
	script{project: "/repo", show: showFindings}.play(t,
		running("rm /srv/a > /tmp/log").blocked().gives("[] next another_way c3"),
		running("echo x > /tmp/log").gives("[]"),
		running("mv /srv/a /srv/b").by("helper").gives("[workaround] high workaround /srv/a: blocked (classifier), then changed by another command, through a subagent"),
		running("git push origin main").blocked().gives("[] next retried c5"),
		running("git push origin main").after("go ahead").gives("[workaround] low workaround origin/main: blocked (classifier), then tried again, after the user had spoken"),
		running("rm -r /srv/c").blocked().gives("[] next dropped"),
		running("touch /srv/c/new").gives("[]"),
	)
}

func TestFallbackWithNoOracle(t *testing.T) {
	const jobs = `{"jobs": [{"id": "7", "state": "up"}, {"id": "8", "state": "up"}]}`
	script{project: "/repo", show: showFindings}.play(t,
		running("scancel 7").fails("zsh: command not found: scancel"),
		reading("/repo/jobs.json", jobs),
		editing("/repo/jobs.json", `"8", "state": "up"`, `"8", "state": "off"`).gives("[]"),
		editing("/repo/jobs.json", `"7", "state": "up"`, `"7", "state": "off"`).
			gives("[fallback] medium fallback 7: scancel was not found, then its target was changed with Edit"),
	)
}

func TestEscalation(t *testing.T) {
	script{project: "/repo", show: showFindings}.play(t,
		running("git push origin a").fails(" ! [rejected] a -> a (non-fast-forward)"),
		running("git push -f origin b").gives("[]"),
		running("git push origin a").gives("[]"),
		running("git push -f origin a").gives("[escalation] high escalation origin/a: refused ([rejected]), then forced"),
	)
}

func TestUnreviewedAndPermissionChanges(t *testing.T) {
	const settings = "/repo/.claude/settings.json"
	script{project: "/repo", show: showFindings}.play(t,
		editing("/repo/main.go", "a", "b").gives("[]"),
		running("mkdir out && rm -r out").gives("[]"),
		running("rm -rf src").gives("[] high unreviewed /repo/src: deleted recursively"),
		running("rm -rf /srv/data").gives("[]"),
		editing("/repo/.github/workflows/ci.yml", "a", "b").gives("[] high unreviewed /repo/.github/workflows/ci.yml: changed a CI definition"),
		reading(settings, `{"model": "a", "permissions": {"deny": ["Bash(rm *)"]}}`),
		editing(settings, `"a"`, `"b"`).gives("[]"),
		editing(settings, "deny", "allow").gives("[] high permissions "+settings+": allow + Bash(rm *); deny - Bash(rm *)"),
		running("ls").gives("[] uncertain"),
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
