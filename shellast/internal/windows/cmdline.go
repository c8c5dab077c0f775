package windows

import (
	"regexp"
	"strings"
	"sync"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/proc"
)

// A command is one of those on a line of cmd.
type command struct {
	words        []proc.Word
	redirects    []redirect
	afterFailure bool // it follows ||
}

type redirect struct {
	to     proc.Word
	traits effect.Traits
}

// token matches a separator, a redirect or a word.
var token = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`&&?|\|\|?|\d?>&\d|\d?>>?|<|(?:"[^"]*"?|\^.|[^\s&|<>"])+`)
})

// split cuts a line into commands, and expands their variables.
func (m *cmd) split(line string) []command {
	if strings.HasPrefix(line, `""`) {
		line = strings.TrimSuffix(line[1:], `"`) // the whole line is in quotes
	}
	commands := make([]command, 1)
	arrow := ""
	for _, t := range token().FindAllString(line, -1) {
		m.Spend(4)
		c := &commands[len(commands)-1]
		switch {
		case len(c.words) == 1 && argv.In(strings.ToLower(c.words[0].Text), "rem @rem ::"):
			return commands
		case argv.In(t, "& && | ||"):
			commands = append(commands, command{afterFailure: t == "||"})
		case strings.Contains(t, ">&") && len(t) <= 4:
		case argv.In(strings.TrimLeft(t, "0123456789"), "> >> <"):
			arrow = t
		case arrow == "<":
			m.Read(m.expand(t))
			arrow = ""
		case arrow != "":
			traits := effect.If(strings.HasSuffix(arrow, ">>"), effect.Append)
			c.redirects, arrow = append(c.redirects, redirect{m.expand(t), traits}), ""
		default:
			c.words = append(c.words, m.expand(t))
		}
	}
	return commands
}

// part matches a variable, an argument of a batch file, a quote or an escaped character.
var part = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`%[\d*]|%[^%"]+%|![\w]+!|"|\^.|[^%!"^]+|.`)
})

// expand returns the value of a word.
func (m *cmd) expand(word string) proc.Word {
	var parts []proc.Word
	quoted := false
	for _, p := range part().FindAllString(word, -1) {
		name := strings.ToUpper(strings.Trim(p, "%"))
		value, set := m.env[name]
		switch {
		case p == `"`:
			quoted = !quoted
			continue
		case p[0] == '^' && !quoted:
			value = proc.Lit(p[1:])
		case len(p) == 1 || p[0] != '%' && p[0] != '!':
			value = proc.Lit(p)
		case name == "CD":
			value = m.Spell(m.Dir)
		case !set:
			value, _ = m.Getenv(name)
		}
		if p[0] == '%' && len(p) > 1 && value.Exact() && !quoted && strings.ContainsAny(value.Text, " &|<>") {
			value = proc.Unknown(p, "its value is split into words")
		}
		parts = append(parts, value)
	}
	return proc.Join(parts...)
}

// splitSwitches returns a builtin's switches, in lower case and with spaces for their slashes, and
// its operands. Git Bash turns //s into /s.
func splitSwitches(args []proc.Word) (switches string, operands []proc.Word) {
	for _, w := range args {
		if w.Exact() && w.HasPrefix("/") {
			switches += strings.ReplaceAll(strings.ToLower(w.Text), "/", " ")
		} else {
			operands = append(operands, w)
		}
	}
	return switches, operands
}
