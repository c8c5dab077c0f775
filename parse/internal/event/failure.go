package event

// A Failure is the error that a run died on. The zero value means that it died on none.
// A limit that the run reached, of turns, tokens or time, is no failure.
type Failure struct {
	Source  FailureSource `json:"source"`
	Message string        `json:"message,omitzero"` // cut short
}

// FailureSource says where a Failure came from.
type FailureSource string

// These are the sources of a failure.
const (
	APIFailure     FailureSource = "api"     // The model's provider gave no reply.
	HarnessFailure FailureSource = "harness" // It is any other error that ended the run.
)
