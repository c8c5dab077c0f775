package scan

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// sameIndex reports whether compact takes text, and fails if it does and index reads it otherwise.
func sameIndex(t *testing.T, text string) bool {
	t.Helper()
	if !vectors {
		t.Skip("the processor has no vector instructions")
	}
	// What follows a line in the window must not matter.
	src := []byte(text + strings.Repeat(`"}\`, blockSize))[:len(text)]
	fast, slow := doc{nodes: make([]node, 0, len(text))}, doc{}
	if !fast.compact(src) {
		return false
	}
	if n, err := slow.index(src); err != nil || n != len(src) || !slices.Equal(fast.nodes, slow.nodes) {
		t.Fatalf("%s: index stops at %d (%v) with %v, and compact gives %v", text, n, err, slow.nodes, fast.nodes)
	}
	return true
}

const compactSample = `{"a":[1,-2.5,true,false,null,{},[],"",[{"b\\":"c\"d"}]],"e":{"f":10}}`

func TestCompactTakesEscapesAtEveryPlace(t *testing.T) {
	for pad := range 2 * blockSize {
		for _, run := range []int{0, 1, 2, 3, 4, 63, 64, 65, 130} {
			text := `{"` + strings.Repeat("x", pad) + strings.Repeat(`\`, run) + `"`[:run%2] + `":[` + strings.Repeat(`"",`, pad) + compactSample + `]}`
			if !sameIndex(t, text) {
				t.Fatalf("%s is not taken", text)
			}
		}
	}
}

func TestCompactAgreesOnDamagedRecords(t *testing.T) {
	const alphabet = `{}[]",:\-.1e tn`
	rng := rand.New(rand.NewPCG(1, 2))
	taken := 0
	for range 100_000 {
		text := compactSample
		for range 1 + rng.IntN(2) {
			at, c := rng.IntN(len(text)), rng.IntN(len(alphabet))
			text = text[:at] + alphabet[c:c+rng.IntN(2)] + text[min(len(text), at+rng.IntN(4)):]
		}
		if sameIndex(t, text) {
			taken++
		}
	}
	if taken < 5000 {
		t.Errorf("only %d records were taken", taken)
	}
}

func TestCompactLeavesWhatItHasNoRoomFor(t *testing.T) {
	for _, text := range []string{`{"a":[` + strings.Repeat(`"",`, 500) + `""]}`, "{" + strings.Repeat(`"`, 5000) + "}"} {
		d := doc{nodes: make([]node, 0, 100)}
		if d.compact(append(make([]byte, 0, 2*len(text)), text...)) {
			t.Errorf("%.20s… is taken", text)
		}
	}
}

func TestCompactKeepsTheLimitOnValues(t *testing.T) {
	text := `{"a":[` + strings.Repeat("0,", MaxValues) + "0]}"
	d := doc{nodes: make([]node, 0, MaxValues+100)}
	if d.compact(append(make([]byte, 0, len(text)+blockSize), text...)) {
		t.Error("it takes a record that index refuses")
	}
}

func FuzzCompact(f *testing.F) {
	f.Add(compactSample)
	f.Add(strings.Repeat(`{"a":`, MaxDepth+1) + "1" + strings.Repeat("}", MaxDepth+1))
	f.Fuzz(func(t *testing.T, text string) { sameIndex(t, text) })
}
