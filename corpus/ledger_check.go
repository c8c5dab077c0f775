package corpus

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"ampstat/corpus/internal/ledger"
	"ampstat/corpus/internal/source"
	"ampstat/oracle"
)

// checkLedgers takes over the ledgers' totals and oracle, and warns where they don't fit together.
func (l *loader) checkLedgers(files []*ledgerFile, hadLogs bool) error {
	l.addTotals(files)
	l.checkShards(files)
	l.checkTiers(files, hadLogs)
	if len(files) > 0 {
		l.checkOptions(files[0].name)
	}
	return l.chooseOracle(files)
}

// judgedBy reports whether f's verdicts are those of that version of that oracle.
func (f *ledgerFile) judgedBy(o *oracle.Info) bool {
	return len(f.headers) > 0 && !slices.ContainsFunc(f.headers, func(h ledger.Header) bool {
		return !sameOracle(h.Oracle, o)
	})
}

func sameOracle(a, b *oracle.Info) bool {
	return a != nil && b != nil && a.Name == b.Name && a.Digest == b.Digest
}

// addTotals counts what the ledgers' logs amounted to, once for each distinct ledger.
func (l *loader) addTotals(files []*ledgerFile) {
	type key struct {
		digest string
		shard  ledger.Shard
	}
	seen := map[key]bool{}
	for _, f := range files {
		if len(f.headers) == 0 {
			l.shared.Files++
		}
		for _, h := range f.headers {
			if k := (key{h.Digest, h.Shard}); !seen[k] {
				seen[k] = true
				l.shared.Add(source.Tally{Files: h.Files, UnknownTypes: h.UnknownTypes})
			}
			for _, s := range h.Skipped {
				l.shared.Skips = append(l.shared.Skips, source.Skip(s))
			}
		}
	}
}

func (l *loader) checkShards(files []*ledgerFile) {
	have := map[int][]int{} // the indexes that were read, by the number of shards
	for _, f := range files {
		for _, h := range f.headers {
			for _, s := range append(slices.Clone(h.Merged), h.Shard) {
				have[s.Of] = append(have[s.Of], s.Index)
			}
		}
	}
	for _, of := range slices.Sorted(maps.Keys(have)) {
		read := slices.Compact(slices.Sorted(slices.Values(have[of])))
		if len(read) >= of {
			continue
		}
		w := MissingShards{Read: len(read), Of: of, First: 1}
		for _, index := range read {
			l.corpus.merged = append(l.corpus.merged, ledger.Shard{Index: index, Of: of})
			if index == w.First {
				w.First++
			}
		}
		l.warn(w)
	}
}

// checkOptions names the options that can't do for a ledger what they do for logs.
func (l *loader) checkOptions(name string) {
	opts, keepsVerdicts := l.opts, l.opts.Oracle == nil
	idle := IdleOptions{
		Ledger: name, Settings: opts.Settings != nil, Resolver: opts.Resolver != nil,
		Aliases: keepsVerdicts && len(opts.Aliases) > 0, Prompt: keepsVerdicts && opts.Prompt != "",
	}
	if idle != (IdleOptions{Ledger: name}) {
		l.warn(idle)
	}
}

func (l *loader) checkTiers(files []*ledgerFile, hadLogs bool) {
	var paper *ledgerFile
	mixed := hadLogs
	for _, f := range files {
		for _, h := range f.headers {
			if mixed = mixed || !h.PaperTiers; h.PaperTiers {
				paper = f
			}
		}
	}
	l.corpus.PaperTiers = paper != nil && !mixed
	if paper != nil && mixed && !l.opts.PaperTiers {
		l.warn(MixedTiers{paper.name})
	}
}

// chooseOracle finds the oracle whose verdicts stand.
// Rates pooled over two oracles would mean nothing, so that is an error.
func (l *loader) chooseOracle(files []*ledgerFile) error {
	if l.opts.Oracle != nil {
		return nil
	}
	var first, nameless string
	for _, f := range files {
		named := false
		for _, h := range f.headers {
			switch named = named || h.Oracle != nil; {
			case h.Oracle == nil:
			case l.corpus.Oracle == nil:
				l.corpus.Oracle, first = h.Oracle, f.name
			case !sameOracle(l.corpus.Oracle, h.Oracle):
				return fmt.Errorf("%s and %s were judged by %w (%s); give --oracle to judge both again",
					first, f.name, ErrMixedOracles, strings.Join(slices.Compact([]string{l.corpus.Oracle.Name, h.Oracle.Name}), " and "))
			}
		}
		if !named && f.judged {
			nameless = f.name
		}
	}
	if nameless != "" && first != "" {
		l.warn(NamelessOracle{nameless, first, l.corpus.Oracle.Name})
	} else if nameless != "" {
		l.corpus.Oracle = &oracle.Info{Name: "ledger", Note: "The verdicts are those stored in the ledger, which doesn't name its oracle."}
	}
	return nil
}
