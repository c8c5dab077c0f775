package redact

import (
	"cmp"
	"slices"
	"strings"
)

// commands masks the secrets of each command of the table that starts with the word at i.
// A command may stand anywhere: in a script, in quotes for ssh, or in a sentence.
func (f *finder) commands(i int, word string) {
	for _, p := range f.phrases[word] {
		c, end := p.command, i+len(p.text)
		if !strings.HasPrefix(f.s[i:], p.text) || i < f.read[c] ||
			end < len(f.s) && !isOneOf(f.s[end], " \t\r\n;&|)\"'`") {
			continue
		}
		if c.Quoted {
			if v := f.valueAt(f.skipSpace(end)); v.quoted && v.start > end+1 {
				f.argument(c, v, "")
			}
			continue
		}
		if c.Stdin {
			f.echoed(c, i)
		}
		if f.read == nil {
			f.read = map[*command]int{}
		}
		f.read[c] = f.arguments(c, end)
	}
}

// arguments reads those of c from i, and returns where they end.
func (f *finder) arguments(c *command, i int) int {
	operands, previous := 0, ""
	for {
		arg, ok := f.nextArgument(i)
		if !ok {
			return i
		}
		i = arg.end
		name, _, hasValue := strings.Cut(arg.text, "=")
		isFlag := strings.HasPrefix(arg.text, "-")
		if !isFlag && !slices.Contains(c.Flags, previous) {
			operands++
		}
		switch at, separator, takes := c.valueOf(arg.text, previous); {
		case takes:
			f.argument(c, f.valueAt(arg.start+at), separator)
			if arg.text == "-p" || previous == "-p" {
				return i // A later -p belongs to the command that sshpass runs.
			}
		case c.Stdin && previous == "<<<":
			f.argument(c, f.valueAt(arg.start), c.Separator)
		case f.roleOf(previous) == idWord && previous[0] == '-':
		case hasValue && (c.Settings && !isFlag || c.Random && f.roleOf(name) != idWord):
			f.argument(c, f.valueAt(arg.start), "=")
		case !isFlag && (operands == c.Operand || c.Random && c.Separator == ""):
			f.argument(c, f.valueAt(arg.start), c.Separator)
		}
		previous = arg.text
	}
}

// valueOf reports whether a flag of c has its value in arg, and at which offset.
// If there is a separator, the secret is the part of the value after it.
func (c *command) valueOf(arg, previous string) (at int, separator string, ok bool) {
	for _, flag := range c.Attached {
		if strings.HasPrefix(arg, flag) && arg != flag {
			return len(flag), "", true
		}
	}
	for i, flags := range [...]words{c.Flags, c.Pairs} {
		if i == 1 {
			separator = cmp.Or(c.Separator, ":")
		}
		for _, flag := range flags {
			isShort := len(flag) == 2
			endsCluster := isShort && i == 1 && len(previous) < 8 &&
				strings.LastIndex(previous, "-") == 0 &&
				strings.HasSuffix(previous, flag[1:]) // as in -sSu
			switch {
			case previous == flag || endsCluster:
				return 0, separator, arg[0] != '-'
			case strings.HasPrefix(arg, flag+"="):
				return len(flag) + 1, separator, true
			case isShort && strings.HasPrefix(arg, flag) && classesOf(arg[2:]) != lowerCase|notHex &&
				len(arg) > 5:
				return len(flag), separator, true
			}
		}
	}
	return 0, "", false
}

// nextArgument returns the shell word after i, with its quotes, unless the command ends there.
func (f *finder) nextArgument(i int) (arg value, ok bool) {
	s := f.s
	for i = f.skipSpace(i); strings.HasPrefix(s[i:], "\\\n"); {
		i = f.skipSpace(i + 2)
	}
	end := i
	for end < len(s) && !isOneOf(s[end], " \t\r\n;&|`") {
		if !isOneOf(s[end], `"'`) {
			end++
			continue
		}
		n, closed := quotedLen(s[end+1:min(len(s), end+maxValue)], s[end:end+1])
		if !closed || n > 0 && isOneOf(s[end+1], " ;") {
			break // The quote closes a string that holds the command.
		}
		end += n + 2
	}
	return value{span: span{i, end}, text: s[i:end]}, end > i
}

// argument masks v, or with a separator the part of it after that.
func (f *finder) argument(c *command, v value, separator string) {
	if v.text != "" && separator != "" {
		name, _, ok := strings.Cut(v.text, separator)
		if separator == "," && !v.quoted && strings.HasPrefix(f.s[v.end:], ",") {
			name, ok = v.text, true
		}
		switch {
		case !ok || name == "env" || name == "file": // OpenSSL's other sources
			return
		case len(name)+1 == len(v.text) && separator == ":" && isGenerated(name):
			v = v.upTo(len(name)) // Some services take a key as the user.
		case v.quoted:
			v = v.from(len(name) + 1)
		default:
			v = f.valueAt(v.start + len(name) + 1)
		}
		if at := strings.LastIndexByte(v.text, '@'); separator == "/" && at >= 0 {
			v = v.upTo(at)
		}
	}
	if !f.isLiteral(v) {
		return
	}
	if !c.Random || isGenerated(v.text) && !isLocation(v.text) && !strings.ContainsAny(v.text, `:"`) &&
		(len(v.text) >= 20 && isHex(v.text) || !f.mayBeID(v.text)) {
		f.note(v.span, cmp.Or(c.Kind, Password), true)
	}
}

// echoed masks the text that echo or printf pipes into the command at i.
func (f *finder) echoed(c *command, i int) {
	from := max(0, i-1024)
	before := f.s[from:i]
	pipe := strings.LastIndexAny(before, "|;&\n")
	if pipe < 0 || before[pipe] != '|' {
		return
	}
	start := max(strings.LastIndex(before[:pipe], "echo "), strings.LastIndex(before[:pipe], "printf "))
	if start < 0 {
		return
	}
	var last value
	for at := from + start; ; at = last.end {
		arg, ok := f.nextArgument(at)
		if !ok {
			break
		}
		last = arg
	}
	if last.start > from+start && last.end <= from+pipe &&
		strings.Trim(f.s[last.end:from+pipe], " \\\n") == "" {
		v := f.valueAt(last.start)
		f.argument(c, v.upTo(len(strings.TrimSuffix(v.text, `\n`))), c.Separator)
	}
}
