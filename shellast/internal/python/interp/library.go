package interp

import (
	"regexp"
	"strings"

	"ampstat/shellast/internal/proc"
	"ampstat/shellast/internal/python/syntax"
)

// textMembers are the members of modules whose value is a known text.
var textMembers = map[string]string{
	"sys.executable": "python3", "os.sep": "/", "os.path.sep": "/", "os.linesep": "\n",
	"os.devnull": "/dev/null",
}

// member evaluates an attribute of a module, a built-in type or one of their members.
func (m *machine) member(owner ref, name string) value {
	full := string(owner) + "." + name
	switch {
	case full == "sys.argv":
		return m.argv
	case full == "sys.stdin":
		return m.stdin
	case full == "sys.stdout":
		return m.stdout
	case full == "sys.stderr":
		return &file{appends: true, created: m.clock}
	case textMembers[full] != "":
		return textMembers[full]
	case owner == "re" && reFlags[name] != 0:
		return reFlags[name]
	case name == "__name__" && builtinTypes[string(owner)]:
		return string(owner)
	case name == "__name__", name == "__version__", variables[full]:
		return anyValue()
	case strings.HasPrefix(name, "_"), unsafeMembers[name]:
		return m.opaque("the script uses " + full)
	}
	m.spendText(len(full))
	return ref(full)
}

func (m *machine) callLibrary(name string, a args) value {
	if v := m.libraryFunction(name, a); v != nil {
		return v
	}
	switch {
	case isException(name):
		if name == "SystemExit" {
			return &object{class: name, attrs: map[string]value{"code": a.at(0)}}
		}
		m.escape(a.all()...)
		return &object{class: name}
	case readOnlyFunctions.covers(name):
		// It keeps no hold on a collection, but may call a function or use a file.
		for _, v := range a.all() {
			if b, ok := v.(*collection); !ok || b.shape == syntax.Generator {
				m.escape(v)
			}
		}
		if name == "pprint.pprint" || name == "pprint.pp" {
			m.forgetContent(m.stdout)
		}
		if name != "time.sleep" {
			m.mayRaise()
		}
		return anyValue()
	case pureFunctions.covers(name):
		return m.unknownResult(a.all()...)
	}
	return m.opaque("the script calls "+name, a.all()...)
}

// libraryFunction calls a function whose result or effect is computed, or returns nil.
func (m *machine) libraryFunction(name string, a args) value {
	x := a.at(0)
	switch name {
	case "open", "io.open", "os.fdopen":
		return m.open(a)
	case "exit", "quit", "sys.exit":
		return m.exit(a)
	case "__import__":
		if module, ok := x.(string); ok && a.fits(1, 1) && harmlessImports[module] {
			return ref(module)
		}
	case "json.load":
		return m.loads(m.method(x, "read", args{}), a)
	case "json.loads":
		return m.loads(x, a)
	case "json.dumps":
		return m.dumps(x, a)
	case "json.dump":
		m.method(a.at(1, "fp"), "write", positional(m.dumps(x, a)))
		return none{}
	case "copy.deepcopy":
		return m.deepCopy(x)
	case "copy.copy":
		if b, ok := x.(*collection); ok {
			return m.clone(b)
		}
	case "collections.OrderedDict":
		return m.newDict(a)
	case "collections.defaultdict":
		if a.fits(1, 1) && given(x) {
			b := m.newCollection(syntax.Dict)
			b.factory = x
			return b
		}
	case "operator.itemgetter":
		if a.fits(1, 1) {
			return bound(func(a args) value { return m.index(a.at(0), x) })
		}
	case "contextlib.suppress":
		return &object{class: "suppress"}
	case "fnmatch.fnmatch", "fnmatch.fnmatchcase":
		if glob, ok := a.at(1).(string); ok && !strings.Contains(glob, "[") {
			source := strings.NewReplacer(`\*`, ".*", `\?`, ".", `\\`, `\\`).Replace(regexp.QuoteMeta(glob))
			return truth(or(m.reFunction("fullmatch", positional(source, x, reFlags["S"])), anyValue())).value()
		}
	case "shlex.split":
		if s, ok := x.(string); ok && !strings.ContainsAny(s, `'"\#`) {
			return m.split(s, nil, nil, false)
		}
	case "shlex.quote":
		if s, ok := x.(string); ok && s != "" && strings.Trim(s, shellSafe) == "" {
			return s
		}
	default:
		return m.systemFunction(name, a)
	}
	return nil
}

const shellSafe = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_@%+=:,./-"

func (m *machine) systemFunction(name string, a args) value {
	x := a.at(0)
	switch name {
	case "pathlib.Path", "pathlib.PosixPath", "pathlib.PurePath", "pathlib.PurePosixPath":
		if a.open {
			return pathValue{computed}
		}
		return m.newPath(a.list...)
	case "pathlib.Path.home":
		return pathValue{m.expandUser(proc.Lit("~"))}
	case "pathlib.Path.cwd":
		return pathValue{m.absolute(proc.Lit("."))}
	case "os.getcwd":
		return fromWord(m.absolute(proc.Lit(".")))
	case "os.getpid", "time.time", "time.time_ns", "datetime.datetime.now",
		"datetime.datetime.utcnow", "datetime.date.today":
		return m.stamp()
	case "time.strftime":
		return m.formatStamp(x)
	case "os.fspath":
		return m.str(x)
	case "os.getenv", "os.environ.get":
		return m.getenv(a)
	case "glob.glob", "glob.iglob":
		if a.fits(1, 1, "recursive") {
			return matches(proc.Lit(""), wordOf(x), fromWord)
		}
	case "os.listdir":
		return matches(proc.Lit(""), proc.Lit("*"), fromWord)
	case "os.write", "os.close":
		if f, ok := x.(*file); ok {
			a.list = a.list[1:]
			defer m.flush(f)
			return m.fileMethod(f, strings.TrimPrefix(name, "os."), a)
		}
	case "os.fsync", "fcntl.flock", "fcntl.lockf":
		return none{}
	}
	switch module, member, dotted := strings.Cut(name, "."); {
	case !dotted:
		return m.builtin(name, a)
	case builtinTypes[module] && len(a.list) > 0 && classOf(x) == module && pureMethods[member] && member != "fromkeys":
		a.list = a.list[1:]
		return m.method(x, member, a)
	case module == "re":
		return m.reFunction(member, a)
	case module == "tempfile":
		return m.tempfile(member, a)
	case strings.HasPrefix(name, "os.path."):
		return m.pathFunction(strings.TrimPrefix(name, "os.path."), a)
	case module == "subprocess", name == "os.system", name == "os.popen":
		return m.subprocess(name, a)
	case module == "os", module == "shutil":
		return m.fsFunction(name, a)
	}
	return nil
}
