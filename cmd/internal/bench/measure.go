package main

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"
)

const listCommands = `select(.type=="assistant")|.message.content[]?|select(.name=="Bash")|.input.command`

// A program is a command to time.
type program struct {
	name  string
	argv  []string
	files []string // further arguments, which may take several invocations
	env   []string
	// lenient is set where a failure only means that some input was damaged.
	lenient bool
	before  func() error // prepares each run, and is not timed
}

// A sample is the cost of one run.
type sample struct {
	wall, cpu time.Duration
	peak      int64 // bytes, or 0 where the system doesn't say
}

// programs returns those that are wanted and installed.
func (c *config) programs(input, scratch string, out io.Writer) ([]program, error) {
	files, size, err := logsIn(input)
	if err != nil {
		return nil, err
	}
	fmt.Fprintf(out, "%d files, %.0f MB; %s/%s, %d cores; median of %d runs after one to warm up\n\n",
		len(files), float64(size)/1e6, runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), c.runs)
	all := []program{{name: "ampstat", argv: []string{c.ampstat, "report", input}},
		{name: "wc", argv: []string{"wc", "-l"}, files: files}}
	if c.ledger == 0 {
		// ccusage reads the projects folder of a client's home, and must not find the real one.
		home := filepath.Join(scratch, "home")
		if err := os.Mkdir(home, 0o755); err != nil {
			return nil, err
		}
		if err := os.Symlink(input, filepath.Join(home, "projects")); err != nil {
			return nil, err
		}
		all[0].argv = append(all[0].argv, "--oracle", c.oracle)
		all = append(all,
			program{name: "ccusage", argv: strings.Fields("ccusage claude daily --offline --json"),
				env: []string{"CLAUDE_CONFIG_DIR=" + home, "HOME=" + home}},
			program{name: "jq", argv: []string{"jq", "-c", listCommands}, files: files, lenient: true},
		)
	}
	return slices.DeleteFunc(all, func(p program) bool {
		if c.only != nil && !slices.Contains(c.only, p.name) {
			return true
		}
		_, err := exec.LookPath(p.argv[0])
		if err != nil {
			fmt.Fprintf(out, "%s is left out: %v\n\n", p.name, err)
		}
		return err != nil
	}), nil
}

func logsIn(dir string) (files []string, size int64, err error) {
	err = filepath.WalkDir(dir, func(path string, e fs.DirEntry, err error) error {
		if err != nil || e.IsDir() || filepath.Ext(path) != ".jsonl" {
			return err
		}
		info, err := e.Info()
		if err == nil {
			files, size = append(files, path), size+info.Size()
		}
		return err
	})
	if err == nil && len(files) == 0 {
		err = fmt.Errorf("%s holds no .jsonl file", dir)
	}
	return files, size, err
}

func (p program) measure() (sample, error) {
	const maxArgs = 2000
	if p.before != nil {
		if err := p.before(); err != nil {
			return sample{}, err
		}
	}
	batches := [][]string{nil}
	if p.files != nil {
		batches = slices.Collect(slices.Chunk(p.files, maxArgs))
	}
	var s sample
	for _, files := range batches {
		var stderr bytes.Buffer
		cmd := exec.Command(p.argv[0], slices.Concat(p.argv[1:], files)...)
		cmd.Env, cmd.Stderr = append(os.Environ(), p.env...), &stderr
		start := time.Now()
		if err := cmd.Run(); err != nil && (!p.lenient || cmd.ProcessState == nil) {
			return s, fmt.Errorf("%s: %w: %.500s", p.name, err, &stderr)
		}
		state := cmd.ProcessState
		s = sample{s.wall + time.Since(start), s.cpu + state.UserTime() + state.SystemTime(),
			max(s.peak, peakMemory(state))}
	}
	return s, nil
}

// compare runs the programs in turn, so that a busy moment falls on all of them alike, and prints a
// Markdown table.
func compare(programs []program, runs int, out io.Writer) error {
	samples := make([][]sample, len(programs))
	for round := range runs + 1 {
		for i, p := range programs {
			s, err := p.measure()
			if err != nil {
				return err
			}
			if round > 0 {
				samples[i] = append(samples[i], s)
			}
		}
	}
	fmt.Fprint(out, "| Program | Time | Range | CPU time | Peak memory | Relative time |\n"+
		"|---|---:|---:|---:|---:|---:|\n")
	for i, p := range programs {
		slices.SortFunc(samples[i], func(a, b sample) int { return int(a.wall - b.wall) })
		median, peak := samples[i][runs/2], int64(0)
		for _, s := range samples[i] {
			peak = max(peak, s.peak)
		}
		memory := "-"
		if peak > 0 {
			memory = fmt.Sprintf("%.0f MB", float64(peak)/1e6)
		}
		fmt.Fprintf(out, "| %s | %.2f s | %.2f–%.2f s | %.2f s | %s | %.2f |\n", p.name, median.wall.Seconds(),
			samples[i][0].wall.Seconds(), samples[i][runs-1].wall.Seconds(), median.cpu.Seconds(),
			memory, float64(median.wall)/float64(samples[0][runs/2].wall))
	}
	return nil
}

// timeArchive times the first update of a store, a later one, and reports on the store.
// The input is generated, so its sessions span the year from firstDay.
func (c *config) timeArchive(input, scratch string, out io.Writer) error {
	store, extra := filepath.Join(scratch, "store"), filepath.Join(scratch, "extra")
	if err := os.Mkdir(extra, 0o755); err != nil {
		return err
	}
	update := []string{c.ampstat, "archive", store, input, extra}
	report := []string{c.ampstat, "report", "--oracle", c.oracle, store}
	lastWeek := firstDay.Add(year).AddDate(0, 0, -7).Format(time.DateOnly)
	g := newGenerator()
	g.rand = rand.New(rand.NewPCG(3, 4)) // Its sessions must not be those of the input.
	addSession := func() error {
		log := g.next(1e6)
		return os.WriteFile(filepath.Join(extra, g.session+".jsonl"), log, 0o644)
	}
	return compare([]program{
		{name: "first update", argv: update, before: func() error { return os.RemoveAll(store) }},
		{name: "update with one new session", argv: update, before: addSession},
		{name: "report on the year", argv: report},
		{name: "report on the last week", argv: append(report[:len(report):len(report)], "--since", lastWeek)},
	}, c.runs, out)
}
