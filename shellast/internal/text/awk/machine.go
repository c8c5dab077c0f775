package awk

import (
	"regexp"
	"slices"
	"strings"

	"ampstat/shellast/internal/lists"
	"ampstat/shellast/internal/text/regex"
)

const (
	maxSteps = 1 << 20
	maxText  = 4 << 20
	maxDepth = 200
)

// unsupportedProgram is the panic that ends a run which has left the subset or passed a limit.
type unsupportedProgram struct{}

// require ends the run as unsupported unless ok holds.
func require(ok bool) {
	if !ok {
		panic(unsupportedProgram{})
	}
}

// An Input is a file's name and content.
type Input struct{ Name, Text string }

// Output is what a run did.
type Output struct {
	Text      []byte
	Files     []File
	Pipes     []File   // commands, each with its input
	Commands  []string // given to system
	Status    int
	Unordered bool // it looped over an array, whose order is not defined
}

type machine struct {
	Output
	vars     map[string]value
	arrays   map[string]map[string]value
	fields   []value // with the whole record first
	compiled map[string]*regexp.Regexp
	steps    int
}

// Run runs the program with the variables given. It returns false for a program outside the subset,
// past a limit, or that needs inputs where there are none.
func (p *Program) Run(vars map[string]string, inputs []Input) (out Output, ok bool) {
	if inputs == nil && !slices.Contains(p.toks, token{mark, "BEGIN"}) {
		return Output{}, false
	}
	defer func() {
		if r := recover(); r != nil && r != (unsupportedProgram{}) {
			panic(r)
		}
	}()
	m := &machine{
		vars:   map[string]value{"FS": text(" "), "OFS": text(" "), "ORS": text("\n"), "NR": num(0), "SUBSEP": text("\x1c")},
		arrays: map[string]map[string]value{}, compiled: map[string]*regexp.Regexp{},
		fields: []value{input("")},
	}
	for k, v := range vars {
		require(!slices.Contains(unsupported, k))
		m.vars[k] = input(v)
	}
	begin, main, last := (&compiler{machine: m, toks: p.toks}).program()
	if sequence(begin)() != exit && len(main)+len(last) > 0 {
		m.records(inputs, sequence(main))
	}
	sequence(last)()
	return m.Output, true
}

func (m *machine) records(inputs []Input, rules stmt) {
	require(inputs != nil)
	for _, in := range inputs {
		m.vars["FILENAME"], m.vars["FNR"] = text(in.Name), num(0)
		for line := range strings.Lines(in.Text) {
			m.vars["NR"], m.vars["FNR"] = num(m.vars["NR"].number()+1), num(m.vars["FNR"].number()+1)
			m.setField(0, input(strings.TrimSuffix(line, "\n")))
			if rules() == exit {
				return
			}
		}
	}
}

// spend counts one step, and more for the bytes that it handles.
func (m *machine) spend(bytes int) {
	m.steps += 1 + bytes>>4
	require(m.steps < maxSteps)
}

func (m *machine) regexp(pattern string) *regexp.Regexp {
	re, ok := m.compiled[pattern]
	if !ok {
		m.spend(4096 + 64*len(pattern))
		re = regex.Dialect{Extended: true, Escapes: true, Awk: true}.Compile(pattern, false)
		m.compiled[pattern] = re
	}
	require(re != nil)
	return re
}

func (m *machine) split(s, sep string) []value {
	m.spend(len(s))
	var parts []string
	switch {
	case s == "":
	case sep == " ":
		parts = strings.FieldsFunc(s, func(r rune) bool { return r == ' ' || r == '\t' || r == '\n' })
	case len(sep) == 1:
		parts = strings.Split(s, sep)
	default:
		require(!m.regexp(sep).MatchString(""))
		parts = m.regexp(sep).Split(s, -1)
	}
	return lists.Map(parts, input)
}

func (m *machine) field(i int) value {
	require(i >= 0)
	if i >= len(m.fields) {
		return text("")
	}
	return m.fields[i]
}

func (m *machine) setField(i int, v value) {
	require(0 <= i && i < 1000)
	if i == 0 {
		m.fields = append([]value{v}, m.split(v.String(), m.vars["FS"].String())...)
		return
	}
	for len(m.fields) <= i {
		m.fields = append(m.fields, text(""))
	}
	m.fields[i] = v
	m.fields[0] = text(m.join(m.fields[1:], "OFS"))
}

// join joins values by the separator in the named variable.
func (m *machine) join(values []value, sepVar string) string {
	var b strings.Builder
	for i, v := range values {
		if i > 0 {
			b.WriteString(m.vars[sepVar].String())
		}
		b.WriteString(v.String())
		require(b.Len() <= maxText)
	}
	m.spend(b.Len())
	return b.String()
}

func (m *machine) array(name string) map[string]value {
	if m.arrays[name] == nil {
		m.arrays[name] = map[string]value{}
	}
	return m.arrays[name]
}

// write prints s through the redirect op, which is "" for standard output.
func (m *machine) write(op, name, s string) {
	m.spend(len(s))
	if op == "" || name == "/dev/stdout" {
		m.Text = append(m.Text, s...)
		return
	}
	files := &m.Files
	if op == "|" {
		files = &m.Pipes
	}
	i := slices.IndexFunc(*files, func(f File) bool { return f.Name == name })
	if i < 0 {
		i, *files = len(*files), append(*files, File{Name: name, Append: op == ">>"})
	}
	m.steps += i + 1
	(*files)[i].Text = append((*files)[i].Text, s...)
}
