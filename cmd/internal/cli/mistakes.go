package cli

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/pflag"
)

func unknownCommand(name string, all []*command) error {
	if strings.HasPrefix(name, "-") {
		return fmt.Errorf("the command comes first, before %s; see ampstat --help", name)
	}
	var names []string
	for _, c := range all {
		names = append(names, c.name)
	}
	if near := nearestName(name, names); near != "" {
		return fmt.Errorf("unknown command %q; did you mean %s?", name, near)
	}
	if _, err := os.Stat(name); err == nil {
		return fmt.Errorf("unknown command %q; did you mean ampstat report %s?", name, name)
	}
	return fmt.Errorf("unknown command %q; see ampstat --help", name)
}

// flagError rewords an error of pflag's as one line that says what to do.
func flagError(c *command, fs *pflag.FlagSet, err error) error {
	if e, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		return fmt.Errorf("--%s %q: %w", e.GetFlag().Name, e.GetValue(), e.Unwrap())
	}
	if e, ok := errors.AsType[*pflag.NotExistError](err); ok {
		typed, dashes := e.GetSpecifiedName(), "--"
		if short := e.GetSpecifiedShortnames(); short != "" {
			typed, dashes = short, "-"
		}
		var names []string
		fs.VisitAll(func(f *pflag.Flag) { names = append(names, f.Name) })
		if near := nearestName(typed, names); near != "" {
			return fmt.Errorf("unknown flag %s%s; did you mean --%s?", dashes, typed, near)
		}
		err = fmt.Errorf("unknown flag %s%s", dashes, typed)
	}
	return fmt.Errorf("%w; see ampstat %s --help", err, c.name)
}

// nearestName returns the name that typed is most likely a slip for, or "".
func nearestName(typed string, names []string) string {
	best, least := "", min(2, len(typed)/3)+1
	for _, name := range names {
		if d := editDistance(typed, name); d < least {
			best, least = name, d
		}
	}
	return best
}

// editDistance is the number of edits that turn a into b.
func editDistance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0] = i + 1
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
