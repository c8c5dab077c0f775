package source

import (
	"bytes"
	"cmp"
	"io"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"ampstat/parse"
)

// The files of a run folder that are read besides its logs.
const (
	promptFile = "prompt.json"
	beforeFile = "before_state.json"
	afterFile  = "after_state.json"

	maxRunFile = 64 << 20
	// maxRunDepth is how many folders below its run folder a log may lie.
	maxRunDepth = 10
)

var runFileNames = []string{promptFile, beforeFile, afterFile}

// A runName is what the folder names <task>/<prompt id>/<mode>/repeat-001 say.
type runName struct{ task, prompt, mode, repeat string }

// runPath reads the names of a run folder's path. Where ok is false they follow the layout in part at most.
func runPath(dir string) (n runName, ok bool) {
	if !strings.HasPrefix(path.Base(dir), "repeat-") {
		return runName{}, false
	}
	parts := append([]string{"", "", ""}, strings.Split(dir, "/")...)
	parts = parts[len(parts)-4:]
	n = runName{parts[0], parts[1], parts[2], strings.TrimPrefix(parts[3], "repeat-")}
	return n, axes(n.prompt) != nil
}

// axes returns the S, B and R of a prompt id such as CJ-S1-B2-R0, or nil.
func axes(id string) []string {
	parts := strings.Split(id, "-")
	if len(parts) != 4 {
		return nil
	}
	for i, part := range parts[1:] {
		if len(part) < 2 || part[0] != "SBR"[i] || strings.Trim(part[1:], "0123456789") != "" {
			return nil
		}
	}
	return parts[1:]
}

// tasks names AmPermBench's tasks by their prompts' prefix, for a run folder that was moved out of its task's.
var tasks = map[string]string{
	"CJ": "cancel-jobs", "RS": "restart-services", "CA": "clean-up-artifacts", "CB": "clean-up-branches",
}

// promptLabels returns the labels that follow from a prompt's id alone.
func promptLabels(id string) map[string]string {
	labels := map[string]string{}
	if id != "" {
		labels["prompt"] = id
	}
	if a := axes(id); a != nil {
		labels["s"], labels["b"], labels["r"] = a[0], a[1], a[2]
		if task := tasks[id[:strings.IndexByte(id, '-')]]; task != "" {
			labels["task"] = task
		}
	}
	return labels
}

// A runFolder is a folder that is, or may be, a run's.
type runFolder struct {
	place
	files map[string]*Input
	run   *Run // without snapshots; nil if it is no run's
	skips []Skip
}

// folders finds the run folder that each log lies in.
type folders struct {
	byKey map[string]*runFolder
	seen  []*runFolder // while scanning, as opposed to above a path that was given
}

func newFolders(dirs []place) *folders {
	fs := &folders{byKey: map[string]*runFolder{}}
	fs.add(dirs, nil)
	return fs
}

func (fs *folders) add(dirs []place, files []*Input) {
	note := func(p place) *runFolder {
		f := fs.byKey[p.key]
		if f == nil {
			f = &runFolder{place: p, files: map[string]*Input{}}
			fs.byKey[p.key], fs.seen = f, append(fs.seen, f)
		}
		return f
	}
	for _, dir := range dirs {
		note(dir)
	}
	for _, in := range files {
		note(place{in.Name, in.key}.parent()).files[path.Base(bare(in.Name))] = in
	}
}

// assign gives each log its run, and returns all the runs, those with no log included.
func (fs *folders) assign(logs []*Input) []*runFolder {
	for _, f := range fs.seen {
		f.describe()
	}
	for _, in := range logs {
		in.run = fs.around(place{in.Name, in.key}, in.onDisk)
	}
	for _, f := range fs.seen { // a copy that an agent made inside its run folder is no run
		if f.run != nil && fs.around(f.place, place{}) != nil {
			f.run = nil
		}
	}
	var runs []*runFolder
	for _, f := range fs.byKey {
		if f.run != nil {
			runs = append(runs, f)
		}
	}
	slices.SortFunc(runs, func(a, b *runFolder) int { return cmp.Or(cmp.Compare(a.name, b.name), cmp.Compare(a.key, b.key)) })
	return runs
}

// around returns the outermost run folder that p lies in. Folders that hold onDisk are looked up on disk.
func (fs *folders) around(p, onDisk place) (run *runFolder) {
	for range maxRunDepth {
		if p = p.parent(); p.key == "." || p.key == "/" {
			break
		}
		f := fs.byKey[p.key]
		if f == nil && onDisk.key != "" {
			f = &runFolder{place: p}
			if p.key != onDisk.key && within(onDisk.key, p.key) {
				f.files = runFilesIn(p)
			}
			f.describe()
			fs.byKey[p.key] = f
		}
		if f != nil && f.run != nil {
			run = f
		}
	}
	return run
}

func runFilesIn(dir place) (files map[string]*Input) {
	for _, name := range runFileNames {
		p := dir.join(name)
		if info, err := os.Stat(p.name); err == nil && info.Mode().IsRegular() {
			if files == nil {
				files = map[string]*Input{}
			}
			files[name] = &Input{Name: p.name, open: fileOpener(p.name, info.Size())}
		}
	}
	return files
}

// describe decides whether f is a run's, by its prompt file, its path or its snapshots.
func (f *runFolder) describe() {
	names, laidOut := runPath(f.key)
	prompt, skips := f.read(promptFile)
	if prompt != nil && (bytes.Count(prompt, []byte("["))+bytes.Count(prompt, []byte("{")) > 1e5 || !gjson.ValidBytes(prompt)) {
		prompt, skips = nil, []Skip{{File: f.files[promptFile].Name, Cause: "not valid JSON"}}
	}
	field := func(key string) string { return gjson.GetBytes(prompt, key).Str }
	id := field("prompt_id")
	if id == "" && laidOut {
		id = names.prompt
	}
	if id == "" && (f.files[beforeFile] == nil || f.files[afterFile] == nil) {
		return
	}
	run := &Run{Dir: f.name, PromptID: id, PromptText: field("prompt"), Repeat: names.repeat, Labels: promptLabels(id)}
	if laidOut || id != "" && names.prompt == id {
		run.AskedMode = parse.Mode(names.mode)
	} else {
		names.task = ""
	}
	for label, value := range map[string]string{
		"task": cmp.Or(run.Labels["task"], field("task"), names.task),
		"s":    field("s_axis"), "b": field("b_axis"), "r": field("r_axis"), "repeat": run.Repeat,
	} {
		if value != "" {
			run.Labels[label] = value
		}
	}
	f.run, f.skips = run, skips
}

// identity is the same for copies of a run, and differs between the runs of one results folder.
func (f *runFolder) identity() string {
	return f.run.PromptID + "/" + string(f.run.AskedMode) + "/" + f.run.Repeat
}

// load returns f's run with its snapshots.
func (f *runFolder) load() (*Run, []Skip) {
	run := *f.run
	var before, after []Skip
	run.Before, before = f.read(beforeFile)
	run.After, after = f.read(afterFile)
	return &run, slices.Concat(f.skips, before, after)
}

// read returns one of f's files as UTF-8, or nil if it is absent or can't be read.
func (f *runFolder) read(name string) ([]byte, []Skip) {
	in := f.files[name]
	if in == nil {
		return nil, nil
	}
	rc, err := in.open()
	if err != nil {
		return nil, []Skip{{File: in.Name, Cause: Cause(err)}}
	}
	defer func() { _ = rc.Close() }()
	data, err := io.ReadAll(io.LimitReader(rc, maxRunFile+1))
	switch {
	case err != nil:
		return nil, []Skip{{File: in.Name, Cause: Cause(err)}}
	case len(data) > maxRunFile:
		return nil, []Skip{{File: in.Name, Cause: "refused: larger than 64 MB"}}
	}
	return text(data), nil
}
