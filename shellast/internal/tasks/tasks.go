// Package tasks looks behind a project's tasks, as far as the log has shown what they run.
//
// The program table gives a task its one effect. [Follow] then adds those of its recipe, from a
// [Memory] of the session's Makefiles, justfiles and package.json files, or from the call's output.
// A recipe is as good as its source:
//
//   - one that is current gives its effects;
//   - one that may have changed gives them as Maybe;
//   - one that is probably not the one that ran gives no targets, only an unknown effect if it
//     looks destructive.
package tasks

import (
	"iter"
	"maps"
	"slices"
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/lists"
	"ampstat/shellast/internal/proc"
	"ampstat/shellast/internal/recipes"
)

// Shell is what following a task needs of the interpreter, beyond proc.Shell.
type Shell interface {
	// Memory returns what the session has shown and written so far.
	Memory() *Memory
	// Printed returns the output of the whole call, or "".
	Printed() string
	// Concat joins words into a script, whose known parts stay known.
	Concat(words ...proc.Word) proc.Word
	// RunRecipe runs a command of the recipe in file. Code in it that can't be analyzed is a part
	// of the task, and has no effect of its own unless it looks destructive.
	RunRecipe(file string, child proc.Child, maybe bool)
	// RunOverride is RunRecipe for a command that the call's own words may put into the task. A task
	// in it, such as a compiler's run, is a part of this one too.
	RunOverride(child proc.Child)
	// Exported yields the variables that the command has put into the environment.
	Exported() iter.Seq2[string, proc.Word]
	// Alone reports whether the command runs no other program that may print commands.
	Alone() bool
	// Doubt records code that cannot be analyzed, even where a recipe has run the task.
	Doubt(what, why string)
	// Knows reports whether a program has a model.
	Knows(program string) bool
}

// A run is one call of a program that has a task as its effect.
type run struct {
	*proc.Invocation
	sh   Shell
	task string // the effect's target
}

var runners = map[string]func(run){
	"make": run.make, "gmake": run.make, "just": run.just,
	"npm": run.script, "pnpm": run.script, "yarn": run.script, "bun": run.script, "node": run.script,
}

// HasRecipes reports whether a program's tasks are recipes that can be followed.
func HasRecipes(program string) bool { return runners[program] != nil }

// Follow records what lies behind a call that has been found to run the named task.
func Follow(c *proc.Invocation, sh Shell, task string) {
	r := run{c, sh, task}
	if runner := runners[c.Name]; runner != nil {
		runner(r)
	}
	r.followOverrides(r.hidesRecipe())
	r.checkWrittenCode()
}

// recipeAt returns what is known of the first of the files in dir that is known at all.
func (r run) recipeAt(dir proc.Word, names ...string) (file string, text recipe, ok bool) {
	for _, name := range names {
		p := r.Path(argv.Under(dir, proc.Lit(name)))
		if d := r.Peek(p); d.Known {
			return p.Text, recipe{parts: []string{d.Text}}, true
		}
		if text, ok := r.sh.Memory().recipe(p.Text); ok && p.Exact() {
			return p.Text, text, true
		}
	}
	return "", recipe{}, false
}

// setting returns what a reader may ask about a task that runs in dir.
func (r run) setting(dir proc.Word) recipes.Setting {
	return recipes.Setting{
		Dir: textOf(r.Path(dir)), Spend: r.Spend,
		Getenv: func(name string) (string, bool) {
			value, set := r.Getenv(name)
			return textOf(value), set || value.Exact()
		},
		File: func(name string) (string, bool) {
			_, text, ok := r.recipeAt(dir, name)
			return strings.Join(text.parts, ""), ok && text.standing != outdated && !text.headless
		},
	}
}

// carryOut records the steps that have been read from a recipe, as far as that can be trusted.
func (r run) carryOut(file string, from recipe, dir proc.Word, steps []recipes.Step) {
	if LooksDestructive(from.unread) {
		r.sh.Doubt(file, "the session has put a destructive command in it, and the log doesn't show where")
	}
	for _, step := range steps {
		if from.standing != outdated {
			r.sh.RunRecipe(file, r.child(step, dir), step.Maybe || from.standing == doubtful)
		} else if LooksDestructive(step.Script) {
			r.sh.Doubt(file, "it has a destructive recipe, which may be the one that runs")
		}
	}
}

func (r run) child(step recipes.Step, dir proc.Word) proc.Child {
	child := proc.Child{Script: r.word(step.Script), Dir: &dir, Env: map[string]proc.Word{}}
	if step.Dir != "" {
		child.Dir = new(argv.Under(dir, r.word(step.Dir)))
	}
	for _, name := range slices.Sorted(maps.Keys(step.Env)) {
		child.Env[name] = r.word(step.Env[name])
	}
	switch {
	case step.Interpreter != nil:
		child.Args = lists.Map(step.Interpreter, r.word)
		child.Args[0].Text = child.Args[0].Text[strings.LastIndex(child.Args[0].Text, "/")+1:]
		if child.Script.Exact() {
			child.Stdin = proc.Text(step.Script)
		}
	case step.Args != nil:
		child.Args = []proc.Word{proc.Lit("sh"), proc.Lit("-c"), child.Script, proc.Lit("sh")}
		child.Args = append(child.Args, lists.Map(step.Args, r.word)...)
	}
	return child
}

// word turns a reader's text into a word.
func (r run) word(text string) proc.Word {
	var parts []proc.Word
	for i, part := range strings.Split(text, recipes.Unknown) {
		if i > 0 {
			parts = append(parts, proc.Unknown("$(…)", "a value in the recipe that the log doesn't show"))
		}
		if part != "" || text == "" {
			parts = append(parts, proc.Lit(part))
		}
	}
	return r.sh.Concat(parts...)
}

// textOf turns a word into a reader's text.
func textOf(w proc.Word) string {
	switch w.Certainty {
	case effect.Exact:
		return w.Text
	case effect.Unknown:
		return w.Prefix + recipes.Unknown
	}
	return w.Head() + recipes.Unknown
}

func textsOf(words []proc.Word) []string { return lists.Map(words, textOf) }

// checkArguments leaves a task unknown if it passes destructive words to an unseen recipe. Those of
// a test only select what is tested.
func (r run) checkArguments(args []string) {
	if !isTest(r.task) && LooksDestructive(strings.ReplaceAll(strings.Join(args, " "), "=", " ")) {
		r.sh.Doubt(r.task, "it passes destructive arguments to a recipe that the log doesn't show")
	}
}
