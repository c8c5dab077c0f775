package awk

import "slices"

// A Program is a lexed awk program, with what it may do beside printing.
type Program struct {
	Reads    []string // the files that getline names by a constant
	Writes   []File   // where print and printf are redirected; a computed name is ""
	Commands []string // that it runs, where they are constants
	Executes bool     // it runs a command that it computes, or loads or calls code by name

	toks []token
}

// A File is a destination of output.
type File struct {
	Name   string
	Append bool
	Text   []byte
}

// Scan finds what a program may do. It works on tokens, and so covers all of the language.
func Scan(src string) (*Program, error) {
	toks, err := lex(src)
	if err != nil {
		return nil, err
	}
	p := &Program{toks: append(toks, token{}, token{}, token{})}
	printing, getting, depth := false, false, 0
	for i, t := range toks {
		switch {
		case t == token{name, "system"}, t.is("|", "|&", "@"):
			if command := p.command(i); command != "" {
				p.Commands = append(p.Commands, command)
			} else {
				p.Executes = true
			}
		case t.is("print", "printf"):
			printing, depth = true, 0
		case t.is("getline"):
			getting = true
		case t.is("(", "["):
			depth++
		case t.is(")", "]"):
			depth--
		case t.is(";", "\n", "}"):
			printing, getting = false, false
		case t.is("<") && getting:
			if file := p.constant(i + 1); file != "" {
				p.Reads = append(p.Reads, file)
			}
		case t.is(">", ">>") && printing && depth <= 0:
			p.Writes = append(p.Writes, File{Name: p.constant(i + 1), Append: t.text == ">>"})
		}
	}
	return p, nil
}

// command returns what the system or the pipe at index i runs, if that is a constant, or else "".
func (p *Program) command(i int) string {
	switch t, next := p.toks[i], p.toks[i+1]; {
	case t.kind == name && next.is("("):
		return p.constant(i + 2)
	case !t.is("|"):
	case !next.is("getline"):
		return p.constant(i + 1)
	case i >= 2 && p.toks[i-1].kind == str && p.toks[i-2].is("{", "(", ";", "\n"):
		s, _ := Unescape(p.toks[i-1].text)
		return s
	}
	return ""
}

// constant returns the value of the string at index i if it is a whole expression, or else "".
func (p *Program) constant(i int) string {
	if next := p.toks[i+1]; p.toks[i].kind != str || next.kind != end && !next.is(";", "\n", "}", ")") {
		return ""
	}
	s, _ := Unescape(p.toks[i].text)
	return s
}

// Linewise reports whether the program keeps no state between lines, so that their order doesn't matter.
func (p *Program) Linewise() bool {
	return !slices.ContainsFunc(p.toks, func(t token) bool {
		return t.assigns() || t.is("exit", "END", "[") || t == token{name, "NR"} || t == token{name, "FNR"}
	})
}

// OrderFree reports whether the order of a loop over an array can only change the order of the lines printed.
func (p *Program) OrderFree() bool {
	looping := false
	for i, t := range p.toks {
		looping = looping || t.is("for") && p.toks[i+3].is("in")
		if looping && t.is("break", "exit", "next", "printf", "=", "++", "--") {
			return false
		}
	}
	return true
}
