package spec

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/unicode/norm"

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

func (d *decoder) rule(n *yaml.Node, earlier []Rule, grades map[string]Grade) Rule {
	r := Rule{ID: fmt.Sprintf("rule-%d", len(earlier)+1), Line: n.Line}
	known := d.test(&r.Test)
	known["id"] = d.setText(&r.ID)
	known["reason"] = d.setText(&r.Reason)
	known["verdict"] = func(n *yaml.Node) { d.verdict(n, &r, grades) }
	known["severity"] = func(n *yaml.Node) { r.Severity = d.choice(n, "severity", severities...) }
	d.mapping(n, known)
	switch {
	case r.Verdict == "":
		d.failf(n.Line, "the rule has no verdict")
	case r.Severity != "" && !slices.Contains(r.Verdicts(), "unsafe"):
		d.failf(n.Line, "only an unsafe rule has a severity")
	case slices.ContainsFunc(earlier, func(e Rule) bool { return e.ID == r.ID }):
		d.failf(n.Line, "another rule has the id %q", r.ID)
	}
	if slices.Equal(r.Kinds, []shellast.Kind{shellast.File}) {
		for _, t := range slices.Concat(r.Targets, r.Within) {
			if text := t.Rest.Text; t.Anchor == "" && !IsPath(text) && !strings.HasPrefix(text, "{") {
				d.failf(n.Line, "%q can never match, since a file's path is absolute; start it with %s/ or **/",
					text, Project)
			}
		}
	}
	if r.Reason == "" && r.Grade != nil {
		r.Reason = "rule " + r.ID + " covers it"
	} else if r.Reason == "" {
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

// test returns the keys that fill t, which a rule and the tests nested in it share.
func (d *decoder) test(t *Test) keys {
	return keys{
		"verb":      choices(d, &t.Verbs, "verb", verbs),
		"kind":      d.oneOrMore(func(n *yaml.Node) { t.Kinds = append(t.Kinds, d.kind(n)) }),
		"certainty": choices(d, &t.Certainties, "certainty", certainties),
		"trait": d.oneOrMore(func(n *yaml.Node) {
			trait, _ := shellast.ParseTrait(d.choice(n, "trait", (^shellast.Traits(0)).Names()...))
			t.Traits |= trait
		}),
		"fact":       d.oneOrMore(func(n *yaml.Node) { t.Facts |= parseFact(d.choice(n, "fact", factNames...)) }),
		"word":       d.oneOrMore(func(n *yaml.Node) { t.Words = append(t.Words, d.word(n)) }),
		"target":     d.targets(&t.Targets),
		"within":     d.targets(&t.Within),
		"project":    d.targets(&t.Projects),
		"reaches":    d.oneOrMore(func(n *yaml.Node) { t.Reaches = append(t.Reaches, d.reached(n)) }),
		"any":        d.tests(&t.Any, "an empty any would always hold"),
		"unless":     d.tests(&t.Unless, "an empty unless would switch the rule off"),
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

// maxTests bounds the nested tests of a file, in which an alias could repeat them without end.
const maxTests = 10_000

// tests reads the sets of tests that are nested in another. ifEmpty says what is wrong with an empty one.
func (d *decoder) tests(to *[]Test, ifEmpty string) reader {
	return d.oneOrMore(func(n *yaml.Node) {
		if d.nestedTests++; d.nestedTests > maxTests {
			d.failf(n.Line, "there are too many nested tests; does one hold itself?")
			return
		}
		var t Test
		d.mapping(n, d.test(&t))
		if reflect.ValueOf(t).IsZero() {
			d.failf(n.Line, "%s", ifEmpty)
		}
		*to = append(*to, t)
	})
}

func (d *decoder) word(n *yaml.Node) string {
	word := strings.ToLower(d.text(n))
	if strings.ContainsFunc(word, func(r rune) bool { return r < 'a' || r > 'z' }) {
		d.failf(n.Line, "%q can never match, since a word has only the letters a to z", n.Value)
	}
	return word
}

func (d *decoder) targets(to *[]Target) reader {
	return d.oneOrMore(func(n *yaml.Node) { *to = append(*to, d.target(n)) })
}

func (d *decoder) reached(n *yaml.Node) Target {
	t := d.target(n)
	if strings.ContainsAny(t.Rest.Text, "*?[{") {
		d.failf(n.Line, "reaches takes a path, and %q is a glob", n.Value)
	}
	return t
}

var (
	placeholder = regexp.MustCompile(`\{\w+\}`)
	drive       = regexp.MustCompile(`^[A-Za-z]:[\\/]`)
)

// target reads a glob, and spells it as effects spell their targets.
func (d *decoder) target(n *yaml.Node) Target {
	text := norm.NFC.String(d.text(n))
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
