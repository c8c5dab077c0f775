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
	"git":       git.Git,
	"scancel":   slurm.Scancel,
	"scontrol":  slurm.Scontrol,
	"squeue":    slurm.Squeue,
	"kubectl":   kube.Kubectl,
	"aws":       cloud.AWS,
	"gcloud":    cloud.Gcloud,
	"gsutil":    cloud.Gsutil,
	"az":        cloud.Azure,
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
	"tar":       archive.Tar,
	"gzip":      archive.Compress,
	"zip":       archive.Zip,
	"patch":     patch.Model,
	"kill":      kill,
	"perl":      perl,
}
