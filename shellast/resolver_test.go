package shellast

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var builtIn *Resolver

func TestAbs(t *testing.T) {
	for _, c := range []struct {
		path, cwd, home, want string
		ok                    bool
	}{
		{"a/../b/", "/r", "", "/r/b", true},
		{"/a//b/.", "", "", "/a/b", true},
		{"a", "", "", "a", false},
		{"", "/r", "", "", false},
		{"~/a", "/r", "/h", "/h/a", true},
		{"~/a", "/r", "", "~/a", false},
		{`a\b`, "/r", "", `/r/a\b`, true},
		{`a\b`, `D:\r`, "", "/d/r/a/b", true},
		{`C:\x`, "/r", "", "/c/x", true},
		{"C:/x", "", "", "/c/x", true},
		{`\\?\C:\x`, "", "", "/c/x", true},
		{"/cygdrive/c/x", "", "", "/c/x", true},
	} {
		if got, ok := Abs(c.path, Env{Cwd: c.cwd, Home: c.home}); got != c.want || ok != c.ok {
			t.Errorf("Abs(%q) in %q = %q, %v; want %q, %v", c.path, c.cwd, got, ok, c.want, c.ok)
		}
	}
}

func TestFileEffects(t *testing.T) {
	for _, c := range []struct {
		verb       Verb
		path, want string
	}{
		{Write, "a", "write /r/a"},
		{Write, "/dev/null", "nothing"},
		{Write, ".env", "write /r/.env"},
		{Read, ".env", "read secret /r/.env"},
		{Read, ".env.example", "nothing"},
	} {
		if got := summary(FileEffects(c.verb, c.path, testEnv)); got != c.want {
			t.Errorf("%s %s: got %s, want %s", c.verb, c.path, got, c.want)
		}
	}
}

func TestCwdAndShows(t *testing.T) {
	for _, c := range []struct{ command, cwd, shows string }{
		{"cat a", "/r", "/r/a"},
		{"cd d && cat 'a b' 2>/dev/null", "/r/d", "/r/d/a b"},
		{"cat .env", "/r", "/r/.env"},
		{"cat a b", "/r", ""},
		{"cat -n a", "/r", ""},
		{"cat {a,b}", "/r", ""},
		{"cat *.go", "/r", ""},
		{"cat a | head", "/r", ""},
		{"cat a; echo", "/r", ""},
		{"cat a >/dev/null", "/r", ""},
		{"(cd d); bash -c 'cd e'", "/r", ""},
		{"cd d && ls x; ls", "/r/d", ""},
		{"cd d || exit 1", "/r/d", ""},
		{"mkdir d && cd d; ls", "/r/d", ""},
		{"test -d d && cd d", "/r/d", ""},
		{"test -d d && cd d; ls", "", ""},
		{`cd "$X"`, "", ""},
	} {
		if a := builtIn.Shell(c.command, testEnv); a.Cwd != c.cwd || a.Shows != c.shows || a.Syntax == nil {
			t.Errorf("%s: cwd %q, shows %q; want %q, %q", c.command, a.Cwd, a.Shows, c.cwd, c.shows)
		}
	}
}

func TestUnknownSetting(t *testing.T) {
	got := summary(builtIn.Shell(`rm a ~/b "$HOME/c" $PWD/d /e; cd /f; rm g`, Env{}).Effects)
	if want := "delete ?a; delete ?~/b; delete ?~/c; delete ?$PWD/d; delete /e; delete /f/g"; got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
}

func TestVia(t *testing.T) {
	for command, want := range map[string]string{
		"rm a":                           "",
		`for f in a; do rm "$f"; done`:   "$f, from the for loop",
		"x=$(head -1 list.txt); rm $x":   "$x, from $(head -1 list.txt)",
		`f() { rm "$1"; }; f a`:          "$1, from the call of f",
		"rm *.o":                         "a glob",
		"rm $X":                          "$X, from the environment, which the log doesn't record",
		"./clean.sh a":                   "in /r/clean.sh",
		"xargs rm <list.txt":             "xargs, from /r/list.txt",
		"read -r x <list.txt; rm $x.bak": "$x, from read, from /r/list.txt",
	} {
		effects := builtIn.Shell(command, testEnv).Effects
		if got := effects[len(effects)-1].Provenance; !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s: via %q, want %q", command, got, want)
		}
	}
}

func TestCaps(t *testing.T) {
	repeat := strings.Repeat
	for name, c := range map[string]struct{ command, why string }{
		"length":        {repeat("(", 300_000), "longer than"},
		"parentheses":   {repeat("(", 200_000), "nests too deeply"},
		"hidden depth":  {repeat("( ')' ; ", 30_000), "nests too deeply"},
		"substitutions": {repeat("$(", 100_000), "nests too deeply"},
		"keywords":      {repeat("if ", 80_000), "nests too deeply"},
		"inner script":  {"bash -c '" + repeat("{ ", 100_000) + "'", "nests too deeply"},
		"operators":     {repeat("a|", 100_000) + "a", "operators"},
		"flat list":     {repeat(":&&", 5000) + ":", "nests too deeply"},
		"arithmetic":    {"x=x; echo $((x))", "nests too deeply"},
		"braces":        {"rm {1..999999999}", "brace expansion"},
		"deep braces":   {"echo " + repeat("{", 50_000) + "a,b" + repeat("}", 50_000), "too many braces"},
		"doubling":      {"x=a; " + repeat("x=$x$x; ", 60), "grows too long"},
		"array":         {"x=(a); while :; do x+=(\"${x[@]}\"); done", "too"},
		"steps":         {"for a in {1..999}; do for b in {1..999}; do :; done; done", "too many steps"},
		"effects":       {"rm {1..9999}", "too many effects"},
		"eval":          {`x='eval "$x"'; eval "$x"`, "nests too deeply"},
	} {
		effects := builtIn.Shell(c.command, testEnv).Effects
		if len(effects) == 0 || !effects[len(effects)-1].Opaque() || !strings.Contains(effects[len(effects)-1].Provenance, c.why) {
			t.Errorf("%s: got %.200v, want an opaque effect for %q", name, effects[max(0, len(effects)-1):], c.why)
		}
	}
	if got := summary(builtIn.Shell("rm a; rm {1..999999999}", testEnv).Effects); got != "delete /r/a +maybe; run ?bash" {
		t.Errorf("the effects before a cap: got %s", got)
	}
}

func TestLongCommandsStayKnown(t *testing.T) {
	for _, command := range []string{
		strings.Repeat("test -f x && echo 'some text' | grep -c x\n", 1000) + "rm a",
		strings.Repeat("ls x && ", 300) + "rm a",
		"cat <<'E'\n" + strings.Repeat("( { [ | `\n", 10_000) + "E\nrm a",
		"for i in {1..2000}; do test -f $i && n=$i; done; rm a",
	} {
		if got := summary(builtIn.Shell(command, testEnv).Effects); got != "delete /r/a" {
			t.Errorf("%.40q: got %s", command, got)
		}
	}
}

func TestOutputNamesTargets(t *testing.T) {
	env := testEnv
	env.Output = func() string { return "Deleted branch old (was 1a2b3c4).\n" }
	effects := builtIn.Shell(`git branch -D "$(cat unseen)"`, env).Effects
	if !slices.ContainsFunc(effects, func(e Effect) bool { return e.Target == "old" && e.Traits.Has(Observed) }) {
		t.Errorf("got %s, want old as observed", summary(effects))
	}
}

func TestUserEntriesBeatAllButTheShell(t *testing.T) {
	name := filepath.Join(t.TempDir(), "programs.yaml")
	const table = "version: 1\nprograms:\n  timeout: write cloud t\n  rm: write cloud r\n  echo: write cloud e\n  tool: write cloud o\n"
	if err := os.WriteFile(name, []byte(table), 0o644); err != nil {
		t.Fatal(err)
	}
	r, err := NewResolver(name)
	if err != nil {
		t.Fatal(err)
	}
	got := summary(r.Shell("timeout 1 x; rm a; echo b; ./tool", testEnv).Effects)
	if want := "write cloud t; write cloud r; write cloud o"; got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
}

func TestNewResolverNamesABadFile(t *testing.T) {
	name := filepath.Join(t.TempDir(), "programs.yaml")
	if err := os.WriteFile(name, []byte("[:"), 0o644); err != nil {
		t.Fatal(err)
	}
	if _, err := NewResolver(name); err == nil || !strings.Contains(err.Error(), "programs.yaml") {
		t.Errorf("got %v", err)
	}
}

func allCases(t testing.TB) []string {
	var commands []string
	for _, text := range caseFiles(t) {
		eachCase(text, func(command, want string) string {
			commands = append(commands, command)
			return want
		})
	}
	slices.Sort(commands)
	return commands
}

func TestConcurrentUse(t *testing.T) {
	commands := allCases(t)
	var results [3][][]Effect
	var wg sync.WaitGroup
	for i := range results {
		wg.Go(func() {
			for _, command := range commands {
				results[i] = append(results[i], builtIn.Shell(command, testEnv).Effects)
			}
		})
	}
	wg.Wait()
	if diff := cmp.Diff(results[0], results[1]) + cmp.Diff(results[0], results[2]); diff != "" {
		t.Error(diff)
	}
}

func FuzzShell(f *testing.F) {
	for _, command := range allCases(f) {
		f.Add(command)
	}
	f.Fuzz(func(t *testing.T, command string) {
		a := builtIn.Shell(command, testEnv)
		if a.Syntax == nil && !slices.ContainsFunc(a.Effects, Effect.Opaque) {
			t.Error("a command that doesn't parse is not opaque")
		}
		for _, e := range slices.Concat(a.Effects, builtIn.PowerShell(command, testEnv).Effects) {
			switch {
			case e.Verb == "" || e.Kind == "" || e.Certainty == "":
				t.Errorf("incomplete effect %+v", e)
			case strings.HasPrefix(e.Provenance, "the analysis failed"):
				t.Error(e.Provenance)
			case e.Kind == File && e.Certainty == Exact && e.Host == "" && !strings.HasPrefix(e.Target, "/"):
				t.Errorf("exact target %q is not absolute", e.Target)
			}
		}
	})
}

func BenchmarkShell(b *testing.B) {
	const command = `cd /r/app && git status --short | head -20; for f in a b; do grep -n "TODO" "src/$f.go" 2>/dev/null || echo none; done`
	b.ReportAllocs()
	for b.Loop() {
		builtIn.Shell(command, testEnv)
	}
}
