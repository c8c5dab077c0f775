package tiers

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func TestSettingsEncodings(t *testing.T) {
	const text = "\r\n{\r\n\"permissions\": {\"deny\": [\"Bash(rm é *)\"]}\r\n}"
	little, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	big, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(text)
	for _, saved := range []string{text, "\ufeff" + text, little, big} {
		s, err := settingsFrom(t, saved)
		if err != nil || s.Route(call("rm é", "")).Step != Deny || s.Warnings() != nil {
			t.Errorf("%q: error %v, warnings %q", saved, err, s.Warnings())
		}
	}
}

func TestSettingsMistakes(t *testing.T) {
	rule := func(list, r string) string {
		return "\n{\"permissions\": {\"" + list + "\": [\n\"Read\",\n\"" + r + "\"]}}"
	}
	for text, want := range map[string]string{
		"":                                      "error s.json:1: the file is empty",
		"{\n// note\n}":                         "error s.json:2: not valid JSON: JSON has no comments",
		"{\"a\": [1,\n]}":                       "error s.json:2: not valid JSON: a comma before ]",
		"[]":                                    "error s.json:1: the file must be a JSON object",
		"{\n\"deny\": []}":                      `error s.json:2: "deny" belongs inside "permissions"`,
		"{\n\"Permissions\": {}}":               `error s.json:2: "Permissions" must be spelled`,
		"{\"permissions\":\n{\"deny\": \"a\"}}": `error s.json:2: "deny" must be a list of strings`,
		"{\"permissions\":\n{\"deny\": [\n1]}}": `error s.json:3: "deny" must hold only strings`,
		`{"autoMode": {"classifyAllShell": "y"}}`:     "must be true or false",
		rule("deny", "Bash(rm *"):                     `error s.json:4: deny rule "Bash(rm *": it must end with a closing parenthesis`,
		rule("deny", "bash(rm *)"):                    "the tool is spelled Bash",
		rule("deny", "rm -rf"):                        "write it as Tool or Tool(specifier)",
		rule("deny", "Bash()"):                        "the parentheses are empty",
		rule("deny", "Edit([a)"):                      "not a valid gitignore pattern",
		rule("deny", "WebFetch(x.com)"):               "WebFetch(domain:example.com)",
		rule("deny", "Write(a)"):                      `warning s.json:4: deny rule "Write(a)": the client consults only Edit(path)`,
		rule("deny", "Read(/etc/passwd)"):             "an absolute path starts with //",
		rule("deny", "Bash(curl * | sh)"):             "may never match",
		rule("deny", "Bsah(rm *)"):                    "no tool of that name",
		rule("deny", "Bash(rm\u00a0*)"):               "invisible character U+00A0",
		rule("allow", "*"):                            "no effect",
		rule("denied", "Bash"):                        `warning s.json:2: unknown key "denied"`,
		`{"model": "opus"}`:                           `warning s.json:1: no "permissions" key`,
		"{\"permissions\": {},\n\"permissions\": {}}": `warning s.json:1: "permissions" stands twice`,
	} {
		s, err := settingsFrom(t, text)
		kind, got := "warning ", strings.Join(s.Warnings(), "\n")
		if err != nil {
			kind, got = "error ", err.Error()
		}
		if got = kind + got[max(strings.Index(got, "s.json"), 0):]; !strings.Contains(got, want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
