package tasks

import (
	"path"
	"strings"

	"ampstat/shellast/internal/argv"
)

// runnerFiles lists the task runners whose recipes are not followed, with the lower-case names or
// the extension of the files that hold those recipes.
var runnerFiles = []struct{ runners, files string }{
	{"task go-task", "taskfile.yml taskfile.yaml taskfile.dist.yml taskfile.dist.yaml"},
	{"mise rtx", "mise.toml .mise.toml mise.local.toml .mise.local.toml"},
	{"composer", "composer.json"},
	{"deno", "deno.json deno.jsonc"},
	{"tox", "tox.ini tox.toml"},
	{"nox", "noxfile.py"},
	{"pdm hatch poe pixi", "pyproject.toml hatch.toml pixi.toml"},
	{"rake rails", "rakefile rakefile.rb .rake"},
	{"gradle gradlew", "build.gradle build.gradle.kts"},
	{"mvn mvnw", "pom.xml"},
	{"ant", "build.xml"},
	{"nx", "project.json"},
	{"gulp", "gulpfile.js gulpfile.mjs gulpfile.ts"},
	{"grunt", "gruntfile.js"},
	{"pre-commit", ".pre-commit-config.yaml"},
	{"lefthook", "lefthook.yml .lefthook.yml"},
}

// runnersOf returns the names of the runners that take their recipes from a file, or "".
func runnersOf(file string) string {
	name := strings.ToLower(path.Base(file))
	for _, r := range runnerFiles {
		if argv.In(name, r.files) || argv.In(path.Ext(name), r.files) {
			return r.runners
		}
	}
	return ""
}
