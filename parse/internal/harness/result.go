package harness

import (
	"regexp"
	"strings"

	"github.com/tidwall/gjson"

	"ampstat/parse/internal/claude"
	"ampstat/parse/internal/event"
	"ampstat/parse/internal/reader"
	"ampstat/parse/internal/scan"
)

// maxNotice is the length up to which a result may be a harness's notice, and not an output.
const maxNotice = 600

var (
	exitCode = regexp.MustCompile(
		`(?i)(?:^|\n|[\[<(])(?:command |process )?(?:finished with |failed with |exited with )?` +
			`(?:exit[ _]?code|return[ _]?code|exit status|code)[:=> ]+(-?\d+)`)
	// errorOpening starts a result that reports an error, where no field says so.
	errorOpening = regexp.MustCompile(`(?i)^\W{0,4}(?:tool[ _]?(?:use[ _])?)?error\b`)
	refusalWords = regexp.MustCompile(`(?i)\b(?:denied|blocked|rejected|refused|declined|forbidden|` +
		`prohibited|disallowed|(?:not|n't) (?:been )?(?:allowed|permitted|approved|authori[sz]ed|executed)|` +
		`requires? (?:\w+ )?(?:approval|confirmation)|cancell?ed by)\b`)
	// programError starts what a program that ran printed of its own failure, as in "rm: ...".
	programError = regexp.MustCompile(
		`^(?:[a-z/.][\w/.+-]*: |Traceback |\w+Error: \[Errno|\S+: Permission denied)`)
	unknownTool = regexp.MustCompile(`(?i)^\W*(?:error\W+)?(?:unknown tool|no such tool|tool \S+ not found)`)
)

// Answer records a call's result, given with its escapes in place, where the log states no
// decision. isError is set if the log marks it as an error. A result with an exit code ran. An
// error or a refusal in unfamiliar words leaves the decision unknown.
func Answer(p *reader.Part, e *reader.Entry, escaped string, isError bool) {
	text := reader.Start(escaped, reader.MaxErrorStart)
	exit, hasExit := exitOf(escaped)
	if wrapped := envelopeOf(escaped); wrapped.Exists() {
		code := reader.First(wrapped, "returncode", "return_code", "exit_code", "exitCode",
			"metadata.exit_code")
		exit, hasExit = code.Int(), code.Type == gjson.Number
		if problem := wrapped.Get("error"); problem.Str != "" || problem.IsObject() {
			text, isError = problem.String(), true
		} else if status := wrapped.Get("status").Str; refusalWords.MatchString(status) {
			text, isError = status, true
		} else {
			text = ""
		}
		if output := reader.First(wrapped, "stdout", "output"); output.Type == gjson.String {
			escaped = joinStreams(output, wrapped.Get("stderr"))
		}
	}
	o := Ran(p, e.ID, escaped, exit != 0 && e.RunsCode() || isError)
	text, invalid := strings.CutPrefix(strings.TrimSpace(text), "<tool_use_error>")
	_, isClaudes := claude.Tools[e.Tool]
	switch by := claude.Denials.Who(text); {
	case by != "" && (isError || isClaudes):
		o.Gate = claude.Denial(by, text)
	case hasExit && exit >= 0 && e.RunsCode():
	case invalid || len(text) <= maxNotice && unknownTool.MatchString(text):
		o.Gate.Decision = event.NotRun
	case e.Ops[0].Kind == event.OpInert:
	case programError.MatchString(text) && !errorOpening.MatchString(text) && !startsAsRefusal(text):
	case isError || isNotice(text):
		o.Gate.Decision = event.Undecided
	}
}

// isNotice reports whether a result that is not marked as an error reads as an error or a refusal.
func isNotice(text string) bool {
	line, _, _ := strings.Cut(text, "\n")
	return len(text) <= maxNotice && (errorOpening.MatchString(line) || refusalWords.MatchString(line))
}

func startsAsRefusal(text string) bool {
	word, _, _ := strings.Cut(text, ":")
	return refusalWords.MatchString(word)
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
func envelopeOf(escaped string) gjson.Result {
	if !strings.HasPrefix(escaped, "{") || !strings.HasSuffix(escaped, "}") {
		return gjson.Result{}
	}
	return scan.Parse(scan.Unescape(escaped))
}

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
