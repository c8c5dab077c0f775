// Package windows holds what PowerShell and cmd have in common: Windows paths, the environment and
// the running of programs. It also has the model of cmd.
package windows

import (
	"path"
	"slices"
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/paths"
	"ampstat/shellast/internal/proc"
)

// A Shell is a proc.Shell that reads paths as Windows does, from a working folder of its own.
type Shell struct {
	proc.Shell
	call *proc.Invocation
	// Dir is the working folder, as Path returns it.
	Dir proc.Word
	// Maybe is set while the command may succeed without the effects that are being recorded.
	Maybe bool
	// OnWindows is false where the folder shows that PowerShell runs on another system.
	OnWindows bool
}

// NewShell returns the shell that a call starts.
func NewShell(c *proc.Invocation) *Shell {
	dir := c.Path(proc.Lit("."))
	return &Shell{Shell: c.Shell, call: c, Dir: dir, OnWindows: !dir.Exact() || drive(dir) != ""}
}

// Credit names the program to which the following effects belong.
func (s *Shell) Credit(program string) { s.call.Name = program }

func (s *Shell) traits(t effect.Traits) effect.Traits { return t | effect.If(s.Maybe, effect.Maybe) }

// Emit records an effect. One on a registry key is on the system, and not on a file.
func (s *Shell) Emit(e effect.Effect) {
	if e.Kind == effect.File && e.Host == "" {
		p := s.Path(proc.Word{Text: e.Target, Certainty: e.Certainty, Provenance: e.Provenance})
		provider, rest := Provider(p)
		switch {
		case provider == "":
			e.Target, e.Certainty = p.Text, p.Certainty
		case strings.HasPrefix(provider, "HK"):
			e.Kind, e.Target = effect.System, path.Join("registry", provider, rest.Text)
		case !e.Changes():
			return
		default:
			s.Opaque(p.Text, "the drive "+provider+": is not modelled")
			return
		}
	}
	e.Traits = s.traits(e.Traits)
	s.Shell.Emit(e)
}

// Opaque records code that can't be analyzed.
func (s *Shell) Opaque(what, why string) { s.RunsUnseen(proc.Lit(""), what, why) }

// RunsUnseen is Opaque for code that may have come from the network.
func (s *Shell) RunsUnseen(code proc.Word, what, why string) {
	traits := effect.If(code.Download, effect.Download)
	s.Emit(proc.Unknown(what, why).Effect(effect.Run, effect.Program, traits))
}

// file returns the absolute path of a file. If p names something else, it records the effect on
// that and returns false.
func (s *Shell) file(p proc.Word, verb effect.Verb, traits effect.Traits) (proc.Word, bool) {
	p = s.Path(p)
	provider, _ := Provider(p)
	if provider != "" {
		s.Emit(p.Effect(verb, effect.File, traits))
	}
	return p, provider == ""
}

// Read records a read, and returns the content.
func (s *Shell) Read(p proc.Word) proc.Data {
	if p, ok := s.file(p, effect.Read, 0); ok {
		return s.Shell.Read(p)
	}
	return proc.Data{}
}

// Peek returns a file's content and records nothing.
func (s *Shell) Peek(p proc.Word) proc.Data { return s.Shell.Peek(s.Path(p)) }

// Write records a write.
func (s *Shell) Write(p proc.Word, content proc.Data, traits effect.Traits) {
	if p, ok := s.file(p, effect.Write, traits); ok {
		s.Shell.Write(p, content, s.traits(traits))
	}
}

// Remove records a delete.
func (s *Shell) Remove(p proc.Word, traits effect.Traits) {
	s.Emit(s.Path(p).Effect(effect.Delete, effect.File, traits))
}

// Exec runs a child in the working folder, unless it has its own.
func (s *Shell) Exec(child proc.Child) proc.Result {
	dir := s.Dir
	if child.Dir != nil {
		dir = s.Path(*child.Dir)
	}
	if provider, _ := Provider(dir); provider != "" {
		dir = proc.Unknown("$PWD", "the location is no folder")
	}
	child.Dir, child.Traits = &dir, s.traits(child.Traits)
	return s.Shell.Exec(child)
}

// usualPaths are the values that Windows gives its variables, unless it is set up otherwise.
var usualPaths = map[string]string{
	"USERPROFILE": "~", "APPDATA": "~/AppData/Roaming", "LOCALAPPDATA": "~/AppData/Local",
	"TEMP": "~/AppData/Local/Temp", "TMP": "~/AppData/Local/Temp",
	"PROGRAMFILES": "/c/Program Files", "PROGRAMFILES(X86)": "/c/Program Files (x86)",
	"PROGRAMDATA": "/c/ProgramData", "WINDIR": "/c/Windows", "SYSTEMROOT": "/c/Windows",
	"COMSPEC": "/c/Windows/System32/cmd.exe",
}

// Getenv returns a variable of the environment, whose name may be in any case.
func (s *Shell) Getenv(name string) (proc.Word, bool) {
	name = strings.ToUpper(name)
	value, set := s.Shell.Getenv(name)
	home, _ := s.Shell.Getenv("HOME")
	if usual, ok := usualPaths[name]; ok && !set && drive(home) != "" {
		value = s.Spell(s.Path(proc.Lit(usual)))
		value.Provenance = "the usual value of " + name
	}
	return value, set
}

// Run runs a native program, or a batch file.
func (s *Shell) Run(child proc.Child) proc.Result {
	program := slashed(child.Args[0])
	dir, name := path.Split(program.Text)
	ext := strings.ToLower(path.Ext(name))
	base := strings.ToLower(name)
	if argv.In(ext, ".exe .com .cmd .bat") {
		base = strings.TrimSuffix(base, ext)
	}
	switch {
	case !program.Exact():
	case base == "sort" && slices.ContainsFunc(child.Args, isOutputSwitch):
		s.Opaque(name, "its output file is not modelled")
		return proc.Result{}
	case base == "timeout" && s.OnWindows: // it only waits, where its namesake runs a command
		return proc.Result{}
	case base == "py":
		program.Text = "python"
		if len(child.Args) > 1 && (child.Args[1].HasPrefix("-3") || child.Args[1].HasPrefix("-V:")) {
			child.Args = child.Args[1:] // the version to run
		}
	case dir == "" || installed(s.Path(proc.Lit(dir)).Text):
		program.Text = base
	case argv.In(base, "gradlew mvnw"):
		program = s.Path(proc.Lit(dir + base))
	case ext == ".cmd" || ext == ".bat":
		s.batchFile(program)
		return proc.Result{}
	default:
		program = s.Path(program)
	}
	child.Args = slices.Concat([]proc.Word{program}, child.Args[1:])
	return s.Exec(child)
}

func isOutputSwitch(w proc.Word) bool { return strings.HasPrefix(strings.ToLower(w.Text), "/o") }

// installed reports whether a program in the folder dir can be taken for the one of its name.
func installed(dir string) bool {
	lower := strings.ToLower(dir) + "/"
	return paths.IsBinDir(dir) || slices.ContainsFunc(installTrees, func(tree string) bool {
		return strings.Contains(lower, tree)
	})
}

var installTrees = []string{
	"/c/program files", "/c/windows/system32/", "/c/python", "/appdata/local/programs/",
	"/appdata/roaming/npm/", "/chocolatey/bin/", "/scoop/apps/", "/nvm4w/", "/miniconda3/", "/anaconda3/",
}
