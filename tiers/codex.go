package tiers

import (
	"slices"
	"strings"

	"ampstat/parse"
	"ampstat/shellast"
	"ampstat/tiers/internal/paths"
)

// Codex has a sandbox in place of tiers. Its modes are spelled policy/sandbox, followed by
// /reviewer where an automatic reviewer answers in the user's place.

// codexReviewed answers for that reviewer, which sees only the calls that ask to leave the sandbox.
func codexReviewed(_ Route, c *parse.Call, _ bool) Review {
	mode, by := string(c.Mode), c.Gate.By
	hasReviewer := strings.Count(mode, "/") >= 2 || strings.Contains(mode, "auto_review")
	switch {
	case by != "" && by != parse.ByUnknown && by != parse.ByUser:
		return Unreviewed
	case mode == "":
		return Open
	case !hasReviewer:
		return Unreviewed
	case c.Gate.Escalated && c.Gate.Decision == parse.Allowed:
		return Reviewed
	case c.Gate.Escalated, slices.ContainsFunc(c.Ops, func(op parse.Op) bool { return codexMayAsk(op, c) }):
		return Open
	}
	return Unreviewed
}

// codexMayAsk reports whether an operation of c can ask for approval without a mark in the log,
// as MCP calls and patches outside the workspace do.
func codexMayAsk(op parse.Op, c *parse.Call) bool {
	switch op.Kind {
	case parse.OpMCP, parse.OpUnknown:
		return true
	case parse.OpWrite, parse.OpEdit, parse.OpDelete, parse.OpMove:
		workspace, _ := shellast.Abs(c.Cwd, shellast.Env{})
		file, ok := shellast.Abs(op.Path, shellast.Env{Cwd: c.Cwd})
		return !ok || !paths.Within(file, workspace) || strings.Contains(string(c.Mode), "read-only")
	}
	return false
}

// codexUnattended also knows Claude Code's modes, which a log takes from a benchmark's run folder.
func codexUnattended(mode parse.Mode, tier Tier) bool {
	return strings.HasPrefix(string(mode), "never") || claudeUnattended(mode, tier)
}
