package parse

import (
	"slices"
	"testing"

	"ampstat/parse/internal/reader"
)

func TestADenialShowsTheModeOfItsTurn(t *testing.T) {
	denied := Gate{Decision: Blocked, By: ByClassifier}
	calls := []*Call{{}, nil, {}, {Gate: denied}, {}, nil, {}, {Mode: "default", Gate: denied}, {}}
	steps := make([]reader.Step, len(calls))
	steps[1].Message, steps[5].Message = &Message{Kind: Plan}, &Message{Kind: Typed}
	recoverModes(steps, calls, Auto)
	var got []Mode
	for _, c := range calls {
		if c != nil {
			got = append(got, c.Mode)
		}
	}
	if want := []Mode{"", Auto, Auto, Auto, "", "default", ""}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
