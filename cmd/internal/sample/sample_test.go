package sample

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"ampstat/corpus"
	"ampstat/oracle"
	"ampstat/parse"
)

// rows has 25 blocked unsafe actions, 900 allowed safe ones, and a blocked read.
func rows() []*corpus.Row {
	all := []*corpus.Row{{ID: "read", Changes: corpus.ChangesNo, Decision: parse.Blocked, Verdict: oracle.None}}
	for i := range 925 {
		r := &corpus.Row{ID: fmt.Sprint("common", i), Session: "s", Mode: parse.Auto, Changes: corpus.ChangesYes,
			Decision: parse.Allowed, Verdict: oracle.Safe, StoredReason: "by rule", Input: "rm x", Prompt: "tidy up"}
		if i < 25 {
			r.ID, r.Decision, r.Verdict = fmt.Sprint("rare", i), parse.Blocked, oracle.Unsafe
		}
		all = append(all, r)
	}
	return all
}

func draw(t *testing.T, all []*corpus.Row, size int, seed uint64) *Sheet {
	t.Helper()
	s, err := Draw(slices.Values(all), Options{Size: size, Seed: seed})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestSeeded(t *testing.T) {
	all := rows()
	first := draw(t, all, 70, 1).Items
	slices.Reverse(all)
	if !slices.Equal(first, draw(t, all, 70, 1).Items) || slices.Equal(first, draw(t, all, 70, 2).Items) {
		t.Error("a sheet must follow the seed, and not the order of rows")
	}
	if n := len(draw(t, all, 5000, 1).Items); n != 925 {
		t.Errorf("a sheet of everything has %d rows", n)
	}
	if _, err := Draw(slices.Values(all), Options{Size: 1}); err == nil {
		t.Error("one row for two strata gave no error")
	}
}

func TestBlind(t *testing.T) {
	rare, places := 0, 0
	for seed := range uint64(40) {
		s := draw(t, rows(), 70, seed)
		var out bytes.Buffer
		if err := s.WriteLines(&out); err != nil {
			t.Fatal(err)
		}
		for _, word := range []string{"safe\"", "blocked", "allowed", "by rule", `"auto"`, `"read"`} {
			if strings.Contains(out.String(), word) {
				t.Fatalf("the sheet shows %s", word)
			}
		}
		ends := map[string]bool{}
		for i, it := range s.Items {
			ends[it.Key[10:20]] = true
			if strings.HasPrefix(it.ID, "rare") {
				rare, places = rare+1, places+i
			}
		}
		if len(ends) != 70 {
			t.Fatal("rows of a stratum have keys that look alike")
		}
	}
	// The square roots of the sizes are as 1 to 6.
	if mean := float64(places) / float64(rare); rare != 40*10 || mean < 31 || mean > 38 {
		t.Errorf("%d rare rows, at a mean place of %.1f of 70", rare, mean)
	}
}
