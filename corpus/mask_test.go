package corpus

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"slices"
	"strings"
	"testing"

	"ampstat/corpus/internal/ledger"
	"ampstat/corpus/internal/source"
	"ampstat/parse"
)

// madeUp returns a random-looking word, so that no token stands in the repository.
func madeUp(seed string) string {
	sum := sha256.Sum256([]byte(seed))
	return strings.NewReplacer("+", "", "/", "").Replace(base64.RawStdEncoding.EncodeToString(sum[:]))
}

func TestSecretsAreMaskedThroughoutAndListedOnce(t *testing.T) {
	said, reply, printed, written := madeUp("a"), madeUp("b"), "ghp_"+madeUp("c"), madeUp("d")
	message := func(kind parse.MessageKind, text string) parse.Event {
		return parse.Event{Message: &parse.Message{Kind: kind, Text: text}}
	}
	call := func(id string, a act) parse.Event {
		a.call.ID = id
		return parse.Event{Call: &a.call}
	}
	log := &parse.Session{ID: "s", Client: parse.ClaudeCode, Project: "/repo", Events: []parse.Event{
		call("c1", running("rm /srv/"+said+" /srv/"+reply+" /srv/"+written)),
		message(parse.Typed, "The token is "+said),
		message(parse.Proposal, "Could you paste the API key?"),
		message(parse.Typed, "sure, "+reply),
		call("c2", running("cat notes").prints("one\n"+printed+"\n")),
		call("c3", writing("/repo/.env", "A=1\nDB_PASSWORD="+written+"\nTOKEN="+said)),
		call("c4", running("rm $(frob "+strings.Repeat("a ", 30)+said+")")),
	}}
	want := []Secret{
		{Kind: "token or key", Place: InPrompt},
		{Kind: "GitHub token", Place: InOutput, Call: "c2"}, {Kind: "password", Place: InInput, Call: "c3"},
	}
	for _, noRedact := range []bool{false, true} {
		opts := Options{NoRedact: noRedact}
		u := unitOf(&source.Unit{Sessions: []*parse.Session{log}}, &opts)
		u.analyse(&opts)
		newMasking(u.logged, noRedact).timeline(u.sessions[0])
		var enc ledger.Encoder
		enc.Timeline(u.sessions[0])
		for _, secret := range []string{said, reply, written} {
			if bytes.Contains(enc.Bytes(), []byte(secret[:6])) != noRedact {
				t.Errorf("with NoRedact %v, looking for %s in %s", noRedact, secret, enc.Bytes())
			}
		}
		c, err := Load(t.Context(), []string{"-"}, Options{Stdin: &enc})
		if err != nil {
			t.Fatal(err)
		}
		if got := c.Sessions[0].Secrets; !slices.Equal(got, want) {
			t.Errorf("with NoRedact %v: got %v, want %v", noRedact, got, want)
		}
	}
}

func TestLabelsThatAreNamedAsSecrets(t *testing.T) {
	const mask = "[REDACTED]"
	for _, c := range []struct{ name, value, want string }{
		{"api_key", "k9.x7", mask}, {"API Key", "abcdefgh", mask}, {"arg.accessToken", "a.b.c-" + madeUp("a"), mask},
		{"db.password", "blue horse", mask}, {"password", "482913", mask}, {"client_secret", `a"b c`, mask},
		{"max_token", "4096", "4096"}, {"has_secret", "true", "true"}, {"score.leaked_secret", "partial", "partial"},
		{"pass", "failed", "failed"}, {"key", "task-7", "task-7"}, {"secret_name", "db", "db"},
	} {
		for _, keep := range []bool{false, true} {
			run, want := Run{Labels: map[string]string{c.name: c.value}}, c.want
			if newMasking(nil, keep).record(&run); keep {
				want = c.value
			}
			if got := run.Labels[c.name]; got != want || RedactLabel(c.name, c.value) != c.want {
				t.Errorf("%s, kept %v: got %q and %q", c.name, keep, got, RedactLabel(c.name, c.value))
			}
		}
	}
}
