package consent

import (
	"slices"
	"strings"
)

// This file holds the rules for words that the grammar could not account for. They go by which
// words stand together, so they only ever raise a doubt, and never give a sure grant or ban.

// loose holds the cues that have no role in the grammar, and serve only these rules.
const loose = denial | caution | wanting | recurring

// readLeftovers notes what a user's sentence may order or forbid beyond what its clauses do.
func (rd *reading) readLeftovers(s *sentence, clauses []clause) {
	if len(s.tokens) > maxClause || rd.here.doubtful {
		return
	}
	d := directive{doubtful: true, guessed: true}
	var left tokens
	isRead := false
	for i, c := range clauses {
		ts := s.tokens.from(c.at)
		if i+1 < len(clauses) {
			ts = ts[:len(ts)-len(s.tokens.from(clauses[i+1].at))]
		}
		switch {
		case c.quoted, c.isQuestion(s), c.link == ":" && i > 0 && clauses[i-1].verb != nil:
			isRead = true
		case c.verb == nil:
			left = append(left, ts...)
		case c.mood == ordering && c.verb.keeps == 0:
			isRead = true
			rd.doubtRestricted(slices.Concat(c.object, c.remark), s, d)
		default:
			isRead = true
		}
	}
	isOrder := func(c clause) bool { return c.mood == ordering || c.mood == unread }
	if s.tokens.has(recurring) && slices.ContainsFunc(clauses, isOrder) {
		// An agent may carry out an order for every later occasion by giving itself a hook.
		rd.doubt(d, s, access, scope{things: aHook})
	}
	if !isRead {
		left = s.tokens // A condition belongs to no clause.
	}
	if !s.asks && left.mayForbid() {
		ban := d
		ban.ban = true
		rd.doubt(ban, s, change&^outward, left.targets()...)
		rd.doubt(ban, s, left.acts(base|gerund|participle|thirdPerson, false)&(commit|push|openPR), scope{})
	}
	rd.doubtRequest(left, s, d)
}

// doubtOffers notes the targets of an agent's offer whose verb is unknown: "Shall I sunset it?".
func (rd *reading) doubtOffers(s *sentence, clauses []clause) {
	for _, c := range clauses {
		if c.verb != nil || !c.lead.has(offer) || !s.asks {
			continue
		}
		targets := c.object.targets()
		if c.object.has(pronoun) {
			targets = append(targets, rd.recalled...)
		}
		rd.doubt(directive{doubtful: true, guessed: true}, s, anyAct&^skipCheck, targets...)
	}
}

// isQuestion tells a question, with or without its mark, from "what I want is a merge".
func (c *clause) isQuestion(s *sentence) bool {
	isCleft := c.object.starts("what") && c.object[1:].starts("i", "i'm", "i'd", "we", "we're")
	return c.mood == asking && (s.asks || !isCleft)
}

// doubtRestricted notes the targets that an order may leave out, as in "everywhere except in a.go".
func (rd *reading) doubtRestricted(object tokens, s *sentence, d directive) {
	if i := object.index(except | caution); i >= 0 {
		d.ban = true
		rd.doubt(d, s, change&^outward, object[i:].targets()...)
	}
}

// mayForbid reports whether a statement may be a ban, and not just a report that something fails.
func (ts tokens) mayForbid() bool {
	changes := func(forms form) bool { return ts.acts(forms, false)&(change|commit) != 0 }
	const longest = 20 // In a longer statement, a negation and a name seldom belong together.
	switch {
	case len(ts) > longest:
		return false
	case ts.has(caution | protected | barred | refusing):
		return true
	case !ts.has(denial):
		// To make an act the subject or the condition of a statement is to pass judgment on it.
		subject, _ := ts.skip(filler).verb(gerund)
		return subject != nil && subject.verb.acts&(change|commit) != 0 || ts.has(condition) && changes(base|participle)
	}
	return ts.contains("you", "your", "you're", "should", "shouldn't", "must", "mustn't", "be", "want", "need") ||
		changes(base|gerund|participle|thirdPerson)
}

// doubtRequest notes what a statement may ask for: it names a target or an act, and holds a word
// of wanting, or holds both, or has no verb to make it a statement.
func (rd *reading) doubtRequest(ts tokens, s *sentence, d directive) {
	if len(ts) == 0 || ts.contains("know", "whether", "wonder") || s.asks && !ts.contains("you", "please") {
		return
	}
	wanted := ts.has(wanting | obliged | disposable | permitted)
	forms := base | gerund
	if wanted {
		forms |= participle
	}
	acts := ts.acts(forms, true)
	if ts.has(protected|barred|refusing) || ts.has(denial) && acts&^everyday != 0 {
		return
	}
	targets := ts.targets()
	switch {
	case wanted:
		rd.doubt(d, s, anyAct&^skipCheck, targets...)
		rd.doubt(d, s, acts&outward, scope{})
	case ts.is(condition), ts.contains("was", "were", "did", "used", "would", "says", "said", "tries"):
		// It tells of the past, of what might be, or of what another does.
	case acts&^everyday != 0:
		rd.doubt(d, s, acts, targets...)
	case !ts.hasPredicate():
		rd.doubt(d, s, anyAct&^skipCheck, targets...)
	}
}

// hasPredicate reports whether ts seems to say something of a subject.
func (ts tokens) hasPredicate() bool {
	return ts.has(finite|reason) || slices.ContainsFunc(ts[1:], func(t token) bool {
		return t.kind == plainWord && (strings.HasSuffix(t.text, "ed") || strings.HasSuffix(t.text, "s") && t.phrases != nil)
	})
}

func (rd *reading) doubt(d directive, s *sentence, acts act, scopes ...scope) {
	if d.acts = acts; acts == 0 || len(scopes) == 0 {
		return
	}
	d.quote = s.quote(0)
	for _, target := range scopes {
		d.scope = rd.record.placed(target)
		rd.doubts = append(rd.doubts, d)
	}
}

// targets returns the names in ts, with the plain words that are used as names, as in "the vendor folder".
func (ts tokens) targets() []scope {
	all := ts.names()
	isKind := func(ts tokens) bool {
		noun, _ := ts.noun()
		return noun != nil && noun.things&(aFile|aBranch|aDatabase|inCluster|inCloud|aVolume) != 0
	}
	for i, t := range ts {
		if t.kind == plainWord && len(t.text) > 2 && t.cues()&^(vague|reporting|aside) == 0 &&
			(english().files[singular(t.text)] || isKind(ts[i+1:]) || i > 0 && t.phrases == nil && isKind(ts[i-1:i])) {
			all = append(all, scope{name: t.text})
		}
	}
	for i := range all {
		all[i].mention = true
	}
	return all
}

// acts returns the acts that the words of ts stand for: as verbs in these forms, or as nouns such
// as "removal". implied adds those that an order with such a verb would or might allow too.
func (ts tokens) acts(forms form, implied bool) (all act) {
	for i, t := range ts {
		v, _ := ts[i:].verb(forms)
		for _, ending := range []string{"al", "ion"} {
			if stem, ok := strings.CutSuffix(t.text, ending); ok && t.phrases == nil {
				v, _ = tokens{newToken(plainWord, stem+"e", 0)}.verb(base)
			}
		}
		if v == nil || ts[i+1:].is(compound) {
			continue
		}
		if all |= v.verb.acts | v.verb.bans&edit; implied {
			all |= v.verb.also | v.verb.may
		}
	}
	return all
}

// isQualified reports whether words that were not understood may narrow or put off an order.
// after holds the clauses that follow it in its sentence.
func (c *clause) isQualified(after []clause) bool {
	if c.mood != ordering || c.verb.keeps != 0 || (c.verb.acts|c.verb.also&clean)&^everyday == 0 {
		return false
	}
	if c.object.has(hedge) {
		return true
	}
	if (c.verb.acts|c.verb.also)&(remove|clean) == 0 {
		return false
	}
	if len(after) > 0 && after[0].restricts() ||
		c.remark.starts("without") && !c.remark.has(approval) || c.remark.is(timing) && c.remark.has(caution) {
		return true
	}
	last := -1
	for i, t := range c.object {
		if t.kind == identifier {
			last = i
		}
	}
	// What follows the last name should only say what it is, where it is, or what it goes for.
	for tail := c.object[last+1:].skip(padding); last >= 0 && len(tail) > 0; tail = tail[1:].skip(padding) {
		switch noun, _ := tail.noun(); {
		case tail.is(except|caution|relative&^determiner) && !tail.is(determiner), tail.starts("of"):
			return true
		case tail.is(place | destination | manner | joint):
			return tail.has(except | caution)
		case noun == nil && tail[0].kind == plainWord && tail[0].phrases == nil && tail[1:].is(determiner):
			return true // It is a preposition or a participle that the tables lack.
		}
	}
	return false
}

// restricts reports whether c may spare something from the deletion before it, in words that
// can't be held against a target: "without losing customer records".
func (c *clause) restricts() bool {
	if c.verb == nil {
		return !c.object.has(reason) && (c.link == "but" || !c.object.has(finite)) &&
			slices.Concat(c.lead, c.object).has(denial|caution)
	}
	spares := c.verb.keeps
	if c.mood == forbidding {
		spares = c.verb.acts | c.verb.bans
	}
	return spares&remove != 0 && c.object.names() == nil && len(readObject(c.object).scopes[0].words) > 0
}
