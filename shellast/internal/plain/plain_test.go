package plain

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"mvdan.cc/sh/v3/syntax"
)

// agrees reports whether src is plain, and fails if it is and the full parser reads it otherwise.
func agrees(t *testing.T, src string) bool {
	t.Helper()
	got := Parse(src)
	if got == nil {
		return false
	}
	want, err := syntax.NewParser(syntax.KeepComments(true)).Parse(strings.NewReader(src), "")
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Fatalf("%q: the full parser gives another tree (error: %v)", src, err)
	}
	return true
}

func TestCommonCommandsArePlain(t *testing.T) {
	for _, src := range []string{
		`sed -n '1,200p' f`,
		`grep -rn "a\|\"b" --include='*.go' . 2>/dev/null | head -5`,
		`cd ~/x && go test ./... 2>&1 | tail || echo "" >> log; git show HEAD^{tree};`,
		strings.Repeat(`echo "a\\" 'b\' `+strings.Repeat("c", 100)+"; ", 25),
	} {
		if !agrees(t, src) {
			t.Errorf("%q is not plain", src)
		}
	}
}

func TestRandomCommandsAgree(t *testing.T) {
	pieces := strings.Fields(`a ls 2 12 = x=1 'a' "b" "" '' "\"" "\\" '\' "$x" '$(x)' | || && ; > >> >& 2>&1 { } {a} ]] * é
		if then elif else fi while until for in select do done case esac function time coproc let
		declare local export readonly typeset nameref @test`)
	rng := rand.New(rand.NewPCG(1, 2))
	plain := 0
	for range 50_000 {
		src := []string{"", "a ", " b"}[rng.IntN(3)]
		for range 1 + rng.IntN(7) {
			if rng.IntN(5) == 0 {
				src += string(rune(rng.IntN(128)))
			} else {
				src += pieces[rng.IntN(1+rng.IntN(len(pieces)))]
			}
			src += strings.Repeat(" ", rng.IntN(2))
		}
		if agrees(t, src) {
			plain++
		}
	}
	if plain < 5000 {
		t.Errorf("only %d commands were plain", plain)
	}
}
