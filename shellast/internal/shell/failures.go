package shell

import (
	"regexp"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/proc"
)

var (
	// cdFailure matches the complaint of bash, zsh or dash. One of its groups is the folder.
	cdFailure = regexp.MustCompile(`(?:^|[: ])(?:cd|pushd):(?:` +
		` (.+): (?:No such file or directory|Not a directory|Permission denied|Operation not permitted)|` +
		`(?:\d+:)? (?:no such file or directory|not a directory|permission denied|operation not permitted): (.+)|` +
		` can't cd to ([^:]+).*)$`)
	mktempFailure = regexp.MustCompile(`^(?:\S*/)?mktemp: (?:failed|cannot|too few|invalid|illegal|` +
		`unrecognized|mk[ds]temp)|mktemp: (?:command )?not found$|command not found: mktemp$`)
)

// output returns what the call printed, or "" if the log doesn't show it.
func (in *interp) output() string {
	if in.Output == nil {
		return ""
	}
	return in.Output()
}

// complaints returns the groups of each line of the output that has mark in it and matches form.
func (in *interp) complaints(mark string, form *regexp.Regexp) [][]string {
	found, ok := in.complaintsBy[mark]
	if ok || !strings.Contains(in.output(), mark) {
		return found
	}
	for line := range strings.Lines(in.output()) {
		if !strings.Contains(line, mark) {
			continue
		}
		if groups := form.FindStringSubmatch(strings.TrimSpace(line)); groups != nil {
			found = append(found, groups)
		}
	}
	put(&in.complaintsBy, mark, found)
	return found
}

// cdOutcome says what the output shows of a change to dir: Success if it has no complaint, and
// Undecided if a complaint may be about another cd.
func (c *call) cdOutcome(dir, to proc.Word) proc.Status {
	in, failures := c.in, 0
	for _, groups := range in.complaints(c.Name+":", cdFailure) {
		named := strings.Join(groups[1:], "")
		if is(dir, named) || dir.Certainty == effect.Pattern && doublestar.MatchUnvalidated(dir.Text, named) {
			failures++
		}
	}
	if failures == 0 || in.peek(c.st, to).data.Folder {
		return proc.Success
	}
	// A relative name may exist in one folder and not in the next.
	mentions := regexp.MustCompile(c.Name + `\s+["']?` + regexp.QuoteMeta(strings.ToValidUTF8(dir.Text, "")) + `(?:["'\s;&|)]|$)`)
	written := len(mentions.FindAllString(in.src, -1))
	in.spend(10 + len(in.src)>>6)
	if !dir.HasPrefix("/") && (written > failures || written > 0 && in.loops > 0) {
		return proc.Undecided
	}
	return proc.Failure
}

// mktempOutcome is cdOutcome for mktemp.
func (in *interp) mktempOutcome() proc.Status {
	switch failures := len(in.complaints("mktemp", mktempFailure)); {
	case failures == 0:
		return proc.Success
	case failures < strings.Count(in.src, "mktemp") || in.loops > 0:
		return proc.Undecided
	}
	return proc.Failure
}
