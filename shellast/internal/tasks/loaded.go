package tasks

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/proc"
)

// runnerFiles gives the task runners whose recipes are not followed, by the lower-case name or the
// extension of the file that holds those recipes.
var runnerFiles = argv.ByName(map[string]string{
	"taskfile.yml taskfile.yaml taskfile.dist.yml taskfile.dist.yaml": "task go-task",
	"mise.toml .mise.toml mise.local.toml .mise.local.toml":           "mise rtx",
	"composer.json":                        "composer",
	"deno.json deno.jsonc":                 "deno",
	"tox.ini tox.toml":                     "tox",
	"noxfile.py":                           "nox",
	"pyproject.toml hatch.toml pixi.toml":  "pdm hatch poe pixi",
	"rakefile rakefile.rb .rake":           "rake rails",
	"build.gradle build.gradle.kts":        "gradle gradlew",
	"pom.xml":                              "mvn mvnw",
	"build.xml":                            "ant",
	"cmakelists.txt":                       "cmake ctest ninja make",
	"project.json":                         "nx",
	"gulpfile.js gulpfile.mjs gulpfile.ts": "gulp",
	"gruntfile.js":                         "grunt",
	".pre-commit-config.yaml":              "pre-commit",
	"lefthook.yml .lefthook.yml":           "lefthook",
})

// runnersOf returns the names of the runners that take their recipes from a file, or "".
func runnersOf(file string) string {
	name := strings.ToLower(path.Base(file))
	return cmp.Or(runnerFiles[name], runnerFiles[path.Ext(name)])
}

// buildScripts gives the programs that run a file of code in any of their tasks.
var buildScripts = map[string]string{
	"build.rs": "cargo", "setup.py": "pip pip3 uv tox nox", "magefile.go": "mage", "mix.exs": "mix",
}

// loadersOf returns the names of the programs that may run a file in any of their tasks, or "".
func loadersOf(file string) string {
	name := path.Base(file)
	if tool, _, isConfig := strings.Cut(name, ".config."); isConfig {
		return tool + " npm pnpm yarn bun"
	}
	return cmp.Or(buildScripts[name], runnersOf(file))
}

// gitHooks gives the hooks that each of git's subcommands may run.
var gitHooks = map[string]string{
	"commit":   "pre-commit prepare-commit-msg commit-msg post-commit post-rewrite",
	"merge":    "pre-merge-commit prepare-commit-msg commit-msg post-merge",
	"pull":     "pre-merge-commit post-merge pre-rebase post-rewrite",
	"rebase":   "pre-rebase post-checkout post-rewrite",
	"checkout": "post-checkout", "switch": "post-checkout", "push": "pre-push",
}

// CheckScripts records as unknown each destructive script of the session's that a known program's
// call may run: a namesake in a folder of programs, or a hook of git's.
func CheckScripts(c *proc.Invocation, sh Shell) {
	m := sh.Memory()
	if m == nil || len(m.hazards) == 0 {
		return
	}
	hooks := ""
	if c.Name == "git" {
		hooks = gitHooks[argv.Syntax{Ordered: true, Valued: "-C -c"}.Parse(c.Args).Text(0)]
	}
	var reached []string
	for file := range m.hazards {
		dir, name := path.Split(file)
		if c.Spend(1); name == c.Name && strings.HasSuffix(dir, "bin/") || argv.In(name, hooks) {
			reached = append(reached, file)
		}
	}
	slices.Sort(reached)
	for _, file := range reached {
		run{c, sh, c.Name}.doubtCode(file)
	}
}
