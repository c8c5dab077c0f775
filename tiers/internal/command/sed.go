package command

import (
	"slices"
	"strings"
)

// checkSed decides whether sed reads or edits. The measured forms are printing by line number and
// one substitution. Other scripts are in doubt, and those that may write or run something are refused.
func checkSed(args, _ []Word, u *Use) {
	var scripts []string
	var operands []Word
	quiet := false
	for i := 0; i < len(args); i++ {
		arg := args[i].Value
		short := isFlag(arg) && arg[1] != '-'
		// rest is what follows the short flags that are harmless and take no value.
		rest := strings.TrimLeft(strings.TrimPrefix(arg, "-"), "nErszu")
		switch {
		case !isFlag(arg):
			if arg != "" { // BSD sed takes an empty word after -i.
				operands = append(operands, args[i])
			}
		case strings.HasPrefix(arg, "--expression="):
			scripts = append(scripts, arg[len("--expression="):])
		case strings.HasPrefix(arg, "--in-place") || short && strings.HasPrefix(rest, "i"):
			u.Access = Edits
		case (arg == "--expression" || short && rest == "e") && i+1 < len(args):
			i++
			scripts = append(scripts, args[i].Value)
			quiet = quiet || short && strings.Contains(arg, "n")
		case short && rest == "" || has("--quiet --silent --regexp-extended --posix", arg):
			quiet = quiet || short && strings.Contains(arg, "n") || has("--quiet --silent", arg)
		default:
			u.refuse(arg)
		}
	}
	if len(scripts) == 0 && len(operands) > 0 {
		scripts, operands = []string{operands[0].Value}, operands[1:]
	}
	u.setFiles(operands)
	switch {
	case len(scripts) == 0 || slices.ContainsFunc(scripts, reachesOutside):
		u.refuse("this script")
	case len(scripts) > 1:
		u.Doubt = true
	case quiet:
		u.Doubt = strings.Trim(scripts[0], "0123456789,;p ") != ""
	default:
		rest, ok := strings.CutPrefix(scripts[0], "s/")
		oneSubstitution := ok && strings.Trim(skipFields(rest, '/', 2), "gpiImM123456789") == ""
		u.Doubt = !oneSubstitution || len(u.Read) > 0
	}
}

// reachesOutside reports whether a script itself reads a file, writes one or runs a command.
func reachesOutside(script string) bool {
	for script != "" {
		c := script[0]
		script = script[1:]
		switch c {
		case '/':
			script = skipFields(script, '/', 1)
		case 's', 'y':
			if script != "" {
				script = skipFields(script[1:], script[0], 2)
				script = strings.TrimLeft(script, "gpiImM0123456789")
			}
		case 'a', 'i', 'c':
			return false // The rest is text to add.
		case 'w', 'W', 'e', 'r', 'R':
			return true
		}
	}
	return false
}

// skipFields returns what follows the nth unescaped delim in s.
func skipFields(s string, delim byte, n int) string {
	for i := 0; i < len(s); i++ {
		switch s[i] {
		case '\\':
			i++
		case delim:
			n--
			if n == 0 {
				return s[i+1:]
			}
		}
	}
	return ""
}
