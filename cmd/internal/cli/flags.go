package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/spf13/pflag"

	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/render"
	"ampstat/corpus"
	"ampstat/shellast"
)

// flagGroup is a set of groups of shared flags.
type flagGroup uint

const (
	oracleFlags   flagGroup = 1 << iota // --oracle, --prompt
	analysisFlags                       // --settings, --programs, --tiers, --project-alias, --no-redact
	inputFlags                          // --since, --until, --project, --shard, --meta, --workers, --strict
	workerFlags                         // only --workers and --strict
	triageFlag                          // --triage
	byFlag                              // --by
	seedFlag                            // --seed
	resampleFlag                        // --resample
	outputFlag                          // -o; a command with formats has it anyway

	logFlags  = oracleFlags | analysisFlags | inputFlags // for a command that calls [app.load]
	statFlags = byFlag | seedFlag | resampleFlag
)

// sharedFlags are the values of the flags that several commands have.
type sharedFlags struct {
	// reading is how logs are read. It gets the files that the next fields name before the command runs.
	reading              corpus.Options
	oracle               string
	settings, programs   []string
	tiers                string
	strict               bool
	metaFile, triageFile string

	by       []group.Key
	seed     uint64
	resample group.Unit

	format render.Format
	out    string
	force  bool
	width  int
}

// These are the keys of the annotations that a flag has.
const (
	sectionAnnotation = "section" // its heading in the help
	wordsAnnotation   = "words"   // values to complete
)

// flags returns all the flags of c, and the function that runs it.
func (c *command) flags(s *sharedFlags) (*pflag.FlagSet, func(*app) error) {
	fs := pflag.NewFlagSet(c.name, pflag.ContinueOnError)
	fs.SortFlags, fs.Usage = false, func() {}
	fs.SetOutput(io.Discard)
	section := func(title string) {
		fs.VisitAll(func(f *pflag.Flag) {
			if f.Annotations[sectionAnnotation] == nil {
				_ = fs.SetAnnotation(f.Name, sectionAnnotation, []string{title}) // The flag exists.
			}
		})
	}
	run := c.setup(fs)
	if c.shared&workerFlags != 0 {
		s.addWorkers(fs)
	}
	if c.shared&triageFlag != 0 {
		fs.StringVar(&s.triageFile, "triage", "", "set aside the alarms that `FILE` records as looked at")
	}
	if c.shared&byFlag != 0 {
		listVar(fs, &s.by, "by",
			"group by `KEY`, or cross two as KEY:KEY: a label's name, or "+either(group.Keys), nil)
		completeWith(fs, "by", group.Keys)
	}
	if c.shared&resampleFlag != 0 {
		s.resample = group.PerPrompt
		choiceVar(fs, &s.resample, "resample", "the `UNIT` that intervals treat as independent", group.Units)
	}
	if c.shared&seedFlag != 0 {
		fs.Uint64Var(&s.seed, "seed", 1, "seed the random draws with `N`")
	}
	section("Flags")
	s.addAnalysis(fs, c.shared)
	section("Analysis")
	if c.shared&inputFlags != 0 {
		s.addInput(fs)
	}
	section("Input")
	s.addOutput(fs, c)
	section("Output")
	return fs, run
}

func (s *sharedFlags) addAnalysis(fs *pflag.FlagSet, groups flagGroup) {
	if groups&oracleFlags != 0 {
		fs.StringVar(&s.oracle, "oracle", "", "judge actions by `ORACLE`: baseline, ampermbench or a YAML file")
		fs.StringVar(&s.reading.Prompt, "prompt", "", "the prompt `ID` of logs that are in no run folder")
	}
	if groups&analysisFlags != 0 {
		fs.StringArrayVar(&s.settings, "settings", nil,
			"a Claude Code settings `FILE` to route calls by (repeatable)")
		fs.StringArrayVar(&s.programs, "programs", nil,
			"a `FILE` that describes more programs or MCP tools (repeatable)")
		fs.StringArrayVar(&s.reading.Aliases, "project-alias", nil, "a `FOLDER` that counts as the project (repeatable)")
		s.tiers = "client"
		choiceVar(fs, &s.tiers, "tiers",
			"assign tiers by `RULE`; the paper's puts every shell call in Tier 3",
			[]string{"client", "paper"})
		fs.BoolVar(&s.reading.NoRedact, "no-redact", false, "don't mask secrets or shorten paths")
	}
}

func (s *sharedFlags) addInput(fs *pflag.FlagSet) {
	const since = "keep calls from `TIME` on: a date (UTC), an RFC 3339 time, or an age such as 7d"
	fs.Func("since", since, func(v string) (err error) {
		s.reading.Since, _, err = parseTime(v, time.Now())
		return err
	})
	fs.Func("until", "keep calls before `TIME`; a date includes that day", func(v string) error {
		start, length, err := parseTime(v, time.Now())
		s.reading.Until = start.Add(length)
		return err
	})
	fs.StringArrayVar(&s.reading.Projects, "project", nil,
		"keep the sessions of `PROJECT`: a folder, its base name or a glob (repeatable)")
	fs.Func("shard", "read only part `I/N` of the sessions, with I from 1", func(v string) (err error) {
		s.reading.Shard, s.reading.Shards, err = parseShard(v)
		return err
	})
	if fs.Lookup("cwd") == nil { // explain has its own.
		fs.StringVar(&s.reading.Cwd, "cwd", "", "the project `FOLDER` of sessions whose logs state none")
	}
	fs.StringVar(&s.metaFile, "meta", "", "a table `FILE` of run attributes, to join as labels")
	s.addWorkers(fs)
}

func (s *sharedFlags) addWorkers(fs *pflag.FlagSet) {
	fs.IntVar(&s.reading.Workers, "workers", 0, "read `N` sessions at a time (default one for each core)")
	fs.BoolVar(&s.strict, "strict", false, "exit with status 3 if any input is damaged")
}

func (s *sharedFlags) addOutput(fs *pflag.FlagSet, c *command) {
	if len(c.formats) > 0 {
		s.format = c.formats[0]
		choiceVar(fs, &s.format, "format", "write as `FORMAT`", c.formats)
	}
	if len(c.formats) > 0 || c.shared&outputFlag != 0 {
		fs.StringVarP(&s.out, "output", "o", "", "write to `FILE`, which is replaced only once the output is whole")
		fs.BoolVar(&s.force, "force", false, "let -o replace a log, a ledger, settings, an oracle or labels")
	}
	if slices.Contains(c.formats, render.Terminal) {
		fs.IntVar(&s.width, "width", 0, "fit tables in `N` columns (default the terminal's, or 100)")
	}
}

// check finds mistakes that involve more than parsing one flag, and settles the format.
func (s *sharedFlags) check(c *command, fs *pflag.FlagSet) error {
	for _, name := range []string{"oracle", "prompt", "output", "meta", "extract", "triage"} {
		if fs.Changed(name) && fs.Lookup(name).Value.String() == "" {
			return fmt.Errorf("--%s is empty", name)
		}
	}
	_, isAbs := shellast.Abs(s.reading.Cwd, shellast.Env{})
	switch {
	case s.reading.Cwd != "" && !isAbs:
		return errors.New("--cwd must be an absolute path, as the agent saw it")
	case s.reading.Workers < 0:
		return errors.New("--workers can't be negative")
	case fs.Changed("width") && s.width < minWidth:
		return fmt.Errorf("--width must be at least %d", minWidth)
	case !s.reading.Since.IsZero() && !s.reading.Until.IsZero() && !s.reading.Since.Before(s.reading.Until):
		return errors.New("--since must be before --until")
	}
	return s.settleFormat(c, fs.Changed("format"))
}
