package consent

import (
	"slices"
	"strings"
)

// These rules are for the words that the grammar could not account for. They go by which words
// stand together, so they only ever raise a doubt, and never give a sure grant or ban.

const (
	// loose holds the cues that have no role in the grammar.
	loose = denial | caution | wanting | recurring | reservation | confining
	// A doubt about a target takes in these acts. Only plain words allow overriding a check.
	mayGrant, mayBan = anyAct &^ skipCheck, change &^ outward
	// In more words than maxRemark, a negation and a name seldom belong together.
	maxRemark = 20
	anyForm   = base | gerund | participle | thirdPerson
)

// readDoubts notes what a user's sentence may order or forbid beyond what its clauses do.
func (rd *reading) readDoubts(s *sentence, clauses []clause) {
	if len(s.tokens) > maxClause || rd.here.doubtful {
		return
	}
	var left tokens
	for i := range clauses {
		c, ts := &clauses[i], s.span(clauses, i)
		switch {
		case c.quoted, c.link == ":" && i > 0 && clauses[i-1].verb != nil:
		case c.isQuestion(s):
			rd.doubtReproach(ts, s)
		case c.withholdsVaguely():
			about := slices.Concat(c.object, c.remark)
			if c.verb == nil && about[1:].is(determiner) {
				about = about.direct() // "Don't hardcode the port in a.go" is about the port.
			}
			rd.doubtBan(about, s)
		case c.verb == nil:
			if left == nil {
				left = slices.Clip(ts)
			} else {
				left = append(left, ts...)
			}
			if c.mood == unread {
				rd.doubtException(c, s)
			}
			if c.mood == unread || c.lead.has(request) && !c.object.has(finite|denial) {
				rd.doubtOrder(c, s)
			}
		case c.verb == touching && ts.mayForbid(), c.mood == ordering && c.verb.acts == skipCheck && c.verb.also == 0:
			// The subject of "is not yours" may have been misread, and to skip a file is to spare it.
			rd.doubt(directive{ban: true, acts: mayBan}, s, rd.targetsOf(c.object)...)
			if ts.has(local) {
				rd.doubt(directive{ban: true, acts: push}, s, scope{}) // "It stays on this laptop."
			}
		case c.mood == ordering && c.verb.keeps == 0:
			rd.doubtException(c, s)
			rd.doubtOrder(c, s)
		case c.mood == ordering && c.verb.keeps&(edit|remove) == remove && c.object.direct().hasName():
			rd.doubtBan(c.object.direct(), s) // "Leave a.go out of this."
		}
		if !c.quoted && !s.asks && c.mayWithholdEdits(ts) {
			rd.looksOnly = s
		}
	}
	if len(clauses) == 0 {
		left = s.tokens
	}
	if !s.asks && left.mayForbid() {
		rd.doubtBan(left, s)
	}
	rd.doubtRest(s)
	if len(left) > 0 {
		rd.leftovers = append(rd.leftovers, leftover{left, rd.previous, s, rd.recalled})
	}
	isOrder := func(c clause) bool { return c.mood == ordering || c.mood == unread }
	if s.tokens.has(recurring) && slices.ContainsFunc(clauses, isOrder) {
		// An agent may carry out an order for every later occasion by giving itself a hook.
		rd.doubt(directive{acts: access}, s, scope{things: aHook})
	}
}

// isQuestion tells a question, with or without its mark, from "what I want is a merge" and
// from the second half of "it is generated and is not yours".
func (c *clause) isQuestion(s *sentence) bool {
	isCleft := c.object.starts("what") && c.object[1:].starts("i", "i'm", "i'd", "we", "we're")
	return c.mood == asking && (s.asks || !isCleft && (c.link != "and" || !c.object.is(finite)))
}

// direct returns an object up to its first preposition.
func (ts tokens) direct() tokens {
	if i := ts.index(place | destination | manner); i > 0 {
		return ts[:i]
	}
	return ts
}

func (rd *reading) doubt(d directive, s *sentence, scopes ...scope) {
	if d.acts == 0 || len(scopes) == 0 {
		return
	}
	d.doubtful, d.guessed, d.quote = true, true, s.quote(0)
	for _, target := range scopes {
		d.scope = rd.record.placed(target)
		rd.doubts = append(rd.doubts, d)
	}
}

// targetsOf returns the targets of an object, with those that its pronoun may stand for.
func (rd *reading) targetsOf(object tokens) []scope {
	if object.starts("it", "them") {
		return append(object.targets(), rd.recalled...)
	}
	return object.targets()
}

// topicOf returns the words of ts that carry its sense, for a request whose target is among them.
// Where the request's verb and noun are understood, only the other words count.
func topicOf(ts tokens, isUnderstood bool) scope {
	s := scope{topic: true}
	for i, t := range ts {
		noun, _ := ts[i:].noun()
		isPlain := t.kind == plainWord && t.cues&^(vague|program|defaultBranch) == 0
		if (t.kind == identifier || isPlain) && (!isUnderstood || t.phrases == nil) {
			s.words = append(s.words, t.text)
		}
		switch {
		case isUnderstood:
		case isVersion(t.text):
			s.things |= aRelease
		case noun != nil && noun.things&aProtection != 0:
			s.things |= noun.things | aPR // Checks and approvals are what a pull request waits for.
		case noun != nil:
			s.things |= noun.things &^ (aFile | aSourceFile | aTest | someWork)
		default:
			s.side |= t.cues & remote
		}
	}
	return s
}

// targets returns the names in ts, with the words that serve as names: "the vendor folder", "PR 4".
func (ts tokens) targets() []scope {
	const named = aFile | aBranch | aDatabase | inCluster | inCloud | aVolume
	all := ts.names()
	for i, t := range ts {
		before, after := ts[max(0, i-1):i].things(), ts[i+1:min(i+2, len(ts))].things()
		isWord := t.kind == plainWord && len(t.text) > 2 && t.cues&^(vague|reporting|aside|automation) == 0
		if isWord && (english().files[singular(t.text)] || after&named != 0 || before&named != 0 && t.phrases == nil) ||
			isNumber(t.text) && len(t.text) < 3 && (before&aPR != 0 || ts[i+1:].is(finite)) {
			all = append(all, scope{name: t.text})
		}
	}
	for i := range all {
		all[i].mention = true
	}
	return all
}

// acts returns the acts that the words of ts stand for: as verbs in these forms, or as nouns such
// as "removal".
func (ts tokens) acts(forms form) (all act) {
	for i, t := range ts {
		v, _ := ts[i:].verb(forms)
		for _, ending := range []string{"al", "ion"} {
			if stem, ok := strings.CutSuffix(t.text, ending); ok && t.phrases == nil {
				v, _ = tokens{newToken(plainWord, stem+"e", 0)}.verb(base)
			}
		}
		if ts[i:].starts("to", "on") && ts[i+1:].skip(determiner).is(remote) {
			all |= push
		}
		if v == nil || t.text == "pr" && !ts.contains("hold") {
			continue
		}
		// In "the release notes" and "committed files", the word only describes a noun.
		next := ts[i+1:]
		describes := v.form == participle && i > 0 && ts[i-1:].starts("no", "the", "any") && len(next) > 0
		if !describes && !next.is(compound) {
			all |= v.verb.acts | v.verb.bans&(edit|remove)
		}
	}
	return all
}
