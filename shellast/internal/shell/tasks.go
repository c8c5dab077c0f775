package shell

import (
	"iter"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/proc"
	"ampstat/shellast/internal/tasks"
)

// runModel runs a built-in model. If that finds a task, what lies behind the task follows.
func (c *call) runModel(model proc.Model) proc.Result {
	if tasks.SetScripts(&c.Invocation) {
		return proc.Result{}
	}
	tasks.AddOptions(&c.Invocation)
	in, files, first := c.in, c.st.files, len(c.in.effects)
	res := model(&c.Invocation)
	last := len(in.effects)
	tasks.CheckScripts(&c.Invocation, c)
	if c.task == "" {
		tasks.FollowDryRun(&c.Invocation, c)
		return res
	}
	// A recipe that calls its own task again adds nothing.
	key := c.st.cwd.Text + "\x00" + c.Name + "\x00" + spellWords(c.Args)
	if slices.Contains(in.runningTasks, key) {
		return res
	}
	outer := in.runningTasks
	in.runningTasks = append(slices.Clip(outer), key)
	if tasks.HasRecipes(c.Name) {
		c.st.files = files // The recipe sees the files as they were before the task.
	}
	recipes, unseen := in.recipesRun, in.unseenParts
	tasks.Follow(&c.Invocation, c, c.task)
	for i := first; i < last && in.recipesRun > recipes && in.unseenParts == unseen; i++ {
		in.effects[i].Traits |= effect.If(in.effects[i].Kind == effect.Task, effect.Shown)
	}
	in.runningTasks = outer
	if tasks.HasRecipes(c.Name) {
		in.afterTask(c.st)
	}
	return res
}

func spellWords(words []proc.Word) string {
	return strings.Join(argv.Texts(words), " ")
}

// afterTask forgets the files of the project that a task has worked on. It is not taken to rewrite
// what the command has just written, nor what the rest of its own recipe runs.
func (in *interp) afterTask(st *state) {
	if st.cwd.Exact() && !in.inRecipe {
		st.files = st.files.add(fileFact{host: in.host, path: st.cwd.Text, reach: olderFiles})
	}
}

// partOfTask reports whether an effect is unknown code that a recipe runs, and no more suspect than
// the task would be if its recipe were unseen.
func (in *interp) partOfTask(st *state, e effect.Effect) bool {
	if in.inOverride && e.Kind == effect.Task && !e.Traits.Has(effect.Global) {
		return true
	}
	if !in.inRecipe || !e.Opaque() || e.Host != in.recipeHost || e.Traits.Has(effect.Download|effect.Elevated) {
		return false
	}
	hazardous := func(w proc.Word) bool { return st.memory.Hazardous(in.abs(st, w).Text) }
	return !tasks.LooksDestructive(spellWords(in.words)) && !slices.ContainsFunc(in.words, hazardous)
}

// The methods below make a call the [tasks.Shell] of its model.

func (c *call) Memory() *tasks.Memory {
	if c.in.host != "" {
		return nil
	}
	return c.st.memory
}

func (c *call) Printed() string { return c.in.output() }

func (c *call) Concat(words ...proc.Word) proc.Word { return c.in.concatWords(words...) }

func (c *call) Knows(program string) bool {
	model, _ := c.in.Models.Model(program)
	return model != nil
}

func (c *call) Doubt(what, why string) {
	outer := c.in.inRecipe
	c.in.inRecipe = false
	c.runsOpaque(what, why, false)
	c.in.inRecipe = outer
}

// quietCompanions print no commands of their own beside a task.
var quietCompanions = strings.Fields("cd tail head tee true export timeout time env sudo")

func (c *call) Alone() bool {
	if c.in.tree == nil || c.in.inRecipe {
		return false
	}
	others := 0
	syntax.Walk(c.in.tree, func(n syntax.Node) bool {
		command, ok := n.(*syntax.CallExpr)
		if ok && len(command.Args) > 0 && !slices.Contains(quietCompanions, command.Args[0].Lit()) {
			others++
		}
		c.Spend(1)
		return true
	})
	return others <= 1
}

func (c *call) RunRecipe(file string, child proc.Child, maybe bool) {
	in, outer := c.in, c.in.scope
	in.where, in.inRecipe, in.recipeHost = file, true, in.host
	in.words = append([]proc.Word{child.Script}, child.Args...)
	runs := proc.Undecided
	if !maybe {
		runs = proc.Success
		in.recipesRun++
	}
	in.when(c.st, runs, func() { c.Exec(child) })
	in.scope = outer
}

func (c *call) RunOverride(child proc.Child) {
	in, unseen := c.in, c.in.unseenParts
	// The task that an override starts has the same environment, and would follow it again.
	if !in.inOverride {
		in.inOverride = true
		c.RunRecipe("a value given to "+c.Name, child, true)
		in.inOverride, in.unseenParts = false, unseen
	}
}

func (c *call) Exported() iter.Seq2[string, proc.Word] {
	return func(yield func(string, proc.Word) bool) {
		for _, b := range c.st.vars {
			if b.attrs&exported != 0 && len(b.vals) == 1 && !yield(b.name, b.vals[0]) {
				return
			}
		}
	}
}
