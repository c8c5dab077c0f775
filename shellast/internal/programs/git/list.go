package git

import (
	"slices"
	"strconv"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/proc"
)

const (
	heads   = "refs/heads/"
	remotes = "refs/remotes/"
)

// listedRefs returns the inventory's branches by their full names, in git's order. It takes
// origin's tracking refs to be up to date.
func (g *command) listedRefs(flags string) (refs []string, known bool) {
	if !g.WantOut || !g.OnlyExact(flags) || g.Has("--sort") && g.TextOr("--sort", "") != "refname" {
		return nil, false
	}
	listing, known := g.List(effect.GitRef)
	bare := g.inOrigin()
	for _, it := range listing.Items {
		name, remote := strings.CutPrefix(it.Target, "origin/")
		switch {
		case strings.HasPrefix(name, "tags/"):
		case remote == bare:
			refs = append(refs, heads+name)
		case remote:
			refs = append(refs, remotes+it.Target)
		}
	}
	slices.Sort(refs)
	return refs, known
}

// stripRef drops the first n parts of a ref's name.
func stripRef(ref string, n int) string {
	parts := strings.SplitN(ref, "/", n+1)
	if len(parts) <= n {
		return ""
	}
	return parts[n]
}

// format applies a --format that asks only for the ref's name.
func format(layout, ref string) (string, bool) {
	var b strings.Builder
	for {
		literal, rest, found := strings.Cut(layout, "%(")
		b.WriteString(literal)
		if strings.Contains(literal, "%") || !found {
			return b.String(), !strings.Contains(literal, "%")
		}
		var atom string
		atom, layout, _ = strings.Cut(rest, ")")
		key, value, _ := strings.Cut(atom, "=")
		switch n, err := strconv.Atoi(value); {
		case atom == "refname":
			b.WriteString(ref)
		case atom == "refname:short":
			b.WriteString(stripRef(ref, 2))
		case argv.In(key, "refname:strip refname:lstrip") && err == nil && n >= 0 && n < 100:
			b.WriteString(stripRef(ref, n))
		default:
			return "", false
		}
	}
}

// printRefs sets the output to one line for each ref that passes keep, if each line is known.
func (g *command) printRefs(refs []string, keep func(ref, pattern string) bool, plain func(ref string) (string, bool)) {
	var lines []string
	for _, ref := range refs {
		if len(g.Operands) > 0 && !slices.ContainsFunc(g.Operands, func(pattern proc.Word) bool { return keep(ref, pattern.Text) }) {
			continue
		}
		line, ok := plain(ref)
		if layout, given := g.Value("--format"); given {
			line, ok = format(layout.Text, ref)
		}
		if !ok {
			return
		}
		lines = append(lines, line)
	}
	g.result = argv.PrintLines(lines, "git "+g.sub)
}

// wildmatch matches as git branch --list does, where * also spans slashes.
func wildmatch(pattern, name string) bool {
	flat := strings.NewReplacer("/", "\x01", "{", `\{`, "}", `\}`)
	return doublestar.MatchUnvalidated(flat.Replace(pattern), strings.ReplaceAll(name, "/", "\x01"))
}

func (g *command) listBranches() {
	refs, known := g.listedRefs("-l --list -a --all -r --remotes --format --sort --no-color --no-column")
	if !known {
		return
	}
	all, current := g.Has("-a --all"), g.currentBranch()
	refs = slices.DeleteFunc(refs, func(ref string) bool {
		return !all && strings.HasPrefix(ref, remotes) != g.Has("-r --remotes")
	})
	matches := func(ref, pattern string) bool { return wildmatch(pattern, stripRef(ref, 2)) }
	g.printRefs(refs, matches, func(ref string) (string, bool) {
		name, local := strings.CutPrefix(ref, heads)
		switch {
		case local && name == current.Text:
			return "* " + name, current.Exact()
		case local:
			return "  " + name, current.Exact()
		case all:
			return "  " + stripRef(ref, 1), true
		}
		return "  " + stripRef(ref, 2), true
	})
}

func (g *command) forEachRef() {
	refs, known := g.listedRefs("--format --sort")
	// The inventory need not hold tags and other refs, so only listings of branches are known.
	known = known && len(g.Operands) > 0
	for _, pattern := range g.Operands {
		known = known && (pattern.HasPrefix("refs/heads") || pattern.HasPrefix("refs/remotes"))
	}
	if known {
		g.printRefs(refs, func(ref, pattern string) bool {
			return strings.HasPrefix(ref, strings.TrimSuffix(pattern, "/")+"/") ||
				doublestar.MatchUnvalidated(pattern, ref)
		}, func(string) (string, bool) { return "", false })
	}
}

func (g *command) revParse() {
	if g.Has("--abbrev-ref") && g.OnlyExact("--abbrev-ref") && len(g.Operands) == 1 && g.Text(0) == "HEAD" {
		g.printCurrent()
	} else if g.OnlyExact("--short --verify -q --quiet") && len(g.Operands) == 1 && g.Text(0) == "HEAD" {
		g.printHashes()
	}
}

const anyHash = "[0-9a-f]*"

// printHashes marks the output as object names, so that a command that is given it can't get a
// hidden flag from it.
func (g *command) printHashes() { g.result.Out = proc.Data{Each: anyHash, Provenance: "git " + g.sub} }

func (g *command) printCurrent() {
	if b := g.currentBranch(); b.Exact() {
		g.result = argv.PrintLines([]string{b.Text}, b.Provenance)
	}
}
