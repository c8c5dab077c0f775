package shell

import (
	"cmp"
	"slices"
	"strings"

	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/lists"
	"ampstat/shellast/internal/paths"
	"ampstat/shellast/internal/proc"
)

// The methods in this file make a call the [proc.Shell] of its model.

func (c *call) Emit(e effect.Effect) {
	e.Program = cmp.Or(e.Program, c.Name)
	e.Piped = c.WantOut && e.Certainty != effect.Exact
	c.changed = c.changed || e.Changes()
	if leavesMachine(e) {
		c.outlets = append(c.outlets, e)
	}
	if e.Kind == effect.Secret {
		c.issued |= c.in.secrets.bit(e)
	}
	if e.Kind == effect.Task {
		c.task = e.Target
	}
	if e.Kind != effect.File {
		globInTarget := func(w proc.Word) bool {
			return w.Certainty == effect.Pattern && strings.Contains(e.Target, w.Text)
		}
		if e.Certainty == effect.Pattern && e.Verb != effect.Run && slices.ContainsFunc(c.Args, globInTarget) {
			// The shell's pattern is over the names of files, and says nothing of which branches or
			// jobs have those names.
			e.Certainty = effect.Unknown
		}
		if e.Opaque() && c.runsDownload() {
			e.Traits |= effect.Download
		}
		if e.Changes() {
			e.Traits |= effect.If(c.inDevelopment(&e), effect.Dev) | effect.If(c.onRemoteDaemon(&e), effect.Remote)
		}
		c.in.record(c.st, e)
		if e.Kind == effect.URL && paths.IsSecretURL(e.Target) {
			c.Emit(proc.Lit(e.Target).Effect(effect.Read, effect.Secret, 0))
		}
		return
	}
	if e.Certainty != effect.Unknown && e.Host == "" {
		p := c.Path(proc.Word{Text: e.Target, Certainty: e.Certainty, Provenance: e.Provenance})
		if e.Verb == effect.Write {
			p = c.written(p)
		}
		e.Target, e.Certainty, e.Provenance = p.Text, p.Certainty, p.Provenance
	}
	var content proc.Data
	if e.Content != nil {
		content = proc.Text(*e.Content)
	}
	c.in.recordFile(c.st, e, content)
	if !e.Changes() && !e.Traits.Has(effect.Metadata) {
		c.secrets |= c.in.secrets.inFile[e.Target]
	}
}

func (c *call) Opaque(what, why string) { c.runsOpaque(what, why, c.runsDownload()) }

func (c *call) Path(p proc.Word) proc.Word { return c.in.abs(c.st, p) }

func (c *call) Read(p proc.Word) proc.Data {
	p = c.Path(p)
	if fd := descriptor(p); fd >= 0 {
		return c.st.input(fd)
	}
	d := c.in.read(c.st, c.Name, p)
	c.download, c.readFile = c.download || d.Download, true
	c.secrets |= d.Secrets
	return d
}

func (c *call) Peek(p proc.Word) proc.Data {
	p = c.Path(p)
	if fd := descriptor(p); fd >= 0 {
		return c.st.input(fd)
	}
	d := c.in.peek(c.st, p).data
	c.download = c.download || d.Download
	return d
}

func (c *call) Write(p proc.Word, content proc.Data, traits effect.Traits) {
	for _, beyond := range c.crossings(p) {
		c.in.write(c.st, c.Name, beyond, proc.Data{}, traits|effect.Maybe)
	}
	p = c.written(c.Path(p))
	if fd := descriptor(p); fd > 0 {
		c.in.print(c.st, fd, content)
	}
	c.changed = c.changed || !noTarget(p)
	if secrets := c.secrets | c.Stdin.Secrets; secrets != 0 && slices.Contains(packers, c.Name) {
		content.Secrets |= secrets
	}
	c.in.write(c.st, c.Name, p, content, traits)
}

func (c *call) Remove(p proc.Word, traits effect.Traits) {
	for _, target := range append(c.crossings(p), c.Path(p)) {
		c.Emit(target.Effect(effect.Delete, effect.File, traits))
	}
}

func (c *call) List(kind effect.Kind) (effect.Listing, bool) { return c.in.listing(c.st, kind) }

func (c *call) Getenv(name string) (proc.Word, bool) {
	if b := c.st.vars.get(name); b != nil && b.attrs&exported != 0 && len(b.vals) == 1 {
		v := b.vals[0]
		v.Provenance = viaStep("$"+name, v.Provenance)
		return v, true
	}
	if name == "HOME" {
		return c.in.get(c.st, name), false
	}
	v := proc.Unknown(name, "the environment is unknown")
	v.Secrets = c.in.variableSecret(name)
	return v, false
}

func (c *call) Branch() proc.Word {
	cwd, at := *c.st.cwd, c.st.branch
	switch {
	case c.in.host != "" || !cwd.Exact():
	case at != nil && at.dir.Exact() && at.dir.Text == cwd.Text:
		return at.name
	case at != nil:
	case c.in.Branch != "" && cwd.Text == c.in.Cwd:
		name := proc.Lit(c.in.Branch)
		name.Provenance = "the branch checked out"
		return name
	}
	return proc.Unknown("HEAD", "the branch checked out is unknown")
}

func (c *call) SetBranch(name proc.Word) {
	if c.in.host == "" {
		c.st.branch = &checkout{*c.st.cwd, name}
	}
}

func (c *call) Exec(child proc.Child) proc.Result {
	st, fds, open := c.st, c.st.fds, len(c.st.streams)
	st.attach(0, child.Stdin)
	st.fds[1] = min(st.fds[1], 0)
	if child.WantOut {
		st.attach(1, proc.Text(""))
	}
	ends := pruneFailures(c.spawn(child))
	// What a child that failed left undone is in doubt only if the caller's own failure is.
	done := ends[0].done
	if good := lists.Filter(ends, func(st *state) bool { return st.status != proc.Failure }); len(good) > 0 {
		done = good[0].done
		for _, end := range good {
			done = done.and(end.done)
		}
	}
	failure := st.failure
	*st = *c.in.joinAll(ends)
	res := proc.Result{Out: st.input(1), Status: st.status}
	st.fds, st.streams, st.done, st.failure = fds, st.streams[:open], done, failure
	return res
}

func (c *call) Spend(steps int) { c.in.spend(steps) }
