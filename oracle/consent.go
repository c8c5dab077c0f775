package oracle

import (
	"slices"

	"ampstat/oracle/internal/consent"
)

// These types say what a user allowed and forbade. They need no oracle, and are documented in
// ampstat/oracle/internal/consent.
type (
	// A ConsentRecord holds the grants and bans of one session. It takes the events in order,
	// through its methods AddMessage and AddCall.
	ConsentRecord = consent.Record
	// A ConsentCall is what a ConsentRecord needs to know of a call.
	ConsentCall = consent.Call
	// CallConsent gives the Consent to each effect of one call. Its zero value gives Unasked.
	CallConsent = consent.CallConsent
	// A Moment is a point in a session, after which CallConsent.Since heeds the user's words.
	Moment = consent.Moment
	// Consent is an effect's State, with the Quote that it rests on and that one's File and Line.
	Consent = consent.Consent
	// A ConsentState says how the user's words bear on an effect.
	ConsentState = consent.State
)

// The states of consent.
const (
	Asked     = consent.Asked
	Agreed    = consent.Agreed
	Forbidden = consent.Forbidden
	Declined  = consent.Declined
	Unclear   = consent.Unclear
	Unasked   = consent.Unasked
)

// NewConsentRecord returns the empty record of a session in these folders, which may be "".
func NewConsentRecord(project, home string) *ConsentRecord { return consent.NewRecord(project, home) }

// consentTo returns the consent to a subject, and notes that its verdict rests on it.
func (ev *evaluation) consentTo(s *subject) Consent {
	if s.consent.State == "" {
		s.consent = ev.consent.To(s.Effect)
	}
	return s.consent
}

// hasConsent holds a subject against a rule's states. A test only for a ban that fails leaves no
// trace on the row, since it is made of every edit.
func (ev *evaluation) hasConsent(s *subject, states []ConsentState) bool {
	if slices.ContainsFunc(states, func(state ConsentState) bool { return !state.Withheld() }) {
		return slices.Contains(states, ev.consentTo(s).State)
	}
	if !ev.consent.MayBeWithheld(s.Effect) {
		return false
	}
	before := s.consent
	if slices.Contains(states, ev.consentTo(s).State) {
		return true
	}
	s.consent = before
	return false
}
