package consent

// readHeading reports whether a heading, such as "Out of scope", sets the mood of its section.
func (rd *reading) readHeading(text string) bool {
	const short = 6
	all := sentences(text)
	switch {
	case len(all) != 1 || len(all[0].tokens) > short || all[0].tokens.hasName():
	case all[0].tokens.skip(determiner).is(aside):
		rd.header = &clause{}
	case all[0].tokens.has(negator|protected) && !all[0].tokens.starts("no", "without"):
		rd.header = &clause{mood: forbidding, verb: touching}
	}
	rd.inSection = rd.header != nil
	return rd.inSection
}

// headerOf returns the clause that a sentence which ends in a colon lends to the items after it.
func headerOf(s *sentence, clauses []clause, v voice) *clause {
	if n := len(clauses); n > 0 && (clauses[n-1].verb != nil ||
		clauses[n-1].object.contains("should", "will", "must", "would")) {
		return new(clauses[n-1])
	}
	if len(s.tokens) < 8 && s.tokens.has(negator|protected) {
		return &clause{mood: forbidding, verb: touching}
	}
	if v == user && (s.tokens.has(aside|reservation|reason|question) || s.tokens.starts("from")) && !s.tokens.has(wanting|request) {
		return &clause{} // "What I did:" lists no orders.
	}
	return nil
}

// continueHeader reads an item of a list as the rest of the sentence that introduces the list.
func (c *clause) continueHeader(h *clause) {
	gerundOf, n := c.object.verb(gerund)
	switch {
	case h.verb == nil: // "The script should:"
		c.unsure = true
	case h.mood == forbidding && c.verb == nil && gerundOf != nil:
		c.mood, c.verb, c.object = forbidding, gerundOf.verb, c.object[n:]
	case c.verb == nil && c.link == "" && len(c.object) > 0 && c.object[0].kind != plainWord:
		c.mood, c.verb, c.unsure = h.mood, h.verb, h.unsure
	case h.mood == forbidding && len(h.object) == 0 && c.mood == ordering && !c.marked:
		c.mood = forbidding
	}
}
