package powershell_test

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bmatcuk/doublestar/v4"

	"ampstat/shellast"
	"ampstat/shellast/internal/programs/table"
)

// pwsh runs a script in real PowerShell, with dir as its folder and its home.
func pwsh(t *testing.T, dir, script string) []byte {
	t.Helper()
	if _, err := exec.LookPath("pwsh"); err != nil && os.Getenv("AMPSTAT_REQUIRE_TOOLS") == "1" {
		t.Fatal("pwsh is missing")
	} else if err != nil {
		t.Skip("pwsh is missing")
	}
	write(t, dir+"/main.ps1", script)
	cmd := exec.CommandContext(t.Context(), "pwsh", "-NoProfile", "-NonInteractive", "-File", "main.ps1")
	cmd.Dir = dir
	cmd.Env = append(os.Environ(), "HOME="+dir, "POWERSHELL_TELEMETRY_OPTOUT=1", "POWERSHELL_UPDATECHECK=Off")
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("pwsh: %v\n%s", err, out)
	}
	return out
}

func write(t *testing.T, path, content string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

// A world has the content of files by their paths.
type world map[string]string

func (w world) File(path string) (string, bool) {
	content, ok := w[path]
	return content, ok
}

func (world) List(shellast.Kind, []shellast.Effect) (shellast.Listing, bool) {
	return shellast.Listing{}, false
}

func filesIn(t *testing.T, dir string) world {
	w := world{}
	err := filepath.WalkDir(dir, func(path string, d fs.DirEntry, err error) error {
		if err != nil || d.IsDir() {
			return err
		}
		content, err := os.ReadFile(path)
		w[path] = string(content)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func confirmCases(t testing.TB) []string {
	text, err := os.ReadFile("testdata/confirm.ps1")
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSpace(string(text)), "\n\n")[1:]
}

func TestAgainstPwsh(t *testing.T) {
	root, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	cases := confirmCases(t)
	folder := func(i int) string { return fmt.Sprint(root, "/", i) }
	before := make([]world, len(cases))
	for i, command := range cases {
		for _, name := range strings.Fields("a.txt b.txt c.log [x].txt sub/d.txt sub/deep/e.log") {
			write(t, folder(i)+"/"+name, "in "+name+"\n")
		}
		write(t, folder(i)+".ps1", command)
		before[i] = filesIn(t, folder(i))
	}
	// One process runs them all, since it is slow to start.
	pwsh(t, root, fmt.Sprintf(`foreach ($case in 0..%d) {
		Set-Location "$PSScriptRoot/$case"
		[Environment]::CurrentDirectory = $PWD
		try { & "$PSScriptRoot/$case.ps1" } catch {}
	}
	exit 0`, len(cases)-1))
	for i, command := range cases {
		env := shellast.Env{Cwd: folder(i), World: before[i]}
		effects := slices.DeleteFunc(builtIn.PowerShell(command, env).Effects, func(e shellast.Effect) bool {
			return !e.Changes()
		})
		for _, fault := range compare(command, effects, before[i], filesIn(t, folder(i))) {
			t.Errorf("%s\n%s; the effects are %s", command, fault, table.Describe(effects))
		}
	}
}

// compare requires an effect for every file that changed, and a change for every sure effect.
func compare(command string, effects []shellast.Effect, before, after world) (faults []string) {
	all := maps.Clone(before)
	maps.Copy(all, after)
	for path := range all {
		old, existed := before[path]
		now, exists := after[path]
		covers := func(e shellast.Effect) bool {
			matches, _ := doublestar.Match(e.Target+"{,/**}", path)
			return (e.Verb == shellast.Write) == exists && (e.Certainty == shellast.Unknown ||
				e.Certainty == shellast.Exact && shellast.Within(path, e.Target) ||
				e.Certainty == shellast.Pattern && matches)
		}
		if (old != now || existed != exists) && !slices.ContainsFunc(effects, covers) {
			faults = append(faults, "no effect covers "+path)
		}
	}
	last := map[string]shellast.Effect{}
	for _, e := range effects {
		sure := e.Certainty == shellast.Exact && !e.Traits.Has(shellast.Maybe)
		switch {
		case sure:
			last[e.Target] = e
		case strings.HasSuffix(command, "# doubt") && !e.Opaque():
		case strings.HasSuffix(command, "# pattern") && e.Certainty == shellast.Pattern:
		default:
			faults = append(faults, e.Target+" is in doubt: "+e.Provenance)
		}
	}
	for path, e := range last {
		_, err := os.Stat(path)
		if exists := err == nil; exists != (e.Verb == shellast.Write) {
			faults = append(faults, fmt.Sprint("there was no ", e.Verb, " of ", path))
		} else if e.Content != nil && *e.Content != after[path] {
			faults = append(faults, fmt.Sprintf("%s holds %q, not %q", path, after[path], *e.Content))
		}
	}
	return faults
}

// A realCommand is what Get-Command says of a name.
type realCommand struct {
	Name       string
	Parameters []struct {
		Spellings []string
		Switch    bool
		Positions []int
	}
}

// windowsOnly has the aliases and programs that pwsh lacks on Linux, where most name a program.
const windowsOnly = `rm rmdir cp mv mkdir md ac tee cat ls sort write sleep compare diff ps kill start
	curl wget more clear cls help gsv spsv sasv gcim gwmi tnc`

func TestTableAgainstPwsh(t *testing.T) {
	const file = "../programs/data/cmdlets.yaml"
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	entries := table.MustDecode(file, string(data), nil).Cmdlets
	cmdlets := map[string]*table.Cmdlet{}
	table.IndexCmdlets(cmdlets, entries, false)
	var known map[string]realCommand
	out := pwsh(t, t.TempDir(), `$all = @{}
	foreach ($c in Get-Command -CommandType Alias, Cmdlet) {
		$real = Get-Command ($c.CommandType -eq 'Alias' -and $c.Definition ? $c.Definition : $c.Name) -ea Ignore
		if ($real.Source -notlike 'Microsoft.PowerShell.*') { continue }
		$all[$c.Name.ToLower()] = @{ Name = $real.Name; Parameters = @($real.Parameters.Values | % { @{
			Spellings = @($_.Name) + $_.Aliases; Switch = $_.SwitchParameter
			Positions = @($_.ParameterSets.Values.Position) } }) }
	}
	$all | ConvertTo-Json -Depth 5`)
	if err := json.Unmarshal(out, &known); err != nil {
		t.Fatal(err)
	}
	checked := 0
	for name, c := range cmdlets {
		command, ok := known[name]
		switch {
		case !ok && !strings.Contains(name, "-") && !slices.Contains(strings.Fields(windowsOnly), name):
			t.Errorf("pwsh has no alias %s", name)
		case !ok:
		case cmdlets[strings.ToLower(command.Name)] != c:
			t.Errorf("%s stands for %s, not for %s", name, command.Name, c.Name)
		case command.Name == c.Name:
			checked++
			checkParameters(t, c, command)
		}
	}
	if checked < 40 {
		t.Errorf("only %d entries were checked", checked)
	}
}

// looser has the parameters that an entry lists under another's name, or that only Windows has.
var looser = map[string]string{
	"ForEach-Object": "-MemberName -Parallel", "Invoke-WebRequest": "-CustomMethod",
	"Measure-Command": "-ScriptBlock", "New-Object": "-ComObject",
}

func checkParameters(t *testing.T, c *table.Cmdlet, command realCommand) {
	for i, parameter := range slices.Concat(c.Positional, c.Valued, c.Switches) {
		isSwitch := i >= len(c.Positional)+len(c.Valued)
		for spelling := range strings.SplitSeq(strings.TrimSuffix(parameter, "..."), "|") {
			fits := strings.Contains(looser[c.Name], spelling) || isSwitch && slices.Contains(c.Positional, spelling)
			for _, p := range command.Parameters {
				named := slices.ContainsFunc(p.Spellings, func(s string) bool { return strings.EqualFold("-"+s, spelling) })
				placed := i >= len(c.Positional) || slices.Contains(p.Positions, i)
				fits = fits || named && placed && p.Switch == isSwitch
			}
			if !fits {
				t.Errorf("%s has no %s as the table lists it", c.Name, spelling)
			}
		}
	}
}
