package syntax

import (
	"fmt"
	"slices"
	"strings"

	"ampstat/shellast/internal/argv"
)

const (
	maxSource = 1 << 20
	maxDepth  = 200
)

// An Error is a fault in the source, or a construct that isn't supported.
type Error struct {
	Line  int
	Cause string
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Cause) }

type kind uint8

const (
	end    kind = iota
	symbol      // an operator, punctuation or a keyword
	name
	number
	quoted
	newline
	indent
	dedent
)

// A prefix is what the letters before a string's quote say of it.
type prefix struct{ raw, bytes, formatted bool }

type token struct {
	text   string // of a string, what stands between its quotes
	at     int32  // its offset, which maxSource bounds
	kind   kind
	prefix prefix // of a string
}

type lexer struct {
	src     string
	at      int
	toks    []token
	indents []int
	open    int // brackets
}

func fail(src string, at int, cause string) {
	panic(&Error{1 + strings.Count(src[:min(at, len(src))], "\n"), cause})
}

var keywords = argv.Set(`and as assert async await break class continue def del elif else
	except finally for from global if import in is lambda nonlocal not or pass raise return try
	while with yield`)

func isDigit(ch byte) bool { return '0' <= ch && ch <= '9' }

func isLetter(ch byte) bool { return ch == '_' || 'a' <= ch|0x20 && ch|0x20 <= 'z' }

func isQuote(ch byte) bool { return ch == '"' || ch == '\'' }

func lex(src string) []token {
	l := &lexer{src: src + "\n", indents: []int{0}, toks: make([]token, 0, min(len(src)/4, 64)+4)}
	l.lineStart()
	for l.at < len(l.src) {
		l.token()
	}
	for range l.indents[1:] {
		l.emit(dedent, 0)
	}
	l.emit(end, 0)
	return l.toks
}

func (l *lexer) emit(k kind, n int) {
	l.toks = append(l.toks, token{kind: k, text: l.src[l.at : l.at+n], at: int32(l.at)})
	l.at += n
}

// lineStart skips blank lines and comments, and measures the next line's indentation.
func (l *lexer) lineStart() {
	for l.at < len(l.src) {
		width := 0
		for ; l.src[l.at] == ' ' || l.src[l.at] == '\t'; l.at++ {
			width++
			if l.src[l.at] == '\t' {
				width = (width + 7) / 8 * 8
			}
		}
		if l.src[l.at] == '#' || l.src[l.at] == '\n' {
			l.at += strings.IndexByte(l.src[l.at:], '\n') + 1
			continue
		}
		if width > l.indents[len(l.indents)-1] {
			l.indents = append(l.indents, width)
			l.emit(indent, 0)
		}
		for width < l.indents[len(l.indents)-1] {
			l.indents = l.indents[:len(l.indents)-1]
			l.emit(dedent, 0)
		}
		if width != l.indents[len(l.indents)-1] {
			fail(l.src, l.at, "the indentation matches no outer level")
		}
		return
	}
}

func (l *lexer) token() {
	rest := l.src[l.at:]
	switch ch := rest[0]; {
	case ch == ' ', ch == '\t', ch == '\n' && l.open > 0:
		l.at++
	case ch == '\n':
		l.emit(newline, 1)
		l.lineStart()
	case ch == '#':
		l.at += strings.IndexByte(rest, '\n')
	case strings.HasPrefix(rest, "\\\n"):
		l.at += 2
	case isDigit(ch), ch == '.' && isDigit(rest[1]):
		l.emit(number, numberLen(rest))
	case isLetter(ch), isQuote(ch):
		l.word(rest)
	case strings.HasPrefix(rest, "..."):
		l.emit(name, 3)
	default:
		l.operator(rest)
	}
}

func numberLen(s string) int {
	n := 1
	for isDigit(s[n]) || s[n] == '.' || strings.IndexByte("_abcdefABCDEFxXoOjJ", s[n]) >= 0 ||
		(s[n] == '-' || s[n] == '+') && s[n-1]|0x20 == 'e' && s[1]|0x20 != 'x' {
		n++
	}
	return n
}

func (l *lexer) word(rest string) {
	n := 0
	for isLetter(rest[n]) || isDigit(rest[n]) {
		n++
	}
	switch {
	case keywords[rest[:n]]:
		l.emit(symbol, n)
	case isQuote(rest[n]) && n <= 2 && strings.Trim(rest[:n], "rbfuRBFU") == "":
		has := func(letters string) bool { return strings.ContainsAny(rest[:n], letters) }
		prefix := prefix{raw: has("rR"), bytes: has("bB"), formatted: has("fF")}
		body, size := stringLen(rest[n:], prefix.formatted)
		if size == 0 {
			fail(l.src, l.at, "a string is not closed")
		}
		l.toks = append(l.toks, token{body, int32(l.at), quoted, prefix})
		l.at += n + size
	default:
		l.emit(name, n)
	}
}

// stringLen returns the body and the length of the string that s starts with, or a length of 0 if
// it is not closed.
func stringLen(s string, formatted bool) (body string, size int) {
	quote := s[:1]
	if len(s) >= 3 && s[1] == s[0] && s[2] == s[0] {
		quote = s[:3]
	}
	for i := len(quote); i < len(s); i++ {
		switch {
		case s[i] == '\\' && (!formatted || !strings.HasPrefix(s[i+1:], "{")):
			i++
		case s[i] == quote[0] && strings.HasPrefix(s[i:], quote):
			return s[len(quote):i], i + len(quote)
		case s[i] == '\n' && len(quote) == 1:
			return "", 0
		case formatted && strings.HasPrefix(s[i:], "{{"):
			i++
		case formatted && s[i] == '{':
			// A field may hold the string's own quotes.
			n := fieldLen(s[i+1:])
			if n < 0 {
				return "", 0
			}
			i += n
		}
	}
	return "", 0
}

// fieldLen returns the length of the expression with which an f-string's field starts, or -1.
func fieldLen(s string) int {
	depth := 0
	for i := 0; i < len(s); i++ {
		switch ch := s[i]; {
		case isQuote(ch):
			_, n := stringLen(s[i:], false)
			if n == 0 {
				return -1
			}
			i += n - 1
		case depth == 0 && (ch == '}' || ch == ':' || ch == '!' && !strings.HasPrefix(s[i:], "!=")):
			return i
		case ch == '(' || ch == '[' || ch == '{':
			depth++
		case ch == ')' || ch == ']' || ch == '}':
			depth--
		}
	}
	return -1
}

// operators lists each operator before any shorter one that it starts with.
var operators = strings.Fields(`( ) [ ] { } , ; . ~ **= //= <<= >>= ** // << >> ->
	+= -= *= /= %= @= &= |= ^= <= >= == != := + - * / % @ & | ^ < > = ! :`)

func (l *lexer) operator(rest string) {
	i := slices.IndexFunc(operators, func(op string) bool { return op[0] == rest[0] && strings.HasPrefix(rest, op) })
	if i < 0 {
		fail(l.src, l.at, fmt.Sprintf("unexpected %+q", rest[0]))
	}
	l.open += strings.Count("([{", operators[i]) - strings.Count(")]}", operators[i])
	l.emit(symbol, len(operators[i]))
}
