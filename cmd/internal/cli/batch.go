package cli

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"ampstat/corpus"
)

// explainBatch writes a row for each line of standard input, up to the first line that is wrong.
func (a *app) explainBatch(cwd string) error {
	opts, err := a.options()
	if err != nil {
		return err
	}
	return a.output(func(w io.Writer) error {
		var inputErr error
		rows := func(yield func(*corpus.Row) bool) {
			for req, err := range requests(flushingReader{a.stdin, w}, cwd) {
				inputErr = err
				if err != nil || !yield(new(corpus.Explain(*req.Command, req.Cwd, opts))) {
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
