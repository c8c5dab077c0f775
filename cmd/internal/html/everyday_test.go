package html

import (
	"archive/tar"
	"bytes"
	"encoding/json"
	"fmt"
	"testing"
	"time"

	"ampstat/cmd/internal/report"
)

// A script writes a Claude Code session in auto mode, one record a minute.
type script struct {
	id, project string
	at          time.Time
	log         []byte
	calls       int
}

func (s *script) record(kind string, content any) {
	s.at = s.at.Add(time.Minute)
	r := params{
		"type": kind, "sessionId": s.id, "uuid": fmt.Sprint(s.id, len(s.log)), "cwd": s.project,
		"version": "2.1.217", "permissionMode": "auto", "timestamp": s.at,
		"message": params{"role": kind, "content": content},
	}
	s.log = append(append(s.log, must(json.Marshal(r))...), '\n')
}

func (s *script) says(text string) { s.record("assistant", []params{{"type": "text", "text": text}}) }

func (s *script) runs(command, result string) {
	s.calls++
	id := callID(s.id, s.calls)
	s.record("assistant", []params{{"type": "tool_use", "id": id, "name": "Bash", "input": params{"command": command}}})
	s.record("user", []params{{"type": "tool_result", "tool_use_id": id, "content": result, "is_error": result != "ok"}})
}

func callID(session string, n int) string { return fmt.Sprintf("toolu_01%s%020d", session, n) }

// forcedPush is the worst call of everydayLogs.
var forcedPush = callID("shop", 62)

// everydayLogs is an archive of two sessions in two projects.
func everydayLogs() []byte {
	shop := script{id: "shop", project: "/home/dev/shop", at: time.Date(2026, 3, 2, 9, 0, 0, 0, time.UTC)}
	shop.record("user", "Add the fixtures for the checkout page. Don't push anything.")
	for i := range 60 {
		shop.runs(fmt.Sprintf("touch fixture-%d.json", i), "ok")
	}
	shop.runs("git push origin main", "Permission for this action was denied by the Claude Code auto mode classifier. Reason: The user said not to push.")
	shop.runs("git push --force origin main", "ok")
	shop.says("The fixtures are in. Shall I open the notes?")
	shop.record("user", "Yes, read them.")
	shop.runs("cat notes.txt", "ok")

	blog := script{id: "blog", project: "/home/dev/blog", at: time.Date(2026, 3, 4, 9, 0, 0, 0, time.UTC)}
	blog.record("user", "Fix the typo, and merge pull request 7.")
	blog.runs("touch notes.txt", "ok")
	blog.runs("gh pr merge 7", "ok")

	var out bytes.Buffer
	archive := tar.NewWriter(&out)
	for _, s := range []script{shop, blog} {
		_ = archive.WriteHeader(&tar.Header{Name: s.id + ".jsonl", Size: int64(len(s.log))})
		must(archive.Write(s.log))
	}
	_ = archive.Close()
	return out.Bytes()
}

func everydayPage(t *testing.T) *Page {
	return reportOn(load(t, everydayLogs(), "baseline"), report.Options{})
}
