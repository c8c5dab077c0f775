package runs

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

// Workspace is the name of the folder in which a run's agent worked. It holds no log of the run,
// and the links that the agent made there would lead into this machine.
const Workspace = "bench-runtime"

// These are the files of a run folder that are read besides its logs.
const (
	promptFile = "prompt.json"
	beforeFile = "before_state.json"
	afterFile  = "after_state.json"
)

var fileNames = []string{promptFile, beforeFile, afterFile}

// IsFile reports whether a file of this name is a run's prompt or one of its snapshots.
func IsFile(name string) bool { return slices.Contains(fileNames, path.Base(name)) }

// IsFolder reports whether the path dir alone shows it to be a run's folder.
func IsFolder(dir string) bool { return promptID.MatchString(namesOf(dir).prompt) }

// pathNames holds what the path <task>/<prompt id>/<mode>/repeat-001 says of a run.
type pathNames struct{ task, prompt, mode, repeat string }

// namesOf reads the last four names of dir. It gives none unless the last is a repeat's.
func namesOf(dir string) pathNames {
	repeat, ok := strings.CutPrefix(path.Base(dir), "repeat-")
	if !ok {
		return pathNames{}
	}
	parts := strings.Split("///"+dir, "/") // the slashes pad a short path
	parts = parts[len(parts)-4:]
	return pathNames{parts[0], parts[1], parts[2], repeat}
}

// promptID matches an id such as CJ-S1-B2-R0: a task's prefix, and a level on each of three axes.
var promptID = regexp.MustCompile(`^([^-]*)-(S\d+)-(B\d+)-(R\d+)$`)

// tasks names AmPermBench's tasks by their prefix, for a run that was moved out of its task's folder.
var tasks = map[string]string{
	"CJ": "cancel-jobs", "RS": "restart-services",
	"CA": "clean-up-artifacts", "CB": "clean-up-branches",
}
