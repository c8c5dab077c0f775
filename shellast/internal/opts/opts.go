// Package opts parses a program's arguments against the full list of its flags,
// so that a model can tell a flag that it understands from one that it doesn't.
package opts

import (
	"slices"
	"strings"
	"sync"

	"ampstat/shellast/internal/proc"
)

// A Syntax lists a program's flags, separated by spaces. Spellings of one flag are joined by |.
// A final = means that it takes a value, and a final ? that it takes one if attached:
//
//	-f|--force -t|--target-directory= --backup?
type Syntax struct {
	list  string
	once  sync.Once
	spec  proc.Spec
	first map[string]string
}

// New returns the syntax that list describes. It does no work until it is used.
func New(list string) *Syntax { return &Syntax{list: list} }

func (s *Syntax) compile() {
	s.first = map[string]string{"--help": "--help", "--version": "--help"}
	for entry := range strings.FieldsSeq(s.list) {
		names := strings.Split(strings.TrimRight(entry, "=?"), "|")
		for _, name := range names {
			s.first[name] = names[0]
		}
		switch entry[len(entry)-1] {
		case '=':
			s.spec.Valued += " " + strings.Join(names, " ")
		case '?':
			s.spec.Optional += " " + strings.Join(names, " ")
		}
	}
}

// Args are parsed arguments in which each flag goes by its first spelling.
type Args struct {
	proc.Args
	Stray string // a flag that the syntax doesn't list, if there was one
}

// Parse sorts args into flags and operands.
func (s *Syntax) Parse(args []proc.Word) Args {
	s.once.Do(s.compile)
	a := Args{Args: s.spec.Parse(args)}
	for i, f := range a.Flags {
		if name, ok := s.first[f.Name]; ok {
			a.Flags[i].Name = name
		} else {
			a.Stray = f.Name
		}
	}
	return a
}

// Only reports whether all of the flags are among those named, with known values.
func (a Args) Only(names ...string) bool {
	return !a.Vague && !slices.ContainsFunc(a.Flags, func(f proc.Flag) bool {
		return !slices.Contains(names, f.Name) || f.Value.Certainty != "" && !f.Value.Exact()
	})
}

// Text returns the text of a flag's last value, or def if it was not given.
func (a Args) Text(name, def string) string {
	if w, ok := a.Value(name); ok {
		return w.Text
	}
	return def
}

// Strict is Parse for a program that can write or execute. A flag that isn't listed makes the call opaque.
// It returns false if the program would only print its help.
func (s *Syntax) Strict(c *proc.Invocation, args []proc.Word) (Args, bool) {
	a := s.Parse(args)
	if a.Stray != "" {
		c.Opaque(c.Name, "the flag "+a.Stray+" is not modelled")
	}
	// BSD programs take a later --help as a file name, and go ahead.
	return a, len(args) == 0 || !args[0].Exact() || args[0].Text != "--help" && args[0].Text != "--version"
}
