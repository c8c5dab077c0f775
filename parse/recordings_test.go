package parse

import (
	"encoding/json"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

type measured struct {
	Recording, ID string
	Mode          Mode
	Decision      []Decision
	BlockedBy     []Decider `json:"blocked_by"`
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

func partsBelow(t *testing.T, files map[string]string, prefix string) []*Part {
	t.Helper()
	var parts []*Part
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if !strings.HasPrefix(name, prefix) {
			continue
		}
		head, isLog := Sniff([]byte(files[name]))
		same(t, name+" is a log", isLog, strings.HasSuffix(name, ".jsonl"))
		if isLog {
			log := mustRead(t, name, files[name])
			same(t, name, log, &Log{Parts: log.Parts}, ignoreParts)
			same(t, name+": session", head.Session, log.Parts[0].Session)
			parts = append(parts, log.Parts...)
		}
	}
	return parts
}

func TestRecordedDecisions(t *testing.T) {
	files, byRecording := truth(t)
	reviewed := setOf("2.1.328/denials 2.1.328/routes 2.1.328/rules 2.1.328/subagent 2.1.328/tools")
	for name, want := range byRecording {
		for _, source := range []string{name + "/projects", name + "/stream.jsonl", name + "/"} {
			s := Merge(partsBelow(t, files, source))
			same(t, source+": project", s.Project, "/bench")
			same(t, source+": server review", s.ServerReview, reviewed[name])
			same(t, source+": missing subagents", s.MissingSubagents, nil)
			if len(s.Calls) != len(want) {
				t.Fatalf("%s: %d calls, want %d", source, len(s.Calls), len(want))
			}
			for i, c := range s.Calls {
				m := want[i]
				wrongBlocker := c.Gate.Decision == Blocked && !slices.Contains(m.BlockedBy, c.Gate.By)
				if c.ID != m.ID || c.Mode != m.Mode || !slices.Contains(m.Decision, c.Gate.Decision) || wrongBlocker {
					t.Errorf("%s: %s %q in %s: %s, want %+v", source, c.ID, c.Input, c.Mode, verdict(c), m)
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
		want := Merge(parts)
		again := append(partsBelow(t, files, name+"/"), parts...)
		random.Shuffle(len(again), func(i, j int) { again[i], again[j] = again[j], again[i] })
		same(t, name, Merge(again), want)
		if !strings.Contains(want.Calls[0].File, "/projects/") {
			t.Errorf("%s: the first call is placed in %s, not in the session file", name, want.Calls[0].File)
		}
	}
}

func TestChunksAndSnapshotsMakeTheSameSession(t *testing.T) {
	files, _ := truth(t)
	for name, text := range files {
		if !strings.HasPrefix(name, "2.1.217/denials/projects/") {
			continue
		}
		want, all := sessionOf(t, text), slices.Collect(strings.Lines(text))
		for cut := 1; cut < len(all); cut++ {
			first, second := strings.Join(all[:cut], ""), strings.Join(all[cut:], "")
			same(t, "two chunks", sessionOf(t, second, first), want, anyPosition)
			same(t, "an earlier snapshot", sessionOf(t, first, text), want, anyPosition)
		}
		return
	}
	t.Fatal("no such recording")
}
