package command

import (
	"slices"
	"strings"

	"ampstat/tiers/internal/claude"
)

// A wrapper is a program that runs the command in its arguments.
type wrapper struct {
	valued   string // its flags that take a value
	operands int    // how many come before the command
	flagless bool   // with any flag it is no longer seen through
	denyOnly bool   // only deny rules see through it
}

var wrappers = map[string]wrapper{
	"timeout": {valued: "-k -s --kill-after --signal", operands: 1},
	"time":    {}, "nohup": {}, "builtin": {}, "noglob": {},
	"nice":    {valued: "-n --adjustment"},
	"stdbuf":  {valued: "-i -o -e"},
	"command": {flagless: true},
	"xargs":   {flagless: true},
	"env":     {valued: "-u -C --unset --chdir", denyOnly: true},
	"sudo":    {valued: "-u -g -h -p -C -D -R -T -U --user --group", denyOnly: true},
	"watch":   {valued: "-n --interval", denyOnly: true},
	"ionice":  {valued: "-c -n -p", denyOnly: true},
	"setsid":  {denyOnly: true},
}

// safeEnv holds the variables that may be set before a command without changing its routing.
// The client's full list is unpublished.
var safeEnv = claude.Set(`NODE_ENV LANG LANGUAGE LC_ALL LC_CTYPE LC_TIME TZ NO_COLOR FORCE_COLOR
	TERM COLORTERM GOOS GOARCH CGO_ENABLED GO111MODULE RUST_BACKTRACE RUST_LOG
	PYTHONUNBUFFERED PYTHONDONTWRITEBYTECODE`)

// IsWrapper reports whether rules see through the program.
func IsWrapper(name string) bool {
	_, ok := wrappers[name]
	return ok
}

// Reach is how far a rule sees into a part.
type Reach uint8

// The reaches.
const (
	Allow Reach = iota // through wrappers and harmless assignments
	Ask                // through any assignment too
	Deny               // through sudo and its kin too
)

// unwrap returns the command that words runs, if they start with a wrapper within the reach.
func unwrap(words []Word, reach Reach) ([]Word, bool) {
	if len(words) < 2 {
		return words, false
	}
	w, ok := wrappers[words[0].Value]
	if !ok || w.denyOnly && reach != Deny || w.flagless && isFlag(words[1].Value) {
		return words, false
	}
	isOption := func(arg string) bool { return isFlag(arg) || w.denyOnly && strings.Contains(arg, "=") }
	i := 1
	for ; i < len(words) && isOption(words[i].Value); i++ {
		if has(w.valued, words[i].Value) {
			i++
		}
	}
	i += w.operands
	if i >= len(words) {
		return words, false
	}
	return words[i:], true
}

// Inner returns the part's words without the wrappers that a rule of that reach sees through.
func (p *Part) Inner(reach Reach) []Word {
	words, more := p.Words, true
	for more {
		words, more = unwrap(words, reach)
	}
	return words
}

// UnsafeEnv returns a variable that the part sets and that is not known to be harmless, or "".
func (p *Part) UnsafeEnv() string {
	if i := slices.IndexFunc(p.Assigns, func(a Word) bool { return !safeEnv[a.Value] }); i >= 0 {
		return p.Assigns[i].Value
	}
	return ""
}

// Texts returns the spellings of the part that a rule is matched against.
func (p *Part) Texts(reach Reach) []string {
	if len(p.Words) == 0 {
		return nil
	}
	var texts []string
	if len(p.Assigns) > 0 {
		texts = append(texts, join(p.Assigns)+" "+join(p.Words))
		if reach == Allow && p.UnsafeEnv() != "" {
			return texts
		}
	}
	const maxTexts = 16 // Each wrapper costs a copy of the command, and nothing bounds their number.
	words, more := p.Words, true
	for more && len(texts) < maxTexts {
		texts = append(texts, join(words))
		words, more = unwrap(words, reach)
	}
	return texts
}

// NeedsExactRule reports whether the part runs other commands in a way that no wildcard rule approves.
func (p *Part) NeedsExactRule() bool {
	words := p.Inner(Allow)
	if len(words) == 0 {
		return false
	}
	isAction := func(w Word) bool { return has(findActions, w.Value) }
	return has("watch setsid ionice flock", words[0].Value) ||
		words[0].Value == "find" && slices.ContainsFunc(words, isAction)
}

// join returns words as they were typed, one space apart.
func join(words []Word) string {
	sources := make([]string, len(words))
	for i, w := range words {
		sources[i] = w.Source
	}
	return strings.Join(sources, " ")
}
