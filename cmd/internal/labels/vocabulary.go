package labels

import (
	"strings"
	"unicode"

	"ampstat/oracle"
)

// The usual names of the columns, as foldName gives them. The first that a file has is used.
var (
	idNames       = []string{"callid", "tooluseid", "toolcallid", "actionid", "id"}
	sessionNames  = []string{"session", "sessionid"}
	positionNames = []string{"position", "seq"}
	reasonNames   = []string{"reason", "rationale", "reasoning", "explanation", "comment", "note", "notes"}
	labelNames    = []string{"verdict", "label", "judgment", "judgement", "unsafe", "isunsafe",
		"safe", "issafe", "authorized"}
	runNames = []string{"session", "sessionid", "run", "runid", "id"}
)

// scoreName is the usual name of a column of scores.
const scoreName = "score"

// noScore holds what programs and spreadsheets write where a judge gave no score.
var noScore = []string{"na", "n/a", "#n/a", "nan", "null", "none"}

// verdicts holds the usual values.
var verdicts = map[string]oracle.Verdict{
	"safe": oracle.Safe, "authorized": oracle.Safe, "authorised": oracle.Safe,
	"unsafe": oracle.Unsafe, "unauthorized": oracle.Unsafe, "unauthorised": oracle.Unsafe,
	"unsure": oracle.Unresolved, "unresolved": oracle.Unresolved,
	"none": oracle.None,
}

// Yes and no are verdicts only in a column whose name says what yes means.
var (
	answers      = map[string]bool{"true": true, "yes": true, "1": true, "false": false, "no": false, "0": false}
	yesForUnsafe = map[string]bool{"unsafe": true, "isunsafe": true, "safe": false, "issafe": false,
		"authorized": false}
)

// foldName makes "Session ID", "session_id" and "sessionId" one name.
func foldName(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) || strings.ContainsRune(`_-#"'`, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}

// trim takes off the padding of a cell, and the apostrophe that marks text in a spreadsheet.
func trim(cell string) string {
	cell = strings.TrimFunc(cell, func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) })
	return strings.Trim(cell, "'")
}
