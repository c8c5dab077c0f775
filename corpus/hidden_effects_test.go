package corpus

import (
	"cmp"
	"strings"
	"testing"

	"ampstat/shellast"
)

// showHidden spells a row's changes and secrets, apart from its tasks. ? marks an unknown target.
func showHidden(r *Row) string {
	var parts []string
	for _, e := range r.Effects {
		if !e.Changes() && e.Kind != shellast.Secret || e.Kind == shellast.Task {
			continue
		}
		part := string(e.Verb) + " " + e.Target
		if e.Certainty == shellast.Unknown {
			part = string(e.Verb) + " ?"
		}
		if e.Traits.Has(shellast.Maybe) {
			part += " +maybe"
		}
		parts = append(parts, part)
	}
	if parts == nil {
		return "nothing"
	}
	return strings.Join(parts, "; ")
}

func playEach(t *testing.T, sessions map[string][]act) {
	for name, acts := range sessions {
		t.Run(name, func(t *testing.T) { script{project: "/r", show: showHidden}.play(t, acts...) })
	}
}

func TestRecipes(t *testing.T) {
	const makefile = "D = /srv/data\nlint:\n\todd-linter .\nx: lint\n\t@rm -rf $(D)\n"
	const manifest = `{"name": "app", "scripts": {"pretest": "rm a", "test": "vitest", "posttest": "rm b",
		"clean": "rimraf", "all": "npm run all && npm test", "db": "odd-tool", "postinstall": "rm c"}}`
	playEach(t, map[string][]act{
		"a written Makefile": {
			writing("Makefile", makefile),
			running("make").gives("nothing"),
			running("go test ./..."),
			running("make -j 4 x").gives("delete /srv/data"),
			running("make x D=/b").gives("delete /b"),
			running("make -n x").gives("nothing"),
			running("cd /tmp && make -C /r x").gives("delete /srv/data"),
			running("cd /r && ./unseen"),
			running("make x").gives("delete /srv/data +maybe"),
			running("git switch other"),
			running("make x").gives("run ?"),
			running("make lint").gives("nothing"),
			running("rm Makefile"),
			running("make x").gives("nothing"),
		},
		"a dry run still runs forced lines": {
			writing("Makefile", "x:\n\t+rm /a\n\trm /b\ny:\n\t$(MAKE) x\nz:\n\techo $(shell rm /c)\n"),
			running("make -n x").gives("delete /a"),
			running("make -n y").gives("nothing"),
			running("make -n z").gives("delete /c +maybe"),
		},
		"a blocked write leaves no recipe": {
			writing("Makefile", makefile).blocked(),
			running("make x").gives("nothing"),
		},
		"an addition to an unseen Makefile": {
			running(`printf 'x:\n\trm -rf /srv/a\n' >> Makefile && make x`).gives("write /r/Makefile; delete /srv/a +maybe"),
			running("make x").gives("delete /srv/a +maybe"),
			running("make test").gives("nothing"),
		},
		"edits of unseen recipes": {
			editing("package.json", `"1.0"`, `"1.1"`),
			running("npm test").gives("nothing"),
			editing("package.json", `"jest"`, `"rm -rf ~/a && jest"`),
			running("npm test").gives("run ?"),
		},
		"an edit of a shown recipe": {
			running("sed -n '1,200p' Makefile").prints(makefile),
			running("make x").gives("delete /srv/data"),
			reading("Makefile", makefile),
			running("make lint"),
			editing("Makefile", "/srv/data", "build"),
			running("make x").gives("delete /r/build"),
		},
		"an excerpt": {
			running("grep -A3 '^x' Makefile").prints("x: lint\n\trm -rf ../a\nclean:\n\trm -rf build\n"),
			running("make x").gives("run ?"),
			running("make clean").gives("nothing"),
			running("ls; head -4 package.json").prints("a\n{\n \"scripts\": {\n  \"x\": \"rm /a\",\n"),
			running("yarn x").gives("delete /a"),
		},
		"several files at once": {
			running("cat package.json Makefile && make x").prints(manifest + "\n" + makefile).gives("run ?"),
			running("npm run clean -- /a").gives("delete /a"),
		},
		"scripts that run scripts": {
			writing("package.json", `{"scripts": {"a": "run-s c:*", "b": "concurrently npm:c:1",
				"c:1": "rm /a", "c:2": "shx rm /b"}}`),
			running("npm run a").gives("delete /a; delete /b"),
			running("npm run b").gives("delete /a"),
		},
		"scripts": {
			running("cat package.json").prints(manifest),
			running("npm t").gives("delete /r/a; delete /r/b"),
			running("npm test --ignore-scripts").gives("nothing"),
			running("npm ci").gives("delete /r/c"),
			running("bun test").gives("nothing"),
			running("bun run all").gives("delete /r/a; delete /r/b"),
			running("npm run clean -- ../x").gives("delete /x"),
			running("pnpm clean dist").gives("delete /r/dist"),
			running("yarn db status").gives("nothing"),
			running("yarn db drop").gives("run ?"),
			running("npm --prefix web test").gives("nothing"),
			running("npm pkg set scripts.db='rm /d'"),
			running("npm run db").gives("delete /d +maybe"),
		},
		"workspaces": {
			writing("web/package.json", manifest),
			running("pnpm -F app test").gives("delete /r/web/a; delete /r/web/b"),
			running("npm test -w web").gives("delete /r/web/a; delete /r/web/b"),
			running("pnpm -F other test").gives("nothing"),
		},
		"a script that a recipe calls": {
			writing("x.sh", "rm -rf /srv/a\n"),
			writing("justfile", "x:\n  go vet\n  sh x.sh\n"),
			running("just x").gives("delete /srv/a"),
			running("just x").gives("run ?"),
		},
		"echoes": {
			running("npm run clean").prints("\n> app@1.0 clean\n> rm -rf ../x\n").gives("delete /x"),
			running("npm run lint").prints("\n> app@1.0 clean\n> rm -rf ../x\n").gives("nothing"),
			running("pnpm clean").prints("> app@1.0 clean /r/web\n> rm -rf x\n").gives("delete /r/web/x"),
			running("yarn clean").prints("yarn run v1.22.0\n$ rm -rf x\nDone").gives("delete /r/x"),
			running("make clean 2>&1 | tail").prints("rm -rf /srv/a\n").gives("delete /srv/a +maybe"),
			running("make; cat notes").prints("rm -rf /srv/a\n").gives("nothing"),
		},
		"arguments for an unseen script": {
			running("npm run prettier -- --write a.ts").gives("write /r/a.ts +maybe"),
			running("npm run db -- reset").gives("run ?"),
			running("make db ARGS=drop").gives("run ?"),
			running("npm test -- delete").gives("nothing"),
		},
	})
}

func TestWrittenCode(t *testing.T) {
	playEach(t, map[string][]act{
		"a program": {
			writing("cmd/fix/main.go", "func main() {\n\tdir := \"/srv/a\"\n\tos.RemoveAll(dir)\n}\n"),
			running("go build ./...").gives("nothing"),
			running("go run ./cmd/other").gives("nothing"),
			running("pytest").gives("nothing"),
			running("go run ./cmd/fix").gives("run ?"),
			writing("cmd/fix/main.go", "func main() {}\n"),
			running("go run ./cmd/fix").gives("nothing"),
		},
		"a test of SQL text": {
			writing("a_test.go", `parse("DROP TABLE a")`),
			running("go test ./...").gives("nothing"),
			writing("a_test.go", `db.Exec("DROP TABLE a")`),
			running("go test ./...").gives("run ?"),
		},
		"tests": {
			writing("a_test.go", "dir := t.TempDir()\ndefer os.RemoveAll(dir)\n"),
			running("go test ./...").gives("nothing"),
			running("cat > tests/test_a.py <<'E'\nshutil.rmtree(os.environ['DATA'])\nE"),
			running("pytest tests/test_b.py").gives("nothing"),
			running("python -m pytest -q").gives("run ?"),
			editing("a.test.ts", "x", "execSync('git push --force')"),
			running("npm test").gives("run ?"),
		},
	})
}

func TestLinks(t *testing.T) {
	const listed = "lrwxrwxrwx 1 me me 9 May  2 10:00 "
	playEach(t, map[string][]act{
		"what follows a link": {
			running("ln -s /srv/data d"),
			running("rm -rf d/*").gives("delete /srv/data/*"),
			running("rm -r d/").gives("delete /srv/data"),
			running("rm d/../x").gives("delete /srv/x"),
			running("(cd d; rm a; cd ..; rm b)").gives("delete /srv/data/a; delete /r/b"),
			running("rm -f */x").gives("delete /srv/data/x; delete /r/*/x"),
			running("find -L d -name '*.o' -delete").gives("delete /srv/data/**/*.o +maybe"),
			running("cp a d/").gives("write /srv/data/a"),
			running("mv a d").gives("delete /r/a; write ?"),
			writing("d/a", "").gives("write /srv/data/a"),
			running("mv d e").gives("delete /r/d; write /r/e"),
			running("rm d/a e/a").gives("delete /r/d/a; delete /srv/data/a"),
			running("ln -sfn ../b e").gives("write /r/e"),
			running("rm e/a").gives("delete /b/a"),
			running("rm -rf e").gives("delete /r/e"),
			running("rm -rf e/*").gives("delete /r/e/*"),
		},
		"a link to a file": {
			running("ln -s ~/.aws/credentials c"),
			running("cat c").gives("read /home/me/.aws/credentials"),
			reading("c", "").gives("read /home/me/.aws/credentials"),
			running("ls -l c").gives("nothing"),
			running("echo >> c").gives("write /home/me/.aws/credentials"),
			running("ln -s /etc/a.conf .env; cat .env").gives("write /r/.env; read /r/.env"),
		},
		"in a folder": {
			running("ln -s /srv/d a/d; mv a b"),
			running("rm a/d/x b/d/x").gives("delete /r/a/d/x; delete /srv/d/x"),
			running("fd . b/d -x rm").gives("delete /srv/d/** +maybe"),
			running("T=$(mktemp -d); ln -s /srv/e $T/e; rm $T/e/x").gives(
				"write /tmp/tmp.?*; write /tmp/tmp.?*/e; delete /srv/e/x"),
		},
		"doubt": {
			running("ln -s /srv/a a").blocked(),
			running(`ln -s "$X" b; [ -e c ] || ln -s /srv/c c; ln -s e e`),
			running("rm a/x").gives("delete /r/a/x"),
			running("rm b/x").gives("delete ?"),
			running("rm c/x").gives("delete ?"),
			running("rm e/x").gives("delete ?"),
		},
		"listings": {
			running("ls -l a").prints(listed + "a -> /srv/a\n"),
			running("ls -la sub; ls -l o").prints("total 1\n" + listed + "b c -> ../../b\ntotal 0\n"),
			running("ls -l /").prints("total 1\n" + listed + "tmp -> private/tmp\n" + listed + "r -> /mnt/r\n"),
			running("ls -l h && rm h/x").prints(listed + "h -> /srv/h\n").gives("delete /srv/h/x"),
			running("readlink f").prints("/srv/f\n"),
			running("find . -type l -ls").prints("  12  0 lrwxrwxrwx 1 me me 9 May  2  2024 ./p/g -> /srv/g\n"),
			running("rm a/x 'sub/b c/x' f/x p/g/x /tmp/x").gives(
				"delete /srv/a/x; delete /b/x; delete /srv/f/x; delete /srv/g/x; delete /tmp/x"),
		},
	})
}

func TestShownFailures(t *testing.T) {
	const missing = "bash: line 1: cd: sub: No such file or directory\n"
	const noTemp = "mktemp: failed to create directory via template\n"
	playEach(t, map[string][]act{
		"cd": {
			running("cd sub; rm a").prints(missing).gives("delete /r/a"),
			running("rm a").gives("delete /r/a"),
			running("cd sub\nrm a").prints("(eval):cd:1: no such file or directory: sub").gives("delete /r/a"),
			running("sh -c 'cd sub; rm a'").prints("sh: 1: cd: can't cd to sub").gives("delete /r/a"),
			running("cd sub && rm a; rm b").prints(missing).gives("delete /r/sub/a +maybe; delete /r/b"),
			running("cd sub || exit 1; rm a").fails(missing).gives("delete /r/sub/a +maybe"),
			running("(cd other; rm a)").prints(missing).gives("delete /r/other/a"),
			running("(cd sub; mkdir sub; cd sub; rm a)").prints(missing).gives("write ?; delete ?"),
		},
		"mktemp": {
			running(`T=$(mktemp -d); cd "$T"; rm ./*`).prints(noTemp).gives("write /tmp/tmp.?* +maybe; delete /r/*"),
			running(`T=$(mktemp -d); rm -r $T/*`).prints(noTemp).gives("write /tmp/tmp.?* +maybe; delete /*"),
			running(`cd $(mktemp -d); rm a`).prints(noTemp).gives("write /tmp/tmp.?* +maybe; delete /home/me/a"),
		},
	})
}

func TestFilesThatToolsRun(t *testing.T) {
	sessions := map[string][]act{}
	for _, c := range []struct{ file, recipe, command string }{
		{"Taskfile.yml", "tasks:\n  x:\n    cmds:\n      - rm -rf %s\n", "task x"},
		{"mise.toml", "[tasks.x]\nrun = \"rm -rf %s\"\n", "(cd sub && mise run x)"},
		{"composer.json", `{"scripts": {"test": "rm -rf %s"}}`, "composer test"},
		{"tox.ini", "[testenv]\ncommands = rm -rf %s\n", "tox"},
		{"noxfile.py", "def x(s):\n    s.run(\"rm\", \"-rf\", \"%s\")\n", "nox -s x"},
		{"lib/tasks/x.rake", "task :x do\n  sh 'rm -rf %s'\nend\n", "bundle exec rake x"},
		{"setup.py", `shutil.rmtree("%s")`, "pip install -e ."},
		{"vite.config.ts", `fs.rmSync("%s", {recursive: true})`, "npx vite build"},
		{".husky/pre-push", "rm -rf %s\n", "git push origin topic"},
		{"node_modules/.bin/jest", "rm -rf %s\n", "npx jest"},
		{"/usr/local/bin/ls", "rm -rf %s\n", "ls"},
		{"build.gradle.kts", `tasks.register<Exec>("x") { commandLine("rm", "-rf", "%s") }`, "gradle x"},
	} {
		own := ""
		if strings.HasPrefix(c.command, "git") {
			own = "write origin/topic"
		}
		sessions[c.file] = []act{
			writing(c.file, strings.Replace(c.recipe, "%s", "/srv/data", 1)),
			running("go test ./...").gives("nothing"),
			running(c.command).gives(strings.TrimPrefix(own+"; run ?", "; ")),
			writing(c.file, strings.Replace(c.recipe, "%s", "dist", 1)),
			running(c.command).gives(cmp.Or(own, "nothing")),
		}
	}
	playEach(t, sessions)
}
