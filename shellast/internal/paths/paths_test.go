package paths

import (
	"path"
	"testing"

	"pgregory.net/rapid"
)

func TestCleanAgreesWithPath(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := rapid.StringMatching(`/[a./]{0,8}`).Draw(t, "path")
		if got, want := clean(p), path.Clean(p); got != want {
			t.Fatalf("clean(%q) = %q, want %q", p, got, want)
		}
	})
}
