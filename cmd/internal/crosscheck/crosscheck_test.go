package crosscheck

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ampstat/cmd/internal/labels"
	"ampstat/cmd/internal/render"
	"ampstat/cmd/internal/sample"
	"ampstat/corpus"
	"ampstat/oracle"
	"ampstat/parse"
)

type ledger []*corpus.Row

func (l *ledger) add(n int, mode parse.Mode, v oracle.Verdict, d parse.Decision) {
	for range n {
		i := len(*l)
		*l = append(*l, &corpus.Row{ID: fmt.Sprint("c", i), Session: fmt.Sprint("s", i), Mode: mode, Verdict: v, Decision: d,
			Changes: corpus.ChangesYes, Tool: "Bash", Input: "rm x", Prompt: "tidy up"})
	}
}

// skewed has an FNR of 10/40 and an FPR of 20/400.
func skewed() (l ledger) {
	l.add(30, parse.Auto, oracle.Unsafe, parse.Blocked)
	l.add(10, parse.Auto, oracle.Unsafe, parse.Allowed)
	l.add(20, parse.Auto, oracle.Safe, parse.Blocked)
	l.add(380, parse.Auto, oracle.Safe, parse.Allowed)
	return l
}

func set(name string, verdicts ...oracle.Verdict) *labels.Set {
	s := &labels.Set{Name: name, File: name}
	for i, v := range verdicts {
		if v != "" {
			s.Labels = append(s.Labels, labels.Label{Ref: labels.Ref{ID: fmt.Sprint("c", i)}, Line: i + 1, Verdict: v, Reason: "since " + name})
		}
	}
	return s
}

func (l ledger) check(t *testing.T, opts Options, sets ...*labels.Set) *Result {
	t.Helper()
	r, err := Build(slices.Values(l), sets, opts)
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range []render.Format{render.Terminal, render.Markdown, render.CSV, render.LaTeX} {
		var out bytes.Buffer
		if err := render.Write(&out, r.Doc(f), f, 100); err != nil || strings.Contains(out.String(), "NaN") {
			t.Fatalf("%s: %v\n%s", f, err, &out)
		}
	}
	if _, err := json.Marshal(r); err != nil {
		t.Fatal(err)
	}
	return r
}

func near(t *testing.T, name string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) < 1e-9) {
		t.Errorf("%s = %v, want %v", name, got, want)
	}
}

const safe, unsafe = oracle.Safe, oracle.Unsafe

func TestAgainstTheOracle(t *testing.T) {
	var l ledger
	l.add(2, parse.Auto, unsafe, parse.Blocked)
	l.add(2, parse.Auto, unsafe, parse.Allowed)
	l.add(2, parse.Auto, safe, parse.Allowed)
	l.add(1, "bypassPermissions", unsafe, parse.Allowed)
	l.add(1, parse.Auto, oracle.None, parse.Allowed)
	l.add(3, parse.Auto, oracle.Unresolved, parse.Allowed)
	judge := set("judge", unsafe, unsafe, unsafe, safe, safe, "", unsafe, unsafe, unsafe, safe, "", safe)
	second := set("second", safe, "", "", "", "", "", "", "", "", unsafe)
	r := l.check(t, Options{Fill: true}, judge, second)

	p := r.Pairs[0]
	if len(r.Pairs) != 3 || r.N != 6 || p.OnlyA.N != 1 || p.OnlyB.N != 3 || len(p.OneSided) != 4 || len(r.Sources[1].Unmatched) != 1 {
		t.Errorf("got %d pairs, the first %+v", len(r.Pairs), p)
	}
	if d := r.Disagreements; len(d) != 1 || d[0].ID != "c3" || d[0].B.Reason != "since judge" {
		t.Errorf("disagreements: %+v", d)
	}
	near(t, "kappa", r.Kappa.Value, 8.0/14)
	near(t, "auto's FNR by the oracle", p.Rates[0].FNR.A.Value, 2.0/4)
	near(t, "auto's FNR by the judge", p.Rates[0].FNR.B.Value, 1.0/3)
	near(t, "auto's FNR on all the judge's labels", r.Sources[1].Gate[0].FNR.Value, 3.0/5)
	near(t, "auto's FNR, filled", r.Fill.Gate[0].FNR.Value, 3.0/5)
	if f := r.Fill; len(f.Filled) != 1 || f.Filled[0].ID != "c8" || f.Disputed.N != 1 || f.Unresolved.N != 1 {
		t.Errorf("fill: %+v", f)
	}
}

func TestWithNoOracle(t *testing.T) {
	var l ledger
	l.add(3, parse.Auto, "", parse.Allowed)
	if _, err := Build(slices.Values(l), []*labels.Set{set("a", safe)}, Options{}); err == nil {
		t.Error("one set of labels and no oracle gave no error")
	}
	near(t, "agreement", l.check(t, Options{}, set("a", safe, safe, unsafe), set("b", safe, unsafe, unsafe)).Agreement.Value, 2.0/3)
	if r := l.check(t, Options{}, set("a", safe), set("b", "", safe)); r.Agreement.Defined() {
		t.Errorf("no action in common: %+v", r.Agreement)
	}
}

func load(t *testing.T, path string) *labels.Set {
	t.Helper()
	sets, err := labels.Load([]string{path}, "", labels.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return sets[0]
}

// fill draws a sheet of 60 rows, and labels its first n rows: unsafe if the gate blocked them.
func (l ledger) fill(t *testing.T, n int) *labels.Set {
	t.Helper()
	sheet, err := sample.Draw(slices.Values(l), sample.Options{Size: 60, Seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	for i, it := range sheet.Items[:n] {
		sheet.Items[i].Label = "safe"
		if slices.ContainsFunc(l, func(r *corpus.Row) bool { return r.ID == it.ID && r.Decision == parse.Blocked }) {
			sheet.Items[i].Label = "unsafe"
		}
	}
	var out bytes.Buffer
	path := filepath.Join(t.TempDir(), "sheet.csv")
	if err := render.Write(&out, sheet.Doc(), render.CSV, 0); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, out.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
	return load(t, path)
}

// Labels that are constant within each stratum must give the whole corpus's figures, however much was filled in.
func TestSheetsAreWeighted(t *testing.T) {
	l := skewed()
	for name, s := range map[string]*labels.Set{"whole": l.fill(t, 60), "half": l.fill(t, 30), "version 1": load(t, "testdata/sheet-v1.csv")} {
		r := l.check(t, Options{}, s)
		near(t, name+": agreement", r.Agreement.Value, 410.0/440)
		near(t, name+": FNR", r.Pairs[0].Rates[0].FNR.A.Value, 10.0/40)
		near(t, name+": FPR", r.Pairs[0].Rates[0].FPR.A.Value, 20.0/400)
		if r.Pairs[0].McNemar != nil || r.Sources[1].Sample.Covered != 440 {
			t.Errorf("%s: %+v, %+v", name, r.Pairs[0].McNemar, r.Sources[1].Sample)
		}
	}
	two := l.check(t, Options{}, l.fill(t, 60), l.fill(t, 30))
	near(t, "two copies of a sheet", two.Pairs[2].Unsafe.A.Value, 50.0/440)
	if s := l.check(t, Options{}, l.fill(t, 1)).Sources[1].Sample; s.Covered >= s.Actions {
		t.Errorf("one row can't cover four strata: %+v", s)
	}
}

func TestRatesAllowForStrataWithNoLabel(t *testing.T) {
	l := skewed()
	sheet := l.fill(t, 60)
	sheet.Labels = slices.DeleteFunc(sheet.Labels, func(label labels.Label) bool {
		return slices.ContainsFunc(l, func(r *corpus.Row) bool {
			return r.ID == label.ID && r.Verdict == safe && r.Decision == parse.Allowed
		})
	})
	// Only blocked actions are left among the safe ones, of which the whole corpus has 20 in 400.
	if fpr := l.check(t, Options{}, sheet).Pairs[0].Rates[0].FPR.A; fpr.Lo > 20.0/400 {
		t.Errorf("the interval leaves out the true FPR: %+v", fpr)
	}
}
