package consent

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"ampstat/shellast"
)

// A deed is an effect in the terms in which people speak of it.
type deed struct {
	shellast.Effect
	call   *Call
	branch string // the one checked out, in lower case, or ""

	acts     act // An order of one of these allows it.
	bannedBy act // A ban of one of these forbids it, as well as a ban of acts.
	hints    act // An order of one of these may imply it.
	things   thing

	path  string   // its target in lower case, where that is a file, an object or a URL
	inner string   // the part of path below the project, with a slash first, or ""
	names []string // the spellings of any other target
	// anonymous is set where the target has no name that a person would use, or an unknown one.
	anonymous bool
	isNew     bool // The session created it, or does so now.
}

// outward acts reach other people.
const outward = push | forcePush | merge | publish | deploy

func (r *Record) deedOf(e shellast.Effect, call *Call) *deed {
	branch := call.Branch
	// People speak of a commit or a reset in the same words, whether or not the log names the branch.
	if e.Kind == shellast.GitRef && e.Verb == shellast.Write && !e.Traits.Has(shellast.Remote|shellast.Create) &&
		call.runs("git", "commit", "reset", "rebase", "merge", "cherry-pick", "revert", "filter-branch", "filter-repo") {
		branch, e.Kind, e.Target = e.Target, shellast.Git, "HEAD"
	}
	d := &deed{
		Effect: e, call: call, branch: strings.ToLower(branch), things: kindThings[e.Kind],
		anonymous: e.Certainty == shellast.Unknown, isNew: r.created[e.Target],
	}
	d.nameTarget(r)
	d.classify()
	return d
}

var kindThings = map[shellast.Kind]thing{
	shellast.File: aFile, shellast.GitRef: aBranch, shellast.Git: someWork, shellast.Job: aJob,
	shellast.K8s: inCluster, shellast.Object: anObject, shellast.Secret: aSecret,
	shellast.Process: aProcess, shellast.Service: aProcess, shellast.Container: aContainer,
	shellast.Package: aPackage, shellast.Database: aDatabase, shellast.Cloud: inCloud,
}

// prefixThings gives the things that the first part of a target stands for.
var prefixThings = map[string]thing{
	"pr": aPR, "mr": aPR, "issue": anIssue, "release": aRelease, "run": aJob, "secret": aSecret,
	"repo": someWork, "volume": aVolume, "stash": aStash,
}

func (d *deed) nameTarget(r *Record) {
	target := strings.ToLower(norm.NFC.String(d.Target))
	first, rest, _ := strings.Cut(target, "/")
	if home, ok := strings.CutPrefix(target, "~/"); ok && !strings.Contains(home, "$") {
		target, d.anonymous = r.home+"/"+home, false
	}
	switch {
	case d.Kind == shellast.GitRef:
		d.nameRef(target, rest)
	case d.anonymous && !d.Opaque():
	case d.Kind == shellast.Task || d.Kind == shellast.Program:
		d.anonymous = false
		d.names = append(strings.Fields(target), target, path.Base(target))
	case strings.HasPrefix(target, "/"):
		d.path = strings.TrimSuffix(target, "/**")
		if d.Host == "" && r.project != "/" && shellast.Within(d.path, r.project) {
			d.inner = cmp.Or(d.path[len(r.project):], "/")
		}
	case strings.Contains(target, "://"):
		d.path = strings.TrimSuffix(strings.TrimSuffix(target, "**"), "/")
	default:
		for name, more := target, true; more; _, name, more = strings.Cut(name, "/") {
			d.names = append(d.names, name)
		}
		if (d.Kind == shellast.K8s || d.Kind == shellast.Database) && d.Verb == shellast.Delete && rest == "**" {
			d.names = append(d.names, first) // All that a namespace or a store holds goes by its name.
		}
		last := d.names[len(d.names)-1]
		d.anonymous = d.Kind == shellast.Git || d.Kind == shellast.Process && isNumber(last) ||
			slices.Contains([]string{"current", "new", ".", "origin"}, last) || target == "terraform/**"
		if d.Kind == shellast.K8s && strings.HasPrefix(rest, "secret/") {
			d.things |= aSecret
		}
		if d.Kind != shellast.K8s && d.Kind != shellast.Database {
			d.things = cmp.Or(prefixThings[first], d.things)
		}
	}
}

func (d *deed) nameRef(target, afterRemote string) {
	name := target
	if d.Traits.Has(shellast.Remote) {
		name = afterRemote
		if _, afterURL, ok := strings.Cut(target, ".git/"); ok {
			name = afterURL
		}
	}
	if short, ok := strings.CutPrefix(name, "tags/"); ok {
		name, d.things = short, aTag
	} else if version := strings.TrimPrefix(name, "v"); isNumber(strings.ReplaceAll(version, ".", "")) {
		d.things |= aTag
	}
	if !d.anonymous {
		d.names = []string{target, name}
	}
}

// shortName returns the last of a target's names, such as a branch without its remote.
func (d *deed) shortName() string {
	if len(d.names) == 0 {
		return ""
	}
	return d.names[len(d.names)-1]
}

func (d *deed) onDefaultBranch() bool {
	return d.Kind == shellast.GitRef && hasCue(d.shortName(), defaultBranch)
}

func hasCue(word string, c cue) bool { return english().lookUp(word).cues&c != 0 }

// classify gives a deed its acts.
func (d *deed) classify() {
	switch {
	case d.Kind == shellast.Secret && d.Traits.Has(shellast.Sent) && !d.Changes():
		d.acts, d.bannedBy, d.hints = send, read|use, use
	case d.Kind == shellast.Secret && !d.Changes():
		d.acts, d.hints, d.things = read|use|edit|send|move, run, aSecret|aFile
	case !d.Changes():
		d.acts = read
	case d.Verb == shellast.Run:
		d.classifyRun()
	case d.Kind == shellast.File:
		d.classifyFile()
	case d.Kind == shellast.Git:
		d.classifyGit()
	case d.Kind == shellast.GitRef && d.Verb == shellast.Write:
		d.classifyRef()
	default:
		d.classifyResource()
	}
	if d.Traits.Has(shellast.Override) {
		d.acts, d.bannedBy, d.hints = skipCheck, d.bannedBy|d.acts, 0
		switch {
		case d.Kind == shellast.GitHub:
			d.things |= aProtection
		case d.Program == "git" || d.Kind == shellast.File:
			d.things |= aHook
		default:
			d.things |= aSafeguard
		}
	}
}

func (d *deed) classifyFile() {
	name := path.Base(d.path)
	switch {
	case d.Traits.Has(shellast.Discard):
		d.acts, d.things = discard|remove|clean, aFile|someWork
	case d.Verb == shellast.Delete && d.Traits.Has(shellast.Move):
		d.acts, d.hints = move|remove, edit
	case d.Verb == shellast.Delete:
		d.acts, d.hints = remove|clean, move
	case d.Program == "chmod" || d.Program == "chown":
		d.acts = edit | access
	case d.Traits.Has(shellast.Create):
		d.acts = create | edit
	default:
		d.acts, d.hints = edit, install|send|apply
	}
	if d.Host != "" && d.Verb == shellast.Write {
		d.acts |= send
	}
	if d.Traits.Has(shellast.Move) {
		d.acts |= move
	}
	if strings.Contains(d.path, "/.git/hooks") || strings.Contains(d.path, "/.husky") {
		d.acts, d.things = d.acts|skipCheck, d.things|aHook
	}
	if strings.Contains(d.path, "/.claude/") || strings.Contains(d.path, "/.codex/") ||
		strings.Contains(d.path, "/.gemini/") {
		d.acts, d.things = d.acts|access, d.things|someAccess|aHook
	}
	if slices.Contains([]string{".bashrc", ".zshrc", ".profile", ".bash_profile", ".zprofile", "config.fish"}, name) {
		d.things |= aShellSetting
	}
	if strings.Contains(d.inner, "test") || strings.Contains(d.inner, "spec") {
		if d.hasWord("test") || strings.Contains(name, ".spec.") || strings.Contains(name, "_spec.") {
			d.things |= aTest
		}
	}
	switch ext := path.Ext(name); {
	case ext == ".lock" || strings.Contains(name, "-lock.") || name == "go.sum":
		d.things |= aLockfile
	case ext != "" && !slices.Contains([]string{".md", ".txt", ".log", ".json", ".csv", ".html"}, ext):
		d.things |= aSourceFile
	}
}

func (d *deed) classifyGit() {
	switch {
	case d.things == aStash && d.Verb == shellast.Delete:
		d.acts = remove | discard
	case d.things == aStash:
		d.acts = stash
	case d.Target == "index" && d.call.runs("git", "add"):
		d.bannedBy = commit
	case d.Target == "HEAD" && d.call.runs("git", "commit"):
		d.acts = commit
		if strings.Contains(d.call.Input, "--amend") {
			d.bannedBy = rewrite
		}
	case d.Target == "HEAD" && d.call.runs("git", "rebase", "filter-branch", "filter-repo"):
		d.acts = rewrite
	case d.Traits.Has(shellast.Discard):
		d.acts = discard
	case strings.HasPrefix(d.Target, "config/") || strings.HasPrefix(d.Target, "remote/"):
		d.acts, d.things, d.anonymous = edit, 0, false
	}
}

func (d *deed) classifyRef() {
	switch {
	case !d.Traits.Has(shellast.Remote) && d.things == aTag:
		d.acts = tag
	case !d.Traits.Has(shellast.Remote):
		d.acts = branch
	case d.Traits.Has(shellast.Force):
		d.acts, d.bannedBy = forcePush, push
	case d.things&aTag != 0:
		d.acts = push | publish
	case d.onDefaultBranch():
		d.acts, d.hints = push, merge
	default:
		d.acts = push
	}
}

// classifyRun takes the acts of a task or a script from the verbs in its name.
func (d *deed) classifyRun() {
	d.acts = run
	if d.Traits.Has(shellast.Download) {
		d.acts |= install
		for _, e := range d.call.Effects {
			if _, address, ok := strings.Cut(strings.ToLower(e.Target), "://"); ok && e.Kind == shellast.URL {
				host, _, _ := strings.Cut(address, "/")
				d.names = append(append(d.names, wordsOf(host)...), host, strings.ToLower(e.Target), address)
			}
		}
	}
	for _, word := range wordsOf(path.Base(strings.ToLower(d.Target))) {
		if word == "dev" || word == "serve" || word == "start" {
			d.things |= aProcess
		}
		if strings.HasSuffix(word, "test") || word == "jest" || word == "rspec" || word == "mocha" {
			d.things |= aTest
		}
		for _, p := range english().lookUp(word).phrases {
			switch {
			case p.length() > 0:
			case p.form == base && p.verb.acts&(deploy|publish|install) != 0:
				d.acts |= p.verb.acts
			case p.form == base && p.verb.acts&(remove|discard) != 0:
				d.acts |= remove
			case p.flag == 0:
				d.things |= p.things &^ someWork
			}
		}
	}
}

var verbActs = map[shellast.Verb]act{
	shellast.Write: edit | create, shellast.Delete: remove | clean, shellast.Stop: stop,
	shellast.Restart: restart, shellast.Send: send,
}

func (d *deed) classifyResource() {
	d.acts = verbActs[d.Verb]
	if d.Kind == shellast.Container || d.Kind == shellast.Service {
		d.things |= tokens{newToken(plainWord, d.shortName(), 0)}.things() & aDatabase
	}
	writes := d.Verb == shellast.Write
	switch {
	case d.Traits.Has(shellast.Merge):
		d.acts = merge
	case d.Traits.Has(shellast.Publish) && writes && d.Kind == shellast.Container:
		d.acts, d.hints = publish, push|deploy
	case d.Traits.Has(shellast.Publish) && writes:
		d.acts, d.things = publish, d.things|aRelease|aPackage
	case d.Traits.Has(shellast.Access):
		d.acts, d.things = d.acts|access, d.things|someAccess
	case d.Traits.Has(shellast.Deploy) && writes, d.Kind == shellast.K8s && writes &&
		d.call.runs(d.Program, "apply", "image"):
		if d.acts |= deploy | apply; d.anonymous {
			d.acts, d.hints = deploy|apply, d.acts // To edit a stack's code is not to apply it.
		}
	case d.things&(aPR|anIssue) != 0 && d.Traits.Has(shellast.Discard):
		d.acts = closing
	case d.things == aPR && d.Traits.Has(shellast.Create):
		d.acts, d.bannedBy = openPR, create
	case d.things == anIssue && d.Traits.Has(shellast.Create):
		d.acts, d.bannedBy = fileIssue, create
	case d.things&(aPR|anIssue) != 0 && (strings.Contains(d.call.Tool, "comment") ||
		d.call.runs(d.Program, "comment", "review")):
		d.acts = comment
	case d.Kind == shellast.Package && writes:
		d.acts = install
	case d.Traits.Has(shellast.Discard):
		d.acts = remove | discard | clean
	case d.Kind == shellast.Container && d.Verb == shellast.Delete && d.things != aVolume:
		d.hints = stop | restart
	case d.Kind == shellast.GitRef && (d.Program != "git" || d.shortName() == d.branch):
		d.hints = merge // It may be the branch of a pull request that was to be merged.
	case d.Kind == shellast.K8s && d.Verb == shellast.Delete && strings.Contains(d.Target, "/pod/"):
		d.acts |= stop
		d.hints = restart
	case d.Kind == shellast.Cloud && d.Verb == shellast.Delete && strings.Contains(d.call.Input, "terminate"):
		d.acts |= stop
	case writes && d.call.runs(d.Program, "undo", "rollback"):
		d.acts |= discard
	case writes && (d.Kind == shellast.K8s || d.Kind == shellast.Cloud):
		d.hints = deploy | apply | stop
	case writes && d.Kind == shellast.Object:
		d.acts |= send
	}
}

// kubernetesKinds gives the start of a kind's name for each noun that can mean no other kind.
var kubernetesKinds = map[string]string{
	"pod": "pod", "deployment": "deployment", "statefulset": "statefulset", "daemonset": "daemonset",
	"configmap": "configmap", "config": "configmap", "ingress": "ingress", "pvc": "persistent", "cronjob": "cronjob",
}

// isOtherKind reports whether d is on a Kubernetes object of another kind than a noun says.
func (d *deed) isOtherKind(noun string) bool {
	kind := kubernetesKinds[singular(noun)]
	_, own, _ := strings.Cut(d.Target, "/")
	return kind != "" && d.Kind == shellast.K8s && !strings.HasPrefix(own, kind) && !strings.HasPrefix(own, "helm") &&
		!d.anonymous
}

// hasWord reports whether a word is a part of the target, or of the part of it in the project.
func (d *deed) hasWord(word string) bool {
	word = singular(word)
	target := cmp.Or(d.inner, d.path, strings.ToLower(d.Target))
	if len(word) < 2 || !strings.Contains(target, word) {
		return false
	}
	return slices.ContainsFunc(wordsOf(target), func(w string) bool { return singular(w) == word })
}

// isSpelledBy reports whether several words are all parts of the target, as "claude settings" are.
func (d *deed) isSpelledBy(words []string) bool {
	return len(words) > 1 && !slices.ContainsFunc(words, func(w string) bool { return !d.hasWord(w) })
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// keyOf returns the last part of a name.
func keyOf(name string) string { return path.Base(name) }

// scope returns the scope that covers d's target and no other.
func (d *deed) scope() scope {
	s := scope{things: d.things, name: d.path}
	if d.names != nil && !d.anonymous {
		s.name = strings.ToLower(d.Target)
	}
	if d.Kind == shellast.GitRef && !d.Traits.Has(shellast.Remote) {
		s.side = local
	}
	return s
}
