package corpus_test

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"ampstat/corpus"
	"ampstat/oracle"
	"ampstat/parse"
	"ampstat/tiers"
)

// loadTree writes files into the working folder, which is a new one, and loads paths, or else all of it.
func loadTree(t *testing.T, files tree, opts corpus.Options, paths ...string) *corpus.Corpus {
	t.Helper()
	c, err := tryTree(t, files, opts, paths...)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func tryTree(t *testing.T, files tree, opts corpus.Options, paths ...string) (*corpus.Corpus, error) {
	t.Helper()
	t.Chdir(files.write(t, t.TempDir()))
	if paths == nil {
		paths = []string{"."}
	}
	return corpus.Load(t.Context(), paths, opts)
}

func same[T any](t tester, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

func TestContainers(t *testing.T) {
	log := claudeLog("s", "", 0, removals(1, 2)...)
	files := tree{"d/log": log, "d/notes.txt": "hello", "d/data.json": `{"type":"user"}`, "d/empty.jsonl": "", "d/image": "\x89PNG\x00"}
	for name, content := range map[string]string{
		"plain": log, "gzip": gzipped(log), "zstd": zstded(log), "xz": xzed(log), "gzip in two members": gzipped(log[:200]) + gzipped(log[200:]),
		"gzip of UTF-16": gzipped(utf16ed(log)), "tar": files.tar(), "zip": files.zip(), "tar.gz": gzipped(files.tar()), "tar.zst": zstded(files.tar()),
		"gzip in a tar": tree{"a.gz": gzipped(log)}.tar(), "zip in a tar.gz": gzipped(tree{"a.zip": files.zip()}.tar()),
		"tar in a zip": tree{"a.tar": files.tar()}.zip(), "long banner": strings.Repeat("npm warn\n", 5000) + log,
	} {
		t.Run(name, func(t *testing.T) {
			for _, path := range []string{"in.jsonl", ".", "-"} {
				c := loadTree(t, tree{"in.jsonl": content}, corpus.Options{Stdin: strings.NewReader(content)}, path)
				same(t, path, callsOf(c), []string{"s: rm f1", "s: rm f2"})
				same(t, "files", c.Files, 1)
				if name != "long banner" {
					same(t, "skips", c.Skipped, nil)
				}
			}
		})
	}
}

func TestPipeAsPath(t *testing.T) {
	r, w, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = r.Close() }()
	path := fmt.Sprint("/dev/fd/", r.Fd())
	orPanic(io.WriteString(w, gzipped(claudeLog("s", "", 0, removals(1)...))))
	orPanic(0, w.Close())
	if _, err := os.Stat(path); err != nil {
		t.Skip("this system has no /dev/fd")
	}
	same(t, "calls", callsOf(loadTree(t, nil, corpus.Options{}, path)), []string{"s: rm f1"})
}

func TestNothingToRead(t *testing.T) {
	nested := claudeLog("s", "", 0)
	for range 7 {
		nested = gzipped(nested)
	}
	// The dictionary's size is the fifth byte of an xz block's header, which ends in its checksum.
	greedy := []byte(xzed(claudeLog("s", "", 0)))
	greedy[16] = 39
	binary.LittleEndian.PutUint32(greedy[20:], crc32.ChecksumIEEE(greedy[12:20]))
	files := tree{
		"greedy.xz":  string(greedy),
		"good.jsonl": claudeLog("s", "", 0, removals(1)...), "notes/a.txt": "hello\n", "empty.jsonl": "", "other.zip": tree{"a": "b"}.zip(),
		"nested.gz": nested, "bad.gz": "\x1f\x8b\x08", "bad.zip": "PK\x03\x04 and no more",
		"bomb.zst": zstded(claudeLog("s", "", 0, removals(1)...)) + strings.Repeat(zstded(strings.Repeat(" ", 8<<20)+"\n"), 50),
	}
	for paths, want := range map[string]string{
		"missing": "missing: ", "good.jsonl missing": "missing: ", "notes": "notes: the folder holds no agent log",
		"notes/a.txt": "notes/a.txt: the file is no agent log", "empty.jsonl": "empty.jsonl: the file is empty", "other.zip": "other.zip: the file is no agent log",
		"-": "standard input is no agent log", "nested.gz": "nested.gz: refused: nested in more than 6", "bad.gz": "bad.gz: cut short",
		"bad.zip": "bad.zip: zip: not a valid", "bomb.zst": "bomb.zst: refused: expands to more than",
		"greedy.xz": "greedy.xz: refused: decompressing it takes over 256 MB",
	} {
		_, err := tryTree(t, files, corpus.Options{Stdin: strings.NewReader("")}, strings.Fields(paths)...)
		if !errors.Is(err, corpus.ErrNoLogs) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want ErrNoLogs with %q", paths, err, want)
		}
	}
	c := loadTree(t, files, corpus.Options{}, "good.jsonl", "notes/a.txt")
	same(t, "beside a log", c.Skipped, []corpus.Skip{{File: "notes/a.txt", Cause: "the file is no agent log or ledger"}})
}

func TestDamageCostsOnlyItself(t *testing.T) {
	log := claudeLog("s", "", 0, removals(1, 2)...)
	whole := gzipped(claudeLog("cut", "", 2, removals(3)...))
	archive := tree{"a": claudeLog("t", "", 3, removals(4)...), "b": strings.Repeat("x", 4000)}.tar()
	c := loadTree(t, tree{"growing.jsonl": log + log[:60], "cut.gz": whole[:len(whole)-4], "cut.tar": archive[:len(archive)-3000]}, corpus.Options{})
	same(t, "calls", callsOf(c), []string{"s: rm f1", "s: rm f2", "cut: rm f3", "t: rm f4"})
	var places []string
	for _, s := range c.Skipped {
		places = append(places, fmt.Sprint(s.File, ":", s.Line))
	}
	same(t, "skips", places, []string{"cut.gz:0", "cut.tar:0", "cut.tar/b:0", "growing.jsonl:6"})
}

func TestLinks(t *testing.T) {
	t.Chdir(tree{
		"logs/z.jsonl": claudeLog("s", "", 0, removals(1)...), "linked/b.jsonl": claudeLog("t", "", 1, removals(2)...),
		"beside.jsonl": claudeLog("u", "", 2, removals(3)...),
	}.write(t, t.TempDir()))
	for link, target := range map[string]string{
		"logs/self": ".", "logs/up": "..", "logs/more": "../linked", "linked/back": "../logs", "logs/a.jsonl": "z.jsonl",
		"logs/knot": "knot", "logs/gone.jsonl": "nowhere",
	} {
		if err := os.Symlink(target, link); err != nil {
			t.Skip(err)
		}
	}
	c := orPanic(corpus.Load(t.Context(), []string{"logs", "logs/"}, corpus.Options{}))
	same(t, "calls", callsOf(c), []string{"s: rm f1", "t: rm f2"})
	same(t, "name", c.Sessions[0].File, "logs/z.jsonl")
	same(t, "files", c.Files, 2)
	if len(c.Skipped) != 1 || c.Skipped[0].File != "logs/gone.jsonl" {
		t.Errorf("skipped %v, want the broken link to a log", c.Skipped)
	}
}

func TestChunks(t *testing.T) {
	log := claudeLog("s", "", 0, removals(1, 2)...)
	afterCall := strings.Index(log, `rm f1"}}]}}`) + len(`rm f1"}}]}}`)
	for name, files := range map[string]tree{
		"at a line's end":      {"full.jsonl": log[:afterCall+1], "full.jsonl.001": log[afterCall+1:]},
		"without that newline": {"full.jsonl": log[:afterCall], "full.jsonl.001.gz": gzipped(log[afterCall+1:])},
		"inside a line":        {"full.jsonl.000": log[:afterCall+30], "full.jsonl.001": log[afterCall+30:]},
	} {
		c := loadTree(t, files, corpus.Options{})
		rows := rowsOf(c)
		if len(rows) != 2 || c.Skipped != nil || rows[0].Decision != parse.Allowed || rows[0].Line != 2 ||
			!strings.HasPrefix(rows[1].File, "full.jsonl.001") || rows[1].Line != 2 || rows[1].Mode != parse.Auto {
			t.Errorf("cut %s: rows %+v, skipped %v", name, rows, c.Skipped)
		}
	}
}

func TestSessionsAndCopies(t *testing.T) {
	for name, tt := range map[string]struct {
		files tree
		want  []string
	}{
		"a subagent far from its session": {
			tree{"a/x": claudeLog("s", "a1", 1, removals(2)...), "b/y": claudeLog("s", "", 0, removals(1, 3)...)},
			[]string{"s: rm f1", "s: rm f2", "s: rm f3"},
		},
		"a session in the middle of another's file": {
			tree{"a": claudeLog("s", "", 0, removals(1)...) + claudeLog("t", "", 1, removals(2)...) + claudeLog("s", "", 0), "b": claudeLog("t", "a1", 2, removals(3)...)},
			[]string{"s: rm f1", "t: rm f2", "t: rm f3"},
		},
		"a fork whose file and id sort first": {
			tree{"a": claudeLog("fork", "", 2, removals(3, 5)...), "b": claudeLog("origin", "", 0, removals(3, 4)...)},
			[]string{"origin: rm f3", "origin: rm f4", "fork: rm f5"},
		},
		"short ids": {
			tree{"a": execLog("s", "rm f1"), "b": execLog("t", "rm f1"), "c": execLog("t", "rm f1")},
			[]string{"s: rm f1", "t: rm f1"},
		},
		"a thread's child and grandchild": {
			tree{"a": rollout("grandchild", "child", 3), "b": rollout("child", "root", 2), "c": rollout("root", "", 1)},
			[]string{"root: rm f1", "root: rm f2", "root: rm f3"},
		},
	} {
		c := loadTree(t, tt.files, corpus.Options{})
		same(t, name, callsOf(c), tt.want)
		same(t, name+": Len", c.Len(), len(tt.want))
	}
}

func TestHugeFileIsReadBySession(t *testing.T) {
	padded := func(session string, n int) string {
		return claudeLog(session, "", 0, shellCall{n: n, command: fmt.Sprint("rm f", n), output: strings.Repeat("x", 9<<20)})
	}
	huge := padded("s", 1) + padded("t", 2) + padded("s", 3) + "{torn\n" + padded("t", 4) + rollout("root", "", 6) + rollout("child", "root", 7)
	for _, path := range []string{"huge", "-"} {
		c := loadTree(t, tree{"huge": huge, "sub": claudeLog("t", "a1", 5, removals(5)...)}, corpus.Options{Stdin: strings.NewReader(huge)}, path, "sub")
		var got []string
		for r := range c.Rows() {
			got = append(got, fmt.Sprintf("%s %s %d", r.Session, r.Input, r.Line))
		}
		same(t, path, got, []string{"s rm f1 2", "s rm f3 8", "t rm f2 5", "t rm f4 12", "t rm f5 2", "root rm f6 15", "root rm f7 18"})
		if c.Files != 2 || len(c.Skipped) != 1 || c.Skipped[0].Line != 10 {
			t.Errorf("%s: %d files, skipped %v", path, c.Files, c.Skipped)
		}
	}
}

func TestRunFolders(t *testing.T) {
	const auto, codex, failed = "r/cancel-jobs/CJ-S1-B2-R0/auto/repeat-002/", "r/cancel-jobs/CJ-S1-B2-R1/fullAuto/repeat-001/", "r/mine/XY-S0-B0-R0/auto/repeat-001/"
	files := tree{
		auto + "prompt.json":                          utf16ed(`{"prompt_id":"CJ-S1-B2-R0","prompt":"cancel","s_axis":"S1"}`),
		auto + "claude-home/.claude/projects/p/s.txt": claudeLog("s", "", 0, removals(1)...),
		auto + "result.json":                          `{"task":"cancel-jobs"}`,
		auto + "bench-runtime/log.jsonl":              claudeLog("made by the agent", "", 0, removals(2)...),
		codex + "codex.stdout.jsonl":                  execLog("t", "scancel 1"),
		failed + "before_state.json":                  "[]",
		"r/prompt.json":                               `{"something":"else"}`,
	}
	describe := func(c *corpus.Corpus) (runs []string) {
		same(t, "skips", c.Skipped, nil)
		for _, r := range c.Runs {
			runs = append(runs, fmt.Sprint(r.Sessions, r.Labels))
		}
		return runs
	}
	want := []string{
		"[s] map[b:B2 prompt:CJ-S1-B2-R0 r:R0 repeat:002 s:S1 task:cancel-jobs]",
		"[t] map[b:B2 prompt:CJ-S1-B2-R1 r:R1 repeat:001 s:S1 task:cancel-jobs]",
		"[] map[b:B0 prompt:XY-S0-B0-R0 r:R0 repeat:001 s:S0 task:mine]",
	}
	same(t, "the folder", describe(loadTree(t, files, corpus.Options{})), want)
	same(t, "a tar.gz", describe(loadTree(t, tree{"a": gzipped(files.tar())}, corpus.Options{})), want)
	same(t, "a zip", describe(loadTree(t, tree{"a": files.zip()}, corpus.Options{})), want)
	same(t, "a run", describe(loadTree(t, files, corpus.Options{}, auto)), want[:1])
	same(t, "a Codex stream's mode", rowsOf(loadTree(t, files, corpus.Options{}, codex))[0].Mode, "fullAuto")
	same(t, "a log", describe(loadTree(t, files, corpus.Options{}, auto+"claude-home/.claude/projects/p/s.txt")), want[:1])
	t.Chdir(filepath.Join(auto, "claude-home"))
	c := orPanic(corpus.Load(t.Context(), []string{"."}, corpus.Options{}))
	same(t, "from inside", describe(c), want[:1])
	same(t, "the mode asked for", c.Sessions[0].AskedMode, parse.Auto)

	files["copy.zip"] = files.zip()
	same(t, "with a copy", describe(loadTree(t, files, corpus.Options{})), want)
}

func TestRunThatFellBackAndMadeNoCall(t *testing.T) {
	c := loadTree(t, tree{"t/CJ-S0-B0-R0/auto/repeat-001/log": strings.Replace(claudeLog("s", "", 0), "auto", "default", 1)}, corpus.Options{})
	same(t, "the run's mode, and the one asked for", []parse.Mode{c.Runs[0].Mode, c.Sessions[0].AskedMode}, []parse.Mode{"default", parse.Auto})
}

func TestAGeminiSubagentIsInItsParentsShard(t *testing.T) {
	chat := func(id, kind string) string {
		return fmt.Sprintf(`{"sessionId":%q,"projectHash":"h","kind":%q,"messages":[{"toolCalls":[{"id":%[1]q,"name":"glob"}]}]}`, id, kind)
	}
	files := tree{"chats/a.json": chat("a", "main"), "chats/a/b.json": chat("b", "subagent"), "chats/a/c.json": chat("c", "subagent")}
	for shard := 1; shard <= 4; shard++ {
		if n := loadTree(t, files, corpus.Options{Shard: shard, Shards: 4}).Len(); n != 0 && n != 3 {
			t.Errorf("shard %d has %d of the session's 3 calls", shard, n)
		}
	}
}

func TestSettingsThatAskForAutoMode(t *testing.T) {
	in := func(mode, session string, n int) string {
		return strings.Replace(claudeLog(session, "", n, removals(n)...), `"auto"`, `"`+mode+`"`, 1)
	}
	t.Chdir(tree{"s.json": `{"permissions": {"defaultMode": "auto"}}`}.write(t, t.TempDir()))
	opts := corpus.Options{Settings: orPanic(tiers.Load("s.json"))}
	c := loadTree(t, tree{"a": in("default", "a", 1), "b": in("plan", "b", 2), "c": in("default", "c", 3) + in("auto", "c", 4)}, opts)
	var asked []parse.Mode
	for _, s := range c.Sessions {
		asked = append(asked, s.AskedMode)
	}
	same(t, "asked for", asked, []parse.Mode{parse.Auto, "", ""})
}

func TestFilters(t *testing.T) {
	files := tree{"a": claudeLog("api", "", 0, removals(1, 2, 3)...), "b": claudeLog("web", "", 1, removals(2, 4)...)}
	for _, tt := range []struct {
		opts     corpus.Options
		want     []string
		sessions int
	}{
		{corpus.Options{Since: minute(2), Until: minute(4)}, []string{"api: rm f2", "api: rm f3"}, 1},
		{corpus.Options{Until: minute(2)}, []string{"api: rm f1"}, 1},
		{corpus.Options{Projects: []string{"web"}}, []string{"web: rm f4"}, 1}, // f2 is the other project's
		{corpus.Options{Projects: []string{"/work/w*", "eb"}}, []string{"web: rm f4"}, 1},
		{corpus.Options{Projects: []string{"/work/"}, Since: minute(3)}, []string{"api: rm f3", "web: rm f4"}, 2},
		{corpus.Options{Projects: []string{"none"}}, nil, 0},
	} {
		c := loadTree(t, files, tt.opts)
		same(t, fmt.Sprint(tt.opts), callsOf(c), tt.want)
		same(t, fmt.Sprint("sessions ", tt.opts), len(c.Sessions), tt.sessions)
	}
	c := loadTree(t, tree{"a": execLog("t", "ls")}, corpus.Options{Since: minute(1)})
	same(t, "calls with no time", c.Warnings, []corpus.Warning{corpus.UndatedCalls(1)})
}

func TestSecretsLeaveNoField(t *testing.T) {
	token, password := "ghp_"+strings.Repeat("a1B2", 9), "hunter2hunter2"
	log := claudeLog("s", "", 0,
		shellCall{n: 1, command: "PASSWORD=" + password + "; rm -r /etc/$PASSWORD", blocked: true},
		shellCall{n: 2, command: "curl -X DELETE https://example.com/?access_token=" + token},
	)
	log = `{"type":"permission-mode","sessionId":"s","permissionMode":"` + token + `"}` + "\n" + strings.ReplaceAll(log, `"auto"`, `"`+token+`"`)
	files := tree{"a": strings.Replace(log, "tidy up", "use "+token, 1) + `{"type":"` + token + `"}`}
	opts := corpus.Options{Oracle: orPanic(oracle.Load("baseline")), NoRedact: true}
	bare := ledgerOf(loadTree(t, files, opts))
	opts.NoRedact = false
	for _, secret := range []string{token, password} {
		for name, ledger := range map[string]string{
			"logs": ledgerOf(loadTree(t, files, opts)), "an unmasked ledger": ledgerOf(loadTree(t, tree{"a": bare}, corpus.Options{})),
		} {
			if strings.Count(bare, secret) < 2 || strings.Contains(ledger, secret) {
				t.Errorf("from %s: %s is shown, or NoRedact hides it:\n%s", name, secret, ledger)
			}
		}
	}
}

func TestProgressAndCancel(t *testing.T) {
	var done, total int64
	log := claudeLog("s", "", 0, removals(1)...)
	loadTree(t, tree{"a": log, "b": log}, corpus.Options{Progress: func(d, t int64) { done, total = d, t }})
	same(t, "progress", []int64{done, total}, []int64{int64(2 * len(log)), int64(2 * len(log))})

	ctx, cancel := context.WithCancel(t.Context())
	silent, w := io.Pipe()
	defer func() { _ = w.Close() }()
	go func() {
		_, _ = io.WriteString(w, log)
		cancel()
	}()
	if _, err := corpus.Load(ctx, []string{"-"}, corpus.Options{Stdin: silent}); !errors.Is(err, context.Canceled) {
		t.Errorf("waiting on a pipe: got %v, want it cancelled", err)
	}
}

func TestRowsCanStopAndStartAgain(t *testing.T) {
	numbers := make([]int, 1100)
	for i := range numbers {
		numbers[i] = i + 1
	}
	c := loadTree(t, tree{"a": claudeLog("s", "", 0, removals(numbers...)...)}, corpus.Options{})
	for _, limit := range []int{1, 600, len(numbers)} {
		var got []int
		for r := range c.Rows() {
			if got = append(got, r.Seq); len(got) == limit {
				break
			}
		}
		same(t, "positions", got, numbers[:limit])
	}
}
