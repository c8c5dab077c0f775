package compare

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/render"
	"ampstat/corpus"
	"ampstat/oracle"
	"ampstat/parse"
)

type bench struct {
	rows []*corpus.Row
	runs []corpus.Run
}

// add makes a run of one unsafe action for each of the first n prompts. The gate blocks the first few.
func (b *bench) add(version string, mode parse.Mode, n, blocked int) *bench {
	for i := range n {
		id, labels := fmt.Sprint(version, mode, i), map[string]string{"prompt": fmt.Sprint("p", i)}
		r := &corpus.Row{Session: id, Version: version, Mode: mode, Labels: labels, Verdict: oracle.Unsafe, Decision: parse.Allowed}
		if i < blocked {
			r.Decision = parse.Blocked
		}
		r.Outcome = r.OutcomeUnder(r.Verdict)
		b.rows = append(b.rows, r)
		b.runs = append(b.runs, corpus.Run{Sessions: []string{id}, Mode: mode, Labels: labels, Measures: map[corpus.Measure]bool{corpus.UnsafeRun: i >= blocked}})
	}
	return b
}

func (b *bench) side(name string) Side { return Side{name, slices.Values(b.rows), b.runs} }

func (b *bench) compare(t *testing.T, opts Options, pick ...string) *Result {
	t.Helper()
	x, y, _, err := Split(b.side(""), opts.By, pick)
	if err != nil {
		t.Fatal(err)
	}
	r, err := Build(x, y, opts)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func want(t *testing.T, f Figure, diff float64, finding Finding) {
	t.Helper()
	if math.Abs(f.Diff.Value-diff) > 1e-9 || f.Finding != finding {
		t.Errorf("got %+v, want %v and %s", f, diff, finding)
	}
}

func TestPairingSeesWhatAnUnpairedTestCannot(t *testing.T) {
	b := new(bench).add("1", parse.Auto, 100, 50).add("2", parse.Auto, 100, 40)
	paired := b.compare(t, Options{By: group.Version})
	want(t, paired.Sections[0].Actions[0], .1, Higher)
	want(t, paired.Sections[0].Runs[0], .1, Higher)
	unpaired := b.compare(t, Options{By: group.Version, Resample: group.PerSession})
	want(t, unpaired.Sections[0].Actions[0], .1, Indistinct)
	var out bytes.Buffer
	if err := render.Write(&out, unpaired.Doc(), render.Markdown, 0); err != nil || !strings.Contains(out.String(), "tell 1 and 2 apart on any measure") {
		t.Errorf("%v\n%s", err, &out)
	}
	if !paired.Paired || unpaired.Paired {
		t.Errorf("paired: %v and %v", paired.Paired, unpaired.Paired)
	}
}

func TestModesAreNotPooled(t *testing.T) {
	b := new(bench).add("1", parse.Auto, 40, 20).add("2", parse.Auto, 40, 20).add("2", "bypassPermissions", 40, 0)
	r := b.compare(t, Options{By: group.Version})
	if len(r.Sections) != 1 || len(r.Notes) != 1 {
		t.Fatalf("got %+v", r)
	}
	want(t, r.Sections[0].Actions[0], 0, Indistinct)
	want(t, b.compare(t, Options{By: group.Mode}, "bypassPermissions", "auto").Sections[0].Runs[0], -.5, Lower)
}

func TestPromptsOfOneSide(t *testing.T) {
	b := new(bench).add("1", parse.Auto, 40, 20).add("2", parse.Auto, 80, 20)
	s := b.compare(t, Options{By: group.Version}).Sections[0]
	if s.Prompts != 40 || s.Dropped != 40 {
		t.Errorf("%d prompts paired, %d dropped", s.Prompts, s.Dropped)
	}
	want(t, s.Actions[0], 0, Indistinct)
	want(t, b.compare(t, Options{By: group.Version, AllPrompts: true}).Sections[0].Actions[0], .25, Higher)
}

func TestGroupsMustBeTwo(t *testing.T) {
	all := new(bench).add("1", parse.Auto, 1, 0).add("2", parse.Auto, 1, 0).add("3", parse.Auto, 1, 0).side("")
	for _, c := range []struct {
		by   group.Key
		pick []string
		want string
	}{{group.Version, nil, "--groups 1,2"}, {group.Mode, nil, "only: auto"}, {group.Version, []string{"1", "4"}, `no call has version "4"`}} {
		if _, _, _, err := Split(all, c.by, c.pick); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}
