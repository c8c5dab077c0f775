package powershell

import (
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/proc"
	"ampstat/shellast/internal/windows"
)

func getProcess(c *call) {
	names := []value{text("*")}
	if c.has("-Id") {
		names = c.get("-Id").items()
	} else if c.has("-Name") || c.doubtful {
		names = c.get("-Name").items()
	}
	for _, name := range names {
		// A later stage is likely to pick among all processes, so that no pattern names its target.
		if name.Text == "*" {
			name = unknown("?", "it comes from Get-Process")
		}
		c.emit(value{Word: windows.Wildcards(name.Word, "*?"), kind: kindProcess, some: true})
	}
}

func startProcess(c *call) {
	program := c.get("-FilePath").word()
	child := proc.Child{Args: []proc.Word{program}}
	if c.has("-ArgumentList") {
		// The arguments are joined, and the program splits them again.
		for _, v := range c.get("-ArgumentList").items() {
			child.Args = append(child.Args, splitCommandLine(v.word())...)
		}
	}
	if c.has("-WorkingDirectory") {
		child.Dir = new(c.get("-WorkingDirectory").word())
	}
	child.Traits = effect.If(strings.EqualFold(c.get("-Verb").Text, "runas"), effect.Elevated)
	switch {
	case c.doubtful:
		c.sh.Opaque(c.entry.Name, "its arguments can't be bound")
	case program.HasPrefix("http://") || program.HasPrefix("https://"):
		c.sh.Emit(program.Effect(effect.Read, effect.URL, 0))
	default:
		c.execute(child)
	}
	c.apply()
	c.emit(value{Word: proc.Unknown("?", "Start-Process started it"), kind: kindProcess})
}

func splitCommandLine(line proc.Word) (words []proc.Word) {
	if !line.Exact() {
		line.Split = true
		return []proc.Word{line}
	}
	quoted := false
	for _, word := range strings.FieldsFunc(line.Text, func(r rune) bool {
		quoted = quoted != (r == '"')
		return r == ' ' && !quoted
	}) {
		words = append(words, argv.WithText(line, strings.ReplaceAll(word, `"`, "")))
	}
	return words
}
