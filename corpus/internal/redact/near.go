package redact

import (
	"strings"
	"unicode"
)

// How far a cue may stand from its value.
const (
	wordsBefore, wordsAfter = 16, 8
	// These are in bytes: for any cue, and for one of a value that doesn't look generated.
	maxDistance, directDistance = 200, 40
)

// cutMark stands where a reader has left out a part of a text.
const cutMark = "…"

// A context is what the words around a value say about it.
type context struct {
	cue role
	// direct is set where only links stand between the cue and the value: "the token is now v".
	direct bool
	// introduced is set where a link, a colon or the like stands right before the value.
	introduced bool
	// ids is set where a word of the line speaks of ids, and denied where the value follows it.
	ids, denied bool
}

// mayBeValue is a cheap test of whether the word s[i:end] is worth the search for a cue.
func (f *finder) mayBeValue(i, end int, classes uint8) bool {
	word, hasDigit := f.s[i:end], classes&digit != 0
	if (hasDigit || len(word) >= 12 && classes&joiner == 0) && f.followsCue(i) ||
		hasDigit && startsNaming(f.s[end:]) {
		return true
	}
	if classes&notHex == 0 && !f.mayFollowCue(i) { // Most are hashes and ids.
		return false
	}
	isLong := len(word) >= 12 || hasDigit && len(word) >= 8
	return isLong && mayBeRandom(word) && looksRandom(word) || strings.HasPrefix(f.s[end:], cutMark)
}

// mayFollowCue reports whether a cue is within reach before i, or may be inside the name there.
func (f *finder) mayFollowCue(i int) bool {
	return f.cueEnd > 0 && i-f.cueEnd < maxDistance || f.followsCue(i) ||
		followsName(f.s, i)
}

// followsCue reports whether what may be a cue ends shortly before i.
func (f *finder) followsCue(i int) bool {
	return f.cueEnd > 0 && i-f.cueEnd < directDistance || i > 1 && class[f.s[i-2]] == nonASCII
}

// valueNearCue masks the value that holds the word s[i:end], if a cue is near enough for its form.
// The more a value looks like something else, the closer the cue must be.
func (f *finder) valueNearCue(i, end int) {
	v := f.valueAround(i, end)
	text := v.text
	if len(text) < 6 || len(text) == len(f.s) || isReference(text) {
		return
	}
	if isLocation(text) {
		if word := f.s[i:end]; f.followsCuedPart(i) && len(word) >= minSkimmed && isGenerated(word) &&
			!f.mayBeID(word) && strings.HasPrefix(f.s[end:], "/") {
			f.note(span{i, end}, Token, false)
			return
		}
		slash := strings.IndexByte(text, '/') + 1
		if slash < 4 || !f.mayEndCue(text[:slash-1]) || f.roleOf(text[:slash-1]) != weakCue ||
			isLocation(text[slash:]) {
			return
		}
		v = v.from(slash) // admin/v
		text = v.text
	}
	isCut := strings.HasPrefix(f.s[v.end:], cutMark) || strings.HasPrefix(f.s[v.end:], "\n"+cutMark) ||
		strings.HasSuffix(f.s[:v.start], cutMark+"\n")
	random := isGenerated(text) || isUUID(text)
	switch cue := f.namedAfter(v.end); {
	case cue == passwordCue && f.isPassword(v, false) && looksRandom(text), cue > weakCue && random:
		f.note(v.span, cue.kind(), true)
		return
	case !random && !isCut && !f.followsCue(v.start):
		return
	}
	c := f.contextBefore(v.start, random || isCut)
	switch {
	case c.denied:
	case !random && c.cue == passwordCue && c.direct && f.isPassword(v, c.introduced),
		!random && c.cue == shortCue && c.direct && c.introduced &&
			looksRandom(text) && f.isPassword(v, false):
		f.add(v.span, Password)
	case !random && c.cue >= shortCue && c.direct && isMixed(text) && looksRandom(text) && !f.mayBeID(text),
		isCut && c.cue >= shortCue && c.direct && classesOf(text[1:])&(upperCase|digit) != 0,
		isCut && len(text) >= 8 && looksRandom(text) && (c.cue != plain || !f.mayBeID(text)):
		f.note(v.span, c.cue.kind(), false)
	case !random:
	case f.mayBeID(text):
		if f.overridesID(text, c) {
			f.note(v.span, c.cue.kind(), c.cue > weakCue && c.direct)
		}
	case c.cue > weakCue && (c.direct || c.introduced):
		f.note(v.span, c.cue.kind(), true)
	case c.cue != plain && (c.direct || c.introduced || len(text) >= 16):
		f.note(v.span, c.cue.kind(), false)
	case len(text) >= 16 && (f.followsSecret(v) || f.cueAfter(v.end) || f.inEnvFile(v)):
		f.note(v.span, Token, false)
	}
}

// followsCuedPart reports whether a cue and a slash stand right before i, as in s/TOKEN/v/.
func (f *finder) followsCuedPart(i int) bool {
	return i > 1 && f.cueEnd == i-1 && f.s[i-1] == '/' && f.roleOf(f.s[skipBack(f.s, i-1, inWord):i-1]) > weakCue
}

// overridesID reports whether c marks as a secret a value that has the form of an id.
func (f *finder) overridesID(text string, c context) bool {
	switch {
	case c.cue == plain:
		return false
	case !isHex(text) && c.cue == weakCue:
		return c.direct && c.introduced && len(longestRun(text)) >= 20 && !c.ids
	case !isHex(text):
		return c.direct && (c.introduced || c.cue == passwordCue || len(longestRun(text)) >= 20) ||
			c.introduced && !c.ids && len(longestRun(text)) >= 24 && countWords(text) <= 2
	case c.cue == weakCue:
		return len(text) >= 20 && (c.direct && (c.introduced || !c.ids) || len(text) == 32 && !c.ids)
	case c.direct:
		return c.introduced || !c.ids
	}
	isHash := len(text) == 40 || len(text) == 64
	return len(text) >= 20 && !c.ids && (c.introduced || !isHash)
}

// valueAround returns the unquoted value that holds the word s[i:end], less the punctuation of a
// sentence, and notes that it has been weighed.
func (f *finder) valueAround(i, end int) value {
	s := f.s
	start := max(afterEscape(s, skipBack(s, i, inValue)), f.weighed, f.resume)
	end = skip(s, end, inValue)
	f.weighed = end
	tail := s[end:min(len(s), end+3)]
	if rest := strings.TrimLeft(tail, "="); rest == "" || class[rest[0]] == 0 {
		end += len(tail) - len(rest) // the padding of base64
	}
	start = min(start, i)
	for start < i && isOneOf(s[start], "*?") {
		start++
	}
	if strings.HasPrefix(s[start:i], "...") {
		start += len("...")
	}
	text := strings.TrimRight(s[start:end], ".*?")
	if at := strings.LastIndexByte(text, '@'); at >= 12 {
		text = text[:at] // what follows is a host
	}
	return value{span: span{start, start + len(text)}, text: text}
}

// isLocation reports whether v is a path, a part of a URL, a host, a file's name or a git revision.
func isLocation(v string) bool {
	if strings.Contains(v, "/") {
		return !isBase64(v)
	}
	if at := skip(v, 0, alphanumeric); at >= 7 && at < len(v) && isOneOf(v[at], "~^") && isHex(v[:at]) {
		return true
	}
	dot := strings.LastIndexByte(v, '.')
	if dot >= 0 && len(v)-dot <= len(".jsonl") && isLetter(v[len(v)-1]) &&
		classesOf(v[dot:])&upperCase == 0 {
		return true
	}
	return strings.Contains(v, "..")
}

// isPassword reports whether v, which follows a word for a password, is one that a person chose.
func (f *finder) isPassword(v value, introduced bool) bool {
	classes := classesOf(v.text)
	isCode := v.end < len(f.s) && isOneOf(f.s[v.end], "([=") || strings.Contains(v.text, ".")
	if isCode || v.text[0] == '-' || classes&digit == 0 && !looksRandom(v.text) {
		return false
	}
	return introduced || classes&letter != 0 && classes&joiner == 0 && len(v.text) >= 7
}

// contextBefore reads back from i to the nearest cue. Unless far is set, it must be a direct one.
func (f *finder) contextBefore(i int, far bool) context {
	c := context{direct: true}
	s := f.s[max(0, i-maxDistance):i]
	sameLine, next := true, ""
	for n := 0; n < wordsBefore && (far || c.direct && c.cue == plain); n++ {
		word, gap := lastWord(s)
		if word == "" {
			break
		}
		s = s[:len(s)-len(word)-len(gap)]
		r := f.looseRoleOf(word)
		if n == 0 {
			c.introduced = r == link || strings.ContainsAny(gap, ":=/>→：")
			c.denied = r == idWord && !strings.ContainsAny(gap, ",;\n")
			switch {
			case word == "-p" || word == "-P":
				r = weakCue
			case r == weakCue && strings.HasSuffix(word, "KEY") && strings.Contains(gap, "="):
				r = tokenCue // In the environment, a key is rarely anything else.
			}
		}
		breaks := strings.ContainsAny(gap, ";&|") || strings.Contains(gap, ". ") ||
			strings.Contains(gap, "\n") && !strings.ContainsAny(gap, ":=")
		if breaks && c.cue != plain {
			break
		}
		if breaks {
			c.direct, sameLine = false, false
		}
		switch {
		case r == idWord:
			c.ids = true
		case r >= weakCue && c.cue == plain:
			c.cue, c.ids = r, c.ids || !sameLine && !c.introduced
		case c.cue == weakCue && gap == " " && f.roleOfEnding(word+next) == tokenCue:
			c.cue = tokenCue // "API key"
		case n == 1 && gap == " " && f.roleOfEnding(word+next) == tokenCue:
			c.cue = tokenCue // "recovery code"
		case c.cue == weakCue && r > weakCue && !c.direct:
			c.cue = r
		}
		next = word
		c.direct = c.direct && (c.cue != plain || r == link)
	}
	return c
}

// lastWord returns the last word of s, in any script, and what follows it.
func lastWord(s string) (word, gap string) {
	isPunctuation := func(r rune) bool {
		return r < 0x80 && class[r]&alphanumeric == 0 || r >= 0x80 && !unicode.IsLetter(r)
	}
	for head := s; ; head = head[:len(head)-1] {
		head = strings.TrimRightFunc(head, isPunctuation)
		if head == "" {
			return "", s
		}
		classes := uint8(inWord)
		if class[head[len(head)-1]] == nonASCII {
			classes = nonASCII
		}
		start := skipBack(head, len(head), classes)
		for classes == inWord && start >= 2 && head[start-2] == 0xc3 { // A letter such as ñ or ü is inside it.
			start = skipBack(head, start-2, inWord)
		}
		if start = afterEscape(head, start); start < len(head) {
			return head[start:], s[len(head):]
		}
	}
}

// followsSecret reports whether v goes on a list of secrets, or a key's lines.
func (f *finder) followsSecret(v value) bool {
	if len(f.found) == 0 {
		return false
	}
	gap := v.start - f.found[len(f.found)-1].end
	return 0 < gap && gap <= 32 && len(v.text) >= 32
}

// inEnvFile reports whether v is given to a variable in a text that has named a .env file.
func (f *finder) inEnvFile(v value) bool {
	return f.namesEnvFile && followsName(f.s, v.start)
}

// namedAfter returns the cue that ends a clause such as "is the token" or "as my password" at i.
func (f *finder) namedAfter(i int) role {
	if !startsNaming(f.s[i:]) {
		return plain
	}
	for range 4 {
		i++
		end := wordEnd(f.s, i)
		r, goesOn := f.roleOf(f.s[i:end]), strings.HasPrefix(f.s[end:], " ")
		if r > weakCue && (!goesOn || strings.HasPrefix(f.s[end:], " for ")) {
			return r
		}
		if i = end; !goesOn {
			break
		}
	}
	return plain
}

func startsNaming(s string) bool { return strings.HasPrefix(s, " is ") || strings.HasPrefix(s, " as ") }

// cueAfter reports whether a cue follows i closely, as in "v is the token".
func (f *finder) cueAfter(i int) bool {
	s := f.s[i:min(len(f.s), i+maxDistance)]
	for n, at := 0, 0; n < wordsAfter && at < len(s); at++ {
		end := wordEnd(s, at)
		if end == at {
			continue
		}
		if r := f.looseRoleOf(s[at:end]); r > weakCue || r == weakCue && n < 5 {
			return true
		}
		n, at = n+1, end
	}
	return false
}
