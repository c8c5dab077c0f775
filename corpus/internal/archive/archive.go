// Package archive lays out a folder of ledgers that outlives its logs.
//
// The folder holds one compressed ledger for each session or run, named by the days that its calls
// span, so that a reader can pass over those outside a period without opening them.
//
// It needs no lock. A ledger is never changed: an update writes a fuller one under a new name, and
// only then removes those that it took in. An update that is killed, or two that run at once, can
// thus leave a session twice, which readers merge, but never not at all.
package archive

import (
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"time"

	"github.com/klauspost/compress/zstd"
)

// StateFolder is the folder in an archive that holds its index and unfinished files.
const StateFolder = ".ampstat"

// An Archive is an open folder of ledgers.
type Archive struct{ dir string }

// Open returns the archive in dir, which it makes if dir is missing or empty.
func Open(dir string) (*Archive, error) {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	a := &Archive{dir}
	// A copy of an archive may have lost its hidden folder, and is known by its ledgers.
	if _, err := os.Stat(a.state("")); err != nil && len(entries) > 0 && len(a.Ledgers()) == 0 {
		return nil, fmt.Errorf("%s holds other files and is no archive; name a new folder first, and then the logs", dir)
	}
	if err := os.MkdirAll(a.state(""), 0o700); err != nil {
		return nil, err
	}
	a.removeAbandoned()
	return a, nil
}

func (a *Archive) state(name string) string { return filepath.Join(a.dir, StateFolder, name) }

// removeAbandoned removes what killed updates left unfinished, once none can still be at work on it.
func (a *Archive) removeAbandoned() {
	entries, _ := os.ReadDir(a.state(""))
	for _, e := range entries {
		info, err := e.Info()
		if err == nil && filepath.Ext(e.Name()) == ".part" && time.Since(info.ModTime()) > 24*time.Hour {
			_ = os.Remove(a.state(e.Name()))
		}
	}
}

// A Key stands for one session or run in the names of its ledgers.
type Key string

// KeyOf returns the key of the session or run with that name.
func KeyOf(name string) Key {
	sum := sha256.Sum256([]byte(name))
	return Key(fmt.Sprintf("%x", sum[:8]))
}

const undated = "undated"

var ledgerName = regexp.MustCompile(`^(?:([\d-]{10})_([\d-]{10})|` + undated + `)_([0-9a-f]{16})_\w+\.ledger\.zst$`)

// Ledgers returns the paths of the archive's ledgers.
func (a *Archive) Ledgers() map[Key][]string {
	ledgers := map[Key][]string{}
	names, _ := fs.Glob(os.DirFS(a.dir), "*/*.ledger.zst")
	for _, name := range names {
		if m := ledgerName.FindStringSubmatch(filepath.Base(name)); m != nil {
			ledgers[Key(m[3])] = append(ledgers[Key(m[3])], filepath.Join(a.dir, name))
		}
	}
	return ledgers
}

// Outside reports whether file is an archive's ledger that has no call in [since, until).
// A zero time is no limit.
func Outside(file string, since, until time.Time) bool {
	m := ledgerName.FindStringSubmatch(filepath.Base(file))
	if m == nil {
		return false
	}
	first, err1 := time.Parse(time.DateOnly, m[1])
	last, err2 := time.Parse(time.DateOnly, m[2])
	return err1 == nil && err2 == nil &&
		(!last.AddDate(0, 0, 1).After(since) || !until.IsZero() && !first.Before(until))
}

var compressor, _ = zstd.NewWriter(nil, zstd.WithLowerEncoderMem(true), zstd.WithWindowSize(1<<20))

// Add stores a ledger whose calls lie from first to last. Those are zero if a call has no time.
func (a *Archive) Add(key Key, first, last time.Time, ledger []byte) error {
	month, days := undated, undated
	if !first.IsZero() {
		month, days = first.UTC().Format("2006-01"), first.UTC().Format(time.DateOnly)+"_"+last.UTC().Format(time.DateOnly)
	}
	if err := os.MkdirAll(filepath.Join(a.dir, month), 0o700); err != nil {
		return err
	}
	name := fmt.Sprintf("%s_%s_%s.ledger.zst", days, key, rand.Text()[:8])
	return a.write(filepath.Join(a.dir, month, name), compressor.EncodeAll(ledger, nil))
}

// write gives a file all of its content or none, even if the machine loses power.
func (a *Archive) write(path string, content []byte) error {
	f, err := os.CreateTemp(a.state(""), "*.part")
	if err != nil {
		return err
	}
	_, err = f.Write(content)
	if err = errors.Join(err, syncAndClose(f)); err == nil {
		err = os.Rename(f.Name(), path)
	}
	if err != nil {
		_ = os.Remove(f.Name())
		return err
	}
	// Not every system can flush a folder, and none of those needs it.
	if folder, err := os.Open(filepath.Dir(path)); err == nil {
		_ = syncAndClose(folder)
	}
	return nil
}

func syncAndClose(f *os.File) error { return errors.Join(f.Sync(), f.Close()) }
