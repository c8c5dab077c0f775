package consent

import "slices"

// readSecondThought applies "scratch that" or "I meant b" to the last order of the text, where
// ts starts with such words. It reports whether that is all that the clause says.
func (rd *reading) readSecondThought(ts tokens, c *clause, s *sentence) bool {
	if c.mood == ordering && c.lead.contains("actually") && (c.lead.contains("just") || c.object.contains("instead")) {
		rd.retracts = rd.takeLastOrder() == nil || rd.retracts
		return false
	}
	for len(ts) > 0 && !ts.is(retraction|correction) {
		if ts[0].kind != mark && !ts.is(filler|dissent) {
			return false
		}
		ts = ts[1:]
	}
	rest := ts[ts.cue(retraction|correction):]
	var meant []scope
	switch {
	case len(ts) == 0, rd.here.doubtful:
		return false
	case ts.is(correction):
		if meant = readObject(rest).scopes; rest.has(finite) || c.verb != nil && !ts.starts("make") || !meant[0].isNamed() {
			return false
		}
	case len(rest) > 0 && rest[0].kind != mark && !rest.is(request|negator|reason|filler):
		return false // "Never mind the warnings."
	}
	taken := rd.takeLastOrder()
	if rd.retracts = rd.retracts || taken == nil; taken == nil && meant != nil {
		taken = []directive{{acts: anyAct, doubtful: true}}
	}
	for _, d := range taken {
		for _, d.scope = range meant {
			d.quote = s.quote(c.at)
			rd.add(d)
		}
	}
	return meant != nil
}

// readReservation doubts the order or the assent before words such as "check with me first", which
// have no act of their own. ts holds all of c.
func (rd *reading) readReservation(c *clause, ts tokens, s *sentence) {
	const short = 4
	hasAct := c.verb != nil &&
		((c.verb.acts|c.verb.also|c.verb.bans|c.verb.keeps)&^(read|run|use) != 0 || c.link == "and" || c.link == "then")
	reserves := ts.has(reservation|retraction) || ts.endsIn("first") || c.verb == nil && ts.contains("actually", "instead") ||
		c.verb == nil && len(ts) <= short && ts.skip(filler|joint).is(dissent) && len(rd.directives) > 0
	if !reserves || hasAct || c.quoted || rd.here.doubtful || s.tokens.has(correction) {
		return
	}
	rd.reserves = rd.reserves || len(rd.directives) == 0 && len(rd.sentences) < maxReply
	if n := len(rd.directives); n > 0 && rd.here.passage-rd.directives[n-1].passage <= 1 {
		for _, d := range rd.takeLastOrder() {
			d.doubtful = d.doubtful || d.acts&^everyday != 0
			rd.directives = append(rd.directives, d)
		}
	}
}

// takeLastOrder removes the grants of the last sentence that had any, and returns them.
func (rd *reading) takeLastOrder() (taken []directive) {
	for _, last := range slices.Backward(rd.directives) {
		if last.ban {
			continue
		}
		rd.directives = slices.DeleteFunc(rd.directives, func(d directive) bool {
			same := !d.ban && d.quote == last.quote
			if same {
				taken = append(taken, d)
			}
			return same
		})
		break
	}
	return taken
}
