// Package corpus finds logs, takes each session through the stages of the analysis, and holds the result as a ledger.
//
// [Load] is the way in. The [Corpus] that it returns yields a [Row] for each call, and can be
// stored with [Corpus.WriteLedger] and loaded again.
package corpus
