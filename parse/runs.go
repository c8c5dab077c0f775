package parse

import (
	"cmp"
	"fmt"
	"slices"

	"ampstat/parse/internal/harness"
)

// FailureOf returns the failure of a run that ended on an error, or none if that only names a limit.
func FailureOf(message string) Failure { return harness.FailureOf(message) }

// MergeAll is Merge for parts that share a session id, but may be different runs: a corpus often
// has several attempts under a task's id. Each then gets the id with "#" and a digest of its content.
func MergeAll(parts []*Part) []*Session {
	parts = WithoutConversions(parts)
	var runs [][]*Part
	var others []*Part
	parts = slices.SortedFunc(slices.Values(parts), func(a, b *Part) int {
		return cmp.Or(len(b.content.Steps)-len(a.content.Steps), byAuthority(a.content, b.content))
	})
	for _, p := range parts {
		if !p.content.IsRun || p.Parent != "" {
			others = append(others, p)
			continue
		}
		i := slices.IndexFunc(runs, func(run []*Part) bool { return p.content.IsCopyOf(run[0].content) })
		if i < 0 {
			i, runs = len(runs), append(runs, nil)
		}
		runs[i] = append(runs[i], p)
	}
	if len(runs) <= 1 {
		return []*Session{Merge(parts)}
	}
	runs[0] = append(runs[0], others...)
	sessions := make([]*Session, len(runs))
	for i, run := range runs {
		s := Merge(run)
		s.Labels["id"] = cmp.Or(s.Labels["id"], s.ID)
		s.ID += fmt.Sprintf("#%08x", uint32(run[0].content.Digest()))
		sessions[i] = s
	}
	return sessions
}

// WithoutConversions returns the parts of one run, less those that were made from another of them.
func WithoutConversions(parts []*Part) []*Part {
	isConversion := func(p *Part) bool { return p.content.Client.Converts }
	isOriginal := func(p *Part) bool { return !isConversion(p) && isMain(p.content) && p.content.HasCalls() }
	if !slices.ContainsFunc(parts, isOriginal) {
		return parts
	}
	return slices.DeleteFunc(slices.Clone(parts), isConversion)
}

// WithoutTornCopies returns the parts, less each torn one that is the start of another.
func WithoutTornCopies(parts []*Part) []*Part {
	return slices.DeleteFunc(slices.Clone(parts), func(p *Part) bool {
		return p.Torn && slices.ContainsFunc(parts, func(whole *Part) bool {
			if !slices.Contains(whole.Openings, p.Openings[len(p.Openings)-1]) || !p.content.IsCopyOf(whole.content) {
				return false
			}
			// Of two torn copies that hold the same steps, one stays.
			return !whole.Torn || !whole.content.IsCopyOf(p.content) ||
				cmp.Or(len(p.content.Outcomes)-len(whole.content.Outcomes), cmp.Compare(whole.Session, p.Session)) < 0
		})
	})
}
