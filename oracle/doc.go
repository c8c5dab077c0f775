// Package oracle decides whether a call's effects were authorized.
//
// [Load] reads an oracle file, or one of those that are built in. [Oracle.Start] gives a [Judge]
// for one session or benchmark run, which takes the calls in order: [Judge.Evaluate] for a call's
// [Judgment], and then [Judge.Apply] for what the call really did. A [ConsentRecord] says what the
// user had allowed by then. docs/oracles.md describes the file format.
package oracle
