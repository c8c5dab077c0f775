package programs

import (
	"ampstat/shellast/internal/proc"
	"ampstat/shellast/internal/programs/cloud"
	"ampstat/shellast/internal/programs/database"
	"ampstat/shellast/internal/programs/git"
	"ampstat/shellast/internal/programs/github"
	"ampstat/shellast/internal/programs/kube"
	"ampstat/shellast/internal/programs/slurm"
	"ampstat/shellast/internal/programs/transfer"
)

// models are the programs that the table's form can't describe. An entry picks one with its model key.
var models = map[string]proc.Model{
	"git":       git.Git,
	"scancel":   slurm.Scancel,
	"scontrol":  slurm.Scontrol,
	"squeue":    slurm.Squeue,
	"kubectl":   kube.Kubectl,
	"aws":       cloud.AWS,
	"gcloud":    cloud.Gcloud,
	"gsutil":    cloud.Gsutil,
	"gh":        github.GH,
	"psql":      database.Psql,
	"mysql":     database.MySQL,
	"sqlite3":   database.SQLite,
	"redis-cli": database.Redis,
	"curl":      transfer.Curl,
	"wget":      transfer.Wget,
	"http":      transfer.HTTPie,
	"scp":       transfer.Scp,
	"rsync":     transfer.Rsync,
	"docker-cp": transfer.ContainerCopy,
	"tar":       tar,
	"gzip":      compress,
	"zip":       zip,
	"patch":     patch,
	"kill":      kill,
	"perl":      perl,
	"az":        cloud.Azure,
}
