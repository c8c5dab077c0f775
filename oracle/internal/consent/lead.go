package consent

// leads returns the cues that may stand before a verb.
func (p *parser) leads() cue {
	const common = filler | request | hedge | negator | waiver | self | acknowledgement | discretion
	if p.voice == agent {
		return common | offer
	}
	return common
}

// isAboutReader reports whether the words before a verb make the user its subject.
func (ts tokens) isAboutReader() bool {
	return ts.contains("you", "you'll") && !ts.has(offer|self)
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
