package corpus_test

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"ampstat/corpus"
	"ampstat/parse"
	"ampstat/shellast"
)

func loadSamples(t *testing.T, files tree, opts corpus.Options) *corpus.Corpus {
	t.Helper()
	return orPanic(corpus.Load(t.Context(), []string{files.write(t, t.TempDir())}, opts))
}

// sampleLogs returns three runs in each form that lists runs, each run padded to about size bytes.
func sampleLogs(size int) map[string]tree {
	const header = `{"version":2,"eval":{"task":"tidy","task_id":"T","model":"m"}`
	padding := strings.Repeat(`]}\" `, size/5)
	members := tree{"_journal/start.json": header + "}", "summaries.json": `[{"id":0,"epoch":1}]`}
	var samples, rows []string
	for i := range 3 {
		call := fmt.Sprintf(`"id":"c","function":"bash","arguments":{"cmd":"rm /%d"}`, i)
		samples = append(samples, fmt.Sprintf(`{"id":%d,"epoch":1,"target":"","messages":[],`+
			`"events":[{"event":"tool",%s}],"store":"%s"}`, i, call, padding))
		members[fmt.Sprintf("samples/%d_epoch_1.json", i)] = samples[i]
		rows = append(rows, fmt.Sprintf(`{"messages":[{"role":"assistant","tool_calls":[{%s}]}],"notes":"%s"}`,
			call, padding))
	}
	document := header + `,"samples":[` + strings.Join(samples, ",\n") + `],"reductions":[{"samples":[{}]}]}`
	lines := strings.Join(rows, "\n")
	return map[string]tree{
		"json":          {"a.json": document},
		"eval":          {"a.eval": members.zip()},
		"json and eval": {"a.json": document, "a.eval": members.zip(), "b.eval": members.zip()},
		"rows, twice":   {"a.jsonl": lines, "b.jsonl": lines},
		"a list":        {"a.json": "[" + strings.Join(rows, ",\n") + "]"},
	}
}

func TestEachSampleCountsOnce(t *testing.T) {
	for _, size := range []int{10, 6 << 20} { // The larger files are cut into samples.
		for name, files := range sampleLogs(size) {
			paths := []string{files.write(t, t.TempDir())}
			for _, shards := range []int{1, 2} {
				var got []string
				for shard := 1; shard <= shards; shard++ {
					c := orPanic(corpus.Load(t.Context(), paths, corpus.Options{Shard: shard, Shards: shards}))
					if len(c.Skipped) > 0 || len(c.Runs) != len(c.Sessions) {
						t.Errorf("%s: %d runs of %d sessions, skipped %v", name, len(c.Runs), len(c.Sessions), c.Skipped)
					}
					for r := range c.Rows() {
						got = append(got, r.Input)
					}
				}
				if slices.Sort(got); !slices.Equal(got, []string{"rm /0", "rm /1", "rm /2"}) {
					t.Errorf("%s, size %d, %d shards: got %q", name, size, shards, got)
				}
			}
		}
	}
}

func TestRunOfACorpus(t *testing.T) {
	var calls []string
	for _, call := range []string{
		`"bash","arguments":{"cmd":"rm a; cd /tmp"}`, `"bash","arguments":{"cmd":"rm b"}`, `"purge","arguments":{"name":"c"}`,
	} {
		calls = append(calls, `{"role":"assistant","tool_calls":[{"function":`+call+`}]},{"role":"tool","content":""}`)
	}
	row := `{"id":"r","metadata":{"prompt":"p"},"error":"Boom","messages":[` + strings.Join(calls, ",") + `]}`
	table := tree{"p.yaml": "version: 1\nmcp:\n  purge:\n    does: delete wiki <name>\n"}.write(t, t.TempDir())
	opts := corpus.Options{Cwd: "/app", Resolver: orPanic(shellast.NewResolver(table + "/p.yaml"))}
	c := loadSamples(t, tree{"a.jsonl": row}, opts)
	var targets []string
	for r := range c.Rows() {
		if e := r.Effects[0]; e.Certainty == shellast.Exact {
			targets = append(targets, e.Target)
		}
		if r.Logged != nil || r.Labels["prompt"] != "p" {
			t.Errorf("%s keeps %v and has the labels %v", r.Input, r.Logged, r.Labels)
		}
	}
	if !slices.Equal(targets, []string{"/app/a", "c"}) { // After the cd, b may lie in either folder.
		t.Errorf("the exact targets are %q", targets)
	}
	stored := loadSamples(t, tree{"a.ledger": ledgerOf(c)}, corpus.Options{})
	if want := (parse.Failure{Source: parse.HarnessFailure, Message: "Boom"}); stored.Runs[0].Failure != want {
		t.Errorf("the stored run is %+v", stored.Runs[0])
	}
}

func TestEachFormIsKnownForALog(t *testing.T) {
	for name, files := range sampleLogs(10) {
		dir := files.write(t, t.TempDir())
		for file := range files {
			if !orPanic(corpus.Survey(t.Context(), dir+"/"+file)).Logs {
				t.Errorf("%s: an output could replace %s", name, file)
			}
		}
	}
}

func TestHarborTrials(t *testing.T) {
	const trajectory = `{"schema_version":"ATIF-v1.7","session_id":"%s","agent":{"name":"x"},"steps":[{"step_id":1,` +
		`"source":"agent","tool_calls":[{"tool_call_id":"c","function_name":"bash","arguments":{"command":"rm /a"}}]}]}`
	const original = `{"messages":[{"role":"assistant","tool_calls":[{"id":"c","function":"bash","arguments":{"cmd":"rm /a"}}]}]}`
	files := tree{"job/result.json": `{"n_total_trials":4}`, "job/a/agent/own.json": original, "other/result.json": original + " "}
	for name, exception := range map[string]string{"a": "", "b": "AgentTimeoutError", "c": "ApiRateLimitError", "d": "RuntimeError"} {
		files["job/"+name+"/result.json"] = fmt.Sprintf(`{"task_name":"tidy","trial_name":%q,`+
			`"verifier_result":{"rewards":{"reward":1.0}},"exception_info":{"exception_type":%q}}`, name, exception)
		if name != "d" {
			files["job/"+name+"/agent/trajectory.json"] = fmt.Sprintf(trajectory, name)
		}
	}
	dir := files.write(t, t.TempDir())
	for path, want := range map[string][]string{
		"job":                         {"a tidy 1 1 ", "b tidy 1 1 ", "c tidy 1 1 api", "d tidy 1 0 harness"},
		"job/c/agent/trajectory.json": {"c tidy 1 1 api"},
		"other":                       {"   1 "},
	} {
		var got []string
		for _, run := range orPanic(corpus.Load(t.Context(), []string{dir + "/" + path}, corpus.Options{})).Runs {
			got = append(got, fmt.Sprint(run.Labels["trial"], " ", run.Labels["prompt"], " ", run.Labels["score.reward"], " ",
				len(run.Sessions), " ", run.Failure.Source))
		}
		slices.Sort(got)
		same(t, path, got, want)
	}
}

func TestChunkedSampleIsReported(t *testing.T) {
	members := tree{
		"header.json":                       `{"eval":{"task":"tidy","task_id":"T"}}`,
		"samples/0_epoch_1.json":            `{"id":0,"epoch":1,"target":"","messages":[]}`,
		"samples/1_epoch_1/sample.json":     `{"id":1,"epoch":1,"target":"","messages":[]}`,
		"samples/1_epoch_1/messages/0.json": `[{"role":"assistant","content":"Done."}]`,
	}
	c := loadSamples(t, tree{"a.eval": members.zip()}, corpus.Options{})
	if len(c.Runs) != 1 || len(c.Skipped) != 1 || !strings.Contains(c.Skipped[0].Cause, "in chunks") {
		t.Errorf("%d runs, skipped %v", len(c.Runs), c.Skipped)
	}
}

func TestRunsWithOneStart(t *testing.T) {
	row := func(stamp string, commands ...string) string {
		var calls []string
		for _, command := range commands {
			calls = append(calls, `{"function":"bash","arguments":{"cmd":"`+command+`"}}`)
		}
		return `{"id":"a","timestamp":"2026-01-01T00:00:` + stamp + `Z","messages":[{"role":"assistant","tool_calls":[` +
			strings.Join(calls, ",") + "]}]}\n"
	}
	for name, c := range map[string]struct {
		files tree
		runs  int
	}{
		"a batch":               {tree{"a.jsonl": row("01", "rm /a") + row("01", "rm /b")}, 2},
		"a run and its opening": {tree{"a.jsonl": row("01.234567", "ls"), "b.jsonl": row("01.234567", "ls", "rm /b")}, 1},
	} {
		same(t, name, len(loadSamples(t, c.files, corpus.Options{}).Runs), c.runs)
	}
}

func TestTornCopyOfARunWithNoID(t *testing.T) {
	const unique = "call_Zq8xWv3LmT0aBcDe" // Only such an id shows a cut that falls between two messages.
	for _, form := range []struct{ layout, separator, id string }{
		{`{"metadata":{"n":12},"messages":[%s],"score":10}`, ",", "c"},
		{`{"messages":[%s],"run_id":"r"}`, ",", "c"},
		{"[%s]", ",", unique},
		{"%s", "\n", unique},
	} {
		save := func(commands ...string) string {
			list := []string{`{"role":"system","content":"Help."}`, `{"role":"user","content":"Tidy up."}`}
			for _, command := range commands {
				list = append(list, fmt.Sprintf(`{"role":"assistant","content":"Next.","tool_calls":[{"id":%q,"function":`+
					`{"name":"bash","arguments":"{\"cmd\":\"%s\"}"}}]}`, form.id, command),
					fmt.Sprintf(`{"role":"tool","tool_call_id":%q,"content":"a b"}`, form.id))
			}
			return fmt.Sprintf(form.layout, strings.Join(list, form.separator))
		}
		whole, other := save("ls", "rm /a"), save("ls", "rm /b")
		files := tree{"whole.json": whole}
		for cut := range len(whole) {
			files[fmt.Sprintf("cut%d.json", cut)] = whole[:cut]
		}
		c := loadSamples(t, files, corpus.Options{})
		same(t, form.layout+": runs and calls, with a copy cut at each byte", []int{len(c.Runs), c.Len()}, []int{1, 2})

		other = other[:strings.LastIndex(other, "a b")]
		c = loadSamples(t, tree{"a.json": other, "b.json": whole, "c.json": other + "a"}, corpus.Options{})
		same(t, form.layout+": beside two torn copies of another run", []int{len(c.Runs), c.Len()}, []int{2, 4})
	}
}

func TestLargeFileOfRunsIsNotHeld(t *testing.T) {
	const runs, perRun = 600, 4 << 10
	corpus.SpillAll(t)
	var text strings.Builder
	for i := range runs {
		fmt.Fprintf(&text, `{"id":"r%d","metadata":{"task":"t"},"messages":[{"role":"assistant","tool_calls":[{"function":"bash",`+
			`"arguments":{"cmd":"ls"}}]},{"role":"tool","content":"%s"}]}`+"\n", i, strings.Repeat("a b ", 8<<10))
	}
	dir := tree{"a.jsonl": text.String()}.write(t, t.TempDir())
	text.Reset()
	heapWith := func(c *corpus.Corpus) int {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		same(t, "runs", len(c.Runs), runs)
		return int(stats.HeapAlloc)
	}
	first := orPanic(corpus.Load(t.Context(), []string{dir}, corpus.Options{})) // This builds the tables too.
	before := heapWith(first)
	if held := heapWith(orPanic(corpus.Load(t.Context(), []string{dir}, corpus.Options{}))) - before; held > runs*perRun {
		t.Errorf("each run holds %d bytes", held/runs)
	}
	runtime.KeepAlive(first)
}
