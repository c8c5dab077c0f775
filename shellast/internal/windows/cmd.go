package windows

import (
	"maps"
	"path"
	"slices"
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/paths"
	"ampstat/shellast/internal/proc"
)

// A cmd interprets the lines of one cmd.exe.
type cmd struct {
	*Shell
	env     map[string]proc.Word // what it has set, by names in upper case
	stack   []proc.Word          // of pushd
	printed proc.Data
	// mayHaveLeft is set after an exit that depends on a condition.
	mayHaveLeft bool
}

// Cmd is the model of cmd.exe.
func Cmd(c *proc.Invocation) proc.Result {
	m := &cmd{Shell: NewShell(c), env: map[string]proc.Word{}}
	m.OnWindows = true
	defer m.Credit(c.Name)
	start := slices.IndexFunc(c.Args, func(w proc.Word) bool {
		return w.Exact() && argv.In(strings.ToLower(w.Text), "/c //c /k //k")
	})
	if start < 0 {
		m.RunsUnseen(proc.Word{Download: c.Stdin.Download}, "cmd", "it is given no command with /c")
		return proc.Result{}
	}
	c.Spend(len(c.Args))
	var words []string
	args := c.Args[start+1:]
	for i, w := range args {
		text := w.Text
		switch {
		case !w.Exact() && (w.Certainty == effect.Unknown || w.HasPrefix("/") || len(args) == 1):
			// A word of unknown value goes in as a variable that holds it.
			name := strings.Repeat("#", len(m.env)+1)
			m.env[name], text = w, "%"+name+"%"
		case !w.Exact():
			text = slashed(w).Text
		case i == 0 && !isProgramPath(text):
			// cmd takes the quotes off the first word, unless that names a program.
		case strings.Contains(text, " ") && !strings.Contains(text, `"`):
			text = `"` + text + `"`
		}
		words = append(words, text)
	}
	m.line(strings.Join(words, " "))
	return proc.Result{Out: m.printed}
}

func isProgramPath(p string) bool {
	return paths.IsAbs(p) && argv.In(strings.ToLower(path.Ext(p)), ".exe .cmd .bat")
}

// batchFile runs the lines of a batch file, if its content is known.
func (s *Shell) batchFile(file proc.Word) {
	script := s.Peek(file)
	if !script.Known || strings.Contains(script.Text, "%~") || strings.Contains(script.Text, "%0") {
		s.RunsUnseen(proc.Word{Download: script.Download}, s.Path(file).Text, "the script is not followed")
		return
	}
	s.Exec(proc.Child{Args: argv.Lits("cmd", "/c", script.Text)})
}

// line runs a command line, or several. Variables are expanded before any of a line runs.
func (m *cmd) line(text string) {
	for line := range strings.Lines(strings.ReplaceAll(text, "\r", "")) {
		m.Spend(1 + len(line)>>4)
		maybe := m.Maybe
		for _, c := range m.split(strings.TrimSuffix(line, "\n")) {
			m.Maybe = m.Maybe || c.afterFailure
			for _, r := range c.redirects {
				m.Credit("cmd")
				m.Write(r.to, proc.Data{}, r.traits)
			}
			if !m.command(c.words) {
				return
			}
		}
		m.Maybe = maybe || m.mayHaveLeft
	}
}

// command runs one command, and reports whether what follows it can be followed too.
func (m *cmd) command(words []proc.Word) bool {
	m.Spend(1)
	if len(words) == 0 {
		return true
	}
	// A switch may follow a builtin's name with no space.
	name, glued, _ := strings.Cut(strings.ToLower(strings.TrimPrefix(words[0].Text, "@")), "/")
	switches, operands := splitSwitches(words[1:])
	switches += " " + strings.ReplaceAll(glued, "/", " ")
	m.Credit(name)
	switch {
	case !words[0].Exact():
		m.RunsUnseen(words[0], words[0].Text, "the command is unknown")
	case name == "echo":
		m.print(proc.Data{Secrets: proc.Join(words...).Secrets})
	case argv.In(name, "rem ::") || strings.HasPrefix(name, "echo.") || argv.In(name, quiet):
	case name == "call":
		return m.command(words[1:])
	case name == "if":
		return m.conditional(words[1:])
	case name == "exit":
		m.mayHaveLeft = m.Maybe
		return m.Maybe
	case argv.In(name, "for goto start") || strings.ContainsAny(name[:min(1, len(name))], "():"):
		m.Opaque("cmd "+name, "this part of cmd's language is not modelled")
		return false
	case name == "set":
		m.set(words[1:], switches != " ")
	case argv.In(name, "cd chdir pushd popd cd.. cd\\"):
		m.changeDir(name, switches, operands)
	case len(name) == 2 && name[1] == ':' && glued == "":
		m.Dir = unknownDir
	case !m.fileCommand(name, switches, operands):
		env := maps.Clone(m.env)
		maps.DeleteFunc(env, func(name string, _ proc.Word) bool { return name == "PATH" || name[0] == '#' })
		m.print(m.Run(proc.Child{Args: words, Env: env, WantOut: true}).Out)
	}
	return true
}

// quiet are the builtins that change nothing outside cmd.
const quiet = "dir ver vol cls title color pause chcp setlocal endlocal"

var unknownDir = proc.Unknown("$PWD", "the working folder is not followed")

func (m *cmd) print(d proc.Data) {
	m.printed.Download = m.printed.Download || d.Download
	m.printed.Secrets |= d.Secrets
}

// conditional runs the command of an if, which may or may not happen.
func (m *cmd) conditional(words []proc.Word) bool {
	for len(words) > 0 && argv.In(strings.ToLower(words[0].Text), "not /i") {
		words = words[1:]
	}
	length := 3
	if len(words) > 0 && argv.In(strings.ToLower(words[0].Text), "exist defined errorlevel") {
		length = 2
	} else if len(words) > 0 && strings.Contains(words[0].Text, "==") {
		length = 1
	}
	m.Maybe = true
	return m.command(words[min(length, len(words)):])
}

func (m *cmd) set(words []proc.Word, computed bool) {
	for _, w := range words {
		name, value, found := argv.Cut(w, "=")
		if !found || name.Text == "" {
			continue
		}
		if computed || m.Maybe || len(words) > 1 {
			value = proc.Unknown("%"+name.Text+"%", "its value is not followed")
		}
		m.env[strings.ToUpper(name.Text)] = value
	}
}

func (m *cmd) changeDir(name, switches string, operands []proc.Word) {
	to := unknownDir
	switch {
	case name == "popd" && len(m.stack) > 0:
		to, m.stack = m.stack[len(m.stack)-1], m.stack[:len(m.stack)-1]
	case name == "cd.." || name == `cd\`:
		to = m.Path(proc.Lit(name[2:]))
	case len(operands) == 0 && name != "popd":
		return
	case len(operands) == 1:
		to = m.Path(operands[0])
	}
	switch {
	case name == "pushd":
		m.stack = append(m.stack, m.Dir)
	case name != "popd" && !argv.In("d", switches) && to.Exact() && drive(to) != drive(m.Dir):
		// Without /d, cd stays on its drive.
		if drive(m.Dir) != "" {
			return
		}
		to = unknownDir
	}
	if m.Maybe {
		to = unknownDir
	}
	m.Dir = to
}

// fileCommand records the effects of a builtin that works on files, or reports that name is none.
func (m *cmd) fileCommand(name, switches string, operands []proc.Word) bool {
	below := argv.In("s", switches)
	for i, w := range operands {
		operands[i] = Wildcards(w, "*?")
	}
	each := func(do func(proc.Word)) {
		for _, w := range operands {
			do(w)
		}
	}
	switch {
	case argv.In("?", switches):
	case name == "type" || name == "more":
		each(func(w proc.Word) { m.print(m.Read(w)) })
	case name == "del" || name == "erase":
		each(func(w proc.Word) { m.del(w, below, effect.If(argv.In("f", switches), effect.Force)) })
	case name == "rd" || name == "rmdir":
		each(func(w proc.Word) { m.Remove(w, effect.If(below, effect.Recursive)) })
	case name == "md" || name == "mkdir":
		each(func(w proc.Word) { m.Write(w, proc.Data{Folder: true}, effect.Create) })
	case name == "mklink" && len(operands) == 2 && !argv.In("h", switches):
		m.Link(operands[0], operands[1], argv.In("j", switches))
	case (name == "ren" || name == "rename") && len(operands) == 2:
		m.Rename(operands[0], operands[1])
	case argv.In(name, "copy move") && len(operands) > 0 && len(operands) < 3:
		from, to := operands[0], append(operands, m.Dir)[1]
		if to = m.Destination(from, to); name == "move" {
			m.Move(from, to)
		} else {
			m.Write(to, m.Read(from), 0)
		}
	default:
		return false
	}
	return true
}

// del records a delete. With /s, a file's name is looked for in every folder below its own.
func (m *cmd) del(file proc.Word, below bool, traits effect.Traits) {
	if below && (!file.Exact() || path.Ext(file.Text) != "") {
		file = m.Anywhere(file)
	}
	m.Remove(file, traits|effect.If(below, effect.Recursive))
}
