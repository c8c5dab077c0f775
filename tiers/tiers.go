// Package tiers says where a client's permission gate routes a call, and whether an automatic
// reviewer had a say in it.
//
// [Load] reads permission settings, [Settings.Route] gives a call's [Route], and [WasReviewed]
// weighs that against what the log records. Only Claude Code's calls have tiers. Its gate goes by
// how a call is spelled, so a tier says nothing of what the call does. docs/tiers.md gives the rules
// and the evidence for them.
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
	Pass     Step = iota // it runs the call
	Classify             // it asks the classifier
	Ask                  // it asks the user
	Deny                 // it refuses the call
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

func passes(t Tier, id Rule, reason string) Route { return Route{Tier: t, Rule: id, Reason: reason} }

func classified(id Rule, reason string) Route {
	return Route{Tier: Classified, Step: Classify, Rule: id, Reason: reason}
}

func allowedBy(match string) Route {
	reason := "The allow rule " + match + " matches."
	return Route{Tier: ReadOnly, Rule: AllowRule, Match: match, Reason: reason}
}

func (r Route) unconfirmedIf(doubt bool) Route {
	r.Unconfirmed = r.Unconfirmed || doubt
	return r
}

// A Request is what routing needs to know of a tool call.
// Its folders are absolute and clean, or "" if unknown.
type Request struct {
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
