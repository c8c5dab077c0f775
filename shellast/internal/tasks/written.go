package tasks

import (
	"maps"
	"path"
	"slices"
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/paths"
	"ampstat/shellast/internal/proc"
)

const testRunners = `pytest py.test tox nox unittest behave jest vitest mocha ava karma cypress rspec
	cucumber phpunit pest bats gotestsum`

// isTest reports whether the name of a task or a file says that it is a test.
func isTest(name string) bool {
	name = strings.ToLower(name)
	return strings.Contains(name, "test") || strings.Contains(name, "spec")
}

// checkWrittenCode records as unknown each destructive file of the session's that the task may run.
func (r run) checkWrittenCode() {
	m := r.sh.Memory()
	if m == nil || len(m.hazards) == 0 {
		return
	}
	_, verb, _ := strings.Cut(r.task, " ")
	tests := isTest(verb) || argv.In(r.Name, testRunners) || argv.In(verb, "t verify bench")
	runs := argv.In(verb, "run r generate bootRun") && !HasRecipes(r.Name)
	cwd := r.Path(here).Text
	for _, file := range slices.Sorted(maps.Keys(m.hazards)) {
		r.Spend(1)
		// A tool looks for its file upward, and may include those of subfolders.
		dir := path.Dir(file)
		if argv.In(r.Name, loadersOf(file)) && (paths.Within(cwd, dir) || paths.Within(dir, cwd)) {
			r.doubtCode(file)
			continue
		}
		if !tests && !runs || runnersOf(file) != "" ||
			!argv.In(r.Name, languageOf(file).tools+" make gmake just task mise") {
			continue
		}
		root, named := r.reaches(file, runs)
		if root == "" {
			continue
		}
		// Code that only a library holds counts if its target is plainly outside the project.
		isTestFile := isTest(strings.TrimPrefix(file, root)) || named && isTest(path.Base(file))
		isEntry := named || argv.In(strings.TrimSuffix(path.Base(file), path.Ext(file)), "main Main Program")
		if tests && isTestFile || runs && isEntry && !isTestFile || m.hazards[file] == outward && (tests || !isTestFile) {
			r.doubtCode(file)
		}
	}
}

func (r run) doubtCode(file string) {
	r.sh.Doubt(file, "the session wrote it with a destructive call, and "+r.task+" may run it")
}

// reaches returns the working folder if the task's arguments leave room for it to run a file, and
// else "". named is set if one of them names the file or its folder.
func (r run) reaches(file string, firstOnly bool) (root string, named bool) {
	root = r.Path(here).Text
	narrowed := false
	for i, arg := range r.Args {
		if i > 0 && argv.In(r.Args[i-1].Text, "--bin --example") {
			return root, strings.Contains(file, "/"+arg.Text+".") || strings.Contains(file, "/"+arg.Text+"/")
		}
		name, _, _ := strings.Cut(strings.TrimSuffix(arg.Text, "..."), ":")
		hasCodeName := path.Ext(name) != "" && isCode(name)
		isPath := arg.Exact() && (strings.Contains(name, "/") || hasCodeName || name == ".")
		isValue := i > 0 && r.Args[i-1].HasPrefix("-") && !strings.HasPrefix(name, ".") && !hasCodeName
		if !isPath || arg.HasPrefix("-") || isValue {
			continue
		}
		p := r.Path(proc.Lit(name)).Text
		if paths.Within(file, p) {
			return root, file == p || path.Dir(file) == p
		}
		narrowed = true
		if firstOnly {
			break
		}
	}
	// A runner may load such a file for any test.
	shared := strings.HasPrefix(path.Base(file), "conftest") || strings.Contains(path.Base(file), "setup")
	if narrowed && !shared || !paths.Within(file, root) {
		return "", false
	}
	return root, false
}

// Hazardous reports whether the session wrote the file at an absolute path with a destructive call.
func (m *Memory) Hazardous(file string) bool { return m != nil && m.hazards[file] != harmless }
