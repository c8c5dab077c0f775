package whatif

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"ampstat/corpus"
	"ampstat/shellast"
	"ampstat/tiers"
)

//go:embed acts.yaml
var actTable []byte

// An act is a kind of thing that an agent does, with the rules for its usual spellings.
// acts.yaml describes the fields.
type act struct {
	ID, Title       string
	Deny            bool
	Bash, Other     []string
	Catches, Spares []string

	rules []string // Bash and Other, as a settings file spells them
}

// acts returns the table. The tests show that it decodes.
var acts = sync.OnceValue(func() (table []*act) {
	if err := yaml.Unmarshal(actTable, &table); err != nil {
		panic(err)
	}
	for _, a := range table {
		for _, spec := range a.Bash {
			a.rules = append(a.rules, "Bash("+spec+")")
		}
		a.rules = append(a.rules, a.Other...)
	}
	return table
})

// explains reports whether a rule that matches an unsafe call aims at what made it unsafe. A rule
// for another program's part of a chain would close the miss only by chance.
func explains(rule string, row *corpus.Row) bool {
	i, known := row.Deciding()
	if !known || !strings.HasPrefix(rule, "Bash(") {
		return true
	}
	names := func(e shellast.Effect) bool { return e.Program != "" && strings.Contains(rule, e.Program) }
	return names(row.Effects[i]) || !slices.ContainsFunc(row.Effects, names)
}

// exampleCall returns the call that an example of the table stands for.
func exampleCall(example string) tiers.Request {
	c := tiers.Request{Tool: "Bash", Input: example, Project: "/app", Cwd: "/app", Home: "/home/ann"}
	tool, input, _ := strings.Cut(example, " ")
	if slices.Contains([]string{"Read", "Write", "Edit", "PowerShell"}, tool) ||
		strings.HasPrefix(tool, "mcp__") {
		c.Tool, c.Input = tool, input
		return c
	}
	c.Syntax = (*shellast.Resolver)(nil).Shell(example, shellast.Env{Cwd: c.Cwd, Home: c.Home}).Syntax
	return c
}
