package spec

import (
	"encoding/json"
	"slices"
	"strings"
)

// Fill fills in a template from r. If that fails it returns the field that has no value.
func (inv *Inventory) Fill(template string, r Record) (text, missing string) {
	var b strings.Builder
	for {
		before, rest, found := strings.Cut(template, "{")
		field, after, closed := strings.Cut(rest, "}")
		if !found || !closed {
			return b.String() + template, ""
		}
		_, ok := r[field]
		value := r.Text(field)
		if f, derived := inv.Derived[field]; derived {
			value, ok = f.Values[r.Text(f.From)]
		}
		if !ok {
			return "", field
		}
		b.WriteString(before + value)
		template = after
	}
}

// Text spells a field's value as a YAML file would, or gives "" if there is none.
func (r Record) Text(field string) string {
	switch v := r[field].(type) {
	case nil:
		return ""
	case string:
		return v
	default:
		data, _ := json.Marshal(v) // it was decoded from JSON
		return string(data)
	}
}

// Hold reports whether each of the fields has one of its values in r.
func (f Fields) Hold(r Record) bool {
	for field, values := range f {
		if !slices.Contains(values, r.Text(field)) {
			return false
		}
	}
	return true
}
