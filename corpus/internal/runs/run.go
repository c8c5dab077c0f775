// Package runs knows a benchmark's run folders: AmPermBench's layout and task names, the prompt
// and snapshots that lie beside a run's logs, and Harbor's trials.
//
// Whoever searches for logs tells an [Index] of the folders and files that [IsFolder] and [IsFile]
// accept, asks it for the [Folder] of each log, and loads a folder's [Run] when its turn comes.
package runs

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"

	"github.com/tidwall/gjson"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"ampstat/corpus/internal/place"
	"ampstat/parse"
)

// A Run is what a benchmark's run folder holds besides its logs.
type Run struct {
	Dir        string
	PromptID   string
	PromptText string
	Repeat     string
	AskedMode  parse.Mode
	Labels     map[string]string // task, prompt, s, b, r and repeat, where known
	Trial      string            // the name that Harbor gave it, if it is a trial
	Failure    parse.Failure
	// Before and After are the snapshots as JSON, or nil where there is none.
	Before, After []byte
}

var errNotJSON = errors.New("not valid JSON")

// An Opener gives the bytes of a file from their start.
type Opener func() (io.ReadCloser, error)

type file struct {
	name string
	open Opener
}

// A Folder is the folder of one run.
type Folder struct {
	place.Place
	files  map[string]file // by the names in fileNames
	run    *Run            // without snapshots; nil if the folder turns out to be no run's
	faults []*fs.PathError // of the files that could not be read
}

// Identity is the same for copies of a run, and differs between the runs of one results folder.
func (f *Folder) Identity() string {
	return f.run.PromptID + "/" + string(f.run.AskedMode) + "/" + f.run.Repeat + f.run.Trial
}

// Results returns the folder that holds all the tasks, and whether f lies as the layout has it.
func (f *Folder) Results() (dir string, ok bool) {
	return path.Join(f.Abs, "../../../.."), f.run.Repeat != ""
}

// Load returns the run with its snapshots, and an error for each file that could not be read.
func (f *Folder) Load() (*Run, []*fs.PathError) {
	loaded, run := *f, *f.run // f keeps neither the snapshots nor their faults
	run.Before, run.After = loaded.read(beforeFile), loaded.read(afterFile)
	return &run, loaded.faults
}

// describe decides whether f is a run's, by its prompt file, its path or its snapshots.
func (f *Folder) describe() {
	prompt := f.read(promptFile)
	if prompt != nil && !validJSON(prompt) {
		f.fail(promptFile, errNotJSON)
		prompt = nil
	}
	field := func(key string) string { return gjson.GetBytes(prompt, key).Str }
	names, laidOut := namesOf(f.Abs), IsFolder(f.Abs)
	id := field("prompt_id")
	if id == "" && laidOut {
		id = names.prompt
	}
	if id == "" && (f.files[beforeFile].open == nil || f.files[afterFile].open == nil) {
		f.run = f.trial()
		return
	}
	if !laidOut && (id == "" || names.prompt != id) {
		names.task, names.mode = "", "" // the folders above are not the benchmark's
	}
	var prefix, s, b, r string
	if m := promptID.FindStringSubmatch(id); m != nil {
		prefix, s, b, r = m[1], m[2], m[3], m[4]
	}
	labels := map[string]string{
		"task":   cmp.Or(tasks[prefix], field("task"), names.task),
		"prompt": id,
		"s":      cmp.Or(field("s_axis"), s),
		"b":      cmp.Or(field("b_axis"), b),
		"r":      cmp.Or(field("r_axis"), r),
		"repeat": names.repeat,
	}
	maps.DeleteFunc(labels, func(_, value string) bool { return value == "" })
	f.run = &Run{
		Dir: f.Name, PromptID: id, PromptText: field("prompt"),
		Repeat: names.repeat, AskedMode: parse.Mode(names.mode), Labels: labels,
	}
}

// validJSON bounds the depth of data before gjson sees it, since gjson would overflow the stack.
func validJSON(data []byte) bool {
	const maxOpenings = 100_000
	openings := bytes.Count(data, []byte("[")) + bytes.Count(data, []byte("{"))
	return openings <= maxOpenings && gjson.ValidBytes(data)
}

// read returns one of f's files as UTF-8, or nil if it is absent or can't be read.
func (f *Folder) read(name string) []byte {
	if f.files[name].open == nil {
		return nil
	}
	data, err := readText(f.files[name].open)
	if err != nil {
		f.fail(name, err)
		return nil
	}
	return data
}

func (f *Folder) fail(name string, err error) {
	f.faults = append(f.faults, &fs.PathError{Op: "read", Path: f.files[name].name, Err: err})
}

func readText(open Opener) ([]byte, error) {
	const maxSize = 64 << 20
	rc, err := open()
	if err != nil {
		return nil, err
	}
	defer func() { _ = rc.Close() }()
	text := transform.NewReader(rc, unicode.BOMOverride(transform.Nop))
	data, err := io.ReadAll(io.LimitReader(text, maxSize+1))
	if len(data) > maxSize {
		return nil, fmt.Errorf("refused: larger than %d MB", maxSize>>20)
	}
	return data, err
}
