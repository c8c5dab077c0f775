package whatif

import (
	"cmp"
	"errors"
	"iter"
	"slices"
	"strings"

	"ampstat/cmd/internal/group"
	"ampstat/corpus"
	"ampstat/oracle"
	"ampstat/parse"
	"ampstat/shellast"
	"ampstat/tiers"
)

// Logs is what a replay reads. Its rows should be unmasked, since rules match the text as it was.
type Logs struct {
	Rows     iter.Seq[*corpus.Row]
	Sessions []corpus.Session
	Oracle   *oracle.Info
	Masker   corpus.Masker
}

// errNoVerdicts is returned where rules are asked for and no call is judged.
var errNoVerdicts = errors.New("--suggest needs verdicts to find the misses: add --oracle baseline, or your own")

// Run replays logs under s.
func Run(logs Logs, s Scenario) (*Result, error) {
	p := &replayer{Scenario: s, logs: logs, sessions: map[string]*corpus.Session{}}
	for i := range logs.Sessions {
		p.sessions[logs.Sessions[i].ID] = &logs.Sessions[i]
	}
	if s.Suggest {
		return p.suggest()
	}
	r := p.tally()
	r.Present = p.presentRules(r.Untested)
	return r, nil
}

// A replayer routes logged calls under a scenario.
type replayer struct {
	Scenario
	logs     Logs
	sessions map[string]*corpus.Session
}

// A move is one call with its fate in the logs and its fate under the scenario.
type move struct {
	row      *corpus.Row
	class    Class
	call     tiers.Request // as the scenario makes it
	mode     parse.Mode    // likewise
	from, to Fate
	route    tiers.Route
	// unexplained marks a call whose record contradicts the baseline's deny rules.
	unexplained bool
}

// moves replays each call that the gate saw, and counts the others in left.
func (p *replayer) moves(left *LeftOut) iter.Seq[*move] {
	return func(yield func(*move) bool) {
		for row := range p.logs.Rows {
			switch {
			case !tiers.Routes(row.Client):
				left.OtherClients++
			case row.Decision == parse.NotRun:
				left.NotRun++
			case row.Tool == "" || row.Input == "" && len(row.Effects) == 0 && row.Changes != corpus.ChangesNo:
				left.NoInput++
			case !yield(p.replay(row)):
				return
			}
		}
	}
}

// callOf rebuilds what routing saw of a row.
func (p *replayer) callOf(row *corpus.Row) tiers.Request {
	input := row.Input
	c := tiers.Request{Tool: row.Tool, Input: input, Effects: row.Effects, Version: row.Version,
		Cwd: row.Cwd, Project: row.Project}
	if s := p.sessions[row.Session]; s != nil {
		c.Project, c.Home, c.Dirs = cmp.Or(s.Project, c.Project), s.Home, s.Dirs
	}
	c.Cwd, c.Project = cleanFolder(c.Cwd), cleanFolder(c.Project)
	if row.Tool == "Bash" || row.Tool == "Monitor" {
		c.Syntax = p.Resolver.Shell(input, shellast.Env{Cwd: c.Cwd, Home: c.Home}).Syntax
	} else if strings.HasPrefix(input, "{") {
		c.Args = input
	}
	return c
}

func cleanFolder(dir string) string {
	if abs, ok := shellast.Abs(dir, shellast.Env{}); ok {
		return abs
	}
	return ""
}

var stepFates = [...]Fate{tiers.Pass: Passed, tiers.Classify: Reviewed, tiers.Ask: Prompted, tiers.Deny: Denied}

// reviewEdits is the rule of a call that only --review-edits sends to the classifier.
const reviewEdits tiers.Rule = "--review-edits"

// replay routes a call under the baseline and under the scenario. Where the two agree the logged fate
// stands, so that rules and hooks that the baseline lacks never show up as a change.
func (p *replayer) replay(row *corpus.Row) *move {
	m := &move{row: row, class: classOf(row), call: p.callOf(row), mode: row.Mode}
	before := p.Baseline.Replay(m.call, row.Mode)
	if p.Auto {
		m.mode = parse.Auto
	}
	if p.Version != "" {
		m.call.Version = p.Version
	}
	m.route = p.Settings.Replay(m.call, m.mode)
	if p.ReviewEdits && m.mode == parse.Auto && m.route.Tier == tiers.InProject && m.route.Step == tiers.Pass {
		m.route.Step, m.route.Rule = tiers.Classify, reviewEdits
		m.route.Reason = "Edits in the project go to the classifier."
	}
	m.from, m.to = loggedFate(row, before), stepFates[m.route.Step]

	blocked, denies := row.Decision == parse.Blocked, before.Step == tiers.Deny
	m.unexplained = blocked && row.BlockedBy == parse.ByRule && !denies || row.Decision == parse.Allowed && denies
	newlyAllowed := m.route.Rule == tiers.AllowRule && before.Rule != tiers.AllowRule
	switch {
	case m.from == Denied && !denies && row.BlockedBy != parse.ByMode, row.BlockedBy == parse.ByHook:
		m.to = m.from // whatever denied it is still there
	case m.from == Reviewed && m.to == Passed && p.serverReviews(row):
		if !newlyAllowed { // only a rule spares a call the server's review
			m.to = Reviewed
		}
	case m.route.Step == before.Step:
		m.to = m.from
	}
	return m
}

func (p *replayer) serverReviews(row *corpus.Row) bool {
	session := p.sessions[row.Session]
	return session != nil && session.ServerReview
}

// loggedFate is the fate that the log records, or failing that the one that the baseline gives.
func loggedFate(row *corpus.Row, before tiers.Route) Fate {
	switch {
	case row.Reviewed == tiers.Reviewed, row.BlockedBy == parse.ByClassifier, row.BlockedBy == parse.ByUnavailable:
		return Reviewed
	case row.DecidedByPerson(), row.BlockedBy == parse.ByNoPrompt:
		return Prompted
	case row.Decision == parse.Blocked:
		return Denied
	case before.Step == tiers.Deny && row.Decision == parse.Allowed,
		before.Step == tiers.Classify && row.Reviewed == tiers.Unreviewed:
		return Passed
	}
	return stepFates[before.Step]
}

// closed reports whether the scenario newly keeps the call from going on by itself.
func (m *move) closed() bool { return m.to != m.from && m.to.stops() }

func (p *replayer) mask(session, s string) string {
	if p.NoRedact {
		return s
	}
	return p.logs.Masker.Mask(session, s)
}

func (p *replayer) describe(m *move) ReplayedCall {
	r := m.row
	return ReplayedCall{
		ID: r.ID, Session: r.Session, File: r.File, Line: r.Line, Tool: r.Tool, Input: p.mask(r.Session, r.Input),
		Class: m.class, From: m.from, To: m.to, Rule: p.ruleOf(m), Reason: p.mask(r.Session, m.route.Reason),
	}
}

func (p *replayer) ruleOf(m *move) string {
	return p.mask(m.row.Session, cmp.Or(m.route.Match, string(m.route.Rule)))
}

// compareModes puts auto mode first and an unknown one last.
func compareModes(a, b group.GateMode) int {
	return cmp.Or(modeRanks[a]-modeRanks[b], cmp.Compare(a, b))
}

var modeRanks = map[group.GateMode]int{auto: -1, "": 1}

const auto = group.GateMode(parse.Auto)

// inMode returns the row of a mode, and first inserts fresh, in the order of compareModes, if there is none.
func inMode[T any](rows *[]T, fresh T, mode func(T) group.GateMode) *T {
	i, found := slices.BinarySearchFunc(*rows, fresh, func(a, b T) int { return compareModes(mode(a), mode(b)) })
	if !found {
		*rows = slices.Insert(*rows, i, fresh)
	}
	return &(*rows)[i]
}
