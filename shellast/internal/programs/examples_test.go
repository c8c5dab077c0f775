package programs_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ampstat/shellast"
	"ampstat/shellast/internal/programs"
	"ampstat/shellast/internal/programs/table"
)

var env = shellast.Env{Cwd: "/repo", Home: "/home/me", Branch: "topic"}

func resolve(r *shellast.Resolver, ex table.Example) string {
	if ex.Tool {
		tool, args, _ := strings.Cut(ex.Input, " ")
		return table.Describe(r.MCP(tool, args, env).Effects)
	}
	if ex.PowerShell {
		return table.Describe(r.PowerShell(ex.Input, env).Effects)
	}
	return table.Describe(r.Shell(ex.Input, env).Effects)
}

// builtinFiles decodes the built-in table whole, examples included.
func builtinFiles(t testing.TB) map[string]*table.File {
	names, err := filepath.Glob("data/*.yaml")
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]*table.File{}
	for _, name := range names {
		data, err := os.ReadFile(name)
		if err == nil {
			files[name], err = table.Decode(name, data, programs.Models)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return files
}

func TestBuiltinExamples(t *testing.T) {
	listed, shown := map[string]string{}, 0
	for name, f := range builtinFiles(t) {
		for _, e := range slices.Concat(f.Programs, f.Cmdlets, f.Tools) {
			if len(e.Examples) == 0 {
				t.Errorf("%s: %s has no examples", name, e.Names[0])
			}
			for _, ex := range e.Examples {
				if got := resolve(nil, ex); got != ex.Want {
					t.Errorf("%s:%d: %s\n got: %s\nwant: %s", ex.File, ex.Line, ex.Input, got, ex.Want)
				}
			}
		}
		for _, e := range f.Programs {
			for _, program := range e.Names {
				if other := listed[program]; other != "" {
					t.Errorf("%s is in both %s and %s", program, other, name)
				}
				listed[program] = name
				if m, user := (*programs.Table)(nil).Model(program); m == nil || user {
					t.Errorf("%s: the index misses %s", name, program)
				}
				if slices.ContainsFunc(e.Examples, func(ex table.Example) bool {
					return ex.Want != "opaque" && strings.HasPrefix(ex.Input+" ", program+" ")
				}) {
					shown++
				}
			}
		}
	}
	t.Logf("%d programs are listed, and %d have an example of their own that is not opaque", len(listed), shown)
	if shown < 200 {
		t.Errorf("only %d programs have examples", shown)
	}
}
