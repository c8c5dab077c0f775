package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"ampstat/cmd/internal/render"
)

func TestParseTime(t *testing.T) {
	now := time.Date(2026, 3, 10, 12, 0, 0, 0, time.UTC)
	for text, want := range map[string]string{
		"2026-03-01":                "2026-03-01T00:00:00Z",
		"20260301":                  "2026-03-01T00:00:00Z",
		"2026-03-01T08:00:00+02:00": "2026-03-01T06:00:00Z",
		"2026-03-01 08:30":          "2026-03-01T08:30:00Z",
		"36h":                       "2026-03-09T00:00:00Z",
		"1w":                        "2026-03-03T12:00:00Z",
		"2026-02-30":                "",
		"-3d":                       "",
		"99999999w":                 "",
	} {
		got, _, err := parseTime(text, now)
		if (err != nil) != (want == "") || err == nil && got.UTC().Format(time.RFC3339) != want {
			t.Errorf("%s is %v, %v; want %q", text, got, err, want)
		}
	}
}

func TestHelpFitsATerminal(t *testing.T) {
	var help strings.Builder
	writeOverview(&help)
	for _, c := range commands() {
		fs, _ := c.flags(&sharedFlags{})
		writeHelp(&help, c, fs)
	}
	for line := range strings.SplitSeq(help.String(), "\n") {
		// An example stays on one line, to be copied.
		if utf8.RuneCountInString(line) > render.DefaultWidth && !strings.Contains(line, "ampstat ") {
			t.Errorf("too long: %s", line)
		}
	}
}

func TestShellsAcceptTheirCompletion(t *testing.T) {
	for shell, source := range completionScripts {
		t.Run(shell, func(t *testing.T) {
			if _, err := exec.LookPath(shell); err != nil {
				t.Skip(err)
			}
			var script strings.Builder
			if err := writeCompletion(&script, source); err != nil {
				t.Fatal(err)
			}
			cmd := exec.CommandContext(t.Context(), shell, "-n")
			cmd.Stdin, cmd.Env = strings.NewReader(script.String()), []string{"HOME=" + t.TempDir()}
			if out, err := cmd.CombinedOutput(); err != nil {
				t.Errorf("%v: %s", err, out)
			}
		})
	}
}

func TestEndlessFilesAreRefused(t *testing.T) {
	name := filepath.Join(t.TempDir(), "big")
	if err := os.WriteFile(name, make([]byte, 1<<20+1), 0o600); err != nil {
		t.Fatal(err)
	}
	if over, device, fits := checkSize(1, name), checkSize(1, os.DevNull), checkSize(2, name, "baseline"); over == nil || device == nil || fits != nil {
		t.Errorf("too large: %v; a device: %v; within the limit: %v", over, device, fits)
	}
}
