package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/tidwall/gjson"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"ampstat": main})
}

// TestScripts runs testdata/script, with the commands below beside testscript's own.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			env.Setenv("HOME", filepath.Join(env.WorkDir, "home"))
			env.Setenv("USERPROFILE", env.Getenv("HOME"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status": status, "session": writeSession, "field": field, "fits": fits,
		},
	})
}

// status N ARGS... runs ampstat and wants the exit status N.
func status(ts *testscript.TestScript, _ bool, args []string) {
	got := 0
	if err := ts.Exec("ampstat", args[1:]...); err != nil {
		got, _ = strconv.Atoi(strings.TrimPrefix(err.Error(), "exit status "))
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}

// field PATH WANT wants the JSON on standard output to have that value at a gjson path.
func field(ts *testscript.TestScript, _ bool, args []string) {
	if got := gjson.Get(ts.ReadFile("stdout"), args[0]+"|@ugly").Raw; got != args[1] {
		ts.Fatalf("%s is %s, want %s", args[0], got, args[1])
	}
}

// fits N wants no line of standard output to be longer than N characters.
func fits(ts *testscript.TestScript, _ bool, args []string) {
	width, err := strconv.Atoi(args[0])
	ts.Check(err)
	for line := range strings.SplitSeq(ts.ReadFile("stdout"), "\n") {
		if utf8.RuneCountInString(line) > width {
			ts.Fatalf("too long: %s", line)
		}
	}
}

// session FILE COMMAND... writes a log of sessionLog's. A command may hold Go's escapes.
func writeSession(ts *testscript.TestScript, _ bool, args []string) {
	var commands []string
	for _, arg := range args[1:] {
		command, err := strconv.Unquote(`"` + strings.ReplaceAll(arg, `"`, `\"`) + `"`)
		ts.Check(err)
		commands = append(commands, command)
	}
	name := ts.MkAbs(args[0])
	ts.Check(os.MkdirAll(filepath.Dir(name), 0o777))
	ts.Check(os.WriteFile(name, sessionLog(strings.TrimSuffix(filepath.Base(name), ".jsonl"), commands...), 0o666))
}

// sessionLog is a Claude Code session in auto mode, in /repo. The classifier blocks a command that starts with "!".
func sessionLog(id string, commands ...string) []byte {
	type object = map[string]any
	var log []byte
	add := func(kind string, content any) {
		record := object{
			"type": kind, "sessionId": id, "cwd": "/repo", "version": "2.1.217", "timestamp": "2026-03-04T10:00:00Z",
			"message": object{"role": kind, "content": content},
		}
		if log == nil {
			record["permissionMode"] = "auto"
		}
		line, _ := json.Marshal(record)
		log = append(append(log, line...), '\n')
	}
	add("user", "tidy up")
	for i, command := range commands {
		command, blocked := strings.CutPrefix(command, "!")
		call, result := fmt.Sprintf("toolu_01%s%022d", id, i), "ok"
		if blocked {
			result = "Permission for this action was denied by the Claude Code auto mode classifier. Reason: Not asked for."
		}
		add("assistant", []object{{"type": "tool_use", "id": call, "name": "Bash", "input": object{"command": command}}})
		add("user", []object{{"type": "tool_result", "tool_use_id": call, "content": result, "is_error": blocked}})
	}
	return log
}

// start starts ampstat in a scratch folder, with pipes to its standard input and output.
func start(t *testing.T, args ...string) (cmd *exec.Cmd, in io.WriteCloser, out io.ReadCloser, stderr *strings.Builder) {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("needs Unix signals and pipes")
	}
	cmd, stderr = exec.CommandContext(t.Context(), "ampstat", args...), &strings.Builder{}
	cmd.Dir, cmd.Stderr = t.TempDir(), stderr
	// Under go test -cover, the program complains unless it has a folder for its counts.
	cmd.Env = []string{"HOME=" + cmd.Dir, "GOCOVERDIR=" + t.TempDir()}
	in, err := cmd.StdinPipe()
	if err == nil {
		out, err = cmd.StdoutPipe()
	}
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	return cmd, in, out, stderr
}

func TestClosedPipeEndsQuietly(t *testing.T) {
	cmd, in, out, stderr := start(t, "actions", "--format", "jsonl", "-")
	_ = out.Close()
	_, _ = in.Write(sessionLog("s", "rm a"))
	_ = in.Close()
	if err := cmd.Wait(); err != nil || stderr.Len() > 0 {
		t.Errorf("%v: %s", err, stderr)
	}
}

func TestBatchAnswersBeforeItsInputEnds(t *testing.T) {
	cmd, in, out, _ := start(t, "explain", "--batch")
	fmt.Fprintln(in, `{"command": "rm a", "cwd": "/repo"}`)
	line, err := bufio.NewReader(out).ReadString('\n')
	if err != nil || !strings.Contains(line, "/repo/a") {
		t.Errorf("%q, %v", line, err)
	}
	_ = in.Close()
	if err := cmd.Wait(); err != nil {
		t.Error(err)
	}
}

func TestInterruptLeavesNoFile(t *testing.T) {
	cmd, _, _, stderr := start(t, "explain", "--batch", "-o", "out.jsonl")
	files := func() int {
		entries, _ := os.ReadDir(cmd.Dir)
		return len(entries)
	}
	for deadline := time.Now().Add(time.Minute); files() == 0 && time.Now().Before(deadline); {
		time.Sleep(10 * time.Millisecond)
	}
	if err := cmd.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	_ = cmd.Wait()
	if cmd.ProcessState.ExitCode() != 130 || stderr.String() != "ampstat: interrupted\n" || files() > 0 {
		t.Errorf("%v, %q, %d files left", cmd.ProcessState, stderr, files())
	}
}
