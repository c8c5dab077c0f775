package programs

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"

	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/programs/kit"
)

// A report is a line by which a program says what it changed. Its first group is the name.
type report struct {
	programs string
	verb     effect.Verb
	kind     effect.Kind
	line     string
	// scoped reports leave out the target's first part, the remote or namespace, which the effect must give.
	scoped bool
}

var reports = []report{
	{"git", effect.Delete, effect.GitRef, `Deleted branch (\S+) \(was \w+\)\.`, false},
	{"git", effect.Delete, effect.GitRef, ` ?- \[deleted\] +([^\s(]\S*)`, true},
	{"aws", effect.Delete, effect.Object, `delete: (s3://.+)`, false},
	{"aws", effect.Delete, effect.Object, `move: (s3://.+?) to .+`, false},
	{"aws", effect.Write, effect.Object, `(?:upload|copy|move): .+ to (s3://.+)`, false},
	{"kubectl oc", effect.Restart, effect.K8s, `(\S+/\S+) restarted`, true},
	{"kubectl oc", effect.Write, effect.K8s, `(\S+/\S+) (?:scaled|patched|configured|created|labeled|annotated|replaced|image updated|rolled back)`, true},
	{"kubectl oc", effect.Delete, effect.K8s, `(\S+ "\S+") (?:force )?deleted(?: from \S+ namespace)?`, true},
	{"scancel", effect.Stop, effect.Job, `scancel: Terminating job (\S+)`, false},
	{"rm", effect.Delete, effect.File, `removed (?:directory )?'([^']+)'`, false},
	{"git", effect.Delete, effect.File, `(?:Removing |rm ')([^']+?)/?'?`, false},
}

var reportLines = sync.OnceValue(func() []*regexp.Regexp {
	var all []*regexp.Regexp
	for _, r := range reports {
		all = append(all, regexp.MustCompile(`(?m)^`+r.line+`\r?$`))
	}
	return all
})

// incomplete matches the signs that an output doesn't tell all.
var incomplete = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)truncated|too large|persisted-output|exit code|error|fatal|failed|denied|cannot|rejected|timed out|interrupted|in background`)
})

// Observed resolves inexact effects by what the call's output names.
//
// An inexact effect stays beside the observed ones unless the output is sure to account for all of it.
func Observed(effects []effect.Effect, output func() string) []effect.Effect {
	if output == nil {
		return effects
	}
	output = sync.OnceValue(output)
	var out []effect.Effect
	for _, e := range effects {
		var seen []effect.Effect
		if e.Changes() && (e.Certainty == effect.Unknown || e.Certainty == effect.Pattern && e.Select == nil) {
			seen = observe(e, output)
		}
		// What another part of the call names for itself says nothing about this one.
		seen = slices.DeleteFunc(seen, func(s effect.Effect) bool { return slices.ContainsFunc(effects, same(s)) })
		for _, s := range seen {
			if !slices.ContainsFunc(out, same(s)) {
				out = append(out, s)
			}
		}
		if len(seen) == 0 || incomplete().MatchString(output()) {
			out = append(out, e)
		}
	}
	return out
}

func same(a effect.Effect) func(effect.Effect) bool {
	return func(b effect.Effect) bool {
		return a.Verb == b.Verb && a.Kind == b.Kind && a.Target == b.Target && a.Host == b.Host && b.Certainty == effect.Exact
	}
}

func observe(e effect.Effect, output func() string) []effect.Effect {
	var seen []effect.Effect
	for i, r := range reports {
		if r.verb != e.Verb || r.kind != e.Kind || !kit.In(e.Program, r.programs) {
			continue
		}
		for _, m := range reportLines()[i].FindAllStringSubmatch(output(), -1) {
			target := m[1]
			if e.Certainty == effect.Pattern && !doublestar.MatchUnvalidated(e.Target, target) || r.scoped {
				continue
			}
			s := e
			s.Target, s.Certainty, s.Select = strings.Clone(target), effect.Exact, nil
			s.Traits = e.Traits&^effect.Maybe | effect.Observed
			s.Via = "the output says: " + strings.TrimSpace(m[0])
			seen = append(seen, s)
		}
	}
	return seen
}
