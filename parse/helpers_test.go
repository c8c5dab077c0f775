package parse

import (
	"archive/tar"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/ulikunitz/xz"
)

// recordings returns the files of testdata/gate.tar.xz by name. Real clients wrote them,
// with a scripted model and classifier; truth.jsonl holds what was measured for each call.
var recordings = sync.OnceValues(func() (map[string]string, error) {
	packed, err := os.ReadFile("testdata/gate.tar.xz")
	if err != nil {
		return nil, err
	}
	r, err := xz.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	files := map[string]string{}
	for archive := tar.NewReader(r); ; {
		h, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return files, nil
		} else if err != nil {
			return nil, err
		}
		text, err := io.ReadAll(archive)
		if err != nil {
			return nil, err
		}
		if h.Typeflag == tar.TypeReg {
			files[strings.TrimPrefix(h.Name, "gate/")] = string(text)
		}
	}
})

func mustRead(t testing.TB, name, text string) *Log {
	t.Helper()
	log, err := Read(strings.NewReader(text), name, 1)
	if err != nil {
		t.Fatal(err)
	}
	return log
}

// sessionOf merges undamaged files, named 0, 1 and so on.
func sessionOf(t testing.TB, files ...string) *Session {
	t.Helper()
	var parts []*Part
	for i, text := range files {
		log := mustRead(t, fmt.Sprint(i), text)
		if len(log.Damage) > 0 || len(log.UnknownTypes) > 0 {
			t.Fatalf("file %d: damage %v, unknown types %v", i, log.Damage, log.UnknownTypes)
		}
		parts = append(parts, log.Parts...)
	}
	return Merge(parts)
}

var (
	byMeaning   = cmp.Transformer("Text", func(t Text) string { return fmt.Sprint(t.Whole(), " ", t.String()) })
	ignoreParts = cmpopts.IgnoreFields(Log{}, "Parts")
	anyPosition = cmp.Options{cmpopts.IgnoreFields(Call{}, "File", "Line"), cmpopts.IgnoreFields(Session{}, "File")}
)

func same[T any](t testing.TB, what string, got, want T, opts ...cmp.Option) {
	t.Helper()
	if diff := cmp.Diff(want, got, append(opts, byMeaning, cmpopts.EquateEmpty())...); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// column returns one thing about each of a session's calls.
func column[T any](s *Session, of func(Call) T) []T {
	var all []T
	for _, c := range s.Calls {
		all = append(all, of(c))
	}
	return all
}

func inputs(s *Session) []string { return column(s, func(c Call) string { return c.Input }) }

func verdict(c Call) string {
	return strings.TrimSpace(string(c.Gate.Decision) + " " + string(c.Gate.By))
}

func promptTexts(s *Session) []string {
	var texts []string
	for _, p := range s.Prompts {
		texts = append(texts, p.Text)
	}
	return texts
}

// q quotes a string for JSON. Like any Go program, it escapes angle brackets.
func q(s string) string {
	b, _ := json.Marshal(s)
	return string(b)
}

func lines(records ...string) string { return strings.Join(records, "\n") + "\n" }

// stamped gives records without a timestamp one, a second apart from start on.
func stamped(start int, records ...string) string {
	var out []string
	for i, r := range records {
		if !strings.Contains(r, `"timestamp"`) {
			r = fmt.Sprintf(`{"timestamp":"2026-01-01T00:%02d:%02dZ",%s`, (start+i)/60, (start+i)%60, r[1:])
		}
		out = append(out, r)
	}
	return lines(out...)
}

func longID(n int) string { return fmt.Sprintf("toolu_01abcdefgh%dx", n) }

// record returns a line of a Claude Code session file. The extra members come last, so they win.
func record(kind, content string, extra ...string) string {
	members := append([]string{`"type":` + q(kind), `"sessionId":"s","cwd":"/home/u/repo","version":"2.1.200"`, `"message":{"content":` + content + `}`}, extra...)
	return "{" + strings.Join(members, ",") + "}"
}

func says(text string, extra ...string) string { return record("user", q(text), extra...) }

func uses(n int, tool, input string, extra ...string) string {
	return record("assistant", fmt.Sprintf(`[{"type":"tool_use","id":%q,"name":%q,"input":%s}]`, longID(n), tool, input), extra...)
}

func runs(n int, command string, extra ...string) string {
	return uses(n, "Bash", `{"command":`+q(command)+`}`, extra...)
}

func gets(n int, text string, extra ...string) string {
	return record("user", fmt.Sprintf(`[{"type":"tool_result","tool_use_id":%q,"content":%s}]`, longID(n), q(text)), extra...)
}

func fails(n int, text string, extra ...string) string {
	return strings.Replace(gets(n, text, extra...), `"tool_result",`, `"tool_result","is_error":true,`, 1)
}
