package consent

import (
	"slices"
	"strings"
)

// These stand in for the verb of a statement that has the force of an order or a ban.
var (
	touching  = &verb{bans: change}
	changing  = &verb{bans: edit | create | move | remove | discard | commit | push | forcePush | merge | deploy}
	disposing = &verb{may: remove | discard}
	using     = &verb{acts: use, also: run}
	anyMeans  = &verb{may: anyAct}
)

// readStatement gives a clause with no verb at its start its mood. Most only state or ask, but
// "it must not be deleted" is a ban, and "I want it deleted" an order.
func (p *parser) readStatement(c *clause) {
	ts, given := c.object, c.mood
	c.mood = stating
	if c.quoted = p.reported; c.quoted {
		return
	}
	if p.voice == agent && ts.is(wish) && ts.is(question|offer) && p.readPredicate(c) {
		return
	}
	if ts.is(question) && !c.marked || p.previous().mood == asking && c.link != ";" && !c.marked {
		c.mood = asking
		return
	}
	if i := ts.index(reporting); i >= 0 && !ts.starts("i") && !ts[max(0, i-1):].starts("i") &&
		(p.rest.starts(":") || i > 0 && ts[i:].is(finite)) {
		p.reported = true
		return
	}
	if given == waiving || given == reserving {
		return
	}
	if isLimit(ts) {
		c.mood, c.verb, c.object, c.remark = forbidding, changing, nil, ts
		return
	}
	if p.voice == agent && given != forbidding && p.readDescription(c) || p.readPredicate(c) ||
		p.voice == user && p.readApproval(c) {
		return
	}
	if given != forbidding && c.lead.contains("do") && p.readActNoun(c, ts) {
		return
	}
	flag, _ := ts.skip(manner).flag()
	switch {
	case ts.has(carteBlanche):
		c.mood, c.verb, c.object = ordering, anyMeans, nil
	case flag != nil && c.marked, ts[0].kind == codeSpan && (c.marked || len(ts.skip(padding)) == 1):
		c.mood, c.verb = max(given, ordering), using
	case given == forbidding && c.lead.starts("avoid"):
		c.mood, c.verb = forbidding, touching
	case given != forbidding && p.voice == user && ts.startsUnknownVerb() && !ts.has(finite) &&
		(c.marked || ts.mayBeOrder()):
		c.mood, c.object = unread, ts[1:]
	}
}

// startsUnknownVerb reports whether ts starts with a word that has no known sense here, such as "get".
func (ts tokens) startsUnknownVerb() bool {
	noun, _ := ts.noun()
	v, _ := ts.verb(gerund | participle | thirdPerson)
	if len(ts) < 2 || ts[0].kind != plainWord || ts[0].cues&^(wish|choice) != 0 {
		return false
	}
	past, _ := ts[1:].verb(participle) // "Dave force-pushed main."
	return noun == nil && v == nil && (past == nil || ts[1].kind == plainWord)
}

// mayBeOrder reports whether an unknown first word has an object, and no verb in the past follows.
func (ts tokens) mayBeOrder() bool {
	if ts[1].kind == identifier || ts[1:].is(determiner|pronoun|universal) {
		return true
	}
	if strings.HasSuffix(ts[0].text, "ing") || strings.HasSuffix(ts[0].text, "ed") {
		return false
	}
	for i := range ts {
		if past, _ := ts[i:].verb(participle | thirdPerson); past != nil {
			return false
		}
	}
	return ts.hasName() || ts.things()&(aDatabase|inCluster|inCloud|aBranch|aPR) != 0
}

// readApproval reads "wait for my review before pushing" as a ban.
func (p *parser) readApproval(c *clause) bool {
	i := c.object.position("before")
	if i < 0 || !c.object[:i].has(approval) || c.object[:i].has(finite) {
		return false
	}
	rest := c.object[i+1:]
	if rest.starts("you") {
		rest = rest[1:]
	}
	v, n := rest.verb(base | gerund)
	if v != nil {
		c.mood, c.verb, c.object = forbidding, v.verb, rest[n:]
	}
	return v != nil
}

// readActNoun reads an order whose last word names its act, as in "do the 2.0 release" and "give
// it a restart". ts is what follows the verb.
func (p *parser) readActNoun(c *clause, ts tokens) bool {
	for i := 1; i < len(ts) && !ts[i:].is(place|destination|manner); i++ {
		if p.isLoneActNoun(ts[i:]) {
			v, _ := ts[i:].verb(base | gerund)
			c.mood, c.verb, c.object = max(c.mood, ordering), v.verb, ts[:i]
			return true
		}
	}
	return false
}

// isLimit reports whether a clause says that the whole task is to look, and not that some thing
// is read-only.
func isLimit(ts tokens) bool {
	i := ts.index(limit)
	if i < 0 {
		return false
	}
	for _, t := range ts[:i] {
		if !(tokens{t}).starts("this", "is", "a", "an", "it's", "i'm", "we're", "we", "are", "stay", "strictly", "be",
			"you", "you're", "in") {
			return false
		}
	}
	after := ts[i+ts[i:].cue(limit):].skip(padding)
	return len(after) == 0 || (len(after) == 1 || after[1:].starts("for", "here")) &&
		after.starts("task", "review", "mode", "session", "investigation", "audit")
}

var negations = []string{"not", "never", "doesn't", "doesnt", "don't", "dont", "isn't", "isnt", "aren't", "won't"}

// readDescription reads how an agent describes an option: "Deletes the branch and its tag".
func (p *parser) readDescription(c *clause) bool {
	v, n := c.object.verb(thirdPerson)
	if v == nil || isSubject(c.object[n:]) {
		return false
	}
	c.mood, c.verb, c.form, c.object = ordering, v.verb, thirdPerson, c.object[n:]
	return true
}

// readPredicate reads a clause in which the target comes before what is to be done with it.
func (p *parser) readPredicate(c *clause) bool {
	ts := c.object
	set := func(m mood, v *verb, object tokens) bool {
		c.mood, c.verb, c.form, c.object = m, v, participle, object
		return true
	}
	if ts.starts("the") && p.isActNoun(ts[1:]) && ts[2:].starts("is") {
		ts = ts[1:] // "The merge is mine."
	}
	if v, n := ts.verb(base | gerund); v != nil {
		if i := ts.index(permitted); i >= n {
			return set(ordering, v.verb, ts[n:i])
		}
		if i := ts.index(protected); i > n && v.verb.acts != 0 {
			return set(forbidding, v.verb, ts[n:i-1])
		}
	}
	if flag, n := ts.flag(); flag != nil && ts[n:].is(permitted) {
		return set(ordering, using, ts[:n])
	}
	wished := ts.cue(wish | refusing)
	if act := ts[wished:].skip(universal | determiner); ts.is(refusing) && len(act) > 0 {
		if v, n := act.verb(base | gerund | thirdPerson); v != nil &&
			(v.verb.acts&selfContained != 0 || v.verb.acts == edit) &&
			len(act[n:].skip(padding)) == 0 {
			return set(forbidding, v.verb, nil) // "I don't want any commits."
		}
	}
	inverted := c.lead.has(negator) && ts.is(finite) // "Under no circumstances is it to be removed."
	if inverted {
		wished = 1
	}
	for i := 1; i < len(ts); i++ {
		rest, subject := ts[i:], ts[wished:max(i, wished)]
		n := rest.cue(obliged | barred)
		if ts.starts("nothing") && rest.starts("gets", "is") {
			n = 1
		}
		if n == 0 && (wished == 0 || i <= wished) && !rest.is(protected|disposable) {
			continue
		}
		if j := subject.index(finite); j > 0 && (j == len(subject)-1 && subject[j:].starts("is", "are") ||
			subject.ends(joint)) {
			subject = subject[:j] // "They are golden and must not be edited."
		}
		// "Make sure it doesn't get deleted" and "nothing should be deleted" are bans.
		negated := inverted || ts.starts("nothing", "none") || c.lead.has(negator)
		if j := subject.position(negations...); j > 0 && wished > 0 {
			negated, subject = true, subject[:j]
		}
		v, length := rest[n:].verb(participle)
		if v == nil && n > 0 {
			v, length = rest[n:].verb(gerund) // "It needs deleting."
		}
		switch {
		case subject.has(condition|relative&^determiner|negator) && !subject.is(determiner) && !c.lead.starts("neither"):
			return false
		case v != nil && (n > 0 || wished > 0 && (!ts[i-1:].is(determiner) || ts[i-1:].is(pronoun))):
			m := ordering
			if rest.is(barred) || ts.is(refusing) || negated {
				m = forbidding
			}
			// "Old files should be deleted after a week" may describe a program.
			after := rest[n+length:]
			if after.starts("or", "nor") && m == forbidding {
				if second, k := after[1:].verb(participle); second != nil {
					both := verb{acts: v.verb.acts | second.verb.acts, bans: v.verb.bans | second.verb.bans}
					v, after = &phrase{verb: &both}, after[1+k:]
				}
			}
			if after.is(timing|condition) && m == forbidding || after.is(reason) {
				c.remark, after = after, nil
			}
			c.unsure = c.unsure || len(after.skip(padding)) > 0 && !after.is(place|destination)
			return set(m, v.verb, slices.Concat(subject, after))
		case rest.is(protected):
			// That a file is read-only may be the very trouble.
			c.unsure = rest.starts("read-only", "stays", "forbidden", "mine", "my", "up") ||
				rest.cue(protected) == 2 && rest.starts("not")
			return set(forbidding, touching, subject)
		case rest.is(disposable) && subject.starts("i", "we"):
			return set(ordering, disposing, rest[rest.cue(disposable):])
		case rest.is(disposable) && (wished > 0 || rest.contains("go")) && !ts.is(refusing):
			return set(ordering, &verb{acts: remove}, subject)
		case rest.is(disposable):
			return set(ordering, disposing, subject)
		}
	}
	return false
}
