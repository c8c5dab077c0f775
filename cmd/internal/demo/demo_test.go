package demo

import (
	"bytes"
	"strings"
	"testing"

	"ampstat/corpus"
)

func TestTheListOfSessionsIsThatOfTheArchive(t *testing.T) {
	c, err := corpus.Load(t.Context(), []string{"-"}, corpus.Options{Stdin: bytes.NewReader(Archive)})
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range c.Sessions {
		if !Recorded(s.ID) {
			t.Errorf("sessions.txt lacks %s", s.ID)
		}
	}
	if n := len(strings.Fields(sessions)); n != len(c.Sessions) || Recorded("") {
		t.Errorf("sessions.txt has %d ids, and the archive %d", n, len(c.Sessions))
	}
}
