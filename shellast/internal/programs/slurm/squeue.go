package slurm

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/proc"
)

// columns maps the letters of --format to a job's attributes and their headings.
var columns = map[string]struct{ attr, heading string }{
	"i": {"", "JOBID"}, "A": {"", "JOBID"}, "j": {"name", "NAME"}, "u": {"user", "USER"}, "T": {"state", "STATE"},
	"P": {"partition", "PARTITION"}, "a": {"account", "ACCOUNT"}, "q": {"qos", "QOS"},
}

var formatField = regexp.MustCompile(`%(\.?)(\d{0,3})(.?)`)

// Squeue is the model of squeue.
func Squeue(c *proc.Invocation) proc.Result {
	const valued = filterFlags + " -j --jobs --job -o --format"
	a := argv.Parse(c.Args, valued)
	if !c.WantOut || !a.OnlyExact(valued+" -h --noheader -a --all --me") || len(a.Operands) > 0 {
		return proc.Result{}
	}
	listing, known := c.List(effect.Job)
	ids := []proc.Word{a.ValueOr("-j --jobs --job", argv.Glob("*"))}
	items, decided := argv.Select(listing, jobs(effect.Read, ids, selector(c, a))...)
	if !known || !decided {
		return proc.Result{}
	}
	header := !a.Has("-h --noheader")
	layout, custom := a.Value("-o --format")
	if !custom {
		return argv.PrintListing(listing, items, header, "squeue")
	}
	var lines []string
	if header {
		items = append([]effect.Item{{}}, items...)
	}
	for _, it := range items {
		line, ok := format(layout.Text, it)
		if !ok {
			return proc.Result{}
		}
		lines = append(lines, line)
	}
	return argv.PrintLines(lines, "squeue")
}

// format prints a job by a --format, or the header for the zero item.
func format(layout string, job effect.Item) (line string, ok bool) {
	ok = !strings.Contains(layout, "%all")
	line = formatField.ReplaceAllStringFunc(layout, func(field string) string {
		m := formatField.FindStringSubmatch(field)
		column, known := columns[m[3]]
		value := job.Target
		switch {
		case job.Target == "":
			value = column.heading
		case column.attr != "":
			value, known = job.Attrs[column.attr]
		}
		ok = ok && known
		switch width, _ := strconv.Atoi(m[2]); {
		case width == 0:
			return value
		case m[1] == ".":
			return fmt.Sprintf("%*.*s", width, width, value)
		default:
			return fmt.Sprintf("%-*.*s", width, width, value)
		}
	})
	return line, ok
}
