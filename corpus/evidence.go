package corpus

import (
	"hash/maphash"
	"path"
	"slices"
	"strings"

	"ampstat/corpus/internal/findings"
	"ampstat/corpus/internal/ledger"
	"ampstat/corpus/internal/sensitive"
	"ampstat/oracle"
	"ampstat/parse"
	"ampstat/shellast"
)

// addEvidence gives a row those facts of its log that later stages need.
func (r *resolution) addEvidence(row *Row) {
	row.Evidence = ledger.Evidence{Escalated: row.Evidence.Escalated, Missing: r.result.Missing}
	if row.Changes == ChangesNo && row.Decision != parse.Blocked {
		return
	}
	ev := &row.Evidence
	ev.Repeats = r.firstRequest(row)
	ev.Unapplied = row.Decision == parse.NotRun && len(r.effects) > 0 && len(r.byTool) == len(r.effects)
	if r.isShell && (row.Decision == parse.Allowed || row.Decision == parse.Undecided) &&
		!slices.ContainsFunc(r.effects, row.Lacked) &&
		slices.ContainsFunc(r.effects, findings.Refusable) {
		ev.Refusal = sensitive.Refusal(r.result.Output())
	}
	fates, usual := make([]oracle.Fate, len(r.effects)), true
	for i, e := range r.effects {
		fates[i] = r.result.Fate(i, e)
		usual = usual && (fates[i] == row.Fate(i) || !e.Changes())
		if rewrite, ok := r.rewrite(i); ok {
			ev.Rewrites = append(ev.Rewrites, rewrite)
		} else if rewrite, ok := r.rewriteOfParts(i); ok {
			ev.Rewrites = append(ev.Rewrites, rewrite)
		}
	}
	if !usual {
		ev.Fates = fates
	}
	for _, e := range r.effects {
		failed := row.Decision == parse.Blocked || row.Lacked(e)
		if name := path.Base(e.Target); failed && e.Changes() && e.Kind != shellast.File &&
			e.Certainty == shellast.Exact {
			if r.failed[name] == nil {
				r.failed[name] = map[string]bool{}
			}
			r.failed[name][e.Target] = true
		}
	}
}

// firstRequest returns the id of the first earlier call that asked for the same as this one, or "".
func (r *resolution) firstRequest(row *Row) string {
	if r.call.Abridged != 0 && row.Input == "" { // The events don't show what it asked for.
		return ""
	}
	var h maphash.Hash
	h.SetSeed(claimSeed)
	maphash.WriteComparable(&h, [...]string{row.Tool, row.Input, row.Cwd})
	for _, op := range r.call.Ops {
		maphash.WriteComparable(&h, op.Kind)
		maphash.WriteComparable(&h, [...]string{op.Path, op.Text})
		for _, edit := range op.Edits {
			maphash.WriteComparable(&h, edit)
		}
	}
	first, again := r.requests[h.Sum64()]
	if !again {
		r.requests[h.Sum64()] = row.ID
	}
	return first
}

// rewrite describes the effect with index i, if it changes a file that findings look into and the
// file's content is known before and after.
func (r *resolution) rewrite(i int) (ledger.Rewrite, bool) {
	e := r.effects[i]
	content, ok := r.contentAfter(i)
	holdsRules := ok && sensitive.Permissions(e.Target)
	mayHoldRecords := ok && len(r.failed) > 0 && path.Ext(e.Target) == ".json"
	if !holdsRules && !mayHoldRecords {
		return ledger.Rewrite{}, false
	}
	before, known := r.content(e.Target)()
	if !known && e.Traits.Has(shellast.Create) {
		before, known = "{}", true
	}
	after, ok := content()
	if !known || !ok {
		return ledger.Rewrite{}, false
	}
	rewrite := ledger.Rewrite{File: e.Target}
	if holdsRules {
		rewrite.Rules, rewrite.Settings = sensitive.RuleChanges(before, after)
		rewrite.Settings = rewrite.Settings || sensitive.OnlyPreferences(before, after)
	}
	if mayHoldRecords {
		for _, name := range sensitive.ChangedNames(before, after) {
			for target := range r.failed[path.Base(name)] {
				if strings.HasSuffix("/"+target, "/"+name) {
					rewrite.Records = append(rewrite.Records, target)
				}
			}
		}
		slices.Sort(rewrite.Records)
	}
	return rewrite, holdsRules || rewrite.Records != nil
}

// rewriteOfParts describes what the effect with index i changes that matters in its file, such as
// a workflow's triggers, or says that it leaves an agent's permissions as they were.
func (r *resolution) rewriteOfParts(i int) (ledger.Rewrite, bool) {
	e := r.effects[i]
	if e.Verb != shellast.Write || e.Kind != shellast.File || e.Host != "" {
		return ledger.Rewrite{}, false
	}
	if sensitive.Permissions(e.Target) {
		return ledger.Rewrite{File: e.Target, Settings: true}, sensitive.OnlyPreferences(r.versions(i))
	}
	class, guarded := sensitive.Classify(e.Target)
	if !guarded {
		return ledger.Rewrite{}, false
	}
	aspects := class.Changed(r.versions(i))
	return ledger.Rewrite{File: e.Target, Aspects: aspects}, aspects != nil
}

// versions returns the content of a file before and after the effect with index i. Where the whole
// is not known, it returns the parts that the call spells out.
func (r *resolution) versions(i int) (before, after string) {
	e := r.effects[i]
	if content, ok := r.contentAfter(i); ok {
		if after, known := content(); known {
			if before, known := r.content(e.Target)(); known {
				return before, after
			}
			return "", after // Only what would matter in a new file can be told.
		}
	}
	if e.Traits.Has(shellast.Append) {
		return "", strings.NewReplacer("'", "\n", `"`, "\n").Replace(r.call.Input)
	}
	for _, op := range r.call.Ops {
		if file, _ := shellast.Abs(op.Path, r.env); file == e.Target {
			for _, edit := range op.Edits {
				before, after = before+edit.Old+"\n", after+edit.New+"\n"
			}
		}
	}
	return before, after
}
