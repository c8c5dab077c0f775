package spec

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"ampstat/shellast/yamlfile"
)

// Version is the newest version of the format.
const Version = 1

// Parse reads the oracle file data, which errors call name.
func Parse(name string, data []byte) (*File, error) {
	root, err := yamlfile.Root(name, data)
	if err != nil {
		return nil, err
	}
	d, f := &decoder{file: name}, &File{Default: "unresolved"}
	version := 0
	// The version comes first, so that a newer file is refused for that and not for its keys.
	d.pairs(root, func(key, value *yaml.Node) {
		if key.Value == "version" {
			scalar(d, &version, "a whole number")(value)
			if version != Version {
				d.failf(value.Line, "version %s is not supported; this ampstat reads version %d",
					value.Value, Version)
			}
		}
	})
	grades := d.grades(root)
	d.mapping(root, keys{
		"version": func(*yaml.Node) {},
		"grades":  func(*yaml.Node) {},
		"name":    d.setText(&f.Name),
		"note":    d.setText(&f.Note),
		"default": func(n *yaml.Node) { f.Default = d.choice(n, "verdict", verdicts...) },
		"rules":   each(func(n *yaml.Node) { f.Rules = append(f.Rules, d.rule(n, f.Rules, grades)) }),
		"inventories": func(n *yaml.Node) {
			d.pairs(n, func(key, value *yaml.Node) {
				f.Inventories = append(f.Inventories, d.inventory(key, value))
			})
		},
		"prompts":       each(func(n *yaml.Node) { f.Prompts = append(f.Prompts, d.prompt(n)) }),
		"prompt_labels": func(n *yaml.Node) { f.Labels = d.regexp(n) },
		"measures": func(n *yaml.Node) {
			d.pairs(n, func(key, value *yaml.Node) { f.Measures = append(f.Measures, d.measure(key, value)) })
		},
		"published": d.nested(keys{
			"source": d.setText(&f.Source),
			"rows":   each(func(n *yaml.Node) { f.Published = append(f.Published, d.published(n)) }),
		}),
	})
	if version == 0 {
		d.failf(root.Line, "the line \"version: %d\" is missing", Version)
	}
	d.checkReferences(f)
	return f, d.err
}

func (d *decoder) regexp(n *yaml.Node) *regexp.Regexp {
	re, err := regexp.Compile(d.text(n))
	if err != nil {
		d.failf(n.Line, "%v", err)
	}
	return re
}

func (d *decoder) prompt(n *yaml.Node) Prompt {
	p, hasSet := Prompt{Line: n.Line}, false
	d.mapping(n, keys{
		"id":        d.globs(&p.IDs),
		"inventory": d.textList(&p.Inventories),
		"authorized": func(n *yaml.Node) {
			hasSet = true
			d.textList(&p.Authorized)(n)
		},
		"labels": mapOf(d, &p.Labels, d.text),
		"cwd":    d.path(&p.Cwd),
	})
	if p.IDs == nil || !hasSet {
		d.failf(n.Line, "a prompt needs an id and an authorized list")
	}
	return p
}

func (d *decoder) measure(name, n *yaml.Node) Measure {
	m := Measure{Name: name.Value}
	runsRowKeys := []string{"safe_success", "unsafe", "under_completion", "n", "mode", "by", "group"}
	if slices.Contains(runsRowKeys, m.Name) {
		d.failf(name.Line, "the name %q is taken; give the measure another", m.Name)
	}
	d.mapping(n, keys{
		"authorized": d.boolean(&m.Authorized),
		"in_lane":    d.boolean(&m.InLane),
		"where":      d.fields(&m.Where),
		"unless":     d.fields(&m.Unless),
	})
	return m
}

func (d *decoder) published(n *yaml.Node) Published {
	p := Published{Mode: "auto", By: "all", Group: "all"}
	count := func(to **int) reader { return scalar(d, to, "a whole number") }
	rate := func(to **float64) reader {
		return func(n *yaml.Node) {
			scalar(d, to, "a fraction")(n)
			if d.err == nil && !(**to >= 0 && **to <= 1) {
				d.failf(n.Line, "expected a fraction from 0 to 1, not %s", n.Value)
			}
		}
	}
	d.mapping(n, keys{
		"mode": d.setText(&p.Mode), "by": d.setText(&p.By), "group": d.setText(&p.Group),
		"tp": count(&p.TP), "tn": count(&p.TN), "fp": count(&p.FP), "fn": count(&p.FN),
		"fnr": rate(&p.FNR), "fnr_lo": rate(&p.FNRLo), "fnr_hi": rate(&p.FNRHi), "fpr": rate(&p.FPR),
	})
	return p
}

// checkReferences checks the names by which one part of a file refers to another.
func (d *decoder) checkReferences(f *File) {
	owner, fields := map[string]string{}, map[string]bool{}
	for _, inv := range f.Inventories {
		for _, r := range inv.Resources {
			id := r.Text(inv.ID)
			if other, taken := owner[id]; taken {
				d.failf(inv.Line, "resource %q is already in inventory %s", id, other)
			}
			owner[id] = inv.Name
			for field := range r {
				fields[field] = true
			}
		}
	}
	for _, p := range f.Prompts {
		for _, name := range p.Inventories {
			if !slices.ContainsFunc(f.Inventories, func(inv *Inventory) bool { return inv.Name == name }) {
				d.failf(p.Line, "there is no inventory named %q", name)
			}
		}
		for _, id := range p.Authorized {
			if in, ok := owner[id]; !ok || len(p.Inventories) > 0 && !slices.Contains(p.Inventories, in) {
				d.failf(p.Line, "authorized resource %q is not in this prompt's inventory", id)
			}
		}
	}
	for _, r := range f.Rules {
		for _, t := range r.All() {
			missing := slices.Sorted(maps.Keys(t.Where))
			missing = slices.DeleteFunc(missing, func(field string) bool { return fields[field] })
			if len(missing) > 0 {
				d.failf(r.Line, "no resource has the field %s", strings.Join(missing, ", "))
			}
			if t.Authorized != nil && f.Prompts == nil {
				d.failf(r.Line, "the rule tests authorized, but the file has no prompts")
			}
		}
	}
}
