package syntax

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// These caps bound the parser's time and stack. docs/powershell.md lists them.
const (
	maxSource = 256 << 10
	maxDepth  = 200
)

// PowerShell takes typographic quotes and dashes for plain ones.
const (
	singleQuotes = "'‘’‚‛"
	doubleQuotes = "\"“”„"
	dashes       = "-–—―"
)

// end is what the parser sees past the last character.
const end = -1

type parser struct {
	src   []rune
	at    int
	depth int
	// inArgs is set among a method's arguments, where a comma makes no list.
	inArgs bool
}

// A mistake is the value of the panic that ends a parse.
type mistake struct{ error }

// Parse reads a script.
func Parse(src string) (script *Block, err error) {
	if len(src) > maxSource {
		return nil, fmt.Errorf("it is longer than %d bytes", maxSource)
	}
	defer func() {
		r := recover()
		if m, ok := r.(mistake); ok {
			err = m.error
		} else if r != nil {
			panic(r)
		}
	}()
	src = strings.ReplaceAll(strings.TrimPrefix(src, "\ufeff"), "\r\n", "\n")
	p := &parser{src: []rune(src)}
	return p.blockBody(end), nil
}

func (p *parser) fail(cause string) {
	line := 1 + strings.Count(string(p.src[:min(p.at, len(p.src))]), "\n")
	panic(mistake{fmt.Errorf("line %d: %s", line, cause)})
}

// nest enters a level of the tree, and returns the function that leaves it along with any levels
// that deepen has added since.
func (p *parser) nest() func() {
	depth := p.depth
	p.deepen()
	return func() { p.depth = depth }
}

func (p *parser) deepen() {
	p.depth++
	if p.depth > maxDepth {
		p.fail("it nests too deeply")
	}
}

// peek returns the character n places ahead.
func (p *parser) peek(n int) rune {
	if p.at+n >= len(p.src) {
		return end
	}
	return p.src[p.at+n]
}

// is reports whether the character n places ahead is among chars.
func (p *parser) is(n int, chars string) bool { return strings.ContainsRune(chars, p.peek(n)) }

// sees reports whether the ASCII text s comes next.
func (p *parser) sees(s string) bool {
	for i, r := range s {
		if p.peek(i) != r {
			return false
		}
	}
	return true
}

// take consumes s if it comes next.
func (p *parser) take(s string) bool {
	found := p.sees(s)
	if found {
		p.at += len(s)
	}
	return found
}

// expect consumes s, which may stand on a later line.
func (p *parser) expect(s string) {
	p.skipLines()
	if !p.take(s) {
		p.fail(s + " is missing")
	}
}

// takeWhile consumes the characters that pass test.
func (p *parser) takeWhile(test func(rune) bool) string {
	from := p.at
	for p.peek(0) != end && test(p.peek(0)) {
		p.at++
	}
	return string(p.src[from:p.at])
}

func isNamePart(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

// endsWord reports whether r ends a word that has no quotes.
func endsWord(r rune) bool {
	return r == end || unicode.IsSpace(r) || strings.ContainsRune(";|&(){},", r)
}

// skip passes over spaces, comments and escaped line breaks.
func (p *parser) skip() {
	for {
		switch r := p.peek(0); {
		case r != '\n' && unicode.IsSpace(r):
			p.at++
		case p.take("`\n"):
		case p.take("<#"):
			for !p.take("#>") {
				p.next("a comment")
			}
		case r == '#':
			p.takeWhile(func(r rune) bool { return r != '\n' && r != '\r' })
		default:
			return
		}
	}
}

func (p *parser) skipLines() {
	for p.skip(); p.take("\n"); {
		p.skip()
	}
}

// next consumes a character of something that has yet to be closed.
func (p *parser) next(what string) rune {
	if p.peek(0) == end {
		p.fail(what + " is not closed")
	}
	p.at++
	return p.src[p.at-1]
}

// keyword consumes and returns one of the words, which may stand on a later line, or returns "".
func (p *parser) keyword(words ...string) string {
	from := p.at
	p.skipLines()
	word := strings.ToLower(p.takeWhile(unicode.IsLetter))
	if slices.Contains(words, word) && (endsWord(p.peek(0)) || p.is(0, "$[@'\"")) {
		return word
	}
	p.at = from
	return ""
}
