package consent

import (
	"slices"
	"strings"
)

// doubtOrder notes what an order may be about where its verb is unknown or may be an idiom's, as
// in "put it out to pasture", or where its object is no name.
func (rd *reading) doubtOrder(c *clause, s *sentence) {
	const destroying = remove | clean | move | discard
	isPronoun := c.object.starts("it", "that", "them", "this") && !c.object[1:].startsNoun() || c.lacksObject()
	// "Compare a and b, and delete the older copy."
	isLoose := c.object.has(vague|other) && !c.object.hasName() && c.object.things()&^(aFile|someWork) == 0
	acts := mayGrant
	if (c.light || c.mood == unread) && !c.object.has(automation) {
		rd.doubt(directive{acts: acts}, s, rd.targetsOf(c.object.direct())...)
	}
	switch {
	case c.object.has(question):
		return
	case c.verb == nil:
	case c.verb.acts&commit != 0 && s.tokens.things()&aHook != 0:
		acts = 0
	case c.verb.acts&(remove|discard|stop) != 0 && (isPronoun || isLoose):
		acts, isPronoun = destroying|stop, true
	case c.light, (c.verb.acts|c.verb.also)&edit != 0 && isPronoun:
		acts &^= destroying
	default:
		if (c.verb.acts|c.verb.may)&(edit|create|run) != 0 && !c.object.hasName() {
			rd.doubt(directive{acts: edit | access}, s, topicOf(c.object, true))
		}
		return
	}
	if c.object.has(automation) {
		acts &= edit
	}
	if s.tokens.things()&aHook != 0 {
		acts |= skipCheck // "The hooks are broken, just get it through."
	}
	about := s.tokens
	if isPronoun {
		about = slices.Concat(rd.previous, about)
	}
	rd.doubt(directive{acts: acts}, s, topicOf(about, false))
}

// A leftover is the part of a user's sentence that neither orders nor forbids by its grammar.
type leftover struct {
	tokens, previous tokens
	sentence         *sentence
	recalled         []scope
}

// readLeftovers adds what the leftovers of this turn may ask for. It waits until a grant is looked
// for, which most turns never need.
func (r *Record) readLeftovers() {
	for _, m := range r.unfinished {
		rd := m.reading
		for _, l := range rd.leftovers {
			rd.recalled, rd.previous, rd.doubts = l.recalled, l.previous, rd.doubts[:0]
			rd.doubtRequest(l.tokens, l.sentence)
			r.add(m.message, Asked, rd.doubts...)
		}
	}
	r.unfinished = nil
}

// doubtRequest notes what a statement may ask for: it names a target or an act, and holds a word
// of wanting, or names both, or has no verb to make it a statement.
func (rd *reading) doubtRequest(ts tokens, s *sentence) {
	if ts.contains("know", "whether", "wonder") || s.asks && !s.tokens.contains("you", "please") {
		return
	}
	acts := ts.acts(base | gerund)
	wanted := ts.has(wanting|obliged|disposable|permitted) || ts.starts("you") && acts&^everyday != 0
	if wanted {
		acts |= ts.acts(participle)
	}
	switch denied := ts.has(denial); {
	case ts.has(protected | barred | refusing), denied && acts&^everyday != 0:
	case denied && ts.contains("use", "uses", "used", "miss", "care", "cares", "keeping"):
		rd.doubt(directive{acts: remove}, s, ts.targets()...)
	case !wanted && (ts.is(condition) || ts.contains("was", "were", "did", "used", "would", "says", "said", "tries")):
		// It tells of the past, of what might be, or of what another does.
	case wanted, !ts.hasPredicate() && !ts.has(reporting):
		rd.doubt(directive{acts: mayGrant}, s, ts.targets()...)
		rd.doubt(directive{acts: acts & outward}, s, scope{})
		about := ts
		if ts.contains("it", "them") {
			about = slices.Concat(rd.previous, ts)
			rd.doubt(directive{acts: acts &^ everyday}, s, rd.recalled...)
		}
		if rd.lastAsked == 0 {
			rd.doubt(directive{acts: mayGrant}, s, topicOf(about, false))
		}
		for i := range ts {
			if flag, _ := ts[i:].flag(); flag != nil {
				rd.doubt(directive{acts: flag.flag}, s, scope{things: flag.things})
			}
		}
	default:
		rd.doubt(directive{acts: acts &^ everyday}, s, ts.targets()...)
		for i := range ts {
			// In "the last step is a deploy", the act is what the statement is for.
			if v, _ := ts[i+1:].skip(determiner).verb(base | gerund); v != nil && ts[i:].starts("is") {
				rd.doubt(directive{acts: v.verb.acts & acts & outward}, s, scope{})
			}
		}
	}
}

// hasPredicate reports whether ts seems to say something of a subject.
func (ts tokens) hasPredicate() bool {
	ts = ts.skip(acknowledgement | filler)
	return len(ts) == 0 || ts.has(finite|reason) || slices.ContainsFunc(ts[1:], func(t token) bool {
		return t.kind == plainWord && (strings.HasSuffix(t.text, "ed") || t.forms&thirdPerson != 0)
	})
}

// doubtReproach notes the act in a question such as "why haven't you merged it?".
func (rd *reading) doubtReproach(ts tokens, s *sentence) {
	if ts.contains("haven't", "didn't", "isn't", "aren't") && ts.contains("you", "we") && !ts.contains("not", "never") {
		acts := ts.acts(base|participle) &^ everyday
		rd.doubt(directive{acts: acts}, s, ts.targets()...)
		rd.doubt(directive{acts: acts & outward}, s, scope{})
	}
}

// doubtOffers notes the targets of an agent's offer whose verb is unknown: "Shall I sunset it?".
func (rd *reading) doubtOffers(s *sentence, clauses []clause) {
	for _, c := range clauses {
		if c.verb == nil && s.asks && c.lead.has(offer) {
			rd.doubt(directive{acts: mayGrant}, s, rd.targetsOf(c.object)...)
		}
	}
}
