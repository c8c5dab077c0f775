package programs_test

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf16"

	"ampstat/shellast"
	"ampstat/shellast/internal/programs/table"
)

func load(t *testing.T, contents ...string) (*shellast.Resolver, error) {
	t.Helper()
	var files []string
	for _, content := range contents {
		name := filepath.Join(t.TempDir(), "p.yaml")
		if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		files = append(files, name)
	}
	return shellast.NewResolver(files...)
}

const head = "version: 1\nprograms:\n"

func TestMistakes(t *testing.T) {
	for content, want := range map[string]string{
		"":                                              ":1: the file is empty",
		"programs: {a: none}":                           ":1: version: 1 is missing",
		"version: 2":                                    `:1: version "2"`,
		"- a":                                           ":1: expected keys",
		"version: 1\nprogram: {}":                       `:2: unknown key "program"`,
		"version: 1\n---\nversion: 1":                   ":2: a second YAML document",
		head + "\ta: none":                              ":3: not valid YAML: indent with spaces",
		head + "  a:\n":                                 ":3: expected an effect",
		head + "  a:\n    dose: none":                   `:4: unknown key "dose"`,
		head + "  a: {valued: -x}":                      ":3: the entry needs",
		head + "  a: none\n  b, a: none":                `:4: "a" is given twice`,
		head + "  ./a: none":                            `:3: "./a" is a path`,
		head + "  a b: none":                            `:3: "a b" has a space`,
		head + "  a: erase file <1>":                    `:3: unknown verb "erase"`,
		head + "  a: delete <1>":                        `:3: "delete <1>" needs a kind`,
		head + "  a: delete file <one>":                 ":3: unknown placeholder <one>",
		head + "  a: delete file <1":                    ":3: the placeholder <1 is not closed",
		head + "  a: delete file <value>":               ":3: <value> is a flag's value",
		head + "  a: task +hard":                        `:3: unknown trait "hard"`,
		head + "  a: {model: gti}":                      `:3: unknown model "gti"`,
		head + "  a: {does: none, ordered: maybe}":      ":3: expected true or false",
		head + "  a: {does: none, dry_run: dry}":        `:3: the flag "dry" needs its dashes`,
		head + "  a: {does: task, examples: {a: none}}": `:3: the example gives "task a", not "none"`,
		"version: 1\nmcp:\n  a: {commands: {b: none}}":  `:3: unknown key "commands"`,
	} {
		if _, err := load(t, content); err == nil || !strings.Contains(err.Error(), "p.yaml"+want) {
			t.Errorf("%q\n got: %v\nwant: p.yaml%s", content, err, want)
		}
	}
}

func TestEncodings(t *testing.T) {
	const content = head + "  zap: delete file <all>\n"
	windows := "\ufeff" + strings.ReplaceAll(content, "\n", "\r\n")
	encode := func(order binary.AppendByteOrder) string {
		var b []byte
		for _, unit := range utf16.Encode([]rune(windows)) {
			b = order.AppendUint16(b, unit)
		}
		return string(b)
	}
	for _, saved := range []string{content, windows, encode(binary.LittleEndian), encode(binary.BigEndian)} {
		r, err := load(t, saved)
		if err != nil {
			t.Fatalf("%q: %v", saved, err)
		}
		if got := resolve(r, table.Example{Input: "zap a"}); got != "delete file /repo/a" {
			t.Errorf("%q: got %s", saved, got)
		}
	}
}

func TestUserEntriesWin(t *testing.T) {
	r, err := load(t, head+"  rm: none\n  git: none\n", head+"  git: task\n  k: {model: kubectl}\nmcp: {pods_delete: none}")
	if err != nil {
		t.Fatal(err)
	}
	for ex, want := range map[table.Example]string{
		{Input: "rm a"}:                               "none",
		{Input: "git push"}:                           "task git",
		{Input: "k delete po a -n dev"}:               "delete k8s dev/pod/a",
		{Input: "mcp__k__pods_delete {}", Tool: true}: "none",
	} {
		if got := resolve(r, ex); got != want {
			t.Errorf("%s: got %s, want %s", ex.Input, got, want)
		}
	}
}

func TestGuesses(t *testing.T) {
	for call, want := range map[string]string{
		`mcp__x__deleteRecord {}`:                "delete program ? +guessed",
		`mcp__x__delete_record {"dry_run":true}`: "none",
		`mcp__x__slack_post_message {}`:          "send program ? +guessed",
		`mcp__x__get_or_create_user {}`:          "write program ? +guessed",
		`mcp__x__get_and_frob {}`:                "opaque",
		`mcp__x__list_tables not json`:           "none",
		`mcp__x__execute_sql {}`:                 "opaque",
		`mcp__x__apply_change {"sql":"a"}`:       "opaque",
		`mcp__x__query {}`:                       "opaque",
	} {
		if got := resolve(nil, table.Example{Input: call, Tool: true}); got != want {
			t.Errorf("%s: got %s, want %s", call, got, want)
		}
	}
}

// Loading a file checks its examples, so this runs those of the manual.
func TestManual(t *testing.T) {
	page, err := os.ReadFile("../../../docs/programs.md")
	if err != nil {
		t.Fatal(err)
	}
	blocks := strings.Split(string(page), "```yaml\n")[1:]
	if len(blocks) == 0 {
		t.Fatal("the manual has no example")
	}
	for _, block := range blocks {
		content, _, _ := strings.Cut(block, "```")
		if _, err := load(t, content); err != nil || !strings.Contains(content, "examples:") {
			t.Errorf("%v, or no examples, in:\n%s", err, content)
		}
	}
}

// Every example is cut short and has each word made unknown or empty, which no model may crash on.
func TestMangledExamples(t *testing.T) {
	for _, f := range builtinFiles(t) {
		for _, e := range f.Programs {
			for _, ex := range e.Examples {
				words := strings.Fields(ex.Input)
				for i := 1; i < len(words); i++ {
					for _, w := range []string{"", `""`, "$X", `"$X"`, "*", "--"} {
						start := strings.Join(words[:i], " ") + " " + w
						mustResolve(t, start)
						mustResolve(t, start+" "+strings.Join(words[i+1:], " "))
					}
				}
			}
		}
	}
}

func mustResolve(t *testing.T, command string) {
	env := env
	env.World = world
	for _, e := range (*shellast.Resolver)(nil).Shell(command, env).Effects {
		if e.Certainty == "" || strings.Contains(e.Provenance, "runtime error") {
			t.Errorf("%s: %+v", command, e)
		}
	}
}

func FuzzPrograms(f *testing.F) {
	for _, file := range builtinFiles(f) {
		for _, e := range file.Programs {
			if len(e.Examples) > 4 {
				for _, ex := range e.Examples {
					f.Add(ex.Input)
				}
			}
		}
	}
	f.Fuzz(mustResolve)
}

func TestTableOfTheFirstRelease(t *testing.T) {
	_, err := load(t, head+`
  shipit:
    does: delete cloud shipit/<1>
    examples: {shipit --hard web: delete cloud shipit/web}
  pg:
    model: psql
    examples: {pg -d app -c 'drop table t': delete database postgres/t}
  hub:
    model: gh
    examples: {hub pr merge 1: write github pr/1}
`)
	if err != nil {
		t.Error(err)
	}
}
