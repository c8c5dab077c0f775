package harness

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"ampstat/parse/internal/claude"
	"ampstat/parse/internal/codex"
	"ampstat/parse/internal/event"
	"ampstat/parse/internal/gemini"
	"ampstat/parse/internal/opencode"
	"ampstat/parse/internal/reader"
	"ampstat/parse/internal/scan"
)

var (
	exitCode = regexp.MustCompile(
		`(?i)(?:^|\n|[\[<(])(?:command |process )?(?:finished with |failed with |exited with )?` +
			`(?:exit[ _]?code|return[ _]?code|exit status|code)[:=> ]+(-?\d+)`)
	// errorOpening starts a result that reports an error, where no field says so.
	errorOpening = regexp.MustCompile(`(?i)^\W{0,4}(?:tool[ _]?(?:use[ _])?)?error\b`)
	// programError starts what a program that ran printed of its own failure, as in "rm: ...".
	programError = regexp.MustCompile(
		`^(?:[a-z/.][\w/.+-]*: |Traceback |\w+Error: \[Errno|\S+: Permission denied)`)
	unknownTool = regexp.MustCompile(`(?i)^\W*(?:error\W+)?(?:unknown tool|no such tool|tool \S+ not found)`)
	// heading is what harnesses put before a result that they send in the user's role.
	heading = regexp.MustCompile(`^(?:(?:OBSERVATION:|EXECUTION RESULT of \[[\w.-]+]:|<tool_response>)(?:\\n)?)+`)
)

// Answer records a call's result, given with its escapes in place, where the log states no
// decision. isError is set if the log marks it as an error. A result with an exit code ran. An
// error or a refusal in unfamiliar words leaves the decision unknown.
func Answer(p *reader.Part, e *reader.Entry, escaped string, isError bool) {
	escaped = escaped[len(heading.FindString(escaped)):]
	text := reader.Start(escaped, reader.MaxErrorStart)
	exit, hasExit := exitOf(escaped)
	whole := false
	if wrapped := envelopeOf(escaped); wrapped.Has() {
		code := wrapped.Get("returncode", "return_code", "exit_code", "exitCode",
			"metadata.exit_code")
		exit, hasExit = code.Int(), code.Type == gjson.Number
		if problem := wrapped.Get("error"); problem.Str != "" || problem.IsObject() {
			text, isError = problem.String(), true
		} else if status := wrapped.Get("status").Str; reader.SoundsRefused(status) {
			text, isError = status, true
		} else {
			text, isError = "", isError || saysNo(wrapped.Get())
		}
		if output := wrapped.Get("stdout", "output"); output.Type == gjson.String {
			escaped = joinStreams(output, wrapped.Get("stderr"))
			whole = hasExit && wrapped.Get("stderr").Str == "" && !mayBeCut(wrapped.Get(), output.Str)
		}
	}
	o := Ran(p, e.ID, escaped, exit != 0 && e.RunsCode() || isError)
	if whole {
		o.Result.Output = p.Output(escaped, reader.MaxOutput)
	}
	text, invalid := strings.CutPrefix(strings.TrimSpace(text), "<tool_use_error>")
	_, isClaudes := claude.Tools[e.Tool]
	if by := claude.Denials.Who(text); by != "" && (isError || isClaudes) {
		o.Gate = claude.Denial(by, text)
		return
	}
	if hasExit && exit >= 0 && e.RunsCode() {
		return
	}
	isShort := len(text) <= reader.MaxNotice
	switch refusal := clientsRefusal(e, text, escaped); {
	case refusal.Decision == event.Blocked:
		o.Gate = refusal
	case invalid || isShort && unknownTool.MatchString(text) || leftAsItWas(e, text):
		o.Gate.Decision = event.NotRun
	case e.Ops[0].Kind == event.OpInert:
	case programError.MatchString(text) && !errorOpening.MatchString(text) && !startsAsRefusal(text):
	case isError || isShort && (errorOpening.MatchString(text) || reader.SoundsRefused(text)):
		o.Gate.Decision = event.Undecided
	}
}

// deniedPath is how programs, unlike OpenCode, go on after "Permission denied: ".
var deniedPath = regexp.MustCompile(`^Permission denied: .*[^\w\n]`)

// clientsRefusal looks for the refusals of Gemini CLI, OpenCode and Codex, which a harness may have run.
func clientsRefusal(e *reader.Entry, text, escaped string) event.Gate {
	if by := cmp.Or(gemini.Errors.Denials.Who(text), opencode.Errors.Denials.Who(text)); by != "" &&
		!deniedPath.MatchString(text) {
		return reader.Blocked(by, text)
	}
	// Only where Codex repeats the command is its refusal long.
	if len(escaped) > reader.MaxErrorStart && !strings.HasPrefix(text, e.Tool+" failed") {
		return event.Gate{}
	}
	return codex.OutputGate(e, escaped)
}

// leftAsItWas reports whether the editor turned an edit away.
func leftAsItWas(e *reader.Entry, text string) bool {
	kind := e.Ops[0].Kind
	return (kind == event.OpEdit || kind == event.OpWrite) &&
		reader.HasAnyPrefix(strings.TrimPrefix(text, "ERROR:\n"), EditorErrors)
}

func startsAsRefusal(text string) bool {
	word, _, _ := strings.Cut(text, ":")
	return reader.SoundsRefused(word)
}

// exitOf finds the exit code that a harness wrote before or after an output.
func exitOf(escaped string) (int64, bool) {
	const reach = 80
	end := scan.Unescape(escaped[scan.Boundary(escaped, max(0, len(escaped)-reach)):])
	for _, text := range [...]string{reader.Start(escaped, reach), end} {
		if !strings.Contains(text, "ode") && !strings.Contains(text, "status") {
			continue // This spares most outputs the expression.
		}
		if m := exitCode.FindStringSubmatch(text); m != nil {
			return gjson.Parse(m[1]).Int(), true
		}
	}
	return 0, false
}

// envelopeOf returns a result that is a JSON object, as harnesses wrap outputs and errors in.
func envelopeOf(escaped string) scan.Record {
	if !strings.HasPrefix(escaped, "{") || !strings.HasSuffix(escaped, "}") {
		return scan.Record{}
	}
	return scan.Parse(scan.Unescape(escaped))
}

// saysNo reports whether a flag in an envelope marks it as an error or a refusal.
func saysNo(envelope gjson.Result) bool {
	for name, flag := range envelope.All() {
		if flag.Type == gjson.True && badFlags[name.Str] || flag.Type == gjson.False && goodFlags[name.Str] {
			return true
		}
	}
	return false
}

var (
	badFlags  = reader.SetOf("error is_error isError blocked denied rejected refused")
	goodFlags = reader.SetOf("ok success allowed approved executed")
)

// mayBeCut reports whether the output in an envelope may lack a part. A harness that cuts one says
// so, or leaves a round number of characters.
func mayBeCut(envelope gjson.Result, output string) bool {
	n, text := utf8.RuneCountInString(output), strings.ToLower(envelope.Raw)
	says := func(word string) bool { return strings.Contains(text, word) }
	return n > 0 && (n%100 == 0 || n%256 == 0) || slices.ContainsFunc(cutWords, says)
}

var cutWords = []string{"truncat", "elided", "omitted", "clipped", "snip", "too long", " cut"}

// joinStreams returns a command's output and errors as one text, with its escapes in place.
func joinStreams(stdout, stderr gjson.Result) string {
	escaped := stdout.Raw[1 : len(stdout.Raw)-1]
	if stderr.Str == "" {
		return escaped
	}
	if stdout.Str != "" && !strings.HasSuffix(stdout.Str, "\n") {
		escaped += `\n`
	}
	return escaped + stderr.Raw[1:len(stderr.Raw)-1]
}

// Escape returns a text in the form that Answer and Part.Output take.
func Escape(text string) string {
	quoted := gjson.AppendJSONString(nil, text)
	return string(quoted[1 : len(quoted)-1])
}
