package shell

import (
	"path"
	"slices"
	"strings"

	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/paths"
	"ampstat/shellast/internal/proc"
)

// tracked reports whether an absolute path names one file, so that its content can be followed.
func (in *interp) tracked(p proc.Word) bool {
	return p.Exact() || p.Certainty == effect.Pattern && slices.ContainsFunc(in.temps, func(t string) bool {
		return paths.Within(p.Text, t) && !strings.ContainsAny(p.Text[len(t):], "*?[{")
	})
}

// addTemp notes that a pattern stands for one file.
func (in *interp) addTemp(glob string) {
	if !slices.Contains(in.temps, glob) {
		in.temps = append(in.temps, glob)
	}
}

// spelled makes a path absolute and clean by its spelling alone, as far as it is known.
func (in *interp) spelled(st *state, p proc.Word) proc.Word {
	if p.Digits {
		return in.numberedPath(st, p)
	}
	cwd := *st.cwd
	if p.Certainty == effect.Pattern {
		p.Text = paths.SlashedGlob(p.Text, cwd.Text)
	}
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
		p.Text, p.Certainty, p.Many = globEscape.ReplaceAllString(p.Text, "$1"), effect.Exact, false
	}
	return p
}

// numberedPath returns the pattern for a path in which only numbers are unknown.
func (in *interp) numberedPath(st *state, p proc.Word) proc.Word {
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
	glob := in.spelled(st, proc.Join(parts...))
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
	return in.fileAt(st.files, in.host, in.follow(st, p).Text)
}

// noTarget reports whether an absolute path names nothing that holds state.
func noTarget(p proc.Word) bool { return p.Exact() && (p.Text == "" || paths.IsDevice(p.Text)) }

// read records a read of the file at an absolute path, and returns its content.
func (in *interp) read(st *state, program string, p proc.Word) proc.Data {
	if is(p, "/dev/null") {
		return proc.Text("")
	}
	target := in.follow(st, p)
	e := target.Effect(effect.Read, effect.File, 0)
	e.Program = program
	in.recordFile(st, e, proc.Data{})
	if target.Text != p.Text && paths.IsSecret(p.Text) && !paths.IsSecret(target.Text) {
		e.Kind, e.Target, e.Certainty = effect.Secret, p.Text, p.Certainty
		in.record(st, e)
	}
	d := in.peek(st, p).data
	d.Secrets = in.secrets.inFile[target.Text]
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
	if content.Secrets != 0 {
		traits |= effect.Sensitive
		in.secrets.store(p.Text, content.Secrets)
	}
	e := p.Effect(effect.Write, effect.File, traits)
	e.Program, e.Link, content.Link = program, content.Link, nil
	if traits.Has(effect.Append) {
		e.Added = content.Text
		old := in.peek(st, p)
		if old.exists == proc.Failure {
			old.data = proc.Text("")
		}
		content = in.concatData(old.data, content)
	}
	in.recordFile(st, e, content)
}

// nameReaders read the names and attributes of files, never their content.
var nameReaders = []string{"find", "gfind", "fd", "fdfind"}

// recordFile records an effect on a file whose target is absolute, and adds the outcome to the
// path's history of files.
func (in *interp) recordFile(st *state, e effect.Effect, content proc.Data) {
	p := proc.Word{Text: e.Target, Certainty: e.Certainty}
	if noTarget(p) {
		return
	}
	if !e.Changes() {
		in.record(st, e)
		in.reads = append(in.reads, e.Target)
		readsContent := !e.Traits.Has(effect.Metadata) && !slices.Contains(nameReaders, e.Program)
		if readsContent && (paths.IsSecret(e.Target) || in.HoldsSecret != nil && in.HoldsSecret(e.Target)) {
			e.Kind = effect.Secret
			in.secrets.store(e.Target, in.secrets.bit(e))
			in.record(st, e)
		}
		return
	}
	f := fileFact{host: e.Host, path: e.Target, reach: wholeTree, file: file{content, proc.Success}}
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
		f.file = unknownFile(content)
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
		st.files = st.files.add(fileFact{f.host, f.path, globbed, unknownFile(content)})
	case f.host != "":
		st.files = st.files.add(fileFact{host: f.host, path: "/", reach: wholeTree})
	default:
		st.forgetFiles()
	}
}
