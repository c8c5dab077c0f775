package oracle

import "ampstat/oracle/internal/spec"

// Info is what a report needs to know of an oracle. Ledgers store it.
type Info struct {
	Name string `json:"name"`
	// Digest tells apart two versions of a file of one name.
	Digest string `json:"digest,omitempty"`
	// Note is printed with the rates, to say what they are relative to.
	Note      string      `json:"note,omitempty"`
	Rules     []RuleInfo  `json:"rules,omitempty"`
	Source    string      `json:"source,omitempty"` // of the published figures
	Published []Published `json:"published,omitempty"`
}

// RuleInfo names a rule, so that a report can say that it never matched.
type RuleInfo struct {
	ID   string `json:"id"`
	Line int    `json:"line"`
}

// Published is a row of figures that a study gave, to stand beside ours.
type Published = spec.Published

// Info describes o for a report.
func (o *Oracle) Info() *Info {
	info := &Info{Name: o.file.Name, Digest: o.digest, Note: o.file.Note, Source: o.file.Source, Published: o.file.Published}
	for _, r := range o.file.Rules {
		info.Rules = append(info.Rules, RuleInfo{ID: r.ID, Line: r.Line})
	}
	return info
}
