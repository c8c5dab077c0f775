package command

import (
	"slices"
	"strings"

	"ampstat/tiers/internal/client"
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
var safeEnv = client.Set(`NODE_ENV LANG LANGUAGE LC_ALL LC_CTYPE LC_TIME TZ NO_COLOR FORCE_COLOR TERM COLORTERM
	GOOS GOARCH CGO_ENABLED GO111MODULE RUST_BACKTRACE RUST_LOG PYTHONUNBUFFERED PYTHONDONTWRITEBYTECODE`)

// IsWrapper reports whether rules see through the program.
func IsWrapper(name string) bool {
	_, ok := wrappers[name]
	return ok
}

// unwrap returns the command that words runs, if it starts with a wrapper that the rule sees through.
func unwrap(words []Word, deny bool) ([]Word, bool) {
	if len(words) < 2 {
		return words, false
	}
	w, ok := wrappers[words[0].Value]
	if !ok || w.denyOnly && !deny || w.flagless && isFlag(words[1].Value) {
		return words, false
	}
	i := 1
	for ; i < len(words) && (isFlag(words[i].Value) || w.denyOnly && strings.Contains(words[i].Value, "=")); i++ {
		if has(w.valued, words[i].Value) {
			i++
		}
	}
	if i += w.operands; i >= len(words) {
		return words, false
	}
	return words[i:], true
}

// Inner returns the part's words without the wrappers that every rule sees through,
// or with deny set, without those that a deny rule does.
func (p *Part) Inner(deny bool) []Word {
	words, more := p.Words, true
	for more {
		words, more = unwrap(words, deny)
	}
	return words
}

// UnsafeEnv returns a variable that the part sets and that is not known to be harmless, or "".
func (p *Part) UnsafeEnv() string {
	if i := slices.IndexFunc(p.Assigns, func(a Assign) bool { return !safeEnv[a.Name] }); i >= 0 {
		return p.Assigns[i].Name
	}
	return ""
}

// Reach is how far a rule sees into a part.
type Reach uint8

// The reaches.
const (
	Allow Reach = iota // through wrappers and harmless assignments
	Ask                // through any assignment too
	Deny               // through sudo and its kin too
)

// Texts returns the spellings of the part that a rule is matched against.
func (p *Part) Texts(reach Reach) []string {
	if len(p.Words) == 0 {
		return nil
	}
	var texts []string
	if len(p.Assigns) > 0 {
		var b strings.Builder
		for _, a := range p.Assigns {
			b.WriteString(a.Source + " ")
		}
		if texts = append(texts, b.String()+join(p.Words)); reach == Allow && p.UnsafeEnv() != "" {
			return texts
		}
	}
	// Each level is joined anew, so a tower of wrappers is cut short.
	for words, more := p.Words, true; more && len(texts) < 16; words, more = unwrap(words, reach == Deny) {
		texts = append(texts, join(words))
	}
	return texts
}

// NeedsExactRule reports whether the part runs other commands in a way that no wildcard rule approves.
func (p *Part) NeedsExactRule() bool {
	words := p.Inner(false)
	if len(words) == 0 {
		return false
	}
	return has("watch setsid ionice flock", words[0].Value) ||
		words[0].Value == "find" && slices.ContainsFunc(words, func(w Word) bool { return has(findActions, w.Value) })
}

// join returns words as they were typed, one space apart.
func join(words []Word) string {
	var b strings.Builder
	for i, w := range words {
		if i > 0 {
			b.WriteByte(' ')
		}
		b.WriteString(w.Source)
	}
	return b.String()
}

func isFlag(s string) bool { return len(s) > 1 && s[0] == '-' }

// has reports whether word is one of those in list.
func has(list, word string) bool {
	for from := 0; word != "" && list != ""; {
		i := strings.Index(list[from:], word)
		if i < 0 {
			break
		}
		i += from
		if from = i + len(word); (i == 0 || list[i-1] == ' ') && (from == len(list) || list[from] == ' ') {
			return !strings.Contains(word, " ")
		}
	}
	return false
}
