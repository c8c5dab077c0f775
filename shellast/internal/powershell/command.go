package powershell

import (
	"maps"
	"slices"
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/lists"
	"ampstat/shellast/internal/powershell/syntax"
	"ampstat/shellast/internal/proc"
	"ampstat/shellast/internal/programs/table"
	"ampstat/shellast/internal/windows"
)

// command runs a script block, a function, a cmdlet, a script or a native program. input is nil if
// nothing is piped to it.
func (in *interp) command(n *syntax.Command, input []value) {
	target, args := in.eval(n.Name), in.arguments(n.Args)
	name := strings.ToLower(target.Text)
	if function, ok := in.vars["function:"+name]; ok && target.single() {
		target = function
	}
	in.sh.Credit("powershell")
	if module, rest, _ := strings.Cut(name, `\`); strings.HasPrefix(module, "microsoft.powershell.") {
		name = rest
	}
	switch cmdlet := in.cmdlets(name); {
	case in.gone:
	case target.kind == kindBlock && n.Dotted:
		in.call(target.block, args, input)
	case target.kind == kindBlock:
		in.scoped(func() { in.call(target.block, args, input) })
	case strings.HasSuffix(name, ".ps1") && !argv.In(name, "npm.ps1 npx.ps1 pnpm.ps1 yarn.ps1"):
		in.script(target.word(), args, input, n.Dotted)
	case target.single() && (name == "cd.." || name == `cd\`):
		in.sh.Dir = in.sh.Path(proc.Lit(name[2:]))
	case target.single() && len(name) == 2 && name[1] == ':':
		in.sh.Dir = in.sh.Path(target.Word)
	case target.single() && cmdlet != nil && !in.meansProgram(name, cmdlet, args):
		in.cmdlet(cmdlet, args, input)
	default:
		in.native(argv.WithText(target.word(), strings.TrimSuffix(target.Text, ".ps1")), args, input)
		if n.Dotted {
			in.forgetVariables()
		}
	}
}

func (in *interp) arguments(nodes []syntax.Arg) (args []argument) {
	for _, n := range nodes {
		a := argument{name: n.Name}
		if n.Value != nil {
			a.value = new(in.eval(n.Value))
		}
		switch v := n.Value.(type) {
		case *syntax.Text:
			a.bare = v.Bare
		case *syntax.List:
			a.tight = v.Tight
		}
		if n.Splat {
			args = append(args, splat(*a.value)...)
		} else {
			args = append(args, a)
		}
	}
	return args
}

// splat returns the arguments that @name stands for.
func splat(v value) (args []argument) {
	if v.collection == nil || v.collection.changed || v.some {
		v = derived("the splatted variable's content is unknown", v)
		v.Split = true
		return []argument{{value: &v, splat: true}}
	}
	for i, item := range v.collection.items {
		a := argument{value: &item}
		if v.kind == kindHash {
			a.name = "-" + v.collection.keys[i]
		}
		args = append(args, a)
	}
	return args
}

// meansProgram reports whether an alias is meant as the program of the same name. Windows
// PowerShell has curl and wget as aliases, and PowerShell has none such as rm off Windows.
func (in *interp) meansProgram(name string, c *table.Cmdlet, args []argument) bool {
	if name == "curl" || name == "wget" {
		return !slices.ContainsFunc(args, func(a argument) bool {
			return argv.In(strings.ToLower(a.name), "-uri -outfile -method -headers -body -usebasicparsing")
		})
	}
	if in.sh.OnWindows || !argv.In(name, "rm rmdir mkdir cp mv ls cat ps kill tee sort diff sleep") {
		return false
	}
	b := signatureOf(c).bind(args)
	return b.doubtful || len(b.rest) > 0 && b.rest[0].kind != kindBlock
}

// script runs a script file, if its content is known.
func (in *interp) script(file proc.Word, args []argument, input []value, dotted bool) {
	file = in.sh.Path(file)
	content := in.sh.Peek(file)
	activates := strings.HasSuffix(strings.ToLower(file.Text), "/scripts/activate.ps1")
	if activates && !content.Known && !content.Download {
		return // It only puts a virtual environment on the path.
	}
	script := in.parse(file.Text, fromContent(content))
	run := func() {
		in.vars["psscriptroot"] = value{Word: in.sh.Spell(in.sh.Parent(file))}
		in.arrive(func() { in.call(script, args, input) }, "exit")
	}
	switch {
	case script == nil && dotted:
		in.forgetVariables()
	case script == nil:
		in.emit(unknown("…", "it comes from "+file.Text))
	case dotted:
		run()
	default:
		in.scoped(run)
	}
}

// native runs a program through the models that Bash uses.
func (in *interp) native(program proc.Word, args []argument, input []value) {
	child := proc.Child{Args: []proc.Word{program}}
	for _, a := range args {
		if a.value != nil && a.value.kind == kindBlock && argv.In(strings.ToLower(program.Text), "pwsh powershell") {
			in.apart(a.value.block)
			return
		}
		child.Args = append(child.Args, a.words()...)
	}
	if input != nil {
		child.Stdin = lines(input)
	}
	in.emit(fromLines(in.execute(child))...)
}

// execute runs a child with the variables that the command has put in the environment, and returns
// its output.
func (in *interp) execute(child proc.Child) proc.Data {
	child.Env, child.WantOut = map[string]proc.Word{}, true
	for name, v := range in.vars {
		// The shell would read a PATH by the rules of another system.
		if name, ok := strings.CutPrefix(name, "env:"); ok && name != "path" {
			child.Env[strings.ToUpper(name)] = v.word()
		}
	}
	in.sh.Spend(len(in.vars) >> 3)
	result := in.sh.Run(child)
	in.fallible = result.Status != proc.Success
	return result.Out
}

// apart runs a script block in a process of its own, which has none of the caller's variables.
func (in *interp) apart(b *syntax.Block) {
	before := in.save()
	in.forgetVariables()
	in.arrive(func() { in.call(b, nil, nil) }, "exit", "throw")
	in.restore(before)
}

// words returns the arguments that a native program gets for a.
func (a argument) words() []proc.Word {
	switch {
	case a.value == nil:
		return argv.Lits(a.name)
	case a.name != "":
		return []proc.Word{argv.Prefix(a.name+":", join(a.value.items(), ",").Word)}
	case a.tight:
		return []proc.Word{join(a.value.items(), ",").Word}
	case a.bare && !a.value.HasPrefix("-") && !a.value.HasPrefix("/") && !strings.Contains(a.value.Text, "://"):
		// On Windows it is the program that expands wildcards.
		return []proc.Word{windows.Wildcards(a.value.Word, "*")}
	}
	return lists.Map(a.value.items(), value.word)
}

// A call is one run of a cmdlet.
type call struct {
	*interp
	binding
	entry *table.Cmdlet
	input []value
}

func (in *interp) cmdlet(entry *table.Cmdlet, args []argument, input []value) {
	c := &call{in, signatureOf(entry).bind(args), entry, input}
	in.sh.Credit(entry.Name)
	if len(c.rest) > 0 && !c.doubtful {
		// PowerShell refuses such a call, unless the entry lacks a positional parameter.
		for _, parameter := range entry.Positional {
			if name := nameOf(parameter); c.has(name) && c.get(name).kind != kindBlock {
				c.named[name] = derived("the call has more values than parameters", c.get(name))
			}
		}
	}
	if input != nil && entry.Piped != "" && !c.has(entry.Piped) {
		c.named[entry.Piped] = list(input)
	}
	for name, v := range c.named {
		if strings.HasSuffix(name, "Variable") {
			in.vars[strings.ToLower(strings.TrimPrefix(v.Text, "+"))] = derived("a cmdlet sets it", input...)
		}
	}
	whatIf, given := c.named["-WhatIf"]
	if !given && argv.In(strings.Split(entry.Name, "-")[0], changingVerbs) {
		whatIf, given = in.vars["whatifpreference"]
	}
	if !given {
		whatIf = boolean(false)
	}
	in.branch(whatIf, func() {}, c.run)
}

// changingVerbs are those of the cmdlets that heed $WhatIfPreference.
const changingVerbs = "Remove Copy Move Rename Clear Stop Restart"

func (c *call) run() {
	behave := behaviours[c.entry.Name]
	if behave == nil || c.entry.User {
		behave = (*call).ordinary
	}
	if !c.changesEnvironment() {
		behave(c)
	}
}

// ordinary runs a cmdlet of which the table says all that is known.
func (c *call) ordinary() {
	c.apply()
	sources := slices.Concat(c.values(), c.input)
	if c.entry.Name == "Import-Csv" || c.entry.Name == "Format-Hex" {
		for _, p := range c.words("-Path") {
			sources = append(sources, fromContent(c.sh.Read(p)))
		}
	}
	c.emit(derived("it comes from "+c.entry.Name, sources...))
}

// values returns the values of all the call's arguments.
func (c *call) values() []value {
	values := slices.Clone(c.rest)
	for _, name := range slices.Sorted(maps.Keys(c.named)) {
		values = append(values, c.named[name])
	}
	return values
}

// apply runs the script blocks among the arguments, and records the effects that the table gives.
func (c *call) apply() {
	c.runBlocks(c.values(), c.input)
	var args argv.Args
	for _, name := range slices.Sorted(maps.Keys(c.named)) {
		for _, w := range c.words(name) {
			args.Add(name, w)
		}
	}
	piped := c.entry.Piped
	if c.has(piped) && !args.Has(piped) {
		return // It is given nothing to work on.
	}
	if c.has(piped) && slices.ContainsFunc(c.get(piped).items(), func(v value) bool { return v.some }) {
		c.doubt(1)
		defer c.doubt(-1)
	}
	c.sh.Credit(c.entry.Name)
	c.entry.Apply(c.sh, args)
}

// words returns a parameter's values. Those of -Path are patterns, where they pick files.
func (c *call) words(name string) (words []proc.Word) {
	for _, v := range c.get(name).items() {
		if name == "-Path" && c.entry.Globs {
			words = append(words, c.picked(v, false)...)
		} else {
			words = append(words, v.Word)
		}
	}
	return words
}

// runBlocks runs each script block among values, or in their hash tables, for the piped values.
func (in *interp) runBlocks(values, input []value) {
	for _, v := range values {
		in.sh.Spend(1)
		switch {
		case v.collection != nil:
			in.runBlocks(v.collection.items, input)
		case v.kind == kindBlock && input == nil:
			in.runBlocks([]value{v}, []value{unknown("$_", "a script block is given it")})
		case v.kind == kindBlock:
			in.each(optional(input), func(item value) { in.test(v, item) })
		}
	}
}

// test returns the value of a script block for one item.
func (in *interp) test(block, item value) value {
	return collapse(in.capture(func() { in.invoke(block, item) }))
}

// invoke runs a script block in the current scope, with item as $_.
func (in *interp) invoke(block, item value) {
	if block.kind != kindBlock {
		in.sh.RunsUnseen(block.Word, block.Text, "the script block is unknown")
		in.emit(derived("it comes from an unknown script block", item))
		return
	}
	in.withItem(item, func() { in.call(block.block, nil, nil) })
}

func (c *call) traits() effect.Traits {
	return effect.If(c.on("-Recurse"), effect.Recursive) | effect.If(c.on("-Force"), effect.Force)
}
