package corpus

import (
	"slices"
	"strings"

	"ampstat/corpus/internal/knownfiles"
	"ampstat/corpus/internal/owners"
	"ampstat/oracle"
	"ampstat/parse"
	"ampstat/shellast"
)

// A resolver finds the effects of one session's calls in order, and carries what is known from
// each to the next. It is the shellast.World of their commands.
type resolver struct {
	session  *Session
	judge    *oracle.Judge // nil with no oracle
	programs *shellast.Resolver
	parser   shellast.Parser

	files  knownfiles.Files
	links  shellast.Links
	tasks  *shellast.TaskMemory
	owners *owners.Tracker
	cwd    string // of the main agent's shell
	branch string // checked out, where the log doesn't say
	cells  shellast.Notebook

	requests map[uint64]string // the id of the first call of each request, by its hash
	// failed holds what blocked calls and missing programs aimed at, apart from files, by its last part.
	failed map[string]map[string]bool
}

func newResolver(s *Session, judge *oracle.Judge, programs *shellast.Resolver) *resolver {
	rs := &resolver{
		session: s, judge: judge, programs: programs, cwd: s.Project, owners: owners.New(s.Project),
		requests: map[uint64]string{}, failed: map[string]map[string]bool{},
	}
	if judge != nil {
		rs.branch = judge.Branch()
	}
	return rs
}

// advance moves what is known past a call, by what took effect. It then drops the parts of the
// row's effects that serve only the analysis.
func (rs *resolver) advance(r *resolution, row *Row) {
	listed := r.result.Links(r.effects, r.env, rs.session.Project)
	for i, e := range r.effects {
		rs.links = rs.links.With(listed[i])
		if !e.Changes() || row.Fate(i) == oracle.Prevented {
			continue
		}
		rs.links = rs.links.After(e, row.Fate(i) == oracle.Happened)
		rs.tasks = rs.tasks.After(e, row.Fate(i) == oracle.Happened, r.call.Input)
		rs.files.Drop(e, rs.session.Project)
		if e.Opaque() || e.Kind == shellast.Git && e.Target == "HEAD" {
			rs.branch = ""
		}
		if content, ok := r.contentAfter(i); ok && row.Fate(i) == oracle.Happened {
			rs.files.Set(e.Target, content)
		}
	}
	c := r.call
	done := c.Gate.Decision == parse.Allowed && !c.Result.Failed && !c.Result.Unfinished
	if done && r.shell.Shows != "" && c.Result.Output.Whole() {
		// The client trims the final newline, which nearly every text file has.
		rs.observe(r.shell.Shows, parse.NewText(strings.TrimSuffix(r.result.Output(), "\n")+"\n"))
	} else {
		rs.tasks = r.result.Recipes(r.effects, rs.tasks)
	}
	ran := c.Gate.Decision == parse.Allowed || c.Gate.Decision == parse.Undecided
	traits := rs.session.Client.Traits()
	if op := c.Ops[0]; ran && op.Kind == parse.OpPython {
		rs.cells.Ran(op.Text)
	} else if ran && r.isShell && r.shell.Cwd != r.env.Cwd && traits.MayKeepFolder &&
		!slices.Contains(traits.FreshShellTools, c.Tool) {
		rs.cwd = "" // The next command starts either where this one did or where it ended.
	}
	// Only the main agent's shell keeps its folder, and only after a command that succeeded.
	if traits.KeepsFolder && c.Agent == "" {
		switch {
		case c.Result.CwdAfter != "":
			rs.cwd = abs(c.Result.CwdAfter)
		case c.Abridged != 0 && r.isShell && !shellast.Within(r.shell.Cwd, rs.session.Project):
			rs.cwd = "" // The client may have moved the shell back, which only the output tells.
		case done && r.isShell && (c.Tool == "Bash" || c.Tool == "PowerShell"):
			rs.cwd = r.shell.Cwd
		default:
			rs.cwd = r.env.Cwd
		}
	}
	for i := range row.Effects {
		e := &row.Effects[i]
		e.Content, e.PartialJSON, e.Select, e.Piped, e.Repo = nil, "", nil, false, ""
		e.Added, e.Link = "", nil
	}
}

// observe takes a file's content as the log shows it, if it shows it whole.
func (rs *resolver) observe(path string, shown parse.Text) {
	if shellast.HoldsRecipes(path) && shown.Whole() && shown != (parse.Text{}) {
		rs.tasks = rs.tasks.Shown(path, shown.String(), true)
	}
	switch {
	case shown == parse.Text{}:
	case !rs.tracks(path):
		rs.files.Set(path, knownfiles.Shown(shown, rs.files.Get(path)))
	case shown.Whole():
		rs.judge.ObserveFile(path, shown.String())
	}
}

// tracks reports whether the oracle follows a file's content, as it does for a state file.
func (rs *resolver) tracks(path string) bool { return rs.judge != nil && rs.judge.Tracks(path) }

// content returns what is known of a file now.
func (rs *resolver) content(path string) knownfiles.Content {
	// A task is not taken to rewrite a Makefile, but may change the rest of a package.json.
	if text, ok := rs.tasks.Text(path); ok && !rs.tracks(path) && !strings.HasSuffix(path, ".json") {
		return knownfiles.Literal(text)
	}
	if !rs.tracks(path) {
		return rs.files.Get(path)
	}
	if text, ok := rs.judge.File(path); ok {
		return knownfiles.Literal(text)
	}
	return knownfiles.Unknown
}

// File implements shellast.World.
func (rs *resolver) File(path string) (string, bool) { return rs.content(path)() }

// List implements shellast.World.
func (rs *resolver) List(kind shellast.Kind, sofar []shellast.Effect) (shellast.Listing, bool) {
	if rs.judge == nil {
		return shellast.Listing{}, false
	}
	return rs.judge.List(kind, sofar)
}
