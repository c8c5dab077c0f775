package spec

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"go.yaml.in/yaml/v3"

	"ampstat/shellast"
)

// A decoder walks YAML nodes by hand, since decoding into structs loses the lines. It keeps the
// first mistake and goes on with zero values, so that its callers need not check each step.
type decoder struct {
	file string
	err  error

	nestedTests int
}

func (d *decoder) failf(line int, format string, args ...any) {
	if d.err == nil {
		d.err = fmt.Errorf("%s:%d: %s", d.file, line, fmt.Sprintf(format, args...))
	}
}

// A reader takes the value of one key.
type reader func(*yaml.Node)

// keys gives the reader of each key that a mapping may have.
type keys map[string]reader

func resolve(n *yaml.Node) *yaml.Node {
	if n.Kind == yaml.AliasNode {
		return n.Alias
	}
	return n
}

// pairs visits a mapping's entries in order, then those that it merges in with <<.
func (d *decoder) pairs(n *yaml.Node, visit func(key, value *yaml.Node)) {
	seen, merged := map[string]bool{}, map[*yaml.Node]bool{}
	for todo := []*yaml.Node{n}; len(todo) > 0 && d.err == nil; todo = todo[1:] {
		m := resolve(todo[0])
		if merged[m] {
			continue
		}
		merged[m] = true
		if m.Kind != yaml.MappingNode {
			d.failf(m.Line, "expected keys with values here")
			return
		}
		for i := 0; i < len(m.Content); i += 2 {
			key, value := m.Content[i], resolve(m.Content[i+1])
			switch {
			case key.Tag == "!!merge":
				todo = append(todo, items(value)...)
			case !seen[key.Value]:
				seen[key.Value] = true
				visit(key, value)
			case len(merged) == 1:
				d.failf(key.Line, "key %q is given twice", key.Value)
			}
		}
	}
}

// mapping hands each value to the reader of its key.
func (d *decoder) mapping(n *yaml.Node, known keys) {
	d.pairs(n, func(key, value *yaml.Node) {
		if read, ok := known[key.Value]; ok {
			read(value)
		} else {
			names := strings.Join(slices.Sorted(maps.Keys(known)), ", ")
			d.failf(key.Line, "unknown key %q; the keys here are %s", key.Value, names)
		}
	})
}

func (d *decoder) nested(known keys) reader {
	return func(n *yaml.Node) { d.mapping(n, known) }
}

// mapOf reads a mapping whose keys the file chooses.
func mapOf[M ~map[string]V, V any](d *decoder, to *M, read func(*yaml.Node) V) reader {
	return func(n *yaml.Node) {
		*to = M{}
		d.pairs(n, func(key, value *yaml.Node) { (*to)[key.Value] = read(value) })
	}
}

// items returns the values of a field that takes one value or a list.
func items(n *yaml.Node) []*yaml.Node {
	if n.Kind == yaml.SequenceNode {
		return n.Content
	}
	return []*yaml.Node{n}
}

// each reads every value of a list that may be empty.
func each(read reader) reader {
	return func(n *yaml.Node) {
		for _, item := range items(n) {
			if n.Tag != "!!null" {
				read(resolve(item))
			}
		}
	}
}

// oneOrMore is each for a test's values, where an empty list would match everything.
func (d *decoder) oneOrMore(read reader) reader {
	return func(n *yaml.Node) {
		if n.Tag == "!!null" || len(items(n)) == 0 {
			d.failf(n.Line, "a value is missing")
		}
		each(read)(n)
	}
}

func (d *decoder) text(n *yaml.Node) string {
	switch {
	case n.Kind == yaml.MappingNode && n.Style == yaml.FlowStyle:
		d.failf(n.Line, "expected text; put quotes around a value that starts with {")
	case n.Kind != yaml.ScalarNode:
		d.failf(n.Line, "expected one value, not a list or keys")
	case n.Tag == "!!null" || n.Value == "":
		d.failf(n.Line, "a value is missing")
	}
	return n.Value
}

func (d *decoder) choice(n *yaml.Node, what string, allowed ...string) string {
	s := strings.ToLower(strings.TrimSpace(d.text(n)))
	if !slices.Contains(allowed, s) {
		d.failf(n.Line, "unknown %s %q; use %s", what, n.Value, strings.Join(allowed, ", "))
	}
	return s
}

func (d *decoder) kind(n *yaml.Node) shellast.Kind { return shellast.Kind(strings.ToLower(d.text(n))) }

func (d *decoder) setText(to *string) reader {
	return func(n *yaml.Node) { *to = strings.TrimSpace(d.text(n)) }
}

func (d *decoder) path(to *string) reader {
	return func(n *yaml.Node) {
		abs, ok := shellast.Abs(d.text(n), shellast.Env{})
		if !ok {
			d.failf(n.Line, "%q is not an absolute path", n.Value)
		}
		*to = abs
	}
}

func (d *decoder) textList(to *[]string) reader {
	return each(func(n *yaml.Node) { *to = append(*to, d.text(n)) })
}

func (d *decoder) globs(to *[]string) reader {
	return d.oneOrMore(func(n *yaml.Node) {
		d.checkGlob(n.Line, d.text(n))
		*to = append(*to, n.Value)
	})
}

func (d *decoder) checkGlob(line int, text string) {
	if !doublestar.ValidatePattern(text) {
		d.failf(line, "%q is not a valid glob", text)
	}
}

// scalar reads a number or a boolean, which want describes. Quotes around it do no harm.
func scalar[T any](d *decoder, to *T, want string) reader {
	return func(n *yaml.Node) {
		unquoted := yaml.Node{Kind: yaml.ScalarNode, Value: d.text(n)}
		if unquoted.Decode(to) != nil {
			d.failf(n.Line, "expected %s, not %q", want, n.Value)
		}
	}
}

func (d *decoder) boolean(to **bool) reader { return scalar(d, to, "true or false") }

func (d *decoder) fields(to *Fields) reader {
	return mapOf(d, to, func(n *yaml.Node) (values []string) {
		d.oneOrMore(func(v *yaml.Node) { values = append(values, d.text(v)) })(n)
		return values
	})
}

// record gives values the types that they have when read from a JSON state file.
func (d *decoder) record(n *yaml.Node) Record {
	r := Record{}
	d.pairs(n, func(key, value *yaml.Node) {
		if value.Tag == "!!str" || value.Tag == "!!timestamp" {
			r[key.Value] = value.Value
			return
		}
		var v any
		decodeErr := value.Decode(&v)
		data, encodeErr := json.Marshal(v)
		if decodeErr != nil || encodeErr != nil || json.Unmarshal(data, &v) != nil {
			d.failf(value.Line, "the value of %q can't stand in a JSON record", key.Value)
		}
		r[key.Value] = v
	})
	return r
}
