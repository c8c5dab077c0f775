package powershell

import (
	"slices"
	"strings"

	"ampstat/shellast/internal/programs/table"
)

// An argument is -name, -name:value or a value.
type argument struct {
	name  string
	value *value
	// bare marks a word without quotes, tight a list without spaces, and splat a splatted variable
	// of unknown content.
	bare, tight, splat bool
}

// A signature lists a command's parameters, each with its spellings joined by |. A last positional
// one that ends in ... takes all the values that are left.
type signature struct{ positional, valued, switches []string }

// common has the parameters that every cmdlet takes.
var common = signature{
	valued: strings.Fields(`-ErrorAction|-ea -WarningAction|-wa -InformationAction|-infa
		-ProgressAction|-proga -OutBuffer|-ob -ErrorVariable|-ev -WarningVariable|-wv
		-InformationVariable|-iv -OutVariable|-ov -PipelineVariable|-pv`),
	switches: strings.Fields("-Verbose|-vb -Debug|-db -WhatIf|-wi -Confirm|-cf"),
}

func signatureOf(c *table.Cmdlet) signature {
	sig := signature{c.Positional, slices.Clip(c.Valued), c.Switches}
	if c.Globs {
		sig.valued = append(sig.valued, "-LiteralPath|-PSPath|-LP", "-Filter", "-Include", "-Exclude")
	}
	return sig
}

// A binding is a call's arguments by parameter.
type binding struct {
	named map[string]value
	rest  []value // the values that no parameter took
	// doubtful is set if an argument fits no parameter, so that the call may mean something else.
	doubtful bool
}

// nameOf returns the name by which a listed parameter goes.
func nameOf(parameter string) string {
	name, _, _ := strings.Cut(strings.TrimSuffix(parameter, "..."), "|")
	return name
}

// find returns the parameters that have a spelling which passes the test.
func (s signature) find(test func(spelling string) bool) (names []string) {
	for _, parameter := range slices.Concat(s.positional, s.valued, s.switches) {
		spellings := strings.Split(strings.ToLower(strings.TrimSuffix(parameter, "...")), "|")
		if name := nameOf(parameter); slices.ContainsFunc(spellings, test) && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// resolve returns the parameter that a name or its start stands for, or "", and whether that is a
// switch. A command's own parameters come before the common ones.
func (s signature) resolve(given string) (name string, isSwitch bool) {
	given = strings.ToLower(given)
	whole := func(spelling string) bool { return spelling == given }
	start := func(spelling string) bool { return strings.HasPrefix(spelling, given) }
	for _, test := range []func(string) bool{whole, start} {
		for _, sig := range []signature{s, common} {
			names := sig.find(test)
			if len(names) > 1 {
				return "", false
			}
			if len(names) == 1 {
				return names[0], signature{sig.positional, sig.valued, nil}.find(test) == nil
			}
		}
	}
	return "", false
}

func (s signature) bind(args []argument) binding {
	b := binding{named: map[string]value{}}
	for i := 0; i < len(args); i++ {
		a := args[i]
		if a.name == "" {
			v := *a.value
			if b.doubtful = b.doubtful || a.splat; b.doubtful && v.kind != kindBlock {
				v = derived("an earlier argument fits no parameter", v)
			}
			b.rest = append(b.rest, v)
			continue
		}
		switch name, isSwitch := s.resolve(a.name); {
		case name == "" && a.value != nil:
			b.named[a.name] = *a.value
		case name == "":
			b.doubtful = true
		case a.value != nil:
			b.named[name] = *a.value
		case isSwitch:
			b.named[name] = boolean(true)
		case i+1 < len(args) && args[i+1].name == "":
			i++
			b.named[name] = *args[i].value
		}
	}
	if v, ok := b.named["-LiteralPath"]; ok {
		b.named["-Path"] = v
	}
	for _, parameter := range s.positional {
		_, taken := b.named[nameOf(parameter)]
		switch {
		case taken || len(b.rest) == 0:
		case strings.HasSuffix(parameter, "...") && len(b.rest) > 1:
			b.named[nameOf(parameter)], b.rest = list(b.rest), nil
		default:
			b.named[nameOf(parameter)], b.rest = b.rest[0], b.rest[1:]
		}
	}
	return b
}

func (b binding) has(name string) bool {
	_, ok := b.named[name]
	return ok
}

// get returns a parameter's value, which is unknown if the call gives none.
func (b binding) get(name string) value {
	if v, ok := b.named[name]; ok {
		return v
	}
	return unknown("?", "the call does not name it")
}

// on reports whether a switch may be on.
func (b binding) on(name string) bool {
	holds, known := b.get(name).truth()
	return b.has(name) && (holds || !known)
}

// only reports whether the call has no parameters but common ones and those in the list.
func (b binding) only(list string) bool {
	for name := range b.named {
		if found, _ := (signature{valued: strings.Fields(list)}).resolve(name); found == "" {
			return false
		}
	}
	return !b.doubtful && len(b.rest) == 0
}
