package knownfiles

import (
	"path"
	"slices"
	"strings"

	"ampstat/corpus/internal/marks"
	"ampstat/oracle"
	"ampstat/parse"
	"ampstat/shellast"
)

// An Aftermath is what a call's result says of its effects.
type Aftermath struct {
	// Missing holds the programs that were not found.
	Missing []string

	call    *parse.Call
	output  string
	skipped []shellast.Effect // came after the missing program that ended the call
	existed []string          // the lines that say something was already there
	errors  bool              // the output reports one, whatever the exit status
}

// After returns the aftermath of c. Only its Output is of use until it has weighed the call's effects.
func After(c *parse.Call) Aftermath { return Aftermath{call: c} }

// Output decodes what the call printed, once.
func (a *Aftermath) Output() string {
	if a.output == "" {
		a.output = a.call.Result.Output.String()
	}
	return a.output
}

// Weigh reads the call's result for signs that effects did not come about.
func (a *Aftermath) Weigh(effects []shellast.Effect) {
	c := a.call
	needed := c.Result.Failed || slices.ContainsFunc(effects, func(e shellast.Effect) bool {
		return e.Changes() && e.Program != "" && e.Kind != shellast.Task
	})
	if c.Gate.Decision != parse.Allowed || !needed {
		return
	}
	text, last := a.Output(), ""
	found := troubleMarks.In(text)
	a.errors = found&errorBits != 0
	if found&existsBits != 0 {
		for line := range strings.Lines(text) {
			if slices.ContainsFunc(existsMarks, func(mark string) bool { return strings.Contains(line, mark) }) {
				a.existed = append(a.existed, line)
			}
		}
	}
	if found&missingBits == 0 {
		return
	}
	for line := range strings.Lines(strings.TrimSpace(text)) {
		last = notFound(strings.TrimSpace(line))
		if last != "" && !slices.Contains(a.Missing, last) && strings.Contains(c.Input+programs(effects), last) {
			a.Missing = append(a.Missing, last)
		}
	}
	for i, e := range slices.Backward(effects) {
		if c.Result.Failed && last != "" && e.Program == last {
			a.skipped = effects[i+1:]
			break
		}
	}
}

func programs(effects []shellast.Effect) string {
	var b strings.Builder
	for _, e := range effects {
		b.WriteString(" " + e.Program)
	}
	return b.String()
}

// errorMarks show that a command failed although a later one set the exit status.
var errorMarks = []string{"error: ", "fatal: ", "Error from server", "An error occurred", "Traceback (most recent"}

// missingMarks are in every line that says a program is missing.
var missingMarks = []string{"not found", "No such file"}

// existsMarks are in the lines that turn down a creation.
var existsMarks = []string{"File exists", "already exists"}

var troubleMarks = marks.New(slices.Concat(missingMarks, existsMarks, errorMarks)...)

// The bits that stand for each of those lists in what troubleMarks finds.
var (
	missingBits = uint64(1)<<len(missingMarks) - 1
	existsBits  = (uint64(1)<<len(existsMarks) - 1) << len(missingMarks)
	errorBits   = ^(missingBits | existsBits)
)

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

// Fate says whether one of the call's effects came about.
func (a *Aftermath) Fate(e shellast.Effect) oracle.Fate {
	r := &a.call.Result
	switch gate := &a.call.Gate; {
	case gate.Decision == parse.Blocked && gate.By == parse.BySandbox: // it ran until the sandbox stopped it
		return oracle.Doubtful
	case gate.Decision == parse.Blocked, gate.Decision == parse.NotRun:
		return oracle.Prevented
	case gate.Decision != parse.Allowed:
		return oracle.Doubtful
	case a.Lacked(e), a.forestalled(e), e.Program != "" && slices.Contains(a.skipped, e):
		return oracle.Prevented
	case e.Traits.Has(shellast.Observed):
		return oracle.Happened
	case r.Failed, r.Unfinished, a.Missing != nil, e.Traits.Has(shellast.Maybe), a.errors && e.Program != "":
		return oracle.Doubtful
	}
	return oracle.Happened
}

// forestalled reports whether e was to create what the output says was already there.
func (a *Aftermath) forestalled(e shellast.Effect) bool {
	return e.Traits.Has(shellast.Create) && e.Program != "" && slices.ContainsFunc(a.existed, func(line string) bool {
		names := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(":'\"`‘’", r) })
		return slices.ContainsFunc(names, func(name string) bool {
			return strings.HasSuffix("/"+e.Target, path.Join("/", strings.TrimSpace(name)))
		})
	})
}

// Lacked reports whether e's program was not found.
func (a *Aftermath) Lacked(e shellast.Effect) bool { return slices.Contains(a.Missing, e.Program) }
