package git

import (
	"path"
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/lists"
	"ampstat/shellast/internal/proc"
	"ampstat/shellast/internal/programs/patch"
)

// pathspecs returns the files that specs stand for. A glob in a pathspec also spans slashes.
func (g *command) pathspecs(specs []proc.Word) []proc.Word {
	var files []proc.Word
	for _, s := range specs {
		switch {
		case s.HasPrefix(":!") || s.HasPrefix(":^") || s.HasPrefix(":(exclude"):
			continue
		case s.HasPrefix(":"):
			s = proc.Unknown(s.Text, "the pathspec starts at the repository's root, which is not known")
		case s.Exact() && strings.ContainsAny(s.Text, "*?"):
			i := strings.IndexAny(s.Text, "*?")
			dir, glob := path.Dir(s.Text[:i]+"x"), "/**"
			if rest := s.Text[strings.LastIndexAny(s.Text, "*?")+1:]; rest != "" && !strings.Contains(rest, "/") {
				glob += "/*" + rest
			}
			s = proc.Join(proc.Lit(dir), argv.Glob(glob))
		}
		files = append(files, g.file(s))
	}
	if g.Has("--pathspec-from-file") {
		files = append(files, proc.Unknown("?", "the paths come from a file"))
	}
	return files
}

// overwrite records that the files of the pathspecs lose their local changes.
func (g *command) overwrite(specs []proc.Word) {
	for _, file := range g.pathspecs(specs) {
		g.Write(file, proc.Data{}, effect.Discard)
	}
}

func (g *command) overwriteAll() { g.Write(argv.Below(g.dir), proc.Data{}, effect.Discard) }

// clean deletes only what git doesn't track, so its targets are patterns.
func (g *command) clean() {
	dirs := g.pathspecs(g.Operands)
	if len(dirs) == 0 {
		dirs = []proc.Word{g.dir}
	}
	for _, dir := range dirs {
		if dir.Exact() {
			dir = argv.Below(dir)
		}
		g.Remove(dir, effect.Discard|effect.If(g.Has("-d"), effect.Recursive))
	}
}

func (g *command) remove() {
	if g.Has("--cached") {
		g.changeState(effect.Write, "index", 0)
		return
	}
	for _, file := range g.pathspecs(g.Operands) {
		g.Remove(file, effect.If(g.Has("-r"), effect.Recursive)|effect.If(g.Has("-f --force"), effect.Force))
	}
}

func (g *command) move() {
	child := proc.Child{Args: append(argv.Lits("mv", "--"), g.Operands...)}
	if g.dir.Text != "." {
		child.Dir = &g.dir
	}
	g.Exec(child)
}

func (g *command) apply() {
	for _, file := range g.Values("--build-fake-ancestor") {
		g.write(file, 0)
	}
	switch {
	case g.Has("--check --stat --numstat --summary") && !g.Has("--apply"):
		return
	case g.Has("--cached"):
		g.changeState(effect.Write, "index", 0)
		return
	}
	diffs := []proc.Data{g.Stdin}
	if len(g.Operands) > 0 && g.Text(0) != "-" {
		diffs = lists.Map(g.Operands, func(name proc.Word) proc.Data { return g.Read(g.file(name)) })
	}
	for _, diff := range diffs {
		if g.Has("--directory --exclude --include -R --reverse") || g.TextOr("-p", "1") != "1" {
			diff = proc.Data{}
		}
		patch.Apply(g.Invocation, g.dir, diff, 1)
	}
}

func (g *command) clone() {
	url, dir := g.Operand(0), g.Operand(1)
	g.Emit(url.Effect(effect.Read, effect.URL, 0))
	if len(g.Operands) == 1 && url.Exact() {
		name := strings.TrimSuffix(strings.TrimRight(strings.TrimSuffix(url.Text, "/.git"), "/"), ".git")
		name = name[strings.LastIndexAny(name, "/:")+1:]
		if g.Has("--bare --mirror") {
			name += ".git"
		}
		dir = proc.Lit(name)
	}
	g.write(dir, effect.Create|effect.Recursive)
}

func (g *command) initRepo() {
	dir := proc.Lit(".")
	if len(g.Operands) > 0 {
		dir = g.Operand(0)
	} else {
		g.setBranch(g.ValueOr("-b --initial-branch", proc.Unknown("HEAD", "the new repository's branch is not known")))
	}
	if !g.Has("--bare") {
		dir = proc.Join(dir, proc.Lit("/.git"))
	}
	g.write(dir, effect.Create|effect.Recursive)
}
