package consent

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// A scope is one noun phrase: what an order or a ban is about.
type scope struct {
	name   string   // a path, a branch, an id or a glob
	words  []string // plain words that describe it, or may be its name
	things thing
	noun   string   // the first word for a thing, which may be its name too, as in "the worker"
	places []string // where it is: a folder, a namespace, a host, an environment
	goal   string   // where it is to go
	side   cue      // remote or local, if that was said
	except []scope

	all      bool // "everything", "any file"
	plural   bool
	pronoun  bool // "it", "those"
	other    bool // "anything else"
	vague    bool // It picks some by a quality that a log doesn't show.
	existing bool // It leaves out what the session made.
	mention  bool // It stood in words that were not understood, so only its name counts.
	topic    bool // It holds all the words of a request that was not understood, and any of them may be the target.
	unsure   bool // The name is a guess at what a pronoun stands for.
}

// isBare reports whether s says nothing of what sort of thing is meant.
func (s *scope) isBare() bool { return s.name == "" && s.words == nil && s.things == 0 }

// isNamed reports whether s picks its target by a name or a place.
func (s *scope) isNamed() bool {
	return s.name != "" || s.words != nil || s.places != nil || s.goal != ""
}

// precision ranks scopes, so that the narrower of two in one message wins.
func (s *scope) precision() int {
	switch {
	case s.name != "":
		return 3 + strings.Count(strings.TrimSuffix(s.name, "/"), "/")
	case s.words != nil || s.goal != "":
		return 3
	case s.places != nil:
		return 2
	case s.things&^(someWork|aFile|aSourceFile|aBranch|aPR) != 0 && !s.all:
		return 1
	}
	return 0
}

// An object is all that follows a verb.
type object struct {
	scopes   []scope
	excepted []scope
	commands []string
	flags    []*phrase
}

// maxScopes bounds how many nouns of one object are kept.
const maxScopes = 64

func readObject(ts tokens) object {
	var o object
	for i := range ts {
		n := ts[i:].cue(except)
		if ts[i].text == "but" && ts[:i].has(universal) {
			n = max(n, 1)
		}
		if n > 0 && !ts[:i].has(relative&^pronoun) || n > 0 && !ts[i:].starts("not") {
			o.excepted = o.readNouns(ts[i+n:])
			o.flags, o.commands, ts = nil, nil, ts[:i]
			break
		}
	}
	o.scopes = o.readNouns(ts)
	return o
}

// readNouns reads a list of noun phrases. They share their places, and a noun that only one has,
// as in "the branches a and b on origin".
func (o *object) readNouns(ts tokens) []scope {
	all := []scope{{}}
	role, fresh := cue(0), false // the preposition that governs the present word
	for previous := ""; len(ts) > 0 && len(all) < maxScopes; {
		s, t, n := &all[len(all)-1], ts[0], 1
		noun, nounLength := ts.noun()
		flag, flagLength := ts.flag()
		switch {
		case flag != nil:
			o.flags, n = append(o.flags, flag), flagLength
		case t.kind == codeSpan:
			o.commands = append(o.commands, t.text)
		case t.kind == quotation:
			if strings.Contains(t.text, "/") && role == 0 {
				s.name = strings.ToLower(t.text)
			}
		case t.text == "(" || t.text == ":" || t.text == "—":
			role = 0
		case t.kind == mark || ts.is(joint) || t.text == "including":
			fresh = role == 0 || role == relative || ts[1:].is(determiner)
			if fresh {
				role = 0
			}
		case ts.cue(padding) > 1:
			n = ts.cue(padding)
		case t.text == "of" && s.name == "" && s.words == nil && s.things == 0 && !ts[1:].skip(determiner).startsName():
			// "All of the files" are the files.
		case ts.is(place|destination|manner) && t.kind == plainWord:
			role = t.cues & (place | destination | manner)
		case role == 0 && ts.is(relative) && !fresh &&
			(!s.isBare() || s.pronoun || !ts.is(determiner) || s.all && previous != "of"):
			s.vague, role = true, relative
		case ts.is(remote|local) && t.kind == plainWord:
			s.side = t.cues & (remote | local)
		case role != 0:
			s.addComplement(ts, role)
		default:
			if fresh && (!s.isBare() || s.pronoun || s.all) || t.kind == identifier && noun == nil && s.name != "" {
				all = append(all, scope{})
				s = &all[len(all)-1]
			}
			if fresh = false; noun != nil {
				n = nounLength
			}
			s.addWord(ts, noun)
		}
		previous, ts = t.text, ts[n:]
	}
	share(all)
	return all
}

func (ts tokens) startsName() bool { return len(ts) > 0 && ts[0].kind == identifier }

func (ts tokens) startsNoun() bool {
	noun, _ := ts.noun()
	return noun != nil || ts.startsName()
}

func (ts tokens) startsPlural() bool {
	noun, _ := ts.noun()
	return noun != nil && noun.plural
}

// things returns all that the nouns in ts may stand for.
func (ts tokens) things() (all thing) {
	for i := range ts {
		if noun, _ := ts[i:].noun(); noun != nil {
			all |= noun.things
		}
	}
	return all
}

// addWord adds the first of ts, which is a word of the noun phrase itself.
func (s *scope) addWord(ts tokens, noun *phrase) {
	t := ts[0]
	cues := t.cues
	switch {
	case noun != nil:
		// The last noun is the head: a "test database" is a database, and "test" may be its name.
		if both := s.things & noun.things; both != 0 {
			s.things = both
		} else {
			s.vague = s.vague || s.things != 0 && noun.things&(someWork|aFile|aVolume) == 0 && s.things&aContainer == 0
			// "The terraform changes" and "the untracked files" are both things at once.
			if noun.things == someWork && s.things&(inCloud|inCluster|aStash) != 0 ||
				noun.things == aFile && s.things == someWork {
				s.things |= noun.things
			} else {
				s.things = noun.things
			}
		}
		s.noun, s.plural = cmp.Or(s.noun, t.text), noun.plural
	case isNumber(t.text) && len(t.text) < 3 && ts[1:].startsPlural(): // "The last 2 commits"
	case t.kind == identifier && !strings.HasPrefix(t.text, "-"):
		s.name = t.text
	case t.text == "existing":
		s.existing = true
	case cues&(universal|other|vague|pronoun|determiner|padding) != 0:
		s.all = s.all || cues&universal != 0
		s.other = s.other || cues&other != 0
		s.vague = s.vague || cues&vague != 0
		s.pronoun = s.pronoun || cues&pronoun != 0
		s.plural = s.plural || ts.starts("they", "them", "these", "those", "both", "ones", "following")
	case t.kind == plainWord:
		s.words = append(s.words, t.text)
		if s.things != 0 && len(ts) > 0 && s.things&(aTest|aRelease|aSourceFile|someWork|aSecret) != 0 {
			s.things = 0 // "The test helper" is no test.
		}
	}
}

// addComplement adds the first of ts, which follows a preposition.
func (s *scope) addComplement(ts tokens, role cue) {
	t := ts[0]
	noun, _ := ts.noun()
	switch {
	case t.kind == plainWord && t.cues&(determiner|padding|pronoun|universal|vague|other) != 0:
	case role == relative && s.isBare() && noun != nil && noun.things&(someWork|aSecret) == noun.things:
		s.things, s.noun, s.plural, s.vague = noun.things, t.text, noun.plural, false // "Whatever is uncommitted"
	case role == relative || role == manner:
		if t.kind == identifier && s.name == "" && role == manner {
			s.places = append(s.places, t.text)
		}
	case noun != nil:
		if s.things == 0 && s.words == nil && s.name == "" ||
			noun.things&aCheck == 0 && s.name != "" && s.things == 0 && role == place {
			s.things = noun.things
		}
	case role == destination:
		if v, _ := ts.verb(base); s.goal == "" && (v == nil || t.kind == identifier) {
			s.goal = t.text
		}
	case len(s.places) < 4:
		s.places = append(s.places, t.text)
	}
}

func share(all []scope) {
	last := all[len(all)-1]
	for i := range all {
		s := &all[i]
		if s.places == nil {
			s.places = last.places
		}
		if s.goal == "" {
			s.goal = last.goal
		}
		if s.side == 0 {
			s.side = all[0].side | last.side
		}
		if s.things == 0 && !s.isBare() {
			if all[0].plural {
				s.things = all[0].things
			} else if last.plural {
				s.things = last.things
			}
		}
		if len(all) > 1 && len(s.words) == 1 {
			s.plural = false
		}
		s.pronoun = s.pronoun && s.name == "" && s.words == nil
	}
}

// quantity matches a size, a share or a span of time.
var quantity = regexp.MustCompile(`^~?[\d.]+(?:[kmgt]i?b?|%|ms|[shdx]|min)$`)

func (t token) isName() bool {
	return t.cues&defaultBranch != 0 || t.kind == identifier && t.phrases == nil && len(t.text) > 2 && t.text[0] != '-' &&
		(isLetter(t.text[0]) || !quantity.MatchString(t.text))
}

func (ts tokens) hasName() bool { return slices.ContainsFunc(ts, token.isName) }

// names returns the scopes of the names in ts, which a later pronoun may stand for.
func (ts tokens) names() []scope {
	var all []scope
	for i, t := range ts {
		same := func(earlier token) bool { return earlier.text == t.text && earlier.isName() }
		if t.isName() && len(all) < maxScopes && !slices.ContainsFunc(ts[:i], same) {
			all = append(all, scope{name: t.text})
		}
	}
	return all
}
