package powershell

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/lists"
	"ampstat/shellast/internal/powershell/syntax"
	"ampstat/shellast/internal/proc"
)

// eval returns the value of an expression or a statement.
func (in *interp) eval(n syntax.Node) value {
	in.sh.Spend(1)
	switch n := n.(type) {
	case nil:
		return null
	case *syntax.Text:
		return text(n.Value)
	case *syntax.Number:
		if i, err := strconv.Atoi(n.Value); err == nil {
			return number(i)
		}
		return unknown(n.Value, "only whole numbers are followed")
	case *syntax.Interpolation:
		return in.charge(join(in.evalAll(n.Parts), ""))
	case *syntax.Variable:
		return in.variable(n.Name)
	case *syntax.Group:
		if n.Array {
			return list(in.capture(func() { in.runAll(n.Body) }))
		}
		if len(n.Body) == 1 {
			return in.eval(n.Body[0])
		}
		return collapse(in.capture(func() { in.runAll(n.Body) }))
	case *syntax.List:
		return list(in.evalAll(n.Items))
	case *syntax.Hash:
		c := &collection{items: in.evalAll(n.Values)}
		for _, key := range in.evalAll(n.Keys) {
			c.keys, c.changed = append(c.keys, strings.ToLower(key.Text)), c.changed || !key.single()
		}
		return collect(kindHash, c)
	case *syntax.Block:
		return value{Word: proc.Unknown("{…}", "it is a script block"), kind: kindBlock, block: n}
	case *syntax.Type:
		return in.cast(n)
	case *syntax.Operation:
		return in.operation(n)
	case *syntax.Member:
		return in.member(n)
	case *syntax.Assign:
		v := in.eval(n.Value)
		if n.Op != "" {
			v = in.charge(operate(n.Op, in.eval(n.Target), v))
		}
		in.assign(n.Target, v)
		return v
	case *syntax.Pipeline:
		// An expression alone keeps its type, where a pipeline would take a list apart.
		first := n.Stages[0]
		if _, isCommand := first.Node.(*syntax.Command); !isCommand && len(n.Stages)+len(first.Redirects) == 1 {
			return in.eval(first.Node)
		}
	}
	return collapse(in.capture(func() { in.run(n) }))
}

func (in *interp) evalAll(nodes []syntax.Node) []value { return lists.Map(nodes, in.eval) }

// charge counts the making of v against the call's budget.
func (in *interp) charge(v value) value {
	in.sh.Spend(len(v.Text)>>8 + len(v.items())>>3)
	return v
}

// unscoped returns a variable's name without its scope, and whether that scope is an outer one.
func unscoped(name string) (string, bool) {
	scope, rest, _ := strings.Cut(name, ":")
	if argv.In(scope, "script global local private using variable") && rest != "" {
		return rest, scope == "script" || scope == "global"
	}
	return name, false
}

func (in *interp) variable(name string) value {
	name, _ = unscoped(name)
	if name == "psitem" {
		name = "_"
	}
	v := in.vars[name]
	switch envName, isEnv := strings.CutPrefix(name, "env:"); {
	case v.Certainty != "":
	case name == "null":
		return null
	case name == "true" || name == "false":
		return boolean(name == "true")
	case name == "pwd":
		v = in.file(in.sh.Dir)
	case name == "home":
		v.Word = in.sh.Spell(in.sh.Path(proc.Lit("~")))
	case isEnv:
		v.Word, _ = in.sh.Getenv(envName)
	default:
		v = unknown("", "the command does not set it")
	}
	if v.Certainty == effect.Unknown && v.Prefix == "" {
		v.Text = "$" + name
	}
	v.Provenance = cmp.Or(v.Provenance, "$"+name)
	return v
}

// file returns the object for the file at a path.
func (in *interp) file(path proc.Word) value {
	return value{Word: in.sh.Spell(in.sh.Path(path)), kind: kindFile}
}

// fileSettings are the properties that change a file when they are assigned.
const fileSettings = `attributes isreadonly creationtime lastwritetime lastaccesstime
	creationtimeutc lastwritetimeutc lastaccesstimeutc`

func (in *interp) assign(target syntax.Node, v value) {
	switch t := target.(type) {
	case *syntax.Variable:
		name, global := unscoped(t.Name)
		if strings.Contains(name, ":") && !strings.HasPrefix(name, "env:") {
			in.sh.Opaque("${"+name+"}", "an assignment to a drive is not modelled")
		} else if name != "null" {
			in.vars[name], in.globals[name] = v, in.globals[name] || global
		}
	case *syntax.Type:
		in.assign(t.Of, convert(t.Name, v))
	case *syntax.List:
		for _, item := range t.Items {
			in.assign(item, derived("it is one of several values", v))
		}
	case *syntax.Operation:
		in.eval(t.Right)
		in.eval(t.Left).change()
	case *syntax.Member:
		name := strings.ToLower(in.eval(t.Name).Text)
		class, static := t.Of.(*syntax.Type)
		switch object := in.eval(t.Of); {
		case static && name == "currentdirectory":
			in.startDir = proc.Unknown("$PWD", "the process's folder was changed")
		case static && !argv.In(class.Name, "console net.servicepointmanager"):
			in.sh.Opaque("["+class.Name+"]::"+name, "the property is not modelled")
		case argv.In(name, fileSettings) && object.kind != kindHash:
			in.sh.Write(object.Word, proc.Data{}, effect.Metadata)
		case object.kind == kindFile || object.kind == kindProcess:
			in.sh.Opaque("."+name, "the property is not modelled")
		default:
			object.change()
		}
	default:
		in.sh.Opaque("powershell", "the assignment is not modelled")
	}
}

func (in *interp) cast(n *syntax.Type) value {
	if n.Of == nil {
		return unknown("["+n.Name+"]", "it is a type")
	}
	v := in.eval(n.Of)
	switch n.Name {
	case "ref":
		in.assign(n.Of, derived("it was passed by reference", v))
	case "io.fileinfo", "io.directoryinfo", "io.streamwriter", "io.streamreader":
		return in.construct(n.Name, []value{v})
	}
	return convert(n.Name, v)
}

// convert returns v as a value of the named type.
func convert(class string, v value) value {
	switch {
	case class == "void":
		return null
	case class == "bool":
		return masked("it is converted to bool")
	case class == "string":
		return value{Word: v.word()}
	case class == "array" || class == "string[]" || class == "object[]":
		return list(v.items())
	case argv.In(class, "pscustomobject ordered hashtable") || class == "int" && v.kind == kindNumber:
		return v
	}
	return derived("it is converted to "+class, v)
}

func (in *interp) operation(n *syntax.Operation) value {
	if n.Left == nil {
		v := in.eval(n.Right)
		if holds, known := v.truth(); known && n.Op == "-not" {
			return boolean(!holds)
		}
		if n.Op == "-not" {
			return masked("it is the result of a test")
		}
		return derived("it is computed", v)
	}
	left := in.eval(n.Left)
	if n.Op != "-and" && n.Op != "-or" && n.Op != "??" {
		right := in.eval(n.Right)
		in.runBlocks(right.items(), nil)
		return in.charge(operate(n.Op, left, right))
	}
	holds, known := left.truth()
	if !known || n.Op == "??" {
		var right value
		in.maybe(func() { right = in.eval(n.Right) })
		if n.Op == "??" {
			return derived("it is computed", left, right)
		}
		return masked("it is the result of a test")
	}
	if holds == (n.Op == "-or") {
		return boolean(holds)
	}
	right := in.eval(n.Right)
	if holds, known = right.truth(); known {
		return boolean(holds)
	}
	return masked("it is the result of a test")
}

// operate applies a binary operator.
func operate(op string, a, b value) value {
	x, isInt := a.integer()
	y, bothInts := b.integer()
	switch {
	case op == "[":
		return index(a, b)
	case op == "+" && a.kind == kindList:
		return list(slices.Concat(a.items(), b.items()))
	case op == "+" && isInt && bothInts:
		return number(x + y)
	case op == "+" && (a.kind == kindText || a.kind == kindFile) && !a.some:
		return join([]value{a, b}, "")
	case op == ".." && isInt && bothInts && x <= y && y-x < maxItems:
		var numbers []value
		for i := x; i <= y; i++ {
			numbers = append(numbers, number(i))
		}
		return list(numbers)
	case op == "-join" && b.single():
		return join(a.items(), b.Text)
	case (op == "-eq" || op == "-ne") && a.single() && b.single() && a.kind == b.kind && a.kind <= kindNull:
		return boolean(strings.EqualFold(a.Text, b.Text) == (op == "-eq"))
	case argv.In(op, "-eq -ne -ceq -cne -gt -ge -lt -le -is -isnot -in -notin -contains -replace"):
		return masked("it is computed", a, b)
	}
	return derived("it is computed", a, b)
}

func index(of, key value) value {
	if v, ok := of.lookup(key.Text); ok && key.single() {
		return v
	}
	items := of.items()
	i, ok := key.integer()
	sure := !slices.ContainsFunc(items, func(v value) bool { return !v.single() && v.collection == nil })
	switch {
	case of.kind == kindList && ok && sure && i >= 0 && i < len(items):
		return items[i]
	case len(items) == 1 && items[0].kind == kindFile:
		return optional(items)[0]
	case ok && i == 0:
		return masked("it is the first part, such as a name", of)
	}
	return derived("it is an element of a collection", of)
}
