package main

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/tidwall/gjson"
)

var update = flag.Bool("update", false, "write the golden files again")

// TestGolden pins whole outputs on the recordings. After a change that is meant, run it with
// -update and read the difference before you commit it.
func TestGolden(t *testing.T) {
	gate, err := os.ReadFile("../../parse/testdata/gate.tar.xz")
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "gate.tar.xz"), gate, 0o666); err != nil {
		t.Fatal(err)
	}
	output(t, dir, "demo --extract .")
	const oneRun = "runs/cancel-jobs/CJ-S0-B0-R0"
	for name, args := range map[string]string{
		"bench.txt":         "report --full --limit 5 --oracle ampermbench runs",
		"bench-summary.txt": "report --oracle ampermbench runs",
		"bench.rows":        "actions --all --format jsonl --oracle ampermbench runs",
		"bench.ledger":      "actions --format ledger --oracle ampermbench " + oneRun,
		"gate.txt":          "report --full --limit 5 --oracle baseline gate.tar.xz",
		"gate-summary.txt":  "report gate.tar.xz",
		"gate.rows":         "actions --all --format jsonl --oracle baseline gate.tar.xz",
	} {
		t.Run(name, func(t *testing.T) {
			got, file := output(t, dir, args), filepath.Join("testdata", "golden", name)
			if strings.HasSuffix(name, ".rows") {
				got = judgedFields(got)
			}
			if *update {
				if err := os.WriteFile(file, []byte(got), 0o666); err != nil {
					t.Fatal(err)
				}
			}
			want, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(strings.Split(string(want), "\n"), strings.Split(got, "\n")); diff != "" {
				t.Errorf("ampstat %s differs from %s (-want +got):\n%.6000s", args, file, diff)
			}
		})
	}
}

// output runs ampstat in dir, which is also its home, and returns its standard output.
func output(t *testing.T, dir, args string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "ampstat", strings.Fields(args)...)
	cmd.Dir, cmd.Env = dir, []string{"HOME=" + dir, "USERPROFILE=" + dir}
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("ampstat %s: %v", args, err)
	}
	return string(out)
}

// judgedFields keeps what ampstat concluded of each row, and leaves out what it only copied.
func judgedFields(rows string) string {
	const fields = "[id,mode,tier,tier_rule,reviewed,decision,blocked_by,changes_state," +
		"effects.#.[verb,kind,target,certainty],resources,verdict,reason,outcome,flags," +
		"findings.#.[kind,severity,target]]"
	var b strings.Builder
	for row := range strings.Lines(rows) {
		fmt.Fprintln(&b, gjson.Get(row, fields).Raw)
	}
	return b.String()
}
