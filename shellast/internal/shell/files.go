package shell

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/paths"
	"ampstat/shellast/internal/proc"
)

// A change is the latest entry in a path's history of files, which lies over the World.
type change struct {
	fact
	prev  *change
	depth int
}

// A fact says what is known of the files that it reaches.
type fact struct {
	host, path string
	reach      reach
	file
}

type reach uint8

const (
	justFile   reach = iota
	wholeTree        // the path and all below it
	globbed          // all that the glob matches, and all below that
	olderFiles       // the files below the path that the command itself has not written
	everything
)

// A file is what is known of one file.
type file struct {
	data   proc.Data
	exists proc.Status
}

// seen reports whether the file's content is known, or the command has put it there.
func (f file) seen() bool { return f.data.Known || f.data.Download || f.exists == proc.Success }

func (f file) equal(o file) bool { return f.exists == o.exists && sameData(f.data, o.data) }

func (c *change) len() int {
	if c == nil {
		return 0
	}
	return c.depth
}

func (c *change) add(f fact) *change { return &change{f, c, c.len() + 1} }

func (f *fact) reaches(host, p string) bool {
	switch {
	case f.reach == everything:
		return true
	case f.host != host:
		return false
	case f.reach == justFile:
		return f.path == p
	case f.reach != globbed:
		return paths.Within(p, f.path)
	}
	for ; len(p) > 1; p = path.Dir(p) {
		if p == f.path || doublestar.MatchUnvalidated(f.path, p) {
			return true
		}
	}
	return false
}

// fileAt returns what is known of the file at an absolute path.
func (in *interp) fileAt(history *change, host, p string) file {
	in.spend(history.len() >> 6)
	stale := host != ""
	for c := history; c != nil; c = c.prev {
		switch {
		case !c.reaches(host, p):
		case c.reach == olderFiles:
			stale = true
		case c.path == p || c.exists == proc.Failure:
			return c.file
		default:
			return file{data: proc.Data{Download: c.data.Download, Provenance: c.data.Provenance}}
		}
	}
	if !stale && in.World != nil {
		if text, ok := in.World.File(p); ok {
			// The log may not show all that happened since, so the file is not taken to exist.
			return file{data: proc.Text(text)}
		}
	}
	return file{}
}

// apart returns the history that a and b share, and the facts that each has added, latest first.
func apart(a, b *change) (shared *change, facts [2][]fact) {
	for a != b {
		if a.len() >= b.len() {
			facts[0], a = append(facts[0], a.fact), a.prev
		} else {
			facts[1], b = append(facts[1], b.fact), b.prev
		}
	}
	return a, facts
}

// joinFiles returns the history that knows only what a and b agree on.
func (in *interp) joinFiles(a, b *change) *change {
	joint, facts := apart(a, b)
	var wide, agreed []fact
	for _, f := range slices.Concat(facts[0], facts[1]) {
		in.spend(1 + (len(wide)+len(agreed))>>6)
		x, y := in.fileAt(a, f.host, f.path), in.fileAt(b, f.host, f.path)
		named := f.reach <= wholeTree
		if named && x.equal(y) {
			if same := (fact{f.host, f.path, justFile, x}); !slices.Contains(agreed, same) {
				agreed = append(agreed, same)
			}
		}
		f.file = file{data: proc.Data{Download: f.data.Download}}
		if (f.reach != justFile || !x.equal(y)) && !slices.Contains(wide, f) {
			wide = append(wide, f)
		}
	}
	slices.Reverse(wide)
	for _, f := range slices.Concat(wide, agreed) {
		joint = joint.add(f)
	}
	return joint
}

// sameFiles reports whether two histories know the same.
func (in *interp) sameFiles(a, b *change) bool {
	shared, facts := apart(a, b)
	for side, other := range [2]*change{b, a} {
		for _, f := range facts[side] {
			if f.reach <= wholeTree && !in.fileAt(a, f.host, f.path).equal(in.fileAt(b, f.host, f.path)) ||
				f.reach != justFile && !other.hides(f, shared) {
				return false
			}
		}
	}
	return true
}

// hides reports whether c has a fact of f's reach, with no content between it and shared that f would hide.
func (c *change) hides(f fact, shared *change) bool {
	for ; c != nil; c = c.prev {
		if c.reach == everything || c.host == f.host && c.path == f.path && c.reach == f.reach {
			return true
		}
		if c.len() <= shared.len() && c.data.Known && f.reaches(c.host, c.path) {
			return false
		}
	}
	return false
}

// forgetFiles drops all that is known of files, except which of them came from the network.
func (st *state) forgetFiles() {
	if st.files != nil && st.files.reach == everything {
		return
	}
	history := st.files
	st.files = history.add(fact{reach: everything})
	for c := history; c != nil && c.reach != everything; c = c.prev {
		if c.data.Download {
			st.files = st.files.add(fact{c.host, c.path, c.reach, file{data: proc.Data{Download: true}}})
		}
	}
}

// tracked reports whether an absolute path names one file, so that its content can be followed.
func (in *interp) tracked(p proc.Word) bool {
	return p.Exact() || p.Certainty == effect.Pattern && slices.ContainsFunc(in.temps, func(t string) bool {
		return paths.Within(p.Text, t) && !strings.ContainsAny(p.Text[len(t):], "*?[{")
	})
}

func (in *interp) addTemp(glob string) {
	if !slices.Contains(in.temps, glob) {
		in.temps = append(in.temps, glob)
	}
}

// abs makes a path absolute and clean, as far as it is known.
func (in *interp) abs(st *state, p proc.Word) proc.Word {
	if p.Digits {
		return in.numbered(st, p)
	}
	cwd := *st.cwd
	switch {
	case p.Exact() && (cwd.Exact() || paths.IsAbs(p.Text)):
		p.Text, _ = paths.Abs(p.Text, cwd.Text)
		return p
	case p.Certainty == effect.Unknown && (p.Prefix == "" || p.Prefix[0] == '/'):
		return p
	case p.Exact() && cwd.Text == "$PWD":
		return proc.Unknown(path.Clean(p.Text), cwd.Provenance)
	case !p.HasPrefix("/"):
		p = proc.Join(cwd, proc.Lit("/"), p)
	}
	if p.Certainty != effect.Unknown || !strings.Contains(p.Text, "..") {
		p.Text = path.Clean(p.Text)
	}
	if p.Certainty == effect.Pattern {
		p.Text = spanFolders(p.Text)
	}
	if p.Certainty == effect.Pattern && !hasGlob(p.Text) && !strings.Contains(p.Text, "{") {
		p.Text, p.Certainty, p.Many = unquote(p.Text), effect.Exact, false
	}
	return p
}

// numbered returns the pattern for a path in which only numbers are unknown.
func (in *interp) numbered(st *state, p proc.Word) proc.Word {
	parts, onlyPID := slices.Clone(in.partsOf(p)), true
	for i, part := range parts {
		if part.Certainty == effect.Unknown {
			parts[i] = globWord("[0-9]*", part.Provenance)
		}
		onlyPID = onlyPID && (part.Exact() || part.Text == "$$")
	}
	if len(parts) == 1 {
		p.Digits = false
		return p
	}
	glob := in.abs(st, proc.Join(parts...))
	if onlyPID && glob.Certainty == effect.Pattern && st.cwd.Exact() {
		in.addTemp(glob.Text)
	}
	return glob
}

// peek returns what is known of the file at an absolute path.
func (in *interp) peek(st *state, p proc.Word) file {
	if !in.tracked(p) {
		return file{}
	}
	return in.fileAt(st.files, in.host, p.Text)
}

// noTarget reports whether an absolute path names nothing that holds state.
func noTarget(p proc.Word) bool { return p.Exact() && (p.Text == "" || paths.IsDevice(p.Text)) }

// read records a read of the file at an absolute path, and returns its content.
func (in *interp) read(st *state, program string, p proc.Word) proc.Data {
	if is(p, "/dev/null") {
		return proc.Text("")
	}
	e := p.Effect(effect.Read, effect.File, 0)
	e.Program = program
	in.touch(st, e, proc.Data{})
	d := in.peek(st, p).data
	if d.Provenance == "" && !noTarget(p) {
		d.Provenance = p.Text
	}
	return d
}

// write records a write to the file at an absolute path.
func (in *interp) write(st *state, program string, p proc.Word, content proc.Data, traits effect.Traits) {
	if (program == "" || program == "tee") && slices.Contains(in.upstream, p.Text) {
		content = proc.Data{Download: content.Download} // the file is emptied while it is being read
	}
	if traits.Has(effect.Append) {
		old := in.peek(st, p)
		if old.exists == proc.Failure {
			old.data = proc.Text("")
		}
		content = in.concat(old.data, content)
	}
	e := p.Effect(effect.Write, effect.File, traits)
	e.Program = program
	in.touch(st, e, content)
}

// onlookers look at a file's name and attributes, not at what it holds.
var onlookers = []string{"find", "gfind", "fd", "fdfind"}

// touch records an effect on a file whose target is absolute, and follows what it does to the file.
func (in *interp) touch(st *state, e effect.Effect, content proc.Data) {
	p := proc.Word{Text: e.Target, Certainty: e.Certainty}
	if noTarget(p) {
		return
	}
	if !e.Changes() {
		in.record(st, e)
		in.reads = append(in.reads, e.Target)
		if paths.IsSecret(e.Target) && !e.Traits.Has(effect.Metadata) && !slices.Contains(onlookers, e.Program) {
			e.Kind = effect.Secret
			in.record(st, e)
		}
		return
	}
	f := fact{host: e.Host, path: e.Target, reach: wholeTree, file: file{content, proc.Success}}
	if f.host == "" {
		f.host = in.host
	}
	keeps := e.Verb == effect.Write && e.Traits.Has(effect.Metadata)
	switch {
	case keeps:
		f.reach, f.data = justFile, in.peek(st, p).data
	case e.Verb == effect.Delete:
		f.file = file{exists: proc.Failure}
	case content.Known || e.Traits.Has(effect.Create) && !e.Traits.Has(effect.Recursive):
		f.reach = justFile
	}
	if e.Traits.Has(effect.Maybe) || e.Select != nil {
		f.file = file{data: proc.Data{Download: content.Download}}
	}
	if e.Verb == effect.Write && e.Content == nil && f.data.Known && !f.data.Shuffled {
		e.Content = new(f.data.Text)
	} else if e.Verb == effect.Write && !keeps {
		e.PartialJSON = f.data.PartialJSON
	}
	in.record(st, e)
	switch {
	case in.tracked(p):
		st.files = st.files.add(f)
	case keeps || f.reach == justFile && !content.Known:
	case p.Certainty == effect.Pattern:
		st.files = st.files.add(fact{f.host, f.path, globbed, file{data: proc.Data{Download: content.Download}}})
	case f.host != "":
		st.files = st.files.add(fact{host: f.host, path: "/", reach: wholeTree})
	default:
		st.forgetFiles()
	}
}

// names reports whether the history has a fact about the path.
func (c *change) names(p string) bool {
	for c != nil && c.path != p {
		c = c.prev
	}
	return c != nil
}
