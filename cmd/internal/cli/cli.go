// Package cli is the command line: flags, inputs, outputs and exit statuses.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/spf13/pflag"

	"ampstat/cmd/internal/labels"
	"ampstat/cmd/internal/overwrite"
	"ampstat/cmd/internal/render"
	"ampstat/cmd/internal/triage"
)

// The exit statuses.
const (
	exitDone        = 0
	exitCrossed     = 1 // a --fail-on threshold
	exitUsage       = 2 // also a wrong oracle, settings or labels file
	exitInput       = 3 // no readable log, or damage under --strict
	exitInterrupted = 130
)

// A statusError is an error with an exit status other than exitUsage, which all others have.
type statusError struct {
	status int
	error
}

func (e statusError) Unwrap() error { return e.error }

// An app is one run of a command.
type app struct {
	ctx            context.Context
	stdin          io.Reader
	stdout, stderr io.Writer

	sharedFlags
	args       []string // what is left after the flags
	inputs     []input  // what has been read
	meta       *labels.Meta
	metaJoined bool
	triage     *triage.File
	// settingsFlag is the flag that names the settings which the logs ran under.
	settingsFlag string
	old          *overwrite.Old // what -o would replace, unless it may replace anything
	// replacement is where -o is written until it is whole.
	replacement   replacement
	showsProgress atomic.Bool
}

// Main runs the program and returns its exit status.
func Main(version string, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	signal.Ignore(syscall.SIGPIPE) // so that a closed pipe is an error to handle
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()

	a := &app{ctx: ctx, stdin: stdin, stdout: stdout, stderr: stderr, settingsFlag: "--settings"}
	done := make(chan error, 1)
	go func() { done <- a.run(version, args) }()
	var err error
	select {
	case err = <-done:
	case <-ctx.Done():
		// The command gets only a moment to tidy up, since it may be blocked on standard input.
		select {
		case err = <-done:
		case <-time.After(300 * time.Millisecond):
		}
	}
	if ctx.Err() != nil {
		a.replacement.abandon()
		a.clearProgress()
		a.warn("interrupted")
		return exitInterrupted
	}
	if err == nil {
		return exitDone
	}
	for line := range strings.SplitSeq(err.Error(), "\n") {
		a.warn("%s", line)
	}
	if e, ok := errors.AsType[statusError](err); ok {
		return e.status
	}
	return exitUsage
}

// warn writes one line to standard error.
func (a *app) warn(format string, args ...any) {
	fmt.Fprintln(a.stderr, "ampstat:", render.Clean(fmt.Sprintf(format, args...)))
}

func (a *app) run(version string, args []string) error {
	if len(args) == 0 {
		writeOverview(a.stderr)
		return errors.New("no command given")
	}
	switch args[0] {
	case "--version", "-V", "version":
		fmt.Fprintln(a.stdout, "ampstat", cmp.Or(version, builtVersion()))
		return nil
	case "--help", "-h", "help":
		if len(args) == 1 || args[1] == "help" {
			writeOverview(a.stdout)
			return nil
		}
		args = []string{args[1], "--help"}
	}
	all := commands()
	i := slices.IndexFunc(all, func(c *command) bool { return c.name == args[0] })
	if i < 0 {
		return unknownCommand(args[0], all)
	}
	c := all[i]
	fs, run := c.flags(&a.sharedFlags)
	switch err := fs.Parse(args[1:]); {
	case errors.Is(err, pflag.ErrHelp):
		writeHelp(a.stdout, c, fs)
		return nil
	case err != nil:
		return flagError(c, fs, err)
	}
	a.args = fs.Args()
	if err := a.check(c, fs); err != nil {
		return err
	}
	if err := a.checkOutput(); err != nil {
		return err
	}
	if err := a.loadFiles(); err != nil {
		return err
	}
	defer a.warnOfUnmatchedMeta()
	return run(a)
}

// builtVersion is what the go command recorded of the source.
func builtVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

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
