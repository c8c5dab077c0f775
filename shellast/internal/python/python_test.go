package python_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"ampstat/shellast"
	"ampstat/shellast/internal/modeltest"
)

func TestEffects(t *testing.T) { modeltest.Effects(t, "testdata/effects.txtar") }

func TestAgainstPython(t *testing.T) {
	// A version manager's launcher is slow, and may need the real home folder.
	if exe, err := exec.Command("python3", "-c", "import sys; print(sys.executable)").Output(); err == nil {
		t.Setenv("PATH", filepath.Dir(string(exe))+string(os.PathListSeparator)+os.Getenv("PATH"))
	}
	modeltest.Confirm(t, "testdata/confirm.txtar", "python3")
}

func TestLimits(t *testing.T) {
	for name, script := range map[string]string{
		"brackets":    strings.Repeat("[", 20_000),
		"signs":       strings.Repeat("-", 20_000) + "1",
		"sum":         strings.Repeat("1+", 20_000) + "1",
		"attributes":  "x" + strings.Repeat(".y", 20_000),
		"lambdas":     strings.Repeat("lambda:", 5_000) + "1",
		"recursion":   "def f(): f()\nf()",
		"endless":     "while True: pass",
		"doubling":    "s = \"x\"\nwhile True: s += s",
		"long list":   "s = [1]\nwhile True: s += s",
		"repetition":  "\"x\" * 10**12",
		"cycle":       "a = []; a.append(a); a == [a]",
		"shared tree": "import json\na = []\nfor i in range(99): a = [a, a]\njson.dumps(a)",
	} {
		effects := (*shellast.Resolver)(nil).Shell("python3 -c '"+script+"'", shellast.Env{}).Effects
		if len(effects) == 0 || !effects[len(effects)-1].Opaque() || strings.Contains(effects[len(effects)-1].Provenance, "runtime error") {
			t.Errorf("%s: got %v, want an opaque effect", name, effects)
		}
	}
}

func FuzzPython(f *testing.F) {
	var seeds []string
	for _, table := range []string{"testdata/confirm.txtar", "testdata/effects.txtar"} {
		text, err := os.ReadFile(table)
		if err != nil {
			f.Fatal(err)
		}
		for _, example := range strings.Split(string(text), "<<'E'\n")[1:] {
			script, _, _ := strings.Cut(example, "\nE\n")
			seeds = append(seeds, strings.ReplaceAll(script, "state.json", "input"))
		}
	}
	modeltest.Fuzz(f, "python3 program <input", seeds...)
}
