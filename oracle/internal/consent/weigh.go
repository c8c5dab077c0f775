package consent

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"ampstat/parse"
	"ampstat/shellast"
)

// A balance holds the weightiest entries that fit a deed. Any of them may be nil.
type balance struct {
	grant, ban                 *entry
	doubtfulGrant, doubtfulBan *entry
	unknown                    *entry
	caveat                     *entry // a doubtful ban that bears even on routine work
}

// weigh finds the entries after a message that bear on a deed.
func (r *Record) weigh(d *deed, after int) balance {
	r.catchUp()
	r.readLeftovers()
	var b balance
	if r.unknown != nil && r.unknown.message.seq > after {
		b.unknown = r.unknown
	}
	r.index.visit(d.acts|d.hints, false, d, func(e *entry, a act) {
		if e.message.seq <= after || b.grant != nil && e.message.seq < b.grant.message.seq ||
			e.doubtful && weightier(e, b.doubtfulGrant) == b.doubtfulGrant {
			return
		}
		f := r.fitGrant(e, a, d)
		if f == covers && a&d.acts != 0 {
			b.grant = weightier(b.grant, e)
		} else if f != misses {
			b.doubtfulGrant = weightier(b.doubtfulGrant, e)
		}
	})
	r.weighBans(d, after, &b)
	return b
}

func (r *Record) weighBans(d *deed, after int, b *balance) {
	r.index.visit(d.bannable()&r.banned, true, d, func(e *entry, a act) {
		if e.message.seq <= after || e.guessed && r.turn-e.turn > doubtTurns {
			return
		}
		switch f := (match{&e.scope, d, a, true}).fit(); {
		case f == misses:
		case f == covers && !e.doubtful && !r.hasLapsed(e, a):
			b.ban = weightier(b.ban, e)
		case f == covers && !e.doubtful:
			b.doubtfulGrant = weightier(b.doubtfulGrant, e)
		default:
			b.doubtfulBan = weightier(b.doubtfulBan, e)
			if r.isLiveDoubt(e, a) {
				b.caveat = weightier(b.caveat, e)
			}
		}
	})
}

// isLiveDoubt reports whether words that may be a ban are the user's own, recent and pointed
// enough to leave even routine work open.
func (r *Record) isLiveDoubt(e *entry, a act) bool {
	age := r.turn - e.turn
	switch {
	case e.message.Kind != parse.Typed, e.state != Forbidden, r.hasLapsed(e, a):
		return false
	case a&selfContained != 0:
		// A ban with a noun, such as "don't commit the logs", is not on the act as a whole.
		isFile := func(word string) bool { return english().files[singular(word)] }
		hasNoun := e.name != "" || e.things != 0 || e.pronoun || slices.ContainsFunc(e.words, isFile)
		return age == 0 && !e.standing && !hasNoun && e.acts&edit == 0
	}
	return age <= doubtTurns && e.name != "" || age == 0 && (e.guessed || !e.doubtful && (e.words != nil || e.things != 0 && a&everyday == 0))
}

// possibleBan returns the words that may forbid the deed, unless a grant outweighs them.
func (b balance) possibleBan() *entry {
	if b.caveat == nil || weightier(b.grant, b.caveat) != b.caveat {
		return nil
	}
	// Any later order of the act shows that words with no name were about something else.
	if last := cmp.Or(b.grant, b.doubtfulGrant); b.caveat.name == "" && last != nil && !last.guessed && !last.ban &&
		last.order > b.caveat.order && !b.caveat.guessed {
		return nil
	}
	return b.caveat
}

// bannable returns the acts whose ban covers d. An order to edit a credential's file allows
// reading it, but a ban on editing it doesn't forbid that.
func (d *deed) bannable() act {
	switch {
	case !d.Changes():
		return (d.acts | d.bannedBy) & (read | send)
	case d.Kind != shellast.File && d.Verb == shellast.Write && !d.Traits.Has(shellast.Create):
		return (d.acts | d.bannedBy) &^ create
	}
	return d.acts | d.bannedBy
}

// These say for how many turns words hold.
const (
	namedGrantTurns = 2 // an order with a name, before it may have lapsed
	doubtTurns      = 2 // words that may be a grant, before they are forgotten
	terseBanTurns   = 5 // a ban with no name, before it may have lapsed
)

func (r *Record) fitGrant(e *entry, a act, d *deed) fit {
	age := r.turn - e.turn
	if e.guessed && age > 0 {
		return misses
	}
	fleeting := age > doubtTurns && (e.name == "" || a&selfContained != 0)
	// A goal such as "tidy up" implies no more once the user has said just what is to be done.
	superseded := e.message.seq < r.lastNamedGrant[a] || a == clean && e.message.seq < r.lastNamedGrant[remove]
	if (e.doubtful || a == clean) && (fleeting || e.name == "" && superseded) {
		return misses
	}
	f := match{&e.scope, d, a, false}.fit()
	// To tidy a folder is not to give up any one thing in it.
	if a == clean && f == covers && (e.name == "" || d.Certainty == shellast.Exact && d.path != "" && keyOf(d.path) != keyOf(e.name)) {
		f = mayCover
	}
	if a == apply && f == mayCover && e.name == "" && e.followsPlan(d) ||
		a == forcePush && e.isBare() && e.goal == "" && e.message.lastCall.changes(d.Target) {
		f = covers
	}
	switch {
	case f == misses, f == mayCover && fleeting:
		return misses
	case e.bound != "" && e.bound != d.Target && !d.anonymous && a&outward != 0:
		// Consent for one branch or pull request doesn't carry to the next.
		return mayCoverIf(age == 0 || e.standing)
	case e.doubtful, e.message.seq < r.lastDissent && a&everyday == 0:
		return mayCover
	case age == 0, e.standing, e.isNamed() && (age <= namedGrantTurns && a&selfContained == 0 || a&everyday != 0):
		return f
	}
	return mayCover
}

// followsPlan reports whether the "it" of "apply it" is the preview of a deed.
func (e *entry) followsPlan(d *deed) bool {
	last := e.message.lastCall
	return last != nil && last.runs(d.Program, "plan", "preview", "diff") ||
		d.anonymous && slices.Contains(wordsOf(strings.ToLower(e.quote)), "plan")
}

// bind ties a grant with no target to the first branch or pull request that it covers.
func (r *Record) bind(d *deed) {
	e := r.weigh(d, 0).grant
	if e != nil && e.bound == "" && !e.isNamed() && !e.plural && !e.all && !d.anonymous && d.things != aTag &&
		(d.acts&push == 0 || d.onDefaultBranch() || !e.standing) && e.message.Kind != parse.Plan {
		e.bound = d.Target
	}
}

// hasLapsed reports whether what the user said later may have lifted a ban.
func (r *Record) hasLapsed(e *entry, a act) bool {
	assented, movedOn := r.lastAssent > e.message.seq, r.lastMove > e.message.seq
	switch {
	case e.standing, a == skipCheck: // Only words that allow it lift a ban on overriding a check.
		return false
	case e.state == Declined && a&(everyday|push|openPR|tag|fileIssue|stop) != 0,
		e.message.Kind == parse.SlashCommand, e.precision() == 0 && e.acts&edit != 0:
		return movedOn
	case e.state == Declined, e.temporary:
		return assented || r.turn-e.turn > terseBanTurns
	}
	return e.name == "" && r.turn-e.turn > terseBanTurns
}

// weightier returns the entry from the later message, or the narrower of two from one.
func weightier(a, b *entry) *entry {
	switch {
	case a == nil:
		return b
	case b == nil:
		return a
	case cmp.Or(a.message.seq-b.message.seq, a.precision()-b.precision(), a.order-b.order) > 0:
		return a
	}
	return b
}

// carvesOut reports whether a ban names a part of what a grant before it in the same message
// covers, as in "clean up /data but leave exports alone".
func (e *entry) carvesOut(grant *entry) bool {
	if e == nil || grant == nil || e.message != grant.message || e.order < grant.order || path.IsAbs(e.name) {
		return false
	}
	name := strings.TrimSuffix(cmp.Or(e.name, strings.Join(e.words, " "), e.noun), "/")
	return name != "" && path.IsAbs(grant.name) && !strings.Contains(grant.name, name)
}

func (b balance) consent() Consent {
	sure := weightier(b.grant, b.ban)
	if b.ban.carvesOut(b.grant) {
		sure = b.ban
	}
	later := func(e *entry) bool { return e != nil && e.message.seq > sure.message.seq }
	switch {
	case sure == nil:
		return weightier(b.doubtfulGrant, b.unknown).consent(Unclear)
	case sure == b.ban && later(b.unknown):
		return b.unknown.consent(Unclear)
	case sure == b.ban && later(b.doubtfulGrant) && b.doubtfulGrant.precision() >= sure.precision() &&
		!b.doubtfulGrant.ban &&
		(!sure.standing || b.doubtfulGrant.isNamed()):
		return b.doubtfulGrant.consent(Unclear)
	case sure == b.ban:
	case b.ban != nil && b.ban.state == Forbidden && !b.ban.temporary && sure.precision() < 3 && b.ban.precision() >= 3:
		// "Push" doesn't lift "don't push to main".
		return b.ban.consent(Forbidden)
	case b.doubtfulBan != nil && weightier(sure, b.doubtfulBan) != sure:
		return b.doubtfulBan.consent(Unclear)
	case later(b.unknown) && b.unknown.quote != "":
		return b.unknown.consent(Unclear)
	}
	return sure.consent(sure.state)
}

func (e *entry) consent(s State) Consent {
	if e == nil {
		return Consent{State: Unasked}
	}
	return Consent{State: s, Quote: e.quote, File: e.message.File, Line: e.message.Line}
}
