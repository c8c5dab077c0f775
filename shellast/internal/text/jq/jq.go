// Package jq runs jq filters through gojq, within limits on steps and memory, and with no view of this machine.
package jq

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/itchyny/gojq"
)

const maxFilter = 16 << 10

// A Job is one run of jq.
type Job struct {
	Filter     string
	Input      string
	Vars       map[string]any // by name without the $; a value is a string or comes from Decode
	Positional []any

	NullInput, RawInput, Slurp bool
	Raw, Join, SortKeys        bool
	Indent                     string // "" for compact output
	Shuffled                   bool   // the input's order is in doubt
}

// Output is what jq prints.
type Output struct {
	Text     string
	Truthy   bool // there is a last result, and it is neither false nor null
	Shuffled bool // jq may print members or results in another order
}

// Decode parses a sequence of JSON values.
func Decode(text string) ([]any, bool) {
	dec := json.NewDecoder(strings.NewReader(text))
	dec.UseNumber()
	values := []any{}
	for {
		var v any
		if err := dec.Decode(&v); err != nil {
			return values, errors.Is(err, io.EOF) && size(values, maxSize, 0) <= maxSize
		}
		values = append(values, v)
	}
}

func (j Job) inputs() ([]any, bool) {
	values := []any{}
	switch {
	case j.RawInput && j.Slurp:
		return []any{j.Input}, true
	case j.RawInput:
		for line := range strings.Lines(j.Input) {
			values = append(values, strings.TrimSuffix(line, "\n"))
		}
		return values, true
	}
	values, ok := Decode(j.Input)
	if j.Slurp {
		values = []any{values}
	}
	return values, ok
}

func (j Job) run() (Output, bool) {
	values, ok := j.inputs()
	if !ok || len(j.Filter) > maxFilter {
		return Output{}, false
	}
	b := &budget{Context: context.Background(), spent: make(chan struct{})}
	close(b.spent)
	inputs := gojq.NewIter(values...)
	code, args, found := j.compile(b, inputs)
	if code == nil {
		return Output{}, false
	}
	if j.NullInput {
		inputs = gojq.NewIter[any](nil)
	}
	var out Output
	document := false // the output is one object, whose meaning doesn't depend on the order of its members
	p := &printer{Job: j, mentioned: found.keys}
	for input, more := inputs.Next(); more; input, more = inputs.Next() {
		results := code.RunWithContext(b, input, args...)
		for v, more := results.Next(); more; v, more = results.Next() {
			if _, failed := v.(error); failed || size(v, maxSize, 0) > maxSize || !p.result(v) {
				return Output{}, false
			}
			_, document = v.(map[string]any)
			document = document && p.results == 1
			out.Truthy = v != nil && v != false
		}
	}
	doubt := b.walked || j.Shuffled
	out.Text, out.Shuffled = p.String(), (doubt || p.guessed) && !document
	return out, b.steps < maxSteps && (!doubt || !found.positional)
}

func (j Job) compile(b *budget, inputs gojq.Iter) (*gojq.Code, []any, filterFacts) {
	var found filterFacts
	query, err := gojq.Parse(j.Filter)
	if err != nil {
		return nil, nil, found
	}
	found.instrument(reflect.ValueOf(query))
	if found.refused {
		return nil, nil, found
	}
	root, _ := gojq.Parse(guards)
	root.Term = &gojq.Term{Type: gojq.TermTypeQuery, Query: query}

	names := []string{"$ARGS"}
	args := []any{map[string]any{"named": maps.Clone(j.Vars), "positional": append([]any{}, j.Positional...)}}
	for _, name := range slices.Sorted(maps.Keys(j.Vars)) {
		names, args = append(names, "$"+name), append(args, j.Vars[name])
	}
	code, _ := gojq.Compile(root, append(b.options(), gojq.WithVariables(names), gojq.WithInputIter(inputs))...) // nil on an error
	return code, args, found
}
