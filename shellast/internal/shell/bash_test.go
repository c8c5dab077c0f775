package shell

import (
	"context"
	"flag"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/files"
	"ampstat/shellast/internal/proc"
	"ampstat/shellast/internal/text"
)

var (
	scripts   = flag.Int("scripts", 100, "how many generated scripts to compare with bash")
	firstSeed = flag.Int("seed", 0, "the seed of the first")
)

const logged effect.Kind = "logged"

const argSep, callSep = "\x1f", "\x1e"

var stubs = map[string]string{
	"log":  `IFS=` + argSep + `; printf '%s` + callSep + `' "$*" >>"$CALLS"`,
	"coin": `read -r n <"$COIN"; n=$(((n * 75 + 74) % 65537)); echo $n >"$COIN"; exit $((n / 8 % 2))`,
	"say":  `echo said so`,
}

type stubModels struct{}

func (stubModels) Model(name string) (proc.Model, bool) {
	switch name {
	case "log":
		return func(c *proc.Invocation) proc.Result {
			var words []proc.Word
			for _, arg := range c.Args {
				words = append(words, proc.Lit(argSep), arg)
			}
			c.Emit(proc.Join(words[1:]...).Effect(effect.Read, logged, 0))
			return silent(proc.Success)
		}, false
	case "coin":
		return func(*proc.Invocation) proc.Result { return silent(proc.Undecided) }, false
	case "say":
		return func(*proc.Invocation) proc.Result { return proc.Result{Status: proc.Success} }, false
	}
	if m := files.Model(name); m != nil {
		return m, false
	}
	return text.Model(name), false
}

// A sandbox runs scripts with real bash in a temporary folder.
type sandbox struct{ bash, root string }

func newSandbox(t *testing.T) sandbox {
	t.Helper()
	bash, err := exec.LookPath("bash")
	if err == nil {
		err = exec.Command(bash, "-c", "((BASH_VERSINFO >= 5))").Run()
	}
	if err != nil {
		if os.Getenv("AMPSTAT_REQUIRE_TOOLS") == "1" {
			t.Fatal("bash 5 is required: ", err)
		}
		t.Skip("bash 5 is not installed")
	}
	s := sandbox{bash, t.TempDir()}
	for name, body := range stubs {
		if err := os.WriteFile(filepath.Join(s.root, name), []byte("#!/bin/sh\n"+body+"\n"), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	return s
}

// run returns the calls of log that a script makes, and whether it succeeds.
func (s sandbox) run(t *testing.T, script string) (calls []string, ok bool) {
	t.Helper()
	dir := t.TempDir()
	log, coin := filepath.Join(dir, "calls"), filepath.Join(dir, "coin")
	for file, content := range map[string]string{log: "", coin: strings.Repeat("7", 1+len(script)%4) + "\n"} {
		if err := os.WriteFile(file, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, s.bash, "--norc", "-c", script)
	cmd.Dir = dir
	cmd.Env = []string{"PATH=" + s.root + ":" + filepath.Dir(s.bash) + ":/usr/bin:/bin", "HOME=" + dir, "LC_ALL=C", "CALLS=" + log, "COIN=" + coin, "OUTSIDE=out side"}
	ok = cmd.Run() == nil
	text, err := os.ReadFile(log)
	if err != nil || ctx.Err() != nil {
		t.Fatal(err, ctx.Err())
	}
	return argv.Records(string(text), callSep), ok
}

// compare holds the prediction for a script against what bash does.
func (s sandbox) compare(t *testing.T, script string, decidable bool) {
	t.Helper()
	calls, succeeded := s.run(t, script)
	var exact, inexactTags []string
	fail := func(what, call string) {
		t.Helper()
		t.Fatalf("%s: %q\nscript:\n%s\nbash: %q\npredicted: %q", what, call, script, calls, exact)
	}
	effects := Run(script, Config{Cwd: "/work", Models: stubModels{}}).Effects
	if i := slices.IndexFunc(effects, effect.Effect.Opaque); i >= 0 {
		if decidable {
			fail("opaque", effects[i].Provenance)
		}
		return
	}
	for _, e := range effects {
		tag, _, _ := strings.Cut(e.Target, argSep)
		switch {
		case e.Kind != logged:
		case e.Certainty == effect.Exact:
			exact = append(exact, e.Target)
			if !slices.Contains(calls, e.Target) && (decidable || succeeded && !e.Traits.Has(effect.Maybe)) {
				fail("predicted, but bash did not call", e.Target)
			}
		case decidable:
			fail("left unknown", e.Target+" from "+e.Provenance)
		default:
			inexactTags = append(inexactTags, tag)
		}
	}
	for _, call := range calls {
		if tag, _, _ := strings.Cut(call, argSep); !slices.Contains(exact, call) && !slices.Contains(inexactTags, tag) {
			fail("bash called, but not predicted", call)
		}
	}
}

func TestGeneratedScriptsAgainstBash(t *testing.T) {
	s := newSandbox(t)
	for seed := *firstSeed; seed < *firstSeed+*scripts; seed++ {
		t.Run(number(seed).Text, func(t *testing.T) {
			g := generator{Rand: rand.New(rand.NewPCG(uint64(seed), 1)), undecidable: seed%2 == 1}
			s.compare(t, g.script(), !g.undecidable)
		})
	}
}

func TestWrittenScriptsAgainstBash(t *testing.T) {
	s := newSandbox(t)
	text, err := os.ReadFile("testdata/decidable.sh")
	if err != nil {
		t.Fatal(err)
	}
	for i, script := range argv.Records(string(text), "\n\n") {
		t.Run(number(i).Text, func(t *testing.T) { s.compare(t, script, true) })
	}
}
