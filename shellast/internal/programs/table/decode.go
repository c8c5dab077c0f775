package table

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/proc"
	"ampstat/shellast/internal/programs/server"
	"ampstat/shellast/yamlfile"
)

const (
	programKeys = "does bare when flags commands valued switches attached dry_run help version dir ignore host stdin ordered one_dash slashes globs connects model examples"
	toolKeys    = "does when flags dry_run needs host stdin examples"
)

// A decoder turns the YAML nodes of one file into entries. It keeps the first mistake in err and
// goes on with zero values, so that only its caller has to check.
type decoder struct {
	file      string
	models    map[string]proc.Model
	builtin   bool
	tool      bool
	cmdlet    bool
	valued    []string // flags that the current entry's placeholders take values from
	ruleFlags []string // flags of the current rule
	err       error
}

// Decode reads a table file, whose entries may name any of the models. Its errors start with the
// name and the line.
func Decode(name string, data []byte, models map[string]proc.Model) (*File, error) {
	return (&decoder{file: name, models: models}).decode(data)
}

func (d *decoder) decode(data []byte) (*File, error) {
	root, err := yamlfile.Root(d.file, data)
	if err != nil {
		return nil, err
	}
	var f File
	versioned := false
	for k, v := range d.pairs(root) {
		d.tool, d.cmdlet = k.Value == "mcp", k.Value == "cmdlets"
		switch k.Value {
		case "version":
			versioned = true
			d.require(v.Value == "1", v, "version %q is not supported; use version: 1", v.Value)
		case "programs":
			f.Programs = d.named(v)
		case "cmdlets":
			f.Cmdlets = d.named(v)
		case "mcp":
			f.Tools = d.named(v)
		default:
			d.fail(k, "unknown key %q; the keys are version, programs, cmdlets, mcp", k.Value)
		}
	}
	d.require(versioned, root, "version: 1 is missing")
	return &f, d.err
}

// MustDecode decodes embedded text, all of which the tests decode too.
func MustDecode(name, text string, models map[string]proc.Model) *File {
	f, err := (&decoder{file: name, models: models, builtin: true}).decode([]byte(text))
	if err != nil {
		panic(err)
	}
	return f
}

// fail records a mistake at n, unless there was an earlier one.
func (d *decoder) fail(n *yaml.Node, format string, args ...any) {
	if d.err == nil {
		d.err = fmt.Errorf("%s:%d: %s", d.file, n.Line, fmt.Sprintf(format, args...))
	}
}

// require fails unless ok holds.
func (d *decoder) require(ok bool, n *yaml.Node, format string, args ...any) {
	if !ok {
		d.fail(n, format, args...)
	}
}

// pairs yields the keys and values of a mapping in order, up to the first mistake.
func (d *decoder) pairs(n *yaml.Node) iter.Seq2[*yaml.Node, *yaml.Node] {
	return func(yield func(k, v *yaml.Node) bool) {
		d.require(n.Kind == yaml.MappingNode, n, "expected keys with values")
		seen := map[string]bool{}
		for i := 0; i < len(n.Content) && d.err == nil; i += 2 {
			k, v := n.Content[i], n.Content[i+1]
			d.require(k.Kind == yaml.ScalarNode && strings.Trim(k.Value, ", ") != "", k, "a key must be text")
			d.require(v.Kind != yaml.AliasNode, v, "YAML aliases are not supported; list several names in one key instead")
			d.require(!seen[k.Value], k, "%q is given twice", k.Value)
			seen[k.Value] = true
			if !yield(k, v) {
				return
			}
		}
	}
}

// Names splits a key into the names that it lists.
func Names(key string) []string {
	return strings.FieldsFunc(key, func(r rune) bool { return r == ',' || r == ' ' || r == '\n' })
}

func (d *decoder) named(n *yaml.Node) (all []NamedEntry) {
	seen := map[string]bool{}
	for k, v := range d.pairs(n) {
		d.require(d.tool || !strings.Contains(k.Value, "/"), k, "%q is a path; list a program by its base name", k.Value)
		for part := range strings.SplitSeq(k.Value, ",") {
			name := strings.TrimSpace(part)
			d.require(!strings.Contains(name, " "), k,
				"%q has a space; separate names by commas, and put subcommands under commands", name)
			d.require(d.tool || !seen[name], k, "%q is given twice", name)
			seen[name] = true
		}
		e := d.entry(v, true)
		e.link(&Entry{})
		all = append(all, NamedEntry{Names(k.Value), e})
	}
	return all
}

// entry decodes a program or a tool if top is set, and else a subcommand.
func (d *decoder) entry(n *yaml.Node, top bool) *Entry {
	e := &Entry{builtin: d.builtin}
	outer := d.valued
	d.valued = nil
	if n.Kind == yaml.MappingNode {
		for k, v := range d.pairs(n) {
			d.field(e, k, v, top)
		}
	} else {
		e.does = d.templates(n)
	}
	if e.does == nil && e.bare == nil && e.when == nil && e.commands == nil && e.model == nil {
		d.fail(n, "the entry needs does, when or commands")
	}
	e.valued = slices.Concat(e.valued, e.dir, d.valued)
	d.valued = outer
	return e
}

// field decodes one key of an entry.
func (d *decoder) field(e *Entry, k, v *yaml.Node, top bool) {
	keys := programKeys
	if d.tool {
		keys = toolKeys
	} else if d.cmdlet {
		keys = cmdletKeys
	}
	if !argv.In(k.Value, keys) {
		d.fail(k, "unknown key %q; the keys are %s", k.Value, strings.ReplaceAll(keys, " ", ", "))
		return
	}
	switches := map[string]*bool{"globs": &e.globs, "ordered": &e.ordered, "one_dash": &e.oneDash, "slashes": &e.slashes}
	flagLists := map[string]*[]string{
		"valued": &e.valued, "switches": &e.switches, "attached": &e.attached,
		"dry_run": &e.dryRun, "help": &e.help, "version": &e.version, "dir": &e.dir,
		"positional": &e.positional, "piped": &e.piped,
	}
	switch k.Value {
	case "does":
		e.does = d.templates(v)
	case "bare":
		e.bare = d.templates(v)
	case "when":
		e.when = d.rules(v)
	case "flags":
		e.flags = d.rules(v)
	case "commands":
		e.commands = d.commands(v)
	case "ignore":
		e.ignore = d.words(v)
	case "needs":
		e.needs = d.words(v)
	case "globs", "ordered", "one_dash", "slashes":
		d.require(v.Tag != "!!null" && v.Decode(switches[k.Value]) == nil, v, "expected true or false")
	case "model":
		if e.model = d.models[v.Value]; e.model == nil {
			d.fail(v, "unknown model %q; the models are %s", v.Value, strings.Join(slices.Sorted(maps.Keys(d.models)), ", "))
		}
	case "connects":
		if e.connects = server.Conventions[v.Value]; e.connects == nil {
			d.fail(v, "unknown convention %q; use one of %s", v.Value, strings.Join(slices.Sorted(maps.Keys(server.Conventions)), ", "))
		}
	case "host":
		e.host = d.text(v, d.scalar(v))
	case "stdin":
		e.stdin = d.text(v, d.scalar(v))
	case "examples":
		d.require(top, k, "examples belong to the program, not to a subcommand")
		for input, want := range d.pairs(v) {
			e.Examples = append(e.Examples, Example{d.file, input.Line, input.Value, d.scalar(want), d.tool, d.cmdlet})
		}
	default:
		*flagLists[k.Value] = d.flagNames(v)
	}
}

func isText(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && n.Tag != "!!null" }

func (d *decoder) scalar(n *yaml.Node) string {
	d.require(isText(n), n, "expected text")
	return n.Value
}

// items returns the elements of a list, or else the node itself.
func items(n *yaml.Node) []*yaml.Node {
	if n.Kind == yaml.SequenceNode && len(n.Content) > 0 {
		return n.Content
	}
	return []*yaml.Node{n}
}

func (d *decoder) words(n *yaml.Node) (words []string) {
	for _, item := range items(n) {
		words = append(words, Names(d.scalar(item))...)
	}
	return words
}

func (d *decoder) flagNames(n *yaml.Node) []string {
	names := d.words(n)
	for _, name := range names {
		d.require(d.tool || name[0] == '-', n, "the flag %q needs its dashes", name)
	}
	return names
}

func (d *decoder) templates(n *yaml.Node) (all []template) {
	for _, item := range items(n) {
		d.require(isText(item), item, "expected an effect, such as: delete file <1>, or none")
		for s := range strings.SplitSeq(item.Value, ";") {
			all = append(all, d.template(item, s))
		}
	}
	return all
}

func (d *decoder) rules(n *yaml.Node) (rules []rule) {
	for k, v := range d.pairs(n) {
		d.ruleFlags = d.flagNames(k)
		rules = append(rules, rule{d.ruleFlags, d.templates(v)})
	}
	d.ruleFlags = nil
	return rules
}

func (d *decoder) commands(n *yaml.Node) (commands []command) {
	for k, v := range d.pairs(n) {
		c := command{entry: d.entry(v, false)}
		for phrase := range strings.SplitSeq(k.Value, ",") {
			if words := strings.Fields(phrase); len(words) > 0 {
				c.phrases = append(c.phrases, words)
			}
		}
		commands = append(commands, c)
	}
	return commands
}
