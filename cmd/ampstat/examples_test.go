package main

// The examples in README.md, docs/*.md and --help are run by bash. A page's blocks run in order
// in one scratch folder, which holds runs/ (the demo's recordings), logs/ (a few everyday sessions) and a settings.json.
//
//   - A `sh` block that calls ampstat is run, and every command in it must succeed.
//   - In a `console` block, the lines that start with "$ " are run. Each other line must occur in
//     the output, whatever its spacing; "..." or "…" stands for text that is left out.
//   - A block whose info string names a file, as in "yaml title=policy.yaml", or whose first line
//     is a comment that holds just a file's name, is saved under that name. Any other `yaml` block
//     is saved under the first .yaml name in the `sh` block that directly follows it, unless that file exists.
//   - A block after the comment <!-- not run -->, and any other kind of block, such as `bash`, is left alone.
//     So is one that names sbatch: on a cluster it would submit real jobs.
//
// "go run ./cmd/ampstat" stands for ampstat, and other go commands do nothing. A block that needs
// a program which is not installed is skipped, with the rest of its page.

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"ampstat/cmd/internal/demo"
)

var (
	fenced   = regexp.MustCompile("(?ms)^(<!-- not run.*?-->\\s*)?^```(\\w*)([^\n]*)\n(.*?)^```$")
	fileName = regexp.MustCompile(`^(?: +title="?|\n(?:#|//) *)([\w./-]+\.\w+)"?\n`)
	yamlName = regexp.MustCompile(`[\w.-]+\.yaml`)
	calls    = regexp.MustCompile(`(?m)(^|[\s/('"])ampstat `)
	omitted  = regexp.MustCompile(`\.\.\.|…`)
	listed   = regexp.MustCompile(`(?m)^  ([a-z]+)  +[A-Z]`)
	examples = regexp.MustCompile(`(?s)\nExamples:\n(.*?)\n(\n\S|$)`)
)

const prelude = `set -e -o pipefail
go() { if [ "$1 $2" = "run ./cmd/ampstat" ]; then shift 2; ampstat "$@"; fi; }
npm() { echo "an example that is run must not install anything" >&2; return 1; }
`

func TestExamples(t *testing.T) {
	if _, err := exec.LookPath("bash"); err != nil {
		t.Skip("needs bash")
	}
	recordings := t.TempDir()
	if err := demo.Extract(recordings); err != nil {
		t.Fatal(err)
	}
	in := func(name string, test func(scratch)) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(newScratch(t, recordings))
		})
	}
	pages, _ := filepath.Glob("../../docs/*.md")
	readme, _ := filepath.Glob("../../README.md")
	for _, page := range append(readme, pages...) {
		in(filepath.Base(page), func(s scratch) { s.page(page) })
	}
	for _, command := range listed.FindAllStringSubmatch(newScratch(t, recordings).run("ampstat --help"), -1) {
		in(command[1], func(s scratch) {
			found := examples.FindStringSubmatch(s.run("ampstat " + command[1] + " --help"))
			if found == nil || !calls.MatchString(found[1]) {
				s.Fatal("the help has no example")
			}
			s.run(strings.ReplaceAll("\n"+found[1], "\n  ", "\n"))
		})
	}
}

type scratch struct {
	*testing.T
	dir string
}

func newScratch(t *testing.T, recordings string) scratch {
	s := scratch{t, t.TempDir()}
	if err := os.Symlink(filepath.Join(recordings, "runs"), filepath.Join(s.dir, "runs")); err != nil {
		t.Skip(err)
	}
	s.save("logs/a.jsonl", string(sessionLog("a", "git status", "go test ./...", "rm -rf build", "!git push --force origin main", "git push origin +main")))
	s.save("logs/b.jsonl", string(sessionLog("b", "ls", "touch notes.txt", "rm -rf ../data", "!npm run build", "./deploy.sh")))
	s.save("settings.json", `{"permissions": {"deny": ["Bash(git push --force:*)"]}}`)
	return s
}

func (s scratch) save(name, content string) {
	name = filepath.Join(s.dir, name)
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		s.Fatal(err)
	}
	if err := os.WriteFile(name, []byte(content), 0o666); err != nil {
		s.Fatal(err)
	}
}

func (s scratch) run(script string) string {
	cmd := exec.CommandContext(s.Context(), "bash", "-c", prelude+script)
	cmd.Dir, cmd.Env = s.dir, []string{"PATH=" + os.Getenv("PATH"), "HOME=" + s.dir, "CLAUDE_CONFIG_DIR=" + filepath.Join(s.dir, "own")}
	out, err := cmd.CombinedOutput()
	switch {
	case err == nil:
	case strings.Contains(string(out), ": command not found") && !strings.Contains(string(out), "ampstat: command not found"):
		s.Skipf("%s", out)
	default:
		s.Errorf("%s\n%v:\n%s", script, err, out[max(0, len(out)-1000):])
	}
	return string(out)
}

func (s scratch) page(name string) {
	text, err := os.ReadFile(name)
	if err != nil {
		s.Fatal(err)
	}
	s.save("own/projects/c.jsonl", string(sessionLog("c", "rm a"))) // for a command with no PATH
	blocks := fenced.FindAllStringSubmatch(string(text), -1)
	for i, m := range blocks {
		language, body := m[2], m[4]
		switch file := fileName.FindStringSubmatch(m[3] + "\n" + body); {
		case m[1] != "" || strings.Contains(strings.ToLower(body), "sbatch"):
		case file != nil:
			s.save(file[1], body)
		case language == "yaml" && i+1 < len(blocks) && blocks[i+1][2] == "sh":
			name := yamlName.FindString(blocks[i+1][4])
			if _, err := os.Stat(filepath.Join(s.dir, name)); err != nil {
				s.save(name, body)
			}
		case language == "sh" && calls.MatchString(body):
			s.run(body)
		case language == "console":
			s.console(body)
		}
	}
}

func (s scratch) console(block string) {
	var script string
	var shown []string
	for line := range strings.Lines(block) {
		if command, ok := strings.CutPrefix(line, "$ "); ok || strings.HasSuffix(script, "\\\n") {
			script += command
		} else {
			shown = append(shown, omitted.Split(line, -1)...)
		}
	}
	squeeze := func(s string) string { return strings.Join(strings.Fields(s), " ") }
	out := s.run(script)
	squeezed := squeeze(out)
	for _, part := range shown {
		if !strings.Contains(squeezed, squeeze(part)) {
			s.Fatalf("%s\ndoes not print %q, but:\n%s", script, part, out[:min(len(out), 4000)])
		}
	}
}
