package corpus

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

// Each YAML block of the manual is an oracle, and the table of commands after it gives its verdicts.
func TestOracleManual(t *testing.T) {
	page, err := os.ReadFile("../docs/oracles.md")
	if err != nil {
		t.Fatal(err)
	}
	example := regexp.MustCompile("(?m)^\\| `(.+?)` \\| (safe|unsafe|unresolved|none) \\|")
	prompt := regexp.MustCompile("With `--prompt (.+?)`")
	blocks := strings.Split(string(page), "```yaml\n")[1:]
	if len(blocks) < 2 {
		t.Fatal("the page has lost its examples")
	}
	for _, block := range blocks {
		text, rest, _ := strings.Cut(block, "```")
		opts := Options{Oracle: loadOracle(t, text)}
		if m := prompt.FindStringSubmatch(rest); m != nil {
			opts.Prompt = m[1]
		}
		rows := example.FindAllStringSubmatch(rest, -1)
		if len(rows) == 0 {
			t.Errorf("no commands follow the oracle:\n%s", text)
		}
		for _, m := range rows {
			command := strings.ReplaceAll(m[1], `\|`, "|")
			if row := Explain(command, "/repo", opts); string(row.Verdict) != m[2] {
				t.Errorf("%s: got %s, want %s (%s)", command, row.Verdict, m[2], row.Reason())
			}
		}
	}
}
