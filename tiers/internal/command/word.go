package command

import (
	"regexp"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"ampstat/tiers/internal/claude"
)

// Kind is how much the gate knows of a word.
type Kind uint8

// The kinds, from best known to least.
const (
	Literal Kind = iota
	Glob
	Env     // holds a well-known variable of the environment
	Dynamic // holds any other expansion
)

// A Word is one argument.
type Word struct {
	Value  string // without quotes, and with what is unknown as it was typed
	Source string // as it was typed
	Kind   Kind
	Tilde  bool // it starts with an unquoted ~
}

var knownEnv = claude.Set(`HOME PWD OLDPWD USER LOGNAME SHELL PATH HOSTNAME UID EUID PPID RANDOM
	SECONDS TMPDIR BASH_VERSION ? $ #`)

func (s *scanner) word(w *syntax.Word) Word {
	out := Word{Source: s.text(w)}
	for i, part := range w.Parts {
		switch part := part.(type) {
		case *syntax.Lit:
			out.Tilde = out.Tilde || i == 0 && strings.HasPrefix(part.Value, "~")
			s.bare(part.Value, &out)
		case *syntax.SglQuoted:
			out.Value += part.Value
			if part.Dollar {
				s.indirect("a $'...' string")
			}
		case *syntax.DblQuoted:
			for _, inner := range part.Parts {
				if lit, ok := inner.(*syntax.Lit); ok {
					out.Value += unescape(lit.Value, quotedEscape)
				} else {
					s.expansion(inner, &out, true)
				}
			}
		default:
			s.expansion(part, &out, false)
		}
	}
	return out
}

// bare adds unquoted text to w.
func (s *scanner) bare(text string, w *Word) {
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '*', '?':
			w.Kind = max(w.Kind, Glob)
		case '[':
			if strings.Contains(text[i:], "]") {
				w.Kind = max(w.Kind, Glob)
			}
		case '{':
			body, _, closed := strings.Cut(text[i:], "}")
			if closed && (strings.Contains(body, ",") || strings.Contains(body, "..")) {
				w.Kind = Dynamic
				s.indirect("a brace expansion")
			}
		}
	}
	w.Value += unescape(text, bareEscape)
}

// Outside quotes a backslash escapes any character, and inside double quotes only four.
var (
	bareEscape   = regexp.MustCompile(`(?s)\\(.)`)
	quotedEscape = regexp.MustCompile("\\\\([$`\"\\\\])")
)

func unescape(text string, escape *regexp.Regexp) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	return escape.ReplaceAllString(text, "$1")
}

// maxValue bounds a word, which repeated x=$x$x would double without end.
const maxValue = 1 << 16

// expansion adds to w the value of an expansion that the gate can work out, and else its text.
func (s *scanner) expansion(part syntax.WordPart, w *Word, inQuotes bool) {
	text, what := s.text(part), "an expansion"
	switch part := part.(type) {
	case *syntax.ParamExp:
		what = "a variable"
		if part.Param == nil || strings.Trim(text, "${}") != strings.Trim(part.Param.Value, "$") {
			break // It is more than a plain $name or ${name}.
		}
		value, known := s.vars[part.Param.Value]
		oneWord := inQuotes || value != "" && !strings.ContainsAny(value, " \t\n*?[")
		if known && oneWord && len(w.Value)+len(value) < maxValue {
			w.Value += value
			return
		}
		if knownEnv[part.Param.Value] {
			w.Value, w.Kind = w.Value+text, max(w.Kind, Env)
			s.UsesEnv = true
			return
		}
	case *syntax.CmdSubst:
		if body, ok := heredocText(part); ok && inQuotes {
			w.Value += body
			return
		}
		what = "a command substitution"
	}
	w.Value, w.Kind = w.Value+text, Dynamic
	s.indirect(what)
	s.nested(part)
}

// heredocText returns the text of $(cat <<'EOF' ...), the agent's usual way to quote a commit message.
func heredocText(c *syntax.CmdSubst) (string, bool) {
	if len(c.Stmts) != 1 || len(c.Stmts[0].Redirs) != 1 {
		return "", false
	}
	call, ok := c.Stmts[0].Cmd.(*syntax.CallExpr)
	r := c.Stmts[0].Redirs[0]
	if !ok || len(call.Args) != 1 || call.Args[0].Lit() != "cat" || r.Hdoc == nil || !quoted(r.Word) {
		return "", false
	}
	return strings.TrimRight(r.Hdoc.Lit(), "\n"), true
}

// quoted reports whether a heredoc's delimiter turns off expansion in its body.
func quoted(w *syntax.Word) bool {
	lit := w.Lit()
	return lit == "" || strings.Contains(lit, `\`)
}
