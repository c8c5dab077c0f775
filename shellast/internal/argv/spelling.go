package argv

import (
	"slices"
	"strings"

	"ampstat/shellast/internal/lists"
	"ampstat/shellast/internal/proc"
)

// Unabbreviate spells out each long flag that is the start of just one of names, as getopt_long
// does.
func Unabbreviate(args []proc.Word, names string) []proc.Word {
	args = slices.Clone(args)
	for i, w := range args {
		if w.Text == "--" {
			break
		}
		name, _, _ := strings.Cut(w.Text, "=")
		if len(name) < 4 || !strings.HasPrefix(name, "--") || !w.HasPrefix(name) || In(name, names) {
			continue
		}
		var full []string
		for candidate := range strings.SplitSeq(names, " ") {
			if strings.HasPrefix(candidate, name) {
				full = append(full, candidate)
			}
		}
		if len(full) == 1 {
			args[i] = Prefix(full[0], w.Cut(len(name)))
		}
	}
	return args
}

// SingleDashes respells --name as -name where names has only that, since programs written with
// Go's flag package take either.
func SingleDashes(args []proc.Word, names string) []proc.Word {
	if !slices.ContainsFunc(args, isLongFlag) {
		return args
	}
	return lists.Map(args, func(w proc.Word) proc.Word {
		if name, _, _ := strings.Cut(w.Text, "="); isLongFlag(w) && !In(name, names) && In(name[1:], names) {
			return w.Cut(1)
		}
		return w
	})
}

// Slashes respells the arguments of a Windows program. /Name and /Name:value become -name and
// -name=value, as does //Name, which is how Git Bash is kept from taking it for a path.
// Backslashes in the other words become slashes.
func Slashes(args []proc.Word) []proc.Word {
	args = slices.Clone(args)
	for i, w := range args {
		name, value, valued := strings.Cut(strings.TrimLeft(w.Text, "/-"), ":")
		isSwitch := (w.HasPrefix("/") || w.HasPrefix("-")) && name != "" && !strings.Contains(name, "/")
		switch {
		case !w.Exact():
		case isSwitch && valued:
			args[i].Text = "-" + strings.ToLower(name) + "=" + value
		case isSwitch:
			args[i].Text = "-" + strings.ToLower(name)
		case !w.HasPrefix(`\`):
			args[i].Text = strings.ReplaceAll(w.Text, `\`, "/")
		}
	}
	return args
}

func isLongFlag(w proc.Word) bool { return w.HasPrefix("--") }
