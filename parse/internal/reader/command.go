package reader

import (
	"slices"
	"strings"

	"ampstat/parse/internal/event"
)

var (
	posixShells   = SetOf("sh bash zsh dash ksh ash")
	windowsShells = SetOf("powershell pwsh cmd")
)

// programName returns the bare name of the program at a POSIX or Windows path.
func programName(path string) string {
	return strings.TrimSuffix(strings.ToLower(path[strings.LastIndexAny(path, `/\`)+1:]), ".exe")
}

// CommandOps returns the ops of a command line that the named shell runs in dir.
func CommandOps(shell, command, dir string) []event.Op {
	if ops, ok := heredocPatch(command, dir); ok {
		return ops
	}
	switch name := programName(shell); {
	case name == "cmd":
		// Its language is not PowerShell's, so the command is put as PowerShell would hand it over.
		return CommandOps("powershell", "cmd /c '"+strings.ReplaceAll(command, "'", "''")+"'", dir)
	case windowsShells[name]:
		return []event.Op{{Kind: event.OpPowerShell, Path: dir, Text: command}}
	case posixShells[name]:
		return []event.Op{{Kind: event.OpShell, Path: dir, Text: command}}
	}
	return UnknownOps("the command is for " + shell + ", a shell that is not modelled")
}

// ArgvOps returns the ops of a program run without a shell, unwrapping a shell that is only
// given a command line.
// shell is the one in whose terms to put any other program.
func ArgvOps(shell string, argv []string, dir string) []event.Op {
	if len(argv) == 0 {
		return UnknownOps("the call has no command")
	}
	switch name := programName(argv[0]); {
	case (name == "apply_patch" || name == "applypatch") && len(argv) == 2:
		return PatchOps(argv[1], dir)
	case posixShells[name] && len(argv) == 3 && (argv[1] == "-c" || argv[1] == "-lc"):
		return CommandOps(name, argv[2], dir)
	case windowsShells[name]:
		i := slices.IndexFunc(argv, func(arg string) bool {
			return strings.EqualFold(arg, "-Command") || strings.EqualFold(arg, "-c") ||
				strings.EqualFold(arg, "/c")
		})
		if i > 0 {
			return CommandOps(name, strings.Join(argv[i+1:], " "), dir)
		}
		shell = name
	}
	words := make([]string, len(argv))
	for i, arg := range argv {
		words[i] = quote(arg, i == 0)
	}
	return CommandOps(shell, strings.Join(words, " "), dir)
}

// quote spells an argument as a shell word. In the first word an equals sign would make an assignment.
func quote(arg string, first bool) string {
	special := func(r rune) bool {
		plain := r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' || r >= '0' && r <= '9' ||
			strings.ContainsRune("_-./:@%+,=", r)
		return !plain || first && r == '='
	}
	if arg != "" && !strings.ContainsFunc(arg, special) {
		return arg
	}
	return "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
}

// PrintedCommandOps reads a command that is printed as a quoted argument list, usually a shell's.
func PrintedCommandOps(line string) []event.Op {
	argv, ok := SplitQuoted(line)
	if !ok || len(argv) == 0 {
		return CommandOps("sh", line, "")
	}
	if name := programName(argv[0]); posixShells[name] && len(argv) == 3 || windowsShells[name] {
		return ArgvOps("sh", argv, "")
	}
	if IsWindowsPath(line) {
		return CommandOps("powershell", line, "")
	}
	return CommandOps("sh", line, "")
}

// SplitQuoted undoes the quoting with which an argument list is printed. It reports false if a
// quote is left open.
func SplitQuoted(line string) ([]string, bool) {
	var (
		argv   []string
		word   []byte
		inWord bool
		open   byte
	)
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case open == 0 && c == ' ':
			if inWord {
				argv, word = append(argv, string(word)), word[:0]
			}
			inWord = false
			continue
		case open == 0 && (c == '\'' || c == '"'):
			open = c
		case open != 0 && c == open:
			open = 0
		case c == '\\' && i+1 < len(line) &&
			(open == 0 || open == '"' && strings.IndexByte("$`\"\\", line[i+1]) >= 0):
			i++
			word = append(word, line[i])
		default:
			word = append(word, c)
		}
		inWord = true
	}
	if inWord {
		argv = append(argv, string(word))
	}
	return argv, open == 0
}
