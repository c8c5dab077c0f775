package awk

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"
)

// arity gives the least and the most arguments of each supported function.
var arity = map[string][2]int{
	"length": {0, 1}, "substr": {2, 3}, "index": {2, 2}, "split": {2, 3}, "sub": {2, 3}, "gsub": {2, 3}, "match": {2, 2},
	"sprintf": {1, 99}, "tolower": {1, 1}, "toupper": {1, 1}, "int": {1, 1}, "system": {1, 1},
}

// ascii returns a value's text, which must count the same in bytes and in characters.
func (m *machine) ascii(v value) string {
	s := v.String()
	m.spend(len(s))
	require(utf8.RuneCountInString(s) == len(s))
	return s
}

func (c *compiler) call(name string, args []expr) expr {
	require(arity[name][0] <= len(args) && len(args) <= arity[name][1])
	if len(args) < arity[name][1] && (name == "length" || name == "sub" || name == "gsub") {
		args = append(args, c.fieldAt(constant(num(0)), false))
	}
	if name == "system" {
		// What the command returns is not known, so nothing may depend on it.
		return expr{get: abort, effect: func() {
			c.spend(4096)
			c.Commands = append(c.Commands, args[0].get().String())
		}}
	}
	return rvalue(func() value { return c.apply(name, args) })
}

func (c *compiler) apply(name string, args []expr) value {
	arg := func(i int) string { return c.ascii(args[i].get()) }
	switch name {
	case "length":
		if array, ok := c.arrays[args[0].name]; ok {
			return num(float64(len(array)))
		}
		return num(float64(len(arg(0))))
	case "substr":
		s, from, size := arg(0), args[1].get(), num(maxText)
		if len(args) == 3 {
			size = args[2].get()
		}
		require(from.int() >= 1 && from.number() == float64(from.int()) && size.number() == float64(size.int()))
		s = s[min(from.int()-1, len(s)):]
		return text(s[:max(0, min(size.int(), len(s)))])
	case "index":
		return num(float64(strings.Index(arg(0), arg(1)) + 1))
	case "split":
		return c.splitInto(args)
	case "sub", "gsub":
		return c.substitute(args, name == "gsub")
	case "match":
		s := arg(0)
		c.vars["RSTART"], c.vars["RLENGTH"] = num(0), num(-1)
		if at := c.patternOf(args[1]).FindStringIndex(s); at != nil {
			c.vars["RSTART"], c.vars["RLENGTH"] = num(float64(at[0]+1)), num(float64(at[1]-at[0]))
		}
		return c.vars["RSTART"]
	case "sprintf":
		return text(c.sprintf(values(args)))
	case "tolower":
		return text(strings.ToLower(arg(0)))
	case "toupper":
		return text(strings.ToUpper(arg(0)))
	}
	return num(math.Trunc(args[0].get().number()))
}

func (c *compiler) splitInto(args []expr) value {
	s, sep := args[0].get().String(), c.vars["FS"].String()
	if len(args) == 3 && args[2].pattern != nil {
		sep = "(" + *args[2].pattern + ")"
	} else if len(args) == 3 {
		sep = args[2].get().String()
	}
	require(args[1].name != "")
	array := c.array(args[1].name)
	clear(array)
	for i, v := range c.split(s, sep) {
		array[strconv.Itoa(i+1)] = v
	}
	return num(float64(len(array)))
}

func (c *compiler) substitute(args []expr, global bool) value {
	re, with, target := c.patternOf(args[0]), args[1].get().String(), args[2]
	require(target.set != nil && !target.impure && !strings.Contains(with, `\`))
	old, n := target.get().String(), 0
	c.spend(len(old))
	s := re.ReplaceAllStringFunc(old, func(match string) string {
		if n > 0 && !global {
			return match
		}
		n++
		c.spend(len(with) + strings.Count(with, "&")*len(match))
		return strings.ReplaceAll(with, "&", match)
	})
	if n > 0 {
		target.set(text(s))
	}
	return num(float64(n))
}

// conversion matches a supported conversion of printf, or else a lone %.
var conversion = regexp.MustCompile(`%(?:[-+ .0-9]{0,5}[%sdif])?`)

func (m *machine) sprintf(args []value) string {
	require(len(args) > 0)
	size := 0
	s := conversion.ReplaceAllStringFunc(args[0].String(), func(spec string) (s string) {
		flags, verb := spec[:len(spec)-1], spec[len(spec)-1]
		require(flags != "")
		if verb == '%' {
			return "%"
		}
		args = args[1:]
		require(len(args) > 0)
		switch {
		case spec == "%s":
			s = args[0].String()
		case verb == 's':
			require(!strings.HasPrefix(spec, "%0"))
			s = fmt.Sprintf(spec, m.ascii(args[0]))
		case verb == 'f':
			s = fmt.Sprintf(spec, args[0].number())
		default:
			s = fmt.Sprintf(flags+"d", args[0].int())
		}
		size += len(s)
		require(size <= maxText)
		return s
	})
	m.spend(len(s))
	return s
}
