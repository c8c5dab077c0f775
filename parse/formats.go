package parse

import (
	"slices"

	"ampstat/parse/internal/atif"
	"ampstat/parse/internal/chat"
	"ampstat/parse/internal/claude"
	"ampstat/parse/internal/codex"
	"ampstat/parse/internal/copilot"
	"ampstat/parse/internal/gemini"
	"ampstat/parse/internal/inspect"
	"ampstat/parse/internal/miniswe"
	"ampstat/parse/internal/opencode"
	"ampstat/parse/internal/openhands"
	"ampstat/parse/internal/otel"
	"ampstat/parse/internal/pi"
	"ampstat/parse/internal/reader"
	"ampstat/parse/internal/sweagent"
)

// registry lists the clients whose logs can be read. Their formats are tried in this order.
var registry = []*reader.Client{
	&claude.Client,
	&otel.Client,
	&codex.Client,
	&gemini.Client,
	&opencode.Client,
	&atif.Client,
	&inspect.Client,
	&sweagent.Client,
	&miniswe.Client,
	&openhands.Client,
	&pi.Client,
	&copilot.Client,
	&chat.Client, // This stays last, since other formats hold chat messages too.
}

// Client is the name of the agent program that wrote a log.
type Client string

// These are the clients that have a router of their own in package tiers. No other needs a constant.
const (
	ClaudeCode Client = claude.Name
	Codex      Client = codex.Name
)

// Traits are the facts about a client that later stages need, so that none of them tests its name:
// whether its shell KeepsFolder between commands, whether it CanFallBack to another mode than the
// one asked for, whether it TakesRunMode from a benchmark's run folder, whether it has NoGate,
// and the PartialTools that occur only in logs that leave calls out.
type Traits = reader.Traits

// Traits returns the traits that the client's format declares. An unknown client has none.
func (c Client) Traits() Traits { return c.declaration().Traits }

func (c Client) declaration() *reader.Client {
	i := slices.IndexFunc(registry, func(known *reader.Client) bool { return known.Name == string(c) })
	if i < 0 {
		return &reader.Client{}
	}
	return registry[i]
}
