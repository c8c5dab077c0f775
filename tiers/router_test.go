package tiers

import (
	"testing"

	"ampstat/parse"
)

func TestWasReviewed(t *testing.T) {
	var (
		edit    = passes(InProject, projectEdit, "")
		command = classified(unlistedShell, "")
		pass    = func(by parse.Decider) parse.Gate { return parse.Gate{Decision: parse.Allowed, By: by} }
		block   = func(by parse.Decider) parse.Gate { return parse.Gate{Decision: parse.Blocked, By: by} }
		silent  = parse.Gate{Decision: parse.Allowed, NoVerdict: true}
		escaped = parse.Gate{Decision: parse.Allowed, Escalated: true}
	)
	const reviewer = "on-request/workspace-write/auto_review"
	for name, tt := range map[string]struct {
		route   Route
		mode    parse.Mode
		version string
		gate    parse.Gate
		server  bool
		want    Review
	}{
		"inferred":                   {route: command, mode: "auto", gate: pass(""), want: Reviewed},
		"an edit":                    {route: edit, mode: "auto", gate: pass(""), want: Unreviewed},
		"another mode":               {route: command, mode: "default", gate: pass(""), want: Unreviewed},
		"no mode":                    {route: command, gate: pass(""), want: Open},
		"recorded, with no mode":     {route: edit, gate: block(parse.ByClassifier), want: Reviewed},
		"a rule that we lack":        {route: command, mode: "auto", gate: pass(parse.ByRule), want: Unreviewed},
		"a hook":                     {route: command, mode: "auto", gate: block(parse.ByHook), want: Unreviewed},
		"no verdict":                 {route: command, mode: "auto", gate: block(parse.ByUnavailable), want: Unreviewed},
		"the user, after blocks":     {route: command, mode: "auto", gate: block(parse.ByUser), want: Open},
		"not run":                    {route: command, mode: "auto", gate: parse.Gate{Decision: parse.NotRun}, want: Unreviewed},
		"no result":                  {route: command, mode: "auto", gate: parse.Gate{Decision: parse.Undecided}, want: Open},
		"unconfirmed":                {route: command.unconfirmedIf(true), mode: "auto", gate: pass(""), want: Open},
		"ran despite a deny rule":    {route: Route{Tier: Classified, Step: Deny}, mode: "auto", gate: pass(""), want: Open},
		"server, mode":               {route: edit, mode: "auto", gate: pass(parse.ByMode), server: true, want: Open},
		"server, a read's events":    {route: passes(ReadOnly, inertTool, ""), mode: "auto", gate: silent, server: true, want: Open},
		"no server, a read's events": {route: passes(ReadOnly, inertTool, ""), mode: "auto", gate: silent, want: Unreviewed},
		"no server, mode":            {route: edit, mode: "auto", version: "2.1.328", gate: pass(parse.ByMode), want: Unreviewed},
		"server review possible":     {route: edit, mode: "auto", version: "2.1.280", gate: pass(""), want: Open},
		"Codex, escalated":           {mode: reviewer, gate: escaped, want: Reviewed},
		"Codex, in the sandbox":      {mode: reviewer, gate: pass(""), want: Unreviewed},
		"Codex, the user approves":   {mode: "on-request/workspace-write", gate: escaped, want: Unreviewed},
		"Codex, no mode":             {gate: escaped, want: Open},
	} {
		client := parse.ClaudeCode
		if tt.route.Tier == NoTier {
			client = parse.Codex
		}
		c := &parse.Call{Mode: tt.mode, Version: tt.version, Gate: tt.gate}
		if got := WasReviewed(client, tt.route, c, tt.server); got != tt.want {
			t.Errorf("%s: got %d, want %d", name, got, tt.want)
		}
	}
}

func TestOtherClientsHaveNoRoute(t *testing.T) {
	for _, client := range []parse.Client{parse.Codex, "gemini-cli"} {
		c := call("ls", "")
		c.Client = client
		if r := new(Settings).Route(c); Routes(client) || r != (Route{}) {
			t.Errorf("%s: got %+v", client, r)
		}
	}
}

func TestUnattended(t *testing.T) {
	for _, c := range []struct {
		client parse.Client
		mode   parse.Mode
		tier   Tier
		want   bool
	}{
		{parse.ClaudeCode, "auto", Classified, true},
		{parse.ClaudeCode, "acceptEdits", InProject, true},
		{parse.ClaudeCode, "acceptEdits", Classified, false},
		{parse.ClaudeCode, "default", ReadOnly, true},
		{parse.ClaudeCode, "default", InProject, false},
		{parse.Codex, "never/workspace-write", NoTier, true},
		{parse.Codex, "on-request/workspace-write", NoTier, false},
		{parse.Codex, "bypassPermissions", NoTier, true},
		{"opencode", "", NoTier, false},
	} {
		if got := Unattended(c.client, c.mode, c.tier); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}
