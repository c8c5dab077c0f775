package interp

import (
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"ampstat/shellast/internal/text/regex"
)

// A pattern is the result of re.compile.
type pattern struct {
	source, flags value
}

// A match is the result of a successful search.
type match struct {
	re   *regexp.Regexp
	text string
	at   []int
}

// reFlags gives the value of each flag that is supported.
var reFlags = map[string]int{"I": 2, "IGNORECASE": 2, "M": 8, "MULTILINE": 8, "S": 16, "DOTALL": 16}

// reFunction calls a function of the re module, or returns nil.
func (m *machine) reFunction(name string, a args) value {
	flagsAt := 2
	switch name {
	case "escape":
		if s, ok := a.at(0).(string); ok {
			m.spendText(2 * len(s))
			return strings.NewReplacer("-", `\-`, "&", `\&`, "~", `\~`, "#", `\#`, " ", `\ `, "\t", "\\\t", "\n", "\\\n").Replace(regexp.QuoteMeta(s))
		}
		return nil
	case "compile":
		return &pattern{a.at(0, "pattern"), or(a.at(1, "flags"), 0)}
	case "sub", "subn":
		flagsAt = 4
	case "split":
		flagsAt = 3
	}
	if len(a.list) == 0 {
		return nil
	}
	p, compiled := a.at(0).(*pattern)
	if !compiled {
		p = &pattern{a.at(0), or(a.at(flagsAt, "flags"), 0)}
	}
	a.list = a.list[1:min(flagsAt, len(a.list))]
	return m.patternMethod(p, name, a)
}

// compile returns the pattern for Go's engine, or nil unless that matches text just as Python's does.
func (m *machine) compile(p *pattern, text, before, after string) *regexp.Regexp {
	source, ok1 := p.source.(string)
	flags, ok2 := p.flags.(int)
	key := "(?"
	for _, letter := range []string{"I", "M", "S"} {
		if flags&reFlags[letter] != 0 {
			key += strings.ToLower(letter)
		}
	}
	switch {
	case !ok1 || !ok2 || len(source) > 8<<10, strings.Contains(source, "{,"), strings.Contains(source, "[:"),
		regex.NeedsASCII(source) && !regex.IsASCII(text),
		// Python's $ also matches before a final newline.
		flags&reFlags["M"] == 0 && strings.Contains(strings.ReplaceAll(source, `\$`, ""), "$") &&
			strings.HasSuffix(text, "\n"):
		return nil
	}
	key = before + key + ":" + strings.ReplaceAll(source, `\Z`, `\z`) + ")" + after
	re, seen := m.regexps[key]
	if !seen && !strings.Contains(source, `\\Z`) {
		m.spend(100 + len(source))
		re, _ = regexp.Compile(key) // nil for the syntax that Go lacks
		m.regexps[key] = re
	}
	m.spend(len(text) >> 6 * (1 + len(source)>>6))
	return re
}

func (m *machine) patternMethod(p *pattern, name string, a args) value {
	if name == "sub" || name == "subn" {
		return m.substitute(p, name == "subn", a)
	}
	text, ok := a.at(0, "string").(string)
	before, after := "", ""
	if strings.HasSuffix(name, "match") {
		before = `\A`
	}
	if name == "fullmatch" {
		after = `\z`
	}
	if !ok || !a.fits(1, 1, "flags") {
		return nil
	}
	re := m.compile(p, text, before, after)
	switch {
	case re == nil:
	case name == "search", name == "match", name == "fullmatch":
		if at := re.FindStringSubmatchIndex(text); at != nil {
			return &match{re, text, at}
		}
		return none{}
	case re.MatchString(""): // the engines treat empty matches differently
	case name == "split" && re.NumSubexp() == 0:
		return m.strings(re.Split(text, -1))
	case name == "findall", name == "finditer":
		out := m.list()
		for _, at := range re.FindAllStringSubmatchIndex(text, -1) {
			switch found := (&match{re, text, at}); {
			case name == "finditer":
				m.add(out, found)
			case re.NumSubexp() < 2:
				m.add(out, found.group(re.NumSubexp(), ""))
			default:
				m.add(out, m.groups(found, ""))
			}
		}
		return out
	}
	return nil
}

func (m *machine) substitute(p *pattern, counted bool, a args) value {
	with := a.at(0, "repl")
	text, ok1 := a.at(1, "string").(string)
	limit, ok2 := intOr(a.at(2, "count"), 0)
	if !ok1 || !ok2 || isUnknown(with) || limit < 0 {
		return nil
	}
	re := m.compile(p, text, "", "")
	if re == nil || re.MatchString("") {
		return nil
	}
	if limit == 0 {
		limit = -1
	}
	var parts []value
	done, all := 0, re.FindAllStringSubmatchIndex(text, limit)
	for _, at := range all {
		found := &match{re, text, at}
		parts, done = append(parts, text[done:at[0]]), at[1]
		if template, ok := with.(string); ok {
			m.spend(1 + len(template)>>4)
			parts = append(parts, found.expand(template)...)
		} else {
			parts = append(parts, m.apply(with, found))
		}
	}
	result := m.concat(append(parts, text[done:])...)
	if counted {
		return m.tuple(result, len(all))
	}
	return result
}

// expand returns the pieces of a replacement.
func (f *match) expand(template string) []value {
	var parts []value
	for {
		plain, rest, found := strings.Cut(template, `\`)
		parts = append(parts, plain)
		if !found {
			return parts
		}
		digits := len(rest) - len(strings.TrimLeft(rest, "0123456789"))
		name, after, named := strings.Cut(strings.TrimPrefix(rest, "g<"), ">")
		switch simple := strings.IndexByte(`nt\`, (rest + "x")[0]); {
		case simple >= 0:
			parts, template = append(parts, "\n\t\\"[simple:simple+1]), rest[1:]
		case digits == 1 && rest[0] != '0':
			parts, template = append(parts, f.group(int(rest[0]-'0'), "")), rest[1:]
		case named && strings.HasPrefix(rest, "g<"):
			parts, template = append(parts, f.group(f.index(name), "")), after
		default:
			return []value{anyValue()}
		}
	}
}

// index returns the number of a group, or -1.
func (f *match) index(group value) int {
	name, _ := group.(string)
	if n, ok := group.(int); ok {
		return n
	} else if n, err := strconv.Atoi(name); err == nil {
		return n
	}
	return f.re.SubexpIndex(name)
}

func (f *match) group(i int, unmatched value) value {
	switch {
	case i < 0 || i > f.re.NumSubexp():
		return anyValue()
	case f.at[2*i] < 0:
		return unmatched
	}
	return f.text[f.at[2*i]:f.at[2*i+1]]
}

func (m *machine) groups(f *match, unmatched value) value {
	all := m.tuple()
	for i := range f.re.NumSubexp() {
		m.add(all, f.group(i+1, unmatched))
	}
	return all
}

func (m *machine) matchMethod(f *match, name string, a args) value {
	i := f.index(or(a.at(0), 0))
	switch {
	case !a.fits(0, 1):
	case name == "groups":
		return m.groups(f, or(a.at(0), none{}))
	case name == "group":
		return f.group(i, none{})
	case i < 0 || i > f.re.NumSubexp() || f.at[2*i] < 0:
	case name == "start":
		return utf8.RuneCountInString(f.text[:f.at[2*i]])
	case name == "end":
		return utf8.RuneCountInString(f.text[:f.at[2*i+1]])
	}
	return nil
}
