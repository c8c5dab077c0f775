package argv

import (
	"slices"
	"strings"

	"ampstat/shellast/internal/proc"
)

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
