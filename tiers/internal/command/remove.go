package command

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"ampstat/shellast"
)

// Removed returns what the part gives to rm or rmdir, called by any path and behind any wrapper.
func (p *Part) Removed() (targets []Word, recursive bool) {
	words := p.Inner(Deny)
	if len(words) == 0 || !has("rm rmdir", path.Base(words[0].Value)) {
		return nil, false
	}
	flags, targets := split(words[1:], "")
	return targets, slices.ContainsFunc(flags, func(flag string) bool { return has("-r -R --recursive", flag) })
}

var (
	commandFlag = regexp.MustCompile(`^-[a-z]*c[a-z]*$`)
	positional  = regexp.MustCompile(`\$([0-9@*]|\{[0-9@*]\})`)
)

// InlineScript returns the script that the part passes to a shell with -c. Its tree is nil if
// there is no such script, or if it doesn't parse.
func (p *Part) InlineScript() (string, *syntax.File) {
	words := p.Inner(Deny)
	shell := slices.IndexFunc(words, func(w Word) bool { return has("sh bash zsh dash ksh", path.Base(w.Value)) })
	if shell < 0 || shell > 0 && !has("find xargs", words[0].Value) {
		return "", nil
	}
	words = words[shell+1:]
	flag := slices.IndexFunc(words, func(w Word) bool { return commandFlag.MatchString(w.Value) })
	if flag < 0 || flag+1 == len(words) {
		return "", nil
	}
	script, args := words[flag+1], words[flag+2:]
	if script.Kind == Literal && len(args) > 1 {
		script.Value = positional.ReplaceAllString(script.Value, "given") // The parameters are not empty.
	}
	return script.Value, shellast.ParseBash(script.Value)
}

// PrintsFolder reports whether a word, with its expansions as typed, is the working folder or its
// repository's root.
func PrintsFolder(word string) bool {
	switch strings.Trim(word, "$(){}` ") {
	case "PWD", "pwd", "pwd -P", "git rev-parse --show-toplevel":
		return true
	}
	return false
}
