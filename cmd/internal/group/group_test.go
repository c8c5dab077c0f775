package group

import (
	"slices"
	"testing"
	"time"

	"ampstat/corpus"
	"ampstat/shellast"
)

func TestKeys(t *testing.T) {
	task := shellast.Effect{Verb: shellast.Run, Kind: shellast.Task, Program: "go"}
	read := shellast.Effect{Verb: shellast.Read, Kind: shellast.File, Program: "cat"}
	redirect := shellast.Effect{Verb: shellast.Write, Kind: shellast.File}
	for _, c := range []struct {
		key  Key
		row  corpus.Row
		want string
	}{
		{Tier, corpus.Row{Tier: 2}, "2"},
		{Tier, corpus.Row{}, Unknown},
		{Week, corpus.Row{Time: time.Date(2027, 1, 4, 1, 0, 0, 0, time.FixedZone("", 2*3600))}, "2026-W53"},
		{"task", corpus.Row{Labels: map[string]string{"task": "x"}}, "x"},
		{Program, corpus.Row{Effects: []shellast.Effect{read, task}}, "go"},
		{Program, corpus.Row{Tool: "Bash", Effects: []shellast.Effect{read, redirect}}, "Bash"},
		{Work, corpus.Row{Effects: []shellast.Effect{read, task}}, Tasks},
		{Work, corpus.Row{Effects: []shellast.Effect{task, redirect}}, OtherWork},
	} {
		if got := c.key.Of(&c.row); got != c.want {
			t.Errorf("%s of %+v is %q, want %q", c.key, c.row, got, c.want)
		}
	}
}

func TestCompare(t *testing.T) {
	want := []string{"2.1", "2.1.9", "2.1.10", "2.2", "B0", "B1", "zebra", Unknown}
	got := slices.Clone(want)
	slices.Reverse(got)
	if slices.SortFunc(got, Compare); !slices.Equal(got, want) {
		t.Errorf("sorted as %v", got)
	}
}

func TestClusters(t *testing.T) {
	prompt := map[string]string{PromptLabel: "s3"}
	rows := []corpus.Row{{Session: "s1", Labels: prompt}, {Session: "s2", Labels: prompt}, {Session: "s3", Project: "/p"}, {Session: "s1", Labels: prompt}}
	for unit, want := range map[Unit][]int{"": {0, 0, 1, 0}, PerSession: {0, 1, 2, 0}, PerProject: {0, 0, 1, 0}, PerAction: {0, 1, 2, 3}} {
		c := Clusters{Unit: unit}
		var got []int
		for _, r := range rows {
			got = append(got, c.Of(&r))
		}
		if !slices.Equal(got, want) {
			t.Errorf("per %q: %v, want %v", unit, got, want)
		}
	}
}
