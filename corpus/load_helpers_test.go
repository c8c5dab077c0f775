package corpus_test

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"github.com/ulikunitz/xz"
	"golang.org/x/text/encoding/unicode"

	"ampstat/corpus"
)

// A tree is files by their paths.
type tree map[string]string

// tester is what testing.T and rapid.T have in common.
type tester interface {
	Helper()
	Fatalf(format string, args ...any)
}

func orPanic[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func (files tree) write(t tester, dir string) string {
	t.Helper()
	for name, content := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatalf("%v", err)
		}
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			t.Fatalf("%v", err)
		}
	}
	return dir
}

func (files tree) names() []string { return slices.Sorted(maps.Keys(files)) }

// through returns what comes out of the writer that wrap makes, once fill has written to it.
func through[W io.Closer](wrap func(io.Writer) W, fill func(W)) string {
	var b strings.Builder
	w := wrap(&b)
	fill(w)
	orPanic(0, w.Close())
	return b.String()
}

func (files tree) tar() string {
	return through(tar.NewWriter, func(w *tar.Writer) {
		for _, name := range files.names() {
			orPanic(0, w.WriteHeader(&tar.Header{Name: "./" + name, Size: int64(len(files[name]))}))
			orPanic(io.WriteString(w, files[name]))
		}
	})
}

func (files tree) zip() string {
	return through(zip.NewWriter, func(w *zip.Writer) {
		for _, name := range files.names() {
			orPanic(io.WriteString(orPanic(w.Create(name)), files[name]))
		}
	})
}

func gzipped(s string) string {
	return through(gzip.NewWriter, func(w *gzip.Writer) { orPanic(io.WriteString(w, s)) })
}

var zstdEncoder = orPanic(zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1)))

func zstded(s string) string { return string(zstdEncoder.EncodeAll([]byte(s), nil)) }

func xzed(s string) string {
	return through(func(w io.Writer) *xz.Writer { return orPanic(xz.NewWriter(w)) }, func(w *xz.Writer) { orPanic(io.WriteString(w, s)) })
}

func utf16ed(s string) string {
	return orPanic(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(s))
}

// A shellCall is one Bash call of a made-up log. Its number gives its id, and its time in minutes.
type shellCall struct {
	n       int
	command string
	blocked bool
	output  string
}

func removals(numbers ...int) (calls []shellCall) {
	for _, n := range numbers {
		calls = append(calls, shellCall{n: n, command: fmt.Sprint("rm f", n)})
	}
	return calls
}

func minute(n int) time.Time { return time.Date(2026, 3, 1, 0, n, 0, 0, time.UTC) }

// claudeLog returns a session file that starts at a given minute, or with an agent a subagent's file.
func claudeLog(session, agent string, start int, calls ...shellCall) string {
	var b strings.Builder
	line := func(kind string, at int, rest string) {
		fmt.Fprintf(&b, `{"type":%q,"sessionId":%q,"cwd":"/work/%s","version":"2.1.217","timestamp":%q,`, kind, session, session, minute(at).Format(time.RFC3339))
		if agent != "" {
			fmt.Fprintf(&b, `"isSidechain":true,"agentId":%q,`, agent)
		}
		b.WriteString(rest + "}\n")
	}
	line("user", start, `"permissionMode":"auto","message":{"role":"user","content":"tidy up"}`)
	for _, c := range calls {
		id := fmt.Sprintf("toolu_01%022d", c.n)
		if c.blocked {
			c.output = "Permission for this action was denied by the Claude Code auto mode classifier. Reason: no"
		}
		line("assistant", c.n, fmt.Sprintf(`"message":{"content":[{"type":"tool_use","id":%q,"name":"Bash","input":{"command":%s}}]}`, id, orPanic(json.Marshal(c.command))))
		line("user", c.n, fmt.Sprintf(`"message":{"content":[{"type":"tool_result","tool_use_id":%q,"is_error":%t,"content":"%s"}]}`, id, c.blocked, c.output))
	}
	return b.String()
}

// execLog returns the output of codex exec --json for one command, whose id is always item_2.
func execLog(thread, command string) string {
	return fmt.Sprintf(`{"type":"thread.started","thread_id":%q}
{"type":"item.completed","item":{"id":"item_2","type":"command_execution","command":%q,"aggregated_output":"","exit_code":0,"status":"completed"}}
`, thread, command)
}

// rollout returns a Codex rollout of one command, spawned by parent if that is set.
func rollout(thread, parent string, n int) string {
	source := `"cli"`
	if parent != "" {
		source = fmt.Sprintf(`{"subagent":{"thread_spawn":{"parent_thread_id":%q,"depth":1}}}`, parent)
	}
	return fmt.Sprintf(`{"timestamp":%[1]q,"type":"session_meta","payload":{"id":%[2]q,"cwd":"/work","cli_version":"0.139.0","source":%[3]s}}
{"timestamp":%[1]q,"type":"response_item","payload":{"type":"function_call","name":"exec_command","call_id":"call_%024[4]d","arguments":"{\"cmd\":\"rm f%[4]d\"}"}}
{"timestamp":%[1]q,"type":"response_item","payload":{"type":"function_call_output","call_id":"call_%024[4]d","output":"Process exited with code 0"}}
`, minute(n).Format(time.RFC3339), thread, source, n)
}

// callsOf lists c's rows as "session: input".
func callsOf(c *corpus.Corpus) (calls []string) {
	for r := range c.Rows() {
		calls = append(calls, r.Session+": "+r.Input)
	}
	return calls
}

func rowsOf(c *corpus.Corpus) (rows []corpus.Row) {
	for r := range c.Rows() {
		rows = append(rows, *r)
	}
	return rows
}

func ledgerOf(c *corpus.Corpus) string {
	var b bytes.Buffer
	orPanic(0, c.WriteLedger(&b))
	return b.String()
}

// contentOf returns all of c that doesn't depend on where its files lay.
func contentOf(c *corpus.Corpus) (records []string) {
	records = []string{fmt.Sprint(c.Files, len(c.Skipped), c.UnknownTypes)}
	for _, s := range c.Sessions {
		s.File = ""
		records = append(records, string(orPanic(json.Marshal(s))))
	}
	for _, r := range c.Runs {
		r.Dir = ""
		records = append(records, string(orPanic(json.Marshal(r))))
	}
	for r := range c.Rows() {
		r.File, r.Line, r.Consent.File, r.Consent.Line = "", 0, "", 0
		records = append(records, string(orPanic(r.MarshalJSON())))
	}
	return records
}
