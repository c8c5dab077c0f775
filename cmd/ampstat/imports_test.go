package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// The program is inert and its stages are layered: both are promises that an import could break unnoticed.
func TestImports(t *testing.T) {
	mayUse := map[string][]string{
		"parse": nil, "shellast": nil, "stats": nil,
		"tiers":  {"parse", "shellast"},
		"oracle": {"parse", "shellast"},
		"corpus": {"parse", "shellast", "tiers", "oracle"},
		"cmd":    {"parse", "shellast", "tiers", "oracle", "corpus", "stats"},
	}
	const root = "../.."
	err := fs.WalkDir(os.DirFS(root), ".", func(name string, _ fs.DirEntry, err error) error {
		// The benchmark and the tests' helpers are no part of the program, and run others.
		if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") ||
			strings.HasPrefix(name, "cmd/internal/bench/") || strings.Contains(name, "test/") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(root, name), nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		from, _, _ := strings.Cut(name, "/")
		for _, spec := range file.Imports {
			path, _ := strconv.Unquote(spec.Path.Value)
			inside, ours := strings.CutPrefix(path, "ampstat/")
			to, _, _ := strings.Cut(inside, "/")
			if ours && to != from && !slices.Contains(mayUse[from], to) ||
				slices.Contains([]string{"net", "net/http", "os/exec", "os/user", "plugin", "mvdan.cc/sh/v3/interp"}, path) {
				t.Errorf("%s imports %s", name, path)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
