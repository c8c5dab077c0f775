package argv

import (
	"slices"
	"strings"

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
	args = slices.Clone(args)
	for i, w := range args {
		name, _, _ := strings.Cut(w.Text, "=")
		if w.HasPrefix("--") && !In(name, names) && In(name[1:], names) {
			args[i] = w.Cut(1)
		}
	}
	return args
}

// splitAssignments rewrites -n=value as -n value and -A=true as -A, and drops -A=false.
func splitAssignments(args []proc.Word, valued string) []proc.Word {
	var plain []proc.Word
	for i, w := range args {
		if w.Text == "--" {
			return append(plain, args[i:]...)
		}
		name, value, attached := Cut(w, "=")
		assigns := attached && len(name.Text) == 2 && name.Text[0] == '-'
		switch {
		case !assigns || i > 0 && In(args[i-1].Text, valued):
			plain = append(plain, w)
		case In(name.Text, valued):
			plain = append(plain, name, value)
		case !IsOff(value):
			plain = append(plain, name)
		}
	}
	return plain
}
