package knownfiles

import (
	"fmt"
	"testing"

	"ampstat/shellast"
)

func removal(target string, certainty shellast.Certainty) shellast.Effect {
	return shellast.Effect{
		Verb: shellast.Delete, Kind: shellast.File, Target: target, Certainty: certainty, Program: "rm",
	}
}

func TestDrop(t *testing.T) {
	const file = "/repo/src/a.sh"
	for _, c := range []struct {
		change shellast.Effect
		stays  bool
	}{
		{removal(file, shellast.Exact), false},
		{removal("/repo", shellast.Exact), false},
		{removal("/", shellast.Exact), false},
		{removal("/repo/sr", shellast.Exact), true},
		{removal("/repo/src/*.sh", shellast.Pattern), false},
		{removal("/repo/s*", shellast.Pattern), false},
		{removal("/{repo/src,srv}/*", shellast.Pattern), false},
		{removal("**/*.sh", shellast.Pattern), false},
		{removal("/repo/src/*.o", shellast.Pattern), true},
		{removal("$DIR", shellast.Unknown), false},
	} {
		var files Files
		files.Set(file, Literal("old"))
		files.Drop(c.change, "/repo")
		if _, known := files.Get(file)(); known != c.stays {
			t.Errorf("after a change of %s: known is %v", c.change.Target, known)
		}
		files.Set(file, Literal("new"))
		if text, _ := files.Get(file)(); text != "new" {
			t.Errorf("written after a change of %s: got %q", c.change.Target, text)
		}
	}
}

func TestAGlobThatGaveWayStillCounts(t *testing.T) {
	var files Files
	files.Set("/repo/a.sh", Literal("a"))
	files.Drop(removal("/repo/*.sh", shellast.Pattern), "/repo")
	files.Set("/repo/b.sh", Literal("b"))
	for i := range maxGlobs {
		files.Drop(removal(fmt.Sprint("/repo/*.o", i), shellast.Pattern), "/repo")
	}
	_, knowsA := files.Get("/repo/a.sh")()
	_, knowsB := files.Get("/repo/b.sh")()
	if knowsA || !knowsB || len(files.paths["/repo"].globs) != maxGlobs {
		t.Errorf("knows a: %v, knows b: %v, with %d globs", knowsA, knowsB, len(files.paths["/repo"].globs))
	}
}
