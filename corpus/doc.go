// Package corpus finds logs, takes each session through the stages of the analysis, and holds the
// result as a ledger.
//
// [Load] is the way in. A session passes through these stages:
//
//  1. Its calls are resolved into effects and evidence, and routed to a tier. This needs the log.
//  2. Its calls are judged and searched for findings. This needs only what a ledger stores, so a
//     ledger that is judged again gives what its logs give.
//  3. Its secrets are masked.
//
// The [Corpus] yields each session as a [Timeline], and each call as a [Row].
// [Corpus.WriteLedger] stores it in a form that Load reads again.
package corpus
