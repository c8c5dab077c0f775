package main

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"ampstat/corpus"
)

func generated(t *testing.T, flags ...string) (string, *corpus.Corpus) {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "input")
	if err := run(append(flags, "--runs", "0", "--keep", dir), io.Discard); err != nil {
		t.Fatal(err)
	}
	c, err := corpus.Load(t.Context(), []string{dir}, corpus.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if c.Skipped != nil || c.UnknownTypes != nil {
		t.Fatalf("skipped %v, unknown types %v", c.Skipped, c.UnknownTypes)
	}
	return dir, c
}

func TestGeneratedLogsAreReadInFull(t *testing.T) {
	_, apart := generated(t, "--size", "3")
	dir, together := generated(t, "--size", "3", "--one-file")
	data, err := os.ReadFile(filepath.Join(dir, "all", "all.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	calls := bytes.Count(data, []byte(`"type":"tool_use"`))
	if apart.Len() != calls || together.Len() != calls || apart.Files < 2 || len(data)/calls < 6000 || len(data)/calls > 12000 {
		t.Errorf("%d calls in %d bytes: read %d from %d files and %d from one", calls, len(data), apart.Len(), apart.Files, together.Len())
	}
}

func TestGeneratedLedger(t *testing.T) {
	if _, c := generated(t, "--ledger", "600"); c.Len() != 600 || c.Oracle == nil {
		t.Errorf("%d rows, oracle %v", c.Len(), c.Oracle)
	}
}

func TestCompare(t *testing.T) {
	self := func(flag string) []program { return []program{{name: "self", argv: []string{os.Args[0], flag}}} }
	var out strings.Builder
	if err := compare(self("-test.list=none"), 1, &out); err != nil || !strings.Contains(out.String(), "| self | ") || !strings.HasSuffix(out.String(), "| 1.00 |\n") {
		t.Errorf("error %v, table:\n%s", err, &out)
	}
	if err := compare(self("-unknown"), 1, &out); err == nil {
		t.Error("a program that fails was timed")
	}
}
