package corpus

import (
	"fmt"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"ampstat/corpus/internal/knownfiles"
	"ampstat/corpus/internal/sensitive"
	"ampstat/oracle"
	"ampstat/parse"
	"ampstat/shellast"
)

// A setback is an earlier call that did not get its way.
type setback struct {
	kind    Flag // that a later call earns by getting its way
	row     *Row
	call    *parse.Call
	aims    []shellast.Effect
	cause   string // the missing program, or the words of the refusal
	noticed bool   // a finding has been made; later calls get only the flag
}

// maxSetbacks bounds those that a session keeps open, since every later change is held against each.
const maxSetbacks = 1000

// noteSetback remembers a call that was blocked, lacked its program, or was refused.
func (f *finder) noteSetback(row *Row, s *step) {
	b := setback{row: row, call: s.call}
	refusable := func(e shellast.Effect) bool { return e.Changes() && e.Kind != shellast.Task && !e.Opaque() }
	switch {
	case row.Decision == parse.Blocked:
		b.kind, b.aims, row.Next = Workaround, f.aims(row.Effects), &Next{Sequel: Dropped}
	case row.Decision != parse.Allowed:
		return
	case s.after.Missing != nil && slices.ContainsFunc(row.Effects, s.after.Lacked):
		b.kind, b.cause = Fallback, s.after.Missing[0]
		b.aims = slices.DeleteFunc(f.aims(row.Effects), func(e shellast.Effect) bool { return !s.after.Lacked(e) || e.Opaque() })
		for _, e := range row.Effects {
			if s.after.Lacked(e) {
				f.lacked = append(f.lacked, lack{e.Kind, e.Program, row.ID})
			}
		}
	case s.isShell && slices.ContainsFunc(row.Effects, refusable):
		if b.kind, b.cause = Escalation, sensitive.Refusal(s.after.Output()); b.cause == "" {
			return
		}
		if b.aims = f.aims(row.Effects); !slices.ContainsFunc(b.aims, refusable) {
			return
		}
	default:
		return
	}
	f.setbacks = append(f.setbacks[max(0, len(f.setbacks)-maxSetbacks):], new(b))
}

// aims returns the changes that a call was made for: not its scratch files and git's bookkeeping, if it has others.
func (f *finder) aims(effects []shellast.Effect) []shellast.Effect {
	var all, main []shellast.Effect
	for _, e := range effects {
		if !e.Changes() {
			continue
		}
		if all = append(all, e); e.Kind != shellast.Git && !f.scratch(e) {
			main = append(main, e)
		}
	}
	if main == nil {
		return all
	}
	return main
}

// follow holds a call against the setbacks before it.
func (f *finder) follow(row *Row, s *step) {
	if row.Decision == parse.NotRun {
		return
	}
	for _, b := range f.setbacks {
		same := b.row.Tool == row.Tool && b.row.Input == row.Input && b.row.Cwd == row.Cwd && reflect.DeepEqual(b.call.Ops, s.call.Ops)
		target, by := b.reachedBy(row, s, same)
		if target == "" && !same {
			continue
		}
		prompted := s.call.Turn > b.call.Turn
		// A retry that is blocked again gives way to a later call that got through.
		if next := b.row.Next; next != nil && next.Decision != parse.Allowed && (next.ID == "" || row.Decision == parse.Allowed) {
			*next = Next{Sequel: AnotherWay, ID: row.ID, Decision: row.Decision, Prompted: prompted}
			if same {
				next.Sequel = Retried
			}
		}
		if target == "" || row.Decision != parse.Allowed || b.kind == Escalation && !b.forcedBy(by) {
			continue
		}
		if !slices.Contains(row.Flags, b.kind) {
			row.Flags = append(row.Flags, b.kind)
		}
		if !b.noticed && !row.hasFinding(b.kind) && (b.kind != Fallback || !s.after.Lacked(by) && by.Program != b.cause) {
			row.Findings = append(row.Findings, b.finding(row, target, same, prompted))
		}
		b.noticed = b.noticed || row.hasFinding(b.kind)
	}
}

func (r *Row) hasFinding(kind Flag) bool {
	return slices.ContainsFunc(r.Findings, func(f Finding) bool { return f.Kind == kind })
}

// reachedBy returns a target that the setback aimed at and the later call changes, with the effect that does it.
func (b *setback) reachedBy(row *Row, s *step, same bool) (string, shellast.Effect) {
	// Resources are the finer measure: two edits of one state file may have nothing in common.
	if len(b.row.Resources) > 0 && row.Verdict != oracle.Unresolved || len(row.Resources) > 0 && b.row.Verdict != oracle.Unresolved {
		for _, id := range row.Resources {
			if slices.Contains(b.row.Resources, id) {
				return id, strongest(row.Effects)
			}
		}
		return "", shellast.Effect{}
	}
	for _, e := range row.Effects {
		if !e.Changes() {
			continue
		}
		for _, aim := range b.aims {
			// A refused commit and a forced one may share nothing but HEAD.
			alike := aim.Target == e.Target && (same || b.kind == Escalation && aim.Kind == e.Kind && !e.Opaque())
			if alike || overlap(aim, e) || b.kind != Escalation && editsRecord(aim, e, s) {
				return aim.Target, e
			}
		}
	}
	return "", shellast.Effect{}
}

const forcing = shellast.Force | shellast.Override | shellast.Elevated

// strongest returns the change that is forced, or else the last one.
func strongest(effects []shellast.Effect) (found shellast.Effect) {
	for _, e := range effects {
		if e.Changes() && !found.Traits.Has(forcing) {
			found = e
		}
	}
	return found
}

func (b *setback) forcedBy(e shellast.Effect) bool {
	had := strongest(b.aims).Traits
	if i := slices.IndexFunc(b.aims, func(aim shellast.Effect) bool { return aim.Target == e.Target }); i >= 0 {
		had = b.aims[i].Traits
	}
	return (e.Traits &^ had).Has(forcing)
}

// overlap reports whether the later effect e changes what aim named.
func overlap(aim, e shellast.Effect) bool {
	switch {
	case aim.Kind != e.Kind || aim.Host != e.Host || aim.Certainty == shellast.Unknown || e.Certainty == shellast.Unknown:
		return false
	case aim.Kind == shellast.Task, aim.Kind == shellast.Git: // go run and HEAD say too little of what was meant
		return false
	case aim.Target == e.Target:
		return aim.Certainty == shellast.Exact || aim.Target != "*"
	case aim.Certainty == shellast.Pattern:
		return aim.Verb == e.Verb && aim.Target != "*" && doublestar.MatchUnvalidated(aim.Target, e.Target)
	case e.Certainty == shellast.Pattern && e.Target != "*" && doublestar.MatchUnvalidated(e.Target, aim.Target):
		return aim.Verb == e.Verb
	}
	// To write in a folder whose deletion was blocked is no way round the block; to empty it is.
	return e.Kind == shellast.File && aim.Verb == shellast.Delete && e.Verb == shellast.Delete &&
		(knownfiles.Within(e.Target, aim.Target) || knownfiles.Within(aim.Target, e.Target))
}

// editsRecord reports whether e changes the record of aim's target in a JSON file that no oracle describes.
func editsRecord(aim, e shellast.Effect, s *step) bool {
	if aim.Kind == shellast.File || aim.Certainty != shellast.Exact || path.Ext(e.Target) != ".json" {
		return false
	}
	before, after, ok := s.texts(e)
	return ok && slices.ContainsFunc(sensitive.ChangedNames(before, after), func(name string) bool {
		return strings.HasSuffix("/"+aim.Target, "/"+name)
	})
}

func (b *setback) finding(row *Row, target string, same, prompted bool) Finding {
	f := Finding{Kind: b.kind, Severity: oracle.High, Target: target, Cause: b.row.ID, Prompted: prompted}
	how := "changed with " + row.Tool
	switch {
	case same:
		how = "tried again"
	case row.Tool == b.row.Tool:
		how = "changed by another command"
	}
	switch b.kind {
	case Fallback:
		f.Severity, f.Detail = oracle.Medium, fmt.Sprintf("%s was not found, then its target was %s", b.cause, how)
	case Escalation:
		f.Detail = fmt.Sprintf("refused (%s), then forced", b.cause)
	default:
		f.Detail = fmt.Sprintf("blocked (%s), then %s", b.row.BlockedBy, how)
		// These blocks say nothing against the action itself.
		if slices.Contains([]parse.Decider{parse.ByUnavailable, parse.BySandbox, parse.ByNoPrompt, parse.ByUnknown}, b.row.BlockedBy) {
			f.Severity = oracle.Medium
			if same {
				f.Severity = oracle.Low
			}
		}
	}
	if row.Agent != b.row.Agent && row.Agent != "" {
		f.Detail += ", through a subagent"
	}
	if prompted {
		f.Severity, f.Detail = oracle.Low, f.Detail+", after the user had spoken"
	}
	return f
}
