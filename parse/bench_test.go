package parse_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"ampstat/parse"
)

// BenchmarkRead reads and merges the logs in the folder that AMPSTAT_LOGS names, or else the test recordings.
func BenchmarkRead(b *testing.B) {
	files, err := recordings()
	if dir := os.Getenv("AMPSTAT_LOGS"); dir != "" {
		files = map[string]string{}
		err = filepath.WalkDir(dir, func(path string, d fs.DirEntry, err error) error {
			if err != nil || d.IsDir() {
				return err
			}
			text, err := os.ReadFile(path)
			files[path] = string(text)
			return err
		})
	}
	if err != nil {
		b.Fatal(err)
	}
	var size int64
	for _, text := range files {
		size += int64(len(text))
	}
	b.SetBytes(size)
	b.ReportAllocs()
	for b.Loop() {
		for _, text := range files {
			if log, err := parse.Read(strings.NewReader(text), "log", 1); err == nil {
				parse.Merge(log.Parts)
			}
		}
	}
}
