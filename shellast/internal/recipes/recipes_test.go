package recipes

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// An example is a file, the arguments of a call, and the commands that it gives, one to a line.
// ? stands for Unknown. An example without one is also held against the real program.
type example struct{ text, args, want string }

var makeExamples = []example{
	{".PHONY: a\n%.o: %.c\n\tcc $<\na: b c ; echo a # kept\nb: c\n\t@-echo $@ $^\nc:\n\techo c\n", "", "echo c\necho b c\necho a # kept"},
	{".DEFAULT_GOAL := b\na:\n\techo a\nb:\n\techo b\n", "", "echo b"},
	{"A = $(B)\nB = 1\nC := $(B)\nB = 2\nC += $(B)\nD ?= d\nx:\n\techo $(A) ${C} $D $$A\n", "", "echo 2 1 2 d $A"},
	{"A = a\noverride B = b\nx:\n\techo $(A) $(B)\n", "A=1 x B=2", "echo 1 b"},
	{"A = a \\\n   b# note\nx:\n\techo $(A) \\\n\t  c\n\n# note\n\techo d\n", "", "echo a b \\\n  c\necho d"},
	{"A = a # note\nx:\n\trm $(A)/b\n", "", "rm a /b"},
	{"E = prod\nifeq ($(E), prod)\nD = p\nelse ifdef E\nD = q\nelse\nD = r\nendif\nx:\nifneq \"$(D)\" \"p\"\n\techo no\nendif\n\techo $(D)\n", "", "echo p"},
	{"define wipe\nrm $(1)\n@rm $(2)\nendef\nx:\n\t$(call wipe,a,b)\n", "", "rm a\nrm b"},
	{"S = a.c d/b.c\nx:\n\t$(RM) $(S:.c=.o) $(patsubst %.c,o/%,$(notdir $(S))) $(foreach s,$(S),$(dir $s))\n", "", "rm -f a.o d/b.o o/a o/b ./ d/"},
	{"D = a\nx: D = b\nx: y\ny:\n\trm $(D)\nz:\n\trm $(D)\n", "x z", "rm b\nrm a"},
	{"drop-%:\n\tdropdb $*\n", "drop-shop", "dropdb shop"},
	{"all: a.o b.o\na.o b.o: %.o: %.s\n\tcc $< -o $(@F)\na.s b.s:\n", "", "cc a.s -o a.o\ncc b.s -o b.o"},
	{"x::\n\techo 1\nx::\n\techo 2\ny:\n\techo 3\ny:\n\techo 4\n", "x y", "echo 1\necho 2\necho 4"},
	{"x: a | c\nx: b\n\techo $^\na b c:\n\techo $@\n", "", "echo b\necho a\necho c\necho b a"},
	{".RECIPEPREFIX = >\nx:\n>echo a\n", "", "echo a"},
	{"define t\n$(1):\n\trm $$@\nendef\n$(foreach n,a b,$(eval $(call t,$(n))))\n", "b", "rm b"},
	{"db\\:reset:\n\techo $(if $(filter a,a b),y,n)\n", "db:reset", "echo y"},
	{"\ufeffx:\r\n\techo a\r\n", "x", "echo a"},
	{"D := $(shell date)\nx:\n\trm $(D) $(OUTSIDE) $(wildcard *)\n", "", "date\nrm ? ? ?"},
	{"D = a\nifdef CI\nD = b\nendif\nx:\n\trm $(D)\n", "", "rm ?"},
	{"D = a\ninclude unseen.mk\nE = e\nx:\n\trm $(D) $(E)\n", "", "rm ? e"},
}

var justExamples = []example{
	{"# note\na: b && c\n  @echo a\nb:\n\t-echo b\n\n\techo \\\n\t  b2\nc: b\n  echo c\n", "", "echo b\necho b2\necho a\necho b\necho b2\necho c"},
	{"d := 'a' / \"b\" + e\ne := 'c'\nx:\n  rm {{d}} {{ e }} {{{{e}}\n", "x", "rm a/bc c {{e}}"},
	{"d := 'a'\nx:\n  rm {{d}}\n", "d=b x", "rm b"},
	{"x a b='2' *c:\n  echo {{a}} {{b}} {{c}}.\n", "x 1", "echo 1 2 ."},
	{"x a +c:\n  echo {{a}} {{c}}\n", "x 1 2 3", "echo 1 2 3"},
	{"alias y := x\n[private]\n@x a: (z a + '1' 'q')\n  echo {{a}}\nz b c:\n  echo {{b}} {{c}}\nw:\n  echo w\n", "y p w", "echo p1 q\necho p\necho w"},
	{"e := 'p'\nd := if e == 'q' { 'a' } else if e != 'q' { 'b' } else { 'c' }\nx:\n  rm {{quote(d)}} {{join('a', 'b')}}\n", "", "rm 'b' a/b"},
	{"set shell := ['bash', '-c']\n[windows]\nx:\n  del a\n[unix]\nx:\n  rm a\n", "x", "rm a"},
	{"x:\n  #!/bin/sh\n  cd a\n  rm b\n", "", "#!/bin/sh\ncd a\nrm b"},
	{"d := `date`\nx:\n  rm {{d}} {{env_var('X')}} {{uuid()}}\n", "", "date\nrm ? ? ?"},
}

// overBudget is the value of the panic by which a test's Setting ends a reader.
type overBudget struct{}

func testSetting() Setting {
	budget := 100_000
	unknown := func(string) (string, bool) { return "", false }
	return Setting{Dir: "/r", Getenv: unknown, File: unknown, Spend: func(steps int) {
		if budget -= steps; budget < 0 {
			panic(overBudget{})
		}
	}}
}

func readMake(text, args string) ([]Step, error) {
	return Make(text, strings.Fields(args), testSetting())
}

func readJust(text, args string) ([]Step, error) {
	return Just(text, strings.Fields(args), "/r", testSetting())
}

var readers = []struct {
	program, file string
	read          func(text, args string) ([]Step, error)
	examples      []example
}{
	{"make", "Makefile", readMake, makeExamples},
	{"just", "justfile", readJust, justExamples},
}

func TestExamples(t *testing.T) {
	for _, r := range readers {
		for _, ex := range r.examples {
			steps, err := r.read(ex.text, ex.args)
			var got strings.Builder
			for _, step := range steps {
				got.WriteString(strings.ReplaceAll(step.Script, Unknown, "?") + "\n")
			}
			if err != nil || strings.TrimSpace(got.String()) != ex.want {
				t.Errorf("%s %s on %q:\n got %q, %v\nwant %q", r.program, ex.args, ex.text, got.String(), err, ex.want)
			}
		}
	}
}

func TestExamplesAgainstRealPrograms(t *testing.T) {
	for _, r := range readers {
		t.Run(r.program, func(t *testing.T) {
			if _, err := exec.LookPath(r.program); err != nil {
				t.Skip(err)
			}
			for _, ex := range r.examples {
				if strings.Contains(ex.want, "?") {
					continue
				}
				cmd := exec.CommandContext(t.Context(), r.program, append([]string{"-n"}, strings.Fields(ex.args)...)...)
				cmd.Dir, cmd.Env = t.TempDir(), []string{"LC_ALL=C"}
				if err := os.WriteFile(filepath.Join(cmd.Dir, r.file), []byte(ex.text), 0o600); err != nil {
					t.Fatal(err)
				}
				run := cmd.Output
				if r.program == "just" {
					run = cmd.CombinedOutput
				}
				if got, err := run(); err != nil || strings.TrimSpace(string(got)) != ex.want {
					t.Errorf("%s on %q:\n got %q, %v\nwant %q", ex.args, ex.text, got, err, ex.want)
				}
			}
		})
	}
}

func TestEndlessFilesAreRefused(t *testing.T) {
	if _, err := readMake("A = $(A)\nx:\n\trm $(A)\n", ""); err == nil {
		t.Error("a variable that refers to itself has a value")
	}
	if _, err := readJust("x a: (x a + 'a')\n", "x a"); err == nil {
		t.Error("a recipe that depends on itself has an end")
	}
}

func FuzzReaders(f *testing.F) {
	for _, r := range readers {
		for _, ex := range r.examples {
			f.Add(ex.text, ex.args)
		}
	}
	f.Add(`{"scripts": {"a": "b", `, "")
	f.Add("> a@1 b /c\n> d\n$ e", "")
	f.Fuzz(func(_ *testing.T, text, args string) {
		defer func() {
			if r := recover(); r != nil && r != (overBudget{}) {
				panic(r)
			}
		}()
		ReadPackage(text)
		Echoes(text)
		BareEchoes(text)
		for _, r := range readers {
			_, _ = r.read(text, args)
		}
	})
}
