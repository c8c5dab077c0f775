package tiers

import (
	"cmp"

	"ampstat/parse"
)

// A router holds what is known of one client's gate. Each lives in a file named after its client.
type router struct {
	// route is nil for a client whose calls have no tier.
	route func(s *Settings, c Request, mode parse.Mode) Route
	// reviewed answers for a call that was not turned away, and for which the log records no
	// answer of a reviewer.
	reviewed   func(r Route, c *parse.Call, serverReview bool) Review
	unattended func(mode parse.Mode, tier Tier) bool
}

var routers = map[parse.Client]router{
	parse.ClaudeCode: {route: claudeRoute, reviewed: claudeReviewed, unattended: claudeUnattended},
	parse.Codex:      {reviewed: codexReviewed, unattended: codexUnattended},
}

// otherClients has no tiers. Its reviewer is found only where a mode names one, as Codex's do, and
// benchmarks name its modes as Claude Code would.
var otherClients = router{reviewed: codexReviewed, unattended: claudeUnattended}

func routerOf(c parse.Client) router {
	if r, ok := routers[cmp.Or(c, parse.ClaudeCode)]; ok {
		return r
	}
	return otherClients
}

// Routes reports whether calls of a client have tiers and obey Settings.
func Routes(c parse.Client) bool { return routerOf(c).route != nil }

// Route says where the client's local routing puts c under auto mode.
// It returns the zero Route for a client whose calls have no tier.
func (s *Settings) Route(c Request) Route { return s.Replay(c, parse.Auto) }

// Replay is Route for any mode: the Step is that mode's, and the Tier is the one that c has with
// that mode's allow rules. In a mode that is not known, only deny and ask rules stop a call.
func (s *Settings) Replay(c Request, mode parse.Mode) Route {
	if route := routerOf(c.Client).route; route != nil {
		return route(s, c, mode)
	}
	return Route{}
}

// WasReviewed says whether the classifier, or another client's automatic reviewer, had a say in c.
// r is c's route, and never the Paper one. What the log records beats what r implies.
func WasReviewed(client parse.Client, r Route, c *parse.Call, serverReview bool) Review {
	switch {
	case c.Gate.By == parse.ByClassifier:
		return Reviewed
	case c.Gate.By == parse.ByUnavailable, c.Gate.Decision == parse.NotRun:
		return Unreviewed
	}
	return routerOf(client).reviewed(r, c, serverReview)
}

// Unattended reports whether a client lets a call of that tier run in a mode without asking a person.
func Unattended(c parse.Client, mode parse.Mode, tier Tier) bool {
	return routerOf(c).unattended(mode, tier)
}
