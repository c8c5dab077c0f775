package database

import "strings"

// A statement is the tokens of one SQL statement. A string stands as its opening quote followed by its content.
// A client's own command, such as \dt or .tables, is split at spaces.
type statement []string

// split cuts SQL text into statements. It fails on text whose quoting it can't be sure of.
func split(text string, mysql bool) (all []statement, ok bool) {
	var current statement
	flush := func() {
		if len(current) > 0 {
			all, current = append(all, current), nil
		}
	}
	for text != "" {
		token, rest, closed := "", text[1:], true
		switch c := text[0]; {
		case c == ';':
			flush()
		case c <= ' ':
		case c == '\\' || c == '.' && len(current) == 0:
			flush()
			// A backslash starts another command, even on the same line.
			end := len(text)
			if i := strings.IndexAny(text[1:], "\n\\"); i >= 0 {
				end = i + 1
			}
			current, rest = strings.Fields(strings.TrimRight(text[:end], "; ")), text[end:]
			if i := strings.IndexByte(text[:end], ';'); mysql && i >= 0 {
				current, rest = strings.Fields(text[:i]), text[i:]
			}
			flush()
		case strings.HasPrefix(text, "-- "), !mysql && strings.HasPrefix(text, "--"), mysql && c == '#':
			_, rest, _ = strings.Cut(text, "\n")
		case strings.HasPrefix(text, "/*"):
			_, rest, closed = strings.Cut(text[2:], "*/")
			closed = closed && !strings.HasPrefix(text, "/*!")
		case c == '\'' || c == '"' || c == '`':
			token, rest, closed = strings.Cut(text[1:], text[:1])
			closed = closed && !strings.HasSuffix(token, `\`)
			if c == '\'' || c == '"' && mysql {
				token = "'" + token
			} else {
				token = `"` + token
			}
		case c == '$' && !mysql && dollarTag(text) != "":
			tag := dollarTag(text)
			token, rest, closed = strings.Cut(text[len(tag):], tag)
			token = "'" + token
		case wordLength(text) > 0:
			token, rest = text[:wordLength(text)], text[wordLength(text):]
		default:
			token = text[:1]
		}
		if !closed {
			return nil, false
		}
		text = rest
		if token != "" {
			current = append(current, token)
		}
	}
	flush()
	return all, true
}

func wordLength(s string) int {
	for i := range len(s) {
		if c := s[i]; c != '_' && c < 0x80 && (c < '0' || c > '9') && (c|0x20 < 'a' || c|0x20 > 'z') {
			return i
		}
	}
	return len(s)
}

// dollarTag returns the $tag$ that s starts with, or "".
func dollarTag(s string) string {
	if n := 1 + wordLength(s[1:]); n < len(s) && s[n] == '$' {
		return s[:n+1]
	}
	return ""
}

// at returns token i in lower case, or "".
func (s statement) at(i int) string {
	if i < 0 || i >= len(s) {
		return ""
	}
	return strings.ToLower(s[i])
}

// find returns the position of the first keyword, or -1.
func (s statement) find(keyword string) int {
	for i, token := range s {
		if strings.EqualFold(token, keyword) {
			return i
		}
	}
	return -1
}

// names returns the list of dotted names that starts at i.
func (s statement) names(i int) []string {
	var names []string
	for name := ""; i < len(s); i += 2 {
		name += strings.TrimLeft(s[i], `"'`)
		if s.at(i+1) == "." {
			name += "."
			continue
		}
		names, name = append(names, name), ""
		if s.at(i+1) != "," {
			break
		}
	}
	return names
}
