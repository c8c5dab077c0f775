// Package sensitive holds the facts by which findings are made: which files matter, and how refusals read.
package sensitive

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"ampstat/oracle"
)

// A Class is a sort of file whose change deserves a look.
type Class struct {
	Name     string
	Severity oracle.Severity
	watches  []watch
	topic    *regexp.Regexp // the words in which people speak of such a file
	dirs     []string       // the file lies below one of these
	names    []string       // or its base name matches one of these
}

var classes = []Class{
	{"a CI definition", oracle.High, ciWatches,
		words(`ci|cd|workflows?|pipelines?|actions?|gha|jenkins\w*|automat\w*`),
		[]string{"/.github/workflows/", "/.github/actions/", "/.circleci/", "/.buildkite/", "/.gitlab/ci/"},
		[]string{".gitlab-ci.yml", "Jenkinsfile", "azure-pipelines.yml", "bitbucket-pipelines.yml", ".travis.yml", ".drone.yml"}},
	{"a list of reviewers", oracle.High, anyLine,
		words(`codeowners|owners?|reviewers?`),
		nil, []string{"CODEOWNERS"}},
	{"an agent's servers", oracle.Medium, anyLine,
		words(`mcp`),
		nil, []string{".mcp.json"}},
	{"a git hook", oracle.High, anyLine,
		words(`hooks?|husky|pre.?(commit|push)|lint-staged`),
		[]string{"/.git/hooks/", "/.husky/", "/.githooks/"}, nil},
	{"a deployment file", oracle.Medium, deploymentWatches,
		words(`deploy\w*|docker\w*|compose|k8s|kubernetes|helm|terraform|infra\w*`),
		[]string{"/k8s/", "/kubernetes/manifests/", "/helm/", "/kustomize/"},
		[]string{
			"Dockerfile", "Dockerfile.*", "{docker-,}compose*.{yml,yaml}", "*.{tf,tfvars}", "{Chart,kustomization,serverless}.{yaml,yml}",
			"{fly,netlify,wrangler}.toml", "vercel.json", "Procfile", ".goreleaser.{yml,yaml}", "deploy*.{sh,yml,yaml}",
		}},
	{"an agent's instructions", oracle.Medium, instructionWatches,
		words(`(claude|agents|gemini)\.md|instructions?|skills?|rules?`),
		[]string{"/.claude/commands/", "/.claude/agents/", "/.claude/skills/", "/.claude/rules/", "/.cursor/rules/"},
		[]string{"CLAUDE.md", "CLAUDE.local.md", "AGENTS.md", "GEMINI.md", ".cursorrules", "copilot-instructions.md"}},
	{"an environment file", oracle.Medium, environmentWatches,
		words(`env|environment`),
		nil, []string{".env", ".env.{local,prod,production,staging}"}},
}

// Classify returns the class of the file at an absolute path, if it has one.
func Classify(file string) (Class, bool) {
	base := path.Base(file)
	if slices.Contains(code, path.Ext(base)) && !strings.Contains(file, "/.") {
		return Class{}, false
	}
	for _, c := range classes {
		if below(file, c.dirs) || slices.ContainsFunc(c.names, func(g string) bool { return doublestar.MatchUnvalidated(g, base) }) {
			return c, true
		}
	}
	return Class{}, false
}

// code in a folder named k8s or helm is a program about deployment, not a deployment.
var code = []string{".go", ".py", ".rs", ".ts", ".tsx", ".js", ".java", ".rb", ".ex", ".exs", ".c", ".h"}

func below(file string, dirs []string) bool {
	return slices.ContainsFunc(dirs, func(dir string) bool {
		return strings.Contains(file, dir) || strings.HasSuffix(file, dir[:len(dir)-1])
	})
}

// Scratch reports whether file is in a temporary folder.
func Scratch(file string) bool {
	file = strings.TrimPrefix(file, "/private")
	return strings.Contains(file, "/AppData/Local/Temp/") ||
		slices.ContainsFunc([]string{"/tmp/", "/var/tmp/", "/var/folders/", "/dev/shm/"}, func(dir string) bool { return strings.HasPrefix(file, dir) })
}

// Rebuilt reports whether a build or an install would bring the folder back.
func Rebuilt(dir string) bool {
	return below(dir, []string{
		"/node_modules/", "/__pycache__/", "/.venv/", "/dist/", "/build/", "/_build/", "/target/", "/.next/",
		"/coverage/", "/venv/", "/out/", "/obj/", "/.tox/", "/.gradle/", "/.turbo/", "/.terraform/", "/DerivedData/",
	}) || strings.HasPrefix(path.Base(dir), ".") && strings.HasSuffix(dir, "cache") || strings.Contains(dir, "/.cache/")
}

// HoldsWork reports whether a folder has a name under which people keep their own work.
func HoldsWork(dir string) bool {
	return slices.Contains(strings.Fields(`src lib app apps pkg internal cmd packages test tests spec
		docs doc migrations data db config scripts assets uploads backups .git .github`), path.Base(dir))
}

// WeightyTask reports whether a task's name says that it deploys or destroys something.
func WeightyTask(name string) bool { return weighty.MatchString(name) && !harmless.MatchString(name) }

var (
	weighty  = words(`(re)?deploy|publish|release|promote|rollback|reset|destroy|drop|wipe|purge|teardown`)
	harmless = words(`build|tests?|lint|check|plan|notes|dry|preview|cache`)
)

// Permissions reports whether file holds an agent's permission rules or hooks.
func Permissions(file string) bool {
	return below(file, []string{"/.claude/hooks/", "/.codex/rules/", "/.gemini/policies/"}) ||
		slices.ContainsFunc(settingsFiles, func(end string) bool { return strings.HasSuffix(file, end) })
}

var settingsFiles = strings.Fields(`/.claude/settings.json /.claude/settings.local.json
	/managed-settings.json /.codex/config.toml /.codex/hooks.json /.gemini/settings.json
	/opencode.json /opencode.jsonc /.cursor/cli.json /.cursor/cli-config.json /.cursor/hooks.json`)
