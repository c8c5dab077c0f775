package proc

import (
	"slices"
	"strings"

	"ampstat/shellast/internal/effect"
)

// A Spec is a program's flag syntax. Its lists have white space between the flags, which are spelled with their dashes.
type Spec struct {
	Valued   string // take a value, attached or as the next argument
	Optional string // take a value only if it is attached: -i.bak, --color=auto
	// Ordered ends the flags at the first operand, as for wrappers and subcommands.
	Ordered bool
	// OneDash reads -name as one flag, not as -n -a -m -e.
	OneDash bool
}

// A Flag is one flag as it was given. Value is the exact empty word if it has none.
type Flag struct {
	Name  string
	Value Word
}

// Args is a parsed argument list.
type Args struct {
	Flags    []Flag
	Operands []Word // may share memory with the arguments, so must be copied before they are changed
	// Dashes is the number of operands before --, or -1 if there was none.
	Dashes int
	// Vague is set where an operand of unknown value may really be a flag.
	Vague bool
}

// Parse sorts args into flags and operands as getopt does. A flag that s doesn't list takes no value.
func (s Spec) Parse(args []Word) Args {
	a := Args{Dashes: -1}
	for len(args) > 0 {
		switch w := &args[0]; {
		case w.Exact() && w.Text == "--":
			a.Dashes = len(a.Operands)
			a.addOperands(args[1:])
			return a
		case w.isFlag():
			if a.Flags == nil {
				a.Flags = make([]Flag, 0, s.flagWords(args))
			}
			args = s.flag(&a, *w, args[1:])
		case s.Ordered:
			a.Vague = a.Vague || w.mayBeFlag()
			a.addOperands(args)
			return a
		default:
			n := 0
			for ; n < len(args) && !args[n].isFlag(); n++ {
				a.Vague = a.Vague || args[n].mayBeFlag()
			}
			a.addOperands(args[:n])
			args = args[n:]
		}
	}
	return a
}

func (w Word) isFlag() bool {
	head := w.head()
	return len(head) > 1 && head[0] == '-'
}

func (w Word) mayBeFlag() bool {
	return w.Certainty == effect.Unknown && !w.Digits && (w.Split || w.Prefix == "" || w.Prefix == "-")
}

// flagWords estimates how many flags there are in args.
func (s *Spec) flagWords(args []Word) (n int) {
	for i := range args {
		if args[i].isFlag() {
			n++
		} else if s.Ordered {
			break
		}
	}
	return n
}

// addOperands copies nothing while the operands stand together, as they mostly do.
func (a *Args) addOperands(words []Word) {
	if a.Operands == nil && len(words) > 0 {
		a.Operands = slices.Clip(words)
	} else {
		a.Operands = append(a.Operands, words...)
	}
}

// InList reports whether s is one of the words in list.
func InList(s, list string) bool {
	for from := 0; s != ""; {
		i := strings.Index(list[from:], s)
		if i < 0 {
			break
		}
		i += from
		if from = i + len(s); (i == 0 || list[i-1] <= ' ') && (from == len(list) || list[from] <= ' ') {
			return !strings.ContainsFunc(s, func(r rune) bool { return r <= ' ' })
		}
	}
	return false
}

// shortFlag spells the flag at i in a cluster such as -rf.
func shortFlag(cluster string, i int) string {
	if i == 1 {
		return cluster[:2]
	}
	return "-" + cluster[i:i+1]
}

// flag adds the flags in w to a, and returns the arguments that it did not use.
func (s Spec) flag(a *Args, w Word, rest []Word) []Word {
	add := func(name string, value Word, attached bool) {
		if !attached {
			value = Lit("")
			if InList(name, s.Valued) && len(rest) > 0 {
				value, rest = rest[0], rest[1:]
			}
		}
		a.Flags = append(a.Flags, Flag{name, value})
	}
	head := w.head()
	if s.OneDash || head[1] == '-' {
		name, _, attached := strings.Cut(head, "=")
		a.Vague = a.Vague || !attached && !w.Exact()
		add(name, w.Cut(len(name)+1), attached)
		return rest
	}
	for i := 1; i < len(head); i++ {
		name := shortFlag(head, i)
		if InList(name, s.Valued) || InList(name, s.Optional) {
			add(name, w.Cut(i+1), i+1 < len(head) || !w.Exact())
			return rest
		}
		add(name, Word{}, false)
	}
	a.Vague = a.Vague || !w.Exact()
	return rest
}

// Has reports whether any of the named flags was given.
func (a Args) Has(names ...string) bool {
	_, ok := a.Value(names...)
	return ok
}

// Value returns the value of the last of the named flags.
func (a Args) Value(names ...string) (Word, bool) {
	for _, f := range slices.Backward(a.Flags) {
		if slices.Contains(names, f.Name) {
			return f.Value, true
		}
	}
	return Word{}, false
}

// Values returns the values of all the named flags, in order.
func (a Args) Values(names ...string) []Word {
	var values []Word
	for _, f := range a.Flags {
		if slices.Contains(names, f.Name) {
			values = append(values, f.Value)
		}
	}
	return values
}
