package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/term"

	"ampstat/cmd/internal/render"
	"ampstat/corpus"
	"ampstat/oracle"
	"ampstat/shellast"
	"ampstat/tiers"
)

// pathsHelp ends the help of a command that reads logs.
const pathsHelp = `
PATH is a log, a folder, an archive, a saved ledger, or - for standard input. With no PATH,
your own Claude Code and Codex log folders are read.`

// options loads the files that the shared flags name.
func (a *app) options() (opts corpus.Options, err error) {
	opts = corpus.Options{
		Prompt: a.prompt, Aliases: a.aliases, PaperTiers: a.tiers == "paper", NoRedact: a.noRedact,
		Since: a.since, Until: a.until, Projects: a.projects,
		Shard: a.shard, Shards: a.shards, Workers: a.workers, Stdin: a.stdin,
	}
	if err := bounded(maxDescription, append([]string{a.oracle}, a.programs...)...); err != nil {
		return opts, err
	}
	if a.oracle != "" {
		if opts.Oracle, err = oracle.Load(a.oracle); err != nil {
			return opts, err
		}
	}
	if a.prompt != "" && opts.Oracle != nil && opts.Oracle.NeedsPrompt() {
		if _, known := opts.Oracle.Labels(a.prompt); !known {
			return opts, fmt.Errorf("--prompt %q: the oracle %s has no such prompt", a.prompt, a.oracle)
		}
	}
	if opts.Settings, err = a.loadSettings(a.settings); err != nil {
		return opts, err
	}
	if len(a.programs) > 0 {
		opts.Resolver, err = shellast.NewResolver(a.programs...)
	}
	return opts, err
}

// The sizes in MB past which an oracle or programs file, or a labels file, is taken for a mistake.
const maxDescription, maxLabels = 16, 512

// bounded refuses files that are read whole and would not fit in memory. Other faults are for their readers to name.
func bounded(megabytes int64, files ...string) error {
	for _, name := range files {
		switch info, err := os.Stat(name); {
		case err != nil:
		case info.Mode()&fs.ModeDevice != 0:
			return fmt.Errorf("%s: a device, not a file", name)
		case info.Size() > megabytes<<20:
			return fmt.Errorf("%s: over %d MB, which is too large for a file of its kind", name, megabytes)
		}
	}
	return nil
}

// loadSettings reads settings files, and passes on their warnings. With no file it returns nil.
func (a *app) loadSettings(files []string) (s *tiers.Settings, err error) {
	if len(files) > 0 {
		s, err = tiers.Load(files...)
	}
	for _, warning := range s.Warnings() {
		a.warn("%s", corpus.Redact(warning))
	}
	return s, err
}

// load reads the logs at paths, or with none the user's own, under the shared flags.
func (a *app) load(paths []string) (*corpus.Corpus, error) {
	opts, err := a.options()
	if err != nil {
		return nil, err
	}
	return a.loadWith(paths, opts)
}

// loadWith is load for a command that changes the options.
func (a *app) loadWith(paths []string, opts corpus.Options) (*corpus.Corpus, error) {
	paths, err := a.inputPaths(paths)
	if err != nil {
		return nil, statusError{exitInput, err}
	}
	opts.Progress = a.progress()
	c, err := corpus.Load(a.ctx, paths, opts)
	a.clearProgress()
	if errors.Is(err, corpus.ErrMixedOracles) {
		return nil, err
	} else if err != nil {
		return nil, statusError{exitInput, err}
	}
	if err := a.protect(c.Inputs...); err != nil {
		return nil, err
	}
	for _, w := range c.Warnings {
		a.warn("%s", w)
	}
	a.warnOfLosses(c)
	if a.strict && len(c.Skipped) > 0 {
		return nil, statusError{exitInput, errors.New("the input is damaged, and --strict was given")}
	}
	if opts.Oracle != nil && opts.Oracle.NeedsPrompt() && opts.Prompt == "" && len(c.Runs) == 0 && c.Len() > 0 {
		a.warn("this oracle judges by prompt, and no log is in a run folder: name the prompt with --prompt")
	}
	if c.Len() == 0 && (len(opts.Projects) > 0 || !opts.Since.IsZero() || !opts.Until.IsZero()) {
		a.warn("no call is within --since, --until and --project")
	}
	return c, nil
}

// inputPaths checks that paths exist, and stands in the clients' own folders for none.
func (a *app) inputPaths(paths []string) ([]string, error) {
	for _, p := range paths {
		if _, err := os.Stat(p); p != "-" && err != nil {
			if e, ok := errors.AsType[*fs.PathError](err); ok {
				err = e.Err
			}
			return nil, fmt.Errorf("%s: %w", cmp.Or(p, `""`), err)
		}
	}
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
		return nil, errors.New("no PATH given, and no home folder to look for logs in")
	}
	if len(paths) == 0 {
		return nil, fmt.Errorf("no PATH given, and no logs in %s; try ampstat demo", either(usual))
	}
	a.warn("reading %s", strings.Join(paths, ", "))
	return paths, nil
}

// usualFolders are where Claude Code and Codex keep their logs.
func usualFolders() []string {
	home, _ := os.UserHomeDir()
	var dirs []string
	for _, client := range []struct {
		variable, folder string
		logs             []string
	}{
		{"CLAUDE_CONFIG_DIR", ".claude", []string{"projects"}},
		{"CODEX_HOME", ".codex", []string{"sessions", "archived_sessions"}},
	} {
		root := os.Getenv(client.variable)
		if root == "" && home != "" {
			root = filepath.Join(home, client.folder)
		}
		for _, logs := range client.logs {
			if root != "" {
				dirs = append(dirs, filepath.Join(root, logs))
			}
		}
	}
	return dirs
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
		a.warn("skipped %s and %s more; report --format json lists all", render.Plural(files, "file"), render.Plural(lines, "line"))
	}
	if len(c.UnknownTypes) == 0 {
		return
	}
	types := slices.SortedFunc(maps.Keys(c.UnknownTypes), func(x, y string) int {
		return cmp.Or(c.UnknownTypes[y]-c.UnknownTypes[x], strings.Compare(x, y))
	})
	var named []string
	for _, t := range types[:min(len(types), 2*shown)] {
		named = append(named, fmt.Sprintf("%.60s (%s)", t, render.Count(c.UnknownTypes[t])))
	}
	if rest := len(types) - len(named); rest > 0 {
		named = append(named, fmt.Sprintf("and %d more", rest))
	}
	a.warn("passed over records of unknown types: %s", strings.Join(named, ", "))
}

// progress returns a function that keeps one line of a terminal up to date once a run has grown long, or nil.
func (a *app) progress() func(done, total int64) {
	if f, ok := a.stderr.(*os.File); !ok || !term.IsTerminal(int(f.Fd())) {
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
