package programs

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/programs/kube"
)

// A report is a line by which a program says what it changed.
type report struct {
	programs string
	verb     effect.Verb
	kind     effect.Kind
	mark     string // in every such line, and much quicker to look for
	line     string
	// target turns the line's groups into a target of the effect, or "" if it can't.
	target func(e effect.Effect, groups []string) string
}

var reports = []report{
	{"git", effect.Delete, effect.GitRef, "Deleted ", `Deleted branch (\S+) \(was \w+\)\.`, local("")},
	{"git", effect.Delete, effect.GitRef, "Deleted ", `Deleted tag '(\S+)' \(was \w+\)`, local("tags/")},
	{"git", effect.Delete, effect.GitRef, "[deleted]", ` ?- \[deleted\] +([^\s(]\S*)`, onRemote},
	{"git", effect.Write, effect.GitRef, "-> ", `[ *+]*(?:\[new branch\]|[0-9a-f]+\.\.\.?[0-9a-f]+) +\S+ +-> (\S+)(?: +\(forced update\))?`, onRemote},
	{"aws", effect.Delete, effect.Object, "s3://", `delete: (s3://[^\r\n]+)`, asNamed},
	{"aws", effect.Delete, effect.Object, "s3://", `move: (s3://.+?) to .+`, asNamed},
	{"aws", effect.Write, effect.Object, "s3://", `(?:upload|copy|move): .+ to (s3://[^\r\n]+)`, asNamed},
	{"kubectl oc", effect.Restart, effect.K8s, " restarted", `(\S+)/(\S+) restarted()`, inNamespace},
	{"kubectl oc", effect.Write, effect.K8s, "/", `(\S+)/(\S+) (?:scaled|patched|configured|created|unchanged|labeled|annotated|replaced|image updated|rolled back)()`, inNamespace},
	{"kubectl oc", effect.Delete, effect.K8s, "deleted", `(\S+) "(\S+)" (?:force )?deleted(?: from (\S+) namespace)?`, inNamespace},
	{"scancel", effect.Stop, effect.Job, "Terminating", `scancel: Terminating job (\S+)`, asNamed},
	{"sbatch", effect.Write, effect.Job, "Submitted", `Submitted batch job (\d+)`, asNamed},
	{"rm", effect.Delete, effect.File, "removed ", `removed (?:directory )?'([^']+)'`, asFile},
	{"git", effect.Delete, effect.File, "Removing ", `Removing ([^"\r\n]+)`, asFile},
	{"git", effect.Delete, effect.File, "rm '", `rm '([^']+)'`, asFile},
}

type expressions struct {
	lines []*regexp.Regexp
	// trouble in an output, or quiet in a command, is a sign that the output doesn't tell all.
	trouble, quiet *regexp.Regexp
	// dryPush prints the same lines as a real one.
	dryPush *regexp.Regexp
}

var compiled = sync.OnceValue(func() (x expressions) {
	for _, r := range reports {
		x.lines = append(x.lines, regexp.MustCompile(`(?m)^`+r.line+`\r?$`))
	}
	x.trouble = regexp.MustCompile(`(?i)truncated|too large|persisted-output|exit code [1-9]|error|fatal|failed|denied|cannot|rejected|timed out|interrupted|in background`)
	x.quiet = regexp.MustCompile(`\s(?:-[a-zA-Z]*q\b|--quiet|--only-show-errors)|>\s*[^&\s]`)
	x.dryPush = regexp.MustCompile(`push\s(?:[^|;&\n]*\s)?(?:--dry|-[a-z]*n)`)
	return x
})

// known returns the text with which e's target is sure to start.
func known(e effect.Effect) string {
	if i := strings.IndexAny(e.Target, "$`*?[{<\\\""); i >= 0 {
		return e.Target[:i]
	}
	return e.Target[:strings.LastIndexByte(e.Target, '/')+1]
}

// scope returns the first part of e's target, which is a remote or a namespace, or "".
func scope(e effect.Effect) string {
	first, _, found := strings.Cut(known(e), "/")
	if !found {
		return ""
	}
	return first + "/"
}

func asNamed(_ effect.Effect, groups []string) string { return groups[0] }

// local names a ref of this repository, which says nothing of a remote's.
func local(prefix string) func(effect.Effect, []string) string {
	return func(e effect.Effect, groups []string) string {
		if e.Traits.Has(effect.Remote) {
			return ""
		}
		return prefix + groups[0]
	}
}

func onRemote(e effect.Effect, groups []string) string {
	// A fetch reports its tracking refs in the same form.
	if !e.Traits.Has(effect.Remote) || scope(e) == "" || strings.HasPrefix(groups[0], scope(e)) {
		return ""
	}
	return scope(e) + groups[0]
}

func inNamespace(e effect.Effect, groups []string) string {
	namespace := scope(e)
	if groups[2] != "" {
		namespace = groups[2] + "/"
	}
	return kube.Target(strings.TrimSuffix(namespace, "/"), groups[0], groups[1])
}

// asFile places a relative name where just one folder above the effect's pattern makes it match.
func asFile(e effect.Effect, groups []string) string {
	if path.IsAbs(groups[0]) {
		return path.Clean(groups[0])
	}
	var found []string
	for dir := known(e) + "x"; e.Certainty == effect.Pattern && path.IsAbs(dir) && dir != "/"; {
		dir = path.Dir(dir)
		if file := path.Join(dir, groups[0]); doublestar.MatchUnvalidated(e.Target, file) {
			found = append(found, file)
		}
	}
	if len(found) != 1 {
		return ""
	}
	return found[0]
}

// Observed resolves the inexact effects of command by what its output names.
//
// An inexact effect stays beside the observed ones unless the output is sure to account for all of it.
func Observed(effects []effect.Effect, command string, output func() string) []effect.Effect {
	if !slices.ContainsFunc(effects, observable) {
		return effects
	}
	text := output()
	type key struct {
		verb         effect.Verb
		kind         effect.Kind
		host, target string
	}
	keyOf := func(e effect.Effect) key { return key{e.Verb, e.Kind, e.Host, e.Target} }
	taken := map[key]bool{}
	for _, e := range effects {
		taken[keyOf(e)] = taken[keyOf(e)] || e.Certainty == effect.Exact
	}
	var out []effect.Effect
	for _, e := range effects {
		if !observable(e) || e.Kind == effect.GitRef && strings.Contains(command, "push") && compiled().dryPush.MatchString(command) {
			out = append(out, e)
			continue
		}
		seen, whole := observe(e, text)
		// A line that another effect of the call accounts for says nothing about this one.
		before := len(out)
		for _, s := range seen {
			if !taken[keyOf(s)] {
				out, taken[keyOf(s)] = append(out, s), true
			}
		}
		if len(out) == before || !whole || e.Piped || compiled().quiet.MatchString(command) || compiled().trouble.MatchString(text) {
			out = append(out, e)
		}
	}
	return out
}

func (r report) covers(e effect.Effect) bool {
	return r.verb == e.Verb && r.kind == e.Kind && argv.In(e.Program, r.programs)
}

func observable(e effect.Effect) bool {
	untested := e.Select == nil || e.Select.Where == nil && e.Select.Prefix == "" && !e.Select.Partial
	inexact := e.Certainty == effect.Unknown || e.Certainty == effect.Pattern && untested
	return inexact && slices.ContainsFunc(reports, func(r report) bool { return r.covers(e) })
}

// observe returns the exact effects that text names for e, and whether every line that might be about e could be read.
func observe(e effect.Effect, text string) (seen []effect.Effect, whole bool) {
	const maxLines = 2000
	whole = true
	for i, r := range reports {
		if !r.covers(e) || !strings.Contains(text, r.mark) {
			continue
		}
		lines := compiled().lines[i].FindAllStringSubmatch(text, maxLines)
		whole = whole && len(lines) < maxLines
		for _, m := range lines {
			switch target := r.target(e, m[1:]); {
			case target == "":
				whole = whole && e.Certainty == effect.Pattern
			case e.Certainty == effect.Pattern && !doublestar.MatchUnvalidated(e.Target, target), !strings.HasPrefix(target, known(e)):
			default:
				s := e
				s.Target, s.Certainty, s.Select = strings.Clone(target), effect.Exact, nil
				s.Traits = e.Traits&^effect.Maybe | effect.Observed
				s.Provenance = "the output says: " + strings.TrimSpace(m[0])
				seen = append(seen, s)
			}
		}
	}
	return seen, whole
}
