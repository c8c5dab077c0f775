package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/spf13/pflag"

	"ampstat/cmd/internal/collect"
	"ampstat/cmd/internal/render"
)

func writeOverview(w io.Writer) {
	fmt.Fprint(w, `ampstat audits the permission gate of coding agents from their recorded logs.

Usage: ampstat COMMAND [FLAGS] [ARGUMENTS]

Commands:
`)
	for _, c := range commands() {
		fmt.Fprintf(w, "  %-11s %s\n", c.name, c.summary)
	}
	fmt.Fprint(w, `
Examples:
  # A full report on recordings that are built in
  ampstat demo
  # Error rates of everyday sessions, against a general policy
  ampstat report --oracle baseline logs/

Exit status: 0 done; 1 a --fail-on threshold was crossed; 2 wrong usage, or a wrong oracle,
settings or labels file; 3 no readable log, or damaged input under --strict.

"ampstat COMMAND --help" gives a command's flags and examples; "ampstat --version" the version.
`)
}

func writeHelp(w io.Writer, c *command, fs *pflag.FlagSet) {
	fmt.Fprintf(w, "%s\n\n", strings.TrimSpace("Usage: ampstat "+c.name+" [FLAGS] "+c.args))
	for line := range strings.SplitSeq(strings.TrimSpace(c.about), "\n") {
		fmt.Fprintln(w, strings.Join(render.Wrap(line, render.DefaultWidth), "\n"))
	}
	fmt.Fprintln(w, "\nExamples:")
	for line := range strings.SplitSeq(strings.TrimSpace(c.examples), "\n") {
		fmt.Fprintln(w, " ", line)
	}
	const indent = 26
	section := ""
	fs.VisitAll(func(f *pflag.Flag) {
		if s := f.Annotations[sectionAnnotation][0]; s != section {
			section = s
			fmt.Fprintf(w, "\n%s:\n", s)
		}
		value, usage := pflag.UnquoteUsage(f)
		lead := "  --" + f.Name + " " + value
		if f.Shorthand != "" {
			lead = "  -" + f.Shorthand + "," + lead[1:]
		}
		switch f.DefValue {
		case "", "0", "false", "[]":
		default:
			usage += " (default " + f.DefValue + ")"
		}
		for _, line := range render.Wrap(usage, render.DefaultWidth-indent-1) {
			fmt.Fprintf(w, "%-*s %s\n", indent, lead, line)
			lead = ""
		}
	})
}

func unknownCommand(name string, all []*command) error {
	if strings.HasPrefix(name, "-") {
		return fmt.Errorf("the command comes first, before %s; see ampstat --help", name)
	}
	names := collect.Map(all, func(c *command) string { return c.name })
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
		if d := levenshtein.ComputeDistance(typed, name); d < least {
			best, least = name, d
		}
	}
	return best
}
