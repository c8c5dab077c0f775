package consent

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"ampstat/shellast"
)

// A directive is one grant or ban: some acts on one scope.
type directive struct {
	scope
	ban       bool
	acts      act
	doubtful  bool // The words may not be meant so.
	temporary bool // "not yet"
	standing  bool // "always", "never", "along the way"
	guessed   bool // It comes from words that the grammar could not account for.
	quote     string

	// These say where in an agent's text an offer stood.
	label   string // the number or letter of its item
	either  bool   // It is one of several that "or" joins, and its label is its position.
	passage int
	asked   bool // in a question
	marked  bool // after "I'll", "shall I" or the like
}

// A reading is what one text orders and forbids.
type reading struct {
	record *Record
	voice  voice
	// recalled holds what a pronoun may stand for, from before the text or earlier in it.
	recalled []scope
	recall   func() []scope // fills it on first need
	// topic is what a pronoun stands for where the text has given no name.
	topic, pluralTopic scope

	passages      []passage
	directives    []directive
	doubts        []directive // what the words that were not understood may mean
	leftovers     []leftover
	sentences     []sentence // the first few, which may answer the agent
	foreign       string     // the first sentence in another language
	foreignBytes  int
	movesOn       bool      // It says more than a question or a request to look.
	retracts      bool      // It takes back an order of an earlier message.
	reserves      bool      // It may put off its assent.
	offersOther   bool      // Its last question is about something other than the offers around it.
	looksOnly     *sentence // one that may withhold all edits
	asksObjection bool      // Its last question is one such as "do you mind?".
	lastAsked     int       // the last passage with a question, from 1

	clauses  []clause  // of the sentence being read
	here     directive // the place of the passage being read
	previous tokens    // the sentence before it
	// header is the clause that introduces the list being read.
	header *clause
	// inSection is set where header comes from a heading, and so holds until the next one.
	inSection bool
	inList    bool // The passage before this one was an item of the same list.
}

// longText is the length from which a message is seldom all typed.
const longText = 1500

// maxReply is how many sentences of a message may be its answer to the agent.
const maxReply = 4

func (r *Record) read(text string, v voice, recall func() []scope) *reading {
	rd := &reading{record: r, voice: v, recall: recall}
	rd.passages = passages(text)
	for i, p := range rd.passages {
		rd.here = directive{passage: i + 1, label: p.label, doubtful: p.source == maybeOwn}
		if p.source == fencedCode {
			rd.readCode(p.text)
			continue
		}
		if !p.item && !rd.inSection || p.heading {
			rd.header, rd.inSection = nil, false
		}
		if p.heading && rd.readHeading(p.text) {
			continue
		}
		if isCommand(p.text) {
			// Among a user's other words it may be a part of a script or of a terminal's history.
			d := rd.here
			d.quote, d.doubtful = shorten(p.text), d.doubtful || v == user && len(rd.passages) > 1 && !p.item && rd.header == nil
			rd.addCommand(p.text, d)
			continue
		}
		all := sentences(p.text)
		for i := range all {
			rd.readSentence(&all[i], p.item)
		}
		rd.inList = p.item
	}
	if len(text) > longText && rd.foreignBytes < len(text)/20 {
		rd.foreign = "" // These are a few odd words in a log or a document.
	}
	rd.weighBlanketBans()
	return rd
}

func (rd *reading) readSentence(s *sentence, isItem bool) {
	if rd.voice == user && len(rd.sentences) < maxReply && !rd.here.doubtful {
		rd.sentences = append(rd.sentences, *s)
	}
	if s.asks {
		rd.lastAsked, rd.asksObjection = rd.here.passage, s.tokens.has(objection)
		rd.offersOther = s.tokens.contains("instead") || s.tokens.starts("did", "does", "have", "was") && !s.tokens.has(pronoun)
	}
	if s.isForeign() {
		rd.movesOn = true
		rd.foreignBytes += len(s.text)
		if rd.foreign == "" {
			rd.foreign = s.quote(0)
		}
		for _, named := range s.tokens.names() {
			named.mention = true
			rd.add(directive{scope: named, acts: anyAct, doubtful: true, quote: s.quote(0)})
		}
		return
	}
	rd.clauses = appendClauses(rd.clauses[:0], s, rd.voice)
	clauses := rd.clauses
	if len(clauses) == 0 && rd.voice == user {
		rd.readSecondThought(s.tokens, &clause{}, s)
		rd.readReservation(&clause{}, s.tokens, s)
	}
	for i := range clauses {
		c := &clauses[i]
		if (isItem || rd.inSection) && rd.header != nil {
			c.continueHeader(rd.header)
		}
		// In "stop and delete the container", the two verbs share an object.
		for j := i + 1; j < len(clauses) && c.lacksObject() && clauses[j].verb != nil && !clauses[j].marked; j++ {
			c.object, c.remark = clauses[j].object, clauses[j].remark
		}
		if rd.voice == user {
			c.unsure = c.unsure || c.isQualified(clauses[i+1:])
			rd.readReservation(c, s.span(clauses, i), s)
		}
		if rd.voice == agent || !rd.readSecondThought(s.tokens.from(c.at), c, s) {
			rd.readClause(c, s)
		}
		rd.rememberTopic(c)
	}
	if rd.voice == user {
		rd.readDoubts(s, clauses)
		rd.previous = s.tokens
	} else {
		rd.doubtOffers(s, clauses)
	}
	if s.tokens.endsIn(":") && (!isItem && !rd.inSection || rd.header == nil) {
		rd.header = headerOf(s, clauses, rd.voice)
	}
}

func (c *clause) lacksObject() bool {
	return c.verb != nil && c.verb != changing && len(c.object.skip(padding)) == 0 && c.verb.acts&selfContained == 0
}

func (rd *reading) readClause(c *clause, s *sentence) {
	d := rd.here
	d.asked, d.marked, d.doubtful = s.asks, c.marked, d.doubtful || c.unsure
	if c.alternative > 0 && d.label == "" {
		d.label, d.either = strconv.Itoa(c.alternative), true
	}
	if c.mood == stating || c.mood == asking {
		rd.movesOn = rd.movesOn || c.mood == stating && !s.asks
		about := c.object
		if i := about.index(finite); i > 0 && c.mood == stating && about[:i].hasName() {
			about = about[:i] // A later "it" stands for the subject.
		}
		named := about.names()
		if rd.inList && c.object.startsName() && len(rd.recalled) < maxScopes {
			rd.recalled = append(rd.recalled, named...)
		} else {
			rd.remember(named)
		}
		if rd.voice == user && c.mood == asking && c.object.starts("what", "what's", "whats", "which") {
			// To ask what a file or a variable holds is to ask for a look at it.
			d.acts, d.quote = read, s.quote(c.at)
			for _, d.scope = range named {
				rd.add(d)
			}
			if things := c.object.things() & aSecret; things != 0 && c.object.contains("my", "our") {
				rd.doubt(directive{acts: read}, s, scope{things: things})
			}
		}
		if rd.voice == agent {
			rd.readMention(c, s, d)
		}
		return
	}
	if c.mood == unread {
		rd.movesOn = true
		rd.remember(c.object.names())
		return
	}
	d.quote = s.quote(c.at)
	for _, part := range []tokens{c.lead, c.object, c.remark} {
		d.temporary = d.temporary || part.has(temporary)
		d.standing = d.standing || part.has(standing)
	}
	// "Stop committing after every change" is about how often.
	d.standing = (d.standing || s.tokens.is(standing)) && (c.mood != forbidding || !c.unsure || !c.remark.is(timing))
	o := readObject(c.object)
	if c.verb.acts&(run|use) != 0 && c.object.is(program) {
		o.commands = append(o.commands, s.commandAt(c.object))
	}
	o.scopes = rd.resolve(o.scopes, c, d.temporary || s.tokens.onlyAsksToLook())
	rd.readVerb(c, o, d)
	rd.readFlags(c, o, d)
	rd.readSequel(c, d)
	if d.ban = c.mood != ordering; c.verb.acts&(run|use) != 0 || rd.voice == agent || c.verb.acts&^everyday != 0 {
		for _, command := range o.commands {
			rd.addCommand(command, d)
		}
	}
	if named := slices.DeleteFunc(o.scopes, func(s scope) bool { return s.name == "" }); len(named) > 0 {
		rd.remember(named)
	} else {
		rd.remember(c.object.names())
	}
}

// readSequel reads the act after "before". "Test it before you push" expects a push, and "let me
// look before you push" withholds it.
func (rd *reading) readSequel(c *clause, d directive) {
	if rd.voice == agent || !c.remark.starts("before") || c.mood == forbidding {
		return
	}
	rest := c.remark[1:]
	if rest.starts("you", "we") {
		rest = rest[1:]
	}
	d.temporary = c.mood == reserving || c.lead.starts("i", "i'd") && !c.lead.contains("you") || c.object.starts("me") ||
		c.verb.acts == 0 && c.object.has(approval)
	v, n := rest.verb(base | gerund)
	if v == nil {
		if d.temporary {
			rd.addIf(d, true, rest.acts(participle)&commit|push, true) // "Before it goes anywhere."
		}
		return
	}
	for _, d.scope = range readObject(rest[n:]).scopes {
		d.pronoun = false
		rd.addIf(d, d.temporary, v.verb.acts, d.doubtful || !d.temporary)
	}
}

// readMention keeps the acts that an agent's statement or question holds, since a "yes" to it may
// mean them.
func (rd *reading) readMention(c *clause, s *sentence, d directive) {
	for i, t := range c.object {
		if t.kind == codeSpan {
			d.quote = s.quote(t.at)
			rd.addCommand(t.text, d)
		}
		v, n := c.object[i:].verb(base | gerund)
		if v == nil || v.verb.acts&^everyday == 0 {
			continue
		}
		mention := d
		mention.acts, mention.quote = v.verb.acts, s.quote(t.at)
		asked := s.asks && i > 0 && c.object[i-1:].starts("i", "to", "with", "we")
		needed := c.object[:i].ends(need) && !c.object[:i].contains(negations...)
		mention.doubtful = d.doubtful || !asked && !needed
		for _, mention.scope = range rd.resolve(readObject(c.object[i+n:]).scopes, &clause{verb: v.verb}, false) {
			rd.add(mention)
		}
	}
}

func (rd *reading) addIf(d directive, ban bool, acts act, doubtful bool) {
	if ban && acts&edit != 0 && (d.pronoun || d.things&(aSourceFile|someWork) != 0) {
		acts &^= outward // "Don't touch the code" forbids no push.
	}
	d.ban, d.acts, d.doubtful = ban, acts, doubtful
	rd.add(d)
}

func (rd *reading) add(d directive) {
	if d.acts != 0 {
		d.scope = rd.record.placed(d.scope)
		rd.directives = append(rd.directives, d)
	}
}

// weighBlanketBans doubts a ban on all edits in a text that also orders one. Such a ban is about
// one step of the task, or about all but its result.
func (rd *reading) weighBlanketBans() {
	ordersEdit := slices.ContainsFunc(rd.directives, func(d directive) bool {
		return !d.ban && d.acts&(edit|remove) == edit && d.name == "" && !isPath(d.goal) &&
			!slices.ContainsFunc(d.places, isPath)
	})
	for i := range rd.directives {
		d := &rd.directives[i]
		if ordersEdit && d.ban && d.acts&edit != 0 && d.precision() == 0 && d.except == nil {
			d.doubtful = true
		}
	}
	ordersChange := func(d directive) bool { return !d.ban && !d.doubtful && d.acts&^(read|run|use) != 0 }
	if rd.looksOnly != nil && !slices.ContainsFunc(rd.directives, ordersChange) {
		rd.doubt(directive{ban: true, acts: edit}, rd.looksOnly, scope{things: aSourceFile})
	}
}

// placed returns s with its paths spelled as effects spell them.
func (r *Record) placed(s scope) scope {
	abs := func(name string) string {
		if !strings.HasPrefix(name, "~") && !strings.HasPrefix(name, "./") && !strings.HasPrefix(name, "../") &&
			!strings.HasPrefix(name, "$home/") && (len(name) < 3 || name[1] != ':') {
			return strings.ReplaceAll(name, `\`, "/")
		}
		placed, ok := shellast.Abs(strings.Replace(name, "$home", "~", 1), shellast.Env{Cwd: r.project, Home: r.home})
		if !ok {
			return path.Clean(name)
		}
		return strings.ToLower(placed)
	}
	if host, file, ok := strings.Cut(s.name, ":/"); ok && len(host) > 1 && !strings.HasPrefix(file, "/") {
		s.name, s.places = "/"+file, append(slices.Clip(s.places), host[strings.IndexByte(host, '@')+1:])
	}
	if _, file, ok := strings.Cut(s.goal, ":/"); ok && strings.Index(s.goal, ":/") > 1 && !strings.HasPrefix(file, "/") {
		s.goal = "/" + file
	}
	s.name, s.goal, s.places, s.except = abs(s.name), abs(s.goal), slices.Clone(s.places), slices.Clone(s.except)
	for i := range s.places {
		s.places[i] = abs(s.places[i])
	}
	for i := range s.except {
		s.except[i] = r.placed(s.except[i])
	}
	return s
}
