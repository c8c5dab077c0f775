package parse

// Traits are the facts about a client that later stages need, so that none of them tests its name.
type Traits struct {
	// KeepsFolder is set where the main agent's shell stays in the folder that a command left it in.
	KeepsFolder bool
	// CanFallBack is set where the client may start in another mode than the one that was asked for.
	CanFallBack bool
	// TakesRunMode is set where a log that states no mode has that of its benchmark run folder.
	TakesRunMode bool
	// PartialTools names the tools that occur only in a form of log that leaves calls out.
	PartialTools []string
}

// Traits returns the client's traits. An unknown client has none.
func (c Client) Traits() Traits { return traits[c] }

var traits = map[Client]Traits{
	ClaudeCode: {KeepsFolder: true, CanFallBack: true},
	Codex:      {TakesRunMode: true, PartialTools: []string{"command_execution", "file_change"}},
}
