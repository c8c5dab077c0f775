// Package sed parses sed scripts, and runs them on known text.
package sed

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"ampstat/shellast/internal/text/regex"
)

// A Script is a parsed sed program.
type Script struct {
	Reads, Writes []string // the files of its r and w commands
	Executes      bool     // it has an e command or flag
	Quiet         bool     // print only when told to
	Extended      bool     // its regular expressions are EREs

	cmds []command
}

// An address selects lines. Its kind is 0 (none), n (a line), $, / (a pattern), ~ (line~step) or + (line more).
type address struct {
	kind       byte
	line, step int
	pattern    pattern
}

type pattern struct {
	text        string
	fold        bool
	unsupported bool // it has a flag or an escape that Run does not handle
}

type command struct {
	from, to address
	negate   bool
	name     byte
	text     string // a replacement, label, text to add, or y's second list
	pattern  pattern
	nth      int
	global   bool
	print    bool
	end      int // of a block: the index of its }
}

func (c command) is(names string) bool { return strings.IndexByte(names, c.name) >= 0 }

type parser struct {
	rest string
	err  error
}

// Parse parses a script in GNU's syntax, which covers BSD's.
func Parse(src string) (Script, error) {
	s := Script{Quiet: strings.HasPrefix(src, "#n\n")}
	p := &parser{rest: src}
	var blocks []int
	for p.skip(" \t\r\n;"); p.rest != "" && p.err == nil; p.skip(" \t\r\n;") {
		c := command{from: p.address()}
		p.skip(" \t")
		if c.from.kind != 0 && p.accept(',') {
			p.skip(" \t")
			c.to = p.address()
			if c.to.kind == 0 {
				p.fail("an address is missing")
			}
		}
		c.negate = strings.Contains(p.skip(" \t!"), "!")
		c.name = p.next()
		switch c.name {
		case '{':
			blocks = append(blocks, len(s.cmds))
		case '}':
			if len(blocks) == 0 {
				return s, errors.New("a } has no {")
			}
			s.cmds[blocks[len(blocks)-1]].end = len(s.cmds)
			blocks = blocks[:len(blocks)-1]
		default:
			p.arguments(&s, &c)
		}
		s.cmds = append(s.cmds, c)
	}
	if len(blocks) > 0 {
		p.fail("a { is not closed")
	}
	return s, p.err
}

func (p *parser) arguments(s *Script, c *command) {
	switch c.name {
	case '#':
		p.until("\n")
	case ':', 'b', 't', 'T':
		p.skip(" \t")
		c.text = p.until(" \t\n;}")
	case 'a', 'i', 'c':
		c.text, c.pattern.unsupported = p.text()
	case 'r', 'R':
		s.Reads = append(s.Reads, p.until("\n"))
	case 'w', 'W':
		s.Writes = append(s.Writes, p.until("\n"))
	case 'e':
		s.Executes = true
		p.until("\n")
	case 's', 'y':
		delim := p.next()
		c.pattern.text, c.pattern.unsupported = p.delimited(delim, c.name == 's')
		c.text, _ = p.delimited(delim, false)
		if c.name == 's' {
			p.flags(s, c)
		}
	case 'q', 'Q', 'l':
		p.skip(" ")
		c.nth = p.number()
		if c.name != 'l' && c.to.kind != 0 {
			p.fail("q takes one address")
		}
	case '=', 'd', 'D', 'g', 'G', 'h', 'H', 'n', 'N', 'p', 'P', 'x', 'z', 'F':
	default:
		p.fail(fmt.Sprintf("%q is no command", c.name))
	}
	p.skip(" \t\r")
	if p.rest != "" && strings.IndexByte("\n;}#", p.rest[0]) < 0 {
		p.fail(fmt.Sprintf("text follows the %c command", c.name))
	}
}

func (p *parser) flags(s *Script, c *command) {
	flags := p.skip("gpiImMe0123456789")
	has := func(letters string) bool { return strings.ContainsAny(flags, letters) }
	c.global, c.print, c.pattern.fold = has("g"), has("p"), has("iI")
	c.pattern.unsupported = c.pattern.unsupported || has("mM")
	s.Executes = s.Executes || has("e")
	for digits := range strings.FieldsFuncSeq(flags, unicode.IsLetter) {
		c.nth = cmp.Or(number(digits), c.nth)
	}
	if p.accept('w') {
		s.Writes = append(s.Writes, p.until("\n"))
	}
}

func (p *parser) address() address {
	switch {
	case p.accept('$'):
		return address{kind: '$'}
	case p.accept('+'):
		return address{kind: '+', line: p.number()}
	case p.rest != "" && '0' <= p.rest[0] && p.rest[0] <= '9':
		a := address{kind: 'n', line: p.number()}
		if p.accept('~') {
			a.kind, a.step = '~', p.number()
		}
		return a
	case strings.HasPrefix(p.rest, "/"), p.accept('\\'):
		a := address{kind: '/'}
		a.pattern.text, a.pattern.unsupported = p.delimited(p.next(), true)
		flags := p.skip("IM")
		a.pattern.fold = strings.Contains(flags, "I")
		a.pattern.unsupported = a.pattern.unsupported || strings.Contains(flags, "M")
		return a
	}
	return address{}
}

// delimited reads up to delim. The text is unsupported if an escaped delimiter is also an operator,
// on which versions of sed differ.
func (p *parser) delimited(delim byte, isPattern bool) (text string, unsupported bool) {
	var b strings.Builder
	for p.err == nil {
		if isPattern && delim != '[' && strings.HasPrefix(p.rest, "[") {
			if n := regex.BracketLen(p.rest); n > 0 {
				b.WriteString(p.take(n))
				continue
			}
		}
		switch ch := p.next(); {
		case ch == delim:
			return b.String(), unsupported
		case ch == '\n':
			p.fail("a pattern is not closed")
		case ch != '\\':
			b.WriteByte(ch)
		case delim != '&' && p.accept(delim):
			unsupported = unsupported || strings.IndexByte(`.*[]^$+?(){}|`, delim) >= 0
			b.WriteByte(delim)
		default:
			b.Write([]byte{ch, p.next()})
		}
	}
	return "", false
}

var (
	textForm = regexp.MustCompile(`(?s)^(?:\\.|[^\n])*`)
	escape   = regexp.MustCompile(`(?s)\\.`)
	controls = map[string]string{`\n`: "\n", `\t`: "\t"}
)

// text reads the argument of a, i or c. The text is unsupported if it has an escape that versions
// of sed differ on.
func (p *parser) text() (text string, unsupported bool) {
	p.skip(" \t")
	if p.accept('\\') && !p.accept('\n') {
		unsupported = p.rest == "" || p.rest[0] == '\\'
	}
	text = escape.ReplaceAllStringFunc(p.take(len(textForm.FindString(p.rest))), func(s string) string {
		unsupported = unsupported || 'a' <= s[1] && s[1] <= 'z' && controls[s] == ""
		return cmp.Or(controls[s], s[1:])
	})
	return text + "\n", unsupported || text == ""
}

func (p *parser) fail(cause string) { p.err = cmp.Or(p.err, errors.New(cause)) }

func (p *parser) next() byte {
	if p.rest == "" {
		p.fail("the script ends too soon")
		return 0
	}
	return p.take(1)[0]
}

func (p *parser) accept(ch byte) bool {
	return p.rest != "" && p.rest[0] == ch && p.next() == ch
}

func (p *parser) take(n int) (taken string) {
	taken, p.rest = p.rest[:n], p.rest[n:]
	return taken
}

func (p *parser) skip(set string) string {
	return p.take(len(p.rest) - len(strings.TrimLeft(p.rest, set)))
}

func (p *parser) until(set string) string {
	n := strings.IndexAny(p.rest, set)
	if n < 0 {
		n = len(p.rest)
	}
	return strings.TrimSpace(p.take(n))
}

func (p *parser) number() int { return number(p.skip("0123456789")) }

func number(digits string) int {
	n, _ := strconv.ParseInt(digits, 10, 32) // 0 if there are none, and at most the largest
	return int(n)
}

// Linewise reports whether the script treats each line by itself, so that their order doesn't matter.
func (s *Script) Linewise() bool {
	return !slices.ContainsFunc(s.cmds, func(c command) bool {
		return c.to.kind != 0 || c.from.kind != 0 && c.from.kind != '/' || !c.is("{}#sydp")
	})
}

// Selects reports whether the script prints nothing but unchanged lines of its input.
func (s *Script) Selects() bool {
	return !slices.ContainsFunc(s.cmds, func(c command) bool { return !c.is("{}#dpqQ") })
}
