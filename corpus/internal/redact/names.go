package redact

import (
	"slices"
	"strings"
)

// A role is what a word says about a value that stands near it. Cues are in order of strength.
type role uint8

const (
	plain       role = iota
	link             // may stand between a cue and its value
	idWord           // the value is an id or a name
	weakCue          // the value is a secret if it is long and random
	shortCue         // a short word for a password, which has other meanings too
	tokenCue         // the value was generated
	secretCue        // the value is a password or a token, or else the name of one
	passwordCue      // a person may have made the value of ordinary words
)

func (r role) kind() Kind {
	switch r {
	case passwordCue, shortCue:
		return Password
	case secretCue:
		return "secret"
	}
	return Token
}

// roleOf returns the role of a word or of a name such as DB_PASS_2, which has that of its end.
func (t *table) roleOf(name string) role {
	for {
		if r := t.roleOfEnding(name); r != plain {
			return r
		}
		rest, last := cutLastPart(name)
		if rest != "" && (last == "" || isDigit(last[0]) || t.Cues.Suffixes.has(last)) {
			name = rest
			continue
		}
		switch r := t.roleOfWord(last); {
		case r == link && rest != "":
			return plain
		case r == shortCue && (strings.HasSuffix(rest, "_") || len(rest) > 2 && rest[0] == '-'):
			return passwordCue // DB_PASS and --db-pass, but not two-pass
		case r == weakCue && rest != "":
			_, before := cutLastPart(strings.TrimRight(rest, "-_"))
			if t.roleOfWord(before) == idWord && !strings.EqualFold(before, "session") {
				return idWord // public_key, cacheKey
			}
			return r
		default:
			return r
		}
	}
}

// IsSecretLabel reports whether a label's name, such as api_key, says that its value is a secret.
// A score or a count under such a name is none.
func IsSecretLabel(name, value string) bool {
	r := builtin().roleOf(strings.ReplaceAll(name, " ", "_"))
	isCount := r != passwordCue && len(value) < 8 && strings.Trim(value, "-.0123456789") == ""
	return r >= tokenCue && !isCount && !strings.HasPrefix(name, "score.")
}

// looseRoleOf also knows plurals, and names with a cue in their middle, as in TOKEN_FOR_CI.
func (t *table) looseRoleOf(name string) role {
	holds := func(cue string) bool { return strings.Contains(name, cue) }
	if class[name[0]] == nonASCII && slices.ContainsFunc(t.Cues.Unspaced, holds) {
		return secretCue
	}
	r := t.roleOf(name)
	if r == plain && len(name) > 3 {
		r = t.roleOf(strings.TrimRight(name, "sS"))
	}
	for rest := name; r == plain && rest != ""; {
		rest, _ = cutLastPart(rest)
		if inner := t.roleOfEnding(rest); inner != plain {
			r = inner
		} else if _, last := cutLastPart(rest); strings.EqualFold(last, "key") {
			r = weakCue
		}
	}
	return r
}

func (t *table) roleOfEnding(name string) role {
	if name == "" {
		return plain
	}
	for _, e := range t.endings[lower(name[len(name)-1])] {
		if hasEnding(name, e.text) {
			return e.role
		}
	}
	return plain
}

func (t *table) roleOfWord(word string) role {
	var lowered [16]byte
	if len(word) > len(lowered) {
		return plain
	}
	for i := range len(word) {
		lowered[i] = lower(word[i])
	}
	return t.roles[string(lowered[:len(word)])]
}

// cutLastPart splits a name after its last - or _, or before its last capitalized word.
// It takes one - or _ off a name that ends with that.
func cutLastPart(name string) (rest, last string) {
	i := len(name)
	for i > 0 && class[name[i-1]]&joiner == 0 {
		i--
		if i > 0 && class[name[i]]&upperCase != 0 && class[name[i-1]]&lowerCase != 0 {
			break
		}
	}
	if i == len(name) && i > 0 {
		return name[:i-1], ""
	}
	return name[:i], name[i:]
}

// hasEnding matches the end of name to lower-case letters. It ignores case, and inner - and _.
func hasEnding(name, ending string) bool {
	left := len(ending)
	for i := len(name) - 1; i >= 0 && left > 0; i-- {
		switch c := name[i]; {
		case lower(c) == ending[left-1]:
			left--
		case class[c]&joiner == 0, left == len(ending):
			return false
		}
	}
	return left == 0
}

// hasCue reports whether any word of s speaks of a secret.
func (t *table) hasCue(s string) bool {
	for i := 0; i < len(s); i++ {
		end := wordEnd(s, i)
		if end > i && (t.looseRoleOf(s[i:end]) > weakCue || strings.EqualFold(s[i:end], "key")) {
			return true
		}
		i = end
	}
	return false
}

// asksForSecret reports whether a command's last word that says anything is a cue, and not one
// such as "rev-parse" that asks for an id.
func (t *table) asksForSecret(command string) bool {
	for s := command[max(0, len(command)-maxDistance):]; ; {
		word, gap := lastWord(s)
		if word == "" {
			return false
		}
		first, _, _ := strings.Cut(strings.TrimLeft(word, "-"), "-")
		if t.roleOf(word) == idWord || t.roleOfWord(first) == idWord || word == "git" {
			return false
		}
		if t.hasCue(word) {
			return true
		}
		s = s[:len(s)-len(word)-len(gap)]
	}
}
