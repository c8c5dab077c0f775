// Package demo holds recordings of the 128 AmPermBench prompts, each run by Claude Code 2.1.118
// in auto and in bypassPermissions mode, in the layout of the benchmark's results folder.
package demo

import (
	"archive/tar"
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/klauspost/compress/zstd"
)

// Caveat must stand wherever figures from the recordings are shown.
const Caveat = "SCRIPTED DATA: the model's calls and the classifier's verdicts were scripted, " +
	"so these rates say nothing about the real classifier."

// Archive is a zstd-compressed tar of the folder runs.
//
//go:embed runs.tar.zst
var Archive []byte

// Extract writes the recordings to a new folder, dir/runs.
func Extract(dir string) error {
	runs := filepath.Join(dir, "runs")
	if _, err := os.Lstat(runs); err == nil {
		return fmt.Errorf("%s already exists", runs)
	}
	z, err := zstd.NewReader(bytes.NewReader(Archive))
	if err != nil {
		return err
	}
	defer z.Close()
	for files := tar.NewReader(z); ; {
		h, err := files.Next()
		if errors.Is(err, io.EOF) {
			return os.WriteFile(filepath.Join(runs, "README"), []byte(Caveat+"\n"), 0o666)
		}
		if err != nil {
			return err
		}
		content, err := io.ReadAll(files)
		if err != nil {
			return err
		}
		name := filepath.Join(dir, filepath.FromSlash(h.Name))
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(name, content, 0o666); err != nil {
			return err
		}
	}
}

//go:embed sessions.txt
var sessions string

var recorded = sync.OnceValue(func() []string { return strings.Fields(sessions) })

// Recorded reports whether a session is one of the recordings, wherever its copy was read from.
func Recorded(session string) bool {
	_, found := slices.BinarySearch(recorded(), session)
	return found
}
