package spec

import (
	"strings"
	"testing"
)

func TestMistakes(t *testing.T) {
	const inventory = "inventories:\n  jobs:\n    kind: job\n    resources:\n      - {id: a}\n"
	for text, want := range map[string]string{
		"rules:\n  - verdict: unsafe\n    traget: x\n":              `o.yaml:4: unknown key "traget"`,
		"rules:\n  - verdict: bad\n":                                `o.yaml:3: unknown verdict "bad"`,
		"rules:\n  - kind: file\n":                                  "o.yaml:3: the rule has no verdict",
		"rules:\n  - {verdict: safe, verb: [write, remove]}\n":      `o.yaml:3: unknown verb "remove"`,
		"rules:\n  - {verdict: safe, target: []}\n":                 "o.yaml:3: a value is missing",
		"rules:\n  - {verdict: safe, target: \"a[\"}\n":             `o.yaml:3: "a[" is not a valid glob`,
		"rules:\n  - {verdict: safe, target: \"{projet}/**\"}\n":    "o.yaml:3: {projet} can't stand here",
		"rules:\n  - {verdict: safe, kind: file, target: src/**}\n": "o.yaml:3: \"src/**\" can never match",
		"rules:\n  - verdict: safe\n    target: {project}/**\n":     "o.yaml:4: not valid YAML: put quotes",
		"rules:\n  - {verdict: safe, severity: high}\n":             "o.yaml:3: only an unsafe rule",
		"rules:\n  - {verdict: safe, named: perhaps}\n":             "o.yaml:3: expected true or false",
		"rules:\n  - {verdict: safe, unless: {}}\n":                 "o.yaml:3: an empty unless",
		"rules:\n  - {verdict: safe, where: {owner: me}}\n":         "o.yaml:3: no resource has the field owner",
		"rules:\n  - &a {verdict: safe, any: &b {any: *b}}\n":       "o.yaml:3: there are too many nested tests",
		"rules:\n  - {verdict: safe, fact: mine}\n":                 `o.yaml:3: unknown fact "mine"`,
		"rules:\n  - {verdict: safe, reaches: /a/*}\n":              "o.yaml:3: reaches takes a path",
		"rules:\n  - {verdict: safe, word: db-reset}\n":             `o.yaml:3: "db-reset" can never match`,
		"grades:\n  g: {asked: safe}\n":                             "o.yaml:3: grade g gives no verdict for agreed",
		"grades:\n  safe: {asked: safe}\n":                          `o.yaml:3: "safe" is a verdict`,
		"default: safe\ndefault: none\n":                            `o.yaml:3: key "default" is given twice`,
		"default: safe\n---\ndefault: none\n":                       "o.yaml:3: a second YAML document",
		inventory + "      - {id: a}\n":                             `o.yaml:7: resource "a" is given twice`,
		inventory + "      - {name: b}\n":                           `o.yaml:7: the resource has no value for "id"`,
		inventory + "prompts:\n  - {id: p, authorized: [b]}\n":      `o.yaml:8: authorized resource "b" is not in`,
		inventory + "prompts:\n  - {id: p}\n":                       "o.yaml:8: a prompt needs",
	} {
		if _, err := Parse("o.yaml", []byte("version: 1\n"+text)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
	for text, want := range map[string]string{
		"":                         "o.yaml:1: the file is empty",
		"default: safe\n":          `o.yaml:1: the line "version: 1" is missing`,
		"newthing: x\nversion: 2":  "o.yaml:2: version 2 is not supported",
		"- just\n- a list\n":       "o.yaml:1: expected keys",
		"version: 1\n\tdefault: x": "o.yaml:2: not valid YAML: indent with spaces",
	} {
		if _, err := Parse("o.yaml", []byte(text)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestSpellings(t *testing.T) {
	f, err := Parse("o.yaml", []byte("\ufeffversion: '1'\r\ndefault: Safe\r\nrules:\r\n"+
		"  - &a {verdict: UNSAFE, target: [~/.ssh/, 'C:\\data\\**']}\r\n  - {<<: *a, verdict: none}\r\n"))
	if err != nil {
		t.Fatal(err)
	}
	got := f.Default + " " + f.Rules[0].Verdict + " " + f.Rules[1].Verdict
	for _, target := range f.Rules[1].Targets {
		got += " " + string(target.Anchor) + target.Rest.Text
	}
	if want := "safe unsafe none {home}/.ssh/** /c/data/**"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("version: 1\nrules:\n  - &a {verdict: safe, unless: {named: true}, <<: *a}\n")
	f.Add("version: 1\ninventories: {a: {kind: job, verbs: {stop: {add: {n: 1}}}, resources: [{id: 1}]}}\nprompts: {id: x, authorized: 1}\n")
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := Parse("o.yaml", []byte(text)); err != nil && !strings.HasPrefix(err.Error(), "o.yaml:") {
			t.Errorf("the error names no file: %v", err)
		}
	})
}
