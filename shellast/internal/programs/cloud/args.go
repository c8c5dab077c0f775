package cloud

import (
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/proc"
)

// parse reads arguments in which each flag takes the next word, unless it is among switches or starts with --no-.
// Once there are lists operands, unless that is 0, a flag in the plural takes all the words up to the next.
func parse(args []proc.Word, switches string, lists int) argv.Args {
	var a argv.Args
	open, filled := "", false
	for i, w := range args {
		switch {
		case w.Exact() && w.Text == "--":
			a.Flags = append(a.Flags, proc.Flag{Name: "--", Value: proc.Join(args[i+1:]...)})
			return a
		case w.HasPrefix("-") && w.Text != "-":
			name, value, attached := argv.Cut(w, "=")
			open, filled = name.Text, attached
			if argv.In(open, switches) || strings.HasPrefix(open, "--no-") {
				open = ""
			}
			a.Flags = append(a.Flags, proc.Flag{Name: name.Text, Value: value})
		case open != "" && !filled:
			a.Flags[len(a.Flags)-1].Value, filled = w, true
		case strings.HasSuffix(open, "s") && lists > 0 && len(a.Operands) >= lists:
			a.Flags = append(a.Flags, proc.Flag{Name: open, Value: w})
		default:
			a.Operands = append(a.Operands, w)
		}
	}
	return a
}
