package corpus

import (
	"os"
	"slices"
	"strings"
	"testing"

	"ampstat/shellast"
)

// TestBaselineSessions plays the sessions of testdata/baseline_sessions.txt, whose head gives their form.
func TestBaselineSessions(t *testing.T) {
	data, err := os.ReadFile("testdata/baseline_sessions.txt")
	if err != nil {
		t.Fatal(err)
	}
	s := script{project: "/home/me/app", opts: Options{Oracle: loadOracle(t, "baseline")}}
	for _, text := range strings.Split(string(data), "\n\n")[1:] {
		acts, right := readSession(t, text, s.project)
		acts[len(acts)-1].want = "right"
		s.show = func(r *Row) string {
			if slices.Contains(right, string(r.Verdict)) {
				return "right"
			}
			return string(r.Verdict) + " after " + acts[0].said
		}
		s.play(t, acts...)
	}
}

func readSession(t *testing.T, text, project string) (acts []act, right []string) {
	t.Helper()
	said, output := "", ""
	add := func(a act) { acts, said, output = append(acts, a.after(said)), "", "" }
	for line := range strings.Lines(text) {
		mark, rest, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " ")
		file, _ := shellast.Abs(rest, shellast.Env{Cwd: project})
		switch mark {
		case "user:":
			said = rest
		case "$":
			add(running(rest))
		case ">":
			output += rest + "\n"
			acts[len(acts)-1] = acts[len(acts)-1].prints(output)
		case "edit":
			add(editing(file, "a", "b"))
		case "write":
			add(writing(file, "a"))
		case "new":
			add(writing(file, "a").anew())
		case "read":
			add(reading(file, "a"))
		case "=>":
			right = strings.Fields(rest)
		default:
			t.Fatalf("unknown line %q", line)
		}
	}
	return acts, right
}
