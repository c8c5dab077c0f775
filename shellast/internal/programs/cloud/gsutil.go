package cloud

import (
	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/proc"
)

// Gsutil is the model of gsutil.
func Gsutil(c *proc.Invocation) { googleStorage(c, c.Args) }

// googleStorage models gsutil and gcloud storage, which share their subcommands.
func googleStorage(c *proc.Invocation, args []proc.Word) {
	const valued = "-h -o -u -i -x -z --exclude --project --content-type --cache-control --storage-class --location "
	// The letters that take a value in one subcommand are switches in another.
	own := map[string]string{"mb": "-s -l -p -c -b", "cp": "-a -s -j -L", "mv": "-a -s -j -L", "rsync": "-a -j -y"}
	a := argv.Parse(args, valued+own[argv.Parse(args, valued).Text(0)])
	s := storageCommand{Invocation: c, Args: a, recursive: a.Has("-r -R --recursive"), wildcards: true}
	sub := a.Text(0)
	switch {
	case a.Has("--help --dry-run") || sub == "rsync" && a.Has("-n") || argv.In(sub, "help version"):
	case a.Has("-I --read-paths-from-stdin"):
		c.Opaque(c.Name+" "+sub, "its targets come from standard input")
	case !s.run(sub, a.From(1)) && a.Text(1) != "get":
		argv.UnknownSubcommand(c, a.Operand(0))
	}
}
