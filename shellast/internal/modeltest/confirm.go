package modeltest

import (
	"context"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"ampstat/shellast"
)

// Confirm requires the resolver to predict exactly what each example prints and leaves in the
// folder, and holds that against a run in bash. It skips the runs if one of the tools is missing,
// unless AMPSTAT_REQUIRE_TOOLS is 1.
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
	after := maps.Clone(w)
	for _, e := range w.resolve(command) {
		switch {
		case !e.Changes():
		case e.Opaque():
			t.Fatalf("$ %s\nis opaque: %s", command, e.Provenance)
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
