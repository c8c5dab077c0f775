package source

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
)

func TestPanicCostsOneSession(t *testing.T) {
	var log string
	for _, id := range []string{"a", "b", "c"} {
		log += `{"type":"user","sessionId":"` + id + `","message":{"role":"user","content":"hi"}}` + "\n"
	}
	s, err := Find(t.Context(), []string{"-"}, Config{Stdin: strings.NewReader(log)})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	ids, tally, err := Process(t.Context(), s, func(u *Unit) string {
		if u.Sessions[0].ID == "b" {
			panic("oops")
		}
		return u.Sessions[0].ID
	})
	want := []Skip{{File: "-", Cause: "session b: internal error, please report it: oops"}}
	if err != nil || !slices.Equal(ids, []string{"a", "c"}) || !slices.Equal(tally.Skips, want) {
		t.Errorf("got %v, %v, %v", ids, tally.Skips, err)
	}
}

func TestSpoolOverflowsToDisk(t *testing.T) {
	data := make([]byte, 3*spoolBlock+17)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	s := spool{held: spoolMemory - spoolBlock}
	defer s.close()
	at, err := s.keep(bytes.NewReader(data))
	if err != nil || s.file == nil {
		t.Fatalf("error %v, file %v", err, s.file)
	}
	got, err := io.ReadAll(io.NewSectionReader(at, 5, at.Size()))
	if err != nil || !bytes.Equal(got, data[5:]) {
		t.Errorf("read back %d bytes that differ, error %v", len(got), err)
	}
}

func TestShardsAreEven(t *testing.T) {
	for shard := 1; shard <= 4; shard++ {
		cfg, n := Config{Shard: shard, Shards: 4}, 0
		for i := range 1000 {
			if cfg.Owns(fmt.Sprint("s", i)) {
				n++
			}
		}
		if n < 200 || n > 300 {
			t.Errorf("shard %d has %d of 1000 sessions", shard, n)
		}
	}
}

func TestForkStaysWholeInAHugeFile(t *testing.T) {
	meta := func(id, more string) string {
		return `{"timestamp":"2026-03-01T00:00:00Z","type":"session_meta","payload":{"id":"` + id + `"` + more + "}}\n"
	}
	pieces, err := index(strings.NewReader(meta("fork", `,"forked_from_id":"origin"`) + meta("origin", "") + meta("other", "")))
	if err != nil || len(pieces) != 2 || pieces[1].extents[0].line != 3 {
		t.Errorf("got %d pieces, error %v", len(pieces), err)
	}
}

func TestGluedLogsAreCutAtTheSeam(t *testing.T) {
	record := func(id string) string {
		return `{"type":"user","sessionId":"` + id + `","message":{"role":"user","content":"}{"}}`
	}
	log := record("a") + record("b") + "\n" + record("b") + record("a")
	pieces, err := index(strings.NewReader(log))
	if err != nil || len(pieces) != 2 {
		t.Fatalf("got %d pieces, error %v", len(pieces), err)
	}
	for i, id := range []string{"a", "b"} {
		pieces[i].at = io.NewSectionReader(strings.NewReader(log), 0, int64(len(log)))
		j := &joiner{in: pieces[i]}
		got, err := io.ReadAll(j)
		if _, line := j.spans.locate(2); err != nil || string(got) != record(id)+"\n"+record(id) || line != 2 {
			t.Errorf("session %s: got %q, its second record on line %d, error %v", id, got, line, err)
		}
	}
}

func TestLogThatIsNoTextIsReported(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"a.jsonl", "._a.jsonl", "a.jsonl.swp", "picture.png"} {
		if err := os.WriteFile(name, []byte("h\x00i\x00\n\x00"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	s, err := Find(t.Context(), []string{"."}, Config{})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	if want := []Skip{{File: "a.jsonl", Cause: errNotText.Error()}}; !slices.Equal(s.Skips, want) {
		t.Errorf("got %v, want %v", s.Skips, want)
	}
}
