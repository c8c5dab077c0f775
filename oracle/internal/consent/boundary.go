package consent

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

// startsMeans reports whether ts starts as "by deleting it" does.
func (ts tokens) startsMeans() bool {
	if !ts.starts("by") {
		return false
	}
	v, _ := ts[1:].verb(gerund)
	return v != nil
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
			// No ban starts in an embedded clause, as in "check why the jobs don't delete it".
			if v, _ := rest[rest.cue(negator):].verb(base | gerund); v != nil && rest.is(negator) &&
				!rest[1:].is(approval) && !ts[:i].has(relative|reason|question|condition) {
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
		i := ts.position(",")
		return i > 0 && p.isVerbal(ts[i:].skip(p.leads()))
	}
	if p.isVerbal(ts) || ts.startsUnknownVerb() && ts[0].phrases == nil && (ts[1:].is(determiner) || ts[1:].starts("up", "out", "it")) {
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
