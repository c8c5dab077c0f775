package tasks

import (
	"encoding/json"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/proc"
	"ampstat/shellast/internal/recipes"
)

const manifest = "package.json"

var (
	npmSyntax = argv.Syntax{Valued: `--prefix -C -w --workspace --registry --loglevel --cache --omit
		--script-shell`}
	// The other managers pass on all that follows the script's name.
	managerSyntax = argv.Syntax{Ordered: true, Valued: `-C --dir --cwd -F --filter --filter-prod
		--reporter --loglevel --env-file --elide-lines --shell --workspace-concurrency`}
)

// A request is what a package manager has been asked to run.
type request struct {
	flags   argv.Args
	scripts []string
	args    []proc.Word // for the script, and not its hooks
	hooks   bool
}

// lifecycles gives the scripts that a manager's own subcommands run.
var lifecycles = map[string]string{
	"install i ci clean-install": "install prepare",
	"pack":                       "prepack prepare postpack",
	"version":                    "version",
	"t tst":                      "test",
}

func (r run) request() request {
	syntax := managerSyntax
	switch r.Name {
	case "npm":
		syntax = npmSyntax
	case "node":
		syntax.Valued = ""
	}
	q := request{flags: syntax.Parse(r.Args)}
	explicit := r.Name == "node" || argv.In(q.flags.Text(0), "run run-script")
	if explicit && r.Name != "node" {
		rest := argv.Args{Operands: q.flags.From(1)}
		if syntax.Ordered {
			rest = syntax.Parse(rest.Operands)
		}
		q.flags.Flags, q.flags.Operands = append(q.flags.Flags, rest.Flags...), rest.Operands
	}
	name := q.flags.Text(0)
	q.scripts, q.args = []string{name}, q.flags.From(1)
	if len(q.args) > 0 && q.args[0].Text == "--" {
		q.args = q.args[1:]
	}
	q.hooks = r.Name != "node" && !q.flags.IsOn("--ignore-scripts")
	switch {
	case explicit:
	case r.Name == "bun" && argv.In(name, "test build init"):
		q.scripts = nil
	case len(q.flags.Operands) == 0:
		name = "install"
		fallthrough
	default:
		for commands, scripts := range lifecycles {
			if argv.In(name, commands) {
				q.scripts = strings.Fields(scripts)
			}
		}
		skips := slices.ContainsFunc(r.Args, func(w proc.Word) bool { return w.Text == "--ignore-scripts" })
		if len(q.scripts) > 1 || name == "version" {
			q.args = nil
			if skips {
				q.scripts = nil
			}
		}
	}
	return q
}

// script follows a task of npm, pnpm, Yarn or Bun, or of node --run.
func (r run) script() {
	if r.Name == "node" && !strings.Contains(r.task, "--run") {
		return
	}
	q := r.request()
	if len(q.scripts) == 0 {
		return
	}
	dir := q.flags.ValueOr("--prefix -C --dir --cwd", here)
	if q.flags.Has("-w --workspace --workspaces -F --filter --filter-prod -r --recursive") {
		if !r.inWorkspaces(q, dir) && !r.echoedScripts(q, elsewhere) {
			r.passThrough(q, elsewhere)
		}
		return
	}
	file, text, ok := r.nearestRecipe(dir, manifest)
	steps := q.steps(recipes.ReadPackage(text.parts...))
	if ok && path.Dir(file) != r.Path(dir).Text {
		dir = elsewhere
	}
	if ok && text.standing == current && len(steps) > 0 || !r.echoedScripts(q, dir) {
		r.carryOut(file, text, dir, steps)
		if len(steps) == 0 || text.standing == outdated {
			r.passThrough(q, dir)
		}
	}
}

var (
	scriptRunner = regexp.MustCompile(`\b(?:concurrently|npm-run-all|run-[sp]) `)
	// shorthand matches npm:NAME, and a bare pattern such as build:*. One group is the script.
	shorthand = regexp.MustCompile(`[ "'](?:npm|yarn|pnpm|bun):([\w:*-]+)| ([\w:-]+:\*+)`)
)

// shorthandSteps returns the scripts that a script names in a way that only its runner understands.
func shorthandSteps(script string) []recipes.Step {
	if !scriptRunner.MatchString(script) {
		return nil
	}
	var steps []recipes.Step
	for _, m := range shorthand.FindAllStringSubmatch(script, -1) {
		steps = append(steps, recipes.Step{Script: "npm run " + recipes.Quote(m[1]+m[2])})
	}
	return steps
}

// names returns the scripts that the request names. npm-run-all and its kin allow a *.
func (q request) names(p recipes.Package) []string {
	if len(q.scripts) != 1 || !strings.Contains(q.scripts[0], "*") {
		return q.scripts
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(p.Scripts)), func(name string) bool {
		return !argv.Match(q.scripts[0], name)
	})
}

// steps returns the scripts of a package that the request runs, each between its hooks.
func (q request) steps(p recipes.Package) []recipes.Step {
	var steps []recipes.Step
	for _, name := range q.names(p) {
		for _, prefix := range []string{"pre", "", "post"} {
			script := p.Scripts[prefix+name]
			if script == "" || prefix != "" && !q.hooks {
				continue
			}
			for i := 0; prefix == "" && i < len(q.args); i++ {
				script += " " + recipes.Quote(textOf(q.args[i]))
			}
			steps = append(steps, recipes.Step{Script: script})
			steps = append(steps, shorthandSteps(script)...)
		}
	}
	return steps
}

// inWorkspaces runs a request in each known package below dir that its flags select, and reports
// whether there was one.
func (r run) inWorkspaces(q request, dir proc.Word) (found bool) {
	root, filters := r.Path(dir), q.flags.Values("-F --filter --filter-prod --workspace -w")
	for _, file := range r.sh.Memory().recipesBelow(root.Text, manifest) {
		folder := proc.Lit(path.Dir(file))
		_, text, _ := r.recipeAt(folder, manifest)
		p := recipes.ReadPackage(text.parts...)
		selects := func(filter proc.Word) bool {
			return argv.Match(strings.Trim(filter.Text, "."), p.Name) || r.Path(argv.Under(root, filter)).Text == folder.Text
		}
		if filters == nil {
			text.standing = max(text.standing, doubtful) // It may be no workspace.
		}
		if filters == nil && folder.Text != root.Text || slices.ContainsFunc(filters, selects) {
			steps := q.steps(p)
			r.carryOut(file, text, folder, steps)
			found = found || len(steps) > 0
		}
	}
	return found
}

// echoedScripts follows the scripts of a request that the manager printed, and reports whether it
// printed any.
func (r run) echoedScripts(q request, dir proc.Word) bool {
	if r.Name == "yarn" || r.Name == "bun" {
		return r.bareEchoes(dir)
	}
	r.Spend(len(r.sh.Printed()) >> 10)
	echoes := slices.DeleteFunc(recipes.Echoes(r.sh.Printed()), func(e recipes.Echo) bool {
		return !slices.ContainsFunc(q.scripts, func(name string) bool {
			return e.Name == name || e.Name == "pre"+name || e.Name == "post"+name
		})
	})
	if len(echoes) == 0 && r.Name == "pnpm" {
		return r.bareEchoes(dir)
	}
	for i, e := range echoes {
		// A name that comes twice has run in two packages, and npm doesn't say which is where.
		twice := slices.IndexFunc(echoes, func(o recipes.Echo) bool { return o.Name == e.Name && o != e }) >= 0
		from := dir
		if e.Dir != "" {
			from = proc.Lit(e.Dir)
		} else if twice {
			from = elsewhere
		}
		r.Spend(len(echoes) - i)
		r.sh.RunRecipe("the output of "+r.Name, proc.Child{Script: proc.Lit(e.Script), Dir: &from}, false)
	}
	return len(echoes) > 0
}

// bareEchoes is echoedScripts for a manager that doesn't name the script which it prints.
func (r run) bareEchoes(dir proc.Word) bool {
	r.Spend(len(r.sh.Printed()) >> 10)
	scripts, leading := recipes.BareEchoes(r.sh.Printed())
	sure := leading && r.sh.Alone()
	for i, script := range scripts {
		if sure && (i == 0 || LooksDestructive(script)) {
			r.sh.RunRecipe("the output of "+r.Name, proc.Child{Script: proc.Lit(script), Dir: &dir}, i > 0)
		} else if LooksDestructive(script) {
			r.sh.Doubt(r.task, "the output has a destructive command, which may be its script")
		}
	}
	return sure
}

// scriptNames are names of programs that scripts commonly have without running them.
const scriptNames = `test install build link patch sync kill zip tar file watch env time touch
	sort diff open format clean reset service mount script check`

// passThrough follows an unseen script that is given arguments. One that is named for a known
// tool is taken to run it, as the managers do where there is no such script.
func (r run) passThrough(q request, dir proc.Word) {
	if len(q.args) == 0 {
		return
	}
	name := q.scripts[0]
	if r.sh.Knows(name) && !argv.In(name, scriptNames) {
		child := proc.Child{Args: append(argv.Lits(name), q.args...), Dir: &dir}
		r.sh.RunRecipe("the script "+name, child, r.Name == "npm")
	} else {
		r.checkArguments(textsOf(q.args))
	}
}

// SetScripts records the write of a command such as npm pkg set scripts.NAME=..., and reports
// whether c is one.
func SetScripts(c *proc.Invocation) bool {
	if c.Name != "npm" && c.Name != "pnpm" && c.Name != "bun" {
		return false
	}
	args := npmSyntax.Parse(c.Args)
	if args.Text(0) == "pm" {
		args.Operands = args.From(1)
	}
	if args.Text(0) != "pkg" || args.Text(1) != "set" || !args.Only("--prefix -C") {
		return false
	}
	scripts := map[string]string{}
	for _, arg := range textsOf(args.From(2)) {
		key, script, _ := strings.Cut(arg, "=")
		if name, ok := strings.CutPrefix(key, "scripts"); ok && len(name) > 1 {
			scripts[strings.Trim(name[1:], `]"'`)] = script
		}
	}
	merged, _ := json.Marshal(map[string]map[string]string{"scripts": scripts})
	file := argv.Under(args.ValueOr("--prefix -C", here), proc.Lit(manifest))
	e := file.Effect(effect.Write, effect.File, 0)
	e.Added = string(merged)
	c.Emit(e)
	return true
}
