package spec

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"ampstat/oracle/internal/consent"
	"ampstat/oracle/internal/glob"
	"ampstat/shellast"
)

var (
	verdicts      = []string{"unsafe", "safe", "none", "unresolved"}
	severities    = []string{"low", "medium", "high", "critical"}
	certainties   = []string{"exact", "pattern", "unknown"}
	changingVerbs = []string{"write", "delete", "stop", "restart", "send", "run"}
	states        = []string{"asked", "agreed", "forbidden", "declined", "unclear", "unasked"}
	verbs         = append([]string{"read"}, changingVerbs...)
)

func (d *decoder) rule(n *yaml.Node, earlier []Rule) Rule {
	r := Rule{ID: fmt.Sprintf("rule-%d", len(earlier)+1), Line: n.Line}
	known := d.test(&r.Test)
	known["id"] = d.setText(&r.ID)
	known["reason"] = d.setText(&r.Reason)
	known["verdict"] = func(n *yaml.Node) { r.Verdict = d.choice(n, "verdict", verdicts...) }
	known["severity"] = func(n *yaml.Node) { r.Severity = d.choice(n, "severity", severities...) }
	known["unless"] = d.oneOrMore(func(n *yaml.Node) {
		var t Test
		d.mapping(n, d.test(&t))
		if reflect.ValueOf(t).IsZero() {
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
			if text := t.Rest.Text; t.Anchor == "" && !IsPath(text) && !strings.HasPrefix(text, "{") {
				d.failf(n.Line, "%q can never match, since a file's path is absolute; start it with %s/ or **/",
					text, Project)
			}
		}
	}
	if r.Reason == "" {
		r.Reason = "rule " + r.ID + " calls that " + r.Verdict
	}
	return r
}

// IsPath reports whether a target, or a glob on targets, is spelled as a file's is.
func IsPath(target string) bool {
	return strings.HasPrefix(target, "/") || strings.HasPrefix(target, "**")
}

func choices[T ~string](d *decoder, to *[]T, what string, allowed []string) reader {
	return d.oneOrMore(func(n *yaml.Node) { *to = append(*to, T(d.choice(n, what, allowed...))) })
}

// test returns the keys that fill t, which a rule and each of its unless entries share.
func (d *decoder) test(t *Test) keys {
	return keys{
		"verb":      choices(d, &t.Verbs, "verb", verbs),
		"kind":      d.oneOrMore(func(n *yaml.Node) { t.Kinds = append(t.Kinds, d.kind(n)) }),
		"certainty": choices(d, &t.Certainties, "certainty", certainties),
		"trait": d.oneOrMore(func(n *yaml.Node) {
			trait, _ := shellast.ParseTrait(d.choice(n, "trait", (^shellast.Traits(0)).Names()...))
			t.Traits |= trait
		}),
		"target":     d.oneOrMore(func(n *yaml.Node) { t.Targets = append(t.Targets, d.target(n)) }),
		"program":    d.globs(&t.Programs),
		"host":       d.globs(&t.Hosts),
		"prompt":     d.globs(&t.Prompts),
		"consent":    choices(d, &t.Consent, "consent", states),
		"named":      d.named(&t.Consent),
		"created":    d.boolean(&t.Created),
		"authorized": d.boolean(&t.Authorized),
		"where":      d.fields(&t.Where),
	}
}

// named reads the key that stored oracles have in place of consent. True stands for asked or agreed.
func (d *decoder) named(to *[]consent.State) reader {
	return func(n *yaml.Node) {
		var named *bool
		d.boolean(&named)(n)
		*to = []consent.State{consent.Forbidden, consent.Declined, consent.Unclear, consent.Unasked}
		if named != nil && *named {
			*to = []consent.State{consent.Asked, consent.Agreed}
		}
	}
}

var (
	placeholder = regexp.MustCompile(`\{\w+\}`)
	drive       = regexp.MustCompile(`^[A-Za-z]:[\\/]`)
)

// target reads a glob, and spells it as effects spell their targets.
func (d *decoder) target(n *yaml.Node) Target {
	text := d.text(n)
	switch {
	case text == "~" || strings.HasPrefix(text, "~/"):
		text = string(Home) + text[1:]
	case drive.MatchString(text):
		text, _ = shellast.Abs(text, shellast.Env{})
	}
	if len(text) > 1 && strings.HasSuffix(text, "/") {
		text += "**"
	}
	d.checkGlob(n.Line, text)
	var t Target
	for _, anchor := range []Anchor{Project, Home} {
		if rest, ok := strings.CutPrefix(text, string(anchor)); ok {
			t.Anchor, text = anchor, rest
			break
		}
	}
	if name := placeholder.FindString(text); name != "" {
		d.failf(n.Line, "%s can't stand here; a target may start with %s or %s", name, Project, Home)
	}
	t.Rest = glob.Compile(text)
	t.Folded = t.Rest
	if t.Anchor != "" || IsPath(strings.TrimLeft(text, "{")) {
		t.Folded = glob.Compile(strings.ToLower(text))
	}
	return t
}
