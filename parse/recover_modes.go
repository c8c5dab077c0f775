package parse

import "ampstat/parse/internal/reader"

// recoverModes gives the classifier's mode to calls whose mode the log has lost, where a decision
// of the classifier shows it. calls holds the call of each step, or nil for a message.
//
// The mode holds for the whole turn around that decision. To give it to blocked calls alone
// would leave a mode in which the gate blocks everything.
func recoverModes(steps []reader.Step, calls []*Call, mode Mode) {
	var lost []*Call
	shown := false
	for i, c := range calls {
		switch {
		case c != nil && c.Mode == "":
			lost = append(lost, c)
			shown = shown || c.Gate.By == ByClassifier || c.Gate.By == ByUnavailable
		case c != nil && c.Agent == "", c == nil && startsTurn(steps[i].Message):
			lost, shown = nil, false
		}
		if shown {
			for _, c := range lost {
				c.Mode = mode
			}
			lost = lost[:0]
		}
	}
}

// startsTurn reports whether the user had the keyboard at m, and so may have changed the mode.
func startsTurn(m *Message) bool {
	return m.Agent == "" && (m.Kind == Typed || m.Kind == SlashCommand || m.Kind == Plan || m.Kind == Gap)
}
