// Package rule parses, matches and drafts Claude Code's permission rules.
package rule

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"ampstat/tiers/internal/claude"
)

// A Rule is Tool or Tool(specifier).
type Rule struct {
	Text string // as it was written
	Tool string // may hold wildcards
	// Spec is "" where the rule covers every use of the tool.
	Spec string
	// File and Line say where a settings file has it.
	File string
	Line int
	// Void says why the rule matches nothing here, and is "" for most.
	Void string
	// Unmodelled marks a void rule that the client does heed.
	Unmodelled bool

	allow   bool
	pattern wildcard // of a command, a name, a host or a parameter's value
	param   string   // the parameter whose value it tests, or ""
	path    pathPattern
	negated bool    // its path starts with !
	except  []*Rule // the negated rules that narrow it
}

// shellParams are the shell tools' parameters. Before any other colon stands a command.
var shellParams = claude.Set("run_in_background dangerouslyDisableSandbox timeout description")

// Parse reads a rule of the allow list, or of the ask or deny list. dir is the folder of its
// settings file. The warning says why a well-formed rule may not do what it seems to.
func Parse(text string, allow bool, dir string) (r *Rule, warning string, err error) {
	r = &Rule{Text: text, allow: allow}
	tool, spec, open := strings.Cut(strings.TrimSpace(text), "(")
	spec, closed := strings.CutSuffix(spec, ")")
	switch {
	case tool == "":
		return nil, "", errors.New("it names no tool")
	case open && !closed:
		return nil, "", errors.New("it must end with a closing parenthesis")
	case !isName(tool, "_-*.:"):
		return nil, "", errors.New("write it as Tool or Tool(specifier), such as Bash(git push *)")
	case open && strings.TrimSpace(spec) == "":
		return nil, "", fmt.Errorf("the parentheses are empty; write %s to cover every use", tool)
	}
	r.Tool = canonical(tool)
	if spec != "*" {
		r.Spec = spec
	}
	warning, err = r.checkTool()
	if warning == "" && err == nil && r.Spec != "" {
		warning, err = r.parseSpec(dir)
	}
	if i := strings.IndexFunc(spec, invisible); i >= 0 && warning == "" {
		c, _ := utf8.DecodeRuneInString(spec[i:])
		warning = fmt.Sprintf("it holds the invisible character %U, which matches only itself", c)
	}
	return r, warning, err
}

// invisible reports whether c is a no-break space or the like, as pasting from a web page leaves them.
func invisible(c rune) bool {
	return c > unicode.MaxASCII && (unicode.IsSpace(c) || unicode.Is(unicode.Cf, c))
}

// canonical gives a renamed tool its present name.
func canonical(tool string) string {
	if tool == "Task" {
		return "Agent"
	}
	return tool
}

// ignore switches the rule off, and returns the warning that says why.
func (r *Rule) ignore(why string) (string, error) {
	r.Void = why
	return why + ", so it has no effect", nil
}

func (r *Rule) checkTool() (warning string, err error) {
	if before, _, glob := strings.Cut(r.Tool, "*"); glob {
		if r.allow && (!strings.HasPrefix(before, "mcp__") || strings.Count(before, "__") < 2) {
			return r.ignore("an allow rule takes a wildcard in the tool's name only after mcp__server__")
		}
		return "", nil
	}
	if claude.ClassOf(r.Tool) != claude.Unlisted {
		return "", nil
	}
	if name := claude.Spelling(r.Tool); name != "" {
		return "", fmt.Errorf("the tool is spelled %s", name)
	}
	return "no tool of that name is known", nil
}

func (r *Rule) parseSpec(dir string) (warning string, err error) {
	class := claude.ClassOf(r.Tool)
	name, value, colon := strings.Cut(r.Spec, ":")
	switch {
	case r.Tool == "WebFetch" && name == "domain" && colon:
		r.pattern = newWildcard(strings.ToLower(strings.TrimSuffix(strings.TrimSpace(value), ".")))
	case r.Tool == "Edit" || r.Tool == "Read":
		if spec, negated := strings.CutPrefix(r.Spec, "!"); negated {
			r.Void, r.Unmodelled, r.negated = "it only narrows the rules before it", true, true
			return r.path.parse(spec, dir)
		}
		return r.path.parse(r.Spec, dir)
	case class == claude.Editor:
		return r.ignore("the client consults only Edit(path) for the editing tools")
	case class == claude.Reader:
		return r.ignore("the client consults only Read(path) for the reading tools")
	case class.IsShell() && (!shellParams[name] || value == "*" || !colon):
		return r.parseCommand(class == claude.PowerShell), nil
	case class.IsShell():
		r.Unmodelled = true
		return r.ignore("ampstat keeps only the command of a shell call, not its other parameters")
	case r.Tool == "WebFetch" && (!colon || strings.HasPrefix(value, "//")):
		return "", errors.New("write it as WebFetch(domain:example.com)")
	case r.Tool == "Skill" || r.Tool == "SlashCommand" || r.Tool == "Monitor":
		return r.parseCommand(false), nil
	case colon && !r.allow && isName(name, "_"):
		r.param, r.pattern = name, newWildcard(strings.TrimSpace(value))
	case r.Tool == "Agent" && !colon:
		r.param, r.pattern = "subagent_type", newWildcard(r.Spec)
	case colon && isName(name, "_"):
		return r.ignore("only deny and ask rules can match a parameter")
	default:
		return r.ignore("this tool takes no such specifier")
	}
	return "", nil
}

// isName reports whether s is not empty, and holds only letters, digits and the given punctuation.
func isName(s, punctuation string) bool {
	return s != "" && !strings.ContainsFunc(s, func(c rune) bool {
		return !unicode.IsLetter(c) && !unicode.IsDigit(c) && !strings.ContainsRune(punctuation, c)
	})
}

func (r *Rule) parseCommand(powerShell bool) (warning string) {
	spec := strings.TrimSpace(r.Spec)
	if head, ok := strings.CutSuffix(spec, ":*"); ok {
		spec = strings.TrimSpace(head) + " *"
	}
	if powerShell {
		spec = claude.WithCmdlet(strings.ToLower(spec))
	}
	r.pattern = newWildcard(spec)
	compound := strings.Contains(spec, "|") || strings.Contains(spec, "&&")
	if compound && !r.Exact() && !strings.ContainsAny(spec, `'"`) {
		return "commands are split at | and && before they are matched, so it may never match"
	}
	return ""
}
