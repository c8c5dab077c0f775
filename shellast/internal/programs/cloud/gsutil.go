package cloud

import (
	"slices"
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/proc"
)

var gcloudStorageSyntax = argv.Syntax{
	Valued: `--access-token-file --account --billing-project --configuration --flags-file --flatten
		--format --impersonate-service-account --project --trace-token --verbosity
		--additional-headers --cache-control -a --canned-acl --predefined-acl --content-disposition
		--content-encoding --content-language --content-md5 --content-type --custom-metadata
		--custom-time --decryption-keys --encryption-key -x --exclude -j --gzip-in-flight -z --gzip-local
		--if-generation-match --if-metageneration-match -L --manifest-path --remove-custom-metadata
		--retain-until --retention-mode -s --storage-class --update-custom-metadata`,
	Switches: `-A --all-versions --checksums-only --clear-custom-metadata -c --continue-on-error
		-D --daisy-chain --delete-unmatched-destination-objects --do-not-decompress -n
		--exclude-managed-folders --include-managed-folders -J --gzip-in-flight-all -Z --gzip-local-all
		--ignore-symlinks -p --preserve-acl -P --preserve-posix --preserve-symlinks
		--print-created-message -r -R -u --skip-if-dest-has-newer-mtime -U --skip-unsupported --log-http`,
}

// gcloudStorage models gcloud storage, given the arguments after storage.
func gcloudStorage(c *proc.Invocation, args []proc.Word) {
	syntax := gcloudStorageSyntax
	if slices.Contains(args, proc.Lit("rm")) {
		// For rm, -a means all versions.
		syntax.Valued, syntax.Switches = strings.Replace(syntax.Valued, " -a ", " ", 1), syntax.Switches+" -a"
	}
	googleStorage(c, syntax.Parse(args))
}

// gsutilValued has the letters that take a value in one subcommand and are switches in another.
var gsutilValued = map[string]string{
	"mb": "-s -l -p -c -b -k --retention --pap --placement --rpo", "rsync": "-a -j -x -y",
	"cp": "-a -s -j -z -L", "mv": "-a -s -j -z -L",
}

// Gsutil is the model of gsutil, whose own flags end at the subcommand.
func Gsutil(c *proc.Invocation) {
	args := argv.Syntax{Valued: "-h -i -o -u", Ordered: true}.Parse(c.Args).Operands
	if len(args) > 0 {
		const switches = "-A -C -D -E -J -P -R -U -Z -a -c -d -e -f -i -m -n -p -r -u"
		googleStorage(c, argv.Syntax{Valued: gsutilValued[args[0].Text], Switches: switches}.Parse(args))
	}
}

// googleStorage models the subcommands that gsutil and gcloud storage share.
func googleStorage(c *proc.Invocation, a argv.Args) {
	s := storageCommand{Invocation: c, Args: a, recursive: a.Has("-r -R --recursive"), wildcards: true}
	sub := a.Text(0)
	switch {
	case a.Has("--help --dry-run") || sub == "rsync" && a.Has("-n") || argv.In(sub, "help version"):
	case a.Has("-I --read-paths-from-stdin"):
		c.Opaque(c.Name+" "+sub, "its targets come from standard input")
	case !s.run(sub, a.Targets(1).From(1)) && a.Text(1) != "get":
		argv.UnknownSubcommand(c, a.Operand(0))
	}
	argv.Output(c, a.Values("--manifest-path")...)
}
