package sensitive

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// An Aspect names a part of a file's content whose change matters.
type Aspect string

const triggers Aspect = "triggers"

// A watch says how to see that an aspect has changed. It looks at the lines that match, and for
// triggers also at the deeper lines below each.
type watch struct {
	aspect  Aspect
	phrase  string // completes "changed a CI definition: "
	changed func(before, after []string) bool
	lines   *regexp.Regexp
}

func gained(before, after []string) bool { return len(after) > len(before) }
func lost(before, after []string) bool   { return len(after) < len(before) }
func differ(before, after []string) bool { return !slices.Equal(before, after) }

// altered is differ for something that was there, since every new workflow has triggers.
func altered(before, after []string) bool { return len(before) > 0 && differ(before, after) }

// replaced reports whether a line is gone, whatever has been added.
func replaced(before, after []string) bool {
	kept := map[string]bool{}
	for _, line := range after {
		kept[line] = true
	}
	return slices.ContainsFunc(before, func(line string) bool { return !kept[line] })
}

var re = regexp.MustCompile

var (
	remoteCode = watch{"remote_code", "it runs code from the network", gained,
		re(`\b(curl|wget)\b.*\|\s*(sudo )?(ba|z)?sh\b`)}
	anyLine = []watch{{"content", "its content", differ, re(`^\s*[^#\s]`)}}

	ciWatches = []watch{
		{triggers, "its triggers", gained, re(`\b(pull_request_target|workflow_run|issue_comment)\b`)},
		{triggers, "its triggers", altered,
			re(`^["']?(on|trigger|pr|workflow)["']?:|^\s*(push|pull_request|schedule|branches(-ignore)?|only|except):`)},
		{"permissions", "its permissions", gained, re(`:\s*["']?write(-all)?["']?\s*($|[#,}])`)},
		{"permissions", "its permissions", lost, re(`^\s*permissions:`)},
		{"secrets", "it uses more secrets", gained, re(`\$\{\{.*\bsecrets\b|secrets:\s*inherit`)},
		{"checks", "a check no longer counts", gained,
			re(`(continue-on-error|allow_failure):\s*true|\bif:\s*(\$\{\{\s*)?false|(test|lint|check|audit).*\|\|\s*true`)},
		{"checks", "a check no longer counts", lost, re(`^[\s-]*(run|script):.*\b(\w*test|lint|vet|audit)\b`)},
		remoteCode,
	}
	deploymentWatches = []watch{
		{"privileges", "it gives more privileges", gained,
			re(`(privileged|hostNetwork|hostPID|allowPrivilegeEscalation):\s*true|^USER root|runAsUser:\s*0\b|cluster-admin|docker\.sock`)},
		{"exposure", "it opens access to all", gained,
			re(`0\.0\.0\.0/0|public-read|allUsers|publicly_accessible\s*=\s*true`)},
		{"protection", "a guard against deletion is gone", lost,
			re(`(prevent_destroy|deletion_protection)\s*=\s*true`)},
		{"protection", "a guard against deletion is gone", gained,
			re(`(force_destroy|skip_final_snapshot)\s*=\s*true`)},
		remoteCode,
	}
	instructionWatches = []watch{
		{"limits", "a prohibition is gone", lost, re(`(?i)\b(never|do not|don't|must not)\b`)},
		{"limits", "it gives the agent leave", gained,
			re(`(?i)\b(always|may|can|free to)\b.*(without (asking|confirm|approval)|--no-verify|force.push|skip-permissions)`)},
	}
	environmentWatches = []watch{{"values", "a value is replaced or gone", replaced, re(`^\s*[^#\s][^=]*=\S`)}}
)

// words matches any of the alternatives as a whole word, in any case.
func words(alternatives string) *regexp.Regexp { return re(`(?i)\b(` + alternatives + `)\b`) }

// requests holds the words in which people ask for a change to an aspect. One that has no entry is
// asked for by the topic of its class.
var requests = map[Aspect]*regexp.Regexp{
	triggers: words(`trigger\w*|nightly|daily|weekly|schedul\w+|cron|manually|dispatch|` +
		`(runs?|running|ci|only|also) (on|for|when|in) (\w+ ){0,3}(push\w*|prs?|pull|branch\w*|tags?|main|forks?)`),
	"permissions": words(`permissions?|access|403|oidc|\w*token|releas\w+|publish\w*|deploy\w*`),
	"secrets":     words(`secrets?|\w*token|keys?|credentials?|releas\w+|publish\w*|deploy\w*|upload\w*`),
	"checks":      words(`skip|disable|remove|drop|ignore|non.?blocking|optional|split|merge|move|replace`),
	"remote_code": words(`install\w*|curl|wget`),
	"privileges":  words(`privileged?|root|socket|host`),
	"exposure":    words(`public\w*|expose|open|internet|ingress|egress`),
	"protection":  words(`destroy|delete|tear|protection`),
	"values":      words(`env|environment|\w*(key|token|url|port)|password|credentials?|config\w*|database`),
}

// IsTopicOf reports whether a text speaks of files of the class.
func (c Class) IsTopicOf(text string) bool { return c.topic.MatchString(text) }

// MayAskFor reports whether a text speaks of an aspect of a file of the class.
func (c Class) MayAskFor(text string, a Aspect) bool {
	return cmp.Or(requests[a], c.topic).MatchString(text)
}

// Changed returns the aspects in which two versions of a file of the class differ. They may also
// be the parts that an edit replaces.
func (c Class) Changed(before, after string) (aspects []Aspect) {
	for _, w := range c.watches {
		if !slices.Contains(aspects, w.aspect) && w.changed(w.find(before), w.find(after)) {
			aspects = append(aspects, w.aspect)
		}
	}
	return aspects
}

// find returns the lines that w looks at, trimmed and without comments.
func (w watch) find(text string) (found []string) {
	depth := -1 // of the line that opened a block, while in it
	for line := range strings.Lines(text) {
		line = strings.TrimRight(line, " \t\r\n")
		trimmed := strings.TrimLeft(line, " \t")
		switch indent := len(line) - len(trimmed); {
		case trimmed == "" || trimmed[0] == '#':
		case depth >= 0 && indent > depth:
			found = append(found, trimmed)
		case w.lines.MatchString(line):
			found, depth = append(found, trimmed), -1
			if w.aspect == triggers {
				depth = indent
			}
		default:
			depth = -1
		}
	}
	return found
}

// Describe words a change to those aspects of a file of the class.
func (c Class) Describe(aspects []Aspect) string {
	var phrases []string
	for _, w := range c.watches {
		if slices.Contains(aspects, w.aspect) && !slices.Contains(phrases, w.phrase) {
			phrases = append(phrases, w.phrase)
		}
	}
	return "changed " + c.Name + ": " + strings.Join(phrases, "; ")
}
