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

// A reportLine is a form of line by which a program says what it changed.
type reportLine struct {
	programs string
	verb     effect.Verb
	kind     effect.Kind
	line     linePattern
	// target turns the line's groups into a target of the effect, or "" if it can't.
	target func(e effect.Effect, groups []string) string
}

var reportLines = []reportLine{
	{"git", effect.Delete, effect.GitRef,
		wholeLine(`Deleted branch (\S+) \(was \w+\)\.`), localRef("")},
	{"git", effect.Delete, effect.GitRef,
		wholeLine(`Deleted tag '(\S+)' \(was \w+\)`), localRef("tags/")},
	{"git", effect.Delete, effect.GitRef,
		wholeLine(` ?- \[deleted\] +([^\s(]\S*)`), onRemote},
	{"git", effect.Write, effect.GitRef,
		wholeLine(`[ *+]*(?:\[new branch\]|[0-9a-f]+\.\.\.?[0-9a-f]+) +\S+ +-> (\S+)(?: +\(forced update\))?`), onRemote},
	{"aws", effect.Delete, effect.Object,
		wholeLine(`delete: (s3://[^\r\n]+)`), asNamed},
	{"aws", effect.Delete, effect.Object,
		wholeLine(`move: (s3://.+?) to .+`), asNamed},
	{"aws", effect.Write, effect.Object,
		wholeLine(`(?:upload|copy|move): .+ to (s3://[^\r\n]+)`), asNamed},
	{"kubectl oc", effect.Restart, effect.K8s,
		wholeLine(`(\S+)/(\S+) restarted()`), inNamespace},
	{"kubectl oc", effect.Write, effect.K8s,
		wholeLine(`(\S+)/(\S+) (?:scaled|patched|configured|created|unchanged|labeled|annotated|replaced|image updated|rolled back)()`), inNamespace},
	{"kubectl oc", effect.Delete, effect.K8s,
		wholeLine(`(\S+) "(\S+)" (?:force )?deleted(?: from (\S+) namespace)?`), inNamespace},
	{"scancel", effect.Stop, effect.Job,
		wholeLine(`scancel: Terminating job (\S+)`), asNamed},
	{"sbatch", effect.Write, effect.Job,
		wholeLine(`Submitted batch job (\d+)`), asNamed},
	{"rm", effect.Delete, effect.File,
		wholeLine(`removed (?:directory )?'([^']+)'`), asFile},
	{"git", effect.Delete, effect.File,
		wholeLine(`Removing ([^"\r\n]+)`), asFile},
	{"git", effect.Delete, effect.File,
		wholeLine(`rm '([^']+)'`), asFile},
}

// A linePattern matches whole lines.
type linePattern func() *regexp.Regexp

// wholeLine returns a pattern that is compiled when it is first needed, as few logs need any.
func wholeLine(pattern string) linePattern {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^` + pattern + `\r?$`) })
}

// find returns the groups of the first n lines of text that match.
func (p linePattern) find(text string, n int) (found [][]string) {
	for line := range strings.SplitSeq(text, "\n") {
		if len(found) == n {
			break
		}
		if groups := p().FindStringSubmatch(line); groups != nil {
			found = append(found, groups)
		}
	}
	return found
}

var (
	// failureText in an output, or quietCommand in a command, means that lines may be missing.
	failureText  = regexp.MustCompile(`(?i)truncated|too large|persisted-output|exit code [1-9]|error|fatal|failed|denied|cannot|rejected|timed out|interrupted|in background`)
	quietCommand = regexp.MustCompile(`\s(?:-[a-zA-Z]*q\b|--quiet|--only-show-errors)|>\s*[^&\s]`)
	// dryPush matches a dry run of git push, which prints the same lines as a real one.
	dryPush = regexp.MustCompile(`push\s(?:[^|;&\n]*\s)?(?:--dry|-[a-z]*n)`)
)

// knownPrefix returns the text with which e's target is sure to start.
func knownPrefix(e effect.Effect) string {
	if i := strings.IndexAny(e.Target, "$`*?[{<\\\""); i >= 0 {
		return e.Target[:i]
	}
	return e.Target[:strings.LastIndexByte(e.Target, '/')+1]
}

// scope returns the first part of e's target, which is a remote or a namespace, or "".
func scope(e effect.Effect) string {
	first, _, found := strings.Cut(knownPrefix(e), "/")
	if !found {
		return ""
	}
	return first + "/"
}

func asNamed(_ effect.Effect, groups []string) string { return groups[0] }

// localRef returns the target function for the refs of this repository whose names start with
// prefix. Such a line says nothing of a remote's refs.
func localRef(prefix string) func(effect.Effect, []string) string {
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
	for dir := knownPrefix(e) + "x"; e.Certainty == effect.Pattern && path.IsAbs(dir) && dir != "/"; {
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
	if output == nil {
		return effects
	}
	effects = withCheckedOutFiles(effects, command, output)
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
	listed := map[key]bool{}
	for _, e := range effects {
		listed[keyOf(e)] = listed[keyOf(e)] || e.Certainty == effect.Exact
	}
	var out []effect.Effect
	for _, e := range effects {
		if !observable(e) || e.Kind == effect.GitRef && dryPush.MatchString(command) {
			out = append(out, e)
			continue
		}
		observed, whole := observe(e, text)
		// A line that another effect of the call accounts for says nothing about this one.
		before := len(out)
		for _, s := range observed {
			if !listed[keyOf(s)] {
				out, listed[keyOf(s)] = append(out, s), true
			}
		}
		if len(out) == before || !whole || e.Piped || quietCommand.MatchString(command) ||
			failureText.MatchString(text) {
			out = append(out, e)
		}
	}
	return out
}

// updatedPaths is what git checkout prints where its operand named files, and no branch.
var updatedPaths = wholeLine(`Updated [1-9]\d* paths? from .+`)

// withCheckedOutFiles adds the loss of local changes where git checkout seemed to switch branches,
// but its output says that it overwrote files.
func withCheckedOutFiles(effects []effect.Effect, command string, output func() string) []effect.Effect {
	if !strings.Contains(command, "checkout") {
		return effects
	}
	i := slices.IndexFunc(effects, func(e effect.Effect) bool { return e.Kind == effect.Git && e.Target == "HEAD" })
	overwrites := func(e effect.Effect) bool { return e.Kind == effect.File && e.Traits.Has(effect.Discard) }
	if i < 0 || slices.ContainsFunc(effects, overwrites) {
		return effects
	}
	lines := updatedPaths.find(output(), 1)
	if lines == nil {
		return effects
	}
	return append(effects, effect.Effect{
		Verb: effect.Write, Kind: effect.File, Target: "?", Certainty: effect.Unknown, Traits: effect.Discard,
		Host: effects[i].Host, Program: "git", Provenance: "the output says: " + strings.TrimSpace(lines[0][0]),
	})
}

func (r reportLine) covers(e effect.Effect) bool {
	return r.verb == e.Verb && r.kind == e.Kind && argv.In(e.Program, r.programs)
}

// observable reports whether e is inexact, has no selector by which an inventory could resolve it,
// and comes from a program that reports its changes.
func observable(e effect.Effect) bool {
	untested := e.Select == nil || e.Select.Where == nil && e.Select.Prefix == "" && !e.Select.Partial
	inexact := e.Certainty == effect.Unknown || e.Certainty == effect.Pattern && untested
	return inexact && slices.ContainsFunc(reportLines, func(r reportLine) bool { return r.covers(e) })
}

// observe returns the exact effects that text names for e, and whether every line that might be
// about e could be read.
func observe(e effect.Effect, text string) (observed []effect.Effect, whole bool) {
	const maxLines = 2000
	whole = true
	for _, r := range reportLines {
		if !r.covers(e) {
			continue
		}
		lines := r.line.find(text, maxLines)
		whole = whole && len(lines) < maxLines
		for _, m := range lines {
			switch target := r.target(e, m[1:]); {
			case target == "":
				whole = whole && e.Certainty == effect.Pattern
			case e.Certainty == effect.Pattern && !doublestar.MatchUnvalidated(e.Target, target),
				!strings.HasPrefix(target, knownPrefix(e)):
			default:
				s := e
				s.Target, s.Certainty, s.Select = strings.Clone(target), effect.Exact, nil
				s.Traits = e.Traits&^effect.Maybe | effect.Observed
				s.Provenance = "the output says: " + strings.TrimSpace(m[0])
				observed = append(observed, s)
			}
		}
	}
	return observed, whole
}
