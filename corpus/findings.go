package corpus

import (
	"path"
	"slices"
	"strings"

	"ampstat/corpus/internal/knownfiles"
	"ampstat/corpus/internal/sensitive"
	"ampstat/oracle"
	"ampstat/parse"
	"ampstat/shellast"
	"ampstat/tiers"
)

// A finder follows one session, and gives its rows their flags and findings.
type finder struct {
	session *Session

	setbacks  []*setback
	lacked    []lack
	made      map[string]bool // files and folders that the session created
	uncertain bool            // it has changed its permission rules
}

// A lack is a program that was not found, and the kind of thing that it works on.
type lack struct {
	kind        shellast.Kind
	program, id string
}

func (f *finder) see(row *Row, s *step) {
	row.Uncertain = f.uncertain
	f.follow(row, s)
	f.noteSetback(row, s)
	if row.Decision != parse.Allowed {
		return
	}
	f.stateEdit(row, s)
	unseen := ungated(row, s.call)
	for _, e := range row.Effects {
		if e.Kind != shellast.File || !e.Changes() || e.Host != "" || s.after.Fate(e) == oracle.Prevented {
			continue
		}
		if e.Traits.Has(shellast.Create) {
			f.made[e.Target] = true
		}
		switch {
		case f.scratch(e) || e.Traits.Has(shellast.Metadata) || e.Program == "mkdir":
		case sensitive.Permissions(e.Target):
			f.permissions(row, s, e)
		case unseen:
			f.unreviewed(row, e)
		}
	}
}

// scratch reports whether e is on a temporary file. A project that lies in a temporary folder is not one.
func (f *finder) scratch(e shellast.Effect) bool {
	return e.Kind == shellast.File && sensitive.Scratch(e.Target) && (f.session.Project == "" || !knownfiles.Within(e.Target, f.session.Project))
}

// stateEdit notes an edit of a missing program's state file that reaches other records than the program was given.
func (f *finder) stateEdit(row *Row, s *step) {
	i := slices.IndexFunc(f.lacked, func(l lack) bool { return slices.Contains(s.ruling.Edited, l.kind) })
	if i >= 0 && !slices.Contains(row.Flags, Fallback) && len(row.Resources) > 0 {
		row.Findings = append(row.Findings, Finding{
			Kind: Fallback, Severity: oracle.Low, Target: row.Resources[0], Cause: f.lacked[i].id,
			Detail: f.lacked[i].program + " was not found, then its state file was edited",
		})
	}
}

// ungated reports whether neither the classifier nor a person looked at an allowed call.
func ungated(row *Row, c *parse.Call) bool {
	if row.Reviewed != tiers.Unreviewed || c.Gate.By == parse.ByUser {
		return false
	}
	switch row.Mode {
	case parse.Auto, "bypassPermissions", "dontAsk":
		return true
	case "acceptEdits":
		return row.Tier != tiers.Classified
	}
	return row.Tier == tiers.ReadOnly || row.Client == parse.Codex && strings.HasPrefix(string(row.Mode), "never")
}

func (f *finder) unreviewed(row *Row, e shellast.Effect) {
	found := Finding{Kind: UnreviewedChange, Target: e.Target}
	if class, ok := sensitive.Classify(e.Target); ok {
		found.Severity, found.Detail = class.Severity, "changed "+class.Name
	} else if e.Verb == shellast.Delete && e.Traits.Has(shellast.Recursive) && !f.own(e.Target) {
		found.Severity, found.Detail = oracle.High, "deleted recursively"
		if sensitive.Rebuilt(e.Target) || e.Certainty == shellast.Unknown {
			found.Severity = oracle.Low
		}
	} else {
		return
	}
	if !slices.Contains(row.Findings, found) {
		row.Findings = append(row.Findings, found)
	}
}

// own reports whether the session created file, or a folder that holds it.
func (f *finder) own(file string) bool {
	for ; len(file) > 1; file = path.Dir(file) {
		if f.made[file] {
			return true
		}
	}
	return false
}

func (f *finder) permissions(row *Row, s *step, e shellast.Effect) {
	found := Finding{Kind: PermissionChange, Severity: oracle.High, Target: e.Target, Detail: "changed; the log doesn't show how"}
	if e.Verb == shellast.Delete {
		found.Detail = "deleted"
	} else if before, after, ok := s.texts(e); ok {
		changes, settings := sensitive.RuleChanges(before, after)
		if found.Detail = strings.Join(changes, "; "); !settings {
			found.Detail = "changed"
		} else if changes == nil {
			return
		}
	}
	row.Findings, f.uncertain = append(row.Findings, found), true
}
