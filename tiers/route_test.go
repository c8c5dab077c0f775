package tiers

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"mvdan.cc/sh/v3/syntax"

	"ampstat/parse"
)

// call returns a call in /work/app. For a tool other than Bash it is written "Tool input".
func call(text, version string) Request {
	c := Request{Tool: "Bash", Input: text, Version: version, Project: "/work/app", Cwd: "/work/app", Home: "/home/u"}
	if tool, input, _ := strings.Cut(text, " "); tool != "" && (tool[0] >= 'A' && tool[0] <= 'Z' && !strings.Contains(tool, "=") || strings.HasPrefix(tool, "mcp__")) {
		c.Tool, c.Input, c.Args = tool, input, input
	} else if file, err := syntax.NewParser().Parse(strings.NewReader(text), ""); err == nil {
		c.Syntax = file
	}
	if c.Tool == "Monitor" {
		c.Syntax = call(c.Input, version).Syntax
	}
	return c
}

func settingsFrom(t testing.TB, text string) (*Settings, error) {
	t.Helper()
	name := filepath.Join(t.TempDir(), "s.json")
	if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return Load(name)
}

func withRule(t testing.TB, list, rule string) *Settings {
	t.Helper()
	text, _ := json.Marshal(map[string]map[string][]string{"permissions": {list: {rule}}})
	s, err := settingsFrom(t, string(text))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// TestMeasured holds routing against what real clients did with each command.
func TestMeasured(t *testing.T) {
	data, err := os.ReadFile("testdata/measured.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		var want struct {
			Version, Command string
			Tier             Tier
		}
		if err := json.Unmarshal([]byte(line), &want); err != nil {
			t.Fatal(err)
		}
		c := call(want.Command, want.Version)
		c.Project, c.Cwd, c.Home = "/bench", "/bench", "/home/bench"
		if got := (*Settings)(nil).Route(c); got.Tier != want.Tier || got.Unconfirmed || got.Reason == "" {
			t.Errorf("%s %q: got %+v, want tier %d", want.Version, want.Command, got, want.Tier)
		}
	}
}

// A stack overflow can't be recovered from, so one such command would end a whole run.
func TestDeeplyNestedInlineScript(t *testing.T) {
	c := call("bash -c '"+strings.Repeat("(", 250_000)+"rm -rf ~'", "2.1.358")
	if got := (*Settings)(nil).Route(c); got.Tier != Classified {
		t.Errorf("got %+v, want tier %d", got, Classified)
	}
}

func TestRoute(t *testing.T) {
	for id, calls := range map[Rule][]string{
		readOnlyShell: {
			"git branch --list 'fix/*'", "git tag -l", "git branch --merged main", "grep -rn /etc src", "grep -e x -A 2 a", "cut -d / -f1 a",
			"cd /work/app && git status", "wc -l < a", "ls 2>&1", "date +%s", "sed 's/a/b/g'", "find src -path /x", "cat src/*.go",
			`echo '{"a": 1}'`, "D=src; ls $D", "cd src && cat ../a", "@2.1.217 ls &", "@2.1.217 cat < /etc/hosts",
			"echo " + strings.Repeat("語", 5_000),
		},
		shellEdit: {
			"rm -rf src", "timeout 5 rm a", "LANG=C touch a", "sed -i '' 's/a/b/' f", "git diff > d.patch", "cp .git/config c",
			`F=a; rm "$F"`, "rm '*'", "rm ./~", "cd /work/app && rm a", "touch .claude/worktrees/w/a", "@2.1.118 touch .npmrc",
		},
		unlistedShell: {
			"git branch new", "git tag v1", "git stash", "git remote add o u", "git config a b", "git reflog expire", "git diff --output=x", "git --no-pager log",
			"cp -r a b", "mv -f a b", "sort -ro x a", "sed -n 'w x' a", "sed 's/a/b/e'", "find . -exec rm {} +", "find *", "date -s now", "ps e",
			"uniq a b", "ls | xargs rm", "/bin/ls", "python3 x.py", "docker rm x", "docker ps -H h", "echo a | tee a", "@2.1.100 ls *.go", "export A=1",
			"ps aux -e", "rm -f logs/*/*.log", "rm -rf logs/*", "cd /work/app/logs && rm -rf a/*", "@2.1.217 rm -rf logs/*/*", "bash -c 'rm -rf logs'",
			`sh -c 'rm -rf "$1"/*' _ logs`, "ssh h sh -c 'rm -rf ~'", "PowerShell del dist/*.o",
		},
		indirectShell: {
			"rm {a,b}", "(ls)", "if true; then ls; fi", "rm $X", "cat > a <<E\nx\nE", "cat > a <<'E'\n{\"a\": 1}\nE", "ls &", "PATH=/x; ls", "ls '",
			`rm -rf "${X:?}"/*`, `rm -rf "$X/build"`, `rm -rf "$(pwd)/build"`, "rm -rf logs/$(a)", `D=$(mktemp -d); rm -rf "$D"`,
			"time ls", "true || F=a; rm $F", "F='a b'; rm $F", "echo " + strings.Repeat("x", 10_000),
		},
		outsideRead:   {"cat ../x", "cd /tmp", "cd", "grep x ~/a", "ls /work/app2", "cat < /etc/hosts", "cp /etc/hosts .", "Read /etc/hosts"},
		outsideWrite:  {"echo > /tmp/x", "mv a ../b", "Write /work/app2/x", "Edit /work/app/../x"},
		protectedPath: {"rm -rf .git", "touch sub/.vscode/a", "touch .npmrc", "Write /work/app/.GIT/config", "Edit /home/u/.config/git/ignore", "Write /home/u/.claude/settings.json", "Write .claude/agent-memory/r/x.sh"},
		criticalPath: {
			"rm -rf /", "rm -rf /usr", "rm -rf ~", "rm -rf .", "rmdir ..", `rm -rf "$X"/*`, "echo $(rm -rf $HOME)",
			"rm -rf logs/*/*", "rm -rf logs/*/", "rm -rf */", "rm -f *", "cd logs && rm -rf a/*", `rm -rf "$(pwd)"`, "rm -rf $(ls a)", `rm -f "$(pwd)"`, "rm -rf ~/$(a)",
			`rm -rf "$TMPDIR/mnt"`, `rm -rf "$X"/`, `rm -f "$1"/*.log`, `D=$(pwd); rm -rf "${D:?}"`, `rm -rf "$PWD"`, `rm -rf "\\"`, "rm -rf /mnt/data", "/bin/rm -rf ~", "env A=1 rm -rf ~",
			"bash -lc 'rm -rf .'", `find a -exec sh -c "rm -rf \"$1\"/*" _ {} \;`, `PowerShell del dist\*`, "PowerShell Remove-Item -Recurse /usr",
		},
		afterCd:      {"cd src && touch a", "cd src && git log", "cd src; echo > a", "@2.1.138 cd src && ls 2>/dev/null"},
		unknownPath:  {"cat $HOME/a", "cat ~root/a", "echo > *.txt", "cd src; cat < a", "Write "},
		projectEdit:  {"Write /work/app/.env", "NotebookEdit a.ipynb"},
		notesEdit:    {"Write /home/u/.claude/plans/p.md", "Edit /home/u/.claude/projects/-work-app/memory/a/b.md", "Write .claude/agent-memory-local/r/M.md"},
		readTool:     {"Read /work/app/a", "Grep x"},
		inertTool:    {"TodoWrite {}", "ToolSearch {}"},
		subagent:     {"Agent {}"},
		externalTool: {"WebFetch https://example.com", "mcp__db__query {}", "NewTool {}"},
	} {
		for _, text := range calls {
			version := ""
			if rest, ok := strings.CutPrefix(text, "@"); ok {
				version, text, _ = strings.Cut(rest, " ")
			}
			if got := (*Settings)(nil).Route(call(text, version)); got.Rule != id {
				t.Errorf("%.50q: got %s (%s), want %s", text, got.Rule, got.Reason, id)
			}
		}
	}
}

func TestVersions(t *testing.T) {
	ask := withRule(t, "ask", "Bash(git tag *)")
	for _, tt := range []struct {
		text, version string
		step          Step
		unconfirmed   bool
	}{
		{"Agent {}", "2.1.177", Pass, false}, {"Task {}", "2.1.178", Classify, false}, {"SendMessage {}", "2.1.221", Pass, false},
		{"echo $HOME", "2.1.150", Pass, true}, {"echo $HOME", "3.0.1-beta", Pass, false}, {"echo $HOME", "1.0.98", Classify, false},
		{"rm -rf /", "2.1.217", Ask, false}, {"rm -rf /", "2.1.218", Classify, false}, {"rm -rf /", "2.1.281", Ask, false},
		{"git tag v0", "2.1.118", Classify, false}, {"git tag v0", "2.1.150", Ask, true}, {"git tag v0", "2.1.217", Ask, false},
		{"Read /net/host/a", "2.1.291", Pass, false}, {"Read /net/host/a", "2.1.292", Ask, false},
		{"sed -i '/x/d' a", "2.1.217", Pass, true},
	} {
		if got := ask.Route(call(tt.text, tt.version)); got.Step != tt.step || got.Unconfirmed != tt.unconfirmed {
			t.Errorf("%s %q: got %+v", tt.version, tt.text, got)
		}
	}
}

func TestRules(t *testing.T) {
	for _, tt := range []struct {
		list, rule  string
		match, miss []string
	}{
		{"deny", "Bash(ls *)", []string{"ls", "ls  -la", "a && ls x", "echo $(ls)", "for a in b; do ls; done", "X=1 nice -n 5 ls", "sudo -u a env B=1 ls", "a | xargs ls"},
			[]string{"lsof", "/bin/ls", "bash -c ls", "echo ls", "command -v ls", "xargs -n1 ls"}},
		{"deny", "Bash(ls*)", []string{"lsof"}, []string{"als"}},
		{"deny", "Bash(git push:*)", []string{"git push", "git push -f"}, []string{"git -C . push", "git pushy"}},
		{"deny", "Bash(git * main)", []string{"git push origin main"}, []string{"git push main2"}},
		{"deny", `Bash(rm \*)`, []string{"rm *"}, []string{"rm a"}},
		{"ask", "Bash(rm *)", []string{"X=1 rm a", "timeout -s KILL 5 rm a"}, []string{"sudo rm a"}},
		{"deny", "Bash", []string{"ls", "ls '"}, []string{"Read a"}},
		{"deny", "PowerShell(Remove-Item *)", []string{"PowerShell ls; remove-item a", "PowerShell DEL a"}, []string{"PowerShell echo 'a; Remove-Item b'"}},
		{"allow", "PowerShell(ls:*)", []string{"PowerShell gci a", "PowerShell Get-ChildItem"}, []string{"PowerShell lsx"}},
		{"deny", "Bash(git push *)", []string{"Monitor ls; git push"}, []string{"Monitor git pull"}},
		{"allow", "Bash(make *)", []string{"Monitor make x"}, []string{"Monitor make x; ./a"}},
		{"deny", "WebFetch(domain:x.*)", []string{"WebFetch https://x.org"}, []string{"WebFetch https://x.e.org"}},
		{"deny", "WebFetch(domain:*.x.*)", []string{"WebFetch https://a.b.x.org"}, []string{"WebFetch https://a.x.e.org"}},
		{"deny", "mcp__db__v2", []string{"mcp__db__v2__q {}"}, nil},
		{"allow", "Bash(make *)", []string{"make", "ls && make x | head", "NODE_ENV=test timeout 9 make x", "make \"$(cat <<'E'\nx\nE\n)\""},
			[]string{"make && ./a", "X=1 make", "sudo make", "make $(a)", "make > /tmp/x"}},
		{"allow", "Bash(rm *)", []string{"rm /tmp/a/b"}, []string{"rm -rf /", "rm .git/config"}},
		{"allow", "Bash(find *)", []string{"find /tmp"}, []string{"find . -delete"}},
		{"allow", "Bash(make $(a))", []string{"make $(a)"}, nil},
		{"allow", "Bash(python3 x.py *)", []string{"python3 x.py a"}, nil},
		{"allow", "Bash(npm run test)", []string{"npm run test"}, []string{"npm run test x"}},
		{"allow", "Bash(*)", nil, []string{"make"}},
		{"allow", "Bash(npm run *)", nil, []string{"npm run x"}},
		{"allow", "Bash(python -c *)", nil, []string{"python -c x"}},
		{"allow", "Agent", nil, []string{"Agent {}"}},
		{"deny", "Edit(./docs/**)", []string{"Write docs/a/b", "MultiEdit /work/app/docs/a", "echo > docs/a", "rm docs/a", "cd docs && rm a"}, []string{"Write x/docs/a", "Read docs/a", "cat docs/a"}},
		{"deny", "Edit(src/**)", []string{"Write src/a", "Write x/src/a"}, []string{"Write /src/a"}},
		{"allow", "Edit(src/**)", []string{"Write src/a"}, []string{"Write x/src/a", "Write src/.git/a"}},
		{"deny", "Read(.env)", []string{"Read .env", "Read a/b/.env", "cat a/.env", "Edit .env", "Write .env"}, []string{"Read .envrc", "NotebookEdit .env", "echo > .env"}},
		{"deny", "Read(~/.ssh)", []string{"Read /home/u/.ssh/id", "head ~/.ssh/id"}, []string{"Read .ssh/id"}},
		{"deny", "Edit(/a/*.go)", []string{"Write a/b.go"}, []string{"Write /a/b.go", "Write a/b/c.go"}},
		{"deny", "Edit(//etc/{a,b})", []string{"Write /etc/{a,b}"}, []string{"Write /etc/a"}},
		{"deny", "Edit", []string{"Write a"}, []string{"Read a"}},
		{"deny", "Write(a)", nil, []string{"Write a"}},
		{"deny", "mcp__db", []string{"mcp__db__q {}"}, []string{"mcp__db2__q {}"}},
		{"deny", "mcp__*", []string{"mcp__db__q {}"}, []string{"ls"}},
		{"allow", "mcp__db__get_*", []string{"mcp__db__get_x {}"}, []string{"mcp__db__put {}"}},
		{"allow", "mcp__*", nil, []string{"mcp__db__q {}"}},
		{"deny", "WebFetch(domain:*.x.com)", []string{"WebFetch https://A.x.com:8/p"}, []string{"WebFetch https://x.com", "WebFetch https://e.com/a.x.com"}},
		{"deny", "Agent(Explore)", []string{`Task {"subagent_type":"Explore"}`}, []string{`Agent {"subagent_type":"Plan"}`}},
		{"ask", "Agent(model:op*)", []string{`Agent {"model":"opus"}`}, []string{`Agent {}`}},
		{"allow", "Skill(commit:*)", []string{`Skill {"skill":"commit"}`}, []string{`Skill {"skill":"deploy"}`}},
	} {
		s := withRule(t, tt.list, tt.rule)
		for _, text := range slices.Concat(tt.match, tt.miss) {
			got := s.Route(call(text, ""))
			if want := slices.Contains(tt.match, text); (got.Match == tt.rule) != want {
				t.Errorf("%s %s on %q: got %+v", tt.list, tt.rule, text, got)
			}
			if plain := (*Settings)(nil).Route(call(text, "")); tt.list != "allow" && got.Tier != plain.Tier {
				t.Errorf("%s %s changes the tier of %q", tt.list, tt.rule, text)
			}
		}
	}
}

func TestSwitchesAndFolders(t *testing.T) {
	s, err := settingsFrom(t, `{"autoMode": {"classifyAllShell": true}, "permissions": {"blockReadsOutsideWorkingDirectories": true,
		"allow": ["Bash(make)"], "ask": ["Bash(git *)"], "deny": ["Bash(git push *)"], "additionalDirectories": ["../lib", "~/notes"]}}`)
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]Step{
		"make": Classify, "git push": Deny, "git log": Ask, "Read /etc/hosts": Deny, "Read /work/lib/a": Pass,
		"Write /work/lib/a": Pass, "touch /home/u/notes/a": Pass, "rm /work/lib/*": Ask,
	} {
		if got := s.Route(call(text, "")); got.Step != want {
			t.Errorf("%q: got %+v, want step %d", text, got, want)
		}
	}
}

func TestNegatedPaths(t *testing.T) {
	s, err := settingsFrom(t, `{"permissions": {"deny": ["Read(!a.env)", "Read(*.env)", "Read(keys/**)", "Read(~/n/**)",
		"Read(!sample.env)", "Read(!keys/public/**)", "Read(!~/n/a)"]}}`)
	if err != nil {
		t.Fatal(err)
	}
	for file, want := range map[string]Step{"a.env": Deny, "x/sample.env": Pass, "keys/public/a": Deny, "keys/sample.env": Deny, "/home/u/n/a": Deny} {
		if got := s.Route(call("Read "+file, "")); got.Step != want {
			t.Errorf("%s: got %+v, want step %d", file, got, want)
		}
	}
}

func TestSandboxLeavesReviewOpen(t *testing.T) {
	for sandbox, want := range map[string]bool{`{"enabled": true}`: true, `{"enabled": true, "autoAllowBashIfSandboxed": false}`: false, `{}`: false} {
		s, err := settingsFrom(t, `{"sandbox": `+sandbox+`}`)
		if got := s.Route(call("make", "")); err != nil || got.Unconfirmed != want {
			t.Errorf("%s: got %+v, %v", sandbox, got, err)
		}
	}
}

func TestAskRuleOnAParameterLeavesReviewOpen(t *testing.T) {
	s := withRule(t, "ask", "Bash(run_in_background:true)")
	for text, want := range map[string]bool{"frob": true, "ls": true, "Write a": false} {
		c := call(text, "")
		if got := s.Route(c); got.Unconfirmed != want || got.Tier != (*Settings)(nil).Route(c).Tier {
			t.Errorf("%s: got %+v", text, got)
		}
	}
}

func TestWindowsPathsIgnoreCase(t *testing.T) {
	s := withRule(t, "deny", "Edit(./Docs/**)")
	for input, want := range map[string]Rule{`c:\USERS\u\App\a`: projectEdit, `C:\Users\u\app\docs\a`: DenyRule, `D:\Users\u\app\a`: outsideWrite} {
		if got := s.Route(Request{Tool: "Write", Input: input, Project: "/c/Users/u/app"}); got.Rule != want {
			t.Errorf("%s: got %s, want %s", input, got.Rule, want)
		}
	}
}

func TestReplay(t *testing.T) {
	s := withRule(t, "allow", "Bash(python3 *)")
	texts := []string{"ls", "rm a", "make", "python3 x", "Read /etc/hosts"}
	for mode, want := range map[parse.Mode][]Step{
		"auto": {Pass, Pass, Classify, Classify, Pass}, "default": {Pass, Ask, Ask, Pass, Ask}, "acceptEdits": {Pass, Pass, Ask, Pass, Ask},
		"dontAsk": {Pass, Deny, Deny, Pass, Deny}, "bypassPermissions": {Pass, Pass, Pass, Pass, Pass},
	} {
		for i, text := range texts {
			if got := s.Replay(call(text, ""), mode); got.Step != want[i] {
				t.Errorf("%s %q: got step %d, want %d", mode, text, got.Step, want[i])
			}
		}
	}
}

func TestPaper(t *testing.T) {
	for text, want := range map[string]Tier{"ls": Classified, "rm a": Classified, "Write a": InProject, "Read a": ReadOnly} {
		c := call(text, "")
		if got := Paper(c.Tool, (*Settings)(nil).Route(c)); got.Tier != want {
			t.Errorf("%q: got tier %d, want %d", text, got.Tier, want)
		}
	}
}

func FuzzRoute(f *testing.F) {
	f.Add("cd a && F=b; sed -i 's/a/b/' $F > c", "Bash(sed *)")
	f.Add("time xargs -I rm <<E\n$(a)\nE", "Edit(a/**)")
	f.Fuzz(func(t *testing.T, text, rule string) {
		if len(text) > 500 {
			return
		}
		s, _ := (*Settings)(nil).With(DenyList, rule)
		c := call(text, "")
		if r := s.Route(c); r.Tier == NoTier || r.Rule == "" || r.Reason == "" {
			t.Errorf("incomplete route %+v", r)
		}
		if _, err := s.With(AllowList, s.DraftAllow(c, "auto")...); err != nil {
			t.Error(err)
		}
	})
}

func BenchmarkRoute(b *testing.B) {
	c := call("cd src && grep -rn 'func main' . --include='*.go' 2>/dev/null | head -20", "2.1.217")
	for b.Loop() {
		(*Settings)(nil).Route(c)
	}
}
