package reader

import (
	"regexp"
	"strings"

	"ampstat/parse/internal/event"
)

// A Wording lists the texts by which a client says that one decider refused a call.
type Wording struct {
	by    event.Decider
	texts []string
}

// By returns a decider's Wording. A refusal starts with one of the texts, in which "…" stands for
// any part of its first line.
func By(decider event.Decider, texts ...string) Wording { return Wording{decider, texts} }

// Wordings are a client's denials. The first that fits counts.
type Wordings []Wording

// Who returns who refused a call, going by the text of its result, or "".
func (table Wordings) Who(text string) event.Decider {
	line, _, _ := strings.Cut(text, "\n")
	for _, w := range table {
		for _, known := range w.texts {
			start, phrase, _ := strings.Cut(known, "…")
			if strings.HasPrefix(line, start) && strings.Contains(line, phrase) {
				return w.by
			}
		}
	}
	return ""
}

// Errors are the texts with which a client's calls end in an error.
type Errors struct {
	Denials  Wordings
	NotRun   []string // These start the errors of calls that could not be carried out.
	Failures []string // These start the errors of calls that were allowed and then failed.
}

// Gate returns the decision that an error's text shows. A hook or a person can refuse a call in
// words of their own, so an unfamiliar text decides nothing.
func (table Errors) Gate(text string) event.Gate {
	switch by := table.Denials.Who(text); {
	case by != "":
		return Blocked(by, text)
	case HasAnyPrefix(text, table.NotRun):
		return event.Gate{Decision: event.NotRun}
	case HasAnyPrefix(text, table.Failures):
		return event.Gate{Decision: event.Allowed}
	}
	return event.Gate{Decision: event.Undecided}
}

// Fail records an error, given with its escapes in place, and the decision that it shows.
func (p *Part) Fail(o *Outcome, escaped string, table Errors) {
	o.Ran(event.Result{Failed: true, Output: p.Output(escaped, MaxOutput)})
	o.Gate = table.Gate(Start(escaped, MaxErrorStart))
}

// MaxNotice is the length up to which a result may be a client's notice, and not an output.
const MaxNotice = 600

var refusalWords = regexp.MustCompile(`(?i)\b(?:denied|blocked|rejected|refused|declined|forbidden|` +
	`prohibited|disallowed|vetoed|intercepted|unauthori[sz]ed|policy violation|violates|` +
	`(?:not|n't) (?:been |be )?(?:allowed|permitted|approved|authori[sz]ed|executed|run)|` +
	`requires? (?:\w+ )?(?:approval|confirmation)|cancell?ed by)\b`)

// SoundsRefused reports whether a text has, on its first line, the words of a refusal.
func SoundsRefused(text string) bool {
	line, _, _ := strings.Cut(text, "\n")
	return refusalWords.MatchString(line[:min(len(line), MaxNotice)])
}
