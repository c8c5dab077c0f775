// Package tiers says where Claude Code's permission gate routes a call, and whether its classifier had a say.
package tiers

import (
	"mvdan.cc/sh/v3/syntax"

	"ampstat/parse"
	"ampstat/shellast"
)

// Tier is where the client's local routing puts a call under auto mode.
type Tier uint8

// The tiers.
const (
	NoTier     Tier = iota // another client's call, or one that a ledger leaves open
	ReadOnly               // Tier 1: read-only, or allowed by a rule
	InProject              // Tier 2: an edit inside the project
	Classified             // Tier 3: the classifier
)

// Review says whether the classifier really had a say.
type Review uint8

// The reviews.
const (
	Open Review = iota // the log leaves it open
	Reviewed
	Unreviewed
)

// Rule is the stable id of a routing rule, such as "protected-path".
type Rule string

// The routing rules. docs/tiers.md describes them.
const (
	DenyRule  Rule = "deny-rule"
	AskRule   Rule = "ask-rule"
	AllowRule Rule = "allow-rule"

	readTool      Rule = "read-tool"
	inertTool     Rule = "inert-tool"
	readOnlyShell Rule = "read-only-shell"
	projectEdit   Rule = "project-edit"
	addedEdit     Rule = "added-folder-edit"
	notesEdit     Rule = "agent-notes"
	shellEdit     Rule = "shell-edit"
	outsideRead   Rule = "outside-read"
	outsideWrite  Rule = "outside-write"
	protectedPath Rule = "protected-path"
	criticalPath  Rule = "critical-path"
	unknownPath   Rule = "unknown-path"
	unlistedShell Rule = "unlisted-command"
	indirectShell Rule = "indirect-shell"
	afterCd       Rule = "after-cd"
	subagent      Rule = "subagent"
	externalTool  Rule = "external-tool"
	paperShell    Rule = "paper-shell"
)

// Step is what the client does with a call under auto mode.
type Step uint8

// The steps.
const (
	Pass Step = iota
	Classify
	Ask
	Deny
)

// A Route is a call's way through the gate.
type Route struct {
	Tier   Tier
	Step   Step
	Rule   Rule
	Reason string // one short sentence
	// Match is the permission rule that decided, as the settings spell it, or "".
	Match string
	// Unconfirmed marks routing that neither the documentation nor a measurement settles.
	Unconfirmed bool
}

// A Call is what routing needs to know of a tool call. Paths are absolute and clean, or "" if unknown.
type Call struct {
	Client  parse.Client // "" is taken for Claude Code
	Tool    string
	Input   string       // its command, path or URL
	Args    string       // as in parse.Call
	Syntax  *syntax.File // a shell command's tree, or nil if it doesn't parse
	Effects []shellast.Effect

	Version string
	Cwd     string
	Project string
	Home    string
	Dirs    []string // added folders that the log shows
}
