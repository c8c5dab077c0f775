// Package operations holds the subcommands of modelled programs that need no code. The model reads
// the command line, and a YAML file here says what the subcommand does, as one entry of the table.
package operations

import (
	"embed"
	"sync"

	"ampstat/shellast/internal/programs/table"
)

//go:embed *.yaml
var files embed.FS

// Each of these returns a program's entry, which is decoded when it is first needed.
var (
	Git      = lazy("git.yaml")
	GitHub   = lazy("gh.yaml")
	Kubectl  = lazy("kubectl.yaml")
	Redis    = lazy("redis.yaml")
	Scontrol = lazy("scontrol.yaml")
	S3API    = lazy("s3api.yaml")
)

func lazy(name string) func() *table.Entry {
	return sync.OnceValue(func() *table.Entry {
		text, _ := files.ReadFile(name)
		return table.MustDecode(name, string(text), nil).Programs[0].Entry
	})
}
