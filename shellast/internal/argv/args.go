// Package argv holds what the models of programs share. Its lists of names are strings of space-separated words.
package argv

import (
	"slices"
	"strings"

	"ampstat/shellast/internal/proc"
)

// Args is a parsed argument list.
type Args struct{ proc.Args }

// Parse sorts args into flags and operands. The flags in valued take a value.
func Parse(args []proc.Word, valued string) Args {
	return Args{proc.Spec{Valued: valued}.Parse(args)}
}

// Pflag is Parse for the programs that also take -n=value and -A=false, as kubectl and gh do.
func Pflag(args []proc.Word, valued string) Args {
	assigns := func(w proc.Word) bool {
		return len(w.Text) > 2 && w.Text[0] == '-' && w.Text[1] != '=' && w.Text[2] == '='
	}
	if !slices.ContainsFunc(args, assigns) {
		return Parse(args, valued)
	}
	var plain []proc.Word
	for i, w := range args {
		if w.Text == "--" {
			plain = append(plain, args[i:]...)
			break
		}
		name, value, attached := Cut(w, "=")
		switch {
		case !attached || !assigns(w) || i > 0 && In(args[i-1].Text, valued):
			plain = append(plain, w)
		case In(name.Text, valued):
			plain = append(plain, name, value)
		case !Off(value):
			plain = append(plain, name)
		}
	}
	return Parse(plain, valued)
}

// Head is Parse for a program whose flags end at its first operand.
func Head(args []proc.Word, valued string) Args {
	return Args{proc.Spec{Valued: valued, Ordered: true}.Parse(args)}
}

// In reports whether s is one of the words in list.
func In(s, list string) bool { return proc.InList(s, list) }

// Off reports whether value switches a flag off, as in --force=false.
func Off(value proc.Word) bool {
	return value.Exact() && len(value.Text) <= len("false") && In(strings.ToLower(value.Text), "false 0 f no none")
}

// Has reports whether any of the flags was given.
func (a Args) Has(names string) bool {
	_, ok := a.Get(names)
	return ok
}

// On reports whether any of the switches was given and may be on.
func (a Args) On(names string) bool {
	v, ok := a.Get(names)
	return ok && !Off(v)
}

// Sure reports whether any of the switches is known to be on, as a dry run has to be.
func (a Args) Sure(names string) bool {
	v, ok := a.Get(names)
	return ok && v.Exact() && !Off(v)
}

// Get returns the value of the last of the flags.
func (a Args) Get(names string) (proc.Word, bool) {
	for i := len(a.Flags) - 1; i >= 0; i-- {
		if f := &a.Flags[i]; In(f.Name, names) {
			return f.Value, true
		}
	}
	return proc.Word{}, false
}

// Or returns the value of the last of the flags, or else fallback.
func (a Args) Or(names string, fallback proc.Word) proc.Word {
	if v, ok := a.Get(names); ok {
		return v
	}
	return fallback
}

// All returns the values of all the flags, in order.
func (a Args) All(names string) []proc.Word {
	var values []proc.Word
	for _, f := range a.Flags {
		if In(f.Name, names) {
			values = append(values, f.Value)
		}
	}
	return values
}

// Only reports whether every flag is among names and every argument is known.
func (a Args) Only(names string) bool {
	for _, f := range a.Flags {
		if !In(f.Name, names) || !f.Value.Exact() {
			return false
		}
	}
	return !a.Vague && AllExact(a.Operands)
}

// At returns operand i, which is unknown if there is none.
func (a Args) At(i int) proc.Word {
	if i < 0 || i >= len(a.Operands) {
		return proc.Unknown("?", "the command does not name it")
	}
	return a.Operands[i]
}

// Text returns operand i if it is known, or else "".
func (a Args) Text(i int) string {
	if w := a.At(i); w.Exact() {
		return w.Text
	}
	return ""
}

// From returns the operands from i on.
func (a Args) From(i int) []proc.Word { return a.Operands[min(i, len(a.Operands)):] }

// Unabbreviate spells out the long flags that are the start of just one of names, as getopt_long does.
func Unabbreviate(args []proc.Word, names string) []proc.Word {
	copied := false
	for i, w := range args {
		if w.Text == "--" {
			break
		}
		name, _, _ := strings.Cut(w.Text, "=")
		if len(name) < 4 || !strings.HasPrefix(name, "--") || !w.HasPrefix(name) || In(name, names) {
			continue
		}
		var full []string
		for candidate := range strings.SplitSeq(names, " ") {
			if strings.HasPrefix(candidate, name) {
				full = append(full, candidate)
			}
		}
		if len(full) == 1 {
			if !copied {
				args, copied = slices.Clone(args), true
			}
			args[i] = Prefix(full[0], w.Cut(len(name)))
		}
	}
	return args
}
