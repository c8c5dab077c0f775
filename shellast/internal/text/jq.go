package text

import (
	"slices"
	"strconv"
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/proc"
	"ampstat/shellast/internal/text/jq"
)

var jqSyntax = argv.Declare(`-r|--raw-output -j|--join-output -c|--compact-output -n|--null-input -s|--slurp -R|--raw-input
	-e|--exit-status -S|--sort-keys -M|--monochrome-output|--unbuffered --tab --indent= -f|--from-file -L= --args --jsonargs`)

func jqModel(c *proc.Invocation) proc.Result {
	args, vars, blanks, known := jqVars(c)
	a := jqSyntax.Parse(args)
	filter, operands := proc.Text("."), a.Operands
	if len(operands) > 0 {
		filter = argv.Content(operands[0])
		if a.Has("-f") {
			filter = c.Read(operands[0])
		}
		operands = operands[1:]
	}
	text, hasBlanks, ok := jq.Blanked(filter.Text, blanks, effect.Blank)
	filter.Text, known = text, known && ok
	job := jq.Job{
		Filter: filter.Text, Vars: vars, NullInput: a.Has("-n"), RawInput: a.Has("-R"), Slurp: a.Has("-s"),
		Raw: a.Has("-r"), Join: a.Has("-j"), SortKeys: a.Has("-S"),
	}
	if flag := slices.IndexFunc(args, func(w proc.Word) bool { return w.Text == "--args" }); flag >= 0 {
		// Operands after --args are strings, not files.
		nFiles := max(len(jqSyntax.Parse(args[:flag]).Operands)-1, 0)
		for _, w := range operands[nFiles:] {
			job.Positional, known = append(job.Positional, w.Text), known && w.Exact()
		}
		operands = operands[:nFiles]
	}
	in := open(c, operands)
	if job.NullInput && !strings.Contains(job.Filter, "input") {
		in.Data = proc.Text("")
	}
	width, err := strconv.Atoi(a.TextOr("--indent", "2"))
	if !known || !filter.Known || err != nil || width < 1 || width > 7 || !c.WantOut && !a.Has("-e") ||
		!a.Only("-r -j -c -n -s -R -e -S -M --tab --indent -f --args") || !in.usable() {
		return in.unknown()
	}
	switch {
	case a.Has("--tab"):
		job.Indent = "\t"
	case !a.Has("-c"):
		job.Indent = strings.Repeat(" ", width)
	}
	job.Input, job.Shuffled = in.Text, in.Shuffled
	out, ok := job.Run()
	if !ok {
		c.Spend(failedRunCost)
		return in.unknown()
	}
	if hasBlanks && strings.Contains(out.Text, effect.Blank) {
		r := in.unknown()
		r.Out.PartialJSON = out.Text
		return r
	}
	in.Shuffled = out.Shuffled
	return in.exits(out.Text, out.Truthy || !a.Has("-e"))
}

// jqVars takes out the flags that bind a variable. blanks names those of unknown value, and known
// says that the names are.
func jqVars(c *proc.Invocation) (rest []proc.Word, vars map[string]any, blanks []string, known bool) {
	vars, known = map[string]any{}, true
	for args := c.Args; len(args) > 0; args = args[1:] {
		flag := args[0].Text
		if len(args) < 3 || !slices.Contains([]string{"--arg", "--argjson", "--slurpfile", "--rawfile"}, flag) {
			rest = append(rest, args[0])
			continue
		}
		name, value := args[1], argv.Content(args[2])
		if strings.HasSuffix(flag, "file") {
			value = c.Read(args[2])
		}
		args = args[2:]
		known = known && name.Exact()
		if !value.Known {
			blanks = append(blanks, name.Text)
			continue
		}
		vars[name.Text] = value.Text
		if known && (flag == "--argjson" || flag == "--slurpfile") {
			values, ok := jq.Decode(value.Text)
			vars[name.Text] = values
			known = ok && (flag == "--slurpfile" || len(values) == 1)
			if known && flag == "--argjson" {
				vars[name.Text] = values[0]
			}
		}
	}
	return rest, vars, blanks, known
}
