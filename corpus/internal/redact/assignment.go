package redact

import "strings"

// assignment masks a secret given to the name s[i:end], as in NAME=v, "name": "v" or name := v.
func (f *finder) assignment(i, end int) {
	s, at := f.s, end
	for at < len(s) && at < end+3 && isOneOf(s[at], `"'\]`) {
		at++
	}
	at = f.skipSpace(at)
	if at+1 >= len(s) || s[at] != '=' && s[at] != ':' || s[at+1] == s[at] {
		return
	}
	name := s[i:end]
	tight := at == end && s[at] == '=' // NAME=v, as in a shell or a URL
	at++
	if s[at] == '=' || s[at] == '>' {
		at++
	}
	if !tight {
		at = f.skipSpace(at)
	}
	r := f.roleOf(name)
	isVariable := strings.HasSuffix(s[:i], "${") || strings.HasSuffix(s[:i], "$") // ${TOKEN:-x}
	inARN := strings.HasSuffix(s[:i], ":") && s[end] == ':'                       // :secret:name
	switch {
	case r < weakCue || isVariable || inARN:
		return
	case hasEnding(name, "cookie"):
		f.cookies(at)
		return
	case hasEnding(name, "authorization"):
		f.authorization(at)
		return
	}
	v := f.withoutSedFlags(f.valueAt(at))
	if !f.isLiteral(v) {
		return
	}
	chosen := r >= secretCue
	var secret bool
	switch {
	case r == weakCue: // A random value is found by its nearness to the cue.
	case r == shortCue:
		secret = tight && (name == "Pwd" || name == "pass" && !isDigit(v.text[0]))
	case tight || v.quoted:
		secret = len(v.text) > 2 && (chosen || !strings.Contains(v.text, " "))
	case s[end] == ':' && at > end+1 && s[end+1] != '=': // YAML or a header, but also prose and code
		secret = !strings.Contains(v.text, ".") &&
			(isMixed(v.text) || f.endsLine(v.end) && (chosen || len(v.text) >= 12))
	default:
		secret = isMixed(v.text) && !strings.Contains(v.text, ".") && s[end] != ':'
	}
	if secret {
		f.add(v.span, r.kind())
	}
}

func (f *finder) endsLine(i int) bool { return i == len(f.s) || isOneOf(f.s[i], "\r\n\"'") }

// withoutSedFlags takes the end of s/old/new/g off a value.
func (f *finder) withoutSedFlags(v value) value {
	for _, ending := range [...]string{"/", "/g"} {
		text, ok := strings.CutSuffix(v.text, ending)
		if ok && !v.quoted && strings.Contains(f.s[max(0, v.start-200):v.start], "sed ") {
			return v.upTo(len(text))
		}
	}
	return v
}

// cookies masks the values in a list such as a=1; b=2 that starts at i.
func (f *finder) cookies(i int) {
	for i < len(f.s) && isOneOf(f.s[i], `"'\`) {
		i++
	}
	for {
		end := skip(f.s, i, inValue)
		if end == i || !strings.HasPrefix(f.s[end:], "=") {
			return
		}
		v := f.valueAt(end + 1)
		if f.isLiteral(v) && !v.quoted {
			f.add(v.span, "cookie")
		}
		if !strings.HasPrefix(f.s[v.end:], ";") || f.resume < v.end {
			return
		}
		i = f.skipSpace(v.end + 1)
	}
}

// authorization masks the credentials in the value of an Authorization header, which starts at i.
func (f *finder) authorization(i int) {
	v := f.valueAt(i)
	scheme, _, _ := strings.Cut(v.text, " ")
	named := f.Schemes.has(scheme)
	if named {
		v = f.valueAt(f.skipSpace(v.start + len(scheme)))
	}
	if f.isLiteral(v) && (named && len(v.text) > 2 || isMixed(v.text)) {
		f.add(v.span, Token)
	}
}

// flag masks the value of a flag that ends at end and is named for a secret, as in --password v.
func (f *finder) flag(name string, end int) {
	r := f.roleOf(name)
	if r < shortCue || name == "-pass" ||
		strings.HasPrefix(name, "--no-") || strings.HasPrefix(name, "--with-") ||
		strings.HasPrefix(name, "--ask-") {
		return
	}
	v := f.valueAt(f.skipSpace(end))
	// The value of --secret is mostly the name of one.
	if f.isLiteral(v) && !isOneOf(v.text[0], "-=:") && (name != "--secret" || isGenerated(v.text)) {
		f.add(v.span, r.kind())
	}
}
