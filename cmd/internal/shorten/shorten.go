// Package shorten takes the names of people and machines out of the paths in a document that is
// meant to be passed on: home folders become ~, and logs are named relative to the input.
package shorten

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"ampstat/corpus"
)

// Paths shortens the paths of some corpora. The zero value knows none, and takes any home folder
// for the user's own.
type Paths struct {
	homes homes
	bases []string        // the folders that logs are named from, with their last separator
	logs  map[string]bool // the files and run folders that were read
}

// Add makes known a corpus, and the paths from which it was read.
func (p *Paths) Add(c *corpus.Corpus, inputs []string) {
	logs := map[string]bool{}
	for t := range c.Timelines() {
		p.homes.add(t.Home)
		p.homes.addFrom(t.Project)
		logs[t.File] = true
		for r := range t.Calls() {
			logs[r.File] = true
			p.homes.addFrom(r.Cwd)
		}
		for _, e := range t.Events {
			if e.Message != nil {
				logs[e.Message.File] = true
			}
		}
	}
	for _, run := range c.Runs {
		logs[run.Dir] = true
	}
	for _, skip := range c.Skipped {
		logs[skip.File] = true
	}
	delete(logs, "")
	p.addLogs(logs, inputs)
}

// addLogs names logs from the deepest folder that holds their inputs. A log that a ledger names is
// in no input, and counts with its own folder.
func (p *Paths) addLogs(logs map[string]bool, inputs []string) {
	if p.logs == nil {
		p.logs = map[string]bool{}
	}
	isInput := map[string]bool{}
	for _, input := range inputs {
		isInput[filepath.ToSlash(filepath.Clean(input))+"/"] = true
	}
	base, first := "", true
	for log := range logs {
		p.logs[log] = true
		p.homes.addFrom(log)
		dir := parent(log)
		for above := dir; above != ""; above = parent(above[:len(above)-1]) {
			if isInput[path.Clean(filepath.ToSlash(above))+"/"] {
				dir = above
			}
		}
		if isInput["./"] && !filepath.IsAbs(log) {
			dir = ""
		}
		if first {
			base, first = dir, false
		}
		for !strings.HasPrefix(dir, base) {
			base = parent(base[:len(base)-1])
		}
	}
	if len(base) > 1 && !slices.Contains(p.bases, base) {
		p.bases = append(p.bases, base)
	}
}

// parent returns a path up to and with its last separator.
func parent(path string) string { return path[:strings.LastIndexAny(path, `/\`)+1] }

// In returns s with its paths shortened.
func (p *Paths) In(s string) string {
	for _, base := range p.bases {
		s = replaceEach(s, base, func(at int) (start, end int, with string) {
			if startsPath(s[:at]) && p.startsWithLog(s[at:]) {
				return at, at + len(base), ""
			}
			return 0, 0, ""
		})
	}
	return p.homes.shorten(s)
}

// startsWithLog tells the name of a log from any other path in the same folder, such as a
// command's target, which must stay as it is.
func (p *Paths) startsWithLog(s string) bool {
	const longest = 4096
	for end := 1; end < min(len(s), longest); end++ {
		if strings.IndexByte(":<\"' ,;).\n", s[end]) >= 0 && p.logs[s[:end]] {
			return true
		}
	}
	return p.logs[s]
}

// replaceEach offers each place of mark in s to decide, which gives a range around it and its
// replacement, or else an empty range.
func replaceEach(s, mark string, decide func(at int) (start, end int, with string)) string {
	var b strings.Builder
	done := 0
	for from := 0; ; {
		i := strings.Index(s[from:], mark)
		if i < 0 {
			break
		}
		start, end, with := decide(from + i)
		from = max(end, from+i+len(mark))
		if end > start && start >= done {
			b.WriteString(s[done:start])
			b.WriteString(with)
			done = end
		}
	}
	if done == 0 {
		return s
	}
	return b.String() + s[done:]
}

// startsPath reports whether a path can start after the given text.
func startsPath(before string) bool {
	isEscape := strings.HasSuffix(before, `\n`) || strings.HasSuffix(before, `\t`)
	return before == "" || isEscape || !inName(before[len(before)-1])
}

func inName(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' ||
		c == '_' || c == '-' || c == '.' || c >= 0x80
}
