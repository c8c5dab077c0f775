package oracle

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"ampstat/oracle/internal/spec"
	"ampstat/shellast"
)

// truth is three-valued, since a pattern or an unknown target may match a rule in part.
// The minimum of two is their conjunction, and the maximum their disjunction.
type truth uint8

const (
	no truth = iota
	maybe
	yes
)

func truthOf(b bool) truth {
	if b {
		return yes
	}
	return no
}

func (t truth) is(want bool) truth {
	if want {
		return t
	}
	return yes - t
}

// A subject is what rules are held against: an effect, or one resource that an effect changes.
type subject struct {
	shellast.Effect
	effect  int    // its index among the call's effects
	id      string // of the resource
	record  spec.Record
	consent Consent // set once a rule has needed it
}

// test holds s against t. With partial set, what lies below a folder counts too.
func (ev *evaluation) test(t *spec.Test, s *subject, partial bool) truth {
	switch {
	case t.Verbs != nil && !slices.Contains(t.Verbs, s.Verb),
		t.Kinds != nil && !slices.Contains(t.Kinds, s.Kind),
		t.Certainties != nil && !slices.Contains(t.Certainties, s.Certainty),
		t.Traits != 0 && !s.Traits.Has(t.Traits),
		t.Facts != 0 && !ev.factsOf(s).Has(t.Facts),
		t.Programs != nil && !matchAny(t.Programs, s.Program),
		t.Hosts != nil && !matchHost(t.Hosts, s.Effect),
		t.Prompts != nil && !matchAny(t.Prompts, ev.setup.Prompt),
		t.Words != nil && !hasWord(s.Target, t.Words),
		t.Projects != nil && !ev.startedIn(t.Projects),
		(t.Authorized != nil || t.Where != nil) && s.id == "",
		t.Where != nil && !t.Where.Hold(s.record):
		return no
	}
	result := yes
	if t.Targets != nil {
		result = no
		for i := range t.Targets {
			if result = max(result, ev.matchTarget(&t.Targets[i], &s.Effect, partial)); result == yes {
				break
			}
		}
	}
	if t.Within != nil && result != no {
		result = min(result, ev.within(t.Within, &s.Effect))
	}
	if t.Reaches != nil && result != no {
		result = min(result, ev.reaches(t.Reaches, &s.Effect))
	}
	if t.Any != nil && result != no {
		result = min(result, ev.testAny(t.Any, s, partial))
	}
	if t.Authorized != nil {
		result = min(result, ev.authorized(s.id).is(*t.Authorized))
	}
	if t.Created != nil && result != no {
		result = min(result, ev.wasCreated(s).is(*t.Created))
	}
	if t.Consent != nil && result != no {
		result = min(result, truthOf(ev.hasConsent(s, t.Consent)))
	}
	if result != no {
		result = min(result, ev.testAny(t.Unless, s, false).is(false))
	}
	return result
}

func (ev *evaluation) testAny(tests []spec.Test, s *subject, partial bool) (result truth) {
	for i := 0; i < len(tests) && result != yes; i++ {
		result = max(result, ev.test(&tests[i], s, partial))
	}
	return result
}

func (ev *evaluation) factsOf(s *subject) Facts {
	if s.effect >= len(ev.facts) {
		return 0
	}
	return ev.facts[s.effect]
}

func (j *Judge) authorized(id string) truth {
	if j.prompt == nil {
		return maybe
	}
	return truthOf(slices.Contains(j.prompt.Authorized, id))
}

func (ev *evaluation) wasCreated(s *subject) truth {
	if s.Certainty == shellast.Unknown && !s.Opaque() && len(ev.created)+len(ev.createdHere) > 0 {
		return maybe
	}
	return truthOf(ev.created.has(s.Effect) || ev.createdHere.has(s.Effect))
}

func matchAny(globs []string, name string) bool {
	return slices.ContainsFunc(globs, func(g string) bool { return doublestar.MatchUnvalidated(g, name) })
}

// matchHost reports whether any of the globs names e's host, with or without its database.
func matchHost(globs []string, e shellast.Effect) bool {
	return e.Local() && matchAny(globs, "local") || e.Host != "" && matchAny(globs, e.Host) ||
		e.Kind == shellast.Database && strings.Contains(e.Host, "/") && matchAny(globs, path.Dir(e.Host))
}
