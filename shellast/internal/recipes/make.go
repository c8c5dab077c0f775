package recipes

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"ampstat/shellast/internal/lists"
)

// Make returns the commands by which GNU make would build the goals, or else its default goal. An
// argument such as NAME=value sets a variable.
func Make(text string, args []string, s Setting) ([]Step, error) {
	m := newMakefile(s)
	var goals []string
	for _, arg := range args {
		if a, ok := parseAssignment(arg); ok {
			a.override, a.export = true, true
			m.assign(a, yes)
		} else {
			goals = append(goals, arg)
		}
	}
	m.vars["MAKECMDGOALS"] = variable{text: strings.Join(goals, " "), expanded: true}
	m.read(text, yes)
	if goals == nil {
		goals = strings.Fields(m.vars[defaultGoal].value(m))
	}
	if shell, set := m.vars["SHELL"]; set && !IsUnixShell(shell.value(m)) {
		return nil, errShell
	}
	for _, goal := range goals {
		m.build(goal, yes)
	}
	return m.steps, m.err
}

// MakeValue returns the value that the rest of an assignment, such as :=text, gives to a variable,
// and the commands that make runs to find it.
func MakeValue(text string, s Setting) (string, []Step) {
	m := newMakefile(s)
	a, _ := parseAssignment("value" + text)
	m.assign(a, yes)
	value := m.vars[a.name].value(m)
	return value, m.steps
}

func newMakefile(s Setting) *makefile {
	return &makefile{
		runner: runner{Setting: s}, prefix: "\t", rules: map[string]*rule{}, exports: map[string]bool{},
		vars: map[string]variable{}, built: map[string]bool{},
	}
}

const defaultGoal = ".DEFAULT_GOAL"

// IsUnixShell reports whether a command runs sh or one of its kin, or is unknown.
func IsUnixShell(command string) bool {
	return !known(command) || slices.ContainsFunc(strings.Fields(command), func(word string) bool {
		return slices.Contains([]string{"sh", "bash", "zsh", "dash", "ash", "ksh"}, path.Base(word))
	})
}

// A makefile is the state of make as it reads its files and then builds its goals.
type makefile struct {
	runner
	vars      map[string]variable
	exports   map[string]bool
	exportAll bool
	rules     map[string]*rule
	patterns  []string // the targets in rules that have a %, in order
	prefix    string   // of a recipe's lines
	// partial is set if a part of the text is unknown, and so may replace any recipe.
	partial bool

	built map[string]bool
}

// A rule is all that is said of one target.
type rule struct {
	needs     []string
	orderOnly []string
	recipe    []recipeLine
	vars      []assignment
	stem      string
}

type recipeLine struct {
	text    string
	applies truth
}

// build adds the steps for a target, after those of its prerequisites.
func (m *makefile) build(target string, wanted truth) {
	defer m.leave()
	target = strings.TrimPrefix(target, "./")
	if !m.enter() || m.built[target] {
		return
	}
	m.built[target] = true
	r := m.ruleFor(target)
	if len(r.vars) > 0 {
		defer func(vars map[string]variable, exports map[string]bool) {
			m.vars, m.exports = vars, exports
		}(maps.Clone(m.vars), maps.Clone(m.exports))
		m.Spend(len(m.vars) >> 3)
		for _, a := range r.vars {
			m.assign(a, yes)
		}
	}
	for _, need := range slices.Concat(r.needs, r.orderOnly) {
		m.build(need, wanted)
	}
	// A target that looks like a file may be up to date.
	phony := m.rules[".PHONY"] != nil && slices.Contains(m.rules[".PHONY"].needs, target)
	if m.partial || !phony && (r.stem != "" || strings.ContainsAny(target, "./")) {
		wanted = perhaps
	}
	if len(r.recipe) > 0 {
		m.addSteps(target, r, wanted)
	}
}

// ruleFor returns a target's rule, with what the pattern rules that match it add.
func (m *makefile) ruleFor(target string) rule {
	var r rule
	if own := m.rules[target]; own != nil {
		r = *own
	}
	m.Spend(len(m.patterns) >> 2)
	var best *rule
	var bestStem string
	for _, pattern := range m.patterns {
		p := m.rules[pattern]
		stem, ok := matchStem(pattern, target)
		if !ok || stem == "" {
			continue
		}
		r.vars = slices.Concat(p.vars, r.vars)
		// A rule for any name at all would also match the sources, which exist.
		usable := len(p.recipe) > 0 && (pattern != "%" || m.depth == 1 && m.rules[target] == nil)
		if usable && (best == nil || len(stem) < len(bestStem)) {
			best, bestStem = p, stem
		}
	}
	if len(r.recipe) == 0 && best != nil {
		r.recipe, r.stem = best.recipe, bestStem
		r.needs = slices.Concat(withStem(best.needs, bestStem), r.needs)
	}
	return r
}

func withStem(patterns []string, stem string) []string {
	return lists.Map(patterns, func(pattern string) string { return strings.Replace(pattern, "%", stem, 1) })
}

// matchStem returns the part of name that the % in pattern stands for.
func matchStem(pattern, name string) (stem string, ok bool) {
	before, after, wild := strings.Cut(pattern, "%")
	if !wild {
		return "", pattern == name
	}
	if stem, ok = strings.CutPrefix(name, before); !ok {
		return "", false
	}
	return strings.CutSuffix(stem, after)
}

// addSteps expands a recipe. Each line has its own shell, unless the file says .ONESHELL.
func (m *makefile) addSteps(target string, r rule, wanted truth) {
	automatic := map[string]string{
		"@": target, "*": cmp.Or(r.stem, Unknown), "<": "",
		"^": strings.Join(unique(r.needs), " "), "+": strings.Join(r.needs, " "),
	}
	if len(r.needs) > 0 {
		automatic["<"] = r.needs[0]
	}
	defer m.bind(automatic)()
	env := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(m.vars)) {
		_, inherited := m.Getenv(name)
		export, said := m.exports[name]
		if export || !said && (m.exportAll || inherited || name == "HOME") {
			env[name] = m.vars[name].value(m)
		}
	}
	m.Spend(len(m.vars) >> 2)
	var steps []Step
	for _, line := range r.recipe {
		for _, script := range commandLines(m.expand(line.text)) {
			forced := strings.HasPrefix(strings.TrimLeft(script, "@- \t"), "+") ||
				strings.Contains(line.text, "$(MAKE)") || strings.Contains(line.text, "${MAKE}")
			if script = strings.TrimLeft(script, "@-+ \t"); script != "" {
				maybe := min(wanted, line.applies) != yes
				steps = append(steps, Step{Script: script, Env: env, Maybe: maybe, Forced: forced})
			}
		}
	}
	if m.rules[".ONESHELL"] != nil && len(steps) > 0 {
		whole := Step{Env: env, Maybe: wanted != yes}
		for _, step := range steps {
			if step.Maybe && !whole.Maybe {
				step.Script = "if [ -e . ]; then " + step.Script + "\nfi" // The test is undecided.
			}
			whole.Script += step.Script + "\n"
			whole.Forced = whole.Forced || step.Forced
		}
		steps = []Step{whole}
	}
	m.steps = append(m.steps, steps...)
}

// commandLines splits text at each newline that no backslash comes before.
func commandLines(text string) []string {
	var commands []string
	from := 0
	for i := range len(text) {
		if text[i] == '\n' && !continues(text[from:i]) {
			commands, from = append(commands, text[from:i]), i+1
		}
	}
	return append(commands, text[from:])
}

// continues reports whether a line ends in a backslash that is not itself escaped.
func continues(line string) bool { return (len(line)-len(strings.TrimRight(line, `\`)))%2 == 1 }

func unique(words []string) []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool {
		again := seen[word]
		seen[word] = true
		return again
	})
}
