package consent

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// A stance is how the user's words answer the agent.
type stance uint8

const (
	noStance stance = iota
	accepts
	mayAccept // "ok, now fix the tests"
	rejects
	retries
)

// A reply is the part of a message that answers what the agent said last.
type reply struct {
	stance stance
	// bare is set where the message says nothing else.
	bare bool
	all  bool // "both", "all of them"
	// items gives the stance on each numbered item, where the user picked by number.
	items map[string]stance
	// only holds the names to which "yes, but only a" narrows the answer. It is empty but not nil
	// where the limit is not a name.
	only []scope
	// spared holds the words after "all but" or "yes, except".
	spared tokens
	quote  string
}

var ordinals = map[string]string{"first": "1", "former": "1", "second": "2", "latter": "2", "third": "3", "fourth": "4"}

func readReply(text string, rd *reading) reply {
	r := reply{items: map[string]stance{}, quote: shorten(text)}
	for _, p := range rd.passages {
		if p.label == "" {
			continue
		}
		if all := sentences(p.text); len(all) > 0 {
			r.items[p.label], _ = stanceOf(all[0])
		}
	}
	if len(r.items) > 0 || len(rd.sentences) == 0 {
		return r
	}
	for i, s := range rd.sentences {
		found, rest := stanceOf(s)
		if r.stance == noStance || r.stance == mayAccept && found != noStance {
			r.stance = found
		}
		r.readChoices(s)
		r.bare = len(rest) == 0 && i == len(rd.sentences)-1
		if r.stance == accepts {
			r.all = s.tokens[:len(s.tokens)-len(rest)].has(whole)
			r.spared = rest.exception(r.all)
		}
		if rest = rest.skip(joint); rest.starts("only", "just") && r.stance == accepts && len(r.items) == 0 {
			if v, _ := rest[1:].verb(base); v == nil {
				r.only = append([]scope{}, rest.names()...)
			}
		}
		// "Yes to the changelog" may be no to the rest.
		if (rest.is(condition|timing) && !rest.is(discretion) || rest.starts("to", "for") && !rest.has(whole) && len(r.items) == 0) &&
			r.stance == accepts {
			r.stance = mayAccept
		}
		if r.stance == accepts && r.spared == nil && len(r.items) == 0 && (rest.has(denial) || s.asks && !rest.has(request|question)) &&
			rest.acts(base) == 0 && !rest.hasName() {
			r.stance = mayAccept // "Yeah, that's not happening."
		}
		if len(rest) > 0 && !rest.is(foreign) && (r.stance != noStance || s.asks) {
			break
		}
	}
	if r.stance == mayAccept && r.bare && !slices.ContainsFunc(rd.sentences, func(s sentence) bool { return s.asks }) {
		r.stance = accepts
	}
	if r.stance == accepts && rd.reserves {
		r.stance = mayAccept
	}
	return r
}

// deniesOnly reports whether ts is a plain "no", with no further word against the act.
func (ts tokens) deniesOnly() bool {
	n := ts.cue(dissent)
	return (n == 1 && ts.starts("no", "nope", "nah", "none") || n == 3 && ts.contains("all")) &&
		!ts[n:].has(dissent|negator)
}

// exception returns what the words after an assent leave out of it.
func (ts tokens) exception(afterAll bool) tokens {
	n := ts.cue(except)
	switch {
	case n == 0 && ts.starts("but") && afterAll:
		n = 1
	case n == 0 && ts.starts("but") && ts[1:].starts("skip", "no", "without"):
		n = 2
	case n == 0 && ts.starts("skip", "minus", "without"):
		n = 1
	case n == 0:
		return nil
	}
	return ts[n:]
}

// spares reports whether the exception to an assent speaks of an offer.
func (r reply) spares(o directive) bool {
	named := r.spared.names()
	for i, t := range r.spared {
		v, _ := r.spared[i:].verb(base | gerund)
		noun, _ := r.spared[i:].noun()
		if cmp.Or(ordinals[t.text], t.text) == o.label || o.name != "" && keyOf(t.text) == keyOf(o.name) ||
			slices.Contains(o.words, t.text) ||
			named == nil && (v != nil && v.verb.acts&o.acts != 0 || noun != nil && noun.things&o.things != 0) {
			return true
		}
	}
	return false
}

// mayAnswer reports whether a text may be a yes or a no that the tables lack: it is short, and
// neither asks, orders nor reports anything.
func (rd *reading) mayAnswer() bool {
	const short = 10
	isSure := func(d directive) bool { return !d.doubtful }
	if len(rd.sentences) == 0 {
		return len(rd.passages) == 1 // An emoji.
	}
	ts := rd.sentences[0].tokens
	report, _ := ts.verb(participle)
	return (len(ts) <= short || ts.ends(assent)) && !rd.sentences[0].asks && report == nil && !ts.hasName() && !ts.is(question) &&
		!slices.ContainsFunc(rd.directives, isSure)
}

// mayBeAssent is like mayAnswer, but false where the user takes the matter on, puts it off, or
// negates it just once: "I'd prefer not", but not "no reason not to".
func (rd *reading) mayBeAssent() bool {
	ts := rd.opening()
	if i := ts.index(negator); i >= 0 && !ts[i+1:].has(denial) && !ts.has(condition) && !ts.ends(assent) && !ts[i:].contains("but") {
		return false
	}
	return rd.mayAnswer() && !ts.has(self|reservation)
}

// opening returns the first sentence, if there is one.
func (rd *reading) opening() tokens {
	if len(rd.sentences) == 0 {
		return nil
	}
	return rd.sentences[0].tokens
}

// stanceOf reads the words of assent or dissent that open a sentence, and returns the rest of it.
func stanceOf(s sentence) (stance, tokens) {
	const stances = assent | whole | acknowledgement | resume | retry | dissent
	found, ts := noStance, s.tokens
	for len(ts) > 0 {
		n := ts.cue(stances)
		is := func(c cue) bool { return ts.cue(c) == n }
		after := ts[n:]
		// "No" in "no tests fail" and "stop" in "stop the server" answer nothing.
		ends := len(after) == 0 || after[0].kind == mark || after.is(stances|joint|request|reason|filler|padding)
		ends = ends || after.is(except) && ts.is(assent|whole)
		opens := n == 1 && ts.starts("yes", "yeah", "yea", "ya", "yep", "yup", "sure", "ok", "okay", "nope", "nah") ||
			n == 2 && ts[1].text == "until"
		next, _ := after.verb(base)
		opens = opens || ts.starts("no") && next != nil || n > 1 && is(assent) && after.starts("with")
		switch {
		case n == 0 && (ts[0].kind == mark || ts.is(filler|request) && !ts.starts("only", "just", "but", "keep")):
			n = max(1, ts.cue(filler|request))
		case n == 0 && ts.starts("just") && ts[1:].is(stances):
			n = 1
		case n == 0, !ends && !opens:
			return found, ts
		case found == accepts && len(ts) == 1 && ts.starts("no", "nah"): // "Yeah no."
			found = rejects
		case is(dissent) && found == accepts, s.asks && len(after) == 0:
			return found, ts
		case is(dissent):
			found = rejects
		case found == rejects:
		case is(retry):
			found = retries
		case is(assent|whole) && (len(after) == 0 || !after.starts("and") || found != noStance):
			found = accepts
		case found == noStance:
			found = mayAccept
		}
		ts = ts[n:]
	}
	return found, nil
}

// readChoices reads the numbers in "do 1 and 3", "option B" and "yes to 1+2, no to 3".
func (r *reply) readChoices(s sentence) {
	now, ts := accepts, s.tokens
	var picked []string
	for len(ts) > 0 && !s.asks {
		t, n := ts[0], ts.cue(assent|acknowledgement|dissent|choice|filler|request|except)
		label := strings.TrimSuffix(t.text, ")")
		isLetter := len(label) == 1 && "a" <= label && label <= "d" &&
			(len(ts) == 1 || ts[1].kind == mark || ts[1:].is(joint) || label != "a")
		switch {
		case ordinals[label] != "" && (len(ts) == 1 || ts[1:].starts("one", "option", "please", ",", "and")):
			label = ordinals[label]
			fallthrough
		case isNumber(label) && len(label) < 3, isLetter:
			r.items[label], picked = now, append(picked, label)
		case t.kind == mark:
			if t.text != ":" {
				picked = nil
			}
		case n == 0:
			if len(picked) > 0 && ts.starts("is", "sounds", "seems", "looks") {
				r.items[picked[len(picked)-1]] = mayAccept // "B is cleaner."
			} else if len(picked) > 0 && t.kind == plainWord && !ts.is(padding|manner|place) {
				delete(r.items, picked[len(picked)-1]) // "2 tests fail."
			}
			return
		case ts.cue(dissent|except) == n, ts.cue(assent) == n:
			if now = accepts; ts.cue(dissent|except) == n {
				now = rejects
			}
			if after := ts[n:]; len(picked) > 0 && (len(after) == 0 || after[0].kind == mark) {
				r.items[picked[len(picked)-1]] = now // "1: yes, 2: no"
			}
		}
		ts = ts[max(n, 1):]
	}
}

// maxOffer is how much of the end of an agent's text is read for what it proposes.
const maxOffer = 2000

// A proposal is what an agent's last text offered to do.
type proposal struct {
	offers   []directive
	doubts   []directive // what it may offer in words that were not understood
	asks     bool        // It ends with a question.
	subjects []scope     // what it names
	inverted bool        // Its question is whether the user objects.
	withheld []directive // what it asks whether to leave undone, as doubtful grants
	lost     string      // its question, if that could not be read
}

func (p proposal) awaitsAnswer() bool {
	return p.asks || slices.ContainsFunc(p.offers, func(o directive) bool { return o.marked && !o.doubtful })
}

func (r *Record) readProposal(text string) proposal {
	if len(text) > maxOffer {
		tail := text[len(text)-maxOffer:]
		_, tail, _ = strings.Cut(tail, "\n")
		if strings.Count(tail, "```")%2 == 1 {
			tail = "```\n" + tail
		}
		text = tail
	}
	rd := r.read(text, agent, nil)
	p := proposal{asks: rd.lastAsked > 0, lost: rd.foreign, subjects: rd.recalled, inverted: rd.asksObjection, doubts: rd.doubts}
	// Where the last question names its own acts, what was said before it is only background.
	named := slices.ContainsFunc(rd.directives, func(d directive) bool {
		return d.asked && d.passage == rd.lastAsked && !d.ban && !d.doubtful && d.acts&^(run|use|apply|edit) != 0
	})
	last := 0
	for _, d := range rd.directives {
		last = max(last, d.passage)
	}
	for _, d := range rd.directives {
		if d.ban {
			if d.ban, d.doubtful = false, true; d.asked {
				p.withheld = append(p.withheld, d)
			}
			continue
		}
		sameAct := slices.ContainsFunc(rd.directives, func(q directive) bool {
			return q.asked && q.acts&d.acts != 0 &&
				!q.isNamed()
		})
		switch {
		case d.asked && d.passage >= rd.lastAsked-2, d.label != "" && !d.either:
		case rd.offersOther, named && !sameAct && (!d.marked || d.passage < rd.lastAsked-1), !p.asks && !d.marked && d.passage < last:
			d.doubtful = true
		}
		d.asked = d.asked || !named || sameAct
		p.offers = append(p.offers, d)
	}
	return p
}

// completed returns p's offers with an answer as their object, as after "which may I delete?".
func (r *Record) completed(p proposal, answer []scope, quote string) (all []directive) {
	for _, d := range p.offers {
		things := d.things
		for _, s := range answer {
			d.scope, d.quote = r.placed(s), quote
			d.things = cmp.Or(d.things, things)
			all = append(all, d)
		}
	}
	return all
}

// onlyNames returns the names that a text consists of, as "just a.txt and b.txt" does, or nil.
func (rd *reading) onlyNames() []scope {
	if len(rd.passages) != 1 || len(rd.sentences) != 1 || rd.sentences[0].asks {
		return nil
	}
	ts := rd.sentences[0].tokens
	for i, t := range ts {
		if t.kind != identifier && t.kind != mark && !ts[i:].starts("and", "just", "only", "the", "please") {
			return nil
		}
	}
	return ts.names()
}

// answered returns the grants and bans that a reply makes of a proposal's offers.
// orders holds what the rest of the user's message says.
func (p proposal) answered(r reply, orders []directive) []directive {
	restated := act(0)
	for _, d := range orders {
		repeats := func(o directive) bool { return o.acts&d.acts&(commit|^everyday) != 0 }
		if !d.ban && !d.doubtful && slices.ContainsFunc(p.offers, repeats) {
			restated |= d.acts
		}
	}
	byNumber := slices.ContainsFunc(p.offers, func(o directive) bool { return o.label != "" && len(r.items) > 0 })
	unknownException := r.spared != nil && !slices.ContainsFunc(p.offers, r.spares)
	for i, letter := range []string{"a", "b", "c"} {
		if s := r.items[letter]; s != noStance && !slices.ContainsFunc(p.offers, func(o directive) bool { return o.label == letter }) {
			r.items[strconv.Itoa(i+1)] = s
		}
	}
	var all []directive
	var aboutSubjects act
	switch r.stance {
	case accepts:
		all = slices.Clone(p.doubts)
		if slices.ContainsFunc(p.offers, func(o directive) bool { return o.asked && o.acts&edit != 0 && o.name == "" }) {
			aboutSubjects = edit // The leave may be for any file that the agent had named.
		}
	case rejects:
		all = slices.Clone(p.withheld)
		if p.asks && !slices.ContainsFunc(p.offers, func(o directive) bool { return o.asked }) {
			aboutSubjects = remove | discard | stop // The question may have been "do you still need it?".
		}
	}
	for i := 0; i < len(p.subjects) && aboutSubjects != 0; i++ {
		all = append(all, directive{scope: p.subjects[i], acts: aboutSubjects, doubtful: true})
	}
	for i := range all {
		all[i].quote = r.quote
	}
	for _, d := range p.offers {
		s := r.stance
		switch {
		case r.spares(d):
			s, d.asked = rejects, true
		case byNumber && r.spared == nil && r.items[d.label] == noStance:
			if s = noStance; d.label == "" && d.asked {
				s = mayAccept
			}
		case byNumber && r.spared == nil:
			s, d.asked = r.items[d.label], true
		case s == noStance && len(r.items) > 0: // The numbers of the choices were not understood.
			s = mayAccept
		case s == accepts && (unknownException || d.either && !r.all || d.label != "" && !d.asked ||
			restated != 0 && d.acts&^restated&^(create|stop|discard) != 0), s == retries:
			s = mayAccept
		}
		if r.only != nil && s == accepts && !slices.ContainsFunc(r.only, func(o scope) bool { return keyOf(o.name) == keyOf(d.name) }) {
			if s = mayAccept; len(r.only) > 0 {
				continue
			}
		}
		switch d.quote = r.quote; s {
		case accepts:
			all = append(all, d)
		case mayAccept:
			d.doubtful = true
			all = append(all, d)
		case rejects:
			if !r.bare && !byNumber || !p.asks {
				d.acts &^= everyday
			}
			if d.ban = true; d.asked && !d.doubtful {
				all = append(all, d.declined())
			}
		}
	}
	return all
}

// declined returns the ban that turning an offer down makes. It leaves out the lesser acts that
// the offer took in: to refuse a push is not to refuse a commit.
func (d directive) declined() directive {
	d.ban = true
	for _, graver := range []act{skipCheck, forcePush, merge, publish, openPR, push, remove, restart} {
		if d.acts&graver != 0 {
			d.acts = graver
			break
		}
	}
	d.pronoun = d.pronoun && d.acts&selfContained == 0
	if d.acts&(edit|create) != 0 && d.name == "" {
		d.acts = 0
	}
	return d
}
