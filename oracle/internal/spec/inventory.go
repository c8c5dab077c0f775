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
		"id":         d.str(&inv.ID),
		"target":     d.str(&inv.Target),
		"lane":       d.str(&inv.Lane),
		"attributes": d.table(&inv.Attributes),
		"gone":       d.fields(&inv.Gone),
		"derived":    d.derived(inv),
		"verbs":      d.updates(inv),
		"state_file": d.path(&inv.StateFile),
		"indent": func(n *yaml.Node) {
			if scalar(d, &inv.Indent, "a whole number")(n); inv.Indent < 1 || inv.Indent > 16 {
				d.failf(n.Line, "indent must be from 1 to 16")
			}
		},
		"list":        d.strs(&inv.Lists),
		"errors":      d.str(&inv.Errors),
		"raw_prefix":  scalar(d, &inv.RawPrefix, "true or false"),
		"checked_out": d.str(&inv.CheckedOut),
		"listing":     func(n *yaml.Node) { d.mapping(n, keys{"header": d.str(&inv.Header), "row": d.str(&inv.Row)}) },
		"resources": each(func(n *yaml.Node) {
			inv.Resources, lines = append(inv.Resources, d.record(n)), append(lines, n.Line)
		}),
	})
	inv.Target = cmp.Or(inv.Target, "{"+inv.ID+"}")
	if inv.Kind == "" || inv.Resources == nil {
		d.failf(inv.Line, "inventory %s needs a kind and resources", inv.Name)
	}
	if inv.Indent > 0 && len(inv.Lists) > 1 {
		d.failf(inv.Line, "inventory %s has an indent, so it takes one list at most", inv.Name)
	}
	templates := append([]string{"{" + inv.ID + "}", inv.Target, inv.Row}, slices.Sorted(maps.Values(inv.Attributes))...)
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
		if id := r.Text(inv.ID); seen[id] {
			d.failf(lines[i], "resource %q is given twice", id)
		} else {
			seen[id] = true
		}
	}
	return inv
}

func (d *decoder) derived(inv *Inventory) reader {
	return func(n *yaml.Node) {
		inv.Derived = map[string]Derived{}
		d.pairs(n, func(key, value *yaml.Node) {
			var f Derived
			d.mapping(value, keys{"from": d.str(&f.From), "values": d.table(&f.Values)})
			inv.Derived[key.Value] = f
		})
	}
}

func (d *decoder) updates(inv *Inventory) reader {
	return func(n *yaml.Node) {
		inv.Verbs = map[shellast.Verb]Update{}
		d.pairs(n, func(key, value *yaml.Node) {
			u := Update{Add: map[string]float64{}}
			d.mapping(value, keys{
				"set": func(n *yaml.Node) { u.Set = d.record(n) },
				"add": func(n *yaml.Node) {
					d.pairs(n, func(field, amount *yaml.Node) {
						var x float64
						scalar(d, &x, "a number")(amount)
						u.Add[field.Value] = x
					})
				},
			})
			inv.Verbs[shellast.Verb(d.choice(key, "verb", verbs[1:]...))] = u
		})
	}
}
