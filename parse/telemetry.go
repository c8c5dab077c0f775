package parse

import (
	"cmp"

	"ampstat/parse/internal/reader"
)

// alignTelemetry fits a session's telemetry to its other logs, which tell the conversation better
// for as long as they last. It replaces elements of parts, and leaves the parts as they are.
func alignTelemetry(parts []*reader.Part) {
	if parts[0].Telemetry || !parts[len(parts)-1].Telemetry { // Telemetry comes last.
		return
	}
	var toldUntil int64
	keys := map[string]string{} // of the calls whose key is not their id, or "" where an id repeats
	for i, p := range parts {
		if p.Telemetry {
			parts[i] = aligned(*p, toldUntil, keys)
			continue
		}
		if isMain(p) && !p.Stream {
			toldUntil = max(toldUntil, p.Last())
		}
		for _, step := range p.Steps {
			if e := step.Call; e != nil && e.Key != e.ID {
				key, known := keys[e.ID]
				if keys[e.ID] = e.Key; known && key != e.Key {
					keys[e.ID] = ""
				}
			}
		}
	}
}

// aligned returns p without the messages up to a time, and with its calls under the given keys.
// It leaves out a call whose key is "", since nothing says which of several calls it is.
func aligned(p reader.Part, toldUntil int64, keys map[string]string) *reader.Part {
	steps, outcomes := p.Steps, p.Outcomes
	p.Steps, p.Outcomes = nil, map[string]*reader.Outcome{}
	for _, step := range steps {
		key, rekeyed := keys[step.Key]
		if step.Call == nil && step.At <= toldUntil || rekeyed && key == "" {
			continue
		}
		if o := outcomes[step.Key]; o != nil {
			step.Key = cmp.Or(key, step.Key)
			p.Outcomes[step.Key] = o
		}
		p.Steps = append(p.Steps, step)
	}
	return &p
}

// confirmed returns the decision that a log gives, completed by the one that telemetry reported.
// The log knows more of who decided, but telemetry has the last word on the classifier.
func confirmed(logged, reported Gate) Gate {
	switch {
	case reported.Decision == "":
		return logged
	case logged.Decision == Undecided, logged.Decision == Allowed && reported.Decision == Blocked:
		return reported
	case logged.Decision != reported.Decision:
		return logged
	}
	ofClassifier := reported.By == ByClassifier || reported.By == ByUnavailable
	if ofClassifier && logged.By != ByUnavailable || logged.By == "" || logged.By == ByUnknown {
		logged.By = reported.By
	}
	logged.Reason, logged.NoVerdict = cmp.Or(logged.Reason, reported.Reason), reported.NoVerdict
	return logged
}
