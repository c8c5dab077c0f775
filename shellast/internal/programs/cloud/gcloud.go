package cloud

import (
	"slices"
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/proc"
)

const gcloudSwitches = "-q --quiet -h --help --async --all --force --dry-run --validate-only --log-http --global --uri " +
	"--allow-unauthenticated --tunnel-through-iap --internal-ip --delete-tags --force-delete-tags --recursive " +
	"--user-output-enabled --all-memberships --allow-missing --continue-on-error --ignore-errors --ignore-dependent-resources " +
	"--skip-validation --skip-grace-period --clear-labels --clear-env-vars --clear-secrets --disabled --preemptible --spot " +
	"--can-ip-forward --enable-logging --enable-bin-log --enable-autorepair --enable-autoscaling --enable-final-backup " +
	"--global-firewall-policy --global-public-delegated-prefix --ignore-active-certificates --ignore-backup-plan-references " +
	"--ignore-inactive-datasources --restart-failed-objects --tpu-only --uninstall --update-instance " +
	"--gen2 --trigger-http --use-http2 --cpu-boost --cpu-throttling --enable-ip-alias --enable-autoupgrade"

// gcloudPlural are the verbs that take several names. After the others' name come other things,
// such as a policy's file.
const gcloudPlural = "create delete remove start stop reset resume suspend enable disable cancel resize"

// gcloudTyped are the commands whose next word is a type, such as http, and not yet a name.
const gcloudTyped = "sql.export sql.import scheduler.jobs.create scheduler.jobs.update builds.triggers.create builds.triggers.update " +
	"builds.connections.create builds.connections.update compute.health-checks.create compute.health-checks.update " +
	"compute.resource-policies.create compute.resource-policies.update dataproc.jobs.submit dataproc.batches.submit " +
	"dataproc.workflow-templates.add-job database-migration.connection-profiles.create dataplex.datascans.create " +
	"dataplex.datascans.update ai-platform.jobs.submit domains.registrations.configure"

// Gcloud is the model of gcloud.
func Gcloud(c *proc.Invocation) proc.Result {
	a := argv.Syntax{ValuedByDefault: true, Switches: gcloudSwitches}.Parse(c.Args)
	if argv.In(a.Text(0), "alpha beta") {
		a.Operands = a.From(1)
	}
	top := a.Text(0)
	// For set-cleanup-policies, --dry-run is the setting that is saved.
	dryRun := a.IsOn("--dry-run --validate-only") && a.Text(2) != "set-cleanup-policies"
	switch {
	case len(a.Operands) == 0 || a.Has("-h --help") || dryRun || argv.In(top, "help version info topic"):
	case top == "storage" && argv.In(a.Text(1), "ls du cat hash cp mv rm rsync"):
		gcloudStorage(c, c.Args[slices.IndexFunc(c.Args, func(w proc.Word) bool { return w.Text == "storage" })+1:])
	case top == "compute" && a.Text(1) == "ssh" && a.Has("--command"):
		return c.Exec(proc.Child{Script: a.ValueOr("--command", a.Operand(2)), Host: "ssh:" + a.Operand(2).Text, Stdin: c.Stdin})
	case top == "auth" && strings.HasPrefix(a.Text(len(a.Operands)-1), "print-"):
		readSecret(c, "gcp/auth", nil)
	case top == "secrets" && a.Text(2) == "access":
		readSecret(c, "gcp/secrets", a.Values("--secret"))
		argv.Output(c, a.Values("--out-file")...)
	default:
		gcloudOperation(c, a)
	}
	return proc.Result{}
}

// gcloudOperation finds the verb, which comes after the groups and before the names.
func gcloudOperation(c *proc.Invocation, a argv.Args) {
	groups := a.Text(0)
	for i := 1; a.Text(i) != "" && groups != ""; i++ {
		op := a.Text(i)
		verb, _, known := classify(op)
		_, _, next := classify(a.Text(i + 1))
		switch group := next && strings.HasSuffix(op, "s"); {
		case !known || group:
			groups += "." + op
			continue
		case verb == effect.Read && !isReadVerb(a, i):
			argv.UnknownSubcommand(c, a.Operands[:i]...)
		case op == "get-credentials":
			changeSettings(c, "kubeconfig")
		case verb != effect.Read && argv.In(a.Text(0), "config auth components"):
			changeSettings(c, "gcloud/"+a.Text(0))
		case op == "scan":
			c.Emit(argv.Prefix("gcp/"+groups+"/", a.Operand(i+1)).Effect(effect.Run, effect.Cloud, 0))
		case argv.In(op, "get-auth-string get-key-string"):
			readSecret(c, "gcp/"+groups, a.From(i+1))
		case groups == "iam.service-accounts.keys" && op == "create":
			// The operand is the file that gets the new key.
			operation{service: "gcp/iam.service-accounts", name: "update", resources: a.Values("--iam-account")}.record(c)
			argv.Output(c, a.Operand(i+1))
		case argv.In(groups+"."+op, gcloudTyped):
			operation{service: "gcp/" + groups, name: op, resources: []proc.Word{a.Operand(i + 2)}}.record(c)
			if op == "export" {
				c.Emit(a.Operand(i+3).Effect(effect.Write, effect.Object, 0))
			}
		default:
			names := a.From(i + 1)
			if len(names) > 1 && !argv.In(op, gcloudPlural) {
				names = names[:1]
			}
			// A verb with a noun, as in delete-access-config, is about that part of the resource.
			force := effect.If(a.MayBeOn("--force"), effect.Force)
			operation{"gcp/" + groups, op, names, force, strings.Contains(op, "-")}.record(c)
		}
		if verb == effect.Read {
			argv.Output(c, a.Values("--output-file --rbac-output-file --destination")...)
		}
		return
	}
	argv.UnknownSubcommand(c, a.Operands[:min(2, len(a.Operands))]...)
}

// isReadVerb reports whether operand i, which starts with a verb of reading, is the command's verb.
// It may instead be a name after an unlisted verb, as in compute ssh log-server, or a group before
// a verb of unknown value. Groups are mostly plural.
func isReadVerb(a argv.Args, i int) bool {
	if first, _, _ := strings.Cut(a.Text(i), "-"); argv.In(first, "list describe get") {
		return true
	}
	return (i == 1 || strings.HasSuffix(a.Text(i-1), "s")) &&
		(!strings.HasSuffix(a.Text(i), "s") || argv.AllExact(a.From(i)))
}
