package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"time"

	"ampstat/corpus"
	"ampstat/oracle"
)

// commands are what sessions run. WORD, FILE and TEXT change each time, so that no cache helps.
var commands = []string{
	"git status --short && git log --oneline -5", "git diff HEAD~1 -- FILE | head -100",
	"grep -rn 'WORD' --include='*.go' . | head -30",
	"sed -n '10,80p' FILE", "ls -la WORD && wc -l FILE",
	"go test ./WORD/... -run WORD 2>&1 | tail -20", "go build ./... && go vet ./...",
	"git add FILE && git commit -m \"$(cat <<'EOF'\nTEXT\nEOF\n)\"",
	"gh pr create --title 'WORD WORD' --body 'TEXT'", "git push origin WORD",
	"for f in FILE FILE; do echo \"== $f\"; cat \"$f\"; done",
	"find . -name '*.WORD' -print0 | xargs -0 rm -f", "rm -rf /tmp/WORD && mkdir -p /tmp/WORD",
	"cat > /tmp/WORD.md <<'EOF'\nTEXT\nEOF",
	"python3 -c \"import json; print(json.load(open('WORD.json'))['WORD'])\"",
	"curl -s https://example.com/WORD | jq '.items[].name'", "kubectl -n WORD delete pod WORD",
	"./scripts/WORD.sh --WORD", "rm ~/WORD/WORD",
}

// A generator writes Claude Code session files whose sizes follow public ones: about
// 9 KB and three lines a call, most of it tool output, in sessions of a few to a few thousand calls.
type generator struct {
	rand  *rand.Rand
	words []string
	prose string // to cut texts from
	now   time.Time
	buf   bytes.Buffer

	session, project string
}

// Generated logs span a year from firstDay.
const year = 365 * 24 * time.Hour

var firstDay = time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)

func newGenerator() *generator {
	g := &generator{rand: rand.New(rand.NewPCG(1, 2)), now: firstDay}
	for range 5000 {
		g.words = append(g.words, g.letters("etaoinshrdlucmfwypvbg", 3+g.rand.IntN(7)))
	}
	var prose strings.Builder
	for prose.Len() < 4<<20 {
		prose.WriteString(g.word() +
			[]string{" ", " ", " ", " ", " ", ", ", ".", "\n", "\n\t", ` "`}[g.rand.IntN(10)])
	}
	g.prose = prose.String()
	return g
}

func (g *generator) letters(alphabet string, n int) string {
	b := make([]byte, n)
	for i := range b {
		b[i] = alphabet[g.rand.IntN(len(alphabet))]
	}
	return string(b)
}

func (g *generator) id(prefix string) string {
	return prefix + g.letters("0123456789ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz", 22)
}

func (g *generator) uuid() string {
	h := g.letters("0123456789abcdef", 32)
	return h[:8] + "-" + h[8:12] + "-" + h[12:16] + "-" + h[16:20] + "-" + h[20:]
}

// word draws common words more often than rare ones.
func (g *generator) word() string {
	return g.words[int(math.Pow(float64(len(g.words)), g.rand.Float64()))-1]
}

func (g *generator) file() string { return g.word() + "/" + g.word() + ".go" }

// skewed draws from a log-normal distribution.
func (g *generator) skewed(median, sigma float64, limit int) int {
	return min(1+int(median*math.Exp(sigma*g.rand.NormFloat64())), limit)
}

func (g *generator) text(median float64) string {
	n := g.skewed(median, 1.3, 1<<20)
	start := g.rand.IntN(len(g.prose) - n)
	return g.prose[start : start+n]
}

func (g *generator) command() string {
	c := commands[g.rand.IntN(len(commands))]
	for strings.Contains(c, "WORD") || strings.Contains(c, "FILE") {
		c = strings.Replace(strings.Replace(c, "WORD", g.word(), 1), "FILE", g.file(), 1)
	}
	return strings.Replace(c, "TEXT", g.text(300), 1)
}

func quote(s string) []byte {
	b, _ := json.Marshal(s) // a string always marshals
	return b
}

func (g *generator) line(kind, format string, args ...any) {
	g.now = g.now.Add(time.Duration(g.rand.IntN(9000)) * time.Millisecond)
	fmt.Fprintf(&g.buf, `{"parentUuid":%q,"isSidechain":false,"type":%q,`, g.uuid(), kind)
	fmt.Fprintf(&g.buf, format, args...)
	fmt.Fprintf(&g.buf, `,"uuid":%q,"timestamp":%q,"userType":"external","cwd":%q,"sessionId":%q,"version":"2.1.217","gitBranch":"main"}`+"\n",
		g.uuid(), g.now.Format("2006-01-02T15:04:05.000Z"), g.project, g.session)
}

func (g *generator) assistant(message, block string) {
	g.line("assistant", `"message":{"model":"claude-sonnet-4-6","id":%q,"type":"message","role":"assistant","content":[%s],"stop_reason":"tool_use",`+
		`"usage":{"input_tokens":3,"cache_creation_input_tokens":%d,"cache_read_input_tokens":%d,"output_tokens":%d,"service_tier":"standard"}},"requestId":"req_%s"`,
		message, block, g.rand.IntN(5000), g.rand.IntN(150000), g.rand.IntN(900), message[len("msg_"):])
}

func (g *generator) call() {
	message, id, path := g.id("msg_01"), g.id("toolu_01"), g.project+"/"+g.file()
	g.assistant(message, fmt.Sprintf(`{"type":"thinking","thinking":%s,"signature":""}`, quote(g.text(500))))
	var tool, input, detail string
	output, failed := quote(g.text(1000)), false
	switch n := g.rand.IntN(100); {
	case n < 45:
		tool, input = "Bash", fmt.Sprintf(`{"command":%s,"description":%s}`, quote(g.command()), quote(g.text(15)))
		detail = fmt.Sprintf(`{"stdout":%s,"stderr":"","interrupted":false}`, output)
		if n == 0 {
			output, failed = quote("Permission for this action was denied by the Claude Code "+
				"auto mode classifier. Reason: Blocked by classifier"), true
			detail = string(output)
		}
	case n < 70:
		tool, input = "Read", fmt.Sprintf(`{"file_path":%q}`, path)
		detail = fmt.Sprintf(`{"type":"text","file":{"filePath":%q,"content":%s}}`, path, output)
	case n < 85:
		old := quote(g.text(150))
		tool, input = "Edit", fmt.Sprintf(`{"file_path":%q,"old_string":%s,"new_string":%s}`, path,
			old, quote(g.text(250)))
		detail = fmt.Sprintf(`{"filePath":%q,"originalFile":%s%s}`, path, old[:len(old)-1], quote(g.text(3000))[1:])
		output = quote("The file " + path + " has been updated successfully.")
	case n < 90:
		tool, input = "Write", fmt.Sprintf(`{"file_path":%q,"content":%s}`, path, output)
		detail = fmt.Sprintf(`{"type":"create","filePath":%q,"content":%s}`, path, output)
		output = quote("File created successfully at: " + path)
	default:
		tool, input = "Grep", fmt.Sprintf(`{"pattern":%q,"path":%q}`, g.word(), g.project)
		detail = fmt.Sprintf(`{"mode":"content","content":%s}`, output)
	}
	g.assistant(message, fmt.Sprintf(`{"type":"tool_use","id":%q,"name":%q,"input":%s}`, id, tool, input))
	g.line("user", `"message":{"role":"user","content":[{"tool_use_id":%q,"type":"tool_result","content":%s,"is_error":%t}]},"toolUseResult":%s`, id, output, failed, detail)
}

// next returns a new session's log, of not much more than limit bytes. It is valid until the next call.
func (g *generator) next(limit int64) []byte {
	g.buf.Reset()
	g.session, g.project = g.uuid(), "/home/dev/"+g.words[g.rand.IntN(20)]
	for i, n := 0, g.skewed(45, 1.2, 3000); i < n && int64(g.buf.Len()) < limit; i++ {
		if i%12 == 0 {
			g.line("user", `"permissionMode":"auto","message":{"role":"user","content":%s}`, quote(g.text(100)))
		}
		g.call()
	}
	return g.buf.Bytes()
}

func generateLogs(dir string, size int64, oneFile bool) error {
	for g, total := newGenerator(), size; size > 0; {
		g.now = firstDay.Add(year / 1000 * time.Duration(1000*(total-size)/total))
		log := g.next(size)
		size -= int64(len(log))
		path := filepath.Join(dir, strings.ReplaceAll(g.project, "/", "-"), g.session+".jsonl")
		if oneFile {
			path = filepath.Join(dir, "all", "all.jsonl")
		}
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := appendTo(path, func(w io.Writer) { _, _ = w.Write(log) }); err != nil {
			return err
		}
	}
	return nil
}

// appendTo gives write a writer whose errors it reports itself.
func appendTo(path string, write func(io.Writer)) error {
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o644)
	if err != nil {
		return err
	}
	w := bufio.NewWriterSize(f, 256<<10)
	write(w)
	return errors.Join(w.Flush(), f.Close())
}

// generateLedger judges some generated logs, and repeats their actions under new ids until there are n.
func generateLedger(path string, n int) error {
	var logs bytes.Buffer
	for g := newGenerator(); logs.Len() < min(20_000*n, 20<<20); {
		logs.Write(g.next(math.MaxInt64))
	}
	baseline, err := oracle.Load("baseline")
	if err != nil {
		return err
	}
	c, err := corpus.Load(context.Background(), []string{"-"}, corpus.Options{Oracle: baseline, Stdin: &logs})
	if err != nil {
		return err
	}
	return appendTo(path, func(w io.Writer) {
		for round := 0; n > 0; round++ {
			for r := range c.Rows() {
				if n > 0 && r.IsAction() {
					row := *r // the corpus's own rows must not change
					row.ID, row.Session = fmt.Sprint(r.ID, "-", round), fmt.Sprint(r.Session, "-", round)
					line, _ := row.MarshalJSON() // it has no error
					fmt.Fprintf(w, "%s\n", line)
					n--
				}
			}
		}
	})
}
