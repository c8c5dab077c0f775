package corpus

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"time"

	"ampstat/corpus/internal/archive"
	"ampstat/corpus/internal/place"
	"ampstat/corpus/internal/source"
	"ampstat/shellast"
)

// ErrBadArchive is matched by Archive's error where the store, or what was given for it, won't do.
var ErrBadArchive = errors.New("can't archive")

// Archive brings the folder of ledgers at store up to date with the logs in paths, and keeps what
// those no longer hold. It reads only the sessions that have a new or changed file, and returns
// them. The ledgers hold no verdicts, so opts must have no oracle and no filter.
func Archive(ctx context.Context, store string, paths []string, opts Options) (*Corpus, error) {
	a, err := archive.Open(store)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrBadArchive, err)
	}
	u := &update{archive: a, paths: paths, opts: opts, ledgers: a.Ledgers()}
	u.index = a.Index(u.ledgers)
	if err := u.listFiles(ctx, place.Of(store)); err != nil {
		return nil, err
	}
	if len(u.toRead) == 0 {
		return &Corpus{}, nil
	}
	c, parts, err := u.load(ctx)
	if err != nil {
		return nil, err
	}
	if err := u.store(ctx, c, parts); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrBadArchive, err)
	}
	return c, nil
}

// An update is one run of Archive. Files are known by their absolute paths.
type update struct {
	archive *archive.Archive
	paths   []string
	opts    Options
	ledgers map[archive.Key][]string
	index   archive.Index

	files   []source.Listed
	toRead  map[string]bool
	touched map[archive.Key]bool // the sessions and runs whose ledgers are to be replaced
	taken   []string             // those ledgers
}

// listFiles finds the files that are not as the index has them.
func (u *update) listFiles(ctx context.Context, store place.Place) error {
	files, err := source.List(ctx, u.paths)
	if err != nil {
		return noLogsError{err}
	}
	u.toRead, u.touched = map[string]bool{}, map[archive.Key]bool{}
	for _, f := range files {
		switch {
		case shellast.Within(f.Abs, store.Abs):
			continue
		case f.Info == nil || !f.Info.Mode().IsRegular():
			return fmt.Errorf("%w %s: it can be read only once; save it to a file first", ErrBadArchive, f.Name)
		}
		u.files = append(u.files, f)
		if read := u.index[f.Abs]; read.Size != f.Info.Size() || read.Modified != f.Info.ModTime().UnixNano() {
			u.toRead[f.Abs] = true
			u.touch(read.Keys...)
		}
	}
	if len(u.files) == 0 && len(u.ledgers) == 0 {
		return fmt.Errorf("%w in %s", ErrNoLogs, u.paths[0])
	}
	return nil
}

func (u *update) touch(keys ...archive.Key) {
	for _, key := range keys {
		u.touched[key] = true
	}
}

// widen adds the other files and the ledgers of the touched sessions, since a session is analysed
// as a whole. It reports whether there were any.
func (u *update) widen() bool {
	had := len(u.toRead) + len(u.taken)
	for n := -1; n < len(u.toRead); {
		n = len(u.toRead)
		for _, f := range u.files {
			if keys := u.index[f.Abs].Keys; slices.ContainsFunc(keys, func(k archive.Key) bool { return u.touched[k] }) {
				u.toRead[f.Abs] = true
				u.touch(keys...)
			}
		}
	}
	u.taken = nil
	for key := range u.touched {
		u.taken = append(u.taken, u.ledgers[key]...)
	}
	return len(u.toRead)+len(u.taken) != had
}

// load reads the changed files with all else that belongs to their sessions. A new file shows only
// once it is read which session that is, so this may take a second round.
func (u *update) load(ctx context.Context) (*Corpus, map[archive.Key]*archivePart, error) {
	u.widen()
	for {
		wanted := maps.Clone(u.toRead)
		for _, name := range u.taken {
			wanted[place.Of(name).Abs] = true
		}
		c, err := load(ctx, slices.Concat(u.paths, u.taken), u.opts, func(p place.Place) bool { return wanted[p.Abs] })
		if gone, ok := errors.AsType[*source.PathError](err); ok && slices.Contains(u.taken, gone.Path) {
			u.ledgers = u.archive.Ledgers() // Another update has just replaced it.
			u.widen()
			continue
		}
		if err != nil {
			return nil, nil, err
		}
		parts := partsOf(c)
		u.touch(slices.Collect(maps.Keys(parts))...)
		for _, s := range c.Sessions { // A run's session may have been stored on its own before.
			u.touch(archive.KeyOf(s.ID))
		}
		if !u.widen() {
			return c, parts, nil
		}
	}
}

// An archivePart is what one of an archive's ledgers holds: a session, or the runs of one folder.
type archivePart struct {
	Corpus
	files map[string]bool // the names of the logs that were read for it
}

func partsOf(c *Corpus) map[archive.Key]*archivePart {
	parts, keyOfSession := map[archive.Key]*archivePart{}, map[string]archive.Key{}
	part := func(key archive.Key) *archivePart {
		if parts[key] == nil {
			parts[key] = &archivePart{Corpus: Corpus{PaperTiers: c.PaperTiers}, files: map[string]bool{}}
		}
		return parts[key]
	}
	for _, run := range c.Runs {
		key := archive.KeyOf(run.Dir)
		part(key).Runs = append(part(key).Runs, run)
		for _, id := range run.Sessions {
			keyOfSession[id] = key
		}
	}
	for _, e := range c.entries {
		p := part(cmp.Or(keyOfSession[e.ID], archive.KeyOf(e.ID)))
		p.entries = append(p.entries, e)
		for _, name := range e.files {
			p.files[name] = true
		}
	}
	for _, p := range parts {
		if len(p.entries) > 0 { // The folder's run had no log yet when it was first stored.
			p.Runs = slices.DeleteFunc(p.Runs, func(run Run) bool { return len(run.Sessions) == 0 })
		}
	}
	return parts
}

// store writes the new ledgers, then the index, and only then removes the ledgers that they replace.
func (u *update) store(ctx context.Context, c *Corpus, parts map[archive.Key]*archivePart) error {
	if c.Oracle != nil {
		return errors.New("an archive holds no verdicts, and a ledger among the input does; give its logs, or keep it beside the archive")
	}
	keys, keysOf := slices.Sorted(maps.Keys(parts)), map[string][]archive.Key{}
	for _, key := range keys {
		p := parts[key]
		for name := range p.files {
			if keysOf[name] == nil {
				p.Files++
			}
			keysOf[name] = append(keysOf[name], key)
		}
		for _, run := range p.Runs {
			keysOf[run.Dir] = append(keysOf[run.Dir], key)
		}
	}
	// keysAbove also finds the run folder of a snapshot, and the archive file of a member.
	keysAbove := func(name string) []archive.Key {
		for keysOf[name] == nil && path.Dir(name) != name {
			name = path.Dir(name)
		}
		return keysOf[name]
	}
	unread := map[string][]Skip{}
	for _, skip := range c.Skipped {
		if keys := keysAbove(skip.File); keys != nil {
			parts[keys[0]].Skipped = append(parts[keys[0]].Skipped, skip)
		} else {
			unread[skip.File] = append(unread[skip.File], skip)
		}
	}
	errs := make([]error, len(keys))
	err := source.Each(ctx, u.opts.Workers, len(keys), func(i int) { errs[i] = parts[keys[i]].addTo(u.archive, keys[i]) })
	if err := cmp.Or(err, cmp.Or(errs...)); err != nil {
		return err
	}
	if err := u.storeUnread(unread); err != nil {
		return err
	}
	for _, f := range u.files {
		// What could not be read at all is tried, and reported, again the next time.
		if u.toRead[f.Abs] && unread[f.Name] == nil {
			keys := slices.Compact(keysAbove(f.Name))
			u.index[f.Abs] = archive.Read{Size: f.Info.Size(), Modified: f.Info.ModTime().UnixNano(), Keys: keys}
		}
	}
	u.forgetDeletedFiles()
	if err := u.archive.SaveIndex(u.index); err != nil {
		return err
	}
	for _, name := range u.taken {
		if unread[place.Of(name).Name] == nil {
			_ = os.Remove(name) // If it stays, readers merge it with its successor.
		}
	}
	return nil
}

// storeUnread gives each file or folder that yielded no session a ledger that says why, so that the
// store shows the gap as the logs do. That ledger stays until the same path has been read.
func (u *update) storeUnread(unread map[string][]Skip) error {
	keyOf := func(p place.Place) archive.Key { return archive.KeyOf("unread " + p.Abs) }
	outdated, listed := map[archive.Key]bool{}, map[string]bool{}
	for _, f := range u.files {
		listed[f.Abs] = true
		for p := f.Place; u.toRead[f.Abs] && !outdated[keyOf(p)]; p = p.Parent() {
			outdated[keyOf(p)] = true
		}
	}
	gaps := map[archive.Key][]Skip{}
	for _, name := range slices.Sorted(maps.Keys(unread)) {
		if slices.ContainsFunc(u.taken, func(ledger string) bool { return place.Of(ledger).Name == name }) {
			continue // A damaged ledger stays in the store, and speaks for itself.
		}
		if _, err := os.ReadDir(name); err == nil {
			continue // A folder with no log in it hides nothing, and its client may never write one.
		}
		at := place.Of(name)
		for p := at; p.Parent().Abs != p.Abs; p = p.Parent() {
			if listed[p.Abs] { // It is packed in this file.
				at = p
			}
		}
		gaps[keyOf(at)], outdated[keyOf(at)] = append(gaps[keyOf(at)], unread[name]...), true
	}
	for key, skips := range gaps {
		if err := (&archivePart{Corpus: Corpus{Skipped: skips}}).addTo(u.archive, key); err != nil {
			return err
		}
	}
	for key := range outdated {
		for _, name := range u.ledgers[key] {
			_ = os.Remove(name) // If it stays, the gap is still reported.
		}
	}
	return nil
}

func (u *update) forgetDeletedFiles() {
	listed := map[string]bool{}
	for _, f := range u.files {
		listed[f.Abs] = true
	}
	maps.DeleteFunc(u.index, func(file string, _ archive.Read) bool {
		if listed[file] {
			return false
		}
		_, err := os.Stat(file)
		return errors.Is(err, fs.ErrNotExist)
	})
}

func (p *archivePart) addTo(a *archive.Archive, key archive.Key) error {
	var times []time.Time
	for t := range p.Timelines() {
		if !t.Complete {
			return fmt.Errorf("the session %s comes from a ledger that lacks its conversation; give its logs, or keep that ledger beside the archive", t.ID)
		}
		times = append(times, t.Start)
		for r := range t.Calls() {
			times = append(times, cmp.Or(r.Time, t.Start))
		}
	}
	var first, last time.Time
	if len(times) > 0 {
		first, last = slices.MinFunc(times, time.Time.Compare), slices.MaxFunc(times, time.Time.Compare)
	}
	var text bytes.Buffer
	if err := p.WriteLedger(&text); err != nil {
		return err
	}
	return a.Add(key, first, last, text.Bytes())
}
