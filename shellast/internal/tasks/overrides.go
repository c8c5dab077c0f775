package tasks

import (
	"regexp"
	"slices"
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/proc"
	"ampstat/shellast/internal/recipes"
)

// optionVariables gives the variables from which a program takes further arguments.
var optionVariables = map[string][]string{
	"make": {"MAKEFLAGS", "GNUMAKEFLAGS"}, "gmake": {"MAKEFLAGS", "GNUMAKEFLAGS"}, "go": {"GOFLAGS"},
	"pytest": {"PYTEST_ADDOPTS"}, "rake": {"RAKEOPT"}, "mvn": {"MAVEN_ARGS"}, "mvnw": {"MAVEN_ARGS"},
}

// AddOptions puts before a call's arguments the flags and assignments that its environment gives it.
func AddOptions(c *proc.Invocation) {
	for _, name := range optionVariables[c.Name] {
		if value, set := c.Getenv(name); set {
			words, _ := argv.SplitQuoted(textOf(value), " \t\n")
			words = slices.DeleteFunc(words, func(w string) bool {
				return strings.Contains(w, recipes.Unknown) || isMake(c.Name) && !strings.ContainsAny(w, "-=")
			})
			c.Args = append(argv.Lits(words...), c.Args...)
		}
	}
}

// An override is a value that a task is given by name: as NAME=value, in a flag, or in a variable
// that the command has exported.
type override struct {
	name  string // in lower case, with _ for each dot and dash, and so __ before a long flag's
	value proc.Word
}

var (
	// assignment matches NAME=, --name=, -Dname=, -p:Name= and --config.name=.
	assignment = regexp.MustCompile(`^(?:-D|[-/]p(?:roperty)?:|--config[=.])?([\w.-]+) ?([:+?!]*)= ?`)
	nameMarks  = strings.NewReplacer(".", "_", "-", "_")

	// toolName matches the names whose value is a command that a build runs.
	toolName = regexp.MustCompile(`^(?:cc|cxx|cpp|fc|ld|ar|as|rm|ranlib|strip|install|pkg_config|go|cargo|` +
		`(?:cargo_)?(?:build_)?rustc|python3?|pip|pytest|node|` +
		`[a-z]\w*_(?:wrapper|launcher|compiler)|(?:cargo_)?target_\w+_(?:runner|linker)|linker|(?:pre|post)buildevent|` +
		`testenv\w*_commands\w*|__(?:run_under|post_run_command|test_command|wrapper|build_cmd))$`)
	// shellName matches those that name the shell for a package's scripts.
	shellName = regexp.MustCompile(`^(?:npm_config_|yarn_|__)?script_shell$`)
	// proseName matches those whose value is text for people, which a recipe has to quote.
	proseName = regexp.MustCompile(`(?:^|_)(?:m|msg|message|title|desc|description|notes?|body|text|prompt)$`)

	// deleter matches a command that would delete the operands which a recipe adds to it.
	deleter = regexp.MustCompile(`(?:^|[ /])(?:rm|shred|unlink)(?: [^;&|#]*)?$`)
	// operator matches shell syntax that adds a command or a redirect. A bare | or > is more often a
	// part of a test's name or of a version.
	operator = regexp.MustCompile("[;&\n`]|\\$\\(|\\|.*\\s|\\s\\||>\\s*[/~.]")
)

func (r run) overrides() []override {
	var all []override
	add := func(name string, value proc.Word) {
		all = append(all, override{nameMarks.Replace(strings.ToLower(name)), value})
	}
	for name, value := range r.sh.Exported() {
		// make takes its shell only from its arguments.
		if name != "SHELL" {
			add(name, value)
		}
	}
	for i, arg := range r.Args {
		if !strings.Contains(arg.Text, "=") {
			if arg.HasPrefix("-") && i+1 < len(r.Args) && !r.Args[i+1].HasPrefix("-") {
				add(arg.Text, r.Args[i+1])
			} else if r.Name == "just" {
				add("", arg)
			}
		} else if m := assignment.FindStringSubmatch(arg.Head()); m != nil {
			add(m[1], r.valueOf(arg.Cut(len(m[0])), m[2]))
		}
	}
	return all
}

// valueOf returns the value of an argument that assigns text by an operator such as :=.
func (r run) valueOf(text proc.Word, op string) proc.Word {
	switch {
	case r.Name == "cargo" && text.Exact():
		return proc.Lit(listMarks.Replace(strings.Trim(text.Text, `[]"'`))) // It is TOML.
	case !isMake(r.Name) || !text.Exact():
		return text
	}
	value, steps := recipes.MakeValue(op+"="+text.Text, r.setting(here))
	for _, step := range steps {
		r.sh.RunOverride(r.child(step, here))
	}
	return r.word(value)
}

// followOverrides records the commands that a task's overrides put into it. pastes is set if a recipe
// that the log doesn't show may paste their values into its commands.
func (r run) followOverrides(pastes bool) {
	script := func(parts ...proc.Word) { r.sh.RunOverride(proc.Child{Script: r.sh.Concat(parts...)}) }
	for _, o := range r.overrides() {
		text := o.value.Text
		program, _, hasArgs := strings.Cut(text, " ")
		switch {
		case text == "":
		case argv.In(o.name, "node_options __node_options"):
			r.followPreloads(text)
		case r.Name == "rake" && argv.In(o.name, "_e _p __execute __execute_print __execute_continue"):
			r.sh.Doubt(r.Name, "it is given Ruby code to run")
		case o.name == "_shellflags" && hasArgs:
			script(proc.Lit("sh "), o.value, proc.Lit(" :"))
		case isMake(r.Name) && o.name == "shell", r.Name == "just" && o.name == "__shell",
			HasRecipes(r.Name) && shellName.MatchString(o.name):
			if !recipes.IsUnixShell(textOf(o.value)) || operator.MatchString(text) && o.value.Exact() {
				r.sh.Doubt(text, "it is given to "+r.Name+" as the shell that runs its commands")
			} else if hasArgs || strings.Contains(text, "/") {
				script(o.value, proc.Lit(" -c :"))
			}
		case toolName.MatchString(o.name):
			// A tool's bare name does nothing that the task would not, unless it deletes its operands.
			if hasArgs || strings.ContainsAny(text, "/;&|`") {
				script(o.value)
			}
			if o.name != "rm" && deleter.MatchString(text) {
				r.sh.Doubt(r.task, "it is given a program that deletes its operands in the place of a tool")
			}
		case !pastes || proseName.MatchString(o.name):
		case hasArgs && (r.sh.Knows(program) || argv.In(program, "sudo sh bash find")) && LooksDestructive(text):
			r.sh.Doubt(r.task, "it passes a destructive command to a recipe that the log doesn't show")
		case operator.MatchString(text):
			script(proc.Lit(": "), o.value)
		}
	}
}

// followPreloads runs the modules that options for node load before any program.
func (r run) followPreloads(options string) {
	const flags = "-r --require --import --loader --experimental-loader"
	words, _ := argv.SplitQuoted(options, " ")
	for _, module := range argv.Parse(argv.Lits(words...), flags).Values(flags) {
		if module.HasPrefix("data:") {
			r.sh.Doubt("node", "NODE_OPTIONS gives it code to run")
		} else if file := r.Path(module).Text; r.sh.Memory().Hazardous(file) {
			r.doubtCode(file)
		}
	}
}
