package argv

import (
	"slices"
	"strings"

	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/proc"
)

// A Syntax describes a program's flags. The zero value reads every flag as a switch.
type Syntax struct {
	Valued   string // flags that take a value, attached or as the next argument
	Optional string // flags that take a value only if it is attached: -i.bak, --color=auto
	Switches string // flags that are known to take no value

	// Ordered ends the flags at the first operand, as for wrappers and subcommands.
	Ordered bool
	// OneDash reads -name as one flag, not as -n -a -m -e.
	OneDash bool
	// Pflag also accepts -n=value and -A=false, as kubectl and gh do.
	Pflag bool

	// ValuedByDefault is for the cloud programs, which have too many flags to list. Every flag
	// takes a value unless it is among Switches or starts with --no-.
	ValuedByDefault bool
	// ListsAfter applies with ValuedByDefault, unless it is 0. Once there are that many
	// operands, a flag in the plural takes all the words up to the next flag.
	ListsAfter int

	canonical map[string]string // the first spelling of each flag given to Declare
}

// Declare returns the syntax of a program from a list of its flags. The spellings of one flag are
// joined by |, and parsed flags go by the first. A final = means that the flag takes a value, and
// a final ? that it takes one if it is attached:
//
//	-f|--force -t|--target-directory= --backup?
func Declare(list string) Syntax {
	s := Syntax{canonical: map[string]string{}}
	for entry := range strings.FieldsSeq("--help|--version " + list) {
		names := strings.Split(strings.TrimRight(entry, "=?"), "|")
		for _, name := range names {
			s.canonical[name] = names[0]
		}
		switch spellings := " " + strings.Join(names, " "); entry[len(entry)-1] {
		case '=':
			s.Valued += spellings
		case '?':
			s.Optional += spellings
		default:
			s.Switches += spellings
		}
	}
	return s
}

// Parse is [Syntax.Parse] for a program that follows getopt, given its flags that take a value.
func Parse(args []proc.Word, valued string) Args { return Syntax{Valued: valued}.Parse(args) }

// Parse sorts args into flags and operands. A flag that s doesn't list is marked Unlisted, and is
// read as a switch unless s is ValuedByDefault; see [Args.Targets]. Of contrary switches only the
// last is kept. The operands may share memory with args.
func (s Syntax) Parse(args []proc.Word) Args {
	p := parser{Syntax: s, rest: args, out: Args{Dashes: -1}}
	for len(p.rest) > 0 {
		words := p.rest
		switch w := p.next(); {
		case w.Exact() && w.Text == "--":
			p.endFlags()
		case s.ValuedByDefault && w.HasPrefix("-") && w.Text != "-":
			p.valuedFlag(w)
		case !isFlag(w):
			p.operand(words)
		case s.OneDash || w.HasPrefix("--"):
			p.longFlag(w)
		case s.Pflag && strings.Index(w.Head(), "=") == len("-n"):
			p.assignedFlag(w)
		default:
			p.cluster(w)
		}
	}
	p.out.DropOverridden(s.Valued)
	return p.out
}

// Strict is Parse for a program that can write or execute, where an unlisted flag makes the call
// opaque. It returns false if the program would only print its help or version.
func (s Syntax) Strict(c *proc.Invocation, args []proc.Word) (Args, bool) {
	a := s.Parse(args)
	if name := a.Unlisted(); name != "" {
		c.Opaque(c.Name, "the flag "+name+" is not modelled")
	}
	// BSD programs take a later --help as a file name, and go ahead.
	help := len(args) > 0 && args[0].Exact() && In(args[0].Text, "--help --version")
	return a, !help
}

// Model returns the model that reads its arguments with [Syntax.Strict], and passes them to run.
func (s Syntax) Model(run func(*proc.Invocation, Args) proc.Result) proc.Model {
	return func(c *proc.Invocation) proc.Result {
		if a, ok := s.Strict(c, c.Args); ok {
			return run(c, a)
		}
		return proc.Result{}
	}
}

func isFlag(w proc.Word) bool { return w.HasPrefix("-") && len(w.Head()) > 1 }

// mayBeFlag reports whether w has an unknown part that could make it a flag.
func mayBeFlag(w proc.Word) bool {
	return w.Certainty == effect.Unknown && !w.Digits &&
		(w.Split || w.Prefix == "" || w.Prefix == "-")
}

// A parser moves words from rest to out.
type parser struct {
	Syntax
	rest []proc.Word
	out  Args
}

func (p *parser) next() proc.Word {
	w := p.rest[0]
	p.rest = p.rest[1:]
	return w
}

// add records a flag. Every flag passes through it.
func (p *parser) add(name string, value proc.Word) {
	f := Flag{Name: name, Value: value, Position: len(p.out.Operands)}
	if first, ok := p.canonical[name]; ok {
		f.Name = first
	} else {
		f.Unlisted = !In(name, p.Valued) && !In(name, p.Optional) && !In(name, p.Switches)
	}
	p.out.Flags = append(p.out.Flags, f)
}

// addDetached records a flag that has no value attached, with the next word if it takes one.
func (p *parser) addDetached(name string) {
	if In(name, p.Valued) && len(p.rest) > 0 {
		p.add(name, p.next())
	} else {
		p.add(name, proc.Lit(""))
		p.markUnlisted()
	}
}

// operand records the word that was just read, which is the first of words.
func (p *parser) operand(words []proc.Word) {
	p.out.MayHideFlag = p.out.MayHideFlag || mayBeFlag(words[0])
	n := 1
	if p.Ordered {
		n, p.rest = len(words), nil
	}
	// Most calls have one operand, or all of them last, and then need no copy.
	if p.out.Operands == nil {
		p.out.Operands = words[:n:n]
	} else {
		p.out.Operands = append(slices.Grow(p.out.Operands, len(words)), words[:n]...)
	}
}

// endFlags takes the words after --. A cloud program passes them on to another program, so there
// they are the value of a flag named --, and not operands.
func (p *parser) endFlags() {
	if p.ValuedByDefault {
		p.add("--", proc.Join(p.rest...))
	} else {
		p.out.Dashes = len(p.out.Operands)
		p.out.Operands = append(p.out.Operands, p.rest...)
	}
	p.rest = nil
}

// longFlag reads --name or --name=value.
func (p *parser) longFlag(w proc.Word) {
	name, _, attached := strings.Cut(w.Head(), "=")
	if attached {
		p.add(name, w.Cut(len(name)+1))
		return
	}
	p.out.MayHideFlag = p.out.MayHideFlag || !w.Exact()
	p.addDetached(name)
}

// assignedFlag reads -n=value, -A=true as -A, and -A=false as taking back any -A.
func (p *parser) assignedFlag(w proc.Word) {
	switch name, value, _ := Cut(w, "="); {
	case In(name.Text, p.Valued):
		p.add(name.Text, value)
	case !IsOff(value):
		p.add(name.Text, proc.Lit(""))
	default:
		p.out.Flags = slices.DeleteFunc(p.out.Flags, func(f Flag) bool { return f.Name == name.Text })
	}
}

// cluster reads short flags such as -rf. The first that takes a value gets the rest of the word.
func (p *parser) cluster(w proc.Word) {
	head := w.Head()
	for i := 1; i < len(head); i++ {
		name := head[:2]
		if i > 1 {
			name = "-" + head[i:i+1]
		}
		switch {
		case !In(name, p.Valued) && !In(name, p.Optional) && (i+1 < len(head) || !w.Exact()):
			p.add(name, proc.Lit(""))
			continue
		case i+1 < len(head) || !w.Exact():
			p.add(name, w.Cut(i+1))
		default:
			p.addDetached(name)
		}
		return
	}
	p.out.MayHideFlag = p.out.MayHideFlag || !w.Exact()
}

// valuedFlag reads a flag under ValuedByDefault. A flag with a list is recorded once for each item.
func (p *parser) valuedFlag(w proc.Word) {
	flag, value, attached := Cut(w, "=")
	name := flag.Text
	takesValue := !In(name, p.Switches) && !strings.HasPrefix(name, "--no-")
	valueFollows := func() bool {
		return takesValue && len(p.rest) > 0 && (!p.rest[0].HasPrefix("-") || p.rest[0].Text == "-")
	}
	if !attached && valueFollows() {
		value = p.next()
	}
	p.add(name, value)
	isList := strings.HasSuffix(name, "s") && p.ListsAfter > 0 && len(p.out.Operands) >= p.ListsAfter
	for isList && valueFollows() {
		p.add(name, p.next())
	}
}

// usualSwitches take no value in a program that doesn't list them as taking one.
const usualSwitches = `-y --yes -q --quiet --silent -v --verbose --debug --force --all --recursive
	--dry-run --json --non-interactive -0 -1 -2 -3 -4 -5 -6 -7 -8 -9`

func isUsualSwitch(name string) bool {
	return In(name, usualSwitches) || strings.HasPrefix(name, "--no-")
}

// Targets returns a for a model that takes the targets of a change from the operands. An operand
// straight after an unlisted flag may be that flag's value, so it and all later ones are made
// unknown. The first skip operands are words that the model has recognized, such as a subcommand,
// and so are no flag's value.
func (a Args) Targets(skip int) Args {
	i := slices.IndexFunc(a.Flags, func(f Flag) bool { return f.MayTakeOperand && f.Position >= skip })
	if i < 0 {
		return a
	}
	f := a.Flags[i]
	a.Operands = slices.Clone(a.Operands)
	for j := f.Position; j < len(a.Operands); j++ {
		w := &a.Operands[j]
		w.Prefix, w.Certainty = w.Head(), effect.Unknown
		w.Provenance = "the flag " + f.Name + " is not known, and may take a value"
	}
	return a
}

// markUnlisted notes that the last flag, which has no value attached, may take the next word.
func (p *parser) markUnlisted() {
	f := &p.out.Flags[len(p.out.Flags)-1]
	f.MayTakeOperand = f.Unlisted && len(p.rest) > 0 && !isFlag(p.rest[0]) && !isUsualSwitch(f.Name)
}
