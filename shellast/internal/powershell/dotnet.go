package powershell

import (
	"path"
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/powershell/syntax"
	"ampstat/shellast/internal/proc"
)

const (
	// inertTypes compute, and change nothing outside their own objects.
	inertTypes = `math string char int int32 int64 long double decimal byte bool array object enum
		regex text.regularexpressions.regex convert bitconverter datetime datetimeoffset timespan
		timezoneinfo guid random uri uribuilder version io.path io.memorystream io.stringreader
		io.stringwriter io.driveinfo psobject pscustomobject hashtable diagnostics.stopwatch
		diagnostics.fileversioninfo net.dns net.ipaddress net.webutility web.httputility
		net.sockets.tcpclient security.principal.windowsidentity security.principal.windowsprincipal
		runtime.interopservices.runtimeinformation management.automation.language.parser
		management.automation.psparser xml xml.xmldocument byte[] char[] string[] int[] object[]`
	// inertFamilies start the names of more such types.
	inertFamilies = `text. collections. globalization. drawing. linq.
		security.cryptography.sha security.cryptography.md5`

	// plainMethods change nothing, on any object that has them.
	plainMethods = `tostring trim trimstart trimend split replace substring contains containskey
		containsvalue startswith endswith indexof lastindexof indexofany tolower toupper
		tolowerinvariant toupperinvariant padleft padright tochararray normalize equals compareto
		gettype gethashcode getenumerator movenext toarray clone ismatch match matches getbytes
		getstring getbytecount computehash adddays addhours addminutes addseconds addmilliseconds
		addmonths addyears subtract touniversaltime tolocaltime toshortdatestring tounixtimeseconds
		tounixtimemilliseconds selectnodes selectsinglenode getattribute getelementsbytagname
		getvalue getvaluenames getsubkeynames getresponsestream getentry getowner isinrole hasflag
		nextmatch read readline readtoend waitforexit waitone wait refresh close dispose`
	// mutators change a collection in memory.
	mutators = "add addrange insert remove removeat clear append appendline push pop enqueue dequeue sort reverse"

	// plainProperties are those that ForEach-Object is often given by name.
	plainProperties = `name fullname basename extension directoryname length count line linenumber
		path filename value key id processname matches groups content lastwritetime source`
)

func (in *interp) member(n *syntax.Member) value {
	class, static := n.Of.(*syntax.Type)
	object, named, args := in.eval(n.Of), in.eval(n.Name), in.evalAll(n.Args)
	name := strings.ToLower(named.word().Text)
	in.sh.Credit("powershell")
	switch {
	case !n.Call:
		return in.property(object, name)
	case static && name == "new":
		return in.construct(class.Name, args)
	case static:
		return in.static(class.Name, name, args)
	}
	return in.method(object, name, args)
}

func (in *interp) property(object value, name string) value {
	if v, ok := object.lookup(name); ok {
		return v
	}
	v := derived("it is a property of an object", object)
	switch isFile := object.kind == kindFile; {
	case object.kind == kindList && !argv.In(name, "count length"):
		var all []value
		for _, item := range object.items() {
			in.sh.Spend(1)
			all = append(all, in.property(item, name))
		}
		return list(all)
	case isFile && argv.In(name, "fullname path pspath providerpath"):
		// It stays a file, so that its path is not read for wildcards.
		return object
	case isFile && argv.In(name, "directory directoryname parent"):
		v = in.file(in.sh.Parent(object.Word))
	case isFile && name == "name" && object.Exact():
		v = text(path.Base(in.sh.Path(object.Word).Text))
	case object.kind == kindProcess && argv.In(name, "id name processname"):
		return object
	case argv.In(name, "count length statuscode name key keys linenumber filename path"):
		v = masked(v.Provenance, object)
	}
	v.some = object.some
	return v
}

func (in *interp) method(object value, name string, args []value) value {
	result := derived("it is the result of a method", append([]value{object}, args...)...)
	first := arg(args, 0)
	switch isFile := object.kind == kindFile; {
	case name == "foreach" || name == "where":
		found := in.capture(func() { in.each(object.items(), func(item value) { in.invoke(first, item) }) })
		if name == "where" {
			found = optional(object.items())
		}
		return list(found)
	case object.kind == kindBlock && name == "invoke" && len(args) == 0:
		return collapse(in.capture(func() { in.scoped(func() { in.invoke(object, null) }) }))
	case object.kind == kindWebClient && argv.In(name, "downloadstring downloaddata"):
		return in.request(first)
	case object.kind == kindWebClient && name == "downloadfile":
		in.request(first, proc.Lit("-o"), in.processPath(arg(args, 1)))
	case object.kind == kindProcess && name == "kill":
		in.sh.Emit(object.Effect(effect.Stop, effect.Process, effect.Force))
	case isFile && argv.In(name, "delete moveto copyto"):
		return in.fileMethod(strings.TrimSuffix(name, "to"), append([]value{object}, args...), true)
	case name == "save" && len(args) > 0:
		in.sh.Write(in.processPath(first), proc.Data{}, 0)
	case object.single() && object.kind == kindText && len(args) == 0 && name == "trim":
		return text(strings.TrimSpace(object.Text))
	case object.single() && object.kind == kindText && name == "replace" && len(args) == 2 &&
		first.single() && first.Text != "" && args[1].single() && len(object.Text)*len(args[1].Text) < 64*maxText:
		return in.charge(join([]value{text(strings.ReplaceAll(object.Text, first.Text, args[1].Text))}, ""))
	case argv.In(name, "contains containskey startswith endswith ismatch equals"):
		return derived("it is the result of a test")
	case name == "substring":
		return masked(result.Provenance, object)
	case argv.In(name, mutators):
		object.change()
	case object.kind == kindInert, argv.In(name, plainMethods), name == "open" && len(args) == 0:
		in.runBlocks(args, nil)
	default:
		in.sh.Opaque("."+name+"()", "the method is not modelled")
	}
	return result
}

// arg returns argument i, which is unknown if there is none.
func arg(args []value, i int) value {
	if i < len(args) {
		return args[i]
	}
	return unknown("?", "the call does not name it")
}

// processPath returns the absolute path that .NET takes v for. It knows nothing of Set-Location,
// nor of ~.
func (in *interp) processPath(v value) proc.Word {
	location := in.sh.Dir
	defer func() { in.sh.Dir = location }()
	in.sh.Dir = in.startDir
	if v.HasPrefix("~") {
		return in.sh.Path(argv.Prefix("./", v.word()))
	}
	return in.sh.Path(v.word())
}

func isInert(class string) bool {
	for family := range strings.FieldsSeq(inertFamilies) {
		if strings.HasPrefix(class, family) {
			return true
		}
	}
	return argv.In(class, inertTypes)
}

// construct returns a new object of a type.
func (in *interp) construct(class string, args []value) value {
	v := derived("it is a new object", args...)
	v.kind = kindInert
	// A stream may stand in the place of a path.
	hasPath := arg(args, 0).kind != kindInert
	switch {
	case class == "net.webclient":
		v.kind = kindWebClient
	case class == "io.fileinfo" || class == "io.directoryinfo":
		return in.file(in.processPath(arg(args, 0)))
	case class == "io.streamreader" && hasPath:
		v.Word = derived("it is a reader", fromContent(in.sh.Read(in.processPath(arg(args, 0))))).Word
	case class == "io.streamwriter" && hasPath:
		in.sh.Write(in.processPath(arg(args, 0)), proc.Data{}, 0)
	case class != "io.streamreader" && !isInert(class):
		in.sh.Opaque("["+class+"]", "the type is not modelled")
		v.kind = kindText
	}
	return v
}

func (in *interp) static(class, name string, args []value) value {
	result := derived("it is the result of a method", args...)
	first := arg(args, 0)
	switch method := class + "::" + name; {
	case class == "io.file" || class == "io.directory":
		in.sh.Credit("[" + class + "]")
		return in.fileMethod(name, args, class == "io.directory")
	case method == "io.path::combine":
		for _, part := range args[min(1, len(args)):] {
			if !part.single() || strings.ContainsAny(part.Text[:min(2, len(part.Text))], `:\/`) {
				return result // A rooted part would replace all before it.
			}
		}
		return in.charge(join(args, in.separator()))
	case method == "io.path::getfullpath":
		return value{Word: in.sh.Spell(in.processPath(first))}
	case method == "io.path::gettemppath":
		return join([]value{in.variable("env:temp"), null}, in.separator())
	case method == "io.path::gettempfilename":
		file := proc.Join(in.variable("env:temp").Word, argv.Glob("/tmp*.tmp"))
		in.sh.Write(file, proc.Data{}, effect.Create)
		return in.file(file)
	case method == "environment::getenvironmentvariable":
		return derived("it comes from the environment", in.variable("env:"+strings.ToLower(first.Text)))
	case method == "environment::setenvironmentvariable":
		if len(args) < 3 || strings.EqualFold(args[2].Text, "process") {
			in.vars["env:"+strings.ToLower(first.Text)] = arg(args, 1)
		} else {
			in.sh.Emit(argv.Prefix("environment/", first.word()).Effect(effect.Write, effect.System, 0))
		}
	case method == "scriptblock::create":
		if script := in.parse("[scriptblock]", first); script != nil {
			return in.eval(script)
		}
	case method == "io.compression.zipfile::extracttodirectory",
		method == "io.compression.zipfile::createfromdirectory":
		in.sh.Read(in.processPath(first))
		in.sh.Write(in.processPath(arg(args, 1)), proc.Data{}, 0)
	case method == "io.compression.zipfile::openread":
		in.sh.Read(in.processPath(first))
	case class == "console":
		in.shown = append(in.shown, result)
	case strings.HasPrefix(name, "isnullor"):
		return derived("it is the result of a test")
	case isInert(class), class == "environment" && strings.HasPrefix(name, "get"),
		method == "threading.thread::sleep":
		if class == "array" {
			first.change()
		}
		in.runBlocks(args, nil)
		result.kind = kindInert
	default:
		in.sh.Opaque("["+class+"]::"+name, "the method is not modelled")
	}
	return result
}

// fileMethod follows a method of IO.File, or of what may be a folder.
func (in *interp) fileMethod(name string, args []value, folder bool) value {
	file, second := in.processPath(arg(args, 0)), arg(args, 1)
	appends := effect.If(strings.HasPrefix(name, "append"), effect.Append)
	switch {
	case name == "exists" || strings.HasPrefix(name, "get") || strings.HasPrefix(name, "enumerate"):
	case name == "readalltext":
		return fromContent(in.sh.Read(file))
	case argv.In(name, "readalllines readlines readallbytes openread opentext"):
		v := derived("it comes from "+file.Text, fromContent(in.sh.Read(file)))
		if strings.HasPrefix(name, "open") {
			v.kind = kindInert
		}
		return v
	case name == "writealltext" || name == "appendalltext":
		in.sh.Write(file, second.content(), appends)
	case name == "writealllines" || name == "appendalllines":
		in.sh.Write(file, lines(second.items()), appends)
	case argv.In(name, "writeallbytes create createtext appendtext openwrite"):
		in.sh.Write(file, derived("it is written as bytes", second).content(), appends)
	case name == "createdirectory":
		in.sh.Write(file, proc.Data{Folder: true}, 0)
		return in.file(file)
	case name == "delete":
		holds, known := second.truth()
		in.sh.Remove(file, effect.If(folder && len(args) > 1 && (holds || !known), effect.Recursive))
	case name == "copy":
		in.sh.Write(in.processPath(second), in.sh.Read(file), 0)
	case name == "move":
		in.sh.Move(file, in.processPath(second))
	case name == "setattributes" || strings.HasPrefix(name, "set") && strings.Contains(name, "time"):
		in.sh.Write(file, proc.Data{}, effect.Metadata)
	default:
		in.sh.Opaque("[IO]::"+name, "the method is not modelled")
	}
	return derived("it is the result of a method")
}
