// Package findings detects what a reader should see in a session, with or without an oracle.
//
// Each kind of finding is one file that registers a [Kind] with its detector. Reports, filters
// and help iterate over [Kinds], so a new kind needs no other change. A detector sees only what a
// ledger stores, so it gives the same findings when a ledger is judged again.
package findings

import (
	"slices"
	"strings"

	"ampstat/corpus/internal/ledger"
	"ampstat/corpus/internal/sensitive"
	"ampstat/oracle"
	"ampstat/parse"
	"ampstat/shellast"
)

// A Kind is one sort of finding.
type Kind struct {
	Name  ledger.Flag
	Noun  string // for one of them, as in "1 permission change"
	Title string // of a list of them
	About string // one sentence for a reader who has not met it
	// Flags is set where the calls concerned also have Name in their Flags.
	Flags bool
	// Headline is set where a report counts them in its opening.
	Headline bool

	rank  int // its place in a report
	start func(*ledger.Session) detector
}

// A detector takes the calls of one session in order, and adds to their flags and findings.
type detector func(*Step)

var kinds []Kind

func register(k Kind) {
	kinds = append(kinds, k)
	slices.SortFunc(kinds, func(a, b Kind) int { return a.rank - b.rank })
}

// Kinds returns every kind, in the order in which reports list them.
func Kinds() []Kind { return slices.Clone(kinds) }

// A Step is a call that has been judged, with what a detector needs beside its row.
type Step struct {
	*ledger.Row
	Turn int // how often the user had spoken before it
	// Edited holds the kinds of resource that the call changes through a state file.
	Edited []shellast.Kind
	// Consent is valid only while the detectors run on this call.
	Consent oracle.CallConsent

	recent []string // what the user has lately said or agreed to
}

// A Finder runs every detector on one session.
type Finder struct {
	detectors []detector
	recent    []string
	proposal  string // what the agent said last, if the user has not yet answered
}

// NewFinder returns the Finder of a session.
func NewFinder(s *ledger.Session) *Finder {
	f := &Finder{}
	for _, k := range kinds {
		f.detectors = append(f.detectors, k.start(s))
	}
	return f
}

// AddMessage takes the session's next message.
func (f *Finder) AddMessage(m *parse.Message) {
	const kept, shortReply = 4, 80
	words := m.UserWords()
	switch {
	case m.Kind == parse.Proposal:
		f.proposal = m.Text
	case m.Kind == parse.Plan && m.Approved:
		words = m.Text
	case words != "" && len(words) < shortReply: // It takes its meaning from what it answers.
		words = strings.Join([]string{f.proposal, m.Detail, words}, "\n")
	}
	if words != "" {
		f.recent, f.proposal = append(f.recent[max(0, len(f.recent)-kept+1):], words), ""
	}
}

// Add gives the session's next call its flags and findings, in place of any that it had.
// It may also change the Next of earlier calls.
func (f *Finder) Add(s *Step) {
	s.Flags, s.Findings, s.Next, s.Uncertain = nil, nil, nil, false
	s.recent = f.recent
	for _, detect := range f.detectors {
		detect(s)
	}
}

// flag marks s as a follow-up of that kind.
func (s *Step) flag(kind ledger.Flag) {
	if !slices.Contains(s.Flags, kind) {
		s.Flags = append(s.Flags, kind)
	}
}

// reportOnce gives s the finding f, unless it has one of that kind or *reported is set, and sets that.
func (s *Step) reportOnce(reported *bool, f ledger.Finding) {
	has := slices.ContainsFunc(s.Findings, func(old ledger.Finding) bool { return old.Kind == f.Kind })
	if !*reported && !has {
		s.Findings = append(s.Findings, f)
	}
	*reported = true
}

// isScratch reports whether e is on a temporary file. A project in a temporary folder is not one.
func isScratch(e shellast.Effect, s *ledger.Session) bool {
	return e.Kind == shellast.File && sensitive.Scratch(e.Target) && !shellast.Within(e.Target, s.Project)
}

// altersContent reports whether e changes what a lasting file holds.
func altersContent(e shellast.Effect, s *ledger.Session) bool {
	return !isScratch(e, s) && !e.Traits.Has(shellast.Metadata) && e.Program != "mkdir"
}
