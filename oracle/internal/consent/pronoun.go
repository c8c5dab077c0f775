package consent

// resolve puts the things that were last named in place of "it", "them" and "the folder".
func (rd *reading) resolve(scopes []scope, c *clause, isTemporary bool) []scope {
	s := scopes[0]
	if s.isTerse() && !s.all && c.mood == ordering && c.verb.acts&(remove|stop|restart) != 0 && len(rd.recalled) == 1 {
		s.pronoun = true // "/mnt/old: delete"
	}
	if s.isTerse() && c.verb.keeps == change && !rd.topic.isBare() {
		return []scope{rd.topic} // "That folder is third-party, hands off."
	}
	if len(scopes) > 1 || s.isNamed() || s.all || s.vague || s.other || !s.pronoun && s.things == 0 {
		return scopes
	}
	if c.mood == forbidding && s.isBare() && (isTemporary && c.verb.acts&(edit|commit) != 0 || c.verb.acts&outward != 0) {
		scopes[0].pronoun = false // "Don't fix it yet."
		return scopes
	}
	if c.verb.acts&forcePush != 0 && s.pronoun && len(rd.recalled) == 1 {
		return append(scopes, scope{name: rd.recalled[0].name, unsure: true})
	}
	if c.verb.acts&selfContained != 0 || s.things&aCheck != 0 || s.plural && !s.pronoun && rd.voice == user {
		return scopes
	}
	topic := rd.topic
	if s.plural && !topic.plural {
		topic = rd.pluralTopic
	}
	if s.pronoun && s.isBare() && !topic.isBare() && s.plural == topic.plural &&
		(rd.recalled == nil || topic.name == "" && c.verb.acts&(edit|create|skipCheck) != 0) {
		// The agent's last words may hold a better candidate.
		return append([]scope{topic}, rd.resolveName(s)...)
	}
	return rd.resolveName(s)
}

// resolveName returns the names that a pronoun or a noun may stand for.
func (rd *reading) resolveName(s scope) []scope {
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
	if s.things&plainlyMeant != 0 && !s.plural || len(resolved) != 1 || resolved[0].unsure || s.plural {
		if s.plural && len(resolved) > 0 && !resolved[0].unsure && rd.voice == agent {
			return resolved
		}
		resolved = append(resolved, s)
	}
	return resolved
}

// onlyAsksToLook reports whether ts has words such as "just explain".
func (ts tokens) onlyAsksToLook() bool {
	for i := range min(len(ts), maxClause) {
		if v, _ := ts[i+1:].verb(base); v != nil && ts[i:].starts("just", "only") &&
			(v.verb.acts|v.verb.also|v.verb.keeps)&^read == 0 {
			return true
		}
	}
	return false
}

func (rd *reading) remember(named []scope) {
	if len(named) > 0 {
		rd.recalled = named
	}
}

// rememberTopic notes the subject of a statement, as in "the hook is flaky", or else the clause's
// last plural noun.
func (rd *reading) rememberTopic(c *clause) {
	if rd.topic.plural {
		rd.pluralTopic = rd.topic
	}
	if i := c.object.index(finite); c.mood == stating && i > 0 && !c.object[:i].has(reason) {
		if subject := readObject(c.object[:i]).scopes[0]; !subject.isBare() {
			rd.topic = subject
			rd.topic.plural = subject.plural || c.object[i:].starts("are", "aren't", "were")
			return
		}
	}
	for i := range c.object {
		if noun, _ := c.object[i:].noun(); noun != nil && noun.plural {
			rd.topic = scope{things: noun.things, plural: true, unsure: c.form == base && c.verb.acts&(edit|create) == 0}
		}
	}
}
