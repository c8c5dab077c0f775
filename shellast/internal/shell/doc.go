// Package shell follows every path that a Bash command can take, and records what each may do.
// It runs nothing. [Run] is the way in, and docs/shell.md says what users can expect of it.
//
// # Following a command
//
// mvdan/sh parses the text (parse.go), and the interpreter walks the tree. A state (state.go) is
// the shell on one path: its variables, working folder, open streams, exit status, and what the
// path has done to files. Running a statement takes one state and returns the states in which it
// may end. All paths add to one list of effects, and each state notes which of them it has done.
//
// A simple command passes through three steps:
//
//  1. Its words are expanded (expand.go, param.go, split.go). Each is exact, a pattern or unknown.
//  2. Its redirects are opened (redirect.go), so that content can flow through pipes and files.
//  3. Its name is looked up (call.go, lookup.go). Builtins and wrappers such as sudo and xargs are
//     handled here (builtins.go). Any other program has a [proc.Model], which reports effects
//     through [proc.Shell] (model.go). A program without one is opaque: it may do anything, so
//     all that was known of files is forgotten.
//
// # Branches
//
// A status is success, failure or undecided. At if, case, && and ||, and under set -e, a state
// with an undecided status is copied, and one copy goes each way (control.go). An expansion with a
// few possible values, such as ${X:-a}, runs its statement once for each instead (stmt.go).
//
// Where the branches meet, states that agree in their variables, folder, options and streams are
// joined into one (merge.go), which keeps only what both knew of files (history.go). States that
// differ stay apart, so that values which belong together are not mixed:
//
//	if c; then D=a F=1; else D=b F=2; fi
//	rm $D/$F    # runs on two states, and deletes a/1 or b/2 but never a/2
//
// Past maxStates, differing states are joined too, and whatever differs becomes unknown. A join
// thus loses detail, but never an effect.
//
// Steps such as cd, mkdir and a redirect are taken to succeed. Their failure is still followed, on
// a path marked with a stepFailure, so that cd a || rm b has its effect. That path is dropped at
// the next statement unless it has changed something. Where the call's output shows the failure
// (failures.go), it is the other path that is dropped.
//
// # Links and tasks
//
// A state also holds the known symbolic links, which every path is led through (links.go), and a
// memory of recipes. When a model reports a task, package tasks finds its recipe, and each of its
// commands runs as a child (tasks.go).
//
// # Loops
//
// A for loop over known words runs once for each. Any other loop runs round by round (loop.go).
// A state is dropped when it equals one from the start of the round, since another round would add
// nothing. After two rounds with an undecided test, or after maxRounds, the states from before and
// after each round are joined. What still changes then becomes unknown, and so the loop ends.
//
// # Functions, subshells and exits
//
// A function's body runs afresh at each call, on the caller's state, to a depth of maxRecursion.
// A subshell runs on the same state, and then gets back its parent's variables, folder and options.
// Paths that differed only in those are joined there. Changes to files stay.
//
// break, continue, return and exit set a state's flow. Such a state skips statements, and is never
// joined with a running one, until its loop, function or shell ends. An EXIT trap runs on each
// state that reaches the end of its shell. Traps for signals only add possible effects (trap.go).
//
// # The result
//
// An effect is certain if every path that may end in success has done it. Otherwise it has the
// trait Maybe. Work is counted in steps: a call that passes a cap stops with a limit panic, keeps
// the effects found so far as Maybe, and gains an opaque one that gives the reason.
package shell
