package table

import (
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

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

// template decodes the effect s, which is part of the node n.
func (d *decoder) template(n *yaml.Node, s string) (t template) {
	words := strings.Fields(s)
	for len(words) > 0 && strings.HasPrefix(words[len(words)-1], "+") {
		name := words[len(words)-1][1:]
		trait, ok := effect.ParseTrait(name)
		d.require(ok, n, "unknown trait %q; the traits are %s", name, allTraits)
		t.traits |= trait
		words = words[:len(words)-1]
	}
	if len(words) == 0 {
		d.require(t.traits != 0, n, "an effect is empty; write none for a call that changes nothing")
		return t
	}
	verb, rest := words[0], words[1:]
	switch {
	case verb == "none" || verb == "opaque":
		d.require(len(rest) == 0, n, "%s takes no target", verb)
		if verb == "opaque" {
			t.action = opaque
		}
		return t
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
			t.argv = append(t.argv, d.text(n, w))
		}
	case !argv.In(verb, "read write delete stop restart send run"):
		d.fail(n, "unknown verb %q; use read, write, delete, stop, restart, send, run, task, exec, shell, opaque or none", verb)
	case len(rest) < 2 || strings.ContainsAny(rest[0], "<>/"):
		d.fail(n, "%q needs a kind and a target, as in: %s file <1>", s, verb)
	default:
		t.action, t.verb, t.kind, rest = emit, effect.Verb(verb), effect.Kind(rest[0]), rest[1:]
	}
	d.require(len(rest) > 0, n, "%s needs something to run", verb)
	t.target = d.text(n, strings.Join(rest, " "))
	return t
}

var allTraits = strings.Join((^effect.Traits(0)).Names(), ", ")

func (d *decoder) text(n *yaml.Node, s string) (t text) {
	for s != "" {
		literal, rest, found := strings.Cut(s, "<")
		if literal != "" {
			t = append(t, piece{literal: literal})
		}
		if !found {
			break
		}
		inner, rest, closed := strings.Cut(rest, ">")
		d.require(closed, n, "the placeholder <%s is not closed", inner)
		inner, optional := strings.CutSuffix(inner, "?")
		p := piece{sources: strings.Split(inner, "|"), optional: optional}
		for _, source := range p.sources {
			d.source(n, source)
		}
		t, s = append(t, p), rest
	}
	return t
}

// source checks one source of a placeholder, and notes the flags that must take a value for it.
func (d *decoder) source(n *yaml.Node, s string) {
	position, err := strconv.Atoi(strings.TrimSuffix(s, ".."))
	switch {
	case s == "":
		d.fail(n, "a placeholder is empty")
	case d.tool || s[0] == '=':
	case s[0] == '-':
		d.valued = append(d.valued, s)
	case s == "value":
		d.require(d.ruleFlags != nil, n, "<value> is a flag's value, so it belongs under flags or when")
		d.valued = append(d.valued, d.ruleFlags...)
	case err == nil && position > 0, argv.In(s, "all last init tail args sub command"):
	default:
		d.fail(n, "unknown placeholder <%s>; use a position, all, last, init, tail, args, sub, command, value or a flag", s)
	}
}
