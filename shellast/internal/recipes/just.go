package recipes

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"ampstat/shellast/internal/lists"
)

// Just returns the commands that just would run for its arguments: any NAME=value, and then recipes,
// each with its own arguments. With none it runs the default recipe. from is the folder in which
// just was called.
func Just(text string, args []string, from string, s Setting) ([]Step, error) {
	j := &justfile{
		runner: runner{Setting: s}, from: from, recipes: map[string]*justRecipe{}, aliases: map[string]string{},
		vars: map[string]tokens{}, values: map[string]string{}, settings: map[string]tokens{},
		ran: map[string]bool{},
	}
	j.read(text)
	for len(args) > 0 {
		name, value, sets := strings.Cut(args[0], "=")
		if !sets {
			break
		}
		j.values[name], args = value, args[1:]
	}
	if len(args) == 0 {
		args = []string{j.first}
	}
	for _, name := range slices.Sorted(maps.Keys(j.vars)) {
		j.variable(name, nil) // Each is evaluated, and so its backticks run, whether or not it is used.
	}
	for len(args) > 0 && j.err == nil {
		r := j.recipe(args[0])
		if r == nil {
			break
		}
		n := min(len(r.params), len(args)-1)
		if n > 0 && r.params[n-1].variadic {
			n = len(args) - 1
		}
		j.run(r, args[1:1+n])
		args = args[1+n:]
	}
	return j.steps, j.err
}

// A justfile is the state of just as it reads its files and then runs its recipes.
type justfile struct {
	runner
	from     string
	recipes  map[string]*justRecipe
	first    string // the default recipe
	aliases  map[string]string
	vars     map[string]tokens
	exports  []string
	settings map[string]tokens

	values map[string]string // of the variables that have been evaluated
	ran    map[string]bool   // the recipes that have run, each with its arguments
}

type justRecipe struct {
	name       string
	attributes map[string]tokens
	params     []parameter
	before     []dependency
	after      []dependency
	body       []string
	other      *justRecipe // one of the same name, for another system
}

type parameter struct {
	name             string
	fallback         tokens
	variadic, export bool
}

type dependency struct {
	name string
	args []tokens
}

func (j *justfile) recipe(name string) *justRecipe { return j.recipes[cmp.Or(j.aliases[name], name)] }

// isOn reports whether a setting is switched on.
func (j *justfile) isOn(setting string) bool {
	value, set := j.settings[setting]
	return set && value.peek() != "false"
}

// run adds the steps of a recipe and of its dependencies.
func (j *justfile) run(r *justRecipe, args []string) {
	defer j.leave()
	key := strings.Join(append([]string{r.name}, args...), "\x00")
	if !j.enter() || j.ran[key] {
		return
	}
	j.ran[key] = true
	for variant := r; variant != nil; variant = variant.other {
		step, params := j.bind(variant, args)
		step.Maybe = r.other != nil
		j.runAll(variant.before, params)
		j.addSteps(variant, step, params)
		// What follows && runs even if it has run before.
		ran := j.ran
		j.ran = map[string]bool{}
		j.runAll(variant.after, params)
		j.ran = ran
	}
}

func (j *justfile) runAll(dependencies []dependency, params map[string]string) {
	for _, d := range dependencies {
		args := lists.Map(d.args, func(arg tokens) string { return j.expression(&arg, params) })
		if r := j.recipe(d.name); r != nil {
			j.run(r, args)
		}
	}
}

// bind returns the values of a recipe's parameters, and what its steps have in common.
func (j *justfile) bind(r *justRecipe, args []string) (Step, map[string]string) {
	step, params := Step{Env: map[string]string{}}, map[string]string{}
	j.Spend(len(j.vars) + len(r.params))
	for name := range j.vars {
		if j.isOn("export") || slices.Contains(j.exports, name) {
			step.Env[name] = j.variable(name, nil)
		}
	}
	var positional []string
	for i, p := range r.params {
		var values []string
		switch {
		case i < len(args) && p.variadic:
			values = args[i:]
		case i < len(args):
			values = args[i : i+1]
		case p.fallback != nil:
			values = []string{j.expression(&p.fallback, params)}
		case !p.variadic:
			values = []string{Unknown}
		}
		params[p.name], positional = strings.Join(values, " "), append(positional, values...)
		if p.export || j.isOn("export") {
			step.Env[p.name] = params[p.name]
		}
	}
	if _, asked := r.attributes["positional-arguments"]; asked || j.isOn("positional-arguments") {
		step.Args = positional
	}
	for _, from := range []map[string]tokens{j.settings, r.attributes} {
		if dir, set := from["working-directory"]; set {
			step.Dir = joinPath(step.Dir, j.expression(&dir, nil))
		}
	}
	if _, stays := r.attributes["no-cd"]; stays || j.isOn("no-cd") {
		step.Dir = j.from
	}
	return step, params
}

// joinPath returns the path that name has when it starts from dir.
func joinPath(dir, name string) string {
	if dir == "" || strings.HasPrefix(name, "/") {
		return name
	}
	return dir + "/" + name
}

// addSteps adds a recipe's body: a script as one step, and otherwise a step for each line.
func (j *justfile) addSteps(r *justRecipe, step Step, params map[string]string) {
	if len(r.body) == 0 {
		return
	}
	command, isScript := r.attributes["script"]
	shebang, hasShebang := strings.CutPrefix(r.body[0], "#!")
	if isScript || hasShebang {
		if len(command) == 0 {
			command = j.settings["script-interpreter"]
		}
		step.Script, step.Interpreter = j.interpolate(strings.Join(r.body, "\n")+"\n", params), command.strings()
		if !isScript {
			step.Interpreter = strings.Fields(shebang)
		}
		if IsUnixShell(strings.Join(step.Interpreter, " ")) {
			step.Interpreter = nil
		}
		j.steps = append(j.steps, step)
		return
	}
	if shell, set := j.settings["shell"]; set && !IsUnixShell(strings.Join(shell.strings(), " ")) {
		j.err = errShell
	}
	for body := r.body; len(body) > 0; body = body[1:] {
		line := body[0]
		for strings.HasSuffix(line, `\`) && len(body) > 1 {
			body = body[1:]
			line = line[:len(line)-1] + strings.TrimLeft(body[0], " \t")
			j.Spend(1 + len(line)>>10)
		}
		if step.Script = j.interpolate(strings.TrimLeft(line, "@-"), params); step.Script != "" {
			j.steps = append(j.steps, step)
		}
	}
}

// interpolate replaces each {{expression}} in a recipe's text by its value.
func (j *justfile) interpolate(text string, params map[string]string) string {
	var b strings.Builder
	for j.err == nil {
		j.Spend(1 + b.Len()>>10)
		before, rest, found := strings.Cut(text, "{{")
		b.WriteString(before)
		if !found {
			break
		}
		if rest, escaped := strings.CutPrefix(rest, "{{"); escaped {
			b.WriteString("{{")
			text = rest
			continue
		}
		var expression tokens
		expression, text = tokenize(rest, "}}")
		b.WriteString(j.expression(&expression, params))
	}
	return b.String()
}
