package redact

import (
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

const (
	digits = "0123456789"
	lowers = "abcdefghijklmnopqrstuvwxyz"
	uppers = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
)

var alphabets = map[byte]string{
	'R': digits + lowers + uppers, 'B': digits + lowers + uppers + "+/", 'H': digits + "abcdef",
	'L': digits + lowers, 'U': digits + uppers, 'D': digits,
}

var blank = regexp.MustCompile(`[RBHLUD][1-9][0-9]?`)

// fill makes up the values of a case, so that no token stands in the repository.
func fill(c string, rng *rand.Rand) string {
	c = strings.NewReplacer("⏎", "\n", "UUID", "H8-H4-H4-H4-H12").Replace(c)
	return blank.ReplaceAllStringFunc(c, func(code string) string {
		n, _ := strconv.Atoi(code[1:])
		alphabet, text := alphabets[code[0]], make([]byte, n)
		for i := range text {
			text[i] = alphabet[rng.IntN(len(alphabet))]
		}
		return string(text)
	})
}

// Chance gives some short values that read as words, so a few draws of a case may fail.
func TestCases(t *testing.T) {
	const draws, mayFail = 100, 3
	text, err := os.ReadFile("testdata/cases.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		rng, failed, example := rand.New(rand.NewPCG(1, 2)), 0, ""
		for range draws {
			c := fill(line, rng)
			got, want := String(textOf(c)), textOf(marked.ReplaceAllLiteralString(c, Mask))
			if got != want || String(got) != got {
				failed, example = failed+1, got
			}
		}
		if failed > mayFail {
			t.Errorf("%d of %d: %s\n got %q", failed, draws, line, example)
		}
	}
}

func TestEveryShapeIsMaskedAndNamed(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, sh := range builtin().Shapes {
		for _, prefix := range sh.Prefixes {
			token := prefix + fill("R70"+strings.Repeat(".R20", sh.Dots), rng)
			want := Secret{token, sh.Kind, true}
			if got := new(Masker).Skim(`one\ntwo\n` + token + `\nthree`); len(got) != 1 || got[0] != want {
				t.Errorf("%s: got %v", prefix, got)
			}
		}
	}
}

func TestLearnedSecretIsMaskedInParts(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	first, second := fill("R20", rng), fill("R20", rng)
	var m Masker
	m.Learn("SECRET=" + first + "/" + second + " PASSWORD=hunter2")
	for text, want := range map[string]string{
		"rm /srv/" + second:      "rm /srv/" + Mask,
		"run " + first[:5] + "…": "run " + Mask + "…",
		"x" + first + "x":        "x" + Mask + "x",
		"hunter2 hunter23":       Mask + " hunter23",
	} {
		if got := m.String(text); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestNoLimitToLearning(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	var m Masker
	var tokens []string
	for i := range 5000 {
		tokens = append(tokens, fill("R23D1", rng))
		m.Learn(fmt.Sprintf("TOKEN_%d=%s", i, tokens[i]))
	}
	if got := m.String(strings.Join(tokens, " ")); strings.Count(got, Mask) != len(tokens) {
		t.Errorf("%d of %d are masked", strings.Count(got, Mask), len(tokens))
	}
}

func TestOnlyRealSecretsAreSure(t *testing.T) {
	for c, want := range map[string]bool{
		"the token is R32": true, "PGPASSWORD=R16 psql": true, "gh secret set A -b R24": true,
		"PGPASSWORD=postgres psql": false, "TOKEN=test-R20": false, "key used by the old R24": false,
		"ghp_" + strings.Repeat("x", 36): false, "AKIAU9EXAMPLE": false, "eyJR60": false,
		"csrf-token: R32": false, "GPG_KEY=H40": false, "'GPG_KEY': 'H40'": false, "GPG_KEY=R64": true,
		"GPG_PASSPHRASE=H40": true, "gpg -d a; API_KEY=H40": true,
	} {
		got := new(Masker).Learn(fill(c, rand.New(rand.NewPCG(1, 2))))
		if len(got) != 1 || got[0].Sure != want {
			t.Errorf("%s: got %v", c, got)
		}
	}
}

func TestWhatACallSaysOfItsOutput(t *testing.T) {
	for _, c := range []struct {
		input, output string
		secret        bool
	}{
		{"gh auth token", `R28\n`, true},
		{"cat ~/.vault-token", "R28", true},
		{"kubectl get secret db -o jsonpath='{.data.password}' | base64 -d", "R28", true},
		{"/repo/.env.local", "A=1\nMAILER=R28\n", true},
		{"git commit -m 'Fix the token' && git rev-parse HEAD", "H40", false},
		{"docker run -d -e TOKEN=x --name web nginx", "H64", false},
		{"sha256sum < token.txt", "H64", false},
		{"python -c 'print(os.environ)'", "SHEET=R28", false},
		{"uuidgen", "UUID", false},
	} {
		output := fill(c.output, rand.New(rand.NewPCG(1, 2)))
		if got := new(Masker).LearnOutput(c.input, output); (len(got) > 0) != c.secret {
			t.Errorf("%s: got %v", c.input, got)
		}
	}
}

func TestPasswordInAReply(t *testing.T) {
	for reply, want := range map[string]int{"sure, it's Summer2031!": 1, "ask Maria": 0, "it is in ticket 20311": 0} {
		if got := new(Masker).LearnReply("I need the database password.", reply); len(got) != want {
			t.Errorf("%s: got %v", reply, got)
		}
	}
}

func TestToolsNameIsACue(t *testing.T) {
	arguments := fill(`{"name":"MAILER","value":"R28"}`, rand.New(rand.NewPCG(1, 2)))
	for tool, want := range map[string]int{"mcp__ci__create_secret": 1, "mcp__ci__create_variable": 0} {
		if got := new(Masker).LearnArguments(tool, arguments); len(got) != want {
			t.Errorf("%s: got %v", tool, got)
		}
	}
}
