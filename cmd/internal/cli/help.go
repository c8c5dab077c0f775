package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/pflag"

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
