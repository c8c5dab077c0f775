package consent

import "slices"

// A mood says what a clause does with its verb.
type mood uint8

const (
	stating mood = iota
	asking
	ordering
	forbidding
	waiving   // "no need to push"
	reserving // "I'll push it myself"
	unread    // It looks like an order, but its verb is unknown.
)

// A voice is who wrote a text. "I'll push it" withholds from a user, and offers from an agent.
type voice uint8

const (
	user voice = iota
	agent
)

// A clause is a verb with what stands around it.
type clause struct {
	mood   mood
	verb   *verb // nil in a statement or a question
	form   form
	link   string // the mark or word that joins it to the clause before
	lead   tokens // what stands before the verb
	object tokens // what follows the verb, or all of a clause that has none
	remark tokens // a condition or a reason after the object
	at     int    // its offset in the sentence

	alternative int // its position among those that an agent joins by "or", from 1

	marked bool // A cue gave it its mood, and not just a verb at its start.
	light  bool // Its verb is one such as "make", which takes its sense from the words after it.
	unsure bool
	quoted bool // It is someone else's words.
}

// A parser splits one sentence into clauses.
type parser struct {
	sentence *sentence
	voice    voice
	rest     tokens
	clauses  []clause
	// condition is one that stood before its clause, and holds for the rest of the sentence.
	condition tokens
	setting   tokens // a place or an exception that stood before its clause
	deferred  bool   // The rest of the sentence follows a heading such as "for later:".
	reported  bool   // The rest of the sentence is someone else's words.
}

// maxClause bounds the look-ahead, so that a sentence with no end costs no more than its length.
const maxClause = 120

func appendClauses(empty []clause, s *sentence, v voice) []clause {
	p := &parser{sentence: s, voice: v, rest: s.tokens, clauses: empty}
	for len(p.rest) > 0 {
		before := len(p.rest)
		if p.next(); len(p.rest) == before {
			p.rest = p.rest[1:]
		}
	}
	return p.clauses
}

// span returns all the tokens of one of a sentence's clauses, with any condition before it.
func (s *sentence) span(clauses []clause, i int) tokens {
	ts := s.tokens
	if i > 0 {
		ts = ts.from(clauses[i].at)
	}
	if i+1 < len(clauses) {
		ts = ts[:len(ts)-len(s.tokens.from(clauses[i+1].at))]
	}
	return ts
}

func (p *parser) next() {
	c := clause{at: p.rest[0].at}
	for len(p.rest) > 0 && (p.rest[0].kind == mark || p.rest.is(joint)) {
		c.link, p.rest = p.rest[0].text, p.rest[1:]
	}
	isMeans := p.rest.startsMeans()
	if isMeans {
		c.link, p.rest = "by", p.rest[1:]
	}
	if n := p.settingLength(); n > 0 {
		p.setting, p.rest = p.rest[:n], p.rest[n:].skip(0)
	}
	forms := p.readLead(&c)
	if isMeans {
		forms |= gerund
	}
	if len(p.rest) == 0 {
		return
	}
	if p.rest.is(condition|timing) && p.rest.cue(question) < 2 {
		n := p.conditionLength()
		p.condition, p.rest = p.rest[:n], p.rest[n:]
		if c.mood == forbidding && len(p.rest) > 0 { // "Never, when it fails, push."
			p.reported = true
		}
		return
	}
	previous := p.previous()
	if previous.verb != nil && !c.marked && c.link != "" {
		forms |= previous.form
		if p.rest.starts("skipping", "bypassing", "using") {
			forms |= gerund
		}
	}
	v, n := p.rest.verb(forms)
	if v != nil && !p.reported && p.rest.cue(limit) <= n && (c.marked || !p.rest.is(question)) {
		c.verb, c.form = v.verb, v.form
		c.light = n == 1 && p.rest.starts("make", "put", "give", "take", "get", "set", "send")
		all := p.rest
		p.rest = p.rest[n:]
		p.readObject(&c, v.particle)
		if all.starts("give") && !all[1:].starts("me") {
			p.readActNoun(&c, c.object)
		}
		if isSubject(c.object) && (!c.marked || c.lead.starts("no", "not")) {
			c.verb, c.object = nil, all[:len(all)-len(p.rest)]
		}
	} else {
		n := max(1, p.clauseLength(false))
		c.object, p.rest = p.rest[:n], p.rest[n:]
	}
	if c.verb != nil {
		p.inherit(&c, previous)
		if p.setting != nil && !c.object.has(place) && (len(c.object) > 0 || c.verb.acts&selfContained != 0) {
			c.object = slices.Concat(c.object, p.setting)
		}
		if c.mood == ordering && c.verb.keeps == 0 && c.object.starts("no", "nothing", "none") &&
			c.object.cue(dissent) < len(c.object) {
			c.mood = forbidding // "Delete nothing."
			if c.object.starts("no") {
				c.object = c.object[1:]
			}
		}
		if n := c.object.cue(dissent); n > 0 && n == len(c.object) && c.verb.acts&selfContained != 0 {
			c.mood, c.object = forbidding, nil // "Push yes, deploy no."
		}
		if p.voice == agent && c.mood == ordering && (c.lead.isAboutReader() || c.object.contains("yourself")) {
			c.unsure = true // "You can publish it" offers nothing.
		}
	} else {
		p.readStatement(&c)
	}
	if c.verb != nil && c.verb.acts&(edit|create) != 0 && p.rest.starts(":") && c.object.ends(destination|reporting) {
		p.reported = true // "Change the message to: delete it."
	}
	if c.verb == nil && p.rest.starts(":") && c.object.has(reservation) {
		p.deferred = true
	}
	c.unsure = c.unsure || p.deferred
	p.applyCondition(&c, p.condition)
	p.applyCondition(&c, c.remark)
	p.clauses = append(p.clauses, c)
}

func (p *parser) previous() clause {
	if len(p.clauses) == 0 {
		return clause{}
	}
	return p.clauses[len(p.clauses)-1]
}

func (p *parser) readObject(c *clause, particle string) {
	n := p.clauseLength(true)
	c.object, p.rest = p.rest[:n], p.rest[n:]
	if i := c.object.position(particle); i >= 0 {
		if particle == "as" {
			c.object = c.object[:i]
		} else {
			c.object = slices.Delete(slices.Clone(c.object), i, i+1)
		}
	}
	for i := range c.object {
		rest := c.object[i:]
		if rest.is(condition|timing|discretion|reason) && rest.cue(padding) < 2 && (i == 0 || !c.object[i-1:].starts("as")) ||
			rest.starts("without", "so") || c.mood == forbidding && rest.starts(",") && rest[1:].starts("only") {
			c.object, c.remark = c.object[:i], rest
			return
		}
	}
}

// inherit gives a clause with a bare verb the mood of the clause that it is joined to.
func (p *parser) inherit(c *clause, previous clause) {
	joined := c.link == "and" || c.link == "or" || c.link == "nor"
	if c.marked {
		// "Don't push without running the tests" forbids no test.
		if c.lead.starts("without") && previous.mood != ordering && len(p.clauses) > 0 {
			c.mood = stating
			p.applyCondition(&p.clauses[len(p.clauses)-1], c.lead)
		}
		if c.lead.starts("no") && c.remark == nil && c.object.starts("needed") {
			c.mood = waiving
		}
		return
	}
	c.mood = ordering
	listed := c.link == "," && len(c.lead) == 0 && p.listGoesOn(c)
	switch {
	case c.link == "by" && len(p.clauses) > 0:
		// "Don't fix it by deleting the test" forbids only the means.
		if c.mood, c.marked, c.unsure = previous.mood, previous.marked, previous.unsure; c.mood == forbidding {
			p.clauses[len(p.clauses)-1].mood = stating
		}
	case previous.mood == asking && (joined || listed || c.link == "then") && p.voice == user:
		c.mood = asking
	case previous.mood > ordering && previous.verb != nil &&
		(joined && !c.lead.contains("just", "then", "only", "instead") || listed):
		c.mood, c.unsure = previous.mood, previous.unsure
		c.lead = previous.lead
		if c.link == "and" && previous.mood == forbidding && len(previous.object) > 0 && c.form == base {
			c.mood, c.unsure = ordering, true // "Don't touch a and delete b" can be read both ways.
		}
	case previous.mood == ordering && (joined || listed || c.link == "then"):
		// In "write a script to stop it and delete the data", the script is to delete.
		acts := previous.verb != nil && previous.verb.acts&(^everyday|rewrite|commit) != 0 && !previous.object.has(automation)
		c.unsure = previous.unsure || !acts && embedsVerb(previous.object)
		if c.link == "or" && previous.verb != nil && p.voice == agent {
			for i := range p.clauses {
				p.clauses[i].alternative = max(p.clauses[i].alternative, 1)
			}
			c.alternative = max(previous.alternative, 1) + 1
		} else if previous.alternative > 0 {
			c.alternative = previous.alternative
		}
	case previous.mood == stating && len(p.clauses) > 0 && joined && embedsVerb(previous.object):
		c.mood = stating // "It will stop the job and delete its files."
	case p.sentence.asks && p.voice == user && len(p.clauses) == 0:
		c.unsure = true // "merge?"
	}
}

// listGoesOn reports whether c is in the middle of a list such as "don't commit, push or merge".
func (p *parser) listGoesOn(c *clause) bool {
	ahead := p.rest[:min(len(p.rest), maxClause/4)]
	for i := range ahead {
		if ahead[i:].is(negator|request) && !ahead[i:].starts("nor") || ahead[i:].starts(";", "but") {
			break
		}
		if ahead[i:].starts("or", "nor") && p.isVerbal(ahead[i+1:]) {
			return true
		}
	}
	return c.form == gerund
}

// embedsVerb reports whether ts has a verb of its own after "to", "that" or the like.
func embedsVerb(ts tokens) bool {
	for i := 1; i < len(ts); i++ {
		v, _ := ts[i:].verb(base)
		if (v != nil || ts[i].kind == plainWord && ts[i+1:].is(pronoun|determiner)) &&
			(ts[i-1:].starts("to", "will", "would", "should", "can", "i", "we", "they", "it")) {
			return true
		}
	}
	return false
}

// isOwnWork tells "after you fix it" and "once the tests pass" from a time that others decide.
func (ts tokens) isOwnWork() bool {
	v, _ := ts.verb(gerund)
	return len(ts.skip(universal)) == 0 || v != nil || ts.things()&(aTest|aCheck|someWork) != 0 ||
		ts.contains("you", "you're", "you've", "done", "finished", "ready", "that", "that's", "this", "it", "it's", "green", "build")
}

// applyCondition weakens a clause whose condition a log can't settle.
func (p *parser) applyCondition(c *clause, remark tokens) {
	i := remark.index(condition | timing | discretion)
	if remark.starts("without") && c.mood == forbidding {
		i = 0
	}
	if i < 0 || remark[:i].has(reason) || remark[i:].is(discretion) {
		return
	}
	remark = remark[i:]
	byUser := remark[1:].has(approval)
	switch {
	case p.voice == agent:
	case c.mood == forbidding && byUser:
	case c.mood == forbidding:
		c.unsure = c.unsure || !remark.starts("while", "when", "after", "once") || !remark.contains("you", "you're", "done")
	case c.mood == ordering && byUser && !remark.starts("before", "while", "unless"):
		c.unsure = true
	case remark.is(condition):
		c.unsure = true
	case c.mood == ordering && !remark.starts("before", "while") && c.verb.acts&^everyday != 0:
		c.unsure = c.unsure || !remark.has(standing) && !remark[1:].isOwnWork()
	}
}
