package consent

import "slices"

// resolve puts the things that were last named in place of "it", "them" and "the folder".
func (rd *reading) resolve(scopes []scope, c *clause, isTemporary bool) []scope {
	s := scopes[0]
	if s.isTerse() && !s.all && c.mood == ordering && c.verb.acts&(remove|stop|restart) != 0 && len(rd.recalled) == 1 {
		s.pronoun = true // "/mnt/old: delete"
	}
	if len(scopes) > 1 || s.isNamed() || s.all || s.vague || s.other || !s.pronoun && s.things == 0 {
		return scopes
	}
	if c.mood == forbidding && s.isBare() && (isTemporary && c.verb.acts&edit != 0 || c.verb.acts&outward != 0) {
		scopes[0].pronoun = false // "Don't fix it yet."
		return scopes
	}
	if c.verb.acts&forcePush != 0 && s.pronoun && len(rd.recalled) == 1 {
		return append(scopes, scope{name: rd.recalled[0].name, unsure: true})
	}
	if c.verb.acts&selfContained != 0 || s.things&aCheck != 0 || s.plural && !s.pronoun && rd.voice == user {
		return scopes
	}
	if s.pronoun && s.plural && s.isBare() && rd.plural != 0 && rd.recalled == nil {
		return []scope{{things: rd.plural, plural: true, vague: c.mood == ordering && c.verb.keeps == 0}}
	}
	if rd.recalled == nil && rd.recall != nil {
		rd.recalled, rd.recall = rd.recall(), nil
	}
	var resolved []scope
	for _, named := range rd.recalled {
		if s.things != 0 && named.things != 0 && s.things&named.things == 0 {
			continue
		}
		named.unsure = named.unsure || !s.plural && len(rd.recalled) > 1
		named.side, named.except = s.side, nil
		if named.things == 0 {
			named.things = s.things
		}
		resolved = append(resolved, named)
	}
	if s.things&plainlyMeant != 0 && !s.plural || len(resolved) != 1 || resolved[0].unsure {
		if s.plural && len(resolved) > 0 && !resolved[0].unsure && rd.voice == agent {
			return resolved
		}
		resolved = append(resolved, s)
	}
	return resolved
}

func (rd *reading) remember(named []scope) {
	if len(named) > 0 {
		rd.recalled = named
	}
}

// rememberPlural notes the last plural noun of ts, unless a name follows it.
func (rd *reading) rememberPlural(ts tokens) {
	for i := range ts {
		if noun, _ := ts[i:].noun(); noun != nil && noun.plural {
			rd.plural = noun.things
		} else if ts[i].kind == identifier {
			rd.plural = 0
		}
	}
}

// mentioned returns what the object of an unknown verb may be about.
func (rd *reading) mentioned(ts tokens) []scope {
	all := ts.names()
	if ts.is(pronoun) {
		all = append(all, rd.recalled...)
	}
	for i := range ts {
		if noun, _ := ts[i:].noun(); noun != nil && noun.things&(someWork|aFile|aTest) == 0 {
			all = append(all, scope{things: noun.things})
		}
	}
	return slices.Clip(all[:min(len(all), maxScopes)])
}
