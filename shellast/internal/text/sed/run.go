package sed

import (
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"ampstat/shellast/internal/text/regex"
)

const (
	maxSteps = 1 << 20
	maxText  = 4 << 20
)

type machine struct {
	Script
	lines       []string
	line        int // the number of the current line
	space, hold string
	out, queued []byte
	labels      map[string]int
	ranges      []int  // by command: 0 outside its range, else the line that opened it
	opened      []bool // by command: its range has been open
	compiled    map[pattern]*regexp.Regexp
	lastRegexp  *regexp.Regexp
	ascii       bool
	replaced    bool
	printedLast bool // the output ends with the input's last line
	steps       int
	failed      bool
}

// Run returns what GNU sed prints for input. It returns false for a script outside the subset, or past a limit.
func (s *Script) Run(input string) (string, bool) {
	if s.Executes || len(s.Reads)+len(s.Writes) > 0 {
		return "", false
	}
	if input == "" {
		return "", true
	}
	body, ended := strings.CutSuffix(input, "\n")
	m := &machine{
		Script: *s, lines: strings.Split(body, "\n"), labels: map[string]int{"": len(s.cmds)},
		ranges: make([]int, len(s.cmds)), opened: make([]bool, len(s.cmds)),
		compiled: map[pattern]*regexp.Regexp{}, ascii: utf8.RuneCountInString(input) == len(input),
	}
	for i, c := range s.cmds {
		// A missing final newline travels with the text between the two spaces, and q restores it.
		m.failed = m.failed || !ended && c.is("gGxq")
		if c.name == ':' {
			m.labels[c.text] = i
		}
		if c.from.kind == 'n' && c.from.line == 0 {
			m.ranges[i], m.failed = -1, m.failed || c.to.kind != '/'
		}
	}
	for more := true; more && !m.failed && m.read(); {
		m.replaced = false
		more = m.cycle()
	}
	m.flush()
	if !ended && m.printedLast {
		m.out = m.out[:len(m.out)-1]
	}
	return string(m.out), !m.failed
}

func (m *machine) read() bool {
	if m.line == len(m.lines) {
		return false
	}
	m.flush()
	m.space = m.lines[m.line]
	m.line++
	return true
}

func (m *machine) write(text string) { m.out, m.printedLast = append(m.out, text...), false }

func (m *machine) flush() {
	if len(m.queued) > 0 {
		m.write(string(m.queued))
		m.queued = nil
	}
}

func (m *machine) print() {
	m.write(m.space + "\n")
	m.printedLast = m.line == len(m.lines)
}

func (m *machine) autoprint() {
	if !m.Quiet {
		m.print()
	}
}

// cycle runs the script on the pattern space, and reports whether to go on to the next line.
func (m *machine) cycle() bool {
	for pc := 0; pc < len(m.cmds) && !m.failed; pc++ {
		c := &m.cmds[pc]
		m.steps += 1 + len(m.space)>>6
		m.failed = m.steps > maxSteps || len(m.out)+len(m.queued)+len(m.space)+len(m.hold) > maxText
		if m.selects(pc) == c.negate {
			pc = max(pc, c.end)
			continue
		}
		m.failed = m.failed || c.pattern.unsupported
		switch c.name {
		case 'd':
			return true
		case 'D':
			_, rest, found := strings.Cut(m.space, "\n")
			if !found {
				return true
			}
			m.flush()
			m.space, pc = rest, -1
		case 'c':
			if m.ranges[pc] == 0 || c.negate {
				m.write(c.text)
			}
			return true
		case 'q', 'Q':
			if c.name == 'q' {
				m.autoprint()
			} else {
				m.queued = nil
			}
			m.failed = m.failed || c.nth != 0
			return false
		case 'n', 'N':
			before := m.space
			if c.name == 'n' || m.line == len(m.lines) {
				m.autoprint()
			}
			if !m.read() {
				return false
			}
			if c.name == 'N' {
				m.space = before + "\n" + m.space
			}
		case 'b', 't', 'T':
			if c.name == 'b' || m.replaced == (c.name == 't') {
				target, ok := m.labels[c.text]
				pc, m.failed = target, m.failed || !ok
			}
			m.replaced = m.replaced && c.name == 'b'
		default:
			m.edit(c)
		}
	}
	m.autoprint()
	return true
}

// edit runs a command that doesn't change the flow of control.
func (m *machine) edit(c *command) {
	switch c.name {
	case '{', '}', '#', ':':
	case 's':
		m.substitute(c)
	case 'y':
		m.transliterate(c)
	case 'a':
		m.queued = append(m.queued, c.text...)
	case 'i':
		m.write(c.text)
	case 'p':
		m.print()
	case 'P':
		if first, _, found := strings.Cut(m.space, "\n"); found {
			m.write(first + "\n")
		} else {
			m.print()
		}
	case '=':
		m.write(strconv.Itoa(m.line) + "\n")
	case 'g':
		m.space = m.hold
	case 'G':
		m.space += "\n" + m.hold
	case 'h':
		m.hold = m.space
	case 'H':
		m.hold += "\n" + m.space
	case 'x':
		m.space, m.hold = m.hold, m.space
	case 'z':
		m.space = ""
	default:
		m.failed = true
	}
}

func (m *machine) selects(pc int) bool {
	c := &m.cmds[pc]
	if c.to.kind == 0 {
		return m.matches(c.from)
	}
	opening := m.ranges[pc] == 0
	if opening {
		// GNU sed opens a range late if the command never saw its first line.
		late := c.from.kind == 'n' && c.from.line > 0 && m.line > c.from.line && !m.opened[pc]
		if late && c.to.kind == 'n' && m.line > c.to.line || !late && !m.matches(c.from) {
			return false
		}
		m.ranges[pc], m.opened[pc] = m.line, true
	}
	last := c.to.line
	switch c.to.kind {
	case '+':
		last += m.ranges[pc]
		fallthrough
	case 'n':
		if m.line >= last {
			m.ranges[pc] = 0
		}
		m.failed = m.failed || !opening && m.line > last && c.to.kind == '+'
		return opening || m.line <= last
	case '~':
		m.failed = true
	}
	if (!opening || c.to.kind == '$') && m.matches(c.to) {
		m.ranges[pc] = 0
	}
	return true
}

func (m *machine) matches(a address) bool {
	switch a.kind {
	case 'n':
		return m.line == a.line
	case '$':
		return m.line == len(m.lines)
	case '~':
		return m.line == a.line || a.step > 0 && m.line > a.line && (m.line-a.line)%a.step == 0
	case '/':
		re := m.regexp(a.pattern)
		return re != nil && re.MatchString(m.space)
	case '+':
		m.failed = true
	}
	return true
}

func (m *machine) regexp(p pattern) *regexp.Regexp {
	if p.text != "" {
		re, ok := m.compiled[p]
		if !ok {
			re = regex.Dialect{Extended: m.Extended, Escapes: true}.Compile(p.text, p.fold)
			m.failed = m.failed || re != nil && !m.ascii && regex.NeedsASCII(re.String())
			m.compiled[p] = re
		}
		m.lastRegexp = re
	}
	m.failed = m.failed || m.lastRegexp == nil || p.unsupported
	return m.lastRegexp
}

func (m *machine) substitute(c *command) {
	re := m.regexp(c.pattern)
	if re == nil {
		return
	}
	var out []byte
	done, changed, nth := 0, false, max(c.nth, 1)
	for i, at := range re.FindAllStringSubmatchIndex(m.space, -1) {
		m.failed = m.failed || len(out) > maxText
		if m.failed {
			return
		}
		if i+1 == nth || i+1 > nth && c.global {
			out = m.expand(append(out, m.space[done:at[0]]...), c.text, at)
			done, changed = at[1], true
		}
	}
	if !changed {
		return
	}
	m.space, m.replaced = string(out)+m.space[done:], true
	if c.print {
		m.print()
	}
}

// expand appends a replacement, given the offsets of the match's groups.
func (m *machine) expand(out []byte, text string, at []int) []byte {
	for i := 0; i < len(text) && len(out) <= maxText; i++ {
		ch := text[i]
		if ch == '&' {
			out = append(out, m.space[at[0]:at[1]]...)
			continue
		}
		if ch != '\\' {
			out = append(out, ch)
			continue
		}
		i++
		ch = text[i]
		switch {
		case '0' <= ch && ch <= '9':
			if n := 2 * int(ch-'0'); n >= len(at) {
				m.failed = true
			} else if at[n] >= 0 {
				out = append(out, m.space[at[n]:at[n+1]]...)
			}
		case ch == 'n', ch == 't':
			out = append(out, controls[text[i-1:i+1]]...)
		case 'a' <= ch|0x20 && ch|0x20 <= 'z':
			m.failed = true
		default:
			out = append(out, ch)
		}
	}
	return out
}

func (m *machine) transliterate(c *command) {
	from, to := []rune(c.pattern.text), []rune(c.text)
	if len(from) != len(to) || strings.Contains(c.pattern.text+c.text, `\`) {
		m.failed = true
		return
	}
	var pairs []string
	for i := range from {
		pairs = append(pairs, string(from[i]), string(to[i]))
	}
	m.space = strings.NewReplacer(pairs...).Replace(m.space)
}
