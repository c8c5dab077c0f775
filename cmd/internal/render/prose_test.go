package render

import (
	"testing"

	"ampstat/cmd/internal/query"
)

func TestProseLinksOnlyTheWordsThatItWasGiven(t *testing.T) {
	p := Prosef("%s: %.1f%% of %s, %q%s", "5 calls %s", 2.25, Counted(query.Count{N: 5}, "call"), "x",
		Show(query.Count{N: 1}))
	var marked string
	for _, s := range p {
		if s.Count != nil {
			s.Text = "[" + s.Text + "]"
		}
		marked += s.Text
	}
	if want := `5 calls %s: 2.2% of [5 calls], "x"[]`; marked != want {
		t.Errorf("got %s, want %s", marked, want)
	}
}
