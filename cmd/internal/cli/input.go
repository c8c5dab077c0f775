package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"ampstat/cmd/internal/collect"
	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/render"
	"ampstat/corpus"
)

// pathsHelp ends the help of a command that reads logs.
const pathsHelp = `
PATH is a log, a folder, an archive, a saved ledger, or - for standard input. With no PATH,
your own Claude Code and Codex log folders are read.`

// load reads the logs at paths, or with none the user's own, under the shared flags.
// ownKeys are those that the command's --by takes besides the usual ones.
func (a *app) load(paths []string, ownKeys ...group.Key) (*corpus.Corpus, error) {
	paths, err := a.inputPaths(paths)
	if err != nil {
		return nil, err
	}
	a.reading.Progress = a.progress()
	c, err := corpus.Load(a.ctx, paths, a.reading)
	a.clearProgress()
	if errors.Is(err, corpus.ErrMixedOracles) || errors.Is(err, corpus.ErrNeedsLogs) {
		return nil, err
	}
	if err != nil {
		return nil, statusError{exitInput, err}
	}
	if a.triage != nil {
		c.SetAside(a.triage.Notes())
	}
	a.inputs = append(a.inputs, input{c, paths})
	if err := cmp.Or(a.refuseOverwrite(c.Inputs...), a.joinMeta(c)); err != nil {
		return nil, err
	}
	return c, cmp.Or(a.warnOfInput(c), a.checkKeys(c, ownKeys))
}

// warnOfInput warns of how c falls short of what was asked. Under --strict damage is an error.
func (a *app) warnOfInput(c *corpus.Corpus) error {
	opts, incomplete := a.reading, len(c.Skipped) > 0
	for _, w := range c.Warnings {
		text := w.String()
		switch w := w.(type) {
		case corpus.IdleOptions:
			text = w.Under(a.settingsFlag)
		case corpus.MissingShards:
			incomplete = true
		}
		a.warn("%s", text)
	}
	a.warnOfLosses(c)
	if a.strict && incomplete {
		return statusError{exitInput, errors.New("the input is damaged, and --strict was given")}
	}
	lacksPrompt := opts.Oracle != nil && opts.Oracle.NeedsPrompt() && opts.Prompt == ""
	if lacksPrompt && len(c.Runs) == 0 && c.Len() > 0 {
		a.warn("this oracle judges by prompt, and no log is in a run folder: name the prompt with --prompt")
	}
	return a.checkSelection(c, opts)
}

// inputPaths returns paths, or with none those of the clients' own log folders that exist.
func (a *app) inputPaths(paths []string) ([]string, error) {
	if len(paths) > 0 {
		return paths, nil
	}
	usual := usualFolders()
	for _, dir := range usual {
		if info, err := os.Stat(dir); err == nil && info.IsDir() {
			paths = append(paths, dir)
		}
	}
	if len(usual) == 0 {
		return nil, statusError{exitInput, errors.New("no PATH given, and no home folder to look for logs in")}
	}
	if len(paths) == 0 {
		err := fmt.Errorf("no PATH given, and no logs in %s; try ampstat demo", either(usual))
		return nil, statusError{exitInput, err}
	}
	a.warn("reading %s", strings.Join(paths, ", "))
	return paths, nil
}

// usualFolders are where Claude Code and Codex keep their logs.
func usualFolders() []string {
	home, _ := os.UserHomeDir()
	under := func(variable, folder string, logs ...string) []string {
		root := cmp.Or(os.Getenv(variable), render.If(home != "", filepath.Join(home, folder)))
		if root == "" {
			return nil
		}
		return collect.Map(logs, func(dir string) string { return filepath.Join(root, dir) })
	}
	return append(under("CLAUDE_CONFIG_DIR", ".claude", "projects"),
		under("CODEX_HOME", ".codex", "sessions", "archived_sessions")...)
}

// warnOfLosses sums up, in a few lines, the input that gave no calls.
func (a *app) warnOfLosses(c *corpus.Corpus) {
	const shown = 3
	var files, lines int
	for i, s := range c.Skipped {
		switch {
		case i < shown:
			a.warn("skipped %s: %s", render.Place(s.File, s.Line), s.Cause)
		case s.Line == 0:
			files++
		default:
			lines++
		}
	}
	if files+lines > 0 {
		a.warn("skipped %s and %s more; report --format json lists all",
			render.Plural(files, "file"), render.Plural(lines, "line"))
	}
	if len(c.UnknownTypes) == 0 {
		return
	}
	named := collect.Map(collect.First(2*shown, collect.Commonest(c.UnknownTypes)), func(t string) string {
		return fmt.Sprintf("%.60s (%s)", t, render.Count(c.UnknownTypes[t]))
	})
	if rest := len(c.UnknownTypes) - len(named); rest > 0 {
		named = append(named, fmt.Sprintf("and %d more", rest))
	}
	a.warn("passed over records of unknown types: %s", strings.Join(named, ", "))
}

// An input is a corpus and the paths that it came from.
type input struct {
	corpus *corpus.Corpus
	paths  []string
}

// progress returns a function that shows how much is read, on one line, once a run has grown long.
// It returns nil unless standard error is a terminal.
func (a *app) progress() func(done, total int64) {
	if terminalWidth(a.stderr) == 0 {
		return nil
	}
	next := time.Now().Add(700 * time.Millisecond)
	return func(done, total int64) {
		if time.Now().Before(next) || a.ctx.Err() != nil {
			return
		}
		next = time.Now().Add(200 * time.Millisecond)
		line := fmt.Sprintf("read %s MB", render.Count(int(done/1e6)))
		if total >= done && total > 0 {
			line += fmt.Sprintf(" of %s (%d%%)", render.Count(int(total/1e6)), 100*done/total)
		}
		a.showsProgress.Store(true)
		fmt.Fprintf(a.stderr, "\r%-*s", minWidth-1, line)
	}
}

func (a *app) clearProgress() {
	if a.showsProgress.Swap(false) {
		fmt.Fprintf(a.stderr, "\r%*s\r", minWidth-1, "")
	}
}
