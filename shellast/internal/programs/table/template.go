package table

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
)

// An action is what a template does.
type action uint8

const (
	addTraits action = iota // also none, which adds no traits
	emit
	opaque
	execute
	script
)

// A template is one effect as the table spells it, such as "delete file <all> +force".
type template struct {
	action action
	verb   effect.Verb
	kind   effect.Kind
	target text
	argv   []text
	traits effect.Traits
}

// A text is a target or a word of a template: literal pieces and placeholders, in order.
type text []piece

// A piece is a literal, or a placeholder that takes the first of its sources which has a value.
type piece struct {
	literal  string
	sources  []string
	optional bool // with no value there is no effect, where else the target would be unknown
}

func (t template) changes() bool {
	return t.action != addTraits && (t.action != emit || t.verb != effect.Read)
}

func (d *decoder) template(s string) (template, error) {
	var t template
	words := strings.Fields(s)
	for len(words) > 0 && strings.HasPrefix(words[len(words)-1], "+") {
		name := words[len(words)-1][1:]
		trait, ok := effect.ParseTrait(name)
		if !ok {
			return t, fmt.Errorf("unknown trait %q; the traits are %s", name, strings.Join((^effect.Traits(0)).Names(), ", "))
		}
		t.traits |= trait
		words = words[:len(words)-1]
	}
	if len(words) == 0 {
		if t.traits == 0 {
			return t, errors.New("an effect is empty; write none for a call that changes nothing")
		}
		return t, nil
	}
	verb, rest := words[0], words[1:]
	switch {
	case verb == "none" || verb == "opaque":
		if len(rest) > 0 {
			return t, fmt.Errorf("%s takes no target", verb)
		}
		if verb == "opaque" {
			t.action = opaque
		}
		return t, nil
	case verb == "task":
		t.action, t.verb, t.kind = emit, effect.Run, effect.Task
		if len(rest) == 0 && !d.tool {
			rest = []string{"<command>"}
		}
	case verb == "shell":
		t.action = script
	case verb == "exec":
		t.action = execute
		for _, w := range rest {
			arg, err := d.text(w)
			if err != nil {
				return t, err
			}
			t.argv = append(t.argv, arg)
		}
	case !argv.In(verb, "read write delete stop restart send run"):
		return t, fmt.Errorf("unknown verb %q; use read, write, delete, stop, restart, send, run, task, exec, shell, opaque or none", verb)
	case len(rest) < 2 || strings.ContainsAny(rest[0], "<>/"):
		return t, fmt.Errorf("%q needs a kind and a target, as in: %s file <1>", s, verb)
	default:
		t.action, t.verb, t.kind, rest = emit, effect.Verb(verb), effect.Kind(rest[0]), rest[1:]
	}
	if len(rest) == 0 {
		return t, fmt.Errorf("%s needs something to run", verb)
	}
	var err error
	t.target, err = d.text(strings.Join(rest, " "))
	return t, err
}

func (d *decoder) text(s string) (text, error) {
	var t text
	for s != "" {
		literal, rest, found := strings.Cut(s, "<")
		if literal != "" {
			t = append(t, piece{literal: literal})
		}
		if !found {
			break
		}
		inner, rest, closed := strings.Cut(rest, ">")
		if !closed {
			return nil, fmt.Errorf("the placeholder <%s is not closed", inner)
		}
		var p piece
		inner, p.optional = strings.CutSuffix(inner, "?")
		p.sources = strings.Split(inner, "|")
		for _, source := range p.sources {
			if err := d.source(source); err != nil {
				return nil, err
			}
		}
		t, s = append(t, p), rest
	}
	return t, nil
}

// source checks one source of a placeholder, and notes the flags that must take a value for it.
func (d *decoder) source(s string) error {
	n, err := strconv.Atoi(strings.TrimSuffix(s, ".."))
	switch {
	case s == "":
		return errors.New("a placeholder is empty")
	case d.tool || s[0] == '=':
	case s[0] == '-':
		d.valued = append(d.valued, s)
	case s == "value":
		if d.ruleFlags == nil {
			return errors.New("<value> is a flag's value, so it belongs under flags or when")
		}
		d.valued = append(d.valued, d.ruleFlags...)
	case err == nil && n > 0, argv.In(s, "all last init tail args sub command"):
	default:
		return fmt.Errorf("unknown placeholder <%s>; use a position, all, last, init, tail, args, sub, command, value or a flag", s)
	}
	return nil
}
