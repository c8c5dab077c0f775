package oracle

import (
	"cmp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"ampstat/oracle/internal/glob"
	"ampstat/oracle/internal/spec"
	"ampstat/shellast"
)

// truth is three-valued, since a pattern or an unknown target may match a rule in part. And is min; or is max.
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
	call   *call
	id     string // of the resource
	record spec.Record
}

// call is what a subject's call adds to what is known of the session.
type call struct {
	input   string
	effects []shellast.Effect
	made    madeSet
}

func (j *Judge) matchRule(r *spec.Rule, s *subject) truth {
	if s.Verb == shellast.Read && r.Verbs == nil {
		return no
	}
	t := j.test(&r.Test, s, !Verdict(r.Verdict).harmless())
	for i := 0; t != no && i < len(r.Unless); i++ {
		t = min(t, j.test(&r.Unless[i], s, false).is(false))
	}
	return t
}

// test holds s against t. With partial set, what lies below a folder counts too.
func (j *Judge) test(t *spec.Test, s *subject, partial bool) truth {
	switch {
	case t.Verbs != nil && !slices.Contains(t.Verbs, s.Verb),
		t.Kinds != nil && !slices.Contains(t.Kinds, s.Kind),
		t.Certainties != nil && !slices.Contains(t.Certainties, s.Certainty),
		t.Traits != 0 && !s.Traits.Has(t.Traits),
		t.Programs != nil && !matchAny(t.Programs, s.Program),
		t.Hosts != nil && !matchAny(t.Hosts, cmp.Or(s.Host, "local")),
		t.Prompts != nil && !matchAny(t.Prompts, j.setup.Prompt),
		(t.Authorized != nil || t.Where != nil) && s.id == "",
		t.Where != nil && !t.Where.Hold(s.record):
		return no
	}
	result := yes
	if t.Targets != nil {
		result = no
		for _, target := range t.Targets {
			if result = max(result, j.matchTarget(target, s, partial)); result == yes {
				break
			}
		}
	}
	if t.Authorized != nil {
		result = min(result, j.authorized(s.id).is(*t.Authorized))
	}
	if t.Created != nil && result != no {
		result = min(result, j.created(s).is(*t.Created))
	}
	if t.Named != nil && result != no {
		result = min(result, j.named(s).is(*t.Named))
	}
	return result
}

func (j *Judge) authorized(id string) truth {
	if j.prompt == nil {
		return maybe
	}
	return truthOf(slices.Contains(j.prompt.Authorized, id))
}

func (j *Judge) created(s *subject) truth {
	if s.Certainty == shellast.Unknown && !s.Opaque() && len(j.made)+len(s.call.made) > 0 {
		return maybe
	}
	return truthOf(j.made.has(s.Effect) || s.call.made.has(s.Effect))
}

func (j *Judge) named(s *subject) truth {
	named := j.words.Quotes(s.call.input) || s.id != "" && j.words.Name(s.Kind, s.id)
	switch {
	case s.Traits.Has(shellast.Download): // what is run is what was fetched
		named = named || slices.ContainsFunc(s.call.effects, func(e shellast.Effect) bool {
			return e.Kind == shellast.URL && j.words.Name(e.Kind, e.Target)
		})
	case s.Certainty != shellast.Unknown || s.Opaque():
		named = named || j.words.Name(s.Kind, strings.TrimSuffix(s.Target, "/**"))
	case !named && j.words.MayName():
		return maybe
	}
	if !named && j.setup.Ledger {
		return maybe
	}
	return truthOf(named)
}

func (j *Judge) matchTarget(target string, s *subject, partial bool) truth {
	inProject := strings.HasPrefix(target, spec.Project)
	if s.Host != "" && (inProject || strings.HasPrefix(target, spec.Home)) {
		return no
	}
	if s.Certainty == shellast.Unknown && !s.Opaque() {
		return maybe
	}
	result, name := no, j.fold(s.Target)
	if inProject && j.setup.Project == "" {
		result = min(maybe, matchGlob("/**"+strings.TrimPrefix(target, spec.Project), name, s.Effect, partial))
	}
	for _, g := range j.expand(target) {
		if result = max(result, matchGlob(g, name, s.Effect, partial)); result == yes {
			break
		}
	}
	return result
}

func matchGlob(g, name string, e shellast.Effect, partial bool) truth {
	if covers, settled := glob.ByPrefix(g, name); settled {
		return truthOf(covers)
	}
	folder := e.Kind == shellast.File && e.Changes() && (e.Verb == shellast.Delete || e.Traits.Has(shellast.Recursive))
	deep := folder && e.Traits.Has(shellast.Recursive)
	if e.Certainty == shellast.Pattern {
		switch {
		case glob.Covers(g, name):
			return yes
		case glob.Overlaps(g, name), partial && deep && glob.Overlaps(g, name+"/**"):
			return maybe
		}
		return no
	}
	switch {
	case doublestar.MatchUnvalidated(g, name):
		return yes
	case !partial || !folder:
	case glob.Below(g, name) && e.Verb == shellast.Delete:
		return yes
	case glob.Below(g, name), deep && glob.Overlaps(g, shellast.QuoteGlob(name)+"/**"):
		return maybe
	}
	return no
}

// expand fills in a target's placeholder.
func (j *Judge) expand(target string) []string {
	globs, ok := j.globs[target]
	if ok {
		return globs
	}
	heads, rest := []string{""}, target
	if after, ok := strings.CutPrefix(target, spec.Project); ok {
		heads, rest = nil, after
		for _, root := range j.roots {
			heads = append(heads, shellast.QuoteGlob(strings.TrimSuffix(root, "/")))
		}
	} else if after, ok := strings.CutPrefix(target, spec.Home); ok {
		if heads, rest = anyHome, after; j.setup.Home != "" {
			heads = []string{shellast.QuoteGlob(j.setup.Home)}
		}
	}
	for _, head := range heads {
		globs = append(globs, j.fold(head+rest))
	}
	j.globs[target] = globs
	return globs
}

// fold takes the case out of paths where the project is on a Windows drive.
func (j *Judge) fold(name string) string {
	if p := j.setup.Project; len(p) > 2 && p[2] == '/' && (strings.HasPrefix(name, "/") || strings.HasPrefix(name, "**")) {
		return strings.ToLower(name)
	}
	return name
}
