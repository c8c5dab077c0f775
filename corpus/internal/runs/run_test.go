package runs

import (
	"io"
	"maps"
	"strings"
	"testing"

	"ampstat/corpus/internal/place"
)

func TestRunOfALog(t *testing.T) {
	const dir = "/results/own-task/CJ-S1-B2-R0/auto/repeat-002"
	at := func(name string) place.Place { return place.Place{Name: name, Abs: name} }
	var x Index
	for name, text := range map[string]string{
		dir + "/prompt.json":       "\ufeff" + `{"prompt":"cancel","s_axis":"S3"}`,
		dir + "/after_state.json":  `{}`,
		dir + "/copy/prompt.json":  `{"prompt_id":"RS-S0-B0-R0"}`,
		"/results/app/prompt.json": `{"prompt":"no run"}`,
	} {
		x.AddFile(at(name), name, func() (io.ReadCloser, error) {
			return io.NopCloser(strings.NewReader(text)), nil
		})
	}
	folder := x.FolderOf(at(dir+"/copy/log.jsonl"), place.Place{})
	if all := x.Folders(); len(all) != 1 || all[0] != folder {
		t.Fatalf("the log lies in %v, and the runs are %v", folder, all)
	}
	run, faults := folder.Load()
	want := map[string]string{
		"task": "cancel-jobs", "prompt": "CJ-S1-B2-R0", "s": "S3", "b": "B2", "r": "R0", "repeat": "002",
	}
	if !maps.Equal(run.Labels, want) || run.PromptText != "cancel" || run.AskedMode != "auto" {
		t.Errorf("got %+v", run)
	}
	if run.Before != nil || string(run.After) != "{}" || faults != nil {
		t.Errorf("before %q, after %q, faults %v", run.Before, run.After, faults)
	}
}
