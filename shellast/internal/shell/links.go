package shell

import (
	"path"
	"slices"
	"strings"

	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/lists"
	"ampstat/shellast/internal/paths"
	"ampstat/shellast/internal/proc"
)

// linkReplacers put a new file in the place of a link, where other programs write through it.
var linkReplacers = strings.Fields("ln gln link mv gmv install ginstall mkdir sed gsed perl")

// hasLinks reports whether any link is known where the command runs.
func (in *interp) hasLinks(st *state) bool { return len(st.links) > 0 && in.host == "" }

// noteLinks applies an effect to the links that st knows.
func (in *interp) noteLinks(st *state, e effect.Effect) {
	if e.Link != nil && in.tracked(proc.Word{Text: e.Target, Certainty: e.Certainty}) {
		e.Certainty = effect.Exact // The pattern for a temporary folder serves as its name.
	}
	st.links = st.links.After(e, !e.Traits.Has(effect.Maybe))
}

// abs makes a path absolute and clean, as far as it is known, and follows the links on the way to
// it. A link at its end is followed only if it is spelled as a folder: link/ but not link.
func (in *interp) abs(st *state, p proc.Word) proc.Word {
	spelled := in.spelled(st, p)
	if !in.hasLinks(st) || spelled.Certainty == effect.Unknown || noTarget(spelled) {
		return spelled
	}
	way := spelled
	switch {
	// After a link, .. is the parent of its target, so the path can't be cleaned first.
	case p.Exact() && p.HasPrefix("/"):
		way.Text = p.Text
	case p.Certainty != effect.Unknown && strings.Contains(p.Text, "..") && st.cwd.Exact() && !p.HasPrefix("/"):
		way = proc.Join(*st.cwd, proc.Lit("/"), p)
	case strings.HasSuffix(p.Text, "/") || path.Base(p.Text) == ".":
		way.Text += "/"
	}
	return in.throughLinks(st, way, spelled)
}

// follow returns the file that an absolute path leads to, if it is a link.
func (in *interp) follow(st *state, p proc.Word) proc.Word {
	if !in.hasLinks(st) || !in.tracked(p) {
		return p
	}
	way := p
	way.Text += "/"
	return in.throughLinks(st, way, p)
}

// throughLinks returns where an absolute path leads, or plain if no link lies on its way.
func (in *interp) throughLinks(st *state, way, plain proc.Word) proc.Word {
	head, tail, temp := way.Text, "", ""
	if !way.Exact() {
		if i := slices.IndexFunc(in.temps, func(t string) bool { return paths.Within(head, t) }); i >= 0 {
			temp = in.temps[i]
		}
		head = temp + globWord(head[len(temp):], "").Head()
		head = head[:strings.LastIndex(head, "/")+1]
		tail = way.Text[len(head):]
	}
	resolved, link, ok := st.links.Resolve(head)
	switch {
	case link == "":
		return plain
	case !ok:
		return unknownDir(plain.Text, "where the link "+link+" leads is unknown")
	case paths.Within(resolved, temp):
		resolved = path.Join(resolved, tail)
	case !way.Exact():
		resolved = path.Join(effect.QuoteGlob(resolved), tail)
	}
	plain.Text, plain.Provenance = resolved, viaStep("the link "+link, plain.Provenance)
	return in.spelled(st, plain)
}

// written returns the file that the call changes when it writes to an absolute path.
func (c *call) written(p proc.Word) proc.Word {
	if !c.in.hasLinks(c.st) || slices.Contains(linkReplacers, c.Name) {
		return p
	}
	return c.in.follow(c.st, p)
}

// crossings returns what a glob reaches through the links that its wildcards match.
func (c *call) crossings(glob proc.Word) []proc.Word {
	if !c.in.hasLinks(c.st) || glob.Certainty != effect.Pattern {
		return nil
	}
	pattern := c.Path(glob).Text
	if strings.HasSuffix(glob.Text, "/") {
		pattern += "/"
	}
	return lists.Map(c.st.links.Crossings(pattern), func(p string) proc.Word {
		return c.Path(globWord(p, glob.Provenance))
	})
}

func (c *call) Readlink(p proc.Word) (target string, isLink bool) {
	if !c.in.hasLinks(c.st) {
		return "", false
	}
	p = c.Path(p)
	target, isLink = c.st.links[p.Text]
	return target, isLink && c.in.tracked(p)
}
