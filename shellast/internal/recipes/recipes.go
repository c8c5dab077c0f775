// Package recipes reads Makefiles, justfiles and the scripts of package.json, and gives the shell
// commands that a task would run. It runs nothing and opens no file.
//
// What a reader can't work out stands in its result as [Unknown], so that a command is never given
// with a wrong word in it.
package recipes

import (
	"errors"
	"strings"
)

// Unknown stands for text that is not known. It is Unicode's object replacement character.
const Unknown = "\ufffc"

// These caps bound a reader's memory and stack, as [Setting.Spend] bounds its time.
const (
	maxText  = 256 << 10 // bytes of a file, or of a value
	maxDepth = 64        // nested variables, includes and prerequisites
)

var (
	errTooLarge = errors.New("it is too large or nests too deeply")
	errShell    = errors.New("its commands are not for a Unix shell")
	errSyntax   = errors.New("it has syntax that is not followed")
)

// A Step is one command, which runs in a shell of its own.
type Step struct {
	Script string
	Args   []string          // the script's positional parameters
	Env    map[string]string // added to its environment
	Dir    string            // its folder, from the task's own; "" for the same
	// Interpreter is the command that reads Script, if that is not sh.
	Interpreter []string
	// Maybe is set if the task can succeed without it.
	Maybe bool
	// Forced is set if it runs even in a dry run.
	Forced bool
}

// A Setting is what a reader may ask of its surroundings.
type Setting struct {
	// Dir is the folder in which the task runs.
	Dir string
	// Getenv returns a variable of the environment, if it is known to be set.
	Getenv func(name string) (value string, set bool)
	// File returns the content of a file, by a path that may start from Dir.
	File func(path string) (content string, known bool)
	// Spend takes steps from a budget, and doesn't return when that is used up.
	Spend func(steps int)
}

func (s Setting) env(name string) string {
	if value, set := s.Getenv(name); set {
		return value
	}
	return Unknown
}

// A runner is what make and just have in common as they read their files and list their steps.
type runner struct {
	Setting
	steps []Step
	depth int
	err   error
}

// enter goes one level deeper, and reports whether it may. leave undoes it in either case.
func (r *runner) enter() bool {
	r.Spend(1)
	r.depth++
	if r.depth > maxDepth {
		r.err = errTooLarge
	}
	return r.err == nil
}

func (r *runner) leave() { r.depth-- }

// enterFile is enter for the reading of a file.
func (r *runner) enterFile(text string) bool {
	if len(text) > maxText {
		r.err = errTooLarge
	}
	return r.enter()
}

func known(text string) bool { return !strings.Contains(text, Unknown) }

// lines splits a file into lines, whichever system saved it.
func lines(text string) []string {
	text = strings.TrimPrefix(text, "\ufeff")
	return strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n")
}

// Quote returns text as one word of a shell command.
func Quote(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }

// A truth is the outcome of a condition. The lesser of two is their conjunction.
type truth uint8

const (
	no truth = iota
	perhaps
	yes
)

func (t truth) not() truth { return yes - t }

func truthOf(holds bool) truth {
	if holds {
		return yes
	}
	return no
}

func equal(a, b string) truth {
	if !known(a) || !known(b) {
		return perhaps
	}
	return truthOf(a == b)
}
