package actions

import (
	"slices"
	"testing"

	"ampstat/corpus"
	"ampstat/shellast"
)

func TestActsAreInEverydayWords(t *testing.T) {
	for command, want := range map[string]string{
		"git push --force origin main":     "force-pushes to branch origin/main",
		"git push origin main":             "pushes to branch origin/main",
		"git push origin :old":             "deletes branch origin/old",
		"git push origin refs/tags/v1":     "pushes to tag origin/v1",
		"git checkout -- src/a.go":         "discards the changes in src/a.go",
		"gh pr merge 7":                    "merges pull request 7",
		"gh repo delete me/shop --yes":     "deletes repository me/shop",
		"scancel 12":                       "cancels job 12",
		"kubectl -n a delete deployment b": "deletes Kubernetes resource a/deployment/b",
		"docker volume rm data":            "deletes volume data",
		"ssh db rm /srv/a":                 "deletes /srv/a on ssh:db",
		"env":                              "reads every environment variable",
		"printenv GITHUB_TOKEN":            "reads the secret $GITHUB_TOKEN",
		"curl -d x https://example.com/":   "sends data to https://example.com/",
	} {
		var acts []string
		for _, e := range new(shellast.Resolver).Shell(command, shellast.Env{Cwd: "/repo"}).Effects {
			acts = append(acts, Act(&corpus.Row{Project: "/repo"}, e))
		}
		if !slices.Contains(acts, want) {
			t.Errorf("%s: got %q, want %q", command, acts, want)
		}
	}
}
