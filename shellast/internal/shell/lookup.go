package shell

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/paths"
	"ampstat/shellast/internal/proc"
)

// dispatch finds what a command's first word names, and runs it.
func (c *call) dispatch(program proc.Word) proc.Result {
	if program.Certainty == effect.Unknown {
		if m := lookedUp.FindStringSubmatch(program.Text); m != nil {
			c.Name, program = m[1], proc.Lit(m[1])
		}
	}
	if !program.Exact() || strings.Contains(program.Text, "/") || strings.Contains(program.Text, `\`) {
		return c.byPath(program)
	}
	if h := builtins[c.Name]; h != nil {
		return h(c)
	}
	doubtful := ""
	for _, dir := range c.searchPath() {
		p := c.Path(proc.Lit(dir + "/" + c.Name))
		if c.in.peek(c.st, p).seen() {
			return c.runFile(p)
		}
		if (!paths.IsAbs(dir) || paths.IsTemp(dir)) && !paths.IsBinDir(dir) {
			doubtful = p.Text
		}
	}
	effects := len(c.in.effects)
	res := c.byName()
	// A relative or temporary folder is put in PATH to replace programs, so a read-only name proves
	// nothing.
	if doubtful != "" && c.ends == nil && !c.changed && !slices.ContainsFunc(c.in.effects[effects:], effect.Effect.Changes) {
		return c.runsOpaque(doubtful, "PATH may put it in the place of "+c.Name, false)
	}
	return res
}

// searchPath returns the folders with which the command has made PATH start.
func (c *call) searchPath() []string {
	b := c.st.vars.get("PATH")
	if b == nil || len(b.vals) != 1 {
		return nil
	}
	dirs := b.vals[0].Prefix
	if b.vals[0].Exact() {
		dirs = b.vals[0].Text
	}
	return strings.FieldsFunc(dirs, func(r rune) bool { return r == ':' })
}

// byName runs the wrapper or the model that has the call's name.
func (c *call) byName() proc.Result {
	c.Name = strings.TrimSuffix(c.Name, ".exe")
	c.runHooks()
	model, user := c.in.Models.Model(c.Name)
	if h := wrappers[c.Name]; h != nil && !user {
		if len(c.Args) == 1 && is(c.Args[0], "--help", "--version") {
			return proc.Result{}
		}
		return h(c)
	}
	if model == nil {
		return c.giveUp("the program is unknown")
	}
	if user {
		return model(&c.Invocation)
	}
	res := c.runModel(model)
	if c.Name == "date" && len(c.Args) > 0 {
		if format := c.Args[len(c.Args)-1]; format.Exact() && timestamp.MatchString(format.Text) {
			res.Out.Each = digitsGlob
		}
	}
	return res
}

// timestamp matches a format of date that gives digits and light punctuation, as in a backup's name.
var timestamp = regexp.MustCompile(`^\+(%[YmdHMSsNyjFT][-_.:TZ]*)+$`)

// lookedUp matches a word such as $(which name), which stands for the program of that name.
var lookedUp = regexp.MustCompile(`^\$\((?:which|command -v|type -[Pp]) ([A-Za-z_-][\w-]*)\)$`)

// byPath runs a program that is given by its path, or whose name is not known.
func (c *call) byPath(program proc.Word) proc.Result {
	p := c.Path(program)
	c.Name = path.Base(p.Text)
	parts := c.in.partsOf(program)
	last := parts[len(parts)-1]
	nameKnown := last.Exact() && (len(parts) == 1 || strings.Contains(last.Text, "/"))
	if !nameKnown && !c.in.tracked(p) {
		why := viaStep("the program's name is unknown", program.Provenance)
		return c.runsOpaque(clip(program.Text), why, program.Download)
	}
	f, launcher := c.in.peek(c.st, p), slices.Contains(launchers, c.Name)
	if f.seen() && (f.data.Known || f.data.Download || !launcher) {
		return c.runFile(p)
	}
	if paths.IsBinDir(path.Dir(p.Text)) || paths.IsBinDir(path.Dir(c.in.spelled(c.st, program).Text)) {
		if h := builtins[c.Name]; h != nil && slices.Contains(alsoPrograms, c.Name) {
			return h(c)
		}
		return c.byName()
	}
	if model, user := c.in.Models.Model(c.Name); user {
		return model(&c.Invocation)
	} else if model != nil && launcher {
		return c.runModel(model)
	}
	return c.runFile(p)
}

var (
	// alsoPrograms are the builtins that are also installed as programs.
	alsoPrograms = []string{"echo", "printf", "test", "[", "true", "false", "pwd"}
	// launchers are scripts that a build tool puts in a project, and that stand for the tool.
	launchers = []string{"gradlew", "mvnw", "rails", "rake", "rspec", "phpunit", "sail", "manage.py"}
)
