package text

import (
	"path"
	"slices"
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/proc"
	"ampstat/shellast/internal/text/sed"
)

var sedSyntax = argv.Declare(`-e|--expression= -f|--file= -i|--in-place|-I? -n|--quiet|--silent -E|-r|--regexp-extended
	-s|--separate -z|--null-data -u|--unbuffered -l|--line-length= -b|--binary -a --posix --debug --sandbox --follow-symlinks`)

func sedModel(c *proc.Invocation) proc.Result {
	a, ok := sedSyntax.Strict(c, joinBSDSuffix(c.Args))
	if !ok {
		return proc.Result{}
	}
	src, operands, known := programOf(c, a.Targets(0))
	script, parsed := parseSed(c, src, known)
	script.Quiet, script.Extended = script.Quiet || a.Has("-n"), a.Has("-E")
	runnable := parsed && a.Only("-e -f -i -n -E -u --follow-symlinks --sandbox")
	run := func(in stream) proc.Result {
		if runnable && in.usable() && (!in.Shuffled || script.Linewise()) {
			text := in.Text
			if len(in.parts) > 1 {
				text = argv.Unlines(in.lines())
			}
			if out, ok := script.Run(text); ok {
				return in.result(out)
			}
		}
		if runnable && script.Selects() {
			return in.someLines()
		}
		return in.unknown()
	}
	suffix, inPlace := a.Value("-i")
	if inPlace {
		for _, file := range operands {
			in := open(c, []proc.Word{file})
			in.needed = true
			if suffix.Text != "" {
				c.Write(backupName(file, suffix), in.Data, 0)
			}
			c.Write(file, run(in).Out, 0)
		}
		return proc.Result{Out: proc.Data{Known: runnable && len(script.Writes) == 0 && !script.Executes}}
	}
	checkHiddenFlag(c, a, operands, "-i")
	in := open(c, operands)
	if !c.WantOut {
		return in.unknown()
	}
	return run(in)
}

// joinBSDSuffix attaches the backup suffix that BSD's -i takes as a separate argument.
// An empty word or an extension is no script, so GNU's reading is ruled out.
func joinBSDSuffix(args []proc.Word) []proc.Word {
	for i := 0; i+2 < len(args); i++ {
		flag, next := args[i].Text, args[i+1]
		isSuffix := next.Text == "" || next.Text == "~" ||
			len(next.Text) < 12 && next.Text[0] == '.' && !strings.Contains(next.Text, "/")
		// GNU's sed -e SCRIPT -i .env FILE has its script already.
		isFile := next.Text != "" &&
			slices.ContainsFunc(args[:i], func(w proc.Word) bool { return w.Text == "-e" || !w.HasPrefix("-") })
		if next.Exact() && isSuffix && !isFile && args[i].HasPrefix("-") &&
			strings.EqualFold(strings.TrimLeft(flag, "-nErsu"), "i") {
			return slices.Concat(args[:i], []proc.Word{proc.Lit(flag + next.Text)}, args[i+2:])
		}
	}
	return args
}

func backupName(file, suffix proc.Word) proc.Word {
	if !strings.Contains(suffix.Text, "*") {
		return proc.Join(file, suffix)
	}
	if !file.Exact() || !suffix.Exact() || strings.Contains(file.Text, "/") {
		return proc.Unknown(suffix.Text, "the backup of "+file.Text)
	}
	return proc.Lit(strings.ReplaceAll(suffix.Text, "*", path.Base(file.Text)))
}

// parseSed parses a script and records what its commands do beside editing the text.
func parseSed(c *proc.Invocation, src string, known bool) (script sed.Script, ok bool) {
	if !known {
		if !printsLineRange(src) {
			c.Opaque(c.Name, "the script is not known")
		}
		return sed.Script{}, false
	}
	script, err := sed.Parse(src)
	if err != nil {
		c.Opaque(c.Name, "the script doesn't parse: "+err.Error())
		return sed.Script{}, false
	}
	for _, name := range script.Reads {
		c.Read(proc.Lit(name))
	}
	for _, name := range script.Writes {
		c.Write(proc.Lit(name), proc.Data{}, 0)
	}
	if script.Executes {
		c.Opaque(c.Name, "the script's e command runs a shell")
	}
	return script, true
}

// printsLineRange reports whether display text has the form $from,$((to))p, where the unknown parts
// can only be meant as addresses.
func printsLineRange(src string) bool {
	addresses, ok := strings.CutSuffix(src, "p")
	depth := 0
	for _, r := range addresses {
		switch {
		case r == '(' || r == '{':
			depth++
		case r == ')' || r == '}':
			depth--
		case r == '…': // the end of a long expansion was cut off
			depth = 0
		case depth <= 0 && strings.ContainsRune(" ;/\n\\*?[", r):
			return false
		}
	}
	return ok && addresses != "" && strings.IndexByte("$0123456789", src[0]) >= 0 &&
		(strings.Contains(addresses, ",") || strings.HasPrefix(addresses, "$("))
}
