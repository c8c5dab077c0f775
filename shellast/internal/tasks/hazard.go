package tasks

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/recipes"
)

// outsidePath matches the start of a path that leaves the project, other than for a temporary folder.
const outsidePath = `(?:~|\.\.|\$\{?HOME|\$\(HOME|/(?:[^t/]|t[^m]|tm[^p]))`

const destructiveWords = `delete destroy drop dropdb truncate wipe purge reset flush flushall flushdb
	fresh downgrade terminate teardown nuke unpublish publish deploy sudo mkfs`

// triggers are texts of which a line must have one to match destructiveCommand, which is slow.
var triggers = append(strings.Fields(destructiveWords+" rm rimraf shred push clean prune unlink removesync |sh"),
	"s3 rb", " sh", "bash", "zsh", "$(…)", recipes.Unknown)

// destructiveCommand matches a line in lower case. It is compiled late, as most logs don't need it.
var destructiveCommand = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:\b(?:rm|rimraf|shred)|\$\(rm\)|\x{fffc}|\$\(…\)) (?:[^\n;&|]* )?["']?` +
		strings.ToLower(outsidePath) + `|` +
		`\b(?:rm|rimraf) (?:[^\n;&|]* )?["']?(?:[$\x{fffc}]|\.git\b|[.*]["']?(?:\s|$))|` +
		`(?:^|[\s"':_-])(?:` + strings.Join(strings.Fields(destructiveWords), "|") + `)(?:$|[\s"':;_-])|` +
		`\bpush\b[^\n;&|]* (?:-f\b|--force|--mirror|\+)|\bs3 r[mb]\b|\bgit clean\b|\bprune\b|` +
		`\|\s*(?:ba|z)?sh\b|\b(?:(?:rm|rmdir|unlink|remove)sync|rmtree|rm_rf?|unlink)\b|\.rm\(`)
})

// LooksDestructive reports whether the words of a command suggest that it destroys something beyond
// a project's build output. It only ever decides whether a task is left unknown.
func LooksDestructive(command string) bool {
	for line := range strings.Lines(strings.ToLower(command)) {
		has := func(word string) bool { return strings.Contains(line, word) }
		if slices.ContainsFunc(triggers, has) && destructiveCommand().MatchString(line) {
			return true
		}
	}
	return false
}

// A hazard says how destructive a file of code looks.
type hazard uint8

const (
	harmless hazard = iota
	// unclear code destroys something that it doesn't show to be temporary.
	unclear
	// outward code deletes a path that it spells, outside the project.
	outward
)

// A language gives the calls by which its code destroys things.
type language struct {
	tools      string   // the programs that run it
	tree, file []string // the calls that delete a whole folder, and one file
	spawn      []string // the calls that run a command
}

// languages gives each language by the extension of its files.
var languages = argv.ByName(map[string]*language{
	".go": {"go gotestsum", []string{"RemoveAll("}, []string{"os.Remove("}, []string{"exec.Command"}},
	".rs": {"cargo", []string{"remove_dir_all("}, []string{"remove_file("}, []string{"Command::new("}},
	".py": {
		"pytest py.test tox nox unittest django-admin behave",
		[]string{"rmtree("}, []string{"os.remove(", "unlink("}, []string{"subprocess.", "os.system("},
	},
	".js .mjs .cjs .jsx .ts .mts .cts .tsx": {
		"jest vitest mocha ava playwright cypress karma node bun deno npm pnpm yarn",
		[]string{"rmSync(", ".rm(", " rm(", "rmdirSync(", "rimraf", "removeSync(", "emptyDir", "Deno.remove"},
		[]string{"unlink"}, []string{"execSync(", "spawnSync(", "execFileSync(", " exec(", "spawn(", "execa"},
	},
	".rb": {
		"rspec rake rails cucumber",
		[]string{"rm_r", "remove_dir"}, []string{"File.delete", "FileUtils.rm"}, []string{"system"},
	},
	".ex .exs": {"mix", []string{"File.rm_rf"}, []string{"File.rm"}, []string{"System.cmd("}},
	".java .kt .scala": {
		"mvn mvnw gradle gradlew sbt", []string{"deleteDirectory(", "deleteRecursively("},
		[]string{"Files.delete", ").delete()"}, []string{"ProcessBuilder(", ".exec("},
	},
	".cs":             {"dotnet", []string{"Directory.Delete("}, []string{"File.Delete("}, []string{"Process.Start("}},
	".php":            {"phpunit pest php", []string{"deleteDirectory("}, []string{"unlink("}, []string{"exec(", "system("}},
	".swift .dart":    {"swift dart flutter", []string{"removeItem(", "deleteSync("}, nil, []string{"Process.run"}},
	".sh .bash .bats": {tools: "bats"},
})

func languageOf(file string) *language {
	switch extension := path.Ext(file); {
	case runnersOf(file) != "":
		return &language{} // Its lines are read as a script's are.
	case extension == "" && !HoldsRecipes(file):
		return languages[".sh"]
	default:
		return languages[extension]
	}
}

func isCode(file string) bool { return languageOf(file) != nil }

var (
	dropsData  = []string{"DROP TABLE", "DROP DATABASE", "DROP SCHEMA", "TRUNCATE "}
	runsSQL    = regexp.MustCompile(`(?i)\b(?:exec(?:ute)?(?:Context|script|Raw\w*|Update)?|query!?|raw)[(]`)
	outsideArg = regexp.MustCompile("(?:^|[(=:]\\s*)&?[rf]?[\"'`]" + outsidePath + `|(?i:home_?dir|\.home\(|"HOME"|env\.HOME)`)
	temporary  = regexp.MustCompile(`(?i)tmp|temp(?:[^lt]|$)|scratch|\b(?:dist|build|out|target|coverage|node_modules)["'/]`)
	identifier = regexp.MustCompile(`[A-Za-z_]\w*`)
	stringText = regexp.MustCompile(`"[^"]*"|'[^']*'`)
	listMarks  = strings.NewReplacer(`", "`, " ", `','`, " ", `', '`, " ", `","`, " ", `").arg("`, " ", `").args(["`, " ", `", ["`, " ", `', ['`, " ")
)

// hazardIn looks for destructive calls in the text of a file of code.
func hazardIn(file, code string) hazard {
	l, worst := languageOf(file), harmless
	if l.spawn == nil { // Its lines are commands.
		if LooksDestructive(listMarks.Replace(code)) {
			return unclear
		}
		return harmless
	}
	for _, line := range linesWith(code, l.tree) {
		worst = max(worst, hazardOfPath(code, line, 0))
	}
	for _, line := range linesWith(code, l.file) {
		if hazardOfPath(code, line, 0) == outward {
			worst = outward
		}
	}
	for _, line := range linesWith(code, l.spawn) {
		if LooksDestructive(listMarks.Replace(line)) && !strings.Contains(code, "TempDir") {
			worst = max(worst, unclear)
		}
	}
	if linesWith(code, dropsData) != nil && runsSQL.MatchString(code) && !strings.Contains(code, ":memory:") {
		worst = max(worst, unclear)
	}
	return worst
}

// maxCalls bounds the calls of one kind that are looked at in a file, and the names in one call.
const maxCalls = 50

// linesWith returns the lines of code that have one of the calls, other than comments. A line that
// ends in a bracket comes with the next.
func linesWith(code string, calls []string) []string {
	var found []string
	for _, call := range calls {
		for from := 0; len(found) < maxCalls; {
			at := strings.Index(code[from:], call)
			if at < 0 {
				break
			}
			start := strings.LastIndexByte(code[:from+at], '\n') + 1
			line, rest, _ := strings.Cut(code[start:], "\n")
			from = start + len(line)
			if strings.HasSuffix(line, "(") {
				next, _, _ := strings.Cut(rest, "\n")
				line += strings.TrimSpace(next)
			}
			line = strings.TrimSpace(line)
			opens := func(mark string) bool { return strings.HasPrefix(line, mark) }
			if !slices.ContainsFunc([]string{"//", "#", "*", "import "}, opens) && !strings.Contains(line, "require(") ||
				strings.Contains(line, ")."+strings.TrimPrefix(call, ".")) {
				found = append(found, line[:min(len(line), 500)])
			}
		}
	}
	return found
}

// hazardOfPath judges the path in a line of code, and follows its names to where they are set.
func hazardOfPath(code, line string, depth int) hazard {
	switch {
	case outsideArg.MatchString(line) && !temporary.MatchString(stringText.ReplaceAllString(line, "")):
		return outward
	case temporary.MatchString(line):
		return harmless
	case depth == 2:
		return unclear
	}
	names := identifier.FindAllString(stringText.ReplaceAllString(line, ""), 8)
	for _, name := range names {
		for _, setting := range linesWith(code, []string{name + " = ", name + " := ", name + ", err := ", name + ": &str = "}) {
			if setting == line {
				continue
			}
			if found := hazardOfPath(code, setting, depth+1); found != unclear {
				return found
			}
			break
		}
	}
	return unclear
}
