// Package programs says what external programs and MCP tools do.
//
// Most are described by entries in the YAML files of the data folder, which the table package
// reads and applies, and a user's files can add more. A program that needs more than an entry can
// say has a model in Go, listed in models.go. [Observed] then uses a call's output to name the
// targets that its arguments left open.
package programs

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/proc"
	"ampstat/shellast/internal/programs/table"
)

// A Table is the built-in table with the user's entries on top. It is safe for concurrent use, and
// a nil one is the built-in one.
type Table struct {
	programs map[string]*table.Entry
	cmdlets  map[string]*table.Cmdlet
	tools    []table.NamedEntry
	examples []table.Example
}

// Load returns the built-in table with the entries of the files added. A later file's entry beats
// an earlier one's.
func Load(files ...string) (*Table, error) {
	t := &Table{programs: map[string]*table.Entry{}, cmdlets: map[string]*table.Cmdlet{}}
	for _, name := range files {
		data, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		f, err := table.Decode(name, data, models)
		if err != nil {
			return nil, err
		}
		for _, p := range f.Programs {
			for _, program := range p.Names {
				t.programs[program] = p.Entry
			}
		}
		table.IndexCmdlets(t.cmdlets, f.Cmdlets, true)
		t.tools = slices.Concat(f.Tools, t.tools)
		for _, e := range slices.Concat(f.Programs, f.Cmdlets, f.Tools) {
			t.examples = append(t.examples, e.Examples...)
		}
	}
	return t, nil
}

// An Example is a call with the effects that are expected of it.
type Example = table.Example

// Check holds the examples in the user's files against the effects that resolve gives for them.
func (t *Table) Check(resolve func(Example) []effect.Effect) error {
	for _, ex := range t.examples {
		effects := resolve(ex)
		if got := table.Describe(effects); got != ex.Want && table.Describe(withoutDetails(effects)) != ex.Want {
			return fmt.Errorf("%s:%d: the example gives %q, not %q", ex.File, ex.Line, got, ex.Want)
		}
	}
	return nil
}

// withoutDetails drops what an example may leave out, so that the tables stored with the first
// release still load: a database's host, and the traits from Merge on.
func withoutDetails(effects []effect.Effect) []effect.Effect {
	effects = slices.Clone(effects)
	for i, e := range effects {
		effects[i].Traits &= effect.Merge - 1
		if e.Kind == effect.Database || strings.HasPrefix(e.Host, effect.DatabaseScheme) {
			effects[i].Host = ""
		}
	}
	return effects
}

// Overrides reports whether the user's files describe the program.
func (t *Table) Overrides(name string) bool { return t != nil && t.programs[name] != nil }

// Cmdlet returns the entry of the PowerShell command with a name in lower case, or nil.
func (t *Table) Cmdlet(name string) *table.Cmdlet {
	if t != nil && t.cmdlets[name] != nil {
		return t.cmdlets[name]
	}
	return builtinCmdlets()[name]
}

// Model returns the model of the program with the base name, or nil, and whether the user's files gave it.
func (t *Table) Model(name string) (m proc.Model, user bool) {
	// Package runners such as npx take name@version.
	if base, _, versioned := strings.Cut(name, "@"); versioned {
		model, user := t.Model(base)
		if model == nil {
			return nil, false
		}
		return func(c *proc.Invocation) proc.Result {
			plain := *c
			plain.Name = base
			return model(&plain)
		}, user
	}
	if t.Overrides(name) {
		return t.programs[name].Run, true
	}
	if model := builtin().programs[name]; model != nil {
		return model(), false
	}
	return nil, false
}
