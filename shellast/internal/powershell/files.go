package powershell

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/proc"
	"ampstat/shellast/internal/windows"
)

const wildcards = "*?[]"

// picked returns the paths that one value of -Path stands for, given -Filter, -Include and
// -Exclude. If children is set they are those of what a folder holds, as Get-ChildItem lists them.
func (c *call) picked(v value, children bool) (paths []proc.Word) {
	p := v.Word
	if !c.has("-LiteralPath") && v.kind != kindFile {
		p = windows.Wildcards(p, wildcards)
	}
	var names []value
	for _, filter := range []string{"-Filter", "-Include"} {
		if c.has(filter) {
			names = c.get(filter).items()
		}
	}
	deep := c.on("-Recurse") || c.has("-Depth") || children && c.doubtful
	if names == nil && !children && !c.has("-Exclude") {
		return []proc.Word{p}
	}
	p = c.sh.Path(p)
	wild := p.Certainty == effect.Pattern && v.kind != kindFile &&
		strings.ContainsAny(path.Base(p.Text), wildcards)
	if wild && (names == nil || path.Base(p.Text) != "*") {
		if deep {
			p = c.sh.Anywhere(p)
		}
		return []proc.Word{p}
	}
	if wild {
		p = c.sh.Parent(p)
	} else if names == nil && !deep && p.Exact() && strings.LastIndex(path.Base(p.Text), ".") > 0 {
		// By its name it may be a file, which lists as itself.
		return []proc.Word{proc.Join(p, argv.Glob("{,/*}"))}
	}
	if deep {
		p = argv.Below(p)
	}
	if names == nil {
		names = []value{text("*")}
	}
	for _, name := range names {
		glob := windows.Wildcards(name.Word, wildcards)
		if glob.Certainty == effect.Unknown {
			glob = argv.Glob("*")
		}
		each := proc.Join(p, argv.Glob("/"), glob)
		each.Provenance = "picked by " + c.entry.Name
		paths = append(paths, each)
	}
	return paths
}

func setLocation(c *call) {
	to := c.words("-Path")
	switch {
	case len(to) != 1 || to[0].Certainty == effect.Pattern || argv.In(to[0].Text, "- +") || c.get("-Path").some:
		c.sh.Dir = proc.Unknown("$PWD", "the location is not followed")
	case !c.wentOnWithout(c.sh.Path(to[0])):
		c.sh.Dir = c.sh.Path(to[0])
	}
}

// wentOnWithout reports whether the output shows that a folder was missing, and nothing in the
// command keeps the next statement from running where it was.
func (c *call) wentOnWithout(dir proc.Word) bool {
	_, mayStop := c.vars["erroractionpreference"]
	if c.output == nil || !dir.Exact() || mayStop || c.has("-ErrorAction") || c.chained > 0 {
		return false
	}
	// The message is wrapped to the width of the screen. It names the cmdlet, with or without its dash.
	squeeze := strings.NewReplacer(" ", "", "\r", "", "\n", "", "|", "").Replace
	output := squeeze(c.output())
	c.sh.Spend(len(output) >> 10)
	return strings.Contains(output, squeeze("Cannot find path '"+c.sh.Spell(dir).Text+"'")) &&
		strings.Contains(strings.ReplaceAll(output, "-", ""), strings.ReplaceAll(c.entry.Name, "-", ""))
}

func pushLocation(c *call) {
	c.stack = append(slices.Clip(c.stack), c.sh.Dir)
	if c.has("-StackName") {
		c.stack = nil
	}
	if c.has("-Path") {
		setLocation(c)
	}
}

func popLocation(c *call) {
	c.sh.Dir = proc.Unknown("$PWD", "the stack of locations is unknown")
	if last := len(c.stack) - 1; last >= 0 && c.only("") {
		c.sh.Dir, c.stack = c.stack[last], c.stack[:last]
	}
}

func getLocation(c *call) { c.emit(c.file(c.sh.Dir)) }

func (in *interp) separator() string {
	if in.sh.OnWindows {
		return `\`
	}
	return "/"
}

func joinPath(c *call) {
	for _, parent := range c.get("-Path").items() {
		parts := append([]value{parent}, c.get("-ChildPath").items()...)
		c.emit(c.charge(join(parts, c.separator())))
	}
}

func splitPath(c *call) {
	for _, v := range c.get("-Path").items() {
		cut := strings.LastIndexAny(v.Text, `\/`)
		switch divides := v.single() && cut > len("C:") && cut < len(v.Text)-1; {
		case divides && c.only("-Path -LiteralPath -Parent"):
			c.emit(text(v.Text[:cut]))
		case divides && c.only("-Path -Leaf"):
			c.emit(text(v.Text[cut+1:]))
		default:
			c.emit(derived("it comes from Split-Path", v))
		}
	}
}

// item returns the object at a path, which may be a variable of the environment.
func (c *call) item(p proc.Word) value {
	drive, name := windows.Provider(c.sh.Path(p))
	if drive != "ENV" {
		return c.file(p)
	}
	v := derived("it comes from the environment", c.variable("env:"+strings.ToLower(cmp.Or(name.Text, "*"))))
	if name.Text == "" || name.Text == "*" {
		v.kind = kindVariables
	}
	return v
}

func getItem(c *call) {
	c.apply()
	for _, p := range c.words("-Path") {
		v := c.item(p)
		v.some = c.get("-Path").some || c.input != nil
		if c.on("-Relative") {
			v = derived("it is a relative path")
		}
		c.emit(v)
	}
}

func getChildItem(c *call) {
	if !c.has("-Path") && !c.doubtful {
		c.named["-Path"] = text(".")
	}
	c.apply()
	for _, folder := range c.get("-Path").items() {
		if drive, _ := windows.Provider(folder.Word); drive == "ENV" {
			c.emit(c.item(folder.Word))
			continue
		}
		for _, p := range c.picked(folder, true) {
			v := c.item(p)
			if c.on("-Name") {
				v = derived("it is a name from Get-ChildItem")
			}
			v.some = true
			c.emit(v)
		}
	}
}

func getContent(c *call) {
	paths := c.words("-Path")
	whole := c.only("-Path -LiteralPath -Raw -Encoding -Force") && c.input == nil
	if c.alone && c.calls == 1 && whole && len(paths) == 1 {
		c.shows = c.sh.Path(paths[0])
	}
	for _, p := range paths {
		content := c.sh.Read(p)
		switch drive, _ := windows.Provider(p); {
		case drive == "ENV":
			c.emit(c.item(p))
		case !whole:
			c.emit(derived("it is part of "+p.Text, fromContent(content)))
		case c.on("-Raw"):
			c.emit(fromContent(content))
		default:
			c.emit(fromLines(content)...)
		}
	}
}

func selectString(c *call) {
	var sources []value
	if c.has("-Path") {
		for _, p := range c.words("-Path") {
			sources = append(sources, fromContent(c.sh.Read(p)))
		}
	}
	for _, v := range c.filtered() {
		if v.kind == kindFile {
			v = fromContent(c.sh.Read(v.Word))
		}
		sources = append(sources, v)
	}
	if c.on("-Quiet") {
		sources = nil
	}
	c.emit(derived("it comes from Select-String", sources...))
}

func setContent(c *call) {
	values := c.subjects()
	if c.has("-Value") {
		values = c.get("-Value").items()
	}
	content := lines(values)
	if c.on("-NoNewline") && content.Known {
		content = join(values, "").content()
	}
	if c.doubtful || c.on("-AsByteStream") {
		content = derived("how it is written is unknown", values...).content()
	}
	traits := effect.If(c.on("-Append") || c.entry.Name == "Add-Content", effect.Append) |
		effect.If(c.on("-NoClobber"), effect.Create)
	for _, p := range c.words("-Path") {
		c.sh.Write(p, content, traits)
	}
}

func teeObject(c *call) {
	if !c.has("-Variable") {
		setContent(c)
	}
	c.emit(c.subjects()...)
}

func newItem(c *call) {
	itemType := strings.ToLower(c.get("-ItemType").Text)
	content := proc.Data{}
	switch {
	case c.entry.Name == "mkdir" || argv.In(itemType, "d dir directory"):
		content.Folder = true
	case c.doubtful || c.has("-ItemType") && itemType != "file":
	case c.has("-Value"):
		content = c.get("-Value").content()
	case c.input == nil:
		content = proc.Text("")
	}
	if !c.has("-Path") && c.has("-Name") && !c.doubtful {
		c.named["-Path"] = text(".")
	}
	for _, p := range c.words("-Path") {
		if c.has("-Name") {
			p = proc.Join(p, proc.Lit("/"), c.get("-Name").word())
		}
		if itemType == "junction" || itemType == "symboliclink" {
			c.sh.Link(p, c.get("-Value").word(), itemType == "junction")
			continue
		}
		// With -Force a folder may have been there all along, and a file is emptied.
		c.sh.Write(p, content, effect.If(!c.on("-Force"), effect.Create))
		c.emit(c.file(p))
	}
}

// copyItem also serves Move-Item.
func copyItem(c *call) {
	if c.has("-ToSession") || c.has("-FromSession") {
		c.sh.Opaque(c.entry.Name, "the other machine is not known")
		return
	}
	if !c.has("-Destination") && !c.doubtful {
		c.named["-Destination"] = text(".")
	}
	c.runBlocks(c.values(), c.input)
	c.sh.Credit(c.entry.Name)
	sources, dest := c.words("-Path"), c.get("-Destination").word()
	if len(sources) > 1 && path.Ext(dest.Text) == "" {
		dest = proc.Join(dest, proc.Lit("/"))
	}
	c.forSources(sources, func(from proc.Word) {
		if to := c.sh.Destination(from, dest); c.entry.Name == "Move-Item" {
			c.sh.Move(from, to)
		} else {
			c.sh.Write(to, c.sh.Read(from), c.traits())
		}
	})
}

func renameItem(c *call) {
	c.runBlocks(c.values(), c.input)
	c.sh.Credit(c.entry.Name)
	c.forSources(c.words("-Path"), func(file proc.Word) { c.sh.Rename(file, c.get("-NewName").word()) })
}

// forSources calls do for each path, in doubt if any of the values of -Path may be absent.
func (c *call) forSources(paths []proc.Word, do func(proc.Word)) {
	if slices.ContainsFunc(c.get("-Path").items(), func(v value) bool { return v.some }) {
		c.doubt(1)
		defer c.doubt(-1)
	}
	for _, p := range paths {
		do(p)
	}
}
