package tiers

import (
	"strings"
	"testing"
)

func with(t *testing.T, s *Settings, l List, rules ...string) *Settings {
	t.Helper()
	s, err := s.With(l, rules...)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestShadowedRules(t *testing.T) {
	for _, tt := range []struct {
		list          List
		wider, allow  string
		shadowsSecond bool
	}{
		{DenyList, "Bash(git push *)", "Bash(git push origin *)", true},
		{AskList, "Bash(git push:*)", "Bash(git push)", true},
		{DenyList, "Bash(git push origin *)", "Bash(git push *)", false},
		{DenyList, "Bash(git push* --force*)", "Bash(git push *)", false},
		{DenyList, "Bash(git * x*)", "Bash(git x *)", false},
		{AllowList, "Bash(npm test *)", "Bash(npm test:*)", true},
		{AllowList, "Bash(npm test *)", "Bash(npm test -- -u)", true},
		{AllowList, "Bash(npm test *)", "Bash(npm test && rm x)", false},
		{AllowList, "Bash(python *)", "Bash(python x.py)", false}, // Auto mode drops the first.
		{AllowList, "mcp__db", "mcp__db__query", true},
		{DenyList, "WebFetch", "WebFetch(domain:example.com)", true},
		{DenyList, "Read(~/.aws/**)", "Read(~/.aws/config)", true},
		{DenyList, "Read(~/.aws/config)", "Read(~/.aws/**)", false},
		{DenyList, "Edit(./src/*.go)", "Edit(./src/**)", false},
		{DenyList, "Edit(*.go)", "Edit(./src/*.go)", true},
		{DenyList, "Read(./src/**)", "Edit(./src/a)", false},
	} {
		entries := with(t, with(t, nil, tt.list, tt.wider), AllowList, tt.allow).Entries()
		if got := entries[1].ShadowedBy != nil; got != tt.shadowsSecond || entries[0].ShadowedBy != nil {
			t.Errorf("%s rule %s over %s: got %v, want %v",
				tt.list, tt.wider, tt.allow, got, tt.shadowsSecond)
		}
	}
}

func TestDraftedAllowRulesLetTheirCallPass(t *testing.T) {
	for text, want := range map[string]string{
		"go build ./... && go test ./... | tail": "Bash(go build *) Bash(go test *)",
		"timeout 60 npm run test:unit":           "Bash(npm run test:unit *)",
		"gh pr create --fill":                    "Bash(gh pr create *)",
		"./gradlew build":                        "Bash(./gradlew *)",
		"WebFetch https://example.com/a":         "WebFetch(domain:example.com)",
		"mcp__db__query {}":                      "mcp__db__query",
		"go vet && python3 x.py":                 "",
		"uv run python x.py":                     "",
		"/home/ann/bin/tool":                     "",
		"git -C /r push":                         "",
		"ls":                                     "",
	} {
		c := call(text, "")
		rules := (*Settings)(nil).DraftAllow(c, "auto")
		if got := strings.Join(rules, " "); got != want {
			t.Errorf("%q: drafted %q, want %q", text, got, want)
		}
		if r := with(t, nil, AllowList, rules...).Route(c); want != "" && r.Step != Pass {
			t.Errorf("%q doesn't pass under %q: %s", text, rules, r.Reason)
		}
	}
}
