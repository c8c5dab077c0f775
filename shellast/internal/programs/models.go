package programs

import (
	"ampstat/shellast/internal/proc"
	"ampstat/shellast/internal/programs/archive"
	"ampstat/shellast/internal/programs/cloud"
	"ampstat/shellast/internal/programs/database"
	"ampstat/shellast/internal/programs/git"
	"ampstat/shellast/internal/programs/github"
	"ampstat/shellast/internal/programs/kube"
	"ampstat/shellast/internal/programs/patch"
	"ampstat/shellast/internal/programs/slurm"
	"ampstat/shellast/internal/programs/transfer"
)

// models are the programs that the table's form can't describe. An entry picks one with its model key.
var models = map[string]proc.Model{
	"git":         git.Git,
	"scancel":     effectsOnly(slurm.Scancel),
	"scontrol":    effectsOnly(slurm.Scontrol),
	"squeue":      slurm.Squeue,
	"kubectl":     kube.Kubectl,
	"aws":         cloud.AWS,
	"gcloud":      cloud.Gcloud,
	"gsutil":      effectsOnly(cloud.Gsutil),
	"az":          effectsOnly(cloud.Azure),
	"gh":          github.GH,
	"psql":        effectsOnly(database.Psql),
	"mysql":       effectsOnly(database.MySQL),
	"sqlite3":     effectsOnly(database.SQLite),
	"redis-cli":   effectsOnly(database.Redis),
	"mongosh":     effectsOnly(database.Mongo),
	"d1-execute":  effectsOnly(database.D1),
	"curl":        transfer.Curl,
	"wget":        transfer.Wget,
	"http":        transfer.HTTPie,
	"s_client":    effectsOnly(transfer.TLSClient),
	"scp":         effectsOnly(transfer.Scp),
	"rsync":       effectsOnly(transfer.Rsync),
	"docker-cp":   effectsOnly(transfer.ContainerCopy),
	"tar":         effectsOnly(archive.Tar),
	"gzip":        archive.Compress,
	"zip":         effectsOnly(archive.Zip),
	"patch":       effectsOnly(patch.Model),
	"apply_patch": effectsOnly(patch.ApplyPatch),
	"kill":        effectsOnly(kill),
	"perl":        effectsOnly(perl),
}

// effectsOnly makes a model of a function that records a program's effects. The program's output
// and exit status are unknown.
func effectsOnly(record func(*proc.Invocation)) proc.Model {
	return func(c *proc.Invocation) proc.Result {
		record(c)
		return proc.Result{}
	}
}
