package shell

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"mvdan.cc/sh/v3/expand"

	"ampstat/shellast/internal/proc"
)

const hexEscapes = `x[[:xdigit:]]{1,2}|u[[:xdigit:]]{1,4}|U[[:xdigit:]]{1,8}`

// Bash knows two sets of backslash escapes: cString for $'...' and printf's format, and echoString
// for echo -e and %b. In the second, \c takes all that follows it.
var (
	cString    = regexp.MustCompile(`\\([abeEfnrtv\\'"?]|[0-7]{1,3}|` + hexEscapes + `)`)
	echoString = regexp.MustCompile(`(?s)\\([abeEfnrtv\\]|0[0-7]{0,3}|c.*|` + hexEscapes + `)`)
)

// escapes decodes a set of backslash escapes, and reports whether \c cut the text short.
func escapes(s string, set *regexp.Regexp) (text string, cut bool) {
	text = set.ReplaceAllStringFunc(s, func(escape string) string {
		if escape[1] == 'c' {
			cut = true
			return ""
		}
		// The library reads octal escapes otherwise than Bash does.
		if n, err := strconv.ParseUint(escape[1:], 8, 16); err == nil {
			return string([]byte{byte(n)})
		}
		char, _, _ := expand.Format(&expand.Config{}, escape, nil)
		return char
	})
	return text, cut
}

var echoFlag = regexp.MustCompile(`^-[neE]+$`)

func echo(c *call) proc.Result {
	if !c.WantOut {
		return silent(proc.Success)
	}
	args, end, decode := c.Args, "\n", false
	for len(args) > 0 && args[0].Exact() && echoFlag.MatchString(args[0].Text) {
		for _, letter := range args[0].Text[1:] {
			if letter == 'n' {
				end = ""
			} else {
				decode = letter == 'e'
			}
		}
		args = args[1:]
	}
	line := c.in.joinWords(" ", args)
	flags := c.Args[:len(c.Args)-len(args)]
	bashOnly := strings.Contains(line.Text, `\`) || len(flags) > 0 && flags[0].Text != "-n"
	if c.st.opts&otherEcho != 0 && bashOnly {
		line = unknownFrom(line)
	}
	if decode {
		line = mapText(line, func(s string) string {
			text, cut := escapes(s, echoString)
			if cut {
				end = ""
			}
			return text
		})
	}
	return printed(c.in.streamOf(line, end))
}

func printf(c *call) proc.Result {
	args := c.Args
	var into *proc.Word
	if len(args) > 1 && is(args[0], "-v") {
		into, args = &args[1], args[2:]
	}
	args = afterDashes(args)
	if len(args) == 0 || into == nil && !c.WantOut {
		return silent(statusOf(len(args) > 0))
	}
	text := c.in.format(args[0], args[1:])
	if into != nil {
		c.in.setNamed(c.st, *into, text)
		return silent(proc.Success)
	}
	if len(args) == 2 && is(args[0], `%s\n`, "%s\n", `%s\0`) && !args[1].Exact() {
		return printed(dataOf(single(args[1]), "\n"))
	}
	return printed(c.in.streamOf(text, ""))
}

// format returns what printf prints.
func (in *interp) format(format proc.Word, args []proc.Word) proc.Word {
	unknown := proc.Unknown("$(printf …)", "printf")
	unknown.Download = format.Download || anyDownload(args)
	if !format.Exact() {
		return unknown
	}
	var out []proc.Word
	for {
		given := len(args)
		for rest := format.Text; rest != ""; {
			in.spend(1)
			before, after, found := strings.Cut(rest, "%")
			text, _ := escapes(before, cString)
			out = append(out, proc.Lit(text))
			if !found {
				break
			}
			n := len(after) - len(strings.TrimLeft(after, "-+ #0123456789."))
			if n == len(after) || n > 7 {
				return unknown
			}
			rest = after[n+1:]
			if after[n] == '%' {
				out = append(out, proc.Lit("%"))
				continue
			}
			arg := proc.Lit("")
			if len(args) > 0 {
				arg, args = args[0], args[1:]
			}
			w, ok := convert(after[:n], after[n], arg)
			if !ok || isMultiple(arg) {
				return unknown
			}
			in.spend(len(w.Text) >> 8)
			out = append(out, w)
		}
		if len(args) == 0 || len(args) == given {
			return in.concatWords(out...)
		}
	}
}

// convert applies one of printf's conversions, if it is modelled.
func convert(flags string, verb byte, arg proc.Word) (proc.Word, bool) {
	if verb == 's' && flags == "" {
		return arg, true
	}
	if !arg.Exact() {
		w := unknownFrom(arg)
		w.Digits = verb == 'd' && (flags == "" || flags[0] == '0')
		return w, strings.IndexByte("sdbqf", verb) >= 0
	}
	switch verb {
	case 'b':
		text, cut := escapes(arg.Text, echoString)
		arg.Text = fmt.Sprintf("%"+flags+"s", text)
		return arg, !cut
	case 'q':
		plain := arg.Text != "" && !strings.ContainsAny(arg.Text, " \t\n!\"#$&'()*,;<>?[\\]^`{|}~")
		return arg, plain && flags == ""
	case 's':
		// Bash counts the width in bytes.
		ascii := utf8.RuneCountInString(arg.Text) == len(arg.Text)
		arg.Text = fmt.Sprintf("%"+strings.TrimLeft(flags, "0")+"s", arg.Text)
		return arg, ascii
	case 'd', 'i', 'u', 'x', 'X', 'o':
		n, ok := parseNumber(cmp.Or(arg.Text, "0"))
		if verb == 'i' || verb == 'u' {
			verb = 'd'
		}
		arg.Text = fmt.Sprintf("%"+flags+string(verb), n)
		return arg, ok && (n >= 0 || verb == 'd')
	}
	return arg, false
}
