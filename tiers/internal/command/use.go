package command

import (
	"slices"
	"strings"

	"ampstat/tiers/internal/client"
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

// Listed reports whether the command is on one of the gate's lists as it stands.
func (u *Use) Listed() bool { return u.Access != Unknown && u.Refused == "" }

func (u *Use) refuse(what string) {
	if u.Refused == "" {
		u.Refused = what
	}
}

// Look sets u to what the gate's lists make of a command, which has at least one word.
func (u *Use) Look(words []Word, v client.Version) {
	name, f, args := lookup(words)
	*u = Use{Name: name}
	if f == nil || v < f.since {
		return
	}
	u.Access = f.access
	flags, operands := splitInto(make([]string, 0, 8), args, f.valued)
	hasFlag := func(list string) bool {
		return list != "" && slices.ContainsFunc(flags, func(flag string) bool { return has(list, flag) })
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
		if w.Kind == Glob && (f.noGlob || f.access != Reads || v < client.ReadOnlyGlobs) {
			u.refuse("a glob")
		}
	}
	switch f.operands {
	case none, listing:
		if len(operands) > 0 && !hasFlag(f.list) {
			u.refuse("these arguments")
		}
	case filtered:
		if u.Read = operands; len(operands) > 0 && !hasFlag(f.pattern) {
			u.Read = operands[1:]
		}
	case files:
		if f.access >= Edits {
			u.Written = operands
		} else {
			u.Read = operands
		}
	}
	if f.check != nil {
		f.check(args, u)
	}
}

// lookup returns the form of a command, or nil, with its name and the arguments after that.
func lookup(words []Word) (name string, f *form, args []Word) {
	name = words[0].Value
	if !isFamily(name) || len(words) == 1 {
		return name, forms[name], words[1:]
	}
	name += " " + words[1].Value
	if f = forms[name]; f == nil && len(words) > 2 {
		if f = forms[name+" "+words[2].Value]; f != nil {
			return name + " " + words[2].Value, f, words[3:]
		}
	}
	return name, f, words[2:]
}

// shortFlags spells each short flag without allocating.
const shortFlags = "-a-b-c-d-e-f-g-h-i-j-k-l-m-n-o-p-q-r-s-t-u-v-w-x-y-z-A-B-C-D-E-F-G-H-I-J-K-L-M-N-O-P-Q-R-S-T-U-V-W-X-Y-Z"

// split parts arguments into flags, one by one and without their values, and operands.
func split(args []Word, valued string) (flags []string, operands []Word) {
	return splitInto(nil, args, valued)
}

// splitInto is split with room for the flags.
func splitInto(flags []string, args []Word, valued string) (_ []string, operands []Word) {
	for i := 0; i < len(args); i++ {
		arg := args[i].Value
		switch {
		case arg == "--":
			return flags, append(operands, args[i+1:]...)
		case !isFlag(arg) && (operands == nil || &operands[len(operands)-1] == &args[i-1]): // a run needs no copy
			operands = args[i-len(operands) : i+1 : i+1]
		case !isFlag(arg):
			operands = append(slices.Grow(operands, len(args)-i), args[i])
		case arg[1] == '-':
			flag, _, joined := strings.Cut(arg, "=")
			if flags = append(flags, flag); !joined && has(valued, flag) {
				i++
			}
		default:
			for j := 1; j < len(arg); j++ {
				at := strings.IndexByte(shortFlags, arg[j])
				if at < 1 {
					continue
				}
				flag := shortFlags[at-1 : at+1]
				if flags = append(flags, flag); has(valued, flag) {
					if j == len(arg)-1 {
						i++
					}
					break
				}
			}
		}
	}
	return flags, operands
}
