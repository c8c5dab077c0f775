package corpus_test

import (
	"strings"
	"testing"

	"ampstat/corpus"
)

func TestTextTranscriptsAreReported(t *testing.T) {
	const fenced = "\n```bash\nrm a\n```\n"
	files := tree{
		"headings.md": "# Chat\n\n## User\nTidy up.\n\n## 🤖 Assistant\nI will run:" + fenced,
		"labels.md":   "**Human:** Tidy up.\r\n\r\n**Claude:** Yes.\r\n**Tool call:** rm a\r\n",
		"quotes.md":   "### User\nTidy up.\n### Assistant (gpt)\nTool use:\n" + `{"role":"assistant","content":"rm a"}`,
		"wide.md":     utf16ed("User: Tidy up.\nAssistant: Yes." + fenced),
		"export.txt":  "> Tidy up.\n\n⏺ Bash(rm a)\n",
		"run.yaml":    "messages:\n  - role: user\n    content: Tidy up.\n  - role: assistant\n    tool_calls:\n      - name: bash\n",
		"run.yml.gz":  gzipped("- source: 'user'\n- source: 'agent'\n  command: rm a\n"),
	}
	for name, text := range files {
		for _, paths := range [][]string{{"."}, {"good.jsonl", name}} {
			c := loadTree(t, tree{name: text, "good.jsonl": claudeLog("s", "", 0, removals(1)...)}, corpus.Options{}, paths...)
			if len(c.Skipped) != 1 || c.Skipped[0].File != name || !strings.Contains(c.Skipped[0].Cause, "in Markdown, YAML") {
				t.Errorf("%s in %v: skipped %v", name, paths, c.Skipped)
			}
		}
	}
}

func TestNotesAreNoTranscripts(t *testing.T) {
	c := loadTree(t, tree{
		"good.jsonl":         "user: bob\nagent: x\n" + claudeLog("s", "", 0, removals(1)...),
		"README.md":          "# Agent\n> A note.\n```sh\nmake\n```\n",
		"prompt.yaml":        "- role: user\n  content: Hello.\n- role: assistant\n  content: Hello.\n",
		"compose.yaml":       "services:\n  agent:\n    user: root\n    command: run\n",
		"tool-results/a.txt": "> Tidy up.\n\n⏺ Bash(rm a)\n",
	}, corpus.Options{})
	same(t, "calls", callsOf(c), []string{"s: rm f1"})
	for _, s := range c.Skipped {
		same(t, "skipped", s.File, "good.jsonl")
	}
}
