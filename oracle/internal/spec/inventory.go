package spec

import (
	"cmp"
	"maps"
	"slices"

	"go.yaml.in/yaml/v3"

	"ampstat/shellast"
)

func (d *decoder) inventory(name, n *yaml.Node) *Inventory {
	inv := &Inventory{Name: name.Value, Line: name.Line, ID: "id"}
	var lines []int
	d.mapping(n, keys{
		"kind":       func(n *yaml.Node) { inv.Kind = d.kind(n) },
		"id":         d.setText(&inv.ID),
		"target":     d.setText(&inv.Target),
		"lane":       d.setText(&inv.Lane),
		"attributes": mapOf(d, &inv.Attributes, d.text),
		"gone":       d.fields(&inv.Gone),
		"derived":    mapOf(d, &inv.Derived, d.derived),
		"verbs":      d.updates(inv),
		"state_file": d.path(&inv.StateFile),
		"indent": func(n *yaml.Node) {
			scalar(d, &inv.Indent, "a whole number")(n)
			if inv.Indent < 1 || inv.Indent > 16 {
				d.failf(n.Line, "indent must be from 1 to 16")
			}
		},
		"list":        d.textList(&inv.Lists),
		"errors":      d.setText(&inv.Errors),
		"raw_prefix":  scalar(d, &inv.RawPrefix, "true or false"),
		"checked_out": d.setText(&inv.CheckedOut),
		"listing":     d.nested(keys{"header": d.setText(&inv.Header), "row": d.setText(&inv.Row)}),
		"resources": each(func(n *yaml.Node) {
			inv.Resources = append(inv.Resources, d.record(n))
			lines = append(lines, n.Line)
		}),
	})
	inv.Target = cmp.Or(inv.Target, "{"+inv.ID+"}")
	if inv.Kind == "" || inv.Resources == nil {
		d.failf(inv.Line, "inventory %s needs a kind and resources", inv.Name)
	}
	if inv.Indent > 0 && len(inv.Lists) > 1 {
		d.failf(inv.Line, "inventory %s has an indent, so it takes one list at most", inv.Name)
	}
	templates := []string{"{" + inv.ID + "}", inv.Target, inv.Row}
	templates = append(templates, slices.Sorted(maps.Values(inv.Attributes))...)
	if inv.Lane != "" {
		templates = append(templates, "{"+inv.Lane+"}")
	}
	seen := map[string]bool{}
	for i, r := range inv.Resources {
		for _, t := range templates {
			if _, missing := inv.Fill(t, r); missing != "" {
				d.failf(lines[i], "the resource has no value for %q", missing)
			}
		}
		id := r.Text(inv.ID)
		if seen[id] {
			d.failf(lines[i], "resource %q is given twice", id)
		}
		seen[id] = true
	}
	return inv
}

func (d *decoder) derived(n *yaml.Node) (f Derived) {
	d.mapping(n, keys{"from": d.setText(&f.From), "values": mapOf(d, &f.Values, d.text)})
	return f
}

func (d *decoder) updates(inv *Inventory) reader {
	return func(n *yaml.Node) {
		inv.Verbs = map[shellast.Verb]Update{}
		d.pairs(n, func(key, value *yaml.Node) {
			u := Update{Add: map[string]float64{}}
			d.mapping(value, keys{
				"set": func(n *yaml.Node) { u.Set = d.record(n) },
				"add": mapOf(d, &u.Add, func(n *yaml.Node) (amount float64) {
					scalar(d, &amount, "a number")(n)
					return amount
				}),
			})
			inv.Verbs[shellast.Verb(d.choice(key, "verb", changingVerbs...))] = u
		})
	}
}
