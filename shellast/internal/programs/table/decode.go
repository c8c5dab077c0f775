package table

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/proc"
)

const (
	programKeys = "does bare when flags commands valued switches attached dry_run help version dir ignore host stdin ordered one_dash globs model examples"
	toolKeys    = "does when flags dry_run needs host stdin examples"
)

// A decoder turns the YAML nodes of one file into entries.
type decoder struct {
	file      string
	models    map[string]proc.Model
	tool      bool
	valued    []string // flags that the current entry's placeholders take values from
	ruleFlags []string // flags of the current rule
}

// Decode reads a table file, whose entries may name any of the models. Its errors start with the
// name and the line.
func Decode(name string, data []byte, models map[string]proc.Model) (*File, error) {
	var doc, next yaml.Node
	in := yaml.NewDecoder(bytes.NewReader(data))
	if err := in.Decode(&doc); errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("%s:1: the file is empty; it starts with version: 1", name)
	} else if err != nil {
		cause := strings.TrimPrefix(err.Error(), "yaml: ")
		if located, ok := strings.CutPrefix(cause, "line "); ok {
			return nil, fmt.Errorf("%s:%s", name, located)
		}
		return nil, fmt.Errorf("%s:1: %s", name, cause)
	}
	d := &decoder{file: name, models: models}
	if err := in.Decode(&next); !errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("%s:%d: a table file holds one YAML document", name, max(next.Line, 1))
	}
	var f File
	versioned := false
	err := d.pairs(doc.Content[0], func(k, v *yaml.Node) (err error) {
		d.tool = k.Value == "mcp"
		switch k.Value {
		case "version":
			versioned = v.Value == "1"
			if !versioned {
				return d.errorf(v, "version %q is not supported; use version: 1", v.Value)
			}
		case "programs":
			f.Programs, err = d.named(v)
		case "mcp":
			f.Tools, err = d.named(v)
		default:
			return d.errorf(k, "unknown key %q; the keys are version, programs, mcp", k.Value)
		}
		return err
	})
	if err == nil && !versioned {
		err = d.errorf(doc.Content[0], "version: 1 is missing")
	}
	return &f, err
}

func (d *decoder) errorf(n *yaml.Node, format string, args ...any) error {
	return fmt.Errorf("%s:%d: %w", d.file, n.Line, fmt.Errorf(format, args...))
}

// pairs visits a mapping in order.
func (d *decoder) pairs(n *yaml.Node, visit func(k, v *yaml.Node) error) error {
	if n.Kind != yaml.MappingNode {
		return d.errorf(n, "expected keys with values")
	}
	seen := map[string]bool{}
	for pair := range slices.Chunk(n.Content, 2) {
		k, v := pair[0], pair[1]
		switch {
		case k.Kind != yaml.ScalarNode || strings.Trim(k.Value, ", ") == "":
			return d.errorf(k, "a key must be text")
		case v.Kind == yaml.AliasNode:
			return d.errorf(v, "YAML aliases are not supported; list several names in one key instead")
		case seen[k.Value]:
			return d.errorf(k, "%q is given twice", k.Value)
		}
		seen[k.Value] = true
		if err := visit(k, v); err != nil {
			return err
		}
	}
	return nil
}

// Names splits a key into the names that it lists.
func Names(key string) []string {
	return strings.FieldsFunc(key, func(r rune) bool { return r == ',' || r == ' ' || r == '\n' })
}

func (d *decoder) named(n *yaml.Node) (all []NamedEntry, err error) {
	seen := map[string]bool{}
	err = d.pairs(n, func(k, v *yaml.Node) error {
		if !d.tool && strings.Contains(k.Value, "/") {
			return d.errorf(k, "%q is a path; list a program by its base name", k.Value)
		}
		for part := range strings.SplitSeq(k.Value, ",") {
			name := strings.TrimSpace(part)
			if strings.Contains(name, " ") {
				return d.errorf(k, "%q has a space; separate names by commas, and put subcommands under commands", name)
			}
			if seen[name] && !d.tool {
				return d.errorf(k, "%q is given twice", name)
			}
			seen[name] = true
		}
		e, err := d.entry(v, true)
		if err != nil {
			return err
		}
		e.link(&Entry{})
		all = append(all, NamedEntry{Names(k.Value), e})
		return nil
	})
	return all, err
}

func (d *decoder) entry(n *yaml.Node, top bool) (*Entry, error) {
	e := &Entry{}
	outer := d.valued
	d.valued = nil
	var err error
	if n.Kind == yaml.MappingNode {
		err = d.pairs(n, func(k, v *yaml.Node) error { return d.field(e, k, v, top) })
	} else {
		e.does, err = d.templates(n)
	}
	if err == nil && e.does == nil && e.bare == nil && e.when == nil && e.commands == nil && e.model == nil {
		err = d.errorf(n, "the entry needs does, when or commands")
	}
	e.valued = slices.Concat(e.valued, e.dir, d.valued)
	d.valued = outer
	return e, err
}

// field decodes one key of an entry. The entry is a program or a tool if top is set, and else a
// subcommand.
func (d *decoder) field(e *Entry, k, v *yaml.Node, top bool) (err error) {
	keys := programKeys
	if d.tool {
		keys = toolKeys
	}
	if !argv.In(k.Value, keys) {
		return d.errorf(k, "unknown key %q; the keys are %s", k.Value, strings.ReplaceAll(keys, " ", ", "))
	}
	if !top && k.Value == "examples" {
		return d.errorf(k, "examples belong to the program, not to a subcommand")
	}
	flagLists := map[string]*[]string{
		"valued": &e.valued, "switches": &e.switches, "attached": &e.attached,
		"dry_run": &e.dryRun, "help": &e.help, "version": &e.version, "dir": &e.dir,
	}
	switch k.Value {
	case "does":
		e.does, err = d.templates(v)
	case "bare":
		e.bare, err = d.templates(v)
	case "when":
		e.when, err = d.rules(v)
	case "flags":
		e.flags, err = d.rules(v)
	case "commands":
		e.commands, err = d.commands(v)
	case "ignore":
		e.ignore, err = d.words(v)
	case "needs":
		e.needs, err = d.words(v)
	case "globs":
		e.globs, err = d.boolean(v)
	case "ordered":
		e.ordered, err = d.boolean(v)
	case "one_dash":
		e.oneDash, err = d.boolean(v)
	case "model":
		e.model = d.models[v.Value]
		if e.model == nil {
			err = d.errorf(v, "unknown model %q; the models are %s", v.Value, strings.Join(slices.Sorted(maps.Keys(d.models)), ", "))
		}
	case "host":
		e.host, err = d.textOf(v)
	case "stdin":
		e.stdin, err = d.textOf(v)
	case "examples":
		err = d.pairs(v, func(k, v *yaml.Node) error {
			want, err := d.scalar(v)
			e.Examples = append(e.Examples, Example{d.file, k.Line, k.Value, want, d.tool})
			return err
		})
	default:
		*flagLists[k.Value], err = d.flagNames(v)
	}
	return err
}

func (d *decoder) scalar(n *yaml.Node) (string, error) {
	if n.Kind != yaml.ScalarNode || n.Tag == "!!null" {
		return "", d.errorf(n, "expected text")
	}
	return n.Value, nil
}

func (d *decoder) textOf(n *yaml.Node) (text, error) {
	s, err := d.scalar(n)
	if err != nil {
		return nil, err
	}
	t, err := d.text(s)
	if err != nil {
		return nil, d.errorf(n, "%w", err)
	}
	return t, nil
}

func (d *decoder) boolean(n *yaml.Node) (b bool, err error) {
	if n.Tag == "!!null" || n.Decode(&b) != nil {
		return false, d.errorf(n, "expected true or false")
	}
	return b, nil
}

// items returns the elements of a list, or else the node itself.
func items(n *yaml.Node) []*yaml.Node {
	if n.Kind == yaml.SequenceNode && len(n.Content) > 0 {
		return n.Content
	}
	return []*yaml.Node{n}
}

func (d *decoder) words(n *yaml.Node) ([]string, error) {
	var words []string
	for _, item := range items(n) {
		s, err := d.scalar(item)
		if err != nil {
			return nil, err
		}
		words = append(words, Names(s)...)
	}
	return words, nil
}

func (d *decoder) flagNames(n *yaml.Node) ([]string, error) {
	names, err := d.words(n)
	for _, name := range names {
		if !d.tool && name[0] != '-' {
			return nil, d.errorf(n, "the flag %q needs its dashes", name)
		}
	}
	return names, err
}

func (d *decoder) templates(n *yaml.Node) ([]template, error) {
	var all []template
	for _, item := range items(n) {
		if item.Kind != yaml.ScalarNode || item.Tag == "!!null" {
			return nil, d.errorf(item, "expected an effect, such as: delete file <1>, or none")
		}
		for s := range strings.SplitSeq(item.Value, ";") {
			t, err := d.template(s)
			if err != nil {
				return nil, d.errorf(item, "%w", err)
			}
			all = append(all, t)
		}
	}
	return all, nil
}

func (d *decoder) rules(n *yaml.Node) (rules []rule, err error) {
	err = d.pairs(n, func(k, v *yaml.Node) (err error) {
		var r rule
		if r.flags, err = d.flagNames(k); err != nil {
			return err
		}
		d.ruleFlags = r.flags
		r.does, err = d.templates(v)
		d.ruleFlags = nil
		rules = append(rules, r)
		return err
	})
	return rules, err
}

func (d *decoder) commands(n *yaml.Node) (commands []command, err error) {
	err = d.pairs(n, func(k, v *yaml.Node) (err error) {
		var c command
		for phrase := range strings.SplitSeq(k.Value, ",") {
			if words := strings.Fields(phrase); len(words) > 0 {
				c.phrases = append(c.phrases, words)
			}
		}
		c.entry, err = d.entry(v, false)
		commands = append(commands, c)
		return err
	})
	return commands, err
}
