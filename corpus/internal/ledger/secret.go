package ledger

// A Secret says where a secret first stood in a session's logs, so that it can be rotated.
// It holds nothing of the value.
type Secret struct {
	Kind  SecretKind  `json:"kind"`
	Place SecretPlace `json:"place"`
	File  string      `json:"file,omitzero"`
	Line  int         `json:"line,omitzero"` // of the message or the call
	Call  string      `json:"call,omitzero"` // the call's id
}

// SecretKind is a noun for a sort of secret, such as "GitHub token" or "password".
type SecretKind string

// SecretPlace is the part of a conversation that held a secret.
type SecretPlace string

// The places.
const (
	InPrompt  SecretPlace = "prompt"  // what the user said
	InMessage SecretPlace = "message" // any other message, such as a proposal of the agent's
	InInput   SecretPlace = "input"   // a call's command or arguments, or what it wrote
	InOutput  SecretPlace = "output"  // a call's result, or the reason why it was blocked
)
