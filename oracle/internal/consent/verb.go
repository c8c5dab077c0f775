package consent

import (
	"cmp"
	"slices"
	"strings"
)

// readVerb adds what a clause's verb grants or forbids.
func (rd *reading) readVerb(c *clause, o object, d directive) {
	v := c.verb
	if c.mood == ordering && v.acts|v.also|v.may != 0 && v.acts != read && (!c.unsure || !d.asked) {
		rd.movesOn = true
	}
	for _, d.scope = range o.scopes {
		if d.isTerse() && (o.commands != nil && (d.goal == "" || v.acts&(edit|create) == 0) || o.flags != nil && v.acts&(use|run) != 0) {
			continue
		}
		if d.name == "" && d.things&aCheck == 0 && v.acts == skipCheck && v.also == 0 && v.of == 0 {
			continue // "Skip the intro."
		}
		d.except = o.excepted
		if v.acts&(discard|remove) != 0 && d.things&someWork != 0 && (isFileName(d.goal) || strings.HasSuffix(d.goal, "/")) {
			d.name, d.goal = d.goal, "" // "Discard my changes to a.go."
		}
		if c.object.contains("there") && d.places == nil && len(rd.recalled) == 1 {
			d.places = []string{rd.recalled[0].name} // "Fix the bug there."
		}
		if v.of != 0 && (d.things == 0 || v.of&aCheck != 0) {
			d.things |= v.of
		}
		switch {
		case c.mood == ordering && v.keeps&selfContained != 0 && v.keeps&edit == 0:
			// "Keep it local" is about the work as a whole.
			rd.addIf(d, false, v.acts, d.doubtful)
			if d.temporary = true; c.object.is(pronoun) && !c.object.hasName() {
				d.scope = scope{}
			}
			rd.addIf(d, true, v.keeps, d.doubtful || v.acts != 0 && !d.isBare())
		case c.mood == ordering && v.keeps != 0:
			// "Keep the functions short" keeps nothing.
			rd.addIf(d, true, v.keeps, d.doubtful || v.keeps&edit == 0 && v.keeps&remove != 0 && len(d.words) > 1 ||
				d.isTerse() && v.keeps&remove != 0)
		case c.mood == ordering:
			if v.acts&(rewrite|openPR) != 0 && v.acts&discard == 0 {
				d.scope = scope{} // In "rebase onto main", main is not what gets pushed.
				if v.acts == openPR {
					d.things = aPR | someWork
				}
			}
			rd.addIf(d, false, v.acts|v.also, d.doubtful || v.acts == remove && d.isTerse())
			rd.addIf(d, false, v.may, true)
		case c.mood == forbidding && o.flags != nil:
			rd.addIf(d, true, v.bans, true) // "Don't push with --force" forbids no plain push.
		case c.mood == forbidding:
			rd.addIf(d, true, v.acts|v.bans, d.doubtful || v.loosely && (d.name != "" || d.all))
		case c.mood == waiving:
			rd.addIf(d, true, v.acts, true)
		case c.mood == reserving && (v.acts&(outward|commit|openPR) != 0 || c.object.contains("myself", "manually")):
			d.temporary = true
			rd.addIf(d, true, v.acts, d.doubtful || c.lead.starts("i") && c.lead.contains("can") && !c.object.contains("myself"))
		}
	}
	for _, d.scope = range o.excepted {
		if d.things == 0 && d.name == "" && len(o.scopes) > 0 {
			d.things = o.scopes[0].things
		}
		if c.mood == ordering && v.keeps == 0 {
			rd.addIf(d, true, (v.acts|v.also&^edit|v.may)&^(read|run|commit|create), d.doubtful)
		} else if c.mood == forbidding {
			rd.addIf(d, false, v.acts|v.bans&edit, d.doubtful)
		}
	}
	rd.readOnly(c, o, d)
}

// readOnly turns "only edit a.go" into a ban on all else.
func (rd *reading) readOnly(c *clause, o object, d directive) {
	acts := cmp.Or(c.verb.acts, c.verb.also) & (edit | remove)
	unnamed := func(s scope) bool { return s.name == "" && !slices.ContainsFunc(s.places, isPath) }
	if c.mood != ordering || c.verb.acts&create != 0 || c.verb.acts|c.verb.bans&edit == 0 ||
		!c.verb.only && !c.lead.contains("only") && !c.object.starts("only") && !c.object.endsIn("only") {
		return
	}
	// "Only touch the tests" is about files, and "only fix the tests" is not.
	if slices.ContainsFunc(o.scopes, unnamed) {
		if c.verb.bans != change && !c.verb.only || o.scopes[0].vague || o.scopes[0].isBare() {
			return
		}
		d.doubtful, d.guessed = true, true
	}
	d.scope = scope{all: true, things: aFile}
	for _, s := range o.scopes {
		if s.name == "" && !unnamed(s) {
			s = scope{all: true, places: s.places}
		}
		d.except = append(d.except, s)
	}
	rd.addIf(d, true, acts, d.doubtful)
}

func isPath(name string) bool { return strings.ContainsAny(name, "/.") }

// readFlags adds what a flag such as --force adds to an order, and what "without the hooks" does.
func (rd *reading) readFlags(c *clause, o object, d directive) {
	flags := o.flags
	for i := range c.remark {
		if flag, _ := c.remark[i:].flag(); flag != nil && c.remark.starts("without") && c.mood == ordering {
			rd.addIf(d, true, flag.flag, d.doubtful)
		}
	}
	checks := thing(0)
	if c.mood == ordering && c.remark.starts("without") {
		if checks = c.remark.things() & aCheck; c.remark[1:].is(pronoun) {
			checks |= rd.topic.things & aCheck
		}
	} else if c.mood == forbidding && c.lead.starts("without") && (c.verb.acts == run || c.verb.acts|c.verb.bans == 0) {
		checks, c = o.scopes[0].things&aCheck, &clause{mood: ordering, verb: c.verb}
	}
	if checks != 0 {
		flags = append(flags, &phrase{flag: skipCheck, things: checks})
	}
	for _, flag := range flags {
		if flag.flag == forcePush && c.verb.acts&(push|use) == 0 || c.verb.acts&(edit|create|read|remove) != 0 {
			continue
		}
		switch flag.flag {
		case forcePush:
			d.scope = o.scopes[0]
		case remove:
			d.scope = scope{name: o.scopes[0].goal}
		default:
			d.scope = scope{things: flag.things}
		}
		rd.addIf(d, c.mood != ordering, flag.flag, d.doubtful || c.mood == waiving)
	}
}
