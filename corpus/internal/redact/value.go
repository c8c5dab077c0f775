package redact

import "strings"

// maxValue bounds the search for a closing quote, which keeps the whole pass linear.
const maxValue = 8192

// A value is a word or quoted text, without its quotes.
type value struct {
	span
	text   string
	quoted bool
}

// from returns the part of v that starts n bytes into it.
func (v value) from(n int) value { return value{span{v.start + n, v.end}, v.text[n:], v.quoted} }

// upTo returns the first n bytes of v.
func (v value) upTo(n int) value { return value{span{v.start, v.start + n}, v.text[:n], v.quoted} }

// valueAt returns the value that starts at i. It never holds a command, or what follows a quote
// that isn't closed.
func (f *finder) valueAt(i int) value {
	rest := f.s[i:min(len(f.s), i+maxValue)]
	for _, quote := range [...]string{`"`, `'`, `\"`} {
		body, ok := strings.CutPrefix(rest, quote)
		if !ok {
			continue
		}
		i, rest = i+len(quote), body
		if n, closed := quotedLen(body, quote); closed {
			return value{span{i, i + n}, body[:n], true}
		}
		break
	}
	n := 0
	for n < len(rest) && (class[rest[n]] != 0 || isOneOf(rest[n], "=:([]{")) {
		n++
	}
	text, _, _ := strings.Cut(rest[:n], "$(")
	text, _, _ = strings.Cut(text, cutMark)
	return value{span{i, i + len(text)}, text, false}
}

// quotedLen returns the length of the literal text that body starts with.
func quotedLen(body, quote string) (n int, closed bool) {
	for ; n < len(body) && body[n] != '\n'; n++ {
		switch rest := body[n:]; {
		case strings.HasPrefix(rest, quote), strings.HasPrefix(rest, cutMark):
			return n, true
		case quote != "'" && (rest[0] == '`' || strings.HasPrefix(rest, "$(")):
			return n, true
		case quote == `"` && rest[0] == '\\':
			n++
		}
	}
	return 0, false
}

// isLiteral reports whether v could be a secret at all.
func (f *finder) isLiteral(v value) bool {
	t := v.text
	if isReference(t) || isPath(t) || t[0] == '@' || f.PlainValues.has(t) {
		return false
	}
	if v.quoted {
		// Such a text lies between two quoted strings, as in grep "TOKEN=" a; rm "b".
		return !isOneOf(t[0], " |);,") && !strings.Contains(t, "; ") && !strings.Contains(t, "&& ")
	}
	return !strings.ContainsAny(t, "([") && !isOneOf(t[0], "*.^") // code or a pattern
}

// isReference reports whether v stands for a secret and is none: a variable, a placeholder or a mask.
func isReference(v string) bool {
	if v == "" || strings.Trim(v, "*.x") == "" || strings.HasPrefix(v, Mask[:len(Mask)-1]) ||
		strings.HasPrefix(v, `\$`) {
		return true
	}
	switch v[0] {
	case '$': // but $2b$... is a hash, and $3cret a password
		return len(v) < 3 || !isDigit(v[1])
	case '%':
		return len(v) <= 3 || v[len(v)-1] == '%' || v[1] == '('
	}
	return isOneOf(v[0], "`<{(")
}

// isPath tells a path from base64, which has slashes too.
func isPath(v string) bool {
	if strings.HasPrefix(v, "./") || strings.HasPrefix(v, "../") || strings.HasPrefix(v, "~/") {
		return true
	}
	return strings.HasPrefix(v, "/") && !isBase64(v)
}

func isBase64(v string) bool {
	return len(v) >= 24 && !strings.HasPrefix(v, "//") && classesOf(v)&(letter|joiner) == letter &&
		!strings.ContainsAny(v, ". ") &&
		(countWords(v) == 0 || strings.Contains(v, "+")) && looksRandom(v)
}
