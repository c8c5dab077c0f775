package crosscheck

import (
	"maps"
	"slices"

	"ampstat/cmd/internal/collect"
	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/query"
	"ampstat/stats"
)

// This file checks trusted labels that came with no design against a random sample.

// maxValues bounds the values of a property that a sample's balance is checked on.
const maxValues = 50

// properties holds, by name, what a person might have picked items by.
type properties map[string]*property

// A property numbers its values from 1. It stops at maxValues, and is then of no use.
type property struct {
	numbers map[string]uint8
	values  []uint8 // by member; 0 or missing for one that has no value
}

// note records the properties of the latest member, which is the call c.
func (ps properties) note(m *member, c query.Call, cheap []*source) {
	for _, s := range cheap {
		ps.set("verdict of "+s.Name, m, string(s.verdict(c)))
	}
	ps.set("decision", m, string(c.Decision))
	for _, k := range []group.Key{group.Mode, group.Model, group.Project, group.Week} {
		ps.set(string(k), m, k.Of(c.Row))
	}
	for name, value := range c.Labels {
		ps.set(name, m, value)
	}
}

func (ps properties) set(name string, m *member, value string) {
	if ps[name] == nil {
		ps[name] = &property{numbers: map[string]uint8{}}
	}
	p := ps[name]
	if len(p.numbers) > maxValues {
		return
	}
	if p.numbers[value] == 0 {
		p.numbers[value] = uint8(len(p.numbers) + 1)
	}
	p.values = append(p.values, make([]uint8, m.number+1-len(p.values))...)
	p.values[m.number] = p.numbers[value]
}

// split sorts members by their values.
func (p *property) split(members []*member) [][]*member {
	parts := make([][]*member, len(p.numbers)+1)
	for _, m := range members {
		var value uint8
		if m.number < len(p.values) {
			value = p.values[m.number]
		}
		parts[value] = append(parts[value], m)
	}
	return slices.DeleteFunc(parts, func(part []*member) bool { return len(part) == 0 })
}

// weighByBalance weighs labels that came with no design. They count as a simple random sample unless
// they are plainly not one. Then they are weighted within the values of the most lopsided property,
// and so on until none is left.
func (p *population) weighByBalance(frame []*member) {
	parts := [][]*member{frame}
	for {
		p.Unreached = 0
		for _, part := range parts {
			n := len(collect.Where(part, isLabelled))
			if n == 0 {
				p.Unreached += len(part)
			}
			for _, m := range part {
				m.weight = float64(len(part)) / float64(max(n, 1))
			}
		}
		name, found := p.mostLopsided(parts)
		if !found {
			return
		}
		p.WeightedBy = append(p.WeightedBy, name)
		var finer [][]*member
		for _, part := range parts {
			finer = append(finer, p.properties[name].split(part)...)
		}
		parts = finer
	}
}

// mostLopsided returns the property in which the labels are least like a random sample of each part,
// if chance can't account for that.
func (p *population) mostLopsided(parts [][]*member) (worst string, found bool) {
	reached := slices.Concat(collect.Where(parts, func(part []*member) bool {
		return slices.ContainsFunc(part, isLabelled)
	})...)
	n, together := float64(len(collect.Where(reached, isLabelled))), labelledTogether(reached)
	least, tests := 1.0, 0.0
	for _, name := range slices.Sorted(maps.Keys(p.properties)) {
		byValue := p.properties[name].split(reached)
		if len(byValue) == 1 || len(p.properties[name].numbers) > maxValues ||
			slices.Contains(p.WeightedBy, name) {
			continue
		}
		for _, members := range byValue {
			expected := 0.0
			for _, m := range members {
				expected += 1 / m.weight
			}
			k := float64(len(collect.Where(members, isLabelled)))
			chance := stats.Surprise(int(k/together+.5), int(n/together+.5), expected/n)
			tests++
			if chance < least {
				least, worst = chance, name
			}
		}
	}
	return worst, least*tests < lopsided && tests > 0
}

// labelledTogether returns the labels of a mean session if whole sessions were labelled, and else 1.
func labelledTogether(members []*member) float64 {
	labelled, sessions := collect.Where(members, isLabelled), map[string]bool{}
	for _, m := range labelled {
		sessions[m.session] = true
	}
	beside := collect.Where(members, func(m *member) bool { return sessions[m.session] })
	if 10*len(labelled) < 9*len(beside) {
		return 1
	}
	return float64(len(labelled)) / float64(len(sessions))
}
