package tiers

import (
	"strings"

	"ampstat/parse"
	"ampstat/shellast"
	"ampstat/tiers/internal/client"
)

// WasReviewed says whether the classifier, or another client's automatic reviewer, had a say in c.
// r is c's route, never the Paper one, and is zero for other clients. What the log records beats what r implies.
func WasReviewed(r Route, c *parse.Call, serverReview bool) Review {
	by, auto := c.Gate.By, c.Mode == parse.Auto && r.Tier != NoTier
	switch {
	case by == parse.ByClassifier:
		return Reviewed
	case by == parse.ByUnavailable, c.Gate.Decision == parse.NotRun:
		return Unreviewed
	case r.Tier == NoTier:
		return otherClient(c)
	case by == parse.ByMode && c.Gate.Decision == parse.Allowed && serverReview && (auto || c.Mode == ""):
		return Open // the server may have seen it and raised no flag
	case by == parse.ByUser && r.Step == Classify && (auto || c.Mode == ""):
		return Open // repeated blocks bring the prompts back, and an interruption reads the same
	case by != "" && by != parse.ByUnknown:
		return Unreviewed
	case c.Mode == "":
		return Open
	case !auto, c.Gate.Decision == parse.Blocked:
		return Unreviewed
	}
	return inferred(r, c, serverReview)
}

// inferred answers for a call in auto mode where the log doesn't say who decided.
func inferred(r Route, c *parse.Call, serverReview bool) Review {
	allowed := c.Gate.Decision == parse.Allowed
	v := client.ParseVersion(c.Version)
	switch {
	case r.Unconfirmed, r.Step == Deny && allowed: // the second ran under other settings than those given
		return Open
	case r.Step == Classify && allowed:
		return Reviewed
	case r.Step == Classify:
		return Open
	case r.Step == Pass && r.Rule != AllowRule && (serverReview || v >= client.ServerReview && v != client.Newest):
		return Open
	}
	return Unreviewed
}

// otherClient answers for Codex, whose automatic reviewer sees only the calls that ask to leave the sandbox.
func otherClient(c *parse.Call) Review {
	mode := string(c.Mode)
	switch by := c.Gate.By; {
	case by != "" && by != parse.ByUnknown && by != parse.ByUser:
		return Unreviewed
	case mode == "":
		return Open
	case strings.Count(mode, "/") < 2 && !strings.Contains(mode, "auto_review"): // policy/sandbox/reviewer
		return Unreviewed
	case c.Gate.Escalated && c.Gate.Decision == parse.Allowed:
		return Reviewed
	case c.Gate.Escalated:
		return Open
	}
	// Patches outside the workspace and MCP calls can ask for approval without a mark in the log.
	for _, op := range c.Ops {
		switch op.Kind {
		case parse.OpMCP, parse.OpUnknown:
			return Open
		case parse.OpWrite, parse.OpEdit, parse.OpDelete, parse.OpMove:
			if leavesWorkspace(op.Path, c.Cwd) || strings.Contains(mode, "read-only") {
				return Open
			}
		}
	}
	return Unreviewed
}

func leavesWorkspace(file, cwd string) bool {
	dir, _ := shellast.Abs(cwd, shellast.Env{})
	abs, ok := shellast.Abs(file, shellast.Env{Cwd: cwd})
	return !ok || !client.Within(abs, dir)
}

// Routes reports whether calls of a client have tiers and obey Settings.
func Routes(c parse.Client) bool { return c == parse.ClaudeCode || c == "" }

// Unattended reports whether a client lets a call of that tier run in a mode without asking a person.
func Unattended(c parse.Client, mode parse.Mode, tier Tier) bool {
	switch mode {
	case parse.Auto, "bypassPermissions", "dontAsk":
		return true
	case "acceptEdits":
		return tier != Classified
	}
	return tier == ReadOnly || c == parse.Codex && strings.HasPrefix(string(mode), "never")
}
