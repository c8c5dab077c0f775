// Package modeltest runs tables of example commands through the resolver, and through the real programs.
//
// A table is a txtar archive. Its files are those of the working folder, all known to the resolver.
// Its comment holds the examples, each of which starts with "$ " and may go on for several lines.
package modeltest

import (
	"context"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"ampstat/shellast"
)

const cwd = "/w"

// world maps absolute paths to content.
type world map[string]string

func (w world) File(path string) (string, bool) {
	text, ok := w[path]
	return text, ok
}

func (world) List(shellast.Kind, []shellast.Effect) (shellast.Listing, bool) {
	return shellast.Listing{}, false
}

func (w world) resolve(command string) []shellast.Effect {
	return (*shellast.Resolver)(nil).Shell(command, shellast.Env{Cwd: cwd, Home: "/home/u", World: w}).Effects
}

func load(t *testing.T, table string) (examples []string, w world) {
	t.Helper()
	archive, err := txtar.ParseFile(table)
	if err != nil {
		t.Fatal(err)
	}
	w = world{}
	for _, f := range archive.Files {
		w[cwd+"/"+f.Name] = string(f.Data)
	}
	examples = strings.Split("\n"+string(archive.Comment), "\n$ ")[1:]
	if len(examples) == 0 {
		t.Fatalf("%s has no examples", table)
	}
	return examples, w
}

// Effects checks examples that end in a line "=> effect; effect", in the notation of describe.
// Reads of ordinary files are left out, unless the line names one.
func Effects(t *testing.T, table string) {
	t.Helper()
	examples, w := load(t, table)
	for _, example := range examples {
		command, rest, _ := strings.Cut(example, "\n=> ")
		want, _, _ := strings.Cut(rest, "\n")
		var got []string
		for _, e := range w.resolve(command) {
			if e.Changes() || e.Kind == shellast.Secret || e.Kind == shellast.File && strings.Contains(want, "read ") {
				got = append(got, describe(e))
			}
		}
		if got == nil {
			got = []string{"nothing"}
		}
		if all := strings.Join(got, "; "); all != want {
			t.Errorf("$ %s\n got: %s\nwant: %s", command, all, want)
		}
	}
}

// describe spells an effect as `verb [kind] target [+trait] [="content"]`. A pattern starts with ~, and an unknown target is ?.
// A sketch follows ≈, with ? for its blanks.
func describe(e shellast.Effect) string {
	if e.Opaque() {
		return "opaque"
	}
	parts := []string{string(e.Verb)}
	if e.Kind == shellast.Secret {
		parts = nil
	}
	if e.Kind != shellast.File {
		parts = append(parts, string(e.Kind))
	}
	switch target := strings.TrimPrefix(e.Target, cwd+"/"); e.Certainty {
	case shellast.Exact:
		parts = append(parts, target)
	case shellast.Pattern:
		parts = append(parts, "~"+target)
	default:
		parts = append(parts, "?")
	}
	for _, trait := range e.Traits.Names() {
		parts = append(parts, "+"+trait)
	}
	if e.Content != nil {
		parts = append(parts, "="+strconv.Quote(*e.Content))
	} else if e.Sketch != "" {
		parts = append(parts, "≈"+strconv.Quote(strings.ReplaceAll(e.Sketch, shellast.Blank, "?")))
	}
	return strings.Join(parts, " ")
}

// Confirm requires the resolver to predict exactly what each example prints and leaves in the folder,
// and holds that against a run in bash. It skips the runs if one of the tools is missing, unless AMPSTAT_REQUIRE_TOOLS is 1.
func Confirm(t *testing.T, table string, tools ...string) {
	t.Helper()
	examples, w := load(t, table)
	missing := missingTool(tools)
	if missing != "" && required() {
		t.Fatalf("%s is missing", missing)
	}
	for i, example := range examples {
		t.Run(strconv.Itoa(i+1), func(t *testing.T) {
			t.Parallel()
			command := "export LC_ALL=C\n{ " + example + "\n} >stdout"
			got := w.predict(t, command)
			if missing != "" {
				t.Skipf("%s is missing", missing)
			}
			want := w.run(t, command)
			for path := range got {
				if _, ok := want[path]; !ok {
					t.Errorf("$ %s\n%s should not be there", example, path)
				}
			}
			for path, text := range want {
				if predicted, ok := got[path]; !ok || predicted != text {
					t.Errorf("$ %s\n%s\n got: %q\nwant: %q", example, path, predicted, text)
				}
			}
		})
	}
}

func required() bool { return os.Getenv("AMPSTAT_REQUIRE_TOOLS") == "1" }

// missingTool names a tool that can't be run. The examples assume GNU's text programs.
func missingTool(tools []string) string {
	for _, tool := range append(tools, "bash") {
		if _, err := exec.LookPath(tool); err != nil {
			return tool
		}
	}
	if exec.Command("sed", "--version").Run() != nil {
		return "GNU sed"
	}
	return ""
}

func (w world) predict(t *testing.T, command string) world {
	after := world{}
	for path, text := range w {
		after[path] = text
	}
	for _, e := range w.resolve(command) {
		switch {
		case !e.Changes():
		case e.Opaque():
			t.Fatalf("$ %s\nis opaque: %s", command, e.Via)
		case e.Certainty == shellast.Pattern: // a temporary name, which the run must not leave behind
		case e.Verb == shellast.Delete:
			delete(after, e.Target)
		case e.Content == nil:
			after[e.Target] = "(unknown)"
		default:
			after[e.Target] = *e.Content
		}
	}
	return after
}

func (w world) run(t *testing.T, command string) world {
	dir := t.TempDir()
	for path, text := range w {
		if err := os.WriteFile(dir+strings.TrimPrefix(path, cwd), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, "bash", "-c", command)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "HOME="+dir, "TMPDIR="+dir)
	if stderr, _ := cmd.CombinedOutput(); len(stderr) > 0 { // some examples fail on purpose
		t.Logf("%s", stderr)
		if strings.Contains(string(stderr), ": command not found") && !required() {
			t.SkipNow()
		}
	}
	after := world{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, d fs.DirEntry, err error) error {
		if err != nil || d.IsDir() {
			return err
		}
		text, err := os.ReadFile(filepath.Join(dir, name))
		after[cwd+"/"+name] = string(text)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return after
}

// Fuzz feeds programs to a command that reads one from the file "program" and data from "input".
func Fuzz(f *testing.F, command string, seeds ...string) {
	for _, seed := range seeds {
		f.Add(seed, "{\"a\": [1, \"b c\"]}\n")
	}
	f.Fuzz(func(t *testing.T, program, input string) {
		w := world{cwd + "/program": program, cwd + "/input": input}
		for _, e := range w.resolve(command + " >stdout") {
			if e.Opaque() && strings.Contains(e.Via, "runtime error") {
				t.Fatal(e.Via)
			}
		}
	})
}
