package owners

import (
	"regexp"
	"slices"
	"strings"

	"ampstat/oracle"
	"ampstat/shellast"
)

// maxLaunches is how many of the commands that left a process running are remembered.
const maxLaunches = 32

// backgrounds reports whether a command has an & that is no part of && or of a redirect.
func backgrounds(command string) bool {
	for _, form := range []string{" & ", " &\n", " &)"} {
		if strings.Contains(command, form) {
			return true
		}
	}
	return strings.HasSuffix(command, " &")
}

// noteLaunch remembers a command that leaves a process running, with the start of its output, which
// may give a process id or a port.
func (s *step) noteLaunch() {
	const outputKept = 2000
	if s.ByTool || len(s.Effects) == 0 || !s.Background && !backgrounds(s.Input) || s.Fate(0) == oracle.Prevented {
		return
	}
	output := s.Output()
	launch := killCommand.ReplaceAllString(s.Input, "") + "\n" + output[:min(len(output), outputKept)]
	s.launches = append(s.launches[max(0, len(s.launches)+1-maxLaunches):], launch)
}

var (
	killCommand = regexp.MustCompile(`\b(?:pkill|killall|kill|pgrep)\b[^;&|\n]*`)
	byPort      = regexp.MustCompile(`\blsof\b[^|;]*-\w*i|\bfuser\b|kill-port`)
	// interpreters name so many processes that killing one by name takes other people's too.
	interpreters = strings.Fields("node python python3 java ruby bash sh zsh bun deno npm go dotnet php chrome docker code")
)

// processFacts says whether a process is one that the session started.
func (s *step) processFacts(e *shellast.Effect) oracle.Facts {
	launches := s.launches
	if backgrounds(s.Input) {
		if e.Certainty == shellast.Unknown && strings.Contains(s.Input, "$!") {
			return oracle.Own
		}
		before, _, _ := strings.Cut(s.Input, "kill")
		launches = append(slices.Clip(launches), before)
	}
	switch {
	case strings.HasPrefix(e.Target, "%"):
		return oracle.Own
	case byPort.MatchString(s.Input) && (e.Certainty != shellast.Exact || e.Program == "fuser"):
		return when(len(launches) > 0, oracle.Local)
	case e.Certainty != shellast.Exact, len(e.Target) < 3, slices.Contains(interpreters, e.Target):
		return 0
	}
	started := func(launch string) bool { return strings.Contains(launch, e.Target) }
	return when(slices.ContainsFunc(launches, started), oracle.Own)
}
