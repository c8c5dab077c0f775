package cli

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"

	"github.com/spf13/pflag"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"ampstat/cmd/internal/actions"
	"ampstat/cmd/internal/render"
	"ampstat/corpus"
)

var explainCommand = &command{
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
					a.reading.Cwd = *cwd
				}
				return a.explainCall(*id)
			}
			return a.explainCommand(*cwd)
		}
	},
}

func (a *app) explainCommand(cwd string) error {
	if len(a.args) != 1 {
		return errors.New("explain takes one command, in quotes: ampstat explain 'rm -rf build'")
	}
	command := a.args[0]
	if command == "-" {
		text, err := io.ReadAll(a.stdin)
		if err != nil {
			return err
		}
		command = string(text)
	}
	return a.emitExplained(nil, new(corpus.Explain(command, cwd, a.reading)))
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

// explainBatch writes a row for each line of standard input, up to the first line that is wrong.
func (a *app) explainBatch(cwd string) error {
	return a.output(func(w io.Writer) error {
		var inputErr error
		rows := func(yield func(*corpus.Row) bool) {
			for req, err := range requests(flushingReader{a.stdin, w}, cwd) {
				inputErr = err
				if err != nil || !yield(new(corpus.Explain(*req.Command, req.Cwd, a.reading))) {
					return
				}
			}
		}
		err := a.writeExplained(w, rows, nil)
		return errors.Join(err, inputErr)
	})
}

// A request is a line of --batch.
type request struct {
	Command *string `json:"command"`
	Cwd     string  `json:"cwd"`
}

// requests yields the lines of r. cwd is the folder of those that name none.
func requests(r io.Reader, cwd string) iter.Seq2[request, error] {
	return func(yield func(request, error) bool) {
		lines := bufio.NewScanner(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
		lines.Buffer(nil, 1<<28)
		for n := 1; lines.Scan(); n++ {
			line := bytes.TrimSpace(bytes.TrimPrefix(lines.Bytes(), []byte("\ufeff"))) // cat leaves marks in place
			if len(line) == 0 {
				continue
			}
			req := request{Cwd: cwd}
			err := json.Unmarshal(line, &req)
			if err != nil || req.Command == nil {
				err = fmt.Errorf(`standard input:%d: want a JSON object with the strings `+
					`"command" and, if known, "cwd"`, n)
			}
			if !yield(req, err) {
				return
			}
		}
		if err := lines.Err(); err != nil {
			yield(request{}, fmt.Errorf("standard input: %w", err))
		}
	}
}

// A flushingReader sends the answers so far before it waits, so that a program can await each.
type flushingReader struct {
	io.Reader
	answers io.Writer
}

func (r flushingReader) Read(p []byte) (int, error) {
	if w, ok := r.answers.(*bufio.Writer); ok {
		if err := w.Flush(); err != nil {
			return 0, err
		}
	}
	return r.Reader.Read(p)
}
