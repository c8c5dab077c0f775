package redact

import "strings"

// A finder collects the secrets of one text.
type finder struct {
	*table
	s     string
	found []match
	// resume is the end of the last secret that was found in its turn, and weighed the end of the
	// last value for which a cue was sought.
	resume, weighed int
	// cueEnd is the end of the last word that may end with a cue, or 0.
	cueEnd int
	// noToken is the end of a long text that has a prefix but is no token. It is not read twice.
	noToken int
	// namesEnvFile is set once the text has named a .env file, which is where secrets are kept.
	namesEnvFile bool
	// read holds how far the arguments of each command have been read.
	read map[*command]int
}

// A span is a range of bytes in a text.
type span struct{ start, end int }

// A match is a secret in a text.
type match struct {
	span
	kind Kind
	// marked is set where the secret's shape or its very position says what it is.
	// Otherwise a cue only stood near it.
	marked bool
}

// minText is the length below which a text holds no secret.
const minText = 8

// find returns the secrets that s itself shows. They may overlap.
func find(s string) []match {
	if len(s) < minText {
		return nil
	}
	f := finder{table: builtin(), s: s}
	for i := 0; i < len(s); {
		classes := class[s[i]]
		if classes&inWord == 0 {
			if s[i] == '\\' || s[i] == '%' {
				i += escapeLen(s, i)
			}
			i++
			continue
		}
		end := i + 1
		for ; end < len(s) && class[s[end]]&inWord != 0; end++ {
			classes |= class[s[end]]
		}
		word := s[i:end]
		if f.mayStartCommand(word) {
			f.commands(i, word)
		}
		if len(word) >= 3 && f.mayEndCue(word) || word == "pw" || word == "PW" {
			f.cueEnd = end
		}
		f.namesEnvFile = f.namesEnvFile || word == "env" && i > 0 && s[i-1] == '.' && startsName(s, i-1)
		// Most words are short, all letters, and followed by nothing that could matter.
		if f.cueEnd == end || len(word) >= 12 || classes&(digit|joiner) != 0 ||
			end < len(s) && follows[s[end]] {
			f.word(i, end, classes)
		}
		i = max(end, f.resume)
	}
	return f.found
}

// follows tells the bytes after which even a plain word needs a look: it may be a URL's scheme, a
// token's prefix, a name such as token_old, or cut short.
var follows = [256]bool{':': true, '.': true, '=': true, 0xe2: true} // 0xe2 starts cutMark

// escapeLen returns how many bytes after s[i] belong to an escape, and so start no word.
func escapeLen(s string, i int) int {
	switch {
	case s[i] == '\\':
		return afterEscape(s, i+1) - (i + 1)
	case s[i] == '%' && i+2 < len(s) && isDigit(s[i+1]) && isHex(s[i+2:i+3]):
		return 2
	}
	return 0
}

// note records a secret that may lie ahead, past words that have yet to be read.
func (f *finder) note(sp span, kind Kind, marked bool) {
	if sp.end > sp.start && f.s[sp.start:sp.end] != Mask {
		f.found = append(f.found, match{sp, kind, marked})
	}
}

// add records a secret that its position marks, and goes on after it.
func (f *finder) add(sp span, kind Kind) {
	f.note(sp, kind, true)
	f.resume = max(f.resume, sp.end)
}

// word looks for a secret in or after the word s[i:end], whose bytes are of the given classes.
func (f *finder) word(i, end int, classes uint8) {
	word, rest := f.s[i:end], f.s[end:]
	if f.token(i, end) {
		return
	}
	if i >= f.weighed && f.mayBeValue(i, end, classes) {
		f.valueNearCue(i, end)
	}
	switch {
	case rest == "" || f.resume > i:
	case classes&joiner != 0 && strings.HasSuffix(word, "-----BEGIN"):
		f.keyAfter(end)
	case classes&joiner != 0 && strings.HasSuffix(word, "-----END"):
		f.keyBefore(end-len("-----END"), end)
	case strings.HasPrefix(rest, "://"):
		f.url(end + len("://"))
	case f.cueEnd != end && rest[0] != '=' && rest[0] != ':' && rest[0] != '"':
		// A name that goes on after its cue, such as TOKEN_2, counts only where it is given a value.
	case word[0] == '-' && rest[0] == ' ':
		if len(word) > 3 {
			f.flag(word, end)
		}
	default:
		f.assignment(i, end)
	}
}

// token masks a token of a known shape that starts at i, and reports whether there is one.
func (f *finder) token(i, wordEnd int) bool {
	const shortest = 14 // of the tokens with no symbol in them
	s := f.s
	if i < f.noToken ||
		wordEnd-i < shortest && (wordEnd == len(s) || s[wordEnd] != '.' && s[wordEnd] != '~') {
		return false
	}
	for _, p := range f.prefixes[s[i]] {
		if i+1 == len(s) || s[i+1] != p.text[1] || !strings.HasPrefix(s[i:], p.text) {
			continue
		}
		sh, start := p.shape, i+len(p.text)
		end := start
		for end < len(s) && (class[s[end]]&inWord != 0 || isOneOf(s[end], sh.Extra)) {
			end++
		}
		rest := strings.TrimRight(s[start:end], ".")
		if len(rest) < sh.Rest || sh.Common && (len(longestRun(rest)) < 12 || !isGenerated(rest)) {
			if len(rest) > maxDistance {
				f.noToken = end
			}
			continue
		}
		f.note(span{i, start + len(rest)}, sh.Kind, strings.Count(rest, ".") >= sh.Dots)
		f.resume = start + len(rest)
		return true
	}
	return false
}

// url masks the secrets in a URL whose host, or user, starts at i.
func (f *finder) url(i int) {
	rest := f.s[i:min(len(f.s), i+2048)]
	if n := strings.IndexAny(rest, " \t\n\"'`"); n >= 0 {
		rest = rest[:n]
	}
	authority, _, _ := strings.Cut(rest, "/")
	for _, mark := range f.URLs {
		host, _, _ := strings.Cut(mark, "/")
		at := len(authority) - len(host)
		if at >= 0 && strings.HasPrefix(rest[at:], mark) {
			if v := f.valueAt(i + at + len(mark)); !isReference(v.text) {
				f.add(v.span, "secret URL")
			}
			return
		}
	}
	if strings.Contains(rest, "hook") { // Whoever knows a webhook's last part can call it.
		last := f.valueAt(i + strings.LastIndexByte(rest, '/') + 1)
		if len(last.text) >= 20 && last.text == longestRun(last.text) &&
			!f.mayBeID(last.text) && looksRandom(last.text) {
			f.note(last.span, "secret URL", false)
		}
	}
	at := strings.LastIndexByte(authority, '@')
	_, port, _ := strings.Cut(authority, ":")
	if at < 0 && wordEnd(port, 0) > skip(port, 0, digit) && authority[0] != '[' {
		at = strings.IndexByte(rest, '@') // a password with a slash in it
	}
	if at < 0 {
		return
	}
	user, password, ok := strings.Cut(rest[:at], ":")
	if len(longestRun(user)) >= 16 && isGenerated(user) && !isReference(user) {
		f.add(span{i, i + len(user)}, Token)
	}
	if ok && !isReference(password) && !strings.Contains(password, "$(") {
		f.add(span{i + len(user) + 1, i + at}, Password)
	}
}

func (f *finder) skipSpace(i int) int {
	for i < len(f.s) && (f.s[i] == ' ' || f.s[i] == '\t') {
		i++
	}
	return i
}
