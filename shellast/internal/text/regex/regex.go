// Package regex compiles POSIX regular expressions, with the GNU escapes, for Go's engine.
package regex

import (
	"regexp"
	"strings"
	"unicode/utf8"
)

// A Dialect is one program's flavour of regular expression.
type Dialect struct {
	Extended bool // ERE, not BRE
	Escapes  bool // \n and \t stand for characters, as in sed and awk
	Awk      bool // a backslash also escapes inside brackets, and there are no word escapes
}

const maxPattern = 8 << 10

// Compile compiles the result of Translate to match leftmost-longest. It returns nil if it can't.
func Compile(expr string, fold bool) *regexp.Regexp {
	flags := "(?s)"
	if fold {
		flags = "(?si)"
	}
	re, err := regexp.Compile(flags + expr)
	if err != nil {
		return nil
	}
	re.Longest()
	return re
}

// Compile translates and compiles a pattern. It returns nil where Go's engine could match otherwise.
func (d Dialect) Compile(pattern string, fold bool) *regexp.Regexp {
	expr, ok := d.Translate(pattern)
	if !ok {
		return nil
	}
	return Compile(expr, fold)
}

// Translate rewrites a pattern in Go's syntax. It refuses back-references and whatever
// implementations disagree on.
func (d Dialect) Translate(p string) (string, bool) {
	if len(p) > maxPattern {
		return "", false
	}
	var b strings.Builder
	start, repeated := true, false // at the start of a branch; just after a repetition
	for i := 0; i < len(p); i++ {
		ch, escaped := p[i], p[i] == '\\'
		if escaped {
			i++
			if i == len(p) {
				return "", false
			}
			ch = p[i]
		}
		atStart, afterRepeat := start, repeated
		start, repeated = false, false
		operator := strings.IndexByte("(){|+?", ch) >= 0 && escaped != d.Extended
		switch {
		case ch == '*' && !escaped && atStart && !d.Extended:
			b.WriteString(`\*`)
		case ch == '*' && !escaped, operator && (ch == '+' || ch == '?' || ch == '{'):
			if atStart || afterRepeat {
				return "", false
			}
			repeated = true
			if ch != '{' {
				b.WriteByte(ch)
				break
			}
			closer := `\}`
			if d.Extended {
				closer = "}"
			}
			bounds, _, ok := strings.Cut(p[i+1:], closer)
			if !ok || d.Awk || bounds == "" || strings.Trim(bounds, "0123456789,") != "" || bounds[0] == ',' {
				return "", false
			}
			b.WriteString("{" + bounds + "}")
			i += len(bounds) + len(closer)
		case operator:
			b.WriteByte(ch)
			start = ch != ')'
		case escaped:
			s, ok := d.escape(ch, p[:i-1], p[i+1:])
			if !ok {
				return "", false
			}
			b.WriteString(s)
		case ch == '[':
			n := d.bracket(&b, p[i:])
			if n == 0 {
				return "", false
			}
			i += n - 1
		case ch == '^' && (d.Extended || atStart && (i == 0 || p[i-1] != '^')):
			b.WriteByte(ch)
			start = true
		case ch == '$' && (d.Extended || i+1 == len(p) || strings.HasPrefix(p[i+1:], `\)`) || strings.HasPrefix(p[i+1:], `\|`)),
			ch == '.', ch >= 0x80:
			b.WriteByte(ch)
		default:
			b.WriteString(regexp.QuoteMeta(p[i : i+1]))
		}
	}
	return b.String(), true
}

func isWord(ch byte) bool {
	return ch == '_' || '0' <= ch && ch <= '9' || 'a' <= ch|0x20 && ch|0x20 <= 'z'
}

func (d Dialect) escape(ch byte, before, after string) (string, bool) {
	switch {
	case strings.IndexByte("wWsSbB", ch) >= 0:
		return `\` + string(ch), !d.Awk
	case ch == '<': // Go has only the two-sided boundary, which is the same beside a word character.
		return `\b`, !d.Awk && after != "" && isWord(after[0]) &&
			!strings.ContainsAny(after[1:min(2, len(after))], `*?{\`)
	case ch == '>':
		return `\b`, !d.Awk && before != "" && isWord(before[len(before)-1])
	case ch == 'n', ch == 't', ch == 'r':
		return `\` + string(ch), d.Escapes
	}
	return regexp.QuoteMeta(string(ch)), !isWord(ch) && ch < 0x80 && ch != '`' && ch != '\''
}

// BracketLen returns the length of the bracket expression that p starts with, or 0 if it is not closed.
func BracketLen(p string) int { return Dialect{}.bracket(&strings.Builder{}, p) }

// bracket copies the bracket expression that p starts with to b, and returns its length or 0.
func (d Dialect) bracket(b *strings.Builder, p string) int {
	out, i := []byte{'['}, 1
	if strings.HasPrefix(p, "[^") {
		out, i = append(out, '^'), 2
	}
	for first := i; i < len(p) && i < maxPattern; i++ {
		switch ch := p[i]; {
		case ch == ']' && i > first:
			b.Write(append(out, ']'))
			return i + 1
		case ch == '[' && i+1 < len(p) && strings.IndexByte(":.=", p[i+1]) >= 0:
			n := strings.Index(p[i:], ":]")
			if n < 0 || p[i+1] != ':' {
				return 0
			}
			out = append(out, p[i:i+n+2]...)
			i += n + 1
		case ch == '\\' && i+1 < len(p) && (d.Awk || d.Escapes && strings.IndexByte("ntr", p[i+1]) >= 0):
			i++
			if isWord(p[i]) && strings.IndexByte("ntr", p[i]) < 0 {
				return 0
			}
			out = append(out, '\\', p[i])
		case ch == '\\', ch == '[', ch == ']':
			out = append(out, '\\', ch)
		default:
			out = append(out, ch)
		}
	}
	return 0
}

var asciiClass = regexp.MustCompile(`\\[wWbBsSdD]|\[:`)

// NeedsASCII reports whether an expression in Go's syntax has classes that cover only ASCII here,
// but more in other engines.
func NeedsASCII(expr string) bool { return asciiClass.MatchString(expr) }

// IsASCII reports whether s means the same in every locale.
func IsASCII(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return r >= utf8.RuneSelf })
}
