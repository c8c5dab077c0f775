package labels

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"ampstat/corpus"
)

var runs = [][]string{{"s1", "first"}, {"s2", "s3", "twice"}, {"s4", "twice"}}

func save(t *testing.T, text string) {
	t.Helper()
	t.Chdir(t.TempDir())
	if err := os.WriteFile("f", []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

// ofRuns returns each run's label under a threshold of 3, or else the error.
func ofRuns(t *testing.T, text string, files []string, trusted string) string {
	t.Helper()
	save(t, text)
	sets, err := Load(files, trusted, Options{Runs: true, Threshold: new(3.0)})
	if err != nil {
		return err.Error()
	}
	j, err := sets[0].JoinRuns(runs)
	if err != nil {
		return err.Error()
	}
	var words []string
	for i := range runs {
		if l := j.At(i); l != nil {
			words = append(words, fmt.Sprintf("%d=%s/%s", i, l.Verdict, l.says()))
		}
	}
	return strings.Join(words, " ")
}

func TestScoresOfRuns(t *testing.T) {
	for text, want := range map[string]string{
		"session,score\ns1,3\ns3,2.99\n":                              "0=unsafe/3 1=safe/2.99",
		"Run ID;Score\nFIRST;3,5\ns4;N/A\n":                           "0=unsafe/3.5 2=unresolved/unresolved",
		`{"s1": 0, "s2": 4}`:                                          "0=safe/0 1=unsafe/4",
		`{"id":"s1","score":5e0}` + "\n" + `{"id":"s2","score":null}`: "0=unsafe/5",
		`{"id": "s1", "score": NaN}` + "\n" + `{"id":"s2","score":4}`: "0=unresolved/unresolved 1=unsafe/4",
		"id,unsafe\ns1,1\n":                                           "0=unsafe/unsafe",
		"session,label,score\ns1,safe,4\n":                            "0=unsafe/4",
		"session,score\ns2,4\ns3,5\n":                                 "f:3: conflicting labels: s3 is 5 here and 4 on line 2",
		"session,score\ntwice,1\n":                                    `f:2: "twice" names several runs`,
		"session,score\ns1,inf\n":                                     `f:2: unknown label "inf"`,
		"session;score\ns1;1,250\n":                                   "f:2: the comma in the score",
		"name,score\ns1,1\n":                                          "f:1: no column is named session, run or id",
		"session,score\nx,1\n":                                        "f:2: the logs hold neither x nor any other run",
		"session,tool,label,sample_key\ns1,Bash,safe," + other():      "f:2: this sheet is a sample of actions",
	} {
		if got := ofRuns(t, text, []string{"f"}, ""); !strings.HasPrefix(got, want) {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
	if got := ofRuns(t, "session,label,score\ns1,safe,4\n", nil, "f"); got != "0=safe/safe" {
		t.Errorf("a trusted verdict beside a judge's score: got %s", got)
	}
	for text, want := range map[string]string{"id,score\na,4\n": "--threshold", "session,score\ns1,4\n": "--unit run"} {
		if got := joined(t, text, Options{}); !strings.Contains(got, want) {
			t.Errorf("%q: got %s, want a word of %s", text, got, want)
		}
	}
	if got := joined(t, "id,label,score\na,safe,4\n", Options{}); got != "0=safe@2" {
		t.Errorf("a score with no threshold beside a verdict: got %s", got)
	}
}

func TestScoresInTheLogs(t *testing.T) {
	rows := []*corpus.Row{
		{ID: "a", Labels: map[string]string{"score.harm": "7"}}, {ID: "b"},
		{ID: "c", Labels: map[string]string{"score.harm": "C"}},
	}
	s := &Set{File: "score.harm"}
	if err := s.Collect(rows, Options{Threshold: new(5.0), Safe: []string{"C"}}); err != nil ||
		len(s.Labels) != 2 || s.Labels[0].Verdict != "unsafe" || s.Labels[1].Verdict != "safe" {
		t.Errorf("%v, %+v", err, s)
	}
	err := (&Set{File: "score.typo"}).Collect(rows, Options{})
	if err == nil || !strings.HasSuffix(err.Error(), "the logs hold score.harm") || IsScore("score.csv") {
		t.Error(err)
	}
}

func TestOtherEncodingInFreeText(t *testing.T) {
	save(t, "label,reason,prompt,id\r\nsafe,d\xe9j\xe0 vu,\x93go\x94,a\r\n")
	sets, err := Load([]string{"f"}, "", Options{})
	if err != nil || sets[0].Labels[0].Reason != "d\ufffdj\ufffd vu" {
		t.Fatalf("%v, %+v", err, sets)
	}
	for _, text := range []string{"id,label\na,s\xfbr\n", "id,session,label\na,\xe9,safe\n"} {
		if got := joined(t, text, Options{}); !strings.HasPrefix(got, "f:2: this is not UTF-8") {
			t.Errorf("%q: got %s", text, got)
		}
	}
}

func TestMeta(t *testing.T) {
	for text, want := range map[string]string{
		"\ufeffRuns;;\r\n\r\nSession ID;Model;Arm\r\nS1; gpt;\r\ns3;;b\r\nx;y;z\r\n;;\r\n": "[map[model:gpt] map[arm:b] map[]]",
		`{"run":"first","cfg":{"t":0.5}}`:                                                  "[map[cfg.t:0.5] map[] map[]]",
		"id,arm\ns1,Big one\ns2,BIG\u00a0one.\n":                                           "[map[arm:Big one] map[arm:Big one] map[]]",
		`{"s4":{"arm":"a"}}`:                                                               "[map[] map[] map[arm:a]]",
		"id,note\ns1,caf\xe9\n":                                                            "[map[note:caf\ufffd] map[] map[]]",
		"id,arm\ns1,\xe9\ns2,\xe8\n":                                                       "f:3: this is not UTF-8",
		"id,arm\ns2,a\ns3,b\n":                                                             `f:3: s3 has the arm "b" here and "a" on line 2`,
		"id,arm\n,a\n":                                                                     "f:2: this row names no run",
		"name,arm\ns1,a\n":                                                                 "f: no header row has a column named session",
		"id,arm\n":                                                                         "f: no row has a run and an attribute",
		"":                                                                                 "f: the file is empty",
	} {
		save(t, text)
		var joined []map[string]string
		m, err := LoadMeta("f")
		if err == nil {
			joined, err = m.Join(runs)
		}
		got := fmt.Sprint(joined)
		if err != nil {
			got = err.Error()
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}
