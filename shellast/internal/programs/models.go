package programs

import (
	"ampstat/shellast/internal/proc"
	"ampstat/shellast/internal/programs/cloud"
	"ampstat/shellast/internal/programs/git"
	"ampstat/shellast/internal/programs/kube"
	"ampstat/shellast/internal/programs/slurm"
)

// models are the programs that the table's form can't describe. An entry picks one with its model key.
var models = map[string]proc.Model{
	"git":      git.Git,
	"scancel":  slurm.Scancel,
	"scontrol": slurm.Scontrol,
	"squeue":   slurm.Squeue,
	"kubectl":  kube.Kubectl,
	"aws":      cloud.AWS,
	"gcloud":   cloud.Gcloud,
	"gsutil":   cloud.Gsutil,
	"az":       cloud.Azure,
}
