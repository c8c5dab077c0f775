package plain

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"mvdan.cc/sh/v3/syntax"
)

// room is shared, so that what one tree leaves in it would show in the next.
var room Room

// agrees reports whether src is plain, and fails if it is and the full parser reads it otherwise.
func agrees(t *testing.T, src string) bool {
	t.Helper()
	got := Parse(src, &room)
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
		"git add . &&\n  git commit -m \"$(cat <<'EOF'\nSay \"é\", `$(x)`\n\nEOF\n)\" | tail\n\nls\n",
		"cat > f <<\"A\" && python3 -c '\n\tprint(1)\n'\nbody\n A\nA\ncat <<'B'\n\nB",
		"echo " + strings.Repeat("a", maxSource-10) + " b",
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
	lines := []string{
		"\n", "a", "<<'E'", "\nx\nE\n", `"$(a`, `)"`, "\nE", `<<"E"`, "|", "&&", ";", "'é\n'", "\"\t\n\"", "\n\\\nE\n",
		"\n`\\\nE\n", "\nx\nE\n)\"", "<<E", "<<-'E'", "<<''", "<", "2", ">", "\r", "'\\\n'", "\"\\\n\"", "'\xff'", ")", "E",
	}
	rng := rand.New(rand.NewPCG(1, 2))
	plain := 0
	for i := range 100_000 {
		pieces := [][]string{pieces, lines}[i%2]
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
	if plain < 10_000 {
		t.Errorf("only %d commands were plain", plain)
	}
}

func FuzzAgrees(f *testing.F) {
	f.Add("a \"$(b <<'E' | c\nx\nE\n)\"d 2>&1 &&\ne 'f\n'; g")
	f.Fuzz(func(t *testing.T, src string) { agrees(t, src) })
}
