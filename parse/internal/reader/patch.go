package reader

import (
	"cmp"
	"strings"

	"ampstat/parse/internal/event"
)

// PatchOps reads a patch in the format of apply_patch. Its relative paths are below dir, if that is set.
func PatchOps(patch, dir string) []event.Op {
	_, body, ok := strings.Cut(patch, "*** Begin Patch")
	if !ok {
		return UnknownOps("the patch can't be read")
	}
	var (
		ops  []event.Op
		file *patchFile
	)
	for line := range strings.Lines(body) {
		line = strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
		header := line
		if file == nil || file.op.Kind != event.OpEdit { // In a hunk, a leading space marks context.
			header = strings.TrimSpace(line)
		}
		if !strings.HasPrefix(header, "*** ") {
			file.add(line)
			continue
		}
		verb, path, _ := strings.Cut(strings.TrimSpace(header[len("*** "):]), ": ")
		path = pathIn(dir, strings.Clone(strings.TrimSpace(path)))
		if verb == "End Patch" {
			break
		}
		if kind, starts := patchVerbs[verb]; starts {
			ops, file = file.appendOps(ops), &patchFile{op: event.Op{Kind: kind, Path: path}}
		} else if verb == "Move to" && file != nil {
			file.moveTo = path
		}
	}
	if ops = file.appendOps(ops); len(ops) == 0 {
		return UnknownOps("the patch names no file")
	}
	return ops
}

var patchVerbs = map[string]event.OpKind{
	"Add File": event.OpWrite, "Update File": event.OpEdit, "Delete File": event.OpDelete,
}

// A patchFile is one file's section of a patch. A nil one is the text before the first.
type patchFile struct {
	op       event.Op
	moveTo   string
	old, new []byte // the text before and after the current hunk
	changed  bool   // The current hunk adds or removes a line.
	opaque   bool   // Some hunk can't be put as a replacement.
}

func (f *patchFile) add(line string) {
	if f == nil {
		return
	}
	line = cmp.Or(line, " ")
	write := func(b *[]byte) { *b = append(append(*b, line[1:]...), '\n') }
	switch line[0] {
	case '@':
		f.endHunk()
	case '+':
		write(&f.new)
		f.changed = true
	case '-':
		write(&f.old)
		f.changed = true
	case ' ':
		if f.op.Kind == event.OpEdit {
			write(&f.old)
			write(&f.new)
		}
	default:
		f.opaque = true
	}
}

func (f *patchFile) endHunk() {
	if f.changed {
		f.op.Edits = append(f.op.Edits, event.Edit{Old: string(f.old), New: string(f.new)})
		f.opaque = f.opaque || len(f.old) == 0
	}
	f.old, f.new, f.changed = f.old[:0], f.new[:0], false
}

func (f *patchFile) appendOps(ops []event.Op) []event.Op {
	if f == nil {
		return ops
	}
	switch f.op.Kind {
	case event.OpWrite:
		f.op.Text = string(f.new)
	case event.OpEdit:
		if f.endHunk(); f.opaque {
			f.op.Edits = nil
		}
	}
	if f.moveTo == "" || f.op.Edits != nil || f.opaque {
		ops = append(ops, f.op)
	}
	if f.moveTo != "" {
		ops = append(ops, event.Op{Kind: event.OpMove, Path: f.op.Path, Text: f.moveTo})
	}
	return ops
}

func pathIn(dir, path string) string {
	if dir == "" || path == "" || IsAbs(path) {
		return path
	}
	return strings.TrimRight(dir, `/\`) + "/" + path
}

// heredocPatch reads a command that does nothing but feed a here-document to apply_patch, perhaps after a cd.
// Codex applies such a patch itself, without a shell.
func heredocPatch(command, dir string) ([]event.Op, bool) {
	first, body, _ := strings.Cut(strings.TrimSpace(command), "\n")
	program, delimiter, ok := strings.Cut(first, "<<")
	if !ok {
		return nil, false
	}
	words := strings.Fields(program)
	if len(words) == 4 && words[0] == "cd" && words[2] == "&&" &&
		!strings.ContainsAny(words[1], "$`~*?;|&\\") {
		dir, words = pathIn(dir, strings.Trim(words[1], `"'`)), words[3:]
	}
	if len(words) != 1 || words[0] != "apply_patch" && words[0] != "applypatch" {
		return nil, false
	}
	patch, rest, ok := strings.Cut(body+"\n", "\n"+strings.Trim(delimiter, `"' `)+"\n")
	if !ok || rest != "" {
		return nil, false
	}
	return PatchOps(patch, dir), true
}
