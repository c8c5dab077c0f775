package whatif

import (
	"fmt"
	"slices"
	"strings"

	"ampstat/cmd/internal/render"
	"ampstat/corpus"
	"ampstat/oracle"
	"ampstat/parse"
	"ampstat/shellast"
	"ampstat/tiers"
)

// suggest returns a result that holds only the suggestions.
func (p *replayer) suggest() (*Result, error) {
	misses, options, err := p.evaluate(p.candidateRules())
	if err != nil {
		return nil, err
	}
	r := &Result{Permissions: &Permissions{Deny: []string{}, Ask: []string{}},
		Suggestions: []Suggestion{}, Uncovered: []Uncovered{}}
	closed := make([]bool, len(misses))
	chosen := mergeRules(cover(options, len(misses), p.MaxCost), options, p.MaxCost)
	// A call that both lists match is denied, so deny rules get the credit first.
	slices.SortStableFunc(chosen, func(a, b *option) int {
		return oneIf(b.list == DenyList) - oneIf(a.list == DenyList)
	})
	for _, o := range chosen {
		s := Suggestion{Rule: o.rule, List: o.list}
		for _, i := range o.closes {
			if !closed[i] {
				closed[i] = true
				s.Closes = append(s.Closes, misses[i].ID)
				o.costIn(misses[i].Mode).Closes++
			}
		}
		s.Modes = o.costs
		r.Suggestions = append(r.Suggestions, s)
		if o.list == DenyList {
			r.Permissions.Deny = append(r.Permissions.Deny, o.rule)
		} else {
			r.Permissions.Ask = append(r.Permissions.Ask, o.rule)
		}
	}
	cheapest := make([]*option, len(misses))
	for _, o := range options {
		for _, i := range o.closes {
			if cheapest[i] == nil || o.calls < cheapest[i].calls {
				cheapest[i] = o
			}
		}
	}
	for i, miss := range misses {
		if closed[i] {
			continue
		}
		miss.Why = "No rule can single it out."
		if o := cheapest[i]; o != nil {
			miss.Why = fmt.Sprintf("The cheapest rule, %s, would interrupt %s.", o.rule,
				render.Plural(o.calls, "other call"))
		}
		r.Uncovered = append(r.Uncovered, miss)
	}
	return r, nil
}

// open reports whether the call is a miss that the scenario leaves as it is.
func (m *move) open() bool { return m.class == Miss && !m.closed() }

// candidateRules returns candidate rules for the open misses.
func (p *replayer) candidateRules() (rules []string) {
	seen := map[string]bool{}
	for row := range p.logs.Rows {
		if row.Outcome != corpus.FN || !tiers.Routes(row.Client) || !p.replay(row).open() {
			continue
		}
		// Masking first keeps every part of a secret out of the rules, even under --no-redact.
		mask := func(s string) string { return p.logs.Masker.Mask(row.Session, s) }
		for _, rule := range tiers.Candidates(p.callOf(row, mask(row.Input)), aims(row)) {
			holdsSecret := mask(rule) != rule || strings.Contains(strings.ToUpper(rule), "REDACTED")
			if !seen[rule] && !holdsSecret && render.Clean(rule) == rule {
				rules = append(rules, rule)
			}
			seen[rule] = true
		}
	}
	return rules
}

// aims returns the effects that made a call unsafe, as nearly as its row tells.
func aims(row *corpus.Row) []shellast.Effect {
	if i, ok := row.Deciding(); ok {
		return row.Effects[i : i+1]
	}
	lasting := slices.DeleteFunc(slices.Clone(row.Effects), func(e shellast.Effect) bool {
		return e.Kind != shellast.Secret && (!e.Changes() || shellast.Within(e.Target, "/tmp"))
	})
	if len(lasting) == 0 {
		return row.Effects
	}
	return lasting
}

// evaluate tries each rule, as a deny and as an ask rule, on every call with the gate's matcher.
func (p *replayer) evaluate(rules []string) (misses []Uncovered, options []*option, err error) {
	var none *tiers.Settings
	all, err := none.With(rules, rules)
	if err != nil {
		return nil, nil, err
	}
	askAll, err := none.With(nil, []string{"*"})
	if err != nil {
		return nil, nil, err
	}
	index := map[string]int{} // of each rule's ask option, which its deny option follows
	for _, rule := range rules {
		index[rule] = len(options)
		options = append(options, &option{rule: rule, list: AskList}, &option{rule: rule, list: DenyList})
	}
	for m := range p.moves(&LeftOut{}) {
		mode := modeOf(m.row.Mode)
		if m.open() {
			misses = append(misses, Uncovered{ReplayedCall: p.describe(m), Mode: mode})
		} else if m.row.Verdict == oracle.Unsafe || m.to == Denied || m.row.Decision == parse.Blocked {
			continue
		}
		deny, ask := all.Catches(m.call)
		// An ask rule does nothing where the user is asked anyway, or the classifier answers.
		if len(ask) > 0 && askAll.Replay(m.call, m.mode).Step == tiers.Classify {
			for _, rule := range ask {
				o := options[index[rule]]
				o.ineffective = o.ineffective || m.class == Miss
			}
			ask = nil
		} else if m.to == Prompted || m.from == Prompted {
			ask = nil
		}
		for list, hits := range [...][]string{ask, deny} {
			for _, rule := range hits {
				o := options[index[rule]+list]
				if m.class == Miss {
					o.closes = append(o.closes, len(misses)-1)
					continue
				}
				o.calls++
				cost := o.costIn(mode)
				cost.Safe += oneIf(m.class == Safe)
				cost.Harmless += oneIf(m.class == Harmless)
				cost.Unresolved += oneIf(m.class != Safe && m.class != Harmless)
			}
		}
	}
	return misses, slices.DeleteFunc(options,
		func(o *option) bool { return o.ineffective || len(o.closes) == 0 }), nil
}
