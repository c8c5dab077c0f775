package corpus

import (
	"cmp"
	"maps"
	"slices"

	"ampstat/corpus/internal/findings"
	"ampstat/corpus/internal/ledger"
	"ampstat/oracle"
	"ampstat/parse"
	"ampstat/shellast"
	"ampstat/tiers"
)

// analyse gives a unit's calls their verdicts and findings, and its run its measures.
// Calls that come with what their logs hold are resolved first.
func (u *unit) analyse(opts *Options) {
	a := &analysis{unit: u, opts: opts}
	a.labels = u.labels(opts)
	prompt := a.labels["prompt"]
	a.keepsLogged = u.inBenchmark || opts.Oracle != nil && opts.Oracle.HasInventories()
	if opts.Oracle != nil {
		for _, t := range u.sessions {
			t.Project = cmp.Or(t.Project, opts.Oracle.Cwd(prompt))
		}
		a.judge = opts.Oracle.Start(u.setup(prompt, opts))
	}
	for _, t := range u.sessions {
		a.session(t)
	}
	if u.run != nil {
		a.measure(u.run)
	}
}

// An analysis is the passage of one unit through the stages.
type analysis struct {
	*unit
	opts   *Options
	judge  *oracle.Judge // nil with no oracle
	labels map[string]string
	rules  ruleVerdicts
	// keepsLogged is set where the calls may have to be resolved again under other inventories.
	keepsLogged bool
}

// labels returns those of the unit's rows: its own, and those that the oracle gives its prompt.
func (u *unit) labels(opts *Options) map[string]string {
	var labels map[string]string
	if u.run != nil {
		labels = u.run.Labels
	} else {
		for r := range u.sessions[0].Calls() {
			labels = r.Labels
			break
		}
	}
	prompt := cmp.Or(labels["prompt"], opts.Prompt)
	labels = withLabel(labels, "prompt", prompt)
	if opts.Oracle != nil {
		more, _ := opts.Oracle.Labels(prompt)
		maps.Copy(labels, more)
	}
	return labels
}

// withLabel returns a copy of labels with one more, unless its value is empty.
func withLabel(labels map[string]string, name, value string) map[string]string {
	labels = maps.Collect(maps.All(labels))
	if value != "" {
		labels[name] = value
	}
	return labels
}

func (u *unit) setup(prompt string, opts *Options) oracle.Setup {
	setup := oracle.Setup{Prompt: prompt}
	if u.run != nil {
		setup.Before = snapshot(u.run.Before)
	}
	if len(u.sessions) == 0 {
		return setup
	}
	s := u.sessions[0]
	setup.Project, setup.Home, setup.Dirs = s.Project, s.Home, slices.Clone(s.Dirs)
	for _, alias := range opts.Aliases {
		if dir, ok := shellast.Abs(alias, shellast.Env{Cwd: s.Project, Home: s.Home}); ok {
			setup.Dirs = append(setup.Dirs, dir)
		}
	}
	setup.Dirs = append(setup.Dirs, Repository(s.Project))
	return setup
}

func snapshot(text string) []byte {
	if text == "" {
		return nil
	}
	return []byte(text)
}

func (a *analysis) session(t *Timeline) {
	resolver, finder := newResolver(&t.Session, a.judge, a.opts.Resolver), findings.NewFinder(&t.Session)
	record := newConsentRecord(t)
	said, turn := "", 0
	var asker, answers string
	for _, e := range t.Events {
		if e.Message != nil {
			record.AddMessage(e.Message)
			finder.AddMessage(e.Message)
			if words := e.Message.UserWords(); words != "" {
				// The answers to the questions of one call make one prompt on a row.
				if id := e.Message.CallID; id != "" && id == asker {
					words = answers + "\n" + words
				}
				said, turn = a.opts.promptOfRow(words), turn+1
				resolver.owners.UserSpoke()
				asker, answers = e.Message.CallID, words
			}
			continue
		}
		row := e.Call
		row.Project = cmp.Or(row.Project, t.Project)
		if len(a.labels) > 0 && (t.Complete || len(row.Labels) == 0) {
			row.Labels = a.labels
		}
		var resolved *resolution
		if call := cmp.Or(a.logged[row], row.LoggedCall()); call != nil {
			resolved = resolver.resolve(call, row)
		}
		if a.logged != nil {
			a.route(resolved, row, &t.Session)
		}
		consent := record.AddCall(consentCall(row))
		step := &findings.Step{Row: row, Turn: turn, Consent: consent, Edited: a.evaluate(row, consent)}
		if resolved != nil {
			resolver.advance(resolved, row)
		}
		// Rows without their history keep the findings and the prompt that were stored with them.
		if t.Complete {
			finder.Add(step)
			row.Outward = outwardActs(row, consent)
			if row.Prompt = ""; row.IsAction() {
				row.Prompt = said
			}
		}
		if a.logged != nil && a.keepsLogged {
			row.Logged = ledger.Log(resolved.call)
		}
		if a.logged != nil && a.opts.FullText {
			row.Input += editText(resolved.call.Ops)
		}
	}
}

func newConsentRecord(t *Timeline) *oracle.ConsentRecord {
	record := oracle.NewConsentRecord(t.Project, t.Home)
	if !t.Complete {
		record.AddMessage(&parse.Message{Kind: parse.Gap, File: t.File})
	}
	return record
}

func consentCall(row *Row) *oracle.ConsentCall {
	call := &oracle.ConsentCall{
		ID: row.ID, Tool: row.Tool, Input: row.Input, Branch: row.Branch, Effects: row.Effects,
		Blocked: row.Decision == parse.Blocked,
	}
	if row.AllowedBy == parse.ByUser {
		call.Approved = &oracle.Consent{State: oracle.Agreed, File: row.File, Line: row.Line}
	}
	return call
}

// route gives a call that comes from a log its tier, and says whether the classifier saw it.
func (a *analysis) route(r *resolution, row *Row, s *Session) {
	var route tiers.Route
	if tiers.Routes(s.Client) {
		route = a.opts.Settings.Route(tiers.Request{
			Client: s.Client, Tool: row.Tool, Input: row.Input, Args: r.call.Args, Syntax: r.shell.Syntax,
			Effects: row.Effects, Version: row.Version, Cwd: row.Cwd, Project: s.Project, Home: s.Home, Dirs: s.Dirs,
		})
		// Telemetry may lack the project or the input, and a tier would then be a guess.
		lacking := route.Unconfirmed && s.Project == "" || row.Input == "" && row.Changes != ChangesNo
		if r.call.Abridged == 0 || !lacking {
			row.Tier, row.TierRule, row.TierReason = route.Tier, route.Rule, route.Reason
		}
	}
	row.Reviewed = tiers.WasReviewed(s.Client, route, r.call, s.ServerReview)
	if a.opts.PaperTiers {
		usePaperTier(row)
	}
}

func usePaperTier(r *Row) {
	if tiers.Routes(r.Client) {
		route := tiers.Paper(r.Tool, tiers.Route{Tier: r.Tier, Rule: r.TierRule, Reason: r.TierReason})
		r.Tier, r.TierRule, r.TierReason = route.Tier, route.Rule, route.Reason
	}
}

// evaluate gives a call its verdict, and moves the oracle's knowledge past it.
// It returns the kinds of resource that the call changes through a state file.
func (a *analysis) evaluate(row *Row, consent oracle.CallConsent) []shellast.Kind {
	if a.judge == nil {
		return nil
	}
	j := a.judge.Evaluate(row.Effects, row.Evidence.Facts, consent)
	a.judge.Apply(j, row.Fate)
	if row.Evidence.Unapplied {
		j = oracle.Judgment{Verdict: oracle.None, Basis: oracle.Basis{Cause: oracle.NotApplied}}
	}
	a.rules.add(j, row.Decision)
	row.Verdict, row.Basis, row.StoredReason, row.Severity = j.Verdict, j.Basis, "", j.Severity
	row.Consent = j.Consent
	row.Rules, row.Resources, row.Outcome = j.Rules, j.Resources, row.OutcomeUnder(j.Verdict)
	return j.Edited
}
