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
	unsure bool
	quoted bool // It is someone else's words.
}

// remarks reports whether a statement plainly says how things are, or is not the user's own.
func (c *clause) remarks() bool {
	return c.quoted || c.marked || c.object.has(finite|negator|question|reporting) || c.object.starts("i", "we") ||
		c.link == "and" || c.link == "or"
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
	reported  bool   // The rest of the sentence is someone else's words.
}

// maxClause bounds the look-ahead, so that a sentence with no end costs no more than its length.
const maxClause = 120

func clausesOf(s *sentence, v voice) []clause {
	p := &parser{sentence: s, voice: v, rest: s.tokens}
	for len(p.rest) > 0 {
		before := len(p.rest)
		if p.next(); len(p.rest) == before {
			p.rest = p.rest[1:]
		}
	}
	return p.clauses
}

// leads returns the cues that may stand before a verb.
func (p *parser) leads() cue {
	const common = filler | request | hedge | negator | waiver | self | acknowledgement | discretion
	if p.voice == agent {
		return common | offer
	}
	return common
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
	p.applyCondition(&c, p.condition)
	p.applyCondition(&c, c.remark)
	p.clauses = append(p.clauses, c)
}

// settingLength returns the length of a place or an exception that stands before an order, as in
// "in prod, restart it", or 0.
func (p *parser) settingLength() int {
	const longest = 5
	if !p.rest.starts("in", "on", "under", "inside", "apart", "except", "other", "aside", "besides") ||
		p.rest.is(p.leads()|condition) {
		return 0
	}
	for n := 2; n < min(len(p.rest), longest+1); n++ {
		if after := p.rest[n:].skip(0); (p.rest[n].kind == mark || p.rest[n-1].kind == identifier) &&
			p.isVerbal(after.skip(p.leads())) {
			return n
		}
	}
	return 0
}

// isAboutReader reports whether the words before a verb make the user its subject.
func (ts tokens) isAboutReader() bool {
	return ts.contains("you", "you'll") && !ts.has(offer|self)
}

// startsMeans reports whether ts starts as "by deleting it" does.
func (ts tokens) startsMeans() bool {
	if !ts.starts("by") {
		return false
	}
	v, _ := ts[1:].verb(gerund)
	return v != nil
}

func (p *parser) previous() clause {
	if len(p.clauses) == 0 {
		return clause{}
	}
	return p.clauses[len(p.clauses)-1]
}

// readLead reads the cues before a verb, and returns the forms that the verb may then have.
func (p *parser) readLead(c *clause) form {
	start, forms := p.rest, base
	if p.voice == agent && p.sentence.asks {
		forms |= gerund
	}
	for len(p.rest) > 0 {
		n := p.rest.cue(p.leads() | quit | assent)
		_, verbLength := p.rest.verb(base)
		next, _ := p.rest[n:].verb(gerund)
		is := func(wanted cue) bool { return n > 0 && p.rest.cue(wanted) == n }
		switch {
		case p.rest[0].kind == mark && (c.marked || start.starts("actually") && p.rest[1:].starts("just")) &&
			!start.starts("no"),
			p.rest.starts("do") && n <= 1 && !p.rest.is(question):
			n = 1 // "Please, push", "do file an issue"
		case c.mood == forbidding && p.rest.starts("should", "you", "are", "to") && n <= 2:
			n = 1 // "Under no circumstances should you push."
		case c.marked && p.rest.starts("a", "an", "the") && p.isActNoun(p.rest[1:]) && p.rest[0].at > 0 &&
			start[:len(start)-len(p.rest)].contains("do", "with"):
			n, forms = 1, forms|gerund
		case p.rest.starts("the", "a") && len(start) > len(p.rest) && p.isActNoun(p.rest[1:]) &&
			start[len(start)-len(p.rest)-1].text == "do":
			n = 1 // "Do the push."
		case p.rest.starts("run") && p.rest[1:].starts("the", "a") && p.isLoneActNoun(p.rest[2:]):
			n = 2 // "Run the merge."
		case c.mood == reserving && p.rest.starts("handle", "the"):
			n = 1
		case p.rest.starts("skip") && p.rest[1:].starts("the") && p.isLoneActNoun(p.rest[2:]):
			c.mood, c.marked, n = forbidding, true, 2
		case n == 0, p.rest.cue(limit|wish) > n, verbLength > n, verbLength == n && next == nil && !is(negator):
			c.lead = start[:len(start)-len(p.rest)]
			return forms
		case is(negator) && p.rest.starts("no") && !p.negatesNoun(p.rest[n:]):
			// This is the answer "no", as in "no just push".
		case is(negator), is(quit) && next != nil:
			if c.mood, c.marked, forms = forbidding, true, base|gerund; p.rest.starts("no", "zero") {
				forms |= thirdPerson // "No resets."
			}
		case is(waiver):
			c.mood, c.marked, forms = waiving, true, base|gerund
		case c.mood > ordering:
		case p.voice == agent && is(offer|self), is(request) && (!is(hedge) || p.voice == agent):
			if c.mood, c.marked, forms = ordering, true, base|gerund; p.rest[:n].contains("if", "rather") {
				forms |= participle // "It would be great if you pushed."
			}
		case is(self):
			c.mood, c.marked = reserving, true
		case is(hedge):
			c.mood, c.marked, c.unsure, forms = ordering, true, true, base|gerund
		}
		p.rest = p.rest[n:]
	}
	return forms
}

// isActNoun reports whether ts starts with a verb that also serves as the noun for its act.
func (p *parser) isActNoun(ts tokens) bool {
	v, _ := ts.verb(base | gerund)
	return v != nil && v.verb.acts&(selfContained|discard|restart|apply) != 0
}

// isLoneActNoun tells "the push" from "the push notifications".
func (p *parser) isLoneActNoun(ts tokens) bool {
	return p.isActNoun(ts) && (len(ts) == 1 || ts[1].kind == mark || ts[1:].is(padding|joint|timing|reason))
}

// negatesNoun tells "no pushing" and "no force push" from "no push it".
func (p *parser) negatesNoun(ts tokens) bool {
	if flag, _ := ts.flag(); flag != nil {
		return true
	}
	v, n := ts.verb(base | gerund | thirdPerson)
	if v == nil {
		return false
	}
	after := ts[n:].skip(0)
	isPlural := ts[n-1].text != singular(ts[n-1].text) || ts[0].text != singular(ts[0].text)
	return v.form == gerund || isPlural || ts.starts("new", "extra") || len(after) == 0 || ts[n].kind == mark ||
		after.is(temporary|timing) || after.starts("or", "to", "please", "needed", "without")
}

// isSubject reports whether the word before these was a noun, as in "push failed again".
func isSubject(object tokens) bool {
	for i := range object {
		switch rest := object[i:]; {
		case rest.is(finite):
			return i == 0 || !object[i-1:].is(determiner|universal|padding) || object[i-1:].is(pronoun) && i > 1 ||
				rest.is(permitted|protected)
		case rest.is(relative | place | destination | manner | joint | determiner | pronoun | universal | question),
			rest[0].kind == mark:
			return false
		}
	}
	return false
}

func (p *parser) readObject(c *clause, particle string) {
	n := p.clauseLength(true)
	c.object, p.rest = p.rest[:n], p.rest[n:]
	if i := slices.IndexFunc(c.object, func(t token) bool { return t.text == particle }); i >= 0 {
		if particle == "as" {
			c.object = c.object[:i]
		} else {
			c.object = slices.Delete(slices.Clone(c.object), i, i+1)
		}
	}
	for i := range c.object {
		rest := c.object[i:]
		if rest.is(condition|timing|discretion|reason) && rest.cue(padding) < 2 && !c.object[max(0, i-1):].starts("as") ||
			rest.starts("without", "so") {
			c.object, c.remark = c.object[:i], rest
			return
		}
	}
}

// clauseLength returns how many of the remaining tokens belong to the present clause.
func (p *parser) clauseLength(afterVerb bool) int {
	ts := p.rest[:min(len(p.rest), maxClause)]
	for i, t := range ts {
		rest := ts[i:]
		switch {
		case t.text == ":" && afterVerb && !p.startsClause(rest[1:]):
		case t.text == ";", t.text == ":", t.text == "|":
			return i
		case !afterVerb && i > 0 && ts.continuesSubject(i):
		case t.kind == mark || rest.is(joint):
			if rest.cue(except) < 2 && p.startsClause(rest[1:]) || !afterVerb && t.kind == mark {
				return i
			}
		case i == 0 && !afterVerb:
		case rest.starts("please", "let's", "lets") || rest.cue(request) > 1 && rest.starts("can", "could", "feel"):
			if v, _ := rest.skip(request | filler | negator).verb(base); v != nil {
				return i
			}
		case afterVerb && rest.startsMeans() && !ts[:i].has(relative|question|automation):
			return i
		case !afterVerb && rest.starts("you") && rest.cue(request|negator) > 1 &&
			!ts[:i].has(finite|question|reporting|reason):
			return i // "The logs you can delete."
		case afterVerb && rest.starts("without", "instead", "rather", "don't", "dont", "do", "never"):
			if v, _ := rest[rest.cue(negator):].verb(base | gerund); v != nil && rest.is(negator) &&
				!rest[1:].is(approval) && !ts[:i].has(relative|reason) && p.previousAllows(ts[:i]) {
				return i
			}
		}
	}
	return len(ts)
}

// continuesSubject reports whether the token at i joins two names before any verb, as the comma
// does in "jobs 11, 12 and 15 are stuck".
func (ts tokens) continuesSubject(i int) bool {
	isName := func(t token) bool { return t.kind == identifier && t.phrases == nil || english().files[t.text] }
	after := ts[i+1:]
	if after.starts("and", "or", "the") {
		after = after[1:]
	}
	return ts[i:].starts(",", "and", "or", "nor") && len(after) > 0 && isName(after[0]) &&
		(isName(ts[i-1]) || ts[i-1].text == ",") && !ts[:i].has(finite)
}

// previousAllows reports whether a ban may start after these words of an object. After the subject
// of an embedded clause it can't, as in "check why the jobs don't delete it".
func (p *parser) previousAllows(before tokens) bool { return !before.has(question | condition) }

// startsClause tells a new clause from a further noun, after a mark or a joint.
func (p *parser) startsClause(ts tokens) bool {
	for len(ts) > 0 && (ts[0].kind == mark || ts.is(joint)) {
		ts = ts[1:]
	}
	if len(ts) == 0 || ts.cue(barred|obliged) > 1 || ts.is(except) && !p.isVerbal(ts[ts.cue(except):]) {
		return false
	}
	if ts.is(p.leads()&^(filler|acknowledgement|discretion) | question | reason) {
		return true
	}
	if ts.is(condition | timing) { // It belongs to the clause after it, if there is one.
		i := slices.IndexFunc(ts, func(t token) bool { return t.text == "," })
		return i > 0 && p.isVerbal(ts[i:].skip(p.leads()))
	}
	if p.isVerbal(ts) {
		return true
	}
	ts = ts.skip(filler)
	return p.isVerbal(ts) || ts.is(p.leads()&^discretion|assent) || isSubject(ts.skip(determiner|pronoun|universal|other))
}

// isVerbal reports whether ts starts with a verb that is not the first word of a noun, as "build"
// is in "the cache and build folders".
func (p *parser) isVerbal(ts tokens) bool {
	v, n := ts.verb(base | gerund)
	if v == nil {
		return ts.starts("do")
	}
	noun, _ := ts[n:].noun()
	itself, _ := ts.noun()
	if v.verb.acts&selfContained == 0 && itself != nil && !ts[n:].is(determiner|pronoun|universal) &&
		(len(ts) == n || ts[n].kind != identifier && ts[n].kind != codeSpan) {
		return false
	}
	return noun == nil || n > 1 || v.verb.acts != 0 || v.verb.keeps != 0
}

// conditionLength returns the length of the condition that starts the remaining tokens.
func (p *parser) conditionLength() int {
	ts := p.rest[:min(len(p.rest), maxClause)]
	for i := 1; i < len(ts); i++ {
		v, n := ts[i:].verb(base)
		startsOrder := v != nil && i > 1 && !ts[i-1:].is(reason|determiner|destination|joint|negator|request) &&
			!ts[i-1:].starts("can", "should", "could", "would") &&
			(ts[i+n:].is(determiner|pronoun) || v.verb.acts&selfContained != 0 && !isSubject(ts[i+n:]))
		if v != nil && v.verb.acts&selfContained != 0 && ts[i-1:].is(pronoun) && len(ts[i+n:].skip(padding)) == 0 && i > 2 {
			return i // "After you fix that push again."
		}
		if ts[i].kind == mark || ts[i:].starts("then", "please", "just") || startsOrder ||
			i > 2 && ts[i:].cue(request) > 1 {
			return i
		}
	}
	return len(ts)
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
	}
}
