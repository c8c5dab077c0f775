package powershell

import (
	"slices"
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/proc"
	"ampstat/shellast/internal/windows"
)

// behaviours has the cmdlets that do more with values than an entry of the table can say.
// init fills it, since they refer back to it.
var behaviours map[string]func(*call)

func init() {
	behaviours = map[string]func(*call){
		"ForEach-Object": forEachObject, "Where-Object": whereObject, "Select-Object": selectObject,
		"Sort-Object": sortObject, "Write-Output": writeOutput, "Write-Host": writeHost,
		"Out-Null": (*call).apply, "Start-Sleep": (*call).apply,
		"Invoke-Expression": invokeExpression, "Invoke-Command": invokeCommand,
		"Measure-Command": invokeCommand, "Start-Job": startJob, "New-Object": newObject,
		"Set-Variable": setVariable, "Get-Process": getProcess, "Start-Process": startProcess,
		"Invoke-WebRequest": webRequest, "Add-Member": addMember,
		"Measure-Object": summarize,

		"Set-Location": setLocation, "Push-Location": pushLocation, "Pop-Location": popLocation,
		"Get-Location": getLocation, "Join-Path": joinPath, "Split-Path": splitPath,
		"Get-Item": getItem, "Resolve-Path": getItem, "Get-ChildItem": getChildItem,
		"Get-Content": getContent, "Select-String": selectString, "Set-Content": setContent,
		"Add-Content": setContent, "Out-File": setContent, "Tee-Object": teeObject,
		"New-Item": newItem, "mkdir": newItem, "Copy-Item": copyItem, "Move-Item": copyItem,
		"Rename-Item": renameItem,
	}
}

// subjects returns the values that are piped to the call, or given as its -InputObject.
func (c *call) subjects() []value {
	if c.has("-InputObject") {
		return c.get("-InputObject").items()
	}
	return c.input
}

// filtered is subjects for a cmdlet that picks among them. What it picks from the environment is
// taken to hold no credential, unless its arguments mention one.
func (c *call) filtered() []value {
	subjects := slices.Clone(c.subjects())
	asked := strings.ToLower(join(c.values(), " ").Text)
	mentions := func(word string) bool { return strings.Contains(asked, word) }
	for i, v := range subjects {
		if v.kind == kindVariables && !slices.ContainsFunc([]string{"key", "token", "secret", "pass"}, mentions) {
			subjects[i].Secrets = 0
		}
	}
	return subjects
}

func forEachObject(c *call) {
	if c.has("-Begin") {
		c.invoke(c.get("-Begin"), null)
	}
	c.each(c.subjects(), func(item value) {
		for _, step := range c.get("-Process").items() {
			name := strings.ToLower(step.Text)
			switch {
			case !step.single():
				c.invoke(step, item)
			case argv.In(name, plainProperties):
				c.emit(c.property(item, name))
			default:
				c.emit(c.method(item, name, []value{derived("it is an argument")}))
				return
			}
		}
	})
	if c.has("-End") {
		c.invoke(c.get("-End"), null)
	}
}

func whereObject(c *call) {
	condition := c.get("-FilterScript")
	if condition.kind != kindBlock {
		if !condition.Exact() && !c.doubtful {
			c.invoke(condition, null)
		}
		c.emit(optional(c.filtered())...)
		return
	}
	c.each(c.filtered(), func(item value) {
		c.branch(c.test(condition, item), func() { c.emit(item) }, func() {})
	})
}

func selectObject(c *call) {
	c.apply()
	for _, item := range optional(c.subjects()) {
		switch name := c.get("-ExpandProperty"); {
		case name.single():
			c.emit(optional(c.property(item, strings.ToLower(name.Text)).items())...)
		case strings.EqualFold(c.get("-Property").Text, "name"):
			c.emit(masked("it comes from Select-Object", item))
		case c.has("-Property") || c.has("-ExpandProperty") || c.doubtful:
			c.emit(derived("it comes from Select-Object", item))
		default:
			c.emit(item)
		}
	}
}

func sortObject(c *call) {
	c.apply()
	c.emit(optional(c.subjects())...) // Their order is unknown, and some may be dropped.
}

func writeOutput(c *call) { c.emit(c.subjects()...) }

func writeHost(c *call) { c.shown = append(c.shown, derived("", append(c.values(), c.input...)...)) }

// summarize runs a cmdlet that shows nothing of its input's content.
func summarize(c *call) {
	c.apply()
	c.emit(masked("it comes from " + c.entry.Name))
}

func addMember(c *call) {
	for _, object := range c.subjects() {
		object.change()
	}
	c.ordinary()
}

func invokeExpression(c *call) {
	for _, source := range c.get("-Command").items() {
		c.evaluate(source)
	}
}

func invokeCommand(c *call) {
	block := c.get("-ScriptBlock")
	switch {
	case !c.only("-ScriptBlock") || block.kind != kindBlock:
		c.sh.RunsUnseen(block.Word, c.entry.Name, "only a script block that runs here is followed")
		c.emit(derived("it comes from " + c.entry.Name))
	case c.entry.Name == "Measure-Command":
		c.test(block, null)
		c.emit(derived("it is a time"))
	default:
		c.scoped(func() { c.invoke(block, null) })
	}
}

func startJob(c *call) {
	block, dir := c.get("-ScriptBlock"), c.sh.Dir
	// Windows PowerShell starts a job in another folder than later versions do.
	c.sh.Dir = proc.Unknown("$PWD", "a job's folder depends on the version")
	if block.kind == kindBlock && c.only("-ScriptBlock -Name") {
		c.capture(func() { c.apart(block.block) })
	} else {
		c.sh.RunsUnseen(block.Word, c.entry.Name, "the job is not followed")
	}
	c.sh.Dir = dir
	c.emit(derived("it is a job"))
}

func newObject(c *call) {
	class := c.get("-TypeName")
	if !class.single() {
		c.sh.Opaque(c.entry.Name, "the object's type is not modelled")
		c.emit(derived("it is a new object"))
		return
	}
	var args []value
	if c.has("-ArgumentList") {
		args = c.get("-ArgumentList").items()
	}
	c.emit(c.construct(strings.TrimPrefix(strings.ToLower(class.Text), "system."), args))
}

func setVariable(c *call) {
	for _, name := range c.get("-Name").items() {
		if !name.single() || strings.Contains(name.Text, "*") {
			c.forgetVariables()
		}
		key := strings.ToLower(name.Text)
		c.vars[key], c.globals[key] = derived(c.entry.Name+" sets it", c.values()...), true
	}
}

// changesEnvironment follows a cmdlet that sets or removes Env:NAME, and reports whether c is one.
func (c *call) changesEnvironment() bool {
	if !argv.In(c.entry.Name, "Remove-Item Set-Item New-Item Clear-Item Set-Content") {
		return false
	}
	paths := c.get("-Path").items()
	for _, p := range paths {
		drive, name := windows.Provider(p.Word)
		if drive != "ENV" {
			return false
		}
		c.vars["env:"+strings.ToLower(name.Text)] = derived(c.entry.Name+" sets it", c.values()...)
	}
	return len(paths) > 0
}

// webRequest has the same effects as the curl command that makes the request.
func webRequest(c *call) {
	args := argv.Lits("-X", "GET")
	if c.has("-Method") {
		args[1] = c.get("-Method").word()
	} else if c.doubtful {
		args[1] = proc.Unknown("?", "the arguments can't be bound")
	}
	for _, pair := range [][2]string{
		{"-Headers", "-H"}, {"-Token", "-H"}, {"-Body", "--data-raw"}, {"-Form", "--data-raw"},
	} {
		if c.has(pair[0]) {
			args = append(args, proc.Lit(pair[1]), argv.Prefix("…", c.get(pair[0]).word()))
		}
	}
	for _, pair := range [][2]string{{"-InFile", "-T"}, {"-OutFile", "-o"}} {
		if c.has(pair[0]) {
			args = append(args, proc.Lit(pair[1]), c.sh.Path(c.get(pair[0]).word()))
		}
	}
	c.emit(c.request(c.get("-Uri"), args...))
}

func (in *interp) request(url value, flags ...proc.Word) value {
	args := slices.Concat(argv.Lits("curl", "--globoff"), flags, []proc.Word{url.word()})
	return fromContent(in.execute(proc.Child{Args: args}))
}
