package cli

import (
	"slices"

	"github.com/spf13/pflag"

	"ampstat/cmd/internal/render"
)

// commands lists the commands in the order of the help. Each stands in a file of its own.
func commands() []*command {
	return []*command{
		reportCommand, actionsCommand, explainCommand, sessionCommand, whatifCommand, oracleCommand,
		crosscheckCommand, sampleCommand, compareCommand, archiveCommand, triageCommand, demoCommand,
		completionCommand(),
	}
}

// A command is a row of the table from which parsing, help and completion all work.
type command struct {
	name    string
	args    string   // as the usage line shows them
	words   []string // what its first argument may be, for completion
	summary string   // one line, for the list of commands
	about   string   // paragraphs for its own help, already wrapped
	// examples are shell lines, each after a # comment. The tests run them.
	examples string

	formats []render.Format // what --format takes, the default first; with none there is no such flag
	shared  flagGroup
	// setup adds the command's own flags and returns the function that runs it.
	setup func(fs *pflag.FlagSet) func(a *app) error
}

// docFormats are those that [app.emit] writes.
var docFormats = []render.Format{render.Terminal, render.Markdown, render.CSV, render.JSON, render.LaTeX}

// pageFormats are those of the commands that also have a page and a figure.
var pageFormats = append(slices.Clip(docFormats), render.HTML, render.SVG, render.PDF, render.PNG)
