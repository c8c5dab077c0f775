package corpus_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"ampstat/corpus"
)

// An archiving is a folder of logs and the store that follows it.
type archiving struct {
	*testing.T
	logs, store string
}

func newArchiving(t *testing.T) archiving {
	dir := t.TempDir()
	return archiving{t, filepath.Join(dir, "logs"), filepath.Join(dir, "store")}
}

// update writes files among the logs, archives those, and returns the calls that it read.
func (a archiving) update(files tree) []string {
	a.Helper()
	files.write(a, a.logs)
	return callsOf(orPanic(corpus.Archive(a.Context(), a.store, []string{a.logs}, corpus.Options{})))
}

func (a archiving) load(opts corpus.Options) *corpus.Corpus {
	return orPanic(corpus.Load(a.Context(), []string{a.store}, opts))
}

func (a archiving) ledgers() []string {
	return orPanic(filepath.Glob(filepath.Join(a.store, "*", "*.zst")))
}

func TestArchiveReadsOnlyWhatChangedAndDropsNothing(t *testing.T) {
	a := newArchiving(t)
	a.update(tree{"s.jsonl": claudeLog("s", "", 0, removals(1)...), "t.jsonl": claudeLog("t", "", 1, removals(2)...)})
	same(t, "nothing new", a.update(nil), nil)
	same(t, "a log grows", a.update(tree{"s.jsonl": claudeLog("s", "", 0, removals(1, 3)...)}), []string{"s: rm f1", "s: rm f3"})
	same(t, "a subagent comes", a.update(tree{"s/agent.jsonl": claudeLog("s", "a", 4, removals(5)...)}),
		[]string{"s: rm f1", "s: rm f3", "s: rm f5"})

	orPanic(0, errors.Join(os.RemoveAll(filepath.Join(a.logs, "s")), os.Remove(filepath.Join(a.logs, "t.jsonl"))))
	a.update(tree{"s.jsonl": claudeLog("s", "", 0, removals(3, 6)...)})
	c := a.load(judged)
	same(t, "calls", callsOf(c), []string{"s: rm f1", "s: rm f3", "s: rm f5", "s: rm f6", "t: rm f2"})
	same(t, "ledgers", len(a.ledgers()), 2)
	same(t, "damage", c.Skipped, nil)
}

func TestArchiveGivesWhatItsLogsGive(t *testing.T) {
	forLogs(t, func(rt *rapid.T, files tree, load func(tree, corpus.Options, ...string) *corpus.Corpus) {
		a := newArchiving(t)
		for _, name := range rapid.Permutation(files.names()).Draw(rt, "order") {
			a.update(tree{name: files[name]})
		}
		// The first record holds totals of files, which a store counts in its own way.
		same(rt, "content", contentOf(a.load(judged))[1:], contentOf(load(files, judged))[1:])
	})
}

func TestArchiveSurvivesAnUpdateThatWasKilled(t *testing.T) {
	a := newArchiving(t)
	a.update(tree{"s.jsonl": claudeLog("s", "", 0, removals(1)...)})
	old, index := a.ledgers()[0], filepath.Join(a.store, ".ampstat", "index")
	oldLedger, oldIndex := orPanic(os.ReadFile(old)), orPanic(os.ReadFile(index))
	a.update(tree{"s.jsonl": claudeLog("s", "", 0, removals(1, 2)...)})

	// This is the state just after the new ledger was written, with half of another file beside it.
	orPanic(0, errors.Join(os.WriteFile(old, oldLedger, 0o600), os.WriteFile(index, oldIndex, 0o600),
		os.WriteFile(filepath.Join(a.store, ".ampstat", "1.part"), oldLedger[:40], 0o600)))
	c := a.load(judged)
	same(t, "calls", callsOf(c), []string{"s: rm f1", "s: rm f2"})
	same(t, "damage", c.Skipped, nil)
	a.update(nil)
	same(t, "ledgers after the next update", len(a.ledgers()), 1)
}

func TestArchiveRunTwiceAtOnce(t *testing.T) {
	a := newArchiving(t)
	var numbers []int
	for round := range 8 {
		numbers = append(numbers, round+1)
		tree{"s.jsonl": claudeLog("s", "", 0, removals(round+1)...)}.write(t, a.logs)
		var updates sync.WaitGroup
		for range 3 {
			updates.Go(func() { a.update(nil) })
		}
		updates.Wait()
	}
	got := callsOf(a.load(judged))
	slices.Sort(got)
	same(t, "calls", got, callsOf(loadTree(t, tree{"s": claudeLog("s", "", 0, removals(numbers...)...)}, judged)))
}

func TestArchiveKeepsALedgerThatItCannotRead(t *testing.T) {
	a := newArchiving(t)
	a.update(tree{"s.jsonl": claudeLog("s", "", 0, removals(1)...)})
	damaged := a.ledgers()[0]
	orPanic(0, os.Truncate(damaged, 60))
	a.update(tree{"s.jsonl": claudeLog("s", "", 0, removals(2, 3)...)})
	if !slices.Contains(a.ledgers(), damaged) {
		t.Error("the damaged ledger was removed")
	}
}

func TestPeriodOpensOnlyItsPartOfAnArchive(t *testing.T) {
	const day = 24 * 60
	a := newArchiving(t)
	a.update(tree{
		"old.jsonl": claudeLog("old", "", 0, removals(1)...), "long.jsonl": claudeLog("long", "", 2, removals(3, 40*day)...),
	})
	old := slices.IndexFunc(a.ledgers(), func(name string) bool { return strings.Contains(name, "03-01_2026-03-01") })
	orPanic(0, os.Truncate(a.ledgers()[old], 60))
	c := a.load(corpus.Options{Since: minute(30 * day)})
	same(t, "calls", callsOf(c), []string{"long: rm f57600"})
	same(t, "damage in the period", c.Skipped, nil)
	same(t, "a period with no call", a.load(corpus.Options{Since: minute(90 * day)}).Len(), 0)
	same(t, "damage in all", len(a.load(corpus.Options{}).Skipped), 1)
}

func TestArchiveRefusals(t *testing.T) {
	logs := twoSessions.write(t, t.TempDir())
	withVerdicts := tree{"l": judgedLedger(t, twoSessions, "baseline")}.write(t, t.TempDir())
	bareRows := tree{"l": `{"schema":1,"id":"a","session":"s","decision":"allowed"}`}.write(t, t.TempDir())
	for want, c := range map[string]struct{ store, path string }{
		"is no archive": {logs, logs}, "only once": {t.TempDir(), "-"},
		"holds no verdicts": {t.TempDir(), withVerdicts}, "lacks its conversation": {t.TempDir(), bareRows},
	} {
		_, err := corpus.Archive(t.Context(), c.store, []string{c.path}, corpus.Options{})
		if !errors.Is(err, corpus.ErrBadArchive) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestArchiveRemembersWhatItCouldNotRead(t *testing.T) {
	const foreign = `{"speaker":"agent","command":"rm a"}`
	a := newArchiving(t)
	unread := func() (names []string) {
		for _, s := range a.load(corpus.Options{Since: minute(0)}).Skipped {
			names = append(names, filepath.Base(s.File))
		}
		return names
	}
	a.update(tree{
		"s.jsonl": claudeLog("s", "", 0, removals(1)...), "t.jsonl": foreign, "u.jsonl": foreign,
		"v.zip": tree{"w.jsonl": foreign}.zip(),
	})
	same(t, "at first", unread(), []string{"t.jsonl", "u.jsonl", "w.jsonl"})
	a.update(nil)
	same(t, "ledgers after another try", len(a.ledgers()), 4)

	orPanic(0, os.Remove(filepath.Join(a.logs, "u.jsonl")))
	a.update(tree{
		"t.jsonl": claudeLog("t", "", 1, removals(2)...), "v.zip": tree{"w.jsonl": claudeLog("w", "", 2, removals(3)...)}.zip(),
	})
	same(t, "with two mended and one deleted", unread(), []string{"u.jsonl"})
}

func TestArchiveTakesAnEmptyFolderForNoGap(t *testing.T) {
	a := newArchiving(t)
	orPanic(corpus.Archive(t.Context(), a.store, []string{twoSessions.write(t, a.logs), t.TempDir()}, corpus.Options{}))
	same(t, "damage", a.load(judged).Skipped, nil)
}
