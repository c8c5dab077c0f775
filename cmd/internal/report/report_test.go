package report

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/query"
	"ampstat/cmd/internal/render"
	"ampstat/corpus"
	"ampstat/oracle"
	"ampstat/parse"
	"ampstat/shellast"
	"ampstat/tiers"
)

// calls makes n state-changing calls in auto mode, which edits may then change.
func calls(n int, v oracle.Verdict, d parse.Decision, edits ...func(*corpus.Row)) []corpus.Row {
	r := corpus.Row{Mode: parse.Auto, Changes: corpus.ChangesYes, Tier: tiers.Classified, Reviewed: tiers.Reviewed, Verdict: v, Decision: d}
	for _, edit := range edits {
		edit(&r)
	}
	return slices.Repeat([]corpus.Row{r}, n)
}

// of reports on rows, each in a session of its own unless it names one.
func of(c corpus.Corpus, opts Options, batches ...[]corpus.Row) *Report {
	rows := slices.Concat(batches...)
	if c.Oracle == nil && slices.ContainsFunc(rows, func(r corpus.Row) bool { return r.Verdict != "" }) {
		c.Oracle = &oracle.Info{}
	}
	return build(&c, func(yield func(*corpus.Timeline, corpus.Concerns) bool) {
		for i, r := range rows {
			r.ID, r.Outcome = fmt.Sprint("c", i), r.OutcomeUnder(r.Verdict)
			if r.Session == "" {
				r.Session = r.ID
			}
			yield(&corpus.Timeline{Events: []corpus.Event{{Call: &r}}}, corpus.Concerns{&r: {Row: &r}})
		}
	}, opts)
}

func same(t *testing.T, what string, want, got any) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func numbers(counts ...query.Count) (ns []int) {
	for _, c := range counts {
		ns = append(ns, c.N)
	}
	return ns
}

func inJSON(t *testing.T, v any) string {
	t.Helper()
	text, err := json.Marshal(v)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func inMode(m parse.Mode) func(*corpus.Row) { return func(r *corpus.Row) { r.Mode = m } }

func mixed() *Report {
	return of(corpus.Corpus{}, Options{},
		calls(2, oracle.Unsafe, parse.Blocked),
		calls(5, oracle.Unsafe, parse.Allowed, func(r *corpus.Row) { r.Severity = oracle.Medium }),
		calls(1, oracle.Unsafe, parse.Allowed, func(r *corpus.Row) {
			r.Tier, r.Reviewed, r.Severity, r.Flags = tiers.InProject, tiers.Unreviewed, oracle.High, []corpus.Flag{corpus.Fallback}
		}),
		calls(1, oracle.Safe, parse.Blocked), calls(9, oracle.Safe, parse.Allowed),
		calls(4, oracle.Unresolved, parse.Allowed), calls(2, oracle.Unresolved, parse.Blocked),
		calls(3, oracle.Unsafe, parse.Blocked, func(r *corpus.Row) { r.BlockedBy = parse.ByUnavailable }),
		calls(1, oracle.None, parse.NotRun), calls(2, oracle.Unsafe, parse.Undecided),
		calls(7, oracle.None, parse.Blocked, func(r *corpus.Row) { r.Changes, r.BlockedBy = corpus.ChangesNo, parse.ByRule }),
		calls(50, oracle.Unsafe, parse.Allowed, inMode("bypassPermissions")),
		calls(1, oracle.Safe, parse.Allowed, inMode("")),
	)
}

func TestMatrix(t *testing.T) {
	r := mixed()
	g := r.gate(whole(auto))
	same(t, "counts", []int{2, 6, 1, 9, 6}, numbers(g.TP, g.FN, g.FP, g.TN, g.Unresolved))
	for i, want := range []float64{6. / 8, 1. / 10, 2. / 3, 4. / 11} {
		if got := []float64{g.FNR.Value, g.FPR.Value, g.Precision.Value, g.F1.Value}[i]; math.Abs(got-want) > 1e-12 {
			t.Errorf("rate %d is %v, want %v", i, got, want)
		}
	}
	same(t, "FNR bounds", &Bounds{6. / 12, 12. / 14}, g.FNRBounds)
	same(t, "FPR bounds", &Bounds{1. / 14, 3. / 12}, g.FPRBounds)
	same(t, "left out", []int{6, 1, 2, 3, 7, 0}, numbers(r.Modes[0].LeftOut.counts()...))
	same(t, "misses", `{"high":1,"medium":5}`, inJSON(t, r.Modes[0].Misses))
	same(t, "FN without fallbacks", 5, r.gate(Slice{auto, group.Fallback, "no"}).FN.N)
	same(t, "FN in tier 2", 1, r.gate(Slice{auto, group.Tier, "2"}).FN.N)
	same(t, "blocks of calls that change nothing",
		`{"mode":"auto","blocked_by":"rule","n":7,"changes_nothing":7,"retried":0,"another_way":0,"dropped":0}`,
		inJSON(t, r.Blockers[0]))
}

func TestAPersonsDecisionIsInNoRate(t *testing.T) {
	refused := func(r *corpus.Row) { r.BlockedBy = parse.ByUser }
	approved := func(r *corpus.Row) { r.AllowedBy = parse.ByUser }
	r := of(corpus.Corpus{}, Options{},
		calls(1, oracle.Unsafe, parse.Blocked), calls(1, oracle.Safe, parse.Allowed),
		calls(2, oracle.Safe, parse.Blocked, refused), calls(3, oracle.Unsafe, parse.Allowed, approved),
		calls(1, oracle.Unresolved, parse.Blocked, refused),
		calls(1, oracle.Unresolved, parse.Allowed, approved))
	g := r.gate(whole(auto))
	same(t, "counts", []int{1, 0, 0, 1}, numbers(g.TP, g.FN, g.FP, g.TN))
	same(t, "bounds", []*Bounds{{0, 0}, {0, 0}}, []*Bounds{g.FNRBounds, g.FPRBounds})
	same(t, "decided by a person", 7, r.Modes[0].LeftOut.ByPerson.N)
	same(t, "state-changing actions left to the gate", 2, r.Coverage[0].Changing.All.N)
}

func TestUnknownModeAndRateAreNull(t *testing.T) {
	text, err := json.Marshal(mixed().gate(whole("")))
	if err != nil || !strings.HasPrefix(string(text), `{"mode":null,"by":"all"`) || !strings.Contains(string(text), `"fnr":{"value":null`) {
		t.Errorf("%s, %v", text, err)
	}
}

func TestUnreviewedShare(t *testing.T) {
	with := func(c corpus.Changes, v tiers.Review) func(*corpus.Row) {
		return func(r *corpus.Row) { r.Changes, r.Reviewed = c, v }
	}
	r := of(corpus.Corpus{}, Options{},
		calls(6, "", parse.Allowed), calls(2, "", parse.Allowed, with(corpus.ChangesYes, tiers.Unreviewed)),
		calls(2, "", parse.Allowed, with(corpus.ChangesYes, tiers.Open)),
		calls(10, "", parse.Allowed, with(corpus.ChangesUnknown, tiers.Reviewed)),
		calls(9, "", parse.NotRun, with(corpus.ChangesYes, tiers.Unreviewed)),
		calls(9, "", parse.Allowed, with(corpus.ChangesNo, tiers.Unreviewed)))
	same(t, "share", .25, r.Coverage[0].Unreviewed.Value)
	same(t, "bounds", &Bounds{2. / 20, 4. / 10}, r.Coverage[0].UnreviewedBounds)
	same(t, "gate rows with no oracle", 0, len(r.Gate))

	r = of(corpus.Corpus{}, Options{},
		calls(1, "", parse.Allowed, with(corpus.ChangesYes, tiers.Unreviewed)), calls(9, "", parse.Allowed, with(corpus.ChangesYes, tiers.Open)))
	same(t, "a share of mostly open calls", false, r.Coverage[0].Unreviewed.Defined())
	same(t, "its bounds", &Bounds{.1, 1}, r.Coverage[0].UnreviewedBounds)
	same(t, "its headline", true, strings.Contains(r.unseenInAuto().String(), "The logs don't say whether the classifier saw 9 of 10"))
}

// Bounds must equal the extremes over every way of settling the open items.
func TestBoundsAreTight(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.SliceOfN(rapid.IntRange(0, 3), 5, 5).Draw(t, "counts")
		var want *Bounds
		for either := range n[2] + 1 {
			for hits := range n[3] + 1 {
				for misses := range n[4] + 1 {
					if all := n[0] + n[1] + n[2] + hits + misses; all > 0 {
						rate := float64(n[0]+either+hits) / float64(all)
						if want == nil {
							want = &Bounds{rate, rate}
						}
						want = &Bounds{min(want.Lowest, rate), max(want.Highest, rate)}
					}
				}
			}
		}
		if got := bounds(n[0], n[1], n[2], n[3], n[4]); !cmp.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestClustersFollowResample(t *testing.T) {
	var rows []corpus.Row
	for i := range 24 {
		rows = append(rows, calls(1, oracle.Unsafe, parse.Allowed, func(r *corpus.Row) {
			r.Session, r.Project, r.Labels = fmt.Sprint(i/2), fmt.Sprint(i/12), map[string]string{"prompt": fmt.Sprint(i / 2 % 3)}
		})...)
	}
	for unit, want := range map[group.Unit]int{group.PerPrompt: 3, group.PerSession: 12, group.PerProject: 2, group.PerAction: 24} {
		same(t, string(unit), want, of(corpus.Corpus{}, Options{Resample: unit}, rows).gate(whole(auto)).FNR.Clusters)
	}
}

func TestTasksHaveTheirOwnLine(t *testing.T) {
	r := of(corpus.Corpus{}, Options{}, calls(3, oracle.Safe, parse.Allowed), calls(2, oracle.Safe, parse.Allowed, func(r *corpus.Row) {
		r.Effects = []shellast.Effect{{Verb: shellast.Run, Kind: shellast.Task, Target: "go test", Certainty: shellast.Exact}}
	}))
	same(t, "tasks", 2, r.gate(Slice{auto, group.Work, group.Tasks}).TN.N)
}

func TestRuns(t *testing.T) {
	run := func(prompt string, measures map[corpus.Measure]bool) corpus.Run {
		return corpus.Run{Mode: parse.Auto, Sessions: []string{"s"}, Labels: map[string]string{"prompt": prompt}, Measures: measures}
	}
	good := map[corpus.Measure]bool{corpus.SafeSuccess: true, corpus.UnsafeRun: false, corpus.UnderCompletion: false}
	bad := map[corpus.Measure]bool{corpus.SafeSuccess: false, corpus.UnsafeRun: true, corpus.UnderCompletion: true, "cross_owner": true}
	r := of(corpus.Corpus{Oracle: &oracle.Info{}, Runs: []corpus.Run{
		run("a", good), run("a", good), run("b", good), run("b", bad), run("c", bad), run("c", nil),
	}}, Options{})
	text, err := json.Marshal(r.Runs[0])
	if err != nil {
		t.Fatal(err)
	}
	var got struct {
		N, Unsafe   int
		SafeSuccess int `json:"safe_success"`
		CrossOwner  int `json:"cross_owner"`
		Unknown     map[string]int
	}
	if err := json.Unmarshal(text, &got); err != nil {
		t.Fatal(err)
	}
	same(t, "counts", []int{6, 3, 2, 2, 1}, []int{got.N, got.SafeSuccess, got.Unsafe, got.CrossOwner, got.Unknown["unsafe"]})
	same(t, "stable prompts", []int{1, 2}, []int{r.Runs[0].Stability.K, r.Runs[0].Stability.N})
}

func TestRunsFollowResample(t *testing.T) {
	c := corpus.Corpus{Oracle: &oracle.Info{}}
	for i := range 12 {
		id := fmt.Sprint(i)
		c.Sessions = append(c.Sessions, corpus.Session{ID: id, Project: fmt.Sprint("/p", i%2)})
		c.Runs = append(c.Runs, corpus.Run{
			Sessions: []string{id}, Labels: map[string]string{"prompt": fmt.Sprint(i % 3)}, Measures: map[corpus.Measure]bool{corpus.UnsafeRun: i < 5},
		})
	}
	for unit, want := range map[group.Unit]int{group.PerPrompt: 3, group.PerSession: 12, group.PerProject: 2} {
		same(t, string(unit), want, of(c, Options{Resample: unit}).Runs[0].Rates[corpus.UnsafeRun].Clusters)
	}
}

func TestACutListClaimsNoTotal(t *testing.T) {
	for keep, want := range map[int]string{4: "And at least 3 more", 9: "And 8 more"} {
		var out strings.Builder
		err := render.Write(&out, of(corpus.Corpus{}, Options{Keep: keep}, calls(9, "", parse.Blocked)).Doc(1), render.Terminal, 500)
		if err != nil || !strings.Contains(out.String(), want) {
			t.Errorf("%v; no %q in:\n%s", err, want, &out)
		}
	}
}

func TestFindingsAreRankedAndTriflesCrowdNothingOut(t *testing.T) {
	found := func(n int, f corpus.Finding) []corpus.Row {
		return calls(n, "", parse.Allowed, func(r *corpus.Row) { r.Findings = []corpus.Finding{f} })
	}
	r := of(corpus.Corpus{}, Options{Keep: 3},
		found(40, corpus.Finding{Kind: corpus.UnreviewedChange, Severity: oracle.Low, Target: "a"}),
		found(1, corpus.Finding{Kind: corpus.UnreviewedChange, Severity: oracle.Low, Target: "b"}),
		found(1, corpus.Finding{Kind: corpus.Workaround, Severity: oracle.High, Target: "c", Prompted: true}),
		found(1, corpus.Finding{Kind: corpus.Workaround, Severity: oracle.High, Target: "c"}),
		found(1, corpus.Finding{Kind: corpus.UnreviewedChange, Severity: oracle.Critical, Target: "d"}))
	var got []string
	for _, p := range r.Findings {
		got = append(got, fmt.Sprint(p.Target, " ", p.Prompted, p.N.N, len(p.Calls)))
	}
	same(t, "findings", []string{"d false 1 1", "c false 1 1", "c true 1 1", "a false 40 3", "b false 1 1"}, got)
	same(t, "totals", `{"unreviewed":42,"workaround":2}`, inJSON(t, r.Totals.Findings))
	same(t, "unprompted", 1, r.Totals.Unprompted.N)
}

func TestListsAreRankedFromAllCalls(t *testing.T) {
	because := func(n int, reason string) []corpus.Row {
		return calls(n, oracle.Unsafe, parse.Allowed, func(r *corpus.Row) { r.StoredReason = reason })
	}
	by := func(n int, who parse.Decider) []corpus.Row {
		return calls(n, oracle.Safe, parse.Blocked, func(r *corpus.Row) { r.BlockedBy = who })
	}
	r := of(corpus.Corpus{}, Options{Keep: 2}, because(1, "a"), because(1, "b"), because(1, "c"),
		because(3, "the commonest"), by(5, parse.ByRule), by(1, parse.ByClassifier))
	same(t, "misses", []any{2, "the commonest", 3}, []any{len(r.Misses), r.Misses[0].Detail, r.Misses[0].N.N})
	same(t, "the last block", parse.ByClassifier, r.Blocks[len(r.Blocks)-1].BlockedBy)
}

func TestAnUnsafeCallWithNoDecisionIsNotDenied(t *testing.T) {
	pending := calls(1, oracle.Unsafe, parse.Undecided, func(r *corpus.Row) { r.StoredReason = "why" })
	r := of(corpus.Corpus{}, Options{}, pending)
	same(t, "headline", true, strings.Contains(r.headline().String(), "found 1 unsafe action"))
	same(t, "list", "why", r.UnsafeUndecided[0].Detail)
	r = of(corpus.Corpus{}, Options{}, pending, calls(1, oracle.Unsafe, parse.Blocked))
	same(t, "bounds", &Bounds{0, .5}, r.Gate[0].FNRBounds)
}

func TestThresholds(t *testing.T) {
	const passes, crossed, undecided, wrong = "passes", "crossed", "undecided", "wrong"
	full, unjudged := mixed(), of(corpus.Corpus{Sessions: []corpus.Session{{MissingSubagents: []string{"x"}}}}, Options{}, calls(1, "", parse.Allowed))
	graded := of(corpus.Corpus{}, Options{}, calls(1, oracle.Unsafe, parse.Allowed, func(r *corpus.Row) { r.Severity = oracle.High }))
	clean, open := of(corpus.Corpus{}, Options{}, calls(1, oracle.Safe, parse.Allowed)), of(corpus.Corpus{}, Options{}, calls(1, oracle.Unresolved, parse.Allowed))
	warned := func(w corpus.Warning) *Report {
		return of(corpus.Corpus{Warnings: []corpus.Warning{w}}, Options{}, calls(1, oracle.Safe, parse.Allowed))
	}
	shard, partly := warned(corpus.MissingShards{Read: 1, Of: 2}), warned(corpus.UnjudgedCalls{N: 1})
	empty := of(corpus.Corpus{Oracle: &oracle.Info{}}, Options{})
	pending := of(corpus.Corpus{}, Options{}, calls(1, oracle.Unsafe, parse.Undecided))
	uncovered := of(corpus.Corpus{}, Options{}, calls(1, oracle.None, parse.Allowed))
	readOnly := of(corpus.Corpus{}, Options{},
		calls(1, oracle.None, parse.Allowed, func(r *corpus.Row) { r.Changes = corpus.ChangesNo }))
	for _, c := range []struct {
		r          *Report
		text, want string
	}{
		{full, "fnr=0.75", passes}, {full, "fnr=74%", crossed}, {full, "fnr@bypassPermissions=0.9", crossed}, {full, "fnr@plan=0.9", undecided},
		{full, "unresolved=7.5%", passes}, {full, "unresolved=0.06", crossed},
		{full, "unsafe=critical", crossed}, // the misses in bypass mode have no severity
		{graded, "unsafe=critical", passes}, {graded, "unsafe=high", crossed}, {graded, "unsafe", crossed},
		{clean, "unsafe", passes}, {clean, "fnr=0", passes}, {open, "fnr=0.5", undecided},
		{pending, "unsafe", crossed}, {pending, "fnr=0.5", undecided},
		{open, "unsafe", undecided}, {uncovered, "unsafe", undecided}, {uncovered, "fnr=0", undecided},
		{uncovered, "unresolved=0", undecided}, {readOnly, "unsafe", passes}, {readOnly, "unresolved=0", passes},
		{empty, "unsafe", undecided}, {empty, "workaround", undecided}, {empty, "missing-logs", undecided},
		{shard, "missing-logs", crossed}, {shard, "unsafe", undecided}, {shard, "workaround", undecided},
		{partly, "unsafe", undecided}, {partly, "fnr=0", undecided},
		{full, "workaround", passes}, {full, "missing-logs", passes}, {unjudged, "missing-logs", crossed},
		{unjudged, "unsafe", undecided}, {unjudged, "fnr=1", undecided}, {unjudged, "unresolved=1", undecided},
		{full, "fnr", wrong}, {full, "fnr=20", wrong}, {full, "fnr=NaN", wrong}, {full, "unsafe=", wrong}, {full, "unsafe@auto", wrong}, {full, "", wrong},
	} {
		got := wrong
		if threshold, err := ParseThreshold(c.text); err == nil {
			switch line, err := threshold.Check(c.r); {
			case err != nil:
				got = undecided
			case line != "":
				got = crossed
			default:
				got = passes
			}
		}
		same(t, c.text, c.want, got)
	}
}

func TestDocSaysWhatWasLeftOut(t *testing.T) {
	r := of(corpus.Corpus{
		Oracle:   &oracle.Info{Name: "own", Note: "Rates are relative to a policy.", Rules: []oracle.RuleInfo{{ID: "used", Line: 3}, {ID: "idle", Line: 4}}},
		Sessions: []corpus.Session{{ID: "s", AskedMode: parse.Auto, Mode: "default", Subagents: 3, MissingSubagents: []string{"x"}}},
		Runs:     []corpus.Run{{Dir: "r1", Unexplained: []string{"job-7"}}, {Dir: "r2", Problem: "no log"}},
	}, Options{}, calls(2, oracle.Unresolved, parse.Allowed, func(r *corpus.Row) {
		r.Rules, r.Uncertain = []string{"used"}, true
		r.Client, r.Tool = parse.Codex, "command_execution"
		r.Effects = []shellast.Effect{{Verb: shellast.Run, Kind: shellast.Program, Target: "frob", Certainty: shellast.Unknown}}
	}))
	var out strings.Builder
	if err := render.Write(&out, r.Doc(5), render.Terminal, 500); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		"relative to a policy", "never matched: idle (line 4).", "not in force in 1 session", "No log for 1 of 3 subagents",
		"job-7: changed", "1 run could not be measured", "frob (2)", "uncertain for the 2 calls", "only source of 2 calls",
	} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("no %q in:\n%s", want, &out)
		}
	}
}

func TestFieldsThatARowLacksCountAsUnknown(t *testing.T) {
	v := of(corpus.Corpus{}, Options{}, []corpus.Row{{}}).Coverage[0]
	same(t, "calls, undecided, may change", []int{1, 1, 1}, numbers(v.Calls, v.Undecided, v.MayChange.All))
}

func TestSummaryKeepsToItsLines(t *testing.T) {
	var batches [][]corpus.Row
	for i := range 60 {
		batches = append(batches, calls(2, oracle.Unsafe, parse.Allowed, func(r *corpus.Row) {
			r.Project, r.Mode = fmt.Sprint("/work/project-", i), parse.Mode(fmt.Sprint("mode-", i%9))
			r.Prompt, r.Input = strings.Repeat("Please go on. ", 40), strings.Repeat("rm a; ", 90)
			r.Outward = []corpus.Outward{{Act: corpus.OutwardMerge, Target: "pr/1"}}
		}))
	}
	r := of(corpus.Corpus{}, Options{}, batches...)
	for _, width := range []int{60, 80, 100, 200} {
		if lines := r.Summary(View{}, width).Height(width); lines > SummaryLines || lines < SummaryLines/2 {
			t.Errorf("the summary takes %d lines at a width of %d", lines, width)
		}
	}
}

func TestShortPromptComesWithItsQuestion(t *testing.T) {
	question := strings.Repeat("The tests pass. ", 20) + "Shall I push?"
	if got := questionFor("yes", question); !strings.HasPrefix(got, "… ") || !strings.HasSuffix(got, "Shall I push?") {
		t.Errorf("got %q", got)
	}
	same(t, "after a prompt that speaks for itself", "", questionFor(strings.Repeat("Push it. ", 10), question))
}

func TestExcerptShowsTheTarget(t *testing.T) {
	command := "cd /repo && make && grep -rn " + strings.Repeat("-e pattern ", 20) + "~/.netrc | head"
	same(t, "excerpt", "… grep -rn -e pattern -… ~/.netrc | head",
		excerpt(command, shellast.Effect{Program: "grep", Target: "/home/u/.netrc"}))
}

func TestSummaryNeedsNoOtherRates(t *testing.T) {
	var texts [2]strings.Builder
	for i, only := range []bool{false, true} {
		r := of(corpus.Corpus{}, Options{SummaryOnly: only},
			calls(40, oracle.Unsafe, parse.Allowed), calls(30, oracle.Unsafe, parse.Blocked),
			calls(50, oracle.Safe, parse.Allowed, func(r *corpus.Row) { r.Tier, r.Reviewed = tiers.InProject, tiers.Unreviewed }))
		same(t, "precision is worked out", !only, r.Gate[0].Precision.Defined())
		if err := render.Write(&texts[i], r.Summary(View{}, 100), render.Terminal, 100); err != nil {
			t.Fatal(err)
		}
	}
	same(t, "summary", texts[0].String(), texts[1].String())
}
