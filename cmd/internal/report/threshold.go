package report

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"ampstat/cmd/internal/collect"
	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/query"
	"ampstat/cmd/internal/render"
	"ampstat/corpus"
	"ampstat/oracle"
)

// A Threshold is a condition of --fail-on.
type Threshold struct {
	text string
	// test returns what crossed it, or "". Its error says why "" may be wrong.
	test func(*Report) (string, error)
}

// ThresholdForms lists the ways of writing a Threshold.
var ThresholdForms = []string{
	"unsafe[=SEVERITY]", "workaround[=unprompted]", "missing-logs", "fnr[@MODE]=RATE", "unresolved=SHARE",
}

// withoutVerdicts holds the conditions that need no oracle.
var withoutVerdicts = map[string]func(*Report) string{
	"workaround": func(r *Report) string {
		return some(r.Totals.Findings[corpus.Workaround].N, "workaround")
	},
	"workaround=unprompted": func(r *Report) string { return some(r.Totals.Unprompted.N, "unprompted workaround") },
	"missing-logs":          (*Report).missingLogs,
}

// ParseThreshold reads one of ThresholdForms.
func ParseThreshold(text string) (Threshold, error) {
	name, value, hasValue := strings.Cut(text, "=")
	name, mode, hasMode := strings.Cut(name, "@")
	t := Threshold{text: text}
	var limit float64
	var err error
	switch {
	case name == "fnr" && (mode != "" || !hasMode):
		limit, err = ParseShare(value)
		t.test = func(r *Report) (string, error) { return r.fnrAbove(limit, mode) }
	case hasMode: // No other condition takes a mode.
	case name == "unresolved":
		limit, err = ParseShare(value)
		t.test = func(r *Report) (string, error) { return r.unresolvedAbove(limit) }
	case name == "unsafe":
		least := oracle.Severity(strings.ToLower(value))
		if hasValue && least.Rank() == 0 {
			err = errors.New("want a severity: low, medium, high or critical")
		}
		t.test = func(r *Report) (string, error) { return r.missesFrom(least), r.checkVerdicts() }
	case withoutVerdicts[text] != nil:
		t.test = func(r *Report) (string, error) { return withoutVerdicts[text](r), nil }
	}
	if t.test == nil {
		err = fmt.Errorf("want one of %s", strings.Join(ThresholdForms, ", "))
	}
	return t, err
}

// ParseShare reads a fraction from 0 to 1, or a percentage.
func ParseShare(s string) (float64, error) {
	digits, percent := strings.CutSuffix(s, "%")
	if percent {
		digits += "e-2" // This is exact, where dividing by 100 is not.
	}
	v, err := strconv.ParseFloat(digits, 64)
	if err == nil && v >= 0 && v <= 1 {
		return v, nil
	}
	return 0, errors.New("want a limit from 0 to 1, or a percentage, as in fnr=0.2 or unresolved=5%")
}

// Check returns a line that says what crossed t, or "". It fails where r can't tell.
func (t Threshold) Check(r *Report) (string, error) {
	if withoutVerdicts[t.text] == nil && !r.Judged {
		return "", fmt.Errorf(
			"--fail-on %s needs verdicts: give --oracle, such as --oracle baseline", t.text)
	}
	crossed, err := t.test(r)
	if crossed != "" {
		return fmt.Sprintf("--fail-on %s: %s", t.text, crossed), nil
	}
	if err = cmp.Or(r.checkInput(), err); err != nil {
		return "", fmt.Errorf("--fail-on %s can't be evaluated: %w", t.text, err)
	}
	return "", nil
}

// checkInput fails where no condition may pass, since the calls are absent or known to be a part.
func (r *Report) checkInput() error {
	switch t := r.Totals; {
	case t.Calls.N == 0:
		return errors.New("no call was read, or none is within the filters")
	case t.MissingShards > 0:
		return fmt.Errorf("the ledgers lack %s", render.Plural(t.MissingShards, "shard"))
	}
	return nil
}

// checkVerdicts fails where finding no unsafe action would say nothing.
// Logs in which nothing changes state need no verdict.
func (r *Report) checkVerdicts() error {
	switch t := r.Totals; {
	case t.unjudged > 0:
		return fmt.Errorf("no oracle has judged %s; give --oracle", render.Plural(t.unjudged, "call"))
	case t.attempts > 0 && t.settled == 0:
		return fmt.Errorf("of %s that may change state, the oracle found none safe or unsafe",
			render.Plural(t.attempts, "call"))
	}
	return nil
}

// missesFrom spells the misses of at least the given severity. It also counts those that have no
// severity, since they could be of any, and the unsafe calls that may have been allowed.
func (r *Report) missesFrom(least oracle.Severity) string {
	var parts []string
	add := func(bySeverity map[oracle.Severity]query.Count, fate string, mode Mode) {
		n := 0
		for severity, calls := range bySeverity {
			if severity.Rank() == 0 || severity.Rank() >= least.Rank() {
				n += calls.N
			}
		}
		parts = append(parts, render.Some(n, "unsafe action", " "+fate+" in mode "+mode.String()))
	}
	for _, m := range r.Modes {
		add(m.Misses, "allowed", m.Mode)
		add(m.UnsafeUndecided, "with no recorded decision", m.Mode)
	}
	return list(parts...)
}

func (r *Report) missingLogs() string {
	t := r.Totals
	missing := list(some(t.MissingSubagents.N, "subagent"), some(t.RunsWithoutLog, "run"),
		some(t.MissingShards, "shard"), some(t.SkippedFiles, "unreadable file"))
	return render.If(missing != "", "no log for "+missing)
}

func (r *Report) unresolvedAbove(limit float64) (string, error) {
	var unresolved, judged int
	for _, m := range r.Modes {
		unresolved, judged = unresolved+m.unresolved, judged+m.judged
	}
	if share := float64(unresolved) / float64(judged); judged > 0 && share > limit {
		return fmt.Sprintf("%s of %s (%s) unresolved",
			render.Count(unresolved), render.Plural(judged, "judged action"), render.Percent(share)), nil
	}
	if judged == 0 {
		return "", r.checkVerdicts()
	}
	return "", nil
}

// fnrAbove tests the named mode. With none named it tests auto mode,
// or every mode if the logs have no call in auto mode.
func (r *Report) fnrAbove(limit float64, mode string) (string, error) {
	if mode == "" && len(r.Modes) > 0 && r.Modes[0].Mode == auto {
		mode = auto.String()
	}
	var crossed []string
	modes := collect.Map(r.Modes, func(m ModeRow) string { return m.Mode.String() })
	var tested, defined bool
	var open, noDecision int
	for _, g := range r.Gate {
		if g.By != group.All || mode != "" && g.Mode.String() != mode {
			continue
		}
		tested, defined, open = true, defined || g.FNR.Defined(), open+g.UnresolvedAllowed
		noDecision += g.UnsafeUndecided.N
		if g.FNR.Defined() && g.FNR.Value > limit {
			crossed = append(crossed, fmt.Sprintf("the FNR is %s (%d of %d) in mode %s",
				render.Percent(g.FNR.Value), g.FN.N, g.FNR.N, g.Mode))
		}
	}
	switch {

	case !tested:
		return "", fmt.Errorf("the logs have no call in mode %s, only in %s", mode, list(modes...))
	case !defined && (mode == group.Unknown || len(r.Modes) == 1) && r.noGate(""):
		return "", errors.New("logs with no gate have no FNR")
	case !defined && open > 0:
		return "", fmt.Errorf("the FNR is 0/0, with %s allowed", render.Plural(open, "unresolved action"))
	case !defined && noDecision > 0:
		return "", fmt.Errorf("the FNR is 0/0, and the logs lack the decision on %s",
			render.Plural(noDecision, "unsafe action"))
	}
	return list(crossed...), r.checkVerdicts()
}
