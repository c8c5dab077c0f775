package consent

import (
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
	*word
	text string // in lower case, except in a codeSpan
	at   int    // its offset in its sentence
	kind tokenKind
}

func newToken(kind tokenKind, text string, at int) token {
	return token{english().lookUp(text), text, at, kind}
}

// tokens is a sentence or a part of one. Its methods look at the start of it.
type tokens []token

// A sentence is the unit that is parsed and quoted.
type sentence struct {
	text      string
	tokens    tokens
	asks      bool   // it ends in a question mark
	shortened string // text as a quote, once that was needed
}

// sentences splits a passage.
func sentences(text string) []sentence {
	text = norm.NFC.String(text)
	var all []sentence
	found := make(tokens, 0, strings.Count(text, " ")+len(text)/32+2)
	start := 0
	end := func(at int, asks bool) {
		if len(found) > 0 {
			all = append(all, sentence{text: text[start:at], tokens: found, asks: asks})
		}
		start, found = at, found[len(found):]
	}
	for i := 0; i < len(text); {
		if text[i] == ' ' {
			i++
			continue
		}
		r, size := utf8.DecodeRuneInString(text[i:])
		t := token{word: unknownWord, kind: mark, at: i - start}
		switch inner, n := quoted(text[i:], r, size); {
		case isLetter(text[i]):
			t, size = readWord(text[i:], t.at)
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
			if t, n = readWord(text[i:], t.at); t.phrases == nil && r > unicode.MaxASCII &&
				!strings.ContainsFunc(t.text, unicode.IsLetter) {
				t.text = "" // An emoji is decoration.
			}
			size = n
		}
		if i += size; t.text != "" {
			found = appendWord(found, t)
		}
	}
	end(len(text), false)
	return all
}

// readWord returns the word that starts text, in its usual spelling, and its length there.
func readWord(text string, at int) (token, int) {
	n := 0
	for n < len(text) && isLetter(text[n]) {
		n++
	}
	kind, spelled := plainWord, strings.ToLower(text[:n])
	if n < len(text) && text[n] != ' ' && text[n] != ',' {
		_, first := utf8.DecodeRuneInString(text)
		n = max(first, wordLength(text))
		kind, spelled = classify(text[:n])
	}
	if last := len(spelled) - 1; last > 2 && kind == plainWord && isLetter(spelled[last]) &&
		spelled[last] == spelled[last-1] && spelled[last] == spelled[last-2] {
		spelled = strings.TrimRight(spelled, spelled[last:]) + spelled[last:] // "Yessss."
	}
	t := newToken(kind, spelled, at)
	if t.usual != "" {
		kind, spelled = classify(t.usual)
		t = newToken(kind, spelled, at)
	}
	return t, n
}

// appendWord appends t, or its parts if it is verbs joined by a slash, as in "commit/push".
func appendWord(to tokens, t token) tokens {
	if last := len(to) - 1; last >= 0 && to[last].text == "its" && (t.kind == identifier || tokens{t}.things() != 0) {
		to[last] = newToken(plainWord, "their", to[last].at) // Before a noun it is no slip for "it's".
	}
	if t.kind != identifier || !strings.ContainsAny(t.text, "/+") || t.text[0] == '/' {
		return append(to, t)
	}
	var parts tokens
	for word := range strings.FieldsFuncSeq(t.text, func(r rune) bool { return r == '/' || r == '+' }) {
		part := tokens{newToken(plainWord, word, t.at)}
		v, _ := part.verb(base)
		if (v == nil || v.verb.acts&selfContained == 0) && !isNumber(word) {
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
		rest := strings.TrimRightFunc(name, isDigit)
		if rest == name || !strings.HasSuffix(rest, ":") || !strings.Contains(rest, ".") {
			return name
		}
		name = rest[:len(rest)-1]
	}
}

func isLetter(b byte) bool { return 'a' <= b|0x20 && b|0x20 <= 'z' }

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func isNumber(word string) bool { return word != "" && strings.TrimLeftFunc(word, isDigit) == "" }

// isForeign reports whether a sentence is in another language than English.
func (s *sentence) isForeign() bool {
	if !s.tokens.has(foreign) && utf8.RuneCountInString(s.text) == len(s.text) {
		return false
	}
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
