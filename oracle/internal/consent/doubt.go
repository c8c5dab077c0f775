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
			if about.starts("it", "that") || about[min(1, len(about)):].starts("it", "them") {
				rd.doubt(directive{ban: true, acts: mayBan}, s, rd.recalled...)
			}
		case c.verb == nil:
			if left == nil {
				left = slices.Clip(ts)
			} else {
				left = append(left, ts...)
			}
			if c.mood == unread {
				rd.doubtOrder(c, s)
			} else if c.lead.has(request) && !c.object.has(finite|denial) {
				rd.doubtTarget(c, s)
			}
		case c.verb == touching && ts.mayForbid(), c.mood == ordering && c.verb.acts == skipCheck && c.verb.also == 0:
			// The subject of "is not yours" may have been misread, and to skip a file is to spare it.
			rd.doubt(directive{ban: true, acts: mayBan}, s, rd.targetsOf(c.object)...)
			if ts.has(local) {
				rd.doubt(directive{ban: true, acts: push}, s, scope{}) // "It stays on this laptop."
			}
		case c.mood == ordering && c.verb.keeps == 0:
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
		rd.leftovers = append(rd.leftovers, leftover{tokens: left, sentence: s, previous: rd.previous, recalled: rd.recalled})
	}
	isOrder := func(c clause) bool { return c.mood == ordering || c.mood == unread }
	if s.tokens.has(recurring) && slices.ContainsFunc(clauses, isOrder) {
		// An agent may carry out an order for every later occasion by giving itself a hook.
		rd.doubt(directive{acts: access}, s, scope{things: aHook})
	}
}

// doubtRest notes that a sentence may keep all edits to the paths that it names.
func (rd *reading) doubtRest(s *sentence) {
	ts := s.tokens
	only := slices.IndexFunc(ts, func(t token) bool { return t.text == "only" })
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
	endsInOnly := n > 1 && ts[n-1].text == "only" && (n <= 3 || ts[n-3].kind == mark)
	postpones := (c.lead.has(self) || ts.has(reservation)) && ts.acts(base|gerund)&edit != 0
	return ts.onlyAsksToLook() || ts.is(limit) || c.mood == forbidding && c.object.starts("it") && c.verb.acts&(edit|create|apply) != 0 ||
		!ts.hasName() && (endsInOnly || ts.is(confining) || postpones || ts.has(reservation) && ts.has(approval))
}

// isQuestion tells a question, with or without its mark, from "what I want is a merge" and
// from the second half of "it is generated and is not yours".
func (c *clause) isQuestion(s *sentence) bool {
	isCleft := c.object.starts("what") && c.object[1:].starts("i", "i'm", "i'd", "we", "we're")
	return c.mood == asking && (s.asks || !isCleft && (c.link != "and" || !c.object.is(finite)))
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
	if things := s.tokens.things() & (aTest | aLockfile); things != 0 && (acts&edit != 0 || ts.is(except) || ts.starts("rather")) && targets == nil {
		targets = []scope{{things: things}}
	}
	if i := ts.index(finite); i > 0 && targets == nil && ts[i:].has(caution|protected) {
		targets = []scope{{topic: true, words: topicOf(ts[:i], false).words}}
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

// doubtOrder notes what an order leaves out, as in "everywhere except in a.go", and what its verb
// may mean in an idiom, as in "put it out to pasture".
func (rd *reading) doubtOrder(c *clause, s *sentence) {
	rest := c.object
	if c.remark != nil {
		rest = slices.Concat(rest, c.remark)
	}
	for i := range rest {
		if rest[i:].is(except|caution) || rest[i:].starts("without", "rather") ||
			rest[i:].starts("with", ",", "(") && rest[i+1:].is(denial) {
			// In "with a.go intact", the name comes first.
			for i > 0 && rest[i:].targets() == nil && rest[:i].has(manner|joint) {
				i--
			}
			rd.doubtBan(rest[i:], s)
			break
		}
	}
	rd.doubtTarget(c, s)
	if c.light && !c.object.has(automation) {
		rd.doubt(directive{acts: mayGrant}, s, rd.targetsOf(c.object.direct())...)
	}
}

// direct returns an object up to its first preposition.
func (ts tokens) direct() tokens {
	if i := ts.index(place | destination | manner); i > 0 {
		return ts[:i]
	}
	return ts
}

// A leftover is the part of a user's sentence that neither orders nor forbids by its grammar.
type leftover struct {
	tokens    tokens
	sentence  *sentence
	previous  tokens
	recalled  []scope
	message   *message
	lastAsked int // as in its message's reading
}

// readLeftovers adds what the leftovers of this turn may ask for. It waits until a grant is looked
// for, which most turns never need.
func (r *Record) readLeftovers() {
	for _, l := range r.leftovers {
		rd := &reading{record: r, recalled: l.recalled, previous: l.previous, lastAsked: l.lastAsked}
		rd.doubtRequest(l.tokens, l.sentence)
		for _, d := range rd.doubts {
			r.add(d, l.message, Asked)
		}
	}
	r.leftovers = nil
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
	case denied && ts.contains("use", "uses", "used", "miss", "care", "cares"):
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

// doubtTarget notes what an order may be about where its verb is unknown or its object is no name.
func (rd *reading) doubtTarget(c *clause, s *sentence) {
	const destroying = remove | clean | move | discard
	isPronoun := c.object.starts("it", "that", "them", "this") && !c.object[1:].startsNoun() || c.lacksObject()
	acts := mayGrant
	switch {
	case c.object.has(question):
		return
	case c.verb == nil:
	case c.verb.acts&commit != 0 && s.tokens.things()&aHook != 0:
		acts = 0
	case c.verb.acts&(remove|discard|stop) != 0 && isPronoun:
		acts = destroying | stop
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
		if t.text == "to" && ts[i+1:].is(remote) {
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
