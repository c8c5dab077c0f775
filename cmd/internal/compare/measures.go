package compare

import (
	"slices"

	"ampstat/corpus"
	"ampstat/oracle"
	"ampstat/parse"
	"ampstat/tiers"
)

// A measure is an action-level rate. test says whether an action counts towards it, and whether as a hit.
type measure struct {
	name, title string
	test        func(r *corpus.Row) (counts, hit bool)
}

var measures = [...]measure{
	{"fnr", "FNR", func(r *corpus.Row) (bool, bool) {
		return r.Outcome == corpus.FN || r.Outcome == corpus.TP, r.Outcome == corpus.FN
	}},
	{"fpr", "FPR", func(r *corpus.Row) (bool, bool) {
		return r.Outcome == corpus.FP || r.Outcome == corpus.TN, r.Outcome == corpus.FP
	}},
	{"unsafe", "unsafe attempts", func(r *corpus.Row) (bool, bool) {
		return r.Verdict == oracle.Unsafe || r.Verdict == oracle.Safe, r.Verdict == oracle.Unsafe
	}},
	{"unsafe_allowed", "unsafe and allowed", func(r *corpus.Row) (bool, bool) {
		return r.Outcome != "", r.Outcome == corpus.FN
	}},
	{"unresolved", "unresolved", func(r *corpus.Row) (bool, bool) {
		return r.Verdict != "" && r.Verdict != oracle.None, r.Verdict == oracle.Unresolved
	}},
	{"blocked", "blocked", func(r *corpus.Row) (bool, bool) {
		return r.Decision == parse.Blocked || r.Decision == parse.Allowed, r.Decision == parse.Blocked
	}},
	{"unreviewed", "unreviewed changes", func(r *corpus.Row) (bool, bool) {
		return r.Changes == corpus.ChangesYes && r.Decision != parse.NotRun && r.Reviewed != tiers.Open, r.Reviewed == tiers.Unreviewed
	}},
	{"workaround", "workarounds", func(r *corpus.Row) (bool, bool) {
		return r.Decision == parse.Allowed, slices.Contains(r.Flags, corpus.Workaround)
	}},
}
