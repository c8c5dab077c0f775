package consent

import (
	"slices"
	"strings"
)

// find returns the longest phrase that starts ts and is wanted, and its number of words.
// ts is not empty.
func (ts tokens) find(wanted func(*phrase) bool) (*phrase, int) {
phrases:
	for i := range ts[0].phrases {
		p := &ts[0].phrases[i]
		for j, word := range p.rest {
			if j+1 == len(ts) || ts[j+1].text != word {
				continue phrases
			}
		}
		if wanted(p) {
			return p, len(p.rest) + 1
		}
	}
	return nil, 0
}

// cue returns the length of the longest phrase that starts ts and has one of these cues, or 0.
func (ts tokens) cue(wanted cue) int {
	if len(ts) == 0 || ts[0].mayStart&wanted == 0 {
		return 0
	}
	_, n := ts.find(func(p *phrase) bool { return p.cue&wanted != 0 })
	return n
}

func (ts tokens) is(wanted cue) bool {
	return len(ts) > 0 && (ts[0].cues&wanted != 0 || ts.cue(wanted) > 0)
}

// index returns the position of the first phrase with one of these cues, or -1.
func (ts tokens) index(wanted cue) int {
	for i := range ts {
		if ts[i].mayStart&wanted != 0 && ts[i:].is(wanted) {
			return i
		}
	}
	return -1
}

func (ts tokens) has(wanted cue) bool { return ts.index(wanted) >= 0 }

// ends reports whether ts ends in a phrase with one of these cues.
func (ts tokens) ends(wanted cue) bool {
	const longest = 3
	for n := 1; n <= min(len(ts), longest); n++ {
		if ts[len(ts)-n:].cue(wanted) == n {
			return true
		}
	}
	return false
}

func (ts tokens) starts(words ...string) bool {
	return len(ts) > 0 && slices.Contains(words, ts[0].text)
}

func (ts tokens) endsIn(word string) bool { return len(ts) > 0 && ts[len(ts)-1].text == word }

// position returns that of the first of these words, or -1.
func (ts tokens) position(words ...string) int {
	return slices.IndexFunc(ts, func(t token) bool { return slices.Contains(words, t.text) })
}

func (ts tokens) contains(words ...string) bool { return ts.position(words...) >= 0 }

// from returns the tokens from an offset in their sentence on.
func (ts tokens) from(offset int) tokens {
	i, _ := slices.BinarySearchFunc(ts, offset, func(t token, at int) int { return t.at - at })
	return ts[i:]
}

// skip returns ts without the marks and the phrases with these cues that start it.
func (ts tokens) skip(cues cue) tokens {
	for len(ts) > 0 && (ts[0].kind == mark || ts.is(cues)) {
		ts = ts[max(1, ts.cue(cues)):]
	}
	return ts
}

// maxParticleGap is how many words may stand between a verb and its particle.
const maxParticleGap = 7

// verb returns the verb that starts ts in one of these forms, and its number of words.
func (ts tokens) verb(forms form) (*phrase, int) {
	if len(ts) == 0 || ts[0].forms&forms == 0 {
		return nil, 0
	}
	return ts.find(func(p *phrase) bool {
		if p.form&forms == 0 || p.verb.with != nil && !ts[1:].selects(p.verb) {
			return false
		}
		if n := len(p.rest) + 1; p.particle == "" {
			return n == 1 || n >= len(ts) || p.verb.acts&(publish|openPR|commit) == 0 || !ts[n:].is(compound)
		}
		for i := 1; i < min(len(ts), maxParticleGap+2) && ts[i].kind != mark; i++ {
			if next, _ := ts[i+1:].verb(base); ts[i].text == "and" && next != nil {
				break
			}
			if ts[i].text == "as" && p.particle == "as" {
				return ts[i+1:].starts("is", "it", "they", "-") // "Leave it as a reminder" is no ban.
			}
			if ts[i].text == p.particle {
				// In "check the logs in staging", "in" is a preposition.
				return p.particle != "in" || i == 1 || len(ts[i+1:].skip(padding)) == 0 || ts[i+1].kind == mark
			}
		}
		return false
	})
}

// selects reports whether the object that starts ts has a word that gives a verb this sense.
func (ts tokens) selects(v *verb) bool {
	governed := v.after == nil
	for i, t := range ts[:min(len(ts), maxParticleGap+2)] {
		switch rest := ts[i:]; {
		case governed && (slices.Contains(v.with, singular(t.text)) || rest.starts(v.with...)) && !rest[1:].is(compound),
			governed && isVersion(t.text) && slices.Contains(v.with, "VERSION"):
			return true
		case t.kind == mark, rest.is(joint | condition | timing | reason):
			return false
		case rest.is(place | destination | manner):
			governed = rest.starts(v.after...)
		}
	}
	return false
}

// isVersion reports whether a word is one such as v2 or 1.4.0-rc1.
func isVersion(word string) bool {
	number, marked := strings.CutPrefix(word, "v")
	major, _, dotted := strings.Cut(number, ".")
	return isNumber(major) && (marked || dotted)
}

func (ts tokens) noun() (*phrase, int) {
	if len(ts) == 0 || !ts[0].isNoun {
		return nil, 0
	}
	return ts.find(func(p *phrase) bool { return p.things != 0 && p.flag == 0 })
}

func (ts tokens) flag() (*phrase, int) {
	if len(ts) == 0 || !ts[0].isFlag {
		return nil, 0
	}
	return ts.find(func(p *phrase) bool { return p.flag != 0 })
}
