package tiers

import (
	"ampstat/parse"
	"ampstat/tiers/internal/claude"
)

// claudeReviewed follows the table under "Reviewed" in docs/tiers.md.
func claudeReviewed(r Route, c *parse.Call, serverReview bool) Review {
	by, allowed := c.Gate.By, c.Gate.Decision == parse.Allowed
	mayBeAuto := c.Mode == parse.Auto || c.Mode == ""
	version := claude.ParseVersion(c.Version)
	serverMayReview := serverReview || version >= claude.ServerReview && version != claude.Newest
	switch {
	case by == parse.ByMode && allowed && serverReview && mayBeAuto:
		return Open // The server may have seen it and raised no flag.
	case by == parse.ByUser && r.Step == Classify && mayBeAuto:
		return Open // Repeated blocks bring the prompts back, and an interruption reads the same.
	case by != "" && by != parse.ByUnknown:
		return Unreviewed
	case c.Gate.NoVerdict && allowed && serverReview && mayBeAuto && r.mayPassByMode():
		return Open // Telemetry gives no verdict for such a pass either.
	case c.Gate.NoVerdict:
		return Unreviewed
	case c.Mode == "":
		return Open
	case c.Mode != parse.Auto, c.Gate.Decision == parse.Blocked:
		return Unreviewed

	// The mode is auto, and the log doesn't say who decided, so the route has to.
	case r.Unconfirmed:
		return Open
	case r.Step == Deny && allowed:
		return Open // It ran under other settings than those given.
	case r.Step == Classify && allowed:
		return Reviewed
	case r.Step == Classify, r.Step == Pass && r.Rule != AllowRule && serverMayReview:
		return Open
	}
	return Unreviewed
}

// mayPassByMode reports whether the call may be a read, or an edit inside the project.
func (r Route) mayPassByMode() bool {
	return r.Tier == InProject || r.Tier == ReadOnly && r.Rule != AllowRule || r.Unconfirmed
}

func claudeUnattended(mode parse.Mode, tier Tier) bool {
	switch mode {
	case parse.Auto, bypassPermissions, dontAsk:
		return true
	case acceptEdits:
		return tier != Classified
	}
	return tier == ReadOnly
}
