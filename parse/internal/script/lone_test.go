package script

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

const loneSample = "const r = await tools.exec_command({\n  cmd: \"a \\\"é\\\" <b\\n\", \"n\":10, tty: true,\n});\ntext(r.output);\n"

// isLone reports whether loneCall takes source, and fails if it does and the full parser reads it otherwise.
func isLone(t *testing.T, source string) bool {
	t.Helper()
	got, ok := loneCall(source)
	if !ok {
		return false
	}
	if want, err := follow(source); err != nil || !slices.Equal(want, []Call{got}) {
		t.Fatalf("%q: got %v, and the full parser %v, %v", source, got, want, err)
	}
	return true
}

func TestLoneCallsAgree(t *testing.T) {
	pieces := append(strings.Fields(`" \ , : { } ( ) ; 0 1 _ a . ' \x \u \1 n:1, "":1, true //`), "", " ", "\n", "\r", "\u2028", "\xff")
	rng := rand.New(rand.NewPCG(1, 2))
	lone := 0
	for range 50_000 {
		source := loneSample
		for range 1 + rng.IntN(2) {
			at := rng.IntN(len(source))
			source = source[:at] + pieces[rng.IntN(len(pieces))] + source[min(len(source), at+rng.IntN(3)):]
		}
		if isLone(t, source) {
			lone++
		}
	}
	if !isLone(t, loneSample) || lone < 2000 {
		t.Errorf("the sample is not taken, or only %d of its variants are", lone)
	}
}

func FuzzLoneCall(f *testing.F) {
	f.Add(loneSample)
	f.Fuzz(func(t *testing.T, source string) { isLone(t, source) })
}
