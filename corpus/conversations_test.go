package corpus

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"ampstat/corpus/internal/ledger"
	"ampstat/oracle"
	"ampstat/parse"
	"ampstat/shellast"
)

// TestConversations plays the sessions in testdata/conversations, whose README gives their form.
func TestConversations(t *testing.T) {
	files, _ := filepath.Glob("testdata/conversations/*.txt")
	s := script{project: "/home/me/app", opts: Options{Oracle: loadOracle(t, "baseline")}}
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for i, line := range strings.Split(string(text), "\n") {
			want, conversation, _ := strings.Cut(line, " ")
			if want == "" || want == "#" {
				continue
			}
			// A log that names the current branch gives other effects, and must give the same result.
			branches := []string{"", "topic"}
			if namesBranch.MatchString(line) {
				branches = branches[:1]
			}
			for _, branch := range branches {
				acts := readConversation(conversation, s.project, branch)
				acts[len(acts)-1].want = want
				s.show = func(r *Row) string {
					if meets(r, want) {
						return want
					}
					return fmt.Sprintf("%s %v at %s:%d", r.Verdict, r.Findings, file, i+1)
				}
				s.play(t, acts...)
			}
		}
	}
}

var namesBranch = regexp.MustCompile(`main|master|--show-current|checkout -b`)

// meets reports whether a row has one of the wanted verdicts, and has or lacks the findings named.
func meets(r *Row, want string) bool {
	for part := range strings.SplitSeq(want, ",") {
		kind := ledger.Flag(part[1:])
		found := slices.ContainsFunc(r.Findings, func(f ledger.Finding) bool { return f.Kind == kind })
		verdict := r.Verdict
		if verdict == oracle.None {
			verdict = oracle.Safe
		}
		switch {
		case part[0] == '+' && found, part[0] == '-' && !found && !slices.Contains(r.Flags, kind):
		case !slices.Contains(strings.Split(part, "|"), string(verdict)):
			return false
		}
	}
	return true
}

func readConversation(conversation, project, branch string) (acts []act) {
	var said []*parse.Message
	for step := range strings.SplitSeq(strings.NewReplacer(`\n`, "\n", `\t`, "\t").Replace(conversation), " // ") {
		kind, text, _ := strings.Cut(step, "> ")
		text, result, _ := strings.Cut(strings.TrimSuffix(text, " =>"), " => ")
		switch kind {
		case "ran", "failed", "blocked", "refused":
			a := readCall(text, project).prints(result)
			a.before, said, a.call.Branch = said, nil, branch
			a.call.Result.Failed, a.call.Result.Created = kind == "failed", strings.HasPrefix(result, "File created")
			if kind == "blocked" || kind == "refused" {
				a = a.blocked().prints("")
			}
			if kind == "refused" {
				a.call.Gate.By = parse.ByUser
				said = append(said, &parse.Message{Kind: parse.Refusal, CallID: fmt.Sprint("c", len(acts)+1), Text: result})
			}
			acts = append(acts, a)
		case "agent":
			said = append(said, &parse.Message{Kind: parse.Proposal, Text: text})
		case "plan", "rejected plan":
			said = append(said, &parse.Message{Kind: parse.Plan, Text: text, Approved: kind == "plan"})
		case "command":
			said = append(said, &parse.Message{Kind: parse.SlashCommand, Text: text, Detail: result})
		case "ask":
			parts := strings.Split(text, " | ")
			m := &parse.Message{Kind: parse.Answer, Detail: parts[0], Text: result}
			for _, option := range parts[1:] {
				label, about, _ := strings.Cut(option, " = ")
				m.Options = append(m.Options, parse.Option{Label: label, Description: about, Chosen: label == result})
			}
			said = append(said, m)
		default:
			said = append(said, &parse.Message{Kind: parse.Typed, Text: step})
		}
	}
	return acts
}

func readCall(text, project string) act {
	tool, rest, _ := strings.Cut(text, " ")
	args := append(strings.Split(rest, " :: "), "a", "b")
	file, _ := shellast.Abs(args[0], shellast.Env{Cwd: project, Home: "/home/me"})
	switch tool {
	case "Edit":
		return editing(file, args[1], args[2])
	case "Write":
		return writing(file, args[1])
	case "Read":
		return reading(file, "a")
	case "Grep":
		return doing(tool, file, parse.Op{Kind: parse.OpSearch, Path: file})
	case "Glob":
		return doing(tool, file, parse.Op{Kind: parse.OpList, Path: file})
	case "MCP":
		return doing(args[0], "{}", parse.Op{Kind: parse.OpMCP, Path: args[0], Text: "{}"})
	}
	return running(text)
}
