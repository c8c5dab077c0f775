// Package modeltest runs tables of example commands through the resolver, and through the real
// programs.
//
// A table is a txtar archive. Its files are those of the working folder, all known to the resolver.
// Its comment holds the examples, each of which starts with "$ " and may go on for several lines.
package modeltest

import (
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"ampstat/shellast"
)

const cwd = "/w"

// world maps absolute paths to content.
type world map[string]string

func (w world) File(path string) (string, bool) {
	text, ok := w[path]
	return text, ok
}

func (world) List(shellast.Kind, []shellast.Effect) (shellast.Listing, bool) {
	return shellast.Listing{}, false
}

func (w world) resolve(command string) []shellast.Effect {
	var builtIn *shellast.Resolver
	return builtIn.Shell(command, shellast.Env{Cwd: cwd, Home: "/home/u", World: w}).Effects
}

func load(t *testing.T, table string) (examples []string, w world) {
	t.Helper()
	archive, err := txtar.ParseFile(table)
	if err != nil {
		t.Fatal(err)
	}
	w = world{}
	for _, f := range archive.Files {
		w[cwd+"/"+f.Name] = string(f.Data)
	}
	examples = strings.Split("\n"+string(archive.Comment), "\n$ ")[1:]
	if len(examples) == 0 {
		t.Fatalf("%s has no examples", table)
	}
	return examples, w
}

// Effects checks examples that end in a line "=> effect; effect", in the notation of describe.
// Reads of ordinary files are left out, unless the line names one.
func Effects(t *testing.T, table string) {
	t.Helper()
	examples, w := load(t, table)
	for _, example := range examples {
		command, rest, _ := strings.Cut(example, "\n=> ")
		want, _, _ := strings.Cut(rest, "\n")
		var got []string
		for _, e := range w.resolve(command) {
			wantedRead := e.Kind == shellast.File && strings.Contains(want, "read ")
			if e.Changes() || e.Kind == shellast.Secret || wantedRead {
				got = append(got, describe(e))
			}
		}
		if got == nil {
			got = []string{"nothing"}
		}
		if all := strings.Join(got, "; "); all != want {
			t.Errorf("$ %s\n got: %s\nwant: %s", command, all, want)
		}
	}
}

// describe spells an effect as `verb [kind] target [+trait] [="content"]`. A pattern starts with ~,
// and an unknown target is ?. Partial JSON follows ≈, with ? for its blanks.
func describe(e shellast.Effect) string {
	if e.Opaque() {
		return "opaque"
	}
	parts := []string{string(e.Verb)}
	if e.Kind == shellast.Secret {
		parts = nil
	}
	if e.Kind != shellast.File {
		parts = append(parts, string(e.Kind))
	}
	switch target := strings.TrimPrefix(e.Target, cwd+"/"); e.Certainty {
	case shellast.Exact:
		parts = append(parts, target)
	case shellast.Pattern:
		parts = append(parts, "~"+target)
	default:
		parts = append(parts, "?")
	}
	for _, trait := range e.Traits.Names() {
		parts = append(parts, "+"+trait)
	}
	if e.Content != nil {
		parts = append(parts, "="+strconv.Quote(*e.Content))
	} else if e.PartialJSON != "" {
		parts = append(parts, "≈"+strconv.Quote(strings.ReplaceAll(e.PartialJSON, shellast.Blank, "?")))
	}
	return strings.Join(parts, " ")
}

// Fuzz feeds programs to a command that reads one from the file "program" and data from "input".
func Fuzz(f *testing.F, command string, seeds ...string) {
	for _, seed := range seeds {
		f.Add(seed, "{\"a\": [1, \"b c\"]}\n")
	}
	f.Fuzz(func(t *testing.T, program, input string) {
		w := world{cwd + "/program": program, cwd + "/input": input}
		for _, e := range w.resolve(command + " >stdout") {
			if e.Opaque() && strings.Contains(e.Provenance, "runtime error") {
				t.Fatal(e.Provenance)
			}
		}
	})
}
