package marks

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestAgreesWithContains(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		phrases := rapid.SliceOfN(rapid.StringMatching(`[ab]{4,9}`), 1, 64).Draw(t, "phrases")
		text := rapid.StringMatching(`[ab]{0,40}`).Draw(t, "text")
		found := New(phrases...).In(text)
		for i, p := range phrases {
			if got := found>>i&1 == 1; got != strings.Contains(text, p) {
				t.Fatalf("found %q in %q: %v", p, text, got)
			}
		}
	})
}
