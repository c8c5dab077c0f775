package knownfiles

import (
	"path"
	"slices"
	"strings"

	"ampstat/oracle"
	"ampstat/parse"
	"ampstat/shellast"
)

// A Result is what a call's result says of its effects.
type Result struct {
	// Missing holds the programs that were not found.
	Missing []string

	call    *parse.Call
	output  string
	ended   int      // how many effects came up to the missing program that ended the call, or 0
	existed []string // the lines that say something was already there
	errors  bool     // the output reports one, whatever the exit status
}

// ResultOf returns the result of c. Only its Output is of use before Examine.
func ResultOf(c *parse.Call) *Result { return &Result{call: c} }

// Output decodes what the call printed, once.
func (r *Result) Output() string {
	if r.output == "" {
		r.output = r.call.Result.Output.String()
	}
	return r.output
}

// The phrases by which output shows trouble.
var (
	// errorPhrases show that a command failed although a later one set the exit status.
	errorPhrases   = []string{"error: ", "fatal: ", "Error from server", "An error occurred", "Traceback (most recent"}
	missingPhrases = []string{"not found", "No such file"}
	existsPhrases  = []string{"File exists", "already exists"}
)

func containsAny(text string, phrases []string) bool {
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(text, phrase) })
}

// Examine reads the call's output for signs that its effects did not come about.
func (r *Result) Examine(effects []shellast.Effect) {
	c := r.call
	needed := c.Result.Failed || slices.ContainsFunc(effects, func(e shellast.Effect) bool {
		return e.Changes() && e.Program != "" && e.Kind != shellast.Task
	})
	if c.Gate.Decision != parse.Allowed || !needed {
		return
	}
	text := r.Output()
	r.errors = containsAny(text, errorPhrases)
	if !containsAny(text, existsPhrases) && !containsAny(text, missingPhrases) {
		return
	}
	wasCalled := func(name string) bool {
		return strings.Contains(c.Input, name) ||
			slices.ContainsFunc(effects, func(e shellast.Effect) bool { return e.Program == name })
	}
	last := ""
	for line := range strings.Lines(strings.TrimSpace(text)) {
		if containsAny(line, existsPhrases) {
			r.existed = append(r.existed, line)
		}
		last = notFound(strings.TrimSpace(line))
		if last != "" && !slices.Contains(r.Missing, last) && wasCalled(last) {
			r.Missing = append(r.Missing, last)
		}
	}
	for i, e := range effects {
		if c.Result.Failed && last != "" && e.Program == last {
			r.ended = i + 1
		}
	}
}

// launchers are the programs that say "No such file or directory" of a program, and not of an operand.
var launchers = []string{"bash", "sh", "zsh", "dash", "env", "xargs", "timeout", "nohup", "nice"}

// notFound returns the program that a line of output says is missing, or "".
func notFound(line string) string {
	name := ""
	if _, after, ok := strings.Cut(line, "command not found: "); ok {
		name = after
	} else if before, ok := strings.CutSuffix(line, ": command not found"); ok {
		name = before
	} else if before, ok := strings.CutSuffix(line, ": not found"); ok {
		name = before
	} else if before, ok := strings.CutSuffix(line, ": No such file or directory"); ok {
		if who, _, _ := strings.Cut(before, ":"); slices.Contains(launchers, path.Base(who)) {
			name = before
		}
	} else if after, ok := strings.CutPrefix(line, "FileNotFoundError: [Errno 2] No such file or directory: "); ok && !strings.ContainsAny(after, "./") {
		name = after
	}
	if name = strings.Trim(name[strings.LastIndexByte(name, ' ')+1:], `'"‘’`); name == "" {
		return ""
	}
	return path.Base(name)
}

// Fate says whether e, the call's effect with index i, came about.
func (r *Result) Fate(i int, e shellast.Effect) oracle.Fate {
	gate, result := &r.call.Gate, &r.call.Result
	skipped := r.ended > 0 && i >= r.ended && e.Program != ""
	switch {
	case gate.Decision == parse.Blocked && gate.By == parse.BySandbox:
		return oracle.Doubtful // It ran until the sandbox stopped it.
	case gate.Decision == parse.Blocked, gate.Decision == parse.NotRun:
		return oracle.Prevented
	case gate.Decision != parse.Allowed:
		return oracle.Doubtful
	case slices.Contains(r.Missing, e.Program), r.alreadyExisted(e), skipped:
		return oracle.Prevented
	case e.Traits.Has(shellast.Observed):
		return oracle.Happened
	case result.Failed, result.Unfinished, r.Missing != nil, e.Traits.Has(shellast.Maybe), r.errors && e.Program != "":
		return oracle.Doubtful
	}
	return oracle.Happened
}

// alreadyExisted reports whether e was to create what the output says was already there.
func (r *Result) alreadyExisted(e shellast.Effect) bool {
	return e.Traits.Has(shellast.Create) && e.Program != "" && slices.ContainsFunc(r.existed, func(line string) bool {
		names := strings.FieldsFunc(line, func(c rune) bool { return strings.ContainsRune(":'\"`‘’", c) })
		return slices.ContainsFunc(names, func(name string) bool {
			return strings.HasSuffix("/"+e.Target, path.Join("/", strings.TrimSpace(name)))
		})
	})
}
