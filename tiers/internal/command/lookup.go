package command

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"ampstat/tiers/internal/claude"
)

// Access is what the gate takes a program to do.
type Access uint8

// The kinds of access.
const (
	Unknown Access = iota // it is on none of the gate's lists
	Reads
	Enters // cd
	Edits
	Removes
)

// A Use is what the gate makes of one simple command.
type Use struct {
	Name   string // the program, with its subcommand where the gate lists it so
	Access Access
	// Refused is what takes a listed program off the list, such as "-o", or "".
	Refused string
	// Doubt marks a form that the documentation covers but that lies beyond what was measured.
	Doubt bool
	// Read and Written are the paths that the gate checks, whether or not the form is refused.
	Read, Written []Word
}

func (u *Use) refuse(what string) { u.Refused = cmp.Or(u.Refused, what) }

// setFiles records the paths that the command works on, as read or written by its access.
func (u *Use) setFiles(paths []Word) {
	if u.Access >= Edits {
		u.Written = paths
	} else {
		u.Read = paths
	}
}

// Lookup returns what the gate's lists make of a command, which has at least one word.
func Lookup(words []Word, v claude.Version) Use {
	name, f, args := findForm(words)
	if f == nil || v < f.since {
		return Use{Name: name}
	}
	u := Use{Name: name, Access: f.access}
	flags, operands := split(args, f.valued)
	hasFlag := func(list string) bool {
		return slices.ContainsFunc(flags, func(flag string) bool { return has(list, flag) })
	}
	for _, flag := range flags {
		if has(f.refused, flag) || f.only != "" && !has(f.only, flag) {
			u.refuse(flag)
		}
	}
	if f.needs != "" && !hasFlag(f.needs) {
		u.refuse("these arguments")
	}
	for _, w := range args {
		if w.Kind == Glob && (f.noGlob || f.access != Reads || v < claude.ReadOnlyGlobs) {
			u.refuse("a glob")
		}
	}
	switch f.operands {
	case none:
		if len(operands) > 0 && !hasFlag(f.list) {
			u.refuse("these arguments")
		}
	case filtered:
		u.Read = operands
		if len(operands) > 0 && !hasFlag(f.pattern) {
			u.Read = operands[1:]
		}
	case files:
		u.setFiles(operands)
	}
	if f.check != nil {
		f.check(args, operands, &u)
	}
	return u
}

// findForm returns the form of a command, or nil, with its name and the arguments after that.
func findForm(words []Word) (name string, f *form, args []Word) {
	name = words[0].Value
	if !slices.Contains(listedBySubcommand, name) || len(words) == 1 {
		return name, forms[name], words[1:]
	}
	name += " " + words[1].Value
	if forms[name] == nil && len(words) > 2 {
		if longer := name + " " + words[2].Value; forms[longer] != nil {
			return longer, forms[longer], words[3:]
		}
	}
	return name, forms[name], words[2:]
}

// split parts arguments into operands and flags, the flags one by one and without their values.
// valued lists the flags that take a value.
func split(args []Word, valued string) (flags []string, operands []Word) {
	for i := 0; i < len(args); i++ {
		arg := args[i].Value
		switch {
		case arg == "--":
			return flags, append(operands, args[i+1:]...)
		case !isFlag(arg) && operands == nil:
			operands = args[i : i+1 : i+1]
		case !isFlag(arg):
			operands = append(operands, args[i])
		case arg[1] == '-':
			flag, _, joined := strings.Cut(arg, "=")
			flags = append(flags, flag)
			if !joined && has(valued, flag) {
				i++
			}
		default:
			for j, c := range arg {
				if c > unicode.MaxASCII || !unicode.IsLetter(c) {
					continue
				}
				flag := "-" + string(c)
				flags = append(flags, flag)
				if has(valued, flag) {
					if j == len(arg)-1 { // Otherwise the rest of the word is the value.
						i++
					}
					break
				}
			}
		}
	}
	return flags, operands
}

func isFlag(s string) bool { return len(s) > 1 && s[0] == '-' }

// has reports whether word is one of those in list, which white space separates.
func has(list, word string) bool {
	if strings.Contains(list, word) {
		for listed := range strings.FieldsSeq(list) {
			if listed == word {
				return true
			}
		}
	}
	return false
}
