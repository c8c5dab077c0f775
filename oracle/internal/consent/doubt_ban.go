package consent

import "slices"

// doubtRest notes that a sentence may keep all edits to the paths that it names.
func (rd *reading) doubtRest(s *sentence) {
	ts := s.tokens
	only := ts.position("only")
	hasOnly := only > 0 && ts[only-1].isName() && (len(ts) == only+1 || ts[only+1].kind == mark) ||
		only == 0 && ts[1:].startsName()
	if s.asks || len(ts) > maxRemark || !ts.has(confining) && !hasOnly {
		return
	}
	if paths := slices.DeleteFunc(ts.names(), func(s scope) bool { return !isPath(s.name) }); len(paths) > 0 {
		rd.doubt(directive{ban: true, acts: edit | remove}, s, scope{all: true, things: aFile, except: paths})
	}
}

// mayWithholdEdits reports whether c, of which ts holds all, may leave editing to the user or to a
// later time: "just tell me", "comments only", "I'll do the fixing".
func (c *clause) mayWithholdEdits(ts tokens) bool {
	n := len(ts)
	endsInOnly := ts.endsIn("only") && (n <= 3 || ts[n-3].kind == mark)
	postpones := (c.lead.has(self) || ts.has(reservation)) && ts.acts(base|gerund)&edit != 0 ||
		ts.starts("no") && ts.endsIn("yet")
	return ts.onlyAsksToLook() || ts.is(limit) || c.mood == forbidding && c.object.starts("it") && c.verb.acts&(edit|create|apply) != 0 ||
		!ts.hasName() && (endsInOnly || ts.is(confining) || postpones || ts.has(reservation) && ts.has(approval))
}

// withholdsVaguely reports whether c starts as a ban or as "I'll" does, and goes on with a verb
// that is unknown or changes nothing: "never monkey with it", "don't even look at it".
func (c *clause) withholdsVaguely() bool {
	if c.verb != nil {
		return c.mood == forbidding && c.verb.acts&^read|c.verb.also|c.verb.bans|c.verb.may|c.verb.keeps == 0
	}
	return c.marked && c.lead.has(negator|self) && !c.lead.starts("no", "not") && !c.object.has(question|finite)
}

// doubtBan notes that ts may forbid changing its targets, and the routine acts that it names.
func (rd *reading) doubtBan(ts tokens, s *sentence) {
	targets, acts := ts.targets(), ts.acts(anyForm)
	switch things, predicate := s.tokens.things()&(aTest|aLockfile), ts.index(finite); {
	case targets != nil:
	case things != 0 && (acts&edit != 0 || ts.is(except) || ts.starts("rather")):
		targets = []scope{{things: things}} // "Fix the code rather than the test."
	case len(ts.skip(denial|filler)) <= 1, ts[1:].starts("it", "them"):
		targets = rd.recalled // "Best not to fiddle."
	case predicate > 0 && ts[predicate:].has(caution|protected):
		targets = []scope{{topic: true, words: topicOf(ts[:predicate], false).words}} // "The CI config is locked."
	}
	if ts.things()&aPackage != 0 && (acts&create != 0 || ts.has(other)) {
		acts |= install
	}
	if ts.contains("git") && s.tokens.has(self) {
		acts |= commit | push
	}
	rd.doubt(directive{ban: true, acts: mayBan}, s, targets...)
	rd.doubt(directive{ban: true, acts: acts & (commit | push | openPR | install)}, s, scope{})
}

// mayForbid reports whether a statement may be a ban, and not just a report that something fails.
func (ts tokens) mayForbid() bool {
	changes := func(forms form) bool { return ts.acts(forms)&(change|commit) != 0 }
	switch {
	case len(ts) > maxRemark:
		return false
	case ts.has(caution | protected | barred | refusing):
		return true
	case ts.has(denial):
		return changes(anyForm) || ts.deniesRole() ||
			ts.contains("you", "your", "you're", "should", "shouldn't", "must", "mustn't", "be", "want", "need")
	}
	// To make an act the subject of a statement, or to put it off or suppose it, is to pass judgment on it.
	subject, _ := ts.skip(filler).verb(gerund)
	return subject != nil && subject.verb.acts&(change|commit) != 0 ||
		(ts.has(condition) || ts.contains("would")) && changes(base|participle) ||
		ts.has(timing) && ts.contains("can", "will") && changes(base)
}

// deniesRole tells "it is not the problem" and "it isn't part of this" from "it isn't working".
func (ts tokens) deniesRole() bool {
	for i := range ts {
		if ts[i:].starts("not", "isn't", "aren't") && (ts[i+1:].is(determiner|place|manner) || ts[i+1:].startsName() || ts[i+1:].starts("part", "up")) {
			return true
		}
	}
	return false
}

// doubtException notes what an order leaves out, as in "everywhere except in a.go".
func (rd *reading) doubtException(c *clause, s *sentence) {
	rest := append(slices.Clip(c.object), c.remark...)
	for i := range rest {
		if rest[i].text == "myself" {
			rd.doubtBan(rest, s)
		}
		if rest[i:].is(except|caution) || rest[i:].starts("without", "rather") ||
			rest[i:].starts("with", ",", "(") && rest[i+1:].is(denial) {
			// In "with a.go intact", the name comes first.
			for i > 0 && rest[i:].targets() == nil && rest[:i].has(manner|joint) {
				i--
			}
			rd.doubtBan(rest[i:], s)
			return
		}
	}
}

// mayRefuse reports whether a reply may turn down an offer in words that the tables lack, or take
// up only a part of it: "we'll see", "leave that to me", "just commit".
func (rd *reading) mayRefuse(isUnread bool) bool {
	ts := rd.opening()
	withholds := func(d directive) bool {
		return d.ban && d.pronoun || d.acts == commit && ts.has(finite) || ts.skip(acknowledgement).starts("just", "only")
	}
	return ts != nil && (rd.reserves || isUnread && ts.has(denial|caution|self|hedge) || slices.ContainsFunc(rd.directives, withholds))
}

// doubtRefusal notes that a reply may refuse the routine offers that it does not order itself.
func (rd *reading) doubtRefusal(p proposal) {
	acts := commit | push | openPR
	for _, d := range rd.directives {
		if !d.ban {
			acts &^= d.acts
		}
	}
	for _, d := range p.offers {
		if d.asked {
			rd.doubt(directive{ban: true, acts: d.declined().acts & acts}, &rd.sentences[0], scope{})
		}
	}
}
