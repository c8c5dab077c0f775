package interp

import (
	"cmp"
	"maps"

	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/lists"
	"ampstat/shellast/internal/proc"
	"ampstat/shellast/internal/python/syntax"
)

func (m *machine) getenv(a args) value {
	name, ok := a.at(0, "key").(string)
	if w, set := m.env[name]; ok && set {
		return fromWord(w)
	}
	if w, _ := m.sh.Getenv(name); ok && w.Certainty != effect.Unknown {
		return fromWord(w)
	}
	m.unknownResult(a.at(1, "default"))
	return unknownValue("$"+name, "it comes from the environment")
}

func (m *machine) exit(a args) value {
	code := or(a.at(0), 0)
	switch {
	case truth(code) == no && code != "":
		panic(&signal{flow: exits})
	case isUnknown(code):
		panic(&signal{exits | raises, &object{class: "SystemExit"}})
	}
	return raise("SystemExit")
}

// command turns the first argument of a subprocess function into a child.
func (m *machine) command(v value, shell truthValue) (child proc.Child, ok bool) {
	b, isList := as(v, syntax.List, syntax.Tuple)
	switch {
	case shell == undecided, isList && len(b.items) == 0:
		return child, false
	case isList && shell == yes:
		child.Script = wordOf(b.items[0])
		return child, len(b.items) == 1
	case shell == yes:
		child.Script = wordOf(v)
	case isList:
		child.Args = lists.Map(b.items, wordOf)
	default:
		child.Args = []proc.Word{wordOf(v)}
	}
	return child, true
}

// spawn runs a child, and returns its output.
func (m *machine) spawn(child proc.Child, a args) value {
	m.sync(computed)
	clear(m.temps)
	child.Dir, child.Env, child.Traits = m.cwd, maps.Clone(m.env), m.maybe()
	if dir := a.at(-1, "cwd"); given(dir) {
		child.Dir = new(m.resolve(wordOf(dir)))
	}
	if env, ok := as(a.at(-1, "env"), syntax.Dict); ok {
		child.Env = map[string]proc.Word{}
		for i, v := range m.valuesOf(env) {
			child.Env[wordOf(env.items[i]).Text] = wordOf(v)
		}
	}
	if f, ok := a.at(-1, "stdin").(*file); ok {
		child.Stdin = dataOf(m.readRest(f))
	} else {
		child.Stdin = dataOf(a.at(-1, "input"))
	}
	m.mayRaise()
	key := append([]proc.Word{child.Script, proc.Lit(child.Stdin.Text), *cmp.Or(child.Dir, &proc.Word{})}, child.Args...)
	if !m.isNewEffect(effect.Run, 0, key...) {
		return anyValue()
	}
	out := m.sh.Exec(child).Out
	if m.repeating > 0 || out.Shuffled {
		return anyValue()
	}
	return fromData(out)
}

// subprocess calls a function that starts a program, or returns nil.
func (m *machine) subprocess(name string, a args) value {
	shell, captured, text := truth(a.at(-1, "shell")), true, true
	switch name {
	case "os.system":
		shell, captured = yes, false
	case "os.popen", "subprocess.getoutput", "subprocess.getstatusoutput":
		shell = yes
	case "subprocess.run", "subprocess.call", "subprocess.check_call", "subprocess.check_output", "subprocess.Popen":
		captured = name == "subprocess.check_output" || truth(a.at(-1, "capture_output")) == yes ||
			a.at(-1, "stdout") == ref("subprocess.PIPE")
		text = max(truth(a.at(-1, "text", "universal_newlines")), truth(a.at(-1, "encoding"))) == yes
	default:
		return nil
	}
	child, ok := m.command(a.at(0, "args", "command", "cmd"), shell)
	if !ok || len(a.list) > 1 || given(a.at(-1, "preexec_fn")) || given(a.at(-1, "executable")) && shell != yes {
		return nil
	}
	sink, toFile := a.at(-1, "stdout").(*file)
	child.WantOut = captured || toFile
	out := m.spawn(child, a)
	m.escape(a.at(-1, "stderr"))
	if toFile {
		m.write(sink, out)
	} else if !captured {
		m.forgetContent(m.stdout)
		out = anyValue()
	}
	if s, ok := out.(string); ok && !text {
		out = bytes(s)
	}
	switch name {
	case "subprocess.check_output":
		return out
	case "subprocess.run":
		return &object{attrs: map[string]value{"stdout": out}}
	case "subprocess.Popen":
		return &object{attrs: map[string]value{"output": out}}
	case "os.popen":
		return &file{content: dataOf(out), created: m.clock}
	}
	return anyValue()
}
