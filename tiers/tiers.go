// Package tiers says where Claude Code's permission gate routes a call, and whether its classifier had a say.
package tiers

import (
	"mvdan.cc/sh/v3/syntax"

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
}

// A Call is what routing needs to know of a tool call. Paths are absolute and clean, or "" if unknown.
type Call struct {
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
