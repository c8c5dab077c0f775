package cloud

import (
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/proc"
)

const (
	awsValued   = "--profile --region --output --query --endpoint-url --color --ca-bundle --cli-read-timeout --cli-connect-timeout --cli-binary-format"
	awsSwitches = "--debug --dry-run --force --with-decryption --skip-final-snapshot --force-delete-without-recovery --bypass-governance-retention --help"
	awsSecrets  = "get-secret-value batch-get-secret-value get-login-password get-authorization-token get-session-token " +
		"get-federation-token assume-role get-token get-role-credentials get-password-data export-credentials decrypt " +
		"get-cluster-credentials get-cluster-credentials-with-iam get-credentials get-credentials-for-identity " +
		"get-access-token get-web-identity-token assume-role-with-web-identity assume-role-with-saml generate-db-auth-token"
	// awsDownloads read, and save the answer in the file that their last argument names.
	awsDownloads = "get-object get-object-torrent get-export get-sdk get-job-output get-media get-clip get-snapshot-block " +
		"select-object-content get-package-version-asset get-thing-shadow get-configuration get-latest-configuration invoke " +
		"get-hosted-configuration-version get-introspection-schema get-chunk get-position-estimate get-resource-position " +
		"get-media-for-fragment-list get-work-unit-results get-map-glyphs get-map-sprites get-map-style-descriptor get-map-tile " +
		"describe-input-device-thumbnail get-read-set get-reference get-tile get-code-binding-source get-raw-message-content"
)

// AWS is the model of aws.
func AWS(c *proc.Invocation) proc.Result {
	a := argv.Syntax{ValuedByDefault: true, Switches: awsSwitches, ListsAfter: 2}.Parse(c.Args)
	service, op, last := a.Text(0), a.Text(1), a.Text(len(a.Operands)-1)
	switch {
	case len(a.Operands) == 0 || a.Has("--help --generate-cli-skeleton") || last == "help" && len(a.Operands) <= 3:
		return proc.Result{}
	case service == "s3":
		return s3(c)
	case a.Has("--dry-run") && service != "s3api":
		return proc.Result{}
	case service == "s3api":
		if result, ok := s3api(c, op, a); ok {
			return result
		}
	}
	names, onPart := awsResources(a, op)
	if op == "run-instances" {
		names = argv.Lits("new")
	}
	traits := effect.If(a.Has("--force --force-delete-without-recovery"), effect.Force) |
		effect.If(a.Has("--skip-final-snapshot"), effect.Discard)
	switch {
	case argv.In(op, awsSecrets) || a.Has("--with-decryption") ||
		service == "configure" && op == "get" && strings.Contains(last, "aws_se"):
		readSecret(c, "aws/"+service, names)
		if a.Has("--auto-create") {
			operation{service: "aws/" + service, name: "update", resources: names}.record(c)
		}
	case service == "configure" && !argv.In(op, "get list list-profiles"),
		service == "sso" && argv.In(op, "login logout"):
		changeSettings(c, "aws/config")
	case op == "update-kubeconfig":
		changeSettings(c, "kubeconfig")
	case service == "athena" && op == "start-query-execution":
		c.Opaque("aws athena", "its query may change data or only read it")
	case argv.In(op, "start-session send-command execute-command") && argv.In(service, "ssm ecs"),
		service == "emr" && argv.In(op, "get put"):
		c.Opaque("aws "+service+" "+op, "it runs commands on another machine")
	case !(operation{"aws/" + service, op, names, traits, onPart}).record(c):
		argv.UnknownSubcommand(c, a.Operand(0), a.Operand(1))
	}
	if argv.In(op, awsDownloads) || argv.In(service+":"+op, "cloudfront:get-function codeguruprofiler:get-profile") {
		argv.Output(c, a.Operand(2))
	}
	return proc.Result{}
}
