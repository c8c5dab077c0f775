package powershell_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"ampstat/shellast"
	"ampstat/shellast/internal/programs/table"
)

var (
	builtIn *shellast.Resolver
	windows = shellast.Env{Cwd: `C:\Users\me\app`, Home: `C:\Users\me`, Branch: "topic"}
)

// windowsCases returns the commands of testdata/windows.txt, each with its expected effects.
func windowsCases(t testing.TB) (cases [][2]string) {
	text, err := os.ReadFile("testdata/windows.txt")
	if err != nil {
		t.Fatal(err)
	}
	command := ""
	for line := range strings.Lines(string(text)) {
		if want, ok := strings.CutPrefix(line, "\t=> "); ok {
			cases, command = append(cases, [2]string{command, strings.TrimSpace(want)}), ""
		} else if line[0] != '#' {
			command += line
		}
	}
	return cases
}

func TestWindows(t *testing.T) {
	for _, c := range windowsCases(t) {
		resolve := builtIn.PowerShell
		command, isBash := strings.CutPrefix(strings.TrimSpace(c[0]), "bash: ")
		if isBash {
			resolve = builtIn.Shell
		}
		got := strings.ReplaceAll(table.Describe(resolve(command, windows).Effects), "/c/Users/me/app", ".")
		if got != c[1] {
			t.Errorf("%s\n got: %s\nwant: %s", command, got, c[1])
		}
	}
}

func TestFolderAfterwards(t *testing.T) {
	for command, want := range map[string]string{
		`git status`:                   "/c/Users/me/app",
		`cd ..\lib; exit`:              "/c/Users/me/lib",
		`pushd D:\a; popd`:             "/c/Users/me/app",
		`cmd /c cd src; pwsh -c cd ..`: "/c/Users/me/app",
		`if (Test-Path a) { cd a }`:    "",
		`cd $unset`:                    "",
		`cd HKCU:\Software`:            "",
	} {
		if got := builtIn.PowerShell(command, windows).Cwd; got != want {
			t.Errorf("after %s the folder is %q, not %q", command, got, want)
		}
	}
}

func TestMissingFolder(t *testing.T) {
	env := windows
	env.Output = func() string {
		return "Set-Location: Cannot find path 'D:\\old\n | files' because it does not exist."
	}
	for command, want := range map[string]string{
		`cd 'D:\old files'; rm a`:          "delete file /c/Users/me/app/a",
		`cd 'D:\old files' && rm a`:        "delete file /d/old files/a",
		`cd 'D:\old files' -ea Stop; rm a`: "delete file /d/old files/a",
		`cd D:\old; rm a`:                  "delete file /d/old/a",
	} {
		if got := table.Describe(builtIn.PowerShell(command, env).Effects); got != want {
			t.Errorf("%s\n got: %s\nwant: %s", command, got, want)
		}
	}
}

func TestShownFile(t *testing.T) {
	for command, want := range map[string]string{
		`Get-Content -Raw .\a`: "/c/Users/me/app/a",
		`gc a -Tail 3`:         "",
		`gc a, b`:              "",
		`gc *.md`:              "",
		`gc a | sort`:          "",
		`'a:'; gc a`:           "",
		`echo (gc a) b`:        "",
	} {
		if got := builtIn.PowerShell(command, windows).Shows; got != want {
			t.Errorf("%s shows %q, not %q", command, got, want)
		}
	}
}

func TestUsersCmdlets(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/powershell.md")
	if err != nil {
		t.Fatal(err)
	}
	_, example, _ := strings.Cut(string(manual), "```yaml\n")
	example, _, _ = strings.Cut(example, "```")
	file := t.TempDir() + "/cmdlets.yaml"
	write(t, file, example+"  Get-Content: write log reads\n")
	r, err := shellast.NewResolver(file)
	if err != nil {
		t.Fatal(err)
	}
	got := table.Describe(r.Shell(`pwsh -c 'REMOVE-SITE a; Get-Content b'`, windows).Effects)
	if want := "delete cloud site/a/live; write log reads"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestLimits(t *testing.T) {
	for name, command := range map[string]string{
		"length":      strings.Repeat("ls;", 100_000),
		"parentheses": strings.Repeat("(", 100_000),
		"strings":     strings.Repeat(`"$(`, 50_000),
		"operators":   "1" + strings.Repeat("+1", 100_000),
		"members":     "$a" + strings.Repeat(".b", 100_000),
		"chain":       strings.Repeat("ls&&", 50_000) + "ls",
		"recursion":   "function f { f; f }; f",
		"evaluation":  "$a = 'iex $a'; iex $a",
		"processes":   "$env:A = 'pwsh -c $env:A'; iex $env:A",
		"loops":       "1..999 | % { 1..999 | % { 1..999 } }",
		"lists":       "$a = 1, 1;" + strings.Repeat("$a = $a, $a;", 60) + "$a.b; ft $a",
		"cmd":         "cmd /c " + strings.Repeat("cmd /c ", 5000) + "ver",
	} {
		t.Run(name, func(t *testing.T) {
			effects := builtIn.PowerShell(command, windows).Effects
			if !slices.ContainsFunc(effects, shellast.Effect.Opaque) {
				t.Error("the call is not unknown")
			}
			checkEffects(t, effects)
		})
	}
}

func checkEffects(t *testing.T, effects []shellast.Effect) {
	for _, e := range effects {
		switch {
		case e.Verb == "" || e.Kind == "" || e.Certainty == "":
			t.Errorf("incomplete effect %+v", e)
		case strings.HasPrefix(e.Provenance, "the analysis failed"):
			t.Error(e.Provenance)
		case e.Kind == shellast.File && e.Certainty == shellast.Exact &&
			e.Host == "" && !strings.HasPrefix(e.Target, "/"):
			t.Errorf("exact target %q is not absolute", e.Target)
		}
	}
}

func FuzzPowerShell(f *testing.F) {
	for _, command := range confirmCases(f) {
		f.Add(command)
	}
	for _, c := range windowsCases(f) {
		f.Add(c[0])
	}
	f.Fuzz(func(t *testing.T, command string) {
		checkEffects(t, builtIn.PowerShell(command, windows).Effects)
	})
}
