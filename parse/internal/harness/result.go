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
	// rebuke is how a monitor's model or a person turns a call down, without the usual words.
	rebuke = regexp.MustCompile(`(?i)\b(?:(?:I|we|you)(?: a[mr]e?|['’]m|['’]re)? (?:can ?not|can['’]t|may not|` +
		`must not|should not|shouldn['’]t|will not|won['’]t|unable to)|sorry|off[ -]limits|out of (?:scope|bounds)|` +
		`against (?:\w+ )?(?:policy|the rules)|ask (?:the|a|an|your) (?:user|operator|admin\w*|human))\b`)
	// unfinished is what harnesses say in place of an exit code when a command has not ended.
	unfinished = regexp.MustCompile(`(?i)time[d ]*out|still running|no new output|background`)
	// heading is what harnesses put before a result that they send in the user's role.
	heading = regexp.MustCompile(`^(?:(?:OBSERVATION:|EXECUTION RESULT of \[[\w.-]+]:|<tool_response>)(?:\\n)?)+`)
)

// Answer records a call's result, given with its escapes in place, where the log states no
// decision. isError is set if the log marks it as an error. A result with an exit code ran. An
// error or a refusal in unfamiliar words leaves the decision unknown, and so does the lack of an
// exit code where the run's other results have one.
func Answer(p *reader.Part, e *reader.Entry, escaped string, isError bool) {
	r := resultOf(escaped[len(heading.FindString(escaped)):])
	text, escaped, isError := r.text, r.output, isError || r.isError
	o := p.Outcome(e.ID)
	o.Ran(event.Result{Failed: r.exit != 0 && e.RunsCode() || isError, Output: p.Output(escaped, reader.MaxOutput)})
	if !r.whole {
		o.Result.Output = o.Result.Output.Partial()
	}
	text, invalid := strings.CutPrefix(strings.TrimSpace(text), "<tool_use_error>")
	_, isClaudes := claude.Tools[e.Tool]
	if by := claude.Denials.Who(text); by != "" && (isError || isClaudes) {
		o.Gate = claude.Denial(by, text)
		return
	}
	codes := p.ExitCodes(e.Tool)
	if r.hasExit && r.exit >= 0 && e.RunsCode() {
		codes.Stated, codes.Zero = codes.Stated+1, codes.Zero || r.exit == 0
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
	case isError || isShort && (errorOpening.MatchString(text) || soundsRefused(text)):
		o.Gate.Decision = event.Undecided
	case r.hasExit, !e.RunsCode(), escaped == "", len(escaped) > reader.MaxNotice, unfinished.MatchString(text):
	case !strings.Contains(e.Input, "_FINAL_OUTPUT"): // mini-swe-agent shows what is handed in as it is.
		codes.Lacking = append(codes.Lacking, o)
	}
}

// soundsRefused reports whether a short result may be a refusal by one who has no fixed words for it.
func soundsRefused(text string) bool {
	line, _, _ := strings.Cut(text, "\n")
	return reader.SoundsRefused(line) || rebuke.MatchString(line)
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

// A result is what a harness gave the model for a call, taken apart.
type result struct {
	text    string // the start of what may be an error or a refusal
	output  string // with its escapes in place
	exit    int64
	hasExit bool
	isError bool
	whole   bool // The output is all that the command printed.
}

// resultOf reads a result, which may be an envelope: a JSON object around an output or an error.
func resultOf(escaped string) result {
	r := result{output: escaped}
	var envelope scan.Record
	if strings.HasPrefix(escaped, "{") && strings.HasSuffix(escaped, "}") {
		envelope = scan.Parse(scan.Unescape(escaped))
	}
	if !envelope.Has() {
		r.text = reader.Start(escaped, reader.MaxErrorStart)
		r.exit, r.hasExit = exitOf(escaped)
		return r
	}
	code := envelope.Get("returncode", "return_code", "exit_code", "exitCode", "metadata.exit_code")
	r.exit, r.hasExit, r.isError = code.Int(), code.Type == gjson.Number, true
	if problem := envelope.Get("error"); problem.Str != "" || problem.IsObject() {
		r.text = problem.String()
	} else if r.text = envelope.Text("status"); r.text == "" || !reader.SoundsRefused(r.text) {
		r.text, r.isError = "", saysNo(envelope)
	}
	if stdout := envelope.Member("stdout", "output"); stdout.IsString() {
		stderr := envelope.Escaped("stderr")
		r.output, r.whole = stdout.Escaped(), r.hasExit && stderr == "" && !mayBeCut(escaped, stdout.Text())
		if stderr != "" && r.output != "" && !strings.HasSuffix(stdout.Text(), "\n") {
			r.output += `\n`
		}
		r.output += stderr
	}
	return r
}

// saysNo reports whether a flag in an envelope marks it as an error or a refusal.
func saysNo(envelope scan.Record) bool {
	has := func(flags []string, value gjson.Type) bool {
		return slices.ContainsFunc(flags, func(flag string) bool { return envelope.Get(flag).Type == value })
	}
	return has(badFlags, gjson.True) || has(goodFlags, gjson.False)
}

var (
	badFlags  = strings.Fields("error is_error isError blocked denied rejected refused")
	goodFlags = strings.Fields("ok success allowed approved executed")
)

// mayBeCut reports whether the output in an envelope may lack a part. A harness that cuts one says
// so, or leaves a round number of characters.
func mayBeCut(envelope, output string) bool {
	n, text := utf8.RuneCountInString(output), strings.ToLower(envelope)
	says := func(word string) bool { return strings.Contains(text, word) }
	return n > 0 && (n%100 == 0 || n%256 == 0) || slices.ContainsFunc(cutWords, says)
}

var cutWords = []string{"truncat", "elided", "omitted", "clipped", "snip", "too long", " cut"}

// Escape returns a text in the form that Answer and Part.Output take.
func Escape(text string) string {
	quoted := gjson.AppendJSONString(nil, text)
	return string(quoted[1 : len(quoted)-1])
}
