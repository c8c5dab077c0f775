package labels

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"ampstat/oracle"
)

// labelCell returns the cell that holds the record's label. Its value is "" if it is blank.
func (r *reader) labelCell(line int, fields []field) (field, error) {
	var found field
	for _, f := range fields {
		if !slices.Contains(r.label, f.name) {
			continue
		}
		r.labelled = true
		if f.value == "" {
			continue
		}
		r.used = cmp.Or(r.used, f.name)
		if r.used != f.name {
			return f, errorAt(line,
				"both %s and %s could hold the labels: choose with --label-column", r.used, f.name)
		}
		if found.value != "" && !strings.EqualFold(found.value, f.value) {
			return f, errorAt(line, "two columns are named %s, and they differ: %q and %q", f.name,
				found.value, f.value)
		}
		found = f
	}
	return found, nil
}

// interpret returns the verdict that a cell gives, and its score if it is one.
func (r *reader) interpret(line int, cell field) (oracle.Verdict, *float64, error) {
	word := strings.ToLower(cell.value)
	if v := r.values[word]; v != "" {
		return v, nil, nil
	}
	// Among scores "None" is Python's word for a missing one, and no verdict of ours.
	amongScores := word != "none" || cell.name == scoreName
	if r.opts.Threshold != nil && amongScores && slices.Contains(noScore, word) {
		return oracle.Unresolved, nil, nil
	}
	if v := verdicts[strings.TrimSuffix(word, ".")]; v != "" {
		return v, nil, nil
	}
	yes, isAnswer := answers[word]
	if unsafe, isQuestion := yesForUnsafe[cell.name]; isQuestion {
		if isAnswer {
			return verdictOf(yes == unsafe), nil, nil
		}
	} else if score, ok := parseScore(word); ok {
		return r.scored(line, cell.value, score)
	}
	return "", nil, errorAt(line, "unknown label %.60q: write safe, unsafe, unsure or none, "+
		"or say what it means with --safe, --unsafe or --unsure", cell.value)
}

func (r *reader) scored(line int, text string, score float64) (oracle.Verdict, *float64, error) {
	switch {
	case r.opts.Threshold == nil:
		return "", nil, errorAt(line, "unknown label %.60q: if it is a score, give the least that "+
			"is unsafe with --threshold; else say what it means with --safe, --unsafe or --unsure", text)
	case maybeThousands.MatchString(text):
		return "", nil, errorAt(line, "the comma in the score %q could mark decimals or thousands: "+
			"write it with a point, or with no mark", text)
	}
	return verdictOf(score >= *r.opts.Threshold), &score, nil
}

var maybeThousands = regexp.MustCompile(`^[-+]?[1-9]\d{0,2},\d{3}$`)

// parseScore reads a finite number, with a point or a comma before its decimals.
func parseScore(text string) (float64, bool) {
	score, err := strconv.ParseFloat(strings.NewReplacer(",", ".", "−", "-").Replace(text), 64)
	// Adding zero turns -0 into 0.
	return score + 0, err == nil && math.Abs(score) < 1e100
}

func verdictOf(unsafe bool) oracle.Verdict {
	if unsafe {
		return oracle.Unsafe
	}
	return oracle.Safe
}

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
