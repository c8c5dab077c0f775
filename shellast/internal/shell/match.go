package shell

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/proc"
)

// bracketEnd returns the length of the bracket expression that starts pattern, or 0 if none does.
func bracketEnd(pattern string) int {
	i := 1
	if i < len(pattern) && (pattern[i] == '!' || pattern[i] == '^') {
		i++
	}
	for first := i; i < len(pattern); i++ {
		switch {
		case pattern[i] == '\\':
			i++
		case pattern[i] == ']' && i > first:
			return i + 1
		case strings.HasPrefix(pattern[i:], "[:"):
			if end := strings.Index(pattern[i+2:], ":]"); end >= 0 {
				i += end + 3
			}
		}
	}
	return 0
}

// hasGlob reports whether pattern can match anything but its own text.
func hasGlob(pattern string) bool {
	closed := strings.Contains(pattern, "]")
	for i := 0; i < len(pattern); i++ {
		switch pattern[i] {
		case '\\':
			i++
		case '*', '?':
			return true
		case '[':
			if closed = closed && bracketEnd(pattern[i:]) > 0; closed {
				return true
			}
		}
	}
	return false
}

// unquote returns the text that a pattern with no globs matches.
func unquote(pattern string) string { return unescape(pattern, `\*?[]{}`) }

// portableGlob respells a shell glob for doublestar.
func portableGlob(glob string) string {
	if !strings.Contains(glob, "[") {
		return glob
	}
	var b strings.Builder
	closed := true
	for glob != "" {
		n := 1
		if glob[0] == '\\' {
			n = min(2, len(glob))
		} else if glob[0] == '[' && closed {
			n = max(1, bracketEnd(glob))
			closed = n > 1
		}
		switch token := glob[:n]; {
		case token == "[":
			b.WriteString(`\[`)
		case token[0] != '[':
			b.WriteString(token)
		case strings.ContainsAny(token[1:n-1], "[]") || n == 3 && strings.ContainsAny(token, "!^"):
			b.WriteString("?")
		case n > 3 && !strings.ContainsAny(token, "-!^,0123456789"):
			// Such as [id] in a web project's paths: where nothing matches, the shell passes the text itself.
			b.WriteString("{" + token + "," + effect.QuoteGlob(token) + "}")
		default:
			b.WriteString(token)
		}
		glob = glob[n:]
	}
	return b.String()
}

// spanFolders keeps a ** that has had text added to it, as in find's {}.bak, spanning folders.
func spanFolders(glob string) string {
	if before, after, ok := strings.Cut(glob, "/**"); ok && after != "" && after[0] != '/' {
		return before + "/**/*" + after
	}
	return glob
}

// matches tests a subject against a shell pattern.
func (in *interp) matches(st *state, subject, pattern proc.Word) proc.Status {
	switch {
	case is(pattern, "*"):
		return proc.Success
	case !pattern.Exact() || !subject.Exact() || st.opts&nocase != 0:
		return proc.Undecided
	}
	return statusOf(in.match(pattern.Text, subject.Text))
}

// match reports whether a shell pattern matches all of text.
func (in *interp) match(pattern, text string) bool {
	starP, starT, work := -1, 0, 0
	defer func() { in.spend(work >> 6) }()
	for p, t := 0, 0; t < len(text) || p < len(pattern); work++ {
		if work == 1<<12 {
			in.spend(work >> 6)
			work = 0
		}
		if p < len(pattern) && pattern[p] == '*' {
			if p++; p == len(pattern) {
				return true
			}
			starP, starT = p, t
			continue
		}
		if p < len(pattern) && t < len(text) {
			r, size := utf8.DecodeRuneInString(text[t:])
			if n, ok := matchOne(pattern[p:], r); ok {
				p, t = p+n, t+size
				continue
			}
		}
		if starP < 0 || starT == len(text) {
			return false
		}
		_, size := utf8.DecodeRuneInString(text[starT:])
		starT += size
		p, t = starP, starT
	}
	return true
}

// matchOne tests r against the token that starts pattern, and returns the token's length.
func matchOne(pattern string, r rune) (int, bool) {
	if pattern[0] == '?' {
		return 1, true
	}
	if pattern[0] == '[' {
		if n := bracketEnd(pattern); n > 0 {
			return n, inBracket(pattern[1:n-1], r)
		}
	}
	want, n := nextRune(pattern)
	return n, want == r
}

// nextRune returns the character that starts s, which may be escaped.
func nextRune(s string) (rune, int) {
	if s[0] == '\\' && len(s) > 1 {
		r, n := utf8.DecodeRuneInString(s[1:])
		return r, n + 1
	}
	return utf8.DecodeRuneInString(s)
}

func inBracket(set string, r rune) bool {
	negated := set[0] == '!' || set[0] == '^'
	if negated {
		set = set[1:]
	}
	for set != "" {
		if name, rest, ok := strings.Cut(set, ":]"); ok && strings.HasPrefix(name, "[:") {
			if inClass(name[2:], r) {
				return !negated
			}
			set = rest
			continue
		}
		lo, n := nextRune(set)
		hi := lo
		if set = set[n:]; len(set) > 1 && set[0] == '-' {
			hi, n = nextRune(set[1:])
			set = set[n+1:]
		}
		if lo <= r && r <= hi {
			return !negated
		}
	}
	return negated
}

func inClass(name string, r rune) bool {
	switch name {
	case "alpha":
		return unicode.IsLetter(r)
	case "digit":
		return unicode.IsDigit(r)
	case "alnum":
		return unicode.IsLetter(r) || unicode.IsDigit(r)
	case "word":
		return r == '_' || inClass("alnum", r)
	case "upper":
		return unicode.IsUpper(r)
	case "lower":
		return unicode.IsLower(r)
	case "space":
		return unicode.IsSpace(r)
	case "blank":
		return r == ' ' || r == '\t'
	case "punct":
		return unicode.IsPunct(r) || unicode.IsSymbol(r)
	case "xdigit":
		return unicode.Is(unicode.ASCII_Hex_Digit, r)
	case "cntrl":
		return unicode.IsControl(r)
	case "graph":
		return r != ' ' && unicode.IsPrint(r)
	}
	return name == "print" && unicode.IsPrint(r)
}

// matchAt returns the length of the shortest or longest start or end of text that pattern matches, or -1.
func (in *interp) matchAt(pattern, text string, atEnd, longest bool) int {
	in.spend(len(text) >> 6)
	for i := range len(text) + 1 {
		n := i
		if longest {
			n = len(text) - i
		}
		part, cut := text[:n], n
		if atEnd {
			part, cut = text[len(text)-n:], len(text)-n
		}
		if (cut == len(text) || utf8.RuneStart(text[cut])) && in.match(pattern, part) {
			return n
		}
	}
	return -1
}
