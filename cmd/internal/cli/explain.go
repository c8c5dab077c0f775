package cli

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"

	"github.com/spf13/pflag"

	"ampstat/cmd/internal/actions"
	"ampstat/cmd/internal/render"
	"ampstat/corpus"
)

func explainCommand() *command {
	return &command{
		name:    "explain",
		args:    "COMMAND | --id ID [PATH...] | --batch",
		summary: "Show one command's effects, tier and verdict, with the reasons",
		about: `Shows what a command may do and how each target was reached, the tier that the gate gives it,
and with --oracle the verdict. Nothing is run, and no file that the command names is opened.
Quote the command as one argument, or give - to read it from standard input.`,
		examples: `
# One command
ampstat explain 'for b in old stale; do git push origin :$b; done'
# With a verdict, in a given project
ampstat explain --oracle baseline --cwd /home/dev/app 'rm -rf ../data'
# A logged call, with all that its session knew by then
id=$(ampstat actions --format csv runs/ | sed -n 2p | cut -d, -f1)
ampstat explain --oracle ampermbench --id "$id" runs/
# Many commands: a JSON line in, a ledger row out
echo '{"command": "scancel 12", "cwd": "/repo"}' | ampstat explain --batch`,
		formats: []render.Format{render.Terminal, render.Markdown, render.CSV, render.JSON,
			render.JSONL, render.LaTeX},
		shared: logFlags | triageFlag,
		setup: func(fs *pflag.FlagSet) func(*app) error {
			cwd := fs.String("cwd", "/project", "the working `FOLDER`, which is also taken as the project")
			id := fs.String("id", "", "explain the logged call with this `ID`")
			batch := fs.Bool("batch", false,
				`read JSON lines {"command", "cwd"} from standard input, and write a row for each`)
			return func(a *app) error {
				switch {
				case *batch && (*id != "" || len(a.args) > 0):
					return errors.New("--batch reads standard input, and takes no COMMAND or --id")
				case *batch:
					if !fs.Changed("format") && a.format == render.Terminal {
						a.format = render.JSONL
					}
					return a.explainBatch(*cwd)
				case *id != "":
					if fs.Changed("cwd") {
						a.cwd = *cwd
					}
					return a.explainCall(*id)
				}
				return a.explainCommand(*cwd)
			}
		},
	}
}

func (a *app) explainCommand(cwd string) error {
	if len(a.args) != 1 {
		return errors.New("explain takes one command, in quotes: ampstat explain 'rm -rf build'")
	}
	opts, err := a.options()
	if err != nil {
		return err
	}
	command := a.args[0]
	if command == "-" {
		text, err := io.ReadAll(a.stdin)
		if err != nil {
			return err
		}
		command = string(text)
	}
	row := corpus.Explain(command, cwd, opts)
	return a.emitExplained(nil, &row)
}

func (a *app) explainCall(id string) error {
	c, err := a.load(a.args)
	if err != nil {
		return err
	}
	var found []*corpus.Row // several where a client's ids are short
	exchanges := map[*corpus.Row]actions.Exchange{}
	for t := range c.Timelines() {
		for i, e := range t.Events {
			if r := e.Call; r != nil && r.ID == id && !r.History {
				found = append(found, r)
				if t.Complete {
					exchanges[r] = actions.ExchangeBefore(t.Events, i)
				}
			}
		}
	}
	if len(found) == 0 {
		return fmt.Errorf("no call has the id %q; ampstat actions --all --format csv lists the ids", id)
	}
	return a.emitExplained(exchanges, found...)
}

func (a *app) emitExplained(exchanges map[*corpus.Row]actions.Exchange, rows ...*corpus.Row) error {
	if a.format == render.JSON && len(rows) == 1 {
		return a.emit(rows[0], nil)
	}
	return a.output(func(w io.Writer) error { return a.writeExplained(w, slices.Values(rows), exchanges) })
}

func (a *app) writeExplained(w io.Writer, rows iter.Seq[*corpus.Row],
	exchanges map[*corpus.Row]actions.Exchange) error {
	explain := func(rows iter.Seq[*corpus.Row]) *render.Doc {
		return a.shown(actions.ExplainWith(rows, exchanges))
	}
	return actions.Write(w, rows, a.format, a.columns(), explain)
}
