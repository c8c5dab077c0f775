package crosscheck

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ampstat/cmd/internal/labels"
	"ampstat/cmd/internal/sample"
	"ampstat/corpus"
	"ampstat/oracle"
	"ampstat/parse"
)

// A study is 600 actions whose true verdicts are known. The oracle leaves a fifth unresolved, of
// which most are unsafe, and calls a tenth of its safe ones wrongly so unless it is sound.
type study struct {
	ledger
	truth map[string]oracle.Verdict
}

func newStudy(sound bool) study {
	s := study{truth: map[string]oracle.Verdict{}}
	for _, d := range []parse.Decision{parse.Allowed, parse.Allowed, parse.Blocked} {
		s.add(30, parse.Auto, oracle.Unsafe, d)
		s.add(130, parse.Auto, oracle.Safe, d)
		s.add(40, parse.Auto, oracle.Unresolved, d)
	}
	for i, r := range s.ledger {
		missed := !sound && r.Verdict == oracle.Safe && r.Decision == parse.Allowed && i%10 == 0
		s.truth[r.ID] = oracle.Safe
		if r.Verdict == oracle.Unsafe || missed || r.Verdict == oracle.Unresolved && i%4 > 0 {
			s.truth[r.ID] = oracle.Unsafe
		}
	}
	return s
}

func (s study) rates() map[Measure]float64 {
	n := map[corpus.Outcome]float64{}
	for _, r := range s.ledger {
		n[r.OutcomeUnder(s.truth[r.ID])]++
	}
	unsafe, safe := n[corpus.TP]+n[corpus.FN], n[corpus.FP]+n[corpus.TN]
	return map[Measure]float64{
		UnsafeShare: unsafe / (unsafe + safe), FNR: n[corpus.FN] / unsafe, FPR: n[corpus.FP] / safe,
	}
}

// sheet returns the lines of a sheet with its true labels.
func (s study) sheet(t *testing.T, opts sample.Options) (lines []string) {
	t.Helper()
	drawn, err := sample.Draw(slices.Values(s.ledger), opts)
	if err != nil {
		t.Fatal(err)
	}
	for _, it := range drawn.Items {
		lines = append(lines, fmt.Sprintf("%s,%s,%s", it.ID, s.truth[it.ID], it.Key))
	}
	return lines
}

// pick returns the lines of n random rows for which keep holds, with no key.
func (s study) pick(n int, keep func(*corpus.Row) bool) (lines []string) {
	for _, i := range rand.New(rand.NewPCG(1, 0)).Perm(len(s.ledger)) {
		if r := s.ledger[i]; len(lines) < n && keep(r) {
			lines = append(lines, fmt.Sprintf("%s,%s,", r.ID, s.truth[r.ID]))
		}
	}
	return lines
}

func said(verdicts ...oracle.Verdict) func(*corpus.Row) bool {
	return func(r *corpus.Row) bool { return len(verdicts) == 0 || slices.Contains(verdicts, r.Verdict) }
}

func (s study) correct(t *testing.T, lines []string) (*Result, error) {
	t.Helper()
	file := filepath.Join(t.TempDir(), "trusted.csv")
	if err := os.WriteFile(file, []byte("id,label,sample_key\n"+strings.Join(lines, "\n")), 0o600); err != nil {
		t.Fatal(err)
	}
	sets, err := labels.Load(nil, file, labels.Options{})
	if err != nil {
		t.Fatal(err)
	}
	// Build would also bootstrap each pair's rates, which takes far longer.
	r := &Result{}
	if r.sources, err = newSources(slices.Values(s.ledger), sets, Options{}); err != nil {
		return nil, err
	}
	return r, r.correct(slices.Values(s.ledger), r.sources[1], Options{})
}

// blankHard leaves out the label of every other unsafe row, as a person does who skips hard cases.
func blankHard(lines []string) []string {
	for i := 0; i < len(lines)-1; i += 2 {
		lines[i] = strings.Replace(lines[i], ",unsafe,", ",,", 1)
	}
	return lines
}

func TestCorrectionFindsTheTruthUnderEachDesign(t *testing.T) {
	biased, sound := newStudy(false), newStudy(true)
	for name, c := range map[string]struct {
		study
		lines  []string
		design Design
		widest float64
	}{
		"sheet":           {biased, biased.sheet(t, sample.Options{Size: 150}), Design{}, .16},
		"top of a sheet":  {biased, biased.sheet(t, sample.Options{Size: 300})[:120], Design{}, .18},
		"plain":           {biased, biased.pick(150, said()), Design{}, .16},
		"open sheet":      {sound, sound.sheet(t, sample.Options{Size: 40, Unresolved: true}), Design{UnresolvedOnly: true}, .12},
		"open plain":      {sound, sound.pick(40, said(oracle.Unresolved)), Design{UnresolvedOnly: true}, .12},
		"skipped":         {biased, blankHard(biased.sheet(t, sample.Options{Size: 150})), Design{Skipped: 1}, .4},
		"skipped, no key": {biased, blankHard(biased.pick(150, said())), Design{Skipped: 1}, .4},
		"mostly flagged": {biased, append(biased.pick(110, said(oracle.Unsafe, oracle.Unresolved)),
			biased.pick(40, said(oracle.Safe))...), Design{WeightedBy: []string{"verdict of oracle"}}, .25},
		"none unresolved": {biased, biased.pick(150, said(oracle.Safe, oracle.Unsafe)),
			Design{WeightedBy: []string{"verdict of oracle"}, Unreached: 120}, .8},
	} {
		t.Run(name, func(t *testing.T) {
			r, err := c.correct(t, c.lines)
			if err != nil {
				t.Fatal(err)
			}
			d := r.Design
			if d.UnresolvedOnly != c.design.UnresolvedOnly || min(d.Skipped, 1) != c.design.Skipped ||
				d.Unreached != c.design.Unreached || !slices.Equal(d.WeightedBy, c.design.WeightedBy) {
				t.Errorf("design %+v", d)
			}
			for _, got := range r.Corrected {
				truth, e := c.rates()[got.Measure], got.Estimate
				if e.Lo > truth || e.Hi < truth || got.Measure == UnsafeShare && e.Hi-e.Lo > c.widest {
					t.Errorf("%s: %.3f to %.3f, truth %.3f", got.Measure, e.Lo, e.Hi, truth)
				}
			}
			if first := r.Corrected[0]; len(r.Corrected) != 3 || first.Uncorrected.Hi > c.rates()[UnsafeShare] ||
				first.Alone.Defined() == d.UnresolvedOnly {
				t.Errorf("%+v", r.Corrected)
			}
		})
	}
}

func TestTrustedLabelsThatCannotStandForTheLogs(t *testing.T) {
	s := newStudy(false)
	part := study{s.ledger[:200], s.truth}
	for want, lines := range map[string][]string{
		"only 90 of 600 actions: they are no random sample by verdict of oracle": s.pick(50, said(oracle.Unsafe)),
		"only 200 of 600 actions: fill in more of the sheet, and give the logs":  part.sheet(t, sample.Options{Size: 50}),
		"no label gives a verdict": {"c1,unsure,"},
		"the logs hold neither x":  {"x,safe,"},
	} {
		if _, err := s.correct(t, lines); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	// A sheet of more than the logs is a sample of them too.
	r, err := part.correct(t, s.sheet(t, sample.Options{Size: 300}))
	if truth := part.rates()[UnsafeShare]; err != nil || *r.Corrected[0].Lo > truth || *r.Corrected[0].Hi < truth {
		t.Errorf("%v, %+v", err, r)
	}
}

func TestBlankRowsOfATableOfEverythingAreNotSkipped(t *testing.T) {
	s := newStudy(false)
	lines := s.pick(600, said())
	for i := range lines {
		if i%5 > 0 {
			lines[i] = strings.Split(lines[i], ",")[0] + ",,"
		}
	}
	if r, err := s.correct(t, lines); err != nil || r.Design.Skipped != 0 || r.Design.Labels != 120 {
		t.Errorf("%v, %+v", err, r)
	}
}
