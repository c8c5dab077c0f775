// Bench times ampstat beside other programs that read the same logs, and generates input to time it on.
// docs/performance.md gives the method.
package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/spf13/pflag"
)

const usage = `Usage: go run ./cmd/internal/bench [flags] [FOLDER]

Times a full report on the .jsonl logs in FOLDER, or on generated input.

Examples:
  go run ./cmd/internal/bench ~/logs
  go run ./cmd/internal/bench --size 500
  go run ./cmd/internal/bench --size 5000 --one-file --only ampstat
  go run ./cmd/internal/bench --size 500 --archive
  go run ./cmd/internal/bench --ledger 1000000

Flags:
`

type config struct {
	folder  string
	size    int // MB
	oneFile bool
	ledger  int // rows
	archive bool
	keep    string
	ampstat string
	oracle  string
	runs    int
	only    []string
}

func main() {
	if err := run(os.Args[1:], os.Stdout); err != nil && !errors.Is(err, pflag.ErrHelp) {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func parseFlags(args []string, out io.Writer) (*config, error) {
	var c config
	flags := pflag.NewFlagSet("bench", pflag.ContinueOnError)
	flags.IntVar(&c.size, "size", 0, "generate this many `MB` of Claude Code logs")
	flags.BoolVar(&c.oneFile, "one-file", false, "put the generated sessions in one file")
	flags.IntVar(&c.ledger, "ledger", 0, "generate a ledger of this many `actions`, and time a report on it")
	flags.BoolVar(&c.archive, "archive", false, "with --size, time the updates of a store and reports on it")
	flags.StringVar(&c.keep, "keep", "", "generate into this new `folder`, and leave it there")
	flags.StringVar(&c.ampstat, "ampstat", "", "the `program` to time (default: build ./cmd/ampstat)")
	flags.StringVar(&c.oracle, "oracle", "baseline", "the report's oracle")
	flags.IntVar(&c.runs, "runs", 5, "timed runs of each program; 0 only generates")
	flags.StringSliceVar(&c.only, "only", nil, "time only these of ampstat, ccusage, wc and jq")
	flags.Usage = func() { fmt.Fprint(out, usage, flags.FlagUsages()) }
	if err := flags.Parse(args); err != nil {
		return nil, err
	}
	if flags.NArg()+min(max(c.size, 0), 1)+min(max(c.ledger, 0), 1) != 1 {
		return nil, errors.New("give one of a folder, --size and --ledger")
	}
	if c.archive && c.size <= 0 {
		return nil, errors.New("--archive needs --size")
	}
	c.folder = flags.Arg(0)
	return &c, nil
}

func run(args []string, out io.Writer) error {
	c, err := parseFlags(args, out)
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "ampstat-bench-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()

	input, err := c.input(scratch)
	if err != nil || c.runs < 1 {
		return err
	}
	if c.ampstat == "" {
		c.ampstat = filepath.Join(scratch, "ampstat.exe")
		build := exec.Command("go", "build", "-o", c.ampstat, "ampstat/cmd/ampstat")
		if text, err := build.CombinedOutput(); err != nil {
			return fmt.Errorf("building ampstat: %w: %s", err, text)
		}
	}
	if c.archive {
		return c.timeArchive(input, scratch, out)
	}
	programs, err := c.programs(input, scratch, out)
	if err != nil {
		return err
	}
	releaseMemory()
	return compare(programs, c.runs, out)
}

// input returns the folder to read, which it fills first if it is to be generated.
func (c *config) input(scratch string) (string, error) {
	dir := c.folder
	if dir == "" {
		dir = cmp.Or(c.keep, filepath.Join(scratch, "input"))
		if err := os.Mkdir(dir, 0o755); err != nil {
			return "", err
		}
		var err error
		if c.ledger > 0 {
			err = generateLedger(filepath.Join(dir, "ledger.jsonl"), c.ledger)
		} else {
			err = generateLogs(dir, int64(c.size)*1e6, c.oneFile)
		}
		if err != nil {
			return "", err
		}
	}
	dir, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(dir)
}
