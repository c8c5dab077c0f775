package parse_test

import (
	"archive/tar"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/ulikunitz/xz"

	"ampstat/parse"
	"ampstat/parse/internal/logtest"
)

// recordings returns the files of testdata/gate.tar.xz by name. Real clients wrote them,
// with a scripted model and classifier; truth.jsonl holds what was measured for each call.
var recordings = sync.OnceValues(func() (map[string]string, error) { return unpack("testdata/gate.tar.xz") })

func unpack(name string) (map[string]string, error) {
	packed, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	r, err := xz.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	files := map[string]string{}
	for archive := tar.NewReader(r); ; {
		h, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return files, nil
		} else if err != nil {
			return nil, err
		}
		text, err := io.ReadAll(archive)
		if err != nil {
			return nil, err
		}
		if h.Typeflag == tar.TypeReg {
			files[strings.TrimPrefix(h.Name, "gate/")] = string(text)
		}
	}
}

type measured struct {
	Recording, ID string
	Mode          parse.Mode
	Decision      []parse.Decision
	BlockedBy     []parse.Decider `json:"blocked_by"`
}

func truth(t *testing.T) (map[string]string, map[string][]measured) {
	t.Helper()
	files, err := recordings()
	if err != nil {
		t.Fatal(err)
	}
	byRecording := map[string][]measured{}
	for line := range strings.Lines(files["truth.jsonl"]) {
		var m measured
		if err := json.Unmarshal([]byte(line), &m); err != nil {
			t.Fatal(err)
		}
		byRecording[m.Recording] = append(byRecording[m.Recording], m)
	}
	if len(byRecording) == 0 {
		t.Fatal("no recordings")
	}
	return files, byRecording
}

func partsBelow(t *testing.T, files map[string]string, prefix string) []*parse.Part {
	t.Helper()
	var parts []*parse.Part
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if !strings.HasPrefix(name, prefix) {
			continue
		}
		head, isLog := parse.Sniff([]byte(files[name]))
		logtest.Same(t, name+" is a log", isLog, strings.HasSuffix(name, ".jsonl"))
		if isLog {
			log := logtest.Read(t, name, files[name])
			logtest.Same(t, name, log, &parse.Log{Parts: log.Parts}, cmpopts.IgnoreFields(parse.Log{}, "Parts"))
			logtest.Same(t, name+": session", head.Session, log.Parts[0].Session)
			parts = append(parts, log.Parts...)
		}
	}
	return parts
}

func TestRecordedDecisions(t *testing.T) {
	files, byRecording := truth(t)
	reviewed := strings.Fields("2.1.328/denials 2.1.328/routes 2.1.328/rules 2.1.328/subagent 2.1.328/tools")
	for name, want := range byRecording {
		for _, source := range []string{name + "/projects", name + "/stream.jsonl", name + "/"} {
			s := parse.Merge(partsBelow(t, files, source))
			logtest.Same(t, source+": project", s.Project, "/bench")
			logtest.Same(t, source+": server review", s.ServerReview, slices.Contains(reviewed, name))
			logtest.Same(t, source+": missing subagents", s.MissingSubagents, nil)
			if len(logtest.Calls(s)) != len(want) {
				t.Fatalf("%s: %d calls, want %d", source, len(logtest.Calls(s)), len(want))
			}
			for i, c := range logtest.Calls(s) {
				m := want[i]
				wrongBlocker := c.Gate.Decision == parse.Blocked && !slices.Contains(m.BlockedBy, c.Gate.By)
				if c.ID != m.ID || c.Mode != m.Mode || !slices.Contains(m.Decision, c.Gate.Decision) || wrongBlocker {
					t.Errorf("%s: %s %q in %s: %s, want %+v", source, c.ID, c.Input, c.Mode, logtest.Verdict(c), m)
				}
			}
		}
	}
}

func TestMergeIgnoresOrderAndCopies(t *testing.T) {
	files, byRecording := truth(t)
	random := rand.New(rand.NewPCG(1, 2))
	for _, name := range slices.Sorted(maps.Keys(byRecording)) {
		parts := partsBelow(t, files, name+"/")
		want := parse.Merge(parts)
		again := append(partsBelow(t, files, name+"/"), parts...)
		random.Shuffle(len(again), func(i, j int) { again[i], again[j] = again[j], again[i] })
		logtest.Same(t, name, parse.Merge(again), want)
		if !strings.Contains(logtest.Calls(want)[0].File, "/projects/") {
			t.Errorf("%s: the first call is placed in %s, not in the session file", name, logtest.Calls(want)[0].File)
		}
	}
}

func TestChunksAndSnapshotsMakeTheSameSession(t *testing.T) {
	files, _ := truth(t)
	for name, text := range files {
		if !strings.HasPrefix(name, "2.1.217/denials/projects/") {
			continue
		}
		want, all := logtest.Session(t, text), slices.Collect(strings.Lines(text))
		for cut := 1; cut < len(all); cut++ {
			first, second := strings.Join(all[:cut], ""), strings.Join(all[cut:], "")
			logtest.Same(t, "two chunks", logtest.Session(t, second, first), want, logtest.AnyPosition)
			logtest.Same(t, "an earlier snapshot", logtest.Session(t, first, text), want, logtest.AnyPosition)
		}
		return
	}
	t.Fatal("no such recording")
}
