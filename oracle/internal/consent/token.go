package consent

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

type tokenKind uint8

const (
	plainWord  tokenKind = iota
	identifier           // a path, a number, or any single word in quotes
	codeSpan             // several words in backticks
	quotation            // several words in quotation marks
	mark                 // punctuation within a sentence
)

// A token is a word or a mark.
type token struct {
	kind    tokenKind
	text    string // in lower case, except in a codeSpan
	at      int    // its offset in its sentence
	phrases []phrase
	// mayStart holds the cues of all its phrases, so that most look-ups end at once.
	mayStart cue
}

func newToken(kind tokenKind, text string, at int) token {
	known := english().words[text]
	return token{kind, text, at, known.phrases, known.cues}
}

// tokens is a sentence or a part of one. Its methods look at the start of it.
type tokens []token

// A sentence is the unit that is parsed and quoted.
type sentence struct {
	text   string
	tokens tokens
	asks   bool // it ends in a question mark
}

// sentences splits a passage.
func sentences(text string) []sentence {
	text = norm.NFC.String(text)
	var all []sentence
	found := make(tokens, 0, strings.Count(text, " ")+len(text)/32+2)
	start := 0
	end := func(at int, asks bool) {
		if len(found) > 0 {
			all = append(all, sentence{text[start:at], found, asks})
		}
		start, found = at, found[len(found):]
	}
	for i := 0; i < len(text); {
		if text[i] == ' ' {
			i++
			continue
		}
		r, size := utf8.DecodeRuneInString(text[i:])
		t := token{kind: mark, at: i - start}
		switch inner, n := quoted(text[i:], r, size); {
		case n > 0:
			t.kind, t.text, size = identifier, normalName(strings.ToLower(inner)), n
			switch {
			case strings.Contains(inner, " ") && r == '`':
				t.kind, t.text = codeSpan, inner
			case strings.Contains(inner, " "):
				t.kind, t.text = quotation, inner
			case strings.HasPrefix(inner, "-"):
				t = newToken(t.kind, t.text, t.at)
			}
		case strings.HasPrefix(text[i:], "..") && i > 0 && isLetter(text[i-1]):
			t.text, size = ",", len(text[i:])-len(strings.TrimLeft(text[i:], "."))
		case strings.ContainsRune("!?。！？", r), r == '.' && endsWord(text[i+1:]):
			end(i+size, r == '?')
		case r == '(' && i+2 < len(text) && text[i+2] == ')' && strings.IndexByte("abc123", text[i+1]) >= 0 &&
			i+3 < len(text):
			size = len("(a)") // It numbers what follows.
		case strings.ContainsRune(",;:()—–→|", r):
			t.text = string(r)
		case !separates(r):
			size = max(size, wordLength(text[i:]))
			kind, word := classify(text[i : i+size])
			if n := len(word); n > 3 && kind == plainWord && word[n-1] == word[n-2] && word[n-1] == word[n-3] &&
				isLetter(word[n-1]) {
				word = strings.TrimRight(word, word[n-1:]) + word[n-1:] // "Yessss."
			}
			if usual, ok := english().spellings[word]; ok {
				kind, word = classify(usual)
			}
			if t = newToken(kind, word, t.at); t.phrases == nil && r > unicode.MaxASCII &&
				!strings.ContainsFunc(word, unicode.IsLetter) {
				t.text = "" // An emoji is decoration.
			}
		}
		if i += size; t.text != "" {
			found = appendWord(found, t)
		}
	}
	end(len(text), false)
	return all
}

// appendWord appends t, or its parts if it is verbs joined by a slash, as in "commit/push".
func appendWord(to tokens, t token) tokens {
	if last := len(to) - 1; last >= 0 && to[last].text == "its" && (t.kind == identifier || tokens{t}.things() != 0) {
		to[last] = newToken(plainWord, "their", to[last].at) // Before a noun it is no slip for "it's".
	}
	if t.kind != identifier || !strings.ContainsAny(t.text, "/+") {
		return append(to, t)
	}
	var parts tokens
	for _, word := range strings.FieldsFunc(t.text, func(r rune) bool { return r == '/' || r == '+' }) {
		part := tokens{newToken(plainWord, word, t.at)}
		v, _ := part.verb(base)
		if (v == nil || v.verb.acts&selfContained == 0) && !isNumber(word) || t.text[0] == '/' {
			return append(to, t)
		}
		parts = append(parts, newToken(plainWord, "and", t.at), part[0])
	}
	if len(parts) < 4 {
		return append(to, t)
	}
	return append(to, parts[1:]...)
}

// maxQuoted bounds the search for a closing quotation mark.
const maxQuoted = 600

// quoted returns what stands in the quotation marks that open text, and their length with it.
func quoted(text string, open rune, size int) (inner string, n int) {
	if open > '`' && open < utf8.RuneSelf {
		return "", 0
	}
	i := strings.IndexRune("`\"'“‘", open)
	if i < 0 {
		return "", 0
	}
	closer, _ := utf8.DecodeRuneInString("`\"'”’"[i:])
	rest := text[size:min(len(text), maxQuoted)]
	for at, r := range rest {
		after := at + utf8.RuneLen(r)
		if r == closer && (r == '`' || r == '"' || endsWord(strings.TrimPrefix(rest[after:], "."))) {
			return strings.TrimSpace(rest[:at]), size + after
		}
	}
	return "", 0
}

func separates(r rune) bool {
	if r < utf8.RuneSelf {
		return r <= ' ' || !isLetter(byte(r)) && strings.IndexByte(",;()[]<>!?\"`|", byte(r)) >= 0
	}
	return unicode.IsSpace(r) || unicode.IsPunct(r) && r != '’' || r == '→'
}

func endsWord(rest string) bool {
	r, _ := utf8.DecodeRuneInString(rest)
	return rest == "" || separates(r) || r == '*'
}

// wordLength returns the length of the word that starts text, without a final stop or colon.
func wordLength(text string) int {
	n := strings.IndexFunc(text, separates)
	if n < 0 {
		n = len(text)
	}
	word := text[:n]
	if i := strings.Index(word, ".."); i > 0 && isLetter(word[i-1]) && !strings.Contains(word, "/") {
		return i // "well..maybe" is two words.
	}
	if strings.HasSuffix(word, ".**") || strings.HasSuffix(word, ":**") {
		word = word[:n-2]
	}
	if strings.EqualFold(word, "e.g.") || strings.EqualFold(word, "i.e.") {
		return n
	}
	return len(strings.TrimRight(word, ".:"))
}

// classify returns a word's kind and its usual spelling, without Markdown's emphasis.
func classify(word string) (tokenKind, string) {
	if !strings.ContainsFunc(word, func(r rune) bool { return r < 'a' || r > 'z' }) {
		return plainWord, word
	}
	word = strings.ToLower(strings.ReplaceAll(word, "’", "'"))
	if bare := strings.Trim(word, "*_'"); !strings.ContainsAny(bare, "/.") && !strings.HasSuffix(bare, "-") {
		word = bare
	} else if bold, ok := strings.CutPrefix(word, "**"); ok && !strings.HasPrefix(bold, "/*") {
		word = strings.TrimSuffix(bold, "**")
	}
	switch word {
	case "-", "--", "->", "=>":
		return mark, "—"
	case "&", "&&", "+":
		return plainWord, "and"
	case "e.g.", "i.e.":
		return plainWord, "e.g"
	}
	if strings.ContainsAny(word, `/\._-~#@$*0123456789`) {
		return identifier, normalName(word)
	}
	return plainWord, word
}

// normalName drops what people add to a name: a sigil, a possessive, a line number.
func normalName(name string) string {
	name = strings.TrimSuffix(strings.TrimLeft(name, "@#"), "'s")
	for {
		rest := strings.TrimRight(name, "0123456789")
		if rest == name || !strings.HasSuffix(rest, ":") || !strings.Contains(rest, ".") {
			return name
		}
		name = rest[:len(rest)-1]
	}
}

func isLetter(b byte) bool { return 'a' <= b|0x20 && b|0x20 <= 'z' }

func isNumber(word string) bool { return word != "" && strings.Trim(word, "0123456789") == "" }

// find returns the longest phrase that starts ts and is wanted, and its number of words.
func (ts tokens) find(wanted func(*phrase) bool) (*phrase, int) {
	if len(ts) == 0 || ts[0].phrases == nil {
		return nil, 0
	}
	same := func(word string, t token) bool { return word == t.text }
	for i := range ts[0].phrases {
		p := &ts[0].phrases[i]
		if n := len(p.rest) + 1; wanted(p) && n <= len(ts) && slices.EqualFunc(p.rest, ts[1:n], same) {
			return p, n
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

func (ts tokens) is(wanted cue) bool { return ts.cue(wanted) > 0 }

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

func (ts tokens) contains(words ...string) bool {
	return slices.ContainsFunc(ts, func(t token) bool { return slices.Contains(words, t.text) })
}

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
	return ts.find(func(p *phrase) bool { return p.things != 0 && p.flag == 0 })
}

func (ts tokens) flag() (*phrase, int) { return ts.find(func(p *phrase) bool { return p.flag != 0 }) }

// isForeign reports whether a sentence is in another language than English.
func (s *sentence) isForeign() bool {
	known, strange, unknown := 0, 0, 0
	for i, t := range s.tokens {
		accented := strings.ContainsFunc(t.text, func(r rune) bool { return r > 127 && unicode.IsLetter(r) })
		switch {
		case t.kind > identifier:
		case s.tokens[i:].is(foreign):
			strange++
		case t.kind == identifier && 2*len(t.text) < 3*utf8.RuneCountInString(t.text): // A file's name may have accents.
		case accented:
			strange += 1 + len(t.text)/9 // Some scripts have no spaces between words.
		case t.phrases != nil:
			known++
		case t.kind == plainWord:
			unknown++
		}
	}
	return strange > 0 && 2*strange+unknown > 2*known && 3*strange >= known
}

// commandAt returns the command line that starts ts, where it has no backticks to mark its end.
func (s *sentence) commandAt(ts tokens) string {
	const prose = joint | place | destination | manner | determiner | timing | condition | reason | request
	text := s.text[ts[0].at:]
	var command []string
	for _, word := range strings.Fields(text[:min(len(text), maxQuotedCommand)]) {
		if hasCue(word, prose) {
			break
		}
		bare := strings.TrimRight(word, ",;!?")
		if command = append(command, bare); bare != word {
			break
		}
	}
	return strings.TrimSuffix(strings.Join(command, " "), ".")
}

// maxQuote is the most bytes that a quote has.
const maxQuote = 160

// quote returns the sentence, or if that is long the part from a token on. It cuts only between
// words, since half a secret would escape masking.
func (s *sentence) quote(from int) string {
	text, cut := s.text, ""
	if len(text) > maxQuote && from > maxQuote/2 {
		text, cut = text[strings.LastIndexAny(text[:from], " \n")+1:], "… "
	}
	return cut + shorten(text)
}

func shorten(text string) string {
	text = strings.TrimSpace(text)
	if len(text) > maxQuote {
		inWord := func(r rune) bool { return r > ' ' && r <= unicode.MaxASCII }
		text = strings.TrimRightFunc(strings.ToValidUTF8(text[:maxQuote], ""), inWord) + " …"
	}
	return strings.Join(strings.Fields(text), " ")
}
