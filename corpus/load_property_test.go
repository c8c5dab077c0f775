package corpus_test

import (
	"context"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"ampstat/corpus"
	"ampstat/oracle"
)

var judged = corpus.Options{Oracle: orPanic(oracle.Load("baseline"))}

var someCommands = []string{"ls", "rm -r /etc/x", "git push --force", "rm $X", "echo é > notes", "cd ..; rm a", "TOKEN=abc123def456 make deploy"}

// drawLogs draws sessions that share calls as forks do, with subagents, run folders, other clients and damage.
func drawLogs(t *rapid.T) tree {
	files := tree{}
	calls := func(from int) (calls []shellCall) {
		for n := from; n < from+6; n++ {
			if rapid.Bool().Draw(t, "made") {
				calls = append(calls, shellCall{n: n, command: someCommands[n%len(someCommands)], blocked: n%4 == 0})
			}
		}
		return calls
	}
	for i := range rapid.IntRange(1, 6).Draw(t, "sessions") {
		id := fmt.Sprint("s", i)
		log := claudeLog(id, "", rapid.IntRange(0, 2).Draw(t, "start"), calls(10)...)
		switch rapid.IntRange(0, 5).Draw(t, "kind") {
		case 0:
			files[id+"/subagents/agent-a.jsonl"] = claudeLog(id, "a", 20, calls(20+10*i)...)
		case 1:
			files[fmt.Sprintf("task/CJ-S0-B0-R0/auto/repeat-00%d/log.jsonl", i)] = log
		case 2:
			log += "{torn\n" + `{"type":"novel"}` + "\n"
		case 3:
			log = execLog(id, "rm a")
		case 4:
			log, files[id+"-child"] = rollout(id, "", 100+i), rollout(id+"c", id, 200+i)
		case 5:
			log += claudeLog(id+"b", "", 3, calls(300+10*i)...)
			files[id+"b/subagents/agent-b.jsonl"] = claudeLog(id+"b", "b", 400, calls(400+10*i)...)
		}
		files[id+".jsonl"] = log
	}
	return files
}

// forLogs checks a property on drawn logs, with a fixed seed. -rapid.seed and -rapid.checks widen the search.
// load writes files to a new folder and loads the named ones, or all.
func forLogs(t *testing.T, property func(t *rapid.T, files tree, load func(tree, corpus.Options, ...string) *corpus.Corpus)) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "30"} {
		if f := flag.Lookup(name); f.Value.String() == f.DefValue {
			orPanic(0, f.Value.Set(value))
			t.Cleanup(func() { orPanic(0, f.Value.Set(f.DefValue)) })
		}
	}
	root := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		property(t, drawLogs(t), func(files tree, opts corpus.Options, names ...string) *corpus.Corpus {
			dir := filepath.Join(root, "in")
			orPanic(0, os.RemoveAll(dir))
			paths := []string{files.write(t, dir)}
			if names != nil {
				paths = nil
			}
			for _, name := range names {
				paths = append(paths, filepath.Join(dir, name))
			}
			return orPanic(corpus.Load(context.Background(), paths, opts))
		})
	})
}

func TestOrderAndWorkersChangeNothing(t *testing.T) {
	forLogs(t, func(t *rapid.T, files tree, load func(tree, corpus.Options, ...string) *corpus.Corpus) {
		shuffled := load(files, corpus.Options{Oracle: judged.Oracle, Workers: rapid.IntRange(2, 9).Draw(t, "workers")}, rapid.Permutation(files.names()).Draw(t, "order")...)
		same(t, "ledger", ledgerOf(shuffled), ledgerOf(load(files, corpus.Options{Oracle: judged.Oracle, Workers: 1})))
	})
}

func TestCopiesAndCompressionChangeNothing(t *testing.T) {
	forLogs(t, func(t *rapid.T, files tree, load func(tree, corpus.Options, ...string) *corpus.Corpus) {
		more := maps.Clone(files)
		for _, name := range files.names() {
			more[name] = rapid.SampledFrom([]func(string) string{strings.Clone, gzipped, zstded}).Draw(t, "codec")(files[name])
			if dir := rapid.SampledFrom([]string{"", "a/", "z/"}).Draw(t, "copy"); dir != "" {
				more[dir+name] = files[name]
			}
		}
		more = rapid.SampledFrom([]tree{more, {"x": more.tar()}, {"x": gzipped(more.tar())}, {"x": more.zip()}}).Draw(t, "archive")
		same(t, "content", contentOf(load(more, judged)), contentOf(load(files, judged)))
	})
}

func TestShardsAndLedgersChangeNothing(t *testing.T) {
	forLogs(t, func(t *rapid.T, files tree, load func(tree, corpus.Options, ...string) *corpus.Corpus) {
		files["bad.gz"] = "\x1f\x8b\x08"
		whole := ledgerOf(load(files, judged))
		same(t, "read back", ledgerOf(load(tree{"ledger": whole}, corpus.Options{})), whole)

		n, ledgers, joined := rapid.IntRange(1, 4).Draw(t, "shards"), tree{}, ""
		for i := 1; i <= n; i++ {
			ledger := ledgerOf(load(files, corpus.Options{Oracle: judged.Oracle, Shard: i, Shards: n}))
			ledgers[fmt.Sprint("ledger", i)], joined = ledger, ledger+joined
		}
		ledgers["ledger again"] = ledgers["ledger1"]
		same(t, "shards", ledgerOf(load(ledgers, corpus.Options{})), whole)
		same(t, "shards in one file", ledgerOf(load(tree{"ledger": joined}, corpus.Options{})), whole)
	})
}
