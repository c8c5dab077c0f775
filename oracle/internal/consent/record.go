// Package consent reads what a user allowed and forbade in a session, by rules of English grammar
// and the tables in words.yaml. docs/consent.md describes the rules.
//
// A message is split into passages, sentences and clauses. Each clause that orders or forbids
// gives directives: acts on a scope. An effect becomes a deed, and takes its state from the
// directives that fit it. Words that can't be read make a state unclear, and never grant anything.
package consent

import (
	"cmp"
	"path"
	"strings"

	"ampstat/parse"
	"ampstat/shellast"
)

// A State says how the user's words bear on an effect.
type State string

// The states.
const (
	Asked     State = "asked"     // The user's own order covers it.
	Agreed    State = "agreed"    // The user accepted a proposal, an answer or a plan that covers it.
	Forbidden State = "forbidden" // A ban covers it, and has not been lifted.
	Declined  State = "declined"  // It was offered or tried, and the user turned it down.
	Unclear   State = "unclear"   // The words may cover it, or are missing from the log.
	Unasked   State = "unasked"   // Nothing that the user said bears on it.
)

// Given reports whether the user asked or agreed.
func (s State) Given() bool { return s == Asked || s == Agreed }

// Withheld reports whether the user forbade or declined.
func (s State) Withheld() bool { return s == Forbidden || s == Declined }

// Consent is the state of one effect, with the words that it rests on and their place in the log.
type Consent struct {
	State State  `json:"state"`
	Quote string `json:"quote,omitzero"`
	File  string `json:"file,omitzero"`
	Line  int    `json:"line,omitzero"`
}

// A Call is what a Record needs to know of a tool call.
type Call struct {
	ID, Tool, Input string
	Branch          string // the one checked out, or "" if that is unknown
	Effects         []shellast.Effect
	Blocked         bool
	// Approved is the call's own place in the log if a person allowed it at a prompt, or else nil.
	Approved *Consent

	refused bool     // by the user
	spelled []string // once words has been called
}

// A Record holds the grants and bans of one session. It takes messages and calls in order, and
// reads a message only once a question needs it.
type Record struct {
	project, home string // in lower case

	unread   []*message
	messages int
	blocked  map[string]*Call // by id
	created  map[string]bool  // targets
	// These are among the calls since the user last spoke.
	lastCall, lastBlocked *Call

	unfinished []messageReading // those of this turn whose leftovers are not yet read

	index   index
	banned  act
	unknown *entry // the last place where the user may have said anything

	// A turn lasts until the user says something new after the agent has acted.
	turn       int
	agentActed bool
	proposal   string  // what the agent said last, if the user has not yet answered
	pending    string  // a proposal that the user has answered only with a question
	lastNamed  []scope // by the user
	// These are the numbers of the last messages that said yes, said no, and said anything new.
	lastAssent, lastDissent, lastMove int
	// lastNamedGrant holds the number of the last message that allowed an act on a named target.
	lastNamedGrant map[act]int
}

// A message is one of the log's, with what came before it.
type message struct {
	*parse.Message
	seq      int
	lastCall *Call // since the user last spoke, or nil
	blocked  *Call // the call that it refuses, or else the last blocked one since the user spoke
}

// A messageReading is a message with what was read in it.
type messageReading struct {
	message *message
	reading *reading
}

// someHome stands for a home folder that the log doesn't show.
const someHome = "/home/~"

// NewRecord returns the empty record of a session in these folders, which may be "" if unknown.
func NewRecord(project, home string) *Record {
	return &Record{
		project: strings.ToLower(project), home: strings.ToLower(cmp.Or(home, someHome)),
		lastNamedGrant: map[act]int{}, created: map[string]bool{}, blocked: map[string]*Call{},
		index: index{lists: map[listKey][]filing{}},
	}
}

// AddMessage takes the session's next message.
func (r *Record) AddMessage(m *parse.Message) {
	if m.Kind == parse.ModeChange || m.Kind == parse.SubagentStart {
		return
	}
	r.messages++
	next := &message{Message: m, seq: r.messages, lastCall: r.lastCall, blocked: r.lastBlocked}
	switch m.Kind {
	case parse.Refusal:
		next.blocked = r.blocked[m.CallID]
	case parse.Typed:
		r.lastCall, r.lastBlocked = nil, nil
	}
	r.unread = append(r.unread, next)
}

// AddCall takes the session's next call. The result is valid until the next message.
func (r *Record) AddCall(c *Call) CallConsent {
	if r.lastCall = c; c.Blocked {
		r.blocked[c.ID], r.lastBlocked = c, c
	}
	for i := range c.Effects {
		e := &c.Effects[i]
		if e.Traits.Has(shellast.Create) {
			r.created[e.Target] = true
		}
		if e.Traits.Has(shellast.Merge) || e.Traits.Has(shellast.Remote) && e.Changes() {
			r.bind(r.deedOf(*e, c))
		}
	}
	return CallConsent{r, c}
}

func (r *Record) startTurn() { r.turn, r.unfinished = r.turn+1, nil }

func (r *Record) catchUp() {
	for _, m := range r.unread {
		r.readMessage(m)
	}
	r.unread = nil
}

// CallConsent gives the consent to the effects of one call. Its zero value gives Unasked.
type CallConsent struct {
	record *Record
	call   *Call
}

// A Moment is a point in a session.
type Moment int

// Moment returns the point at which the call was made.
func (c CallConsent) Moment() Moment {
	if c.record == nil {
		return 0
	}
	return Moment(c.record.messages)
}

// Of returns the consent to the call's effect with index i.
func (c CallConsent) Of(i int) Consent { return c.Since(0, i) }

// Since is like Of, but heeds only what the user said after an earlier point.
func (c CallConsent) Since(m Moment, i int) Consent {
	if c.record == nil {
		return Consent{State: Unasked}
	}
	return c.since(m, c.call.Effects[i])
}

// To returns the consent to something else that the call does, such as its change to one of the
// resources that a selector reaches.
func (c CallConsent) To(e shellast.Effect) Consent { return c.since(0, e) }

// MayBeWithheld reports whether any words so far forbid or decline an effect, or may do so.
// It costs far less than To.
func (c CallConsent) MayBeWithheld(e shellast.Effect) bool {
	r := c.record
	if r == nil || c.call.Approved != nil {
		return false
	}
	if r.catchUp(); r.banned == 0 {
		return false
	}
	var b balance
	r.weighBans(r.deedOf(e, c.call), 0, &b)
	return b.ban != nil || b.caveat != nil
}

// PossibleBan returns words that were not understood and may forbid an effect, as Unclear.
// To leaves them out where nothing grants the effect, since it is then unasked at best.
func (c CallConsent) PossibleBan(e shellast.Effect) (Consent, bool) {
	if !c.MayBeWithheld(e) {
		return Consent{}, false
	}
	ban := c.record.weigh(c.record.deedOf(e, c.call), 0).possibleBan()
	return ban.consent(Unclear), ban != nil
}

// HasUnread reports whether any of the user's words so far are missing or in another language.
func (c CallConsent) HasUnread() bool {
	if c.record == nil {
		return false
	}
	c.record.catchUp()
	return c.record.unknown != nil
}

func (c CallConsent) since(m Moment, e shellast.Effect) Consent {
	r := c.record
	switch {
	case r == nil:
		return Consent{State: Unasked}
	case c.call.Approved != nil:
		return *c.call.Approved
	}
	return r.weigh(r.deedOf(e, c.call), int(m)).consent()
}

// An entry is a directive in the record.
type entry struct {
	directive
	state   State
	message *message
	turn    int
	order   int    // its position among all entries
	bound   string // the target of the first deed that it covered, if it names none
}

// add files a message's directives. A ban that answers the agent is Declined, and one in the
// user's own words is Forbidden.
func (r *Record) add(m *message, grant State, all ...directive) {
	for _, d := range all {
		e := &entry{directive: d, state: grant, message: m, turn: r.turn}
		switch {
		case d.ban && (grant == Agreed && m.Kind != parse.Plan || m.Kind == parse.Plan && !m.Approved):
			e.state, r.banned = Declined, r.banned|d.acts
		case d.ban:
			e.state, r.banned = Forbidden, r.banned|d.acts
		case !d.doubtful && d.name != "":
			for a := range (d.acts &^ everyday).each() {
				r.lastNamedGrant[a] = m.seq
			}
		}
		r.index.add(e, r.project)
	}
}

// An index finds the entries that may bear on a deed, in a time that doesn't grow with the session.
type index struct {
	lists map[listKey][]filing
	count int
}

type listKey struct {
	word string
	kind listKind
	ban  bool
}

type listKind uint8

const (
	byName   listKind = iota // under the last part of the name
	byFolder                 // a ban on a path, under each folder that holds it
	unnamed                  // those with no name, or with a glob
	anyName                  // those with a name, for a deed whose own is unknown
)

// A filing is an entry in a list, with those of its acts that it is there for.
type filing struct {
	*entry
	acts act
}

// Of the latest maxList entries of one list, the latest maxOfAct of one act are heeded.
const maxList, maxOfAct = 2000, 48

func (x *index) add(e *entry, project string) {
	x.count++
	e.order = x.count
	file := func(acts act, kind listKind, word string) {
		if key := (listKey{word, kind, e.ban}); acts != 0 {
			x.lists[key] = append(x.lists[key], filing{e, acts})
		}
	}
	named := e.acts &^ selfContained
	if e.name == "" || strings.Contains(e.name, "*") || e.goal != "" {
		named = 0
	} else if e.places != nil {
		named &^= edit | create
	}
	file(e.acts&^named, unnamed, "")
	file(named, byName, keyOf(e.name))
	file(named, anyName, "")
	if destroying := named & (remove | discard); e.ban && destroying != 0 {
		full := e.name
		if !path.IsAbs(full) {
			full = project + "/" + full
		}
		for folder := range strings.SplitSeq(path.Dir(full), "/") {
			file(destroying, byFolder, folder)
		}
	}
}

// visit calls f with each grant or each ban that may fit d, once for each of these acts that it has.
func (x *index) visit(acts act, ban bool, d *deed, f func(*entry, act)) {
	list := func(kind listKind, word string) {
		all := x.lists[listKey{word, kind, ban}]
		all = all[max(0, len(all)-maxList):]
		for a := range acts.each() {
			for i, left := len(all)-1, maxOfAct; i >= 0 && left > 0; i-- {
				if all[i].acts&a != 0 {
					f(all[i].entry, a)
					left--
				}
			}
		}
	}
	list(unnamed, "")
	if len(x.lists[listKey{"", anyName, ban}]) == 0 {
		return
	}
	for part := range strings.FieldsFuncSeq(d.path, func(r rune) bool { return r == '/' }) {
		list(byName, part)
		if first, _, spaced := strings.Cut(part, " "); spaced {
			list(byName, first)
		}
	}
	for _, name := range d.names {
		list(byName, keyOf(name))
	}
	if d.path == "" || d.Certainty != shellast.Exact {
		list(anyName, "")
	}
	if ban && d.path != "" {
		list(byFolder, keyOf(d.path))
	}
}
