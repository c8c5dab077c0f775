package redact

import (
	"slices"
	"strings"
)

// followers holds, for each letter from a to z, the letters that often follow it in English words
// and in the names of programs.
var followers = [26]string{
	"bcdgiklmnprstuvwy", "aeilorsuy", "acehiklortu", "abdeiorsu", "acdefglmnpqrstvwxy", "aefilortu",
	"aeghinrsu", "aeiot", "abcdefglmnoprstvxz", "eosw", "aeis", "adeilostuy", "abeilmopu",
	"acdefgiknostuv", "abcdfgiklmnoprstuvw", "aehiloprstu", "lu", "acdegikmnorstuvy", "acehikopstuy",
	"aehiloprstuy", "abcdeilmnprst", "aeio", "aehinors", "ept", "lnps", "aeo",
}

// usualPairs has a bit for each of a letter's followers.
var usualPairs = func() (pairs [32]uint32) {
	for i, letters := range followers {
		for _, c := range letters {
			pairs[i+1] |= 1 << (c & 31)
		}
	}
	return pairs
}()

// looksRandom reports whether v reads as generated and not as words. It weighs each pair of
// neighbours: a switch between letter and digit, or a pair of letters that words rarely have,
// speaks for chance, and a usual pair against it.
func looksRandom(v string) bool {
	score := 0
	for i := 1; i < len(v); i++ {
		a, b := class[v[i-1]]&alphanumeric, class[v[i]]&alphanumeric
		switch {
		case a == 0 || b == 0 || a|b == digit:
		case (a|b)&digit != 0:
			score += 2
		case a == lowerCase && b == upperCase:
			score++
		case usualPairs[v[i-1]&31]&(1<<(v[i]&31)) == 0:
			score += 2
		case a == lowerCase || i > 1 && class[v[i-2]]&upperCase == 0:
			score--
		case b == upperCase && classesOf(v[max(0, i-3):min(len(v), i+3)])&lowerCase == 0:
			score--
		}
	}
	return len(v) > 0 && 4*score >= len(v) && !strings.Contains(v, " ")
}

// mayBeRandom is a cheaper test than looksRandom, which nearly all names fail: they have few
// digits and few capitals, or else only capitals.
func mayBeRandom(word string) bool {
	var digits, capitals, lowers int
	for i := range len(word) {
		c := int(class[word[i]])
		digits, capitals, lowers = digits+c&digit/digit, capitals+c&upperCase/upperCase, lowers+c&lowerCase
	}
	if lowers == 0 {
		return digits > 0 && capitals > 0
	}
	return 4*(2*digits+capitals) >= len(word)
}

// isMixed reports whether v has letters and digits, as a password does, or looks random without.
func isMixed(v string) bool {
	classes := classesOf(v)
	return classes&letter != 0 && classes&digit != 0 && !strings.Contains(v, " ") ||
		len(v) >= 16 && looksRandom(v)
}

// isGenerated reports whether v is long and random enough to be a token.
func isGenerated(v string) bool {
	if len(v) < 12 {
		return false
	}
	run := longestRun(v)
	if len(run) >= 16 && looksRandom(run) {
		return true
	}
	// Lower-case pieces with hyphens are how resources are named.
	return looksRandom(v) && (len(run) >= 12 || classesOf(v)&upperCase != 0)
}

// longestRun returns v's longest run of letters and digits.
func longestRun(v string) (longest string) {
	for i := 0; i < len(v); i++ {
		end := skip(v, i, alphanumeric)
		if end-i > len(longest) {
			longest = v[i:end]
		}
		i = end
	}
	return longest
}

func isHex(v string) bool { return classesOf(v)&^(alphanumeric) == 0 }

func isUUID(v string) bool {
	return len(v) == 36 && v[8] == '-' && v[13] == '-' && isHex(strings.ReplaceAll(v, "-", ""))
}

// mayBeID reports whether v has the form of a hash, an id or a resource's name.
// Secrets have those forms too, so only a cue right before it can tell.
func (t *table) mayBeID(v string) bool {
	hasPrefix := func(prefix string) bool { return strings.HasPrefix(v, prefix) }
	oneCase := classesOf(v)&letter != letter
	return isHex(v) || oneCase && strings.ContainsAny(v, "-_.") || countWords(v) >= 2 ||
		slices.ContainsFunc(t.IDPrefixes, hasPrefix)
}

// countWords counts the parts of v, between its punctuation, that are lower-case words.
func countWords(v string) (n int) {
	for i := 0; i < len(v); i++ {
		end := skip(v, i, alphanumeric)
		if end-i >= 3 && classesOf(v[i:end])&alphanumeric == lowerCase &&
			(end-i == 3 && i < 2 || !looksRandom(v[i:end])) {
			n++
		}
		i = end
	}
	return n
}

// isMadeUp reports whether v is an example, by a word in it.
func (t *table) isMadeUp(v string) bool {
	v = strings.ToLower(v[:min(len(v), 64)])
	return slices.ContainsFunc(t.MadeUp, func(word string) bool { return strings.Contains(v, word) })
}

// isReal reports whether a value that stands where a secret does is no example and no name.
func (t *table) isReal(secret Secret) bool {
	v := secret.Value
	if t.hasShape(secret.Kind) {
		v = longestRun(v) // A prefix may have a word such as "test".
	}
	isStrong := len(v) >= 8 && classesOf(v)&alphanumeric == alphanumeric && looksRandom(v)
	if secret.Kind == PrivateKey {
		return len(v) >= 60
	}
	return !t.isMadeUp(v) &&
		(len(v) >= 16 && (isGenerated(v) || isUUID(v)) || secret.Kind == Password && isStrong)
}

// isFleeting reports whether the text before a token shows that it needs no rotating.
func (t *table) isFleeting(before string) bool {
	before = strings.ToLower(before[max(0, len(before)-directDistance):])
	return slices.ContainsFunc(t.Fleeting, func(word string) bool { return strings.Contains(before, word) })
}

func (t *table) hasShape(kind Kind) bool {
	return slices.ContainsFunc(t.Shapes, func(sh shape) bool { return sh.Kind == kind })
}
