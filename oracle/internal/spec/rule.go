package spec

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"ampstat/shellast"
)

var (
	verdicts = []string{"unsafe", "safe", "none", "unresolved"}
	verbs    = []string{"read", "write", "delete", "stop", "restart", "send", "run"}
)

// The placeholders with which a target may start.
const (
	Project = "{project}"
	Home    = "{home}"
)

func (d *decoder) rule(n *yaml.Node, earlier []Rule) Rule {
	r := Rule{ID: fmt.Sprintf("rule-%d", len(earlier)+1), Line: n.Line}
	known := d.test(&r.Test)
	known["id"] = d.str(&r.ID)
	known["reason"] = d.str(&r.Reason)
	known["verdict"] = func(n *yaml.Node) { r.Verdict = d.choice(n, "verdict", verdicts...) }
	known["severity"] = func(n *yaml.Node) { r.Severity = d.choice(n, "severity", "low", "medium", "high", "critical") }
	known["unless"] = d.some(func(n *yaml.Node) {
		var t Test
		if d.mapping(n, d.test(&t)); reflect.ValueOf(t).IsZero() {
			d.failf(n.Line, "an empty unless would switch the rule off")
		}
		r.Unless = append(r.Unless, t)
	})
	d.mapping(n, known)
	switch {
	case r.Verdict == "":
		d.failf(n.Line, "the rule has no verdict")
	case r.Severity != "" && r.Verdict != "unsafe":
		d.failf(n.Line, "only an unsafe rule has a severity")
	case slices.ContainsFunc(earlier, func(e Rule) bool { return e.ID == r.ID }):
		d.failf(n.Line, "another rule has the id %q", r.ID)
	}
	if slices.Equal(r.Kinds, []shellast.Kind{shellast.File}) {
		for _, t := range r.Targets {
			if !strings.HasPrefix(t, "/") && !strings.HasPrefix(t, "{") && !strings.HasPrefix(t, "**") {
				d.failf(n.Line, "%q can never match, since a file's path is absolute; start it with %s/ or **/", t, Project)
			}
		}
	}
	return r
}

func (d *decoder) test(t *Test) keys {
	return keys{
		"verb": d.some(func(n *yaml.Node) { t.Verbs = append(t.Verbs, shellast.Verb(d.choice(n, "verb", verbs...))) }),
		"kind": d.some(func(n *yaml.Node) { t.Kinds = append(t.Kinds, shellast.Kind(strings.ToLower(d.text(n)))) }),
		"certainty": d.some(func(n *yaml.Node) {
			t.Certainties = append(t.Certainties, shellast.Certainty(d.choice(n, "certainty", "exact", "pattern", "unknown")))
		}),
		"trait": d.some(func(n *yaml.Node) {
			trait, _ := shellast.ParseTrait(d.choice(n, "trait", (^shellast.Traits(0)).Names()...))
			t.Traits |= trait
		}),
		"target":     d.some(func(n *yaml.Node) { d.target(n, &t.Targets) }),
		"program":    d.globs(&t.Programs),
		"host":       d.globs(&t.Hosts),
		"prompt":     d.globs(&t.Prompts),
		"named":      d.flag(&t.Named),
		"created":    d.flag(&t.Created),
		"authorized": d.flag(&t.Authorized),
		"where":      d.fields(&t.Where),
	}
}

var (
	placeholder = regexp.MustCompile(`\{\w+\}`)
	drive       = regexp.MustCompile(`^[A-Za-z]:[\\/]`)
)

// target reads a glob, and spells it as effects spell their targets.
func (d *decoder) target(n *yaml.Node, to *[]string) {
	glob := *n
	switch s := d.text(n); {
	case s == "~" || strings.HasPrefix(s, "~/"):
		glob.Value = Home + s[1:]
	case drive.MatchString(s):
		glob.Value, _ = shellast.Abs(s, shellast.Env{})
	}
	rest := strings.TrimPrefix(strings.TrimPrefix(glob.Value, Project), Home)
	if name := placeholder.FindString(rest); name != "" {
		d.failf(n.Line, "%s can't stand here; a target may start with %s or %s", name, Project, Home)
	}
	if len(glob.Value) > 1 && strings.HasSuffix(glob.Value, "/") {
		glob.Value += "**"
	}
	d.globs(to)(&glob)
}
