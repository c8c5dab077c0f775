package tasks

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/proc"
	"ampstat/shellast/internal/recipes"
)

var (
	makefiles = []string{"GNUmakefile", "makefile", "Makefile"}
	justfiles = []string{"justfile", "Justfile", "JUSTFILE", ".justfile"}

	makeSyntax = argv.Syntax{Optional: "-j -l -O", Valued: `-C --directory -f --file --makefile -I
		--include-dir -o --old-file --assume-old -W --new-file --assume-new --what-if -E --eval`}
	justSyntax = argv.Syntax{Ordered: true, Valued: `-f --justfile -d --working-directory --color
		--shell --shell-arg --dotenv-filename -E --dotenv-path --command-color --tempdir`}

	here      = proc.Lit(".")
	elsewhere = proc.Unknown("$PWD", "the folder in which the recipe runs is unknown")
)

// makeDryRun are the flags under which make runs only $(shell ...) and the lines that are forced.
const makeDryRun = "-n --dry-run --just-print --recon -q --question"

// FollowDryRun records what a call that runs no task may still run of a known Makefile.
func FollowDryRun(c *proc.Invocation, sh Shell) {
	if isMake(c.Name) && makeSyntax.Parse(c.Args).Has(makeDryRun) {
		r := run{Invocation: c, sh: sh}
		r.make()
		r.overrides() // Their $(shell ...) runs all the same.
	}
}

func isMake(program string) bool { return program == "make" || program == "gmake" }

// hidesRecipe reports whether the task's runner pastes values into a recipe, and the log doesn't show
// all of the usual file of recipes as it now is.
func (r run) hidesRecipe() bool {
	names := justfiles
	if isMake(r.Name) {
		names = makefiles
	} else if r.Name != "just" {
		return argv.In(r.Name, "task rake")
	}
	_, text, ok := r.recipeAt(here, names...)
	elsewhere := slices.ContainsFunc(r.Args, func(w proc.Word) bool {
		return w.HasPrefix("-C") || w.HasPrefix("-f") || w.HasPrefix("--")
	})
	return !ok || elsewhere || text.standing == outdated || text.headless
}

func (r run) make() {
	args := makeSyntax.Parse(r.Args)
	dry := args.Has(makeDryRun)
	dir := here
	for _, next := range args.Values("-C --directory") {
		dir = argv.Under(dir, next)
	}
	// The number after a lone -j is no goal.
	goals := slices.DeleteFunc(textsOf(args.Operands), func(arg string) bool {
		return args.Has("-j --jobs -l") && strings.Trim(arg, "0123456789") == ""
	})
	file, text, ok := r.recipeAt(dir, makefiles...)
	if given := args.Values("-f --file --makefile"); given != nil {
		file, text, ok = r.givenMakefiles(dir, given)
	}
	if !ok && dry {
		return
	} else if !ok {
		r.echoedCommands(dir)
		for _, goal := range goals {
			if strings.Contains(goal, "=") {
				r.checkArguments([]string{goal})
			}
		}
		return
	}
	whole := strings.Join(text.parts, "")
	if text.headless {
		whole = recipes.UnknownLines + whole
		if goals == nil {
			text.standing = outdated
		}
	}
	if args.Has("-e --environment-overrides -t --touch") {
		text.standing = outdated
	}
	steps, err := recipes.Make(whole, goals, r.setting(dir))
	if dry {
		steps = slices.DeleteFunc(steps, func(s recipes.Step) bool { return !s.Forced })
		// A make that such a line starts inherits the dry run, which is not followed.
		if slices.ContainsFunc(steps, func(s recipes.Step) bool { return strings.Contains(s.Script, "make") }) {
			text.standing = outdated
		}
	}
	r.carryOutOrGuess(file, text, dir, steps, err)
}

// givenMakefiles returns the files that -f names, end to end.
func (r run) givenMakefiles(dir proc.Word, names []proc.Word) (file string, all recipe, ok bool) {
	for _, name := range names {
		p, text, found := r.recipeAt(dir, textOf(name))
		if name.Text == "-" || name.Text == "/dev/stdin" {
			p, text, found = "standard input", recipe{parts: []string{r.Stdin.Text}}, r.Stdin.Known
		}
		if !found || text.headless {
			all.parts = append(all.parts, recipes.UnknownLines)
		}
		if found {
			file, ok = p, true
			all.parts = append(append(all.parts, text.parts...), "\n")
			all.standing, all.unread = max(all.standing, text.standing), all.unread+text.unread
		}
	}
	return file, all, ok
}

func (r run) just() {
	args := justSyntax.Parse(r.Args)
	dir, names, operands := here, justfiles, textsOf(args.Operands)
	if given, ok := args.Value("-f --justfile"); ok {
		names, dir = []string{path.Base(textOf(given))}, r.word(path.Dir(textOf(given)))
	} else if len(operands) > 0 && strings.Contains(operands[0], "/") && !strings.Contains(operands[0], "=") {
		folder, name := path.Split(operands[0])
		dir, operands[0] = r.word(folder), name
		operands = slices.DeleteFunc(operands, func(arg string) bool { return arg == "" })
	}
	file, text, ok := r.nearestRecipe(dir, names...)
	if !ok {
		r.echoedCommands(dir)
		r.checkArguments(textsOf(args.From(1)))
		return
	}
	setting := r.setting(dir)
	steps, err := recipes.Just(strings.Join(text.parts, ""), operands, textOf(r.Path(here)), setting)
	if args.Has("--no-deps --shell") || text.headless && len(operands) == 0 {
		text.standing = outdated
	}
	r.carryOutOrGuess(file, text, args.ValueOr("-d --working-directory", dir), steps, err)
}

// nearestRecipe is recipeAt for a program that also looks in the folders above dir. A file that is
// found there is outdated, since one that the log doesn't show may be nearer.
func (r run) nearestRecipe(dir proc.Word, names ...string) (file string, text recipe, ok bool) {
	file, text, ok = r.recipeAt(dir, names...)
	for dir = r.Path(dir); !ok && dir.Exact() && len(dir.Text) > 1; {
		dir.Text = path.Dir(dir.Text)
		file, text, ok = r.recipeAt(dir, names...)
		text.standing = outdated
	}
	return file, text, ok
}

// carryOutOrGuess is carryOut for the result of a reader that may have failed.
func (r run) carryOutOrGuess(file string, text recipe, dir proc.Word, steps []recipes.Step, err error) {
	if err == nil {
		r.carryOut(file, text, dir, steps)
	} else if LooksDestructive(strings.Join(text.parts, "") + text.unread) {
		r.sh.Doubt(file, "it has a destructive command, and "+err.Error())
	}
}

// echoedCommand matches a line that starts like a command of a program that can destroy things.
var echoedCommand = regexp.MustCompile(`^(?:sudo )?(?:rm|find|git|gh|kubectl|helm|aws|gcloud|gsutil|az|` +
	`terraform|docker|psql|mysql|dropdb|redis-cli|rsync|ssh) `)

// echoedCommands follows the destructive commands that make or just printed before it ran them.
// Nothing marks such a line, so it is taken only where the task is all that the call has done.
func (r run) echoedCommands(dir proc.Word) {
	if !r.sh.Alone() {
		return
	}
	output := r.sh.Printed()
	if strings.Count(output, "Entering directory") > 1 || dir == here && strings.Contains(output, "Entering directory") {
		dir = elsewhere
	}
	for line := range strings.Lines(output) {
		if echoedCommand.MatchString(line) && LooksDestructive(line) && !strings.HasSuffix(line, "\\\n") {
			r.sh.RunRecipe("the output of "+r.Name, proc.Child{Script: proc.Lit(line), Dir: &dir}, true)
		}
	}
}
