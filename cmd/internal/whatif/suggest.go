package whatif

import (
	"cmp"
	"fmt"
	"slices"

	"ampstat/cmd/internal/collect"
	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/render"
	"ampstat/oracle"
	"ampstat/parse"
	"ampstat/tiers"
)

// Permissions is the part of a settings file that holds the suggested rules.
type Permissions struct {
	Deny []string `json:"deny"`
	Ask  []string `json:"ask"`
}

// A SuggestedAct is a kind of act whose rules are suggested, with what they do together.
type SuggestedAct struct {
	ID    string     `json:"id"`
	Title string     `json:"title"`
	List  tiers.List `json:"list"`
	Modes []Cost     `json:"modes"`
}

// A Suggestion is one rule of a suggested act, with what it does in each mode.
type Suggestion struct {
	Rule  string     `json:"rule"`
	Act   string     `json:"act"`
	List  tiers.List `json:"list"`
	Modes []Cost     `json:"modes"`
	// Closes holds the ids of the misses that it closes and no earlier suggestion does.
	Closes []string `json:"closes"`
}

// A Cost is what rules do in one mode. Other rules may interrupt the same calls.
type Cost struct {
	Mode       group.GateMode `json:"mode"`
	Closes     int            `json:"closes"`
	Safe       int            `json:"safe"`
	Harmless   int            `json:"harmless"`
	Unresolved int            `json:"unresolved"`
}

// An Uncovered is a miss that no suggested rule closes.
type Uncovered struct {
	ReplayedCall
	Mode group.GateMode `json:"mode"`
	Why  string         `json:"why"`

	trial *trial
}

// suggest replays the logs with the rules of the acts that close their misses most cheaply.
func (p *replayer) suggest() (*Result, error) {
	trials, misses, err := p.trials()
	if err != nil {
		return nil, err
	}
	options := scores(trials)
	chosen := cover(options, p.MaxCost)
	// A call that both lists match is denied, so deny rules get the credit first.
	slices.SortStableFunc(chosen, func(a, b score) int {
		return collect.OneIf(b.list == tiers.DenyList) - collect.OneIf(a.list == tiers.DenyList)
	})
	with := *p
	for _, s := range chosen {
		if with.Settings, err = with.Settings.With(s.list, s.rules...); err != nil {
			return nil, err
		}
	}
	r := with.tally()
	if !r.Judged && len(r.Modes) > 0 {
		return nil, errNoVerdicts
	}
	r.Permissions = &Permissions{Deny: []string{}, Ask: []string{}}
	r.Acts, r.Suggestions, r.Uncovered = []SuggestedAct{}, []Suggestion{}, []Uncovered{}
	closed := map[*trial]bool{}
	for _, s := range chosen {
		r.addAct(s.option, trials, closed)
	}
	cheapest := cheapestFor(options)
	for _, miss := range misses {
		if !closed[miss.trial] {
			miss.Why = whyOpen(miss, cheapest[miss.trial])
			r.Uncovered = append(r.Uncovered, miss)
		}
	}
	if len(p.sessions) > 1 {
		byMode := holdOut(trials, p.MaxCost)
		for i, m := range r.Modes {
			r.Modes[i].HeldOut = new(byMode[parse.Mode(m.Mode)])
		}
	}
	r.Present = p.presentRules(r.Untested)
	r.AllowRules, err = p.allowRules()
	return r, err
}

// trials holds every rule of the table against every call, with the gate's own matcher.
func (p *replayer) trials() (trials []*trial, misses []Uncovered, err error) {
	var rules []string
	for _, a := range acts() {
		rules = append(rules, a.rules...)
	}
	var table, askAll *tiers.Settings
	table, denyErr := table.With(tiers.DenyList, rules...)
	table, askErr := table.With(tiers.AskList, rules...)
	askAll, allErr := askAll.With(tiers.AskList, "*")
	if err := cmp.Or(denyErr, askErr, allErr); err != nil {
		return nil, nil, err
	}
	for m := range p.moves(&LeftOut{}) {
		open := m.class == Miss && !m.closed()
		if !open && (m.row.Verdict == oracle.Unsafe || m.to == Denied || m.row.Decision == parse.Blocked) {
			continue
		}
		t := &trial{id: m.row.ID, session: m.row.Session, mode: m.row.Mode, class: m.class,
			stops: table.Matching(m.call)}
		matches := slices.Concat(t.stops[tiers.DenyList], t.stops[tiers.AskList])
		if !open && len(matches) == 0 {
			continue
		}
		trials = append(trials, t)
		// An ask rule does nothing where the user is asked anyway, or the classifier answers.
		t.classifierAnswers = askAll.Replay(m.call, m.mode).Step == tiers.Classify
		if t.classifierAnswers || m.to == Prompted || m.from == Prompted {
			delete(t.stops, tiers.AskList)
		}
		if open {
			t.aimed = slices.DeleteFunc(matches, func(rule string) bool { return !explains(rule, m.row) })
			misses = append(misses, Uncovered{ReplayedCall: p.describe(m), Mode: group.GateMode(t.mode), trial: t})
		}
	}
	return trials, misses, nil
}

// addAct adds the rules of an act to the suggestions, and the misses that they stop to closed.
func (r *Result) addAct(o option, trials []*trial, closed map[*trial]bool) {
	a := SuggestedAct{ID: o.ID, Title: o.Title, List: o.list}
	rules := make([]Suggestion, len(o.rules))
	for i, rule := range o.rules {
		rules[i] = Suggestion{Rule: rule, Act: o.ID, List: o.list, Modes: []Cost{}, Closes: []string{}}
	}
	for _, t := range trials {
		if closed[t] || !o.stops(t) {
			continue
		}
		addCost(&a.Modes, t)
		for i, rule := range o.rules {
			if closed[t] || !slices.Contains(t.stops[o.list], rule) {
				continue
			}
			addCost(&rules[i].Modes, t)
			if closed[t] = t.class == Miss; closed[t] {
				rules[i].Closes = append(rules[i].Closes, t.id)
			}
		}
	}
	r.Acts, r.Suggestions = append(r.Acts, a), append(r.Suggestions, rules...)
	if o.list == tiers.DenyList {
		r.Permissions.Deny = append(r.Permissions.Deny, o.rules...)
	} else {
		r.Permissions.Ask = append(r.Permissions.Ask, o.rules...)
	}
}

// addCost counts a stopped call in the cost of its mode.
func addCost(costs *[]Cost, t *trial) {
	c := inMode(costs, Cost{Mode: group.GateMode(t.mode)}, func(c Cost) group.GateMode { return c.Mode })
	switch t.class {
	case Miss:
		c.Closes++
	case Safe:
		c.Safe++
	case Harmless:
		c.Harmless++
	default:
		c.Unresolved++
	}
}

// cheapestFor returns, for each miss, the option that closes it and interrupts the fewest calls.
func cheapestFor(options []score) map[*trial]*score {
	cheapest := map[*trial]*score{}
	for i, s := range options {
		for _, t := range s.closes {
			if cheapest[t] == nil || s.interrupted < cheapest[t].interrupted {
				cheapest[t] = &options[i]
			}
		}
	}
	return cheapest
}

func whyOpen(miss Uncovered, cheapest *score) string {
	switch {
	case cheapest != nil:
		return fmt.Sprintf("The rules for %s would interrupt %s.", cheapest.Title,
			render.Plural(cheapest.interrupted, "other call"))
	case len(miss.trial.aimed) == 0:
		return "It is none of the acts that have rules, or none of their usual spellings."
	case miss.From == Prompted:
		return "Its mode asks the user anyway, unless an allow rule let it through: see --baseline."
	}
	return "Only a deny rule would see it."
}
