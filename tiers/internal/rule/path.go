package rule

import (
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"ampstat/shellast"
	"ampstat/tiers/internal/claude"
	"ampstat/tiers/internal/paths"
)

// A Place is what the anchors of a path rule stand for in one call.
type Place struct {
	Project, Cwd, Home string
	Version            claude.Version
}

// An anchor is the folder from which a path pattern starts.
type anchor uint8

const (
	noPath    anchor = iota
	atRoot           // //x
	atHome           // ~/x
	atSource         // /x
	atWorking        // x or ./x
)

// A pathPattern is a gitignore pattern and the folder that it starts from.
type pathPattern struct {
	anchor anchor
	dir    string // of the settings file
	glob   string
	// floating is the glob at any depth, for a pattern of the form name/**.
	floating string
}

var (
	// Braces are plain text to gitignore, but alternatives to doublestar.
	braces = strings.NewReplacer("{", `\{`, "}", `\}`)
	// systemDirs start paths that were most likely meant to be absolute.
	systemDirs = claude.Set("home Users tmp etc var usr opt srv mnt root private")
)

func (p *pathPattern) parse(spec, dir string) (warning string, err error) {
	spec = strings.TrimSpace(spec)
	if len(spec) > 2 && spec[1] == ':' {
		if abs, ok := shellast.Abs(spec, shellast.Env{}); ok {
			spec, warning = "/"+abs, "the client spells this path /"+abs+", and so it is read here"
		}
	}
	p.dir = dir
	first, rest, nested := strings.Cut(spec, "/")
	switch {
	case strings.HasPrefix(spec, "//"):
		p.anchor, spec = atRoot, spec[2:]
	case first == "~":
		p.anchor, spec = atHome, rest
	case first == "":
		p.anchor, spec = atSource, rest
		if top, _, _ := strings.Cut(rest, "/"); systemDirs[top] {
			warning = "one leading slash means the project's root; an absolute path starts with //"
		}
	case first == ".":
		p.anchor, spec = atWorking, rest
	case !nested || rest == "":
		p.anchor, spec = atWorking, "**/"+first
	default:
		p.anchor = atWorking
		if rest == "**" {
			p.floating = "**/" + braces.Replace(spec)
		}
	}
	if strings.HasSuffix(spec, ":*") {
		return "", errors.New("a path takes * or **, not :*")
	}
	// What matches a folder covers all below it.
	p.glob = path.Join(braces.Replace(spec), "**")
	if !doublestar.ValidatePattern(p.glob) {
		return "", errors.New("the path is not a valid gitignore pattern")
	}
	if strings.HasPrefix(p.glob, "../") {
		warning = "a gitignore pattern can't climb with .., so it has no effect; start it with // or ~/"
	}
	return warning, nil
}

// Narrow makes a negated rule an exception to the relative rules before it in its file and list.
func (r *Rule) Narrow(earlier []*Rule) {
	if !r.negated || r.allow || r.path.anchor != atWorking {
		return
	}
	for _, e := range earlier {
		if e.File == r.File && e.Tool == r.Tool && e.path.anchor == atWorking {
			e.except = append(e.except, r)
		}
	}
}

// MatchPath reports whether the rule covers reading, or writing, the clean absolute path file.
func (r *Rule) MatchPath(file string, write bool, at Place) bool {
	if r.path.anchor == noPath || r.negated || write != (r.Tool == "Edit") || !r.matchPattern(file, at) {
		return false
	}
	// No exception reaches into a folder that the rule covers as a whole.
	return !slices.ContainsFunc(r.except, func(e *Rule) bool { return e.matchPattern(file, at) }) ||
		r.matchPattern(path.Dir(file), at)
}

func (r *Rule) matchPattern(file string, at Place) bool {
	p := &r.path
	glob := p.glob
	if p.floating != "" && (!r.allow || at.Version < claude.AllowDirAnchored) {
		glob = p.floating
	}
	from := func(base string) bool {
		rest, ok := paths.Below(file, base)
		if ok && paths.OnDrive(file) {
			return doublestar.MatchUnvalidated(strings.ToLower(glob), strings.ToLower(rest))
		}
		return ok && doublestar.MatchUnvalidated(glob, rest)
	}
	switch p.anchor {
	case atRoot:
		return from("/")
	case atHome:
		return from(at.Home)
	case atSource:
		if rest, ok := paths.Below(p.dir, at.Home); ok && rest == ".claude" {
			return from(p.dir)
		}
		return from(at.Project)
	}
	return from(at.Project) || at.Cwd != at.Project && from(at.Cwd)
}
