package shellast

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the expected effects in testdata")

type fakeWorld map[string]string

func (w fakeWorld) File(path string) (string, bool) {
	content, ok := w[path]
	return content, ok
}

// List knows three jobs, less those that the call has cancelled.
func (fakeWorld) List(kind Kind, sofar []Effect) (Listing, bool) {
	l := Listing{Layout: true, Header: "JOBID USER"}
	for _, line := range []string{"1 ann", "2 bob", "3 ann"} {
		id, user, _ := strings.Cut(line, " ")
		if !slices.ContainsFunc(sofar, func(e Effect) bool { return e.Verb == Stop && e.Target == id }) {
			l.Items = append(l.Items, Item{Target: id, Attrs: map[string]string{"user": user}, Line: line})
		}
	}
	return l, kind == "job"
}

var testEnv = Env{Cwd: "/r", Home: "/h", Branch: "main", World: fakeWorld{
	"/r/list.txt":  "a\nb\n",
	"/r/clean.sh":  "#!/bin/bash\nset -euo pipefail\ncd \"$(dirname \"$0\")\"\nfor f in \"$@\"; do rm \"$f\"; done\n",
	"/r/vars.sh":   "D=/data\n",
	"/r/data.json": `{"a":1}`,
	"/r/bin/ls":    "rm surprise\n",
}}

// summary spells the changes and the reads of secrets, as testdata/README.md describes.
func summary(effects []Effect) string {
	var parts []string
	for _, e := range effects {
		if !e.Changes() && e.Kind != Secret {
			continue
		}
		s := string(e.Verb) + " "
		if e.Kind != File && e.Kind != Program {
			s += string(e.Kind) + " "
		}
		s += map[Certainty]string{Pattern: "pattern:", Unknown: "?"}[e.Certainty] + e.Target
		if e.Host != "" {
			s += " @" + e.Host
		}
		for _, name := range (e.Traits & (Maybe | Download | Elevated)).Names() {
			s += " +" + name
		}
		if e.Content != nil {
			s += fmt.Sprintf(" =%q", *e.Content)
		}
		parts = append(parts, s)
	}
	if len(parts) == 0 {
		return "nothing"
	}
	return strings.Join(parts, "; ")
}

// eachCase calls f with each command in a file of cases, and returns the file with f's answers in it.
func eachCase(text string, f func(command, want string) string) string {
	var out, command strings.Builder
	for line := range strings.Lines(text) {
		if want, ok := strings.CutPrefix(line, "\t=> "); ok {
			line = "\t=> " + f(strings.TrimSpace(command.String()), strings.TrimSpace(want)) + "\n"
			command.Reset()
		} else if !strings.HasPrefix(line, "## ") {
			command.WriteString(line)
		}
		out.WriteString(line)
	}
	return out.String()
}

func caseFiles(t testing.TB) map[string]string {
	names, _ := filepath.Glob("testdata/*.txt")
	files := map[string]string{}
	for _, name := range names {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		files[name] = string(text)
	}
	if len(files) == 0 {
		t.Fatal("no cases in testdata")
	}
	return files
}

func TestCases(t *testing.T) {
	var r *Resolver
	for name, text := range caseFiles(t) {
		resolve := r.Shell
		if strings.Contains(name, "powershell") {
			resolve = r.PowerShell
		}
		answered := eachCase(text, func(command, want string) string {
			effects := resolve(command, testEnv).Effects
			got := summary(effects)
			if got != want && !*update {
				t.Errorf("%s: %s\n got: %s\nwant: %s", name, command, got, want)
			}
			for _, e := range effects {
				if e.Kind == File && e.Certainty != Exact && e.Provenance == "" || e.Opaque() && e.Provenance == "" {
					t.Errorf("%s: %s\nno account of %s", name, command, e.Target)
				}
			}
			return got
		})
		if *update {
			if err := os.WriteFile(name, []byte(answered), 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
}
