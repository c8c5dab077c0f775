package findings

import (
	"fmt"
	"testing"

	"ampstat/shellast"
)

// The index must keep few candidates for each question, however many aims it holds.
func TestCandidatesStayFew(t *testing.T) {
	const n = 2000
	removal := func(format string, i int, certainty shellast.Certainty) shellast.Effect {
		target := fmt.Sprintf(format, i)
		return shellast.Effect{Verb: shellast.Delete, Kind: shellast.File, Target: target, Certainty: certainty}
	}
	x := newTargetIndex()
	for i := range n {
		for _, aim := range []shellast.Effect{
			removal("/srv/f%d.db", i, shellast.Exact), removal("/srv/*.o%d", i, shellast.Pattern),
			removal("/srv/same%d", 0, shellast.Exact),
		} {
			x.add(reach{attempt: &attempt{}, aim: aim, target: aim.Target})
		}
	}
	for i := range n {
		byGlob := x.meeting(removal("/srv/f%d.*", i, shellast.Pattern))
		byName := x.meeting(removal("/srv/a.o%d", i, shellast.Exact))
		if len(byGlob) != 1 || len(byName) != 1 {
			t.Fatalf("number %d meets %d aims by a glob, and %d by a name", i, len(byGlob), len(byName))
		}
	}
	tried := 0
	for _, s := range x.searches {
		tried += s.done
	}
	for _, patterns := range x.patterns {
		tried += len(patterns) * len(patterns)
	}
	if tried > 5*n || len(x.shapes)+len(x.filed) > 30 {
		t.Errorf("%d candidates in %d shapes", tried, len(x.shapes)+len(x.filed))
	}
}
