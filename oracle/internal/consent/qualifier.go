package consent

import (
	"slices"
	"strings"
)

// isQualified reports whether words that were not understood may narrow or put off an order.
// after holds the clauses that follow it in its sentence.
func (c *clause) isQualified(after []clause) bool {
	if c.mood == ordering && c.object.has(reservation) {
		return true
	}
	if c.mood != ordering || c.verb.keeps != 0 || (c.verb.acts|c.verb.also&clean)&^everyday == 0 {
		return false
	}
	if c.object.has(hedge) || slices.ContainsFunc(c.object, isHour) || c.object.trailsOff() {
		return true
	}
	return (c.verb.acts|c.verb.also)&(remove|clean) != 0 && (len(after) > 0 && after[0].restricts() ||
		c.remark.starts("without") && !c.remark.has(approval) || c.remark.has(caution))
}

// isHour reports whether t is one such as 5pm or 17:00.
func isHour(t token) bool {
	rest := strings.TrimLeftFunc(t.text, isDigit)
	return rest != t.text && (rest == "am" || rest == "pm" || len(rest) == len(":00") && rest[0] == ':')
}

// trailsOff reports whether the words after an object's last name say more than what it is, where
// it is or what it goes for, as "save the keys" and "pending review" do.
func (ts tokens) trailsOff() bool {
	last := len(ts) - 1
	for last >= 0 && ts[last].kind != identifier {
		last--
	}
	for tail := ts[last+1:].skip(padding); last >= 0 && len(tail) > 0; tail = tail[1:].skip(padding) {
		noun, _ := tail.noun()
		switch {
		case tail.is(except | caution | relative), tail.starts("of"):
			return true
		case tail.is(place | destination | manner | joint):
			return tail.has(except | caution)
		case noun == nil && tail[0].kind == plainWord && tail[0].cues == 0 && len(tail[1:].skip(padding)) > 0 &&
			(tail[1:].is(determiner) || tail[0].forms == 0 && strings.HasSuffix(tail[0].text, "ing")):
			return true // It is a preposition or a participle that the tables lack.
		}
	}
	return false
}

// restricts reports whether c may spare something from the deletion before it, in words that
// can't be held against a target: "without losing customer records".
func (c *clause) restricts() bool {
	if c.verb == nil {
		return !c.object.has(reason) && (c.link == "but" || !c.object.has(finite)) &&
			slices.Concat(c.lead, c.object).has(denial|caution)
	}
	spares := c.verb.keeps
	if c.mood == forbidding {
		spares = c.verb.acts | c.verb.bans
	}
	return spares&remove != 0 && !c.object.hasName() && len(readObject(c.object).scopes[0].words) > 0
}
